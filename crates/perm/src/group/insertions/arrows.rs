//! Permutations as lists of the few points that they move.

use crate::group::backtrack::mix;
use crate::group::row::{self, Point, Row};

/// Each point that something moves, and where to.
pub(super) type Arrows = Vec<[Point; 2]>;

pub(super) fn arrows(row: &[Point]) -> Arrows {
    (0..=Point::MAX)
        .zip(row)
        .filter(|&(from, &to)| from != to)
        .map(|(from, &to)| [from, to])
        .collect()
}

/// Moves `things` along `arrows`. `lifted` is room to work in.
#[inline]
pub(super) fn carry<T: Copy>(things: &mut [T], arrows: &[[Point; 2]], lifted: &mut Vec<T>) {
    lifted.clear();
    lifted.extend(arrows.iter().map(|&[from, _]| things[usize::from(from)]));
    arrows.iter().zip(&*lifted).for_each(|(&[_, to], &thing)| things[usize::from(to)] = thing);
}

/// A hash of `arrows` in any order.
pub(super) fn hash(arrows: &[[Point; 2]]) -> u64 {
    arrows.iter().map(|&[from, to]| mix(mix(0, from.into()), to.into())).fold(0, u64::wrapping_add)
}

/// The cycles of `arrows`, which are in order.
pub(super) fn cycles(arrows: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let (mut cycles, mut is_seen) = (Vec::new(), vec![false; arrows.len()]);
    for first in 0..arrows.len() {
        let (mut cycle, mut place) = (Vec::new(), first);
        while !std::mem::replace(&mut is_seen[place], true) {
            let [from, to] = arrows[place];
            cycle.push(from);
            place = arrows.partition_point(|&[from, _]| from < to);
        }
        cycles.extend(Some(cycle).filter(|cycle| !cycle.is_empty()));
    }
    cycles
}

/// An element and its inverse, with the image of every point.
pub(super) struct Dense {
    forward: Row,
    backward: Row,
}

impl Dense {
    pub(super) fn new(degree: usize, arrows: &[[Point; 2]]) -> Self {
        let mut dense = Self { forward: row::identity(degree), backward: row::identity(degree) };
        dense.set(arrows);
        dense
    }

    pub(super) fn set(&mut self, arrows: &[[Point; 2]]) {
        for &[from, to] in arrows {
            (self.forward[usize::from(from)], self.backward[usize::from(to)]) = (to, from);
        }
    }

    pub(super) fn clear(&mut self, arrows: &[[Point; 2]]) {
        for &[point, _] in arrows {
            (self.forward[usize::from(point)], self.backward[usize::from(point)]) = (point, point);
        }
    }

    /// Lists what the commutator of the two moves, and says whether that is at most `most` points. `shared` are
    /// the points that both move.
    #[inline]
    pub(super) fn commutator(
        &self,
        other: &Self,
        shared: &[Point],
        most: usize,
        arrows: &mut Arrows,
    ) -> bool {
        let at = |row: &Row, point: Point| row[usize::from(point)];
        let image = |point| {
            at(&other.backward, at(&self.backward, at(&other.forward, at(&self.forward, point))))
        };
        arrows.clear();
        for &point in shared {
            arrows.extend(Some([point, image(point)]).filter(|[from, to]| from != to));
            // A point that only one of them moves is disturbed just if that takes it to a shared one.
            for (own, second) in [(self, other), (other, self)] {
                let before = at(&own.backward, point);
                if at(&second.forward, before) == before {
                    arrows.push([before, image(before)]);
                }
            }
            if arrows.len() > most {
                return false;
            }
        }
        true
    }
}
