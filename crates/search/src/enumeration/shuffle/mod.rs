//! A puzzle's shuffles, compiled to act on the bitsets of its blocks.

mod bits;
mod table;

use quarterturn_core::Link;
use quarterturn_core::control::{Monitor, Stopped};

use self::bits::BitShuffle;
use self::table::TableShuffle;
use crate::bits::population;
use crate::hardware::{Instructions, share};

enum Shuffle {
    Identity,
    Bits(BitShuffle),
    Table(TableShuffle),
}

pub(super) struct Shuffles {
    list: Vec<Shuffle>,
    len: usize,
    instructions: Instructions,
}

/// Blocks for one thread to work in.
#[derive(Default)]
pub(super) struct Scratch {
    copy: Vec<u64>,
    flipped: Vec<u64>,
    between: Vec<u64>,
}

impl Shuffles {
    /// The most memory that `count` shuffles of `len` indices take.
    pub(super) fn bytes(count: usize, len: usize) -> u64 {
        u32::try_from(len)
            .map_or(u64::MAX, |_| TableShuffle::bytes(len).saturating_mul(count as u64))
    }

    pub(super) fn compile(
        count: usize,
        len: usize,
        image: &(dyn Fn(usize, usize) -> usize + Sync),
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut list: Vec<_> = (0..count).map(|_| Shuffle::Identity).collect();
        let threads = monitor.limits().thread_count().min((count * len) >> 18);
        share(threads, list.iter_mut().enumerate(), |(), (number, shuffle)| {
            let image = |index| image(number, index);
            if (0..len).any(|index| image(index) != index) {
                let table = || Shuffle::Table(TableShuffle::compile(len, image));
                *shuffle = BitShuffle::recognise(len, image).map_or_else(table, Shuffle::Bits);
            }
            monitor.charge(0)
        })?;
        Ok(Self { list, len, instructions: Instructions::choose(monitor) })
    }

    /// Sets in `into` every index that `link` takes to one in `from`, which has `count` of them.
    #[inline(always)]
    pub(super) fn pull(
        &self,
        link: Link,
        from: &[u64],
        count: impl FnOnce() -> u32,
        into: &mut [u64],
        scratch: &mut Scratch,
    ) {
        match (&self.list[link.shuffle()], link.flip()) {
            (Shuffle::Identity, 0) => {
                into.iter_mut().zip(from).for_each(|(into, from)| *into |= from)
            }
            (Shuffle::Table(table), 0) => table.pull(from, count(), into),
            _ => self.pull_flipped(link, from, into, scratch),
        }
    }

    /// The number of indices.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// About what pulling `count` states through `link` costs, if its [`images`](Self::images) can
    /// be had instead.
    #[inline(always)]
    pub(super) fn pulling_cost(&self, link: Link, count: u32) -> Option<usize> {
        match (&self.list[link.shuffle()], link.flip()) {
            (Shuffle::Identity, 0) => Some(0),
            (Shuffle::Table(table), 0) if table.is_probed() => Some(table.cost(count)),
            _ => None,
        }
    }

    /// What going through a block's words one by one costs in the same units, in mispredicted
    /// branches.
    #[inline(always)]
    pub(super) fn probing_overhead(&self) -> usize {
        8 * self.len.div_ceil(64)
    }

    /// Where `link` takes each index, or `None` if it leaves them all alone.
    #[inline(always)]
    pub(super) fn images(&self, link: Link) -> Option<&[[u16; 64]]> {
        if let Shuffle::Table(table) = &self.list[link.shuffle()] {
            Some(&table.images)
        } else {
            None
        }
    }

    /// Pulls through `link` and then `symmetry`.
    pub(super) fn pull_through(
        &self,
        link: Link,
        symmetry: Link,
        from: &[u64],
        into: &mut [u64],
        scratch: &mut Scratch,
    ) {
        if let Some((first, second)) = self.as_bits(link).zip(self.as_bits(symmetry)) {
            return self.pull_bits(first.then(&second), from, into, &mut scratch.copy);
        }
        let mut between = cleared(std::mem::take(&mut scratch.between), from.len());
        self.pull(symmetry, from, || population(from), &mut between, scratch);
        self.pull(link, &between, || population(from), into, scratch);
        scratch.between = between;
    }

    fn pull_flipped(&self, link: Link, from: &[u64], into: &mut [u64], scratch: &mut Scratch) {
        let bits =
            self.as_bits(link).unwrap_or(BitShuffle::identity().flipped(link.flip() % self.len));
        let Shuffle::Table(table) = &self.list[link.shuffle()] else {
            return self.pull_bits(bits, from, into, &mut scratch.copy);
        };
        scratch.flipped = cleared(std::mem::take(&mut scratch.flipped), from.len());
        self.pull_bits(bits, from, &mut scratch.flipped, &mut scratch.copy);
        table.pull(&scratch.flipped, population(from), into);
    }

    fn as_bits(&self, link: Link) -> Option<BitShuffle> {
        match self.list[link.shuffle()] {
            Shuffle::Identity if self.len.is_power_of_two() => Some(BitShuffle::identity()),
            Shuffle::Bits(bits) => Some(bits),
            _ => None,
        }
        .map(|bits| bits.flipped(link.flip() % self.len))
    }

    fn pull_bits(&self, bits: BitShuffle, from: &[u64], into: &mut [u64], copy: &mut Vec<u64>) {
        copy.resize(from.len(), 0);
        self.instructions.run(
            #[inline(always)]
            || bits.pull(from, into, copy),
        );
    }
}

fn cleared(mut words: Vec<u64>, len: usize) -> Vec<u64> {
    words.clear();
    words.resize(len, 0);
    words
}
