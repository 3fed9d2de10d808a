//! Optimal solving in moves of single tiles: choosing and building what guides the search.

mod databases;
mod partition;
mod sums;

use quarterturn_search::meta;
use quarterturn_search::{Automaton, Limits, Stopped, TableCache, TableError};

pub use self::databases::{PatternDatabases, Projections};
use self::sums::Sums;
use super::Tables;
use super::engine::{DepthFirst, OnBoards};
use crate::grid::Direction;
use crate::pruning::learn;
use crate::sliding::{Board, Sliding, Tiles};

/// The length of the move sequences that pruning is learnt from. A longer one saves a few percent
/// of the nodes, and loses as much to cache misses.
const PRUNING_LENGTH: u32 = 11;

/// Past 16 cells, a search that wants large tables repays two more seconds of learning.
const LONG_PRUNING_LENGTH: u32 = 13;

/// Tables of at most `N` groups, and pruning.
#[derive(Debug)]
pub(super) struct Guide<S, const N: usize> {
    puzzle: Sliding<S>,
    sums: Sums<N>,
    automaton: Automaton<S, Direction>,
}

impl<S: Tiles, const N: usize> Guide<S, N> {
    pub(super) fn new(
        goal: &Board,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let (puzzle, sums) = (Sliding::fitting(goal), Sums::new(goal, tables, cache, limits));
        let blank = |state: &S| state.blank().index();
        let is_hard = tables == Tables::Large && goal.size.cell_count() > 16;
        let length = if is_hard { LONG_PRUNING_LENGTH } else { PRUNING_LENGTH };
        // Where memory is short, it is better spent on the tables.
        let limits = limits.clone().reserve(sums.ranking_bytes + limits.memory_budget() / 4 * 3);
        let automaton = learn(&puzzle, &S::from_board(goal), blank, length, &limits)?;
        Ok(Self { puzzle, sums, automaton })
    }

    /// Whether there is memory for any of its tables.
    pub(super) fn tables_fit(&self, limits: &Limits) -> bool {
        let limits = limits.clone().reserve(self.bytes().1);
        let plan = self.sums.planner.plan(&limits);
        plan.is_ok_and(|plan| plan.building_bytes() <= limits.memory_budget())
    }
}

impl<S: Tiles, const N: usize> OnBoards for Guide<S, N> {
    type Rules = Sliding<S>;
    type Pruning = Automaton<S, Direction>;

    fn solver(
        &self,
    ) -> DepthFirst<'_, Sliding<S>, impl meta::Guide<Sliding<S>, Heuristic: Send>, &Self::Pruning>
    {
        meta::Solver::new(&self.puzzle)
            .tables(&self.sums.planner)
            .pruner(&self.automaton)
            .depth_first()
    }

    fn prepare_tables(&self, limits: &Limits) -> Result<(), TableError> {
        self.sums.planner.prepare(limits).map(drop)
    }

    fn bytes(&self) -> (u64, u64) {
        (self.sums.planner.memory(), self.sums.ranking_bytes + self.automaton.memory())
    }
}
