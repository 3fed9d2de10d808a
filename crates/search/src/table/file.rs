//! The table file. `docs/formats.md` gives its layout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::entries::{Encoding, Entries, MAX_DISTANCE};
use super::{Identity, TableError};
use crate::control::Monitor;

const MAGIC: u64 = u64::from_le_bytes(*b"QTTABLE\n");
const VERSION: u64 = 1;

/// The words read or written at a time: few enough to hash while they are in the cache.
const CHUNK: usize = 1 << 15;

/// Magic number, version, identity (two words), bits an entry, ranks, layers, and their checksum.
type Header = [u64; 8];

fn header_checksum(header: &Header) -> u64 {
    xxh3_64(header.map(u64::to_le_bytes)[..7].as_flattened())
}

/// Writes a temporary file beside `path` and renames it, so a reader sees one whole table or the
/// other.
pub(super) fn save(path: &Path, identity: &Identity, entries: &Entries) -> Result<(), TableError> {
    let (hash, layers) = (identity.hash, entries.layers.len() as u64);
    let mut header = [
        MAGIC,
        VERSION,
        hash as u64,
        (hash >> 64) as u64,
        entries.bits.into(),
        entries.ranks,
        layers,
        0,
    ];
    header[7] = header_checksum(&header);
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut hasher = Xxh3::new();
        for chunk in
            [&header[..], &entries.layers, &entries.words].iter().flat_map(|w| w.chunks(CHUNK))
        {
            let bytes: Vec<_> = chunk.iter().map(|word| word.to_le_bytes()).collect();
            hasher.update(bytes.as_flattened());
            file.write_all(bytes.as_flattened())?;
        }
        file.write_all(&hasher.digest().to_le_bytes())?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| TableError::Write { path: path.to_owned(), error })
}

/// Reads and checks a whole file. Nothing is allocated on the word of an unchecked header.
pub(crate) fn load(
    path: &Path,
    identity: &Identity,
    monitor: &Monitor,
) -> Result<Entries, TableError> {
    let unreadable = |error| TableError::Read { path: path.to_owned(), error };
    let damaged =
        |detail: &str| TableError::Damaged { path: path.to_owned(), detail: detail.to_owned() };
    let file = File::open(path).map_err(unreadable)?;
    let len = file.metadata().map_err(unreadable)?.len();
    let mut reader = Reader { file, hasher: Xxh3::new() };

    let mut header = Header::default();
    if len < size_of::<Header>() as u64 {
        return Err(damaged(&format!("it has only {len} bytes")));
    }
    reader.fill(&mut header).map_err(unreadable)?;
    let [magic, version, low, high, bits, ranks, layers, checksum] = header;
    if magic != MAGIC {
        return Err(damaged("it does not begin as a table does"));
    } else if checksum != header_checksum(&header) {
        return Err(damaged("its header does not match its checksum"));
    } else if version != VERSION {
        return Err(TableError::Version { path: path.to_owned(), version });
    } else if (u128::from(high) << 64 | u128::from(low), ranks) != (identity.hash, identity.ranks) {
        return Err(TableError::Foreign { path: path.to_owned() });
    }
    let encoding = match bits {
        _ if layers > u64::from(MAX_DISTANCE) + 1 => return Err(damaged("it has too many layers")),
        1 => Encoding::OneBit,
        2 => Encoding::ModThree,
        8 | 16 => Encoding::Exact,
        _ => return Err(damaged("its entries have an unknown width")),
    };
    let words = Entries::words_for(ranks, bits as u32);
    let expected = (header.len() as u64 + layers + words + 1).saturating_mul(8);
    if len != expected {
        return Err(damaged(&format!("it has {len} bytes and should have {expected}")));
    }

    monitor.afford(words * 8)?;
    let mut entries =
        Entries::new(ranks, encoding, bits as u32, monitor)?.with_layers(vec![0; layers as usize]);
    for chunk in entries.layers.chunks_mut(CHUNK).chain(entries.words.chunks_mut(CHUNK)) {
        monitor.charge(0)?;
        reader.fill(chunk).map_err(unreadable)?;
    }
    let (digest, mut stored) = (reader.hasher.digest(), [0]);
    reader.fill(&mut stored).map_err(unreadable)?;
    if stored != [digest] {
        return Err(damaged("its contents do not match its checksum"));
    }
    Ok(entries)
}

struct Reader {
    file: File,
    hasher: Xxh3,
}

impl Reader {
    fn fill(&mut self, words: &mut [u64]) -> io::Result<()> {
        let bytes = bytemuck::cast_slice_mut(words);
        self.file.read_exact(bytes)?;
        self.hasher.update(bytes);
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(())
    }
}
