//! Striking out a whole block of elements with one word.

/// The bits whose place in a word has bit 0, 1, and so on clear.
const LOWER_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Words are taken this many at a time, which is a cache line.
pub(super) const LINE: usize = 8;

/// Clears each bit `i` of `left` for which bit `i ^ flip` of `marks` is set. Both have the same
/// number of lines, which is a power of two.
#[inline(always)]
pub(super) fn strike(left: &mut [[u64; LINE]], marks: &[[u64; LINE]], flip: usize) {
    let (line_flip, word_flip) = (flip / (64 * LINE), flip / 64 % LINE);
    // The marks come from main memory, so they are read in order, and `left` jumps about instead.
    for (number, marks) in marks.iter().enumerate() {
        let left = &mut left[number ^ line_flip];
        let mut line: [u64; LINE] = std::array::from_fn(|word| marks[word ^ word_flip]);
        for (bit, lower) in LOWER_HALVES.into_iter().enumerate() {
            // Flipping one bit of the place exchanges neighbouring runs of bits.
            if flip >> bit & 1 == 1 {
                line = line.map(|word| (word & lower) << (1 << bit) | word >> (1 << bit) & lower);
            }
        }
        left.iter_mut().zip(line).for_each(|(left, marks)| *left &= !marks);
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::bits::contains;

    #[test]
    fn striking_a_block_is_striking_each_bit() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let [before, marks]: [[[u64; LINE]; 4]; 2] = rng.random();
        for flip in 0..2048 {
            let mut after = before;
            strike(&mut after, &marks, flip);
            for bit in 0..2048 {
                let is_left = contains(before.as_flattened(), bit)
                    && !contains(marks.as_flattened(), bit ^ flip as u64);
                assert_eq!(contains(after.as_flattened(), bit), is_left);
            }
        }
    }
}
