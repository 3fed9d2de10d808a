//! Arranging a few tiles within six cells.

use quarterturn_core::Puzzle;
use quarterturn_search::{BreadthFirst, Limits};
use smallvec::SmallVec;

use crate::grid::{Cell, Direction, Size};

/// The blank's cell, and then those of the tiles that matter.
type Places = SmallVec<[Cell; 6]>;

struct Window<'a> {
    size: Size,
    cells: &'a [Cell],
    homes: Places,
}

/// The fewest moves within `cells` that take each tile from the first cell of its pair to the
/// second. The caller knows that some do.
pub(super) fn arrange(
    size: Size,
    cells: &[Cell],
    blank: Cell,
    trips: &[[Cell; 2]],
) -> Vec<Direction> {
    let window = Window { size, cells, homes: trips.iter().map(|&[_, home]| home).collect() };
    let start = std::iter::once(blank).chain(trips.iter().map(|&[from, _]| from)).collect();
    let search = BreadthFirst::new(&window).limits(Limits::new().threads(1).memory(u64::MAX));
    search.solve(&start).expect("parity is free or right").into_moves()
}

impl Puzzle for Window<'_> {
    type State = Places;
    type Move = Direction;

    fn moves(&self, places: &Places) -> impl Iterator<Item = Direction> {
        let inside = |way: &Direction| {
            self.size.mover(places[0], *way).is_some_and(|cell| self.cells.contains(&cell))
        };
        Direction::ALL.into_iter().filter(inside)
    }

    fn apply(&self, places: &Places, way: Direction) -> Places {
        let (blank, mover) = (places[0], self.size.mover(places[0], way).unwrap_or(places[0]));
        let tiles = places[1..].iter().map(|&cell| if cell == mover { blank } else { cell });
        std::iter::once(mover).chain(tiles).collect()
    }

    fn is_goal(&self, places: &Places) -> bool {
        places[1..] == *self.homes
    }
}
