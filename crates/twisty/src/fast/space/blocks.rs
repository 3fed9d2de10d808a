//! A space by blocks: where the pieces are is the block, and how they are twisted is the index.

use quarterturn_core::{Blocks, Link, Puzzle};

use super::{Part, Space, Spots};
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
        Self::of_any_length(parts).filter(|twisting| {
            let shuffled = twistings.saturating_mul(twisting.shuffle_count(twistings, moves));
            twistings >= SHORTEST_BLOCK && shuffled <= MAX_SHUFFLED
        })
    }

    pub(super) fn of_any_length(parts: &[Part]) -> Option<Self> {
        let by_slot = |part: &Part| {
            part.common_twists.is_some() || part.kinds.iter().all(|kind| kind.twists == 1)
        };
        let by_piece = |part: &Part| {
            part.common_twists.is_none()
                && part.kinds.iter().all(|kind| kind.twists == 1 || kind.spots.len() == 1)
        };
        if parts.iter().all(by_slot) {
            Some(Self::BySlot)
        } else {
            parts.iter().all(by_piece).then_some(Self::ByPiece)
        }
    }

    pub(super) fn shuffle_count(self, twistings: u64, moves: usize) -> u64 {
        match self {
            Self::BySlot => moves as u64,
            Self::ByPiece => twistings,
        }
    }
}

impl Space {
    fn twisting(&self) -> Twisting {
        self.0.twisting.expect("blocks are offered only where there are some")
    }

    /// The twists that `shuffle` makes of those that have this `index`.
    pub(super) fn shuffled(&self, twisting: Twisting, shuffle: usize, index: usize) -> usize {
        let mut spots = self.spots(0, index as u64);
        match twisting {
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

    /// The block that `mv` leads to from the one that has the spots `untwisted`, and its shuffle.
    #[inline]
    pub(super) fn link(&self, twisting: Twisting, untwisted: &Spots, mv: usize) -> (u64, usize) {
        let moved = self.apply(untwisted, Move(mv as u16));
        let shuffle = match twisting {
            Twisting::BySlot => mv,
            Twisting::ByPiece => self.twists(&moved) as usize,
        };
        (self.arrangement(&moved), shuffle)
    }
}

impl Blocks for Space {
    fn block_count(&self) -> u64 {
        self.0.arrangements
    }

    fn shuffle_count(&self) -> usize {
        self.twisting().shuffle_count(self.0.twistings, self.0.inverses.len()) as usize
    }

    fn shuffle(&self, shuffle: usize, index: usize) -> usize {
        self.shuffled(self.twisting(), shuffle, index)
    }

    fn links(&self, block: u64) -> impl Iterator<Item = Link> {
        let untwisted = self.spots(block, 0);
        let links =
            (0..self.0.inverses.len()).map(move |mv| self.link(self.twisting(), &untwisted, mv));
        links.map(|(block, shuffle)| Link::new(block, shuffle))
    }
}
