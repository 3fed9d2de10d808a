//! A puzzle made of closures.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

use crate::Puzzle;

/// Three closures as a [`Puzzle`]: the moves of a state, the effect of a move, and the goal test.
///
/// ```
/// use quarterturn::{FnPuzzle, Puzzle};
///
/// let pancakes = FnPuzzle::new(
///     |stack: &Vec<u8>| 2..=stack.len(),
///     |stack, count| {
///         let mut flipped = stack.clone();
///         flipped[..count].reverse();
///         flipped
///     },
///     |stack| stack.is_sorted(),
/// );
/// assert!(pancakes.is_goal(&pancakes.replay(&vec![2, 3, 1], [2, 3])?));
/// # Ok::<(), quarterturn::IllegalMove<usize>>(())
/// ```
pub struct FnPuzzle<State, Moves, Apply, IsGoal> {
    moves: Moves,
    apply: Apply,
    is_goal: IsGoal,
    state: PhantomData<fn(&State)>,
}

impl<State, Moves, Apply, IsGoal> FnPuzzle<State, Moves, Apply, IsGoal> {
    /// The puzzle whose [`Puzzle`] methods are these closures. The list of moves cannot borrow from
    /// the state, so give a range, an array or a `Vec`.
    pub fn new<List: IntoIterator>(moves: Moves, apply: Apply, is_goal: IsGoal) -> Self
    where
        Moves: Fn(&State) -> List,
        Apply: Fn(&State, List::Item) -> State,
        IsGoal: Fn(&State) -> bool,
    {
        Self { moves, apply, is_goal, state: PhantomData }
    }
}

impl<State, List, Moves, Apply, IsGoal> Puzzle for FnPuzzle<State, Moves, Apply, IsGoal>
where
    State: Clone + Eq + Hash + Debug + Send + Sync + 'static,
    List: IntoIterator<Item: Copy + Eq + Debug + Send + Sync>,
    Moves: Fn(&State) -> List + Sync,
    Apply: Fn(&State, List::Item) -> State + Sync,
    IsGoal: Fn(&State) -> bool + Sync,
{
    type State = State;
    type Move = List::Item;

    #[inline(always)]
    fn moves(&self, state: &State) -> impl Iterator<Item = List::Item> {
        (self.moves)(state).into_iter()
    }

    #[inline(always)]
    fn apply(&self, state: &State, mv: List::Item) -> State {
        (self.apply)(state, mv)
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }
}

impl<State, Moves, Apply, IsGoal> Debug for FnPuzzle<State, Moves, Apply, IsGoal> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnPuzzle").finish_non_exhaustive()
    }
}
