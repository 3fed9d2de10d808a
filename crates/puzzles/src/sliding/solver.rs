//! Optimal solving with tables chosen for the board.

use std::sync::OnceLock;

use quarterturn_core::SkipUndo;
use quarterturn_search::{Count, IdaStar, Limits, Solution, Stopped, TableCache};

use super::tables::Guide;
use super::tiles::sealed::Storage;
use super::{Board, Manhattan, Packed16, Packed25, Sliding, Tables, Unsolvable};
use crate::SolveError;
use crate::grid::Direction;

type Error = SolveError<Unsolvable>;

/// Finds shortest solutions of any number of boards that have one goal.
///
/// It checks that a board is solvable, prepares its tables the first time that it needs them, and
/// runs [`IdaStar`]. Boards of up to 25 cells get zero-aware additive pattern databases and an
/// [`Automaton`](quarterturn_search::Automaton). Larger ones get the [`Manhattan`] distance, which
/// is enough only near the goal, so give them a time limit.
///
/// ```
/// use quarterturn_puzzles::sliding::{Board, Goal, Solver};
/// use quarterturn_search::Limits;
///
/// let goal = Board::solved("3x3".parse()?, Goal::BlankFirst);
/// let solver = Solver::new(&goal).limits(Limits::new().threads(1));
///
/// let board: Board = "8 7 6 / 5 4 3 / 2 1 0".parse()?;
/// assert_eq!(solver.solve(&board)?.cost(), 28);
/// assert_eq!(solver.count(&board)?.solutions(), solver.solutions(&board)?.count() as u128);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver {
    goal: Board,
    tables: Tables,
    cache: TableCache,
    limits: Limits,
    prepared: OnceLock<Prepared>,
}

#[derive(Debug)]
enum Prepared {
    UpTo16(Guide<Packed16, 3>),
    UpTo25(Guide<Packed25, 5>),
    Any(Sliding<Board>, Manhattan),
}

/// Evaluates `$call` with the search and the start state that suit the board, whatever their types.
macro_rules! with_search {
    ($solver:ident, $board:ident, |$search:ident, $start:ident| $call:expr) => {{
        $board.check_reaches(&$solver.goal)?;
        let limits = $solver.limits.clone().started();
        match $solver.prepared(&limits)? {
            Prepared::UpTo16(Guide { puzzle, heuristic, automaton }) => {
                let $search =
                    IdaStar::new(puzzle).heuristic(heuristic).pruner(automaton).limits(limits);
                let $start = &Packed16::from_board($board);
                $call
            }
            Prepared::UpTo25(Guide { puzzle, heuristic, automaton }) => {
                let $search =
                    IdaStar::new(puzzle).heuristic(heuristic).pruner(automaton).limits(limits);
                let $start = &Packed25::from_board($board);
                $call
            }
            Prepared::Any(puzzle, heuristic) => {
                let $search =
                    IdaStar::new(puzzle).heuristic(heuristic).pruner(SkipUndo).limits(limits);
                let $start = $board;
                $call
            }
        }
    }};
}

impl Solver {
    /// A solver towards `goal`, with small tables in memory and the default limits.
    pub fn new(goal: &Board) -> Self {
        Self {
            goal: goal.clone(),
            tables: Tables::Small,
            cache: TableCache::in_memory(),
            limits: Limits::new(),
            prepared: OnceLock::new(),
        }
    }

    /// Sets the size of the tables.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, prepared: OnceLock::new(), ..self }
    }

    /// Sets where tables are kept.
    pub fn cache(self, cache: &TableCache) -> Self {
        Self { cache: cache.clone(), ..self }
    }

    /// Sets the limits of each call. Those on time and memory cover the tables too.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Builds or loads the tables now, instead of with the first board.
    ///
    /// # Errors
    ///
    /// [`SolveError::Stopped`] if that passes a limit.
    pub fn prepare(&self) -> Result<(), Error> {
        self.prepared(&self.limits.clone().started()).map(drop)
    }

    /// The shortest solution that comes first in the order `U`, `D`, `L`, `R`. Its effort is that
    /// of the search, without the tables.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the board is unsolvable or of the wrong size, or a limit is passed.
    pub fn solve(&self, board: &Board) -> Result<Solution<Direction>, Error> {
        with_search!(self, board, |search, start| search.solve(start).map_err(SolveError::solvable))
    }

    /// The number of shortest solutions.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, board: &Board) -> Result<Count, Error> {
        with_search!(self, board, |search, start| search.count(start).map_err(SolveError::solvable))
    }

    /// Every shortest solution, lazily. If a limit stops the listing, its last item says so.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solutions(
        &self,
        board: &Board,
    ) -> Result<impl Iterator<Item = Result<Solution<Direction>, Stopped>> + use<'_>, Error> {
        let listing: Box<dyn Iterator<Item = _> + Send> =
            with_search!(self, board, |search, start| Box::new(search.solutions(start)));
        Ok(listing)
    }

    fn prepared(&self, limits: &Limits) -> Result<&Prepared, Error> {
        if let Some(prepared) = self.prepared.get() {
            return Ok(prepared);
        }
        let (goal, size) = (&self.goal, self.goal.size);
        let is_line = size.width() == 1 || size.height() == 1;
        let prepared = if is_line || size.cell_count() > Packed25::MAX_CELLS {
            let puzzle = Sliding::fitting(goal);
            let manhattan = Manhattan::new(&puzzle);
            Prepared::Any(puzzle, manhattan)
        } else if size.cell_count() > Packed16::MAX_CELLS {
            Prepared::UpTo25(Guide::build(goal, self.tables, &self.cache, limits)?)
        } else {
            Prepared::UpTo16(Guide::build(goal, self.tables, &self.cache, limits)?)
        };
        Ok(self.prepared.get_or_init(|| prepared))
    }
}
