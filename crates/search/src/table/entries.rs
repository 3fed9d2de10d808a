//! Distances packed into words.

use quarterturn_core::control::{Monitor, Stopped};
use quarterturn_core::{Cost, Ranked, UNREACHABLE};

use super::TableError;
use crate::bits::ones;
use crate::hardware::{Pages, prefetch};

/// The greatest distance that an enumeration can reach.
pub(crate) const MAX_DISTANCE: Cost = u16::MAX as Cost - 1;

/// How a table stores distances.
///
/// With unit costs, a neighbour's distance differs by at most one, so a search that knows the
/// parent's distance needs only a remainder to get the child's. Such tables are smaller, and so
/// faster, in IDA\* and A\*. A lone lookup in them has to walk down to a goal.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Encoding, Enumeration};
///
/// let compact = Enumeration::blocks(&Lock::<6>).encoding(Encoding::OneBit);
/// assert_eq!(compact.table_bytes(), 125_000);
/// assert_eq!(compact.table()?.distance(&314_159), Some(15));
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Encoding {
    /// One byte for each state, or two if any distance is over 254.
    #[default]
    Exact,
    /// Two bits: the distance modulo 3. It needs unit costs.
    ModThree,
    /// One bit: bit 1 of the distance. It needs unit costs, and every move must change the
    /// distance by exactly one, as when there is one goal and no cycle of odd length.
    OneBit,
    /// Four bits: the distance itself, which must be at most 14. Like `Exact`, it needs no parent.
    FourBit,
}

impl Encoding {
    /// The width that entries start with.
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Exact => 8,
            Self::ModThree => 2,
            Self::OneBit => 1,
            Self::FourBit => 4,
        }
    }

    /// Whether an entry is a whole distance, and not a remainder of one.
    pub(crate) fn holds_distances(self) -> bool {
        matches!(self, Self::Exact | Self::FourBit)
    }

    /// The entry for `distance`. Fresh memory is zero, so zero means unreachable where it can.
    #[inline(always)]
    fn encode(self, distance: Cost) -> u32 {
        match self {
            Self::Exact => distance.wrapping_add(1),
            // A table that is deeper than this is refused once its depth is known.
            Self::FourBit => distance.min(14) + 1,
            Self::ModThree => distance % 3 + 1,
            Self::OneBit => distance >> 1 & 1,
        }
    }
}

/// An entry for each rank, lowest bits first.
#[derive(Debug)]
pub(crate) struct Entries {
    pub(crate) words: Pages,
    pub(super) ranks: u64,
    pub(super) encoding: Encoding,
    /// A power of two, up to 16.
    pub(super) bits: u32,
    /// How many of a rank's lowest bits are ignored, in a compressed table.
    pub(super) merged_bits: u32,
    pub(super) layers: Vec<u64>,
}

impl Entries {
    pub(crate) fn words_for(ranks: u64, bits: u32) -> u64 {
        ranks.div_ceil(u64::from(64 / bits))
    }

    pub(crate) fn new(
        ranks: u64,
        encoding: Encoding,
        bits: u32,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let words = Pages::zeroed(Self::words_for(ranks, bits), monitor)?;
        Ok(Self { words, ranks, encoding, bits, merged_bits: 0, layers: Vec::new() })
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&*self.words) as u64
    }

    pub(crate) fn with_layers(self, layers: Vec<u64>) -> Self {
        Self { layers, ..self }
    }

    #[inline(always)]
    pub(super) fn entry(&self, rank: u64) -> u32 {
        let bit = (rank >> self.merged_bits) * u64::from(self.bits);
        (self.words[(bit / 64) as usize] >> (bit % 64)) as u32 & ((1 << self.bits) - 1)
    }

    /// Prefetches the entry of `rank`, and returns the position of its first bit.
    #[inline(always)]
    pub(crate) fn seek(&self, rank: u64) -> u64 {
        let bit = (rank >> self.merged_bits).wrapping_mul(self.bits.into());
        prefetch(&self.words, (bit / 64) as usize);
        bit
    }

    /// The distance of the state at `bit`, which is one move from a state at distance `neighbour`.
    #[inline(always)]
    pub(crate) fn beside(&self, bit: u64, neighbour: u16) -> u16 {
        let entry = (self.words[(bit / 64) as usize] >> (bit % 64)) as u16;
        let farther = neighbour.wrapping_add(1);
        match self.encoding {
            Encoding::Exact | Encoding::FourBit => {
                (entry & u16::MAX >> (16 - self.bits)).wrapping_sub(1)
            }
            // Adding 0, 1 or 2 to `neighbour - 1` gives the remainder `entry - 1`.
            Encoding::ModThree => neighbour
                .wrapping_sub(1)
                .wrapping_add(((u32::from(entry & 3) + 2 * u32::from(neighbour)) % 3) as u16),
            // Of `neighbour + 1` and `neighbour - 1`, exactly one has the right bit.
            Encoding::OneBit => farther.wrapping_sub((farther ^ entry << 1) & 2),
        }
    }

    /// The distance of `state` from nothing, or `UNREACHABLE`.
    pub(crate) fn distance<P: Ranked>(&self, puzzle: &P, state: &P::State) -> Cost {
        let rank = puzzle.rank(state);
        if rank >= self.ranks {
            return UNREACHABLE;
        }
        let entry = self.entry(rank);
        match self.encoding {
            Encoding::Exact | Encoding::FourBit => entry.wrapping_sub(1),
            Encoding::ModThree if entry == 0 => UNREACHABLE,
            Encoding::ModThree => self.descend(puzzle, state, entry - 1).unwrap_or(UNREACHABLE),
            // The lowest bit is a guess. With the wrong one each step climbs, up to a dead end.
            Encoding::OneBit => (0..2)
                .find_map(|lowest| self.descend(puzzle, state, 2 * entry + lowest))
                .unwrap_or(UNREACHABLE),
        }
    }

    /// The number of steps to a goal from a state whose distance leaves `remainder`.
    fn descend<P: Ranked>(&self, puzzle: &P, state: &P::State, remainder: Cost) -> Option<Cost> {
        // A multiple of both 3 and 4 that is above every distance.
        let top = 12 * MAX_DISTANCE + remainder;
        let mut state = state.clone();
        for steps in 0..self.layers.len() as Cost {
            if puzzle.is_goal(&state) {
                return Some(steps);
            }
            let nearer = self.encoding.encode(top - steps - 1);
            let is_nearer =
                |child: &P::State| *child != state && self.entry(puzzle.rank(child)) == nearer;
            let child = puzzle.moves(&state).map(|mv| puzzle.apply(&state, mv)).find(is_nearer)?;
            state = child;
        }
        None
    }

    /// Widens exact entries if `distance` does not fit them. The build holds `held` bytes.
    pub(crate) fn make_room_for(
        &mut self,
        distance: Cost,
        held: u64,
        monitor: &Monitor,
    ) -> Result<(), Stopped> {
        if self.bits == 8 && distance >= Cost::from(u8::MAX) {
            monitor.afford(held.saturating_add(2 * self.ranks))?;
            let mut wide = Self::new(self.ranks, self.encoding, 16, monitor)?;
            for (first, word) in (0..).step_by(4).zip(wide.words.iter_mut()) {
                *word = (0..4).map(|i| u64::from(self.entry(first + i)) << (16 * i)).sum();
            }
            *self = wide;
        }
        Ok(())
    }

    /// One writer of `distance` for each run of `64 * words` entries.
    pub(crate) fn writers(
        &mut self,
        words: usize,
        distance: Cost,
    ) -> impl Iterator<Item = Writer<'_>> {
        let (bits, entry) = (self.bits as usize, self.encoding.encode(distance).into());
        self.words.chunks_mut(words * bits).map(move |words| Writer { words, bits, entry })
    }

    /// A table with one entry for each `1 << merged_bits` neighbouring ranks: the least of theirs.
    pub(crate) fn compressed(
        &self,
        merged_bits: u32,
        monitor: &Monitor,
    ) -> Result<Self, TableError> {
        if !self.encoding.holds_distances() {
            return Err(TableError::NotCompressible { encoding: self.encoding });
        }
        let merged_bits = merged_bits.saturating_add(self.merged_bits).min(u64::BITS - 2);
        let (group, bits) = (1 << merged_bits, u64::from(self.bits));
        let groups = self.ranks.div_ceil(group);
        monitor.afford(self.bytes() + 8 * Self::words_for(groups, self.bits))?;
        let mut small = Self::new(groups, self.encoding, self.bits, monitor)?;
        for number in 0..groups {
            if number % 4096 == 0 {
                monitor.charge(0)?;
            }
            let ranks = number * group..self.ranks.min((number + 1) * group);
            let entries = ranks.step_by(1 << self.merged_bits).map(|rank| self.entry(rank));
            // Zero is the entry of a state that reaches no goal, so it gives way to any other.
            if let Some(least) = entries.filter(|&entry| entry > 0).min() {
                small.words[(number * bits / 64) as usize] |=
                    u64::from(least) << (number * bits % 64);
            }
        }
        Ok(Self { ranks: self.ranks, merged_bits, layers: self.layers.clone(), ..small })
    }

    /// Drops the padding after the first `ranks` entries.
    pub(crate) fn truncated(mut self, ranks: u64) -> Self {
        self.words.truncate(Self::words_for(ranks, self.bits) as usize);
        Self { ranks, ..self }
    }
}

/// Writes one distance into a run of entries that are still zero.
pub(crate) struct Writer<'a> {
    words: &'a mut [u64],
    bits: usize,
    entry: u64,
}

impl Writer<'_> {
    /// Writes entry `64 * first + i` for each bit `i` of `set`.
    #[inline(always)]
    pub(crate) fn write(&mut self, first: usize, set: &[u64]) {
        let (words, entry) = (&mut self.words[first * self.bits..], self.entry);
        match self.bits {
            1 if entry == 0 => {}
            1 => words.iter_mut().zip(set).for_each(|(word, set)| *word |= set),
            2 => {
                let entries = entry * 0x5555_5555_5555_5555;
                for (pair, &set) in words.as_chunks_mut::<2>().0.iter_mut().zip(set) {
                    pair[0] |= double(set as u32) & entries;
                    pair[1] |= double((set >> 32) as u32) & entries;
                }
            }
            bits => {
                for (words, &set) in words.chunks_exact_mut(bits).zip(set) {
                    ones(set)
                        .for_each(|index| words[index * bits / 64] |= entry << (index * bits % 64));
                }
            }
        }
    }
}

/// Copies bit `i` to bits `2 * i` and `2 * i + 1`.
#[inline(always)]
fn double(bits: u32) -> u64 {
    let mut x = u64::from(bits);
    x = (x | x << 16) & 0x0000_ffff_0000_ffff;
    x = (x | x << 8) & 0x00ff_00ff_00ff_00ff;
    x = (x | x << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    x = (x | x << 2) & 0x3333_3333_3333_3333;
    x = (x | x << 1) & 0x5555_5555_5555_5555;
    x | x << 1
}
