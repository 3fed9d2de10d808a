//! The moves that a list names.

use num_integer::gcd;

use super::{Generator, MoveSet, TurnMetric};
use crate::alg::Term;
use crate::definition::{Entry, Parts, Power, entries};
use crate::{Alg, Definition, InputError};

impl MoveSet {
    /// The powers of each entry of `list`. The definition's turns come in its order, and algorithms
    /// after them.
    pub(crate) fn listed(
        parts: &Parts,
        list: &str,
        metric: TurnMetric,
    ) -> Result<Self, InputError> {
        let (mut powers, mut algorithms) = (Vec::new(), Vec::new());
        for entry in entries(parts, list)? {
            match entry {
                Entry::Power(Power { turn, exponent }) => {
                    let order = parts.turns[turn].order as i64;
                    let (forward, back) =
                        (exponent.rem_euclid(order), (-exponent).rem_euclid(order));
                    // Otherwise a move and its inverse bring the same powers.
                    let exponent =
                        if metric == TurnMetric::AsGiven { forward } else { forward.min(back) };
                    powers.push(Power { turn, exponent });
                }
                Entry::Algorithm(alg) => algorithms.push(alg),
            }
        }
        // Of the powers of one turn, those that bring the most come first.
        let spacing = |power: &Power| gcd(power.exponent, parts.turns[power.turn].order as i64);
        powers.sort_by_key(|power| (power.turn, spacing(power), power.exponent));

        let mut set = Self::empty(metric);
        powers.into_iter().try_for_each(|power| set.add_power(parts, power))?;
        algorithms.iter().try_for_each(|alg| set.add_algorithm(parts, alg))?;
        Ok(set.with_inverses_found())
    }

    fn add_algorithm(&mut self, parts: &Parts, alg: &Alg) -> Result<(), InputError> {
        // One of its moves could pass through an illegal position where its ends are legal.
        if parts.has_rules() {
            let expected = "single moves, since some moves of this puzzle can be illegal";
            return Err(InputError::unexpected(expected, &alg.to_string()));
        }
        let effect = parts.effect_of_alg(alg)?;
        let order = effect.order(Definition::MAX_ORDER).ok_or(InputError::OverLimit {
            what: "the order of a move",
            limit: Definition::MAX_ORDER as u64,
        })?;
        let text = match alg.0[..] {
            [Term::Commutator(..) | Term::Conjugate(..)] => alg.to_string(),
            _ => format!("({alg})"),
        };
        // It may do what a listed move does, or a power of one.
        let known: std::collections::HashSet<_> = self.all().map(|mv| self.effect(mv)).collect();
        if known.contains(&effect) {
            return Ok(());
        }
        let family = Self::new_family(Generator::Algorithm(text), effect, order);
        self.add(family, |_| true)
    }
}
