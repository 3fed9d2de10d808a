//! What the solvers return.

use quarterturn_core::Cost;
use quarterturn_core::control::{Effort, Stopped};

/// A solution, which is optimal unless the call that gave it says otherwise. Two are equal if their
/// moves and costs are.
///
/// ```
/// use quarterturn_core::example::{Lock, Turn};
/// use quarterturn_search::BreadthFirst;
///
/// let solution = BreadthFirst::new(&Lock::<2>).solve(&19)?;
/// assert_eq!(solution.moves(), [Turn::Up(0), Turn::Down(1)]);
/// assert_eq!(solution.cost(), 2);
/// # Ok::<(), quarterturn_search::Unsolved>(())
/// ```
#[derive(Clone, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution<Move> {
    moves: Vec<Move>,
    cost: Cost,
    effort: Effort,
}

impl<Move> Solution<Move> {
    /// A solution put together outside an engine, as when a solver translates the moves that it
    /// searched with into others.
    pub fn new(moves: Vec<Move>, cost: Cost, effort: Effort) -> Self {
        Self { moves, cost, effort }
    }

    /// The moves, first to last.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves, as an owned list.
    pub fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    /// The total cost, which without a metric is the number of moves.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The work that the search had done when it found this solution.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

impl<Move: PartialEq> PartialEq for Solution<Move> {
    fn eq(&self, other: &Self) -> bool {
        self.moves == other.moves && self.cost == other.cost
    }
}

/// The number of optimal solutions, and their cost. Two are equal if those are.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::BreadthFirst;
///
/// let count = BreadthFirst::new(&Lock::<3>).count(&111)?;
/// assert_eq!((count.solutions(), count.cost()), (6, 3));
/// # Ok::<(), quarterturn_search::Unsolved>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Count {
    solutions: u128,
    cost: Cost,
    effort: Effort,
}

impl Count {
    /// A count put together outside an engine.
    pub fn new(solutions: u128, cost: Cost, effort: Effort) -> Self {
        Self { solutions, cost, effort }
    }

    /// How many different move sequences are optimal.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// What each of them costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The work that counting took.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        (self.solutions, self.cost) == (other.solutions, other.cost)
    }
}

/// Why a solver returned no solution.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::{AStar, Limits, Unsolved};
///
/// let search = AStar::new(&Lock::<6>).limits(Limits::new().nodes(10_000));
/// match search.solve(&555_555) {
///     Err(Unsolved::Stopped(stopped)) => assert!(stopped.lower_bound() >= 4),
///     other => panic!("30 moves are too many for so few nodes: {other:?}"),
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// It is proved that there is none.
    #[error("no goal can be reached")]
    Unsolvable,
    /// The search ended early, and there may be one.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A listing of solutions that may have failed to begin. An unsolvable state lists nothing.
pub(crate) fn listing<T>(
    begun: Result<impl Iterator<Item = Result<T, Stopped>>, Unsolved>,
) -> impl Iterator<Item = Result<T, Stopped>> {
    let (items, stopped) = match begun {
        Ok(items) => (Some(items), None),
        Err(Unsolved::Stopped(stopped)) => (None, Some(Err(stopped))),
        Err(Unsolved::Unsolvable) => (None, None),
    };
    let until_stopped = items
        .into_iter()
        .flatten()
        .scan(true, |going, item| std::mem::replace(going, item.is_ok()).then_some(item));
    until_stopped.chain(stopped).fuse()
}
