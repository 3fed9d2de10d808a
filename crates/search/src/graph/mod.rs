//! The engines that keep every state they meet.

mod a_star;
mod bidirectional;
mod breadth_first;
mod explored;
mod optimal_paths;
mod wave;

pub use a_star::AStar;
pub use bidirectional::Bidirectional;
pub use breadth_first::BreadthFirst;
pub(crate) use explored::{Explored, heap_bytes};
