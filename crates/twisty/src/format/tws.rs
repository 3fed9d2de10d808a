//! Reading a `.tws` definition.

use std::iter::Peekable;

use quarterturn_core::text::{self, Line};

use super::tws_block::{self, Syntax, is_end, keyword, number, words};
use crate::alg::with_straight_primes;
use crate::definition::{Parts, Role, find_set, role_by_name};
use crate::error::{check_limit, check_range};
use crate::{Alg, Definition, DefinitionBuilder, InputError, Piece, Set, Step};

const STATEMENTS: &str = "Name, Set, Solved, StartState, Move, MoveTransformation, MoveSequence, MoveAlias, Illegal, Block, Ignore, Pieces, Bandage, Step or Extends";

const MAX_BLOCKS: usize = 4096;

/// Whether `line` shows a text to be in this format.
pub(super) fn is_statement(line: Line) -> bool {
    let is_plain = !line.text().contains(['(', '[', '=', ':']);
    is_plain
        && ["set", "solved", "startstate", "move", "extends"].contains(&keyword(line).0.as_str())
}

struct Reader<Lines: Iterator> {
    lines: Peekable<Lines>,
    builder: DefinitionBuilder,
    has_solved: bool,
    has_ignore: bool,
    has_blocks: bool,
    blocks: Vec<Block>,
    /// Moves, each with a slot that it twists though its set has one twist. That is how ksolve joins a
    /// piece to a centre.
    spun: Vec<(String, usize)>,
    /// The built-in puzzle that the file extends.
    base: Option<Definition>,
    /// What can be added only once the sets and moves are known, each with its line.
    additions: Vec<(usize, Addition)>,
}

enum Addition {
    Names { set: String, names: Vec<String> },
    Bandage(String),
    Step(String, Step),
}

/// Pieces that are joined, by their sets and labels.
struct Block {
    line: usize,
    pieces: Vec<(Set, Vec<usize>)>,
}

pub(super) fn read(text: &str) -> Result<Definition, InputError> {
    let mut reader = Reader {
        lines: text::lines(text).peekable(),
        builder: Definition::builder(""),
        has_solved: false,
        has_ignore: false,
        has_blocks: text::lines(text).any(|line| line.text().trim().eq_ignore_ascii_case("block")),
        blocks: Vec::new(),
        spun: Vec::new(),
        base: None,
        additions: Vec::new(),
    };
    while let Some(line) = reader.lines.next() {
        reader.statement(line).map_err(|error| error.at(line.number()))?;
    }
    let mut additions = std::mem::take(&mut reader.additions);
    let mut parts = reader.into_parts()?;
    additions.sort_by_key(|(_, addition)| !matches!(addition, Addition::Names { .. }));
    for (line, addition) in additions {
        let added = match addition {
            Addition::Names { set, names } => {
                parts.set_names(&set, &Vec::from_iter(names.iter().map(String::as_str)))
            }
            Addition::Bandage(pieces) => parts.join_named(&pieces),
            Addition::Step(name, step) => parts.add_step(&name, step),
        };
        added.map_err(|error| error.at(line))?;
    }
    Ok(parts.into_definition())
}

impl<'a, Lines: Iterator<Item = Line<'a>>> Reader<Lines> {
    fn into_parts(self) -> Result<Parts, InputError> {
        if let Some(base) = self.base {
            let name = Some(self.builder.name).filter(|name| !name.is_empty());
            let base = std::sync::Arc::unwrap_or_clone(base.0);
            return Ok(Parts { name: name.unwrap_or(base.name), ..base });
        } else if !self.has_solved {
            return Err(InputError::Missing("the block `Solved`".to_owned()));
        }
        let mut parts = self.builder.into_parts()?;
        let numbered =
            |(name, slot): &(String, usize)| Some((parts.turns.get_index_of(name)?, *slot));
        parts.spin_in_place(&Vec::from_iter(self.spun.iter().filter_map(numbered)))?;
        parts.check_rotations()?;
        for block in &self.blocks {
            parts.join(&block.pieces).map_err(|error| error.at(block.line))?;
        }
        parts.scrambles_may_ignore = self.has_ignore;
        Ok(parts)
    }

    fn add(&mut self, line: Line, addition: Addition) -> Result<(), InputError> {
        self.additions.push((line.number(), addition));
        check_limit("the number of names, bandages and steps", self.additions.len(), MAX_BLOCKS)
    }

    fn step(&mut self) -> Result<Step, InputError> {
        let mut step = Step::new();
        for line in self.lines.by_ref() {
            if is_end(line) {
                return Ok(step);
            }
            let (key, value) = keyword(line);
            step.set(key.trim_end_matches(':'), value).map_err(|error| error.at(line.number()))?;
        }
        Err(InputError::Missing("the `End` of this step".to_owned()))
    }

    fn statement(&mut self, line: Line<'a>) -> Result<(), InputError> {
        let ((keyword, rest), words) = (keyword(line), Vec::from_iter(words(line).skip(1)));
        let unexpected = |expected| Err(InputError::unexpected(expected, line.text()));
        match (keyword.as_str(), &words[..]) {
            ("name", _) => self.builder.name = rest.to_owned(),
            ("pieces", [set, names @ ..]) => {
                let names = names.iter().map(|&name| name.to_owned()).collect();
                self.add(line, Addition::Names { set: (*set).to_owned(), names })?;
            }
            ("bandage", _) => self.add(line, Addition::Bandage(rest.to_owned()))?,
            ("step", [name]) => {
                let step = self.step()?;
                self.add(line, Addition::Step((*name).to_owned(), step))?;
            }
            ("step", _) => {
                return unexpected("one name for the step, and its settings on the next lines");
            }
            _ if self.base.is_some() => {
                return unexpected(
                    "Name, Pieces, Bandage or Step, since the file extends a puzzle",
                );
            }
            ("extends", _) if self.builder.is_empty() && !self.has_solved => {
                self.base = Some(Definition::built_in(rest)?)
            }
            ("extends", _) => return unexpected("either `Extends` or sets and moves"),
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
                let alg = Alg::from_list(line.number(), moves)?;
                self.builder.declare(name, role, Some(alg))?.locate_last(line.number());
            }
            ("movesequence" | "movealias", _) => {
                return unexpected("a name, and the moves that it stands for");
            }
            ("illegal", &[set, slot, ref labels @ ..]) if !labels.is_empty() => {
                self.illegal(set, slot, labels)?
            }
            ("illegal", _) => return unexpected("`Illegal`, a set, a slot and labels"),
            ("block", []) => self.block(line)?,
            ("ignore", []) => {
                let rows = tws_block::read(line, &mut self.lines, &self.builder.sets)?;
                rows.iter().try_for_each(tws_block::Rows::check_flags)?;
                self.has_ignore = true;
            }
            // These only told the first ksolve what is now worked out from the moves.
            ("multiplicators" | "parallelmoves", []) => {
                let end = self
                    .lines
                    .find(|line| is_end(*line) || is_statement(*line))
                    .filter(|line| is_end(*line));
                end.ok_or_else(|| InputError::Missing("the `End` of this block".to_owned()))?;
            }
            ("forbiddenpairs" | "forbiddengroups" | "movelimits", _) => {
                return Err(InputError::Unsupported {
                    what: format!(
                        "`{}`",
                        line.text().split_whitespace().next().unwrap_or_default()
                    ),
                    advice: "solutions may use the moves in any order and as often as they need",
                });
            }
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
        for mut rows in tws_block::read(heading, &mut self.lines, &self.builder.sets)? {
            let may_spin = self.has_blocks && rows.set.twists == 1;
            if may_spin {
                rows.set.twists = u8::MAX;
            }
            let (sources, mut twists) = rows.arrivals(syntax)?;
            for (slot, twist) in rows.set.slots.clone().zip(&mut twists).filter(|_| may_spin) {
                if std::mem::take(twist) != 0 {
                    self.spun.push((with_straight_primes(name), slot));
                }
            }
            self.builder.moving(&rows.set.name, &sources, &twists)?;
        }
        Ok(())
    }

    fn block(&mut self, heading: Line) -> Result<(), InputError> {
        check_limit("the number of `Block` rules", self.blocks.len() + 1, MAX_BLOCKS)?;
        let rows = tws_block::read(heading, &mut self.lines, &self.builder.sets)?;
        let pieces = rows.iter().map(|rows| Ok((rows.set.clone(), rows.listed_labels()?)));
        self.blocks.push(Block {
            line: heading.number(),
            pieces: pieces.collect::<Result<_, InputError>>()?,
        });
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
