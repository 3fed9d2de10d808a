//! One interface to the searches that suit different boards and metrics.

use std::fmt::Debug;

use quarterturn_core::{Heuristic, NoSymmetry, Pruner, Puzzle, UnitCost};
use quarterturn_search::meta::{self, Guide, SolverError};
use quarterturn_search::{Count, Factor, Limits, Solution, Stopped, TableError};

use crate::grid::Direction;
use crate::sliding::tiles::sealed::Storage;
use crate::sliding::{Board, Moves, Tiles};

pub(super) type Listing<'a> =
    Box<dyn Iterator<Item = Result<Solution<Direction>, Stopped>> + Send + 'a>;

/// Boards given to an engine are solvable.
pub(super) trait Engine: Debug + Send + Sync {
    /// A solution that is at most `factor` times as long as that of the board nearest to the goal.
    fn solve(
        &self,
        boards: &[Board],
        factor: Factor,
        limits: Limits,
    ) -> Result<Solution<Direction>, SolverError>;
    fn count(&self, board: &Board, limits: Limits) -> Result<Count, SolverError>;
    fn solutions(&self, board: &Board, limits: Limits) -> Result<Listing<'_>, SolverError>;
    /// Builds or loads the tables that the next search would begin with.
    fn prepare(&self, limits: &Limits) -> Result<(), TableError>;
    /// The bytes of its tables, and of all else that it keeps.
    fn table_bytes(&self) -> u64;
    fn other_bytes(&self) -> u64;
}

pub(super) type DepthFirst<'a, P, G, R> = meta::Solver<'a, P, G, UnitCost, R, NoSymmetry, true>;

/// A search of a puzzle whose states are boards.
pub(super) trait OnBoards: Debug + Send + Sync {
    type Rules: Puzzle<State: Tiles>;
    type Pruning: Pruner<Self::Rules>;

    fn solver(
        &self,
    ) -> DepthFirst<'_, Self::Rules, impl Guide<Self::Rules, Heuristic: Send>, &Self::Pruning>;

    fn prepare_tables(&self, _limits: &Limits) -> Result<(), TableError> {
        Ok(())
    }

    /// The bytes of its tables, and of all else that it keeps.
    fn bytes(&self) -> (u64, u64) {
        (0, 0)
    }
}

/// For a board that is too large for tables.
#[derive(Debug)]
pub(super) struct Tableless<P, H, R> {
    pub(super) puzzle: P,
    pub(super) heuristic: H,
    pub(super) pruner: R,
}

impl<P, H, R> OnBoards for Tableless<P, H, R>
where
    P: Puzzle<State: Tiles> + Debug + Send,
    H: Heuristic<P> + Debug + Send,
    R: Pruner<P> + Debug + Send,
{
    type Rules = P;
    type Pruning = R;

    fn solver(&self) -> DepthFirst<'_, P, impl Guide<P, Heuristic: Send>, &R> {
        meta::Solver::new(&self.puzzle)
            .heuristic(&self.heuristic)
            .pruner(&self.pruner)
            .depth_first()
    }
}

/// `solution` with a move for each tile.
pub(super) fn spelt<Move: Copy>(solution: Solution<Move>) -> Solution<Direction>
where
    Moves: FromIterator<Move>,
{
    let (moves, cost) = (solution.moves().iter().copied().collect::<Moves>(), solution.cost());
    solution.translated(moves.into(), cost)
}

impl<T: OnBoards> Engine for T
where
    Moves: FromIterator<<T::Rules as Puzzle>::Move>,
{
    fn solve(
        &self,
        boards: &[Board],
        factor: Factor,
        limits: Limits,
    ) -> Result<Solution<Direction>, SolverError> {
        let starts: Vec<_> = boards.iter().map(Storage::from_board).collect();
        Ok(spelt(self.solver().within(factor).limits(limits).solve_nearest(&starts)?.1))
    }

    fn count(&self, board: &Board, limits: Limits) -> Result<Count, SolverError> {
        self.solver().limits(limits).count(&Storage::from_board(board))
    }

    fn solutions(&self, board: &Board, limits: Limits) -> Result<Listing<'_>, SolverError> {
        let listing = self.solver().limits(limits).solutions(&Storage::from_board(board))?;
        Ok(Box::new(listing.map(|solution| solution.map(spelt))))
    }

    fn prepare(&self, limits: &Limits) -> Result<(), TableError> {
        self.prepare_tables(limits)
    }

    fn table_bytes(&self) -> u64 {
        self.bytes().0
    }

    fn other_bytes(&self) -> u64 {
        self.bytes().1
    }
}
