//! A tray in sixteen bytes.

use super::tray::{CELLS, CUBES, SIZE};
use crate::cube::Rotation;
use crate::grid::{Cell, Direction};

/// One of the start's cubes, and how it has turned since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Look(pub(super) u8);

/// Tables by look have this length, so that any byte is in range.
pub(super) const LOOKS: usize = 256;

impl Look {
    pub(super) fn new(cube: usize, rotation: Rotation) -> Self {
        Self((rotation.index() * CUBES + cube) as u8)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..24 * CUBES as u8).map(Self)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Which cube it is, counting the start's in reading order.
    #[inline(always)]
    pub(super) fn cube(self) -> usize {
        self.index() % CUBES
    }

    pub(super) fn rotation(self) -> Rotation {
        Rotation::from_index(self.index() / CUBES).unwrap_or_default()
    }
}

/// The state of a [`Rolling`](super::Rolling) puzzle, which turns it into a [`Tray`](super::Tray)
/// and back. It means something only to the puzzle that made it.
///
/// ```
/// use quarterturn_puzzles::harris::{Goal, Rolling, Tray};
///
/// let puzzle: Rolling = Rolling::new(&Tray::solved(), &Goal::default());
/// assert_eq!(puzzle.tray(&puzzle.start()), Tray::solved());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// A look for each cell, zero for the gap, and the gap's cell in the last byte. Two words align
    /// less strictly than a `u128`, which keeps search nodes small.
    words: [u64; 2],
}

impl Position {
    pub(super) fn new(cubes: impl IntoIterator<Item = (Cell, Look)>, gap: Cell) -> Self {
        let looks = cubes.into_iter().map(|(cell, look)| Self::at(cell, look));
        Self::from_bits(looks.fold(u128::from(gap.0) << 120, |bits, look| bits | look))
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        Self { words: [bits as u64, (bits >> 64) as u64] }
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from(self.words[1]) << 64 | u128::from(self.words[0])
    }

    #[inline(always)]
    fn at(cell: Cell, look: Look) -> u128 {
        u128::from(look.0) << (cell.0 % 16 * 8)
    }

    #[inline(always)]
    pub(super) fn gap(self) -> Cell {
        Cell((self.words[1] >> 56) as u32)
    }

    #[inline(always)]
    pub(super) fn look(self, cell: Cell) -> Look {
        Look((self.bits() >> (cell.0 % 16 * 8)) as u8)
    }

    /// Each cube's cell and look, in reading order.
    #[inline(always)]
    pub(super) fn cubes(self) -> impl Iterator<Item = (Cell, Look)> {
        SIZE.cells()
            .filter(move |&cell| cell != self.gap())
            .map(move |cell| (cell, self.look(cell)))
    }

    /// The cell of the cube that rolls in `direction`, or the gap's own if there is none.
    #[inline(always)]
    pub(super) fn mover(self, direction: Direction) -> Cell {
        Cell(MOVERS[self.gap().index() % 16][direction as usize].into())
    }

    /// The position after the cube in `from` rolls into the gap, where it has `look`.
    #[inline(always)]
    pub(super) fn moved(self, from: Cell, look: Look) -> Self {
        let gaps = u128::from(self.gap().0 ^ from.0) << 120;
        Self::from_bits(
            self.bits() ^ Self::at(from, self.look(from)) ^ Self::at(self.gap(), look) ^ gaps,
        )
    }
}

static MOVERS: [[u8; 4]; 16] = {
    let (mut movers, mut entry) = ([[0; 4]; 16], 0);
    while entry < 4 * CELLS {
        let (gap, way) = (entry / 4, entry % 4);
        movers[gap][way] = match SIZE.mover(Cell(gap as u32), Direction::ALL[way]) {
            Some(mover) => mover.0 as u8,
            None => gap as u8,
        };
        entry += 1;
    }
    movers
};
