//! Building a chain from random elements, which proves nothing.

use num_bigint::BigUint;

use super::draft::SMALL_DEGREE;
use super::level::Level;
use super::{Draft, Style};
use crate::GroupError;
use crate::group::dice::Dice;
use crate::group::row::{self, Point};

/// A level keeps this many random elements, and more if they lengthen its orbit.
const KEPT: usize = 3;

/// A chain is likely to be complete when this many random elements in a row have sifted.
const PASSES: usize = 8;

impl Draft<'_> {
    /// Gives each level a few random elements of the one above. Two or three usually generate the
    /// whole stabiliser, and proving costs in proportion to the number of generators.
    pub(super) fn guess(&mut self) -> Result<(), GroupError> {
        // Where products are cheap, a better draw costs less than a missing generator.
        let (draws, stirs) = if self.degree <= SMALL_DEGREE { (KEPT + 1, 4) } else { (KEPT, 2) };
        // There a missing generator is soon found too, and each one that is kept has its Schreier generators sifted.
        let is_sparing = self.degree <= SMALL_DEGREE && self.style == Style::Quick;
        let (kept, mut depth) = (KEPT - usize::from(is_sparing), 0);
        while self.levels.get(depth).is_some_and(|level| !level.generators.is_empty()) {
            self.plant(depth)?;
            let enough = if self.levels[depth].generators.len() == 1 { 1 } else { kept };
            let mut walk = row::identity(self.degree);
            for _ in 0..draws {
                let level = &self.levels[depth];
                for _ in 0..stirs {
                    stir(&mut walk, std::slice::from_ref(level), &mut self.dice);
                }
                let mut element = walk.clone();
                level.divide(&mut element);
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

    /// Absorbs random elements until the chain has `order` or seems complete.
    pub(super) fn sift_random_elements(
        &mut self,
        order: Option<&BigUint>,
    ) -> Result<(), GroupError> {
        let (mut walk, mut passes) = (row::identity(self.degree), 0);
        while passes < PASSES && (passes > 0 || order != Some(&self.order())) {
            stir(&mut walk, &self.levels, &mut self.dice);
            let mut element = walk.clone();
            let Some(top) = self.levels.first() else { break };
            top.divide(&mut element);
            passes = if self.absorb(1, &mut element)?.is_some() { 0 } else { passes + 1 };
        }
        Ok(())
    }
}

/// Multiplies `walk` by a random way back of each level, and by a generator of the first. If the
/// levels are complete, it becomes a uniformly random element.
pub(super) fn stir(walk: &mut [Point], levels: &[Level], dice: &mut Dice) {
    for level in levels {
        level.lead_home(*dice.pick(&level.orbit), walk);
    }
    if let Some(first) = levels.first().filter(|level| !level.generators.is_empty()) {
        row::multiply(walk, dice.pick(&first.generators).as_slice());
    }
}
