//! Dropping nodes whose states an iteration has already reached (Reinefeld and Marsland, 1994).

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use quarterturn_core::Cost;

use crate::hardware::prefetch_all;

/// A table begins with this many slots, and has this many times more whenever it has been filled over.
const FEWEST_SLOTS: usize = 1 << 8;
const GROWTH: usize = 4;

/// Two ways to a state seldom part early, so a larger table would find few more.
const MOST_BYTES: u64 = 32 << 20;

/// The latest state that had each hash. States are compared whole.
pub(super) struct Transpositions<State> {
    slots: Vec<Option<Visit<State>>>,
    most_slots: usize,
    stored: usize,
    /// Visits of another round tell nothing of the order of the search.
    round: u32,
    last_seed: Option<Place>,
    /// The slot of each node that is being looked up.
    wanted: Vec<usize>,
}

/// Where a seed is in a search.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// That of its iteration.
    pub(super) bound: Cost,
    /// Its number, and how many moves lead to it.
    pub(super) seed: usize,
    pub(super) depth: usize,
}

struct Visit<State> {
    state: State,
    cost: Cost,
    depth: u32,
    round: u32,
}

impl<State: Clone + Eq + Hash> Transpositions<State> {
    /// A table within `bytes`, for states that each own `heap_bytes`.
    pub(super) fn new(bytes: u64, heap_bytes: usize) -> Self {
        let slot_bytes = size_of::<Option<Visit<State>>>() + heap_bytes;
        let most_slots = bytes.min(MOST_BYTES) as usize / slot_bytes;
        Self { slots: vec![], most_slots, stored: 0, round: 0, last_seed: None, wanted: vec![] }
    }

    /// Begins a seed. What it has seen tells the order only if all of that came earlier in the same iteration.
    pub(super) fn begin(&mut self, place: Place) {
        let goes_on =
            self.last_seed.is_some_and(|last| last.bound == place.bound && last.seed < place.seed);
        self.round += u32::from(!goes_on);
        self.last_seed = Some(place);
    }

    /// Prepares to [check](Self::is_repeat) these states, in this order.
    #[inline(always)]
    pub(super) fn expect<'a>(&mut self, states: impl Iterator<Item = &'a State>)
    where
        State: 'a,
    {
        if self.stored >= self.slots.len() && self.slots.len() * GROWTH <= self.most_slots {
            self.grow();
        }
        self.wanted.clear();
        for state in states {
            let slot =
                FixedState::default().hash_one(state) as usize & self.slots.len().wrapping_sub(1);
            prefetch_all(&self.slots, slot);
            self.wanted.push(slot);
        }
    }

    /// Whether the expected state of this `number` was reached for less, or earlier in as many moves for as
    /// much. The first of the cheapest solutions goes through no such node, since the other way would give a
    /// better one. `depth` is counted from the seed.
    #[inline(always)]
    pub(super) fn is_repeat(
        &mut self,
        number: usize,
        state: &State,
        cost: Cost,
        depth: usize,
    ) -> bool {
        let depth = (self.last_seed.map_or(0, |seed| seed.depth) + depth) as u32;
        let Some(slot) = self.slots.get_mut(self.wanted[number]) else { return false };
        let is_better = |visit: &Visit<State>| {
            visit.cost < cost || (visit.cost, visit.depth, visit.round) == (cost, depth, self.round)
        };
        if slot.as_ref().is_some_and(|visit| visit.state == *state && is_better(visit)) {
            return true;
        }
        *slot = Some(Visit { state: state.clone(), cost, depth, round: self.round });
        self.stored += 1;
        false
    }

    #[cold]
    fn grow(&mut self) {
        let len = (self.slots.len() * GROWTH).max(FEWEST_SLOTS);
        if len <= self.most_slots {
            self.slots = Vec::new();
            self.slots.resize_with(len, || None);
            self.stored = 0;
        }
    }
}
