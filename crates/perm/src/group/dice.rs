//! The random numbers that chains are built from.
//!
//! A chain decides the ranks of a `GroupPuzzle`, and stored tables are indexed by those ranks. So
//! the numbers must be the same on every platform and in every release, which `rand` does not
//! promise of its small generator or of its ranges. **Nothing here may change.**

/// Blackman and Vigna's xoshiro256++.
#[derive(Clone)]
pub(super) struct Dice([u64; 4]);

impl Dice {
    /// Spreads `seed` over the state with SplitMix64, as the generator's authors advise.
    pub(super) fn new(seed: u64) -> Self {
        Self([1, 2, 3, 4].map(|step: u64| {
            let mixed = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ mixed >> 31
        }))
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number below `bound`, which is from 1 to 2^32 - 1, by Canon's method: the whole part of
    /// `bound` times a fraction. The fraction gets 32 more bits only when they could carry.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let mut product = (self.word() >> 32) * bound;
        if product % (1 << 32) + bound > 1 << 32 {
            product += ((self.word() >> 32) * bound) >> 32;
        }
        (product >> 32) as usize
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sums are those of `SmallRng` in `rand` 0.9 on x86-64, which the first release used.
    #[test]
    fn the_numbers_are_those_of_the_first_release() {
        let mut dice = Dice::new(1);
        let mut sum = |bound| (0..1000).map(|_| dice.below(bound) as u64).sum::<u64>();
        assert_eq!([1, 48, 3_000_000_000].map(&mut sum), [0, 23874, 1476893839130]);
    }
}
