//! Many deals of the 24-puzzle's tiles into groups of six.

use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_search::Deals;

use super::partition::{Group, SLOTS};
use crate::grid::{Cell, Direction, Isometry, Size};
use crate::placement::{Placements, members, set_of};
use crate::sliding::{Board, Sliding, Tiles};

/// Each deal row by row, with a letter for each group and the blank's home first. The first two are Korf and
/// Felner's. The others are made of the groups of Clausecker's catalogues (`github.com/clausecker/24puzzle`) and
/// their mirror images. They were added one at a time, each for the most nodes that it spared for its lookups, on
/// a sample of the search trees of 40 random boards.
const DEALS: [&str; 15] = [
    ".aabb aaabb ddabb ddccc ddccc",
    ".addd aaddd aaacc bbbcc bbbcc",
    ".aaaa aabbb ccbbb ccddd ccddd",
    ".aaaa aabbb ccbbb dcccc ddddd",
    ".aabb aaabb accbb ccddd ccddd",
    ".aabc aaabc adbbc ddbbc dddcc",
    ".aabc aaabc addbc ddbbc ddbcc",
    ".aabb aaabb ccabb dcccc ddddd",
    ".aabc aaabc ddabc ddbbc ddbcc",
    ".aabb aabbb aabcc dcccc ddddd",
    ".aabb aabbb aabcc dddcc dddcc",
    ".abbb aabbb aaacc dcccc ddddd",
    ".abbc aabbc aaabc dddbc dddcc",
    ".abbb aabbb accdd accdd accdd",
    ".abbc aabbc addbc addbc addcc",
];
pub(super) const TILES: usize = 6;

/// How many groups those deals have among them. Mirror images share a table, which leaves 11.
pub(super) const GROUPS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct ManyDeals {
    groups: Vec<Group>,
    deals: Vec<u64>,
    /// For each tile, a bit for each of its groups.
    owners: [u64; SLOTS],
}

impl ManyDeals {
    /// `None` unless the board is 5x5 and the blank's home is a corner.
    pub(super) fn new(goal: &Board) -> Option<Self> {
        let size = goal.size;
        let to_home = Isometry::all().find(|isometry| isometry.cell(size, Cell(0)) == goal.blank);
        let to_home = to_home.filter(|_| size == Size { width: 5, height: 5 })?;
        let mut sets = IndexSet::new();
        let mut bit_of = |picture: &str, letter: char| {
            let cells = size.cells().zip(picture.split(' ').flat_map(str::chars));
            let own =
                cells.filter(|&(_, own)| own == letter).map(|(cell, _)| to_home.cell(size, cell));
            1 << sets.insert_full(set_of(own)).0
        };
        let deals =
            DEALS.map(|picture| ('a'..='d').map(|letter| bit_of(picture, letter)).sum()).into();
        let placements = Arc::new(Placements::new(size, TILES));
        let group = |set| Group::new(goal, &Vec::from_iter(members(set)), Arc::clone(&placements));
        let (groups, mut owners) = (Vec::from_iter(sets.into_iter().map(group)), [0; SLOTS]);
        for (number, group) in groups.iter().enumerate() {
            group.tiles.iter().for_each(|tile| owners[tile.number()] |= 1 << number);
        }
        Some(Self { groups, deals, owners })
    }
}

impl<S: Tiles> Deals<Sliding<S>> for ManyDeals {
    type Part = Group;

    #[inline(always)]
    fn parts(&self) -> &[Group] {
        &self.groups
    }

    #[inline(always)]
    fn deals(&self) -> &[u64] {
        &self.deals
    }

    #[inline(always)]
    fn parts_moved(&self, parent: &S, _: Direction, child: &S) -> u64 {
        self.owners[parent.tile_at(child.blank()).number() % SLOTS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sliding::Goal;

    #[test]
    fn each_deal_has_each_tile_once() {
        for goal in [Goal::BlankFirst, Goal::BlankLast] {
            let goal = Board::solved("5x5".parse().unwrap(), goal);
            let ManyDeals { groups, deals, owners } = ManyDeals::new(&goal).unwrap();
            assert_eq!(groups.len(), GROUPS);
            for deal in deals {
                assert!(owners[1..=24].iter().all(|owners| (owners & deal).count_ones() == 1));
            }
        }
    }
}
