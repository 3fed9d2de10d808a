//! What can be wrong with an input.

use quarterturn_perm::{GroupError, PermError};

/// What is wrong with a definition, a scramble or a choice of moves.
///
/// ```
/// use quarterturn::twisty::Definition;
///
/// let error = "Set A 3 1\nSolved\nEnd\nMove X\nA\n2 2 1\nEnd".parse::<Definition>().unwrap_err();
/// assert_eq!(error.line(), Some(6));
/// assert_eq!(error.to_string(), "line 6: this row for A is no permutation: place 2 repeats an earlier number");
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// Another error, with the line of the text that it is on.
    #[error("line {line}: {error}")]
    AtLine {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        error: Box<InputError>,
    },
    /// The text does not follow its notation.
    #[error("expected {expected}, but found {found}")]
    Unexpected {
        /// What would be right.
        expected: &'static str,
        /// What is there.
        found: String,
    },
    /// The text is not JSON.
    #[error("this is not valid JSON: {0}")]
    Json(String),
    /// A file of generators could not be read.
    #[error(transparent)]
    Generators(PermError),
    /// Something that must be there is not.
    #[error("{0} is missing")]
    Missing(String),
    /// Something that may be given once is given again.
    #[error("{0} is given twice")]
    Repeated(String),
    /// A set that the definition does not have.
    #[error("there is no set `{name}`; the sets are {known}")]
    UnknownSet {
        /// The name that was given.
        name: String,
        /// The first few that there are.
        known: String,
    },
    /// A move that the definition does not have.
    #[error("there is no move `{name}`; the moves are {known}")]
    UnknownMove {
        /// The word that was given.
        name: String,
        /// The first few that there are.
        known: String,
    },
    /// A piece, a step or a colour that the definition does not have.
    #[error("there is no {kind} `{name}`; {known}")]
    Unknown {
        /// Which of those it is.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// Those that there are, in a sentence.
        known: String,
    },
    /// A name is like that of several pieces, and is none of them exactly.
    #[error("`{name}` could be any of the pieces {names}")]
    UnclearPiece {
        /// The name that was given.
        name: String,
        /// The pieces that it is like.
        names: String,
    },
    /// Moves without spaces between them can be told apart in several ways.
    #[error("`{0}` can be read as moves in more than one way; put spaces between them")]
    Ambiguous(String),
    /// The text could mean either of two things.
    #[error("`{text}` could be {readings}")]
    TwoReadings {
        /// How it begins.
        text: String,
        /// What they are, and how to write each.
        readings: &'static str,
    },
    /// The text is understood, but asks for what cannot be done.
    #[error("{what} is not supported; {advice}")]
    Unsupported {
        /// The format or the command.
        what: String,
        /// What to do instead.
        advice: &'static str,
    },
    /// A position has too many or too few stickers, or colours, or stickers of one colour.
    #[error("this position has {found} {what}, and the puzzle has {wanted}")]
    ColourCount {
        /// What was counted.
        what: String,
        /// How many the position has.
        found: usize,
        /// How many it should have.
        wanted: usize,
    },
    /// The colours in one slot of a cube are those of no piece, or of one that is elsewhere.
    #[error("the {piece} at {stickers} has the colours {colours}, {fault}")]
    ImpossiblePiece {
        /// A corner, an edge or a centre.
        piece: &'static str,
        /// Each by its face and its number there, and then the slot's name: `U9 R1 F3 (UFR)`.
        stickers: String,
        /// Those of the stickers, in that order.
        colours: String,
        /// Why they cannot be right.
        fault: String,
    },
    /// A row has more or fewer numbers than its set has slots.
    #[error("{set} has {slots} slots, but this row has {found} numbers")]
    WrongCount {
        /// The set's name.
        set: String,
        /// Its size.
        slots: usize,
        /// The row's length.
        found: usize,
    },
    /// A move takes two pieces from one slot.
    #[error("this row for {set} is no permutation: place {place} repeats an earlier number")]
    NotAPermutation {
        /// The set's name.
        set: String,
        /// The place in the row, counted from 1.
        place: usize,
    },
    /// A number is too large or too small for what it stands for.
    #[error("{what} must be from {least} to {most}, and one is {found}")]
    OutOfRange {
        /// What it stands for.
        what: String,
        /// The least that it may be.
        least: usize,
        /// The most that it may be.
        most: usize,
        /// What it is.
        found: usize,
    },
    /// A piece keeps its twist modulo a number that does not divide its set's.
    #[error("a piece of {set} has {modulus} twists, which does not divide the set's {twists}")]
    WrongModulus {
        /// The set's name.
        set: String,
        /// The piece's number of twists.
        modulus: usize,
        /// The set's.
        twists: usize,
    },
    /// A derived move depends on itself.
    #[error("the move `{0}` is defined in terms of itself, or of a move that is")]
    Cycle(String),
    /// A position has other pieces than the goal.
    #[error("the pieces of {0} are not those of the goal, or other twists are ignored")]
    WrongPieces(String),
    /// A goal makes some pieces of this set alike, and may or may not also ask for others to move.
    #[error(
        "the goal makes pieces of {0} alike and has other labels out of place, so it does not say \
        which pieces those are; leave each label in its own slot, or give the scramble as a \
        position with the goal's labels"
    )]
    UnclearGoal(String),
    /// A position belongs to another definition.
    #[error("the position does not have this puzzle's sets")]
    ForeignPosition,
    /// A position is one that an `Illegal` rule forbids.
    #[error("the position is illegal")]
    IllegalPosition,
    /// A scramble passes through a position that an `Illegal` rule forbids.
    #[error("`{0}` leads to an illegal position")]
    IllegalMove(String),
    /// A move of a scramble would part pieces that a `Block` joins.
    #[error("`{0}` would part pieces that are joined")]
    BlockedMove(String),
    /// The labels of a set decide what is legal, so a goal cannot forget them.
    #[error(
        "{0} has `Illegal` or `Block` rules or a bandage, so its pieces cannot be ignored or relabelled"
    )]
    NeededByRules(String),
    /// A scramble was to be farther from the goal than positions seem to be.
    #[error("none of {tries} random positions is {distance} or more from the goal; ask for less")]
    NoneSoFar {
        /// The distance that was asked for.
        distance: quarterturn_core::Cost,
        /// How many were tried.
        tries: u64,
    },
    /// There is nothing to solve with.
    #[error("there are no moves to solve with, only rotations or none")]
    NoMoves,
    /// The puzzle's group is too large to work with.
    #[error(transparent)]
    Group(GroupError),
    /// A stated limit is passed.
    #[error("{what} is over the limit of {limit}")]
    OverLimit {
        /// What is too large.
        what: &'static str,
        /// The most that it may be.
        limit: u64,
    },
    /// A format has no way to say something.
    #[error("{format} cannot express {what}")]
    NotExpressible {
        /// The format's name.
        format: &'static str,
        /// What it lacks.
        what: &'static str,
    },
}

impl InputError {
    /// The line of the text that it is on, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::AtLine { line, .. } => Some(*line),
            _ => None,
        }
    }

    /// Gives it a line, unless it has one.
    pub(crate) fn at(self, line: usize) -> Self {
        if self.line().is_some() { self } else { Self::AtLine { line, error: Box::new(self) } }
    }

    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let known = match first_of(known, 100) {
            names if names.is_empty() => format!("this puzzle has no {kind}s"),
            names => format!("the {kind}s are {names}"),
        };
        Self::Unknown { kind, name: clipped(name), known }
    }

    pub(crate) fn unexpected(expected: &'static str, found: &str) -> Self {
        let found = if found.is_empty() {
            "nothing more".to_owned()
        } else {
            format!("`{}`", clipped(found))
        };
        Self::Unexpected { expected, found }
    }
}

/// Enough of `text` to find it by.
pub(crate) fn clipped(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

/// The first few of `names`.
pub(crate) fn some_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    first_of(names, 20)
}

fn first_of<'a>(mut names: impl Iterator<Item = &'a str>, count: usize) -> String {
    let first = names.by_ref().take(count).collect::<Vec<_>>().join(" ");
    if names.next().is_some() { first + " and more" } else { first }
}

pub(crate) fn check_limit(what: &'static str, size: usize, limit: usize) -> Result<(), InputError> {
    if size > limit { Err(InputError::OverLimit { what, limit: limit as u64 }) } else { Ok(()) }
}

pub(crate) fn check_range(
    what: impl FnOnce() -> String,
    found: usize,
    range: std::ops::RangeInclusive<usize>,
) -> Result<(), InputError> {
    let (least, most) = (*range.start(), *range.end());
    if range.contains(&found) {
        Ok(())
    } else {
        Err(InputError::OutOfRange { what: what(), least, most, found })
    }
}
