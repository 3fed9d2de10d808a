//! Cubes in the tray.

use crate::cube::{Face, QuarterTurn, Rotation};
use crate::grid::{Cell, Direction, Size};

pub(super) const SIZE: Size = Size { width: 3, height: 3 };
pub(super) const CELLS: usize = SIZE.cell_count();
pub(super) const CUBES: usize = CELLS - 1;
pub(super) const CENTRE: Cell = Cell::new(4);

/// The colours of a numbered cube as it lies in the solved tray, by [`Face`]: its faces' names.
pub(super) const FACE_NAMES: [char; 6] = ['d', 'f', 'u', 'b', 'l', 'r'];

/// How a cube turns as it rolls in `direction`.
pub(super) fn roll(direction: Direction) -> Rotation {
    [QuarterTurn::Z, QuarterTurn::MinusZ, QuarterTurn::MinusY, QuarterTurn::Y][direction as usize]
        .into()
}

/// A cube as it lies in the tray.
///
/// ```
/// use quarterturn_puzzles::cube::Face;
/// use quarterturn_puzzles::harris::Tray;
///
/// let tray: Tray = "1ul 2ul 3ul 7rf 5ul 4bl 6ld 8ul".parse()?;
/// let cube = tray.cells()[3].unwrap();
/// assert_eq!((cube.number(), cube.colour(Face::Top)), (Some(7), 'r'));
/// # Ok::<(), quarterturn_puzzles::harris::TrayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    pub(super) number: Option<u8>,
    pub(super) colours: [char; 6],
}

impl Cube {
    /// Its number, from 1 to 8, if the tray is a numbered one.
    pub fn number(self) -> Option<u8> {
        self.number
    }

    /// The colour that it shows on `face`. A numbered cube's colours are the letters `u`, `d`, `l`,
    /// `r`, `f` and `b`, for where each face is in the solved tray.
    pub fn colour(self, face: Face) -> char {
        self.colours[face.index()]
    }

    pub(super) fn turned(self, rotation: Rotation) -> Self {
        Self { colours: rotation.turn(self.colours), ..self }
    }
}

/// A position: eight cubes and the gap. Cells go row by row from the back.
///
/// It is written with a word for each cell and `_` for the gap, which may be left out if it is in
/// the centre. The words are all of one kind:
///
/// | Kind | A word gives | Example |
/// |---|---|---|
/// | Numbered | The cube's number, its face on top and its face on the left | `7rf` |
/// | Painted | The colours up, down, left, right, front and back, a character each | `KR....` |
///
/// Words are separated by white space, commas, semicolons or slashes. Letter case does not matter.
/// `{:#}` prints three rows.
///
/// ```
/// use quarterturn_puzzles::grid::Direction;
/// use quarterturn_puzzles::harris::Tray;
///
/// let tray = Tray::solved().after(&Direction::parse_all("URD")?)?;
/// assert_eq!(tray.to_string(), "1ul 2ul 3ul _ 7fl 5ul 4bl 6ld 8ul");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tray {
    pub(super) cells: [Option<Cube>; CELLS],
}

impl Tray {
    /// The numbered cubes in order and upright, with the gap in the centre.
    pub fn solved() -> Self {
        let mut cells = [None; CELLS];
        for (number, cell) in (1..).zip(SIZE.cells().filter(|&cell| cell != CENTRE)) {
            cells[cell.index()] = Some(Cube { number: Some(number), colours: FACE_NAMES });
        }
        Self { cells }
    }

    /// What is in each cell.
    pub fn cells(&self) -> &[Option<Cube>] {
        &self.cells
    }

    /// The empty cell.
    pub fn gap(&self) -> Cell {
        gap_among(&self.cells)
    }

    /// Each cube with its cell, in reading order.
    pub(super) fn cubes(&self) -> impl Iterator<Item = (Cell, Cube)> {
        SIZE.cells().zip(self.cells).filter_map(|(cell, cube)| Some((cell, cube?)))
    }
}

pub(super) fn gap_among<T>(cells: &[Option<T>; CELLS]) -> Cell {
    SIZE.cells().find(|cell| cells[cell.index()].is_none()).unwrap_or(CENTRE)
}
