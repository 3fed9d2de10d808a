//! Heuristics that need no tables.

mod linear_conflicts;
mod manhattan;

pub use linear_conflicts::LinearConflicts;
pub use manhattan::Manhattan;
