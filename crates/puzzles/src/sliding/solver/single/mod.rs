//! Optimal solving in moves of single tiles: choosing and building what guides the search.

mod catalogue;
mod databases;
mod partition;
mod sums;
mod weighted;

use std::sync::Arc;

use quarterturn_search::meta::{self, Bounds, Planner};
use quarterturn_search::{Catalogue, Limits, Stopped};

use self::catalogue::{GROUPS, ManyDeals, TILES};
pub use self::databases::{PatternDatabases, Projections};
use self::sums::{Sums, in_one_bit};
use self::weighted::WeightedSums;
use super::Tables;
use super::engine::{Engine, on_boards};
use super::weights::{ByWeight, Weights};
use crate::error::unlearnt;
use crate::placement::Placements;
use crate::sliding::{Board, Packed25, Sliding, Tiles};

/// The length of the move sequences that pruning is learnt from. A longer one saves a few percent
/// of the nodes, and loses as much to cache misses.
const PRUNING_LENGTH: u32 = 11;

/// Past 16 cells, a search that wants large tables repays two more seconds of learning.
const LONG_PRUNING_LENGTH: u32 = 13;

/// About what an automaton takes when memory is short.
const AUTOMATON_BYTES: u64 = 1 << 19;

/// The search with tables of at most `N` groups. It is `None` if a board of over 16 cells has no
/// memory for any: the smallest take 9 MB, and an easy board needs none.
pub(super) fn engine<S: Tiles, const N: usize>(
    goal: &Board,
    tables: Tables,
    limits: &Limits,
) -> Result<Option<Engine>, Stopped> {
    let (sums, is_wide) = (Sums::<N>::new(goal, tables, limits), goal.size.cell_count() > 16);
    if is_wide && !fits(&sums.planner, sums.ranking_bytes, limits) {
        return Ok(None);
    }
    let length =
        if is_wide && tables == Tables::Large { LONG_PRUNING_LENGTH } else { PRUNING_LENGTH };
    pruned::<S>(goal, (sums.planner, sums.ranking_bytes), length, limits).map(Some)
}

/// The search with a catalogue of deals, if large tables are wanted, the board has one, and it fits the memory.
pub(super) fn catalogue_engine(
    goal: &Board,
    tables: Tables,
    limits: &Limits,
) -> Result<Option<Engine>, Stopped> {
    let Some(deals) = (tables == Tables::Large).then(|| ManyDeals::new(goal)).flatten() else {
        return Ok(None);
    };
    let planner = Planner::<Catalogue<_, GROUPS>>::catalogues_by::<Sliding, _>([deals], in_one_bit)
        .at_once(u64::MAX);
    let (planner, ranking_bytes) = (planner.lookups::<1>(), Placements::bytes(goal.size, TILES));
    // The tables leave no room in the processor's cache for a longer automaton.
    let engine =
        |planner| pruned::<Packed25>(goal, (planner, ranking_bytes), PRUNING_LENGTH, limits);
    Some(planner).filter(|planner| fits(planner, ranking_bytes, limits)).map(engine).transpose()
}

fn fits<H, const N: usize>(planner: &Planner<H, N>, ranking_bytes: u64, limits: &Limits) -> bool {
    let left = limits.clone().reserve(ranking_bytes + AUTOMATON_BYTES);
    planner.plan(&left).is_ok_and(|plan| plan.building_bytes() <= left.memory_budget())
}

/// The search with these `tables`, whose rankings take so many bytes, and pruning of this `length`.
fn pruned<S: Tiles>(
    goal: &Board,
    (tables, ranking_bytes): (
        impl Bounds<Sliding<S>, Heuristic: Send> + Send + Sync + 'static,
        u64,
    ),
    length: u32,
    limits: &Limits,
) -> Result<Engine, Stopped> {
    let puzzle = Sliding::<S>::fitting(goal);
    let solver = meta::Solver::new(&puzzle).holding(ranking_bytes).limits(limits.clone());
    let solver = solver.learn_pruning(&S::from_board(goal), |state| state.blank().index(), length);
    Ok(on_boards(solver.map_err(unlearnt)?.tables(tables).depth_first()))
}

/// The search for tiles that have weights, unless there is no memory for its tables. It learns no
/// pruning, since which of two ways to a board is the cheaper depends on the tiles that they move. One
/// state type serves every size, so that the search is compiled once.
pub(super) fn weighted_engine(
    goal: &Board,
    weights: &Weights,
    tables: Tables,
    limits: &Limits,
) -> Result<Option<Engine>, Stopped> {
    let deal = |transposed| WeightedSums::new(goal, weights, tables, transposed, limits);
    let (Some(rows), Some(columns)) = (deal(false)?, deal(true)?) else { return Ok(None) };
    let puzzle = Sliding::<Packed25>::fitting(goal);
    let metric = ByWeight { puzzle: puzzle.clone(), weights: weights.clone() };
    let solver = meta::Solver::new(&puzzle).metric(metric).holding(rows.bytes + columns.bytes);
    let solver = solver.heuristic(Arc::new(rows)).heuristic(Arc::new(columns));
    Ok(Some(on_boards(solver.reversible().depth_first())))
}
