//! How large tables may be.

use std::convert::Infallible;

use quarterturn_search::meta;

use crate::grid::Size;
use crate::placement::MAX_CELLS;

/// How much a [`Solver`](super::Solver) spends on tables. It takes smaller groups of tiles than these
/// if the memory or the time demands, and has no plans to choose from.
///
/// | Tables | 4x4 | 4x4 in runs | 5x5 |
/// |---|---|---|---|
/// | `Small` or `Auto` | Groups of 6, 6 and 3 tiles, in 3 MB | Groups of 6, in 14 MB | Groups of 5, in 9 MB |
/// | `Large`, which take some seconds | Groups of 7 and 8, in 196 MB | Groups of 7, in 130 MB | Four groups of 6, in 45 MB |
///
/// ```
/// use quarterturn::sliding::{Board, Goal, Solver, Tables};
///
/// let solver = Solver::new(&Board::solved("5x2".parse()?, Goal::BlankLast)).tables(Tables::Large);
/// assert_eq!(solver.solve(&"0 5 3 2 1 / 9 4 8 7 6".parse()?)?.cost(), 55);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Tables = meta::Tables<Infallible>;

pub(super) fn exist_for(size: Size) -> bool {
    !size.is_line() && size.cell_count() <= MAX_CELLS
}

/// The ways to put this many `tiles` on the board.
pub(super) fn arrangements_of(size: Size, tiles: usize) -> u64 {
    let cells = size.cell_count() as u64;
    (cells + 1 - tiles as u64..=cells).product()
}

/// The most ways to put a group's tiles on the board.
pub(super) fn arrangements(tables: Tables) -> u64 {
    if tables == Tables::Large { 600_000_000 } else { 6_500_000 }
}

/// The same for tiles that have weights, whose tables take 32 times the memory.
pub(super) fn weighted_arrangements(tables: Tables) -> u64 {
    if tables == Tables::Large { 6_500_000 } else { 700_000 }
}

/// The most states in a table of the multi-tile metric.
pub(super) fn run_states(tables: Tables) -> u64 {
    if tables == Tables::Large { 1_000_000_000 } else { 60_000_000 }
}
