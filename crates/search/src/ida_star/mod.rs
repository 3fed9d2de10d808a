//! Iterative-deepening A* (Korf, 1985).

mod flood;
mod node;
mod run;
mod seeds;
mod walk;

use std::slice;

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_core::{
    Heuristic, Metric, NoHeuristic, NoPruning, NoSymmetry, Pruner, Puzzle, Symmetry, UnitCost,
};

use self::node::Rules;
use self::run::Run;
use crate::solution::{Count, Solution, Unsolved, listing};

/// IDA\*: depth-first searches under a rising bound on cost plus estimate. It needs almost no
/// memory, uses every thread, and is the engine for large puzzles.
///
/// Its speed comes from what you give it:
///
/// - a [`heuristic`](Self::heuristic), such as pattern databases;
/// - a [`pruner`](Self::pruner). IDA\* does not notice that it has met a state before, so give it
///   at least [`SkipUndo`](quarterturn_core::SkipUndo), or better an
///   [`Automaton`](crate::Automaton);
/// - a [`symmetry`](Self::symmetry), which helps when the start is symmetric.
///
/// None of them changes the answer, which is always the optimal solution that comes first in the
/// order of the puzzle's moves.
///
/// A start is proved unsolvable if the heuristic says so, if every path ends, or if it reaches
/// only a million states or so. Otherwise an unsolvable start is searched until a limit stops it.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_core::{FnHeuristic, SkipUndo};
/// use quarterturn_search::IdaStar;
///
/// let digit = |setting: u32, wheel| setting / 10u32.pow(wheel) % 10;
/// let wrong_wheels = FnHeuristic(|&n: &u32| (0..4).map(|w| digit(n, w).min(1)).sum());
///
/// let search = IdaStar::new(&Lock::<4>).heuristic(wrong_wheels).pruner(SkipUndo);
/// assert_eq!(search.solve(&1928)?.cost(), 6);
/// assert_eq!(search.count(&1928)?.solutions(), 180);
/// # Ok::<(), quarterturn_search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct IdaStar<'a, P, H = NoHeuristic, M = UnitCost, R = NoPruning, S = NoSymmetry> {
    rules: Rules<'a, P, H, M, R>,
    symmetry: S,
    limits: Limits,
}

impl<'a, P: Puzzle> IdaStar<'a, P> {
    /// A search with unit costs, the default limits and nothing to guide it.
    pub fn new(puzzle: &'a P) -> Self {
        let rules = Rules { puzzle, heuristic: NoHeuristic, metric: UnitCost, pruner: NoPruning };
        Self { rules, symmetry: NoSymmetry, limits: Limits::new() }
    }
}

impl<'a, P: Puzzle, H, M, R, S> IdaStar<'a, P, H, M, R, S> {
    /// Sets the heuristic, by value or by reference.
    pub fn heuristic<H2: Heuristic<P>>(self, heuristic: H2) -> IdaStar<'a, P, H2, M, R, S> {
        let Self { rules: Rules { puzzle, metric, pruner, .. }, symmetry, limits } = self;
        IdaStar { rules: Rules { puzzle, heuristic, metric, pruner }, symmetry, limits }
    }

    /// Sets what moves cost.
    pub fn metric<M2: Metric<P>>(self, metric: M2) -> IdaStar<'a, P, H, M2, R, S> {
        let Self { rules: Rules { puzzle, heuristic, pruner, .. }, symmetry, limits } = self;
        IdaStar { rules: Rules { puzzle, heuristic, metric, pruner }, symmetry, limits }
    }

    /// Sets the pruner, which must suit the metric.
    pub fn pruner<R2>(self, pruner: R2) -> IdaStar<'a, P, H, M, R2, S> {
        let Self { rules: Rules { puzzle, heuristic, metric, .. }, symmetry, limits } = self;
        IdaStar { rules: Rules { puzzle, heuristic, metric, pruner }, symmetry, limits }
    }

    /// Sets the puzzle's symmetries. Those that fix the start are used to solve and to count.
    pub fn symmetry<S2: Symmetry<P>>(self, symmetry: S2) -> IdaStar<'a, P, H, M, R, S2> {
        IdaStar { rules: self.rules, symmetry, limits: self.limits }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}

impl<'a, P, H, M, R, S> IdaStar<'a, P, H, M, R, S>
where
    P: Puzzle,
    H: Heuristic<P>,
    M: Metric<P>,
    R: Pruner<P, M>,
    S: Symmetry<P>,
{
    /// The optimal solution that comes first in the order of the puzzle's moves.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        Ok(self.solve_nearest(slice::from_ref(start))?.1)
    }

    /// The index of the first of `starts` that is nearest to a goal, and its optimal solution. They
    /// deepen together, so no time goes on solving the farther ones.
    ///
    /// ```
    /// use quarterturn_core::{SkipUndo, example::Lock};
    /// use quarterturn_search::IdaStar;
    ///
    /// let (index, solution) = IdaStar::new(&Lock::<4>).pruner(SkipUndo).solve_nearest(&[5555, 91])?;
    /// assert_eq!((index, solution.cost()), (1, 2));
    /// # Ok::<(), quarterturn_search::Unsolved>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_nearest(
        &self,
        starts: &[P::State],
    ) -> Result<(usize, Solution<P::Move>), Unsolved> {
        self.run(starts)?.solve()
    }

    /// The number of optimal solutions. The search visits each, apart from mirror images.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, start: &P::State) -> Result<Count, Unsolved> {
        self.run(slice::from_ref(start))?.count()
    }

    /// Every optimal solution, in the order of the puzzle's moves. The optimal cost is found at
    /// once, and each solution on demand, on one thread. If a limit stops either, the last item
    /// says so.
    ///
    /// The iterator owns the search, so clone the search first if you need it again.
    pub fn solutions(
        self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<'a, P, H, M, R, S> {
        let run = self.run(slice::from_ref(start)).map_err(Unsolved::from);
        let walk = run.and_then(|run| Ok((run.walk_all()?, run.monitor)));
        listing(walk.map(|(mut walk, monitor)| {
            std::iter::from_fn(move || {
                let goal = walk.next_goal(&self.rules, &monitor, &|| false).transpose()?;
                let path = goal.map(|goal| walk.path(goal));
                Some(path.map(|(moves, cost)| Solution::new(moves, cost, monitor.effort())))
            })
        }))
    }

    fn run(&self, starts: &[P::State]) -> Result<Run<'_, P, H, M, R, S>, Stopped> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        Run::new(&self.rules, &self.symmetry, starts, monitor)
    }
}
