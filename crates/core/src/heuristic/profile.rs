//! What a heuristic says about itself.

use crate::Factor;

/// What engines may assume of a [`Heuristic`](super::Heuristic): whether it waits for memory, and
/// by how much it may overestimate.
///
/// ```
/// use quarterturn::{Factor, Profile};
///
/// let twice = Factor::new(2.0).unwrap();
/// let both = Profile::INSTANT.inflated(twice).beside(Profile::TABLES);
/// assert!(both.has_tables() && !both.is_instant() && both.inflation() == Some(twice));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    kind: Kind,
    inflation: Option<Factor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Instant,
    Plain,
    Tables,
}

impl Profile {
    /// A lower bound that does not wait for memory. IDA\* then solves by plain recursion.
    pub const INSTANT: Self = Self { kind: Kind::Instant, inflation: Some(Factor::ONE) };

    /// A lower bound that may wait for memory. IDA\* advances a batch before it finishes any.
    pub const PLAIN: Self = Self { kind: Kind::Plain, ..Self::INSTANT };

    /// A lower bound that reads tables. It is batched, and [checked](super::Heuristic::check)
    /// before a search.
    pub const TABLES: Self = Self { kind: Kind::Tables, ..Self::INSTANT };

    /// The profile of this heuristic times `factor`.
    #[inline(always)]
    #[must_use]
    pub fn inflated(self, factor: Factor) -> Self {
        Self { inflation: self.inflation.and_then(|own| own.product(factor)), ..self }
    }

    /// The profile of a guess that bounds nothing, as for a beam search.
    #[inline(always)]
    #[must_use]
    pub fn unbounded(self) -> Self {
        Self { inflation: None, ..self }
    }

    /// The profile of the greatest or the sum of this heuristic and another.
    #[inline(always)]
    #[must_use]
    pub fn beside(self, other: Self) -> Self {
        let inflation = self.inflation.zip(other.inflation).map(|(a, b)| a.max(b));
        Self { kind: self.kind.max(other.kind), inflation }
    }

    /// Whether it never waits for memory.
    #[inline(always)]
    pub fn is_instant(self) -> bool {
        self.kind == Kind::Instant
    }

    /// Whether it has tables to check.
    #[inline(always)]
    pub fn has_tables(self) -> bool {
        self.kind == Kind::Tables
    }

    /// The most times the true cost that an estimate can be, if there is a most.
    pub fn inflation(self) -> Option<Factor> {
        self.inflation
    }

    /// Whether no estimate is above the true cost.
    pub fn is_lower_bound(self) -> bool {
        self.inflation == Some(Factor::ONE)
    }
}
