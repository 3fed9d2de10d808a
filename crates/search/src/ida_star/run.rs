//! The iterations of one search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Heuristic, Keep, Metric, Pruner, Puzzle, Symmetry, UNREACHABLE};

use super::flood::Flood;
use super::node::{Node, NodeOf, OVERFLOWED, Rules};
use super::pace::Pace;
use super::recursion::{self, Outcome};
use super::seeds::{Seed, Seeds};
use super::transpositions::Place;
use super::walk::Walk;
use crate::hardware::share;
use crate::solution::{Count, Guarantee, Iteration, Solution, Unsolved};
use crate::start::{check_tables, own_start, require_lower_bound};

/// Threads join in once an iteration has taken this many nodes.
const PARALLEL_NODES: u64 = 10_000;

/// Subtrees differ greatly in size, so a thread gets many, but few enough to fill its batches.
const SEEDS_PER_THREAD: std::ops::RangeInclusive<u64> = 8..=256;
const NODES_PER_SEED: u64 = 4096;

/// The size that a first iteration is taken to follow, if it begins at a bound that was promised.
const PROMISED_NODES: u64 = 64 * NODES_PER_SEED;

/// An estimate from nothing may take a walk through a table, so the limits are looked at this
/// often.
const STARTS_PER_CHECK: usize = 256;

pub(super) struct Run<'a, P: Puzzle, H: Heuristic<P>, M, R: Pruner<P, M>, S> {
    rules: &'a Rules<'a, P, H, M, R>,
    symmetry: &'a S,
    pub(super) starts: Vec<P::State>,
    /// The memo and the estimate of each start.
    estimates: Vec<(H::Memo, Cost)>,
    pub(super) monitor: Monitor,
    /// Walks that are not in use, kept for their memory.
    walks: Mutex<Vec<Walk<P, H, M, R>>>,
}

/// What one iteration is to do.
#[derive(Clone, Copy)]
struct Pass {
    bound: Cost,
    /// No solution costs less, so the first that costs this ends the pass under `Keep::First`.
    least: Cost,
    keep: Keep,
    /// The size of the iteration before.
    last_nodes: u64,
    /// It is given up when the whole run has taken this many nodes.
    node_budget: u64,
}

/// A solution that a pass has met.
struct Found<Move> {
    cost: Cost,
    seed: usize,
    start: usize,
    moves: Vec<Move>,
}

/// What an iteration found, or one thread's share of it.
struct Findings<Move> {
    /// The first of the cheapest.
    best: Option<Found<Move>>,
    /// The number of solutions, under `Keep::All`. It saturates.
    solutions: u128,
    next_bound: Cost,
}

impl<Move> Default for Findings<Move> {
    fn default() -> Self {
        Self { best: None, solutions: 0, next_bound: UNREACHABLE }
    }
}

impl<Move> Findings<Move> {
    /// An inflated heuristic lets in solutions that cost less than `least`, and the first is taken.
    fn merge(self, other: Self, least: Cost) -> Self {
        Self {
            best: self
                .best
                .into_iter()
                .chain(other.best)
                .min_by_key(|found| (found.cost.max(least), found.seed)),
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
        if let Some(start) = starts.first() {
            check_tables(rules.puzzle, &rules.heuristic, &rules.metric, start, &monitor)?;
        }
        let mut estimates = Vec::new();
        for some in starts.chunks(STARTS_PER_CHECK) {
            if !estimates.is_empty() {
                monitor.charge(0)?;
            }
            estimates.extend(some.iter().map(|start| rules.heuristic.start(start)));
        }
        Ok(Self { rules, symmetry, starts, estimates, monitor, walks: Mutex::default() })
    }

    fn least_estimate(&self) -> Cost {
        self.estimates.iter().map(|&(_, estimate)| estimate).fold(UNREACHABLE, Cost::min)
    }

    /// The first bound that is worth trying.
    pub(super) fn first_bound(&self) -> Cost {
        self.rules.possible_cost(self.least_estimate())
    }

    pub(super) fn solve(&self) -> Result<(usize, Solution<P::Move>), Unsolved> {
        let (monitor, profile) = (&self.monitor, self.rules.heuristic.profile());
        let mut flood = Flood::new(self.rules.puzzle, &self.starts);
        let (mut least, mut pace, mut iterations) =
            (self.first_bound(), Pace::default(), Vec::new());
        loop {
            admit(least, monitor)?;
            if flood.proves_unsolvable(monitor) {
                return Err(Unsolved::Unsolvable);
            }
            // With an inflated heuristic the answer would depend on the bounds, and so on the threads.
            let overshoot = if profile.is_lower_bound() { pace.overshoot } else { 0 };
            let deepest = monitor.limits().depth_budget().unwrap_or(UNREACHABLE);
            let bound = least.saturating_add(overshoot).min(deepest).min(OVERFLOWED - 1);
            let before = monitor.effort();
            let budget = if bound > least { pace.budget() } else { u64::MAX };
            let node_budget = before.nodes().saturating_add(budget);
            // A search that skips the early bounds may do nearly all of its work in its first pass.
            let skips =
                iterations.is_empty() && self.rules.hints.least_cost > self.least_estimate();
            let last_nodes = if skips { PROMISED_NODES } else { pace.last_nodes };
            let pass = Pass { bound, least, keep: Keep::First, last_nodes, node_budget };
            let findings = self.iterate(pass)?;
            let effort = monitor.effort().since(before);
            iterations.push(Iteration { bound, effort });

            if effort.nodes() > budget {
                pace.passed_budget();
            } else if let Some(Found { cost, start, moves, .. }) = findings.best {
                let solution = Solution::new(moves, cost, monitor.effort());
                let solution = solution.with_guarantee(Guarantee::of(profile.inflation()));
                return Ok((start, solution.with_iterations(iterations)));
            } else {
                least = self.rules.possible_cost(findings.next_bound);
                pace.finished(effort.nodes(), least - bound);
            }
        }
    }

    pub(super) fn count(&self) -> Result<Count, Unsolved> {
        require_lower_bound(self.rules.heuristic.profile(), &self.monitor)?;
        let (_, solution) = self.solve()?;
        let (cost, last_nodes) = (solution.cost(), solution.effort().nodes().max(PARALLEL_NODES));
        let pass =
            Pass { bound: cost, least: cost, keep: Keep::All, last_nodes, node_budget: u64::MAX };
        match self.iterate(pass)?.solutions {
            0 => Err(self.monitor.stop(StopReason::BrokenLaw).with_lower_bound(0).into()),
            u128::MAX => Err(self.monitor.stop(StopReason::Overflow).into()),
            solutions => Ok(Count::new(solutions, cost, self.monitor.effort())),
        }
    }

    pub(super) fn root(&self, start: usize, keep: Keep) -> NodeOf<P, H, M, R> {
        let (state, memo) = (self.starts[start].clone(), self.estimates[start].0.clone());
        Node { pruning: self.rules.pruner.start(&state, keep), state, memo, cost: 0 }
    }

    /// Searches everything within the bound. Under `Keep::First` it lowers the bound with each
    /// solution, and ends at one that cannot be bettered.
    fn iterate(&self, pass: Pass) -> Result<Findings<P::Move>, Stopped> {
        let Pass { bound, least, keep, last_nodes, node_budget } = pass;
        let monitor = &self.monitor;
        let threads = if last_nodes < PARALLEL_NODES { 1 } else { monitor.limits().thread_count() };
        let each =
            (last_nodes / NODES_PER_SEED).clamp(*SEEDS_PER_THREAD.start(), *SEEDS_PER_THREAD.end());
        let wanted = if threads == 1 { 1 } else { threads * each as usize };
        let estimates = self.estimates.iter().map(|&(_, estimate)| estimate);
        let within = estimates.clone().enumerate().filter(|&(_, estimate)| estimate <= bound);
        let roots = within.map(|(start, _)| (start, self.root(start, keep)));
        let Seeds { list, next_bound, generated, expanded } =
            self.rules.split(roots, self.symmetry, bound, wanted);
        let next_bound = estimates.filter(|&estimate| estimate > bound).fold(next_bound, Cost::min);
        monitor.count_expanded(expanded, list.len() as u64);
        monitor.charge(generated)?;

        // Seeds from this number on are not needed. Earlier ones are always searched to the end,
        // so the first solution does not depend on which thread is quicker.
        let needless = AtomicUsize::new(usize::MAX);
        // Another seed's solution may come later in the order, so one of equal cost is still wanted.
        let cheapest = AtomicU32::new(bound);
        let work = |findings: &mut Findings<_>, (number, seed): (usize, &Seed<P, _>)| {
            let abandoned = || number >= needless.load(Relaxed) || monitor.count(0) > node_budget;
            if abandoned() {
                return Ok(());
            } else if self.rules.heuristic.profile().is_instant()
                && !self.rules.hints.has_transpositions
                && keep == Keep::First
                && bound == least
            {
                let outcome =
                    recursion::first_goal(self.rules, &seed.node, bound, monitor, &abandoned);
                match outcome.inspect_err(|_| needless.store(0, Relaxed))? {
                    Outcome::TooDeep => {}
                    Outcome::NoGoal { next_bound } => {
                        findings.next_bound = findings.next_bound.min(next_bound);
                        return Ok(());
                    }
                    Outcome::Goal { moves, cost } => {
                        let moves = [&seed.moves[..], &moves].concat();
                        findings.best =
                            Some(Found { cost, seed: number, start: seed.start, moves });
                        needless.fetch_min(number, Relaxed);
                        return Ok(());
                    }
                }
            }
            let mut walk = self.spare_walks().pop().unwrap_or_else(Walk::new);
            walk.restart(self.rules.puzzle, &seed.node, cheapest.load(Relaxed));
            let is_exact = self.rules.heuristic.profile().is_lower_bound();
            if self.rules.hints.has_transpositions && is_exact && keep == Keep::First {
                walk.drop_repeats(Place { bound, seed: number, depth: seed.moves.len() }, monitor);
            }
            while !abandoned() {
                let goal = walk.next_goal(self.rules, monitor, &abandoned);
                let Some(goal) = goal.inspect_err(|_| needless.store(0, Relaxed))? else { break };
                findings.solutions = findings.solutions.saturating_add(seed.weight);
                let cost = walk.cost(goal);
                if keep == Keep::All || cost > walk.bound {
                    continue;
                }
                if findings.best.as_ref().is_none_or(|best| cost < best.cost) {
                    let moves = [seed.moves.as_slice(), &walk.path(goal)].concat();
                    findings.best = Some(Found { cost, seed: number, start: seed.start, moves });
                }
                if cost <= least {
                    needless.fetch_min(number, Relaxed);
                } else {
                    cheapest.fetch_min(cost, Relaxed);
                    walk.bound = cost - 1;
                }
            }
            findings.next_bound = findings.next_bound.min(walk.next_bound);
            self.spare_walks().push(walk);
            Ok(())
        };
        let shares = share(threads, list.iter().enumerate(), work)?;
        let none = Findings { next_bound, ..Findings::default() };
        Ok(shares.into_iter().fold(none, |all, share| all.merge(share, least)))
    }

    fn spare_walks(&self) -> MutexGuard<'_, Vec<Walk<P, H, M, R>>> {
        self.walks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Asks leave to search within `bound`, below which everything is done.
pub(super) fn admit(bound: Cost, monitor: &Monitor) -> Result<(), Unsolved> {
    match bound {
        UNREACHABLE => Err(Unsolved::Unsolvable),
        OVERFLOWED => Err(monitor.stop(StopReason::Overflow).into()),
        _ => Ok(monitor.reach(bound)?),
    }
}
