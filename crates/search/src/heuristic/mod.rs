//! Heuristics made of tables, and ways to combine heuristics.

mod additive;
mod any;
mod combine;
mod members;
mod pattern_database;
mod perimeter;
mod weighted;

pub use additive::Additive;
pub use any::{AnyHeuristic, AnyMemo};
pub use combine::{Max, Sum};
pub use members::UpTo;
pub use pattern_database::PatternDatabase;
pub use perimeter::{Hashed, Perimeter, StateKey};
pub(crate) use perimeter::{Outward, Wish};
pub use weighted::Weighted;
