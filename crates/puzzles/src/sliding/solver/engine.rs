//! Choosing the search that suits a goal, a metric and the tables that can be had.

use std::sync::Arc;

use quarterturn_core::{FnHeuristic, Metric, NoSymmetry, Pruner, Puzzle};
use quarterturn_search::meta::{self, AnySolver, Bounds};
use quarterturn_search::{Limits, Stopped};

use super::multi::tableless::{RunsNeeded, TakeTurns};
use super::weights::{ByWeight, Weights};
use super::{Tables, multi, single, tables};
use crate::grid::Direction;
use crate::sliding::tiles::Storage;
use crate::sliding::{
    Board, LinearConflicts, Moves, MultiTile, Packed16, Packed25, Sliding, TileMetric, Tiles,
};

/// It is asked about solvable boards, and solves the one that is nearest to the goal.
pub(super) type Engine = AnySolver<Vec<Board>, Direction>;

/// A search that is set up when it is first asked. There are `weights` only in moves of single tiles.
pub(super) fn lazy_engine(
    goal: &Board,
    metric: TileMetric,
    weights: Option<Weights>,
    tables: Tables,
) -> Engine {
    let goal = goal.clone();
    AnySolver::lazy(move |limits| {
        let with_tables = with_tables(&goal, metric, weights.as_ref(), tables, limits)?;
        Ok(with_tables.unwrap_or_else(|| tableless(&goal, metric, weights.clone())))
    })
}

fn with_tables(
    goal: &Board,
    metric: TileMetric,
    weights: Option<&Weights>,
    tables: Tables,
    limits: &Limits,
) -> Result<Option<Engine>, Stopped> {
    match (weights, metric) {
        _ if !tables::exist_for(goal.size) => Ok(None),
        (Some(weights), _) => single::weighted_engine(goal, weights, tables, limits),
        (None, TileMetric::Multi) => multi::engine(goal, tables, limits).map(Some),
        (None, TileMetric::Single) if goal.size.cell_count() <= Packed16::MAX_CELLS => {
            single::engine::<Packed16, 3>(goal, tables, limits)
        }
        (None, TileMetric::Single) => single::engine::<Packed25, 5>(goal, tables, limits),
    }
}

/// The search that needs no set-up.
pub(super) fn tableless(goal: &Board, metric: TileMetric, weights: Option<Weights>) -> Engine {
    let puzzle = Sliding::<Board>::fitting(goal);
    match (weights, metric) {
        (Some(weights), _) => {
            let metric = ByWeight { puzzle: puzzle.clone(), weights: weights.clone() };
            let manhattan = FnHeuristic(move |board: &Board| weights.manhattan(board));
            let solver = meta::Solver::new(&puzzle).metric(metric).heuristic(manhattan);
            on_boards(solver.reversible().depth_first())
        }
        (None, TileMetric::Single) => {
            let solver =
                meta::Solver::new(&puzzle).heuristic(Arc::new(LinearConflicts::new(&puzzle)));
            on_boards(solver.reversible().depth_first())
        }
        (None, TileMetric::Multi) => {
            let puzzle = MultiTile::new(puzzle);
            let solver = meta::Solver::new(&puzzle).heuristic(Arc::new(RunsNeeded::new(goal)));
            on_boards(solver.pruner(Arc::new(TakeTurns)).depth_first())
        }
    }
}

/// A solver whose states are boards, as one that answers with a move for each tile.
pub(super) fn on_boards<P, B, M, R>(solver: meta::Solver<P, B, M, R, NoSymmetry, true>) -> Engine
where
    P: Puzzle<State: Tiles> + Clone + Send + 'static,
    B: Bounds<P, Heuristic: Send> + Send + Sync + 'static,
    M: Metric<P> + Clone + Send + 'static,
    R: Pruner<P, M> + Clone + Send + 'static,
    Moves: FromIterator<P::Move>,
{
    solver.into_any(
        |boards: &Vec<Board>| boards.iter().map(Storage::from_board).collect(),
        |_, _, moves| moves.iter().copied().collect::<Moves>().into(),
    )
}
