//! Cubes in the tray.

use quarterturn_core::IllegalMove;

use super::Step;
use super::geometry::{CENTRE, MAX_CELLS, STANDARD, TURN, roll};
use super::tray_error::TrayError;
use crate::cube::{Face, Rotation};
use crate::grid::{Cell, Direction, Size};

/// The colours of a numbered cube as it lies in the solved tray, by [`Face`]: its faces' names.
pub(super) const FACE_NAMES: [char; 6] = ['d', 'f', 'u', 'b', 'l', 'r'];

/// A cube as it lies in the tray.
///
/// ```
/// use quarterturn::cube::Face;
/// use quarterturn::harris::Tray;
///
/// let tray: Tray = "1ul 2ul 3ul 7rf 5ul 4bl 6ld 8ul".parse()?;
/// let cube = tray.cells()[3].unwrap();
/// assert_eq!((cube.number(), cube.colour(Face::Top)), (Some(7), 'r'));
/// # Ok::<(), quarterturn::harris::TrayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub(super) number: Option<u8>,
    pub(super) colours: [char; 6],
}

impl Cube {
    /// Its number, from 1, if the tray is a numbered one.
    pub fn number(self) -> Option<u8> {
        self.number
    }

    /// The colour that it shows on `face`. A numbered cube's colours are the letters `u`, `d`, `l`,
    /// `r`, `f` and `b`, for where each face is in the solved tray.
    #[doc(alias("color"))]
    pub fn colour(self, face: Face) -> char {
        self.colours[face.index()]
    }

    pub(super) fn turned(self, rotation: Rotation) -> Self {
        Self { colours: rotation.turn(self.colours), ..self }
    }
}

/// A position: a gap, and a cube in every other cell. Cells go row by row from the back.
///
/// It is written with a word for each cell and `_` for the gap, which may be left out if it is in
/// the centre of a 3x3 tray. The words are all of one kind:
///
/// | Kind | A word gives | Example |
/// |---|---|---|
/// | Numbered | The cube's number, its face on top and its face on the left | `7rf` |
/// | Painted | The colours up, down, left, right, front and back, a character each | `KR....` |
///
/// Words are separated by white space, commas, semicolons or slashes. Any character is a colour,
/// `.` too. Letter case does not matter, so a tray that has both `r` and `R` is refused as
/// ambiguous. Unless the tray is square, slashes or line breaks must mark its rows. `{:#}` prints a
/// line for each.
///
/// ```
/// use quarterturn::grid::Direction;
/// use quarterturn::harris::Tray;
///
/// let tray = Tray::solved().after(&Direction::parse_all("URD")?)?;
/// assert_eq!(tray.to_string(), "1ul 2ul 3ul _ 7fl 5ul 4bl 6ld 8ul");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tray {
    pub(super) size: Size,
    pub(super) cells: [Option<Cube>; MAX_CELLS],
}

impl Tray {
    /// The most cells in a tray: 16. Each side has at least two.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Eight numbered cubes in order and upright, with the gap in the centre.
    pub fn solved() -> Self {
        Self::numbered(STANDARD)
    }

    /// Numbered cubes in order and upright, in a tray of any size. The gap is in the centre if both
    /// sides are odd, and otherwise in the last cell.
    ///
    /// ```
    /// let tray = quarterturn::harris::Tray::solved_of_size("3x2".parse()?)?;
    /// assert_eq!(tray.to_string(), "1ul 2ul 3ul / 4ul 5ul _");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TrayError::Size`] if there is no such tray.
    pub fn solved_of_size(size: Size) -> Result<Self, TrayError> {
        check_size(size.width(), size.height()).map(Self::numbered)
    }

    pub(super) fn numbered(size: Size) -> Self {
        let count = size.cell_count();
        let gap = if count % 2 == 1 { count / 2 } else { count - 1 };
        let cubes = (1..).map(|number| Cube { number: Some(number), colours: FACE_NAMES });
        Self::with_cubes(size, size.cells().filter(|cell| cell.index() != gap).zip(cubes))
    }

    pub(super) fn with_cubes(size: Size, cubes: impl IntoIterator<Item = (Cell, Cube)>) -> Self {
        let mut cells = [None; MAX_CELLS];
        cubes.into_iter().for_each(|(cell, cube)| cells[cell.index()] = Some(cube));
        Self { size, cells }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What is in each cell.
    pub fn cells(&self) -> &[Option<Cube>] {
        &self.cells[..self.size.cell_count()]
    }

    /// The empty cell.
    pub fn gap(&self) -> Cell {
        gap_among(&self.cells)
    }

    /// Whether operators can be applied to it.
    pub(super) fn is_centred(&self) -> bool {
        self.size == STANDARD && self.gap() == CENTRE
    }

    /// Each cube with its cell, in reading order.
    pub(super) fn cubes(&self) -> impl Iterator<Item = (Cell, Cube)> + Clone {
        self.size.cells().zip(self.cells()).filter_map(|(cell, &cube)| Some((cell, cube?)))
    }

    /// The tray after `steps`, which are rolls or operators.
    ///
    /// # Errors
    ///
    /// Names the first step that cannot be made.
    pub fn after<S: Step>(&self, steps: &[S]) -> Result<Self, IllegalMove<S>> {
        let mut tray = *self;
        for (index, &step) in steps.iter().enumerate() {
            if tray.step(step).is_none() {
                let legal = S::STEPS.iter().copied().filter(|&step| { tray }.step(step).is_some());
                return Err(IllegalMove::new(index, step, legal.collect()));
            }
        }
        Ok(tray)
    }

    /// Makes `step`, or returns `None` and changes nothing.
    pub(super) fn step<S: Step>(&mut self, step: S) -> Option<()> {
        let is_possible = !S::CENTRED || self.is_centred();
        is_possible.then(|| step.rolls().iter().try_for_each(|&direction| self.roll(direction)))?
    }

    fn roll(&mut self, direction: Direction) -> Option<()> {
        let (gap, from) = (self.gap(), self.size.mover(self.gap(), direction)?);
        self.cells[gap.index()] = Some(self.cells[from.index()].take()?.turned(roll(direction)));
        Some(())
    }

    /// The whole tray after some quarter turns anticlockwise, which are the paper's `F`.
    #[must_use]
    pub fn turned(&self, quarters: usize) -> Self {
        let (cells, cubes) = TURN;
        (0..quarters % 4).fold(*self, |tray, _| {
            let turned =
                |(cell, cube): (_, Cube)| (cells.cell(tray.size, cell), cube.turned(cubes.into()));
            Self::with_cubes(cells.size(tray.size), tray.cubes().map(turned))
        })
    }

    /// The fewest quarter turns anticlockwise that make it `other`, if any do.
    ///
    /// ```
    /// use quarterturn::harris::{Operator, Tray};
    ///
    /// let tray = Tray::solved().after(&[Operator::A])?;
    /// assert_eq!((tray.turns_to(&tray.turned(3)), tray.turns_to(&Tray::solved())), (Some(3), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turns_to(&self, other: &Self) -> Option<usize> {
        (0..4).find(|&quarters| self.turned(quarters) == *other)
    }
}

pub(super) fn check_size(width: usize, height: usize) -> Result<Size, TrayError> {
    let fits = |size: &Size| width.min(height) >= 2 && size.cell_count() <= MAX_CELLS;
    Size::new(width, height).ok().filter(fits).ok_or(TrayError::Size { width, height })
}

pub(super) fn gap_among<T>(cells: &[Option<T>]) -> Cell {
    Cell::new(cells.iter().take_while(|cell| cell.is_some()).count() as u32)
}
