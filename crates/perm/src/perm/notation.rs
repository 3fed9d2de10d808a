//! Reading and writing permutations.

use std::fmt;
use std::str::FromStr;

use super::Perm;
use crate::PermError;

/// Disjoint cycles over the points from 1, and `()` for the identity.
impl fmt::Display for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cycle = |points: Vec<usize>| {
            format!("({})", points.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
        };
        let cycles: String = self.cycles_one_based().map(cycle).collect();
        f.pad(if cycles.is_empty() { "()" } else { &cycles })
    }
}

impl Perm {
    /// Its images of the points from 1 to `degree`, or to its own if that is more: `[2,1,3]`.
    pub fn one_line(&self, degree: usize) -> String {
        format!("[{}]", self.listed(degree, |point| self.image_one_based(point)).join(","))
    }

    /// The same points above their images, in aligned columns.
    pub fn two_rows(&self, degree: usize) -> String {
        let rows = [
            self.listed(degree, |point| point),
            self.listed(degree, |point| self.image_one_based(point)),
        ];
        let width = rows[0].last().map_or(0, String::len);
        let [above, below] = rows
            .map(|row| row.iter().map(|n| format!("{n:>width$}")).collect::<Vec<_>>().join(" "));
        format!("({above} /\n {below})")
    }

    fn listed(&self, degree: usize, entry: impl Fn(usize) -> usize) -> Vec<String> {
        (1..=degree.clamp(self.degree(), Self::MAX_DEGREE))
            .map(|point| entry(point).to_string())
            .collect()
    }
}

impl fmt::Debug for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads a product of cycles, with or without `*` between them, or one line of images, with or
/// without square brackets, or two rows with a `/` between them.
/// Points count from 1 and are separated by commas or white space.
impl FromStr for Perm {
    type Err = PermError;

    fn from_str(text: &str) -> Result<Self, PermError> {
        let mut reader = Reader { text, rest: text.trim_start_matches('\u{feff}') };
        let perm = if text.contains('/') {
            reader.two_rows()?
        } else if reader.eat('[') {
            let images = reader.points()?;
            reader.expect(']', "a point or `]`")?;
            Self::from_images_one_based(images)?
        } else if reader.rest.starts_with(|c: char| c.is_ascii_digit()) {
            Self::from_images_one_based(reader.points()?)?
        } else {
            let mut cycles = vec![reader.cycle()?];
            while reader.eat('*') || reader.rest.starts_with('(') {
                cycles.push(reader.cycle()?);
            }
            // Textbooks write `(12)(34)`, which would be read as two fixed points.
            if cycles.iter().all(|cycle| cycle.len() == 1)
                && cycles.iter().any(|cycle| cycle[0] > 9)
            {
                return Err(reader.unexpected("commas or spaces between the points of a cycle"));
            }
            Self::from_cycles_one_based(cycles)?
        };
        if reader.rest.trim().is_empty() { Ok(perm) } else { Err(reader.unexpected("the end")) }
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Reader<'_> {
    /// Skips white space, and then `symbol` if it is there.
    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), PermError> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn unexpected(&self, expected: &'static str) -> PermError {
        let rest = self.rest.trim_start();
        let at = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let found = rest.chars().next().map_or("the end".to_owned(), |c| format!("`{c}`"));
        PermError::Syntax { at, expected, found }
    }

    fn two_rows(&mut self) -> Result<Perm, PermError> {
        let is_bracketed = self.eat('(');
        let above = self.points()?;
        self.expect('/', "a point or `/`")?;
        let below = self.points()?;
        if below.len() != above.len() {
            return Err(self.unexpected("as many images as points"));
        } else if is_bracketed {
            self.expect(')', "`)`")?;
        }
        Ok(Perm::from_images_one_based(above)?.inverse() * Perm::from_images_one_based(below)?)
    }

    fn cycle(&mut self) -> Result<Vec<usize>, PermError> {
        self.expect('(', "`(`")?;
        let points = self.points()?;
        self.expect(')', "a point or `)`")?;
        Ok(points)
    }

    fn points(&mut self) -> Result<Vec<usize>, PermError> {
        let mut points = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - rest.len()];
            if digits.is_empty() {
                return Ok(points);
            }
            let too_large =
                |_| PermError::TooLarge { value: digits.to_owned(), limit: Perm::MAX_DEGREE };
            points.push(digits.parse().map_err(too_large)?);
            self.rest = rest;
            self.eat(',');
        }
    }
}
