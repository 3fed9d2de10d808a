//! The Manhattan distance.

use quarterturn_core::{Cost, Heuristic, Profile};

use crate::grid::{Cell, Direction, Size};
use crate::sliding::{Sliding, Tile, Tiles};

/// The sum of the tiles' distances from home, along rows and columns. It needs no tables, and is
/// the usual baseline.
///
/// ```
/// use quarterturn::sliding::{Manhattan, Sliding};
/// use quarterturn::Heuristic;
///
/// let puzzle: Sliding = Sliding::new(&"1 2 3 4 5 6 7 8 0".parse()?)?;
/// let start = puzzle.state(&"8 6 7 2 5 4 3 0 1".parse()?)?;
/// assert_eq!(Manhattan::new(&puzzle).estimate(&start), 21);
/// # Ok::<(), quarterturn::sliding::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manhattan {
    size: Size,
    homes: Vec<Cell>,
    /// How far each cell lies in each direction, and the same for each tile's home.
    cell_reach: Vec<[i32; 4]>,
    home_reach: Vec<[i32; 4]>,
    /// On a board that fits a packed state: by tile, the cell that it leaves and its direction, what
    /// its move adds to the distance.
    changes: Box<[[[i8; 4]; PACKED_CELLS]; PACKED_CELLS]>,
}

/// No packed state has more cells. As a power of two, it keeps an index in range for nothing.
const PACKED_CELLS: usize = 32;

impl Manhattan {
    /// The distance to the goal of `puzzle`.
    pub fn new<S: Tiles>(puzzle: &Sliding<S>) -> Self {
        let (size, homes) = (puzzle.size(), puzzle.goal().cells_by_tile());
        let reach = |cell| {
            let (column, row) = size.coordinates(cell);
            [-(row as i32), row as i32, -(column as i32), column as i32]
        };
        let home_reach: Vec<_> = homes.iter().copied().map(reach).collect();
        let cell_reach: Vec<_> = size.cells().map(reach).collect();
        let mut changes = Box::new([[[0; 4]; PACKED_CELLS]; PACKED_CELLS]);
        for (changes, home) in changes.iter_mut().zip(&home_reach) {
            for (changes, cell) in changes.iter_mut().zip(&cell_reach) {
                *changes = std::array::from_fn(|way| if home[way] > cell[way] { -1 } else { 1 });
            }
        }
        Self { size, homes, cell_reach, home_reach, changes }
    }
}

impl<S: Tiles> Heuristic<Sliding<S>> for Manhattan {
    type Memo = Cost;

    fn start(&self, state: &S) -> (Cost, Cost) {
        let steps = |cell| match state.tile_at(cell) {
            Tile::BLANK => 0,
            tile => self.size.distance(cell, self.homes[tile.number()]) as Cost,
        };
        // Far larger boards than can be solved would overflow, and any less is a bound too.
        let distance =
            self.size.cells().map(steps).fold(0, Cost::saturating_add).min(Cost::MAX / 2);
        (distance, distance)
    }

    #[inline(always)]
    fn advance(&self, distance: &mut Cost, parent: &S, direction: Direction, child: &S) {
        let (from, way) = (child.blank(), direction as usize);
        let tile = parent.tile_at(from).number();
        let change = if S::MAX_CELLS <= PACKED_CELLS {
            self.changes[tile % PACKED_CELLS][from.index() % PACKED_CELLS][way].into()
        } else if self.home_reach[tile][way] > self.cell_reach[from.index()][way] {
            -1
        } else {
            1
        };
        *distance = distance.wrapping_add_signed(change);
    }

    #[inline(always)]
    fn finish(&self, distance: &mut Cost) -> Cost {
        *distance
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::INSTANT
    }
}
