//! John Harris's rolling cubes: eight cubes in a 3x3 tray, where a move tips one into the gap.
//!
//! A [`Tray`] is a position, numbered or painted, and a [`Goal`] is a position with wildcards.
//! Lengths are counted in rolls or in [`Operator`]s. [`Solver`] finds shortest solutions, and
//! [`Rolling`] is the [`Puzzle`](quarterturn_core::Puzzle) for any engine.
//!
//! ```
//! use quarterturn_puzzles::harris::Problem;
//!
//! let (start, goal) = (Problem::Classic.start(), Problem::Classic.goal());
//! let solution = start.solve(&goal)?;
//! assert_eq!(solution.cost(), 36);
//! assert!(goal.is_met_by(&start.after(solution.moves())?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod goal;
mod guide;
mod notation;
mod one_call;
mod partition;
mod pattern;
mod pose;
mod position;
mod problem;
mod puzzle;
mod route;
mod solvability;
mod solver;
mod step;
mod symmetry;
mod tray;

pub use goal::Goal;
pub use notation::TrayError;
pub use position::Position;
pub use problem::Problem;
pub use puzzle::Rolling;
pub use solvability::Unsolvable;
pub use solver::Solver;
pub use step::{Operator, Step};
pub use tray::{Cube, Tray};
