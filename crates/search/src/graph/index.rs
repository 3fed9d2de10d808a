//! A hash index of numbered states, which knows nothing of the states themselves.

use crate::hardware::prefetch;

/// The index is split so that no single resize is long or doubles the memory.
const SHARDS: usize = 64;

/// A state's number plus one, and enough of its hash to resize without reading the state. A lookup
/// thus waits for memory once, and it can be told to start waiting early.
#[derive(Clone, Copy, Default)]
struct Slot {
    number: u32,
    hash: u32,
}

/// Open addressing with linear probing. Its length is 0 or a power of two.
#[derive(Clone, Default)]
struct Shard {
    slots: Vec<Slot>,
    used: usize,
}

pub(super) struct Index(Box<[Shard; SHARDS]>);

impl Default for Index {
    fn default() -> Self {
        Self(Box::new(std::array::from_fn(|_| Shard::default())))
    }
}

impl Index {
    /// Just after a resize, a shard has eight slots for each three states.
    pub(super) const BYTES_PER_STATE: usize = size_of::<Slot>() * 8 / 3;

    #[inline(always)]
    fn shard(&self, hash: u64) -> &[Slot] {
        &self.0[(hash >> 32) as usize % SHARDS].slots
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let slots = self.shard(hash);
        prefetch(slots, hash as u32 as usize & slots.len().wrapping_sub(1));
    }

    /// The first number with this hash that `is_it`.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, mut is_it: impl FnMut(usize) -> bool) -> Option<usize> {
        let (slots, mut place) = (self.shard(hash), hash as u32 as usize);
        loop {
            let slot = slots.get(place & slots.len().wrapping_sub(1))?;
            let number = slot.number.checked_sub(1)? as usize;
            if slot.hash == hash as u32 && is_it(number) {
                return Some(number);
            }
            place = place.wrapping_add(1);
        }
    }

    /// Adds a number that is not there yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, number: usize) {
        let shard = &mut self.0[(hash >> 32) as usize % SHARDS];
        if 4 * shard.used >= 3 * shard.slots.len() {
            shard.grow();
        }
        shard.used += 1;
        place(&mut shard.slots, Slot { number: number as u32 + 1, hash: hash as u32 });
    }
}

impl Shard {
    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![Slot::default(); (2 * self.slots.len()).max(8)];
        self.slots.iter().filter(|slot| slot.number > 0).for_each(|&slot| place(&mut slots, slot));
        self.slots = slots;
    }
}

#[inline(always)]
fn place(slots: &mut [Slot], slot: Slot) {
    let last = slots.len() - 1;
    let mut place = slot.hash as usize & last;
    while slots[place].number > 0 {
        place = (place + 1) & last;
    }
    slots[place] = slot;
}
