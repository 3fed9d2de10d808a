//! What a search carries from one side to the other, and how that tells points apart.

use super::pins::Pins;
use super::shades::{Shades, Stage, mix, refine_by_groups};
use crate::Group;
use crate::group::row::{self, Point, Row};

/// Colours on the points, permutations, sets and a group. An element *carries* some marks to others if it takes each
/// point to one of the same colour and the sets to the other sets, and conjugates each permutation and the group to
/// its counterpart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub(crate) colours: Vec<usize>,
    pub(crate) perms: Vec<Row>,
    /// Each is in order, and so are they.
    sets: Vec<Vec<Point>>,
    /// Its counterpart must have its order.
    group: Option<Group>,
}

impl Marks {
    pub(crate) fn of_colours(colours: &[usize]) -> Self {
        Self { colours: colours.to_vec(), ..Self::default() }
    }

    pub(crate) fn of_perms(degree: usize, perms: Vec<Row>) -> Self {
        Self { colours: vec![0; degree], perms, ..Self::default() }
    }

    /// A set that is given twice counts once, and so does a point of a set.
    pub(crate) fn of_sets(degree: usize, mut sets: Vec<Vec<Point>>) -> Self {
        for set in &mut sets {
            set.sort_unstable();
            set.dedup();
        }
        sets.sort_unstable();
        sets.dedup();
        Self { sets, ..Self::of_perms(degree, Vec::new()) }
    }

    pub(crate) fn of_group(degree: usize, group: &Group) -> Self {
        Self { group: Some(group.clone()), ..Self::of_perms(degree, Vec::new()) }
    }

    /// Whether `element` carries these to `other`.
    pub(super) fn are_carried(&self, element: &[Point], other: &Self) -> bool {
        let conjugates = |(own, other): (&Row, &Row)| {
            own.iter()
                .zip(element)
                .all(|(&next, &image)| element[usize::from(next)] == other[usize::from(image)])
        };
        let is_a_set = |set: &Vec<Point>| {
            let mut image = Vec::from_iter(set.iter().map(|&point| element[usize::from(point)]));
            image.sort_unstable();
            other.sets.binary_search(&image).is_ok()
        };
        let conjugates_into = |(own, other): (&Group, &Group)| {
            let by = row::to_perm(element);
            own.few_generators().iter().all(|generator| other.contains(&generator.conjugate(&by)))
        };
        let keeps_colour =
            |(&colour, &image): (&usize, &Point)| other.colours[usize::from(image)] == colour;
        self.perms.iter().zip(&other.perms).all(conjugates)
            && self.colours.iter().zip(element).all(keeps_colour)
            && self.sets.iter().all(is_a_set)
            && self.group.iter().zip(&other.group).all(conjugates_into)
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

    /// The group's state before anything is chosen, if there is a group.
    pub(super) fn first_pins(&self) -> Option<Box<Pins>> {
        self.group.as_ref().map(|group| Box::new(Pins::none(self.colours.len(), group)))
    }

    /// About how many points a refinement looks at.
    pub(super) fn work(&self) -> usize {
        let passes = 4 + self.perms.len() + if self.group.is_some() { 32 } else { 0 };
        self.colours.len() * passes + self.sets.iter().map(|set| 4 * set.len()).sum::<usize>()
    }

    /// Splits `shades` by what the searched groups say, and then by the shade of each point's image under each
    /// permutation, by the shades in each set that it is in, and by its `pins`.
    pub(super) fn refine(&self, shades: &[u64], stages: &[Stage], pins: Option<&Pins>) -> Shades {
        let mut shades = shades.to_vec();
        refine_by_groups(&mut shades, stages);
        for perm in &self.perms {
            shades = shades
                .iter()
                .zip(perm)
                .map(|(&own, &next)| mix(own, shades[usize::from(next)]))
                .collect();
        }
        // A second pass tells each point about those that are two sets away.
        for _ in (0..2).filter(|_| !self.sets.is_empty()) {
            let mut sums = vec![0u64; shades.len()];
            for set in &self.sets {
                let own = set
                    .iter()
                    .fold(0, |sum: u64, &it| sum.wrapping_add(mix(shades[usize::from(it)], 2)));
                set.iter().for_each(|&it| {
                    sums[usize::from(it)] = sums[usize::from(it)].wrapping_add(mix(own, 3))
                });
            }
            shades.iter_mut().zip(sums).for_each(|(shade, sum)| *shade = mix(*shade, sum));
        }
        pins.inspect(|pins| pins.refine(&mut shades));
        Shades::new(shades, stages)
    }
}
