//! Whether one board can be slid into another.

use quarterturn_perm::{Parity, Perm};

use super::{Board, Tile};
use crate::SolveError;

/// The invariant that keeps a board from its goal.
///
/// ```
/// use quarterturn_puzzles::sliding::{Board, Goal};
///
/// let loyd: Board = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0".parse()?;
/// let error = loyd.check_reaches(&Board::solved(loyd.size(), Goal::BlankLast)).unwrap_err();
/// assert!(error.to_string().contains("an odd permutation of the goal"));
/// # Ok::<(), quarterturn_puzzles::sliding::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// A move swaps the blank with a tile and takes it one step, so it changes the parity of the
    /// permutation and of the blank's distance together. They must therefore be the same.
    #[error(
        "the board is an {permutation} permutation of the goal and the blank is an {} number of \
         steps from home, but every move changes the parity of both",
        *permutation + Parity::Odd
    )]
    Parity {
        /// The parity of the permutation of all the cells that takes the board to the goal.
        permutation: Parity,
    },
    /// On a board one cell wide, tiles keep their order.
    #[error("{first} comes before {second}, and tiles in a single line cannot pass each other")]
    Order {
        /// The tile that comes first on the board.
        first: Tile,
        /// The tile that should come first.
        second: Tile,
    },
}

impl Board {
    /// Checks, without a search, that moves can turn this board into `goal`.
    ///
    /// # Errors
    ///
    /// [`SolveError::Unsolvable`] with the invariant that forbids it, or [`SolveError::WrongSize`].
    pub fn check_reaches(&self, goal: &Self) -> Result<(), SolveError<Unsolvable>> {
        if self.size != goal.size {
            return Err(SolveError::WrongSize { board: self.size, goal: goal.size });
        }
        let broken = if self.size.width() == 1 || self.size.height() == 1 {
            let mut pairs = self.numbered_tiles().zip(goal.numbered_tiles());
            pairs.find(|(a, b)| a != b).map(|(first, second)| Unsolvable::Order { first, second })
        } else {
            let permutation = self.parity() + goal.parity();
            let steps = Parity::of(self.size.distance(self.blank, goal.blank));
            (permutation != steps).then_some(Unsolvable::Parity { permutation })
        };
        broken.map_or(Ok(()), |reason| Err(SolveError::Unsolvable(reason)))
    }

    fn numbered_tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().copied().filter(|&tile| tile != Tile::BLANK)
    }

    fn parity(&self) -> Parity {
        let perm = Perm::from_images_zero_based(self.tiles.iter().map(|tile| tile.number()));
        perm.expect("a board holds every tile once").parity()
    }
}
