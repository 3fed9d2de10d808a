//! What a solver is told that does not change its type.

use quarterturn_core::control::{Limits, Stopped, Task};
use quarterturn_core::{Cost, Factor};

use super::Tables;
use crate::table::TableCache;

/// What the caller may change from one call to the next.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) limits: Limits,
    pub(super) factor: Factor,
    pub(super) least_cost: Cost,
    pub(super) cost_step: Cost,
    pub(super) cache: Option<TableCache>,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            factor: Factor::ONE,
            least_cost: 0,
            cost_step: 1,
            cache: None,
        }
    }
}

/// What belongs to the puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) tables: Tables,
    pub(super) fingerprint: Option<String>,
    pub(super) units: Units,
    /// The bytes that the solver holds beside its tables.
    pub(super) held_bytes: u64,
    pub(super) learnt_length: u32,
    pub(super) has_transpositions: bool,
}

/// How the costs of the puzzle that is searched become those that the caller counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    /// What one unit costs in the search.
    pub(super) size: Cost,
    /// The units of every solution that the search does not see.
    pub(super) extra: Cost,
}

impl Default for Units {
    fn default() -> Self {
        Self { size: 1, extra: 0 }
    }
}

impl Units {
    pub(super) fn of(self, cost: Cost) -> Cost {
        cost.div_ceil(self.size).saturating_add(self.extra)
    }

    /// The greatest cost in the search that comes to at most `units`, if any does.
    pub(super) fn most_cost(self, units: Cost) -> Option<Cost> {
        Some(units.checked_sub(self.extra)?.saturating_mul(self.size))
    }

    pub(super) fn stopped(self, stopped: Stopped) -> Stopped {
        let has_bound = stopped.task() == Task::Search || stopped.lower_bound() > 0;
        if has_bound { stopped.with_lower_bound(self.of(stopped.lower_bound())) } else { stopped }
    }
}
