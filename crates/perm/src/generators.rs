//! Reading a list of permutations.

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

/// Reads a permutation from each line, or a list as GAP prints it: in `[ ]` or `Group( )`, with
/// commas between the permutations and lines broken anywhere. Empty lines, comments from `#`, and a
/// title on the first line are skipped.
///
/// ```
/// use quarterturn_perm::read_generators;
///
/// let lines = read_generators("Two generators\n(1,2)(3,4)\n(1 2 3)  # a comment\n")?;
/// assert_eq!(lines, read_generators("Group([ (1,2)\n  (3,4), (1,2,\n  3) ]);")?);
/// assert_eq!(lines.len(), 2);
/// # Ok::<(), quarterturn_perm::LineError>(())
/// ```
///
/// # Errors
///
/// The first permutation that cannot be read.
pub fn read_generators(text: &str) -> Result<Vec<Perm>, LineError> {
    let lines =
        (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')));
    let lines = lines.map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let mut lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let is_title =
        |line: &str| line.starts_with(char::is_alphabetic) && !line.ends_with([')', ',', ';', '[']);
    if lines.len() > 1 && is_title(lines[0].1) {
        lines.remove(0);
    }
    let parse = |line, text: &str| text.parse().map_err(|error| LineError { line, error });
    let whole =
        lines.iter().map(|&(_, line)| line).collect::<Vec<_>>().join("\n").replace("\\\n", "");
    let Some(list) = gap_list(&whole) else {
        return lines
            .iter()
            .map(|&(number, line)| parse(number, line.trim_end_matches([',', ';'])))
            .collect();
    };
    // A comma between permutations comes after a closing bracket.
    let (mut perms, mut start, mut last) = (Vec::new(), 0, ' ');
    for (at, symbol) in
        list.char_indices().filter(|(_, c)| !c.is_whitespace()).chain([(list.len(), ',')])
    {
        if symbol == ',' && (last == ')' || at == list.len() && last != ' ') {
            let line = lines[list[..start].matches('\n').count()].0;
            perms.push(parse(line, &list[start..at])?);
            start = at + 1;
        }
        last = symbol;
    }
    Ok(perms)
}

/// What is inside `Group( )` or `[ ]`, if `text` is such a list of cycles.
fn gap_list(text: &str) -> Option<&str> {
    fn between<'a>(text: &'a str, open: &str, close: char) -> Option<&'a str> {
        text.trim().strip_prefix(open)?.strip_suffix(close)
    }
    let text = text.trim_end_matches(';');
    let group = between(text, "Group(", ')');
    between(group.unwrap_or(text), "[", ']')
        .or(group)
        .filter(|list| !list.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}
