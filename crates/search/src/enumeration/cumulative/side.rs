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

/// Which member has which slots: each has a stretch of them.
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

    /// The member that has `block`, and its place there.
    #[inline(always)]
    pub(super) fn locate(&self, block: u64) -> Option<(usize, usize)> {
        self.kept
            .slot(block)
            .map(|slot| ((slot / self.stretch) as usize, (slot % self.stretch) as usize))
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
    /// For each block: its number of states, and whether any is at the greatest distance.
    pub(super) notes: Vec<(u32, bool)>,
    /// The second of those for each member's blocks, as bits.
    grown: Vec<Vec<u64>>,
}

impl Side {
    pub(super) fn new(directory: &Directory, shape: Shape, team: Team) -> Result<Self, Stopped> {
        let blocks = directory.own.end - directory.own.start;
        let words = Pages::zeroed(blocks * shape.block_words() as u64, team.monitor)?;
        let grown = vec![Vec::new(); team.size];
        Ok(Self { shape, words, notes: vec![(0, false); blocks as usize], grown })
    }

    #[inline(always)]
    pub(super) fn block(&self, place: usize) -> &[u64] {
        &self.words[place * self.shape.block_words()..][..self.shape.block_words()]
    }

    #[inline(always)]
    pub(super) fn has_grown(&self, (member, place): (usize, usize)) -> bool {
        self.grown[member].get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    /// Tells all members which blocks have grown.
    pub(super) fn announce(&mut self, team: Team) -> Result<(), LayersError> {
        let word = |notes: &[(u32, bool)]| {
            notes.iter().rfold(0, |word, note| word << 1 | u64::from(note.1))
        };
        self.grown = team.gather(&self.notes.chunks(64).map(word).collect::<Vec<_>>())?;
        Ok(())
    }

    /// Adds a state, and tells whether it is new.
    pub(super) fn insert(&mut self, place: usize, index: usize) -> bool {
        let word = &mut self.words[place * self.shape.block_words() + index / 64];
        let is_new = *word >> (index % 64) & 1 == 0;
        *word |= 1 << (index % 64);
        self.notes[place] = (self.notes[place].0 + u32::from(is_new), true);
        is_new
    }

    pub(super) fn store(&self, writer: &mut Writer, team: Team) -> Result<(), LayersError> {
        for (place, &(count, has_grown)) in self.notes.iter().enumerate() {
            if place % RUN == 0 {
                team.monitor.charge(0)?;
            }
            writer.put(&[u64::from(has_grown) << 32 | u64::from(count)])?;
            if count > 0 {
                writer.put_sparse(self.block(place), usual_word(count, self.shape))?;
            }
        }
        Ok(())
    }

    pub(super) fn restore(&mut self, reader: &mut Reader, team: Team) -> Result<(), LayersError> {
        let blocks = self.words.chunks_exact_mut(self.shape.block_words());
        for (place, (words, note)) in blocks.zip(&mut self.notes).enumerate() {
            if place % RUN == 0 {
                team.monitor.charge(0)?;
            }
            let word = reader.word()?;
            if word as u32 > 0 {
                reader.fill_sparse(words, usual_word(word as u32, self.shape))?;
                words[words.len() - 1] &= u64::MAX >> (self.shape.block_len.wrapping_neg() % 64);
                *note = (population(words), word >> 32 != 0);
            }
        }
        Ok(())
    }
}

fn usual_word(count: u32, shape: Shape) -> u64 {
    if count as usize > shape.block_len / 2 { u64::MAX } else { 0 }
}
