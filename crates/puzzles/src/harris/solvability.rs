//! Whether a tray can reach a goal.
//!
//! A roll changes the parity of a cube's rotation and the chessboard colour of its cell together,
//! and the cubes' order obeys the 8-puzzle's parity. Nothing else constrains a tray: with the gap
//! in the centre, the group is A4 wr A8.

use quarterturn_perm::Parity;

use super::tray::{CUBES, SIZE};
use super::{Goal, Tray};
use crate::cube::Rotation;
use crate::grid::Cell;

/// The invariant that keeps a tray from its goal.
///
/// ```
/// use quarterturn_puzzles::harris::{Goal, Tray, Unsolvable};
///
/// let swapped: Tray = "3ul 2ul 1ul 4ul 5ul 6ul 7ul 8ul".parse()?;
/// assert_eq!(swapped.check_reaches(&Goal::default()), Err(Unsolvable::OrderParity));
/// # Ok::<(), quarterturn_puzzles::harris::TrayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// No cube has what one cell of the goal asks for.
    #[error("no cube can show what the goal asks of {cell}, however it is turned")]
    NoCubeFits {
        /// The goal's cell.
        cell: Cell,
    },
    /// Each cell could be met, but there are too few cubes of some kind to meet them all.
    #[error("the cubes cannot show the whole goal at once, however they are turned and placed")]
    TooFewCubes,
    /// Some cube would have to arrive with the wrong parity of rotation.
    #[error(
        "a roll changes the parity of a cube's rotation and the chessboard colour of its cell \
         together, and {} would have to change only one of them",
        cell.map_or("some cube".to_owned(), |cell| format!("the cube in {cell}"))
    )]
    RotationParity {
        /// The start's cell of a cube that fits nowhere, if there is one.
        cell: Option<Cell>,
    },
    /// Every way to meet the goal permutes the cubes oddly.
    #[error(
        "the goal needs an odd permutation of the cubes in reading order, and rolls make only even ones"
    )]
    OrderParity,
}

/// For each of the goal's cells in reading order, the cubes that can meet it, one bit each.
type Fits = Vec<(Cell, u8)>;

impl Tray {
    /// Checks, without a search, that rolls can take this tray to `goal`. If the gap is in the
    /// centre in both, operators can too.
    ///
    /// # Errors
    ///
    /// The invariant that forbids it.
    pub fn check_reaches(&self, goal: &Goal) -> Result<(), Unsolvable> {
        let by_hand = self.fits(goal, |_, _| true);
        if let Some(&(cell, _)) = by_hand.iter().find(|&&(_, cubes)| cubes == 0) {
            return Err(Unsolvable::NoCubeFits { cell });
        } else if matchings(&by_hand) == [false; 2] {
            return Err(Unsolvable::TooFewCubes);
        }
        let by_rolls = self.fits(goal, |rotation, steps| rotation.parity() == Parity::of(steps));
        let placeable = by_rolls.iter().fold(0, |all, &(_, cubes)| all | cubes);
        let stuck = self.cubes().nth(placeable.trailing_ones() as usize).map(|(cell, _)| cell);
        match matchings(&by_rolls) {
            [true, _] => Ok(()),
            [false, true] => Err(Unsolvable::OrderParity),
            [false, false] => Err(Unsolvable::RotationParity { cell: stuck }),
        }
    }

    /// `allowed` says whether a cube may have some rotation after going some number of steps.
    fn fits(&self, goal: &Goal, allowed: impl Fn(Rotation, usize) -> bool) -> Fits {
        let cubes_for = |to| {
            let can = self.cubes().map(|(from, cube)| {
                let works =
                    |r| allowed(r, SIZE.distance(from, to)) && goal.accepts(to, cube.turned(r));
                Rotation::all().any(works)
            });
            (0..).zip(can).map(|(cube, can)| u8::from(can) << cube).sum()
        };
        SIZE.cells()
            .filter(|&cell| cell != goal.gap())
            .map(|cell| (cell, cubes_for(cell)))
            .collect()
    }
}

/// Whether the cubes can be matched to the cells by an even permutation, and by an odd one.
fn matchings(fits: &Fits) -> [bool; 2] {
    // By the set of cubes that fill the first cells.
    let mut possible = [[false; 2]; 1 << CUBES];
    possible[0][0] = true;
    for used in 0..(1usize << CUBES) - 1 {
        let (_, cubes) = fits[used.count_ones() as usize];
        for cube in (0..CUBES).filter(|cube| (usize::from(cubes) & !used) >> cube & 1 == 1) {
            let inversions = (used >> cube).count_ones() as usize;
            for parity in 0..2 {
                possible[used | 1 << cube][(parity + inversions) % 2] |= possible[used][parity];
            }
        }
    }
    possible[(1 << CUBES) - 1]
}
