//! Reading boards as people type and save them.

use std::collections::HashSet;
use std::str::FromStr;

use super::{Board, BoardError};
use crate::grid::Size;

/// A [`BoardError`], and the line of the bad word, or else the board's first.
///
/// ```
/// let error = quarterturn_puzzles::sliding::read_boards("\n1 1 2 0", None).find_map(Result::err).unwrap();
/// assert!(error.to_string().starts_with("line 2: tile 1 appears twice"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {error}")]
pub struct LineError {
    line: usize,
    error: BoardError,
}

impl LineError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong with the board.
    pub fn error(&self) -> &BoardError {
        &self.error
    }
}

/// Reads every board in `text`, carrying on past bad ones.
///
/// - A line that is a whole board is one board. Without `size` it is a square, unless slashes,
///   semicolons or inner brackets mark its rows.
/// - Other lines are the rows of a grid, which ends when it is whole.
/// - Numbers are separated by white space, commas, bars, quotes or brackets.
/// - The blank is `0`, `_`, `x`, `.` or `*`, or else the highest number. Rows with no blank that
///   make no square need `size`, since they may be a board with its last rows missing.
/// - Empty lines, comments from `#` or `//`, and a title on the first line are skipped.
///
/// ```
/// use quarterturn_puzzles::sliding::read_boards;
///
/// let text = "Two boards and a slip\n1 2 3 0\n\n1 2 3\n4 _ 5  # a grid\n1 1 2 0\n";
/// let boards: Vec<_> = read_boards(text, None).collect();
/// assert_eq!(boards[0].as_ref().unwrap().to_string(), "1 2 / 3 0");
/// assert_eq!(boards[1].as_ref().unwrap().to_string(), "1 2 3 / 4 0 5");
/// assert_eq!(boards[2].as_ref().unwrap_err().line(), 6);
/// ```
pub fn read_boards(
    text: &str,
    size: Option<Size>,
) -> impl Iterator<Item = Result<Board, LineError>> {
    let (lines, mut next) = (lines(text), 0);
    std::iter::from_fn(move || {
        let rest = &lines[next..];
        let first = rest.first()?;
        let taken = size.map_or_else(|| unsized_extent(rest), |size| sized_extent(rest, size));
        next += taken;
        let faulty = rest[..taken].iter().find(|line| line.tiles().count() < line.len);
        let line = faulty.unwrap_or(first).number;
        Some(assemble(&rest[..taken], size).map_err(|error| LineError { line, error }))
    })
}

/// Reads the whole text as one board, in the notation of [`read_boards`].
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        assemble(&lines(text), None)
    }
}

/// A line with something on it.
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// How many words it has.
    len: usize,
}

impl Line<'_> {
    fn tiles(&self) -> impl Iterator<Item = u32> {
        words(self.text).filter_map(|word| tile(word).ok())
    }

    /// The lengths of its rows, if it marks any. A mark between every two numbers only separates
    /// them, unless it is a slash with spaces round it, as boards are printed.
    fn rows(&self) -> Option<Vec<usize>> {
        let rows = self.text.split(['/', ';', ']', ')', '}']).map(|row| words(row).count());
        let rows: Vec<_> = rows.filter(|&len| len > 0).collect();
        let is_printed = self.text.contains(" / ") || self.text.ends_with(" /");
        (is_printed || 1 < rows.len() && rows.len() < self.len).then_some(rows)
    }
}

/// One more than the largest board has is enough to refuse the text.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;/|[](){}\"'`\u{feff}".contains(c);
    text.split(separates).filter(|word| !word.is_empty()).take(Size::MAX_CELLS + 1)
}

fn tile(word: &str) -> Result<u32, BoardError> {
    if word.chars().all(|c| "_xX.*".contains(c)) {
        return Ok(0);
    }
    word.strip_suffix(".0")
        .unwrap_or(word)
        .parse()
        .map_err(|_| BoardError::NotATile(word.chars().take(40).collect()))
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let line = |(number, text)| {
        let text =
            ["#", "//"].iter().fold(text, |text: &str, mark| text.split(mark).next().unwrap_or(""));
        Line { number, text: text.trim(), len: words(text).count() }
    };
    let numbered = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut lines: Vec<_> = numbered.map(line).filter(|line| line.len > 0).collect();
    let is_title = |line: &Line| {
        let tiles = line.tiles().count();
        let is_row_with_a_slip = tiles > 1 && tiles + 1 == lines[1].len;
        line.text.contains(char::is_alphabetic) && 2 * tiles <= line.len && !is_row_with_a_slip
    };
    if lines.len() > 1 && is_title(&lines[0]) {
        lines.remove(0);
    }
    lines
}

/// How many lines the first board takes, when its size is known.
fn sized_extent(lines: &[Line], size: Size) -> usize {
    if lines[0].len != size.width() {
        return 1;
    }
    let is_row = |line: &&Line| line.len.abs_diff(size.width()) <= 1;
    lines.iter().take(size.height()).take_while(is_row).count()
}

/// How many lines the first board takes. A row belongs to the rows above it if most of its tiles
/// are new, so a board with a slip in it is still taken in one piece, and the first rows of
/// `0 1 2 3 / 4 5 6 7 / ...` are not mistaken for a smaller board.
fn unsized_extent(lines: &[Line]) -> usize {
    let (rows, whole) = run(lines);
    match whole {
        Some(whole) if whole < rows && run(&lines[whole..]).1.is_some() => whole,
        _ => rows,
    }
}

/// How many lines look like rows of one board, and the most of them that have every tile once.
fn run(lines: &[Line]) -> (usize, Option<usize>) {
    let (mut seen, mut numbers, mut highest) = (HashSet::new(), 0, 0);
    let (mut rows, mut whole) = (0, None);
    for line in lines {
        let new = line.tiles().filter(|tile| !seen.contains(tile)).count();
        let continues = line.len.abs_diff(lines[0].len) <= 1 && 2 * new > line.len;
        if rows > 0 && (!continues || line.rows().is_some() || lines[0].rows().is_some()) {
            break;
        }
        seen.extend(line.tiles());
        highest = line.tiles().fold(highest, u32::max);
        (rows, numbers) = (rows + 1, numbers + line.len);
        if seen.len() == numbers && highest as usize + usize::from(seen.contains(&0)) == numbers {
            whole = Some(rows);
        }
    }
    (rows, whole)
}

fn assemble(lines: &[Line], size: Option<Size>) -> Result<Board, BoardError> {
    let all_words = lines.iter().flat_map(|line| words(line.text));
    let mut tiles = all_words.take(Size::MAX_CELLS + 1).map(tile).collect::<Result<Vec<_>, _>>()?;
    if tiles.len() > Size::MAX_CELLS {
        return Err(BoardError::TooManyTiles);
    }
    let rows = match lines {
        [line] => line.rows().unwrap_or_default(),
        _ => lines.iter().map(|line| line.len).collect::<Vec<_>>(),
    };
    let (found, is_stated) = (tiles.len(), size.is_some());
    // A lone number is more likely a count or a line's number than a board.
    if found == 1 && tiles != [0] && !is_stated && rows.is_empty() {
        return Err(BoardError::NotSquare { found });
    }
    let size = shape(&rows, found, size)?;
    if !tiles.contains(&0) {
        if !is_stated && size.width() != size.height() {
            return Err(BoardError::NoBlank { size });
        }
        tiles.iter_mut().filter(|tile| **tile as usize == found).for_each(|tile| *tile = 0);
    }
    Board::new(size, tiles)
}

/// The size of `found` tiles in `rows` of these lengths, or with no rows marked.
pub(super) fn shape(
    rows: &[usize],
    found: usize,
    stated: Option<Size>,
) -> Result<Size, BoardError> {
    let side = found.isqrt();
    let size = match (stated, rows.first()) {
        (Some(size), _) => size,
        (None, Some(&width)) => Size::new(width, rows.len())?,
        (None, None) if found > 0 && side * side == found => Size::new(side, side)?,
        (None, None) => return Err(BoardError::NotSquare { found }),
    };
    match rows.iter().position(|&len| len != size.width()) {
        Some(row) => {
            Err(BoardError::Ragged { row: row + 1, found: rows[row], width: size.width() })
        }
        None => Ok(size),
    }
}
