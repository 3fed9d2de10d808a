//! Enumeration one state at a time, over bit arrays.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use quarterturn_core::control::Stopped;
use quarterturn_core::{Cost, ListedGoals, Metric, Ranked, Reversible, UnitCost};

use super::bitmap::{Bitmap, Shape};
use super::orbits;
use super::sweep::{Rules, Sweep};
use crate::bits::{contains, ones};
use crate::file::{Reader, Writer};
use crate::hardware::{Instructions, prefetch, share};
use crate::layers::{Layer, LayersError, Stepper};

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
pub(super) struct Dial<'a, P: Ranked, M> {
    rules: Rules<'a, P, M>,
    /// The candidates for the next depth, and an empty bitmap.
    layer: Bitmap,
    next: Bitmap,
    waiting: BTreeMap<Cost, Vec<u64>>,
    /// With a symmetry, the states of the layer that are the least of their images, and a spare.
    least: Option<[Bitmap; 2]>,
}

pub(super) fn run<P, M>(rules: Rules<P, M>, sweep: &mut Sweep) -> Result<(), Stopped>
where
    P: Ranked + Reversible + ListedGoals,
    M: Metric<P>,
{
    let (mut dial, mut next) = (Dial::new(rules, sweep)?, Some(0));
    while let Some(depth) = next {
        sweep.monitor.reach(depth)?;
        next = dial.settle(depth, sweep)?;
    }
    Ok(())
}

impl<'a, P: Ranked + Reversible + ListedGoals, M: Metric<P>> Dial<'a, P, M> {
    pub(super) fn new(rules: Rules<'a, P, M>, sweep: &Sweep) -> Result<Self, Stopped> {
        let layer = sweep.gather(rules.puzzle.goals().map(|goal| rules.puzzle.rank(&goal)))?;
        let empty = || Bitmap::new(sweep.shape, sweep.monitor);
        let (next, least) =
            (empty()?, rules.symmetry.map(|_| Ok([empty()?, empty()?])).transpose()?);
        Ok(Self { rules, layer, next, waiting: BTreeMap::new(), least })
    }

    /// Settles the states at `depth`, and gives the next depth that may have any.
    fn settle(&mut self, depth: Cost, sweep: &mut Sweep) -> Result<Option<Cost>, Stopped> {
        let Self { rules, layer, next, waiting, least } = self;
        // Another round follows as long as free moves lead to more states.
        loop {
            waiting.remove(&depth).into_iter().flatten().for_each(|rank| layer.insert(rank));
            if let Some((symmetry, least)) = rules.symmetry.zip(least.as_mut()) {
                orbits::complete(rules.puzzle, symmetry, layer, least, sweep)?;
            }
            sweep.settle(layer, depth, |_, _, occupied, _| occupied)?;
            let parents = least.as_ref().map_or(&*layer, |[least, _]| least);
            expand(rules, sweep, (layer, depth), parents, next, waiting)?;
            least.iter_mut().flatten().chain([&mut *layer]).for_each(Bitmap::clear);
            if !waiting.contains_key(&depth) {
                break;
            }
        }
        sweep.close(depth);
        std::mem::swap(layer, next);
        let is_stale = |ranks: &[u64]| ranks.iter().all(|&rank| contains(sweep.seen.words(), rank));
        while let Some(stale) = waiting.first_entry().filter(|entry| is_stale(entry.get())) {
            stale.remove();
        }
        Ok(layer.occupied_blocks().next().map(|_| depth + 1).or(waiting.keys().next().copied()))
    }
}

/// With unit costs nothing waits, so the two bitmaps are all that a checkpoint needs.
impl<P: Ranked + Reversible + ListedGoals> Stepper for (Dial<'_, P, UnitCost>, Sweep<'_>) {
    fn step(&mut self, depth: Cost) -> Result<Layer, LayersError> {
        let (dial, sweep) = self;
        dial.settle(depth, sweep)?;
        let count = sweep.counts.get(depth as usize).copied().unwrap_or(0);
        Ok(Layer { count, sample: sweep.farthest.iter().map(|&rank| vec![rank]).collect() })
    }

    fn store(&self, _: Cost, writer: &mut Writer) -> Result<(), LayersError> {
        let (dial, sweep) = self;
        [&sweep.seen, &dial.layer].iter().try_for_each(|bitmap| bitmap.store(writer, sweep.monitor))
    }

    fn restore(&mut self, _: Cost, reader: &mut Reader) -> Result<(), LayersError> {
        let (dial, Sweep { seen, monitor, .. }) = self;
        [seen, &mut dial.layer].into_iter().try_for_each(|bitmap| bitmap.restore(reader, monitor))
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

/// Finds the unseen predecessors of `parents`, which are some or all of `layer`.
fn expand<P: Ranked + Reversible>(
    &Rules { puzzle, metric, .. }: &Rules<P, impl Metric<P>>,
    sweep: &mut Sweep,
    (layer, depth): (&Bitmap, Cost),
    parents: &Bitmap,
    next: &mut Bitmap,
    waiting: &mut BTreeMap<Cost, Vec<u64>>,
) -> Result<(), Stopped> {
    let (monitor, seen, next) = (sweep.monitor, sweep.seen.words(), next.shared());
    let same_layer = sweep.wants_bipartite.then(|| layer.words());
    let listed = AtomicU64::new(waiting.values().map(|ranks| ranks.len() as u64).sum());
    let instructions = Instructions::choose(monitor);
    let scouts = share(sweep.threads(), parents.occupied_blocks(), |scout: &mut Scout, block| {
        let before = scout.others.len();
        instructions.run(
            #[inline(always)]
            || {
                for (first, &word) in (block * BLOCK_LEN..).step_by(64).zip(parents.block(block)) {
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
