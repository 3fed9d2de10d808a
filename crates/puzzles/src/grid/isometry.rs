//! The eight ways to turn or mirror a rectangle.

use super::{Cell, Direction, Size};

/// Reverses the columns, the rows or both, and then perhaps exchanges rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry {
    pub(crate) reverse_columns: bool,
    pub(crate) reverse_rows: bool,
    pub(crate) transpose: bool,
}

impl Isometry {
    pub(crate) const IDENTITY: Self =
        Self { reverse_columns: false, reverse_rows: false, transpose: false };

    /// The reversals that take `cell` nearest to the first.
    pub(crate) fn towards_first_cell(size: Size, cell: Cell) -> Self {
        let (column, row) = size.coordinates(cell);
        let (reverse_columns, reverse_rows) =
            (2 * column >= size.width(), 2 * row >= size.height());
        Self { reverse_columns, reverse_rows, transpose: false }
    }

    /// All eight, the identity first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            reverse_columns: bits & 1 != 0,
            reverse_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    pub(crate) fn size(self, size: Size) -> Size {
        if self.transpose { Size { width: size.height, height: size.width } } else { size }
    }

    pub(crate) fn cell(self, size: Size, cell: Cell) -> Cell {
        let (column, row) = (cell.0 % size.width, cell.0 / size.width);
        let column = if self.reverse_columns { size.width - 1 - column } else { column };
        let row = if self.reverse_rows { size.height - 1 - row } else { row };
        Cell(if self.transpose { column * size.height + row } else { row * size.width + column })
    }

    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let reverse =
            if direction.is_vertical() { self.reverse_rows } else { self.reverse_columns };
        let direction = if reverse { direction.opposite() } else { direction };
        // Transposing exchanges up with left and down with right.
        Direction::ALL[direction as usize ^ (2 * usize::from(self.transpose))]
    }
}
