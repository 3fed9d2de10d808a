//! One call that solves any puzzle: what it can be told, and what it can be asked.

use std::slice;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Stopped};
use quarterturn_core::{
    Cost, Factor, Fingerprint, Heuristic, ListedGoals, Metric, NoPruning, NoSymmetry, Pruner,
    Puzzle, Reversible, SkipUndo, Symmetry, UnitCost,
};

use super::call::{Call, Parts};
use super::settings::{Settings, Terms, Units};
use super::{Bound, Bounds, GrowingPerimeter, Plan, Tables};
use crate::automaton::Automaton;
use crate::solution::{Count, Solution};
use crate::solve_error::SolveError;
use crate::table::{TableCache, TableError};

/// Solves any puzzle in one call, as fast as what it is told allows.
///
/// | Tell it | And it will |
/// |---|---|
/// | Nothing | Search by cost, and go on by iterative deepening if the memory runs out |
/// | [`perimeter`](Self::perimeter) | Keep a table of the states near the goals, which grows as the searches get longer |
/// | [`tables`](Self::tables) | Build [pattern databases] as they are needed |
/// | A [`heuristic`](Self::heuristic) | Use your lower bound |
/// | [`reversible`](Self::reversible), [`learn_pruning`](Self::learn_pruning) or a [`pruner`](Self::pruner) | Skip needless moves |
/// | A [`metric`](Self::metric) or a [`symmetry`](Self::symmetry) | Do as the engines do |
///
/// The calls add up. Of the lower bounds the greatest counts, and they are asked in the order given, so
/// put the cheapest first. Those that have tables share the memory.
///
/// It tries [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) on the first few thousand nodes. If
/// many ways lead to each state it goes on with A\*, and otherwise with IDA\*. The answer is optimal and
/// the same at any number of threads. Tables are kept from one call to the next. The effort is that of
/// the searches without the tables, and the limits on time and memory cover both.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::meta::Solver;
///
/// let solver = Solver::new(&Lock::<6>).perimeter();
/// let solution = solver.solve(&123_123)?;
/// assert!(solution.is_optimal() && solution.cost() == 12);
/// # Ok::<(), quarterturn::SolveError>(())
/// ```
///
/// [pattern databases]: quarterturn_core::glossary#pattern-database
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<
    'a,
    P,
    B = (),
    M = UnitCost,
    R = NoPruning,
    S = NoSymmetry,
    const DEPTH_FIRST: bool = false,
> {
    pub(super) puzzle: &'a P,
    pub(super) parts: Parts<B, M, R, S>,
    pub(super) terms: Terms,
}

impl<'a, P: Puzzle> Solver<'a, P> {
    /// A solver that knows nothing but the rules, with unit costs and the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        let (metric, pruner, symmetry) = (UnitCost, NoPruning, NoSymmetry);
        let parts = Parts { bounds: (), metric, pruner, symmetry, settings: Settings::default() };
        Self { puzzle, parts, terms: Terms::default() }
    }
}

/// An automaton for `P` under the metric `M`, before the pruners `R`.
type Learnt<P, M, R> = (Arc<Automaton<<P as Puzzle>::State, <P as Puzzle>::Move, M>>, R);

impl<'a, P: Puzzle, B, M, R, S, const D: bool> Solver<'a, P, B, M, R, S, D> {
    /// Adds a heuristic. It is cloned for each search, so give a large one by reference.
    pub fn heuristic<H: Heuristic<P> + Clone>(
        self,
        heuristic: H,
    ) -> Solver<'a, P, (B, Bound<H>), M, R, S, D> {
        self.tables(Bound { heuristic, nodes: None })
    }

    /// Adds a source of tables, such as [`Patterns`](super::Patterns) or a [`Planner`](super::Planner).
    /// Give it by reference to share its tables with other solvers.
    pub fn tables<B2: Bounds<P>>(self, source: B2) -> Solver<'a, P, (B, B2), M, R, S, D> {
        let Self { puzzle, parts: Parts { bounds, metric, pruner, symmetry, settings }, terms } =
            self;
        Solver {
            puzzle,
            parts: Parts { bounds: (bounds, source), metric, pruner, symmetry, settings },
            terms,
        }
    }

    /// Adds a [`GrowingPerimeter`], and never undoes a move.
    pub fn perimeter(self) -> Solver<'a, P, (B, GrowingPerimeter), M, (R, SkipUndo), S, D>
    where
        P: Reversible + ListedGoals,
    {
        self.tables(GrowingPerimeter::new()).reversible()
    }

    /// Never undoes a move.
    pub fn reversible(self) -> Solver<'a, P, B, M, (R, SkipUndo), S, D>
    where
        P: Reversible,
    {
        self.map_pruner(|pruner| (pruner, SkipUndo))
    }

    /// Adds a pruner, which must suit the metric. Give a large one by reference.
    pub fn pruner<R2>(self, pruner: R2) -> Solver<'a, P, B, M, (R2, R), S, D> {
        self.map_pruner(|earlier| (pruner, earlier))
    }

    /// Learns which sequences of moves to skip, as [`Automaton::learn`] does, and under the metric and
    /// the limits that are set now. If time or memory is short, it learns from shorter sequences.
    ///
    /// ```
    /// use quarterturn::example::Lock;
    /// use quarterturn::search::meta::Solver;
    ///
    /// // It finds that the wheels can be turned in any order.
    /// let solver = Solver::new(&Lock::<6>).learn_pruning(&0, |_| 0, 3)?.depth_first();
    /// assert_eq!(solver.solve(&121_212)?.cost(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Automaton::learn`].
    #[allow(clippy::type_complexity)]
    pub fn learn_pruning(
        mut self,
        sample: &P::State,
        context: fn(&P::State) -> usize,
        length: u32,
    ) -> Result<Solver<'a, P, B, M, Learnt<P, M, R>, S, D>, TableError>
    where
        M: Metric<P>,
    {
        let limits = self.terms.limits.clone().depth(None).nodes(None);
        let limits = limits.reserve(self.parts.settings.held_bytes);
        // Where memory is short, it is better spent on the tables.
        let limits = limits.clone().reserve(limits.memory_budget() / 4 * 3);
        let (automaton, learnt_length) = Automaton::learn_up_to(
            &self.parts.metric,
            self.puzzle,
            sample,
            context,
            length,
            &limits,
        )?;
        self.parts.settings.learnt_length = learnt_length;
        Ok(self.holding(automaton.memory()).pruner(Arc::new(automaton)))
    }

    fn map_pruner<R2>(self, change: impl FnOnce(R) -> R2) -> Solver<'a, P, B, M, R2, S, D> {
        let Self { puzzle, parts: Parts { bounds, metric, pruner, symmetry, settings }, terms } =
            self;
        Solver {
            puzzle,
            parts: Parts { bounds, metric, pruner: change(pruner), symmetry, settings },
            terms,
        }
    }

    /// Sets what moves cost.
    pub fn metric<M2: Metric<P>>(self, metric: M2) -> Solver<'a, P, B, M2, R, S, D> {
        let Self { puzzle, parts: Parts { bounds, pruner, symmetry, settings, .. }, terms } = self;
        Solver { puzzle, parts: Parts { bounds, metric, pruner, symmetry, settings }, terms }
    }

    /// Sets the puzzle's symmetries, as for [`IdaStar::symmetry`](crate::IdaStar::symmetry).
    pub fn symmetry<S2: Symmetry<P>>(self, symmetry: S2) -> Solver<'a, P, B, M, R, S2, D> {
        let Self { puzzle, parts: Parts { bounds, metric, pruner, settings, .. }, terms } = self;
        Solver { puzzle, parts: Parts { bounds, metric, pruner, symmetry, settings }, terms }
    }

    /// Always uses IDA\*, so that the answer is the optimal solution that comes first in the order
    /// of the puzzle's moves. No other engine is tried, or even compiled.
    pub fn depth_first(self) -> Solver<'a, P, B, M, R, S, true> {
        Solver { puzzle: self.puzzle, parts: self.parts, terms: self.terms }
    }

    /// Has IDA\* [remember states](crate::IdaStar::transpositions), for a puzzle in which many ways lead to each.
    pub fn transpositions(mut self) -> Self {
        self.parts.settings.has_transpositions = true;
        self
    }

    /// Settles for a solution that costs at most `factor` times the least, which is found far sooner.
    /// Counting and listing refuse any factor but 1.
    pub fn within(mut self, factor: Factor) -> Self {
        self.terms.factor = factor;
        self
    }

    /// Promises what solutions can cost, as for [`IdaStar::costs_from`](crate::IdaStar::costs_from).
    pub fn costs_from(mut self, least: Cost, step: Cost) -> Self {
        (self.terms.least_cost, self.terms.cost_step) = (least, step.max(1));
        self
    }

    /// Gives costs, bounds and the limit on depth in other units, for a puzzle that stands in for
    /// another. Each unit costs `size` in the search, and every solution has `extra` units more.
    pub fn cost_units(mut self, size: Cost, extra: Cost) -> Self {
        self.parts.settings.units = Units { size: size.max(1), extra };
        self
    }

    /// Sets which tables are built, and when. The default is [`Tables::Auto`].
    pub fn table_size(mut self, tables: Tables) -> Self {
        self.parts.settings.tables = tables;
        self
    }

    /// Sets where tables are kept. Without one they last as long as their source.
    pub fn cache(mut self, cache: &TableCache) -> Self
    where
        P: Fingerprint,
        B: Bounds<P>,
    {
        self.parts.bounds.release();
        self.parts.settings.fingerprint = Some(self.puzzle.fingerprint());
        self.terms.cache = Some(cache.clone());
        self
    }

    /// Counts `bytes` more against the memory of each call, for what the puzzle or a pruner holds.
    pub fn holding(mut self, bytes: u64) -> Self {
        self.parts.settings.held_bytes += bytes;
        self
    }

    /// Sets the limits of each call.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.terms.limits = limits;
        self
    }
}

impl<'a, P, B, M, R, S, const D: bool> Solver<'a, P, B, M, R, S, D>
where
    P: Puzzle,
    B: Bounds<P>,
    M: Metric<P> + Clone,
    R: Pruner<P, M> + Clone,
    S: Symmetry<P> + Clone,
{
    /// An optimal solution, or one [`within`](Self::within) the factor.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if no goal can be reached, a limit is passed, or a table cannot be made.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, SolveError> {
        Ok(self.solve_nearest(slice::from_ref(start))?.1)
    }

    /// The place of the first of `starts` that is nearest to a goal, and its solution. Several starts
    /// are always searched by IDA\*, under which they deepen together.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_nearest(
        &self,
        starts: &[P::State],
    ) -> Result<(usize, Solution<P::Move>), SolveError> {
        self.call()?.solve(starts)
    }

    /// The number of optimal solutions.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, start: &P::State) -> Result<Count, SolveError> {
        self.call()?.count(start)
    }

    /// Every optimal solution, lazily and in the order of the puzzle's moves. If a limit stops the
    /// listing, its last item says so.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), which it begins with.
    #[allow(clippy::type_complexity)]
    pub fn solutions(
        &self,
        start: &P::State,
    ) -> Result<
        impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<'a, P, B, M, R, S, D>,
        SolveError,
    > {
        self.call()?.solutions(start)
    }

    /// The `count` cheapest solutions, or all if there are fewer. They go past the optimum as in
    /// [`IdaStar::solutions_by_cost`](crate::IdaStar::solutions_by_cost), as far as the limit on depth.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), which it begins with.
    pub fn cheapest(
        &self,
        start: &P::State,
        count: usize,
    ) -> Result<Vec<Solution<P::Move>>, SolveError> {
        self.call()?.cheapest(start, count)
    }

    /// The tables that it has now. It builds the first ones, if no search has.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, or a table cannot be made.
    pub fn plan(&self) -> Result<Plan, SolveError> {
        self.call()?.plan()
    }

    fn call(&self) -> Result<Call<'a, '_, P, B, M, R, S, D>, Stopped> {
        Call::new(self.puzzle, &self.parts, &self.terms)
    }
}
