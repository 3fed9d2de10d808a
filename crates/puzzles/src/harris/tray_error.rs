//! Why text is not a tray.

use super::geometry::MAX_CELLS;
use crate::grid::Cell;

/// Why text is not a [`Tray`](super::Tray) or a [`Goal`](super::Goal).
///
/// ```
/// use quarterturn::harris::Tray;
///
/// let error = "1ud 2ul 3ul 4ul 5ul 6ul 7ul 8ul".parse::<Tray>().unwrap_err();
/// assert!(error.to_string().starts_with("`1ud` in cell 1 is impossible"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrayError {
    /// The words do not fill a tray and leave one gap.
    #[error(
        "a tray has 8 cubes, and one `_` unless the gap is in the centre; this has {cubes} words \
         and {gaps} `_`. For another size, write the `_`, and put `/` between equal rows"
    )]
    WrongCount {
        /// The words that are not gaps.
        cubes: usize,
        /// The gaps.
        gaps: usize,
    },
    /// The tray is too narrow or too large.
    #[error(
        "a tray has sides of at least 2 and at most {MAX_CELLS} cells, so it cannot be {width}x{height}"
    )]
    Size {
        /// Its width.
        width: usize,
        /// Its height.
        height: usize,
    },
    /// God's number was asked of a tray for which it cannot be found by cosets.
    #[error("God's number is found for trays of 5 to 8 cubes, and this has {cubes}")]
    #[non_exhaustive]
    NoCover {
        /// The cubes that the tray holds.
        cubes: usize,
    },
    /// A word is in neither notation.
    #[error(
        "`{word}` in {cell} is not a cube; write a number from 1 to {cubes} and the faces on top and on \
         the left, such as `1ul`, or six colours, such as `KR....`"
    )]
    NotACube {
        /// The word.
        word: String,
        /// Its cell.
        cell: Cell,
        /// The number of cubes in the tray.
        cubes: usize,
    },
    /// A numbered cube has the same or opposite faces on top and on the left.
    #[error(
        "`{word}` in {cell} is impossible: the faces on top and on the left must be adjacent, not the same or opposite"
    )]
    Orientation {
        /// The word.
        word: String,
        /// Its cell.
        cell: Cell,
    },
    /// Two cubes have one number.
    #[error(
        "cube {number} appears twice (cells {} and {}) and cube {missing} is missing",
        cells[0].index() + 1, cells[1].index() + 1
    )]
    Repeated {
        /// The number.
        number: u8,
        /// Its first two cells.
        cells: [Cell; 2],
        /// The least number that no cube has.
        missing: u8,
    },
    /// Some words are numbered and others painted.
    #[error(
        "{cell} is written differently from the first cube; a tray is all numbered or all painted"
    )]
    Mixed {
        /// The first cell that differs.
        cell: Cell,
    },
    /// A `?` in a position, where only a goal can have one.
    #[error("{cell} has a `?`, which only a goal may have")]
    Wildcard {
        /// The cell.
        cell: Cell,
    },
    /// A letter is used as a colour in both of its cases.
    #[error("`{}` and `{}` would be the same colour; use one of them, or another character", .0[0], .0[1])]
    CaseClash([char; 2]),
}
