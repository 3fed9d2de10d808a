//! Sets of keys that may hold too much, but never too little (Bloom, 1970).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::hardware::prefetch;

/// So many writes wait in a [`Writer`] that the word of the oldest has come from memory.
const WAITING: usize = 32;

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
pub(super) struct Writer<'a> {
    words: &'a [AtomicU64],
    /// A ring of words, each with the bits that it is to get.
    waiting: [(usize, u64); WAITING],
    written: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(words: &'a [AtomicU64]) -> Self {
        Self { words, waiting: [(0, 0); WAITING], written: 0 }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, filter: Filter, key: u64) {
        let word = filter.word(key);
        prefetch(self.words, word);
        let oldest =
            std::mem::replace(&mut self.waiting[self.written % WAITING], (word, bits(key)));
        self.written = self.written.wrapping_add(1);
        self.set(oldest);
    }

    #[inline(always)]
    fn set(&self, (word, bits): (usize, u64)) {
        self.words[word].fetch_or(bits, Relaxed);
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.waiting.iter().for_each(|&write| self.set(write));
    }
}
