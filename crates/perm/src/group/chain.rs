//! The Schreier-Sims algorithm.

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::GroupError;
use super::level::Level;
use super::row::{self, Point};

/// The most points stored, and the most points multiplied, for one chain.
const MAX_STORED: u64 = 1 << 31;
const MAX_STEPS: u64 = 100_000_000_000;

/// The random elements drawn for each level, and the factors multiplied in between two of them.
const DRAWS: usize = 4;
const STIRS: usize = 2;

/// A base and a strong generating set.
///
/// Each level's generators lie in the group of the level above and fix its base point. Every
/// Schreier generator of every level has been sifted through the levels below, which proves that
/// each level's group is the whole stabiliser. Chance decides only how soon that happens.
#[derive(Clone)]
pub(crate) struct Chain {
    degree: usize,
    pub(crate) levels: Vec<Level>,
    stored: u64,
    steps: u64,
}

impl Chain {
    /// The chain of the group of `generators`, with a base that begins with `prefix`.
    pub(super) fn new(
        degree: usize,
        generators: impl Iterator<Item = Vec<Point>>,
        prefix: &[usize],
    ) -> Result<Self, GroupError> {
        if prefix.len() as u64 * 4 * degree as u64 > MAX_STORED {
            return Err(GroupError::ChainTooLarge);
        }
        let levels = prefix.iter().map(|&point| Level::new(degree, point)).collect();
        let mut chain = Self { degree, levels, stored: 0, steps: 0 };
        let mut generators = generators.filter(|generator| row::first_moved(generator).is_some());
        // Of many generators most are redundant, so the later ones are sifted first.
        generators.by_ref().take(16).try_for_each(|generator| chain.insert(0, generator))?;
        chain.guess()?;
        chain.prove()?;
        generators.try_for_each(|generator| chain.add(generator).map(drop))?;
        Ok(chain)
    }

    /// Enlarges the group by `element`, and says whether it was new.
    pub(super) fn add(&mut self, mut element: Vec<Point>) -> Result<bool, GroupError> {
        let is_new = self.absorb(0, &mut element)?.is_some();
        if is_new {
            self.prove()?;
        }
        Ok(is_new)
    }

    /// Divides `element` by the levels from `first` on, telling `visit` the place that it took at
    /// each. Returns the level at which it stuck, or `None` if it is in the group of `first`.
    #[inline]
    pub(super) fn sift(
        &self,
        first: usize,
        element: &mut [Point],
        mut visit: impl FnMut(usize),
    ) -> Option<usize> {
        for (depth, level) in self.levels.iter().enumerate().skip(first) {
            let Some(place) = level.place(element[level.base()]) else { return Some(depth) };
            if place > 0 {
                row::multiply(element, level.way_back(place));
            }
            visit(place);
        }
        row::first_moved(element).map(|_| self.levels.len())
    }

    /// Sifts `element` from level `first`. What is left becomes a generator of each level down to
    /// the one where it stuck, which is returned.
    fn absorb(&mut self, first: usize, element: &mut [Point]) -> Result<Option<usize>, GroupError> {
        let mut products = 2;
        let stuck = self.sift(first, element, |place| products += u64::from(place > 0));
        self.steps += products * self.degree as u64;
        if self.steps > MAX_STEPS {
            return Err(GroupError::ChainTooLarge);
        }
        if let Some(stuck) = stuck {
            (first..=stuck).try_for_each(|depth| self.insert(depth, element.to_vec()))?;
        }
        Ok(stuck)
    }

    /// `generator` must move some point.
    fn insert(&mut self, depth: usize, generator: Vec<Point>) -> Result<(), GroupError> {
        if depth == self.levels.len() {
            self.levels.push(Level::new(self.degree, row::first_moved(&generator).unwrap_or(0)));
        }
        self.stored += (self.levels[depth].add(generator) as u64 + 4) * self.degree as u64;
        if self.stored > MAX_STORED {
            return Err(GroupError::ChainTooLarge);
        }
        self.levels[depth].fill_in();
        Ok(())
    }

    /// Gives each level a few random elements of the one above. Two usually generate the whole
    /// stabiliser, and proving costs in proportion to the number of generators.
    fn guess(&mut self) -> Result<(), GroupError> {
        let (mut rng, mut depth) = (SmallRng::seed_from_u64(1), 0);
        while self.levels.get(depth).is_some_and(|level| !level.generators.is_empty()) {
            let (mut walk, enough) =
                (row::identity(self.degree), self.levels[depth].generators.len().min(2));
            for _ in 0..DRAWS {
                let level = &self.levels[depth];
                for _ in 0..STIRS {
                    row::multiply(
                        &mut walk,
                        level.way_back(rng.random_range(0..level.orbit.len())),
                    );
                    row::multiply(
                        &mut walk,
                        &level.generators[rng.random_range(0..level.generators.len())],
                    );
                }
                let mut element = walk.clone();
                row::multiply(
                    &mut element,
                    level.way_back(level.place(walk[level.base()]).unwrap_or(0)),
                );
                let is_wanted =
                    |next: &Level| next.generators.len() < enough || !next.keeps_orbit(&element);
                if row::first_moved(&element).is_some()
                    && self.levels.get(depth + 1).is_none_or(is_wanted)
                {
                    self.insert(depth + 1, element)?;
                }
            }
            depth += 1;
        }
        Ok(())
    }

    /// Sifts every unchecked Schreier generator, always at the deepest level that has one.
    fn prove(&mut self) -> Result<(), GroupError> {
        let (mut element, mut unproved) = (vec![0; self.degree], self.levels.len());
        while unproved > 0 {
            if !self.levels[unproved - 1].next_schreier_generator(&mut element) {
                unproved -= 1;
            } else if let Some(stuck) = self.absorb(unproved, &mut element)? {
                unproved = stuck + 1;
            }
        }
        Ok(())
    }

    /// The element that sifts through these places, one for each level.
    pub(super) fn element(&self, places: impl IntoIterator<Item = usize>) -> Vec<Point> {
        let (mut inverse, mut element) = (row::identity(self.degree), vec![0; self.degree]);
        self.levels
            .iter()
            .zip(places)
            .for_each(|(level, place)| row::multiply(&mut inverse, level.way_back(place)));
        row::divide_left(&mut element, &inverse, &row::identity(self.degree));
        element
    }

    /// Calls `visit` with every element once, at the cost of about one product each.
    pub(crate) fn for_each(&self, visit: &mut impl FnMut(&[Point])) {
        fn descend(levels: &[&Level], product: &[Point], visit: &mut impl FnMut(&[Point])) {
            let Some((level, deeper)) = levels.split_first() else { return visit(product) };
            let mut longer = product.to_vec();
            for place in 0..level.orbit.len() {
                longer.copy_from_slice(product);
                row::multiply(&mut longer, level.way_back(place));
                descend(deeper, &longer, visit);
            }
        }
        let levels: Vec<_> = self.levels.iter().filter(|level| level.orbit.len() > 1).collect();
        descend(&levels, &row::identity(self.degree), visit);
    }
}
