//! Sliding tiles on any graph.

mod assignment;
mod group;
mod isomorphism;
mod layout;
mod parts;
mod puzzle;
mod shape;
mod solver;
mod wilson;

pub use isomorphism::Isomorphism;
pub use puzzle::{Arrangement, GraphPuzzle};
pub use shape::Graph;
pub use wilson::Wilson;
