//! The letters of words.

use std::fmt;

use crate::group::row::{self, Point};

/// A generator or its inverse. It prints as `g1` or `g1^-1`, counting the generators from 1.
///
/// ```
/// let group = quarterturn::perm::Group::cyclic(5)?;
/// let word = group.words()?.word(&group.generators()[0].inverse())?;
/// assert_eq!((word.len(), word[0].index(), word[0].is_inverse()), (1, 0, true));
/// assert_eq!(word[0].to_string(), "g1^-1");
/// # Ok::<(), quarterturn::perm::GroupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(u32);

impl Letter {
    pub(in crate::group) fn new(index: usize, is_inverse: bool) -> Self {
        Self(2 * index as u32 + u32::from(is_inverse))
    }

    /// The generator's place in [`Group::generators`](crate::Group::generators), from 0.
    pub fn index(self) -> usize {
        self.0 as usize / 2
    }

    /// Whether the generator is inverted.
    pub fn is_inverse(self) -> bool {
        self.0 % 2 == 1
    }

    pub(in crate::group) fn inverse(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "g{}{}", self.index() + 1, if self.is_inverse() { "^-1" } else { "" })
    }
}

/// An element, and a word for it.
#[derive(Clone, Debug)]
pub(super) struct Spelt {
    pub(super) row: Vec<Point>,
    pub(super) word: Vec<Letter>,
}

impl Spelt {
    pub(super) fn multiply(&mut self, then: &Self) {
        row::multiply(&mut self.row, &then.row);
        let cancelled =
            self.word.iter().rev().zip(&then.word).take_while(|(a, b)| a.inverse() == **b).count();
        self.word.truncate(self.word.len() - cancelled);
        self.word.extend(&then.word[cancelled..]);
    }

    pub(super) fn inverse(&self) -> Self {
        let row = row::inverse(&self.row);
        Self { row, word: self.word.iter().rev().map(|letter| letter.inverse()).collect() }
    }
}
