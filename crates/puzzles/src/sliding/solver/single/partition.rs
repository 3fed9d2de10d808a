//! Dealing the tiles into groups whose distances add.

use std::collections::HashMap;
use std::sync::Arc;

use quarterturn_core::{Abstraction, Partition, Puzzle};

use crate::grid::{Cell, Direction, Isometry, Size};
use crate::placement::{Pattern, Placement, Placements, Slide};
use crate::sliding::{Board, Sliding, Tile, Tiles};

/// Tables that are indexed by cell or by tile have this length, so a remainder keeps them in range.
const SLOTS: usize = 32;

/// The placements of each number of tiles on each size, which many patterns share.
pub(super) type SharedPlacements = HashMap<(Size, usize), Arc<Placements>>;

/// Some tiles, seen through an isometry of the board.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(super) pattern: Pattern,
    /// The tile that each of the pattern's pieces stands for.
    pub(super) tiles: Vec<Tile>,
    /// Where the isometry takes each cell.
    view: [u8; SLOTS],
}

impl Group {
    /// The tiles whose `homes` these are, seen the way that gives the least layout. Groups that are
    /// mirror images then have one pattern, and share a table.
    fn new(goal: &Board, homes: &[Cell], placements: Arc<Placements>) -> Self {
        let size = goal.size;
        let seen_by = |isometry: Isometry| {
            let mut homes = homes.to_vec();
            homes.sort_by_key(|&home| isometry.cell(size, home));
            let mut view = [0; SLOTS];
            size.cells().for_each(|cell| view[cell.index()] = isometry.cell(size, cell).0 as u8);
            let seen: Vec<_> = homes.iter().map(|&home| isometry.cell(size, home)).collect();
            let solved = placements.place(&seen, isometry.cell(size, goal.blank));
            let tiles = homes.iter().map(|home| goal.tiles[home.index()]).collect();
            Self {
                pattern: Pattern { goal: solved, placements: Arc::clone(&placements) },
                tiles,
                view,
            }
        };
        let fitting = Isometry::all().filter(|isometry| isometry.size(size) == placements.size());
        let least = fitting.map(seen_by).min_by_key(|group| group.pattern.goal.layout());
        least.expect("the placements are on the board or its transpose")
    }

    #[inline(always)]
    fn seen(&self, cell: Cell) -> Cell {
        Cell(self.view[cell.index() % SLOTS].into())
    }
}

impl<S: Tiles> Abstraction<Sliding<S>> for Group {
    type Image = Pattern;

    #[inline(always)]
    fn image(&self) -> &Pattern {
        &self.pattern
    }

    fn project(&self, state: &S) -> Placement {
        let placements = &self.pattern.placements;
        let cell_of = |&tile| placements.size().cells().find(|&cell| state.tile_at(cell) == tile);
        let cells: Vec<_> =
            self.tiles.iter().filter_map(cell_of).map(|cell| self.seen(cell)).collect();
        placements.place(&cells, self.seen(state.blank()))
    }

    #[inline(always)]
    fn follow(&self, placement: &Placement, parent: &S, _: Direction, child: &S) -> Placement {
        let slide = Slide { from: self.seen(child.blank()), to: self.seen(parent.blank()) };
        self.pattern.apply(placement, slide)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    groups: Vec<Group>,
    /// The group of each tile.
    owners: [u8; SLOTS],
}

impl Groups {
    /// Groups of `most` tiles, and a smaller one for the rest.
    ///
    /// They are dealt on the board as it is when turned to bring the blank's home near the first
    /// cell, and then perhaps `transposed`. Both usual goals then have the same patterns.
    pub(super) fn new(
        goal: &Board,
        most: usize,
        transposed: bool,
        shared: &mut SharedPlacements,
    ) -> Self {
        let isometry = Isometry {
            transpose: transposed,
            ..Isometry::towards_first_cell(goal.size, goal.blank)
        };
        let (size, mut unturned) = (isometry.size(goal.size), [Cell(0); SLOTS]);
        goal.size.cells().for_each(|cell| unturned[isometry.cell(goal.size, cell).index()] = cell);
        let blank = isometry.cell(goal.size, goal.blank);
        let path: Vec<_> = match (size.width, size.height, most) {
            (5, 5, 6) => pinwheel(blank).collect(),
            _ => snake(size).filter(|&cell| cell != blank).collect(),
        };
        let homes: Vec<_> = path.iter().map(|cell| unturned[cell.index()]).collect();
        let (mut groups, mut owners) = (Vec::new(), [0; SLOTS]);
        for homes in patches(&homes, most) {
            let new = || Arc::new(Placements::new(size, homes.len()));
            let placements = Arc::clone(shared.entry((size, homes.len())).or_insert_with(new));
            let group = Group::new(goal, homes, placements);
            group.tiles.iter().for_each(|tile| owners[tile.number()] = groups.len() as u8);
            groups.push(group);
        }
        Self { groups, owners }
    }
}

/// The 5x5 board's cells in four blocks of 3x2 round the centre, which takes the place of `blank`
/// (Korf and Felner, 2002).
fn pinwheel(blank: Cell) -> impl Iterator<Item = Cell> {
    let quarter_turn = |block: &[u32; 6]| Some(block.map(|cell| 5 * (cell % 5) + 4 - cell / 5));
    let blocks = std::iter::successors(Some([0, 1, 2, 5, 6, 7]), quarter_turn).take(4);
    blocks.flatten().map(move |cell| Cell(if cell == blank.0 { 12 } else { cell }))
}

/// The cells along a path that winds through the rows two at a time, so that any stretch of it is a
/// compact patch. Tiles get in each other's way most when their homes are close.
fn snake(size: Size) -> impl Iterator<Item = Cell> {
    let Size { width, height } = size;
    (0..height).step_by(2).flat_map(move |top| {
        let columns =
            (0..width).map(move |step| if top % 4 == 0 { step } else { width - 1 - step });
        columns.flat_map(move |column| {
            (top..height.min(top + 2)).map(move |row| Cell(row * width + column))
        })
    })
}

/// Cuts the path into stretches of `most` cells, with the short one in the middle. On 4x4 that
/// gives the best 6-6-3 and 7-8 partitions of those that were measured.
fn patches(path: &[Cell], most: usize) -> impl Iterator<Item = &[Cell]> {
    let (before, after) = path.split_at((path.len().div_ceil(most) - 1) / 2 * most);
    before.chunks(most).chain(after.rchunks(most))
}

impl<S: Tiles> Partition<Sliding<S>> for Groups {
    type Part = Group;

    #[inline(always)]
    fn parts(&self) -> &[Group] {
        &self.groups
    }

    #[inline(always)]
    fn part_moved(&self, parent: &S, _: Direction, child: &S) -> usize {
        let tile = parent.tile_at(child.blank());
        self.owners[tile.number() % SLOTS].into()
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::laws::{Laws, Violation};

    use super::*;

    #[test]
    fn groups_and_patterns_obey_the_laws() -> Result<(), Violation> {
        for (goal, most) in [("1 2 3 4 / 5 6 7 8 / 9 10 11 0", 5), ("3 1 2 / 4 0 5 / 8 7 6", 8)] {
            let goal: Board = goal.parse().unwrap();
            for transposed in [false, true] {
                let groups = Groups::new(&goal, most, transposed, &mut HashMap::new());
                Laws::new(&Sliding::<Board>::fitting(&goal), goal.clone()).partition(&groups)?;
                for Group { pattern, .. } in &groups.groups {
                    Laws::new(pattern, pattern.goal).puzzle()?.reversible()?.ranked()?.blocks()?;
                }
            }
        }
        Ok(())
    }
}
