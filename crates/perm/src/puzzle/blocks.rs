//! A group puzzle's blocks.

use quarterturn_core::{Blocks, Link, Puzzle, Ranked};
use smallvec::SmallVec;

use super::tuples::{LANES, Tuples};
use super::{GroupPuzzle, Numbering};

/// A block of this many states has as many shuffles, which take its square to describe.
const LONGEST_BLOCK: u64 = 1024;

impl GroupPuzzle {
    /// The numbering, if each state is one element of the group.
    pub(super) fn elements(&self) -> Option<&Tuples> {
        match &self.index.numbering {
            Numbering::Tuples(tuples) if self.has_cosets => Some(tuples),
            _ => None,
        }
    }

    fn block_len(&self) -> u64 {
        self.rank_count() / self.block_count()
    }
}

/// Where each state is one element of the group, a block is a coset `H * t` of a small stabiliser
/// `H`. If `t * move` is `s * t'`, the move takes `h * t` to `(h * s) * t'`, so the shuffles are
/// the products by each `s` in `H`. With identical stickers a block is a single state, and
/// enumerating by rank is better.
impl Blocks for GroupPuzzle {
    fn block_count(&self) -> u64 {
        self.elements().map_or(self.rank_count(), |tuples| tuples.cosets(LONGEST_BLOCK))
    }

    fn shuffle_count(&self) -> usize {
        self.block_len() as usize
    }

    fn shuffle(&self, shuffle: usize, index: usize) -> usize {
        let blocks = self.block_count();
        let product = |tuples: &Tuples| {
            tuples.product(index as u64 * blocks, shuffle as u64 * blocks) / blocks
        };
        self.elements().map_or(index, |tuples| product(tuples) as usize)
    }

    fn links(&self, block: u64) -> impl Iterator<Item = Link> {
        let (first, blocks) = (self.unrank(block), self.block_count());
        let mut ranks = SmallVec::<[u64; LANES]>::new();
        match self.elements() {
            Some(tuples) => self.moves.rows.chunks(LANES).for_each(|rows| {
                ranks.extend_from_slice(&tuples.ranks_after(&first.points, rows)[..rows.len()]);
            }),
            None => ranks.extend(self.moves(&first).map(|mv| self.rank(&self.apply(&first, mv)))),
        }
        ranks.into_iter().map(move |rank| Link::new(rank % blocks, (rank / blocks) as usize))
    }
}
