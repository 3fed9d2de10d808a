//! Why a solver gave no solution.

use quarterturn_core::control::Stopped;

use crate::solution::Unsolved;
use crate::table::TableError;

/// Why a [`Solver`](super::Solver) gave no solution.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// It is proved that there is none.
    #[error("no goal can be reached")]
    Unsolvable,
    /// A limit ended the search or the building of a table, and there may be one.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A table could not be made, for another reason than a limit.
    #[error(transparent)]
    Table(TableError),
}

impl From<Unsolved> for SolverError {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::Unsolvable => Self::Unsolvable,
            Unsolved::Stopped(stopped) => Self::Stopped(stopped),
        }
    }
}

impl From<TableError> for SolverError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Stopped(stopped) => Self::Stopped(stopped),
            other => Self::Table(other),
        }
    }
}
