//! Linear conflicts (Hansson, Mayer and Yung, 1992).

use quarterturn_core::{Cost, Heuristic, Profile};
use smallvec::SmallVec;

use super::Manhattan;
use crate::grid::{Cell, Direction, Size};
use crate::sliding::{Sliding, Tile, Tiles};

/// The [`Manhattan`] distance, and two moves more for each tile that must step out of its own row
/// or column to let others of that line pass.
///
/// ```
/// use quarterturn::sliding::{LinearConflicts, Manhattan, Sliding};
/// use quarterturn::Heuristic;
///
/// let puzzle: Sliding = Sliding::new(&"1 2 3 / 4 5 6 / 7 8 0".parse()?)?;
/// let start = puzzle.state(&"2 1 3 / 5 4 6 / 7 8 0".parse()?)?;
/// assert_eq!(Manhattan::new(&puzzle).estimate(&start), 4);
/// assert_eq!(LinearConflicts::new(&puzzle).estimate(&start), 8);
/// # Ok::<(), quarterturn::sliding::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinearConflicts {
    manhattan: Manhattan,
    size: Size,
    /// The column and the row of each cell, and of each tile's home.
    places: Vec<[u32; 2]>,
    homes: Vec<[u32; 2]>,
}

/// Indices into a pair of coordinates. A column is the cells that share the first.
const COLUMN: usize = 0;
const ROW: usize = 1;

impl LinearConflicts {
    /// The estimate for the goal of `puzzle`.
    pub fn new<S: Tiles>(puzzle: &Sliding<S>) -> Self {
        let size = puzzle.size();
        let place = |cell: Cell| [cell.0 % size.width, cell.0 / size.width];
        let mut homes: Vec<_> = puzzle.goal().cells_by_tile().into_iter().map(place).collect();
        homes[Tile::BLANK.number()] = [u32::MAX; 2];
        let places = size.cells().map(place).collect();
        Self { manhattan: Manhattan::new(puzzle), size, places, homes }
    }

    /// How many of a line's own tiles must leave it: all but the most that are in order.
    #[inline(always)]
    fn leaving(&self, state: &impl Tiles, kind: usize, line: u32) -> Cost {
        let Size { width, height } = self.size;
        let (first, step, len) =
            if kind == ROW { (line * width, 1, width) } else { (line, width, height) };
        // The least last member of a rising subsequence of each length.
        let (mut ends, mut leaving) = (SmallVec::<[u32; 16]>::new(), 0);
        for place in 0..len {
            let home = self.homes[state.tile_at(Cell(first + place * step)).number()];
            if home[kind] == line {
                let at = ends.partition_point(|&end| end < home[1 - kind]);
                match ends.get_mut(at) {
                    Some(end) => (*end, leaving) = (home[1 - kind], leaving + 1),
                    None => ends.push(home[1 - kind]),
                }
            }
        }
        leaving
    }
}

impl<S: Tiles> Heuristic<Sliding<S>> for LinearConflicts {
    type Memo = Cost;

    fn start(&self, state: &S) -> (Cost, Cost) {
        let rows = (0..self.size.height).map(|row| self.leaving(state, ROW, row));
        let columns = (0..self.size.width).map(|column| self.leaving(state, COLUMN, column));
        let estimate = self.manhattan.estimate(state) + 2 * rows.chain(columns).sum::<Cost>();
        (estimate, estimate)
    }

    #[inline(always)]
    fn advance(&self, estimate: &mut Cost, parent: &S, direction: Direction, child: &S) {
        self.manhattan.advance(estimate, parent, direction, child);
        // A move along a line keeps its order, so only a tile that enters or leaves its own
        // matters.
        let kind = if direction.is_vertical() { ROW } else { COLUMN };
        let line = self.homes[parent.tile_at(child.blank()).number()][kind];
        if [parent, child].iter().any(|state| self.places[state.blank().index()][kind] == line) {
            *estimate += 2 * self.leaving(child, kind, line);
            *estimate -= 2 * self.leaving(parent, kind, line);
        }
    }

    #[inline(always)]
    fn finish(&self, estimate: &mut Cost) -> Cost {
        *estimate
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::INSTANT
    }
}
