//! Heuristics that stand in front of another.

use std::sync::Arc;

use super::{Heuristic, Profile, SampledMove, Screen, Transition};
use crate::control::StopReason;
use crate::{Cost, Puzzle};

/// A [`Heuristic`] that is another one, perhaps with its estimates changed. Implement this in place of
/// that trait, and the inner heuristic keeps its previews, its stages and its prefetching. A wrapper
/// that forwards by hand loses those that it forgets, and is then several times slower.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::{Cost, FnHeuristic, Heuristic, HeuristicWrapper};
///
/// /// For a metric in which every move costs 3.
/// struct Tripled<H>(H);
///
/// impl<H: Sync> HeuristicWrapper for Tripled<H> {
///     type Inner = H;
///
///     fn inner(&self) -> &H {
///         &self.0
///     }
///     fn adjust(&self, estimate: Cost) -> Cost {
///         estimate.saturating_mul(3)
///     }
/// }
///
/// let unsolved = Tripled(FnHeuristic(|setting: &u32| u32::from(*setting != 0)));
/// assert_eq!(Heuristic::<Lock<3>>::estimate(&unsolved, &409), 3);
/// ```
pub trait HeuristicWrapper: Sync {
    /// What it wraps.
    type Inner;

    /// The heuristic that it wraps.
    fn inner(&self) -> &Self::Inner;

    /// Its own estimate for one of that heuristic's. A greater one must not give a lesser.
    #[inline(always)]
    fn adjust(&self, estimate: Cost) -> Cost {
        estimate
    }

    /// Its own profile for that heuristic's.
    #[inline(always)]
    fn adjust_profile(&self, profile: Profile) -> Profile {
        profile
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Puzzle, W: HeuristicWrapper<Inner: Heuristic<P>>> Heuristic<P> for W {
    type Memo = <W::Inner as Heuristic<P>>::Memo;

    fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
        let (memo, estimate) = self.inner().start(state);
        (memo, self.adjust(estimate))
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        self.inner().advance(memo, parent, mv, child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo) -> Cost {
        self.adjust(self.inner().finish(memo))
    }

    #[inline(always)]
    fn estimate(&self, state: &P::State) -> Cost {
        self.adjust(self.inner().estimate(state))
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        self.adjust_profile(self.inner().profile())
    }

    #[inline(always)]
    fn preview(&self, memo: &Self::Memo, parent: &P::State, mv: P::Move) -> Cost {
        self.adjust(self.inner().preview(memo, parent, mv))
    }

    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        self.inner().screen().map(|(screen, least_cost)| (screen, self.adjust(least_cost)))
    }

    #[inline(always)]
    fn stage_count(&self) -> usize {
        self.inner().stage_count()
    }

    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut Self::Memo, step: Transition<P, Self::Memo>) {
        self.inner().advance_stage(stage, memo, step);
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Self::Memo) -> Cost {
        self.adjust(self.inner().finish_stage(stage, memo))
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Self::Memo) {
        self.inner().prefetch(stage, memo);
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        self.inner().check(sample)
    }
}

impl<H: Sync> HeuristicWrapper for &H {
    type Inner = H;

    #[inline(always)]
    fn inner(&self) -> &H {
        self
    }
}

impl<H: Send + Sync> HeuristicWrapper for Arc<H> {
    type Inner = H;

    #[inline(always)]
    fn inner(&self) -> &H {
        self
    }
}

/// `None` estimates 0.
#[deny(clippy::missing_trait_methods)]
impl<P: Puzzle, H: Heuristic<P>> Heuristic<P> for Option<H> {
    type Memo = Option<H::Memo>;

    fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
        let (memo, estimate) = self.as_ref().map(|inner| inner.start(state)).unzip();
        (memo, estimate.unwrap_or(0))
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        if let (Some(inner), Some(memo)) = (self, memo) {
            inner.advance(memo, parent, mv, child);
        }
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo) -> Cost {
        if let (Some(inner), Some(memo)) = (self, memo) { inner.finish(memo) } else { 0 }
    }

    fn estimate(&self, state: &P::State) -> Cost {
        self.as_ref().map_or(0, |inner| inner.estimate(state))
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        self.as_ref().map_or(Profile::INSTANT, H::profile)
    }

    #[inline(always)]
    fn preview(&self, memo: &Self::Memo, parent: &P::State, mv: P::Move) -> Cost {
        if let (Some(inner), Some(memo)) = (self, memo) {
            inner.preview(memo, parent, mv)
        } else {
            0
        }
    }

    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        self.as_ref()?.screen()
    }

    #[inline(always)]
    fn stage_count(&self) -> usize {
        self.as_ref().map_or(1, H::stage_count)
    }

    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut Self::Memo, step: Transition<P, Self::Memo>) {
        if let (Some(inner), Some(memo), Some(parent_memo)) = (self, memo, step.parent_memo) {
            inner.advance_stage(stage, memo, step.with_memo(parent_memo));
        }
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Self::Memo) -> Cost {
        if let (Some(inner), Some(memo)) = (self, memo) {
            inner.finish_stage(stage, memo)
        } else {
            0
        }
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Self::Memo) {
        if let (Some(inner), Some(memo)) = (self, memo) {
            inner.prefetch(stage, memo);
        }
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        self.as_ref().map_or(Ok(()), |inner| inner.check(sample))
    }
}
