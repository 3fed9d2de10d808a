//! Sets of keys that may hold too much, but never too little (Bloom, 1970).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The writers' buffers together take one part in this many of the filters' memory.
pub(super) const BUFFER_PART: usize = 64;

/// Writes are gathered by regions of this many words, whose page addresses fit the processor's cache.
const REGION: usize = 1 << 19;

/// A region's writes are made when there are this many, in runs of this many.
const MOST_GATHERED: usize = 2048;
const RUN: usize = 256;

/// The low bits of a key that choose its bits.
const KEY_BITS: u32 = 24;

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
    /// For each region, its writes: the number of a word, and below that the low bits of a key.
    waiting: Vec<Vec<u64>>,
    capacity: usize,
    is_alone: bool,
}

impl<'a> Writer<'a> {
    /// One of `writers` writers.
    pub(super) fn new(words: &'a [AtomicU64], writers: usize) -> Self {
        let capacity = (words.len().min(REGION) / BUFFER_PART / writers).clamp(1, MOST_GATHERED);
        let waiting = words.chunks(REGION).map(|_| Vec::with_capacity(capacity)).collect();
        Self { words, waiting, capacity, is_alone: writers == 1 }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, filter: Filter, key: u64) {
        let word = filter.word(key);
        let waiting = &mut self.waiting[word / REGION];
        waiting.push(((word as u64) << KEY_BITS) | (key % (1 << KEY_BITS)));
        if waiting.len() == self.capacity {
            flush(self.words, waiting, self.is_alone);
        }
    }
}

fn flush(words: &[AtomicU64], waiting: &mut Vec<u64>, is_alone: bool) {
    let word = |write: u64| &words[(write >> KEY_BITS) as usize];
    for run in waiting.chunks(RUN) {
        // Reads overlap, and locked writes do not.
        std::hint::black_box(run.iter().fold(0, |all, &write| all ^ word(write).load(Relaxed)));
        for &write in run {
            if is_alone {
                word(write).store(word(write).load(Relaxed) | bits(write), Relaxed);
            } else {
                word(write).fetch_or(bits(write), Relaxed);
            }
        }
    }
    waiting.clear();
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| flush(self.words, waiting, self.is_alone));
    }
}
