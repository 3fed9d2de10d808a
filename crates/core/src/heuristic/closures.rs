//! Closures as heuristics.

use std::fmt;

use super::{Heuristic, Profile};
use crate::{Cost, Puzzle};

/// A closure as a [`Heuristic`]. It is evaluated afresh for every state. With a
/// `&(dyn Fn(&State) -> Cost + Sync)` inside, different heuristics have one type and can share a
/// list.
///
/// ```
/// use quarterturn::FnHeuristic;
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

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::INSTANT
    }
}

impl<F> fmt::Debug for FnHeuristic<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnHeuristic").finish_non_exhaustive()
    }
}

/// A [`Heuristic`] whose estimate for a child follows from its parent's and the move. IDA\* then
/// makes only the children that are within its bound, which is the quickest search there is when
/// states are large and most moves are hopeless.
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{Heuristic, Incremental, Puzzle};
///
/// let clicks = |digit: u32| digit.min(10 - digit);
/// let heuristic = Incremental::new(
///     |setting: &u32| clicks(setting / 10) + clicks(setting % 10),
///     |estimate: u32, setting: &u32, turn: Turn| {
///         let wheel = |setting: u32| setting / 10u32.pow(turn.wheel()) % 10;
///         estimate - clicks(wheel(*setting)) + clicks(wheel(Lock::<2>.apply(setting, turn)))
///     },
/// );
/// let (memo, estimate) = Heuristic::<Lock<2>>::start(&heuristic, &28);
/// assert_eq!((estimate, Heuristic::<Lock<2>>::preview(&heuristic, &memo, &28, Turn::Up(0))), (4, 3));
/// ```
#[derive(Clone, Copy)]
pub struct Incremental<F, G> {
    afresh: F,
    after: G,
}

impl<F, G> Incremental<F, G> {
    /// `afresh` estimates a state. `after` is given a parent's estimate, the parent and a move, and
    /// gives what `afresh` would give for the child.
    pub fn new(afresh: F, after: G) -> Self {
        Self { afresh, after }
    }
}

impl<P, F, G> Heuristic<P> for Incremental<F, G>
where
    P: Puzzle,
    F: Fn(&P::State) -> Cost + Sync,
    G: Fn(Cost, &P::State, P::Move) -> Cost + Sync,
{
    type Memo = Cost;

    fn start(&self, state: &P::State) -> (Cost, Cost) {
        let estimate = (self.afresh)(state);
        (estimate, estimate)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Cost, parent: &P::State, mv: P::Move, _: &P::State) {
        *memo = (self.after)(*memo, parent, mv);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Cost) -> Cost {
        *memo
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::INSTANT
    }

    #[inline(always)]
    fn preview(&self, memo: &Cost, parent: &P::State, mv: P::Move) -> Cost {
        (self.after)(*memo, parent, mv)
    }
}

impl<F, G> fmt::Debug for Incremental<F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incremental").finish_non_exhaustive()
    }
}
