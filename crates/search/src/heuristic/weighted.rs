//! Trading length for speed (Pohl, 1970).

use quarterturn_core::control::StopReason;
use quarterturn_core::{Birth, Cost, Factor, Heuristic, Profile, Puzzle, SampledMove};

/// A heuristic times a [`Factor`]. That is no longer a lower bound, so with it
/// [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) solve far sooner but not optimally: a
/// solution costs at most the factor times the least. It says so itself. Counting and listing refuse it,
/// and a stop's bound needs [`Factor::unweighted`].
///
/// ```
/// use quarterturn::example::{Half, Lock};
/// use quarterturn::search::{AStar, Factor, Limits, PatternDatabase, Sum, Weighted};
///
/// let table = |half| PatternDatabase::build(half, &Limits::new());
/// let hasty = Weighted::new(Sum::new([table(Half::Low)?, table(Half::High)?]), Factor::new(2.0).unwrap());
/// assert!(AStar::new(&Lock::<6>).heuristic(hasty).solve(&314_159)?.cost() <= 2 * 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("WA*", "bounded suboptimal"))]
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

    #[inline(always)]
    fn profile(&self) -> Profile {
        self.heuristic.profile().inflated(self.factor)
    }

    #[inline(always)]
    fn preview(&self, memo: &H::Memo, parent: &P::State, mv: P::Move) -> Cost {
        self.factor.times(self.heuristic.preview(memo, parent, mv))
    }

    #[inline(always)]
    fn stage_count(&self) -> usize {
        self.heuristic.stage_count()
    }

    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut H::Memo, birth: Birth<P, H::Memo>) {
        self.heuristic.advance_stage(stage, memo, birth);
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &H::Memo) {
        self.heuristic.prefetch(stage, memo);
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut H::Memo) -> Cost {
        self.factor.times(self.heuristic.finish_stage(stage, memo))
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        self.heuristic.check(sample)
    }
}
