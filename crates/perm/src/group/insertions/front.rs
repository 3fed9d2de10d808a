//! The elements that move fewer points than any cheaper one.

use std::collections::BTreeMap;

use super::arrows::Arrows;
use super::turns::{Length, Word};

/// A dearer element must move fewer points by one in this many.
const LEAST_FALL: usize = 10;

/// Elements whose cycles have the same lengths in the same orbits are mostly images under a symmetry, and this many
/// of them are enough.
const MOST_OF_A_SHAPE: usize = 12;

/// Words of more turns than this have more costs, and so fewer are kept of each.
const SHORT: usize = 4;

pub(super) struct Element {
    pub(super) word: Word,
    pub(super) arrows: Arrows,
    /// A hash of the lengths of its cycles in each orbit.
    pub(super) shape: u64,
}

/// A cost, and the fewest points that an element of that cost moves.
struct Record {
    cost: Length,
    points: usize,
}

pub(super) struct Front {
    /// As its costs rise its points fall.
    records: Vec<Record>,
    /// The elements that have yet to be taken, by cost, with the fewest points first.
    waiting: BTreeMap<Length, Vec<Element>>,
    /// How many short ones of a cost may wait.
    room: usize,
    /// The greatest cost that has been taken.
    taken: Length,
}

impl Front {
    pub(super) fn new(room: usize) -> Self {
        Self { records: Vec::new(), waiting: BTreeMap::new(), room, taken: 0 }
    }

    /// An element of this cost is of interest if it moves no more points than this.
    pub(super) fn most_points(&self, cost: Length) -> usize {
        let cheaper = &self.records[..self.records.partition_point(|record| record.cost < cost)];
        cheaper.last().map_or(usize::MAX, |last| last.points - last.points.div_ceil(LEAST_FALL))
    }

    pub(super) fn offer(&mut self, cost: Length, element: Element) {
        let points = element.arrows.len();
        if points > self.most_points(cost) {
            return;
        }
        let place = self.records.partition_point(|record| record.cost < cost);
        let is_record =
            self.records.get(place).is_none_or(|next| next.cost > cost || next.points > points);
        if is_record {
            let beaten = self.records[place..].partition_point(|record| record.points >= points);
            self.records.splice(place..place + beaten, [Record { cost, points }]);
        }
        // Single turns are all combined anyway. An element whose cost has been taken could come back for ever.
        if element.word.len() == 1 || cost <= self.taken && !is_record {
            return;
        }
        let rivals = self.waiting.entry(cost).or_default();
        // One that moves the same points is mostly its inverse.
        let is_same = |it: &Element| {
            it.arrows.iter().map(|[from, _]| from).eq(element.arrows.iter().map(|[from, _]| from))
        };
        let mut alike = rivals.iter().filter(|it| it.shape == element.shape);
        if alike.clone().count() < MOST_OF_A_SHAPE && !alike.any(is_same) {
            let room = (SHORT * self.room).div_ceil(element.word.len().max(SHORT));
            rivals.insert(rivals.partition_point(|it| it.arrows.len() <= points), element);
            rivals.truncate(room);
        }
    }

    /// The cheapest that are waiting, less those that have been beaten since.
    pub(super) fn take(&mut self) -> Option<Vec<Element>> {
        let (cost, mut elements) = self.waiting.pop_first()?;
        self.taken = self.taken.max(cost);
        elements.retain(|it| it.arrows.len() <= self.most_points(cost));
        Some(elements)
    }
}
