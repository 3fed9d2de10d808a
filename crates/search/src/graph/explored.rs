//! A set of states, numbered in the order that they were met.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Index;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::hardware::dispose;

/// The index is split so that no single resize is long or doubles the memory.
const SHARDS: usize = 64;

/// A state's number, and enough of its hash to resize without reading the state.
#[derive(Clone, Copy)]
struct Slot {
    id: u32,
    hash: u32,
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) struct Explored<State: Send + 'static> {
    states: Vec<State>,
    shards: Vec<HashTable<Slot>>,
    hasher: DefaultHashBuilder,
}

impl<State: Eq + Hash + Send> Explored<State> {
    /// The most states that callers may add, leaving room for one batch more.
    pub(crate) const CAPACITY: usize = 0xf000_0000;

    pub(crate) fn new() -> Self {
        let shards = vec![HashTable::new(); SHARDS];
        Self { states: Vec::new(), shards, hasher: DefaultHashBuilder::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// The shard of `state`, and its hash within the shard.
    fn locate(&self, state: &State) -> (usize, u32) {
        let hash = self.hasher.hash_one(state);
        ((hash >> 32) as usize % SHARDS, hash as u32)
    }

    pub(crate) fn find(&self, state: &State) -> Option<usize> {
        let (shard, hash) = self.locate(state);
        let same = |slot: &Slot| slot.hash == hash && self.states[slot.id as usize] == *state;
        self.shards[shard].find(widen(hash), same).map(|slot| slot.id as usize)
    }

    /// The number of `state`, and whether it is new.
    pub(crate) fn insert(&mut self, state: State) -> (usize, bool) {
        let (shard, hash) = self.locate(&state);
        let same = |slot: &Slot| slot.hash == hash && self.states[slot.id as usize] == state;
        match self.shards[shard].entry(widen(hash), same, |slot| widen(slot.hash)) {
            Entry::Occupied(entry) => (entry.get().id as usize, false),
            Entry::Vacant(entry) => {
                entry.insert(Slot { id: self.states.len() as u32, hash });
                self.states.push(state);
                (self.states.len() - 1, true)
            }
        }
    }

    /// About how much memory the set holds, if the caller keeps `extra` bytes beside each state.
    pub(crate) fn bytes(&self, extra: usize) -> u64 {
        // Just after a resize, a table has 16 slots and control bytes for each 7 entries.
        let index = (size_of::<Slot>() + 1) * 16 / 7;
        let heap = self.states.last().map_or(0, heap_bytes);
        self.len() as u64 * (size_of::<State>() + heap + index + extra) as u64
    }
}

impl<State: Send> Drop for Explored<State> {
    fn drop(&mut self) {
        let states = self.states.len();
        dispose((std::mem::take(&mut self.states), std::mem::take(&mut self.shards)), states);
    }
}

impl<State: Send> Index<usize> for Explored<State> {
    type Output = State;

    fn index(&self, id: usize) -> &State {
        &self.states[id]
    }
}

/// An estimate of the heap memory that `state` owns: what it hashes, and an allocator's header.
pub(crate) fn heap_bytes<State: Hash>(state: &State) -> usize {
    struct Length(usize);

    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<State>() {
        return 0;
    }
    let mut length = Length(16);
    state.hash(&mut length);
    length.0.next_multiple_of(16)
}
