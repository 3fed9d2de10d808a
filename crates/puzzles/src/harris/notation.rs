//! Reading and writing trays and goals.

use std::fmt;
use std::str::FromStr;

use quarterturn_core::text::lines_with_comments;

use super::geometry::{CENTRE, MAX_CELLS, PAINT_ORDER, STANDARD};
use super::goal::{Goal, Wanted};
use super::tray::{Cube, FACE_NAMES, Tray, check_size};
use super::tray_error::TrayError;
use crate::cube::{Face, Rotation, case_clash};
use crate::grid::{Cell, Size};

/// The words of `text`, in the rows that slashes and line breaks mark. A `#` starts a comment
/// unless it is one of six colours, and a first line with other words than cubes may be a title.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let separates = |c: char| c.is_whitespace() || ",;|[](){}\"'".contains(c);
    let is_comment = |word: &str| word.starts_with('#') && word.chars().count() != 6;
    let line_rows = |line| {
        let mut is_code = true;
        let words = |row| -> Vec<_> {
            let words = str::split(row, separates).filter(|word| !word.is_empty());
            words
                .take_while(|word| {
                    is_code &= !is_comment(word);
                    is_code
                })
                .collect()
        };
        str::split(line, '/').map(words).filter(|row| !row.is_empty()).collect::<Vec<_>>()
    };
    let lines = lines_with_comments(text).map(|line| line_rows(line.text()));
    let mut lines: Vec<_> = lines.filter(|rows| !rows.is_empty()).collect();
    let is_text = |word: &&str| !is_gap(word) && read_word(word, CENTRE, MAX_CELLS).is_err();
    let has_text = lines.first().is_some_and(|line| line.iter().flatten().any(is_text));
    let is_grid_row = |line: &[Vec<&str>]| {
        line.iter().flatten().filter(|w| is_text(w)).count() == 1
            && line[0].len() > 2
            && line[0].len() == lines[1][0].len()
    };
    if has_text && fill(lines[1..].concat()).is_ok() && !is_grid_row(&lines[0]) {
        lines.remove(0);
    }
    lines.concat()
}

/// The size that `rows` have, and a word for each cell.
fn fill(rows: Vec<Vec<&str>>) -> Result<(Size, Vec<&str>), TrayError> {
    let mut words = rows.concat();
    let (count, gaps) = (words.len(), words.iter().filter(|word| is_gap(word)).count());
    let is_grid = |width| width > 1 && rows.len() > 1 && rows.iter().all(|row| row.len() == width);
    let size = match (count, gaps) {
        (8, 0) => {
            words.insert(CENTRE.index(), "_");
            STANDARD
        }
        (_, 1) if is_grid(rows[0].len()) => check_size(rows[0].len(), rows.len())?,
        (_, 1) if count.isqrt().pow(2) == count => check_size(count.isqrt(), count.isqrt())?,
        _ => return Err(TrayError::WrongCount { cubes: count - gaps, gaps }),
    };
    Ok((size, words))
}

fn is_gap(word: &str) -> bool {
    word.chars().all(|c| c == '_')
}

fn read_word(word: &str, cell: Cell, cubes: usize) -> Result<Wanted, TrayError> {
    let quoted = || word.chars().take(40).collect();
    let not_a_cube = || TrayError::NotACube { word: quoted(), cell, cubes };
    let symbols: Vec<_> = word.chars().take(7).map(|c| (c != '?').then_some(c)).collect();
    let mut colours = [None; 6];
    let (&[ref digits @ .., top, left], 3 | 4) = (symbols.as_slice(), symbols.len()) else {
        PAINT_ORDER.iter().zip(&symbols).for_each(|(face, &colour)| colours[face.index()] = colour);
        return (symbols.len() == 6)
            .then_some(Wanted { number: None, colours })
            .ok_or_else(not_a_cube);
    };
    let read_number = |digits: String| {
        digits.parse().ok().filter(|&n: &u8| (1..=cubes).contains(&n.into())).ok_or_else(not_a_cube)
    };
    let read_face = |name: char| {
        let is_named = |face: &Face| FACE_NAMES[face.index()].eq_ignore_ascii_case(&name);
        Face::ALL.into_iter().find(is_named).ok_or_else(not_a_cube)
    };
    let digits = (digits != [None]).then(|| digits.iter().map(|c| c.unwrap_or('?')).collect());
    let number = digits.map(read_number).transpose()?;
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

fn check_numbers(Goal { size, cells }: &Goal) -> Result<(), TrayError> {
    let holders = |number| {
        size.cells()
            .filter(move |cell| cells[cell.index()].is_some_and(|w| w.number == Some(number)))
    };
    let numbers = 1..size.cell_count() as u8;
    for number in numbers.clone() {
        if let &[first, second, ..] = holders(number).collect::<Vec<_>>().as_slice() {
            let missing = numbers.clone().find(|&n| holders(n).next().is_none()).unwrap_or(0);
            return Err(TrayError::Repeated { number, cells: [first, second], missing });
        }
    }
    Ok(())
}

impl FromStr for Goal {
    type Err = TrayError;

    fn from_str(text: &str) -> Result<Self, TrayError> {
        let ((size, words), mut cells) = (fill(rows(text))?, [None; MAX_CELLS]);
        for (cell, word) in size.cells().zip(words).filter(|(_, word)| !is_gap(word)) {
            cells[cell.index()] = Some(read_word(word, cell, size.cell_count() - 1)?);
        }
        check_numbers(&Self { size, cells })?;
        let painted = cells.iter().flatten().filter(|wanted| wanted.number.is_none());
        let colours: Vec<_> = painted.flat_map(|wanted| wanted.colours).flatten().collect();
        case_clash(&colours)
            .map_or(Ok(Self { size, cells }), |pair| Err(TrayError::CaseClash(pair)))
    }
}

impl FromStr for Tray {
    type Err = TrayError;

    fn from_str(text: &str) -> Result<Self, TrayError> {
        let (goal, mut cells, mut numbered) = (text.parse::<Goal>()?, [None; MAX_CELLS], None);
        for (cell, wanted) in goal.size.cells().zip(goal.cells) {
            let Some(Wanted { number, colours }) = wanted else { continue };
            let colours: Vec<_> = colours.into_iter().flatten().collect();
            let colours = colours.try_into().map_err(|_| TrayError::Wildcard { cell })?;
            if *numbered.get_or_insert(number.is_some()) != number.is_some() {
                return Err(TrayError::Mixed { cell });
            }
            cells[cell.index()] = Some(Cube { number, colours });
        }
        Ok(Self { size: goal.size, cells })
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
        let mut words: Vec<_> = self.cells[..self.size.cell_count()]
            .iter()
            .map(|cell| cell.map_or("_".to_owned(), |w| w.to_string()))
            .collect();
        if f.alternate() {
            let width = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
            let row = |row: &[String]| {
                row.iter().map(|word| format!("{word:^width$}")).collect::<Vec<_>>().join(" ")
            };
            let rows: Vec<_> = words.chunks(self.size.width()).map(row).collect();
            return f.write_str(&rows.join("\n"));
        }
        if self.size.width() != self.size.height() {
            let rows: Vec<_> = words.chunks(self.size.width()).map(|row| row.join(" ")).collect();
            return f.write_str(&rows.join(" / "));
        }
        if (self.size, self.gap()) == (STANDARD, CENTRE)
            && self.cells.iter().flatten().all(|wanted| wanted.number.is_some())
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
