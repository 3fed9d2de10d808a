//! Enumeration one state at a time, over bit arrays.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use quarterturn_core::{Cost, ListedGoals, Metric, Ranked, Reversible};

use super::bitmap::{Bitmap, Shape};
use super::sweep::Sweep;
use crate::bits::ones;
use crate::control::Stopped;
use crate::hardware::{prefetch, share};

const BLOCK_LEN: usize = 4096;

/// Predecessors are ranked and prefetched this many at a time before their bits are read.
const BATCH: usize = 128;

pub(super) fn shape(puzzle: &impl Ranked) -> Shape {
    Shape {
        blocks: puzzle.rank_count().div_ceil(BLOCK_LEN as u64),
        block_len: BLOCK_LEN,
        interleaved: false,
    }
}

/// Dial's algorithm. States one dearer than the layer go straight into a bitmap, which is all that
/// unit costs need. The others wait in lists.
pub(super) fn run<P, M>(puzzle: &P, metric: &M, sweep: &mut Sweep) -> Result<(), Stopped>
where
    P: Ranked + Reversible + ListedGoals,
    M: Metric<P>,
{
    let mut layer = sweep.gather(puzzle.goals().map(|goal| puzzle.rank(&goal)))?;
    let mut next = Bitmap::new(sweep.shape, sweep.monitor)?;
    let mut waiting = BTreeMap::<Cost, Vec<u64>>::new();
    let mut depth = 0;
    loop {
        sweep.monitor.reach(depth)?;
        // Another round follows as long as free moves lead to more states.
        loop {
            waiting.remove(&depth).into_iter().flatten().for_each(|rank| layer.insert(rank));
            sweep.settle(&mut layer, depth, |_, _, occupied, _| occupied)?;
            expand(puzzle, metric, sweep, (&layer, depth), &mut next, &mut waiting)?;
            layer.clear();
            if !waiting.contains_key(&depth) {
                break;
            }
        }
        sweep.close(depth);
        std::mem::swap(&mut layer, &mut next);
        let is_stale = |ranks: &[u64]| ranks.iter().all(|&rank| contains(sweep.seen.words(), rank));
        while let Some(stale) = waiting.first_entry().filter(|entry| is_stale(entry.get())) {
            stale.remove();
        }
        depth = match (layer.occupied_blocks().next(), waiting.first_key_value()) {
            (Some(_), _) => depth + 1,
            (None, Some((&later, _))) => later,
            (None, None) => return Ok(()),
        };
    }
}

/// One thread's findings.
#[derive(Default)]
struct Scout {
    /// Predecessors one dearer than the layer, not yet looked up.
    batch: Vec<u64>,
    /// Unseen predecessors at other depths.
    others: Vec<(Cost, u64)>,
    weighted: bool,
    odd_cycle: bool,
}

/// Finds the unseen predecessors of `layer`.
fn expand<P: Ranked + Reversible>(
    puzzle: &P,
    metric: &impl Metric<P>,
    sweep: &mut Sweep,
    (layer, depth): (&Bitmap, Cost),
    next: &mut Bitmap,
    waiting: &mut BTreeMap<Cost, Vec<u64>>,
) -> Result<(), Stopped> {
    let (monitor, seen, next) = (sweep.monitor, sweep.seen.words(), next.shared());
    let same_layer = sweep.wants_bipartite.then(|| layer.words());
    let listed = AtomicU64::new(waiting.values().map(|ranks| ranks.len() as u64).sum());
    let instructions = monitor.instructions();
    let scouts = share(sweep.threads(), layer.occupied_blocks(), |scout: &mut Scout, block| {
        let before = scout.others.len();
        instructions.run(
            #[inline(always)]
            || {
                for (first, &word) in (block * BLOCK_LEN..).step_by(64).zip(layer.block(block)) {
                    for bit in ones(word) {
                        scout.visit(puzzle, metric, (first + bit) as u64, depth, seen);
                        if scout.batch.len() >= BATCH {
                            scout.flush(seen, same_layer, next);
                        }
                    }
                }
                scout.flush(seen, same_layer, next);
            },
        );
        let added = (scout.others.len() - before) as u64;
        if added > 0 {
            let bytes = (listed.fetch_add(added, Relaxed) + added) * 24;
            monitor.afford(sweep.bytes + bytes)?;
        }
        monitor.charge(0)
    })?;
    for scout in scouts {
        sweep.weighted |= scout.weighted;
        sweep.odd_cycle |= scout.odd_cycle;
        for (depth, rank) in scout.others {
            waiting.entry(depth).or_default().push(rank);
        }
    }
    Ok(())
}

impl Scout {
    #[inline(always)]
    fn visit<P: Ranked + Reversible>(
        &mut self,
        puzzle: &P,
        metric: &impl Metric<P>,
        rank: u64,
        depth: Cost,
        seen: &[u64],
    ) {
        let state = puzzle.unrank(rank);
        for mv in puzzle.moves(&state) {
            // Distances are to the goals, so what counts is the cost of coming back.
            let neighbour = puzzle.apply(&state, mv);
            let cost = metric.cost(&neighbour, puzzle.inverse(&state, mv));
            let neighbour = puzzle.rank(&neighbour);
            if neighbour == rank {
                continue;
            } else if cost == 1 {
                prefetch(seen, (neighbour / 64) as usize);
                self.batch.push(neighbour);
            } else {
                self.weighted = true;
                if !contains(seen, neighbour) {
                    self.others.push((depth.saturating_add(cost), neighbour));
                }
            }
        }
    }

    #[inline(always)]
    fn flush(&mut self, seen: &[u64], layer: Option<&[u64]>, next: (&[AtomicU64], &[AtomicU32])) {
        if let Some(layer) = layer {
            self.odd_cycle |= self.batch.iter().any(|&rank| contains(layer, rank));
        }
        for rank in self.batch.drain(..) {
            let (word, bit) = ((rank / 64) as usize, 1 << (rank % 64));
            if (seen[word] | next.0[word].load(Relaxed)) & bit == 0 {
                // Only the first bit of a word can be the first of its block.
                if next.0[word].fetch_or(bit, Relaxed) == 0 {
                    next.1[rank as usize / BLOCK_LEN].store(1, Relaxed);
                }
            }
        }
    }
}

#[inline(always)]
fn contains(words: &[u64], rank: u64) -> bool {
    words[(rank / 64) as usize] >> (rank % 64) & 1 == 1
}
