//! Making a perimeter: the inner layers by a search that keeps them, and the rest by a walk.
//!
//! Skipping a state whose key has been seen could lose its children, and so raise an estimate. Only
//! states that are kept exactly are ever skipped.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;
use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{Cost, Keep, Pruner, Puzzle};

use super::filter::{BUFFER_PART, Filter};
use super::forecast::{Forecast, KEPT_COST, RimFacts};
use super::rim::Edge;
use super::walk::{NODES_PER_CHECK, Walk};
use super::{Hashed, Perimeter, Rim, StateKey};
use crate::graph::Wave;
use crate::hardware::{Instructions, share};
use crate::table::{Encoding, Entries, Identity, TableCache, TableError};

/// This part of a walk's cost is worth spending to learn how its layers will grow.
const WORTH_KNOWING: f64 = 0.03;

/// To see how sequences branch, up to this many are followed for this many moves.
const FOLLOWED_SEQUENCES: usize = 64;
const FOLLOWED_MOVES: i32 = 6;

/// About this many of a rim's keys are enough to see how many are alike.
const COUNTED_KEYS: usize = 1 << 13;

/// A perimeter that costs fewer nodes is built about as quickly as it is saved.
const WORTH_SAVING: f64 = 1e8;

/// Which perimeter is wanted: the widest within both.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) nodes: u64,
    pub(crate) radius: Cost,
}

/// The puzzle that goes away from the goals, on one state for each set of images.
pub(crate) struct Outward<'a, P, K, R, E> {
    pub(super) puzzle: &'a P,
    pub(super) key: &'a K,
    pub(super) pruner: &'a R,
    rim: Option<&'a E>,
    /// Whether some state has been replaced by an image of it.
    has_images: AtomicBool,
}

impl<'a, P, K, R, E> Outward<'a, P, K, R, E> {
    pub(crate) fn new(puzzle: &'a P, key: &'a K, pruner: &'a R, rim: Option<&'a E>) -> Self {
        Self { puzzle, key, pruner, rim, has_images: AtomicBool::new(false) }
    }

    pub(super) fn has_images(&self) -> bool {
        self.has_images.load(Relaxed)
    }

    fn representative<State: Clone + Eq>(&self, state: State) -> State
    where
        K: StateKey<State>,
    {
        if self.has_images() {
            return self.key.representative(state);
        }
        let chosen = self.key.representative(state.clone());
        if chosen != state {
            self.has_images.store(true, Relaxed);
        }
        chosen
    }
}

impl<P: Puzzle, K: StateKey<P::State>, R: Sync, E: Sync> Puzzle for Outward<'_, P, K, R, E> {
    type State = P::State;
    type Move = P::Move;

    fn moves(&self, state: &P::State) -> impl Iterator<Item = P::Move> {
        self.puzzle.moves(state)
    }

    fn apply(&self, state: &P::State, mv: P::Move) -> P::State {
        self.representative(self.puzzle.apply(state, mv))
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
}

/// A perimeter whose radius is settled, and whose filters are yet to be filled.
pub(crate) struct Draft<'a, P: Puzzle, K: StateKey<P::State>, R: Sync, E: Sync> {
    pub(super) outward: &'a Outward<'a, P, K, R, E>,
    pub(super) wave: Wave<'a, Outward<'a, P, K, R, E>>,
    pub(super) forecast: Forecast,
    pub(crate) radius: Cost,
    pub(super) monitor: Monitor,
}

impl<P: Puzzle, K: StateKey<P::State>, R: Pruner<P>, E: Rim<P>> Outward<'_, P, K, R, E> {
    pub(crate) fn draft(
        &self,
        goals: &dyn Fn() -> Vec<P::State>,
        extent: Extent,
        limits: &Limits,
    ) -> Result<Draft<'_, P, K, R, E>, Stopped> {
        let (monitor, mut deepest) = (Monitor::new(limits, Task::Table), Cost::MAX);
        loop {
            let goals = goals().into_iter().map(|goal| self.representative(goal));
            let mut wave = Wave::new(self, goals, &monitor)?;
            loop {
                let mut forecast = self.forecast(&wave, limits);
                let is_wanted =
                    |&r: &Cost| r <= extent.radius && forecast.work(r) <= extent.nodes as f64;
                let widest = forecast.radii().take_while(is_wanted).last();
                let radius = widest.filter(|_| forecast.last() > 0.0).unwrap_or(wave.depth());
                if wave.depth() == deepest || !should_keep_more(&forecast, radius, &wave, limits) {
                    // There must be a layer within the rim, and something beyond it.
                    forecast.rim =
                        forecast.rim.filter(|_| radius > 0 && !wave.frontier().is_empty());
                    return Ok(Draft { outward: self, wave, forecast, radius, monitor });
                }
                match wave.grow(&monitor, 0, true, |_| false) {
                    Err(stopped) if matches!(stopped.reason(), StopReason::Memory { .. }) => break,
                    outcome => outcome?,
                };
            }
            // The layer was larger than foretold. Begin again, and stop short of it.
            deepest = wave.depth();
        }
    }

    fn forecast(&self, wave: &Wave<Self>, limits: &Limits) -> Forecast {
        let sample = wave.frontier().step_by(wave.frontier().len() / 64 + 1);
        let moves = sample.clone().map(|id| self.puzzle.moves(&wave.states[id]).count());
        let mut forecast = Forecast {
            kept: wave.layers().iter().map(|layer| layer.len() as f64).collect(),
            moves: moves.sum::<usize>() as f64 / sample.len().max(1) as f64,
            branching: self.branching(sample.map(|id| &wave.states[id])),
            is_pruned_at_once: !self.has_images() && wave.depth() > 0,
            states_per_key: if self.key.has_inverses() { 2.0 } else { 1.0 },
            rim: self.rim.map(|rim| rim_facts(rim, wave.frontier().map(|id| &wave.states[id]))),
            room: limits.memory_budget().saturating_sub(wave.bytes()) as f64
                / (1.0 + 1.0 / BUFFER_PART as f64),
        };
        // In a small puzzle the sequences that are followed may all die out. A walk would then seem
        // to cost nothing, and a table would be made for layers that go on growing.
        forecast.branching = forecast.branching.max(forecast.growth());
        forecast
    }

    /// How many times as many sequences the pruner lets by for each move more.
    fn branching<'s>(&self, starts: impl Iterator<Item = &'s P::State>) -> f64 {
        let start = |state: &P::State| (state.clone(), self.pruner.start(state, Keep::First));
        let (mut ends, mut product) = (Vec::from_iter(starts.map(start)), 1.0);
        for length in 0..=FOLLOWED_MOVES {
            let mut next = Vec::new();
            for (state, memo) in &ends {
                self.pruner.for_each_allowed(self.puzzle, *memo, state, |mv, memo| {
                    next.push((state, mv, memo))
                });
            }
            // The first move is freer than the later ones, so it is left out of the mean.
            product *= if length == 0 { 1.0 } else { next.len() as f64 / ends.len().max(1) as f64 };
            let drawn = |draw: usize| next[Hashed.key(&(length, draw)) as usize % next.len()];
            let drawn = (0..FOLLOWED_SEQUENCES.min(next.len())).map(drawn);
            ends = drawn.map(|(state, mv, memo)| (self.puzzle.apply(state, mv), memo)).collect();
        }
        f64::powf(product, 1.0 / f64::from(FOLLOWED_MOVES))
    }
}

/// How `rim` does on a `layer` of states.
fn rim_facts<'s, P: Puzzle<State: 's>>(
    rim: &impl Rim<P>,
    layer: impl ExactSizeIterator<Item = &'s P::State>,
) -> RimFacts {
    // In a large layer, the keys that end in some zeros stand for all.
    let (states, one_in) = (layer.len(), (layer.len() / COUNTED_KEYS).next_power_of_two());
    let keys = layer.map(|state| rim.rim_key(state));
    let keys: HashSet<_> = keys.filter(|key| key.trailing_zeros() >= one_in.ilog2()).collect();
    let keys_per_state = ((keys.len() * one_in) as f64 / states.max(1) as f64).min(1.0);
    RimFacts { keys_per_state, keys_per_node: rim.keys_per_node().max(1.0) }
}

/// Keeping a layer is dear, but spares the walk from finding its states twice.
fn should_keep_more<Q: Puzzle>(
    forecast: &Forecast,
    radius: Cost,
    wave: &Wave<Q>,
    limits: &Limits,
) -> bool {
    let (states, next) = (wave.states.len() as f64, forecast.last() * forecast.growth());
    let fits = wave.bytes() as f64 * (1.0 + next / states) <= limits.memory_budget() as f64 / 4.0;
    let spared = (1.0 - forecast.growth() / forecast.branching).max(WORTH_KNOWING);
    let is_worthwhile =
        spared * forecast.walk(radius) > forecast.last() * forecast.moves * KEPT_COST;
    // A walk through few states goes round and round them, and its length is hard to foretell.
    let is_small = forecast.last() < FOLLOWED_SEQUENCES as f64 || forecast.growth() <= 1.0;
    radius > wave.depth() + 1 && fits && (is_worthwhile || is_small)
}

impl<P: Puzzle, K: StateKey<P::State>, R: Pruner<P>, E: Rim<P>> Draft<'_, P, K, R, E> {
    /// The rim, if this perimeter is to have it.
    pub(super) fn rim(&self) -> Option<&E> {
        self.outward.rim.filter(|_| self.forecast.rim.is_some())
    }

    /// The nodes of the next perimeter that is worth building after this one, if any fits.
    pub(crate) fn next_work(&self) -> Option<u64> {
        let (forecast, own) = (&self.forecast, self.forecast.work(self.radius));
        let wider = || forecast.radii().filter(|&radius| radius > self.radius);
        let next = wider().find(|&radius| forecast.work(radius) >= 3.0 * own).or(wider().last());
        next.filter(|_| forecast.last() > 0.0).map(|radius| forecast.work(radius) as u64 + 1)
    }

    pub(crate) fn fill(&self) -> Result<Perimeter<K, E>, Stopped> {
        Ok(self.perimeter(self.entries()?.into()))
    }

    /// Like `fill`, by way of `cache`, where `name` stands for the puzzle and the key.
    pub(crate) fn cached(
        &self,
        cache: &TableCache,
        name: &str,
    ) -> Result<Perimeter<K, E>, TableError> {
        if self.forecast.work(self.radius) < WORTH_SAVING {
            return Ok(self.fill()?);
        }
        // Some keys are part of it, in case the code that makes them has changed.
        let (states, words) = (&self.wave.states, self.forecast.words(self.radius));
        let keys = (0..states.len().min(64)).map(|id| self.outward.key.key(&states[id]));
        let rim_keys = self
            .rim()
            .into_iter()
            .flat_map(|rim| (0..states.len().min(64)).map(|id| rim.rim_key(&states[id])));
        let facts = keys.chain(rim_keys).chain([self.radius.into()]).chain(words.iter().copied());
        let total = words.iter().sum::<u64>();
        let identity = Identity::named(name, facts, 64 * total);
        let identity = if self.rim().is_some() { identity.in_series(name) } else { identity };
        let (bytes, build) = (self.wave.bytes() + 8 * total, || Ok(self.entries()?));
        Ok(self.perimeter(cache.fetch(
            &identity,
            Encoding::OneBit,
            bytes,
            &self.monitor,
            &build,
        )?))
    }

    fn perimeter(&self, entries: std::sync::Arc<Entries>) -> Perimeter<K, E> {
        let mut filters = Filter::all(&self.forecast.words(self.radius));
        let instructions = Instructions::choose(&self.monitor);
        let edge = self.rim().map(|rim| Edge {
            rim: rim.clone(),
            filter: filters.remove(0),
            instructions,
        });
        let is_complete = self.wave.frontier().is_empty();
        Perimeter {
            key: self.outward.key.clone(),
            entries,
            edge,
            outermost: filters[0],
            inner: filters[1..].into(),
            radius: self.radius,
            growth: self.forecast.growth(),
            is_complete,
        }
    }

    fn entries(&self) -> Result<Entries, Stopped> {
        let Self { wave, monitor, radius, .. } = self;
        let words = self.forecast.words(*radius);
        let (filters, total) = (Filter::all(&words), words.iter().sum::<u64>());
        monitor.afford(wave.bytes().saturating_add(8 * total))?;
        let mut entries = Entries::new(64 * total, Encoding::OneBit, 1, monitor)?;
        let shared = entries.words.shared();

        let nodes_per_state = self.forecast.walk(*radius) / self.forecast.last().max(1.0);
        let run = (NODES_PER_CHECK as f64 / (1.0 + nodes_per_state)) as usize + 1;
        let jobs = (0..=*radius).rev().zip(wave.layers()).flat_map(|(beyond, layer)| {
            layer.clone().step_by(run).map(move |first| (beyond, first..layer.end.min(first + run)))
        });
        let busy = self.forecast.work(*radius) as u64 / NODES_PER_CHECK;
        let threads = monitor.limits().thread_count().min(busy as usize).max(1);
        share(threads, jobs, |walk: &mut Option<Walk<P, K, R, E>>, (beyond, ids)| {
            let walk = walk.get_or_insert_with(|| Walk::new(self, &filters, shared, threads));
            walk.visit_all_kept(ids, beyond)
        })?;
        Ok(entries.with_layers(words))
    }
}
