//! Points as groups and their puzzles hold them.

use smallvec::SmallVec;

/// A point. Narrow ones halve the memory that transversals take.
pub(crate) type Point = u16;

/// The number of different points.
pub(crate) const POINTS: usize = 1 << Point::BITS;

pub(crate) type Points = SmallVec<[Point; 12]>;
