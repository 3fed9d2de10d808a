//! Shuffles that permute and flip the bits of an index, which whole vectors can do.

use crate::bits::ones;

/// An index has at most this many bits. The lowest `IN_WORD` pick a bit, and the others a word.
const BITS: usize = 32;
const IN_WORD: usize = 6;

/// For each of the lowest bits of an index, the places in a word where it is 0.
const CLEAR: [u64; IN_WORD] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Sends bit `b` of an index to bit `targets[b]`, and then flips the bits of `flip`.
#[derive(Clone, Copy)]
pub(super) struct BitShuffle {
    targets: [u8; BITS],
    flip: usize,
}

impl BitShuffle {
    pub(super) fn identity() -> Self {
        Self { targets: std::array::from_fn(|bit| bit as u8), flip: 0 }
    }

    /// `image` as such a shuffle, if it is one.
    pub(super) fn recognise(len: usize, image: impl Fn(usize) -> usize) -> Option<Self> {
        let mut shuffle = Self { flip: image(0), ..Self::identity() };
        for bit in 0..len.is_power_of_two().then_some(len.ilog2())? {
            shuffle.targets[bit as usize] = (image(1 << bit) ^ shuffle.flip).checked_ilog2()? as u8;
        }
        (0..len).all(|index| image(index) == shuffle.image(index)).then_some(shuffle)
    }

    fn image(&self, index: usize) -> usize {
        ones(index as u64).fold(self.flip, |image, bit| image ^ 1 << self.targets[bit % BITS])
    }

    pub(super) fn flipped(self, flip: usize) -> Self {
        Self { flip: self.flip ^ flip, ..self }
    }

    pub(super) fn then(self, next: &Self) -> Self {
        let targets = self.targets.map(|target| next.targets[usize::from(target) % BITS]);
        Self { targets, flip: next.image(self.flip) }
    }

    /// Sets in `into` every index whose image is set in `from`. All three slices have one length.
    ///
    /// A copy of `from` is rearranged, one exchange of two bits of the index at a time, until its
    /// words are those of the answer. Only their order is then wrong, and that is put right on the
    /// way out.
    #[inline(always)]
    pub(super) fn pull(&self, from: &[u64], into: &mut [u64], copy: &mut [u64]) {
        let wanted = |place: usize| usize::from(self.targets[place]);
        let is_flipped = |bit: usize| self.flip >> bit & 1 == 1;
        // Which bit of the original index each of the lowest places has, and where each bit is.
        let (mut held, mut places) = ([0, 1, 2, 3, 4, 5], Self::identity().targets);
        copy.copy_from_slice(from);
        for place in (0..IN_WORD).filter(|&place| wanted(place) < IN_WORD) {
            let other = usize::from(places[wanted(place)]);
            let (low, high) = (place.min(other), place.max(other));
            if other != place {
                delta_swap(copy, !CLEAR[low] & CLEAR[high], (1 << high) - (1 << low));
                held.swap(place, other);
                places.swap(held[place], held[other]);
            }
            if is_flipped(wanted(place)) {
                delta_swap(copy, CLEAR[place], 1 << place);
            }
        }
        for place in (0..IN_WORD).filter(|&place| wanted(place) >= IN_WORD) {
            exchange(copy, place, wanted(place) - IN_WORD, is_flipped(wanted(place)));
            places.swap(held[place], wanted(place));
        }
        let (mut first, mut strides) = (0, [0; BITS]);
        for (bit, stride) in (IN_WORD..).zip(&mut strides[..into.len().ilog2() as usize]) {
            *stride = 1 << (usize::from(places[wanted(bit)]) - IN_WORD);
            first ^= if is_flipped(wanted(bit)) { *stride } else { 0 };
        }
        if strides[..2] == [1, 2] && first % 4 == 0 {
            gather::<4>(copy, first, &strides[2..], into);
        } else {
            gather::<1>(copy, first, &strides, into);
        }
    }
}

/// In each word, exchanges the bits of `mask` with those that are `distance` higher.
#[inline(always)]
fn delta_swap(words: &mut [u64], mask: u64, distance: u32) {
    for word in words {
        let differ = (*word >> distance ^ *word) & mask;
        *word ^= differ ^ differ << distance;
    }
}

/// Exchanges a bit of the place in a word with a bit of the word's number, which may be flipped
/// first.
#[inline(always)]
fn exchange(words: &mut [u64], place_bit: usize, word_bit: usize, is_flipped: bool) {
    #[inline(always)]
    fn pairs(words: &mut [u64], apart: usize, mask: u64, distance: u32, flip: u64) {
        for both in words.chunks_exact_mut(2 * apart) {
            let (lows, highs) = both.split_at_mut(apart);
            for (low, high) in lows.iter_mut().zip(highs) {
                let crossed = (*low ^ *high) & flip;
                let (first, second) = (*low ^ crossed, *high ^ crossed);
                let differ = (first >> distance ^ second) & mask;
                (*low, *high) = (first ^ differ << distance, second ^ differ);
            }
        }
    }
    let (mask, distance, flip) =
        (CLEAR[place_bit], 1 << place_bit, u64::from(is_flipped).wrapping_neg());
    // Words that are close together are vectorised only if the compiler knows how close.
    match word_bit {
        0 => pairs(words, 1, mask, distance, flip),
        1 => pairs(words, 2, mask, distance, flip),
        2 => pairs(words, 4, mask, distance, flip),
        3 => pairs(words, 8, mask, distance, flip),
        _ => pairs(words, 16 << (word_bit - 4), mask, distance, flip),
    }
}

/// ORs into each unit of `N` words the one at `first`, XOR the strides of the bits of its number.
#[inline(always)]
fn gather<const N: usize>(from: &[u64], first: usize, strides: &[usize], into: &mut [u64]) {
    const NEAR: usize = 16;
    let offset = |number: usize| ones(number as u64).fold(0, |offset, bit| offset ^ strides[bit]);
    let (from, near): (&[[u64; N]], [usize; NEAR]) =
        (from.as_chunks().0, std::array::from_fn(|unit| offset(unit) / N));
    let Some(last) = from.len().checked_sub(1) else { return };
    for (group, units) in into.as_chunks_mut::<N>().0.chunks_mut(NEAR).enumerate() {
        let base = (first ^ offset(group * NEAR)) / N;
        for (unit, near) in units.iter_mut().zip(near) {
            unit.iter_mut().zip(from[(base ^ near) & last]).for_each(|(into, from)| *into |= from);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn pulling_agrees_with_the_images_one_by_one() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for bits in (0..=13).cycle().take(700) {
            let (len, mut shuffle) = (1usize << bits, BitShuffle::identity());
            shuffle.targets[rng.random_range(0..=bits)..bits].shuffle(&mut rng);
            let shuffle = shuffle.flipped(rng.random_range(0..len));
            let twice =
                BitShuffle::recognise(len, |index| shuffle.image(index)).unwrap().then(&shuffle);
            let from: Vec<u64> = (0..len.div_ceil(64))
                .map(|_| rng.random::<u64>() >> 64usize.saturating_sub(len))
                .collect();
            let (mut into, mut expected) = (vec![0; from.len()], vec![0; from.len()]);
            twice.pull(&from, &mut into, &mut from.clone());
            for (index, image) in (0..len).map(|index| (index, shuffle.image(shuffle.image(index))))
            {
                expected[index / 64] |= (from[image / 64] >> (image % 64) & 1) << (index % 64);
            }
            assert_eq!(into, expected);
        }
        assert!(BitShuffle::recognise(8, |index| (index + 1) % 8).is_none());
    }
}
