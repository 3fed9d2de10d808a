//! The lines that make one board.

use std::collections::HashSet;

use super::super::{Board, BoardError};
use super::line::Line;
use super::spelling::{Spelling, has_gap, not_a_tile};
use crate::grid::Size;

/// What the first of some lines come to.
pub(super) struct Grid {
    pub(super) line_count: usize,
    pub(super) board: Result<Board, BoardError>,
}

/// The board at the start of `lines`. If no spelling gives one, the error is that of the usual one.
pub(super) fn first(lines: &[Line], size: Option<Size>) -> Grid {
    let read = |spelling| {
        let line_count = match size {
            Some(size) => sized_extent(lines, spelling, size),
            None => unsized_extent(lines, spelling),
        };
        Grid { line_count, board: assemble(&lines[..line_count], spelling, size) }
    };
    let usual = read(Spelling::Spaced);
    if usual.board.is_ok() {
        return usual;
    }
    let others = [Spelling::Cells, Spelling::EndedCells, Spelling::Characters];
    let mut others = others.into_iter().map(read);
    others
        .find(|other| other.board.as_ref().is_ok_and(|b| b.size().cell_count() > 3))
        .unwrap_or(usual)
}

/// How many lines the first board takes, when its size is known.
fn sized_extent(lines: &[Line], spelling: Spelling, size: Size) -> usize {
    let len = |line: &Line| spelling.tiles(&line.text).cells.len();
    if len(&lines[0]) != size.width() {
        let is_column =
            len(&lines[0]) == 1 && run(lines, spelling).whole == Some(size.cell_count());
        return if is_column { size.cell_count() } else { 1 };
    }
    let is_row = |line: &&Line| len(line).abs_diff(size.width()) <= 1;
    let rows = lines.iter().take(size.height()).take_while(is_row).count();
    // Rows of further tiles show the board to be larger than it should be.
    let beyond = |line: &&Line| {
        let is_too_high =
            |cell: &Result<u32, &str>| cell.is_ok_and(|t| t as usize >= size.cell_count());
        is_row(line) && spelling.tiles(&line.text).cells.iter().all(is_too_high)
    };
    rows + lines[rows..].iter().take_while(beyond).count()
}

/// How many lines the first board takes. A row belongs to the rows above it if most of its tiles
/// are new, so a board with a slip in it is still taken in one piece, and the first rows of
/// `0 1 2 3 / 4 5 6 7 / ...` are not mistaken for a smaller board.
fn unsized_extent(lines: &[Line], spelling: Spelling) -> usize {
    let Run { rows, whole } = run(lines, spelling);
    match whole {
        Some(whole) if whole < rows && run(&lines[whole..], spelling).whole.is_some() => whole,
        _ => rows,
    }
}

struct Run {
    /// How many lines look like rows of one board.
    rows: usize,
    /// The most of them that have every tile once.
    whole: Option<usize>,
}

fn run(lines: &[Line], spelling: Spelling) -> Run {
    let (mut seen, mut cell_count, mut highest) = (HashSet::new(), 0, 0);
    let (mut run, mut width) = (Run { rows: 0, whole: None }, None);
    for line in lines {
        let tiles = spelling.tiles(&line.text);
        let (len, numbers) = (tiles.cells.len(), tiles.cells.iter().flatten().copied());
        let new = numbers.clone().filter(|tile| !seen.contains(tile)).count();
        let continues = len.abs_diff(*width.get_or_insert(len)) <= 1 && 2 * new > len;
        if run.rows > 0 && (!continues || tiles.rows.is_some()) {
            break;
        }
        seen.extend(numbers.clone());
        highest = numbers.fold(highest, u32::max);
        (run.rows, cell_count) = (run.rows + 1, cell_count + len);
        let with_blank = u64::from(highest) + u64::from(seen.contains(&0));
        if seen.len() == cell_count && with_blank == cell_count as u64 {
            run.whole = Some(run.rows);
        }
        if tiles.rows.is_some() {
            break;
        }
    }
    run
}

pub(super) fn assemble(
    lines: &[Line],
    spelling: Spelling,
    stated: Option<Size>,
) -> Result<Board, BoardError> {
    let (mut tiles, mut rows) = (Vec::new(), Vec::new());
    for line in lines {
        if line.has_unclear_columns {
            return Err(BoardError::UnclearColumns);
        }
        let read = spelling.tiles(&line.text);
        match read.rows {
            Some(marked) if lines.len() == 1 => rows = marked,
            _ if lines.len() == 1 => {}
            _ => rows.push(read.cells.len()),
        }
        for cell in read.cells {
            tiles.push(cell.map_err(not_a_tile)?);
        }
        if tiles.len() > Size::MAX_CELLS {
            return Err(BoardError::TooManyTiles);
        }
    }
    let found = tiles.len();
    if lines.len() == found && found > 1 && found.isqrt().pow(2) == found {
        match stated {
            Some(_) => rows.clear(),
            // A board of one column is printed with `_`.
            None if lines.iter().all(|line| !line.text.contains('_')) => {
                return Err(BoardError::SquareOrColumn { found });
            }
            None => {}
        }
    } else if lines.len() == found && stated.is_some() {
        rows.clear();
    }
    // A lone number is more likely a count or a line's number than a board.
    if found == 1 && tiles != [0] && stated.is_none() && rows.is_empty() {
        return Err(BoardError::NotSquare { found });
    }
    let size = shape(&rows, found, stated)?;
    if !tiles.contains(&0) {
        if stated.is_none() && size.width() != size.height() {
            return Err(BoardError::NoBlank { size });
        } else if lines.iter().any(|line| has_gap(&line.text)) {
            // The empty cell is the blank, so the highest number is not.
            return Err(BoardError::NotSquare { found: found + 1 });
        }
        tiles.iter_mut().filter(|tile| **tile as usize == found).for_each(|tile| *tile = 0);
    }
    Board::new(size, tiles)
}

/// The size of `found` tiles in `rows` of these lengths, or with no rows marked.
pub(in crate::sliding) fn shape(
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
