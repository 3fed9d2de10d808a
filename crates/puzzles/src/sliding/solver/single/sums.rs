//! Choosing and building the tables.

use quarterturn_core::Partition;
use quarterturn_search::{Additive, Encoding, Enumeration, Limits, Max, TableCache, TableError};

use super::super::Tables;
use super::partition::{Group, Groups, SharedPlacements};
use super::pattern::Pattern;
use crate::placement::MAX_PIECES;
use crate::sliding::{Board, Sliding};

/// Two partitions into at most `N` groups, along the rows and along the columns.
pub(crate) type Sums<const N: usize> = Max<[Additive<Groups, N>; 2]>;

pub(super) fn sums<const N: usize>(
    goal: &Board,
    tables: Tables,
    cache: &TableCache,
    limits: &Limits,
) -> Result<Sums<N>, TableError> {
    let table = |group: &Group| enumeration(&group.pattern).limits(limits.clone()).cached(cache);
    let [rows, columns] = partitions::<N>(goal, tables, limits.memory_budget());
    Ok(Max::new([
        Additive::new::<Sliding, _>(rows, table)?,
        Additive::new::<Sliding, _>(columns, table)?,
    ]))
}

/// The partitions with the largest groups that fit `budget`, or failing that the smallest.
fn partitions<const N: usize>(goal: &Board, tables: Tables, budget: u64) -> [Groups; 2] {
    let (cells, mut shared) = (goal.size.cell_count(), SharedPlacements::new());
    let arrangements = |tiles| (cells + 1 - tiles..=cells).map(|n| n as u64).product::<u64>();
    let least = (cells - 1).div_ceil(N);
    let sizes = (least..=MAX_PIECES.min(cells - 1)).rev();
    let wanted = sizes.filter(|&tiles| arrangements(tiles) <= tables.arrangements().min(budget));
    let mut partitions = |most| [false, true].map(|t| Groups::new(goal, most, t, &mut shared));
    let fitting = wanted.map(&mut partitions).find(|pair| bytes_to_build(pair) <= budget);
    fitting.unwrap_or_else(|| partitions(least))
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
