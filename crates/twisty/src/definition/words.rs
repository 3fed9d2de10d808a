//! Which moves a word stands for in one definition, and how a move is written.

use smallvec::{SmallVec, smallvec};

use super::notation::Product;
use super::{Parts, Shape};
use crate::alg::{Term, amount, suffix};
use crate::error::{clipped, some_of};
use crate::{Alg, InputError};

/// Moves that are written without spaces are looked for in words, and in parts of them, up to these
/// lengths.
const LONGEST_RUN: usize = 200;
const LONGEST_MOVE: usize = 8;

/// The digits of the largest power, and its marks.
const LONGEST_SUFFIX: usize = 22;

/// An algorithm of more moves than this is not written out.
const MOST_MOVES: usize = 1 << 16;

/// A power of the definition's turn number `turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Power {
    pub(crate) turn: usize,
    pub(crate) exponent: i64,
}

impl Power {
    pub(crate) fn inverse(self) -> Self {
        Self { exponent: -self.exponent, ..self }
    }

    /// The sequence that undoes `powers`.
    pub(crate) fn undoing(powers: Vec<Self>) -> Vec<Self> {
        powers.into_iter().rev().map(Self::inverse).collect()
    }
}

impl Parts {
    /// `word` as one turn and its power. The longest name wins, so `U2` may be a turn of its own.
    pub(crate) fn power(&self, word: &str) -> Option<Power> {
        let mut ends = (1..=word.len()).rev().take(LONGEST_SUFFIX + 1);
        ends.find_map(|end| {
            let (name, suffix) = word.split_at_checked(end)?;
            Some(Power { exponent: amount(suffix)?, turn: self.turns.get_index_of(name)? })
        })
    }

    /// The powers of turns whose product `word` is. There are several for moves that are run together,
    /// as in `RUR'U'`, and for one that is made of others, such as `2-3r`.
    pub(crate) fn powers(&self, word: &str) -> Result<SmallVec<[Power; 1]>, InputError> {
        Ok(self.moves_in(word)?.into_iter().flatten().collect())
    }

    /// The powers of turns that `alg` makes, unless they are too many.
    pub(crate) fn flattened(&self, alg: &Alg) -> Option<Vec<Power>> {
        let mut all = Vec::new();
        for step in &alg.0 {
            match step {
                Term::Word { text, .. } => all.extend(self.powers(text).ok()?),
                Term::Power(inner, exponent) => {
                    let (once, times) =
                        (self.flattened(inner)?, exponent.unsigned_abs().try_into().ok()?);
                    once.len().checked_mul(times).filter(|&length| length <= MOST_MOVES)?;
                    all.extend(
                        if *exponent < 0 { Power::undoing(once) } else { once }.repeat(times),
                    );
                }
                Term::Commutator(a, b) | Term::Conjugate(a, b) => {
                    let (a, b) = (self.flattened(a)?, self.flattened(b)?);
                    all.extend([&a[..], &b, &Power::undoing(a.clone())].concat());
                    if matches!(step, Term::Commutator(..)) {
                        all.extend(Power::undoing(b));
                    }
                }
            }
            if all.len() > MOST_MOVES {
                return None;
            }
        }
        Some(all)
    }

    /// Whether `word` is one move, as `2-3r` is and `RU` is not.
    pub(crate) fn is_one_move(&self, word: &str) -> bool {
        self.one_move(word).is_some()
    }

    fn one_move(&self, word: &str) -> Option<Product> {
        self.power(word).map(|power| smallvec![power]).or_else(|| self.standard_move(word))
    }

    pub(super) fn moves_in(&self, word: &str) -> Result<SmallVec<[Product; 1]>, InputError> {
        if let Some(product) = self.one_move(word) {
            return Ok(smallvec![product]);
        } else if let Some(pair) = self.pair_of_moves(word) {
            return Ok(pair.into_iter().map(|power| smallvec![power]).collect());
        }
        // For each start, the first moves of up to two readings of the rest, with their ends.
        let len = if word.len() <= LONGEST_RUN { word.len() } else { 0 };
        let mut readings = vec![Vec::<(Product, usize)>::new(); len + 1];
        for start in (0..len).rev().filter(|&start| self.may_cut(word, start)) {
            for end in start + 1..=len.min(start + LONGEST_MOVE) {
                let ways = if end == len { 1 } else { readings[end].len().min(2) };
                // With `m`, `e` and `s`, too many English words would be moves.
                let part = word.get(start..end).filter(|part| {
                    ways > 0 && (self.power(part).is_some() || !part.starts_with(['m', 'e', 's']))
                });
                if let Some(first) = part.and_then(|part| self.one_move(part)) {
                    readings[start].extend(vec![(first, end); ways]);
                }
            }
        }
        match &readings[0][..] {
            [] => Err(self.unknown(word)),
            [only] => {
                let moves = std::iter::successors(Some(only), |(_, end)| readings[*end].first());
                Ok(moves.map(|(product, _)| product.clone()).collect())
            }
            _ => Err(InputError::Ambiguous(clipped(word))),
        }
    }

    /// Whether a move may begin at `place` in a run of moves.
    fn may_cut(&self, word: &str, place: usize) -> bool {
        let Some((before, after)) = word.split_at_checked(place) else { return false };
        let (Some(last), Some(next)) = (before.chars().last(), after.chars().next()) else {
            return true;
        };
        // Where there is a `BL`, `DL` is likely to be meant as one move too.
        if self.has_two_capitals && last.is_uppercase() && next.is_uppercase() {
            return false;
        }
        match self.shape {
            Shape::Cube { side: Some(2 | 3) } => !next.is_ascii_digit(),
            // `U2R` is a half turn and `R`, but `U3Rw` could be read in both ways.
            Shape::Cube { .. } => next != '2' || !last.is_alphabetic(),
            _ => true,
        }
    }

    fn unknown(&self, word: &str) -> InputError {
        if matches!(word, "R++" | "R--" | "D++" | "D--") && self.turns.contains_key("BL") {
            return InputError::Unsupported {
                what: format!("`{word}` without the rotations `Lv` and `Uv`"),
                advice: "use a definition that has them, or a scramble without brackets",
            };
        }
        InputError::UnknownMove {
            name: clipped(word),
            known: some_of(self.turns.keys().map(String::as_str)),
        }
    }

    /// Whether its moves are written as pairs of numbers and slashes.
    pub(crate) fn has_pairs(&self) -> bool {
        self.is_built_in() && self.square_one().is_some()
    }

    /// How a sequence is written. On the Square-1 the turns of its layers between two slices are one pair.
    pub(crate) fn spell_all(&self, powers: Vec<Power>) -> String {
        let Some([top, _, slice]) = self.square_one().filter(|_| self.has_pairs()) else {
            return Vec::from_iter(powers.into_iter().map(|power| self.spell(power))).join(" ");
        };
        let word = |run: &[Power]| {
            if run[0].turn == slice.turn {
                return (run[0].exponent % 2 != 0).then(|| "/".to_owned());
            }
            let twelfths = |is_top: bool| {
                let own = run.iter().filter(|power| (power.turn == top.turn) == is_top);
                (own.map(|power| power.exponent % 12).sum::<i64>() + 5).rem_euclid(12) - 5
            };
            Some(format!("({},{})", twelfths(true), twelfths(false)))
        };
        let runs = powers.chunk_by(|a, b| a.turn != slice.turn && b.turn != slice.turn);
        Vec::from_iter(runs.filter_map(word)).join(" ")
    }

    /// How `power` is written, with the exponent that is nearest to 0.
    pub(crate) fn spell(&self, power: Power) -> String {
        let (name, turn) = self.turns.get_index(power.turn).expect("it is this definition's turn");
        let (order, forward) = (turn.order as i64, power.exponent.rem_euclid(turn.order as i64));
        let exponent = if forward <= order - forward { forward } else { forward - order };
        let plain = format!("{name}{}", suffix(exponent));
        // With turns `g1` and `g12`, the square of the first needs brackets.
        let reads_back = self.power(&plain) == Some(Power { exponent, ..power });
        if reads_back { plain } else { format!("({name}){}", suffix(exponent)) }
    }
}
