//! A tray in three machine words.

use crate::cube::Rotation;
use crate::grid::{Cell, Size};

/// One of the start's cubes, and how it has turned since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Look(pub(super) u16);

/// Tables by look have this length.
pub(super) const LOOKS: usize = 512;

impl Look {
    pub(super) fn new(cube: usize, rotation: Rotation) -> Self {
        Self((cube * 32 + rotation.index()) as u16)
    }

    pub(super) fn all(cubes: usize) -> impl Iterator<Item = Self> + Clone {
        (0..cubes).flat_map(|cube| Rotation::all().map(move |rotation| Self::new(cube, rotation)))
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % LOOKS
    }

    /// Which cube it is, counting the start's in reading order.
    #[inline(always)]
    pub(super) fn cube(self) -> usize {
        self.index() / 32
    }

    pub(super) fn rotation(self) -> Rotation {
        Rotation::from_index(self.index() % 32).unwrap_or_default()
    }

    pub(super) fn turned(self, rotation: Rotation) -> Self {
        Self::new(self.cube(), self.rotation() * rotation)
    }
}

/// The state of a [`Rolling`](super::Rolling) puzzle, which turns it into a [`Tray`](super::Tray)
/// and back. It means something only to the puzzle that made it.
///
/// ```
/// use quarterturn::harris::{Goal, Rolling, Tray};
///
/// let puzzle: Rolling = Rolling::new(&Tray::solved(), &Goal::default());
/// assert_eq!(puzzle.tray(&puzzle.start()), Tray::solved());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The nine bits of each cell's look, as two nibbles and a bit. The gap's are zero.
    low: u64,
    middle: u64,
    /// The gap's cell is in the upper half.
    high: u64,
}

impl Position {
    pub(super) fn new(cubes: impl IntoIterator<Item = (Cell, Look)>, gap: Cell) -> Self {
        let empty = Self { low: 0, middle: 0, high: u64::from(gap.0) << 32 };
        cubes.into_iter().fold(empty, |position, (cell, look)| position.toggled(cell, look))
    }

    /// With `look` put into an empty cell, or taken out of its own.
    #[inline(always)]
    fn toggled(self, cell: Cell, look: Look) -> Self {
        let (cell, look) = (cell.0 % 16, u64::from(look.0));
        Self {
            low: self.low ^ (look & 15) << (4 * cell),
            middle: self.middle ^ (look >> 4 & 15) << (4 * cell),
            high: self.high ^ (look >> 8) << cell,
        }
    }

    #[inline(always)]
    pub(super) fn gap(self) -> Cell {
        Cell((self.high >> 32) as u32 % 16)
    }

    #[inline(always)]
    pub(super) fn look(self, cell: Cell) -> Look {
        let cell = cell.0 % 16;
        let nibble = |word: u64| word >> (4 * cell) & 15;
        Look((nibble(self.low) | nibble(self.middle) << 4 | (self.high >> cell & 1) << 8) as u16)
    }

    /// Each cube's cell and look, in reading order.
    #[inline(always)]
    pub(super) fn cubes(self, size: Size) -> impl Iterator<Item = (Cell, Look)> {
        let cells = size.cells().filter(move |&cell| cell != self.gap());
        cells.map(move |cell| (cell, self.look(cell)))
    }

    /// Up to 12 cells leave room for the third word in the top of the other two.
    #[inline(always)]
    pub(super) fn word_count(size: Size) -> usize {
        if size.cell_count() <= 12 { 2 } else { 3 }
    }

    #[inline(always)]
    pub(super) fn words(self, size: Size) -> [u64; 3] {
        match Self::word_count(size) {
            2 => [self.low | self.high << 48, self.middle | self.high >> 32 << 48, 0],
            _ => [self.low, self.middle, self.high],
        }
    }

    /// The reverse of [`words`](Self::words), unless the gap is off the tray or a spare bit is set.
    pub(super) fn from_words(words @ [low, middle, high]: [u64; 3], size: Size) -> Option<Self> {
        let high = if Self::word_count(size) == 2 { low >> 48 | middle >> 48 << 32 } else { high };
        let loose = Self { low, middle, high };
        let position = Self::new(loose.cubes(size), loose.gap());
        (position.gap().index() < size.cell_count() && position.words(size) == words)
            .then_some(position)
    }

    /// The position after the cube in `from` rolls into the gap, where it has `look`.
    #[inline(always)]
    pub(super) fn moved(self, from: Cell, look: Look) -> Self {
        let moved = self.toggled(from, self.look(from)).toggled(self.gap(), look);
        Self { high: moved.high ^ u64::from(self.gap().0 ^ from.0) << 32, ..moved }
    }
}
