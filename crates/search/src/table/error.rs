//! What can go wrong with a table.

use std::io;
use std::path::PathBuf;

use super::Encoding;
use crate::control::Stopped;

/// Why a table could not be built, saved, loaded or put to use.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::{Enumeration, TableError};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("lock.qtt");
/// Enumeration::ranked(&Lock::<3>).table()?.save(&path)?;
///
/// let error = Enumeration::ranked(&Lock::<4>).load(&path).unwrap_err();
/// assert!(matches!(error, TableError::Foreign { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// A limit stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The encoding needs unit costs.
    #[error("{encoding:?} entries need every move to cost 1; use Encoding::Exact")]
    NotUnitCost {
        /// The encoding that was asked for.
        encoding: Encoding,
    },
    /// [`Encoding::OneBit`] needs every move to change the distance.
    #[error(
        "some move leaves the distance unchanged, so one bit is too few; use Encoding::ModThree"
    )]
    NotBipartite,
    /// A partition has no parts, or more than its [`Additive`](crate::Additive) has room for.
    #[error("the partition has {parts} parts, and should have from 1 to {room}")]
    PartCount {
        /// The number of parts.
        parts: usize,
        /// The `N` of `Additive`.
        room: usize,
    },
    /// A table was given to an abstraction whose image is another puzzle.
    #[error("the table was built for another puzzle or goal than the abstraction's image")]
    WrongImage,
    /// The system could not read the file.
    #[error("cannot read {}: {error}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's error.
        error: io::Error,
    },
    /// The system could not write the file.
    #[error("cannot write {}: {error}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's error.
        error: io::Error,
    },
    /// The file is truncated or altered, or is no table at all.
    #[error("the table {} is damaged: {detail}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        detail: String,
    },
    /// The file is sound, but holds another table.
    #[error("the table {} is for another puzzle, goal or metric", path.display())]
    Foreign {
        /// The file.
        path: PathBuf,
    },
    /// The file comes from a later version of this library.
    #[error("the table {} has format version {version}, which needs a newer quarterturn", path.display())]
    Version {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u64,
    },
}
