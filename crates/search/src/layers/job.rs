//! Where a long run keeps its files, and who shares the work.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Cluster;
use crate::file::FileError;

/// What a long count of layers or a [cover](crate::cover) may use besides memory: checkpoints, spill
/// files and a cluster. By default it has none of them.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, Job, Limits};
///
/// let folder = std::env::temp_dir().join(format!("checkpoint-{}", std::process::id()));
/// let (job, whole) = (Job::new().checkpoint(&folder), Enumeration::blocks(&Lock::<4>));
/// let begun = whole.clone().limits(Limits::new().depth(12)).layers_with(&job)?;
///
/// // This carries on from depth 12.
/// let rest = whole.layers_with(&job)?;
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
    /// alone.
    pub fn checkpoint(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(folder.into()), ..self }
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

    /// Keeps the checkpoints within this many bytes, and the spill files within as many again. The
    /// default is the free space, so members that share a disk should each be given their part.
    pub fn disk(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { disk: bytes.into(), ..self }
    }

    /// Shares the states among the members of `cluster`. Each must make the same call, and gets the
    /// same result. Limits on memory, disk, nodes and threads are then those of each member.
    pub fn cluster(self, cluster: Arc<dyn Cluster>) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// The number of processes that share it.
    pub fn member_count(&self) -> usize {
        self.cluster.as_ref().map_or(1, |cluster| cluster.member_count())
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
