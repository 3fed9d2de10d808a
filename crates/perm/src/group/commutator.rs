//! A word that is a setup and a commutator.

use std::fmt;

use super::Letter;

/// The word `S A B A⁻¹ B⁻¹ S⁻¹`, from [`Words::commutator`](crate::Words::commutator), which has an example.
///
/// It prints as `[S: [A, B]]`, or as `[A, B]` if there is no setup. That is how puzzlers write it, and each
/// [`Letter`] counts its generator from 1.
/// [`Perm::commutator`](crate::Perm::commutator) follows GAP, and has the inverses first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Commutator {
    pub(super) setup: Vec<Letter>,
    pub(super) halves: [Vec<Letter>; 2],
}

impl Commutator {
    /// `S`, which brings the three pieces to where the commutator cycles them.
    pub fn setup(&self) -> &[Letter] {
        &self.setup
    }

    /// `A` and `B`.
    pub fn halves(&self) -> [&[Letter]; 2] {
        self.halves.each_ref().map(Vec::as_slice)
    }

    /// All its letters, less those that stand beside their inverses.
    pub fn word(&self) -> Vec<Letter> {
        let ([a, b], mut word) = (self.halves(), Vec::<Letter>::new());
        let undone = [a, b, &self.setup]
            .into_iter()
            .flat_map(|part| part.iter().rev().map(|it| it.inverse()));
        for letter in [&self.setup, a, b].into_iter().flatten().copied().chain(undone) {
            if word.pop_if(|last| last.inverse() == letter).is_none() {
                word.push(letter);
            }
        }
        word
    }
}

impl fmt::Display for Commutator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |word: &[Letter]| Vec::from_iter(word.iter().map(Letter::to_string)).join(" ");
        let [a, b] = self.halves().map(text);
        if self.setup.is_empty() {
            write!(f, "[{a}, {b}]")
        } else {
            write!(f, "[{}: [{a}, {b}]]", text(&self.setup))
        }
    }
}
