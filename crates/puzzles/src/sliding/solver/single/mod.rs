//! Optimal solving in moves of single tiles: choosing and building what guides the search.

mod partition;
mod pattern;

use quarterturn_core::Partition;
use quarterturn_search::{
    Additive, Automaton, Encoding, Enumeration, Limits, Max, TableCache, TableError,
};

use self::partition::{Group, Groups, SharedPlacements};
use self::pattern::Pattern;
use super::Tables;
use super::engine::Direct;
use crate::grid::Direction;
use crate::placement::MAX_PIECES;
use crate::pruning::learn;
use crate::sliding::{Board, Sliding, Tiles};

/// The length of the move sequences that pruning is learnt from. A longer one saves a few percent
/// of the nodes, and loses as much to cache misses.
const PRUNING_LENGTH: u32 = 11;

/// Past 16 cells, a search that wants large tables repays two more seconds of learning.
const LONG_PRUNING_LENGTH: u32 = 13;

/// Two partitions into at most `N` groups, along the rows and along the columns, and pruning.
pub(super) type Guide<S, const N: usize> =
    Direct<Sliding<S>, Max<[Additive<Groups, N>; 2]>, Automaton<S, Direction>>;

impl<S: Tiles, const N: usize> Guide<S, N> {
    pub(super) fn build(
        goal: &Board,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, TableError> {
        let additive = |groups| {
            Additive::new::<Sliding<S>, _>(groups, |group: &Group| {
                enumeration(&group.pattern).limits(limits.clone()).cached(cache)
            })
        };
        let [rows, columns] = Self::partitions(goal, tables, limits.memory_budget());
        let heuristic = Max::new([additive(rows)?, additive(columns)?]);
        let puzzle = Sliding::fitting(goal);
        let blank = |state: &S| state.blank().index();
        let is_hard = tables == Tables::Large && goal.size.cell_count() > 16;
        let length = if is_hard { LONG_PRUNING_LENGTH } else { PRUNING_LENGTH };
        let pruner = learn(&puzzle, &S::from_board(goal), blank, length, limits)?;
        Ok(Self { puzzle, heuristic, pruner })
    }

    /// The partitions with the largest groups that fit `budget`, or failing that the smallest.
    fn partitions(goal: &Board, tables: Tables, budget: u64) -> [Groups; 2] {
        let (cells, mut shared) = (goal.size.cell_count(), SharedPlacements::new());
        let arrangements = |tiles| (cells + 1 - tiles..=cells).map(|n| n as u64).product::<u64>();
        let least = (cells - 1).div_ceil(N);
        let sizes = (least..=MAX_PIECES.min(cells - 1)).rev();
        let wanted =
            sizes.filter(|&tiles| arrangements(tiles) <= tables.arrangements().min(budget));
        let mut partitions = |most| [false, true].map(|t| Groups::new(goal, most, t, &mut shared));
        let fitting = wanted.map(&mut partitions).find(|pair| bytes_to_build(pair) <= budget);
        fitting.unwrap_or_else(|| partitions(least))
    }
}

fn enumeration(pattern: &Pattern) -> Enumeration<'_, Pattern> {
    Enumeration::blocks(pattern).encoding(Encoding::OneBit)
}

/// All the different tables, and the bit arrays to build the largest.
fn bytes_to_build(partitions: &[Groups]) -> u64 {
    let mut patterns: Vec<&Pattern> = Vec::new();
    for Group { pattern, .. } in partitions.iter().flat_map(Partition::<Sliding>::parts) {
        let key = |pattern: &Pattern| (pattern.placements.size(), pattern.goal);
        if patterns.iter().all(|other| key(other) != key(pattern)) {
            patterns.push(pattern);
        }
    }
    let builds: Vec<_> = patterns.into_iter().map(enumeration).collect();
    let working = builds.iter().map(|build| build.building_bytes() - build.table_bytes()).max();
    working.unwrap_or(0) + builds.iter().map(Enumeration::table_bytes).sum::<u64>()
}
