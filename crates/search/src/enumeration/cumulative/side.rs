//! One member's share of one of the two bitmaps.

use std::ops::Range;

use quarterturn_core::control::Stopped;

use super::graph::Kept;
use crate::bits::population;
use crate::enumeration::bitmap::Shape;
use crate::file::{Reader, Writer};
use crate::hardware::Pages;
use crate::layers::{LayersError, Team};

/// The blocks stored or restored between two looks at the limits.
const RUN: usize = 64;

/// Where a block is kept.
#[derive(Clone, Copy)]
pub(super) struct Home {
    /// The member of the cluster that has it.
    pub(super) member: usize,
    /// Its number among that member's blocks.
    pub(super) place: usize,
}

/// What is known of a block without reading its bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// How many of its bits are set.
    pub(super) states: u32,
    /// Whether the last step added any. Only such a block can give its neighbours something new.
    pub(super) has_grown: bool,
}

/// Which member has which blocks. Those that are kept are numbered, and each member has one stretch
/// of the numbers.
pub(super) struct Directory {
    pub(super) kept: Kept,
    /// The length of every stretch but perhaps the last.
    pub(super) stretch: u64,
    pub(super) own: Range<u64>,
}

impl Directory {
    pub(super) fn new(kept: Kept, team: Team) -> Self {
        let stretch = kept.len.div_ceil(team.size as u64).max(1);
        let [start, end] = [0, 1].map(|next| kept.len.min((team.member as u64 + next) * stretch));
        Self { kept, stretch, own: start..end }
    }

    /// Where `block` is, unless one of its images is kept in its stead.
    #[inline(always)]
    pub(super) fn locate(&self, block: u64) -> Option<Home> {
        let slot = self.kept.slot(block)?;
        Some(Home { member: (slot / self.stretch) as usize, place: (slot % self.stretch) as usize })
    }

    /// The blocks that this member has in `len` places from `first` on.
    pub(super) fn blocks(&self, first: usize, len: usize) -> impl Iterator<Item = u64> {
        let [start, end] =
            [first, first + len].map(|place| self.own.end.min(self.own.start + place as u64));
        self.kept.blocks(start..end)
    }
}

/// Every state within some distance, in the blocks that this member has.
pub(super) struct Side {
    shape: Shape,
    pub(super) words: Pages,
    pub(super) summaries: Vec<Summary>,
    /// For each member, a bit for each of its blocks: whether that has grown.
    grown: Vec<Vec<u64>>,
}

impl Side {
    pub(super) fn new(directory: &Directory, shape: Shape, team: Team) -> Result<Self, Stopped> {
        let blocks = directory.own.end - directory.own.start;
        let words = Pages::zeroed(blocks * shape.block_words() as u64, team.monitor)?;
        let grown = vec![Vec::new(); team.size];
        Ok(Self { shape, words, summaries: vec![Summary::default(); blocks as usize], grown })
    }

    #[inline(always)]
    pub(super) fn block(&self, place: usize) -> &[u64] {
        &self.words[place * self.shape.block_words()..][..self.shape.block_words()]
    }

    #[inline(always)]
    pub(super) fn has_grown(&self, Home { member, place }: Home) -> bool {
        self.grown[member].get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    /// Tells all members which blocks have grown.
    pub(super) fn announce(&mut self, team: Team) -> Result<(), LayersError> {
        let as_bits = |summaries: &[Summary]| {
            summaries.iter().rfold(0, |word, summary| word << 1 | u64::from(summary.has_grown))
        };
        self.grown = team.gather(&self.summaries.chunks(64).map(as_bits).collect::<Vec<_>>())?;
        Ok(())
    }

    /// Adds a state, and tells whether it is new.
    pub(super) fn insert(&mut self, place: usize, index: usize) -> bool {
        let word = &mut self.words[place * self.shape.block_words() + index / 64];
        let is_new = *word >> (index % 64) & 1 == 0;
        *word |= 1 << (index % 64);
        self.summaries[place].states += u32::from(is_new);
        self.summaries[place].has_grown = true;
        is_new
    }

    pub(super) fn store(&self, writer: &mut Writer, team: Team) -> Result<(), LayersError> {
        for (place, &Summary { states, has_grown }) in self.summaries.iter().enumerate() {
            if place % RUN == 0 {
                team.monitor.charge(0)?;
            }
            writer.put(&[u64::from(has_grown) << 32 | u64::from(states)])?;
            if states > 0 {
                writer.put_sparse(self.block(place), usual_word(states, self.shape))?;
            }
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, reader: &mut Reader, team: Team) -> Result<(), LayersError> {
        let blocks = self.words.chunks_exact_mut(self.shape.block_words());
        for (place, (words, summary)) in blocks.zip(&mut self.summaries).enumerate() {
            if place % RUN == 0 {
                team.monitor.charge(0)?;
            }
            let word = reader.word()?;
            if word as u32 > 0 {
                reader.fill_sparse(words, usual_word(word as u32, self.shape))?;
                words[words.len() - 1] &= u64::MAX >> (self.shape.block_len.wrapping_neg() % 64);
                *summary = Summary { states: population(words), has_grown: word >> 32 != 0 };
            }
        }
        Ok(())
    }
}

/// The word that a checkpoint leaves out of a block with this many states.
fn usual_word(states: u32, shape: Shape) -> u64 {
    if states as usize > shape.block_len / 2 { u64::MAX } else { 0 }
}
