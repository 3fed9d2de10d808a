//! A coloured cube, and its notation.

use std::fmt;
use std::str::FromStr;

use crate::cube::{Face, Rotation};

/// The most cubes in a set, and the most colours.
pub(super) const MAX_CUBES: usize = 64;

/// A cube with a colour on each face. It is written as six letters or digits in the order of
/// [`Face`]: bottom, front, top, back, left, right. In a row of cubes, left and right are hidden.
///
/// ```
/// use quarterturn_puzzles::cube::{Face, QuarterTurn};
/// use quarterturn_puzzles::insanity::Cube;
///
/// let cube: Cube = "[001231]".parse()?;
/// assert_eq!(cube.colour(Face::Back), '2');
/// assert_eq!(cube.turned(QuarterTurn::Z.into()).to_string(), "200131");
/// # Ok::<(), quarterturn_puzzles::insanity::SetError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube(pub(super) [char; 6]);

/// Why something is not a [`Cube`] or a set of them.
///
/// ```
/// use quarterturn_puzzles::insanity::Insanity;
///
/// let error = "001231 11230".parse::<Insanity>().unwrap_err();
/// assert_eq!(error.to_string(), "cube 2, `11230`, should have 6 faces and has 5");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetError {
    /// A cube has too few or too many colours.
    #[error("cube {cube}, `{word}`, should have 6 faces and has {faces}")]
    WrongCount {
        /// Which cube, counted from 1.
        cube: usize,
        /// How it was written.
        word: String,
        /// How many colours that is.
        faces: usize,
    },
    /// A colour is neither a letter nor a digit.
    #[error("cube {cube} has `{found}` for a colour, which should be a letter or a digit")]
    NotAColour {
        /// Which cube, counted from 1.
        cube: usize,
        /// The character.
        found: char,
    },
    /// A letter is used as a colour in both of its cases.
    #[error("`{}` and `{}` would be the same colour; use one of them, or another letter", .0[0], .0[1])]
    CaseClash([char; 2]),
    /// There are no cubes, or more than 64.
    #[error("a set has from 1 to {MAX_CUBES} cubes")]
    CubeCount,
    /// There are more than 64 colours.
    #[error("a set has at most {MAX_CUBES} colours, and this has {0}")]
    ColourCount(usize),
}

impl Cube {
    /// The colour on `face`.
    pub fn colour(self, face: Face) -> char {
        self.0[face.index()]
    }

    /// The cube after `rotation`.
    #[must_use]
    pub fn turned(self, rotation: Rotation) -> Self {
        Self(rotation.turn(self.0))
    }

    fn read(word: &str, cube: usize) -> Result<Self, SetError> {
        let colours: Vec<_> = word.chars().filter(|&c| !is_separator(c)).collect();
        if let Some(&found) = colours.iter().find(|c| !c.is_alphanumeric()) {
            return Err(SetError::NotAColour { cube, found });
        }
        let (faces, word) = (colours.len(), word.chars().take(40).collect());
        colours.try_into().map(Self).map_err(|_| SetError::WrongCount { cube, word, faces })
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;[](){}\"'\u{feff}".contains(c)
}

/// The cubes of a set, as words of six colours or as runs of six single colours. Comments from `#`
/// are skipped, and so is a title on the first of several lines.
pub(super) fn read_cubes(text: &str) -> Result<Vec<Cube>, SetError> {
    let words_of =
        |line| str::split(line, is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>();
    let lines = text.lines().filter_map(|line| line.split('#').next()).map(words_of);
    let mut lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
    let is_prose =
        |word: &&str| word.chars().any(char::is_alphabetic) && word.chars().count().abs_diff(6) > 1;
    if lines.len() > 1 && lines[0].iter().any(|word| word.chars().count() > 1 && is_prose(word)) {
        lines.remove(0);
    }
    let words = lines.concat();
    let per_cube = if words.iter().all(|word| word.chars().count() == 1) { 6 } else { 1 };
    (1..)
        .zip(words.chunks(per_cube))
        .map(|(cube, words)| Cube::read(&words.concat(), cube))
        .collect()
}

impl FromStr for Cube {
    type Err = SetError;

    fn from_str(text: &str) -> Result<Self, SetError> {
        Self::read(text, 1)
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0))
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
