//! Lower bounds on the distance to a goal.

use std::fmt;

use crate::{Cost, Puzzle};

/// The estimate for a state from which no goal can be reached.
pub const UNREACHABLE: Cost = Cost::MAX;

/// A lower bound on the cost of solving a state, updated move by move.
///
/// For a plain function of the state, wrap it in [`FnHeuristic`]. Implement the trait when a
/// child's estimate is cheaper to get from its parent's. The update has two halves so that table
/// reads can overlap: IDA\* calls [`advance`](Self::advance) for a whole batch of children, which
/// works out addresses and prefetches them, and only then [`finish`](Self::finish), which reads.
///
/// # Laws
///
/// - An estimate never exceeds the true cost in the search's metric, so it is 0 at every goal.
/// - `advance` then `finish` gives the estimate that `start` gives for the child.
///
/// # Examples
///
/// ```
/// use quarterturn_core::example::{Lock, Turn};
/// use quarterturn_core::{Cost, Heuristic};
///
/// /// Every wheel that is not at 0 needs a turn.
/// struct WrongWheels;
///
/// fn wrong(setting: u32, wheel: u32) -> Cost {
///     Cost::from(setting / 10u32.pow(wheel) % 10 != 0)
/// }
///
/// impl Heuristic<Lock<3>> for WrongWheels {
///     type Memo = Cost;
///
///     fn start(&self, &setting: &u32) -> (Cost, Cost) {
///         let count = (0..3).map(|wheel| wrong(setting, wheel)).sum();
///         (count, count)
///     }
///     fn advance(&self, count: &mut Cost, &parent: &u32, turn: Turn, &child: &u32) {
///         *count = *count - wrong(parent, turn.wheel()) + wrong(child, turn.wheel());
///     }
///     fn finish(&self, count: &mut Cost) -> Cost {
///         *count
///     }
/// }
///
/// let (mut memo, estimate) = WrongWheels.start(&409);
/// WrongWheels.advance(&mut memo, &409, Turn::Up(0), &400);
/// assert_eq!((estimate, WrongWheels.finish(&mut memo)), (2, 1));
/// ```
pub trait Heuristic<P: Puzzle>: Sync {
    /// What a parent hands to its children. It is copied once for each, so keep it small.
    type Memo: Clone + Send + Sync;

    /// The memo and the estimate of `state`, from nothing. IDA\* calls this once a search.
    fn start(&self, state: &P::State) -> (Self::Memo, Cost);

    /// Turns a copy of the memo of `parent` into that of `child`, which `mv` leads to. It is
    /// never called for a parent whose estimate is [`UNREACHABLE`].
    fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State);

    /// Completes the memo and returns the child's estimate. It is called exactly once after each
    /// [`advance`](Self::advance).
    fn finish(&self, memo: &mut Self::Memo) -> Cost;

    /// The estimate of `state`, from nothing.
    fn estimate(&self, state: &P::State) -> Cost {
        self.start(state).1
    }
}

impl<P: Puzzle, H: Heuristic<P>> Heuristic<P> for &H {
    type Memo = H::Memo;

    fn start(&self, state: &P::State) -> (H::Memo, Cost) {
        (**self).start(state)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut H::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        (**self).advance(memo, parent, mv, child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut H::Memo) -> Cost {
        (**self).finish(memo)
    }
}

/// The default heuristic, always 0. It makes A\* Dijkstra's algorithm, and IDA\* iterative
/// deepening.
///
/// ```
/// use quarterturn_core::{Heuristic, NoHeuristic, example::Lock};
///
/// assert_eq!(Heuristic::<Lock<3>>::estimate(&NoHeuristic, &409), 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoHeuristic;

impl<P: Puzzle> Heuristic<P> for NoHeuristic {
    type Memo = ();

    fn start(&self, _: &P::State) -> ((), Cost) {
        ((), 0)
    }

    #[inline(always)]
    fn advance(&self, (): &mut (), _: &P::State, _: P::Move, _: &P::State) {}

    #[inline(always)]
    fn finish(&self, (): &mut ()) -> Cost {
        0
    }
}

/// A closure as a [`Heuristic`]. It is evaluated afresh for every state. With a
/// `&(dyn Fn(&State) -> Cost + Sync)` inside, different heuristics have one type and can share a
/// list.
///
/// ```
/// use quarterturn_core::FnHeuristic;
///
/// let lowest_wheel = FnHeuristic(|setting: &u32| (setting % 10).min(10 - setting % 10));
/// assert_eq!(lowest_wheel.estimate(&407), 3);
/// ```
#[derive(Clone, Copy)]
pub struct FnHeuristic<F>(pub F);

impl<F> FnHeuristic<F> {
    /// [`Heuristic::estimate`], with no need to name a puzzle.
    pub fn estimate<State>(&self, state: &State) -> Cost
    where
        F: Fn(&State) -> Cost,
    {
        self.0(state)
    }
}

impl<P: Puzzle, F: Fn(&P::State) -> Cost + Sync> Heuristic<P> for FnHeuristic<F> {
    type Memo = Cost;

    fn start(&self, state: &P::State) -> (Cost, Cost) {
        let estimate = self.0(state);
        (estimate, estimate)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Cost, _: &P::State, _: P::Move, child: &P::State) {
        *memo = self.0(child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Cost) -> Cost {
        *memo
    }
}

impl<F> fmt::Debug for FnHeuristic<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnHeuristic").finish_non_exhaustive()
    }
}
