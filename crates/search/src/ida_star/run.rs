//! The iterations of one search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Heuristic, Keep, Metric, Pruner, Puzzle, Symmetry, UNREACHABLE};

use super::flood::Flood;
use super::node::{Node, NodeOf, OVERFLOWED, Rules};
use super::seeds::{Seed, Seeds};
use super::walk::Walk;
use crate::hardware::share;
use crate::solution::{Count, Solution, Unsolved};
use crate::start::own_start;

/// Threads join in once an iteration has taken this many nodes.
const PARALLEL_NODES: u64 = 10_000;

/// Subtrees differ greatly in size, so a thread gets many, but few enough to fill its batches.
const SEEDS_PER_THREAD: std::ops::RangeInclusive<u64> = 8..=256;
const NODES_PER_SEED: u64 = 4096;

/// An estimate from nothing may take a walk through a table, so the limits are looked at this
/// often.
const STARTS_PER_CHECK: usize = 256;

pub(super) struct Run<'a, P: Puzzle, H: Heuristic<P>, M, R: Pruner<P, M>, S> {
    rules: &'a Rules<'a, P, H, M, R>,
    symmetry: &'a S,
    starts: Vec<P::State>,
    /// The memo and the estimate of each start.
    estimates: Vec<(H::Memo, Cost)>,
    pub(super) monitor: Monitor,
    /// Walks that are not in use, kept for their memory.
    walks: Mutex<Vec<Walk<P, H, M, R>>>,
}

/// What an iteration found, or one thread's share of it.
struct Findings<Move> {
    /// The first solution: the numbers of its seed and of its start, its moves and its cost.
    first: Option<(usize, usize, Vec<Move>, Cost)>,
    /// The number of solutions, under `Keep::All`. It saturates.
    solutions: u128,
    next_bound: Cost,
}

impl<Move> Default for Findings<Move> {
    fn default() -> Self {
        Self { first: None, solutions: 0, next_bound: UNREACHABLE }
    }
}

impl<Move> Findings<Move> {
    fn merge(self, other: Self) -> Self {
        Self {
            first: self.first.into_iter().chain(other.first).min_by_key(|&(seed, ..)| seed),
            solutions: self.solutions.saturating_add(other.solutions),
            next_bound: self.next_bound.min(other.next_bound),
        }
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
        starts: &[P::State],
        monitor: Monitor,
    ) -> Result<Self, Stopped> {
        let starts = starts.iter().map(|start| own_start(rules.puzzle, start, &monitor));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        let mut estimates = Vec::new();
        for some in starts.chunks(STARTS_PER_CHECK) {
            if !estimates.is_empty() {
                monitor.charge(0)?;
            }
            estimates.extend(some.iter().map(|start| rules.heuristic.start(start)));
        }
        Ok(Self { rules, symmetry, starts, estimates, monitor, walks: Mutex::default() })
    }

    pub(super) fn solve(&self) -> Result<(usize, Solution<P::Move>), Unsolved> {
        let mut flood = Flood::new(self.rules.puzzle, &self.starts);
        let least = self.estimates.iter().map(|&(_, estimate)| estimate).min();
        let (mut bound, mut last_nodes) = (least.unwrap_or(UNREACHABLE), 0);
        loop {
            if bound == UNREACHABLE || flood.proves_unsolvable(&self.monitor) {
                return Err(Unsolved::Unsolvable);
            } else if bound == OVERFLOWED {
                return Err(self.monitor.stop(StopReason::Overflow).into());
            }
            self.monitor.reach(bound)?;
            let before = self.monitor.effort().nodes();
            let findings = self.iterate(bound, Keep::First, last_nodes)?;
            if let Some((_, start, moves, cost)) = findings.first {
                return Ok((start, Solution::new(moves, cost, self.monitor.effort())));
            }
            (bound, last_nodes) = (findings.next_bound, self.monitor.effort().nodes() - before);
        }
    }

    pub(super) fn count(&self) -> Result<Count, Unsolved> {
        let (_, solution) = self.solve()?;
        let expected = solution.effort().nodes().max(PARALLEL_NODES);
        match self.iterate(solution.cost(), Keep::All, expected)?.solutions {
            0 => Err(self.monitor.stop(StopReason::BrokenLaw).with_lower_bound(0).into()),
            u128::MAX => Err(self.monitor.stop(StopReason::Overflow).into()),
            solutions => Ok(Count::new(solutions, solution.cost(), self.monitor.effort())),
        }
    }

    /// A walk through every optimal solution of the first start.
    pub(super) fn walk_all(&self) -> Result<Walk<P, H, M, R>, Unsolved> {
        let (cost, mut walk) = (self.solve()?.1.cost(), Walk::new());
        walk.restart(self.rules.puzzle, &self.root(0, Keep::All), cost);
        Ok(walk)
    }

    fn root(&self, start: usize, keep: Keep) -> NodeOf<P, H, M, R> {
        let (state, memo) = (self.starts[start].clone(), self.estimates[start].0.clone());
        Node { pruning: self.rules.pruner.start(&state, keep), state, memo, cost: 0 }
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
        let threads = if last_nodes < PARALLEL_NODES { 1 } else { monitor.limits().thread_count() };
        let each =
            (last_nodes / NODES_PER_SEED).clamp(*SEEDS_PER_THREAD.start(), *SEEDS_PER_THREAD.end());
        let wanted = if threads == 1 { 1 } else { threads * each as usize };
        let estimates = self.estimates.iter().map(|&(_, estimate)| estimate);
        let within = estimates.clone().enumerate().filter(|&(_, estimate)| estimate <= bound);
        let roots = within.map(|(start, _)| (start, self.root(start, keep)));
        let Seeds { list, next_bound, generated } =
            self.rules.split(roots, self.symmetry, bound, wanted);
        let next_bound = estimates.filter(|&estimate| estimate > bound).fold(next_bound, Cost::min);
        monitor.charge(generated)?;

        // Seeds from this number on are not needed. Earlier ones are always searched to the end,
        // so the first solution does not depend on which thread is quicker.
        let needless = AtomicUsize::new(usize::MAX);
        let work = |findings: &mut Findings<_>, (number, seed): (usize, &Seed<P, _>)| {
            let abandoned = || number >= needless.load(Relaxed);
            let mut walk = self.spare_walks().pop().unwrap_or_else(Walk::new);
            walk.restart(self.rules.puzzle, &seed.node, bound);
            while !abandoned() {
                let goal = walk.next_goal(self.rules, monitor, &abandoned);
                let Some(goal) = goal.inspect_err(|_| needless.store(0, Relaxed))? else { break };
                findings.solutions = findings.solutions.saturating_add(seed.weight);
                if keep == Keep::First {
                    let (rest, cost) = walk.path(goal);
                    let moves = [seed.moves.as_slice(), &rest].concat();
                    findings.first = Some((number, seed.start, moves, cost));
                    needless.fetch_min(number, Relaxed);
                }
            }
            findings.next_bound = findings.next_bound.min(walk.next_bound);
            self.spare_walks().push(walk);
            Ok(())
        };
        let shares = share(threads, list.iter().enumerate(), work)?;
        Ok(shares.into_iter().fold(Findings { next_bound, ..Findings::default() }, Findings::merge))
    }

    fn spare_walks(&self) -> MutexGuard<'_, Vec<Walk<P, H, M, R>>> {
        self.walks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
