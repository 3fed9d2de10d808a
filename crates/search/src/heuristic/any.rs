//! Heuristics that are chosen at run time.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use quarterturn_core::control::StopReason;
use quarterturn_core::{Cost, Heuristic, Profile, Puzzle, SampledMove, Screen, Transition};

/// Any [`Heuristic`] behind one type, so that a program can choose it at run time, or keep several
/// kinds in a list. It is still updated move by move, with its previews and stages, at the price of some
/// indirect calls a node.
/// Clones share it.
///
/// ```
/// use quarterturn::example::{Half, Lock};
/// use quarterturn::search::{AnyHeuristic, IdaStar, Limits, PatternDatabase};
/// use quarterturn::NoHeuristic;
///
/// let table = PatternDatabase::build(Half::Low, &Limits::new())?;
/// for heuristic in [AnyHeuristic::new(NoHeuristic), AnyHeuristic::new(table)] {
///     assert_eq!(IdaStar::new(&Lock::<6>).heuristic(heuristic).solve(&21)?.cost(), 3);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyHeuristic<'a, P>(Arc<dyn Erased<P> + Send + 'a>);

/// The memo of an [`AnyHeuristic`]. IDA\* copies each into the memory of an earlier one.
pub struct AnyMemo(Box<dyn ErasedMemo>);

trait ErasedMemo: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn ErasedMemo>;
    /// Copies itself over `other`, if that is of its type.
    fn overwrite(&self, other: &mut dyn Any) -> bool;
}

impl<T: Any + Clone + Send + Sync> ErasedMemo for T {
    fn boxed(&self) -> Box<dyn ErasedMemo> {
        Box::new(self.clone())
    }

    fn overwrite(&self, other: &mut dyn Any) -> bool {
        other.downcast_mut::<T>().map(|other| other.clone_from(self)).is_some()
    }
}

impl Clone for AnyMemo {
    fn clone(&self) -> Self {
        Self((*self.0).boxed())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !(*source.0).overwrite(&mut *self.0) {
            *self = source.clone();
        }
    }
}

trait Erased<P: Puzzle>: Sync {
    fn start(&self, state: &P::State) -> (AnyMemo, Cost);
    fn advance(&self, memo: &mut dyn Any, parent: &P::State, mv: P::Move, child: &P::State);
    fn finish(&self, memo: &mut dyn Any) -> Cost;
    fn preview(&self, memo: &dyn Any, parent: &P::State, mv: P::Move) -> Cost;
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)>;
    fn stage_count(&self) -> usize;
    fn advance_stage(&self, stage: usize, memo: &mut dyn Any, step: Transition<P, AnyMemo>);
    fn finish_stage(&self, stage: usize, memo: &mut dyn Any) -> Cost;
    fn prefetch(&self, stage: usize, memo: &dyn Any);
    fn profile(&self) -> Profile;
    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason>;
}

const OWN_MEMO: &str = "a memo goes back to the heuristic that started it";

impl<P: Puzzle, H: Heuristic<P, Memo: 'static>> Erased<P> for H {
    fn start(&self, state: &P::State) -> (AnyMemo, Cost) {
        let (memo, estimate) = Heuristic::start(self, state);
        (AnyMemo(Box::new(memo)), estimate)
    }

    fn advance(&self, memo: &mut dyn Any, parent: &P::State, mv: P::Move, child: &P::State) {
        Heuristic::advance(self, memo.downcast_mut().expect(OWN_MEMO), parent, mv, child);
    }

    fn finish(&self, memo: &mut dyn Any) -> Cost {
        Heuristic::finish(self, memo.downcast_mut().expect(OWN_MEMO))
    }

    fn preview(&self, memo: &dyn Any, parent: &P::State, mv: P::Move) -> Cost {
        Heuristic::preview(self, memo.downcast_ref().expect(OWN_MEMO), parent, mv)
    }

    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        Heuristic::screen(self)
    }

    fn stage_count(&self) -> usize {
        Heuristic::stage_count(self)
    }

    fn advance_stage(&self, stage: usize, memo: &mut dyn Any, step: Transition<P, AnyMemo>) {
        let parent_memo: &dyn Any = &*step.parent_memo.0;
        let step = step.with_memo(parent_memo.downcast_ref().expect(OWN_MEMO));
        Heuristic::advance_stage(self, stage, memo.downcast_mut().expect(OWN_MEMO), step);
    }

    fn finish_stage(&self, stage: usize, memo: &mut dyn Any) -> Cost {
        Heuristic::finish_stage(self, stage, memo.downcast_mut().expect(OWN_MEMO))
    }

    fn prefetch(&self, stage: usize, memo: &dyn Any) {
        Heuristic::prefetch(self, stage, memo.downcast_ref().expect(OWN_MEMO));
    }

    fn profile(&self) -> Profile {
        Heuristic::profile(self)
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        Heuristic::check(self, sample)
    }
}

impl<'a, P: Puzzle> AnyHeuristic<'a, P> {
    /// Hides the type of `heuristic`.
    pub fn new(heuristic: impl Heuristic<P, Memo: 'static> + Send + 'a) -> Self {
        Self(Arc::new(heuristic))
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Puzzle> Heuristic<P> for AnyHeuristic<'_, P> {
    type Memo = AnyMemo;

    fn start(&self, state: &P::State) -> (AnyMemo, Cost) {
        (*self.0).start(state)
    }

    #[inline]
    fn advance(&self, memo: &mut AnyMemo, parent: &P::State, mv: P::Move, child: &P::State) {
        (*self.0).advance(&mut *memo.0, parent, mv, child);
    }

    #[inline]
    fn finish(&self, memo: &mut AnyMemo) -> Cost {
        (*self.0).finish(&mut *memo.0)
    }

    fn estimate(&self, state: &P::State) -> Cost {
        (*self.0).start(state).1
    }

    #[inline]
    fn preview(&self, memo: &AnyMemo, parent: &P::State, mv: P::Move) -> Cost {
        (*self.0).preview(&*memo.0, parent, mv)
    }

    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        (*self.0).screen()
    }

    fn stage_count(&self) -> usize {
        (*self.0).stage_count()
    }

    #[inline]
    fn advance_stage(&self, stage: usize, memo: &mut AnyMemo, step: Transition<P, AnyMemo>) {
        (*self.0).advance_stage(stage, &mut *memo.0, step);
    }

    #[inline]
    fn finish_stage(&self, stage: usize, memo: &mut AnyMemo) -> Cost {
        (*self.0).finish_stage(stage, &mut *memo.0)
    }

    #[inline]
    fn prefetch(&self, stage: usize, memo: &AnyMemo) {
        (*self.0).prefetch(stage, &*memo.0);
    }

    fn profile(&self) -> Profile {
        (*self.0).profile()
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        (*self.0).check(sample)
    }
}

impl<P> Clone for AnyHeuristic<'_, P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P> fmt::Debug for AnyHeuristic<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyHeuristic").finish_non_exhaustive()
    }
}

impl fmt::Debug for AnyMemo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyMemo").finish_non_exhaustive()
    }
}
