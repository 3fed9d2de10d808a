//! Sets of keys that may hold too much, but never too little (Bloom, 1970).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A [`Writer`] gathers this many writes.
const GATHERED: usize = 256;

/// A stretch of a perimeter's words. A key sets four bits of one word, so a test reads memory once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    first: usize,
    len: u64,
}

impl Filter {
    /// Filters of these lengths, one after another.
    pub(super) fn all(lens: &[u64]) -> Vec<Self> {
        let place = |first: &mut u64, &len: &u64| {
            *first += len;
            Some(Self { first: (*first - len) as usize, len })
        };
        lens.iter().scan(0, place).collect()
    }

    /// The high bits of a key choose its word.
    #[inline(always)]
    pub(super) fn word(self, key: u64) -> usize {
        self.first + ((u128::from(key) * u128::from(self.len)) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn holds(self, words: &[u64], key: u64) -> bool {
        !words[self.word(key)] & bits(key) == 0
    }
}

/// The low bits of a key choose its bits.
#[inline(always)]
fn bits(key: u64) -> u64 {
    let bit = |shift: u32| 1 << (key >> shift & 63);
    bit(0) | bit(6) | bit(12) | bit(18)
}

/// One thread's way into the filters. It is done when it is dropped.
///
/// Writes are gathered and then made together, so that their waits for memory overlap.
pub(super) struct Writer<'a> {
    words: &'a [AtomicU64],
    /// Words, each with the key that it is to hold.
    waiting: Vec<(usize, u64)>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(words: &'a [AtomicU64]) -> Self {
        Self { words, waiting: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, filter: Filter, key: u64) {
        self.waiting.push((filter.word(key), key));
        if self.waiting.len() == GATHERED {
            self.flush();
        }
    }

    fn flush(&mut self) {
        // Reads overlap, and locked writes do not.
        std::hint::black_box(
            self.waiting.iter().fold(0, |all, &(word, _)| all ^ self.words[word].load(Relaxed)),
        );
        for &(word, key) in &self.waiting {
            self.words[word].fetch_or(bits(key), Relaxed);
        }
        self.waiting.clear();
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
