//! One coset, with marks on elements that are within each distance.

use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::Cost;
use quarterturn_core::control::{Monitor, Stopped};

use super::group::{CosetGroup, Place, images_of_coset, leader};
use super::short::ShortWords;
use crate::bits::population;
use crate::hardware::{Instructions, Pages, map_in_order, prefetch, share};

/// Marks are kept for this many distances. Those for smaller ones are too few to be hit.
const LEVELS: Cost = 12;

/// The products for one distance are at most this many times the elements of a coset.
const PRODUCTS_PER_ELEMENT: f64 = 2.0;

/// Products are made this many at a time, so that their reads of the bitmap overlap.
const BATCH: usize = 256;

/// Reach is learnt from about this many words.
const REACH_SAMPLE: u64 = 1 << 20;

/// A short word, by an index.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub(super) index: u32,
    /// How far it takes the pieces: the sum of how rare each one's fate is among the longest words,
    /// as a logarithm.
    pub(super) reach: f32,
}

/// The short words of one cost that meet at one coset, farthest reach first. Any first word times
/// any last word is in the base, and its index is the product of theirs.
pub(super) struct Factors {
    /// Those that lead from the identity to the coset.
    pub(super) firsts: Vec<Factor>,
    /// Those that lead on from there, each with the coset's leader multiplied on in front.
    pub(super) lasts: Vec<Factor>,
}

/// The elements that are known to be within one distance.
pub(super) struct Level {
    pub(super) marks: Pages,
    /// The part of the coset that they are.
    pub(super) density: f64,
}

impl Level {
    fn new(group: &impl CosetGroup, marks: Pages) -> Self {
        Self { density: f64::from(population(&marks)) / f64::from(group.coset_len()), marks }
    }
}

pub(super) struct Base {
    pub(super) coset: u32,
    /// By coset, and then by cost.
    pub(super) factors: Vec<Vec<Factors>>,
    /// For the greatest distances that two words can span, in order.
    levels: Vec<Level>,
    /// The distance of the first level.
    lowest: Cost,
}

impl Base {
    pub(super) fn bitmap_bytes(group: &impl CosetGroup) -> u64 {
        u64::from(LEVELS) * u64::from(group.coset_len()).div_ceil(64) * 8
    }

    pub(super) fn new<G: CosetGroup>(
        group: &G,
        words: &ShortWords,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let coset = choose_coset(group, words);
        let rarities = rarities(group, words);
        let factors = map_in_order(monitor, 0..group.coset_count(), |middle| {
            monitor.charge(0)?;
            Ok(factors(group, words, &rarities, middle, coset))
        })?;
        let lowest = (2 * words.longest()).saturating_sub(LEVELS - 1);
        let mut base = Self { coset, factors, levels: Vec::new(), lowest };
        let blank = || Pages::zeroed(u64::from(group.coset_len()).div_ceil(64), monitor);
        let mut marks = blank()?;
        for distance in 0..=base.highest() {
            let shared = marks.shared();
            base.multiply(group, distance, monitor, shared, &|product| {
                let (word, bit) = (&shared[product.index as usize / 64], 1 << (product.index % 64));
                // Most are marked already, and a read is far cheaper than a locked write.
                if word.load(Relaxed) & bit == 0 {
                    word.fetch_or(bit, Relaxed);
                }
            })?;
            // What is within one distance is within the next, so the marks stay for that too.
            if (lowest..base.highest()).contains(&distance) {
                let mut copy = blank()?;
                copy.copy_from_slice(&marks);
                base.levels.push(Level::new(group, copy));
            }
        }
        base.levels.push(Level::new(group, marks));
        Ok(base)
    }

    /// The greatest distance that has marks of its own.
    pub(super) fn highest(&self) -> Cost {
        2 * (self.factors[0].len() as Cost - 1)
    }

    /// The marks for `distance`, unless it is too small to have any.
    #[inline(always)]
    pub(super) fn level(&self, distance: Cost) -> Option<&Level> {
        let place = distance.checked_sub(self.lowest)? as usize;
        self.levels.get(place).or(self.levels.last())
    }

    /// Calls `visit` with the products that make the marks for `distance`, always the same ones.
    /// `bitmap` is what `visit` will read at each product's index.
    pub(super) fn multiply<G: CosetGroup, Word: Sync>(
        &self,
        group: &G,
        distance: Cost,
        monitor: &Monitor,
        bitmap: &[Word],
        visit: &(impl Fn(Product) + Sync),
    ) -> Result<(), Stopped> {
        // A word need not pass through a short word at its very middle, so it is cut in three ways.
        let middle = distance / 2;
        let cuts = middle.saturating_sub(1)..=(middle + 1).min(distance);
        let pairs = |coset: usize| {
            let factors = &self.factors[coset];
            cuts.clone().filter_map(move |cut| {
                let lasts = &factors.get((distance - cut) as usize)?.lasts;
                Some((&factors.get(cut as usize)?.firsts[..], &lasts[..]))
            })
        };
        let all = (0..self.factors.len()).flat_map(pairs);
        let products: f64 =
            all.map(|(firsts, lasts)| firsts.len() as f64 * lasts.len() as f64).sum();
        let part = (PRODUCTS_PER_ELEMENT * f64::from(group.coset_len()) / products).sqrt().min(1.0);
        let farthest = |words: &[Factor]| (words.len() as f64 * part).ceil() as usize;

        let instructions = Instructions::choose(monitor);
        let work = |_: &mut (), coset: usize| {
            for (firsts, lasts) in pairs(coset) {
                let (firsts, lasts) = (&firsts[..farthest(firsts)], &lasts[..farthest(lasts)]);
                for lasts in lasts.chunks(BATCH).filter(|_| !firsts.is_empty()) {
                    instructions.run(
                        #[inline(always)]
                        || multiply_all(group, coset as u32, firsts, lasts, bitmap, visit),
                    );
                    monitor.charge((firsts.len() * lasts.len()) as u64)?;
                }
            }
            Ok(())
        };
        share(monitor.limits().thread_count(), 0..self.factors.len(), work).map(drop)
    }
}

/// An element of the base, and the first of two short words that make it.
#[derive(Clone, Copy)]
pub(super) struct Product {
    pub(super) index: u32,
    pub(super) first: Place,
}

#[inline(always)]
fn multiply_all<G: CosetGroup, Word>(
    group: &G,
    coset: u32,
    firsts: &[Factor],
    lasts: &[Factor],
    bitmap: &[Word],
    visit: &impl Fn(Product),
) {
    let mut indices = [0; BATCH];
    for first in firsts {
        for (index, last) in indices.iter_mut().zip(lasts) {
            *index = group.index_product(first.index, last.index);
            prefetch(bitmap, *index as usize / 64);
        }
        let first = Place::new(coset, first.index);
        indices[..lasts.len()].iter().for_each(|&index| visit(Product { index, first }));
    }
}

/// The views of an element fail independently only if they take the base to different cosets. Of
/// the cosets with most images, that with most short words gets the most marks.
fn choose_coset<G: CosetGroup>(group: &G, words: &ShortWords) -> u32 {
    let word_count = |coset| (0..=words.longest()).map(|cost| words.at(cost, coset).len()).sum();
    let merit = |&coset: &u32| -> (usize, usize) {
        (images_of_coset(group, coset).len(), word_count(coset))
    };
    (0..group.coset_count()).max_by_key(merit).expect("a group has a coset")
}

/// For each number that a piece can have, how rare it is among the longest words, as a logarithm.
fn rarities<G: CosetGroup>(group: &G, words: &ShortWords) -> Vec<f32> {
    // Each is counted once to begin with, so that none is infinitely rare.
    let mut counts = vec![1u32; 1 << u16::BITS];
    for place in words.layer(words.longest()).step_by(words.count().div_ceil(REACH_SAMPLE) as usize)
    {
        group.pieces(group.element(place)).for_each(|piece| counts[usize::from(piece)] += 1);
    }
    counts.into_iter().map(|count| -(count as f32).ln()).collect()
}

/// The words of each cost that meet at the coset `middle` on the way to `base`.
fn factors<G: CosetGroup>(
    group: &G,
    words: &ShortWords,
    rarities: &[f32],
    middle: u32,
    base: u32,
) -> Vec<Factors> {
    let start = leader(group, middle);
    let onward = group.place(group.product(group.inverse(start), leader(group, base))).coset();
    let list = |cost, coset, index_of: &dyn Fn(G::Element, u32) -> u32| {
        let factor = |&index: &u32| {
            let word = group.element(Place::new(coset, index));
            let reach = group.pieces(word).map(|piece| rarities[usize::from(piece)]).sum();
            Factor { index: index_of(word, index), reach }
        };
        let mut factors: Vec<_> = words.at(cost, coset).iter().map(factor).collect();
        factors.sort_by(|a, b| b.reach.total_cmp(&a.reach));
        factors
    };
    let of_cost = |cost| Factors {
        firsts: list(cost, middle, &|_, index| index),
        lasts: list(cost, onward, &|word, _| group.place(group.product(start, word)).index()),
    };
    (0..=words.longest()).map(of_cost).collect()
}
