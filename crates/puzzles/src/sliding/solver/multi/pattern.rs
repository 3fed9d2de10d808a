//! A few tiles and the blank's line, as a puzzle and as a view of the whole board.

use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::{Abstraction, BlockPuzzle, BlockShape, Fingerprint, Link};

use super::lines::{Line, Lined, Lines, Turn};
use crate::grid::{Isometry, Size};
use crate::order::Orders;
use crate::placement::{Cells, set_of};
use crate::sliding::Tile;
use crate::sliding::occupancy::{cell_sets, pushed};

/// The moves of any `pieces` tiles on one size. A *layout* is their cells and the blank's line.
pub(super) struct Layouts {
    size: Size,
    pieces: usize,
    list: IndexSet<(Cells, Line)>,
    orders: Orders,
    /// For each layout and turn: the next layout, and where its shuffle starts in `shuffles`.
    exits: Vec<(u32, u32)>,
    turns: usize,
    /// For each shuffle and each order's rank, the rank after it.
    shuffles: Vec<u16>,
    shuffle_count: usize,
}

impl Layouts {
    pub(super) fn new(size: Size, pieces: usize) -> Self {
        let with_lines = |occupied: Cells| {
            let is_free = move |line: &Line| occupied >> line.cell(size, 0).0 & 1 == 0;
            Line::all(size).filter(is_free).map(move |line| (occupied, line))
        };
        let list: IndexSet<_> = cell_sets(size, pieces).flat_map(with_lines).collect();
        let (orders, turns) = (Orders::new(pieces), size.width().max(size.height()));
        let paths_of = |line: Line| (0..line.len(size)).map(|t| line.path(size, t)).collect();
        let paths: Vec<Vec<_>> = Line::all(size).map(paths_of).collect();
        let (mut exits, mut reorders) = (vec![(0, 0); list.len() * turns], IndexSet::new());
        for (&(occupied, line), exits) in list.iter().zip(exits.chunks_mut(turns)) {
            for ((turn, exit), path) in (0..).zip(exits).zip(&paths[usize::from(line.0)]) {
                let (after, reorder) = pushed(occupied, path);
                let target = list
                    .get_index_of(&(after, line.crossing(size, turn).0))
                    .expect("a move leads to a layout");
                *exit = (target as u32, (reorders.insert_full(reorder).0 * orders.len()) as u32);
            }
        }
        let shuffles = reorders.iter().flat_map(|&reorder| {
            let orders = &orders;
            (0..orders.len())
                .map(move |rank| orders.rank(orders.permuted(orders.unrank(rank), reorder)) as u16)
        });
        Self {
            shuffles: shuffles.collect(),
            shuffle_count: reorders.len(),
            size,
            pieces,
            list,
            orders,
            exits,
            turns,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        // The list has each layout, its hash, and its place in an index.
        (self.list.len() * 32 + size_of_val(&*self.exits) + size_of_val(&*self.shuffles)) as u64
    }

    /// The number of states of a pattern, without making any.
    pub(super) fn state_count(size: Size, pieces: usize) -> u64 {
        let cells = size.cell_count() as u64;
        u64::from(size.width + size.height) * (cells - pieces as u64..cells).product::<u64>()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    layout: u32,
    order: u16,
}

#[derive(Clone)]
pub(super) struct Pattern {
    layouts: Arc<Layouts>,
    goals: [Spot; 2],
}

impl Pattern {
    fn line(&self, layout: usize) -> Line {
        self.layouts.list[layout].1
    }
}

impl BlockPuzzle for Pattern {
    type Position = Spot;
    type Step = Turn;

    #[inline(always)]
    fn shape(&self) -> BlockShape {
        let Layouts { list, orders, shuffle_count, .. } = &*self.layouts;
        BlockShape::new(list.len() as u64, orders.len(), *shuffle_count)
    }

    #[inline(always)]
    fn split(&self, spot: &Spot) -> (u64, usize) {
        (spot.layout.into(), spot.order.into())
    }

    fn join(&self, layout: u64, order: usize) -> Spot {
        Spot { layout: layout as u32, order: order as u16 }
    }

    #[inline(always)]
    fn exits(&self, layout: u64) -> impl Iterator<Item = (Turn, Link)> {
        let Layouts { size, exits, turns, orders, .. } = &*self.layouts;
        let (exits, len) =
            (&exits[layout as usize * turns..], self.line(layout as usize).len(*size));
        let link =
            |&(next, start): &(u32, u32)| Link::new(next.into(), start as usize / orders.len());
        (0..len).zip(exits.iter().map(link))
    }

    fn shuffled(&self, shuffle: usize, order: usize) -> usize {
        self.layouts.shuffles[shuffle * self.layouts.orders.len() + order].into()
    }

    fn undoing(&self, spot: &Spot, turn: Turn) -> Turn {
        self.line(spot.layout as usize).crossing(self.layouts.size, turn).1
    }

    fn solved(&self) -> impl Iterator<Item = Spot> {
        self.goals.into_iter()
    }

    #[inline(always)]
    fn after(&self, spot: &Spot, turn: Turn) -> Spot {
        let Layouts { exits, turns, shuffles, .. } = &*self.layouts;
        let (layout, shuffle) = exits[spot.layout as usize * turns + usize::from(turn)];
        Spot { layout, order: shuffles[shuffle as usize + usize::from(spot.order)] }
    }
}

impl Fingerprint for Pattern {
    fn fingerprint(&self) -> String {
        format!("runs pattern of {} on {}", self.layouts.pieces, self.layouts.size)
    }
}

/// Some tiles of the board, perhaps seen with its rows as columns.
#[derive(Clone)]
pub(super) struct View {
    pub(super) pattern: Pattern,
    tiles: Vec<Tile>,
    transposed: bool,
}

impl View {
    /// The view of `tiles`, which may be `transposed` only on a square.
    pub(super) fn new(
        puzzle: &Lines,
        layouts: &Arc<Layouts>,
        tiles: Vec<Tile>,
        transposed: bool,
    ) -> Self {
        let goals = [Spot { layout: 0, order: 0 }; 2];
        let mut view =
            Self { pattern: Pattern { layouts: Arc::clone(layouts), goals }, tiles, transposed };
        view.pattern.goals = puzzle.goals.map(|goal| view.project(&goal));
        view
    }
}

impl Abstraction<Lines> for View {
    type Image = Pattern;

    #[inline(always)]
    fn image(&self) -> &Pattern {
        &self.pattern
    }

    fn project(&self, state: &Lined) -> Spot {
        let Layouts { size, list, orders, .. } = &*self.pattern.layouts;
        let isometry = Isometry { transpose: self.transposed, ..Isometry::IDENTITY };
        let piece_in = |cell| {
            let tile = state.tile_at(isometry.cell(*size, cell));
            self.tiles.iter().position(|&chosen| chosen == tile)
        };
        let occupied = set_of(size.cells().filter(|&cell| piece_in(cell).is_some()));
        let line = if self.transposed { state.line.transposed(*size) } else { state.line };
        Spot {
            layout: list.get_index_of(&(occupied, line)).expect("a board has a layout") as u32,
            order: orders.rank(size.cells().filter_map(piece_in).collect()) as u16,
        }
    }

    #[inline(always)]
    fn follow(&self, spot: &Spot, _: &Lined, turn: Turn, _: &Lined) -> Spot {
        self.pattern.after(spot, turn)
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::Ranked;
    use quarterturn_core::laws::{Laws, Violation};

    use super::*;

    #[test]
    fn views_and_patterns_obey_the_laws() -> Result<(), Violation> {
        for (goal, transposed) in [("1 2 3 4 / 5 0 6 7", false), ("3 1 2 / 4 5 0 / 8 7 6", true)] {
            let goal = goal.parse().unwrap();
            let puzzle = Lines::new(&goal);
            let layouts = Arc::new(Layouts::new(puzzle.size, 4));
            let view = View::new(&puzzle, &layouts, [2, 7, 1, 4].map(Tile).into(), transposed);
            assert_eq!(view.pattern.rank_count(), Layouts::state_count(puzzle.size, 4));
            Laws::new(&puzzle, puzzle.goals[0]).puzzle()?.abstraction(&view)?;
            Laws::new(&view.pattern, view.pattern.goals[1]).reversible()?.ranked()?.blocks()?;
        }
        Ok(())
    }
}
