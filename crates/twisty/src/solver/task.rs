//! One call of a solver: a start, the target that it can reach, and that target's engines.
//!
//! A solver has an [`Aim`] for the goals that were asked for, and others for simpler goals that it may fall
//! back on: the puzzle's own in place of a subgroup, or one way to hold it in place of all. Each aim has a
//! target for each of its goals. A [`Task`] is a start under one target of one aim.

use std::sync::{Arc, OnceLock};

use quarterturn_core::control::{Limits, StopReason};
use quarterturn_perm::{GroupError, SubgroupChain};
use quarterturn_search::Solution;

use super::descent::{Descent, Sought};
use super::engine::{Engine, Problem};
use super::{Solver, Tables};
use crate::error::{of_group, of_search};
use crate::goal::{Goals, Start, Target, kept};
use crate::model::Ends;
use crate::{Move, Position, SolveError};

/// The shapes of a puzzle with rules are listed in stretches, of which this is the first. Between
/// them a search takes this many nodes for each shape, which is about as long.
const FIRST_SHAPES: u64 = 1 << 8;
const NODES_PER_SHAPE: u64 = 64;

/// Some goals, and what a solver has made for each of their targets.
#[derive(Debug)]
pub(super) struct Aim {
    pub(super) goals: Arc<Goals>,
    made: Vec<OnceLock<Box<Made>>>,
}

/// What is kept for one target. Each part is made when it is first needed.
#[derive(Debug, Default)]
struct Made {
    engine: OnceLock<Engine>,
    /// An engine whose tables grow as it earns them, where the solver's own are built at once.
    frugal_engine: OnceLock<Engine>,
    sought: Sought,
}

impl Aim {
    pub(super) fn new(goals: Arc<Goals>) -> Self {
        Self { made: (0..goals.target_count()).map(|_| OnceLock::new()).collect(), goals }
    }
}

impl Made {
    fn engine_bytes(&self) -> u64 {
        self.engine.get().into_iter().chain(self.frugal_engine.get()).map(Engine::memory).sum()
    }
}

#[derive(Clone)]
pub(super) struct Task<'a> {
    solver: &'a Solver,
    aim: &'a Aim,
    pub(super) start: Start,
    /// The goals under which the start was located, which give the real moves.
    pub(super) frame: &'a Goals,
    limits: Limits,
    /// Whether the start can reach only a rotated goal, where the goal itself was asked for.
    pub(super) is_rotated: bool,
    /// A shortest solution, if it was finding one that showed the start to be solvable.
    pub(super) found: Option<Solution<Move>>,
}

impl<'a> Task<'a> {
    pub(super) fn new(solver: &'a Solver, aim: &'a Aim, start: Start, limits: Limits) -> Self {
        Self { solver, aim, start, frame: &aim.goals, limits, is_rotated: false, found: None }
    }

    /// The task of `position`. If it `is_solvable`, it is known to reach the goal itself.
    pub(super) fn locate(
        solver: &'a Solver,
        aim: &'a Aim,
        position: &Position,
        is_solvable: bool,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let mut found = None;
        let start = aim.goals.locate(position, limits, &mut |start| {
            let mut task = Self::new(solver, aim, start.clone(), limits.clone());
            let is_solvable = is_solvable || task.check()?;
            found = task.found;
            Ok(is_solvable)
        })?;
        Ok(Self { found, ..Self::new(solver, aim, start, limits.clone()) })
    }

    /// Marks it as one for a rotated goal. It shares the tables of `own` if they are of the same puzzle.
    pub(super) fn into_rotated(self, own: &'a Aim) -> Result<Self, SolveError> {
        let is_plain = |aim: &Aim| -> Result<bool, SolveError> {
            let target = aim.goals.target(0, &self.limits)?;
            Ok(aim.goals.has_real_moves(&self.limits)?
                && aim.goals.ends(target, &self.limits).map_err(of_group)?.is_single())
        };
        let is_shared = self.start.target == 0 && is_plain(self.aim)? && is_plain(own)?;
        Ok(Self { aim: if is_shared { own } else { self.aim }, is_rotated: true, ..self })
    }

    /// The same task for an optimal search, with the tables of the first target if they will serve.
    pub(super) fn sharing_tables(self) -> Result<Self, SolveError> {
        let start = self.aim.goals.as_first_target(&self.start, &self.limits)?;
        Ok(Self { start: start.unwrap_or(self.start), ..self })
    }

    /// It does not if it is for a view of a neutral goal that has goals of its own.
    pub(super) fn ends_at_the_puzzles_goals(&self) -> bool {
        self.solver.own[1..].iter().all(|aim| !std::ptr::eq(self.frame, &*aim.goals))
    }

    pub(super) fn target(&self) -> Result<&'a Target, SolveError> {
        Ok(self.aim.goals.target(self.start.target, &self.limits)?)
    }

    pub(super) fn ends(&self) -> Result<&'a Arc<Ends>, SolveError> {
        self.aim.goals.ends(self.target()?, &self.limits).map_err(of_group)
    }

    fn made(&self) -> &'a Made {
        self.aim.made[self.start.target].get_or_init(Box::default)
    }

    /// The bytes of all the solver's tables.
    fn held(&self) -> u64 {
        let made = self.solver.aims().flat_map(|aim| &aim.made).filter_map(OnceLock::get);
        made.map(|made| made.engine_bytes() + made.sought.bytes()).sum()
    }

    /// `limits`, less the memory of all but this target's engine.
    pub(super) fn for_engine(&self, limits: &Limits) -> Limits {
        limits.clone().reserve(self.held().saturating_sub(self.made().engine_bytes()))
    }

    /// `limits`, less the memory of all but this target's ways to a long solution.
    pub(super) fn for_descent(&self, limits: &Limits) -> Limits {
        limits.clone().reserve(self.held().saturating_sub(self.made().sought.bytes()))
    }

    pub(super) fn call_limits(&self) -> &Limits {
        &self.limits
    }

    /// The limits of the call, for an engine.
    pub(super) fn limits(&self) -> Limits {
        self.for_engine(&self.limits)
    }

    /// The engine of its target, under the limits of the call.
    pub(super) fn limited(&self) -> Result<Engine, SolveError> {
        Ok(self.engine()?.clone().limits(self.limits()))
    }

    pub(super) fn engine(&self) -> Result<&'a Engine, SolveError> {
        self.engine_with(&self.solver.tables, &self.made().engine)
    }

    /// An engine that builds no table before a search has earned it.
    pub(super) fn frugal_engine(&self) -> Result<&'a Engine, SolveError> {
        match self.solver.tables {
            Tables::Auto | Tables::Small => self.engine(),
            _ => self.engine_with(&Tables::Auto, &self.made().frugal_engine),
        }
    }

    fn engine_with(
        &self,
        tables: &Tables,
        place: &'a OnceLock<Engine>,
    ) -> Result<&'a Engine, SolveError> {
        let make = || {
            let (goals, target, limits) = (&self.aim.goals, self.target()?, &self.limits());
            let problem = Problem {
                parts: goals.parts(),
                model: &target.model,
                moves: &target.moves,
                shuffles: &target.model.moves,
                commuting: goals.commuting(limits)?,
                ends: goals.ends(target, limits).map_err(of_group)?,
                orders: self.solver.orders,
            };
            Ok(problem.engine(tables, limits)?.cache(&self.solver.cache))
        };
        kept(place, make)
    }

    /// Whether the start may be solvable. A puzzle with rules can have millions of shapes to list
    /// before its group can say, so a search takes turns with that, and the first to end decides.
    fn check(&mut self) -> Result<bool, SolveError> {
        let (model, mut shapes) = (&self.target()?.model, FIRST_SHAPES);
        let is_in = loop {
            match model.reach_after(shapes, &self.limits) {
                Ok(Some(reach)) => break reach.contains(&self.start.colours, &self.limits),
                Ok(None) => {}
                Err(error) => break Err(error),
            }
            self.found = match self.try_to_solve(shapes * NODES_PER_SHAPE) {
                Ok(None) => None,
                Ok(found) => found,
                Err(SolveError::Unsolvable(_)) => return Ok(false),
                Err(error) => return Err(error),
            };
            if self.found.is_some() {
                return Ok(true);
            }
            shapes *= 2;
        };
        match is_in {
            Err(GroupError::Stopped(stopped))
                if !matches!(stopped.reason(), StopReason::Memory { .. }) =>
            {
                Err(stopped.into())
            }
            // A group that is too large to ask may still have an easy position.
            is_in => Ok(is_in.unwrap_or(true)),
        }
    }

    pub(super) fn solve(&self) -> Result<Solution<Move>, SolveError> {
        match &self.found {
            Some(found) => Ok(found.clone()),
            None => self.limited()?.solve(&self.start.colours).map_err(of_search),
        }
    }

    /// A shortest solution, unless it takes over `nodes` nodes.
    fn try_to_solve(&self, nodes: u64) -> Result<Option<Solution<Move>>, SolveError> {
        let limits = self.limits();
        let nodes = limits.node_budget().map_or(nodes, |own| own.min(nodes));
        // One thread counts its nodes the same way each time.
        let engine = self.frugal_engine()?.clone().limits(limits.threads(1).nodes(nodes));
        match engine.solve(&self.start.colours).map_err(of_search) {
            Err(SolveError::Stopped(stopped))
                if matches!(stopped.reason(), StopReason::Depth | StopReason::Nodes) =>
            {
                Ok(None)
            }
            outcome => Ok(Some(outcome?)),
        }
    }

    pub(super) fn descent(&self) -> Result<Descent<'a>, SolveError> {
        Ok(Descent {
            sought: &self.made().sought,
            parts: self.aim.goals.parts(),
            target: self.target()?,
            commuting: self.aim.goals.commuting(&self.limits)?,
            cache: &self.solver.cache,
        })
    }

    /// The chain of its target, if there is one.
    pub(super) fn chain(&self) -> Result<Option<&'a SubgroupChain>, SolveError> {
        Ok(self.descent()?.chain(&self.for_descent(&self.limits))?)
    }

    /// The task by which `position` is best given a long solution: this one, or one with fewer goals.
    pub(super) fn far(&self, position: &Position) -> Result<Option<Self>, SolveError> {
        if self.target()?.model.subgroup.is_some() && self.chain()?.is_none() {
            return self.past_subgroup(position);
        }
        let fixed =
            self.solver.unanchored(&self.limits)?.filter(|_| self.ends_at_the_puzzles_goals());
        let fixed = fixed.map(|fixed| self.with_aim(fixed, position)).transpose()?.flatten();
        Ok(Some(fixed.unwrap_or_else(|| self.clone())))
    }

    /// The task of reaching one of the puzzle's own goals, which are all in a subgroup that is the goal. There
    /// may be none, since the subgroup may have moves that solutions may not use.
    pub(super) fn past_subgroup(&self, position: &Position) -> Result<Option<Self>, SolveError> {
        match (&self.target()?.model.subgroup, &self.solver.whole) {
            (Some(_), _) if !self.ends_at_the_puzzles_goals() => Ok(None),
            (Some(_), Some(whole)) => self.with_aim(whole, position),
            _ => Ok(Some(self.clone())),
        }
    }

    fn with_aim(&self, aim: &'a Aim, position: &Position) -> Result<Option<Self>, SolveError> {
        match Self::locate(self.solver, aim, position, false, &self.limits) {
            Err(SolveError::Unsolvable(_)) => Ok(None),
            task => task.map(Some),
        }
    }

    /// `solution` in the puzzle's own moves.
    pub(super) fn real(&self, solution: Solution<Move>) -> Solution<Move> {
        let (moves, cost) = (self.frame.real_moves(&self.start, solution.moves()), solution.cost());
        solution.translated(moves, cost)
    }
}
