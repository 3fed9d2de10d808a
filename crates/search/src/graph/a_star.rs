//! A* (Hart, Nilsson and Raphael, 1968).

use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{Cost, Factor, Heuristic, Metric, NoHeuristic, Profile, Puzzle, UnitCost};

use super::best_first::{BestFirst, Terms};
use super::optimal_paths::{OptimalPaths, Survey};
use super::route::steps_to;
use crate::solution::{Count, Guarantee, Solution, Unsolved, listing};
use crate::start::{check_tables, own_start, require_lower_bound};

/// A\*: a cheapest solution under any metric, guided by a heuristic. Without one it is Dijkstra's
/// algorithm.
///
/// It keeps every state that it meets and runs on one thread. Prefer it to
/// [`IdaStar`](crate::IdaStar) when many paths lead to the same state.
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::search::AStar;
/// use quarterturn::FnMetric;
///
/// let ratchet = FnMetric(|_: &u32, turn| if matches!(turn, Turn::Up(_)) { 1 } else { 4 });
/// let solution = AStar::new(&Lock::<2>).metric(ratchet).solve(&13)?;
/// // Seven turns up for the 3, and one down for the 1.
/// assert_eq!((solution.moves().len(), solution.cost()), (8, 11));
/// # Ok::<(), quarterturn::search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("A*", "Dijkstra", "best-first"))]
pub struct AStar<'a, P, H = NoHeuristic, M = UnitCost> {
    terms: Terms<'a, P, H, M>,
    limits: Limits,
}

impl<'a, P: Puzzle> AStar<'a, P> {
    /// A search with no heuristic, unit costs and the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        let terms = Terms {
            puzzle,
            heuristic: NoHeuristic,
            metric: UnitCost,
            weight: Factor::ONE,
            reopens: true,
            is_textbook: false,
        };
        Self { terms, limits: Limits::new() }
    }
}

impl<'a, P: Puzzle, H: Heuristic<P>, M: Metric<P>> AStar<'a, P, H, M> {
    /// Sets the heuristic, by value or by reference.
    pub fn heuristic<H2: Heuristic<P>>(self, heuristic: H2) -> AStar<'a, P, H2, M> {
        let Terms { puzzle, metric, weight, reopens, is_textbook, .. } = self.terms;
        let terms = Terms { puzzle, heuristic, metric, weight, reopens, is_textbook };
        AStar { terms, limits: self.limits }
    }

    /// Sets what moves cost.
    pub fn metric<M2: Metric<P>>(self, metric: M2) -> AStar<'a, P, H, M2> {
        let Terms { puzzle, heuristic, weight, reopens, is_textbook, .. } = self.terms;
        let terms = Terms { puzzle, heuristic, metric, weight, reopens, is_textbook };
        AStar { terms, limits: self.limits }
    }

    /// Multiplies estimates by `weight` (Pohl, 1970). A solution is then found far sooner, and costs
    /// at most that many times the least. Unlike with a [`Weighted`](crate::Weighted) heuristic, the
    /// bound of a stop is one that is proved.
    pub fn weight(self, weight: Factor) -> Self {
        Self { terms: Terms { weight, ..self.terms }, ..self }
    }

    /// Sets whether a state is expanded again when a cheaper way to it turns up, as it is by
    /// default. A weighted search is often much quicker without. It then keeps its factor only if no
    /// estimate falls by more than a move costs, and claims nothing if it sees one do so.
    pub fn reopening(self, reopens: bool) -> Self {
        Self { terms: Terms { reopens, ..self.terms }, ..self }
    }

    /// Expands one state at a time, so that the [`Effort`](crate::Effort) has a textbook's counts.
    /// Ties go to the lower estimate, and then to the newer state.
    pub fn textbook(self) -> Self {
        Self { terms: Terms { is_textbook: true, ..self.terms }, ..self }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A cheapest solution, or with a weight one that is within it.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let mut search = self.begin(start, &monitor)?;
        let goal = self.first_goal(&mut search, &monitor)?;
        let is_proved = self.terms.reopens || !search.is_inconsistent;
        let guarantee = Guarantee::of(self.profile().inflation().filter(|_| is_proved));
        Ok(self.solution(&search, goal, &monitor).with_guarantee(guarantee))
    }

    /// Ever cheaper solutions, by going on with a [weighted](Self::weight) search after each
    /// (Hansen and Zhou, 2007). Each says within what factor it is proved to be. The last is the
    /// cheapest and is said to be optimal, which may repeat the one before. If a limit stops the
    /// search first, the last item says so.
    ///
    /// ```
    /// use quarterturn::example::Lock;
    /// use quarterturn::search::{AStar, Factor};
    /// use quarterturn::FnHeuristic;
    ///
    /// let wrong_wheels = FnHeuristic(|n: &u32| u32::from(n % 10 > 0) + u32::from(n / 10 > 0));
    /// let search = AStar::new(&Lock::<2>).heuristic(wrong_wheels).weight(Factor::new(5.0).unwrap());
    /// let best = search.improvements(&47).last().unwrap()?;
    /// assert!(best.is_optimal() && best.cost() == 7);
    /// # Ok::<(), quarterturn::search::Stopped>(())
    /// ```
    pub fn improvements(
        self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<'a, P, H, M> {
        let this = self.reopening(true);
        let monitor = Monitor::new(&this.limits, Task::Search);
        let begun = require_lower_bound(this.terms.heuristic.profile(), &monitor)
            .and_then(|()| this.begin(start, &monitor));
        let mut unproved = None;
        listing(begun.map_err(Unsolved::from).map(|mut search| {
            std::iter::from_fn(move || match search.next_goal(&this.terms, &monitor) {
                Ok(Some(goal)) => {
                    let solution = this.solution(&search, goal, &monitor);
                    search.ceiling = solution.cost();
                    let factor = Factor::covering(solution.cost(), search.least_total());
                    let factor = factor.map_or(this.terms.weight, |f| f.min(this.terms.weight));
                    unproved = Some(goal).filter(|_| factor > Factor::ONE);
                    Some(Ok(solution.with_guarantee(Guarantee::of(Some(factor)))))
                }
                Ok(None) if search.overflowed => Some(Err(monitor.stop(StopReason::Overflow))),
                Ok(None) => {
                    let solution = this.solution(&search, unproved.take()?, &monitor);
                    Some(Ok(solution.with_guarantee(Guarantee::Optimal)))
                }
                Err(stopped) => Some(Err(stopped)),
            })
        }))
    }

    /// The number of cheapest solutions, found without listing them.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve). It refuses a weight.
    pub fn count(&self, start: &P::State) -> Result<Count, Unsolved> {
        self.optimal_paths(start)?.count()
    }

    /// Every cheapest solution, as for [`BreadthFirst::solutions`](crate::BreadthFirst::solutions).
    pub fn solutions(
        &self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<P, H, M> {
        listing(self.optimal_paths(start).map(OptimalPaths::list))
    }

    fn profile(&self) -> Profile {
        self.terms.heuristic.profile().inflated(self.terms.weight)
    }

    fn begin(&self, start: &P::State, monitor: &Monitor) -> Result<BestFirst<P, H>, Stopped> {
        let Terms { puzzle, heuristic, metric, .. } = &self.terms;
        let start = own_start(*puzzle, start, monitor)?;
        check_tables(*puzzle, heuristic, metric, &start, monitor)?;
        Ok(BestFirst::new(&self.terms, start))
    }

    fn first_goal(
        &self,
        search: &mut BestFirst<P, H>,
        monitor: &Monitor,
    ) -> Result<usize, Unsolved> {
        match search.next_goal(&self.terms, monitor)? {
            Some(goal) => Ok(goal),
            None if search.overflowed => Err(monitor.stop(StopReason::Overflow).into()),
            None => Err(Unsolved::Unsolvable),
        }
    }

    /// A cheaper way to a state on the path may have been found since, so the cost is added afresh.
    fn solution(
        &self,
        search: &BestFirst<P, H>,
        goal: usize,
        monitor: &Monitor,
    ) -> Solution<P::Move> {
        let steps = steps_to(self.terms.puzzle, &search.ways, goal);
        let cost = steps.iter().map(|&(state, mv)| self.terms.metric.cost(state, mv)).sum::<Cost>();
        Solution::new(steps.into_iter().map(|(_, mv)| mv).collect(), cost, monitor.effort())
    }

    fn optimal_paths(&self, start: &P::State) -> Result<OptimalPaths<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        require_lower_bound(self.profile(), &monitor)?;
        let mut search = self.begin(start, &monitor)?;
        let cost =
            self.first_goal(&mut search, &monitor).map(|goal| search.ways.note(goal).cost)?;
        // Every state that is as promising may be on another cheapest solution.
        search.ceiling = cost + 1;
        while search.next_goal(&self.terms, &monitor)?.is_some() {}
        if search.is_inconsistent && !self.terms.reopens {
            return Err(monitor.stop(StopReason::Inconsistent).with_lower_bound(0).into());
        }
        let ways = &search.ways;
        let survey = Survey {
            cost,
            states: ways.len(),
            bytes: search.bytes(),
            locate: |state: &P::State, cost| {
                ways.find(state).filter(|&id| ways.note(id).cost == cost)
            },
        };
        OptimalPaths::trace(self.terms.puzzle, &self.terms.metric, &ways[0], survey, monitor)
    }
}
