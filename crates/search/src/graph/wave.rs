//! A breadth-first search that grows one layer at a time.

use std::ops::Range;

use quarterturn_core::control::{Monitor, Stopped};
use quarterturn_core::{Cost, Puzzle};

use super::explored::{Explored, heap_bytes};
use crate::hardware::share;
use crate::layers::{FARTHEST, Layer, LayersError, Stepper};
use crate::start::own_start;

/// A thread takes about this many bytes of parents at a time, and at most `JOB_STATES`.
const JOB_BYTES: usize = 1 << 14;
const JOB_STATES: usize = 256;

/// Jobs for each thread between two merges.
const JOBS_PER_ROUND: usize = 16;

/// Threads generate children and drop the known ones. One thread then numbers the rest in the
/// order of their parents and moves, so the numbering does not depend on the threads.
pub(crate) struct Wave<'a, P: Puzzle> {
    puzzle: &'a P,
    pub(crate) states: Explored<P::State>,
    /// A source is its own parent.
    parents: Vec<u32>,
    layers: Vec<Range<usize>>,
}

impl<'a, P: Puzzle> Wave<'a, P> {
    pub(crate) fn new(
        puzzle: &'a P,
        sources: impl IntoIterator<Item = P::State>,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut wave = Self { puzzle, states: Explored::new(), parents: vec![], layers: vec![] };
        for source in sources {
            if let (id, true) = wave.states.insert(own_start(puzzle, &source, monitor)?) {
                wave.parents.push(id as u32);
                if id % JOB_STATES == JOB_STATES - 1 {
                    monitor.charge(JOB_STATES as u64)?;
                    wave.check_size(monitor, 0)?;
                }
            }
        }
        wave.layers.push(0..wave.states.len());
        Ok(wave)
    }

    /// The depth of the newest layer.
    pub(crate) fn depth(&self) -> Cost {
        self.layers.len() as Cost - 1
    }

    pub(crate) fn layers(&self) -> &[Range<usize>] {
        &self.layers
    }

    pub(crate) fn frontier(&self) -> Range<usize> {
        self.layers[self.layers.len() - 1].clone()
    }

    /// The number of `state`, if it lies at exactly `depth`.
    pub(crate) fn find_at(&self, state: &P::State, depth: Cost) -> Option<usize> {
        let layer = self.layers.get(depth as usize)?;
        self.states.find(state).filter(|id| layer.contains(id))
    }

    /// Includes the mark that counting solutions puts on each state.
    pub(crate) fn bytes(&self) -> u64 {
        self.states.bytes(2 * size_of::<u32>())
    }

    fn check_size(&self, monitor: &Monitor, other_bytes: u64) -> Result<(), Stopped> {
        self.states.check_size(self.bytes() + other_bytes, monitor)
    }

    /// Adds a layer, and returns its first state that is `wanted`. Unless `whole` is set, the
    /// layer is left unfinished at that state. The caller holds `other_bytes` of memory.
    pub(crate) fn grow(
        &mut self,
        monitor: &Monitor,
        other_bytes: u64,
        whole: bool,
        wanted: impl Fn(&P::State) -> bool,
    ) -> Result<Option<usize>, Stopped> {
        let (mut parents, first, mut found) = (self.frontier(), self.states.len(), None);
        while !parents.is_empty() && (whole || found.is_none()) {
            let state_bytes = size_of::<P::State>() + heap_bytes(&self.states[parents.start]);
            let job = (JOB_BYTES / state_bytes.max(1)).clamp(1, JOB_STATES);
            let end = parents
                .end
                .min(parents.start + job * JOBS_PER_ROUND * monitor.limits().thread_count());
            for (parent, child) in self.unknown_children(parents.start..end, job, monitor)? {
                if let (id, true) = self.states.insert(child) {
                    self.parents.push(parent);
                    found = found.or_else(|| wanted(&self.states[id]).then_some(id));
                }
            }
            monitor.count_expanded((end - parents.start) as u64, self.states.len() as u64);
            parents.start = end;
            self.check_size(monitor, other_bytes)?;
        }
        self.layers.push(first..self.states.len());
        Ok(found)
    }

    fn unknown_children(
        &self,
        parents: Range<usize>,
        job: usize,
        monitor: &Monitor,
    ) -> Result<impl Iterator<Item = (u32, P::State)> + use<P>, Stopped> {
        let mut lists = vec![Vec::new(); parents.len().div_ceil(job)];
        let threads = monitor.limits().thread_count().min(lists.len() / 4);
        let jobs = lists.iter_mut().zip(parents.clone().step_by(job));
        share(threads, jobs, |(), (list, first)| {
            let mut generated = 0;
            for parent in first..parents.end.min(first + job) {
                let state = &self.states[parent];
                for child in self.puzzle.moves(state).map(|mv| self.puzzle.apply(state, mv)) {
                    generated += 1;
                    if self.states.find(&child).is_none() {
                        list.push((parent as u32, child));
                    }
                }
            }
            monitor.charge(generated)
        })?;
        Ok(lists.into_iter().flatten())
    }

    /// The number of the state from which number `id` was first reached, unless that is a source.
    pub(crate) fn parent(&self, id: usize) -> Option<usize> {
        Some(self.parents[id] as usize).filter(|&parent| parent != id)
    }

    /// The states from number `id` back to a source.
    pub(crate) fn ancestry(&self, id: usize) -> Vec<&P::State> {
        std::iter::successors(Some(id), |&id| self.parent(id)).map(|id| &self.states[id]).collect()
    }
}

impl<P: Puzzle> Wave<'_, P> {
    /// The newest layer, with states known by their numbers.
    pub(crate) fn layer(&self) -> Layer {
        let sample = self.frontier().take(FARTHEST).map(|id| vec![id as u64]).collect();
        Layer { count: self.frontier().len() as u64, sample }
    }
}

impl<P: Puzzle> Stepper for (&mut Wave<'_, P>, &Monitor) {
    fn step(&mut self, _: Cost) -> Result<Layer, LayersError> {
        let (wave, monitor) = self;
        wave.grow(monitor, 0, true, |_| false)?;
        Ok(wave.layer())
    }
}

/// The first moves that lead from each state of `path` to the next.
pub(crate) fn moves_along<P: Puzzle>(puzzle: &P, path: &[&P::State]) -> Vec<P::Move> {
    let step = |pair: &[&P::State]| {
        puzzle.moves(pair[0]).find(|&mv| puzzle.apply(pair[0], mv) == *pair[1])
    };
    let law = "a move links neighbours on a path: check the puzzle's laws";
    path.windows(2).map(|pair| step(pair).expect(law)).collect()
}
