//! Striking out the elements that are within one threshold.

use std::ops::Range;
use std::sync::OnceLock;

use quarterturn_core::Cost;
use quarterturn_core::control::{Monitor, Stopped};

use super::Cover;
use super::group::{CosetGroup, Place, View};
use super::signs::{LINE, strike};
use crate::bits::{contains, ones, population};
use crate::hardware::{Instructions, share};

/// A thread takes this many elements at a time, or all the signs of one block if those are fewer.
const BLOCK_BITS: u32 = 16;

/// Striking a block costs about as much as looking up one of this many of its elements each.
const ELEMENTS_PER_LOOKUP: usize = 512;

/// Counting what is left costs half as much as striking, so it is done after this many words.
const STRIKES_PER_COUNT: usize = 8;

/// Each view is given its best probes before any is given its next best. These end the rounds.
const ROUNDS: [usize; 3] = [64, 256, usize::MAX];

/// How much a word's reach counts beside the logarithm of the density of the marks that it meets.
const REACH_WEIGHT: f64 = 0.5;

/// The most short words that are tried in front of a stubborn element.
const PREFIXES: usize = 500;

/// A short word that takes the elements of some coset into the base.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// What an element's index is multiplied by.
    pub(super) index: u32,
    cost: Cost,
}

/// One way to test an element: `prefix` times its `view` times each of some probes.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) view: View,
    pub(super) prefix: Place,
    prefix_cost: Cost,
    probes: Range<usize>,
}

/// What a sweep of a coset found.
#[derive(Default)]
pub(super) struct Sweep {
    /// The indices that got no word, in order.
    pub(super) left: Vec<u32>,
    /// The number of elements that were looked at.
    pub(super) examined: u64,
}

pub(super) struct Pass<'a, G: CosetGroup> {
    pub(super) cover: &'a Cover<'a, G>,
    threshold: Cost,
    /// For each coset, the most promising first.
    probes: Vec<OnceLock<Vec<Probe>>>,
    /// In the order that they are made.
    attempts: Vec<Attempt>,
}

impl<'a, G: CosetGroup> Pass<'a, G> {
    pub(super) fn new(cover: &'a Cover<'a, G>, threshold: Cost) -> Self {
        let views = View::all(cover.group);
        let starts = [0].into_iter().chain(ROUNDS);
        let plain = starts.zip(ROUNDS).map(|(start, end)| (Place::default(), 0, start..end));
        let prefixed = (1..=cover.words.longest().min(threshold))
            .flat_map(|cost| cover.words.layer(cost).map(move |word| (word, cost, 0..usize::MAX)));
        let attempts =
            plain.chain(prefixed.take(PREFIXES)).flat_map(|(prefix, prefix_cost, probes)| {
                views.clone().map(move |view| Attempt {
                    view,
                    prefix,
                    prefix_cost,
                    probes: probes.clone(),
                })
            });
        let probes = vec![OnceLock::new(); cover.group.coset_count() as usize];
        Self { cover, threshold, probes, attempts: attempts.collect() }
    }

    /// The same pass without prefixes, which gives up on an element far sooner.
    pub(super) fn quick(mut self) -> Self {
        self.attempts.retain(|attempt| attempt.prefix_cost == 0);
        self
    }

    fn probes(&self, coset: u32, range: Range<usize>) -> &[Probe] {
        let probes = self.probes[coset as usize].get_or_init(|| {
            let mut rated = Vec::new();
            for (factors, cost) in self.cover.base.factors[coset as usize].iter().zip(0..) {
                let level =
                    self.threshold.checked_sub(cost).and_then(|rest| self.cover.base.level(rest));
                let Some(level) = level else { break };
                rated.extend(factors.lasts.iter().map(|word| {
                    let promise = REACH_WEIGHT * f64::from(word.reach) + level.density.ln();
                    (promise, Probe { index: word.index, cost })
                }));
            }
            rated.sort_by(|a, b| b.0.total_cmp(&a.0));
            rated.iter().map(|&(_, probe)| probe).collect()
        });
        &probes[range.start.min(probes.len())..range.end.min(probes.len())]
    }

    /// The marks that prove an element within the threshold, after words of `cost` in all.
    #[inline(always)]
    fn marks(&self, cost: Cost) -> Option<&[u64]> {
        Some(&self.cover.base.level(self.threshold.checked_sub(cost)?)?.marks)
    }

    /// What `attempt` looks up in place of `element`.
    #[inline(always)]
    pub(super) fn seen(&self, attempt: &Attempt, element: G::Element) -> Place {
        let group = self.cover.group;
        let image = attempt.view.of(group, element);
        group.place(match attempt.prefix_cost {
            0 => image,
            _ => group.product(group.element(attempt.prefix), image),
        })
    }

    /// The first attempt and probe that take `element` to a mark.
    pub(super) fn hit(
        &self,
        element: G::Element,
        monitor: &Monitor,
    ) -> Result<Option<(&Attempt, Probe)>, Stopped> {
        for attempt in &self.attempts {
            let place = self.seen(attempt, element);
            let is_hit = |probe: &&Probe| {
                let product = self.cover.group.index_product(place.index(), probe.index);
                self.marks(attempt.prefix_cost + probe.cost)
                    .is_some_and(|marks| contains(marks, product.into()))
            };
            if let Some(&probe) =
                self.probes(place.coset(), attempt.probes.clone()).iter().find(is_hit)
            {
                return Ok(Some((attempt, probe)));
            }
            monitor.charge(0)?;
        }
        Ok(None)
    }

    /// Tests every element of `coset`.
    pub(super) fn sweep(&self, coset: u32, monitor: &Monitor) -> Result<Sweep, Stopped> {
        let group = self.cover.group;
        let len = if coset < group.coset_count() { group.coset_len() } else { 0 };
        let block_bits = self.sign_bits().unwrap_or(BLOCK_BITS);
        let instructions = Instructions::choose(monitor);
        let threads = monitor.limits().thread_count();
        let work = |sweep: &mut Sweep, start: u32| {
            let block = start..len.min(start.saturating_add(1 << block_bits));
            sweep.examined += block.len() as u64;
            monitor.charge(block.len() as u64)?;
            let left = instructions.run(
                #[inline(always)]
                || self.sweep_block(coset, block, monitor),
            )?;
            if !left.is_empty() {
                sweep.left.extend(left);
                let bytes = threads * sweep.left.capacity() * (8 + size_of::<G::Element>());
                monitor.afford(self.cover.memory() + bytes as u64)?;
            }
            Ok::<_, Stopped>(())
        };
        let mut whole = Sweep::default();
        for part in share(threads, (0..len).step_by(1 << block_bits), work)? {
            whole.left.extend(part.left);
            whole.examined += part.examined;
        }
        whole.left.sort_unstable();
        Ok(whole)
    }

    /// The bits of a block that can be struck at once, if they fill a line.
    fn sign_bits(&self) -> Option<u32> {
        Some(self.cover.group.sign_bits().min(BLOCK_BITS)).filter(|bits| 1 << bits >= 64 * LINE)
    }

    #[inline(always)]
    fn sweep_block(
        &self,
        coset: u32,
        block: Range<u32>,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped> {
        let group = self.cover.group;
        let (indices, struck) = match self.sign_bits() {
            Some(_) => self.strike_block(coset, block),
            None => (block.collect(), 0),
        };
        let element = |index| group.element(Place::new(coset, index));
        let mut left: Vec<_> =
            indices.into_iter().map(|index| Lookup { index, seen: index }).collect();
        for attempt in &self.attempts {
            let Some(first) = left.first() else { break };
            let seen_coset = self.seen(attempt, element(first.index)).coset();
            let mut probes = attempt.probes.clone();
            if attempt.view == View::default() && attempt.prefix_cost == 0 {
                probes.start = probes.start.max(struck).min(probes.end);
                left.iter_mut().for_each(|lookup| lookup.seen = lookup.index);
            } else {
                for lookup in &mut left {
                    lookup.seen = self.seen(attempt, element(lookup.index)).index();
                }
            }
            self.sift(&mut left, self.probes(seen_coset, probes), attempt.prefix_cost);
            if !left.is_empty() && attempt.probes.end == usize::MAX {
                monitor.charge(0)?;
            }
        }
        Ok(left.into_iter().map(|lookup| lookup.index).collect())
    }

    /// Strikes `block` with one probe after another until few are left. Gives their indices, and
    /// the number of probes that it used.
    #[inline(always)]
    fn strike_block(&self, coset: u32, block: Range<u32>) -> (Vec<u32>, usize) {
        let len = block.len();
        let (mut left, mut used) = (vec![[u64::MAX; LINE]; len / (64 * LINE)], 0);
        for probes in self.probes(coset, 0..usize::MAX).chunks(STRIKES_PER_COUNT) {
            for probe in probes {
                let marks = self.marks(probe.cost).expect("a probe is listed only if it has marks");
                let target = self.cover.group.index_product(block.start, probe.index) as usize;
                let lines = marks[(target - target % len) / 64..][..len / 64].as_chunks().0;
                strike(&mut left, lines, target % len);
            }
            used += probes.len();
            if population(left.as_flattened()) as usize * ELEMENTS_PER_LOOKUP <= len {
                break;
            }
        }
        let mut indices = Vec::new();
        for (&word, start) in left.as_flattened().iter().zip(block.step_by(64)) {
            indices.extend(ones(word).map(|bit| start + bit as u32));
        }
        (indices, used)
    }

    /// Drops from `left` those that one of `probes` takes to a mark.
    #[inline(always)]
    fn sift(&self, left: &mut Vec<Lookup>, probes: &[Probe], prefix_cost: Cost) {
        for probe in probes {
            let Some(marks) = self.marks(prefix_cost + probe.cost) else { continue };
            let mut kept = 0;
            // With no branch on a mark, the reads do not wait for each other.
            for place in 0..left.len() {
                let lookup = left[place];
                let product = self.cover.group.index_product(lookup.seen, probe.index);
                left[kept] = lookup;
                kept += usize::from(!contains(marks, product.into()));
            }
            if kept < left.len() {
                left.truncate(kept);
                if kept == 0 {
                    break;
                }
            }
        }
    }
}

/// An element that has no word yet.
#[derive(Clone, Copy)]
struct Lookup {
    index: u32,
    /// Its index as the current attempt sees it.
    seen: u32,
}
