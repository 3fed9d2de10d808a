//! The iterations of one search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::{Cost, Heuristic, Keep, Metric, Pruner, Puzzle, Symmetry, UNREACHABLE};

use super::flood::Flood;
use super::node::{Node, NodeOf, OVERFLOWED, Rules};
use super::seeds::Seeds;
use super::walk::Walk;
use crate::control::{Monitor, StopReason, Stopped};
use crate::hardware::share;
use crate::solution::{Count, Solution, Unsolved};

/// Threads join in once an iteration has taken this many nodes.
const PARALLEL_NODES: u64 = 10_000;

/// Subtrees differ greatly in size, so a thread gets many, but few enough to fill its batches.
const SEEDS_PER_THREAD: std::ops::RangeInclusive<u64> = 8..=256;
const NODES_PER_SEED: u64 = 4096;

pub(super) struct Run<'a, P: Puzzle, H: Heuristic<P>, M, R, S> {
    rules: &'a Rules<'a, P, H, M, R>,
    symmetry: &'a S,
    start: P::State,
    memo: H::Memo,
    estimate: Cost,
    monitor: Monitor,
}

/// What an iteration found.
struct Findings<Move> {
    /// The first solution and its cost.
    first: Option<(Vec<Move>, Cost)>,
    /// The number of solutions, under `Keep::All`. It saturates.
    solutions: u128,
    next_bound: Cost,
}

/// One thread's share of an iteration.
struct Worker<Walk, Move> {
    walk: Option<Walk>,
    /// The number of a seed, and the first solution below it.
    first: Option<(usize, Vec<Move>, Cost)>,
    solutions: u128,
}

impl<Walk, Move> Default for Worker<Walk, Move> {
    fn default() -> Self {
        Self { walk: None, first: None, solutions: 0 }
    }
}

impl<'a, P, H, M, R, S> Run<'a, P, H, M, R, S>
where
    P: Puzzle,
    H: Heuristic<P>,
    M: Metric<P>,
    R: Pruner<P, M>,
    S: Symmetry<P>,
{
    pub(super) fn new(
        rules: &'a Rules<'a, P, H, M, R>,
        symmetry: &'a S,
        start: &P::State,
        monitor: Monitor,
    ) -> Self {
        let (memo, estimate) = rules.heuristic.start(start);
        Self { rules, symmetry, start: start.clone(), memo, estimate, monitor }
    }

    pub(super) fn solve(&self) -> Result<Solution<P::Move>, Unsolved> {
        let mut flood = Flood::new(self.rules.puzzle, &self.start);
        let (mut bound, mut last_nodes) = (self.estimate, 0);
        loop {
            if bound == UNREACHABLE || flood.proves_unsolvable(&self.monitor) {
                return Err(Unsolved::Unsolvable);
            } else if bound == OVERFLOWED {
                return Err(self.monitor.stop(StopReason::Overflow).into());
            }
            self.monitor.reach(bound)?;
            let before = self.monitor.effort().nodes();
            let findings = self.iterate(bound, Keep::First, last_nodes)?;
            if let Some((moves, cost)) = findings.first {
                return Ok(Solution::new(moves, cost, self.monitor.effort()));
            }
            (bound, last_nodes) = (findings.next_bound, self.monitor.effort().nodes() - before);
        }
    }

    pub(super) fn count(&self) -> Result<Count, Unsolved> {
        let solution = self.solve()?;
        let expected = solution.effort().nodes().max(PARALLEL_NODES);
        match self.iterate(solution.cost(), Keep::All, expected)?.solutions {
            u128::MAX => Err(self.monitor.stop(StopReason::Overflow).into()),
            solutions => Ok(Count::new(solutions, solution.cost(), self.monitor.effort())),
        }
    }

    /// A walk through every optimal solution, and the monitor to go on with.
    pub(super) fn into_walk(self) -> Result<(Walk<P, H, M, R>, Monitor), Unsolved> {
        let mut walk = Walk::new(self.solve()?.cost());
        walk.restart(self.rules.puzzle, &self.root(Keep::All));
        Ok((walk, self.monitor))
    }

    fn root(&self, keep: Keep) -> NodeOf<P, H, M, R> {
        let pruning = self.rules.pruner.start(&self.start, keep);
        Node { state: self.start.clone(), memo: self.memo.clone(), pruning, cost: 0 }
    }

    /// Searches everything within `bound`, or under `Keep::First` up to the first solution.
    /// `last_nodes` is the size of the iteration before.
    fn iterate(
        &self,
        bound: Cost,
        keep: Keep,
        last_nodes: u64,
    ) -> Result<Findings<P::Move>, Stopped> {
        let monitor = &self.monitor;
        let threads = if last_nodes < PARALLEL_NODES { 1 } else { monitor.threads() };
        let each =
            (last_nodes / NODES_PER_SEED).clamp(*SEEDS_PER_THREAD.start(), *SEEDS_PER_THREAD.end());
        let wanted = if threads == 1 { 1 } else { threads * each as usize };
        let Seeds { list, next_bound, generated } =
            self.rules.split(&self.root(keep), self.symmetry, bound, wanted);
        monitor.charge(generated)?;

        // Seeds from this number on are not needed. Earlier ones are always searched to the end,
        // so the first solution does not depend on which thread is quicker.
        let needless = AtomicUsize::new(usize::MAX);
        let workers = share(
            threads,
            list.iter().enumerate(),
            |worker: &mut Worker<_, _>, (number, seed)| {
                let abandoned = || number >= needless.load(Relaxed);
                let walk = worker.walk.get_or_insert_with(|| Walk::new(bound));
                walk.restart(self.rules.puzzle, &seed.node);
                while !abandoned() {
                    let goal = walk.next_goal(self.rules, monitor, &abandoned);
                    let Some(goal) = goal.inspect_err(|_| needless.store(0, Relaxed))? else {
                        break;
                    };
                    worker.solutions = worker.solutions.saturating_add(seed.weight);
                    if keep == Keep::First {
                        let (rest, cost) = walk.path(goal);
                        worker.first =
                            Some((number, [seed.moves.as_slice(), &rest].concat(), cost));
                        needless.fetch_min(number, Relaxed);
                    }
                }
                Ok(())
            },
        )?;

        let walks = workers.iter().filter_map(|worker| worker.walk.as_ref());
        let next_bound = walks.map(|walk| walk.next_bound).fold(next_bound, Cost::min);
        let solutions = workers.iter().map(|worker| worker.solutions).fold(0, u128::saturating_add);
        let first = workers.into_iter().filter_map(|worker| worker.first).min_by_key(|f| f.0);
        Ok(Findings { first: first.map(|(_, moves, cost)| (moves, cost)), solutions, next_bound })
    }
}
