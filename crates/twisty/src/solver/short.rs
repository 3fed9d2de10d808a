//! A short solution of one position, in rounds of growing effort.

use std::time::Duration;

use quarterturn_core::Cost;
use quarterturn_core::control::StopReason;
use quarterturn_perm::ChainPhase;
use quarterturn_search::{Round, Solution, Until};

use super::Solver;
use super::portfolio::{Portfolio, unless_too_large};
use super::task::Task;
use super::undoing::undoing;
use crate::error::{of_group, of_search};
use crate::fast::Costs;
use crate::{Alg, InputError, Move, Position, SolveError};

/// A position within this many moves gets its shortest solution, if that is found by moving so many points.
const NEAR: Cost = 4;
const NEAR_POINTS: u64 = 1 << 28;

/// So does one that this many prove, which takes about this long.
const QUICK_POINTS: u64 = 1 << 24;
const QUICK_SECONDS: f64 = 0.01;

/// A puzzle of more bits than this takes so much longer to solve that it can always try that proof first.
/// A smaller one tries it once a beam has found a solution that does no more than this many bits.
const SLOW_BITS: f64 = 100.0;
const PROMISING_BITS: f64 = 52.0;

/// A goal within so many bits gets an optimal search of so many nodes, which is quicker than making a chain.
const SMALL_BITS: u64 = 36;
const SMALL_NODES: u64 = 20_000_000;

/// How much may go into an optimal search.
#[derive(Clone, Copy)]
enum Proof {
    /// Within a few moves.
    Near,
    /// For about a hundredth of a second, doubled this many times.
    Quick { doublings: u32 },
    /// As much as a small puzzle needs.
    Small,
    /// As much as it takes.
    Whole,
}

/// Where a position came from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// These moves, whose inverse solves it.
    Moves(&'a Alg),
    /// It was drawn at random, so it is hardly nearer than most.
    Random,
    Unknown,
}

pub(super) struct Shortening<'a> {
    solver: &'a Solver,
    origin: Origin<'a>,
    position: &'a Position,
    until: Until,
    /// The task for optimal searches.
    task: &'a Task<'a>,
    /// The methods that prove nothing, once they have been needed.
    portfolio: Option<Portfolio<'a>>,
}

impl<'a> Shortening<'a> {
    pub(super) fn new(
        solver: &'a Solver,
        origin: Origin<'a>,
        position: &'a Position,
        task: &'a Task<'a>,
        until: Until,
    ) -> Self {
        Self { solver, origin, position, until, task, portfolio: None }
    }

    pub(super) fn round(&mut self, round: &mut Round<Move>) -> Result<(), SolveError> {
        let outcome =
            if round.number() == 0 { self.first_round(round) } else { self.later_round(round) };
        match outcome {
            // A group that is too large to work with leaves the best so far, such as the scramble's own moves.
            Err(SolveError::Input(InputError::Group(_))) if round.best().is_some() => Ok(()),
            outcome => outcome,
        }
    }

    /// It uses no clock, so its answer is always the same.
    fn first_round(&mut self, round: &mut Round<Move>) -> Result<(), SolveError> {
        if let Origin::Moves(alg) = self.origin {
            let undone = undoing(&self.solver.puzzle, alg, self.position, &round.limits())?;
            undone.into_iter().for_each(|solution| round.offer(solution));
        }
        let may_be_near = !matches!(self.origin, Origin::Random);
        if may_be_near {
            self.prove(round, Proof::Near)?;
        }
        // Where a solution takes only milliseconds, the proof waits for a sign that it may succeed.
        let known = self.task.descent()?.sought.chain();
        let proves_first = may_be_near
            && known.is_none_or(|chain| {
                chain.phases().iter().map(ChainPhase::bits).sum::<f64>() > SLOW_BITS
            });
        if proves_first {
            self.prove(round, Proof::Quick { doublings: 0 })?;
        }
        if !self.is_settled(round) {
            let bits = round.set_up(|_| self.bits_to_goals())?;
            if bits <= SMALL_BITS {
                self.prove(round, Proof::Small)?;
            }
            if !self.is_settled(round) {
                self.by_any_means(round, bits)?;
            }
        }
        match round.best().map(Solution::cost) {
            None => self.prove(round, Proof::Whole),
            Some(cost) if !proves_first && self.bits_of(cost) <= PROMISING_BITS => {
                self.prove(round, Proof::Quick { doublings: 0 })
            }
            Some(_) => Ok(()),
        }
    }

    /// Offers a solution that proves nothing, if any method can reach a goal.
    fn by_any_means(&mut self, round: &mut Round<Move>, bits: u64) -> Result<(), SolveError> {
        let far = round.set_up(|_| self.task.far(self.position))?;
        self.portfolio =
            far.map(|far| Portfolio::new(&self.solver.puzzle, self.position.clone(), far, bits));
        self.portfolio.as_mut().map_or(Ok(()), |portfolio| portfolio.begin(round))
    }

    fn later_round(&mut self, round: &mut Round<Move>) -> Result<(), SolveError> {
        let left = round.limits().time_budget().filter(|_| matches!(self.until, Until::Elapsed(_)));
        let is_proving = left.is_none_or(|left| self.is_proof_in_reach(round, left));
        let tried =
            self.portfolio.as_mut().map(|portfolio| portfolio.go_on(round, left, is_proving));
        if tried.transpose()? != Some(true) || is_proving {
            self.prove(round, Proof::Quick { doublings: round.number() })?;
        }
        Ok(())
    }

    /// Whether the gap between the best solution and the bound may close in the time that is `left`. Tables
    /// grow with a search, so twice the time reaches about two bits further.
    fn is_proof_in_reach(&self, round: &Round<Move>, left: Duration) -> bool {
        let reach = 2.0 * (8.0 * left.as_secs_f64() / QUICK_SECONDS).max(1.0).log2();
        round.best().is_none_or(|best| {
            self.bits_of(best.cost().saturating_sub(round.lower_bound())) <= reach
        })
    }

    /// About how many bits of the puzzle moves of this `cost` can do. Before a long solution is sought that is 0.
    fn bits_of(&self, cost: Cost) -> f64 {
        self.portfolio.as_ref().map_or(0.0, |portfolio| portfolio.bits_of(cost))
    }

    /// Whether the run will end with what it has, or has nothing left to gain.
    fn is_settled(&self, round: &Round<Move>) -> bool {
        let is_impossible = matches!(self.until, Until::AtMost(most) if round.lower_bound() > most);
        is_impossible || round.best().is_some_and(|best| best.cost() <= round.lower_bound())
    }

    /// Looks for a shortest solution, and notes what that proves.
    fn prove(&self, round: &mut Round<Move>, proof: Proof) -> Result<(), SolveError> {
        if self.is_settled(round) {
            return Ok(());
        } else if let Some(found) = &self.task.found {
            round.offer(self.task.real(found.clone()));
            return Ok(());
        }
        let engine = round.set_up(|_| self.task.frugal_engine())?;
        let limits = self.task.for_engine(&round.limits());
        let model = &self.task.target()?.model;
        let nodes_moving = |points: u64| points / model.len().max(64) as u64;
        let (near, nodes) = match proof {
            Proof::Near => {
                (Some(NEAR * Costs::of(&model.moves).dearest()), nodes_moving(NEAR_POINTS))
            }
            Proof::Quick { doublings } => (None, nodes_moving(QUICK_POINTS << doublings.min(32))),
            Proof::Small => (None, SMALL_NODES),
            Proof::Whole => (None, u64::MAX),
        };
        let asked = if let Until::AtMost(most) = self.until { Some(most) } else { None };
        let better = round.best().map(|best| best.cost() - 1);
        let depth = [near, asked, better].into_iter().flatten().min();
        let nodes = limits.node_budget().map_or(nodes, |left| left.min(nodes));
        // Only one thread counts its nodes the same way each time. Against the clock that does not matter.
        let is_timed = matches!(self.until, Until::Elapsed(_)) && round.number() > 0;
        let threads =
            if is_timed || matches!(proof, Proof::Whole) { limits.thread_count() } else { 1 };
        let engine = engine.clone().limits(limits.threads(threads).depth(depth).nodes(nodes));
        match engine.solve(&self.task.start.colours).map_err(of_search) {
            Err(SolveError::Stopped(stopped)) => {
                round.prove(stopped.lower_bound());
                if !matches!(stopped.reason(), StopReason::Depth | StopReason::Nodes) {
                    return Err(stopped.into());
                }
                round.count(stopped.effort());
            }
            outcome => round.offer(self.task.real(outcome?)),
        }
        Ok(())
    }

    /// The logarithm of the positions for each goal.
    fn bits_to_goals(&self) -> Result<u64, SolveError> {
        let model = &self.task.target()?.model;
        // A group that is too large to count may still be solved by insertions.
        let reach = unless_too_large(model.reach(&self.task.limits()).map_err(of_group), true)?;
        let Some(reach) = reach else {
            return Ok(
                (model.len() as u64 * u64::from(model.len().max(1).ilog2())).max(SMALL_BITS + 1)
            );
        };
        Ok(reach.count().bits().saturating_sub(self.task.ends()?.bits()))
    }
}
