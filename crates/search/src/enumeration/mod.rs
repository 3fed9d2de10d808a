//! Breadth-first search over a whole ranked puzzle, from its goals.

mod bitmap;
mod by_blocks;
mod by_rank;
mod shuffle;
mod sweep;

use std::path::Path;
use std::sync::Arc;

use quarterturn_core::{Blocks, Fingerprint, ListedGoals, Metric, Ranked, Reversible, UnitCost};

use self::bitmap::Shape;
use self::shuffle::Shuffle;
use self::sweep::Sweep;
use crate::control::{Limits, Monitor, Stopped, Task};
use crate::layers::Layers;
use crate::table::{self, DistanceTable, Encoding, Entries, Identity, TableCache, TableError};

/// Finds every state's distance to the nearest goal, to count [`layers`](Self::layers) or to fill
/// a [`table`](Self::table). Pattern databases are such tables too.
///
/// It needs three bits for each rank, and the table if there is one. Distances can reach 65,534.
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
#[derive(Clone, Debug)]
#[must_use]
pub struct Enumeration<'a, P, M = UnitCost> {
    puzzle: &'a P,
    metric: M,
    encoding: Encoding,
    limits: Limits,
    shape: Shape,
    /// The memory of compiled shuffles.
    extra_bytes: u64,
    run: fn(&P, &M, &mut Sweep) -> Result<(), Stopped>,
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
        let extra_bytes = match u32::try_from(shape.block_len) {
            Ok(_) => Shuffle::bytes(shape.block_len).saturating_mul(puzzle.shuffle_count() as u64),
            Err(_) => u64::MAX,
        };
        Self { shape, extra_bytes, run: by_blocks::run, ..Self::ranked(puzzle) }
    }
}

impl<'a, P: Ranked + Reversible + ListedGoals, M: Metric<P>> Enumeration<'a, P, M> {
    /// Like [`ranked`](Enumeration::ranked), with distances in `metric`. Moves may be free.
    pub fn weighted(puzzle: &'a P, metric: M) -> Self {
        let (encoding, limits, shape) = (Encoding::Exact, Limits::new(), by_rank::shape(puzzle));
        Self { puzzle, metric, encoding, limits, shape, extra_bytes: 0, run: by_rank::run }
    }

    /// Sets how a table stores distances. The default is [`Encoding::Exact`].
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The memory that counting layers needs.
    pub fn layers_bytes(&self) -> u64 {
        self.shape.bytes().saturating_mul(3).saturating_add(self.extra_bytes)
    }

    /// The memory that building the table needs, the table included.
    pub fn building_bytes(&self) -> u64 {
        let table = Entries::words_for(self.shape.slots(), self.encoding.bits()).saturating_mul(8);
        let copy = if self.shape.interleaved { table } else { 0 };
        table.saturating_add(self.layers_bytes().max(copy))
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
        let mut sweep = Sweep::new(self.shape, self.layers_bytes(), &monitor)?;
        let outcome = (self.run)(self.puzzle, &self.metric, &mut sweep);
        let stopped = match outcome {
            Err(stopped) if sweep.counts.is_empty() => return Err(stopped),
            Err(stopped) if sweep.counts.iter().sum::<u64>() < self.puzzle.rank_count() => {
                Some(stopped)
            }
            _ => None,
        };
        let farthest = sweep.farthest.iter().map(|&rank| self.puzzle.unrank(rank)).collect();
        Ok(Layers { counts: sweep.counts, farthest, stopped, effort: monitor.effort() })
    }

    pub(crate) fn entries(&self) -> Result<Entries, TableError> {
        let monitor = Monitor::new(&self.limits, Task::Table);
        let (shape, encoding) = (self.shape, self.encoding);
        let mut sweep = Sweep::new(shape, self.building_bytes(), &monitor)?;
        sweep.table = Some(Entries::new(shape.slots(), encoding, encoding.bits(), &monitor)?);
        sweep.wants_bipartite = encoding == Encoding::OneBit;
        (self.run)(self.puzzle, &self.metric, &mut sweep)?;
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
        let identity = Identity::of(self.puzzle, &self.metric, &monitor)?;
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
        let identity = Identity::of(self.puzzle, &self.metric, &monitor)?;
        Ok(self.wrap(cache.fetch(&identity, self.encoding, &monitor, || timed.entries())?))
    }

    /// Whether `cache` has the table, in memory or in a file that has not been checked yet.
    pub fn is_cached(&self, cache: &TableCache) -> bool
    where
        P: Fingerprint,
        M: Fingerprint,
    {
        let identity =
            Identity::of(self.puzzle, &self.metric, &Monitor::new(&self.limits, Task::Table));
        identity.is_ok_and(|identity| cache.holds(&identity, self.encoding))
    }

    fn wrap(&self, entries: Arc<Entries>) -> DistanceTable<P, M> {
        DistanceTable::new(self.puzzle.clone(), self.metric.clone(), entries)
    }
}
