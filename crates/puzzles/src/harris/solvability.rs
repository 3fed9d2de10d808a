//! Whether a tray can reach a goal.
//!
//! A roll changes the parity of a cube's rotation and the chessboard colour of its cell together,
//! and the cubes' order obeys the 8-puzzle's parity. Nothing else constrains a tray larger
//! than 2x2: with the gap in one cell, the group of `n` cubes is A4 wr An.

use quarterturn_perm::Parity;

use super::{Goal, Tray};
use crate::cube::Rotation;
use crate::grid::{Cell, Direction, Size};

/// The invariant that keeps a tray from its goal.
///
/// ```
/// use quarterturn::harris::{Goal, Tray, Unsolvable};
///
/// let swapped: Tray = "3ul 2ul 1ul 4ul 5ul 6ul 7ul 8ul".parse()?;
/// assert_eq!(swapped.check_reaches(&Goal::default()), Err(Unsolvable::OrderParity));
/// # Ok::<(), quarterturn::harris::TrayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// The goal is for another tray.
    #[error("the tray is {tray} but the goal is {goal}")]
    OtherSize {
        /// The tray's size.
        tray: Size,
        /// The goal's size.
        goal: Size,
    },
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
        "the goal needs an odd permutation of the cubes, and rolls that take the gap there make only even ones"
    )]
    OrderParity,
    /// The tray is 2x2, and the goal is not on its one circuit.
    #[error("in a 2x2 tray the cubes only go round, and none of those 36 positions meets the goal")]
    OffTheRing,
}

/// For each of the goal's cells in reading order, the cubes that can meet it, one bit each.
type Fits = Vec<(Cell, u16)>;

impl Tray {
    /// Checks, without a search, that rolls can take this tray to `goal`. If the gap is in the
    /// centre in both, operators can too.
    ///
    /// # Errors
    ///
    /// The invariant that forbids it.
    pub fn check_reaches(&self, goal: &Goal) -> Result<(), Unsolvable> {
        if self.size != goal.size {
            return Err(Unsolvable::OtherSize { tray: self.size, goal: goal.size });
        }
        let by_hand = self.fits(goal, |_, _| true);
        if let Some(&(cell, _)) = by_hand.iter().find(|&&(_, cubes)| cubes == 0) {
            return Err(Unsolvable::NoCubeFits { cell });
        } else if matchings(&by_hand) == [false; 2] {
            return Err(Unsolvable::TooFewCubes);
        }
        let by_rolls = self.fits(goal, |rotation, steps| rotation.parity() == Parity::of(steps));
        let placeable = by_rolls.iter().fold(0, |all, &(_, cubes)| all | cubes);
        let stuck = self.cubes().nth(placeable.trailing_ones() as usize).map(|(cell, _)| cell);
        // A roll up or down takes a cube past `width - 1` others in reading order.
        let row = |cell| self.size.coordinates(cell).1;
        let order = (self.size.width() - 1) * row(self.gap()).abs_diff(row(goal.gap())) % 2;
        let is_met = |orbit: Vec<Tray>| orbit.iter().any(|tray| goal.is_met_by(tray));
        match matchings(&by_rolls) {
            [false, false] => Err(Unsolvable::RotationParity { cell: stuck }),
            possible if !possible[order] => Err(Unsolvable::OrderParity),
            _ => orbit_of_ring(self).is_none_or(is_met).then_some(()).ok_or(Unsolvable::OffTheRing),
        }
    }

    /// `allowed` says whether a cube may have some rotation after going some number of steps.
    fn fits(&self, goal: &Goal, allowed: impl Fn(Rotation, usize) -> bool) -> Fits {
        let cubes_for = |to| {
            let can = self.cubes().map(|(from, cube)| {
                let works = |r| {
                    allowed(r, self.size.distance(from, to)) && goal.accepts(to, cube.turned(r))
                };
                Rotation::all().any(works)
            });
            (0..).zip(can).map(|(cube, can)| u16::from(can) << cube).sum()
        };
        self.size
            .cells()
            .filter(|&cell| cell != goal.gap())
            .map(|cell| (cell, cubes_for(cell)))
            .collect()
    }
}

/// The 36 trays that a 2x2 tray goes through, or `None` for a larger one.
pub(super) fn orbit_of_ring(tray: &Tray) -> Option<Vec<Tray>> {
    let onwards = |tray: &Tray| {
        let clockwise = [Direction::Up, Direction::Right, Direction::Left, Direction::Down];
        tray.after(&clockwise[tray.gap().index()..][..1]).ok()
    };
    let ring = || std::iter::successors(Some(*tray), onwards).take(36).collect();
    (tray.size.cell_count() == 4).then(ring)
}

/// Whether the cubes can be matched to the cells by an even permutation, and by an odd one.
fn matchings(fits: &Fits) -> [bool; 2] {
    // By the set of cubes that fill the first cells.
    let mut possible = vec![[false; 2]; 1 << fits.len()];
    possible[0][0] = true;
    for used in 0..possible.len() - 1 {
        if possible[used] == [false; 2] {
            continue;
        }
        let (_, cubes) = fits[used.count_ones() as usize];
        for cube in (0..fits.len()).filter(|cube| (usize::from(cubes) & !used) >> cube & 1 == 1) {
            let inversions = (used >> cube).count_ones() as usize;
            for parity in 0..2 {
                possible[used | 1 << cube][(parity + inversions) % 2] |= possible[used][parity];
            }
        }
    }
    possible[possible.len() - 1]
}
