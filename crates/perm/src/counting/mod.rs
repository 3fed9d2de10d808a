//! Counting under symmetry: Burnside's lemma and Pólya's theorem.

mod classes;
mod cycle_index;
mod cycle_types;
mod orbits;

pub use cycle_index::CycleIndex;
