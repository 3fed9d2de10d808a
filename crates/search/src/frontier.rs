//! Frontier search (Korf, Zhang, Thayer and Hohwald, 2005).

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use quarterturn_core::Reversible;

use crate::control::{Limits, Monitor, Stopped, Task};
use crate::graph::heap_bytes;
use crate::hardware::share;
use crate::layers::{FARTHEST, Layers};

/// A layer is split by hash into this many buckets, so that each is sifted within the cache.
const BUCKETS: usize = 512;

/// The states handled between two looks at the limits, and the fewest that are worth a thread.
const RUN: usize = 4096;

type Buckets<State> = Vec<Vec<State>>;

/// Counts layers while it keeps only the last two and the next, so it needs no ranks and reaches
/// farther than [`BreadthFirst`](crate::BreadthFirst).
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::Frontier;
///
/// let layers = Frontier::new(&Lock::<2>).layers([0])?;
/// assert_eq!((layers.total(), layers.farthest()), (100, &[55][..]));
/// # Ok::<(), quarterturn_search::Stopped>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Frontier<'a, P> {
    puzzle: &'a P,
    limits: Limits,
}

impl<'a, P: Reversible> Frontier<'a, P> {
    /// A search with the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, limits: Limits::new() }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// How many states lie at each distance from the nearest of `sources`. A limit that stops the
    /// count leaves it [incomplete](Layers::is_complete).
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the sources alone pass a limit.
    pub fn layers(
        &self,
        sources: impl IntoIterator<Item = P::State>,
    ) -> Result<Layers<P::State>, Stopped> {
        let monitor = Monitor::new(&self.limits, Task::Layers);
        let (mut before, mut first) = (vec![Vec::new(); BUCKETS], vec![Vec::new(); BUCKETS]);
        for (count, source) in (1..).zip(sources) {
            monitor.charge(1)?;
            monitor.afford(count * bytes(&source))?;
            first[bucket(&source)].push(source);
        }
        let mut layer = sift(vec![first], [&before, &before], &monitor)?;
        let (mut counts, mut stopped) = (Vec::new(), None);
        while len(&layer) > 0 && stopped.is_none() {
            counts.push(len(&layer) as u64);
            let next = monitor.reach(counts.len() as u32).and_then(|()| {
                sift(self.expand(&layer, len(&before), &monitor)?, [&before, &layer], &monitor)
            });
            match next {
                Ok(next) => before = std::mem::replace(&mut layer, next),
                Err(reason) => stopped = Some(reason),
            }
        }
        let farthest = sample(if stopped.is_some() { &layer } else { &before });
        Ok(Layers { counts, farthest, stopped, effort: monitor.effort() })
    }

    /// Every child of `layer`, as each thread has put them into buckets.
    fn expand(
        &self,
        layer: &Buckets<P::State>,
        others: usize,
        monitor: &Monitor,
    ) -> Result<Vec<Buckets<P::State>>, Stopped> {
        let held = AtomicU64::new((len(layer) + others) as u64);
        let runs = layer.iter().flat_map(|bucket| bucket.chunks(RUN));
        share(threads(len(layer), monitor), runs, |children: &mut Buckets<_>, parents| {
            children.resize_with(BUCKETS, Vec::new);
            let mut count = 0;
            for parent in parents {
                for mv in self.puzzle.moves(parent) {
                    let child = self.puzzle.apply(parent, mv);
                    children[bucket(&child)].push(child);
                    count += 1;
                }
            }
            monitor.afford((held.fetch_add(count, Relaxed) + count) * bytes(&parents[0]))?;
            monitor.charge(count)
        })
    }
}

/// The different states among `candidates` that are in neither of the `known` layers.
fn sift<State: Eq + Hash + Send + Sync>(
    mut candidates: Vec<Buckets<State>>,
    known: [&Buckets<State>; 2],
    monitor: &Monitor,
) -> Result<Buckets<State>, Stopped> {
    let threads = threads(candidates.iter().map(len).sum(), monitor);
    let mut layer: Buckets<State> = std::iter::repeat_with(Vec::new).take(BUCKETS).collect();
    let jobs = layer.iter_mut().enumerate().map(|(number, new)| {
        let parts = candidates.iter_mut().filter_map(|buckets| buckets.get_mut(number));
        (number, new, parts.map(std::mem::take).collect::<Vec<_>>())
    });
    share(threads, jobs, |(), (number, new, mut parts)| {
        let old = known.iter().flat_map(|layer| &layer[number]);
        let count = old.clone().count() + parts.iter().map(Vec::len).sum::<usize>();
        let mut seen: HashSet<&State> = HashSet::with_capacity(count);
        seen.extend(old);
        let is_new: Vec<_> = parts.iter().flatten().map(|state| seen.insert(state)).collect();
        drop(seen);
        let mut is_new = is_new.into_iter();
        parts.iter_mut().for_each(|part| part.retain(|_| is_new.next() == Some(true)));
        *new = parts.pop().unwrap_or_default();
        parts.iter_mut().for_each(|part| new.append(part));
        if count > 0 { monitor.charge(0) } else { Ok(()) }
    })?;
    Ok(layer)
}

fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

#[inline]
fn bucket(state: &impl Hash) -> usize {
    (hash(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % BUCKETS
}

fn len<State>(layer: &Buckets<State>) -> usize {
    layer.iter().map(Vec::len).sum()
}

fn threads(states: usize, monitor: &Monitor) -> usize {
    monitor.threads().min(states / RUN)
}

/// What a state takes, with the slack of a growing vector.
fn bytes<State: Hash>(state: &State) -> u64 {
    (3 * size_of::<State>() / 2 + heap_bytes(state)) as u64
}

/// The same few states, in whatever order the threads left each bucket.
fn sample<State: Clone + Hash>(layer: &Buckets<State>) -> Vec<State> {
    let sorted = layer.iter().flat_map(|bucket| {
        let mut states: Vec<_> = bucket.iter().collect();
        states.sort_by_cached_key(hash);
        states
    });
    sorted.take(FARTHEST).cloned().collect()
}
