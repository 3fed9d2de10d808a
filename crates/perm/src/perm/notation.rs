//! Reading and writing permutations.

use std::fmt;
use std::str::FromStr;

use super::Perm;
use crate::PermError;
use crate::scanner::{FirstPoint, Scanner};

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

    /// Two lines in aligned columns: the points from 1 to `degree`, or to its own if that is more,
    /// and their images.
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
        Scanner::new(text, FirstPoint::One).whole_perm()
    }
}
