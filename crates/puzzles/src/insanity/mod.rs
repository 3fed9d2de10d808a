//! Instant Insanity: turn a row of coloured cubes so that each of its four long sides shows no
//! colour twice.
//!
//! [`Insanity`] is a set of [`Cube`]s and the [`Puzzle`](quarterturn_core::Puzzle) whose move is a
//! quarter turn of one of them. [`Solver`] counts the placements that solve it, and finds the
//! fewest turns to one.
//!
//! ```
//! use quarterturn_puzzles::insanity::{Insanity, Solver};
//!
//! let set: Insanity = "102300 210233 130120 103321".parse()?;
//! assert_eq!(Solver::new(&set).placements()?, 8);
//! assert!(set.after(set.solve()?.moves())?.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cube;
mod puzzle;
mod solver;
mod stacking;

pub use cube::{Cube, SetError};
pub use puzzle::{Insanity, Placement, Turn};
pub use solver::{Solver, Unsolvable};
