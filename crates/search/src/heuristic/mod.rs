//! Heuristics made of tables, and ways to combine heuristics.

mod additive;
mod combine;
mod pattern_database;
mod weighted;

pub use additive::Additive;
pub use combine::{Max, Sum};
pub use pattern_database::PatternDatabase;
pub use weighted::{Factor, Weighted};
