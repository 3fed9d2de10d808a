//! The shortest way to solve or move a board.

use quarterturn_core::{IllegalMove, Puzzle};
use quarterturn_search::Solution;

use super::{Board, Goal, Sliding, Solver, Unsolvable};
use crate::SolveError;
use crate::grid::Direction;

impl Board {
    /// A shortest way to the solved board with the blank last. For another goal, for limits, or to
    /// share tables among many boards, use a [`Solver`].
    ///
    /// # Errors
    ///
    /// [`SolveError`] if there is none, or the default memory budget is too small.
    pub fn solve(&self) -> Result<Solution<Direction>, SolveError<Unsolvable>> {
        Solver::new(&Self::solved(self.size, Goal::BlankLast)).solve(self)
    }

    /// The board after `moves`.
    ///
    /// # Errors
    ///
    /// Names the first move for which there is no tile.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, IllegalMove<Direction>> {
        Sliding::<Self>::fitting(self).replay(self, moves.iter().copied())
    }
}
