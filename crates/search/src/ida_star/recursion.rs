//! One bounded depth-first search by plain recursion, for a heuristic that waits for nothing.
//!
//! A [`Walk`](super::walk::Walk) writes every child to memory so that table reads can overlap. With
//! no reads to overlap that is a loss, and here a child stays in registers unless it is within the
//! bound.

use quarterturn_core::control::{Monitor, Stopped};
use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, UNREACHABLE};

use super::node::{NodeOf, OVERFLOWED, Rules};

/// The part of a thread's stack that it may use, and about what a call takes beside its nodes.
const STACK_BYTES: u64 = 1 << 18;
const FRAME_BYTES: usize = 512;

/// Expansions between two looks at the limits.
const CHECK_EVERY: u32 = 256;

pub(super) enum Outcome<Move> {
    Goal {
        moves: Vec<Move>,
        cost: Cost,
    },
    /// There is none, or the search was abandoned.
    NoGoal {
        next_bound: Cost,
    },
    /// A path is too long for the stack, so the search is left to a walk.
    TooDeep,
}

struct Recursion<'a, P: Puzzle, H, M, R> {
    rules: &'a Rules<'a, P, H, M, R>,
    bound: Cost,
    monitor: &'a Monitor,
    abandoned: &'a dyn Fn() -> bool,
    /// The least total that was over the bound, as a wide sum.
    next_bound: u64,
    /// Since the last look at the limits.
    generated: u64,
    expanded: u32,
    /// Why it is unwinding. The moves of a goal are added on the way, last first.
    end: Result<Outcome<P::Move>, Stopped>,
}

/// The first goal within `bound` below `root`, in the order of the puzzle's moves.
pub(super) fn first_goal<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>>(
    rules: &Rules<P, H, M, R>,
    root: &NodeOf<P, H, M, R>,
    bound: Cost,
    monitor: &Monitor,
    abandoned: &dyn Fn() -> bool,
) -> Result<Outcome<P::Move>, Stopped> {
    if rules.puzzle.is_goal(&root.state) {
        return Ok(Outcome::Goal { moves: Vec::new(), cost: root.cost });
    }
    let (next_bound, end) = (UNREACHABLE.into(), Ok(Outcome::NoGoal { next_bound: UNREACHABLE }));
    let mut search =
        Recursion { rules, bound, monitor, abandoned, next_bound, generated: 0, expanded: 0, end };
    let share = monitor.limits().memory_budget() / monitor.limits().thread_count() as u64;
    let stack_bytes = share.min(STACK_BYTES) as usize;
    let has_ended = search.descend(root, stack_bytes / (FRAME_BYTES + 4 * size_of_val(root)));
    monitor.count(search.generated);
    monitor.count_expanded(search.expanded.into(), 0);
    match search.end? {
        Outcome::Goal { mut moves, cost } => {
            moves.reverse();
            Ok(Outcome::Goal { moves, cost })
        }
        _ if !has_ended => Ok(Outcome::NoGoal { next_bound: search.next_bound as Cost }),
        other => Ok(other),
    }
}

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> Recursion<'_, P, H, M, R> {
    /// Searches below `parent`, for at most `levels` more, and says whether the search has ended.
    fn descend(&mut self, parent: &NodeOf<P, H, M, R>, levels: usize) -> bool {
        self.expanded += 1;
        if (levels == 0 || self.expanded == CHECK_EVERY) && self.must_end(levels) {
            return true;
        }
        let (rules, bound) = (self.rules, u64::from(self.bound));
        let (mut has_ended, mut generated, mut least) = (false, 0, u64::MAX);
        rules.pruner.for_each_allowed(
            rules.puzzle,
            parent.pruning,
            &parent.state,
            #[inline(always)]
            |mv, pruning| {
                generated += 1;
                let previewed = rules.previewed(parent, mv);
                if previewed > bound {
                    return least = least.min(previewed);
                }
                let (child, estimate) = rules.child(parent, (mv, pruning));
                let total = u64::from(child.cost) + u64::from(estimate);
                if total > bound || has_ended {
                    return least = least.min(total);
                }
                if estimate == 0 && self.is_goal(&child) || self.descend(&child, levels - 1) {
                    has_ended = true;
                    self.add_move(mv);
                }
            },
        );
        self.generated += generated;
        if least < self.next_bound.min(OVERFLOWED.into()) {
            self.next_bound = least;
        } else if self.next_bound == UNREACHABLE.into() && least < u64::MAX {
            self.next_bound = rules.least_total_over(parent, self.bound).into();
        }
        has_ended
    }

    #[inline(always)]
    fn is_goal(&mut self, node: &NodeOf<P, H, M, R>) -> bool {
        let is_goal = self.rules.puzzle.is_goal(&node.state);
        if is_goal {
            self.end = Ok(Outcome::Goal { moves: Vec::new(), cost: node.cost });
        }
        is_goal
    }

    #[cold]
    fn add_move(&mut self, mv: P::Move) {
        if let Ok(Outcome::Goal { moves, .. }) = &mut self.end {
            moves.push(mv);
        }
    }

    #[cold]
    fn must_end(&mut self, levels: usize) -> bool {
        self.monitor.count_expanded(std::mem::take(&mut self.expanded).into(), 0);
        if let Err(stopped) = self.monitor.charge(std::mem::take(&mut self.generated)) {
            self.end = Err(stopped);
        } else if levels == 0 {
            self.end = Ok(Outcome::TooDeep);
        } else {
            return (self.abandoned)();
        }
        true
    }
}
