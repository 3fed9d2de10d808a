//! Even and odd.

use std::fmt;
use std::ops::Add;

/// Whether a number is even or odd. For a permutation, that number is the count of transpositions
/// in any product that gives it.
///
/// ```
/// use quarterturn::perm::Parity;
///
/// assert_eq!(Parity::of(3) + Parity::Odd, Parity::Even);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Parity {
    /// A multiple of two.
    Even,
    /// One more than a multiple of two.
    Odd,
}

impl Parity {
    /// The parity of `count`.
    pub const fn of(count: usize) -> Self {
        if count.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

/// The parity of a sum of numbers, or of a product of permutations.
impl Add for Parity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self == other { Self::Even } else { Self::Odd }
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Even { "even" } else { "odd" })
    }
}
