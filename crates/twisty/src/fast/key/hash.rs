//! A hash of some lanes that ignores their order.
#![allow(unsafe_code)]

/// The odd factors that scramble a lane.
const SPREAD: u16 = 0x9e37;
const ONCE: u16 = 0x85eb;
const TWICE: u16 = 0x2c1b;

/// The instructions that hash. Only [`choose`](Self::choose) makes one, so holding it shows that the
/// processor has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hasher {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Hasher {
    pub(super) fn choose(#[allow(unused_variables)] is_portable: bool) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: *quarterturn_core::processor::AVX2 && !is_portable,
        }
    }

    /// It is made from two sums over the lanes, each of a different scrambling of them.
    #[inline(always)]
    pub(super) fn in_any_order<const WIDTH: usize>(self, lanes: &[u8; WIDTH]) -> u64 {
        const { assert!(WIDTH.is_multiple_of(16)) };
        let product = u128::from(self.sums(lanes)) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }

    #[inline(always)]
    fn sums<const WIDTH: usize>(self, lanes: &[u8; WIDTH]) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `choose` detected the feature that this is compiled for.
            return unsafe { avx2(lanes) };
        }
        portable(lanes)
    }
}

#[inline(never)]
fn portable(lanes: &[u8]) -> u64 {
    let (mut low, mut high) = (0i32, 0i32);
    for &lane in lanes {
        let spread = u16::from(lane).wrapping_mul(SPREAD);
        let once = (spread ^ spread >> 7).wrapping_mul(ONCE);
        let [spread, once, twice] =
            [spread, once, once.wrapping_mul(TWICE)].map(|x| i32::from(x as i16));
        (low, high) = (low.wrapping_add(once * twice), high.wrapping_add(once * spread));
    }
    u64::from(high as u32) << 32 | u64::from(low as u32)
}

/// One instruction multiplies 16 pairs and adds the products, which the compiler does not find by itself.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2<const WIDTH: usize>(lanes: &[u8; WIDTH]) -> u64 {
    use std::arch::x86_64::*;

    let times = |values, factor: u16| _mm256_mullo_epi16(values, _mm256_set1_epi16(factor as i16));
    let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for &some in lanes.as_chunks::<16>().0 {
        // SAFETY: any 16 bytes are a vector.
        let some = unsafe { std::mem::transmute::<[u8; 16], __m128i>(some) };
        let spread = times(_mm256_cvtepu8_epi16(some), SPREAD);
        let once = times(_mm256_xor_si256(spread, _mm256_srli_epi16::<7>(spread)), ONCE);
        low = _mm256_add_epi32(low, _mm256_madd_epi16(once, times(once, TWICE)));
        high = _mm256_add_epi32(high, _mm256_madd_epi16(once, spread));
    }
    // Low and high parts take turns, and then each half is added to the other.
    let both = _mm256_add_epi32(_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high));
    let both = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    _mm_cvtsi128_si64(_mm_add_epi32(both, _mm_unpackhi_epi64(both, both))) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::fast::mix;

    #[test]
    fn hashes_differ_but_for_the_order_and_the_instructions() {
        let mut seen = HashSet::new();
        for seed in 0..20_000 {
            let mut lanes: [u8; 48] =
                std::array::from_fn(|lane| mix(48 * seed + lane as u64) as u8);
            let hash = Hasher::choose(false).in_any_order(&lanes);
            lanes.sort_unstable();
            assert!(hash == Hasher::choose(true).in_any_order(&lanes) && seen.insert(hash));
        }
    }
}
