use crate::Ranked;

/// A ranked puzzle whose moves act on whole runs of ranks at once.
///
/// Write a rank as `block * block_len + index`. The puzzle has blocks if each move sends all of a
/// block to one other block, and changes the indices by one of a few fixed permutations, the
/// *shuffles*. Breadth-first search then moves bitsets instead of states. You describe each
/// shuffle one index at a time, and the engine compiles it into word operations.
///
/// For sliding tiles, the block is the set of occupied cells and the index is the order of the
/// tiles in them. Blocks of some hundreds to some tens of thousands of states work best, and a
/// shuffle that is the identity is nearly free.
///
/// # Laws
///
/// - `block_len` divides `rank_count`, and each shuffle permutes `0..block_len`.
/// - The moves of the state at `(block, index)` lead to exactly the states at
///   `(link.target(), shuffle(link.shuffle(), index))` for the links of `block`.
///
/// # Examples
///
/// A block of the lock is the hundred settings of its two lowest wheels:
///
/// ```
/// use quarterturn_core::{Blocks, example::Lock};
///
/// let lock = Lock::<3>;
/// let (block, index) = (4, 9);
/// let next: Vec<_> = lock
///     .links(block)
///     .map(|link| link.target() * 100 + lock.shuffle(link.shuffle(), index) as u64)
///     .collect();
/// assert_eq!(next, [400, 408, 419, 499, 509, 309]);
/// ```
pub trait Blocks: Ranked {
    /// The number of states in a block.
    fn block_len(&self) -> usize;

    /// The number of different shuffles.
    fn shuffle_count(&self) -> usize;

    /// Where shuffle number `shuffle` sends `index`.
    fn shuffle(&self, shuffle: usize, index: usize) -> usize;

    /// What each move does to `block`.
    fn links(&self, block: u64) -> impl Iterator<Item = Link>;
}

/// The effect of one move on a block: see [`Blocks`].
///
/// ```
/// let link = quarterturn_core::Link::new(7, 2);
/// assert_eq!((link.target(), link.shuffle()), (7, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    target: u64,
    shuffle: usize,
}

impl Link {
    /// A move to block `target` that applies shuffle number `shuffle`.
    #[inline]
    pub fn new(target: u64, shuffle: usize) -> Self {
        Self { target, shuffle }
    }

    /// The block that the move leads to.
    #[inline]
    pub fn target(self) -> u64 {
        self.target
    }

    /// The number of the shuffle that the move applies to indices.
    #[inline]
    pub fn shuffle(self) -> usize {
        self.shuffle
    }
}
