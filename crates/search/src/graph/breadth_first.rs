//! Breadth-first search.

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_core::{Puzzle, UnitCost};

use super::optimal_paths::{OptimalPaths, Survey};
use super::wave::{Wave, moves_along};
use crate::layers::{Counting, Layers, LayersError, Team};
use crate::solution::{Count, Solution, Unsolved, listing};
use crate::start::own_start;

/// Breadth-first search: the fewest moves, for any puzzle whose nearby states fit in memory.
///
/// It keeps every state that it meets, with about 30 bytes beside each.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::BreadthFirst;
///
/// let search = BreadthFirst::new(&Lock::<3>);
/// assert_eq!(search.solve(&902)?.cost(), 3);
/// assert_eq!(search.count(&902)?.solutions(), 3);
/// assert_eq!(search.solutions(&902).count(), 3);
/// assert_eq!(search.layers([0])?.total(), 1000);
/// # Ok::<(), quarterturn::search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("BFS"))]
pub struct BreadthFirst<'a, P> {
    puzzle: &'a P,
    limits: Limits,
}

impl<'a, P: Puzzle> BreadthFirst<'a, P> {
    /// A search with the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, limits: Limits::new() }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The shortest solution that comes first in the order of the puzzle's moves.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let start = &own_start(self.puzzle, start, &monitor)?;
        let (wave, goal) = self.search(start, false, &monitor)?;
        let mut path = wave.ancestry(goal);
        path.reverse();
        Ok(Solution::optimal(moves_along(self.puzzle, &path), wave.depth(), monitor.effort()))
    }

    /// The number of shortest solutions, found without listing them.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, start: &P::State) -> Result<Count, Unsolved> {
        self.optimal_paths(start)?.count()
    }

    /// Every shortest solution, in the order of the puzzle's moves. The search runs at once, and
    /// the solutions are spelled out on demand. If a limit stops either, the last item says so.
    pub fn solutions(
        &self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<P> {
        listing(self.optimal_paths(start).map(OptimalPaths::list))
    }

    /// How many states lie at each distance from the nearest of `sources`. A limit that stops the
    /// count leaves it [incomplete](Layers::is_complete).
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the sources alone pass a limit.
    pub fn layers(
        &self,
        sources: impl IntoIterator<Item = P::State>,
    ) -> Result<Layers<P::State>, Stopped> {
        let monitor = Monitor::new(&self.limits, Task::Layers);
        let mut wave = Wave::new(self.puzzle, sources, &monitor)?;
        let count = Counting::new(Team::new(None, &monitor), 1).after_sources(wave.layer());
        let layers = count.run(&mut (&mut wave, &monitor)).map_err(LayersError::into_stop)?;
        Ok(layers.map(|id| wave.states[id[0] as usize].clone()))
    }

    /// Grows a wave until it holds a goal, whose number comes with it.
    fn search(
        &self,
        start: &P::State,
        whole_layers: bool,
        monitor: &Monitor,
    ) -> Result<(Wave<'a, P>, usize), Unsolved> {
        let mut wave = Wave::new(self.puzzle, [start.clone()], monitor)?;
        let mut found = self.puzzle.is_goal(start).then_some(0);
        loop {
            match found {
                Some(goal) => return Ok((wave, goal)),
                None if wave.frontier().is_empty() => return Err(Unsolved::Unsolvable),
                None => monitor.reach(wave.depth() + 1)?,
            }
            found = wave.grow(monitor, 0, whole_layers, |state| self.puzzle.is_goal(state))?;
        }
    }

    fn optimal_paths(&self, start: &P::State) -> Result<OptimalPaths<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let start = &own_start(self.puzzle, start, &monitor)?;
        let (wave, _) = self.search(start, true, &monitor)?;
        let survey = Survey {
            cost: wave.depth(),
            states: wave.states.len(),
            bytes: wave.bytes(),
            locate: |state: &P::State, depth| wave.find_at(state, depth),
        };
        OptimalPaths::trace(self.puzzle, &UnitCost, start, survey, monitor)
    }
}
