//! Where a solver's lower bounds come from, and how several share the memory.

use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_core::{Heuristic, NoHeuristic, Puzzle};

use super::{Plan, Tables};
use crate::heuristic::Max;
use crate::table::{TableCache, TableError};

/// A source of heuristics for a [`Solver`](super::Solver), which may give stronger ones as the searches
/// go on. A pair of sources is a source too: it gives the greater of their estimates, and shares the
/// memory between them. So is a reference to one, by which several solvers share its tables.
///
/// ```
/// use quarterturn::example::{Half, Lock};
/// use quarterturn::search::meta::{GrowingPerimeter, Planner, Solver};
///
/// let both = (Planner::patterns([Half::Low, Half::High]), GrowingPerimeter::new());
/// assert_eq!(Solver::new(&Lock::<6>).tables(&both).solve(&123_001)?.cost(), 7);
/// # Ok::<(), quarterturn::SolveError>(())
/// ```
pub trait Bounds<P: Puzzle> {
    /// What it gives.
    type Heuristic: Heuristic<P> + Clone;

    /// The heuristic to search with now.
    ///
    /// # Errors
    ///
    /// [`TableError`] if a table cannot be made within the request's limits.
    fn bound(&self, puzzle: &P, request: &Request) -> Result<Bound<Self::Heuristic>, TableError>;

    /// If its [large](Tables::Large) tables are saved and take long to load: for how many more nodes
    /// searches are to do without them, so that an easy position does not wait.
    fn nodes_before_loading(&self, _request: &Request) -> Option<u64> {
        None
    }

    /// Records that a search has taken this many more nodes, which may earn it stronger tables.
    fn spend(&self, _nodes: u64) {}

    /// The tables that it holds now.
    fn held(&self) -> Plan {
        Plan::default()
    }

    /// Whether it may yet want more memory than it holds. Another source then leaves it half.
    fn may_grow(&self) -> bool {
        false
    }

    /// Lets go of its tables, so that the next request takes them from its own cache.
    fn release(&self) {}
}

/// What a solver asks of its [`Bounds`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// What building and holding the tables may take.
    pub limits: Limits,
    /// Which tables are wanted.
    pub tables: &'a Tables,
    /// Where they are kept, if the solver was told.
    pub cache: Option<&'a TableCache>,
    /// The puzzle's fingerprint, if the solver was told of a cache.
    pub fingerprint: Option<&'a str>,
}

impl Request<'_> {
    /// The same request, with `bytes` less memory.
    #[must_use]
    pub fn reserve(&self, bytes: u64) -> Self {
        Self { limits: self.limits.clone().reserve(bytes), ..*self }
    }
}

/// What [`Bounds`] give for the next part of a search. It is also the source that always gives this
/// heuristic.
#[derive(Clone, Copy, Debug)]
pub struct Bound<H> {
    /// What to search with.
    pub heuristic: H,
    /// After how many nodes a stronger one will have been earned, if ever.
    pub nodes: Option<u64>,
}

impl<P: Puzzle, H: Heuristic<P> + Clone> Bounds<P> for Bound<H> {
    type Heuristic = H;

    fn bound(&self, _: &P, _: &Request) -> Result<Self, TableError> {
        Ok(Self { heuristic: self.heuristic.clone(), nodes: None })
    }
}

/// No source at all.
impl<P: Puzzle> Bounds<P> for () {
    type Heuristic = NoHeuristic;

    fn bound(&self, _: &P, _: &Request) -> Result<Bound<NoHeuristic>, TableError> {
        Ok(Bound { heuristic: NoHeuristic, nodes: None })
    }
}

impl<P: Puzzle, A: Bounds<P>, B: Bounds<P>> Bounds<P> for (A, B) {
    type Heuristic = Max<(A::Heuristic, B::Heuristic)>;

    fn bound(&self, puzzle: &P, request: &Request) -> Result<Bound<Self::Heuristic>, TableError> {
        let half = request.limits.memory_budget() / 2;
        let claim = |held: Plan, may_grow: bool| held.memory().max(if may_grow { half } else { 0 });
        let first =
            self.0.bound(puzzle, &request.reserve(claim(self.1.held(), self.1.may_grow())))?;
        let second =
            self.1.bound(puzzle, &request.reserve(claim(self.0.held(), self.0.may_grow())))?;
        Ok(Bound {
            heuristic: Max::new((first.heuristic, second.heuristic)),
            nodes: first.nodes.into_iter().chain(second.nodes).min(),
        })
    }

    fn nodes_before_loading(&self, request: &Request) -> Option<u64> {
        self.0.nodes_before_loading(request).max(self.1.nodes_before_loading(request))
    }

    fn spend(&self, nodes: u64) {
        self.0.spend(nodes);
        self.1.spend(nodes);
    }

    fn held(&self) -> Plan {
        self.0.held().beside(self.1.held())
    }

    fn may_grow(&self) -> bool {
        self.0.may_grow() || self.1.may_grow()
    }

    fn release(&self) {
        self.0.release();
        self.1.release();
    }
}

macro_rules! shared_by {
    ($pointer:ty) => {
        #[deny(clippy::missing_trait_methods)]
        impl<P: Puzzle, B: Bounds<P>> Bounds<P> for $pointer {
            type Heuristic = B::Heuristic;

            fn bound(
                &self,
                puzzle: &P,
                request: &Request,
            ) -> Result<Bound<B::Heuristic>, TableError> {
                (**self).bound(puzzle, request)
            }

            fn nodes_before_loading(&self, request: &Request) -> Option<u64> {
                (**self).nodes_before_loading(request)
            }

            fn spend(&self, nodes: u64) {
                (**self).spend(nodes);
            }

            fn held(&self) -> Plan {
                (**self).held()
            }

            fn may_grow(&self) -> bool {
                (**self).may_grow()
            }

            fn release(&self) {
                (**self).release();
            }
        }
    };
}

shared_by!(&B);
shared_by!(Arc<B>);
