//! The orbits that are solved first and as a whole: by a chain of subgroups, or else by Minkwitz's table.

use std::collections::HashSet;
use std::sync::OnceLock;

use quarterturn_core::Cost;
use quarterturn_core::control::{Limits, StopReason, Stopped};
use quarterturn_search::TableCache;

use super::board::Board;
use super::turns::{TurnId, Turns, Word};
use crate::budget::Budget;
use crate::group::row::{self, Point, Row};
use crate::group::spelling::{Nearest, Table};
use crate::group::subgroup_chain::SetUp;
use crate::{ChainPhase, ColouringOrbit, Group, GroupError, Perm, SubgroupChain};

pub(super) struct Core {
    /// The board's points that it has, and their colours in the goal.
    points: Vec<usize>,
    goal: Vec<usize>,
    /// A turn for each different thing that the generators do to those.
    generators: Vec<(TurnId, Perm)>,
    chain: Option<SubgroupChain>,
    /// It is made for the first position that needs it.
    table: OnceLock<Fallback>,
}

struct Fallback {
    orbit: ColouringOrbit,
    nearest: Nearest,
    table: Table,
}

impl Core {
    /// It has no chain yet.
    pub(super) fn new(turns: &Turns, board: &Board, orbits: &[usize]) -> Self {
        let points =
            Vec::from_iter(orbits.iter().flat_map(|&orbit| board.orbits[orbit].points.clone()));
        let on_points = |id: TurnId| {
            let place = |image: Point| {
                points.binary_search(&image.into()).expect("they are whole orbits") as Point
            };
            Row::from_iter(points.iter().map(|&point| place(board.rows[usize::from(id)][point])))
        };
        let mut by_cost = turns.generators.clone();
        by_cost.sort_by_key(|&id| turns.there_and_back(id));
        let (mut seen, mut generators) = (HashSet::from([row::identity(points.len())]), Vec::new());
        for id in by_cost {
            if seen.insert(on_points(id)) {
                seen.insert(on_points(turns[id].inverse));
                generators.push((id, row::to_perm(&on_points(id))));
            }
        }
        let goal = points.iter().map(|&point| board.goal[point].into()).collect();
        Self { points, goal, generators, chain: None, table: OnceLock::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.chain.iter().flat_map(SubgroupChain::phases).map(ChainPhase::memory).sum()
    }

    fn perms(&self) -> impl Iterator<Item = Perm> {
        self.generators.iter().map(|(_, perm)| perm.clone())
    }

    /// The cheaper way round to make a power of a generator.
    fn spell(&self, turns: &Turns, generator: usize, power: usize) -> Word {
        let (id, perm) = &self.generators[generator];
        let order: i64 = perm.order().try_into().expect("a chain has each power as a turn");
        let ways = [power as i64, power as i64 - order].map(|power| turns.power(&[*id], power));
        ways.into_iter().min_by_key(|word| turns.cost(word)).expect("there are two")
    }

    /// Says whether it has one.
    pub(super) fn find_chain(
        &mut self,
        turns: &Turns,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<bool, Stopped> {
        let cost = |generator, power| {
            turns.cost(&self.spell(turns, generator, power)).try_into().unwrap_or(Cost::MAX)
        };
        let builder = SubgroupChain::builder(self.perms(), &self.goal)
            .costs(cost)
            .cache(cache)
            .limits(limits.clone());
        self.chain = unless_lost(builder.build_with(SetUp::QUICK))?.flatten();
        Ok(self.chain.is_some())
    }

    /// A word that solves its orbits in `colours`. A chain's beam is `wider` times as wide as usual.
    pub(super) fn solve(
        &self,
        turns: &Turns,
        colours: &[Point],
        wider: usize,
        limits: &Limits,
    ) -> Result<Word, GroupError> {
        let start = Vec::from_iter(self.points.iter().map(|&point| usize::from(colours[point])));
        if start == self.goal {
            return Ok(Word::new());
        }
        // The chain takes its own memory off the budget.
        let solve =
            |chain: &SubgroupChain| unless_lost(chain.solve(&start, wider * chain.width(), limits));
        if let Some(found) = self.chain.as_ref().map(solve).transpose()?.flatten() {
            return Ok(found
                .moves()
                .iter()
                .flat_map(|&(generator, power)| self.spell(turns, generator, power))
                .collect());
        }

        let budget = Budget::new(limits);
        let Fallback { orbit, nearest, table } = match self.table.get() {
            Some(fallback) => fallback,
            None => {
                let group = Group::builder(self.perms())
                    .degree(self.len())
                    .limits(limits.clone())
                    .build()?;
                let nearest = Nearest::new(&group, &budget)?;
                let (orbit, table) =
                    (group.orbit_of_colouring(&self.goal)?, Table::new(&group, &nearest, &budget)?);
                self.table.get_or_init(|| Fallback { orbit, nearest, table })
            }
        };
        let scramble = orbit.transporter(&start, limits)?.ok_or(GroupError::Unreachable)?;
        let letters = table.word(&row::from_perm(&scramble, self.len()), nearest, &budget)?;
        let ids = letters
            .into_iter()
            .map(|letter| (self.generators[letter.index()].0, letter.is_inverse()));
        Ok(ids.map(|(id, is_inverse)| if is_inverse { turns[id].inverse } else { id }).collect())
    }
}

/// A chain that lacks the memory, loses its way or does not know a position leaves the work to another method.
pub(in crate::group) fn unless_lost<T>(outcome: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
    match outcome {
        Err(it)
            if matches!(
                it.reason(),
                StopReason::Memory { .. } | StopReason::NarrowBeam | StopReason::ForeignState
            ) =>
        {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
