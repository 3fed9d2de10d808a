//! The product of two rows, which is nearly all the work of a chain.
#![allow(unsafe_code)]

use crate::point::Point;

/// Replaces each of `points` by its entry in `table`.
#[inline]
pub(super) fn look_up(points: &mut [Point], table: &[Point]) {
    #[cfg(target_arch = "x86_64")]
    if table.len() <= 512 && *quarterturn_core::processor::AVX512_BW {
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe {
            match table.len() {
                0..=64 => look_up_avx512::<1>(points, table),
                65..=128 => look_up_avx512::<2>(points, table),
                129..=256 => look_up_avx512::<4>(points, table),
                _ => look_up_avx512::<8>(points, table),
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    if points.len() >= 16 && (16..=256).contains(&table.len()) && *quarterturn_core::processor::AVX2
    {
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe {
            match table.len() {
                0..=32 => look_up_avx2::<2>(points, table),
                33..=64 => look_up_avx2::<4>(points, table),
                65..=96 => look_up_avx2::<6>(points, table),
                97..=128 => look_up_avx2::<8>(points, table),
                129..=192 => look_up_avx2::<12>(points, table),
                _ => look_up_avx2::<16>(points, table),
            }
        };
    }
    look_up_portable(points, table);
}

#[inline]
fn look_up_portable(points: &mut [Point], table: &[Point]) {
    let (chunks, rest) = points.as_chunks_mut::<8>();
    for chunk in chunks {
        chunk.iter_mut().for_each(|point| *point = table[usize::from(*point)]);
    }
    rest.iter_mut().for_each(|point| *point = table[usize::from(*point)]);
}

/// Each entry fits a byte, so the table sits in `PAGES` registers of 16 entries, and one shuffle looks 32 points up
/// in a page. The last pages and the last points overlap those before them, since AVX2 cannot load only a few.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn look_up_avx2<const PAGES: usize>(points: &mut [Point], table: &[Point]) {
    use std::arch::x86_64::*;
    // SAFETY: the slice has 32 bytes, and the load needs no alignment.
    let load = |all: &[Point], first: usize| unsafe {
        _mm256_loadu_si256(all[first..][..16].as_ptr().cast())
    };
    // SAFETY: as for `load`.
    let store = |all: &mut [Point], first: usize, found| unsafe {
        _mm256_storeu_si256(all[first..][..16].as_mut_ptr().cast(), found)
    };
    let mut pages = [[_mm256_setzero_si256(); 2]; PAGES];
    for (number, page) in pages.iter_mut().enumerate() {
        let first = (16 * number).min(table.len() - 16);
        let entries = load(table, first);
        let bytes =
            _mm256_permute4x64_epi64::<0b10_00_10_00>(_mm256_packus_epi16(entries, entries));
        *page = [_mm256_set1_epi8(first as i8), bytes];
    }
    let find = |all: &[Point], firsts: [usize; 2]| {
        let (indices, zero) = (
            _mm256_packus_epi16(load(all, firsts[0]), load(all, firsts[1])),
            _mm256_setzero_si256(),
        );
        let mut found = zero;
        for [first, bytes] in pages {
            // An index outside the page gets its top bit set, for which a shuffle gives 0.
            let inside = _mm256_adds_epu8(_mm256_sub_epi8(indices, first), _mm256_set1_epi8(0x70));
            found = _mm256_or_si256(found, _mm256_shuffle_epi8(bytes, inside));
        }
        [_mm256_unpacklo_epi8(found, zero), _mm256_unpackhi_epi8(found, zero)]
    };
    let ends = [points.len().saturating_sub(32), points.len() - 16];
    let last = find(points, ends);
    for first in (0..ends[0]).step_by(32) {
        let [low, high] = find(points, [first, first + 16]);
        store(points, first, low);
        store(points, first + 16, high);
    }
    store(points, ends[0], last[0]);
    store(points, ends[1], last[1]);
}

/// The table sits in `PAGES` pairs of registers, of 64 entries a pair. Each point is looked up in
/// all of them, and keeps the answer of the last page that starts at or below it.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn look_up_avx512<const PAGES: usize>(points: &mut [Point], table: &[Point]) {
    use std::arch::x86_64::*;
    let lanes = |len: usize| ((1u64 << len.min(32)) - 1) as u32;
    // SAFETY: the mask covers only elements of the slice, and masked-off lanes are not touched.
    let load = |slice: &[Point]| unsafe {
        _mm512_maskz_loadu_epi16(lanes(slice.len()), slice.as_ptr().cast())
    };
    let mut pages = [[_mm512_setzero_si512(); 2]; PAGES];
    for (half, register) in pages.as_flattened_mut().iter_mut().enumerate() {
        *register = load(&table[table.len().min(32 * half)..]);
    }
    let find = |indices| {
        let mut found = _mm512_permutex2var_epi16(pages[0][0], indices, pages[0][1]);
        for (page, [low, high]) in pages.into_iter().enumerate().skip(1) {
            let is_here = _mm512_cmpge_epu16_mask(indices, _mm512_set1_epi16(64 * page as i16));
            let here = _mm512_permutex2var_epi16(low, indices, high);
            found = _mm512_mask_mov_epi16(found, is_here, here);
        }
        found
    };
    let (chunks, rest) = points.as_chunks_mut::<32>();
    for chunk in chunks.iter_mut().map(|chunk| chunk.as_mut_ptr().cast()) {
        // SAFETY: a chunk is 64 bytes, and neither access needs alignment.
        unsafe { _mm512_storeu_si512(chunk, find(_mm512_loadu_si512(chunk))) };
    }
    if !rest.is_empty() {
        let found = find(load(rest));
        // SAFETY: as for `load`.
        unsafe { _mm512_mask_storeu_epi16(rest.as_mut_ptr().cast(), lanes(rest.len()), found) };
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Perm;
    use crate::group::row::from_perm;

    #[test]
    fn both_paths_agree_at_every_degree() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for degree in 0..550 {
            let [mut chosen, table] =
                [(); 2].map(|()| from_perm(&Perm::random(degree, &mut rng).unwrap(), degree));
            let mut portable = chosen.clone();
            look_up(&mut chosen, &table);
            look_up_portable(&mut portable, &table);
            assert_eq!(chosen, portable);
        }
    }
}
