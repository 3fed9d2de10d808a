//! Lower bounds on the distance to a goal.

mod closures;
mod profile;
mod screen;
mod wrapper;

pub use self::closures::{FnHeuristic, Incremental};
pub use self::profile::Profile;
pub use self::screen::Screen;
pub use self::wrapper::HeuristicWrapper;
use crate::control::StopReason;
use crate::{Cost, Puzzle};

/// The estimate for a state from which no goal can be reached.
pub const UNREACHABLE: Cost = Cost::MAX;

/// A lower bound on the cost of solving a state, updated move by move.
///
/// For a plain function of the state, wrap it in [`FnHeuristic`], and for one that can be updated
/// from a move, in [`Incremental`]. Implement the trait when a parent has more to hand on than its
/// estimate. The update has two halves so that table
/// reads can overlap: IDA\* calls [`advance`](Self::advance) for a whole batch of children, which
/// works out addresses and prefetches them, and only then [`finish`](Self::finish), which reads.
///
/// # Laws
///
/// - An estimate never exceeds the true cost in the search's metric, so it is 0 at every goal.
/// - `advance` then `finish` gives the estimate that `start` gives for the child.
/// - A preview is at most that, and the greatest of the stages' estimates is exactly that,
///   unless they are given an [allowance](Transition::allowance).
///
/// # Examples
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{Cost, Heuristic};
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

    /// What engines may assume of it. It should be the same at every call.
    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::PLAIN
    }

    /// A lower bound on the estimate of the child that `mv` leads to, from the memo of `parent`.
    /// IDA\* does not make a child that this puts over its bound.
    #[inline(always)]
    fn preview(&self, memo: &Self::Memo, parent: &P::State, mv: P::Move) -> Cost {
        let _ = (memo, parent, mv);
        0
    }

    /// A quick test of children that are not yet made, and the least cost of solving a parent by way of a
    /// child that fails it. That may be more than the estimates show.
    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        None
    }

    /// How many separate estimates it is the greatest of, which is at least 1. Where most children
    /// are over the bound, IDA\* takes them through these *stages* in turn, and drops each at the
    /// first that shows it. To have more than one, override the next two methods too.
    #[inline(always)]
    fn stage_count(&self) -> usize {
        1
    }

    /// Does what [`advance`](Self::advance) does, for one stage. That stage's part of `memo` holds
    /// whatever it held before, and must be written afresh from the parent's.
    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut Self::Memo, step: Transition<P, Self::Memo>) {
        let _ = stage;
        memo.clone_from(step.parent_memo);
        self.advance(memo, step.parent, step.mv, step.child);
    }

    /// Does what [`finish`](Self::finish) does, for one stage.
    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Self::Memo) -> Cost {
        let _ = stage;
        self.finish(memo)
    }

    /// Brings into the cache what that stage's finish will read. IDA\* calls this for a whole batch,
    /// between the two halves. For a large table, a plain read here can be several times quicker than a
    /// prefetch in [`advance`](Self::advance): in so short a loop many waits overlap.
    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Self::Memo) {
        let _ = (stage, memo);
    }

    /// Looks at some moves of a search that is about to begin, for signs that its tables do not
    /// suit it. Engines call this if the profile is [`Profile::TABLES`].
    ///
    /// # Errors
    ///
    /// The reason for which the search is to stop.
    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        let _ = sample;
        Ok(())
    }
}

/// How a child came about, for [`Heuristic::advance_stage`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Transition<'a, P: Puzzle, Memo> {
    /// The parent's memo, with all its stages finished.
    pub parent_memo: &'a Memo,
    /// The state before the move.
    pub parent: &'a P::State,
    /// The move.
    pub mv: P::Move,
    /// The state after it.
    pub child: &'a P::State,
    /// The greatest estimate with which the child is within the search's bound, or [`UNREACHABLE`] if there is
    /// no bound. A heuristic may skip work that is unlikely to give more, and give a lower estimate instead.
    pub allowance: Cost,
}

impl<'a, P: Puzzle, Memo> Transition<'a, P, Memo> {
    /// The making of `child` from `parent` by `mv`.
    #[inline(always)]
    pub fn new(
        parent_memo: &'a Memo,
        parent: &'a P::State,
        mv: P::Move,
        child: &'a P::State,
    ) -> Self {
        Self { parent_memo, parent, mv, child, allowance: UNREACHABLE }
    }

    /// The same in a search that leaves the child this [`allowance`](Self::allowance).
    #[inline(always)]
    #[must_use]
    pub fn within(self, allowance: Cost) -> Self {
        Self { allowance, ..self }
    }

    /// The same move, for a heuristic whose memo is a part of this one's.
    #[inline(always)]
    pub fn with_memo<Part>(&self, parent_memo: &'a Part) -> Transition<'a, P, Part> {
        let Self { parent, mv, child, allowance, .. } = *self;
        Transition { parent_memo, parent, mv, child, allowance }
    }
}

/// A move near the start of a search, for [`Heuristic::check`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SampledMove<P: Puzzle> {
    /// The state before the move.
    pub parent: P::State,
    /// The state after it.
    pub child: P::State,
    /// What it costs in the search's metric.
    pub cost: Cost,
}

impl<P: Puzzle> SampledMove<P> {
    /// A move from `parent` to `child`.
    pub fn new(parent: P::State, child: P::State, cost: Cost) -> Self {
        Self { parent, child, cost }
    }
}

/// The default heuristic, always 0. It makes A\* Dijkstra's algorithm, and IDA\* iterative
/// deepening.
///
/// ```
/// use quarterturn::{Heuristic, NoHeuristic, example::Lock};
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

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::INSTANT
    }
}
