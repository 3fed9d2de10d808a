//! Choosing an engine to count layers.

use quarterturn_core::control::{Limits, StopReason};
use quarterturn_core::{ListedGoals, Packed, Ranked, Reversible};

use crate::enumeration::Enumeration;
use crate::frontier::Frontier;
use crate::layers::{Job, Layers, LayersError};

type Counted<Position> = Result<Layers<Position>, LayersError>;

/// Frontier search gets a node for each this many states, which is a small part of what bit arrays
/// would take.
const STATES_PER_NODE: u64 = 2500;

/// A frontier search of fewer nodes is not worth trying first.
const FEW_NODES: u64 = 100_000;

/// Counts how many states lie at each distance from the goals, with whichever engine is cheaper.
///
/// A whole space is counted in bit arrays, by [`Enumeration`]. A limit on depth may leave so few
/// states that [`Frontier`] search is quicker, or is all that fits, and then that is used.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{LayerCounter, Limits};
///
/// assert_eq!(LayerCounter::new().count(&Lock::<3>)?.depth(), 15);
/// let near = LayerCounter::new().limits(Limits::new().depth(2)).count(&Lock::<9>)?;
/// assert_eq!(near.counts(), [1, 18, 162]);
/// # Ok::<(), quarterturn::search::LayersError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
#[doc(alias("gods_algorithm", "gods_number", "growth function", "distance distribution"))]
pub struct LayerCounter {
    limits: Limits,
    job: Job,
    is_frontier_only: bool,
}

impl LayerCounter {
    /// A count with the default limits, no files and no cluster.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the checkpoints, the disk and the cluster.
    pub fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// Sets whether to use frontier search whatever the size.
    pub fn frontier_only(self, is_frontier_only: bool) -> Self {
        Self { is_frontier_only, ..self }
    }

    /// The layers of `puzzle`. Bit arrays go by the blocks that it [offers](Ranked::as_blocks).
    ///
    /// # Errors
    ///
    /// [`LayersError`] if a limit is passed before the first layer, or a file or the cluster fails.
    pub fn count<P>(&self, puzzle: &P) -> Counted<P::State>
    where
        P: Ranked + Reversible + ListedGoals + Packed,
    {
        self.choose(
            puzzle.rank_count(),
            &|limits, job| Frontier::new(puzzle).limits(limits).layers_with(puzzle.goals(), job),
            &|limits, job| Enumeration::by_offer(puzzle, job).limits(limits).layers_with(job),
        )
    }

    /// The layers of a space of at most `states` states, for which the two engines need different
    /// puzzles. `near` is to run frontier search and `whole` an enumeration, under the limits and
    /// the job that they are given.
    ///
    /// # Errors
    ///
    /// That of the last to be run.
    pub fn choose<Position>(
        &self,
        states: u64,
        near: &dyn Fn(Limits, &Job) -> Counted<Position>,
        whole: &dyn Fn(Limits, &Job) -> Counted<Position>,
    ) -> Counted<Position> {
        let (limits, job) = (self.limits.clone().started(), &self.job);
        let near = |limits| Ok(near(limits, job)?.out_of(states));
        if self.is_frontier_only {
            return near(limits);
        } else if limits.depth_budget().is_none() {
            return whole(limits, job);
        }
        let patience = states / STATES_PER_NODE;
        if patience >= FEW_NODES {
            let nodes = limits.node_budget().map_or(patience, |nodes| nodes.min(patience));
            let trial = near(limits.clone().nodes(nodes));
            if !matches!(reason(&trial), Some(StopReason::Nodes | StopReason::Memory { .. })) {
                return trial;
            }
            // With more states than can be ranked, what the trial counted is the best there is.
            if states == u64::MAX {
                return trial;
            }
        }
        let counted = whole(limits.clone(), job);
        let is_refused =
            matches!(reason(&counted), Some(StopReason::Memory { .. } | StopReason::Disk { .. }));
        if counted.is_err() && is_refused { near(limits) } else { counted }
    }
}

fn reason<Position>(counted: &Counted<Position>) -> Option<StopReason> {
    match counted {
        Ok(layers) => layers.stopped().map(|stopped| stopped.reason()),
        Err(LayersError::Stopped(stopped)) => Some(stopped.reason()),
        Err(_) => None,
    }
}
