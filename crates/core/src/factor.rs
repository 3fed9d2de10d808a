//! How far from optimal a solution may be.

use crate::control::Stopped;
use crate::{Cost, UNREACHABLE};

/// A factor is held in these parts of 1, so that estimates stay integers.
const PARTS: u64 = 1 << 16;

/// How many times the optimal cost a solution may have: a number from 1 to 1000.
///
/// ```
/// use quarterturn::search::Factor;
///
/// assert_eq!(Factor::new(1.5).unwrap().times(7), 10);
/// assert_eq!(Factor::new(0.9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Factor(u64);

impl Factor {
    /// No more than the optimal cost.
    pub const ONE: Self = Self(PARTS);

    /// The least factor that takes `least` to `cost` or beyond, if it is in range.
    pub fn covering(cost: Cost, least: Cost) -> Option<Self> {
        if cost <= least {
            return Some(Self::ONE);
        }
        let parts = (least > 0).then(|| (u64::from(cost) * PARTS).div_ceil(least.into()))?;
        (parts <= 1000 * PARTS).then_some(Self(parts))
    }

    /// One factor and then the other, rounded up, if that is in range.
    #[inline]
    pub(crate) fn product(self, other: Self) -> Option<Self> {
        Some(Self((self.0 * other.0).div_ceil(PARTS))).filter(|product| product.0 <= 1000 * PARTS)
    }

    /// The least cost that the factor takes to `cost` or beyond.
    pub fn divide(self, cost: Cost) -> Cost {
        (u64::from(cost) * PARTS).div_ceil(self.0) as Cost
    }

    /// `factor`, rounded down to a multiple of 2^-16, if it is in range.
    pub fn new(factor: f64) -> Option<Self> {
        (1.0..=1000.0).contains(&factor).then_some(Self((factor * PARTS as f64) as u64))
    }

    /// `cost` times the factor, rounded down. [`UNREACHABLE`] stays so, and nothing else becomes
    /// so.
    #[inline(always)]
    pub fn times(self, cost: Cost) -> Cost {
        if self == Self::ONE {
            return cost;
        }
        let most = UNREACHABLE - Cost::from(cost != UNREACHABLE);
        (u64::from(cost) * self.0 / PARTS).min(most.into()) as Cost
    }

    /// The stop of a search with a weighted heuristic, with the bound that it has really proved.
    #[must_use]
    pub fn unweighted(self, stopped: Stopped) -> Stopped {
        stopped.with_lower_bound(self.divide(stopped.lower_bound()))
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> Self {
        factor.0 as Self / PARTS as Self
    }
}

/// As a number.
#[cfg(feature = "serde")]
impl serde::Serialize for Factor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Factor {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let factor = Self::new(serde::Deserialize::deserialize(deserializer)?);
        factor.ok_or_else(|| serde::de::Error::custom("a factor is from 1 to 1000"))
    }
}
