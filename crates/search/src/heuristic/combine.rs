//! The greatest or the sum of several heuristics.

use quarterturn_core::control::StopReason;
use quarterturn_core::{Cost, Heuristic, Profile, Puzzle, SampledMove, Screen, Transition};

use super::members::Members;

/// The greatest of several lower bounds, which is a lower bound too. They are an array, a `Vec`,
/// or a tuple of up to six if their types differ. Where states have many moves, IDA\* asks them in
/// order and stops at the first that puts a state over its bound, so put the strongest or the cheapest first.
///
/// ```
/// use quarterturn::example::{Half, Lock};
/// use quarterturn::search::{Limits, Max, PatternDatabase};
/// use quarterturn::{FnHeuristic, Heuristic};
///
/// let low = PatternDatabase::build(Half::Low, &Limits::new())?;
/// let unsolved = FnHeuristic(|setting: &u32| u32::from(*setting != 0));
/// let both = Max::new((low, unsolved));
/// assert_eq!((both.estimate(&100_000), both.estimate(&100_003)), (1, 3));
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<Hs>(Hs);

/// The sum of several heuristics, given as for [`Max`]. It is a lower bound if they share out each
/// move's cost among them, so that none of it is counted twice.
///
/// ```
/// use quarterturn::example::Half;
/// use quarterturn::search::{Limits, PatternDatabase, Sum};
/// use quarterturn::Heuristic;
///
/// let low = PatternDatabase::build(Half::Low, &Limits::new())?;
/// let high = PatternDatabase::build(Half::High, &Limits::new())?;
/// assert_eq!(Sum::new([low, high]).estimate(&100_003), 4);
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sum<Hs>(Hs);

impl<Hs> Max<Hs> {
    /// The greatest of an array, a `Vec` or a tuple of heuristics.
    pub fn new(heuristics: Hs) -> Self {
        Self(heuristics)
    }

    /// The heuristics that it was made of.
    pub fn into_inner(self) -> Hs {
        self.0
    }
}

impl<Hs> Sum<Hs> {
    /// The sum of an array, a `Vec` or a tuple of heuristics.
    pub fn new(heuristics: Hs) -> Self {
        Self(heuristics)
    }
}

/// The methods of [`Heuristic`] in which `Max` and `Sum` differ only by `$combine`.
macro_rules! combined_by {
    ($combine:path) => {
        type Memo = Hs::Memos;

        fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
            self.0.start(state, $combine)
        }

        #[inline(always)]
        fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
            for place in 0..self.0.len() {
                self.0.advance(place, memo, parent, mv, child);
            }
        }

        #[inline(always)]
        fn finish(&self, memo: &mut Self::Memo) -> Cost {
            let mut estimate = 0;
            for place in 0..self.0.len() {
                estimate = $combine(estimate, self.0.finish(place, memo));
            }
            estimate
        }

        #[inline(always)]
        fn preview(&self, memo: &Self::Memo, parent: &P::State, mv: P::Move) -> Cost {
            let mut estimate = 0;
            for place in 0..self.0.len() {
                estimate = $combine(estimate, self.0.preview(place, memo, parent, mv));
            }
            estimate
        }

        #[inline(always)]
        fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
            self.0.screen()
        }

        #[inline(always)]
        fn profile(&self) -> Profile {
            self.0.profile()
        }

        fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
            self.0.check(sample)
        }
    };
}

impl<P: Puzzle, Hs: Members<P>> Heuristic<P> for Sum<Hs> {
    combined_by!(Cost::saturating_add);

    #[inline(always)]
    fn prefetch(&self, _: usize, memo: &Self::Memo) {
        (0..self.0.len()).for_each(|place| self.0.prefetch(place, memo));
    }
}

/// With no members, there is one stage that does nothing.
impl<P: Puzzle, Hs: Members<P>> Heuristic<P> for Max<Hs> {
    combined_by!(Cost::max);

    #[inline(always)]
    fn stage_count(&self) -> usize {
        self.0.stage_count().max(1)
    }

    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut Self::Memo, step: Transition<P, Self::Memo>) {
        if stage < self.0.stage_count() {
            self.0.advance_stage(stage, memo, step);
        }
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Self::Memo) {
        if stage < self.0.stage_count() {
            self.0.prefetch_stage(stage, memo);
        }
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Self::Memo) -> Cost {
        if stage < self.0.stage_count() { self.0.finish_stage(stage, memo) } else { 0 }
    }
}
