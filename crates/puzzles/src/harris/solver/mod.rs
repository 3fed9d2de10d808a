//! Optimal solving, with tables as strong as the problem turns out to need.

mod demand;
mod guide;
mod partition;
mod pattern;
mod route;
mod symmetry;

use std::sync::{Arc, OnceLock};

use quarterturn_core::{Cost, Heuristic, UnitCost};
use quarterturn_search::{
    Count, Effort, IdaStar, Limits, Solution, StopReason, Stopped, TableCache, TableError, Unsolved,
};

use self::guide::{Estimate, Pruning, STRONG, STRONG_CUBES, Strong, Weak};
use self::partition::Deal;
use self::route::Route;
use self::symmetry::Symmetries;
use super::geometry::CENTRE;
use super::{Goal, Operator, Step, Tray, Unsolvable};
use crate::SolveError;
use crate::grid::Direction;

/// The nodes that the weak tables get before the strong ones are built. Loading those is
/// quicker, and is worth it after a tenth as many.
const TRIAL_NODES: u64 = 200_000;

type Error = SolveError<Unsolvable>;
type Search<'a, S, H> = IdaStar<'a, Route<S>, &'a H, UnitCost, &'a Pruning, &'a Symmetries>;

/// Finds shortest solutions of one problem, in rolls or in operators.
///
/// It runs [`IdaStar`] with additive pattern databases, a pruning automaton and the problem's
/// symmetries. It starts with tables of three cubes, and turns to tables of four, of up to 35 MB
/// each, if those do not answer at once and there are at most eight cubes. In a larger tray only
/// short solutions can be proved shortest, so set a limit to get a bound in place of a long one.
/// Problems with the same cubes and goal need the same
/// tables, so give their solvers one [`TableCache`].
///
/// ```
/// use quarterturn_puzzles::harris::{Problem, Solver};
///
/// let (start, goal) = (Problem::Classic.start(), Problem::Classic.goal());
/// let count = Solver::in_rolls(&start, &goal).count()?;
/// assert_eq!((count.cost(), count.solutions()), (36, 16));
/// assert_eq!(Solver::in_operators(&start, &goal).solve()?.cost(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver<S = Direction> {
    start: Tray,
    route: Route<S>,
    symmetries: Symmetries,
    cache: TableCache,
    limits: Limits,
    automaton: OnceLock<Arc<Pruning>>,
    weak: OnceLock<Weak>,
    strong: OnceLock<Strong>,
}

impl Solver<Direction> {
    /// A solver for the fewest rolls, with tables in memory and the default limits.
    pub fn in_rolls(start: &Tray, goal: &Goal) -> Self {
        Self::new(start, goal)
    }
}

impl Solver<Operator> {
    /// A solver for the fewest operators. The gap must be in the centre in `start` and in `goal`.
    pub fn in_operators(start: &Tray, goal: &Goal) -> Self {
        Self::new(start, goal)
    }
}

impl Tray {
    /// The fewest rolls that reach `goal`. For operators, counts, limits or shared tables, use a
    /// [`Solver`].
    ///
    /// # Errors
    ///
    /// [`SolveError`] if there is no way, or the default memory budget is too small.
    pub fn solve(&self, goal: &Goal) -> Result<Solution<Direction>, Error> {
        Solver::in_rolls(self, goal).solve()
    }
}

/// The tables that a problem needs.
enum Tables<'a> {
    /// With the solution that they gave.
    Weak(&'a Weak, Solution<Direction>),
    /// With the work that was spent on the weak ones.
    Strong(&'a Strong, Effort),
}

impl<S: Step> Solver<S> {
    fn new(start: &Tray, goal: &Goal) -> Self {
        let route = Route::new(start, goal);
        Self {
            start: *start,
            symmetries: Symmetries::new(&route),
            route,
            cache: TableCache::in_memory(),
            limits: Limits::new(),
            automaton: OnceLock::new(),
            weak: OnceLock::new(),
            strong: OnceLock::new(),
        }
    }

    /// Sets where tables are kept.
    pub fn cache(self, cache: &TableCache) -> Self {
        Self { cache: cache.clone(), ..self }
    }

    /// Sets the limits of each call. Those on time and memory cover the tables too, and depths and
    /// bounds are in steps.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The shortest solution whose rolls come first in the order `U`, `D`, `L`, `R`. Its effort is
    /// that of the search, without the tables.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the goal cannot be reached, or a limit is passed.
    pub fn solve(&self) -> Result<Solution<S>, Error> {
        let limits = self.limits_in_rolls();
        match self.tables(&limits)? {
            Tables::Weak(_, solution) => Ok(Self::in_steps(&solution, Effort::default())),
            Tables::Strong(strong, spent) => {
                let solution = self.search(strong, &limits)?.solve(&self.route.start());
                Ok(Self::in_steps(&solution.map_err(Self::unsolved)?, spent))
            }
        }
    }

    /// The number of shortest solutions.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self) -> Result<Count, Error> {
        let (limits, start) = (self.limits_in_rolls(), self.route.start());
        let (count, spent) = match self.tables(&limits)? {
            Tables::Weak(weak, solution) => {
                (self.search(weak, &limits)?.count(&start), solution.effort())
            }
            Tables::Strong(strong, spent) => (self.search(strong, &limits)?.count(&start), spent),
        };
        let count = count.map_err(Self::unsolved)?;
        Ok(Count::new(count.solutions(), count.cost() / S::ROLLS as Cost, spent + count.effort()))
    }

    /// Every shortest solution, lazily. If a limit stops the listing, its last item says so.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solutions(&self) -> Result<impl Iterator<Item = Result<Solution<S>, Stopped>>, Error> {
        let (limits, start) = (self.limits_in_rolls(), self.route.start());
        let listing: Box<dyn Iterator<Item = Result<_, Stopped>> + Send> = match self
            .tables(&limits)?
        {
            Tables::Weak(weak, _) => Box::new(self.search(weak, &limits)?.solutions(&start)),
            Tables::Strong(strong, _) => Box::new(self.search(strong, &limits)?.solutions(&start)),
        };
        Ok(listing
            .map(|item| item.map(|s| Self::in_steps(&s, Effort::default())).map_err(Self::stopped)))
    }

    /// Checks the problem and tries the weak tables on it. If the strong ones are over the memory
    /// budget, the weak ones get all the time that there is.
    fn tables(&self, limits: &Limits) -> Result<Tables<'_>, Error> {
        let goal = self.route.rolling.goal();
        if S::CENTRED && !(self.start.is_centred() && goal.gap() == CENTRE) {
            return Err(SolveError::GapOffCentre);
        }
        self.start.check_reaches(goal).map_err(SolveError::Unsolvable)?;
        if let Some(strong) = self.strong.get() {
            return Ok(Tables::Strong(strong, Effort::default()));
        }
        let weak = self.prepare(&self.weak, guide::weak(self.start.size()), limits)?;
        let solve = |limits: &Limits| self.search(weak, limits)?.solve(&self.route.start());
        let can_grow = (5..=STRONG_CUBES).contains(&self.start.cubes().count());
        let is_cached =
            can_grow && guide::has_strong(&self.route, &self.cache, &for_preparing(limits));
        let nodes = if is_cached { TRIAL_NODES / 10 } else { TRIAL_NODES };
        let trial = can_grow && limits.node_budget().is_none_or(|budget| budget > nodes);
        let outcome = match solve(&if trial { limits.clone().nodes(nodes) } else { limits.clone() })
        {
            Err(Unsolved::Stopped(tried)) if trial && tried.reason() == StopReason::Nodes => {
                match self.prepare(&self.strong, STRONG, limits) {
                    Ok(strong) => return Ok(Tables::Strong(strong, tried.effort())),
                    Err(TableError::Stopped(stopped))
                        if matches!(stopped.reason(), StopReason::Memory { .. }) =>
                    {
                        solve(limits)
                    }
                    Err(TableError::Stopped(stopped)) => {
                        Err(stopped.with_lower_bound(tried.lower_bound()).into())
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            outcome => outcome,
        };
        Ok(Tables::Weak(weak, outcome.map_err(Self::unsolved)?))
    }

    fn prepare<'a, const GROUPS: usize, const DEALS: usize>(
        &self,
        slot: &'a OnceLock<Estimate<GROUPS, DEALS>>,
        deals: [Deal; DEALS],
        limits: &Limits,
    ) -> Result<&'a Estimate<GROUPS, DEALS>, TableError> {
        if let Some(estimate) = slot.get() {
            return Ok(estimate);
        }
        let estimate = guide::estimate(&self.route, deals, &self.cache, &for_preparing(limits))?;
        Ok(slot.get_or_init(|| estimate))
    }

    fn search<'a, H: Heuristic<Route<S>>>(
        &'a self,
        heuristic: &'a H,
        limits: &Limits,
    ) -> Result<Search<'a, S, H>, Stopped> {
        let learnt = guide::automaton::<S>(self.start.size(), &for_preparing(limits))?;
        let automaton = &**self.automaton.get_or_init(|| learnt);
        let search = IdaStar::new(&self.route).heuristic(heuristic).pruner(automaton);
        Ok(search.symmetry(&self.symmetries).limits(limits.clone()))
    }

    fn limits_in_rolls(&self) -> Limits {
        let depth = self.limits.depth_budget().map(|steps| steps.saturating_mul(S::ROLLS as Cost));
        self.limits.clone().started().depth(depth)
    }

    fn in_steps(solution: &Solution<Direction>, spent: Effort) -> Solution<S> {
        let steps = Route::<S>::steps(solution.moves());
        Solution::new(steps, solution.cost() / S::ROLLS as Cost, spent + solution.effort())
    }

    fn stopped(stopped: Stopped) -> Stopped {
        stopped.with_lower_bound(stopped.lower_bound().div_ceil(S::ROLLS as Cost))
    }

    fn unsolved(unsolved: Unsolved) -> Error {
        match SolveError::solvable(unsolved) {
            SolveError::Stopped(stopped) => Self::stopped(stopped).into(),
            other => other,
        }
    }
}

fn for_preparing(limits: &Limits) -> Limits {
    limits.clone().depth(None).nodes(None)
}
