//! Proving that a start reaches no goal, which deepening alone never does where moves form cycles.

use quarterturn_core::Puzzle;
use quarterturn_core::control::Monitor;

use crate::graph::Explored;

/// The flood gets one state for this many nodes of the search, so it costs a few percent at most.
const NODES_PER_STATE: u64 = 256;

/// It waits until it may have this many states, and gives up at this many.
const FEWEST: usize = 1 << 8;
const MOST: usize = 1 << 20;

/// The states reachable from the starts, gathered a few at a time between iterations.
pub(super) struct Flood<'a, P: Puzzle> {
    puzzle: &'a P,
    starts: &'a [P::State],
    states: Option<Explored<P::State>>,
    expanded: usize,
    given_up: bool,
}

impl<'a, P: Puzzle> Flood<'a, P> {
    pub(super) fn new(puzzle: &'a P, starts: &'a [P::State]) -> Self {
        Self { puzzle, starts, states: None, expanded: 0, given_up: false }
    }

    /// Spreads as far as the search's effort has earned, and says whether that was everywhere
    /// without meeting a goal.
    pub(super) fn proves_unsolvable(&mut self, monitor: &Monitor) -> bool {
        let earned = usize::try_from(monitor.effort().nodes() / NODES_PER_STATE).unwrap_or(MOST);
        if self.given_up || earned < FEWEST {
            return false;
        }
        let states = self.states.get_or_insert_with(Explored::new);
        for start in self.starts {
            states.insert(start.clone());
        }
        while self.expanded < states.len() && states.len() <= earned {
            let state = states[self.expanded].clone();
            let within_limits =
                || monitor.charge(0).and(monitor.afford(2 * states.bytes(0))).is_ok();
            let may_go_on = !self.expanded.is_multiple_of(FEWEST) || within_limits();
            if self.puzzle.is_goal(&state) || states.len() > MOST || !may_go_on {
                (self.given_up, self.states) = (true, None);
                return false;
            }
            for mv in self.puzzle.moves(&state) {
                states.insert(self.puzzle.apply(&state, mv));
            }
            self.expanded += 1;
        }
        self.expanded == states.len()
    }
}
