//! What the built-in solvers return in place of a solution.

use quarterturn_search::meta::SolverError;
use quarterturn_search::{LayersError, Limits, Monitor, StopReason, Stopped, TableError, Task};

use crate::grid::Size;

/// Why a built-in solver gave no solution. `Reason` is that puzzle's list of invariants.
///
/// ```
/// use quarterturn::sliding::Board;
/// use quarterturn::SolveError;
///
/// let swapped: Board = "1 2 3 / 4 5 6 / 8 7 0".parse()?;
/// assert!(matches!(swapped.solve(), Err(SolveError::Unsolvable(_))));
/// # Ok::<(), quarterturn::sliding::BoardError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError<Reason> {
    /// It is proved that there is no solution.
    #[error("no solution: {0}")]
    Unsolvable(Reason),
    /// A limit ended the search or the building of a table.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A board has another size than its goal.
    #[error("the board is {board} but the goal is {goal}")]
    WrongSize {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
    /// Operators were asked for with the gap out of the centre, in the start or in the goal.
    #[error(
        "operators begin and end with the gap in the centre of a 3x3 tray; solve this tray in rolls"
    )]
    GapOffCentre,
    /// Pattern databases were asked for on a board that has none.
    #[error(
        "a {size} board has no tables; they are for up to 25 cells, in two rows and columns or more"
    )]
    NoTables {
        /// The board's size.
        size: Size,
    },
    /// A table could not be made, for another reason than a limit.
    #[error(transparent)]
    Table(TableError),
    /// A count of layers failed, for another reason than a limit.
    #[error(transparent)]
    Layers(LayersError),
}

impl<Reason> From<LayersError> for SolveError<Reason> {
    fn from(error: LayersError) -> Self {
        match error {
            LayersError::Stopped(stopped) => Self::Stopped(stopped),
            other => Self::Layers(other),
        }
    }
}

impl<Reason> From<TableError> for SolveError<Reason> {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Stopped(stopped) => Self::Stopped(stopped),
            other => Self::Table(other),
        }
    }
}

impl<Reason> SolveError<Reason> {
    /// What an engine said of a position that passed its puzzle's solvability check.
    pub(crate) fn solvable(error: impl Into<SolverError>) -> Self {
        match error.into() {
            SolverError::Stopped(stopped) => Self::Stopped(stopped),
            SolverError::Table(error) => Self::Table(error),
            error => unreachable!("a position that breaks no invariant has a solution: {error}"),
        }
    }
}

/// The refusal of a space of `states` states that is too large to be given ranks at all.
pub(crate) fn too_many_to_rank(states: u64, limits: &Limits) -> LayersError {
    let reason = StopReason::Memory { needed: states / 8, budget: limits.memory_budget() };
    Monitor::new(limits, Task::Layers).stop(reason).into()
}
