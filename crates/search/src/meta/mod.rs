//! Solving without choosing: a [`Solver`] that picks its engine, and a [`Planner`] that picks its
//! tables.
//!
//! Both are made of the public engines and tables, so use those directly when you want to decide
//! for yourself, or to compare them.

mod candidate;
mod error;
mod growing;
mod guide;
mod plan;
mod planner;
mod solver;

pub use candidate::Image;
pub use error::SolverError;
pub use growing::Growing;
pub use guide::{Given, Guide, Stage};
pub use plan::Plan;
pub use planner::{Lookups, Planner};
pub use solver::Solver;

pub use crate::heuristic::UpTo;
