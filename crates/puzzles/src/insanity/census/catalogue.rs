//! The different cubes of a census, and what recolouring does to them.

use quarterturn_perm::Perm;

use crate::insanity::Equivalence;
use crate::insanity::canonical::set_down;
use crate::insanity::cube::{BY_PAIRS, Cube, numbered_colour};
use crate::insanity::graph::Edges;

/// The number of a cube in a catalogue.
pub(super) type Kind = u16;

/// No census within the limit on classes has more cubes than this, unless it is empty.
pub(super) const MOST_CUBES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Catalogue {
    /// In order.
    pub(super) cubes: Vec<Cube>,
    pub(super) edges: Vec<Edges>,
    /// What each recolouring, with a mirror or without, makes of each cube.
    pub(super) symmetries: Vec<Vec<Kind>>,
    /// For each cube, the least that it can be made, and the symmetries that do that.
    pub(super) least: Vec<(Kind, Vec<usize>)>,
}

impl Catalogue {
    /// The cubes in `colours` colours that show at least `shown` of them.
    pub(super) fn new(colours: usize, shown: usize, equivalence: Equivalence) -> Self {
        let code = |faces| {
            equivalence.reordered(faces).iter().fold(0, |code, colour| code * colours + colour)
        };
        let (mut kinds, mut all) = (vec![None; colours.pow(6)], Vec::new());
        for number in 0..kinds.len() {
            if kinds[number].is_none() {
                let faces = equivalence.reordered(
                    [5, 4, 3, 2, 1, 0].map(|place| number / colours.pow(place) % colours),
                );
                equivalence.settings(false).for_each(|setting| {
                    kinds[code(set_down(faces, setting))] = Some(all.len() as Kind)
                });
                all.extend(
                    ((0..colours).filter(|colour| faces.contains(colour)).count() >= shown)
                        .then_some(faces),
                );
            }
        }
        let mut symmetries = Vec::new();
        for recolouring in (0u32..).map_while(|rank| Perm::unrank(colours, rank).ok()) {
            for &is_mirrored in equivalence.whole_mirrors() {
                let image = |faces: &[usize; 6]| {
                    let faces = faces.map(|colour| recolouring.image_zero_based(colour));
                    kinds[code(set_down(faces, (is_mirrored, Default::default())))]
                };
                symmetries.push(all.iter().filter_map(image).collect::<Vec<_>>());
            }
        }
        let least = |kind: usize| {
            let least = symmetries
                .iter()
                .map(|images| images[kind])
                .min()
                .expect("the identity is a symmetry");
            (
                least,
                (0..symmetries.len()).filter(|&number| symmetries[number][kind] == least).collect(),
            )
        };
        let edges = |faces: &[usize; 6]| {
            [0, 2, 4].map(|first| [first, first + 1].map(|face| faces[BY_PAIRS[face]] as u8))
        };
        Self {
            cubes: all.iter().map(|faces| Cube(faces.map(numbered_colour))).collect(),
            edges: all.iter().map(edges).collect(),
            least: (0..all.len()).map(least).collect(),
            symmetries,
        }
    }

    /// If no symmetry makes the sorted `set` less, the number that leave it as it is.
    #[inline]
    pub(super) fn stabiliser(&self, set: &[Kind]) -> Option<usize> {
        let (mut count, mut buffer) = (0, [0; MOST_CUBES]);
        let image = &mut buffer[..set.len()];
        // An image that is no greater has some cube made into the set's first, or a lesser one.
        for same in set.chunk_by(Kind::eq) {
            let (least, symmetries) = &self.least[usize::from(same[0])];
            if *least < set[0] {
                return None;
            }
            for images in symmetries
                .iter()
                .filter(|_| *least == set[0])
                .map(|&number| &self.symmetries[number])
            {
                image
                    .iter_mut()
                    .zip(set)
                    .for_each(|(image, &kind)| *image = images[usize::from(kind)]);
                image.sort_unstable();
                match (*image).cmp(set) {
                    std::cmp::Ordering::Less => return None,
                    order => count += usize::from(order.is_eq()),
                }
            }
        }
        Some(count)
    }
}
