//! What a search carries from one side to the other, and how that tells points apart.

use crate::group::row::{self, Point, Row};

/// Colours on the points, and permutations. An element *carries* some marks to others if it takes each
/// point to one of the same colour, and conjugates each permutation to its counterpart.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub(crate) colours: Vec<usize>,
    pub(crate) perms: Vec<Row>,
}

/// For each point, a hash of all that is known about it. Only a point of the same shade can be its
/// image, so the shades are the cells of a partition. Equal hashes prove nothing, and are not relied on.
#[derive(Clone)]
pub(super) struct Shades {
    pub(super) of_points: Vec<u64>,
    /// Their sum, which the two sides must agree on.
    pub(super) census: u64,
}

#[inline(always)]
pub(crate) fn mix(shade: u64, fact: u64) -> u64 {
    let spread = (shade.rotate_left(23) ^ fact).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 29
}

impl Marks {
    pub(crate) fn of_colours(colours: &[usize]) -> Self {
        Self { colours: colours.to_vec(), perms: Vec::new() }
    }

    pub(crate) fn of_perms(degree: usize, perms: Vec<Row>) -> Self {
        Self { colours: vec![0; degree], perms }
    }

    /// Whether `element` carries these to `other`.
    pub(super) fn are_carried(&self, element: &[Point], other: &Self) -> bool {
        let conjugates = |(own, other): (&Row, &Row)| {
            own.iter()
                .zip(element)
                .all(|(&next, &image)| element[usize::from(next)] == other[usize::from(image)])
        };
        self.perms.iter().zip(&other.perms).all(conjugates)
            && self
                .colours
                .iter()
                .zip(element)
                .all(|(&colour, &image)| other.colours[usize::from(image)] == colour)
    }

    /// The shades before anything is chosen: colours and the lengths of cycles.
    pub(super) fn first_shades(&self) -> Vec<u64> {
        let mut shades = Vec::from_iter(self.colours.iter().map(|&colour| mix(0, colour as u64)));
        for perm in &self.perms {
            let lengths = row::cycle_lengths(perm);
            shades
                .iter_mut()
                .zip(lengths)
                .for_each(|(shade, length)| *shade = mix(*shade, length.into()));
        }
        shades
    }

    /// Splits `shades` by the orbit that each point is in under each group, and then by the shade of its
    /// image under each permutation. An orbit is given as names, and the point to read them at.
    pub(super) fn refine<'a>(
        &self,
        shades: &[u64],
        orbits: impl Iterator<Item = (&'a [Point], &'a [Point])>,
    ) -> Shades {
        let mut shades = shades.to_vec();
        for (names, places) in orbits {
            for (shade, &place) in shades.iter_mut().zip(places) {
                *shade = mix(*shade, names[usize::from(place)].into());
            }
        }
        for perm in &self.perms {
            shades = shades
                .iter()
                .zip(perm)
                .map(|(&own, &next)| mix(own, shades[usize::from(next)]))
                .collect();
        }
        let census = shades.iter().fold(0, |sum: u64, &shade| sum.wrapping_add(mix(shade, 0)));
        Shades { of_points: shades, census }
    }
}
