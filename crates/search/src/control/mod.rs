//! Bounding, watching and stopping a run.

mod limits;
mod monitor;
mod progress;
mod stopped;

pub use limits::{CancelHandle, Limits};
pub use monitor::Monitor;
pub use progress::{Effort, Progress, Task};
pub use stopped::{StopReason, Stopped};
