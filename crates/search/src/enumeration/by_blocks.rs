//! Enumeration a block at a time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::{Blocks, ListedGoals, UnitCost};

use super::bitmap::{Bitmap, Shape};
use super::shuffle::Shuffle;
use super::sweep::Sweep;
use crate::control::Stopped;

pub(super) fn shape(puzzle: &impl Blocks) -> Shape {
    let blocks = puzzle.block_count().max(1);
    let block_len = usize::try_from(puzzle.rank_count() / blocks).unwrap_or(usize::MAX).max(1);
    Shape { blocks, block_len, interleaved: true }
}

/// Each block of a new layer pulls from the blocks that its moves lead to. A thread writes only
/// the blocks that it was given, so nothing is locked.
pub(super) fn run<P>(puzzle: &P, _: &UnitCost, sweep: &mut Sweep) -> Result<(), Stopped>
where
    P: Blocks + ListedGoals,
{
    let monitor = sweep.monitor;
    let compile = |number| {
        monitor.charge(0)?;
        Ok(Shuffle::compile(sweep.shape.block_len, |index| puzzle.shuffle(number, index)))
    };
    let shuffles = (0..puzzle.shuffle_count()).map(compile).collect::<Result<Vec<_>, _>>()?;
    let mut layer = sweep.gather(puzzle.goals().map(|goal| puzzle.rank(&goal)))?;
    let mut last = Bitmap::new(sweep.shape, monitor)?;
    let mut found = sweep.settle(&mut layer, 0, |_, _, occupied, _| occupied)?;
    let (mut depth, odd_cycle) = (0, AtomicBool::new(false));
    while found > 0 {
        sweep.close(depth);
        depth += 1;
        monitor.reach(depth)?;
        std::mem::swap(&mut layer, &mut last);
        let wants_bipartite = sweep.wants_bipartite;
        found = sweep.settle(
            &mut layer,
            depth,
            #[inline(always)]
            |block, words, stale, has_unseen| {
                if stale {
                    words.fill(0);
                }
                let check = wants_bipartite && last.count(block) > 0;
                let pulled = (has_unseen || check) && pull(puzzle, &shuffles, &last, block, words);
                if pulled && check && words.iter().zip(last.block(block)).any(|(a, b)| a & b != 0) {
                    odd_cycle.store(true, Relaxed);
                }
                pulled
            },
        )?;
    }
    sweep.odd_cycle = odd_cycle.into_inner();
    Ok(())
}

/// Sets the bits of the states of `block` that have a move into `layer`. Returns whether it did.
#[inline(always)]
fn pull(
    puzzle: &impl Blocks,
    shuffles: &[Shuffle],
    layer: &Bitmap,
    block: usize,
    words: &mut [u64],
) -> bool {
    let mut pulled = false;
    for link in puzzle.links(block as u64) {
        let count = layer.count(link.target() as usize);
        if count > 0 {
            shuffles[link.shuffle()].pull(layer.block(link.target() as usize), count, words);
            pulled = true;
        }
    }
    pulled
}
