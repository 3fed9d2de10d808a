//! Colours are single characters, and their case does not matter.

pub(crate) fn same_colour(a: char, b: char) -> bool {
    a == b || a.to_lowercase().eq(b.to_lowercase())
}

/// A letter in both of its cases, which might be meant as one colour or as two.
pub(crate) fn case_clash(colours: &[char]) -> Option<[char; 2]> {
    colours.iter().enumerate().find_map(|(index, &later)| {
        let clashes = |&&earlier: &&char| earlier != later && same_colour(earlier, later);
        Some([*colours[..index].iter().find(clashes)?, later])
    })
}
