//! A position as a permutation, and a move as a transposition.

use quarterturn_perm::Perm;

use super::{Board, BoardError, Tile};
use crate::grid::{Cell, Direction, Size};

impl Board {
    /// The permutation that sends each cell's number to that of the tile in it. Both count from 1,
    /// and the blank has the highest number, so the solved board with the blank last is the
    /// identity.
    ///
    /// ```
    /// use quarterturn::grid::Direction;
    /// use quarterturn::sliding::Board;
    ///
    /// let board: Board = "2 3 / 1 0".parse()?;
    /// assert_eq!(board.permutation().to_string(), "(1,2,3)");
    ///
    /// let down = board.transposition(Direction::Down).unwrap();
    /// assert_eq!(down.to_string(), "(3,4)");
    /// assert_eq!(board.after(&[Direction::Down])?.permutation(), board.permutation() * down);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn permutation(&self) -> Perm {
        let images = self.tiles.iter().map(|&tile| self.point(tile));
        Perm::from_images_one_based(images).expect("a board holds every tile once")
    }

    /// The board whose [`permutation`](Self::permutation) is `perm`.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongCount`] if it moves more points than there are cells.
    pub fn from_permutation(size: Size, perm: &Perm) -> Result<Self, BoardError> {
        if perm.degree() > size.cell_count() {
            return Err(BoardError::WrongCount { size, found: perm.degree() });
        }
        let tile = |cell: Cell| (perm.image_one_based(cell.index() + 1) % size.cell_count()) as u32;
        Self::new(size, size.cells().map(tile))
    }

    /// What a move multiplies the [`permutation`](Self::permutation) by, on the right: the exchange
    /// of the tile that moves with the blank. `None` if no tile can go in `direction`.
    pub fn transposition(&self, direction: Direction) -> Option<Perm> {
        let tile = self.tiles[self.size.mover(self.blank, direction)?.index()];
        Perm::from_cycles_one_based([[tile, Tile::BLANK].map(|tile| self.point(tile))]).ok()
    }

    fn point(&self, tile: Tile) -> usize {
        if tile == Tile::BLANK { self.tiles.len() } else { tile.number() }
    }
}
