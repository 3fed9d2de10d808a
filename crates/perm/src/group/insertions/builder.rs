//! Describing a puzzle, and dividing it into stages and a core.

use std::fmt;

use quarterturn_core::Cost;
use quarterturn_core::control::{Limits, Stopped};
use quarterturn_search::TableCache;

use super::Insertions;
use super::abelian::Abelian;
use super::board::Board;
use super::core::Core;
use super::discovery::find_cycles;
use super::found::{Cycle, Wanted};
use super::stage::{Stage, factors};
use super::turns::Turns;
use crate::budget::Budget;
use crate::group::check_degree;
use crate::{GroupError, Perm};

/// A chain solves orbits of this many bits in few moves, and is soon found. Rubik's cube has about so many.
const CORE_BITS: f64 = 76.5;

/// Signs that come with those orbits may add some more.
const SPARE_BITS: f64 = 8.0;

/// Describes a puzzle to [`Insertions`], which has an example.
#[must_use]
pub struct InsertionsBuilder<'a> {
    generators: Vec<Perm>,
    goal: Vec<usize>,
    costs: Box<dyn Fn(usize, i64) -> Cost + 'a>,
    cache: TableCache,
    limits: Limits,
    pub(in crate::group) may_use_chain: bool,
}

impl<'a> InsertionsBuilder<'a> {
    pub(super) fn new(generators: Vec<Perm>, goal: Vec<usize>) -> Self {
        let (costs, cache) = (Box::new(|_, _| 1), TableCache::in_memory());
        Self { generators, goal, costs, cache, limits: Limits::new(), may_use_chain: true }
    }

    /// Sets what each turn costs. It is asked about each power as the one nearest to 0, and a cost of 0 counts as 1.
    /// By default every power costs 1, so a half turn is one turn.
    pub fn costs(self, cost: impl Fn(usize, i64) -> Cost + 'a) -> Self {
        Self { costs: Box::new(cost), ..self }
    }

    /// Sets where the chain for the first orbits is kept.
    pub fn cache(self, cache: &TableCache) -> Self {
        Self { cache: cache.clone(), ..self }
    }

    /// Sets the limits of [`build`](Self::build) alone. Tables are smaller under a memory budget of less than 1 GiB.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Finds the pieces and their 3-cycles, and builds the tables. Minkwitz's table waits for the first position that
    /// needs it, so a group that is too large for one is refused only then.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a generator moves a point that has no colour, there are over 65,536 points or 16,384
    /// generators, or a limit is passed.
    pub fn build(self) -> Result<Insertions, GroupError> {
        let degree = self.goal.len();
        check_degree(degree)?;
        if let Some(needed) =
            self.generators.iter().map(Perm::degree).max().filter(|&it| it > degree)
        {
            return Err(GroupError::OutsideDegree { needed, degree });
        }
        let mut limits = self.limits.clone().depth(None).nodes(None).started();
        let (turns, rows) =
            Turns::new(&self.generators, degree, &*self.costs, &Budget::new(&limits))?;
        let mut board = Board::new(&turns, &rows, &self.goal, &Budget::new(&limits))?;
        drop(rows);

        let (mut stages, mut may_keep_back) = (Vec::new(), self.may_use_chain);
        loop {
            let budget = Budget::new(&limits).holding(board.bytes())?;
            let abelian = Abelian::new(&turns, &board, &budget)?;
            let mut core = Core::new(&turns, &board, &abelian.others);
            // A chain for the whole puzzle is another solver, which is the caller's to try.
            let may_use_chain = self.may_use_chain
                && core.len() > 0
                && (!stages.is_empty() || core.len() < board.len());
            let is_small = bits(&board, &abelian.others) <= CORE_BITS + SPARE_BITS;
            let has_tried_chain = may_use_chain && is_small;
            if core.len() == 0
                || has_tried_chain && core.find_chain(&turns, &self.cache, budget.limits())?
            {
                return Ok(Insertions { degree, turns, stages, board, core, abelian });
            }
            let mut cycles = cheapest_cycles(&turns, &board, &budget)?;
            if may_keep_back && !has_tried_chain {
                may_keep_back = !keep_back(&turns, &board, &abelian.others, &mut cycles);
            }
            let factors = factors(&turns, &board, &cycles, budget.limits())?;
            if factors.is_empty() {
                if may_use_chain && !is_small {
                    core.find_chain(&turns, &self.cache, budget.limits())?;
                }
                return Ok(Insertions { degree, turns, stages, board, core, abelian });
            }
            let (stage, inner) = Stage::new(&turns, board, factors, &limits)?;
            (board, limits) = (inner, limits.reserve(stage.bytes()));
            stages.push(stage);
        }
    }
}

fn bits(board: &Board, orbits: &[usize]) -> f64 {
    orbits.iter().map(|&orbit| board.orbits[orbit].bits(&board.goal)).sum()
}

/// For each orbit, its 3-cycles if they are among the cheapest. Tiny orbits come last, since they would take a stage
/// for themselves and are better left to the core.
fn cheapest_cycles(
    turns: &Turns,
    board: &Board,
    budget: &Budget,
) -> Result<Vec<Vec<Cycle>>, Stopped> {
    let cycles = find_cycles(turns, board, Wanted::Cheapest { pieces: 5 }, budget)?;
    let has_tiny = board.orbits.iter().any(|orbit| (3..5).contains(&orbit.pieces()));
    if has_tiny && cycles.iter().all(Vec::is_empty) {
        return find_cycles(turns, board, Wanted::Cheapest { pieces: 3 }, budget);
    }
    Ok(cycles)
}

/// Takes the `cycles` from some of the `orbits`, so that those join the core, and says whether it did. They are the
/// ones that the fewest generators move, since the other generators stay free for the rest.
fn keep_back(turns: &Turns, board: &Board, orbits: &[usize], cycles: &mut [Vec<Cycle>]) -> bool {
    let (mut core, mut others): (Vec<_>, Vec<_>) =
        orbits.iter().partition(|&&orbit| cycles[orbit].is_empty());
    let (movers, before) = (board.movers(turns), core.len());
    others.sort_by_key(|&orbit| movers[orbit]);
    // The stage needs one.
    others.pop();
    for orbit in others {
        if bits(board, &core) + bits(board, &[orbit]) > CORE_BITS {
            break;
        }
        core.push(orbit);
        cycles[orbit].clear();
    }
    core.len() > before
}

impl fmt::Debug for InsertionsBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InsertionsBuilder({:?} to {:?})", self.generators, self.goal)
    }
}
