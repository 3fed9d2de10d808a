//! An enumeration's count of layers.

use quarterturn_core::control::{Limits, Monitor, Stopped};
use quarterturn_core::{AnyBlocks, Fingerprint, ListedGoals, Metric, Ranked};

use super::Enumeration;
use super::engine::{Engine, SHORTEST_USEFUL_BLOCK};
use crate::layers::{EngineKind, Estimate, Job, Layers, LayersError};
use crate::table::Identity;

impl<P: Ranked + ListedGoals, M: Metric<P>> Enumeration<'_, P, M> {
    /// What each of `members` processes needs to count layers. A run checks this before it
    /// allocates.
    pub fn estimate(&self, members: usize) -> Estimate {
        self.engine().estimate(members)
    }

    /// How many states lie at each distance from the goals. A limit that stops the count leaves it
    /// [incomplete](Layers::is_complete). For checkpoints or a cluster, give the enumeration to a
    /// [`LayerCounter`](crate::LayerCounter).
    ///
    /// # Errors
    ///
    /// [`Stopped`] if it stops before it has counted even the goals, as when the bit arrays are
    /// over the memory budget.
    pub fn layers(&self) -> Result<Layers<P::State>, Stopped> {
        let no_identity = |_: &Monitor| unreachable!("a count without a job has no checkpoints");
        let layers = self.engine().layers(&Job::new(), &no_identity);
        Ok(layers.map_err(LayersError::into_stop)?.map(|rank| self.puzzle.unrank(rank)))
    }

    /// Goes by the blocks that the puzzle offers, if they are long enough or `job` has a cluster,
    /// which can share nothing else. A count that was begun in either way goes on so.
    pub(crate) fn by_offer(self, job: &Job) -> Self {
        let folder = job.checkpoint.as_deref();
        let was_by =
            |engine: EngineKind| folder.and_then(|it| engine.checkpoint_in(it, 0)).is_some();
        let is_useful = |blocks: &AnyBlocks| {
            let is_long = blocks.block_len() >= SHORTEST_USEFUL_BLOCK;
            (is_long || was_by(EngineKind::Blocks)) && !was_by(EngineKind::Ranks)
                || job.member_count() > 1
        };
        Self { blocks: self.offered.filter(is_useful), ..self }
    }

    /// The layers under these `limits`, with the checkpoints and the cluster of `job`.
    pub(crate) fn count(&self, limits: &Limits, job: &Job) -> Result<Layers<P::State>, LayersError>
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        let identity =
            |monitor: &Monitor| Ok(Identity::of(self.puzzle, &self.metric, monitor)?.hash);
        let layers = Engine { limits, ..self.engine() }.layers(job, &identity)?;
        Ok(layers.map(|rank| self.puzzle.unrank(rank)))
    }
}
