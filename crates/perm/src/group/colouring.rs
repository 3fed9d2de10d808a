//! The orbit and the stabiliser of a colouring, by backtracking over a stabiliser chain.

use std::collections::HashMap;
use std::fmt;

use num_bigint::BigUint;
use quarterturn_core::control::{Limits, Stopped};

use super::row::{self, Row};
use super::{Chain, Group, GroupError};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

/// All the colourings that a group makes of one, from [`Group::orbit_of_colouring`]. They are counted
/// and recognised without being listed.
///
/// ```
/// use quarterturn_core::control::Limits;
/// use quarterturn_perm::Group;
///
/// let turns = Group::new(["(1,2,3,4)".parse()?])?;
/// let stripes = turns.orbit_of_colouring(&[7, 9, 7, 9])?;
/// assert_eq!(stripes.count(), 2u32.into());
/// assert!(stripes.transporter(&[9, 7, 9, 7], &Limits::new())?.is_some());
/// assert!(stripes.transporter(&[7, 7, 9, 9], &Limits::new())?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ColouringOrbit {
    group: Group,
    colours: Vec<usize>,
    chain: Chain,
    steps: Vec<Step>,
    /// Generators of the stabiliser.
    fixing: Vec<Row>,
}

/// A level of the chain at which there is a choice.
struct Step {
    level: usize,
    /// The orbit of each point under the levels below, named by one of its points.
    orbits_below: Vec<u32>,
    /// The census of the colouring over those orbits.
    census: u64,
    /// How many images the base point has under the stabiliser's part at this level.
    images: usize,
}

/// A hash of how many points of each colour each orbit has. The levels below keep it, so a choice
/// that gets it wrong cannot be mended. Equal hashes prove nothing, and are not relied on.
fn census(orbits_and_colours: impl Iterator<Item = (u32, usize)>) -> u64 {
    let mix = |(orbit, colour): (u32, usize)| {
        let pair = (colour as u64).rotate_left(32) ^ u64::from(orbit);
        let spread = pair.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
    };
    orbits_and_colours.map(mix).fold(0, u64::wrapping_add)
}

/// Joins the orbits that `generators` link. Each point has the name of its orbit, before and after.
fn join_orbits<'a>(names: &mut [u32], generators: impl IntoIterator<Item = &'a Row>) {
    fn root(names: &mut [u32], mut point: usize) -> usize {
        while names[point] as usize != point {
            names[point] = names[names[point] as usize];
            point = names[point] as usize;
        }
        point
    }
    for generator in generators {
        for (point, &image) in generator.iter().enumerate() {
            let (a, b) = (root(names, point), root(names, image.into()));
            names[a.max(b)] = a.min(b) as u32;
        }
    }
    (0..names.len()).for_each(|point| names[point] = root(names, point) as u32);
}

impl Group {
    /// The colourings that its elements make of `colours`, which has a colour for each point.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    pub fn orbit_of_colouring(&self, colours: &[usize]) -> Result<ColouringOrbit, GroupError> {
        check_len(self, colours)?;
        let budget = self.budget()?;

        // Going orbit by orbit shows a wrong choice soon, and rare colours leave few choices.
        let mut base = Vec::new();
        for mut orbit in self.orbits_zero_based().into_iter().filter(|orbit| orbit.len() > 1) {
            let mut counts = HashMap::<usize, usize>::new();
            orbit.iter().for_each(|&point| *counts.entry(colours[point]).or_default() += 1);
            orbit.sort_by_key(|&point| (counts[&colours[point]], colours[point]));
            base.extend(orbit);
        }
        let chain = self.chain_from(&base, &budget)?;
        // Each level has its orbits, and on the way down a few elements to try.
        let budget =
            budget.holding(chain.bytes() + list_bytes::<u64>(chain.levels.len(), self.degree))?;

        let (mut steps, mut orbits) = (Vec::new(), Vec::from_iter(0..self.degree as u32));
        for (number, level) in chain.levels.iter().enumerate().rev() {
            if level.orbit.len() > 1 {
                budget.spend(self.degree * level.generators.len())?;
                let census = census(orbits.iter().copied().zip(colours.iter().copied()));
                steps.push(Step { level: number, orbits_below: orbits.clone(), census, images: 1 });
                join_orbits(&mut orbits, &level.generators);
            }
        }
        steps.reverse();
        let (group, colours) = (self.clone(), colours.to_vec());
        let mut orbit = ColouringOrbit { group, colours, chain, steps, fixing: Vec::new() };
        orbit.find_stabiliser(&budget)?;
        Ok(orbit)
    }
}

fn check_len(group: &Group, colours: &[usize]) -> Result<(), GroupError> {
    let (needed, degree) = (colours.len(), group.degree);
    if needed == degree { Ok(()) } else { Err(GroupError::OutsideDegree { needed, degree }) }
}

impl ColouringOrbit {
    /// The number of different colourings.
    pub fn count(&self) -> BigUint {
        self.group.order() / self.stabiliser_order()
    }

    /// The elements that leave the colouring as it is.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    pub fn stabiliser(&self) -> Result<Group, GroupError> {
        let generators = self.fixing.iter().map(|row| row::to_perm(row)).collect();
        self.group.subgroup(generators, Some(self.stabiliser_order()), &self.group.budget()?)
    }

    /// An element that takes each point to one that has its colour in `other`, if there is any.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    pub fn transporter(
        &self,
        other: &[usize],
        limits: &Limits,
    ) -> Result<Option<Perm>, GroupError> {
        check_len(&self.group, other)?;
        let back = self.complete(0, row::identity(other.len()), other, &Budget::new(limits))?;
        Ok(back.map(|back| row::to_perm(&row::inverse(&back))))
    }

    fn stabiliser_order(&self) -> BigUint {
        self.steps.iter().map(|step| step.images).product()
    }

    /// Works from the deepest level up, so that each search knows the stabiliser below it.
    fn find_stabiliser(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let identity = row::identity(self.colours.len());
        let mut orbits = Vec::from_iter(0..self.colours.len() as u32);
        for step in (0..self.steps.len()).rev() {
            let level = &self.chain.levels[self.steps[step].level];
            let mut hopeless = Vec::new();
            for &image in &level.orbit {
                let is_beside = |other: usize| orbits[other] == orbits[usize::from(image)];
                if is_beside(level.base()) || hopeless.iter().copied().any(is_beside) {
                    continue;
                }
                let Some(chosen) =
                    self.choose(step, &identity, image.into(), &self.colours, budget)?
                else {
                    continue;
                };
                match self.complete(step + 1, chosen, &self.colours, budget)? {
                    Some(element) => {
                        join_orbits(&mut orbits, [&element]);
                        self.fixing.push(element);
                    }
                    None => hopeless.push(image.into()),
                }
            }
            let home = orbits[level.base()];
            self.steps[step].images = orbits.iter().filter(|&&orbit| orbit == home).count();
        }
        Ok(())
    }

    /// `back`, and then the way from `image` to the base point of `step`, if after that the points of
    /// `other` lie as they must.
    fn choose(
        &self,
        step: usize,
        back: &Row,
        image: usize,
        other: &[usize],
        budget: &Budget,
    ) -> Result<Option<Row>, Stopped> {
        let step = &self.steps[step];
        let level = &self.chain.levels[step.level];
        let source = back.iter().position(|&point| usize::from(point) == image);
        if other[source.expect("a permutation reaches every point")] != self.colours[level.base()] {
            return Ok(None);
        }
        budget.spend(4 * back.len())?;
        let mut chosen = back.clone();
        level.lead_home(image as row::Point, &mut chosen);
        let orbits = chosen.iter().map(|&point| step.orbits_below[usize::from(point)]);
        Ok((census(orbits.zip(other.iter().copied())) == step.census).then_some(chosen))
    }

    /// Extends `back`, by the levels from `first` on, to an element that takes `other` to the
    /// colouring. There may be as many levels as points, so it keeps its own stack.
    fn complete(
        &self,
        first: usize,
        back: Row,
        other: &[usize],
        budget: &Budget,
    ) -> Result<Option<Row>, Stopped> {
        let mut untried = vec![(first, back)];
        while let Some((step, back)) = untried.pop() {
            let Some(Step { level, images, .. }) = self.steps.get(step) else {
                let arrives = |(&point, &colour)| self.colours[usize::from(point)] == colour;
                if back.iter().zip(other).all(arrives) {
                    return Ok(Some(back));
                }
                continue;
            };
            let mut choices = Vec::new();
            for &image in &self.chain.levels[*level].orbit {
                choices.extend(self.choose(step, &back, image.into(), other, budget)?);
            }
            // If any choice succeeds then `images` of them do, so that many less one can be left.
            choices.truncate((choices.len() + 1).saturating_sub(*images));
            untried.extend(choices.into_iter().map(|choice| (step + 1, choice)));
            budget.afford(list_bytes::<row::Point>(untried.len(), other.len()))?;
        }
        Ok(None)
    }
}

impl fmt::Debug for ColouringOrbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColouringOrbit({:?} under {:?})", self.colours, self.group)
    }
}
