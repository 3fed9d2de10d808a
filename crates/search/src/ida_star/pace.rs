//! Raising the bound fast enough when costs take many values.

use quarterturn_core::Cost;

/// Iterations smaller than this cost too little to matter.
const SMALL: u64 = 4096;

/// An iteration that overshoots is given up at this many times the nodes of the one before.
const MOST_GROWTH: u64 = 12;

/// With many different costs, raising the bound to the next total adds only a few nodes, and the
/// time is quadratic. So while iterations fail to double, the bound is set ever farther past the
/// least that is possible (Sarkar, Chakrabarti, Ghose and De Sarkar, 1991), under a budget that
/// stops it from going much too far (Helmert, Lattimore, Lelis, Orseau and Sturtevant, 2019).
#[derive(Default)]
pub(super) struct Pace {
    /// How far past the least possible cost the next bound is.
    pub(super) overshoot: Cost,
    /// The size of the last iteration that ran to its end.
    pub(super) last_nodes: u64,
    iterations: u64,
}

impl Pace {
    /// The most nodes that the next iteration may take.
    pub(super) fn budget(&self) -> u64 {
        if self.overshoot == 0 {
            u64::MAX
        } else {
            self.last_nodes.max(SMALL).saturating_mul(MOST_GROWTH)
        }
    }

    /// Learns from an iteration of `nodes` nodes, after which the least possible cost rose by `step`.
    pub(super) fn finished(&mut self, nodes: u64, step: Cost) {
        self.iterations += 1;
        let matters = nodes >= SMALL || self.iterations >= SMALL / 64;
        // Well under double, since a puzzle with unit costs loses by skipping a bound.
        if matters && 2 * nodes < 3 * self.last_nodes {
            self.overshoot = self.overshoot.saturating_mul(2).max(step);
        } else if nodes > 4 * self.last_nodes {
            self.overshoot /= 2;
        }
        self.last_nodes = nodes;
    }

    pub(super) fn passed_budget(&mut self) {
        self.overshoot /= 4;
    }
}
