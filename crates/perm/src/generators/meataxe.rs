//! The MeatAxe's text, in which the ATLAS of Group Representations gives permutations.

use crate::PermError;
use crate::scanner::{FirstPoint, Scanner, Written};

/// Permutations that a header has announced, and whose images are still to come.
pub(super) struct Announced {
    pub(super) line: usize,
    degree: usize,
    count: usize,
    images: Vec<usize>,
}

impl Announced {
    /// Reads `12 1 DEGREE COUNT`, which no list of images can be, or `permutation degree=DEGREE`.
    pub(super) fn by_header(text: &str, line: usize) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().take(5).collect();
        let (degree, count) = match words[..] {
            ["12", "1", degree, count] => (degree, count),
            ["permutation", degree] => (degree.strip_prefix("degree=")?, "1"),
            _ => return None,
        };
        let [degree, count] = [degree, count].map(|word| word.parse().ok().filter(|&n| n > 0));
        Some(Self { line, degree: degree?, count: count?, images: Vec::new() })
    }

    /// Takes a line of images, and returns the permutations that are whole with it.
    pub(super) fn add(&mut self, text: &str) -> Result<Vec<Written>, PermError> {
        let (mut scanner, mut whole) = (Scanner::new(text, FirstPoint::One), Vec::new());
        for image in scanner.points()? {
            if self.is_done() {
                return Err(scanner.unexpected("no more images than the header announces"));
            }
            self.images.push(image);
            if self.images.len() == self.degree {
                whole.push(FirstPoint::One.images(&std::mem::take(&mut self.images))?);
                self.count -= 1;
            }
        }
        scanner.expect_end().map(|()| whole)
    }

    pub(super) fn is_done(&self) -> bool {
        self.count == 0
    }
}
