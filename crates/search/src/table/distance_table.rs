//! Every state's distance.

use std::path::Path;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Monitor, StopReason, Task};
use quarterturn_core::{
    Cost, Fingerprint, Heuristic, ListedGoals, Metric, Profile, Ranked, SampledMove, UNREACHABLE,
    UnitCost,
};

use super::identity::{SAMPLES, sampled_moves};
use super::{Encoding, Entries, Identity, Suitability, TableError, file};

/// The exact distance from every state of a puzzle to the nearest goal, as
/// [`Enumeration`](crate::Enumeration) builds it. Clones share the entries.
///
/// It is a perfect [`Heuristic`]: with it, any solver goes straight to a goal.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, IdaStar};
///
/// let path = std::env::temp_dir().join(format!("lock-{}.qtt", std::process::id()));
/// Enumeration::ranked(&Lock::<4>).table()?.save(&path)?;
///
/// let table = Enumeration::ranked(&Lock::<4>).load(&path)?;
/// assert_eq!(table.distance(&2468), Some(12));
/// assert_eq!(IdaStar::new(&Lock::<4>).heuristic(&table).solve(&2468)?.cost(), 12);
/// std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceTable<P, M = UnitCost> {
    puzzle: P,
    metric: M,
    entries: Arc<Entries>,
    suitability: Suitability,
}

impl<P: Ranked, M> DistanceTable<P, M> {
    pub(crate) fn new(puzzle: P, metric: M, entries: Arc<Entries>) -> Self {
        Self { puzzle, metric, entries, suitability: Suitability::default() }
    }

    /// The entries, unless a sample of goals and moves shows `image` to be another puzzle.
    pub(crate) fn entries_for(&self, image: &P) -> Result<Arc<Entries>, TableError>
    where
        P: ListedGoals,
    {
        let has_goals_of =
            |a: &P, b: &P| b.goals().take(SAMPLES as usize).all(|goal| a.is_goal(&goal));
        let is_same = image.rank_count() == self.puzzle.rank_count()
            && sampled_moves(image, &UnitCost) == sampled_moves(&self.puzzle, &UnitCost)
            && has_goals_of(image, &self.puzzle)
            && has_goals_of(&self.puzzle, image);
        is_same.then(|| Arc::clone(&self.entries)).ok_or(TableError::WrongImage)
    }

    /// The cost of an optimal solution of `state`, or `None` if it has none.
    pub fn distance(&self, state: &P::State) -> Option<Cost> {
        Some(self.entries.distance(&self.puzzle, state)).filter(|&distance| distance != UNREACHABLE)
    }

    /// The number of states at each distance from 0.
    pub fn layer_counts(&self) -> &[u64] {
        &self.entries.layers
    }

    /// How the distances are stored.
    pub fn encoding(&self) -> Encoding {
        self.entries.encoding
    }

    /// Writes the table to `path`, replacing any file there in one step.
    /// [`Enumeration::load`](crate::Enumeration::load) reads it back.
    ///
    /// # Errors
    ///
    /// [`TableError::File`] if the system refuses. An older file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableError>
    where
        P: ListedGoals + Fingerprint,
        M: Metric<P> + Fingerprint,
    {
        let unlimited = Monitor::new(&Limits::new().memory(u64::MAX), Task::Table);
        let identity = Identity::of(&self.puzzle, &self.metric, &unlimited)?;
        Ok(file::save(path.as_ref(), &identity, &self.entries)?)
    }
}

impl<P: Ranked, M: Sync> Heuristic<P> for DistanceTable<P, M> {
    type Memo = super::Reading;

    fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
        Self::Memo::start(&self.entries, &self.puzzle, state)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, _: &P::State, _: P::Move, child: &P::State) {
        memo.move_to(&self.entries, self.puzzle.rank(child));
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo) -> Cost {
        memo.finish(&self.entries)
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::TABLES
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        self.suitability.check(&self.entries, &self.puzzle, &Clone::clone, sample)
    }
}
