//! A table that gives a word for any element, after Minkwitz (1998).

use quarterturn_core::control::Stopped;

use super::letter::{Letter, Spelt};
use super::nearest::Nearest;
use crate::budget::{Budget, list_bytes};
use crate::group::action::Base;
use crate::group::row::{Point, Row};
use crate::group::{Group, GroupError};

/// The points multiplied while shortening a complete table, and before giving up on completing it.
const POLISH_STEPS: u64 = 200_000_000;
const MAX_STEPS: u64 = 20_000_000_000;

const LONGEST_ENTRY: usize = 1 << 16;
const MAX_STORED: usize = 1 << 29;

#[derive(Debug)]
pub(in crate::group) struct Table {
    base: Vec<usize>,
    /// For each base point and each point of its orbit, the shortest element found that fixes the
    /// earlier base points and takes the point to this one.
    levels: Vec<Vec<Option<Spelt>>>,
    /// The generators and their inverses.
    generators: Vec<Spelt>,
    missing: usize,
    /// The lengths of the table's words, added up.
    letters: usize,
    steps: u64,
}

impl Table {
    pub(in crate::group) fn new(
        group: &Group,
        nearest: &Nearest,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let short = &nearest.elements;
        let (degree, Base { points: base, images: entries }) = (group.degree, group.base(budget)?);
        if entries.saturating_mul(degree) > MAX_STORED {
            return Err(GroupError::WordsTooLong);
        }
        // Each entry is copied while the table is improved.
        let budget = budget.holding(
            list_bytes::<Point>(2 * entries + 2 * short.len(), degree)
                + list_bytes::<Option<Spelt>>(base.len(), degree),
        )?;
        let mut levels = vec![vec![None; degree]; base.len()];
        for (level, &point) in levels.iter_mut().zip(&base) {
            level[point] = Some(short[0].clone());
        }
        let generators = short.iter().filter(|short| short.word.len() == 1).cloned().collect();
        let missing = entries - base.len();
        let mut table = Self { base, levels, generators, missing, letters: 0, steps: 0 };
        let (mut longest, mut polished) = (16, None);
        short.iter().try_for_each(|element| table.sift(0, element.clone(), longest, &budget))?;
        while polished.is_none_or(|steps| table.steps < steps) {
            let changed =
                table.multiply_entries(longest, polished.unwrap_or(MAX_STEPS), &budget)?;
            if table.missing == 0 {
                if !changed && polished.is_some() {
                    break;
                }
                polished = polished.or(Some(table.steps + POLISH_STEPS));
            } else if table.steps >= MAX_STEPS || longest == LONGEST_ENTRY && !changed {
                return Err(GroupError::WordsTooLong);
            } else {
                longest = LONGEST_ENTRY.min(longest + longest / 4);
            }
        }
        Ok(table)
    }

    /// A word that takes `inverse` to the identity. Each of the `nearest` as a beginning leads through other entries, and
    /// the best is far below the average.
    pub(in crate::group) fn word(
        &self,
        inverse: &Row,
        nearest: &Nearest,
        budget: &Budget,
    ) -> Result<Vec<Letter>, Stopped> {
        let mut best = None::<Vec<Letter>>;
        for beginning in &nearest.elements {
            let mut spelt = Spelt { row: inverse.clone(), word: Vec::new() };
            spelt.multiply(beginning);
            for (level, &point) in self.levels.iter().zip(&self.base) {
                let entry = level[usize::from(spelt.row[point])].as_ref();
                spelt.multiply(entry.expect("the table is complete"));
            }
            budget.spend(self.base.len() * inverse.len() + spelt.word.len())?;
            if best.as_ref().is_none_or(|best| spelt.word.len() < best.len()) {
                best = Some(spelt.word);
            }
        }
        Ok(best.expect("the empty word is a beginning"))
    }

    /// Takes `element`, which fixes the base points before `first`, down the table for as long as
    /// its word is short enough, leaving it wherever it beats an entry.
    fn sift(
        &mut self,
        first: usize,
        mut element: Spelt,
        longest: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.spend(self.base.len())?;
        for (level, &point) in self.levels.iter_mut().zip(&self.base).skip(first) {
            let image = usize::from(element.row[point]);
            if image == point {
                continue;
            } else if element.word.len() > longest {
                break;
            }
            let steps = element.row.len() + element.word.len();
            self.steps += steps as u64;
            budget.spend(steps)?;
            match &mut level[image] {
                Some(entry) if entry.word.len() <= element.word.len() => element.multiply(entry),
                Some(entry) => {
                    let beaten = std::mem::replace(entry, element.inverse());
                    self.letters -= beaten.word.len() - element.word.len();
                    element.multiply(&beaten);
                }
                empty => {
                    (*empty, self.missing) = (Some(element.inverse()), self.missing - 1);
                    self.letters += element.word.len();
                    return budget.afford(2 * list_bytes::<Letter>(1, self.letters));
                }
            }
        }
        Ok(())
    }

    /// Sifts the products of each entry with the entries of its own and all later levels, and the
    /// generators. If none is too long and nothing changes, the table is complete. Stops early at
    /// `steps`, and says whether anything changed.
    fn multiply_entries(
        &mut self,
        longest: usize,
        steps: u64,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let before = (self.missing, self.letters);
        for depth in 0..self.levels.len() {
            let entries = |levels: &[Vec<Option<Spelt>>]| -> Vec<_> {
                levels
                    .iter()
                    .flatten()
                    .flatten()
                    .filter(|entry| !entry.word.is_empty())
                    .cloned()
                    .collect()
            };
            let (own, mut factors) =
                (entries(&self.levels[depth..=depth]), entries(&self.levels[depth..]));
            if depth == 0 {
                factors.extend_from_slice(&self.generators);
            }
            factors
                .iter()
                .try_for_each(|factor| self.sift(depth, factor.clone(), longest, budget))?;
            for entry in own.iter().map(Spelt::inverse) {
                for factor in
                    factors.iter().filter(|factor| entry.word.len() + factor.word.len() <= longest)
                {
                    let mut product = entry.clone();
                    product.multiply(factor);
                    self.sift(depth, product, longest, budget)?;
                }
                budget.spend(factors.len())?;
                if self.steps >= steps {
                    return Ok(true);
                }
            }
        }
        Ok(before != (self.missing, self.letters))
    }
}
