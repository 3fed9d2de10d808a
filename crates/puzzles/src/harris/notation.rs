//! Reading and writing trays and goals.

use std::fmt;
use std::str::FromStr;

use super::goal::{Goal, Wanted};
use super::tray::{CELLS, CENTRE, CUBES, Cube, FACE_NAMES, SIZE, Tray};
use crate::cube::{Face, Rotation, case_clash};
use crate::grid::Cell;

/// The faces in the order that a painted word gives them.
const PAINT_ORDER: [Face; 6] =
    [Face::Top, Face::Bottom, Face::Left, Face::Right, Face::Front, Face::Back];

/// Why text is not a [`Tray`] or a [`Goal`].
///
/// ```
/// use quarterturn_puzzles::harris::Tray;
///
/// let error = "1ud 2ul 3ul 4ul 5ul 6ul 7ul 8ul".parse::<Tray>().unwrap_err();
/// assert!(error.to_string().starts_with("`1ud` in cell 1 is impossible"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrayError {
    /// There are not eight cubes and at most one gap.
    #[error(
        "a tray has 8 cubes, and one `_` unless the gap is in the centre; this has {cubes} words and {gaps} `_`"
    )]
    WrongCount {
        /// The words that are not gaps.
        cubes: usize,
        /// The gaps.
        gaps: usize,
    },
    /// A word is in neither notation.
    #[error(
        "`{word}` in {cell} is not a cube; write a number from 1 to 8 and the faces on top and on \
         the left, such as `1ul`, or six colours, such as `KR....`"
    )]
    NotACube {
        /// The word.
        word: String,
        /// Its cell.
        cell: Cell,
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

/// The words of `text`. A `#` starts a comment unless it is one of six colours, and a first line
/// that has no cube in it is a title.
fn words(text: &str) -> Vec<&str> {
    let separates = |c: char| c.is_whitespace() || ",;/|[](){}\"'".contains(c);
    let is_comment = |word: &str| word.starts_with('#') && word.chars().count() != 6;
    let mut lines: Vec<Vec<_>> = (text.trim_start_matches('\u{feff}').lines())
        .map(|line| {
            line.split(separates).filter(|w| !w.is_empty()).take_while(|w| !is_comment(w)).collect()
        })
        .filter(|words: &Vec<_>| !words.is_empty())
        .collect();
    let is_text = |word: &&str| !is_gap(word) && read_word(word, CENTRE).is_err();
    if lines.iter().skip(1).map(Vec::len).sum::<usize>() >= CUBES && lines[0].iter().any(is_text) {
        lines.remove(0);
    }
    lines.concat()
}

fn is_gap(word: &str) -> bool {
    word.chars().all(|c| c == '_')
}

fn read_word(word: &str, cell: Cell) -> Result<Wanted, TrayError> {
    let quoted = || word.chars().take(40).collect();
    let not_a_cube = || TrayError::NotACube { word: quoted(), cell };
    let symbols: Vec<_> = word.chars().take(7).map(|c| (c != '?').then_some(c)).collect();
    let mut colours = [None; 6];
    let &[number, top, left] = symbols.as_slice() else {
        PAINT_ORDER.iter().zip(&symbols).for_each(|(face, &colour)| colours[face.index()] = colour);
        return (symbols.len() == 6)
            .then_some(Wanted { number: None, colours })
            .ok_or_else(not_a_cube);
    };
    let read_number =
        |digit: char| digit.to_digit(CUBES as u32 + 1).filter(|&n| n > 0).ok_or_else(not_a_cube);
    let read_face = |name: char| {
        let is_named = |face: &Face| FACE_NAMES[face.index()].eq_ignore_ascii_case(&name);
        Face::ALL.into_iter().find(is_named).ok_or_else(not_a_cube)
    };
    let number = number.map(read_number).transpose()?.map(|number| number as u8);
    let (top, left) = (top.map(read_face).transpose()?, left.map(read_face).transpose()?);
    if let Some((top, left)) = top.zip(left) {
        let rotation = Rotation::with_top_and_left(top, left);
        colours = rotation
            .ok_or_else(|| TrayError::Orientation { word: quoted(), cell })?
            .turn(FACE_NAMES.map(Some));
    }
    colours[Face::Top.index()] = top.map(|face| FACE_NAMES[face.index()]);
    colours[Face::Left.index()] = left.map(|face| FACE_NAMES[face.index()]);
    Ok(Wanted { number, colours })
}

fn check_numbers(cells: &[Option<Wanted>; CELLS]) -> Result<(), TrayError> {
    let holders = |number| {
        SIZE.cells()
            .filter(move |cell| cells[cell.index()].is_some_and(|w| w.number == Some(number)))
    };
    for number in 1..=CUBES as u8 {
        if let &[first, second, ..] = holders(number).collect::<Vec<_>>().as_slice() {
            let missing = (1..=CUBES as u8).find(|&n| holders(n).next().is_none()).unwrap_or(0);
            return Err(TrayError::Repeated { number, cells: [first, second], missing });
        }
    }
    Ok(())
}

impl FromStr for Goal {
    type Err = TrayError;

    fn from_str(text: &str) -> Result<Self, TrayError> {
        let mut words = words(text);
        let gaps = words.iter().filter(|word| is_gap(word)).count();
        match (words.len() - gaps, gaps) {
            (CUBES, 0) => words.insert(CENTRE.index(), "_"),
            (CUBES, 1) => {}
            (cubes, gaps) => return Err(TrayError::WrongCount { cubes, gaps }),
        }
        let mut cells = [None; CELLS];
        for (cell, word) in SIZE.cells().zip(words).filter(|(_, word)| !is_gap(word)) {
            cells[cell.index()] = Some(read_word(word, cell)?);
        }
        check_numbers(&cells)?;
        let painted = cells.iter().flatten().filter(|wanted| wanted.number.is_none());
        let colours: Vec<_> = painted.flat_map(|wanted| wanted.colours).flatten().collect();
        case_clash(&colours).map_or(Ok(Self { cells }), |pair| Err(TrayError::CaseClash(pair)))
    }
}

impl FromStr for Tray {
    type Err = TrayError;

    fn from_str(text: &str) -> Result<Self, TrayError> {
        let (goal, mut cells, mut numbered) = (text.parse::<Goal>()?, [None; CELLS], None);
        for (cell, wanted) in SIZE.cells().zip(goal.cells) {
            let Some(Wanted { number, colours }) = wanted else { continue };
            let colours: Vec<_> = colours.into_iter().flatten().collect();
            let colours = colours.try_into().map_err(|_| TrayError::Wildcard { cell })?;
            if *numbered.get_or_insert(number.is_some()) != number.is_some() {
                return Err(TrayError::Mixed { cell });
            }
            cells[cell.index()] = Some(Cube { number, colours });
        }
        Ok(Self { cells })
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = |face: Face| self.colours[face.index()].unwrap_or('?');
        match self.number {
            Some(number) => write!(f, "{number}{}{}", colour(Face::Top), colour(Face::Left)),
            None => f.write_str(&String::from_iter(PAINT_ORDER.map(colour))),
        }
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Wanted::from(*self).fmt(f)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<_> =
            self.cells.iter().map(|cell| cell.map_or("_".to_owned(), |w| w.to_string())).collect();
        if f.alternate() {
            let width = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
            let row = |row: &[String]| {
                row.iter().map(|word| format!("{word:^width$}")).collect::<Vec<_>>().join(" ")
            };
            let rows: Vec<_> = words.chunks(SIZE.width()).map(row).collect();
            return f.write_str(&rows.join("\n"));
        }
        if self.gap() == CENTRE && self.cells.iter().flatten().all(|wanted| wanted.number.is_some())
        {
            words.remove(CENTRE.index());
        }
        f.write_str(&words.join(" "))
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Goal::from(*self), f)
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goal({self})")
    }
}

impl fmt::Debug for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tray({self})")
    }
}
