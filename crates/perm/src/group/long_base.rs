//! The chain of a group with a long base: built at random, and proved by its order alone.

use num_bigint::BigUint;

use super::chain::Descent;
use super::dice::Dice;
use super::mixer::{Mixer, replace};
use super::row::{self, Point, Row};
use super::{Chain, FEW_GENERATORS, GroupError, bound};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

/// The last pool is wide enough for a group that needs several hundred generators.
const ATTEMPTS: u32 = 7;

/// A chain is taken to be complete, until that is proved, if this many random elements sift.
const PASSES: usize = 12;

/// The complete chain of a group that is not trivial, or `None` if it reaches neither the known `order` nor an upper bound.
pub(super) fn chain(
    degree: usize,
    generators: &[Perm],
    order: Option<&BigUint>,
    budget: &Budget,
) -> Result<Option<Chain>, GroupError> {
    let mut dice = Dice::new(1);
    for attempt in 0..ATTEMPTS {
        let pool =
            random_pool(degree, generators, Descent::width(degree, attempt), &mut dice, budget)?;
        let mut mixer = Mixer::new(pool.clone(), Dice::new(dice.word()));
        let chain = Descent::new(pool, budget)?.finish()?;
        if let Some(order) = order {
            if chain.order() == *order {
                return Ok(Some(chain));
            }
            continue;
        }
        let tests = (0..PASSES).map(|_| mixer.next().clone());
        let given = generators.iter().map(|generator| row::from_perm(generator, degree));
        if all_sift(&chain, tests.chain(given), budget)? {
            // All that were given have sifted, so the first level generates the same group.
            let few = match generators.len() {
                ..=FEW_GENERATORS => generators.to_vec(),
                _ => chain.levels[0]
                    .generators
                    .iter()
                    .map(|generator| row::to_perm(generator))
                    .collect(),
            };
            let is_proved = bound::is_reached(&chain, degree, few, budget.holding(chain.bytes())?)?;
            return Ok(is_proved.then_some(chain));
        }
    }
    Ok(None)
}

fn all_sift(
    chain: &Chain,
    elements: impl Iterator<Item = Row>,
    budget: &Budget,
) -> Result<bool, GroupError> {
    for element in elements {
        budget.spend(element.len() * chain.levels.len())?;
        if !chain.contains(element) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Random products of `generators`, well mixed.
fn random_pool(
    degree: usize,
    generators: &[Perm],
    width: usize,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Vec<Row>, GroupError> {
    budget.afford(2 * list_bytes::<Point>(width, degree))?;
    let mut pool = vec![row::identity(degree); width];
    for generator in generators.iter().map(|generator| row::from_perm(generator, degree)) {
        budget.spend(width * degree)?;
        pool.iter_mut()
            .filter(|_| dice.below(2) == 0)
            .for_each(|slot| row::multiply(slot, &generator));
    }
    // Each round about doubles the length of the products.
    for _ in 0..2 * degree.ilog2() {
        budget.spend(width * degree)?;
        (0..width).for_each(|changed| replace(&mut pool, changed, dice));
    }
    Ok(pool)
}
