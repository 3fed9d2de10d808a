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
pub(crate) use members::Shared;
pub use pattern_database::PatternDatabase;
pub(crate) use perimeter::{Extent, Outward};
pub use perimeter::{Hashed, Perimeter, Rim, StateKey};
pub use weighted::Weighted;
