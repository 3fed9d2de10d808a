//! Choosing and building what guides a search.

use quarterturn_core::Partition;
use quarterturn_search::{
    Additive, Automaton, Encoding, Enumeration, Limits, Max, TableCache, TableError,
};

use super::partition::{Group, Groups, SharedPlacements};
use super::pattern::Pattern;
use super::{Board, Sliding, Tiles};
use crate::grid::Direction;
use crate::placement::MAX_PIECES;
use crate::pruning::learn;

/// How much a [`Solver`](super::Solver) spends on tables to make its searches quick. It takes
/// smaller groups of tiles than these if the memory budget demands.
///
/// ```
/// use quarterturn_puzzles::sliding::{Board, Goal, Solver, Tables};
///
/// let solver = Solver::new(&Board::solved("5x2".parse()?, Goal::BlankLast)).tables(Tables::Large);
/// assert_eq!(solver.solve(&"0 5 3 2 1 / 9 4 8 7 6".parse()?)?.cost(), 55);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tables {
    /// Tables that need no wait. For 4x4, groups of 6, 6 and 3 tiles, in 3 MB.
    #[default]
    Small,
    /// Tables that take some seconds to build, and are worth a [`TableCache`] with a folder. For
    /// 4x4, groups of 7 and 8 tiles, in 196 MB.
    Large,
}

impl Tables {
    /// The most ways to put a group's tiles on the board.
    fn arrangements(self) -> u64 {
        match self {
            Self::Small => 6_500_000,
            Self::Large => 600_000_000,
        }
    }
}

/// The length of the move sequences that pruning is learnt from. A longer one saves a few percent
/// of the nodes, and loses as much to cache misses.
const PRUNING_LENGTH: u32 = 11;

/// Two partitions into at most `N` groups, along the rows and along the columns, and pruning.
#[derive(Debug)]
pub(super) struct Guide<S, const N: usize> {
    pub(super) puzzle: Sliding<S>,
    pub(super) heuristic: Max<[Additive<Groups, N>; 2]>,
    pub(super) automaton: Automaton<S, Direction>,
}

impl<S: Tiles, const N: usize> Guide<S, N> {
    pub(super) fn build(
        goal: &Board,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, TableError> {
        let limits = limits.clone().depth(None).nodes(None);
        let additive = |groups| {
            Additive::new::<Sliding<S>, _>(groups, |group: &Group| {
                enumeration(&group.pattern).limits(limits.clone()).cached(cache)
            })
        };
        let [rows, columns] = Self::partitions(goal, tables, limits.memory_budget());
        let heuristic = Max::new([additive(rows)?, additive(columns)?]);
        let puzzle = Sliding::fitting(goal);
        let blank = |state: &S| state.blank().index();
        let automaton = learn(&puzzle, &S::from_board(goal), blank, PRUNING_LENGTH, &limits)?;
        Ok(Self { puzzle, heuristic, automaton })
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
