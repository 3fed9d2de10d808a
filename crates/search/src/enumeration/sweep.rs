//! The part that all enumerations share: turning candidates into a layer, and recording it.

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Link};

use super::bitmap::{Bitmap, Shape};
use super::shuffle::Scratch;
use crate::hardware::{Instructions, share};
use crate::layers::{FARTHEST, Layer};
use crate::table::{Entries, MAX_DISTANCE};

/// A thread takes at least this many states' worth of blocks at a time.
const RUN_STATES: usize = 1 << 17;

/// Threads are worth starting for a layer that follows one of this many states.
const PARALLEL_STATES: u64 = 1 << 11;

/// A block of the layer that is being settled.
pub(super) struct Block<'a> {
    pub(super) number: usize,
    pub(super) words: &'a mut [u64],
    /// Whether any bit of `words` is set.
    pub(super) is_occupied: bool,
    /// Its states that are in earlier layers, and how many are not.
    pub(super) seen: &'a [u64],
    pub(super) unseen: usize,
}

/// Memory that a thread uses again for each block.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) links: Vec<Link>,
    pub(super) scratch: Scratch,
}

/// A breadth-first search over bitmaps, from the goals outwards.
pub(super) struct Sweep<'a> {
    pub(super) monitor: &'a Monitor,
    pub(super) shape: Shape,
    /// Every state of every layer so far.
    pub(super) seen: Bitmap,
    /// It has an entry for each bit of a bitmap.
    pub(super) table: Option<Entries>,
    /// The bytes that the run was given leave to hold.
    pub(super) bytes: u64,
    /// The size of the last finished layer.
    last_count: u64,
    /// The layer in hand, which free moves may still add to.
    pending: Layer,
    /// Whether a move was met that costs other than 1.
    pub(super) weighted: bool,
    /// Whether to look for a move within a layer, and whether one was met.
    pub(super) wants_bipartite: bool,
    pub(super) odd_cycle: bool,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(shape: Shape, bytes: u64, monitor: &'a Monitor) -> Result<Self, Stopped> {
        monitor.afford(bytes)?;
        Ok(Self {
            monitor,
            shape,
            seen: Bitmap::new(shape, monitor)?,
            table: None,
            bytes,
            last_count: 0,
            pending: Layer::default(),
            weighted: false,
            wants_bipartite: false,
            odd_cycle: false,
        })
    }

    /// A bitmap of `ranks`.
    pub(super) fn gather(&self, ranks: &mut dyn Iterator<Item = u64>) -> Result<Bitmap, Stopped> {
        let mut bitmap = Bitmap::new(self.shape, self.monitor)?;
        for (number, rank) in ranks.enumerate() {
            bitmap.insert(rank);
            if number % 4096 == 4095 {
                self.monitor.charge(0)?;
            }
        }
        Ok(bitmap)
    }

    /// The threads to use on the layer that follows the latest one.
    pub(super) fn threads(&self) -> usize {
        let latest = self.pending.count.max(self.last_count);
        if latest < PARALLEL_STATES { 1 } else { self.monitor.limits().thread_count() }
    }

    /// Keeps in `layer` only the states not seen before, records them at `depth`, and returns how
    /// many there are.
    ///
    /// First `fill` may rewrite each block while it is in the cache. It returns whether any bit
    /// may be set there now.
    pub(super) fn settle(
        &mut self,
        layer: &mut Bitmap,
        depth: Cost,
        fill: impl Fn(&mut Workspace, Block) -> bool + Sync,
    ) -> Result<u64, Stopped> {
        let (monitor, threads, shape) = (self.monitor, self.threads(), self.shape);
        if let Some(table) = &mut self.table {
            table.make_room_for(depth, self.bytes, monitor)?;
        }
        let run = RUN_STATES.div_ceil(shape.block_len);
        let mut writers =
            self.table.iter_mut().flat_map(|t| t.writers(run * shape.block_words(), depth));
        let runs = layer.runs_mut(run).zip(self.seen.runs_mut(run)).enumerate();
        let jobs = runs.map(|(number, (layer, seen))| (number * run, layer, seen, writers.next()));
        let instructions = Instructions::choose(monitor);
        let found = share(threads, jobs, |total: &mut u64, (first, layer, seen, mut writer)| {
            let words = shape.block_words();
            let blocks = layer.0.chunks_exact_mut(words).zip(seen.0.chunks_exact_mut(words));
            let (mut found, mut workspace) = (0, Workspace::default());
            instructions.run(
                #[inline(always)]
                || {
                    for (block, (new, old)) in blocks.enumerate() {
                        let (count, seen) = (layer.1[block].get_mut(), seen.1[block].get_mut());
                        let unseen = shape.block_len.saturating_sub(*seen as usize);
                        let (number, is_occupied) = (first + block, *count > 0);
                        let given = Block { number, words: new, is_occupied, seen: old, unseen };
                        let occupied = fill(&mut workspace, given);
                        *count = if occupied { keep_unseen(new, old) } else { 0 };
                        *seen += *count;
                        found += u64::from(*count);
                        if let Some(writer) = writer.as_mut().filter(|_| *count > 0) {
                            writer.write(block * words, new);
                        }
                    }
                },
            );
            *total += found;
            if found > 0 { monitor.charge(found) } else { Ok(()) }
        })?;
        let found = found.into_iter().sum();
        if found > 0 && depth > MAX_DISTANCE {
            return Err(monitor.stop(StopReason::Overflow));
        }
        let Layer { count, sample } = &mut self.pending;
        *count += found;
        sample.extend(layer.ranks().take(FARTHEST - sample.len()).map(|rank| vec![rank]));
        Ok(found)
    }

    /// Ends the layer in hand, and returns it.
    pub(super) fn close(&mut self) -> Layer {
        self.last_count = self.pending.count;
        std::mem::take(&mut self.pending)
    }
}

/// Removes `old` from `new`, adds the rest to `old`, and counts them.
#[inline(always)]
fn keep_unseen(new: &mut [u64], old: &mut [u64]) -> u32 {
    let mut count = 0;
    for (new, old) in new.iter_mut().zip(old) {
        *new &= !*old;
        *old |= *new;
        count += u64::from(new.count_ones());
    }
    count as u32
}
