//! Reading a `.scr` file, or a sequence of moves on each line.

use std::iter::Peekable;

use quarterturn_core::text::{self, Line};

use super::tws_block::{self, Syntax, is_end, keyword};
use crate::scramble::Given;
use crate::{Alg, Definition, InputError, Position, Scramble};

pub(super) fn read(definition: &Definition, text: &str) -> Vec<Result<Scramble, InputError>> {
    let (mut lines, mut scrambles) = (text::lines(text).peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let (keyword, rest) = keyword(line);
        let mut name = Some(rest.to_owned()).filter(|name| !name.is_empty());
        let given = match keyword.as_str() {
            "scramble" => position(definition, line, &mut lines, Syntax::Old),
            "scramblestate" | "startstate" => position(definition, line, &mut lines, Syntax::New),
            "scramblealg" => moves(&mut lines),
            "cpos" => compact(definition, &name.take().unwrap_or_default()).map(Given::Position),
            _ => {
                name = None;
                Alg::from_numbered([(line.number(), without_number(line.text()))].into_iter())
                    .map(Given::Moves)
            }
        };
        let scramble = given.map(|given| Scramble { name, line: Some(line.number()), given });
        scrambles.push(scramble.map_err(|error| error.at(line.number())));
    }
    scrambles
}

/// Timers list their scrambles as `1. R U` or `1) R U`.
fn without_number(line: &str) -> &str {
    let after = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace));
    rest.filter(|_| after.len() < line.trim_start().len()).unwrap_or(line)
}

/// The lines of a record, with its `End` if it has one. An error in them then spoils no other record.
fn record<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Vec<Line<'a>> {
    let is_inside = |line: &Line| !is_end(*line) && !keyword(*line).0.starts_with("scramble");
    let mut record: Vec<_> = std::iter::from_fn(|| lines.next_if(is_inside)).collect();
    record.extend(lines.next_if(|line| is_end(*line)));
    record
}

fn position<'a>(
    definition: &Definition,
    heading: Line,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    syntax: Syntax,
) -> Result<Given, InputError> {
    let block =
        tws_block::read(heading, &mut record(lines).into_iter().peekable(), definition.sets())?;
    let sets = block.iter().map(|rows| Ok((rows.set.name(), rows.pieces(syntax)?)));
    definition.position(sets.collect::<Result<Vec<_>, InputError>>()?).map(Given::Position)
}

fn moves<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Result<Given, InputError> {
    let mut record = record(lines);
    record
        .pop_if(|line| is_end(*line))
        .ok_or_else(|| InputError::Missing("the `End` of this block".to_owned()))?;
    Alg::from_lines(record.into_iter()).map(Given::Moves)
}

/// For each slot, its label times the set's twists plus its twist, in one or two digits of base 62.
fn compact(definition: &Definition, text: &str) -> Result<Position, InputError> {
    const DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let malformed = || InputError::unexpected("one or two digits of base 62 for each slot", text);
    let (mut digits, mut position) =
        (text.chars().map(|c| DIGITS.find(c)), definition.solved().clone());
    for set in definition.sets() {
        let width = if set.slot_count() * set.twist_count() <= DIGITS.len() { 1 } else { 2 };
        for piece in position.of_mut(set) {
            let value =
                (0..width).try_fold(0, |high, _| Some(high * DIGITS.len() + digits.next()??));
            let value = value.ok_or_else(malformed)?;
            // The text does not say which twists are ignored, so the solved piece with that label does.
            let label = value / set.twist_count();
            let solved = definition.solved().of(set).iter().find(|piece| piece.label() == label);
            let solved = solved.ok_or_else(|| InputError::WrongPieces(set.name.clone()))?;
            *piece = solved.untwisted().twisted(value % set.twist_count());
        }
    }
    if digits.next().is_some() { Err(malformed()) } else { Ok(position) }
}
