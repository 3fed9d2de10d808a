//! One interface to the searches that suit different boards and metrics.

use std::fmt::Debug;

use quarterturn_core::{Heuristic, Pruner, Puzzle, UnitCost};
use quarterturn_search::{Count, Factor, IdaStar, Limits, Solution, Stopped, Unsolved, Weighted};

use crate::grid::Direction;
use crate::sliding::tiles::sealed::Storage;
use crate::sliding::{Board, Moves, Tiles};

pub(super) type Listing<'a> =
    Box<dyn Iterator<Item = Result<Solution<Direction>, Stopped>> + Send + 'a>;

/// Boards given to an engine are solvable.
pub(super) trait Engine: Debug + Send + Sync {
    /// A solution of the board that is nearest to the goal. With a `factor`, any that is at most
    /// that many times as long.
    fn solve(
        &self,
        boards: &[Board],
        factor: Option<Factor>,
        limits: Limits,
    ) -> Result<Solution<Direction>, Unsolved>;

    fn count(&self, board: &Board, limits: Limits) -> Result<Count, Unsolved>;

    fn solutions(&self, board: &Board, limits: Limits) -> Result<Listing<'_>, Unsolved>;
}

/// Runs `search`, with its `heuristic` multiplied by `factor` if there is one.
pub(super) fn weighted<P: Puzzle, H: Heuristic<P>, R: Pruner<P>>(
    search: IdaStar<P, &H, UnitCost, R>,
    heuristic: &H,
    starts: &[P::State],
    factor: Option<Factor>,
) -> Result<(usize, Solution<P::Move>), Unsolved> {
    let Some(factor) = factor else { return search.solve_nearest(starts) };
    let outcome = search.heuristic(Weighted::new(heuristic, factor)).solve_nearest(starts);
    outcome.map_err(|unsolved| match unsolved {
        Unsolved::Stopped(stopped) => factor.unweighted(stopped).into(),
        Unsolved::Unsolvable => unsolved,
    })
}

/// IDA\* on a puzzle whose states are boards.
#[derive(Debug)]
pub(super) struct Direct<P, H, R> {
    pub(super) puzzle: P,
    pub(super) heuristic: H,
    pub(super) pruner: R,
}

impl<P: Puzzle, H: Heuristic<P>, R> Direct<P, H, R> {
    fn search(&self, limits: Limits) -> IdaStar<'_, P, &H, UnitCost, &R> {
        IdaStar::new(&self.puzzle).heuristic(&self.heuristic).pruner(&self.pruner).limits(limits)
    }
}

fn spelt<Move: Copy>(solution: Solution<Move>) -> Solution<Direction>
where
    Moves: FromIterator<Move>,
{
    let moves: Moves = solution.moves().iter().copied().collect();
    Solution::new(moves.into(), solution.cost(), solution.effort())
}

impl<P, H, R> Engine for Direct<P, H, R>
where
    P: Puzzle<State: Tiles> + Debug + Send,
    H: Heuristic<P> + Debug + Send,
    R: Pruner<P> + Debug + Send,
    Moves: FromIterator<P::Move>,
{
    fn solve(
        &self,
        boards: &[Board],
        factor: Option<Factor>,
        limits: Limits,
    ) -> Result<Solution<Direction>, Unsolved> {
        let starts: Vec<_> = boards.iter().map(P::State::from_board).collect();
        Ok(spelt(weighted(self.search(limits), &self.heuristic, &starts, factor)?.1))
    }

    fn count(&self, board: &Board, limits: Limits) -> Result<Count, Unsolved> {
        self.search(limits).count(&P::State::from_board(board))
    }

    fn solutions(&self, board: &Board, limits: Limits) -> Result<Listing<'_>, Unsolved> {
        let listing = self.search(limits).solutions(&P::State::from_board(board));
        Ok(Box::new(listing.map(|solution| solution.map(spelt))))
    }
}
