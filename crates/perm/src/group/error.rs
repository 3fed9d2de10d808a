//! Why a question about a group was refused.

use num_bigint::BigUint;
use quarterturn_core::control::Stopped;

use crate::Perm;

/// Why a [`Group`](crate::Group) could not be made, or could not answer.
///
/// ```
/// use quarterturn::perm::Group;
///
/// let error = Group::dihedral(100)?.with_limit(50).cycle_index().unwrap_err();
/// assert_eq!(error.to_string(), "this would list 200 elements, and the limit is 50");
/// # Ok::<(), quarterturn::perm::GroupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GroupError {
    /// The group would act on too many points.
    #[error(
        "a group acts on at most {} points, and this needs at least {degree}",
        crate::point::POINTS
    )]
    Degree {
        /// The number of points, or of those that had been found.
        degree: usize,
    },
    /// A point, a generator or a colouring does not suit the group's degree.
    #[error("this needs degree {needed}, and the group has degree {degree}")]
    OutsideDegree {
        /// The degree that it needs.
        needed: usize,
        /// The group's.
        degree: usize,
    },
    /// A point is 0 where points count from 1.
    #[error("there is no point 0 when points count from 1")]
    PointZero,
    /// The stabiliser chain would take too long or too much memory.
    #[error("the stabiliser chain needs over 4 GiB or over 10^11 steps")]
    ChainTooLarge,
    /// The answer needs a list that is longer than [`Group::limit`](crate::Group::limit).
    #[error(
        "this would list {} {things}, and the limit is {limit}",
        if *is_exact { size.to_string() } else { format!("more than {limit}") }
    )]
    OverLimit {
        /// How many there are, or a lower bound.
        size: BigUint,
        /// Whether `size` is their number, and no mere bound.
        is_exact: bool,
        /// What they are.
        things: &'static str,
        /// The limit.
        limit: u64,
    },
    /// A permutation that should be in the group is not.
    #[error("{0} is not in the group")]
    NotAMember(Perm),
    /// A number that should be a prime is not.
    #[error("{0} is not a prime")]
    NotAPrime(u32),
    /// A permutation that should cycle three pieces does something else.
    #[error("{0} is not a 3-cycle of pieces: it should move just three, and be of order 3")]
    NotAThreeCycle(Perm),
    /// No commutator was found for a 3-cycle. In a group as small as A4 there may be none.
    #[error("no commutator was found for {0}")]
    NoCommutator(Perm),
    /// Stickers that no moves of a puzzle lead to.
    #[error("no moves put the stickers there")]
    Unreachable,
    /// A list of colours is no arrangement of the puzzle's own.
    #[error(
        "colour {colour} is on {found} of these stickers, and on {wanted} of the solved puzzle's{}",
        first_colours.map_or_else(String::new, |[given, own]| format!(
            ": these colours count from {given}, and the puzzle's from {own}"
        ))
    )]
    WrongColours {
        /// A colour that is on too many stickers.
        colour: usize,
        /// On how many.
        found: usize,
        /// On how many it should be.
        wanted: usize,
        /// The least colour of the list and of the puzzle, if they differ only in where they start.
        first_colours: Option<[usize; 2]>,
    },
    /// A puzzle's states do not fit the 64 bits of a rank.
    #[error("the puzzle has 2^64 states or more, which are too many to rank")]
    TooManyToRank,
    /// A state cannot be converted from one puzzle to another.
    #[error("the state belongs to another puzzle, or lacks colours that this one tells apart")]
    ForeignState,
    /// A word is not the name of one of a puzzle's moves.
    #[error("`{word}` is no move; the moves are {}", names.join(" "))]
    UnknownMove {
        /// The word.
        word: String,
        /// The names that there are.
        names: Vec<String>,
    },
    /// What was given as an action does not permute its objects.
    #[error("generator {generator} does not permute the objects that it acts on")]
    NotAnAction {
        /// Which generator, counted from 1.
        generator: usize,
    },
    /// The element is far from the identity, and no table of words for the group could be made.
    #[error("no short word was found, and the group is too large for a table of longer ones")]
    WordsTooLong,
    /// It passed one of the group's [limits](crate::Group::with_limits) on time and memory, or was
    /// cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl GroupError {
    /// There are more `things` than `limit`, and nobody has counted them.
    pub(crate) fn more_than(limit: u64, things: &'static str) -> Self {
        Self::OverLimit { size: BigUint::from(limit) + 1u32, is_exact: false, things, limit }
    }
}
