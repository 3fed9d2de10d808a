//! Why a word cannot be read or played.

use quarterturn_search::Stopped;

use super::letter::Letter;
use crate::grid::Cell;

pub(super) const MAX_LETTERS: usize = 1 << 22;

/// Why text is not a [`Word`](super::Word), or a word cannot be played. Places count from 1.
///
/// ```
/// let error = "URRD".parse::<quarterturn::harris::Word>()?.tray().unwrap_err();
/// assert_eq!(error.to_string(), "letter 3 of the word, R, is illegal with the gap in cell 7");
/// # Ok::<(), quarterturn::harris::WordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordError {
    /// A character that is in no notation, or that has the wrong case in a mixture of notations.
    #[error(
        "character {at}, `{found}`, is not a roll (U D L R), an operator (a to h), or F, T or S"
    )]
    NotALetter {
        /// Its place in the text.
        at: usize,
        /// The character.
        found: char,
    },
    /// A bracket has no partner.
    #[error("the bracket at character {at} has no partner")]
    Bracket {
        /// Its place in the text.
        at: usize,
    },
    /// A power has no base or no exponent.
    #[error(
        "the power at character {at} needs a letter or a bracket before it, and a whole number"
    )]
    Power {
        /// Its place in the text.
        at: usize,
    },
    /// The powers multiply out to too many letters.
    #[error("with its powers multiplied out, the word is over the limit of {MAX_LETTERS} letters")]
    TooLong,
    /// No cube can make a roll, or an operator comes with the gap out of the centre of a 3x3 tray.
    #[error("letter {at} of the word, {letter}, is illegal with the gap in {gap}")]
    Illegal {
        /// Its place in the word, with powers multiplied out.
        at: usize,
        /// The letter.
        letter: Letter,
        /// Where the gap is by then.
        gap: Cell,
    },
    /// The question is about words that bring the gap back.
    #[error("the word leaves the gap in {gap}, and this needs it back in the centre")]
    GapOffCentre {
        /// Where the gap ends.
        gap: Cell,
    },
    /// Playing it passed a limit, or was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
