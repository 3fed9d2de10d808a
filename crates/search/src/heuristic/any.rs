//! Heuristics that are chosen at run time.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use quarterturn_core::control::StopReason;
use quarterturn_core::{Cost, Heuristic, Profile, Puzzle, SampledMove};

/// Any [`Heuristic`] behind one type, so that a program can choose it at run time, or keep several
/// kinds in a list. It is still updated move by move, at the price of three indirect calls a node.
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
