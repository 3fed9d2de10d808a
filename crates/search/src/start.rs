//! Checking the states that a run begins from.

use quarterturn_core::Puzzle;
use quarterturn_core::control::{Monitor, StopReason, Stopped};

/// `start` as `puzzle` holds it.
pub(crate) fn own_start<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    monitor: &Monitor,
) -> Result<P::State, Stopped> {
    puzzle.own_state(start).ok_or_else(|| monitor.stop(StopReason::ForeignState))
}
