use crate::Puzzle;

/// A puzzle that can list its goals, so that a search can start from them.
///
/// # Laws
///
/// Every listed state passes [`Puzzle::is_goal`], every state that passes it is listed, and none
/// is listed twice.
///
/// # Examples
///
/// ```
/// use quarterturn::{ListedGoals, example::Lock};
///
/// assert_eq!(Lock::<3>.goals().collect::<Vec<_>>(), [0]);
/// ```
pub trait ListedGoals: Puzzle {
    /// Every goal state. There may be millions, so a lazy iterator is best.
    fn goals(&self) -> impl Iterator<Item = Self::State>;
}
