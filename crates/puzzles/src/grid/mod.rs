//! Rectangles of cells, and moves between neighbours.

mod direction;
mod isometry;
mod size;

pub(crate) use direction::Directions;
pub use direction::{Direction, DirectionError};
pub(crate) use isometry::Isometry;
pub use size::{Cell, Size, SizeError};
