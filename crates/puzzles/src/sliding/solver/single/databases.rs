//! The solver's heuristic, for searches of your own.

use quarterturn_core::{Cost, Heuristic, Profile, SampledMove, Screen, Transition};
use quarterturn_search::meta::Lookups;
use quarterturn_search::{Additive, Limits, SolveError, StopReason, TableCache};

use super::super::tables::{self, Tables};
use super::partition::Groups;
use super::sums::{LOOKUPS, Sums};
use crate::Unsuitable;
use crate::grid::Direction;
use crate::sliding::{Packed25, Sliding, Tiles, Unsolvable};

/// Enough groups for any board that has tables.
type AnySums = Lookups<Additive<Groups, 5>, LOOKUPS>;

/// The heuristic of [`Solver`](crate::sliding::Solver) in moves of single tiles: the greater of two
/// sums of zero-aware pattern databases. Clones share the tables.
///
/// ```
/// use quarterturn::search::{Limits, TableCache};
/// use quarterturn::sliding::{Manhattan, PatternDatabases, Sliding, Tables};
/// use quarterturn::Heuristic;
///
/// let puzzle: Sliding = Sliding::new(&"1 2 3 4 5 6 7 8 0".parse()?)?;
/// let databases = PatternDatabases::new(&puzzle, Tables::Small, &TableCache::in_memory(), &Limits::new())?;
/// let state = puzzle.state(&"8 6 7 2 5 4 3 0 1".parse()?)?;
/// assert_eq!((Manhattan::new(&puzzle).estimate(&state), databases.estimate(&state)), (21, 31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternDatabases(AnySums);

/// What [`PatternDatabases`] hands from a state to its children.
#[derive(Clone, Copy, Debug)]
pub struct Projections(<AnySums as Heuristic<Sliding<Packed25>>>::Memo);

impl PatternDatabases {
    /// Builds the tables for the goal of `puzzle`, or takes them from `cache`.
    ///
    /// # Errors
    ///
    /// [`Unsuitable::NoTables`] for a single line or over 25 cells, or [`SolveError::Stopped`].
    pub fn new<S: Tiles>(
        puzzle: &Sliding<S>,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, SolveError<Unsolvable, Unsuitable>> {
        if !tables::exist_for(puzzle.size()) {
            return Err(Unsuitable::NoTables { size: puzzle.size() }.into());
        }
        let limits = limits.clone().started();
        let sums = Sums::new(puzzle.goal(), tables, &limits);
        Ok(Self(sums.planner.cache(cache).build(&limits.reserve(sums.ranking_bytes))?))
    }
}

#[deny(clippy::missing_trait_methods)]
impl<S: Tiles> Heuristic<Sliding<S>> for PatternDatabases {
    type Memo = Projections;

    fn start(&self, state: &S) -> (Projections, Cost) {
        let (memo, estimate) = Heuristic::<Sliding<S>>::start(&self.0, state);
        (Projections(memo), estimate)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Projections, parent: &S, mv: Direction, child: &S) {
        Heuristic::<Sliding<S>>::advance(&self.0, &mut memo.0, parent, mv, child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Projections) -> Cost {
        Heuristic::<Sliding<S>>::finish(&self.0, &mut memo.0)
    }

    fn estimate(&self, state: &S) -> Cost {
        Heuristic::<Sliding<S>>::estimate(&self.0, state)
    }

    #[inline(always)]
    fn preview(&self, memo: &Projections, parent: &S, mv: Direction) -> Cost {
        Heuristic::<Sliding<S>>::preview(&self.0, &memo.0, parent, mv)
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Projections) {
        Heuristic::<Sliding<S>>::prefetch(&self.0, stage, &memo.0);
    }

    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<Sliding<S>>, Cost)> {
        self.0.screen()
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::TABLES
    }

    #[inline(always)]
    fn stage_count(&self) -> usize {
        Heuristic::<Sliding<S>>::stage_count(&self.0)
    }

    #[inline(always)]
    fn advance_stage(
        &self,
        stage: usize,
        memo: &mut Projections,
        step: Transition<Sliding<S>, Projections>,
    ) {
        let step = step.with_memo(&step.parent_memo.0);
        Heuristic::<Sliding<S>>::advance_stage(&self.0, stage, &mut memo.0, step);
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Projections) -> Cost {
        Heuristic::<Sliding<S>>::finish_stage(&self.0, stage, &mut memo.0)
    }

    fn check(&self, sample: &[SampledMove<Sliding<S>>]) -> Result<(), StopReason> {
        self.0.check(sample)
    }
}
