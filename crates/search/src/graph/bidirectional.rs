//! Bidirectional breadth-first search.

use quarterturn_core::{Cost, ListedGoals, Puzzle, Reversible, UnitCost};

use super::optimal_paths::{OptimalPaths, Survey};
use super::wave::{Wave, moves_along};
use crate::control::{Limits, Monitor, Stopped, Task};
use crate::solution::{Count, Solution, Unsolved, listing};

/// Breadth-first search from the start and from the goals at once, until the two meet. It reaches
/// about twice the depth of [`BreadthFirst`](crate::BreadthFirst) in the same memory, provided
/// that the goals are few.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::Bidirectional;
///
/// let search = Bidirectional::new(&Lock::<8>);
/// assert_eq!(search.solve(&11_119_999)?.cost(), 8);
/// assert_eq!(search.count(&11_119_999)?.solutions(), 40_320);
/// # Ok::<(), quarterturn_search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bidirectional<'a, P> {
    puzzle: &'a P,
    limits: Limits,
}

/// Two waves whose newest layers share `state`, and whose older layers share none.
struct Meeting<'a, P: Puzzle> {
    forward: Wave<'a, P>,
    backward: Wave<'a, P>,
    state: P::State,
}

impl<P: Puzzle> Meeting<'_, P> {
    fn cost(&self) -> Cost {
        self.forward.depth() + self.backward.depth()
    }
}

impl<'a, P: Reversible + ListedGoals> Bidirectional<'a, P> {
    /// A search with the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, limits: Limits::new() }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A shortest solution.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let meeting = self.search(start, false, &monitor)?;
        let [mut path, rest] = [&meeting.forward, &meeting.backward].map(|wave| {
            wave.states.find(&meeting.state).map_or_else(Vec::new, |id| wave.ancestry(id))
        });
        path.reverse();
        path.extend(rest.into_iter().skip(1));
        Ok(Solution::new(moves_along(self.puzzle, &path), meeting.cost(), monitor.effort()))
    }

    /// The number of shortest solutions, found without listing them.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, start: &P::State) -> Result<Count, Unsolved> {
        self.optimal_paths(start)?.count()
    }

    /// Every shortest solution, as for [`BreadthFirst::solutions`](crate::BreadthFirst::solutions).
    pub fn solutions(
        &self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<P> {
        listing(self.optimal_paths(start).map(OptimalPaths::list))
    }

    fn search(
        &self,
        start: &P::State,
        whole_layers: bool,
        monitor: &Monitor,
    ) -> Result<Meeting<'a, P>, Unsolved> {
        let mut forward = Wave::new(self.puzzle, [start.clone()], monitor)?;
        if self.puzzle.is_goal(start) {
            let backward = Wave::new(self.puzzle, [start.clone()], monitor)?;
            return Ok(Meeting { forward, backward, state: start.clone() });
        }
        // Moves are reversible, so a state's predecessors are its successors.
        let mut backward = Wave::new(self.puzzle, self.puzzle.goals(), monitor)?;
        loop {
            let (near, far) = if forward.frontier().len() <= backward.frontier().len() {
                (&mut forward, &backward)
            } else {
                (&mut backward, &forward)
            };
            if near.frontier().is_empty() {
                return Err(Unsolved::Unsolvable);
            }
            monitor.reach(near.depth() + far.depth() + 1)?;
            let meets = |state: &P::State| far.states.find(state).is_some();
            if let Some(id) = near.grow(monitor, far.bytes(), whole_layers, meets)? {
                let state = near.states[id].clone();
                return Ok(Meeting { forward, backward, state });
            }
        }
    }

    fn optimal_paths(&self, start: &P::State) -> Result<OptimalPaths<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let meeting = self.search(start, true, &monitor)?;
        let (Meeting { forward, backward, .. }, cost) = (&meeting, meeting.cost());
        let locate = |state: &P::State, depth| {
            if depth <= forward.depth() {
                forward.find_at(state, depth)
            } else {
                Some(forward.states.len() + backward.find_at(state, cost - depth)?)
            }
        };
        let states = forward.states.len() + backward.states.len();
        let survey = Survey { cost, states, bytes: forward.bytes() + backward.bytes(), locate };
        OptimalPaths::trace(self.puzzle, &UnitCost, start, survey, monitor)
    }
}
