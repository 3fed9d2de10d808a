//! The puzzle of bringing a few tiles home, where only their moves count.

use std::sync::Arc;

use quarterturn_core::{Blocks, Fingerprint, Link, ListedGoals, Puzzle, Ranked, Reversible};

use crate::placement::{Placement, Placements, Slide};

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(super) placements: Arc<Placements>,
    pub(super) goal: Placement,
}

impl Puzzle for Pattern {
    type State = Placement;
    type Move = Slide;

    fn moves(&self, &placement: &Placement) -> impl Iterator<Item = Slide> {
        self.placements.slides(placement.layout()).map(|(_, slide)| slide)
    }

    #[inline(always)]
    fn apply(&self, &placement: &Placement, slide: Slide) -> Placement {
        self.placements.slide(placement, slide)
    }

    fn is_goal(&self, placement: &Placement) -> bool {
        *placement == self.goal
    }
}

impl Reversible for Pattern {
    fn inverse(&self, _: &Placement, slide: Slide) -> Slide {
        slide.reversed()
    }
}

impl ListedGoals for Pattern {
    fn goals(&self) -> impl Iterator<Item = Placement> {
        std::iter::once(self.goal)
    }
}

impl Ranked for Pattern {
    fn rank_count(&self) -> u64 {
        self.placements.count()
    }

    #[inline(always)]
    fn rank(&self, &placement: &Placement) -> u64 {
        self.placements.rank(placement)
    }

    fn unrank(&self, rank: u64) -> Placement {
        self.placements.unrank(rank)
    }
}

/// A block is a layout, and the index is the tiles' order. A move along a row keeps the order, and
/// one along a column takes a tile past fewer tiles than the board is wide.
impl Blocks for Pattern {
    fn block_count(&self) -> u64 {
        self.placements.layout_count()
    }

    fn shuffle_count(&self) -> usize {
        self.placements.piece_count().pow(2)
    }

    fn shuffle(&self, shuffle: usize, order: usize) -> usize {
        let tiles = self.placements.piece_count();
        let (from, to) = (shuffle / tiles, shuffle % tiles);
        let occurs = from.abs_diff(to) < self.placements.size().width();
        if occurs { self.placements.reorder(order, (from as u32, to as u32)) } else { order }
    }

    #[inline(always)]
    fn links(&self, layout: u64) -> impl Iterator<Item = Link> {
        self.placements.slides(layout as usize).map(move |(_, slide)| {
            let (target, (from, to)) = self.placements.slide_layout(layout as usize, slide);
            Link::new(target as u64, from as usize * self.placements.piece_count() + to as usize)
        })
    }
}

impl Fingerprint for Pattern {
    fn fingerprint(&self) -> String {
        format!("tiles pattern of {} on {}", self.placements.piece_count(), self.placements.size())
    }
}
