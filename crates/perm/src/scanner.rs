//! Reading the points, cycles and images that every notation for permutations is made of.

use std::collections::HashSet;

use crate::{Perm, PermError};

/// The number that a text gives its first point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstPoint {
    Zero = 0,
    One = 1,
}

/// A permutation, and the number of points that its text speaks of, which may end in fixed ones.
#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) perm: Perm,
    pub(crate) degree: usize,
}

impl FirstPoint {
    pub(crate) fn images(self, images: &[usize]) -> Result<Written, PermError> {
        let perm = Perm::from_images(images.iter().copied(), self as usize)?;
        Ok(Written { perm, degree: images.len() })
    }

    pub(crate) fn cycles(self, cycles: &[impl AsRef<[usize]>]) -> Result<Written, PermError> {
        let perm = Perm::from_cycles(cycles, self as usize)?;
        let points = cycles.iter().flat_map(AsRef::as_ref);
        let degree = points.map(|point| point + 1 - self as usize).fold(0, usize::max);
        Ok(Written { perm, degree })
    }
}

/// A place in a text.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    pub(crate) rest: &'a str,
    pub(crate) first_point: FirstPoint,
}

pub(crate) fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_'".contains(symbol)
}

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The start of `text`, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().lines().take(1).flat_map(str::chars).take(40).collect()
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str, first_point: FirstPoint) -> Self {
        Self { text, rest: text.trim_start_matches('\u{feff}'), first_point }
    }

    /// Skips white space, and then `symbols` if they are there.
    pub(crate) fn eat(&mut self, symbols: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbols).map(|rest| self.rest = rest).is_some()
    }

    pub(crate) fn expect(
        &mut self,
        symbols: &str,
        expected: &'static str,
    ) -> Result<(), PermError> {
        if self.eat(symbols) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub(crate) fn expect_end(&self) -> Result<(), PermError> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.unexpected("the end")) }
    }

    pub(crate) fn unexpected(&self, expected: &'static str) -> PermError {
        let rest = self.rest.trim_start();
        let at = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let found = match rest.chars().next() {
            Some('#') => format!("the spreadsheet error `{}`", excerpt(rest)),
            Some(symbol) => format!("`{symbol}`"),
            None => "the end".to_owned(),
        };
        PermError::Syntax { at, expected, found }
    }

    /// The name or number that comes next, which may be empty.
    pub(crate) fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        // A prime may end a name, but after a number or nothing it is a quotation mark.
        let plain = rest.trim_start_matches(|c| is_in_word(c) && c != '\'');
        let is_name = plain.len() < rest.len() && !is_number(&rest[..rest.len() - plain.len()]);
        self.rest = if is_name { plain.trim_start_matches(is_in_word) } else { plain };
        &rest[..rest.len() - self.rest.len()]
    }

    pub(crate) fn is_at_number(&self) -> bool {
        is_number(self.clone().word())
    }

    /// Whether a bracket opens here that holds points or nothing.
    pub(crate) fn is_at_cycle(&self) -> bool {
        let mut ahead = self.clone();
        ahead.eat("(") && (ahead.is_at_number() || ahead.eat(")"))
    }

    /// Numbers with commas, semicolons or white space between them.
    pub(crate) fn points(&mut self) -> Result<Vec<usize>, PermError> {
        let mut points = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - rest.len()];
            if digits.is_empty() {
                return Ok(points);
            }
            let too_large = |value| PermError::TooLarge { value, limit: Perm::MAX_DEGREE };
            if points.len() == Perm::MAX_DEGREE {
                return Err(too_large("a longer list".to_owned()));
            }
            points.push(digits.parse().map_err(|_| too_large(excerpt(digits)))?);
            self.rest = rest;
            let _ = self.eat(",") || self.eat(";");
        }
    }

    /// Cycles that stand side by side, or two rows in a bracket. A sign that `eat_sign` takes may
    /// stand between cycles too.
    pub(crate) fn cycles_joined_by(
        &mut self,
        eat_sign: impl Fn(&mut Self) -> bool,
    ) -> Result<Written, PermError> {
        let (start, mut cycles) = (self.rest, Vec::new());
        loop {
            self.expect("(", "`(`")?;
            let points = self.points()?;
            if cycles.is_empty() && self.eat("/") {
                let written = self.second_row(&points)?;
                return self.expect(")", "`)`").map(|()| written);
            }
            self.expect(")", "a point or `)`")?;
            cycles.push(points);
            if !eat_sign(self) && !self.rest.trim_start().starts_with('(') {
                break;
            }
        }
        let has_commas = start[..start.len() - self.rest.len()].contains(',');
        match run_together(&cycles, has_commas) {
            Some(number) if self.first_point == FirstPoint::One => {
                Err(PermError::RunTogether { number })
            }
            _ => self.first_point.cycles(&cycles),
        }
    }

    /// Images without a bracket, or two rows.
    pub(crate) fn rows(&mut self) -> Result<Written, PermError> {
        let points = self.points()?;
        if self.eat("/") { self.second_row(&points) } else { self.first_point.images(&points) }
    }

    fn second_row(&mut self, above: &[usize]) -> Result<Written, PermError> {
        let below = self.points()?;
        if below.len() != above.len() {
            return Err(self.unexpected("as many images as points"));
        }
        let [above, below] = [above, &below].map(|row| self.first_point.images(row));
        let Written { perm, degree } = above?;
        Ok(Written { perm: perm.inverse() * below?.perm, degree })
    }

    /// The whole text as one permutation, with no names in it.
    pub(crate) fn whole_perm(mut self) -> Result<Perm, PermError> {
        let perm = if self.eat("[") {
            let images = self.points()?;
            self.expect("]", "a point or `]`")?;
            self.first_point.images(&images)?.perm
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            self.rows()?.perm
        } else {
            self.cycles_joined_by(|scanner| scanner.eat("*"))?.perm
        };
        self.expect_end().map(|()| perm)
    }
}

/// A fixed point that is as likely to be a cycle in the style of textbooks, as `(45)` for `(4,5)`.
fn run_together(cycles: &[Vec<usize>], has_commas: bool) -> Option<usize> {
    let (fixed, moving): (Vec<_>, Vec<_>) = cycles.iter().partition(|cycle| cycle.len() == 1);
    if fixed.is_empty() || moving.iter().copied().flatten().any(|&point| point > 9) {
        return None;
    }
    let named: HashSet<_> = cycles.iter().flatten().copied().collect();
    fixed.iter().map(|cycle| cycle[0]).find(|&number| {
        let digits: Vec<_> = number.to_string().bytes().map(|d| usize::from(d - b'0')).collect();
        let could_be_cycle = number > 9
            && !digits.contains(&0)
            && digits.iter().collect::<HashSet<_>>().len() == digits.len();
        // Someone who counts up to it, or has put its digits in a cycle with commas, means a point.
        could_be_cycle
            && !named.contains(&(number - 1))
            && !(has_commas && digits.iter().any(|digit| named.contains(digit)))
    })
}
