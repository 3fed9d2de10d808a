//! Choosing where each piece is to go, where some look alike.

use super::orbit::Twists;
use crate::group::dice::Dice;
use crate::group::row::{self, Point};

/// Where pieces have many twins, this many of them are of all kinds.
const MOST_SECONDS: usize = 16;

/// A cell and its pieces.
#[derive(Clone, Copy)]
pub(super) struct Pieces<'a> {
    pub(super) twists: &'a Twists,
    pub(super) goal: &'a [Point],
    /// Whether any two of its points have one colour.
    pub(super) has_twins: bool,
}

/// For each point, where the thing there is to go. As many cycles are of three pieces as a greedy search finds.
pub(super) fn homes(pieces: Pieces, colours: &[Point], dice: &mut Dice) -> Vec<Point> {
    Matching::new(pieces, colours).homes(dice)
}

struct Matching<'a> {
    pieces: Pieces<'a>,
    colours: &'a [Point],
    /// The points of the pieces that are not at home, each after the colour that it should have, in order.
    wanting: Vec<[Point; 2]>,
    homes: Vec<Point>,
    /// For each piece, whether its place is another's home.
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    fn new(pieces: Pieces<'a>, colours: &'a [Point]) -> Self {
        let points = (0..=Point::MAX)
            .zip(pieces.goal)
            .filter(|&(point, &goal)| colours[usize::from(point)] != goal);
        let mut wanting = Vec::from_iter(points.map(|(point, &goal)| [goal, point]));
        wanting.sort_unstable();
        let (homes, is_taken) =
            (row::identity(colours.len()), vec![false; colours.len() / pieces.twists.count]);
        Self { pieces, colours, wanting, homes, is_taken }
    }

    /// The points at which the thing at `point` would be right, and that are still free.
    fn free_homes(&self, point: Point) -> impl Iterator<Item = Point> {
        let colour = self.colours[usize::from(point)];
        let rest = &self.wanting[self.wanting.partition_point(|&[wanted, _]| wanted < colour)..];
        let homes =
            rest.iter().take_while(move |&&[wanted, _]| wanted == colour).map(|&[_, home]| home);
        homes.filter(|&home| !self.is_taken[self.pieces.twists.piece(home)])
    }

    fn send(&mut self, point: Point, home: Point) {
        let twists = self.pieces.twists;
        (0..twists.count).for_each(|by| {
            self.homes[usize::from(twists.turned(point, by))] = twists.turned(home, by)
        });
        self.is_taken[twists.piece(home)] = true;
    }

    fn homes(mut self, dice: &mut Dice) -> Vec<Point> {
        let Pieces { twists, goal, has_twins } = self.pieces;
        let mut heads = Vec::from_iter(
            self.wanting.iter().map(|&[_, point]| point).filter(|&it| twists.twist(it) == 0),
        );
        dice.shuffle(&mut heads);
        let closes = |own: &Self, last: Point, first: Point| {
            own.colours[usize::from(last)] == goal[usize::from(first)]
        };
        for &a in heads.iter().filter(|_| has_twins) {
            let is_new =
                |point: Point, earlier: Point| twists.piece(point) != twists.piece(earlier);
            let third = |b: Point| {
                self.free_homes(b).find(|&c| closes(&self, c, a) && is_new(c, a) && is_new(c, b))
            };
            let seconds =
                self.free_homes(a).filter(|&b| is_new(b, a) && !self.is_taken[twists.piece(a)]);
            let found = seconds.take(MOST_SECONDS).find_map(|b| Some((b, third(b)?)));
            if let Some((b, c)) = found {
                [(a, b), (b, c), (c, a)]
                    .into_iter()
                    .for_each(|(point, home)| self.send(point, home));
            }
        }
        for first in heads {
            let mut point = first;
            while !self.is_taken[twists.piece(first)] {
                let home = if closes(&self, point, first) {
                    Some(first)
                } else {
                    self.free_homes(point).min_by_key(|&it| !closes(&self, it, first))
                };
                let home = home.expect("the cell has the goal's pieces");
                self.send(point, home);
                point = home;
            }
        }
        self.homes
    }
}
