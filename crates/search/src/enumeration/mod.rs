//! Breadth-first search over a whole ranked puzzle, from its goals.

mod bitmap;
mod by_blocks;
mod by_rank;
mod cumulative;
mod orbits;
mod shuffle;
mod sweep;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_core::{
    Blocks, Fingerprint, ListedGoals, Metric, Ranked, Reversible, Symmetry, UnitCost,
};

use self::bitmap::Shape;
use self::by_rank::Dial;
use self::cumulative::{BlockGraph, Cumulative};
use self::shuffle::Shuffles;
use self::sweep::{Rules, Sweep};
use crate::layers::{Counting, Estimate, Job, Layers, LayersError, Signature, Team};
use crate::table::{self, DistanceTable, Encoding, Entries, Identity, TableCache, TableError};

/// Finds every state's distance to the nearest goal, to count [`layers`](Self::layers) or to fill
/// a [`table`](Self::table). Pattern databases are such tables too.
///
/// It needs three bits for each rank, and the table if there is one. Distances can reach 65,534.
/// Layers by [`blocks`](Self::blocks) need two bits, or one if blocks have a parity, and only for
/// one of each set of blocks that are images of each other.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::Enumeration;
///
/// let by_rank = Enumeration::ranked(&Lock::<5>).layers()?;
/// let by_blocks = Enumeration::blocks(&Lock::<5>).layers()?;
/// assert_eq!(by_rank.counts(), by_blocks.counts());
///
/// let table = Enumeration::blocks(&Lock::<5>).table()?;
/// assert_eq!(table.distance(&90_210), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Enumeration<'a, P: Ranked, M = UnitCost> {
    puzzle: &'a P,
    metric: M,
    encoding: Encoding,
    limits: Limits,
    shape: Shape,
    symmetry: Option<&'a dyn Symmetry<P>>,
    blocks: Option<&'a dyn BlockGraph>,
    run: fn(Rules<P, M>, &mut Sweep) -> Result<(), Stopped>,
}

impl<P: Ranked, M> fmt::Debug for Enumeration<'_, P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Enumeration");
        fields
            .field("encoding", &self.encoding)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

impl<'a, P: Ranked + Reversible + ListedGoals> Enumeration<'a, P> {
    /// An enumeration that unranks each state and makes its moves.
    pub fn ranked(puzzle: &'a P) -> Self {
        Self::weighted(puzzle, UnitCost)
    }

    /// An enumeration that moves whole bitsets. It gives the same results as
    /// [`ranked`](Self::ranked), and with well-chosen blocks it is tens of times faster.
    pub fn blocks(puzzle: &'a P) -> Self
    where
        P: Blocks,
    {
        let shape = by_blocks::shape(puzzle);
        Self { shape, blocks: Some(puzzle), run: by_blocks::run, ..Self::ranked(puzzle) }
    }

    /// Like [`ranked`](Self::ranked), but it makes the moves of only one state in each orbit of the
    /// group that `symmetry` generates. That pays when states have many moves and the generators
    /// are few. It takes two more bits a rank. To save memory too, use [`Blocks::symmetries`].
    pub fn symmetric(puzzle: &'a P, symmetry: &'a impl Symmetry<P>) -> Self {
        Self { symmetry: Some(symmetry), ..Self::ranked(puzzle) }
    }

    /// Like [`layers`](Self::layers), with the checkpoints of `job`, and by blocks with its cluster
    /// too.
    ///
    /// # Errors
    ///
    /// [`LayersError`] if it needs more memory or disk than it may use, or a file or the cluster
    /// fails.
    pub fn layers_with(&self, job: &Job) -> Result<Layers<P::State>, LayersError>
    where
        P: Fingerprint,
    {
        let monitor = Monitor::new(&self.limits, Task::Layers);
        let team = Team::new(job.cluster.as_deref(), &monitor);
        team.greet(1 + u64::from(self.blocks.is_some()), job.checkpoint.is_some())?;
        let Estimate { memory, disk } = self.estimate(team.size);
        team.agree(monitor.afford(memory))?;
        let signature = |engine, layout: u64| {
            let identity =
                Identity::of(self.puzzle, &UnitCost, &monitor)?.hash ^ u128::from(layout);
            Ok(Signature { engine, identity, disk })
        };
        if let Some(graph) = self.blocks {
            let layout = cumulative::layout(graph, self.shape);
            return self.by_blocks(
                graph,
                team,
                Counting::new(team, 2).checkpointed(job, || signature("blocks", layout))?,
            );
        } else if team.size > 1 {
            return Err(LayersError::NeedsBlocks);
        }
        let count = Counting::new(team, 1)
            .checkpointed(job, || signature("ranks", self.symmetry.is_some().into()))?;
        let sweep = Sweep::new(self.shape, memory, &monitor)?;
        let layers = count.run(&mut (Dial::new(self.rules(), &sweep)?, sweep))?;
        Ok(self.unranked(layers.map(|rank| rank[0])))
    }
}

impl<'a, P: Ranked + Reversible + ListedGoals, M: Metric<P>> Enumeration<'a, P, M> {
    /// Like [`ranked`](Enumeration::ranked), with distances in `metric`. Moves may be free.
    pub fn weighted(puzzle: &'a P, metric: M) -> Self {
        let (encoding, limits, shape) = (Encoding::Exact, Limits::new(), by_rank::shape(puzzle));
        Self {
            puzzle,
            metric,
            encoding,
            limits,
            shape,
            symmetry: None,
            blocks: None,
            run: by_rank::run,
        }
    }

    /// Sets how a table stores distances. The default is [`Encoding::Exact`].
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// What each of `members` processes needs to count layers. A run checks this before it
    /// allocates.
    pub fn estimate(&self, members: usize) -> Estimate {
        match self.blocks {
            Some(graph) => {
                cumulative::estimate(graph, self.shape, members.max(1), self.limits.thread_count())
            }
            None => {
                Estimate { memory: self.sweep_bytes(), disk: self.shape.bytes().saturating_mul(4) }
            }
        }
    }

    /// The memory that building the table needs, the table included.
    pub fn building_bytes(&self) -> u64 {
        let table = Entries::words_for(self.shape.slots(), self.encoding.bits()).saturating_mul(8);
        let copy = if self.shape.interleaved { table } else { 0 };
        table.saturating_add(self.sweep_bytes().max(copy))
    }

    /// The size of the table, in memory and on disk.
    pub fn table_bytes(&self) -> u64 {
        Entries::words_for(self.puzzle.rank_count(), self.encoding.bits()).saturating_mul(8)
    }

    /// How many states lie at each distance from the goals. A limit that stops the count leaves it
    /// [incomplete](Layers::is_complete).
    ///
    /// # Errors
    ///
    /// [`Stopped`] if it stops before it has counted even the goals, as when the bit arrays are
    /// over the memory budget.
    pub fn layers(&self) -> Result<Layers<P::State>, Stopped> {
        let monitor = Monitor::new(&self.limits, Task::Layers);
        monitor.afford(self.estimate(1).memory)?;
        if let Some(graph) = self.blocks {
            let team = Team::new(None, &monitor);
            return self
                .by_blocks(graph, team, Counting::new(team, 2))
                .map_err(LayersError::into_stop);
        }
        let mut sweep = Sweep::new(self.shape, self.sweep_bytes(), &monitor)?;
        let stopped = match (self.run)(self.rules(), &mut sweep) {
            Err(stopped) if sweep.counts.is_empty() => return Err(stopped),
            outcome => outcome.err(),
        };
        let Sweep { counts, farthest, .. } = sweep;
        Ok(self.unranked(Layers { counts, farthest, stopped, effort: monitor.effort() }))
    }

    fn by_blocks(
        &self,
        graph: &dyn BlockGraph,
        team: Team,
        count: Counting,
    ) -> Result<Layers<P::State>, LayersError> {
        let mut engine = team.agree(Cumulative::new(graph, self.shape, team))?;
        let layers = count.run(&mut engine)?;
        let ranks = engine.ranks(layers.farthest());
        Ok(self.unranked(layers.with_farthest(ranks)))
    }

    fn unranked(&self, layers: Layers<u64>) -> Layers<P::State> {
        layers.out_of(self.puzzle.rank_count()).map(|rank| self.puzzle.unrank(rank))
    }

    fn rules(&self) -> Rules<'_, P, M> {
        Rules { puzzle: self.puzzle, metric: &self.metric, symmetry: self.symmetry }
    }

    fn sweep_bytes(&self) -> u64 {
        let shuffles =
            self.blocks.map(|graph| Shuffles::bytes(graph.shuffle_count(), self.shape.block_len));
        let bitmaps = if self.symmetry.is_some() { 5 } else { 3 };
        self.shape.bytes().saturating_mul(bitmaps).saturating_add(shuffles.unwrap_or(0))
    }

    pub(crate) fn entries(&self) -> Result<Entries, TableError> {
        let monitor = Monitor::new(&self.limits, Task::Table);
        let (shape, encoding) = (self.shape, self.encoding);
        let mut sweep = Sweep::new(shape, self.building_bytes(), &monitor)?;
        sweep.table = Some(Entries::new(shape.slots(), encoding, encoding.bits(), &monitor)?);
        sweep.wants_bipartite = encoding == Encoding::OneBit;
        (self.run)(self.rules(), &mut sweep)?;
        let Sweep { seen, table, counts, weighted, odd_cycle, .. } = sweep;
        drop(seen);
        let entries = match table {
            _ if weighted && encoding != Encoding::Exact => {
                return Err(TableError::NotUnitCost { encoding });
            }
            Some(table) if !odd_cycle => table,
            _ => return Err(TableError::NotBipartite),
        };
        let entries = if shape.interleaved {
            entries.transposed(shape.blocks as usize, shape.block_len, &monitor)?
        } else {
            entries.truncated(self.puzzle.rank_count())
        };
        Ok(entries.with_layers(counts))
    }
}

impl<P, M> Enumeration<'_, P, M>
where
    P: Ranked + Reversible + ListedGoals + Clone,
    M: Metric<P> + Clone,
{
    /// Builds the table of distances. It keeps a copy of the puzzle and the metric.
    ///
    /// # Errors
    ///
    /// [`TableError`] if a limit stops it, or the encoding does not suit the puzzle.
    pub fn table(&self) -> Result<DistanceTable<P, M>, TableError> {
        Ok(self.wrap(Arc::new(self.entries()?)))
    }

    /// Loads the table that [`DistanceTable::save`] wrote, in whatever encoding it has.
    ///
    /// # Errors
    ///
    /// [`TableError`] if the file cannot be read, is damaged, is over the memory budget, or was
    /// built for another puzzle, goal or metric.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<DistanceTable<P, M>, TableError>
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        let monitor = Monitor::new(&self.limits, Task::Table);
        let identity = self.table_identity(&monitor)?;
        Ok(self.wrap(Arc::new(table::load(path.as_ref(), &identity, &monitor)?)))
    }

    /// Takes the table from `cache`, or builds it and leaves it there.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table). Trouble with the cache's files is only a warning.
    pub fn cached(&self, cache: &TableCache) -> Result<DistanceTable<P, M>, TableError>
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        let timed =
            Self { limits: self.limits.clone().started(), metric: self.metric.clone(), ..*self };
        let monitor = Monitor::new(&timed.limits, Task::Table);
        let identity = self.table_identity(&monitor)?;
        let (bytes, build) = (self.building_bytes(), || timed.entries());
        Ok(self.wrap(cache.fetch(&identity, self.encoding, bytes, &monitor, build)?))
    }

    /// Whether `cache` has the table, in memory or in a file that has not been checked yet.
    pub fn is_cached(&self, cache: &TableCache) -> bool
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        let identity = self.table_identity(&Monitor::new(&self.limits, Task::Table));
        identity.is_ok_and(|identity| cache.holds(&identity, self.encoding))
    }

    /// Listing the goals may take long, so a table that cannot fit is refused first.
    fn table_identity(&self, monitor: &Monitor) -> Result<Identity, Stopped>
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        monitor.afford(self.puzzle.rank_count() / 8)?;
        Identity::of(self.puzzle, &self.metric, monitor)
    }

    fn wrap(&self, entries: Arc<Entries>) -> DistanceTable<P, M> {
        DistanceTable::new(self.puzzle.clone(), self.metric.clone(), entries)
    }
}
