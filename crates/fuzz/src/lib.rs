//! What the targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

/// Parses `text`. An error must print, and a value must print as text that parses back to it.
pub fn parsed<T>(text: &str) -> Option<T>
where
    T: FromStr<Err: Display> + Display + Debug + PartialEq,
{
    let value: T =
        text.parse().map_err(|error: T::Err| assert!(!error.to_string().is_empty())).ok()?;
    for printed in [format!("{value}"), format!("{value:#}")] {
        assert_eq!(printed.parse().ok().as_ref(), Some(&value), "{printed:?}");
    }
    Some(value)
}

/// A sound file with `edits` made to it. The first byte says whether to cut it short and whether to
/// mend its checksums, so that the fuzzer gets past them. Then each three bytes are a place and a
/// value.
pub fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let (mut bytes, (&flags, edits)) = (sound.to_vec(), edits.split_first().unwrap_or((&0, &[])));
    for &[low, high, value] in edits.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = value;
    }
    bytes.truncate(sound.len().saturating_sub(usize::from(flags >> 2)));
    for end in [56, bytes.len() - 8].into_iter().filter(|_| flags & 3 != 0) {
        let checksum = xxh3_64(&bytes[..end]).to_le_bytes();
        bytes[end..end + 8].copy_from_slice(&checksum);
    }
    bytes
}
