//! The lines of a file that have something on them.

use std::borrow::Cow;

use super::spelling::{tile, words};

pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// What stood before a colon, as in `Start: 1 2 3 0`.
    pub(super) label: &'a str,
    pub(super) text: Cow<'a, str>,
    /// How many words it has.
    pub(super) len: usize,
    /// Whether it is a board between columns that can be taken away in several ways.
    pub(super) has_unclear_columns: bool,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    // Where the innermost bracket was opened, as long as it has had at most a word on each line.
    let mut column: Option<usize> = None;
    for line in quarterturn_core::text::lines(text).filter(|line| !is_border(line.text())) {
        let (label, text) = split_label(line.text());
        let len = words(text).count();
        if text.trim_end().ends_with('[') {
            // A key may stand before the bracket.
            column = Some(lines.len() + usize::from(len > 0));
        } else if len > 1 {
            column = None;
        } else if text.contains('[') {
            column = Some(lines.len());
        }
        if len > 0 {
            let (number, text) = (line.number(), text.into());
            lines.push(Line { number, label, text, len, has_unclear_columns: false });
        }
        // Indented JSON gives each number of a list its own line.
        if let Some(first) = column.take_if(|_| text.contains(']')).filter(|&f| f + 1 < lines.len())
        {
            let row: Vec<_> = lines[first..].iter().flat_map(|line| words(&line.text)).collect();
            (lines[first].len, lines[first].text) = (row.len(), row.join(" ").into());
            lines.truncate(first + 1);
        }
    }
    lines
}

fn is_border(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        && (text.contains(['+', '─', '━', '═'])
            || ["--", "==", "___"].iter().any(|s| text.contains(s)))
}

/// The label in `Start: tiles`, `start = tiles`, `1. tiles` or `1) tiles`, and the tiles.
fn split_label(text: &str) -> (&str, &str) {
    let after_digits = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.len() < text.trim_start().len()
        && (after_digits.starts_with(") ") || after_digits.starts_with(". "))
        && words(after_digits).nth(4).is_some()
        && !after_digits[1..].contains(". ");
    let split = match text.split_once([':', '=']) {
        _ if is_numbered => Some((&text[..text.len() - after_digits.len()], &after_digits[1..])),
        split => split.map(|(label, rest)| (label, rest.trim_start_matches(['=', ' ', '\t']))),
    };
    let is_label = |(label, rest): &(&str, &str)| {
        let has_tiles = words(rest).take(2).filter(|word| tile(word).is_ok()).count() == 2;
        !holds_tiles(label, 0) && (has_tiles || words(rest).any(is_spelt_board))
    };
    split.filter(is_label).unwrap_or(("", text))
}

/// Whether `word` looks like a board with a character for each tile.
fn is_spelt_board(word: &str) -> bool {
    ('0'..='9').filter(|&digit| word.contains(digit)).count() >= 7
}

/// Whether `text` has tiles on it, perhaps with a slip, above a line of `next_len` words.
fn holds_tiles(text: &str, next_len: usize) -> bool {
    let (mut len, mut tiles, mut run, mut has_prose) = (0, 0, 0, false);
    for word in words(text) {
        let is_tile = tile(word).is_ok();
        (len, tiles) = (len + 1, tiles + usize::from(is_tile));
        run = if is_tile { run + 1 } else { 0 };
        has_prose |= !is_tile && word.chars().count() > 2;
        if run > 2 || is_spelt_board(word) || word.starts_with('#') {
            return true;
        }
    }
    let is_row_with_a_slip = tiles + 1 == next_len && !has_prose;
    tiles > 1 && (2 * tiles > len || is_row_with_a_slip)
}

impl Line<'_> {
    /// Whether it is words, with no attempt at a row like `next`.
    pub(super) fn is_title(&self, next: &Self) -> bool {
        self.text.contains(char::is_alphabetic) && !holds_tiles(&self.text, next.len)
    }

    /// Whether its label, or its text as a title, says that a goal follows.
    pub(super) fn announces_goal(&self) -> bool {
        let title = if self.label.is_empty() { &self.text } else { self.label };
        let first = title.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        first.is_some_and(|word| {
            ["goal", "target", "final", "end"].iter().any(|name| word.eq_ignore_ascii_case(name))
        })
    }
}
