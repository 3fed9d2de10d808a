//! Whether a line of cycles goes on with the generator above it, or is the next one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::label::{Sign, split_label};
use crate::PermError;

/// How long a line is when GAP or Magma has had to break it, on a screen of the usual width.
const FULL_LINE: RangeInclusive<usize> = 70..=80;

/// The most characters that GAP puts on such a line.
const ROOM: usize = 78;

/// What is known of the statement so far.
#[derive(Default)]
pub(super) struct Wrapping {
    points: HashSet<usize>,
    /// How much of the statement's text has gone into `points`.
    scanned: usize,
    /// The length of its last line, and whether that line was joined to a bare generator.
    last_len: usize,
    was_joined: bool,
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

const ONE_OR_TWO: PermError = PermError::Ambiguous {
    question: "this line may go on with the generator above, or be another",
    remedy: "end the line above with `*` to join them, or with `,` to keep them apart",
};

impl Wrapping {
    pub(super) fn add_line(&mut self, line: &str) {
        self.last_len = line.trim_end().chars().count();
    }

    /// Whether `next` goes on with `statement`, which has no bracket open and has not been ended.
    pub(super) fn joins(&mut self, statement: &str, next: &str) -> Result<bool, PermError> {
        if !next.trim_start().starts_with('(') || !statement.ends_with(')') {
            return Ok(false);
        }
        let (label, body) = split_label(statement);
        if !body.trim_start().starts_with('(') {
            return Ok(false);
        }
        match label.filter(|label| !label.is_plural()) {
            Some(_) if self.has_new_points(body, next) => Ok(true),
            Some(label) if label.sign == Sign::Assignment && next.contains(';') => Err(ONE_OR_TWO),
            Some(_) => Ok(false),
            None => self.joins_bare(body, next),
        }
    }

    fn joins_bare(&mut self, body: &str, next: &str) -> Result<bool, PermError> {
        let (first_cycle, _) = next.trim_start().split_once(')').unwrap_or((next, ""));
        let is_full =
            self.last_len >= *FULL_LINE.start() && self.last_len + first_cycle.len() >= ROOM;
        if !is_full {
            return Ok(false);
        }
        // These programs begin each cycle at its least point, and put the cycles in that order.
        let last_cycle = body.rsplit_once('(').map_or(body, |(_, cycle)| cycle);
        let is_in_order = first_cycle.contains(',')
            && numbers(last_cycle).next() == numbers(last_cycle).min()
            && numbers(last_cycle).next() < numbers(next).min()
            && numbers(next).next() == numbers(next).min();
        if !is_in_order || !self.has_new_points(body, next) {
            return Ok(false);
        }
        let next_len = next.trim_end().chars().count();
        if FULL_LINE.contains(&self.last_len) {
            self.was_joined = true;
            Ok(true)
        } else if body.contains("( ") && next_len < self.last_len {
            // It is padded as GAP pads it, so it may have been wrapped on a wider screen.
            Err(ONE_OR_TWO)
        } else {
            Ok(false)
        }
    }

    /// A wrapped generator seldom fills its last line, whereas generators that are alike do.
    pub(super) fn check_end(&self) -> Result<(), PermError> {
        if self.was_joined && self.last_len >= *FULL_LINE.start() {
            Err(ONE_OR_TWO)
        } else {
            Ok(())
        }
    }

    fn has_new_points(&mut self, body: &str, next: &str) -> bool {
        let unscanned = &body[std::mem::replace(&mut self.scanned, body.len())..];
        self.points.extend(numbers(unscanned));
        let (cycles, _) = next.split_once(';').unwrap_or((next, ""));
        numbers(cycles).next().is_some() && numbers(cycles).all(|p| !self.points.contains(&p))
    }
}
