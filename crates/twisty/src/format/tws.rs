//! Reading a `.tws` definition.

use std::iter::Peekable;

use quarterturn_core::text::{self, Line};

use super::role_by_name;
use super::tws_block::{self, Syntax, keyword, number, words};
use crate::definition::{Role, find_set};
use crate::error::check_range;
use crate::{Alg, Definition, DefinitionBuilder, InputError, Piece};

const STATEMENTS: &str =
    "Name, Set, Solved, StartState, Move, MoveTransformation, MoveSequence, MoveAlias or Illegal";

/// Whether `line` shows a text to be in this format.
pub(super) fn is_statement(line: Line) -> bool {
    let is_plain = !line.text().contains(['(', '[', '=', ':']);
    is_plain && ["set", "solved", "startstate", "move"].contains(&keyword(line).0.as_str())
}

struct Reader<Lines: Iterator> {
    lines: Peekable<Lines>,
    builder: DefinitionBuilder,
    has_solved: bool,
}

pub(super) fn read(text: &str) -> Result<Definition, InputError> {
    let mut reader = Reader {
        lines: text::lines(text).peekable(),
        builder: Definition::builder(""),
        has_solved: false,
    };
    while let Some(line) = reader.lines.next() {
        reader.statement(line).map_err(|error| error.at(line.number()))?;
    }
    if !reader.has_solved {
        return Err(InputError::Missing("the block `Solved`".to_owned()));
    }
    reader.builder.build()
}

impl<'a, Lines: Iterator<Item = Line<'a>>> Reader<Lines> {
    fn statement(&mut self, line: Line<'a>) -> Result<(), InputError> {
        let ((keyword, rest), words) = (keyword(line), Vec::from_iter(words(line).skip(1)));
        let unexpected = |expected| Err(InputError::unexpected(expected, line.text()));
        match (keyword.as_str(), &words[..]) {
            ("name", _) => self.builder.name = rest.to_owned(),
            ("set", &[name, slots, twists]) => {
                self.builder.set(name, number(slots)?, number(twists)?)?;
            }
            ("set", _) => {
                return unexpected("`Set`, a name, and the numbers of slots and of twists");
            }
            ("solved", []) => self.solved(line, Syntax::Old)?,
            ("startstate", []) => self.solved(line, Syntax::New)?,
            ("move", [name]) => self.turn(line, name, Syntax::Old)?,
            ("movetransformation", [name]) => self.turn(line, name, Syntax::New)?,
            ("move" | "movetransformation", _) => return unexpected("one name for the move"),
            ("movesequence" | "movealias", [name, _, ..]) => {
                let role = if keyword == "movealias" { Role::Alias } else { role_by_name(name) };
                let moves = rest.split_once(name).map_or("", |(_, moves)| moves);
                let alg = Alg::from_numbered([(line.number(), moves)].into_iter())?;
                self.builder.declare(name, role, Some(alg))?.locate_last(line.number());
            }
            ("movesequence" | "movealias", _) => {
                return unexpected("a name, and the moves that it stands for");
            }
            ("illegal", &[set, slot, ref labels @ ..]) if !labels.is_empty() => {
                self.illegal(set, slot, labels)?
            }
            ("illegal", _) => return unexpected("`Illegal`, a set, a slot and labels"),
            _ => return unexpected(STATEMENTS),
        }
        Ok(())
    }

    fn solved(&mut self, heading: Line, syntax: Syntax) -> Result<(), InputError> {
        if std::mem::replace(&mut self.has_solved, true) {
            return Err(InputError::Repeated("the solved position".to_owned()));
        }
        for rows in tws_block::read(heading, &mut self.lines, &self.builder.sets)? {
            self.builder.solved(&rows.set.name, &rows.pieces(syntax)?)?;
        }
        Ok(())
    }

    fn turn(&mut self, heading: Line, name: &str, syntax: Syntax) -> Result<(), InputError> {
        self.builder.declare(name, role_by_name(name), None)?.locate_last(heading.number());
        for rows in tws_block::read(heading, &mut self.lines, &self.builder.sets)? {
            let (sources, twists) = rows.arrivals(syntax)?;
            self.builder.moving(&rows.set.name, &sources, &twists)?;
        }
        Ok(())
    }

    /// Slots and labels count from 1 here, in either syntax.
    fn illegal(&mut self, set: &str, slot: &str, labels: &[&str]) -> Result<(), InputError> {
        let from_one = |word: &str, what: &str, most: usize| {
            let found = number(word)?;
            check_range(|| format!("a {what} of {set}"), found, 1..=most).map(|()| found - 1)
        };
        let slot = from_one(slot, "slot", find_set(&self.builder.sets, set)?.slot_count())?;
        let labels = labels.iter().map(|label| from_one(label, "label", Piece::MAX_LABEL + 1));
        self.builder.illegal(set, slot, &labels.collect::<Result<Vec<_>, _>>()?).map(drop)
    }
}
