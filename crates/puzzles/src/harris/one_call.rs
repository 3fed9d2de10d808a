//! The shortest way to solve or move a tray.

use quarterturn_core::{IllegalMove, Puzzle};
use quarterturn_search::Solution;

use super::{Goal, Rolling, Solver, Step, Tray, Unsolvable};
use crate::SolveError;
use crate::grid::Direction;

impl Tray {
    /// The fewest rolls that reach `goal`. For operators, counts, limits or shared tables, use a
    /// [`Solver`].
    ///
    /// # Errors
    ///
    /// [`SolveError`] if there is no way, or the default memory budget is too small.
    pub fn solve(&self, goal: &Goal) -> Result<Solution<Direction>, SolveError<Unsolvable>> {
        Solver::in_rolls(self, goal).solve()
    }

    /// The tray after `steps`, which are rolls or operators.
    ///
    /// # Errors
    ///
    /// Names the first step that cannot be made.
    pub fn after<S: Step>(&self, steps: &[S]) -> Result<Self, IllegalMove<S>> {
        let puzzle = Rolling::distinguishing(self, &Goal::default());
        Ok(puzzle.tray(&puzzle.replay(&puzzle.start(), steps.iter().copied())?))
    }
}
