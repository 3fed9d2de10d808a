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
    #[error("a group acts on at most {} points, not {degree}", crate::point::POINTS)]
    Degree {
        /// The number of points.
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
    #[error("this would list {size} {things}, and the limit is {limit}")]
    OverLimit {
        /// How many there are, or a lower bound.
        size: BigUint,
        /// What they are.
        things: &'static str,
        /// The limit.
        limit: u64,
    },
    /// A permutation that should be in the group is not.
    #[error("{0} is not in the group")]
    NotAMember(Perm),
    /// Stickers that no moves of a puzzle lead to.
    #[error("no moves put the stickers there")]
    Unreachable,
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
    /// No table of short words was found.
    #[error(
        "the group has no words of under 65,536 letters that a search of reasonable size finds"
    )]
    WordsTooLong,
    /// It passed one of the group's [limits](crate::Group::with_limits) on time and memory, or was
    /// cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
