//! Reading a list of moves, such as `U, R2` or `U, R U R' U'`.

use num_integer::gcd;

use super::{Generator, MoveSet, TurnMetric};
use crate::alg::Term;
use crate::definition::{Parts, Power};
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

enum Entry {
    Power(Power),
    Algorithm(Alg),
}

/// Commas separate the entries, or spaces if there is no comma outside brackets.
fn entries(parts: &Parts, list: &str) -> Result<Vec<Entry>, InputError> {
    let list = list.trim().trim_start_matches(['<', '⟨']).trim_end_matches(['>', '⟩']);
    let between_commas = split_outside_brackets(list, |c| c == ',');
    let has_comma = between_commas.len() > 1;
    let texts =
        if has_comma { between_commas } else { split_outside_brackets(list, char::is_whitespace) };

    let mut entries = Vec::new();
    for text in texts.into_iter().filter(|text| !text.trim().is_empty()) {
        let alg = without_brackets(text.parse()?);
        let powers = match &alg.0[..] {
            [Term::Word { text, .. }] => parts.powers(text)?.into_vec(),
            _ => Vec::new(),
        };
        // `RU` is how cubers name the moves `R` and `U`.
        let is_run =
            !has_comma && !text.starts_with('(') && !powers.is_empty() && !parts.is_one_move(text);
        let has_repeats = |powers: &[Power]| {
            (1..powers.len()).any(|last| powers[..last].iter().any(|p| p.turn == powers[last].turn))
        };
        match &powers[..] {
            [power] => entries.push(Entry::Power(*power)),
            run if is_run && has_repeats(run) => {
                let expected = "each move once, or an algorithm in brackets";
                return Err(InputError::unexpected(expected, text));
            }
            run if is_run => entries.extend(run.iter().copied().map(Entry::Power)),
            _ => entries.push(Entry::Algorithm(alg)),
        }
    }
    Ok(entries)
}

fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut open = 0i32;
    let separates = |c: char| {
        open += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        open == 0 && is_separator(c)
    };
    text.split(separates).collect()
}

/// `(R U)` as `R U`.
fn without_brackets(alg: Alg) -> Alg {
    match &alg.0[..] {
        [Term::Power(inner, 1)] => without_brackets(inner.clone()),
        _ => alg,
    }
}
