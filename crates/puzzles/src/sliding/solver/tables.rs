//! How large tables may be.

use crate::grid::Size;
use crate::placement::MAX_CELLS;

/// How much a [`Solver`](super::Solver) spends on tables to make its searches quick. It takes
/// smaller groups of tiles than these if the memory budget demands.
///
/// ```
/// use quarterturn::sliding::{Board, Goal, Solver, Tables};
///
/// let solver = Solver::new(&Board::solved("5x2".parse()?, Goal::BlankLast)).tables(Tables::Large);
/// assert_eq!(solver.solve(&"0 5 3 2 1 / 9 4 8 7 6".parse()?)?.cost(), 55);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Tables {
    /// Tables that need no wait. For 4x4, groups of 6, 6 and 3 tiles, in 3 MB, and in the
    /// multi-tile metric groups of 6, in 14 MB.
    #[default]
    Small,
    /// Tables that take some seconds to build, and are worth a
    /// [`TableCache`](quarterturn_search::TableCache) with a folder. For 4x4, groups of 7 and 8
    /// tiles, in 196 MB, and in the multi-tile metric groups of 7, in 130 MB. For 5x5, four groups
    /// of 6, in 45 MB.
    Large,
}

impl Tables {
    pub(super) fn exist_for(size: Size) -> bool {
        !size.is_line() && size.cell_count() <= MAX_CELLS
    }

    /// The most ways to put a group's tiles on the board.
    pub(super) fn arrangements(self) -> u64 {
        match self {
            Self::Small => 6_500_000,
            Self::Large => 600_000_000,
        }
    }

    /// The most states in a table of the multi-tile metric.
    pub(super) fn run_states(self) -> u64 {
        match self {
            Self::Small => 60_000_000,
            Self::Large => 1_000_000_000,
        }
    }
}
