//! Random boards.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Board, Tile};
use crate::grid::Cell;

impl Board {
    /// One of the boards that moves lead to, each with the same chance. The blank may be anywhere.
    ///
    /// ```
    /// use quarterturn::rand::{SeedableRng, rngs::StdRng};
    /// use quarterturn::sliding::{Board, Goal};
    ///
    /// let goal = Board::solved("4x4".parse()?, Goal::BlankLast);
    /// let board = goal.random(&mut StdRng::seed_from_u64(1));
    /// assert!(board != goal && board.check_reaches(&goal).is_ok());
    /// # Ok::<(), quarterturn::grid::SizeError>(())
    /// ```
    #[must_use]
    pub fn random(&self, rng: &mut impl Rng) -> Self {
        let mut board = self.clone();
        if self.size.is_line() {
            board.walk_blank_to(Cell(rng.random_range(0..self.tiles.len() as u32)));
            return board;
        }
        board.tiles.shuffle(rng);
        board.blank = board.cells_by_tile()[Tile::BLANK.number()];
        // The swap pairs each unsolvable board with a solvable one.
        if board.check_reaches(self).is_ok() { board } else { board.with_last_two_swapped() }
    }
}
