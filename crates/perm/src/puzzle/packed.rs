//! A group puzzle's states as bytes.

use quarterturn_core::Packed;

use super::{GroupPuzzle, Numbering, Stickers};
use crate::point::{Point, Points};

impl GroupPuzzle {
    fn point_bytes(&self) -> usize {
        if self.solved.len() <= 256 { 1 } else { size_of::<Point>() }
    }

    /// Whether each class of identical stickers is in order, in its orbit, and on places of its
    /// own.
    fn is_combination(&self, mut points: &[Point]) -> bool {
        self.index.orbits.iter().all(|orbit| {
            let mut taken = Points::new();
            orbit.tracked.iter().all(|class| {
                let places = points.split_off(..class.homes.len()).expect("its length is checked");
                let is_free =
                    |place| orbit.places.binary_search(place).is_ok() && !taken.contains(place);
                let fits = places.is_sorted_by(|a, b| a < b) && places.iter().all(is_free);
                taken.extend_from_slice(places);
                fits
            })
        })
    }
}

/// The place of each sticker that a state tracks, in one byte, or past 256 places in two.
impl Packed for GroupPuzzle {
    fn packed_len(&self) -> usize {
        self.goal.points.len() * self.point_bytes()
    }

    fn pack(&self, stickers: &Stickers, bytes: &mut [u8]) {
        if !self.owns(stickers) {
            // No state has two stickers on the last place, so these bytes do not unpack.
            bytes.fill(u8::MAX);
            return self.with_adopted(stickers, (), |own| self.pack(own, bytes));
        }
        let (points, width) = (&stickers.points, self.point_bytes());
        for (place, byte) in bytes.iter_mut().enumerate() {
            *byte = points
                .get(place >> (width - 1))
                .map_or(0, |point| point.to_le_bytes()[place & (width - 1)]);
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Option<Stickers> {
        let point = |bytes: &[u8]| {
            bytes.iter().rfold(0, |point: Point, &byte| point << 8 | Point::from(byte))
        };
        let points: Points = bytes.chunks(self.point_bytes()).map(point).collect();
        let is_state = bytes.len() == self.packed_len()
            && points.iter().all(|&point| usize::from(point) < self.solved.len())
            && match &self.index.numbering {
                Numbering::Tuples(tuples) => tuples.is_reachable(&points),
                Numbering::Combinations(_) => self.is_combination(&points),
            };
        is_state.then(|| self.stickers(points))
    }
}
