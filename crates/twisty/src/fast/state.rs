//! The colours of a model's points, in as few bytes as hold them.

use std::fmt::Debug;
use std::hash::Hash;

use super::mix;
use super::shuffle::Shuffler;
use crate::model::{Colours, Point};

/// A list of points: a position's colours, or a move's sources.
pub(crate) trait State: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The bytes that one point needs.
    const POINT_BYTES: usize;

    fn collect(points: impl Iterator<Item = Point>) -> Self;

    fn new(points: &[Point]) -> Self {
        Self::collect(points.iter().copied())
    }

    fn at(&self, point: usize) -> usize;

    fn shuffled(&self, sources: &Self, shuffler: Shuffler) -> Self;

    /// A hash of its entries, of which `len` are in use. It is the same in every run.
    fn digest(&self, len: usize) -> u64;

    /// Its first `len` entries.
    fn to_colours(&self, len: usize) -> Colours {
        (0..len).map(|point| self.at(point) as Point).collect()
    }
}

/// Up to `N` points. The rest have their own numbers, so that no move changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bytes<const N: usize>([u8; N]);

impl<const N: usize> State for Bytes<N> {
    const POINT_BYTES: usize = 1;

    fn collect(points: impl Iterator<Item = Point>) -> Self {
        let mut bytes = std::array::from_fn(|place| place as u8);
        bytes.iter_mut().zip(points).for_each(|(byte, point)| *byte = point as u8);
        Self(bytes)
    }

    #[inline(always)]
    fn at(&self, point: usize) -> usize {
        self.0[point % N].into()
    }

    #[inline(always)]
    fn shuffled(&self, sources: &Self, shuffler: Shuffler) -> Self {
        Self(shuffler.shuffle(&self.0, &sources.0))
    }

    #[inline(always)]
    fn digest(&self, len: usize) -> u64 {
        let words = self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        // With a fixed number of words, each way is compiled without a loop.
        if len <= N / 2 { digest_of(words.take(N / 16)) } else { digest_of(words) }
    }
}

/// Any number of points.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide(Box<[Point]>);

impl State for Wide {
    const POINT_BYTES: usize = 2;

    fn collect(points: impl Iterator<Item = Point>) -> Self {
        Self(points.collect())
    }

    #[inline(always)]
    fn at(&self, point: usize) -> usize {
        self.0[point].into()
    }

    fn shuffled(&self, sources: &Self, _: Shuffler) -> Self {
        Self(sources.0.iter().map(|&source| self.0[usize::from(source)]).collect())
    }

    fn digest(&self, _: usize) -> u64 {
        let word =
            |points: &[Point]| points.iter().fold(0, |high, &low| high << 16 | u64::from(low));
        digest_of(self.0.chunks(4).map(word))
    }
}

/// Each word is scrambled on its own, so that the multiplications do not wait for each other.
#[inline(always)]
fn digest_of(words: impl Iterator<Item = u64>) -> u64 {
    let scrambled = |(place, word): (u64, u64)| {
        let product = u128::from(word ^ mix(2 * place)) * u128::from(mix(2 * place + 1) | 1);
        product as u64 ^ (product >> 64) as u64
    };
    mix((1..).zip(words).map(scrambled).fold(0, u64::wrapping_add))
}

/// Evaluates `$work` with `$S` as the smallest state that holds `$points` points.
macro_rules! with_state {
    ($points:expr, |$S:ident| $work:expr) => {
        match $points {
            ..=64 => {
                type $S = $crate::fast::Bytes<64>;
                $work
            }
            65..=128 => {
                type $S = $crate::fast::Bytes<128>;
                $work
            }
            129..=256 => {
                type $S = $crate::fast::Bytes<256>;
                $work
            }
            _ => {
                type $S = $crate::fast::Wide;
                $work
            }
        }
    };
}
pub(crate) use with_state;
