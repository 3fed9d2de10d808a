use std::fmt;

use crate::{Blocks, Link, ListedGoals};

/// A puzzle's [`Blocks`] and goals, without its type. Engines work on these, so that they are
/// compiled once and not for each puzzle. [`Ranked::as_blocks`](crate::Ranked::as_blocks) offers
/// them to engines that ask only for [ranks].
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::AnyBlocks;
///
/// let blocks = AnyBlocks::new(&Lock::<3>);
/// assert_eq!((blocks.block_count(), blocks.block_len()), (10, 100));
/// ```
///
/// [ranks]: crate::glossary#rank
#[derive(Clone, Copy)]
pub struct AnyBlocks<'a>(&'a dyn Erased);

trait Erased: Sync {
    /// The numbers of ranks, of blocks and of shuffles.
    fn counts(&self) -> (u64, u64, usize);
    fn shuffle(&self, shuffle: usize, index: usize) -> usize;
    fn is_odd(&self, block: u64) -> Option<bool>;
    fn links(&self, block: u64, links: &mut Vec<Link>);
    fn symmetries(&self, block: u64) -> Vec<Link>;
    fn to_least_image(&self, block: u64) -> Option<Link>;
    fn goal_ranks(&self) -> Box<dyn Iterator<Item = u64> + '_>;
}

impl<P: Blocks + ListedGoals> Erased for P {
    fn counts(&self) -> (u64, u64, usize) {
        (self.rank_count(), self.block_count(), self.shuffle_count())
    }

    fn shuffle(&self, shuffle: usize, index: usize) -> usize {
        Blocks::shuffle(self, shuffle, index)
    }

    fn is_odd(&self, block: u64) -> Option<bool> {
        Blocks::is_odd(self, block)
    }

    fn links(&self, block: u64, links: &mut Vec<Link>) {
        links.clear();
        Blocks::links(self, block).for_each(|link| links.push(link));
    }

    fn symmetries(&self, block: u64) -> Vec<Link> {
        Blocks::symmetries(self, block).collect()
    }

    fn to_least_image(&self, block: u64) -> Option<Link> {
        let least = Blocks::symmetries(self, block).min_by_key(|link| link.target());
        least.filter(|link| link.target() < block)
    }

    fn goal_ranks(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        Box::new(self.goals().map(|goal| self.rank(&goal)))
    }
}

impl<'a> AnyBlocks<'a> {
    /// The blocks of `puzzle`.
    pub fn new(puzzle: &'a (impl Blocks + ListedGoals)) -> Self {
        Self(puzzle)
    }

    /// The number of blocks, which is at least 1.
    pub fn block_count(self) -> u64 {
        self.0.counts().1.max(1)
    }

    /// The number of states in each.
    pub fn block_len(self) -> u64 {
        self.0.counts().0 / self.block_count()
    }

    /// The number of different shuffles.
    pub fn shuffle_count(self) -> usize {
        self.0.counts().2
    }

    /// Where shuffle number `shuffle` sends `index`.
    #[inline]
    pub fn shuffle(self, shuffle: usize, index: usize) -> usize {
        self.0.shuffle(shuffle, index)
    }

    /// Whether the states of `block` are an odd number of moves from the goals, if that is known.
    #[inline]
    pub fn is_odd(self, block: u64) -> Option<bool> {
        self.0.is_odd(block)
    }

    /// Replaces `links` with what each move does to `block`.
    #[inline]
    pub fn links(self, block: u64, links: &mut Vec<Link>) {
        self.0.links(block, links);
    }

    /// What each symmetry but the identity does to `block`.
    pub fn symmetries(self, block: u64) -> Vec<Link> {
        self.0.symmetries(block)
    }

    /// The symmetry that takes `block` to the least of its images, unless that is itself.
    #[inline]
    pub fn to_least_image(self, block: u64) -> Option<Link> {
        self.0.to_least_image(block)
    }

    /// The rank of each goal.
    pub fn goal_ranks(self) -> impl Iterator<Item = u64> + 'a {
        self.0.goal_ranks()
    }
}

impl fmt::Debug for AnyBlocks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyBlocks({} of {})", self.block_count(), self.block_len())
    }
}
