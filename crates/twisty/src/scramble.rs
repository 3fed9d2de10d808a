//! Something to solve.

use crate::{Alg, InputError, Position};

/// Moves or a position to be solved, as [`Definition::read_scrambles`](crate::Definition::read_scrambles)
/// gives them. An [`Alg`] or a [`Position`] converts to one.
///
/// ```
/// use quarterturn::twisty::Definition;
///
/// let read = Definition::cube(3)?.read_scrambles("ScrambleAlg sexy\n R U R' U'\nEnd");
/// let scramble = read[0].clone()?;
/// assert_eq!((scramble.name(), scramble.moves().unwrap().to_string()), (Some("sexy"), "R U R' U'".into()));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scramble {
    pub(crate) name: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) given: Given,
}

#[derive(Clone, Debug)]
pub(crate) enum Given {
    Moves(Alg),
    Position(Position),
}

impl Scramble {
    /// What its file called it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its moves, unless it was given as a position.
    pub fn moves(&self) -> Option<&Alg> {
        match &self.given {
            Given::Moves(alg) => Some(alg),
            Given::Position(_) => None,
        }
    }

    /// Its position, unless it was given as moves.
    pub fn position(&self) -> Option<&Position> {
        match &self.given {
            Given::Moves(_) => None,
            Given::Position(position) => Some(position),
        }
    }

    /// `error`, with the line on which the scramble began.
    pub(crate) fn locate(&self, error: InputError) -> InputError {
        match self.line {
            Some(line) => error.at(line),
            None => error,
        }
    }
}

impl From<Alg> for Scramble {
    fn from(alg: Alg) -> Self {
        Self { name: None, line: None, given: Given::Moves(alg) }
    }
}

impl From<Position> for Scramble {
    fn from(position: Position) -> Self {
        Self { name: None, line: None, given: Given::Position(position) }
    }
}

impl From<&Alg> for Scramble {
    fn from(alg: &Alg) -> Self {
        alg.clone().into()
    }
}

impl From<&Position> for Scramble {
    fn from(position: &Position) -> Self {
        position.clone().into()
    }
}

impl From<&Scramble> for Scramble {
    fn from(scramble: &Scramble) -> Self {
        scramble.clone()
    }
}
