//! Symmetry rank by rank: a layer has whole orbits, and only one state of each is expanded.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use quarterturn_core::control::Stopped;

use super::bitmap::Bitmap;
use super::graph::RankGraph;
use super::sweep::Sweep;
use crate::bits::{contains, ones};
use crate::hardware::share;

/// Adds to `candidates` the images of those that are unseen, and to `least` the least of each
/// orbit. `spare` is empty, before and after.
pub(super) fn complete(
    graph: &dyn RankGraph,
    candidates: &mut Bitmap,
    [least, spare]: &mut [Bitmap; 2],
    sweep: &Sweep,
) -> Result<(), Stopped> {
    let (whole, least, seen, shape) =
        (spare.shared(), least.shared(), sweep.seen.words(), sweep.shape);
    let insert = |(words, counts): (&[AtomicU64], &[AtomicU32]), rank: u64| {
        words[rank as usize / 64].fetch_or(1 << (rank % 64), Relaxed);
        counts[rank as usize / shape.block_len].store(1, Relaxed);
    };
    let work = |orbit: &mut Vec<u64>, block: usize| {
        let first = (block * shape.block_len) as u64;
        let ranks = (first..).step_by(64).zip(candidates.block(block));
        for rank in ranks.flat_map(|(first, &word)| ones(word).map(move |bit| first + bit as u64)) {
            // Two threads may work out one orbit at once, and then do the same.
            if !contains(seen, rank)
                && whole.0[rank as usize / 64].load(Relaxed) >> (rank % 64) & 1 == 0
            {
                find_orbit(graph, rank, orbit);
                orbit.iter().for_each(|&image| insert(whole, image));
                insert(least, orbit.iter().copied().fold(rank, u64::min));
            }
        }
        sweep.monitor.charge(0)
    };
    share(sweep.threads(), candidates.occupied_blocks(), work)?;
    candidates.clear();
    std::mem::swap(candidates, spare);
    Ok(())
}

fn find_orbit(graph: &dyn RankGraph, rank: u64, orbit: &mut Vec<u64>) {
    orbit.clear();
    orbit.push(rank);
    let mut next = 0;
    while let Some(&rank) = orbit.get(next) {
        let known = orbit.len();
        graph.images(rank, orbit);
        for place in (known..orbit.len()).rev() {
            if orbit[..place].contains(&orbit[place]) {
                orbit.swap_remove(place);
            }
        }
        next += 1;
    }
}
