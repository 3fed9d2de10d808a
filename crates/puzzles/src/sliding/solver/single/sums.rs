//! The partitions that a planner chooses among.

use quarterturn_search::meta::Planner;
use quarterturn_search::{Additive, Encoding, Enumeration, Limits};

use super::super::tables::{self, Tables};
use super::partition::{Groups, SharedPlacements};
use crate::placement::{MAX_PIECES, Placements};
use crate::sliding::{Board, Sliding};

/// A deal along the rows and one along the columns.
pub(super) const LOOKUPS: usize = 2;

/// Partitions into at most `N` groups, of every size that might be wanted.
#[derive(Debug)]
pub(super) struct Sums<const N: usize> {
    pub(super) planner: Planner<Additive<Groups, N>, LOOKUPS>,
    /// What numbering their placements takes.
    pub(super) ranking_bytes: u64,
}

impl<const N: usize> Sums<N> {
    pub(super) fn new(goal: &Board, tables: Tables, limits: &Limits) -> Self {
        let (cells, mut shared) = (goal.size.cell_count(), SharedPlacements::new());
        let arrangements = |tiles| tables::arrangements_of(goal.size, tiles);
        // Building a table takes four bits an entry, so about a byte for each arrangement.
        let most = tables::arrangements(tables).min(limits.memory_budget());
        let least = (cells - 1).div_ceil(N);
        let sizes = least..=MAX_PIECES.min(cells - 1);
        let sizes = sizes.take_while(|&tiles| tiles == least || arrangements(tiles) <= most);
        let deals = sizes.flat_map(|tiles| [(tiles, false), (tiles, true)]);
        let candidates: Vec<_> = deals
            .map(|(tiles, transposed)| Groups::new(goal, tiles, transposed, &mut shared))
            .collect();

        let planner = Planner::partitions_by::<Sliding, _>(candidates, |pattern| {
            Enumeration::blocks(pattern).encoding(Encoding::OneBit)
        });
        Self {
            planner: planner.lookups().at_once(u64::MAX),
            ranking_bytes: shared.keys().map(|&(size, tiles)| Placements::bytes(size, tiles)).sum(),
        }
    }
}
