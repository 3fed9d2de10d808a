//! A node of the search tree, and the rules that make its children.

use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, UNREACHABLE};

#[derive(Clone, Debug)]
pub(super) struct Rules<'a, P, H, M, R> {
    pub(super) puzzle: &'a P,
    pub(super) heuristic: H,
    pub(super) metric: M,
    pub(super) pruner: R,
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

/// The total of a path whose cost overflowed, as distinct from a dead end.
pub(super) const OVERFLOWED: Cost = UNREACHABLE - 1;

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> Rules<'_, P, H, M, R> {
    /// Overwrites `child` with the result of `mv`. It must be finished before it is used.
    #[inline(always)]
    pub(super) fn begin(
        &self,
        parent: &NodeOf<P, H, M, R>,
        (mv, pruning): (P::Move, R::Memo),
        child: &mut NodeOf<P, H, M, R>,
    ) {
        let state = self.puzzle.apply(&parent.state, mv);
        child.pruning = pruning;
        child.cost = parent.cost.saturating_add(self.metric.cost(&parent.state, mv));
        child.memo.clone_from(&parent.memo);
        self.heuristic.advance(&mut child.memo, &parent.state, mv, &state);
        child.state = state;
    }

    /// The cost of `node` plus its estimate, and whether it is a goal.
    #[inline(always)]
    pub(super) fn finish(&self, node: &mut NodeOf<P, H, M, R>) -> (Cost, bool) {
        let estimate = self.heuristic.finish(&mut node.memo);
        let total = match node.cost.checked_add(estimate) {
            Some(total @ ..OVERFLOWED) => total,
            _ => beyond_reach(estimate),
        };
        (total, estimate == 0 && self.puzzle.is_goal(&node.state))
    }
}

#[cold]
fn beyond_reach(estimate: Cost) -> Cost {
    if estimate == UNREACHABLE { UNREACHABLE } else { OVERFLOWED }
}
