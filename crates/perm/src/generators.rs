//! Reading a list of permutations.

use std::collections::HashMap;

use crate::{Perm, PermError};

/// A [`PermError`], and the line on which that permutation starts.
///
/// ```
/// let error = quarterturn_perm::read_generators("(1,2)\n(3,3)").unwrap_err();
/// assert_eq!(error.to_string(), "line 2: point 3 appears twice in cycle 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {error}")]
pub struct LineError {
    line: usize,
    error: PermError,
}

impl LineError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong with the permutation.
    pub fn error(&self) -> &PermError {
        &self.error
    }
}

/// Reads permutations as people paste them: one on each line, or GAP's input or output.
///
/// A list may stand in `[ ]` or `Group( )`, and a line may break wherever a bracket is open. Empty
/// lines, prompts, comments from `#` or `//`, and a title on the first line are skipped.
///
/// ```
/// use quarterturn_perm::read_generators;
///
/// let lines = read_generators("Two generators\n(1,2)(3,4)\n(1 2 3)  # a comment\n")?;
/// assert_eq!(lines, read_generators("gap> g := Group([ (1,2)\n  (3,4), (1,2,\n  3) ]);")?);
/// assert_eq!(lines.len(), 2);
/// # Ok::<(), quarterturn_perm::LineError>(())
/// ```
///
/// # Errors
///
/// The first permutation that cannot be read.
pub fn read_generators(text: &str) -> Result<Vec<Perm>, LineError> {
    Ok(read_named_generators(text)?.into_iter().map(|(_, perm)| perm).collect())
}

/// Reads as [`read_generators`] does, and keeps the names in `R := (1,2)`, `R = (1,2)` or `R: (1,2)`.
/// The others are called `g1`, `g2` and so on, by their places. If there are lists, such as
/// `Group(R, U)`, the last one is the answer.
///
/// ```
/// use quarterturn_perm::{GroupPuzzle, read_named_generators};
///
/// let topspin = GroupPuzzle::new(read_named_generators("S := (1,2,3,4,5,6);\nF := (1,4)(2,3);")?)?;
/// assert_eq!(topspin.move_names(), ["S", "S'", "F"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first permutation that cannot be read.
pub fn read_named_generators(text: &str) -> Result<Vec<(String, Perm)>, LineError> {
    let (mut loose, mut group) = (Named::new(), None);
    let mut definitions = HashMap::<String, Named>::new();
    for (mut line, statement) in statements(text) {
        let (name, body) = split_name(&statement);
        let (list, mut named) = (gap_list(body), Named::new());
        for item in split_list(list.unwrap_or(body)) {
            let breaks = |text: &str| text.matches('\n').count();
            let start = line + breaks(item) - breaks(item.trim_start());
            match definitions.get(item.trim()) {
                Some(known) if named.len() + known.len() <= text.len() => {
                    named.extend_from_slice(known)
                }
                _ => named
                    .push((None, item.parse().map_err(|error| LineError { line: start, error })?)),
            }
            line += breaks(item);
        }
        if let (Some(name), None, [(own, _)]) = (name, list, &mut named[..]) {
            *own = Some(name.to_owned());
        }
        if let Some(old) = name.and_then(|name| definitions.insert(name.to_owned(), named.clone()))
        {
            loose.retain(|generator| !old.contains(generator));
        }
        if list.is_some() {
            group = Some(named);
        } else {
            loose.extend(named);
        }
    }
    let complete = |(place, (name, perm)): (usize, (Option<_>, _))| {
        (name.unwrap_or_else(|| format!("g{place}")), perm)
    };
    Ok((1..).zip(group.unwrap_or(loose)).map(complete).collect())
}

type Named = Vec<(Option<String>, Perm)>;

/// Each statement without its comments, and the line that it starts on.
fn statements(text: &str) -> Vec<(usize, String)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let (mut statements, mut open, mut is_ended) = (Vec::<(usize, String)>::new(), 0, true);
    let (mut is_first, mut title) = (true, None);
    for (number, line) in (1..).zip(lines) {
        let line = line.split('#').flat_map(|code| code.split("//")).next().unwrap_or("").trim();
        let is_prompted = line.starts_with('>');
        let line = line.trim_start_matches("gap>").trim_start_matches('>').trim_start();
        if line.is_empty() {
            continue;
        } else if std::mem::take(&mut is_first) && is_title(line) {
            title = Some((number, line.to_owned()));
            continue;
        }
        for part in line.split_inclusive(';').map(str::trim).filter(|&part| part != ";") {
            let goes_on = |text: &str| {
                let is_open = !is_ended && (is_prompted || split_name(text).0.is_some());
                open > 0 || text.ends_with(['=', '\\']) || is_open && part.starts_with('(')
            };
            match statements.last_mut().filter(|(_, text)| goes_on(text)) {
                Some((_, text)) if text.ends_with('\\') => _ = text.pop(),
                Some((_, text)) => text.push('\n'),
                None => statements.push((number, String::new())),
            }
            open += part.matches(['(', '[']).count() as isize;
            open = 0.max(open - part.matches([')', ']']).count() as isize);
            is_ended = part.ends_with(';');
            if let Some((_, text)) = statements.last_mut() {
                *text += if open > 0 { part } else { part.trim_end_matches(';') };
            }
        }
    }
    // A title by itself is more likely to be a mistake than a trivial group.
    if statements.is_empty() { title.into_iter().collect() } else { statements }
}

/// Words that are neither an assignment, nor a list, nor a name and a permutation.
fn is_title(line: &str) -> bool {
    let starts_cycle = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
        rest.is_empty() || rest.starts_with([',', '.', ')'])
    };
    let (name, body) = split_name(line);
    let is_generator = body.trim_start().strip_prefix(['(', '[']).is_some_and(starts_cycle)
        || body.parse::<Perm>().is_ok_and(|perm| !perm.is_identity());
    let is_code = line.contains('=') || line.starts_with("Group") && line.contains('(');
    line.starts_with(char::is_alphabetic) && !(is_code || name.is_some() && is_generator)
}

fn split_name(statement: &str) -> (Option<&str>, &str) {
    let end = statement.find(|c: char| !c.is_alphanumeric() && !"_'".contains(c));
    let (name, rest) = statement.split_at(end.unwrap_or(0));
    if name.starts_with(char::is_alphabetic)
        && (name != "Group" || rest.contains('='))
        && !rest.starts_with('(')
    {
        (Some(name), rest.trim_start().trim_start_matches([':', '=']))
    } else {
        (None, statement)
    }
}

/// What is inside `Group( )` or `[ ]`, unless that is one permutation's images.
fn gap_list(text: &str) -> Option<&str> {
    fn between(text: &str, open: char, close: char) -> Option<&str> {
        text.trim().strip_prefix(open)?.strip_suffix(close)
    }
    let group = text.trim().strip_prefix("Group").and_then(|rest| between(rest, '(', ')'));
    between(group.unwrap_or(text), '[', ']')
        .or(group)
        .filter(|list| !list.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// Splits at the commas that are outside brackets and do not come after a bare number.
fn split_list(list: &str) -> Vec<&str> {
    let (mut open, is_images) = (0, list.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let items = list.split(|symbol| {
        open += i64::from("([".contains(symbol)) - i64::from(")]".contains(symbol));
        symbol == ',' && open == 0 && !is_images
    });
    items.filter(|item| !item.trim().is_empty()).collect()
}
