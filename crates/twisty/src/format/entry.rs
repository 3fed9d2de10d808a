//! One scramble on one line, among the numbers, labels, times, quotes and counts around it.

use super::colours;
use crate::alg::{Term, bare_commutator};
use crate::definition::Parts;
use crate::scramble::Form;
use crate::{Alg, InputError, Scramble};

const UNITS: [&str; 18] = [
    "f", "q", "s", "h", "e", "htm", "ftm", "qtm", "stm", "sqtm", "etm", "atm", "btm", "obtm",
    "move", "moves", "turn", "turns",
];

/// A line, taken apart.
pub(super) struct Entry<'a> {
    pub(super) label: Option<&'a str>,
    pub(super) is_numbered: bool,
    pub(super) is_timed: bool,
    /// Its moves or its colours.
    pub(super) text: &'a str,
}

impl<'a> Entry<'a> {
    pub(super) fn of(parts: &Parts, line: &'a str) -> Self {
        let line = line.trim();
        let unnumbered = after_number(line);
        let mut text = unquoted(unnumbered.unwrap_or(line));
        let mut label = None;
        // A time may have a colon too.
        let halves = text.split_once(':').filter(|_| after_time(parts, text).is_none());
        if let Some((before, after)) = halves.filter(|(before, _)| is_label(parts, before)) {
            (label, text) = (Some(before.trim()), after.trim());
        }
        let untimed = after_time(parts, text);
        if let Some(rest) = untimed {
            text = rest;
        }
        let text = without_count(parts, unquoted(without_date(text)));
        Self { label, is_numbered: unnumbered.is_some(), is_timed: untimed.is_some(), text }
    }

    /// Such as `Time List:` or `mean of 3: 21.40`.
    pub(super) fn is_heading(&self) -> bool {
        self.label.is_some() && !self.is_numbered && self.text.is_empty()
    }

    pub(super) fn read(&self, parts: &Parts, line: usize) -> Result<Scramble, InputError> {
        if self.text.is_empty() && (self.is_timed || self.label.is_some()) {
            return Err(InputError::Missing("the scramble".to_owned()).at(line));
        }
        let says_colours = self.label.is_some_and(|label| {
            ["colours", "colors", "facelets"].iter().any(|word| label.eq_ignore_ascii_case(word))
        });
        let alg = Alg::from_numbered([(line, self.text)].into_iter());
        let is_moves = !says_colours && alg.as_ref().is_ok_and(|alg| has_only_moves(parts, alg));
        let form = match colours::read(parts, self.text, is_moves) {
            Some(position) => position.map(Form::Position),
            None if says_colours => {
                Err(InputError::unexpected("the colour of each sticker", self.text))
            }
            None => alg.and_then(|alg| as_meant(parts, self.text, alg)).map(Form::Moves),
        };
        let scramble = Scramble::new(form.map_err(|error| error.at(line))?);
        Ok(Scramble { name: self.label.map(str::to_owned), line: Some(line), ..scramble })
    }
}

pub(super) fn has_only_moves(parts: &Parts, alg: &Alg) -> bool {
    alg.for_each_word(&mut |word, _| parts.powers(word).map(drop)).is_ok()
}

pub(super) fn is_moves(parts: &Parts, text: &str) -> bool {
    text.parse().is_ok_and(|alg| has_only_moves(parts, &alg))
}

/// Settles what only the definition can about `alg`, which was read from `text`.
pub(super) fn as_meant(parts: &Parts, text: &str, alg: Alg) -> Result<Alg, InputError> {
    // `RUR', D` is as unclear as `R U R', D`.
    let is_run = |step: &Term| matches!(step, Term::Word { text, .. } if !parts.is_one_move(text) && parts.powers(text).is_ok());
    let has_comma = text.trim_matches(',').contains(',');
    if has_comma && alg.0.len() == 2 && alg.0.iter().any(is_run) {
        Err(bare_commutator(text))
    } else {
        Ok(parts.without_regrips(&alg).unwrap_or(alg))
    }
}

/// Lists number their scrambles as `1. R U` or `1) R U`.
fn after_number(line: &str) -> Option<&str> {
    let after = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.strip_prefix(['.', ')']).filter(|rest| rest.starts_with(char::is_whitespace));
    rest.filter(|_| after.len() < line.len()).map(str::trim_start)
}

/// What is inside quotes, which a comma may follow as in a list.
fn unquoted(text: &str) -> &str {
    let inside = |(open, close): (char, char)| {
        let rest = text.strip_suffix(',').unwrap_or(text).trim_end().strip_prefix(open)?;
        rest.strip_suffix(close).map(str::trim)
    };
    [('"', '"'), ('“', '”'), ('\'', '\''), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}

/// Whether `text`, which comes before a colon, cannot be the first half of a conjugate.
fn is_label(parts: &Parts, text: &str) -> bool {
    let is_balanced = |open, close| text.matches(open).count() == text.matches(close).count();
    if text.len() > 200
        || text.contains('"')
        || !is_balanced('[', ']')
        || !is_balanced('(', ')')
        || is_moves(parts, text)
    {
        return false;
    }
    let (moves, others): (Vec<_>, Vec<_>) =
        text.split_whitespace().partition(|word| is_moves(parts, word));
    // `F perm` is a label, but `F Q` may have a misspelt move.
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    moves.is_empty() && !text.starts_with(['[', '(']) || others.iter().any(is_word)
}

/// What follows a timer's `18.02`, `(1:03.77+)`, `DNF(20.11)` or `9.50=3.10+6.40[a comment]`.
fn after_time<'a>(parts: &Parts, text: &'a str) -> Option<&'a str> {
    let (time, mut rest) =
        text.split_at(text.find(|c: char| c.is_whitespace() || c == '[').unwrap_or(text.len()));
    let figures = time.replace("DNF", "0.0").replace("DNS", "0.0");
    let is_figure = |c: char| c.is_ascii_digit() || ".:+=()".contains(c);
    let has_point =
        figures.as_bytes().windows(3).any(|near| matches!(near, [b'0'..=b'9', b'.', b'0'..=b'9']));
    if !has_point || !figures.chars().all(is_figure) || parts.is_one_move(time) {
        return None;
    }
    if rest.starts_with('[') {
        // A comment may have brackets of its own, but a gap follows its last.
        let is_last = |&(end, _): &(usize, &str)| {
            let after = rest[end + 1..].trim_start_matches(')');
            after.is_empty() || after.starts_with("  ") || after.starts_with('\t')
        };
        let end = rest.match_indices(']').find(is_last).map(|(end, _)| end).or(rest.find(']'))?;
        rest = rest[end + 1..].trim_start_matches(')');
    }
    Some(rest.trim())
}

/// csTimer may end a line with `@2024-03-09 18:20:41`.
pub(super) fn without_date(text: &str) -> &str {
    let is_date = |date: &str| {
        date.len() >= 8 && date.chars().all(|c| c.is_ascii_digit() || "-/: ".contains(c))
    };
    match text.rsplit_once('@') {
        Some((rest, date)) if is_date(date) => rest.trim_end(),
        _ => text,
    }
}

/// Solvers end a sequence with its length: `(18f*)`, `(20 HTM)`, `(21q, 18f)` or `[20 moves]`.
fn without_count<'a>(parts: &Parts, text: &'a str) -> &'a str {
    let in_brackets = |(open, close): (char, char)| text.strip_suffix(close)?.rsplit_once(open);
    let Some((moves, counts)) = [('(', ')'), ('[', ']')].into_iter().find_map(in_brackets) else {
        return text;
    };
    let length = |count: &str| {
        let count = count.trim().trim_end_matches('*');
        let (number, unit) =
            count.split_at(count.find(|c: char| !c.is_ascii_digit()).unwrap_or(count.len()));
        let is_unit = UNITS.iter().any(|own| own.eq_ignore_ascii_case(unit.trim()));
        // Two bare numbers are a Square-1's move.
        number
            .parse::<usize>()
            .ok()
            .filter(|_| is_unit || unit.is_empty() && !counts.contains([',', '/']))
    };
    let Some(lengths) = counts.split([',', '/']).map(length).collect::<Option<Vec<_>>>() else {
        return text;
    };
    // `(3f)` is also a move of a large cube.
    let is_right =
        lengths.contains(&moves.split_whitespace().count()) && parts.power(counts).is_none();
    if is_right || !is_moves(parts, counts) { moves.trim_end() } else { text }
}
