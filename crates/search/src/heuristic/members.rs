//! The lists of heuristics that can be combined.

use std::ops::Deref;
use std::sync::Arc;

use quarterturn_core::control::StopReason;
use quarterturn_core::{Cost, Heuristic, Profile, Puzzle, SampledMove, Screen, Transition};
use smallvec::SmallVec;

/// Several heuristics, which are asked for by their places.
#[doc(hidden)]
#[allow(unnameable_types, reason = "it is sealed")]
pub trait Members<P: Puzzle>: Sync {
    type Memos: Clone + Send + Sync;

    fn len(&self) -> usize;
    /// Every memo, and the estimates put together by `combine`.
    fn start(&self, state: &P::State, combine: fn(Cost, Cost) -> Cost) -> (Self::Memos, Cost);
    fn advance(
        &self,
        place: usize,
        memos: &mut Self::Memos,
        parent: &P::State,
        mv: P::Move,
        child: &P::State,
    );
    fn finish(&self, place: usize, memos: &mut Self::Memos) -> Cost;
    fn preview(&self, place: usize, memos: &Self::Memos, parent: &P::State, mv: P::Move) -> Cost;
    fn prefetch(&self, place: usize, memos: &Self::Memos);
    /// That of the first member that has one.
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)>;
    /// The stages of their greatest, which may be none. A member of a list is one stage, and a member of
    /// a tuple keeps its own.
    fn stage_count(&self) -> usize;
    fn advance_stage(
        &self,
        stage: usize,
        memos: &mut Self::Memos,
        step: Transition<P, Self::Memos>,
    );
    fn prefetch_stage(&self, stage: usize, memos: &Self::Memos);
    fn finish_stage(&self, stage: usize, memos: &mut Self::Memos) -> Cost;
    fn profile(&self) -> Profile;
    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason>;
}

/// A member with one stage may have a quicker way than to copy its memo and then change it.
#[inline(always)]
fn advance_from<P: Puzzle, H: Heuristic<P>, Memos>(
    member: &H,
    memo: &mut H::Memo,
    parent_memo: &H::Memo,
    step: &Transition<P, Memos>,
) {
    if member.stage_count() == 1 {
        return member.advance_stage(0, memo, step.with_memo(parent_memo));
    }
    memo.clone_from(parent_memo);
    member.advance(memo, step.parent, step.mv, step.child);
}

#[inline(always)]
fn prefetch<P: Puzzle, H: Heuristic<P>>(member: &H, memo: &H::Memo) {
    (0..member.stage_count()).for_each(|stage| member.prefetch(stage, memo));
}

/// All of [`Members`] but `start`, for whatever is a slice of one kind of heuristic.
macro_rules! members_of_slice {
    () => {
        #[inline(always)]
        fn len(&self) -> usize {
            self[..].len()
        }

        #[inline(always)]
        fn advance(
            &self,
            place: usize,
            memos: &mut Self::Memos,
            parent: &P::State,
            mv: P::Move,
            child: &P::State,
        ) {
            self[place].advance(&mut memos[place], parent, mv, child);
        }

        #[inline(always)]
        fn finish(&self, place: usize, memos: &mut Self::Memos) -> Cost {
            self[place].finish(&mut memos[place])
        }

        #[inline(always)]
        fn prefetch(&self, place: usize, memos: &Self::Memos) {
            prefetch(&self[place], &memos[place]);
        }

        #[inline(always)]
        fn preview(
            &self,
            place: usize,
            memos: &Self::Memos,
            parent: &P::State,
            mv: P::Move,
        ) -> Cost {
            memos.get(place).zip(self.get(place)).map_or(0, |(memo, h)| h.preview(memo, parent, mv))
        }

        #[inline(always)]
        fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
            self.iter().find_map(H::screen)
        }

        #[inline(always)]
        fn stage_count(&self) -> usize {
            self[..].len()
        }

        #[inline(always)]
        fn advance_stage(
            &self,
            stage: usize,
            memos: &mut Self::Memos,
            step: Transition<P, Self::Memos>,
        ) {
            advance_from(&self[stage], &mut memos[stage], &step.parent_memo[stage], &step);
        }

        #[inline(always)]
        fn prefetch_stage(&self, stage: usize, memos: &Self::Memos) {
            prefetch(&self[stage], &memos[stage]);
        }

        #[inline(always)]
        fn finish_stage(&self, stage: usize, memos: &mut Self::Memos) -> Cost {
            self[stage].finish(&mut memos[stage])
        }

        #[inline(always)]
        fn profile(&self) -> Profile {
            self.iter().map(H::profile).fold(Profile::INSTANT, Profile::beside)
        }

        fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
            self.iter().try_for_each(|member| member.check(sample))
        }
    };
}

impl<P: Puzzle, H: Heuristic<P>, const N: usize> Members<P> for [H; N] {
    type Memos = [H::Memo; N];

    fn start(&self, state: &P::State, combine: fn(Cost, Cost) -> Cost) -> (Self::Memos, Cost) {
        let started = self.each_ref().map(|heuristic| heuristic.start(state));
        let estimate = started.iter().map(|&(_, estimate)| estimate).fold(0, combine);
        (started.map(|(memo, _)| memo), estimate)
    }

    members_of_slice!();
}

impl<P: Puzzle, H: Heuristic<P>> Members<P> for Vec<H> {
    type Memos = SmallVec<[H::Memo; 4]>;

    fn start(&self, state: &P::State, combine: fn(Cost, Cost) -> Cost) -> (Self::Memos, Cost) {
        let (memos, estimates): (_, Vec<_>) = self.iter().map(|member| member.start(state)).unzip();
        (memos, estimates.into_iter().fold(0, combine))
    }

    members_of_slice!();
}

/// From one to `N` heuristics of one kind, whose [memos] need no heap. Clones share them. A
/// [`Planner`](crate::meta::Planner) makes these.
///
/// [memos]: quarterturn_core::glossary#memo
#[derive(Debug)]
#[allow(unnameable_types, reason = "users know it as `Lookups`")]
pub struct Shared<H, const N: usize>(pub(crate) Arc<[H]>);

impl<H, const N: usize> Clone for Shared<H, N> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<H, const N: usize> Deref for Shared<H, N> {
    type Target = [H];

    #[inline(always)]
    fn deref(&self) -> &[H] {
        &self.0
    }
}

impl<P: Puzzle, H: Heuristic<P> + Send, const N: usize> Members<P> for Shared<H, N> {
    /// Places past the last member repeat its memo, and are never looked at.
    type Memos = [H::Memo; N];

    fn start(&self, state: &P::State, combine: fn(Cost, Cost) -> Cost) -> (Self::Memos, Cost) {
        let started: Vec<_> = self.iter().map(|member| member.start(state)).collect();
        let memos = std::array::from_fn(|place| started[place.min(started.len() - 1)].0.clone());
        (memos, started.iter().map(|&(_, estimate)| estimate).fold(0, combine))
    }

    members_of_slice!();
}

/// A heuristic that hands on nothing can only estimate 0, and is not worth a pass over the children.
#[inline(always)]
fn own_stages<P: Puzzle, H: Heuristic<P>>(member: &H) -> usize {
    if size_of::<H::Memo>() == 0 { 0 } else { member.stage_count() }
}

/// Whether `stage` is one of those of `member`. If not, it is counted from the next member's.
#[inline(always)]
fn is_own<P: Puzzle, H: Heuristic<P>>(member: &H, stage: &mut usize) -> bool {
    let later = stage.checked_sub(own_stages(member));
    *stage = later.unwrap_or(*stage);
    later.is_none()
}

macro_rules! members_of_tuple {
    ($($name:ident $place:tt)*) => {
        impl<P: Puzzle, $($name: Heuristic<P>),*> Members<P> for ($($name,)*) {
            type Memos = ($($name::Memo,)*);

            #[inline(always)]
            fn len(&self) -> usize {
                [$($place),*].len()
            }

            fn start(&self, state: &P::State, combine: fn(Cost, Cost) -> Cost) -> (Self::Memos, Cost) {
                let started = ($(self.$place.start(state),)*);
                let estimate = [$(started.$place.1),*].into_iter().fold(0, combine);
                (($(started.$place.0,)*), estimate)
            }

            #[inline(always)]
            fn advance(&self, place: usize, memos: &mut Self::Memos, parent: &P::State, mv: P::Move, child: &P::State) {
                $(if place == $place { self.$place.advance(&mut memos.$place, parent, mv, child) })*
            }

            #[inline(always)]
            fn finish(&self, place: usize, memos: &mut Self::Memos) -> Cost {
                match place { $($place => self.$place.finish(&mut memos.$place),)* _ => 0 }
            }

            #[inline(always)]
            fn prefetch(&self, place: usize, memos: &Self::Memos) {
                $(if place == $place { prefetch(&self.$place, &memos.$place) })*
            }

            #[inline(always)]
            fn preview(&self, place: usize, memos: &Self::Memos, parent: &P::State, mv: P::Move) -> Cost {
                match place { $($place => self.$place.preview(&memos.$place, parent, mv),)* _ => 0 }
            }

            #[inline(always)]
            fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
                None$(.or(self.$place.screen()))*
            }

            #[inline(always)]
            fn stage_count(&self) -> usize {
                0 $(+ own_stages(&self.$place))*
            }

            #[inline(always)]
            fn advance_stage(&self, mut stage: usize, memos: &mut Self::Memos, step: Transition<P, Self::Memos>) {
                $(if is_own(&self.$place, &mut stage) {
                    let step = step.with_memo(&step.parent_memo.$place);
                    return self.$place.advance_stage(stage, &mut memos.$place, step);
                })*
            }

            #[inline(always)]
            fn prefetch_stage(&self, mut stage: usize, memos: &Self::Memos) {
                $(if is_own(&self.$place, &mut stage) {
                    return self.$place.prefetch(stage, &memos.$place);
                })*
            }

            #[inline(always)]
            fn finish_stage(&self, mut stage: usize, memos: &mut Self::Memos) -> Cost {
                $(if is_own(&self.$place, &mut stage) {
                    return self.$place.finish_stage(stage, &mut memos.$place);
                })*
                0
            }

            #[inline(always)]
            fn profile(&self) -> Profile {
                Profile::INSTANT$(.beside(self.$place.profile()))*
            }

            fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
                $(self.$place.check(sample)?;)*
                Ok(())
            }
        }
    };
}

members_of_tuple!(A 0 B 1);
members_of_tuple!(A 0 B 1 C 2);
members_of_tuple!(A 0 B 1 C 2 D 3);
members_of_tuple!(A 0 B 1 C 2 D 3 E 4);
members_of_tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
