//! Why an automaton could not be learnt.

use quarterturn_core::control::Stopped;

/// Why [`Automaton::learn`](crate::Automaton::learn) failed.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Automaton, LearnError, Limits};
///
/// // Whether a turn leads back to 0 depends on more than whether the lock is at 0.
/// let learnt = Automaton::learn(&Lock::<2>, &0, |&setting| usize::from(setting == 0), 4, &Limits::new());
/// assert!(matches!(learnt, Err(LearnError::Context { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// A limit stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// Two states with one context behave differently.
    #[error(
        "{} and {} have the same context, but their moves or costs differ, or lead to different contexts; \
         put more of the state in the context",
        states[0], states[1]
    )]
    Context {
        /// The two states, as `Debug` prints them.
        states: [String; 2],
    },
}
