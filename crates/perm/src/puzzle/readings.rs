//! Numbering a group's elements by a coset, and by the order in which its last stickers are read.
//!
//! A coset says where the first stickers are. The last ones fill the places that are left, in some *order*.
//! A move changes that order only if it takes one of them past another, so much depends on how the places are
//! read. If a ring is read round from wherever the first sticker is, then turning it changes no order at all.

use std::collections::HashSet;

use super::tuples::Tuples;
use super::{GroupPuzzle, Stickers};
use crate::group::row::{self, Point, Row};
use crate::point::Points;

/// With more points or moves than this, the cosets' links would take longer to find than they save.
const MOST_POINTS: usize = 128;
const MOST_MOVES: usize = 128;

/// The places are read along at most this many of the moves.
const TRIED_MOVES: usize = 8;

/// Readings are compared on about this many cosets.
const SAMPLED_COSETS: u64 = 200;

pub(super) struct Reading<'a> {
    puzzle: &'a GroupPuzzle,
    tuples: &'a Tuples,
    /// How many of the stickers that have a choice belong to the coset.
    first_stickers: usize,
    /// For each place of the first sticker, each place's turn to be read.
    turns: Vec<Vec<Point>>,
    /// The elements that fix the first stickers, sorted. Number `k` takes the home of each of the last stickers
    /// to that of the one which is read in its stead in order `k`.
    orders: Vec<Row>,
    /// The number of each of those, by its rank over the number of cosets.
    numbers: Vec<u16>,
}

impl<'a> Reading<'a> {
    /// The reading in which most moves keep the order, if each state is an element of the group. A coset has
    /// at most `longest` elements.
    pub(super) fn best(puzzle: &'a GroupPuzzle, longest: u64) -> Option<Self> {
        let (tuples, degree) = (puzzle.elements()?, puzzle.group.degree());
        let cosets = tuples.cosets(longest);
        // Stickers that are all alike may be moved by an element that changes no state.
        let is_whole_group = u64::try_from(puzzle.group.order()) == Ok(tuples.count());
        let is_small = degree <= MOST_POINTS && puzzle.moves.rows.len() <= MOST_MOVES;
        if !is_whole_group || !is_small || cosets > u32::MAX.into() || cosets == 1 {
            return None;
        }
        let mut orders: Vec<_> = (0..tuples.count() / cosets)
            .map(|order| (tuples.element(order * cosets), order))
            .collect();
        orders.sort_by_cached_key(|(element, _)| tuples.places_in(element));
        let mut numbers = vec![0; orders.len()];
        (0..).zip(&orders).for_each(|(number, &(_, rank))| numbers[rank as usize] = number);
        let mut reading = Self {
            puzzle,
            tuples,
            first_stickers: tuples.choices_in(cosets),
            turns: Vec::new(),
            orders: orders.into_iter().map(|(element, _)| element).collect(),
            numbers,
        };

        let as_numbered: Row = (0..degree as Point).collect();
        let mut best = (usize::MAX, Vec::new());
        // A move that undoes itself has no long cycles, and any other has those of its inverse.
        let moves = puzzle.moves.rows.iter().zip(&puzzle.moves.inverses).enumerate();
        let rings = moves.filter(|&(mv, (_, &inverse))| mv < inverse).map(|(_, (row, _))| row);
        for along in [&as_numbered].into_iter().chain(rings.take(TRIED_MOVES)) {
            let is_move = *along != as_numbered;
            let turns_from = |first: Point| turns_along(along, if is_move { first } else { 0 });
            reading.turns = (0..degree as Point).map(turns_from).collect();
            let cost = reading.shuffling();
            if cost < best.0 {
                best = (cost, std::mem::take(&mut reading.turns));
            }
        }
        Some(Self { turns: best.1, ..reading })
    }

    /// For a sample of moves: how many change the order, plus in how many ways.
    fn shuffling(&self) -> usize {
        let (cosets, mut changes) = (self.coset_count(), Vec::new());
        for sample in 0..SAMPLED_COSETS {
            let element = self.first_element(sample.wrapping_mul(0x9e37_79b9_7f4a_7c15) % cosets);
            changes.extend(self.puzzle.moves.rows.iter().map(|mv| self.after(&element, mv).1));
        }
        let unchanged = self.numbers[0];
        changes.retain(|&change| change != unchanged);
        changes.len() + HashSet::<_>::from_iter(&changes).len()
    }

    pub(super) fn coset_count(&self) -> u64 {
        self.tuples.count() / self.orders.len() as u64
    }

    pub(super) fn order_count(&self) -> usize {
        self.orders.len()
    }

    pub(super) fn order(&self, number: u16) -> &Row {
        &self.orders[usize::from(number)]
    }

    /// The element of `coset` whose last stickers are read in their own order, as far as the group allows.
    pub(super) fn first_element(&self, coset: u64) -> Row {
        let mut element = self.tuples.element(coset);
        self.sort(&mut element);
        element
    }

    /// The element of `coset` that has this `order`.
    pub(super) fn element(&self, coset: u64, order: u16) -> Row {
        let (element, back) = (self.first_element(coset), row::inverse(self.order(order)));
        back.iter().map(|&home| element[usize::from(home)]).collect()
    }

    /// The coset and the order of `element` after `mv`.
    pub(super) fn after(&self, element: &Row, mv: &Row) -> (u64, u16) {
        let mut moved: Row = element.iter().map(|&place| mv[usize::from(place)]).collect();
        let coset = self.tuples.rank(&self.tuples.places_in(&moved)[..self.first_stickers]);
        (coset, self.sort(&mut moved))
    }

    /// What becomes of `order` under a move that gives the coset's first element the order `change`.
    pub(super) fn changed(&self, order: u16, change: u16) -> u16 {
        let homes = self.tuples.places_in(self.order(change));
        let places: Points =
            homes.iter().map(|&home| self.order(order)[usize::from(home)]).collect();
        self.numbers[(self.tuples.rank(&places) / self.coset_count()) as usize]
    }

    pub(super) fn stickers(&self, element: &Row) -> Stickers {
        self.puzzle.stickers(self.tuples.places_in(element))
    }

    /// Makes `element` the first of its coset, and returns the order that it had.
    fn sort(&self, element: &mut Row) -> u16 {
        let turns = &self.turns[usize::from(element[self.tuples.first_home()])];
        let rank = self.tuples.sort_from(self.first_stickers, element, turns);
        self.numbers[rank as usize]
    }
}

/// Each place's turn, when they are read cycle by cycle of `along`, beginning at `first`.
fn turns_along(along: &Row, first: Point) -> Vec<Point> {
    let (mut turns, mut turn) = (vec![Point::MAX; along.len()], 0);
    for mut place in [first].into_iter().chain(0..along.len() as Point).map(usize::from) {
        while turns[place] == Point::MAX {
            (turns[place], turn, place) = (turn, turn + 1, along[place].into());
        }
    }
    turns
}
