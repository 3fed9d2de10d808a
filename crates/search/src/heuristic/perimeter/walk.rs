//! Filling a perimeter's filters, by a walk outwards from the states that are kept.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use quarterturn_core::control::Stopped;
use quarterturn_core::{Cost, Keep, Pruner, Puzzle};

use super::build::{Draft, Outward};
use super::filter::{Filter, Writer};
use super::rim::Edge;
use super::{Rim, StateKey};
use crate::hardware::Instructions;

/// A tree of fewer nodes is quicker to walk than its root is to look up among the kept states.
const SMALL_TREE: f64 = 50.0;

/// A thread looks at the limits after about this many nodes.
pub(super) const NODES_PER_CHECK: u64 = 1 << 14;

const RECENT_KEYS: usize = 256;

/// The latest keys, each at the place that its last bits give. A blind rim gives one key to many near relatives.
struct Recent([u64; RECENT_KEYS]);

impl Recent {
    fn new() -> Self {
        // No key belongs at the place of any of these.
        Self(std::array::from_fn(|place| place as u64 + 1))
    }

    /// Moves to the front those of `keys` that it has not seen lately. Which they are is hard to predict, so
    /// this takes no branch on it.
    fn new_among<'a>(&mut self, keys: &'a mut [u64]) -> &'a [u64] {
        let mut new = 0;
        for place in 0..keys.len() {
            let key = keys[place];
            let old = std::mem::replace(&mut self.0[key as usize % RECENT_KEYS], key);
            keys[new] = key;
            new += usize::from(old != key);
        }
        &keys[..new]
    }
}

/// One thread's part in the filling. A state is `beyond` moves inside the radius.
pub(super) struct Walk<'a, 'd, P: Puzzle, K: StateKey<P::State>, R: Sync, E: Sync> {
    draft: &'a Draft<'d, P, K, R, E>,
    /// The rim with its filter, if there is one, and then the filters that go by the key, from the outermost in.
    edge: Option<Edge<E>>,
    filters: &'a [Filter],
    writer: Writer<'a>,
    instructions: Instructions,
    /// One state's moves, and the rim's keys of its children.
    moves: Vec<P::Move>,
    keys: Vec<u64>,
    /// Keys that are in the rim's filter already.
    recent: Recent,
    uncharged: u64,
}

impl<'a, 'd, P: Puzzle, K: StateKey<P::State>, R: Pruner<P>, E: Rim<P>> Walk<'a, 'd, P, K, R, E> {
    /// One of `walks` walks that fill the `filters` in `words`.
    pub(super) fn new(
        draft: &'a Draft<'d, P, K, R, E>,
        filters: &'a [Filter],
        words: &'a [AtomicU64],
        walks: usize,
    ) -> Self {
        let instructions = Instructions::choose(&draft.monitor);
        let edge =
            draft.rim().map(|rim| Edge { rim: rim.clone(), filter: filters[0], instructions });
        Self {
            draft,
            filters: &filters[usize::from(edge.is_some())..],
            edge,
            writer: Writer::new(words, walks),
            instructions,
            moves: Vec::new(),
            keys: Vec::new(),
            recent: Recent::new(),
            uncharged: 0,
        }
    }

    /// Inserts the kept states that have these `ids`, and all that lies past those of the last kept layer.
    pub(super) fn visit_all_kept(
        &mut self,
        ids: Range<usize>,
        beyond: Cost,
    ) -> Result<(), Stopped> {
        ids.into_iter().try_for_each(|id| self.visit_kept(id, beyond))?;
        self.draft.monitor.charge(std::mem::take(&mut self.uncharged))
    }

    fn visit_kept(&mut self, id: usize, beyond: Cost) -> Result<(), Stopped> {
        let Draft { outward, wave, forecast, .. } = self.draft;
        let state = &wave.states[id];
        self.insert_everywhere(state, beyond);
        if beyond == 0 || !wave.frontier().contains(&id) {
            return Ok(());
        }
        let memo = self.pruning_at(id);
        if beyond == 1 || forecast.branching.powi(beyond as i32 - 1) < SMALL_TREE {
            return self.visit_children(state, memo, beyond - 1);
        }
        // Some moves lead back among the kept states, and whole trees are spared by seeing that.
        let mut children = Vec::new();
        outward.pruner.for_each_allowed(outward.puzzle, memo, state, |mv, memo| {
            if wave.states.find(&outward.apply(state, mv)).is_none() {
                children.push((outward.puzzle.apply(state, mv), memo));
            }
        });
        children.iter().try_for_each(|(child, memo)| {
            self.insert_everywhere(child, beyond - 1);
            self.visit_children(child, *memo, beyond - 2)
        })
    }

    /// What the pruner is to remember at the kept state of this `id`. Without symmetries, each kept state was
    /// found by its first shortest way, and the first shortest way to any farther state begins with one of those.
    /// So the last move of it counts. With symmetries it might be a move in a mirror, and does not.
    fn pruning_at(&self, id: usize) -> R::Memo {
        let Draft { outward: Outward { puzzle, pruner, .. }, wave, forecast, .. } = self.draft;
        let (state, mut found) = (&wave.states[id], None);
        if let Some(parent) = wave.parent(id).filter(|_| forecast.is_pruned_at_once) {
            let parent = &wave.states[parent];
            pruner.for_each_allowed(
                puzzle,
                pruner.start(parent, Keep::First),
                parent,
                |mv, memo| {
                    if found.is_none() && puzzle.apply(parent, mv) == *state {
                        found = Some(memo);
                    }
                },
            );
        }
        found.unwrap_or_else(|| pruner.start(state, Keep::First))
    }

    /// Inserts the children of `state`, which are `beyond` moves inside, and all that lies past them.
    fn visit_children(
        &mut self,
        state: &P::State,
        memo: R::Memo,
        beyond: Cost,
    ) -> Result<(), Stopped> {
        let Draft { outward: Outward { puzzle, pruner, .. }, monitor, .. } = self.draft;
        if self.uncharged >= NODES_PER_CHECK {
            monitor.charge(std::mem::take(&mut self.uncharged))?;
        }
        if let Some(edge) = &self.edge {
            self.moves.clear();
            pruner.for_each_allowed(puzzle, memo, state, |mv, _| self.moves.push(mv));
            self.keys.resize(self.moves.len(), 0);
            edge.child_keys(*puzzle, state, &self.moves, &mut self.keys);
            self.uncharged += self.keys.len() as u64;
            for &key in self.recent.new_among(&mut self.keys) {
                self.writer.insert(edge.filter, key);
            }
            if beyond == 0 {
                return Ok(());
            }
        }
        let mut outcome = Ok(());
        self.instructions.run(
            #[inline(always)]
            || {
                pruner.for_each_allowed(
                    puzzle,
                    memo,
                    state,
                    #[inline(always)]
                    |mv, memo| {
                        let child = puzzle.apply(state, mv);
                        self.insert_by_key(&child, beyond);
                        if beyond > 0 && outcome.is_ok() {
                            outcome = self.visit_children(&child, memo, beyond - 1);
                        }
                    },
                );
            },
        );
        outcome
    }

    fn insert_everywhere(&mut self, state: &P::State, beyond: Cost) {
        if let Some(edge) = &self.edge {
            self.writer.insert(edge.filter, edge.rim.rim_key(state));
        }
        self.insert_by_key(state, beyond);
    }

    #[inline(always)]
    fn insert_by_key(&mut self, state: &P::State, beyond: Cost) {
        let key = self.draft.outward.key.key(state);
        for &filter in self.filters.iter().take(beyond as usize + usize::from(self.edge.is_none()))
        {
            self.writer.insert(filter, key);
        }
        self.uncharged += 1;
    }
}
