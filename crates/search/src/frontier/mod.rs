//! Frontier search (Korf, Zhang, Thayer and Hohwald, 2005).

mod in_memory;
mod packed;
mod record;
mod shelf;
mod sieve;

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_core::{Packed, Reversible};

use self::in_memory::InMemory;
use self::packed::Spilling;
use self::record::{PackedGraph, Sources};
use self::shelf::Room;
use crate::layers::{Counting, Estimate, Job, Layers, LayersError, Team};

/// Counts layers while it keeps only the last two and the next, so it needs no [ranks] and reaches
/// farther than [`BreadthFirst`](crate::BreadthFirst).
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::Frontier;
///
/// let layers = Frontier::new(&Lock::<2>).layers([0])?;
/// assert_eq!((layers.total(), layers.farthest()), (100, &[55][..]));
/// # Ok::<(), quarterturn::search::Stopped>(())
/// ```
///
/// [ranks]: quarterturn_core::glossary#rank
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("external memory BFS"))]
pub struct Frontier<'a, P> {
    puzzle: &'a P,
    limits: Limits,
}

impl<'a, P: Reversible> Frontier<'a, P> {
    /// A search with the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, limits: Limits::new() }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// How many states lie at each distance from the nearest of `sources`. A limit that stops the
    /// count leaves it [incomplete](Layers::is_complete).
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the sources alone pass a limit.
    pub fn layers(
        &self,
        sources: impl IntoIterator<Item = P::State>,
    ) -> Result<Layers<P::State>, Stopped> {
        let monitor = Monitor::new(&self.limits, Task::Layers);
        let mut engine = InMemory::new(self.puzzle, sources, &monitor)?;
        let layers = Counting::new(Team::new(None, &monitor), 1)
            .run(&mut engine)
            .map_err(LayersError::into_stop)?;
        Ok(layers.with_farthest(engine.sample()))
    }
}

impl<P: Reversible + Packed> Frontier<'_, P> {
    /// Counts the states at each distance from `sources`, with the disk, the checkpoints and the
    /// cluster of `job`. It keeps them packed. Given a folder to spill to, it stays within any
    /// memory budget from 1 MiB up.
    ///
    /// ```
    /// use quarterturn::example::Lock;
    /// use quarterturn::search::{Frontier, Job, Limits};
    ///
    /// let search = Frontier::new(&Lock::<6>).limits(Limits::new().memory(2 << 20));
    /// assert!(!search.layers([0])?.is_complete());
    ///
    /// let job = Job::new().spill(std::env::temp_dir());
    /// assert_eq!(search.layers_with([0], &job)?.total(), 1_000_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`LayersError`] if the sources alone pass a limit, or a file or the cluster fails.
    pub fn layers_with(
        &self,
        sources: impl IntoIterator<Item = P::State>,
        job: &Job,
    ) -> Result<Layers<P::State>, LayersError> {
        let packed = |source| {
            let mut words = Vec::new();
            record::pack(self.puzzle, &self.puzzle.own_state(&source)?, &mut words);
            Some(words)
        };
        let mut sources = sources.into_iter().map(packed);
        let layers = count_packed(self.puzzle, &mut sources, &self.limits, job)?;
        let farthest = layers
            .farthest()
            .iter()
            .filter_map(|words| record::unpack(self.puzzle, words))
            .collect();
        Ok(layers.with_farthest(farthest))
    }

    /// What each of `members` processes needs for [`layers_with`](Self::layers_with), if no layer
    /// has more than `widest` states and a state has `moves` moves on average. The run cannot know
    /// those in advance, so it stops with the figure when the disk's budget is reached.
    pub fn estimate(&self, widest: u64, moves: f64, members: usize) -> Estimate {
        let layer = widest
            .div_ceil(members.max(1) as u64)
            .saturating_mul(8 * record::width(self.puzzle) as u64);
        let (all, budget) =
            ((layer as f64 * (3.0 + moves.max(0.0))) as u64, self.limits.memory_budget());
        // The smallest chunks have an eighth more on disk than their states.
        let spilt = all.saturating_add(all / 8).saturating_sub(Room::most_held(budget));
        Estimate {
            memory: all.saturating_mul(2).min(budget),
            disk: spilt.saturating_add(layer.saturating_mul(4)),
        }
    }
}

fn count_packed(
    puzzle: &dyn PackedGraph,
    sources: &mut Sources,
    limits: &Limits,
    job: &Job,
) -> Result<Layers<Vec<u64>>, LayersError> {
    let monitor = Monitor::new(limits, Task::Layers);
    let (team, width) = (Team::new(job.cluster.as_deref(), &monitor), puzzle.width());
    team.greet(0, job.checkpoint.is_some())?;
    let room = team.agree(Room::new(job, width, &monitor))?;
    let mut engine = team.agree(Spilling::new(puzzle, sources, &room, team))?;
    Counting::new(team, width).checkpointed(job, || Ok(engine.signature()))?.run(&mut engine)
}
