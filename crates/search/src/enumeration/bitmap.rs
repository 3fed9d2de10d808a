//! A set of ranks, one bit each, in blocks that can be skipped when empty.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use quarterturn_core::control::{Monitor, Stopped};

use crate::bits::{ones, population};
use crate::file::{Reader, Writer};
use crate::hardware::{Pages, prefetch};
use crate::layers::LayersError;

/// How ranks are cut into blocks. Each block starts on a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) blocks: u64,
    pub(super) block_len: usize,
    /// Whether the block is the low digit of a rank, and not the high one.
    pub(super) interleaved: bool,
}

impl Shape {
    pub(super) fn block_words(self) -> usize {
        self.block_len.div_ceil(64)
    }

    fn rank(self, block: usize, index: usize) -> u64 {
        let (block, index) = (block as u64, index as u64);
        if self.interleaved {
            index * self.blocks + block
        } else {
            block * self.block_len as u64 + index
        }
    }

    pub(super) fn block_and_index(self, rank: u64) -> (usize, usize) {
        let len = self.block_len as u64;
        let (block, index) = if self.interleaved {
            (rank % self.blocks, rank / self.blocks)
        } else {
            (rank / len, rank % len)
        };
        (block as usize, index as usize)
    }

    /// The bits of one bitmap, padding included.
    pub(super) fn slots(self) -> u64 {
        self.blocks.saturating_mul(self.block_words() as u64).saturating_mul(64)
    }

    /// The memory of one bitmap.
    pub(super) fn bytes(self) -> u64 {
        (self.slots() / 8).saturating_add(self.blocks.saturating_mul(4))
    }
}

pub(super) struct Bitmap {
    shape: Shape,
    words: Pages,
    /// Zero for an empty block. Once a layer is settled, the block's number of states.
    counts: Vec<AtomicU32>,
}

impl Bitmap {
    pub(super) fn new(shape: Shape, monitor: &Monitor) -> Result<Self, Stopped> {
        let words = Pages::zeroed(shape.slots() / 64, monitor)?;
        Ok(Self { shape, words, counts: (0..shape.blocks).map(|_| AtomicU32::new(0)).collect() })
    }

    #[inline(always)]
    pub(super) fn count(&self, block: usize) -> u32 {
        self.counts[block].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn block(&self, block: usize) -> &[u64] {
        let words = self.shape.block_words();
        &self.words[block * words..][..words]
    }

    /// Starts the count and the first two cache lines of `block` on their way.
    #[inline(always)]
    pub(super) fn prefetch(&self, block: usize) {
        prefetch(&self.counts, block);
        prefetch(&self.words, block * self.shape.block_words());
        prefetch(&self.words, block * self.shape.block_words() + 8);
    }

    /// All the words. If blocks are whole words and not interleaved, bit `rank` stands for `rank`.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn occupied_blocks(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.counts.len()).filter(|&block| self.count(block) > 0)
    }

    /// The ranks in the set, block by block.
    pub(super) fn ranks(&self) -> impl Iterator<Item = u64> {
        self.occupied_blocks().flat_map(move |block| {
            (0..).step_by(64).zip(self.block(block)).flat_map(move |(offset, &word)| {
                ones(word).map(move |bit| self.shape.rank(block, offset + bit))
            })
        })
    }

    pub(super) fn insert(&mut self, rank: u64) {
        let (block, index) = self.shape.block_and_index(rank);
        self.words[block * self.shape.block_words() + index / 64] |= 1 << (index % 64);
        *self.counts[block].get_mut() = 1;
    }

    pub(super) fn store(&self, writer: &mut Writer, monitor: &Monitor) -> Result<(), LayersError> {
        self.words.chunks(self.shape.block_words()).try_for_each(|words| {
            monitor.charge(0)?;
            Ok(writer.put_sparse(words, 0)?)
        })
    }

    pub(super) fn restore(
        &mut self,
        reader: &mut Reader,
        monitor: &Monitor,
    ) -> Result<(), LayersError> {
        for (words, count) in self.words.chunks_mut(self.shape.block_words()).zip(&mut self.counts)
        {
            monitor.charge(0)?;
            reader.fill_sparse(words, 0)?;
            *count.get_mut() = population(words);
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        let blocks = self.words.chunks_exact_mut(self.shape.block_words());
        for (words, count) in blocks.zip(&mut self.counts) {
            if std::mem::take(count.get_mut()) > 0 {
                words.fill(0);
            }
        }
    }

    /// Runs of `blocks` blocks, each with its counts, for one thread to write.
    pub(super) fn runs_mut(
        &mut self,
        blocks: usize,
    ) -> impl Iterator<Item = (&mut [u64], &mut [AtomicU32])> {
        self.words.chunks_mut(blocks * self.shape.block_words()).zip(self.counts.chunks_mut(blocks))
    }

    /// The words and the counts, for several threads to write at once.
    pub(super) fn shared(&mut self) -> (&[AtomicU64], &[AtomicU32]) {
        (self.words.shared(), &self.counts)
    }
}
