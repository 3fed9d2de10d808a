//! The ways in which a line can hold tiles.

use super::super::BoardError;
use crate::grid::Size;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Numbers, with anything that separates between them.
    Spaced,
    /// Cells with one delimiter between each two, of which the blank is empty.
    Cells,
    /// The same, with a delimiter after the last cell too.
    EndedCells,
    /// A character for each tile.
    Characters,
}

/// The tiles on a line.
pub(super) struct Tiles<'a> {
    /// Each is a tile's number, or the word that is none.
    pub(super) cells: Vec<Result<u32, &'a str>>,
    /// The lengths of the rows, if the line marks any.
    pub(super) rows: Option<Vec<usize>>,
}

/// One more than the largest board has is enough to refuse the text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;/[](){}\"'`".contains(c) || BARS.contains(&c);
    text.split(separates).filter(|word| !word.is_empty()).take(Size::MAX_CELLS + 1)
}

pub(super) fn tile(word: &str) -> Result<u32, &str> {
    const BLANKS: [&str; 6] = ["-1", "blank", "nan", "nil", "none", "null"];
    if let Ok(number) = word.strip_suffix(".0").unwrap_or(word).parse() {
        return Ok(number);
    }
    let is_blank = word.chars().all(|c| "_xX.*-–—·□".contains(c))
        || BLANKS.iter().any(|blank| word.eq_ignore_ascii_case(blank));
    if is_blank { Ok(0) } else { Err(word) }
}

pub(super) fn not_a_tile(word: &str) -> BoardError {
    if word.starts_with('#') {
        return BoardError::SpreadsheetError;
    }
    BoardError::NotATile(word.chars().take(40).collect())
}

/// The cells of `text`, between whichever delimiter it has.
fn cells(text: &str) -> Vec<&str> {
    let framed = text.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    let delimiters = [&BARS[..], &[','], &[';'], &['\t']];
    let delimiter = delimiters.into_iter().find(|&marks| text.contains(marks)).unwrap_or(&[]);
    let cells = framed.unwrap_or(text).split(delimiter).take(Size::MAX_CELLS + 1);
    cells
        .map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"'[]".contains(c)))
        .collect()
}

/// Whether `text` has an empty cell between two that are not.
pub(super) fn has_gap(text: &str) -> bool {
    cells(text)
        .windows(3)
        .any(|three| three[1].is_empty() && !three[0].is_empty() && !three[2].is_empty())
}

/// The lengths of the rows in `text`, if it marks any. A mark between every two of its `len` words
/// only separates them, unless it is a slash with spaces round it, as boards are printed.
fn marked_rows(text: &str, len: usize) -> Option<Vec<usize>> {
    let rows = text.split(['/', ';', ']', ')', '}']).map(|row| words(row).count());
    let rows: Vec<_> = rows.filter(|&len| len > 0).take(len).collect();
    let is_printed = text.contains(" / ") || text.trim_end().ends_with(" /");
    (is_printed || 1 < rows.len() && rows.len() < len).then_some(rows)
}

impl Spelling {
    pub(super) fn tiles(self, text: &str) -> Tiles<'_> {
        match self {
            Self::Spaced => {
                let cells: Vec<_> = words(text).map(tile).collect();
                Tiles { rows: marked_rows(text, cells.len()), cells }
            }
            Self::Cells | Self::EndedCells => {
                let mut cells = cells(text);
                cells.pop_if(|last| self == Self::EndedCells && last.is_empty());
                Tiles { cells: cells.into_iter().map(tile).collect(), rows: None }
            }
            Self::Characters => {
                let characters = words(text).flat_map(|word| word.split_inclusive(|_| true));
                let letter = |word| u32::from_str_radix(word, 36).map_err(|_| word);
                let tiles = characters.take(Size::MAX_CELLS + 1).map(|c| tile(c).or_else(letter));
                let cells: Vec<_> = tiles.collect();
                let rows: Vec<_> = words(text).map(|word| word.chars().count()).collect();
                let rows = match rows.len() {
                    1 => None,
                    words if words == cells.len() => marked_rows(text, words),
                    _ => Some(rows),
                };
                Tiles { cells, rows }
            }
        }
    }
}
