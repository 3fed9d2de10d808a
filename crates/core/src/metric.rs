//! What moves cost.

use std::fmt;

use crate::{Fingerprint, Puzzle};

/// The cost of a move or a sequence of moves. Costs are integers so that they compare exactly.
pub type Cost = u32;

/// The cost of each move. An optimal solution is one of least total cost.
///
/// A move may be free, which is how additive [pattern databases] share out a move's cost. A *cycle*
/// of free moves makes the optimal solutions endless, and IDA\* and counting then stop and say so.
///
/// # Examples
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{Cost, Metric};
///
/// struct Ratchet;
///
/// impl Metric<Lock<3>> for Ratchet {
///     fn cost(&self, _: &u32, turn: Turn) -> Cost {
///         if matches!(turn, Turn::Up(_)) { 1 } else { 4 }
///     }
/// }
/// assert_eq!(Ratchet.cost(&409, Turn::Down(1)), 4);
/// ```
///
/// [pattern databases]: crate::glossary#pattern-database
#[doc(alias("cost function"))]
pub trait Metric<P: Puzzle>: Sync {
    /// The cost of making `mv` in `state`.
    fn cost(&self, state: &P::State, mv: P::Move) -> Cost;
}

impl<P: Puzzle, M: Metric<P>> Metric<P> for &M {
    #[inline(always)]
    fn cost(&self, state: &P::State, mv: P::Move) -> Cost {
        (**self).cost(state, mv)
    }
}

/// The default metric: every move costs 1.
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{Metric, UnitCost};
///
/// assert_eq!(Metric::<Lock<3>>::cost(&UnitCost, &409, Turn::Up(2)), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitCost;

impl<P: Puzzle> Metric<P> for UnitCost {
    #[inline(always)]
    fn cost(&self, _: &P::State, _: P::Move) -> Cost {
        1
    }
}

impl Fingerprint for UnitCost {
    fn fingerprint(&self) -> String {
        "unit cost".to_owned()
    }
}

/// A closure as a [`Metric`].
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{FnMetric, Metric};
///
/// let stiff = FnMetric(|_: &u32, turn: Turn| 1 + turn.wheel());
/// assert_eq!(Metric::<Lock<3>>::cost(&stiff, &409, Turn::Up(2)), 3);
/// ```
#[derive(Clone, Copy)]
pub struct FnMetric<F>(pub F);

impl<P: Puzzle, F: Fn(&P::State, P::Move) -> Cost + Sync> Metric<P> for FnMetric<F> {
    #[inline(always)]
    fn cost(&self, state: &P::State, mv: P::Move) -> Cost {
        self.0(state, mv)
    }
}

impl<F> fmt::Debug for FnMetric<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnMetric").finish_non_exhaustive()
    }
}

impl<F> FnMetric<F> {
    /// Gives the metric a name, which lets tables that are built under it be saved and cached.
    /// Change the name whenever the costs change.
    pub fn named(self, name: impl Into<String>) -> NamedMetric<Self> {
        NamedMetric { metric: self, name: name.into() }
    }
}

/// A [`Metric`] with a [`Fingerprint`].
///
/// ```
/// use quarterturn::example::Turn;
/// use quarterturn::{Fingerprint, FnMetric};
///
/// let stiff = FnMetric(|_: &u32, turn: Turn| turn.wheel() + 1).named("stiff high wheels");
/// assert_eq!(stiff.fingerprint(), "stiff high wheels");
/// ```
#[derive(Clone, Debug)]
pub struct NamedMetric<M> {
    metric: M,
    name: String,
}

impl<P: Puzzle, M: Metric<P>> Metric<P> for NamedMetric<M> {
    #[inline(always)]
    fn cost(&self, state: &P::State, mv: P::Move) -> Cost {
        self.metric.cost(state, mv)
    }
}

impl<M> Fingerprint for NamedMetric<M> {
    fn fingerprint(&self) -> String {
        self.name.clone()
    }
}
