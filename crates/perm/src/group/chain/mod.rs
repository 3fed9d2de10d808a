//! Stabiliser chains: guessed from random elements, and then proved.

mod cells;
mod descent;
mod draft;
mod forest;
mod guess;
mod level;
mod schreier;
mod sims;
mod witnesses;

use num_bigint::BigUint;

pub(super) use self::descent::Descent;
pub(super) use self::draft::{Draft, Style};
use self::level::Level;
use super::dice::Dice;
use super::mixer::Mixer;
use super::row::{self, Point, Row};
use crate::budget::Budget;
use crate::{GroupError, Perm};

/// A chain that is not proved begins with this many random elements. While it is incomplete, each other
/// one fails to sift at least half the time, and it ends when this many in a row have sifted.
const LIKELY_GENERATORS: usize = 4;
const LIKELY_PASSES: usize = 24;

/// A base and a strong generating set.
///
/// Each level's generators lie in the group of the level above and fix its base point. So whatever
/// sifts is in the group, and the product of the orbits' lengths is at most its order. A chain is
/// *complete* if each level's group is the whole stabiliser, and then the converses hold too.
pub(crate) struct Chain {
    degree: usize,
    pub(crate) levels: Vec<Level>,
}

impl Chain {
    /// The complete chain of the group of `generators`, with a base that begins with `prefix`. If
    /// the `order` is known, reaching it is the proof. Chance decides only how long this takes.
    pub(super) fn new(
        degree: usize,
        generators: impl Iterator<Item = Row>,
        prefix: &[usize],
        order: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let mut draft = Draft::new(degree, Style::Stable, budget);
        prefix.iter().try_for_each(|&point| draft.push_level(point as Point))?;
        draft.complete(generators, order)?;
        Ok(draft.into_chain())
    }

    /// A chain with a base that begins with `prefix`, which is very likely complete. It takes a tenth
    /// of the time of a proof.
    pub(super) fn likely(
        degree: usize,
        generators: &[Row],
        prefix: &[usize],
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let mut draft = Draft::new(degree, Style::Quick, budget);
        prefix.iter().try_for_each(|&point| draft.push_level(point as Point))?;
        // The identity keeps the list from being empty.
        let slots = generators.iter().cloned().chain([row::identity(degree)]);
        let mut mixer = Mixer::new(slots.collect(), Dice::new(1));
        (0..mixer.warming_steps()).for_each(|_| _ = mixer.next());
        for _ in 0..LIKELY_GENERATORS {
            let element = mixer.next();
            if row::first_moved(element).is_some() {
                draft.insert(0, element.clone())?;
            }
        }
        draft.guess()?;
        let mut passes = 0;
        while passes < LIKELY_PASSES {
            let is_new = draft.absorb(0, &mut mixer.next().clone())?.is_some();
            passes = if is_new { 0 } else { passes + 1 };
        }
        Ok(draft.into_chain())
    }

    pub(super) fn order(&self) -> BigUint {
        order(&self.levels)
    }

    pub(super) fn degree(&self) -> usize {
        self.degree
    }

    /// The order of the group of the level at `depth`.
    pub(super) fn order_from(&self, depth: usize) -> BigUint {
        order(&self.levels[depth..])
    }

    /// An element of that group, each with the same chance.
    pub(super) fn random_from(&self, depth: usize, dice: &mut Dice) -> Row {
        let mut element = row::identity(self.degree);
        self.levels[depth..]
            .iter()
            .for_each(|level| level.lead_home(*dice.pick(&level.orbit), &mut element));
        element
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.levels.iter().map(|level| (level.size() * size_of::<Point>()) as u64).sum()
    }

    pub(super) fn contains(&self, mut element: Row) -> bool {
        sift(&self.levels, &mut element).is_none()
    }

    /// The place in each orbit that `member` sifts through.
    pub(super) fn places(&self, member: &Perm) -> Vec<usize> {
        let mut member = row::from_perm(member, self.degree);
        let place = |level: &Level| {
            let place = level.orbit.iter().position(|&point| point == member[level.base()]);
            level.divide(&mut member);
            place
        };
        self.levels.iter().map_while(place).collect()
    }

    /// The element that sifts through these places, one for each level.
    pub(super) fn element(&self, places: impl IntoIterator<Item = usize>) -> Row {
        let mut inverse = row::identity(self.degree);
        for (level, place) in self.levels.iter().zip(places) {
            level.lead_home(level.orbit[place], &mut inverse);
        }
        row::inverse(&inverse)
    }

    /// Calls `visit` with every element once, at the cost of a few products each, until it fails.
    pub(crate) fn try_for_each<E>(
        &self,
        visit: &mut impl FnMut(&[Point]) -> Result<(), E>,
    ) -> Result<(), E> {
        fn descend<E>(
            levels: &[&Level],
            product: &[Point],
            visit: &mut impl FnMut(&[Point]) -> Result<(), E>,
        ) -> Result<(), E> {
            let Some((level, deeper)) = levels.split_first() else { return visit(product) };
            let mut longer = product.to_vec();
            level.orbit.iter().try_for_each(|&point| {
                longer.copy_from_slice(product);
                level.lead_home(point, &mut longer);
                descend(deeper, &longer, visit)
            })
        }
        let levels: Vec<_> = self.levels.iter().filter(|level| level.orbit.len() > 1).collect();
        descend(&levels, &row::identity(self.degree), visit)
    }
}

fn order(levels: &[Level]) -> BigUint {
    super::giant::product(&Vec::from_iter(levels.iter().map(|level| level.orbit.len())))
}

/// Divides `element` by each level. Returns the one at which it stuck, which is one past the last
/// if something is left, or `None` if it is in the group.
fn sift(levels: &[Level], element: &mut [Point]) -> Option<usize> {
    let stuck = levels.iter().position(|level| !level.divide(element));
    stuck.or_else(|| row::first_moved(element).map(|_| levels.len()))
}
