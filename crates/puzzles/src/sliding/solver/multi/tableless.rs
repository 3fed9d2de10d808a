//! The multi-tile metric on boards that are too large for tables.

use quarterturn_core::{Cost, Heuristic, Keep, Pruner};

use crate::grid::Direction;
use crate::sliding::{Board, MultiTile, Run, Tile};

/// A run along a row takes at most all of its tiles one cell nearer home, and so for columns. In a
/// shortest solution the two kinds take turns.
#[derive(Debug)]
pub(crate) struct RunsNeeded {
    homes: Vec<(usize, usize)>,
}

impl RunsNeeded {
    pub(crate) fn new(goal: &Board) -> Self {
        let homes = goal.cells_by_tile().into_iter().map(|cell| goal.size.coordinates(cell));
        Self { homes: homes.collect() }
    }
}

impl Heuristic<MultiTile<Board>> for RunsNeeded {
    type Memo = Cost;

    fn start(&self, board: &Board) -> (Cost, Cost) {
        let (mut across, mut down) = (0, 0);
        for (cell, tile) in board.size.cells().zip(&board.tiles).filter(|(_, t)| **t != Tile::BLANK)
        {
            let (here, home) = (board.size.coordinates(cell), self.homes[tile.number()]);
            (across, down) = (across + here.0.abs_diff(home.0), down + here.1.abs_diff(home.1));
        }
        let across = across.div_ceil(board.size.width().max(2) - 1);
        let down = down.div_ceil(board.size.height().max(2) - 1);
        let runs = (2 * across.max(down)).saturating_sub(usize::from(across != down)) as Cost;
        (runs, runs)
    }

    fn advance(&self, runs: &mut Cost, _: &Board, _: Run, child: &Board) {
        *runs = self.estimate(child);
    }

    fn finish(&self, runs: &mut Cost) -> Cost {
        *runs
    }
}

/// Forbids two runs in a row along one line.
#[derive(Debug)]
pub(crate) struct TakeTurns;

impl Pruner<MultiTile<Board>> for TakeTurns {
    type Memo = Option<Direction>;

    fn start(&self, _: &Board, _: Keep) -> Self::Memo {
        None
    }

    fn step(
        &self,
        _: &MultiTile<Board>,
        last: Self::Memo,
        _: &Board,
        run: Run,
    ) -> Option<Self::Memo> {
        let way = run.direction();
        last.is_none_or(|last| last.is_vertical() != way.is_vertical()).then_some(Some(way))
    }
}
