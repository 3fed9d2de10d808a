//! Bounding, watching and stopping a run.
//!
//! You give a search or a group [`Limits`]. It keeps to them through a [`Monitor`], reports
//! [`Progress`], and says in a [`Stopped`] why it ended early. The search crate exports the same
//! types.

mod limits;
mod memory;
mod monitor;
mod progress;
mod stopped;

pub use limits::{CancelHandle, Limits};
pub use monitor::Monitor;
pub use progress::{Effort, Progress, Task};
pub use stopped::{StopReason, Stopped};
