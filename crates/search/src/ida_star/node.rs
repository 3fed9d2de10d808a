//! A node of the search tree, and the rules that make its children.

use std::fmt;

use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, Reversible, UNREACHABLE};

#[derive(Clone, Debug)]
pub(super) struct Rules<'a, P, H, M, R> {
    pub(super) puzzle: &'a P,
    pub(super) heuristic: H,
    pub(super) metric: M,
    pub(super) pruner: R,
    pub(super) hints: Hints<'a, P>,
}

/// What else is known of a search, which changes its speed and not its answer.
pub(super) struct Hints<'a, P> {
    /// The puzzle's moves undone, if a child's estimate is to raise its parent's.
    pub(super) undo: Option<&'a dyn Undo<P>>,
    /// Whether states are to be remembered.
    pub(super) has_transpositions: bool,
    /// No solution costs less.
    pub(super) least_cost: Cost,
    /// Every solution costs `least_cost` plus a multiple of this.
    pub(super) cost_step: Cost,
}

impl<P> Clone for Hints<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Hints<'_, P> {}

impl<P> fmt::Debug for Hints<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").field("least_cost", &self.least_cost).finish_non_exhaustive()
    }
}

/// [`Reversible`], for a search that does not otherwise ask for it.
pub(super) trait Undo<P>: Sync {
    fn undo(&self, state: &P::State, mv: P::Move) -> P::Move
    where
        P: Puzzle;
}

impl<P: Reversible> Undo<P> for P {
    fn undo(&self, state: &P::State, mv: P::Move) -> P::Move {
        self.inverse(state, mv)
    }
}

#[derive(Clone)]
pub(super) struct Node<State, Memo, Pruning> {
    pub(super) state: State,
    pub(super) memo: Memo,
    pub(super) pruning: Pruning,
    pub(super) cost: Cost,
}

pub(super) type NodeOf<P, H, M, R> =
    Node<<P as Puzzle>::State, <H as Heuristic<P>>::Memo, <R as Pruner<P, M>>::Memo>;

/// The children that were never made.
pub(super) struct Cut {
    pub(super) count: u64,
    /// The least of their totals, as a sum that is too wide to overflow.
    pub(super) least_total: u64,
}

impl Cut {
    pub(super) const NONE: Self = Self { count: 0, least_total: u64::MAX };

    #[inline(always)]
    pub(super) fn add(&mut self, count: u64, total: u64) {
        self.count += count;
        self.least_total = self.least_total.min(total);
    }
}

/// The total of a path whose cost overflowed, as distinct from a dead end.
pub(super) const OVERFLOWED: Cost = UNREACHABLE - 1;

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> Rules<'_, P, H, M, R> {
    /// The least bound from `cost` on that is worth trying. Rounding up would let an inflated
    /// heuristic pass its factor, so that gets no steps.
    pub(super) fn possible_cost(&self, cost: Cost) -> Cost {
        let Hints { least_cost, cost_step, .. } = self.hints;
        let step = if self.heuristic.profile().is_lower_bound() { cost_step } else { 1 };
        let beyond = cost.saturating_sub(least_cost).checked_next_multiple_of(step);
        let possible = beyond.and_then(|beyond| least_cost.checked_add(beyond));
        if cost >= OVERFLOWED { cost } else { possible.map_or(OVERFLOWED, |c| c.min(OVERFLOWED)) }
    }

    /// The cost of the child of `parent` by `mv` plus its preview. The sum is wide, so that it needs
    /// no test for overflow.
    #[inline(always)]
    pub(super) fn previewed(&self, parent: &NodeOf<P, H, M, R>, mv: P::Move) -> u64 {
        let preview = self.heuristic.preview(&parent.memo, &parent.state, mv);
        u64::from(parent.cost) + u64::from(self.metric.cost(&parent.state, mv)) + u64::from(preview)
    }

    /// Visits the moves from `parent` that the pruner allows, but adds to `cut` those whose previews are
    /// over `bound`.
    #[inline(always)]
    pub(super) fn for_each_previewed(
        &self,
        parent: &NodeOf<P, H, M, R>,
        bound: Cost,
        cut: &mut Cut,
        mut visit: impl FnMut(P::Move, R::Memo),
    ) {
        self.pruner.for_each_allowed(
            self.puzzle,
            parent.pruning,
            &parent.state,
            #[inline(always)]
            |mv, pruning| {
                // Without a preview, this test is compiled away.
                let has_preview = self.heuristic.preview(&parent.memo, &parent.state, mv) > 0;
                if has_preview && self.previewed(parent, mv) > bound.into() {
                    cut.add(1, self.previewed(parent, mv));
                } else {
                    visit(mv, pruning);
                }
            },
        );
    }

    /// The child of `parent` by `mv`, and its estimate.
    #[inline(always)]
    pub(super) fn child(
        &self,
        parent: &NodeOf<P, H, M, R>,
        (mv, pruning): (P::Move, R::Memo),
    ) -> (NodeOf<P, H, M, R>, Cost) {
        let (state, mut memo) = (self.puzzle.apply(&parent.state, mv), parent.memo.clone());
        self.heuristic.advance(&mut memo, &parent.state, mv, &state);
        let estimate = self.heuristic.finish(&mut memo);
        let cost = parent.cost.saturating_add(self.metric.cost(&parent.state, mv));
        (Node { state, memo, pruning, cost }, estimate)
    }

    /// The least total of a child of `parent` that is over `bound`. A wide sum that is too large for
    /// a cost may be a dead end or an overflow, and this tells which.
    #[cold]
    pub(super) fn least_total_over(&self, parent: &NodeOf<P, H, M, R>, bound: Cost) -> Cost {
        let mut least = UNREACHABLE;
        self.pruner.for_each_allowed(self.puzzle, parent.pruning, &parent.state, |mv, pruning| {
            let (child, estimate) = self.child(parent, (mv, pruning));
            let total = total(child.cost, estimate);
            least = if total > bound { least.min(total) } else { least };
        });
        least
    }
}

#[inline(always)]
pub(super) fn total(cost: Cost, estimate: Cost) -> Cost {
    match cost.checked_add(estimate) {
        Some(total @ ..OVERFLOWED) => total,
        _ => beyond_reach(estimate),
    }
}

#[cold]
fn beyond_reach(estimate: Cost) -> Cost {
    if estimate == UNREACHABLE { UNREACHABLE } else { OVERFLOWED }
}
