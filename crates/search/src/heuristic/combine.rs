//! The greatest or the sum of several heuristics.

use quarterturn_core::{Cost, Heuristic, Puzzle};

/// The greatest of several lower bounds, which is a lower bound too. They are an array, or a pair
/// if their types differ; nest pairs for more.
///
/// ```
/// use quarterturn_core::example::{Half, Lock};
/// use quarterturn_core::{FnHeuristic, Heuristic};
/// use quarterturn_search::{Limits, Max, PatternDatabase};
///
/// let low = PatternDatabase::build(Half::Low, &Limits::new())?;
/// let unsolved = FnHeuristic(|setting: &u32| u32::from(*setting != 0));
/// let both = Max::new((low, unsolved));
/// assert_eq!((both.estimate(&100_000), both.estimate(&100_003)), (1, 3));
/// # Ok::<(), quarterturn_search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<Hs>(Hs);

/// The sum of several heuristics, given as for [`Max`]. It is a lower bound if they share out each
/// move's cost among them, so that none of it is counted twice.
///
/// ```
/// use quarterturn_core::Heuristic;
/// use quarterturn_core::example::Half;
/// use quarterturn_search::{Limits, PatternDatabase, Sum};
///
/// let low = PatternDatabase::build(Half::Low, &Limits::new())?;
/// let high = PatternDatabase::build(Half::High, &Limits::new())?;
/// assert_eq!(Sum::new([low, high]).estimate(&100_003), 4);
/// # Ok::<(), quarterturn_search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sum<Hs>(Hs);

macro_rules! combination {
    ($name:ident, $combine:path) => {
        impl<Hs> $name<Hs> {
            /// Combines an array or a pair of heuristics.
            pub fn new(heuristics: Hs) -> Self {
                Self(heuristics)
            }
        }

        impl<P: Puzzle, H: Heuristic<P>, const N: usize> Heuristic<P> for $name<[H; N]> {
            type Memo = [H::Memo; N];

            fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
                let started = self.0.each_ref().map(|heuristic| heuristic.start(state));
                let estimate = started.iter().map(|&(_, estimate)| estimate).fold(0, $combine);
                (started.map(|(memo, _)| memo), estimate)
            }

            #[inline(always)]
            fn advance(
                &self,
                memos: &mut Self::Memo,
                parent: &P::State,
                mv: P::Move,
                child: &P::State,
            ) {
                for (heuristic, memo) in self.0.iter().zip(memos) {
                    heuristic.advance(memo, parent, mv, child);
                }
            }

            #[inline(always)]
            fn finish(&self, memos: &mut Self::Memo) -> Cost {
                let mut estimate = 0;
                for (heuristic, memo) in self.0.iter().zip(memos) {
                    estimate = $combine(estimate, heuristic.finish(memo));
                }
                estimate
            }
        }

        impl<P: Puzzle, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for $name<(A, B)> {
            type Memo = (A::Memo, B::Memo);

            fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
                let (a, b) = (self.0.0.start(state), self.0.1.start(state));
                ((a.0, b.0), $combine(a.1, b.1))
            }

            #[inline(always)]
            fn advance(
                &self,
                (a, b): &mut Self::Memo,
                parent: &P::State,
                mv: P::Move,
                child: &P::State,
            ) {
                self.0.0.advance(a, parent, mv, child);
                self.0.1.advance(b, parent, mv, child);
            }

            #[inline(always)]
            fn finish(&self, (a, b): &mut Self::Memo) -> Cost {
                $combine(self.0.0.finish(a), self.0.1.finish(b))
            }
        }
    };
}

combination!(Max, Cost::max);
combination!(Sum, Cost::saturating_add);
