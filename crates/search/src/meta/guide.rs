//! Where a solver's heuristic comes from.

use quarterturn_core::control::Limits;
use quarterturn_core::{Heuristic, Puzzle};

use crate::table::TableError;

/// A source of heuristics for a [`Solver`](super::Solver), which may give stronger ones as the
/// search goes on. [`Given`], [`Growing`](super::Growing) and [`Planner`](super::Planner) are guides.
/// Write your own to combine them.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::Limits;
/// use quarterturn::search::meta::{Growing, Guide};
///
/// let growing = Growing::new();
/// let first = growing.stage(&Lock::<6>, &Limits::new(), true)?;
/// Guide::<Lock<6>>::spend(&growing, 10_000_000);
/// let second = growing.stage(&Lock::<6>, &Limits::new(), true)?;
/// assert!(second.heuristic.radius() > first.heuristic.radius());
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
pub trait Guide<P: Puzzle> {
    /// What it gives.
    type Heuristic: Heuristic<P> + Clone;

    /// The heuristic to use now. Unless it `may_grow`, no stronger one is built for the nodes spent.
    ///
    /// # Errors
    ///
    /// [`TableError`] if a table cannot be made within `limits`.
    fn stage(
        &self,
        puzzle: &P,
        limits: &Limits,
        may_grow: bool,
    ) -> Result<Stage<Self::Heuristic>, TableError>;

    /// Records that a search has taken this many more nodes.
    fn spend(&self, _nodes: u64) {}
}

/// What a [`Guide`] gives for the next part of a search.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stage<H> {
    /// What to search with.
    pub heuristic: H,
    /// The memory of its tables.
    pub bytes: u64,
    /// After how many nodes to ask again, if ever.
    pub nodes: Option<u64>,
}

impl<H> Stage<H> {
    /// The stage that has these fields.
    pub fn new(heuristic: H, bytes: u64, nodes: Option<u64>) -> Self {
        Self { heuristic, bytes, nodes }
    }
}

impl<P: Puzzle, G: Guide<P>> Guide<P> for &G {
    type Heuristic = G::Heuristic;

    fn stage(
        &self,
        puzzle: &P,
        limits: &Limits,
        may_grow: bool,
    ) -> Result<Stage<G::Heuristic>, TableError> {
        (**self).stage(puzzle, limits, may_grow)
    }

    fn spend(&self, nodes: u64) {
        (**self).spend(nodes);
    }
}

/// The [`Guide`] that is one heuristic, from [`Solver::heuristic`](super::Solver::heuristic).
#[derive(Clone, Copy, Debug)]
pub struct Given<H>(pub(super) H);

impl<P: Puzzle, H: Heuristic<P> + Clone> Guide<P> for Given<H> {
    type Heuristic = H;

    fn stage(&self, _: &P, _: &Limits, _: bool) -> Result<Stage<H>, TableError> {
        Ok(Stage::new(self.0.clone(), 0, None))
    }
}
