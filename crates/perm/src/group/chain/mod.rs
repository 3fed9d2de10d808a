//! Stabiliser chains: guessed from random elements, and then proved.

mod cells;
mod forest;
mod guess;
mod level;
mod schreier;
mod sims;

use num_bigint::BigUint;

use self::level::Level;
use super::GroupError;
use super::dice::Dice;
use super::row::{self, Point, Row};

/// The most points stored, and the most points multiplied, for one chain.
const MAX_STORED: u64 = 1 << 31;
const MAX_STEPS: u64 = 100_000_000_000;

/// Of many generators most are redundant, so those after this many are sifted first.
const TRUSTED_GENERATORS: usize = 16;

/// A base and a strong generating set.
///
/// Each level's generators lie in the group of the level above and fix its base point. So whatever
/// sifts is in the group, and the product of the orbits' lengths is at most its order. A chain is
/// *complete* if each level's group is the whole stabiliser, and then the converses hold too.
#[derive(Clone)]
pub(crate) struct Chain {
    degree: usize,
    pub(crate) levels: Vec<Level>,
    dice: Dice,
    stored: u64,
    steps: u64,
}

impl Chain {
    /// The complete chain of the group of `generators`, with a base that begins with `prefix`. If
    /// the `order` is known, reaching it is the proof. Chance decides only how long this takes.
    pub(super) fn new(
        degree: usize,
        generators: impl Iterator<Item = Row>,
        prefix: &[usize],
        order: Option<&BigUint>,
    ) -> Result<Self, GroupError> {
        if prefix.len() as u64 * 9 * degree as u64 > MAX_STORED {
            return Err(GroupError::ChainTooLarge);
        }
        let mut chain = Self::trivial(degree);
        chain.levels = prefix.iter().map(|&point| Level::new(degree, point as Point)).collect();
        chain.stored = chain.levels.iter().map(|level| level.size() as u64).sum();
        let mut generators = generators.filter(|generator| row::first_moved(generator).is_some());
        generators.by_ref().take(TRUSTED_GENERATORS).try_for_each(|row| chain.insert(0, row))?;
        chain.guess()?;
        chain.improve(order)?;
        generators.try_for_each(|generator| chain.add(generator).map(drop))?;
        if order != Some(&chain.order()) {
            chain.prove()?;
        }
        Ok(chain)
    }

    pub(super) fn trivial(degree: usize) -> Self {
        Self { degree, levels: Vec::new(), dice: Dice::new(1), stored: 0, steps: 0 }
    }

    /// Enlarges the group by `element`, and says whether it seemed new. The chain is then likely to
    /// be complete, but not proved to be.
    pub(super) fn add(&mut self, mut element: Row) -> Result<bool, GroupError> {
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
            let is_checked = level.checked.len() == level.orbit.len()
                && level.checked.last() == Some(&level.generators.len());
            let stuck = if is_checked || !level.is_flat() && self.verify(depth)? {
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

    pub(super) fn order(&self) -> BigUint {
        order(&self.levels)
    }

    pub(super) fn contains(&self, mut element: Row) -> bool {
        sift(&self.levels, &mut element).is_none()
    }

    /// The place in each orbit that `member` sifts through.
    pub(super) fn places(&self, mut member: Row) -> Vec<usize> {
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

    /// Calls `visit` with every element once, at the cost of a few products each.
    pub(crate) fn for_each(&self, visit: &mut impl FnMut(&[Point])) {
        fn descend(levels: &[&Level], product: &[Point], visit: &mut impl FnMut(&[Point])) {
            let Some((level, deeper)) = levels.split_first() else { return visit(product) };
            let mut longer = product.to_vec();
            for &point in &level.orbit {
                longer.copy_from_slice(product);
                level.lead_home(point, &mut longer);
                descend(deeper, &longer, visit);
            }
        }
        let levels: Vec<_> = self.levels.iter().filter(|level| level.orbit.len() > 1).collect();
        descend(&levels, &row::identity(self.degree), visit);
    }

    /// Sifts `element` from level `first`. What is left becomes a generator of each level down to
    /// the one where it stuck, which is returned.
    fn absorb(&mut self, first: usize, element: &mut [Point]) -> Result<Option<usize>, GroupError> {
        self.charge(self.levels.len() + 1 - first)?;
        let stuck = sift(&self.levels[first..], element).map(|stuck| first + stuck);
        for depth in stuck.into_iter().flat_map(|stuck| first..=stuck) {
            self.insert(depth, element.to_vec())?;
            self.plant(depth)?;
        }
        Ok(stuck)
    }

    /// `generator` must move some point.
    fn insert(&mut self, depth: usize, generator: Row) -> Result<(), GroupError> {
        if depth == self.levels.len() {
            let level = Level::new(self.degree, row::first_moved(&generator).unwrap_or(0) as Point);
            self.stored += level.size() as u64;
            self.levels.push(level);
        }
        self.levels[depth].add(generator);
        self.stored += self.degree as u64;
        self.charge(1)
    }

    fn plant(&mut self, depth: usize) -> Result<(), GroupError> {
        let level = &mut self.levels[depth];
        self.stored -= level.size() as u64;
        level.plant();
        self.stored += level.size() as u64;
        self.charge(1)
    }

    /// Counts some products against the limits.
    fn charge(&mut self, products: usize) -> Result<(), GroupError> {
        self.steps += products as u64 * self.degree as u64;
        if self.steps > MAX_STEPS || self.stored > MAX_STORED {
            return Err(GroupError::ChainTooLarge);
        }
        Ok(())
    }
}

fn order(levels: &[Level]) -> BigUint {
    levels.iter().fold(1u32.into(), |order: BigUint, level| order * level.orbit.len())
}

/// Divides `element` by each level. Returns the one at which it stuck, which is one past the last
/// if something is left, or `None` if it is in the group.
fn sift(levels: &[Level], element: &mut [Point]) -> Option<usize> {
    let stuck = levels.iter().position(|level| !level.divide(element));
    stuck.or_else(|| row::first_moved(element).map(|_| levels.len()))
}
