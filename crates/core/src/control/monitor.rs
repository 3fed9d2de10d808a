//! Holds one run to its limits. Every engine's threads report here.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Instant;

use super::{CancelHandle, Effort, Limits, Progress, StopReason, Stopped, Task};
use crate::Cost;

const REPORT_MILLIS: u128 = 100;

/// Holds one run to its [`Limits`]. Every engine has one, and so can an algorithm of your own.
/// Threads share it by reference.
///
/// ```
/// use quarterturn::search::{Limits, Monitor, StopReason, Task};
///
/// let monitor = Monitor::new(&Limits::new().nodes(1000), Task::Search);
/// let stopped = (0..).try_for_each(|_batch| monitor.charge(100)).unwrap_err();
/// assert_eq!((stopped.reason(), stopped.effort().nodes()), (StopReason::Nodes, 1100));
/// ```
#[derive(Debug)]
pub struct Monitor {
    limits: Limits,
    task: Task,
    started: Instant,
    nodes: AtomicU64,
    expanded: AtomicU64,
    reopened: AtomicU64,
    stored: AtomicU64,
    depth: AtomicU32,
    /// The last period of `REPORT_MILLIS` in which progress was reported.
    reported: AtomicU64,
}

impl Monitor {
    /// Starts the clock.
    pub fn new(limits: &Limits, task: Task) -> Self {
        Self {
            limits: limits.clone().started(),
            task,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            expanded: AtomicU64::new(0),
            reopened: AtomicU64::new(0),
            stored: AtomicU64::new(0),
            depth: AtomicU32::new(0),
            reported: AtomicU64::new(0),
        }
    }

    /// The run's limits, [started](Limits::started), so that a part of the run which is given them
    /// shares its time.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        Effort {
            nodes: self.nodes.load(Relaxed),
            elapsed: self.started.elapsed(),
            expanded: self.expanded.load(Relaxed),
            reopened: self.reopened.load(Relaxed),
            stored: self.stored.load(Relaxed),
        }
    }

    /// Counts this many more states as `expanded`, and notes that `stored` are held now.
    pub fn count_expanded(&self, expanded: u64, stored: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.stored.fetch_max(stored, Relaxed);
    }

    /// Counts a state as queued again after it was expanded.
    pub fn count_reopened(&self) {
        self.reopened.fetch_add(1, Relaxed);
    }

    /// Counts nodes without looking at any limit, as for the last ones of a finished run.
    /// Returns the total so far.
    pub fn count(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// Counts nodes, and checks the limits that run out with time.
    ///
    /// # Errors
    ///
    /// [`Stopped`] by nodes, time or cancelling.
    pub fn charge(&self, nodes: u64) -> Result<(), Stopped> {
        let total = self.count(nodes);
        if self.limits.progress.is_some() {
            let period = (self.started.elapsed().as_millis() / REPORT_MILLIS) as u64;
            if self.reported.fetch_max(period, Relaxed) < period {
                self.report();
            }
        }
        if self.limits.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            Err(self.stop(StopReason::Cancelled))
        } else if self.limits.nodes.is_some_and(|limit| total > limit) {
            Err(self.stop(StopReason::Nodes))
        } else if self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(self.stop(StopReason::Time))
        } else {
            Ok(())
        }
    }

    /// Records that everything below `depth` is done, and asks leave to work on it.
    ///
    /// # Errors
    ///
    /// [`Stopped`] by depth, or as for [`charge`](Self::charge).
    pub fn reach(&self, depth: Cost) -> Result<(), Stopped> {
        self.depth.fetch_max(depth, Relaxed);
        if self.limits.depth.is_some_and(|limit| depth > limit) {
            return Err(self.stop(StopReason::Depth));
        }
        self.report();
        self.charge(0)
    }

    /// Asks leave to hold `needed` bytes in all.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if that is over the budget.
    pub fn afford(&self, needed: u64) -> Result<(), Stopped> {
        let needed = needed.saturating_add(self.limits.reserved);
        let budget = self.limits.whole_memory_budget();
        if needed > budget { Err(self.stop(StopReason::Memory { needed, budget })) } else { Ok(()) }
    }

    /// The report of a run that ends here, for `reason`.
    pub fn stop(&self, reason: StopReason) -> Stopped {
        let lower_bound = if self.task == Task::Search { self.depth.load(Relaxed) } else { 0 };
        Stopped { reason, task: self.task, lower_bound, effort: self.effort() }
    }

    fn report(&self) {
        if let Some(callback) = &self.limits.progress {
            let depth = self.depth.load(Relaxed);
            callback(&Progress { task: self.task, depth, effort: self.effort() });
        }
    }
}
