//! Filling a table a block at a time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::control::Stopped;
use quarterturn_core::{Blocks, ListedGoals, UnitCost};

use super::bitmap::{Bitmap, Shape};
use super::shuffle::{Scratch, Shuffles};
use super::sweep::{Rules, Sweep};

pub(super) fn shape(puzzle: &impl Blocks) -> Shape {
    let blocks = puzzle.block_count().max(1);
    let block_len = usize::try_from(puzzle.rank_count() / blocks).unwrap_or(usize::MAX).max(1);
    Shape { blocks, block_len, interleaved: true }
}

/// Each block of a new layer pulls from the blocks that its moves lead to. A thread writes only
/// the blocks that it was given, so nothing is locked.
pub(super) fn run<P>(
    Rules { puzzle, .. }: Rules<P, UnitCost>,
    sweep: &mut Sweep,
) -> Result<(), Stopped>
where
    P: Blocks + ListedGoals,
{
    let monitor = sweep.monitor;
    let image = |shuffle, index| puzzle.shuffle(shuffle, index);
    let shuffles =
        Shuffles::compile(puzzle.shuffle_count(), sweep.shape.block_len, &image, monitor)?;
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
    shuffles: &Shuffles,
    layer: &Bitmap,
    block: usize,
    words: &mut [u64],
) -> bool {
    let (mut pulled, mut scratch) = (false, Scratch::default());
    for link in puzzle.links(block as u64) {
        let count = layer.count(link.target() as usize);
        if count > 0 {
            shuffles.pull(link, layer.block(link.target() as usize), || count, words, &mut scratch);
            pulled = true;
        }
    }
    pulled
}
