//! Reading a list of permutations.

mod syntax;

use std::collections::HashMap;

use self::syntax::{gap_list, split_list, split_name, statements};
use crate::{Perm, PermError};

/// The most points that a file's permutations may have together, counting those below the last that
/// moves.
const MAX_POINTS: usize = 1 << 27;

/// The most factors in a product of names.
const MAX_FACTORS: usize = 1000;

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
/// lines, prompts, GAP's replies, comments from `#` or `//`, and a title on the first line are
/// skipped.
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

/// Reads as [`read_generators`] does, and keeps the names in `R := (1,2)`, `R = (1,2)` or
/// `R: (1,2)`. The others are called `g1`, `g2` and so on, by their places. If there are lists,
/// such as `Group(R, U)`, the last one is the answer. A generator may be a product of powers of
/// earlier ones, such as `R^2` or `R*U*R^-1`.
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
    let mut points = 0;
    let mut definitions = HashMap::<String, Named>::new();
    for (mut line, statement) in statements(text) {
        let (name, body) = split_name(&statement);
        let (list, mut named) = (gap_list(body), Named::new());
        for item in split_list(list.unwrap_or(body)) {
            let breaks = |text: &str| text.matches('\n').count();
            let start = line + breaks(item) - breaks(item.trim_start());
            let at_line = |error| LineError { line: start, error };
            let perms = read_item(item, &definitions).map_err(at_line)?;
            points += perms.iter().map(|(_, perm)| perm.degree().max(16)).sum::<usize>();
            if points > MAX_POINTS {
                return Err(at_line(PermError::TooLarge {
                    value: format!("a total of {points}"),
                    limit: MAX_POINTS,
                }));
            }
            named.extend(perms);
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

/// A permutation, an earlier name, or a product of powers of those names.
fn read_item(item: &str, definitions: &HashMap<String, Named>) -> Result<Named, PermError> {
    if let Some(known) = definitions.get(item.trim()) {
        return Ok(known.clone());
    } else if !item.trim_start().starts_with(char::is_alphabetic) {
        return Ok(vec![(None, item.parse()?)]);
    }
    let power = |factor: &str| {
        let (name, exponent) = factor.split_once('^').unwrap_or((factor, "1"));
        let [(_, perm)] = &definitions.get(name.trim())?[..] else { return None };
        Some(perm.pow(exponent.trim().parse().ok()?))
    };
    let mut factors = item.split('*');
    let product = factors
        .by_ref()
        .take(MAX_FACTORS)
        .try_fold(Perm::identity(), |product, factor| Some(product * power(factor)?));
    let product = product.filter(|_| factors.next().is_none()).map(Ok).unwrap_or_else(|| {
        let found = format!("`{}`", item.trim().chars().take(40).collect::<String>());
        item.parse().map_err(|_| PermError::Syntax {
            at: 1,
            expected: "cycles, or a product of powers of earlier names",
            found,
        })
    });
    Ok(vec![(None, product?)])
}
