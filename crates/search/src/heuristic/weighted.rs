//! Trading length for speed (Pohl, 1970).

use quarterturn_core::control::Stopped;
use quarterturn_core::{Cost, Heuristic, Puzzle, UNREACHABLE};

/// A factor is held in these parts of 1, so that estimates stay integers.
const PARTS: u64 = 1 << 16;

/// How many times the optimal cost a solution may have: a number from 1 to 1000.
///
/// ```
/// use quarterturn_search::Factor;
///
/// assert_eq!(Factor::new(1.5).unwrap().times(7), 10);
/// assert_eq!(Factor::new(0.9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Factor(u64);

impl Factor {
    /// `factor`, rounded down to a multiple of 2^-16, if it is in range.
    pub fn new(factor: f64) -> Option<Self> {
        (1.0..=1000.0).contains(&factor).then_some(Self((factor * PARTS as f64) as u64))
    }

    /// `cost` times the factor, rounded down. [`UNREACHABLE`] stays so, and nothing else becomes
    /// so.
    #[inline(always)]
    pub fn times(self, cost: Cost) -> Cost {
        let most = UNREACHABLE - Cost::from(cost != UNREACHABLE);
        (u64::from(cost) * self.0 / PARTS).min(most.into()) as Cost
    }

    /// The stop of a [`Weighted`] search, with the bound that it has really proved.
    #[must_use]
    pub fn unweighted(self, stopped: Stopped) -> Stopped {
        let bound = (u64::from(stopped.lower_bound()) * PARTS).div_ceil(self.0);
        stopped.with_lower_bound(bound as Cost)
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

/// A heuristic times a [`Factor`]. That is no longer a lower bound, so with it
/// [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) solve far sooner but not optimally: a
/// solution costs at most the factor times the least. Counts and lists of solutions mean nothing,
/// and a stop's bound needs [`Factor::unweighted`].
///
/// ```
/// use quarterturn_core::example::{Half, Lock};
/// use quarterturn_search::{AStar, Factor, Limits, PatternDatabase, Sum, Weighted};
///
/// let table = |half| PatternDatabase::build(half, &Limits::new());
/// let hasty = Weighted::new(Sum::new([table(Half::Low)?, table(Half::High)?]), Factor::new(2.0).unwrap());
/// assert!(AStar::new(&Lock::<6>).heuristic(hasty).solve(&314_159)?.cost() <= 2 * 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Weighted<H> {
    heuristic: H,
    factor: Factor,
}

impl<H> Weighted<H> {
    /// `heuristic`, which is a lower bound, times `factor`.
    pub fn new(heuristic: H, factor: Factor) -> Self {
        Self { heuristic, factor }
    }
}

impl<P: Puzzle, H: Heuristic<P>> Heuristic<P> for Weighted<H> {
    type Memo = H::Memo;

    fn start(&self, state: &P::State) -> (H::Memo, Cost) {
        let (memo, estimate) = self.heuristic.start(state);
        (memo, self.factor.times(estimate))
    }

    #[inline(always)]
    fn advance(&self, memo: &mut H::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        self.heuristic.advance(memo, parent, mv, child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut H::Memo) -> Cost {
        self.factor.times(self.heuristic.finish(memo))
    }
}
