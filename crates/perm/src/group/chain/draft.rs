//! A chain while it is being built, and what that has cost.

use num_bigint::BigUint;

use super::level::Level;
use super::{Chain, order, sift};
use crate::GroupError;
use crate::budget::Budget;
use crate::group::dice::Dice;
use crate::group::row::{self, Point, Row};

/// The most points stored, and the most points multiplied, for one chain.
const MAX_STORED: u64 = 1 << 31;
const MAX_STEPS: u64 = 100_000_000_000;

/// Of many generators most are redundant, so those after this many are sifted first.
const TRUSTED_GENERATORS: usize = 16;

/// A level has a row for each point of its orbit if those rows have at most this many points in all,
/// or if there are at most this many rows.
const FLAT_POINTS: usize = 1 << 17;
const SHORT_ORBIT: usize = 16;

/// Up to this degree a product is a few instructions.
pub(super) const SMALL_DEGREE: usize = 256;

/// How a chain is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Step for step as the first release did, since the ranks of a `GroupPuzzle` follow from it.
    Stable,
    /// In whatever way is quickest.
    Quick,
}

/// A [`Chain`] that may not be complete yet.
pub(crate) struct Draft<'a> {
    pub(super) degree: usize,
    pub(super) style: Style,
    pub(super) levels: Vec<Level>,
    /// With more levels than this it counts as too large.
    pub(crate) most_levels: usize,
    pub(super) dice: Dice,
    pub(super) budget: &'a Budget,
    /// The points that it holds, and that it has multiplied.
    pub(super) stored: u64,
    pub(super) steps: u64,
}

impl<'a> Draft<'a> {
    /// The chain of the trivial group.
    pub(crate) fn new(degree: usize, style: Style, budget: &'a Budget) -> Self {
        Self {
            degree,
            style,
            levels: Vec::new(),
            most_levels: usize::MAX,
            dice: Dice::new(1),
            budget,
            stored: 0,
            steps: 0,
        }
    }

    /// Makes it the complete chain of `generators`. If their `order` is known, reaching it is the
    /// proof.
    pub(crate) fn complete(
        &mut self,
        generators: impl Iterator<Item = Row>,
        order: Option<&BigUint>,
    ) -> Result<(), GroupError> {
        let mut generators = generators.filter(|generator| row::first_moved(generator).is_some());
        generators.by_ref().take(TRUSTED_GENERATORS).try_for_each(|row| self.insert(0, row))?;
        self.guess()?;
        self.improve(order)?;
        generators.try_for_each(|generator| self.add(generator).map(drop))?;
        if order == Some(&self.order()) { Ok(()) } else { self.prove() }
    }

    /// Enlarges the group by `element`, and says whether it seemed new. The chain is then likely to
    /// be complete, but not proved to be.
    pub(crate) fn add(&mut self, mut element: Row) -> Result<bool, GroupError> {
        let is_new = self.absorb(0, &mut element)?.is_some();
        if is_new {
            self.improve(None)?;
        }
        Ok(is_new)
    }

    /// Where Schreier generators are cheap, they find what is missing sooner than chance does.
    fn improve(&mut self, order: Option<&BigUint>) -> Result<(), GroupError> {
        if order.is_none() && self.levels.iter().all(Level::is_flat) {
            self.prove()
        } else {
            self.sift_random_elements(order)
        }
    }

    /// Makes the chain complete, always working at the deepest level that is not proved.
    fn prove(&mut self) -> Result<(), GroupError> {
        let mut unproved = self.levels.len();
        while let Some(depth) = unproved.checked_sub(1) {
            let level = &self.levels[depth];
            let stuck = if level.is_checked() || !level.is_flat() && self.is_complete_at(depth)? {
                None
            } else {
                self.sift_schreier_generators(depth)?
            };
            if stuck.is_none() {
                let level = &mut self.levels[depth];
                level.checked = vec![level.generators.len(); level.orbit.len()];
            }
            unproved = stuck.map_or(depth, |stuck| stuck + 1);
        }
        Ok(())
    }

    /// Whether a level with a long orbit is complete. The levels below must be.
    fn is_complete_at(&mut self, depth: usize) -> Result<bool, GroupError> {
        match (self.style == Style::Quick).then(|| self.witnesses(depth)).flatten() {
            Some(witnesses) => self.verify_on(depth, &witnesses),
            None => self.verify(depth),
        }
    }

    /// The product of its orbits' lengths, which is at most the group's order.
    pub(crate) fn order(&self) -> BigUint {
        order(&self.levels)
    }

    /// The group's order, if growing the chain has happened to prove it.
    pub(crate) fn into_proved_order(self) -> Option<BigUint> {
        self.levels.iter().all(Level::is_checked).then(|| self.order())
    }

    pub(crate) fn into_chain(self) -> Chain {
        Chain { degree: self.degree, levels: self.levels }
    }

    pub(super) fn longest_flat(&self) -> usize {
        match self.style {
            _ if self.degree <= SMALL_DEGREE => self.degree,
            Style::Stable => SHORT_ORBIT,
            Style::Quick => SHORT_ORBIT.max(FLAT_POINTS / self.degree),
        }
    }

    /// Sifts `element` from level `first`. What is left becomes a generator of each level down to
    /// the one where it stuck, which is returned.
    pub(super) fn absorb(
        &mut self,
        first: usize,
        element: &mut [Point],
    ) -> Result<Option<usize>, GroupError> {
        self.charge(self.levels.len() + 1 - first)?;
        let stuck = sift(&self.levels[first..], element).map(|stuck| first + stuck);
        for depth in stuck.into_iter().flat_map(|stuck| first..=stuck) {
            self.insert(depth, element.to_vec())?;
            self.plant(depth)?;
        }
        Ok(stuck)
    }

    pub(super) fn push_level(&mut self, base: Point) -> Result<(), GroupError> {
        if self.levels.len() == self.most_levels {
            return Err(GroupError::ChainTooLarge);
        }
        let level = Level::new(self.degree, base, self.longest_flat());
        self.store(level.size())?;
        self.levels.push(level);
        Ok(self.budget.spend(self.degree)?)
    }

    /// `generator` must move some point.
    pub(super) fn insert(&mut self, depth: usize, generator: Row) -> Result<(), GroupError> {
        if depth == self.levels.len() {
            let base = row::first_moved(&generator).expect("a generator moves some point");
            self.push_level(base as Point)?;
        }
        self.store(self.degree)?;
        self.levels[depth].add(generator);
        self.charge(1)
    }

    pub(super) fn plant(&mut self, depth: usize) -> Result<(), GroupError> {
        self.make_room(self.levels[depth].planting_size())?;
        let level = &mut self.levels[depth];
        self.stored -= level.size() as u64;
        level.plant();
        self.stored += level.size() as u64;
        self.charge(1)
    }

    /// Checks that `points` more would fit the memory budget.
    pub(super) fn make_room(&self, points: usize) -> Result<(), GroupError> {
        Ok(self.budget.afford((self.stored + points as u64) * size_of::<Point>() as u64)?)
    }

    /// Counts `points` more as held.
    pub(super) fn store(&mut self, points: usize) -> Result<(), GroupError> {
        self.make_room(points)?;
        self.stored += points as u64;
        if self.stored > MAX_STORED { Err(GroupError::ChainTooLarge) } else { Ok(()) }
    }

    /// Counts some products against the limits.
    #[inline]
    pub(super) fn charge(&mut self, products: usize) -> Result<(), GroupError> {
        self.steps += products as u64 * self.degree as u64;
        if self.steps > MAX_STEPS {
            return Err(GroupError::ChainTooLarge);
        }
        Ok(self.budget.spend(products.saturating_mul(self.degree))?)
    }
}
