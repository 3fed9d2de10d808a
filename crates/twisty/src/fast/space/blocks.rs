//! A space by blocks: where the pieces are is the block, and how they are twisted is the index.

use quarterturn_core::{Blocks, Link, Puzzle};

use super::{Part, Space};
use crate::Move;

/// Shorter blocks are no quicker than single ranks.
const SHORTEST_BLOCK: u64 = 16;

/// An engine keeps a table of every shuffle, with this many entries in all at most.
const MAX_SHUFFLED: u64 = 1 << 24;

/// What a move does to the twists.
#[derive(Clone, Copy, Debug)]
pub(super) enum Twisting {
    /// They are listed by slot, so it does the same in every block. A shuffle is a move.
    BySlot,
    /// They are listed by piece, and no two pieces are alike. A shuffle adds one list of twists.
    ByPiece,
}

impl Twisting {
    /// `None` if the space has no useful blocks.
    pub(super) fn of(parts: &[Part], twistings: u64, moves: usize) -> Option<Self> {
        let by_slot = |part: &Part| {
            part.common_twists.is_some() || part.kinds.iter().all(|kind| kind.twists == 1)
        };
        let by_piece = |part: &Part| {
            part.common_twists.is_none()
                && part.kinds.iter().all(|kind| kind.twists == 1 || kind.spots.len() == 1)
        };
        let (twisting, shuffles) = if parts.iter().all(by_slot) {
            (Self::BySlot, moves as u64)
        } else {
            (Self::ByPiece, twistings)
        };
        let is_possible = parts.iter().all(by_slot) || parts.iter().all(by_piece);
        (is_possible
            && twistings >= SHORTEST_BLOCK
            && twistings.saturating_mul(shuffles) <= MAX_SHUFFLED)
            .then_some(twisting)
    }
}

impl Space {
    fn twisting(&self) -> Twisting {
        self.0.twisting.expect("blocks are offered only where there are some")
    }
}

impl Blocks for Space {
    fn block_count(&self) -> u64 {
        self.0.arrangements
    }

    fn shuffle_count(&self) -> usize {
        match self.twisting() {
            Twisting::BySlot => self.0.inverses.len(),
            Twisting::ByPiece => self.0.twistings as usize,
        }
    }

    fn shuffle(&self, shuffle: usize, index: usize) -> usize {
        let mut spots = self.spots(0, index as u64);
        match self.twisting() {
            Twisting::BySlot => spots = self.apply(&spots, Move(shuffle as u16)),
            Twisting::ByPiece => {
                let added = self.spots(0, shuffle as u64);
                for kind in self.0.parts.iter().flat_map(|part| &part.kinds) {
                    for place in kind.spots.clone() {
                        let sum = usize::from(spots[place].twist) + usize::from(added[place].twist);
                        spots[place].twist = (sum % kind.twists) as u8;
                    }
                }
            }
        }
        self.twists(&spots) as usize
    }

    fn links(&self, block: u64) -> impl Iterator<Item = Link> {
        let untwisted = self.spots(block, 0);
        (0..self.0.inverses.len()).map(move |mv| {
            let moved = self.apply(&untwisted, Move(mv as u16));
            let shuffle = match self.twisting() {
                Twisting::BySlot => mv,
                Twisting::ByPiece => self.twists(&moved) as usize,
            };
            Link::new(self.arrangement(&moved), shuffle)
        })
    }
}
