//! Reading a list of moves, such as `U, R2` or `U, R U R' U'`.

use super::{Effect, Parts, Power};
use crate::alg::Term;
use crate::{Alg, InputError};

impl Parts {
    /// What each entry of `list` does.
    pub(crate) fn effects_listed(&self, list: &str) -> Result<Vec<Effect>, InputError> {
        let effect = |entry| match entry {
            Entry::Power(power) => Ok(self.effect_of(power)),
            Entry::Algorithm(alg) => self.effect_of_alg(&alg),
        };
        entries(self, list)?.into_iter().map(effect).collect()
    }
}

pub(crate) enum Entry {
    Power(Power),
    Algorithm(Alg),
}

/// Commas separate the entries, or spaces if there is no comma outside brackets.
pub(crate) fn entries(parts: &Parts, list: &str) -> Result<Vec<Entry>, InputError> {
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
