//! Three puzzles, each a [`Puzzle`](quarterturn_core::Puzzle) for any engine, and each with a
//! solver that picks good tables. The solvers use only the public traits and engines.
//!
//! | Module | Puzzle | One call |
//! |---|---|---|
//! | [`sliding`] | The 15-puzzle, on any rectangle | [`Board::solve`](sliding::Board::solve) |
//! | [`harris`] | John Harris's eight rolling cubes | [`Tray::solve`](harris::Tray::solve) |
//! | [`insanity`] | Instant Insanity | [`Insanity::solve`](insanity::Insanity::solve) |
//!
//! They share the cube's rotations in [`cube`], and cells and directions in [`grid`], and
//! the ranking of a few pieces round a gap in [`placement`].

mod backtrack;
pub mod cube;
mod error;
pub mod grid;
pub mod harris;
pub mod insanity;
mod moves_error;
mod order;
pub mod placement;
mod plot;

#[cfg(feature = "serde")]
mod serialise;
pub mod sliding;
mod unsolvable;

pub use error::Unsuitable;
pub use plot::LayerPlot;
