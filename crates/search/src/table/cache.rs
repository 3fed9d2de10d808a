//! Building each table once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs, io};

use quarterturn_core::control::Monitor;

use super::folder::{file_name, mark_used, sizes, trim};
use super::identity::series_word;
use super::{Encoding, Entries, Identity, TableError, file, unfinished};
use crate::file::FileError;

/// Room for several of the largest tables that the library's own solvers usually keep.
const DEFAULT_FOLDER_SIZE: u64 = 16 << 30;

/// Tables with their file names, oldest first.
type Recent = Vec<(String, Arc<Entries>)>;

type Warn = Arc<dyn Fn(&FileError) + Send + Sync>;

/// Where [`Enumeration::cached`](crate::Enumeration::cached) looks for a table before it builds
/// one: in memory, and then in a folder, if the cache has one. Memory holds the latest tables, up
/// to a quarter of the budget. The folder holds those last used, up to a [size](Self::folder_size).
///
/// A file that is damaged or foreign is rebuilt and replaced, and a folder that cannot be written
/// is done without. Both are passed to [`on_warning`](Self::on_warning). Clones share their
/// tables, and any number of processes can share a folder.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, TableCache};
///
/// let folder = std::env::temp_dir().join(format!("tables-{}", std::process::id()));
/// let cache = TableCache::in_folder(&folder).on_warning(|warning| eprintln!("{warning}"));
///
/// let table = Enumeration::blocks(&Lock::<4>).cached(&cache)?;
/// assert_eq!(table.distance(&5555), Some(20));
/// assert_eq!(folder.read_dir()?.count(), 1);
/// std::fs::remove_dir_all(folder)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct TableCache {
    folder: Option<PathBuf>,
    folder_size: Option<u64>,
    warn: Option<Warn>,
    recent: Arc<Mutex<Recent>>,
}

impl TableCache {
    /// A cache that writes no files. This is the default.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// A cache that keeps tables in `folder`, which it creates when it first saves one.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// Keeps the tables in the folder within this many bytes. The default is 16 GiB.
    ///
    /// The tables that were loaded or saved longest ago are deleted first, and one that is too large
    /// by itself is not saved. Only plain files that have the name and the header of a cached table
    /// are counted or deleted.
    ///
    /// ```
    /// use quarterturn::example::Lock;
    /// use quarterturn::search::{Enumeration, TableCache};
    ///
    /// let folder = std::env::temp_dir().join(format!("bounded-{}", std::process::id()));
    /// let cache = TableCache::in_folder(&folder).folder_size(11_000);
    /// Enumeration::ranked(&Lock::<3>).cached(&cache)?;
    /// Enumeration::ranked(&Lock::<4>).cached(&cache)?;
    /// assert_eq!(folder.read_dir()?.count(), 1);
    /// std::fs::remove_dir_all(folder)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn folder_size(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { folder_size: bytes.into(), ..self }
    }

    /// Calls `warn` for each file that could not be used or written.
    pub fn on_warning(self, warn: impl Fn(&FileError) + Send + Sync + 'static) -> Self {
        Self { warn: Some(Arc::new(warn)), ..self }
    }

    pub(crate) fn holds(&self, identity: &Identity, encoding: Encoding) -> bool {
        let name = file_name(identity, encoding);
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.iter().any(|(known, _)| *known == name)
            || self.folder.as_ref().is_some_and(|folder| folder.join(name).exists())
    }

    /// The bytes of each table of `series` that is in its folder.
    pub(crate) fn saved_sizes(&self, series: &str) -> Vec<u64> {
        self.folder.as_ref().map_or_else(Vec::new, |folder| sizes(folder, &series_word(series)))
    }

    /// `build` needs `building_bytes` of memory.
    pub(crate) fn fetch(
        &self,
        identity: &Identity,
        encoding: Encoding,
        building_bytes: u64,
        monitor: &Monitor,
        build: &dyn Fn() -> Result<Entries, TableError>,
    ) -> Result<Arc<Entries>, TableError> {
        let name = file_name(identity, encoding);
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, entries)) = recent().iter().find(|(known, _)| *known == name) {
            return Ok(Arc::clone(entries));
        }
        make_room(&mut recent(), monitor.limits().memory_budget().saturating_sub(building_bytes));
        let entries = Arc::new(match &self.folder {
            Some(folder) => self.load_or_build(folder, &name, identity, monitor, build)?,
            None => build()?,
        });
        let mut recent = recent();
        recent.push((name, Arc::clone(&entries)));
        make_room(&mut recent, monitor.limits().memory_budget() / 4);
        Ok(entries)
    }

    fn load_or_build(
        &self,
        folder: &Path,
        name: &str,
        identity: &Identity,
        monitor: &Monitor,
        build: &dyn Fn() -> Result<Entries, TableError>,
    ) -> Result<Entries, TableError> {
        let path = folder.join(name);
        unfinished::clear(folder);
        let size = self.folder_size.unwrap_or(DEFAULT_FOLDER_SIZE);
        let loaded = match file::load(&path, identity, monitor) {
            Err(TableError::File(error)) if error.is_missing() => None,
            Err(TableError::File(unusable)) => {
                self.warn(&unusable);
                None
            }
            outcome => Some(outcome?),
        };
        let is_new = loaded.is_none();
        let entries = loaded.map_or_else(build, Ok)?;
        if is_new && let Err(unwritten) = save_and_trim(size, folder, &path, identity, &entries) {
            self.warn(&unwritten);
        }
        mark_used(&path);
        // The size may have been lowered, or other processes may have saved tables meanwhile.
        trim(folder, size);
        Ok(entries)
    }

    fn warn(&self, warning: &FileError) {
        if let Some(warn) = &self.warn {
            warn(warning);
        }
    }
}

/// Saves a table at `path`, once there is room for it among the `size` bytes of `folder`.
fn save_and_trim(
    size: u64,
    folder: &Path,
    path: &Path,
    identity: &Identity,
    entries: &Entries,
) -> Result<(), FileError> {
    let bytes = file::file_bytes(entries.layers.len() as u64, entries.words.len() as u64);
    let Some(room) = size.checked_sub(bytes) else {
        let reason = format!("it takes {bytes} bytes, and the cache's size is {size}");
        return Err(FileError::writing(path)(io::Error::new(io::ErrorKind::FileTooLarge, reason)));
    };
    fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
    trim(folder, room);
    file::save(path, identity, entries)
}

/// Forgets the oldest tables that nothing else is using, until all take at most `room` bytes.
fn make_room(recent: &mut Recent, room: u64) {
    let mut held: u64 = recent.iter().map(|(_, entries)| entries.bytes()).sum();
    recent.retain(|(_, entries)| {
        let is_kept = held <= room || Arc::strong_count(entries) > 1;
        held -= if is_kept { 0 } else { entries.bytes() };
        is_kept
    });
}

impl fmt::Debug for TableCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableCache").field("folder", &self.folder).finish_non_exhaustive()
    }
}
