//! The tables in a cache's folder: their names, and which go when there are too many.
//!
//! A table's time of modification is when it was last loaded or saved. Times of access would not do,
//! since backups change them and many disks keep none.
//!
//! Nothing is locked. A process that has a table open can still read it after another deletes it,
//! and one that finds it gone builds it again.

use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format::FORMAT;
use super::{Encoding, Identity};
use crate::file::Reader;

pub(super) fn file_name(identity: &Identity, encoding: Encoding) -> String {
    format!("{}-{:032x}-{}.qtt", identity.name, identity.hash, encoding.bits())
}

/// The hash in `name`, if [`file_name`] could have given it.
fn hash_in(name: &str) -> Option<u128> {
    let parts: Vec<_> = name.strip_suffix(".qtt")?.split('-').collect();
    let [word, hash, bits] = parts[..] else { return None };
    let is_own = word.chars().all(|letter| letter.is_ascii_alphanumeric())
        && hash.len() == 32
        && bits.parse::<u8>().is_ok();
    u128::from_str_radix(hash, 16).ok().filter(|_| is_own)
}

/// Notes that the table at `path` was used now. In a folder that is only for reading, it stays old.
pub(super) fn mark_used(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|file| file.is_file()) {
        let file = File::options().write(true).open(path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

/// A plain file that is named as a cached table is.
struct Listed {
    path: PathBuf,
    hash: u128,
    bytes: u64,
    used: SystemTime,
}

impl Listed {
    fn new(entry: &DirEntry) -> Option<Self> {
        let hash = hash_in(entry.file_name().to_str()?)?;
        // An entry's own metadata are those of a link, not of what it leads to.
        let file = entry.metadata().ok().filter(|file| file.is_file())?;
        Some(Self { path: entry.path(), hash, bytes: file.len(), used: file.modified().ok()? })
    }

    /// Whether its header is that of the table which its name promises.
    fn is_table(&self) -> bool {
        Reader::open(&self.path, FORMAT, self.hash).is_ok()
    }
}

fn list(folder: &Path) -> impl Iterator<Item = Listed> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.filter_map(|entry| Listed::new(&entry))
}

/// The bytes of each table in `folder` whose name begins with `word`.
pub(super) fn sizes(folder: &Path, word: &str) -> Vec<u64> {
    let has_word = |table: &Listed| {
        table
            .path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(word.as_bytes()))
    };
    list(folder).filter(has_word).map(|table| table.bytes).collect()
}

/// Deletes the tables in `folder` that were used longest ago, until the rest take at most `room`
/// bytes. What cannot be deleted only takes up room.
pub(super) fn trim(folder: &Path, room: u64) {
    let mut tables: Vec<_> = list(folder).collect();
    let total =
        |tables: &[Listed]| tables.iter().map(|table| u128::from(table.bytes)).sum::<u128>();
    // Usually all fit, and then no file need be opened.
    if total(&tables) <= room.into() {
        return;
    }
    tables.retain(Listed::is_table);
    tables.sort_by_key(|table| table.used);
    let mut held = total(&tables);
    for table in tables {
        if held <= room.into() {
            break;
        }
        // If this fails, it is likely that another process has just done the same.
        let _ = fs::remove_file(&table.path);
        held -= u128::from(table.bytes);
    }
}
