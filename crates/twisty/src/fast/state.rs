//! The colours of a model's points, in as few bytes as hold them.

use std::fmt::Debug;
use std::hash::Hash;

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
