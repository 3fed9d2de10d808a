//! Counting placements, and finding the fewest turns.

use quarterturn_search::{AStar, BreadthFirst, Limits, Solution, Stopped, Unsolved};

use super::puzzle::Sides;
use super::stacking::{QuarterTurns, Stacking};
use super::{Insanity, Turn};
use crate::SolveError;

/// Why a set has no solution.
///
/// ```
/// use quarterturn_puzzles::insanity::Insanity;
///
/// let error = "001111 110000 010101".parse::<Insanity>()?.solve().unwrap_err();
/// assert_eq!(error.to_string(), "no solution: each side needs 3 different colours, and the set has 2");
/// # Ok::<(), quarterturn_puzzles::insanity::SetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// There are fewer colours than cubes.
    #[error("each side needs {cubes} different colours, and the set has {colours}")]
    TooFewColours {
        /// The number of cubes.
        cubes: usize,
        /// The number of colours.
        colours: usize,
    },
    /// A search through every placement found none.
    #[error("every placement of the cubes shows some colour twice on one side")]
    NoPlacement,
}

/// Solves a set under limits. The work grows exponentially with the number of cubes.
///
/// ```
/// use quarterturn_puzzles::insanity::{Insanity, Solver};
/// use quarterturn_search::Limits;
///
/// let set: Insanity = "103201 031121 302311 310112".parse()?;
/// let solver = Solver::new(&set).limits(Limits::new().threads(1));
/// assert_eq!(solver.placements()?, 8);
/// assert!(solver.solve()?.cost() <= 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<'a> {
    set: &'a Insanity,
    limits: Limits,
}

impl<'a> Solver<'a> {
    /// A solver with the default limits.
    pub fn new(set: &'a Insanity) -> Self {
        Self { set, limits: Limits::new() }
    }

    /// Sets the limits of each call.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The fewest quarter turns that solve the set from the way that it lies.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if no placement solves it, or a limit is passed.
    pub fn solve(&self) -> Result<Solution<Turn>, SolveError<Unsolvable>> {
        self.check_colours().map_err(SolveError::Unsolvable)?;
        let stacking = Stacking(self.set);
        let search = AStar::new(&stacking).metric(QuarterTurns).limits(self.limits.clone());
        let row = search.solve(&Sides::default()).map_err(|unsolved| match unsolved {
            Unsolved::Unsolvable => SolveError::Unsolvable(Unsolvable::NoPlacement),
            Unsolved::Stopped(stopped) => stopped.into(),
        })?;
        let turns = row.moves().iter().enumerate().flat_map(|(cube, rotation)| {
            rotation.quarter_turns().iter().map(move |&quarter| Turn::new(cube, quarter))
        });
        Ok(Solution::new(turns.collect(), row.cost(), row.effort()))
    }

    /// How many of the 24^n placements of the n cubes solve the set. To list them, call
    /// [`goals`](quarterturn_core::ListedGoals::goals) on it.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if a limit is passed.
    pub fn placements(&self) -> Result<u128, Stopped> {
        if self.check_colours().is_err() {
            return Ok(0);
        }
        let stacking = Stacking(self.set);
        match BreadthFirst::new(&stacking)
            .limits(self.limits.clone().depth(None))
            .count(&Sides::default())
        {
            Ok(count) => Ok(count.solutions()),
            Err(Unsolved::Unsolvable) => Ok(0),
            // The engine's bound counts cubes set down, which says nothing of turns.
            Err(Unsolved::Stopped(stopped)) => Err(stopped.with_lower_bound(0)),
        }
    }

    fn check_colours(&self) -> Result<(), Unsolvable> {
        let (cubes, colours) = (self.set.cubes().len(), self.set.colour_count());
        if colours < cubes { Err(Unsolvable::TooFewColours { cubes, colours }) } else { Ok(()) }
    }
}

impl Insanity {
    /// The fewest quarter turns that solve the set. For limits, use a [`Solver`].
    ///
    /// # Errors
    ///
    /// [`SolveError`] if no placement solves it, or the default memory budget is too small.
    pub fn solve(&self) -> Result<Solution<Turn>, SolveError<Unsolvable>> {
        Solver::new(self).solve()
    }
}
