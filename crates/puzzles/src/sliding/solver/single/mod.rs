//! Optimal solving in moves of single tiles: choosing and building what guides the search.

mod databases;
mod partition;
mod pattern;
mod sums;

use quarterturn_search::{Automaton, Limits, TableCache, TableError};

pub use self::databases::{PatternDatabases, Projections};
use self::sums::{Sums, sums};
use super::Tables;
use super::engine::Direct;
use crate::grid::Direction;
use crate::pruning::learn;
use crate::sliding::{Board, Sliding, Tiles};

/// The length of the move sequences that pruning is learnt from. A longer one saves a few percent
/// of the nodes, and loses as much to cache misses.
const PRUNING_LENGTH: u32 = 11;

/// Past 16 cells, a search that wants large tables repays two more seconds of learning.
const LONG_PRUNING_LENGTH: u32 = 13;

/// Tables of at most `N` groups, and pruning.
pub(super) type Guide<S, const N: usize> = Direct<Sliding<S>, Sums<N>, Automaton<S, Direction>>;

impl<S: Tiles, const N: usize> Guide<S, N> {
    pub(super) fn build(
        goal: &Board,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, TableError> {
        let heuristic = sums(goal, tables, cache, limits)?;
        let puzzle = Sliding::fitting(goal);
        let blank = |state: &S| state.blank().index();
        let is_hard = tables == Tables::Large && goal.size.cell_count() > 16;
        let length = if is_hard { LONG_PRUNING_LENGTH } else { PRUNING_LENGTH };
        let pruner = learn(&puzzle, &S::from_board(goal), blank, length, limits)?;
        Ok(Self { puzzle, heuristic, pruner })
    }
}
