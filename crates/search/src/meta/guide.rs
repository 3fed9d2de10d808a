//! Where a solver's heuristic comes from.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quarterturn_core::control::Limits;
use quarterturn_core::{Heuristic, ListedGoals, Puzzle, Reversible};

use crate::heuristic::Perimeter;
use crate::table::TableError;

/// The states of the first perimeter, and how many times as many each later one may have.
const FIRST_PERIMETER: u64 = 1 << 13;
const GROWTH: u64 = 8;

/// A source of heuristics for a [`Solver`](super::Solver), which may give stronger ones as the
/// search goes on: [`Given`], [`Growing`], or a reference to a [`Planner`](super::Planner). No other
/// can be written.
pub trait Guide<P: Puzzle> {
    /// What it gives.
    type Heuristic: Heuristic<P> + Clone;

    /// The heuristic to use now. Unless it `may_grow`, no stronger one is built for the nodes spent.
    #[doc(hidden)]
    fn stage(&self, limits: &Limits, may_grow: bool) -> Result<Stage<Self::Heuristic>, TableError>;

    /// Records that a search has taken this many more nodes.
    #[doc(hidden)]
    fn spend(&self, _nodes: u64) {}
}

#[derive(Debug)]
pub struct Stage<H> {
    pub(super) heuristic: H,
    /// The memory of its tables.
    pub(super) bytes: u64,
    /// After how many nodes to ask again, if ever.
    pub(super) nodes: Option<u64>,
}

/// The [`Guide`] that is one heuristic, from [`Solver::heuristic`](super::Solver::heuristic).
#[derive(Clone, Copy, Debug)]
pub struct Given<H>(pub(super) H);

impl<P: Puzzle, H: Heuristic<P> + Clone> Guide<P> for Given<H> {
    type Heuristic = H;

    fn stage(&self, _: &Limits, _: bool) -> Result<Stage<H>, TableError> {
        Ok(Stage { heuristic: self.0.clone(), bytes: 0, nodes: None })
    }
}

/// The [`Guide`] that is a [`Perimeter`] about as large as the searches so far, from
/// [`Solver::perimeter`](super::Solver::perimeter).
#[derive(Debug)]
pub struct Growing<'a, P> {
    puzzle: &'a P,
    so_far: Mutex<SoFar>,
}

#[derive(Clone, Debug, Default)]
struct SoFar {
    perimeter: Option<Perimeter>,
    /// The most states that it was allowed.
    states: u64,
    spent: u64,
}

impl<'a, P> Growing<'a, P> {
    pub(super) fn new(puzzle: &'a P) -> Self {
        Self { puzzle, so_far: Mutex::default() }
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Reversible + ListedGoals> Guide<P> for Growing<'_, P> {
    type Heuristic = Perimeter;

    fn stage(&self, limits: &Limits, may_grow: bool) -> Result<Stage<Perimeter>, TableError> {
        // The search may need the other half.
        let limits = limits.clone().reserve(limits.memory_budget() / 2);
        let SoFar { mut perimeter, mut states, spent } = self.so_far().clone();
        // A state of a perimeter costs about as much as a node, and there are fewer than allowed.
        let due = |states: u64| states * GROWTH / 2;
        let can_grow = |perimeter: &Perimeter, states| {
            may_grow && !perimeter.is_complete() && states < limits.memory_budget() / 2
        };
        while perimeter.as_ref().is_none_or(|held| can_grow(held, states) && spent >= due(states)) {
            states = (states * GROWTH).max(FIRST_PERIMETER);
            drop((perimeter.take(), self.so_far().perimeter.take()));
            perimeter = Some(Perimeter::new(self.puzzle, states, &limits)?);
            let mut so_far = self.so_far();
            (so_far.perimeter, so_far.states) = (perimeter.clone(), states);
        }
        let heuristic = perimeter.expect("the loop ends only with a perimeter");
        let nodes = can_grow(&heuristic, states).then(|| due(states) - spent);
        Ok(Stage { bytes: heuristic.memory(), heuristic, nodes })
    }

    fn spend(&self, nodes: u64) {
        self.so_far().spent += nodes;
    }
}
