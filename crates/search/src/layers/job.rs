//! Where a long run keeps its files, and who shares the work.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_128;

use super::{Cluster, Forecast};
use crate::file::FileError;

/// What a long count of layers or a [cover](crate::cover) may use besides memory: checkpoints, spill
/// files and a cluster. By default it has none of them.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, Job, LayerCounter, Limits};
///
/// let folder = std::env::temp_dir().join(format!("checkpoint-{}", std::process::id()));
/// let counter = LayerCounter::new().job(Job::new().checkpoint(&folder));
/// let codes = Enumeration::blocks(&Lock::<4>);
/// let begun = counter.clone().limits(Limits::new().depth(12)).count(&codes)?;
///
/// // This carries on from depth 12.
/// let rest = counter.count(&codes)?;
/// assert_eq!((rest.total(), begun.total() + rest.effort().nodes()), (10_000, 10_000));
/// std::fs::remove_dir_all(folder)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Job {
    pub(crate) checkpoint: Option<PathBuf>,
    pub(super) interval: Option<Duration>,
    spill: Option<PathBuf>,
    disk: Option<u64>,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    on_spill: Option<SpillCallback>,
    /// The sum of the hashes of the labels.
    labels: u128,
    pub(crate) state_count: Option<u64>,
    /// The layers that are expected, by which an enumeration may give way to frontier search.
    pub(crate) forecast: Option<Forecast>,
    /// Whether the checkpoints in the folder, of every engine, are known to be of this puzzle.
    pub(crate) owns_folder: bool,
}

type OnSpill = dyn Fn(&Path, u64) + Send + Sync;

#[derive(Clone)]
struct SpillCallback(Arc<OnSpill>);

impl fmt::Debug for SpillCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SpillCallback")
    }
}

impl Job {
    /// A job with no files and no cluster.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a checkpoint in `folder`, which is created if need be, and resumes from one that is
    /// there.
    ///
    /// Checkpoints are taken between layers, and always at a limit on depth and at the end. The run
    /// may be killed at any moment. One whose limit on depth is short of the checkpoint leaves it
    /// alone. A checkpoint of another puzzle or engine is left whole too, and the run ends with
    /// [`FileError::Foreign`].
    pub fn checkpoint(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(folder.into()), ..self }
    }

    /// Makes `label` part of what the checkpoints are of, so that they resume only under the same
    /// labels. It is for a difference between two counts that their puzzles' fingerprints miss.
    pub fn label(self, label: &str) -> Self {
        Self { labels: self.labels.wrapping_add(xxh3_128(label.as_bytes())), ..self }
    }

    /// Sets the least time between checkpoints. The default is nine times as long as the last one
    /// took.
    pub fn checkpoint_interval(self, interval: impl Into<Option<Duration>>) -> Self {
        Self { interval: interval.into(), ..self }
    }

    /// Lets [`Frontier`](crate::Frontier) keep in `folder` what does not fit the memory budget. Its
    /// files there have no names, and vanish with the run. The default is the checkpoint's folder.
    pub fn spill(self, folder: impl Into<PathBuf>) -> Self {
        Self { spill: Some(folder.into()), ..self }
    }

    /// Calls `callback` when a run begins to spill, with the folder and the most bytes that it will
    /// keep there.
    pub fn on_spill(self, callback: impl Fn(&Path, u64) + Send + Sync + 'static) -> Self {
        Self { on_spill: Some(SpillCallback(Arc::new(callback))), ..self }
    }

    /// Says how many states can be reached, or with `u64::MAX` that there are at least that many.
    /// [`Frontier`](crate::Frontier) then stops as soon as the growth of its layers shows that it
    /// cannot finish within memory and disk, unless it has a limit on nodes.
    /// [`LayerCounter`](crate::LayerCounter) sets this to the number of ranks by default.
    pub fn state_count(self, states: u64) -> Self {
        Self { state_count: Some(states), ..self }
    }

    /// Keeps the checkpoints within this many bytes, and the spill files within as many again. By
    /// default checkpoints may take the free space and spill files half of it, so members that
    /// share a disk should each be given their part.
    pub fn disk(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { disk: bytes.into(), ..self }
    }

    /// Shares the states among the members of `cluster`. Each must make the same call, and gets the
    /// same result. Limits on memory, disk, nodes and threads are then those of each member.
    pub fn cluster(self, cluster: Arc<dyn Cluster>) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Whether it has a folder for checkpoints.
    pub fn has_checkpoints(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The number of processes that share it.
    pub fn member_count(&self) -> usize {
        self.cluster.as_ref().map_or(1, |cluster| cluster.member_count())
    }

    pub(super) fn labelled(&self, identity: u128) -> u128 {
        identity ^ self.labels
    }

    /// The same job with neither checkpoints nor spill files.
    pub(crate) fn without_files(self) -> Self {
        Self { checkpoint: None, spill: None, ..self }
    }

    /// Creates `folder`, and gives the bytes that may be spilt there. Nobody can see or delete
    /// those files, so by default they leave as much again for the machine's other users.
    pub(crate) fn spill_budget(&self, folder: &Path) -> Result<u64, FileError> {
        self.room_in(folder, 0).map(|room| if self.disk.is_some() { room } else { room / 2 })
    }

    pub(crate) fn announce_spill(&self, folder: &Path, budget: u64) {
        if let Some(SpillCallback(callback)) = &self.on_spill {
            callback(folder, budget);
        }
    }

    pub(crate) fn spill_folder(&self) -> Option<&Path> {
        self.spill.as_deref().or(self.checkpoint.as_deref())
    }

    /// Creates `folder`, and gives the bytes that the job may keep there, of which it has `held`
    /// already.
    pub(crate) fn room_in(&self, folder: &Path, held: u64) -> Result<u64, FileError> {
        std::fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
        let free = || fs4::available_space(folder).map(|free| free.saturating_add(held));
        self.disk.map_or_else(free, Ok).map_err(FileError::reading(folder))
    }
}

/// About what each process of a count of layers needs, worked out without allocating any of it.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, Limits};
///
/// let enumeration = Enumeration::blocks(&Lock::<9>).limits(Limits::new().threads(1));
/// let [alone, shared] = [1, 8].map(|members| enumeration.estimate(members));
/// assert!(shared.memory() < alone.memory() / 2 && shared.disk() == alone.disk() / 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Estimate {
    pub(crate) memory: u64,
    pub(crate) disk: u64,
}

impl Estimate {
    /// The bytes of memory.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The bytes of disk, with checkpoints: the last is kept until the next is whole.
    pub fn disk(&self) -> u64 {
        self.disk
    }
}
