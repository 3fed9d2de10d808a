//! Optimal solving in the multi-tile metric.

mod lines;
mod pattern;
pub(super) mod tableless;

use std::fmt;
use std::sync::Arc;

use quarterturn_core::Cost;
use quarterturn_search::meta::{self, Planner, SolverError};
use quarterturn_search::{
    Automaton, Count, Effort, Factor, Guarantee, Limits, Monitor, PatternDatabase, Solution,
    StopReason, Stopped, TableCache, TableError, Task,
};

use self::lines::{Line, Lined, Lines, Turn};
use self::pattern::{Layouts, View};
use super::Tables;
use super::engine::{DepthFirst, Engine, Listing};
use crate::grid::{Cell, Direction, Isometry};
use crate::placement::MAX_PIECES;
use crate::pruning::learn;
use crate::sliding::Board;

/// Pruning is learnt from about this many sequences from each line.
const SEQUENCES: u32 = 30_000;

type Views = Planner<PatternDatabase<Lines, View>>;

/// A run moves tiles of several groups, so tables do not add, and the heuristic is the greatest of
/// four.
pub(super) struct Guide {
    goal: Board,
    puzzle: Lines,
    views: Views,
    /// What numbering their states takes.
    ranking_bytes: u64,
    automaton: Automaton<Lined, Turn>,
}

impl Guide {
    pub(super) fn new(
        goal: &Board,
        tables: Tables,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let (size, puzzle) = (goal.size, Lines::new(goal));
        // Four tables of two bits a state, and five bits a state more to build the last.
        let most = tables.run_states().min(limits.memory_budget() / 2);
        let sizes = 1..=(size.cell_count() / 2 + 1).min(MAX_PIECES);
        let (mut views, mut ranking_bytes) = (Vec::new(), 0);
        for pieces in sizes.take_while(|&n| n == 1 || Layouts::state_count(size, n) <= most) {
            let layouts = Arc::new(Layouts::new(size, pieces));
            ranking_bytes += layouts.bytes();
            for (homes, transposed) in patterns(goal, pieces) {
                let tiles = homes.iter().map(|home| goal.tiles[home.index()]).collect();
                views.push(View::new(&puzzle, &layouts, tiles, transposed));
            }
        }
        let views = Planner::patterns(views).at_once(u64::MAX).cache(cache);

        let branching = (size.width - 1) * (size.height - 1);
        let length = 2 * SEQUENCES.ilog(branching.max(2));
        let line = |state: &Lined| state.line.0.into();
        let limits = limits.clone().reserve(ranking_bytes);
        let automaton = learn(&puzzle, &puzzle.goals[0], line, length, &limits)?;
        Ok(Self { goal: goal.clone(), puzzle, views, ranking_bytes, automaton })
    }

    fn search(&self, limits: Limits) -> DepthFirst<'_, Lines, &Views, &Automaton<Lined, Turn>> {
        let solver = meta::Solver::new(&self.puzzle).tables(&self.views).pruner(&self.automaton);
        solver.depth_first().limits(limits)
    }

    /// A search's turns as tiles' moves. There is one more run than there are turns.
    fn spelt(&self, board: &Board, line: Line, turns: Solution<Turn>) -> Solution<Direction> {
        let moves = Lines::spell(board, line, turns.moves(), &self.goal);
        let runs = moves.chunk_by(PartialEq::eq).count();
        turns.translated(moves, runs as Cost)
    }

    /// The starts of the optimal solutions of `board`, and limits that admit no longer ones.
    fn optimal_starts(
        &self,
        board: &Board,
        limits: Limits,
    ) -> Result<(Vec<Lined>, Limits), SolverError> {
        let runs = self.solve(std::slice::from_ref(board), Factor::ONE, limits.clone())?.cost();
        let limits = limits.depth(runs.saturating_sub(1));
        let mut starts = Vec::new();
        for start in Lined::both(board).into_iter().take(if runs == 0 { 1 } else { 2 }) {
            match self.search(limits.clone()).solve(&start) {
                Err(SolverError::Stopped(stopped)) if stopped.reason() == StopReason::Depth => {}
                outcome => starts.push(outcome.map(|_| start).map_err(in_runs)?),
            }
        }
        Ok((starts, limits))
    }
}

impl Engine for Guide {
    fn solve(
        &self,
        boards: &[Board],
        factor: Factor,
        limits: Limits,
    ) -> Result<Solution<Direction>, SolverError> {
        if boards.contains(&self.goal) {
            return Ok(
                Solution::new(Vec::new(), 0, Effort::default()).with_guarantee(Guarantee::Optimal)
            );
        }
        Monitor::new(&limits, Task::Search).reach(1)?;
        let starts: Vec<_> = boards.iter().flat_map(Lined::both).collect();
        let turns = limits.depth_budget().map(|runs| runs - 1);
        let search = self.search(limits.depth(turns));
        let (start, turns) = search.within(factor).solve_nearest(&starts).map_err(in_runs)?;
        Ok(self.spelt(&boards[start / 2], starts[start].line, turns))
    }

    fn count(&self, board: &Board, limits: Limits) -> Result<Count, SolverError> {
        let (starts, limits) = self.optimal_starts(board, limits)?;
        starts.iter().try_fold(Count::new(0, 0, Effort::default()), |sum, start| {
            let count = self.search(limits.clone()).count(start).map_err(in_runs)?;
            let runs = count.cost() + Cost::from(*board != self.goal);
            Ok(Count::new(sum.solutions() + count.solutions(), runs, sum.effort() + count.effort()))
        })
    }

    fn solutions(&self, board: &Board, limits: Limits) -> Result<Listing<'_>, SolverError> {
        let (starts, limits) = self.optimal_starts(board, limits)?;
        let mut listings = Vec::new();
        for start in starts {
            let board = board.clone();
            let spelt = move |turns| self.spelt(&board, start.line, turns);
            let listing = self.search(limits.clone()).solutions(&start).map_err(in_runs)?;
            listings.push(listing.map(move |turns| turns.map(&spelt).map_err(one_more)));
        }
        Ok(Box::new(listings.into_iter().flatten()))
    }

    fn prepare(&self, limits: &Limits) -> Result<(), TableError> {
        self.views.prepare(limits).map(drop)
    }

    fn table_bytes(&self) -> u64 {
        self.views.memory()
    }

    fn other_bytes(&self) -> u64 {
        self.ranking_bytes + self.automaton.memory()
    }
}

fn one_more(stopped: Stopped) -> Stopped {
    stopped.with_lower_bound(stopped.lower_bound() + 1)
}

fn in_runs(error: SolverError) -> SolverError {
    match error {
        SolverError::Stopped(stopped) if stopped.task() == Task::Search => one_more(stopped).into(),
        other => other,
    }
}

/// The homes of each view's tiles, and whether it is transposed: the last and the first tiles along
/// the rows, and the same along the columns, counted from the blank's corner. On a square those
/// share their tables.
fn patterns(goal: &Board, pieces: usize) -> [(Vec<Cell>, bool); 4] {
    let size = goal.size;
    let towards_blank = Isometry::towards_first_cell(size, goal.blank);
    [(false, true), (true, true), (false, false), (true, false)].map(|(transpose, is_last)| {
        let mut homes: Vec<_> = size.cells().filter(|&cell| cell != goal.blank).collect();
        homes.sort_by_key(|&cell| Isometry { transpose, ..towards_blank }.cell(size, cell));
        let skipped = if is_last { homes.len() - pieces } else { 0 };
        (homes[skipped..][..pieces].to_vec(), transpose && size.width == size.height)
    })
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide").field("goal", &self.goal).finish_non_exhaustive()
    }
}
