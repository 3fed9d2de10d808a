//! The blocks that a member grows between two exchanges with the others.

use quarterturn_core::control::Stopped;

use super::growth::{Grower, Growth};
use super::mail::Mail;
use super::side::{Directory, Home, Summary};
use crate::enumeration::bitmap::Shape;
use crate::hardware::{Instructions, share};
use crate::layers::Layer;

/// A thread takes about this many words of blocks at a time.
const RUN_WORDS: usize = 1 << 13;

/// In a cluster, a round is this many runs for each thread and member, up to the most. What a round
/// fetches should still be in the cache when it is read.
const ROUND_RUNS: usize = 4;
const MOST_ROUND_RUNS: usize = 512;

fn run_len(shape: Shape) -> usize {
    RUN_WORDS.div_ceil(shape.block_words())
}

pub(super) fn round_len(shape: Shape, members: usize, threads: usize) -> usize {
    run_len(shape) * (ROUND_RUNS * members * threads).min(MOST_ROUND_RUNS)
}

pub(super) struct Round<'a> {
    pub(super) directory: &'a Directory,
    /// The place of its first block.
    pub(super) first: usize,
    pub(super) bitmap: &'a mut [u64],
    pub(super) summaries: &'a mut [Summary],
}

impl Round<'_> {
    /// The other members' blocks that it will read. A full block reads none.
    pub(super) fn wants(&self, growth: &Growth) -> Result<Vec<Home>, Stopped> {
        let (mut grower, mut wanted) = (Grower::default(), Vec::new());
        let blocks = self.directory.blocks(self.first, self.summaries.len());
        for (block, summary) in blocks.zip(&*self.summaries) {
            if (summary.states as usize) < growth.shape.block_len {
                growth.list_wants(block, &mut grower, &mut wanted)?;
            }
        }
        Ok(wanted)
    }

    /// Grows its blocks on all threads, and returns what is new in them.
    pub(super) fn grow(self, growth: &Growth, mail: &Mail) -> Result<Layer, Stopped> {
        let (monitor, directory) = (growth.monitor, self.directory);
        let (words, run) = (growth.shape.block_words(), run_len(growth.shape));
        let runs = self.bitmap.chunks_mut(run * words).zip(self.summaries.chunks_mut(run));
        let growers = share(
            monitor.limits().thread_count(),
            (self.first..).step_by(run).zip(runs),
            |grower: &mut Grower, (first, (bitmap, summaries))| {
                let before = grower.layer.count;
                let places = directory.blocks(first, run).zip(first..);
                let contents = bitmap.chunks_mut(words).zip(summaries);
                Instructions::choose(monitor).run(
                    #[inline(always)]
                    || {
                        for (place, (words, summary)) in places.zip(contents) {
                            growth.grow(place, words, summary, mail, grower)?;
                        }
                        monitor.charge(grower.layer.count - before)
                    },
                )
            },
        )?;
        Ok(Layer::union(growers.into_iter().map(|grower| grower.layer)))
    }
}
