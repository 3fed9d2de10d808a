//! Solving a twisty puzzle, with tables that are chosen for it.

mod any;
mod engine;
mod guide;
mod patterns;
mod phases;
mod plan;

use std::sync::{Arc, OnceLock};

use quarterturn_core::Reversible;
use quarterturn_core::control::{Limits, StopReason, Stopped};
use quarterturn_perm::GroupError;
use quarterturn_search::{Count, Solution, TableCache};
use rand::Rng;

use self::any::Phases;
use self::engine::{Engine, Problem, Timing};
pub use self::plan::{Plan, Tables};
use crate::model::{Colours, Model};
use crate::moves::MoveSet;
use crate::{InputError, Move, Scramble, SolveError, Twisty, Unsolvable};

/// How solutions that differ only in the order of commuting moves, as `U D` and `D U` do, are counted
/// and listed.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Orders, Solver, Twisty};
///
/// let (cube, scramble) = (Twisty::new(&Definition::cube(3)?)?, "U D R".parse::<Alg>()?);
/// assert_eq!(Solver::new(&cube).count(&scramble)?.solutions(), 1);
/// assert_eq!(Solver::new(&cube).orders(Orders::Every).count(&scramble)?.solutions(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orders {
    /// As one, with the moves in the order of the puzzle's. This is the default.
    #[default]
    One,
    /// Each on its own.
    Every,
}

/// Solves positions of one [`Twisty`], and keeps its tables from one to the next.
///
/// It finds the puzzle's pieces and symmetries, learns which sequences to skip, and builds a [perimeter]
/// round the goal, with [pattern databases] if they will pay. All of that comes from the definition and
/// the memory budget, and [`plan`](Self::plan) shows it. A position that cannot be solved is reported
/// before any search.
///
/// Of the shortest solutions it gives the first in the order of the puzzle's moves, whatever the tables
/// and the number of threads. Each call is under the limits on its own, and pays for the tables that it
/// builds.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
///
/// let cube = Twisty::new(&Definition::cube(3)?)?;
/// let (solver, t_perm) = (Solver::new(&cube), "R U R' U' R' F R2 U' R' U' R U R' F'".parse::<Alg>()?);
/// assert_eq!(solver.solve(&t_perm)?.cost(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [perimeter]: quarterturn_core::glossary#perimeter
/// [pattern databases]: quarterturn_core::glossary#pattern-database
#[derive(Debug)]
#[must_use]
pub struct Solver {
    puzzle: Twisty,
    /// The moves that make the goals, if those are a subgroup.
    subgroup: Option<MoveSet>,
    /// The puzzle's own, or one that has those moves too.
    model: Arc<Model>,
    tables: Tables,
    orders: Orders,
    cache: TableCache,
    limits: Limits,
    engine: OnceLock<Box<dyn Engine>>,
    phases: OnceLock<Phases>,
}

impl Solver {
    /// A solver with the default limits, which keeps its tables in memory.
    pub fn new(puzzle: &Twisty) -> Self {
        Self {
            puzzle: puzzle.clone(),
            subgroup: None,
            model: Arc::clone(&puzzle.0.model),
            tables: Tables::Auto,
            orders: Orders::One,
            cache: TableCache::in_memory(),
            limits: Limits::new(),
            engine: OnceLock::new(),
            phases: OnceLock::new(),
        }
    }

    /// Takes as its goals all the positions that the moves in `list` make of the puzzle's goal.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let cube = Twisty::new(&Definition::cube(3)?)?;
    /// let first_phase = Solver::new(&cube).to_subgroup("U, D, R2, L2, F2, B2")?;
    /// assert_eq!(first_phase.solve("U F2 D R F".parse::<Alg>()?)?.cost(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown.
    pub fn to_subgroup(self, list: &str) -> Result<Self, InputError> {
        let (parts, chosen) = (self.puzzle.parts(), &*self.puzzle.0);
        // Without illegal positions, a turn and its inverse make all of its powers.
        let metric =
            if parts.bans.is_empty() { crate::TurnMetric::Turns } else { chosen.moves.metric };
        let subgroup = MoveSet::listed(parts, list, metric)?;
        let model = Arc::new(Model::new(parts, &chosen.goal, &[&chosen.moves, &subgroup]));
        Ok(Self { subgroup: Some(subgroup), model, engine: OnceLock::new(), ..self })
    }

    /// Sets when tables are built.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, engine: OnceLock::new(), ..self }
    }

    /// Sets how the orders of commuting moves are counted and listed.
    pub fn orders(self, orders: Orders) -> Self {
        Self { orders, ..self }
    }

    /// Sets where the tables that take long to build are kept.
    pub fn cache(self, cache: &TableCache) -> Self {
        Self { cache: cache.clone(), engine: OnceLock::new(), phases: OnceLock::new(), ..self }
    }

    /// Sets the limits of each call.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A shortest solution.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if there is none, the scramble does not suit the puzzle, or a limit is passed.
    pub fn solve(&self, scramble: impl Into<Scramble>) -> Result<Solution<Move>, SolveError> {
        let (start, limits) = self.begin(scramble.into())?;
        Ok(self.engine(&limits)?.solve(&start, limits)?)
    }

    /// The number of shortest solutions. Those that differ only in the order of commuting moves count
    /// as one, unless you set [`orders`](Self::orders).
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, scramble: impl Into<Scramble>) -> Result<Count, SolveError> {
        let (start, limits) = self.begin(scramble.into())?;
        Ok(self.engine(&limits)?.count(&start, self.orders, limits)?)
    }

    /// Every shortest solution, lazily. If a limit stops the listing, its last item says so.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), which it begins with.
    pub fn solutions<S: Into<Scramble>>(
        &self,
        scramble: S,
    ) -> Result<impl Iterator<Item = Result<Solution<Move>, Stopped>> + use<'_, S>, SolveError>
    {
        let (start, limits) = self.begin(scramble.into())?;
        Ok(self.engine(&limits)?.solutions(&start, self.orders, limits)?)
    }

    /// The `count` shortest solutions, past the optimum if need be. None has moves that could be merged,
    /// and none goes on after it has reached a goal.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let two_faces = Twisty::builder(&Definition::cube(3)?).moves("R U").build()?;
    /// let found = Solver::new(&two_faces).shortest("R U R' U R U2 R'".parse::<Alg>()?, 2)?;
    /// assert!(found[0].cost() == 7 && found[1].cost() > 7 && !found[1].is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn shortest(
        &self,
        scramble: impl Into<Scramble>,
        count: usize,
    ) -> Result<Vec<Solution<Move>>, SolveError> {
        let (start, limits) = self.begin(scramble.into())?;
        Ok(self.engine(&limits)?.shortest(&start, count, self.orders, limits)?)
    }

    /// Some solution, for a puzzle that is too large to solve optimally.
    ///
    /// It goes through a short chain of subgroups, if it finds one whose phases are all quick. On the
    /// 3x3x3 that is Kociemba's, and gives about 23 moves. Otherwise it puts one piece after another in
    /// its place, which takes some hundreds of moves on a megaminx. It goes all the way to the puzzle's
    /// goal, even where a subgroup would do.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), and if the puzzle's group is too large to work with.
    pub fn solve_any(&self, scramble: impl Into<Scramble>) -> Result<Solution<Move>, SolveError> {
        let (scramble, limits) = (scramble.into(), self.limits.clone().started());
        let position = self.puzzle.start(&scramble)?;
        let solve = || {
            let start = self.puzzle.0.model.colours(self.puzzle.parts(), &position)?;
            if self.phases.get().is_none() {
                let phases = Phases::new(&self.puzzle, &self.cache, &limits)?;
                self.phases.get_or_init(|| phases);
            }
            self.phases.get().expect("it was just set").solve(&self.puzzle, &start, &limits)
        };
        match solve() {
            // The subgroup may have moves that the solution may not use.
            Err(SolveError::Unsolvable(_)) if self.subgroup.is_some() => self.solve(scramble),
            outcome => outcome,
        }
    }

    /// Moves that lead from the goal to a random position, with each position as likely as any other.
    ///
    /// # Errors
    ///
    /// As for [`solve_any`](Self::solve_any).
    pub fn scramble(&self, rng: &mut impl Rng) -> Result<Vec<Move>, SolveError> {
        let position = self.puzzle.random_position(rng, &self.limits)?;
        let solution = self.solve_any(&position)?;
        Ok(solution.moves().iter().rev().map(|&mv| self.puzzle.inverse(&position, mv)).collect())
    }

    /// The tables that it has now. It builds the first ones, if no search has.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, or a planned pattern is another puzzle's.
    pub fn plan(&self) -> Result<Plan, SolveError> {
        let limits = self.limits.clone().started();
        Ok(self.engine(&limits)?.plan(&limits)?)
    }

    /// The colours of `scramble`, once it is known to be solvable, and the limits of the call.
    fn begin(&self, scramble: Scramble) -> Result<(Colours, Limits), SolveError> {
        let limits = self.limits.clone().started();
        let start = self.model.colours(self.puzzle.parts(), &self.puzzle.start(&scramble)?)?;
        if self.is_made_by_own_moves(&scramble) {
            return Ok((start, limits));
        }
        match self.model.reach(&limits).and_then(|reach| reach.contains(&start, &limits)) {
            Ok(false) => Err(Unsolvable::Unreachable.into()),
            Err(GroupError::Stopped(stopped))
                if !matches!(stopped.reason(), StopReason::Memory { .. }) =>
            {
                Err(stopped.into())
            }
            // A group that is too large to ask may still have an easy position.
            Ok(true) | Err(_) => Ok((start, limits)),
        }
    }

    /// Such a scramble is solvable, and on a large puzzle it would take long to work that out.
    fn is_made_by_own_moves(&self, scramble: &Scramble) -> bool {
        let (parts, chosen) = (self.puzzle.parts(), &*self.puzzle.0);
        let Some(alg) = scramble.moves().filter(|_| chosen.origin == chosen.goal) else {
            return false;
        };
        let mut is_own = parts.bans.is_empty() || chosen.moves.metric == crate::TurnMetric::Turns;
        let read = alg.for_each_word(&mut |word, _| {
            is_own &=
                parts.powers(word)?.iter().all(|&power| chosen.moves.spell(parts, power).is_some());
            Ok(())
        });
        read.is_ok() && is_own
    }

    fn engine(&self, limits: &Limits) -> Result<&dyn Engine, SolveError> {
        if let Some(engine) = self.engine.get() {
            return Ok(&**engine);
        }
        let Self { puzzle, model, subgroup, cache, .. } = self;
        let problem = Problem {
            parts: puzzle.parts(),
            model,
            moves: &puzzle.0.moves,
            subgroup: subgroup.as_ref(),
            cache,
        };
        let engine = problem.engine(Timing::Asked(&self.tables), limits)?;
        Ok(&**self.engine.get_or_init(|| engine))
    }
}
