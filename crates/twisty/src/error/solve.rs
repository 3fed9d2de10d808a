//! Why a solver may give no solution.

use quarterturn_perm::GroupError;

use super::InputError;
use crate::Set;

/// Why no moves solve a position.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, SolveError, Solver, Twisty, Unsolvable};
///
/// let two_faces = Twisty::builder(&Definition::cube(3)?).moves("U, R").build()?;
/// let outcome = Solver::new(&two_faces).solve("F".parse::<Alg>()?);
/// assert!(matches!(outcome, Err(SolveError::Unsolvable(Unsolvable::Stranded { .. }))));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// One piece is enough to show it.
    #[error("these moves cannot bring the piece at {name} home, or not the right way round")]
    Stranded {
        /// The set's name.
        set: String,
        /// Counted from 1.
        slot: usize,
        /// The slot's [name](crate::Definition::piece_names).
        name: String,
    },
    /// It was put together wrongly: a sum of twists or a parity is one that no moves change.
    #[error("{}, which these moves cannot mend", faults(twisted, *is_swapped))]
    Misassembled {
        /// The sets in which a piece is twisted or flipped.
        twisted: Vec<Set>,
        /// Whether two pieces are swapped.
        is_swapped: bool,
    },
    /// For some other reason it is not among the positions that the moves make.
    #[error("these moves cannot make this position")]
    Unreachable,
}

/// Such as `a corner is twisted and two pieces are swapped`.
fn faults(twisted: &[Set], is_swapped: bool) -> String {
    let fault = |set: &Set| {
        let piece = match set.name().to_lowercase().trim_end_matches('s') {
            "corner" => "a corner".to_owned(),
            "edge" => "an edge".to_owned(),
            _ => format!("a piece of {}", set.name()),
        };
        format!("{piece} is {}", if set.twist_count() == 2 { "flipped" } else { "twisted" })
    };
    let swap = is_swapped.then(|| "two pieces are swapped".to_owned());
    Vec::from_iter(twisted.iter().map(fault).chain(swap)).join(" and ")
}

/// Why a [`Solver`](crate::Solver) or a count gave no answer.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, SolveError, Solver, Twisty};
///
/// let solver = Solver::new(&Twisty::new(&Definition::skewb())?);
/// assert!(matches!(solver.solve("R Q".parse::<Alg>()?), Err(SolveError::Input(_))));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
pub type SolveError = quarterturn_search::SolveError<Unsolvable, InputError>;

impl From<InputError> for SolveError {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Unsolvable> for SolveError {
    fn from(reason: Unsolvable) -> Self {
        Self::Unsolvable(reason)
    }
}

/// Why the puzzle's group could not be worked with.
pub(crate) fn of_group(error: GroupError) -> SolveError {
    match error {
        GroupError::Stopped(stopped) => stopped.into(),
        other => InputError::Group(other).into(),
    }
}

/// Why an engine found no solution.
pub(crate) fn of_search(error: quarterturn_search::SolveError) -> SolveError {
    error.explained(|| Unsolvable::Unreachable)
}
