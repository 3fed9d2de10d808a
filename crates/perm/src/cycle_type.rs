//! The lengths of a permutation's cycles.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::Parity;

/// How many cycles there are of each length from 2. Fixed points are left out, since a [`Perm`]
/// has no fixed degree. It prints as `2^3 5`, and as `1` for the identity.
///
/// ```
/// use quarterturn::perm::{CycleType, Perm};
///
/// let cycle_type = "(1,2)(3,4)(5,6,7)".parse::<Perm>()?.cycle_type();
/// assert_eq!(cycle_type, CycleType::from_lengths([3, 2, 1, 2]));
/// assert_eq!((cycle_type.to_string(), cycle_type.order()), ("2^2 3".into(), 6u32.into()));
/// # Ok::<(), quarterturn::perm::PermError>(())
/// ```
///
/// [`Perm`]: crate::Perm
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CycleType(Vec<(usize, usize)>);

impl CycleType {
    /// The type with one cycle for each of `lengths`. Those under 2 are ignored.
    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        Self::from_counts(lengths.into_iter().map(|length| (length, 1)))
    }

    pub(crate) fn from_counts(counts: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut merged = BTreeMap::new();
        for (length, count) in counts.into_iter().filter(|&(length, count)| length > 1 && count > 0)
        {
            *merged.entry(length).or_default() += count;
        }
        Self(merged.into_iter().collect())
    }

    /// Each length with its number of cycles, shortest first.
    pub fn counts(&self) -> &[(usize, usize)] {
        &self.0
    }

    /// The same with the fixed points among `degree` points, which must cover the cycles.
    pub(crate) fn counts_in(&self, degree: usize) -> impl Iterator<Item = (usize, usize)> {
        let moved: usize = self.0.iter().map(|(length, count)| length * count).sum();
        std::iter::once((1, degree - moved)).chain(self.0.iter().copied())
    }

    /// The order of a permutation of this type.
    pub fn order(&self) -> BigUint {
        self.0.iter().fold(1u32.into(), |order: BigUint, &(length, _)| {
            let length = BigUint::from(length);
            let shared = (&order % &length).gcd(&length);
            order * (length / shared)
        })
    }

    /// The parity of a permutation of this type.
    pub fn parity(&self) -> Parity {
        Parity::of(
            self.0.iter().filter(|(length, count)| length % 2 == 0 && count % 2 == 1).count(),
        )
    }
}

impl fmt::Display for CycleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = |&(length, count): &(usize, usize)| {
            if count == 1 { length.to_string() } else { format!("{length}^{count}") }
        };
        let powers: Vec<_> = self.0.iter().map(power).collect();
        f.pad(&if powers.is_empty() { "1".to_owned() } else { powers.join(" ") })
    }
}
