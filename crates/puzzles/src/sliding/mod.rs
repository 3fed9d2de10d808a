//! Sliding tiles on any rectangle: the 8-puzzle, the 15-puzzle and their kin.
//!
//! [`Board`] is a position, and [`Solver`] finds its shortest solutions. To run an engine or a
//! heuristic of your own, use [`Sliding`], which is the [`Puzzle`](quarterturn_core::Puzzle).
//!
//! ```
//! use quarterturn_puzzles::sliding::Board;
//!
//! let board: Board = "8 6 7 / 2 5 4 / 3 0 1".parse()?;
//! let solution = board.solve()?;
//! assert_eq!(solution.cost(), 31);
//! assert_eq!(board.after(solution.moves())?, "1 2 3 / 4 5 6 / 7 8 0".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod manhattan;
mod notation;
mod one_call;
mod partition;
mod pattern;
mod puzzle;
mod solvability;
mod solver;
mod tables;
mod tiles;

pub use board::{Board, BoardError, Goal, Tile};
pub use manhattan::Manhattan;
pub use notation::{LineError, read_boards};
pub use puzzle::Sliding;
pub use solvability::Unsolvable;
pub use solver::Solver;
pub use tables::Tables;
pub use tiles::{Packed16, Packed25, Tiles};
