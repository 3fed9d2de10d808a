//! What a word leaves unsolved in one cell, and which 3-cycles bring it nearer.

use std::collections::HashMap;

use super::matching::{self, Pieces};
use super::orbit::{Triple, Twists};
use crate::group::dice::Dice;
use crate::group::row::Point;

/// A cycle weighs this much for each 3-cycle that it needs, and this much for each of its pieces. The second favours
/// 3-cycles that solve pieces over those that cut a long cycle into short ones, which would leave little choice later.
const PER_CYCLE: i32 = 4;
const PER_PIECE: i32 = 3;

// Two twisted pieces are mended by way of a third, and that step must gain too.
const _: () = assert!(PER_PIECE < PER_CYCLE);

/// What it gains to solve three pieces that need one 3-cycle.
pub(super) const FULL_GAIN: i32 = PER_CYCLE + 3 * PER_PIECE;

/// What it gains to solve two pieces of a longer cycle.
pub(super) const USUAL_GAIN: i32 = PER_CYCLE + 2 * PER_PIECE;

/// A cell's colours, and a choice of where each piece is to go. That permutation is even, and its twists add up
/// to none, so 3-cycles can make it.
#[derive(Clone)]
pub(super) struct Residue {
    pub(super) colours: Vec<Point>,
    /// Where the thing at each point is to go.
    homes: Vec<Point>,
    /// For each piece.
    places: Vec<Place>,
    cycles: Vec<PieceCycle>,
    /// The sum of the weights of its cycles, which is 0 once it is solved.
    pub(super) weight: i32,
}

/// A cycle of pieces, and the twist of one that goes all the way round it.
#[derive(Clone, Copy)]
struct PieceCycle {
    len: u32,
    twist: u16,
}

/// Where a piece is on its cycle, and how the cycle's first piece is twisted when it gets there.
#[derive(Clone, Copy, Default)]
struct Place {
    cycle: u32,
    step: u32,
    twist: u16,
}

impl PieceCycle {
    /// Wherever the sum of these is not 0, some 3-cycle lowers it.
    #[inline]
    fn weight(self) -> i32 {
        let len = self.len as i32;
        let half_cycles = if self.twist == 0 { len - len % 2 } else { len.max(2) };
        if half_cycles == 0 { 0 } else { half_cycles * (PER_CYCLE / 2) + len * PER_PIECE }
    }
}

impl Residue {
    /// `colours` must be some that 3-cycles can solve.
    pub(super) fn new(pieces: Pieces, colours: Vec<Point>, dice: &mut Dice) -> Self {
        let homes = matching::homes(pieces, &colours, dice);
        let mut residue = Self::with_homes(pieces.twists, colours, homes);
        if residue.cycles.iter().filter(|cycle| cycle.len % 2 == 0).count() % 2 == 1 {
            residue = residue.with_twins_swapped(pieces.twists);
        }
        let sum =
            residue.cycles.iter().fold(0, |sum, cycle| pieces.twists.sum(sum, cycle.twist.into()));
        if sum == 0 { residue } else { residue.with_twist_hidden(pieces.twists, sum) }
    }

    fn with_homes(twists: &Twists, colours: Vec<Point>, homes: Vec<Point>) -> Self {
        let count = homes.len() / twists.count;
        let (mut places, mut cycles) =
            (vec![Place { cycle: u32::MAX, ..Place::default() }; count], Vec::with_capacity(count));
        for first in 0..count {
            let (mut point, mut step) = (twists.head(first), 0);
            while places[twists.piece(point)].cycle == u32::MAX {
                places[twists.piece(point)] =
                    Place { cycle: cycles.len() as u32, step, twist: twists.twist(point) as u16 };
                (point, step) = (homes[usize::from(point)], step + 1);
            }
            cycles.extend(
                (step > 0).then(|| PieceCycle { len: step, twist: twists.twist(point) as u16 }),
            );
        }
        let weight = cycles.iter().map(|cycle| cycle.weight()).sum();
        Self { colours, homes, places, cycles, weight }
    }

    fn cycle_at(&self, twists: &Twists, point: Point) -> PieceCycle {
        self.cycles[self.places[twists.piece(point)].cycle as usize]
    }

    pub(super) fn is_unsolved(&self, point: Point) -> bool {
        self.homes[usize::from(point)] != point
    }

    /// The other sign, by sending two pieces that look alike to each other's homes. It costs nothing if one is on
    /// an even cycle and the other is at home.
    fn with_twins_swapped(mut self, twists: &Twists) -> Self {
        let mut by_colour = HashMap::<Point, Vec<Point>>::new();
        (0..=Point::MAX)
            .zip(&self.colours)
            .for_each(|(point, &it)| by_colour.entry(it).or_default().push(point));
        let twins = |point: Point| {
            let alike = by_colour[&self.colours[usize::from(point)]].iter().copied();
            alike.filter(move |&other| twists.piece(other) != twists.piece(point))
        };
        let heads = (0..self.places.len())
            .map(|piece| twists.head(piece))
            .filter(|&it| twins(it).next().is_some());
        let one = heads
            .min_by_key(|&it| self.cycle_at(twists, it).len % 2)
            .expect("the sign is right where it shows");
        let other =
            twins(one).min_by_key(|&it| self.cycle_at(twists, it).weight()).expect("it has a twin");
        (0..twists.count).for_each(|by| {
            self.homes.swap(twists.turned(one, by).into(), twists.turned(other, by).into())
        });
        Self::with_homes(twists, self.colours, self.homes)
    }

    /// No sum of twists in place of `sum`, by twisting pieces on which that does not show.
    fn with_twist_hidden(mut self, twists: &Twists, sum: usize) -> Self {
        let mut heads = Vec::from_iter((0..self.places.len()).map(|piece| twists.head(piece)));
        heads.sort_by_key(|&head| !self.is_unsolved(head));
        // For each sum that can be reached, the pieces to twist and by how much.
        let mut ways = vec![None; twists.count];
        ways[sum] = Some(Vec::new());
        for head in heads {
            let piece = &self.colours[usize::from(head)..][..twists.count];
            for by in (1..twists.count).filter(|&by| piece[by] == piece[0]) {
                for from in 0..twists.count {
                    if let (Some(way), None) = (&ways[from], &ways[twists.sum(from, by)]) {
                        ways[twists.sum(from, by)] = Some([way, &[(head, by)][..]].concat());
                    }
                }
            }
        }
        for (head, by) in ways.swap_remove(0).expect("the sum of twists is right where it shows") {
            self.homes[usize::from(head)..][..twists.count]
                .iter_mut()
                .for_each(|home| *home = twists.turned(*home, by));
        }
        Self::with_homes(twists, self.colours, self.homes)
    }

    /// What is left after `triple`.
    pub(super) fn after(&self, pieces: Pieces, triple: Triple, dice: &mut Dice) -> Self {
        let (mut colours, mut homes) = (self.colours.clone(), self.homes.clone());
        for [from, to] in pieces.twists.moved_by(triple).map(|arrow| arrow.map(usize::from)) {
            (colours[to], homes[to]) = (self.colours[from], self.homes[from]);
        }
        let kept = Self::with_homes(pieces.twists, colours, homes);
        let chosen_again = (pieces.has_twins && kept.weight > 0)
            .then(|| Self::new(pieces, kept.colours.clone(), dice));
        chosen_again.filter(|other| other.weight <= kept.weight).unwrap_or(kept)
    }

    /// By how much `triple` lowers the weight if each piece keeps its home.
    #[inline]
    pub(super) fn sure_gain(&self, twists: &Twists, triple: Triple) -> i32 {
        let places = triple.map(|point| self.places[twists.piece(point)]);
        if twists.count == 1 {
            return self.gain_among(places, |_, _, _| 0, |_, _| 0);
        }
        let phases: [_; 3] = std::array::from_fn(|it| {
            twists.difference(twists.twist(triple[it]), places[it].twist.into())
        });
        let twist = |from: usize, to: usize, round| {
            twists.sum(twists.difference(phases[from], phases[to]), round)
        };
        self.gain_among(places, twist, |a, b| twists.sum(a, b))
    }

    /// The three `places` cut their cycles into three arcs, which the 3-cycle joins up in another way. `twist` gives
    /// that of an arc, from its two ends and what it gets by passing the cycle's first piece.
    #[inline(always)]
    fn gain_among(
        &self,
        places: [Place; 3],
        twist: impl Fn(usize, usize, usize) -> usize,
        sum: impl Fn(usize, usize) -> usize,
    ) -> i32 {
        let mut gain = 0;
        let arcs: [_; 3] = std::array::from_fn(|from| {
            let (own, cycle) = (places[from], self.cycles[places[from].cycle as usize]);
            let (mut end, mut len) = (from, cycle.len);
            for to in [(from + 1) % 3, (from + 2) % 3]
                .into_iter()
                .filter(|&to| places[to].cycle == own.cycle)
            {
                let way = if places[to].step > own.step { 0 } else { cycle.len } + places[to].step
                    - own.step;
                if way < len {
                    (end, len) = (to, way);
                }
            }
            // Just one arc of each cycle passes its first piece.
            let is_round = places[end].step <= own.step;
            gain += if is_round { cycle.weight() } else { 0 };
            (end, len, twist(from, end, if is_round { cycle.twist.into() } else { 0 }))
        });
        let mut is_joined = [false; 3];
        for first in 0..3 {
            let (mut place, mut len, mut twist) = (first, 0, 0);
            while !std::mem::replace(&mut is_joined[place], true) {
                // The piece that is now here came from the place before, and goes where that went.
                let (end, own_len, own_twist) = arcs[(place + 2) % 3];
                (place, len, twist) = (end, len + own_len, sum(twist, own_twist));
            }
            gain -= PieceCycle { len, twist: twist as u16 }.weight();
        }
        gain
    }

    /// What `triple` is likely to gain once the homes are chosen again, if it solves three pieces, or two and spoils no
    /// chance to solve three.
    #[inline]
    pub(super) fn likely_gain(&self, pieces: Pieces, [a, b, c]: Triple) -> i32 {
        let suits = |from: Point, to: Point| {
            i32::from(self.colours[usize::from(from)] == pieces.goal[usize::from(to)])
        };
        match suits(a, b) + suits(b, c) + suits(c, a) - suits(a, a) - suits(b, b) - suits(c, c) {
            3 => FULL_GAIN,
            2 if [a, b, c]
                .into_iter()
                .all(|point| self.cycle_at(pieces.twists, point).len != 3) =>
            {
                USUAL_GAIN
            }
            _ => 0,
        }
    }

    /// A random 3-cycle that has a fair chance to gain. `unsolved` has a point of each unsolved piece.
    pub(super) fn guess(
        &self,
        twists: &Twists,
        unsolved: &[Point],
        dice: &mut Dice,
    ) -> Option<Triple> {
        let a = *dice.pick(unsolved);
        let mut next = |last: Point, any_in: usize| match dice.below(any_in) {
            0 => dice.below(self.homes.len()) as Point,
            roll if roll % 2 == 0 => twists.turned(*dice.pick(unsolved), dice.below(twists.count)),
            _ => self.homes[usize::from(last)],
        };
        let b = next(a, 16);
        let c = next(b, 4);
        let [x, y, z] = [a, b, c].map(|point| twists.piece(point));
        (x != y && y != z && z != x).then(|| twists.standard([a, b, c]))
    }
}
