//! Looking at a position through a symmetry, and seeing only the classes of one space.

use quarterturn_core::Abstraction;

use super::{MAX_SLOTS, Part, Space, Spot, Spots};
use crate::fast::{Rules, State};
use crate::model::Point;

#[derive(Clone, Debug)]
pub(crate) struct View {
    space: Space,
    /// The point that is seen at each of the space's points.
    sources: Vec<Point>,
    /// What each colour is seen as: a point of the space that has its class.
    images: Vec<Point>,
}

impl View {
    /// The view that renumbers the points by `images`, which must take moves to moves.
    pub(crate) fn new(space: Space, images: &[Point]) -> Self {
        let mut sources = images.to_vec();
        (0..).zip(images).for_each(|(point, &image)| sources[usize::from(image)] = point);
        Self { space, sources, images: images.to_vec() }
    }
}

/// Writes the spots of `part`, given the kind and the twist of the piece in each slot.
#[inline(always)]
pub(super) fn read(part: &Part, spots: &mut [Spot], meaning: impl Fn(usize) -> Option<(u8, u8)>) {
    let mut found = [0u8; MAX_SLOTS];
    for slot in 0..part.orbit.pieces {
        if let Some((kind, twist)) = meaning(slot) {
            let (places, found) =
                (&part.kinds[usize::from(kind)].spots, &mut found[usize::from(kind)]);
            spots[places.start + usize::from(*found)] = Spot { slot: slot as u8, twist };
            *found += 1;
        }
    }
}

impl<S: State> Abstraction<Rules<S>> for View {
    type Image = Space;

    fn image(&self) -> &Space {
        &self.space
    }

    /// `state` has the goal's colours in each orbit, as the model has checked.
    fn project(&self, state: &S) -> Spots {
        let mut spots = Spots::from_slice(&self.space.0.goal);
        for part in &self.space.0.parts {
            read(part, &mut spots, |slot| {
                let source = self.sources[part.orbit.first + slot * part.orbit.twists];
                part.meanings[usize::from(self.images[state.at(source.into())]) - part.orbit.first]
            });
        }
        spots
    }
}
