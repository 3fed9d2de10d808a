//! Some solution, quickly: through a chain of subgroups if there is one, or else piece by piece.

use quarterturn_core::control::{Effort, Limits, Monitor, StopReason, Task};
use quarterturn_search::meta::SolverError;
use quarterturn_search::{Guarantee, Solution, TableCache};

use super::engine::{Engine, Problem, Timing};
use super::phases::Finder;
use crate::definition::Power;
use crate::model::{Colours, Shuffle};
use crate::moves::MoveSet;
use crate::{Move, SolveError, TurnMetric, Twisty, Unsolvable};

/// Each phase begins with the tables that this many nodes would earn, which take under a second.
const NODES_AHEAD: u64 = 10_000_000;

/// A phase that takes more nodes than this was a bad choice, and is given up.
const MAX_PHASE_NODES: u64 = 200_000_000;

#[derive(Debug)]
pub(super) struct Phases {
    phases: Vec<(Vec<Shuffle>, Box<dyn Engine>)>,
    /// For each of the puzzle's families, a bit for each that it commutes with.
    commuting: Vec<u128>,
}

impl Phases {
    pub(super) fn new(
        puzzle: &Twisty,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let (parts, model) = (puzzle.parts(), &puzzle.0.model);
        let generators = puzzle.0.moves.families.iter().map(|family| family.generator);
        let chain = match MoveSet::of(parts, generators, TurnMetric::Turns) {
            Ok(moves) if model.bars.is_empty() && model.reach(limits)?.count().bits() <= 128 => {
                Finder { parts, model, moves, limits }.chain()?
            }
            _ => Vec::new(),
        };
        let mut phases = Vec::new();
        for (number, moves) in chain.iter().enumerate() {
            let problem = Problem { parts, model, moves, subgroup: chain.get(number + 1), cache };
            // One phase alone is an optimal search of a small puzzle, and needs no head start.
            let ahead = if chain.len() > 1 { NODES_AHEAD } else { 0 };
            phases.push((model.compile(moves), problem.engine(Timing::Ahead(ahead), limits)?));
        }
        Ok(Self { phases, commuting: puzzle.0.moves.commuting(parts) })
    }

    pub(super) fn solve(
        &self,
        puzzle: &Twisty,
        start: &Colours,
        limits: &Limits,
    ) -> Result<Solution<Move>, SolveError> {
        let reach = puzzle.0.model.reach(limits)?;
        if !reach.contains(start, limits)? {
            return Err(Unsolvable::Unreachable.into());
        }
        let (mut colours, mut powers, mut effort) = (start.clone(), Vec::new(), Effort::default());
        // One thread counts its nodes the same way each time.
        let each = limits.clone().threads(1).depth(None).nodes(MAX_PHASE_NODES);
        let each = each.reserve(
            limits.memory_budget() - limits.memory_budget() / self.phases.len().max(1) as u64,
        );
        for (shuffles, engine) in &self.phases {
            let solution = match engine.solve(&colours, each.clone()) {
                Err(SolverError::Stopped(stopped)) if stopped.reason() == StopReason::Nodes => {
                    break;
                }
                Err(SolverError::Stopped(stopped)) => {
                    return Err(stopped.with_lower_bound(0).into());
                }
                outcome => outcome?,
            };
            effort += solution.effort();
            for shuffle in solution.moves().iter().map(|mv| &shuffles[mv.index()]) {
                colours = shuffle.applied_to(&colours);
                powers.push(shuffle.power);
            }
        }
        if colours != puzzle.0.model.goal {
            reach.prepare_words(limits)?;
            let monitor = Monitor::new(limits, Task::Search);
            powers.extend(reach.solve(&colours, limits)?.expect("moves keep a position solvable"));
            effort += monitor.effort();
        }

        let (parts, moves) = (puzzle.parts(), &puzzle.0.moves);
        let spell =
            |power| moves.spell(parts, power).expect("it is a power of one of the puzzle's moves");
        let spelt: Vec<_> = self.merged(puzzle, powers).into_iter().flat_map(spell).collect();
        let (cost, guarantee) = (
            spelt.len() as u32,
            if spelt.is_empty() { Guarantee::Optimal } else { Guarantee::default() },
        );
        Ok(Solution::new(spelt, cost, effort).with_guarantee(guarantee))
    }

    /// `powers`, with those of one turn joined wherever only moves that commute with it stand between.
    fn merged(&self, puzzle: &Twisty, powers: Vec<Power>) -> Vec<Power> {
        let (parts, moves) = (puzzle.parts(), &puzzle.0.moves);
        // In quarter turns a joined power is spelt the short way round, which may be illegal.
        let may_join = parts.bans.is_empty() || moves.metric == TurnMetric::Turns;
        let family = |power: &Power| {
            moves.families.iter().position(|family| family.generator.turn == power.turn)
        };
        let mut merged = Vec::<Power>::new();
        for power in powers {
            let own = family(&power).expect("it is one of the puzzle's moves");
            let is_in_the_way = |other: &Power| {
                family(other).is_none_or(|other| self.commuting[own] >> other & 1 == 0)
            };
            match merged
                .iter()
                .rposition(is_in_the_way)
                .filter(|&place| may_join && merged[place].turn == power.turn)
            {
                Some(place) => {
                    merged[place].exponent = (merged[place].exponent + power.exponent)
                        % parts.turns[power.turn].order as i64;
                    if merged[place].exponent == 0 {
                        merged.remove(place);
                    }
                }
                None => merged.push(power),
            }
        }
        merged
    }
}
