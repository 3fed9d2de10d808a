//! Orbits that are a single piece, such as signs and sums of twists, solved by linear algebra.
//!
//! The order of the turns does not matter to those orbits. They are solved last, by *loops*: words of one or two turns
//! that do nothing to the other orbits. One that the loops cannot set as freely as the turns can is left with the others.

use std::collections::HashMap;

use num_integer::lcm;
use quarterturn_core::control::Stopped;

use super::board::Board;
use super::turns::{TurnId, Turns, Word};
use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};

/// Orbits are left with the others if they would give a loop a greater order than this, which would make too long a
/// word, or would make the echelon form hold more points than this.
const MOST_ORDER: u64 = 1 << 24;
const MOST_POINTS: usize = 1 << 25;

pub(super) struct Abelian {
    /// The orbits that it does not solve.
    pub(super) others: Vec<usize>,
    echelon: Echelon,
    pub(super) bytes: u64,
}

/// How often each loop is made, and what that does to the colour at each orbit's first point.
#[derive(Clone)]
struct Sum {
    counts: Vec<i64>,
    row: Row,
}

/// The echelon form of some loops, for any abelian group.
struct Echelon {
    /// Each with its order.
    loops: Vec<(Word, i64)>,
    levels: Vec<Level>,
}

struct Level {
    /// The first point of an orbit, which is also its colour there in the goal.
    head: Point,
    /// For each colour that can be solved without changing the earlier levels, the sum that does so.
    solving: Vec<(Point, Sum)>,
}

impl Abelian {
    pub(super) fn new(turns: &Turns, board: &Board, budget: &Budget) -> Result<Self, Stopped> {
        let (mut own, mut others, mut order, mut points) = (Vec::new(), Vec::new(), 1, 0);
        for (number, orbit) in board.orbits.iter().enumerate() {
            let (greater, more) =
                (lcm(order, orbit.twists.count as u64), points + orbit.points.len());
            if orbit.pieces() == 1 && greater <= MOST_ORDER && more <= MOST_POINTS / board.len() {
                (order, points) = (greater, more);
                own.push(number);
            } else {
                others.push(number);
            }
        }
        let bytes = list_bytes::<Point>(points, board.len()) + list_bytes::<i64>(points, own.len());
        budget.afford(2 * bytes)?;
        let mut given_up = Vec::new();
        loop {
            let generators = turns.generators.iter().map(|&id| vec![id]);
            let whole =
                Echelon::new(turns, board, &[&given_up[..], &own].concat(), generators, budget)?;
            let echelon =
                Echelon::new(turns, board, &own, loops(turns, board, &others).into_iter(), budget)?;
            let mut levels = whole.levels[given_up.len()..].iter().zip(&echelon.levels);
            let Some(short) =
                levels.position(|(whole, own)| own.solving.len() < whole.solving.len())
            else {
                others.sort_unstable();
                return Ok(Self { others, echelon, bytes });
            };
            given_up.push(own[short]);
            others.push(own.remove(short));
        }
    }

    /// A word that solves its orbits in `colours`, where the others are solved, if there is any.
    pub(super) fn solve(&self, turns: &Turns, colours: &[Point]) -> Option<Word> {
        let mut total = self.echelon.nothing(colours.len());
        for Level { head, solving } in &self.echelon.levels {
            let colour = total.row[usize::from(colours[usize::from(*head)])];
            total = self.echelon.sum(&total, &solving.iter().find(|(own, _)| *own == colour)?.1);
        }
        let nearest =
            |count: i64, order: i64| if 2 * count > order { count - order } else { count };
        let powers = self
            .echelon
            .loops
            .iter()
            .zip(total.counts)
            .map(|((word, order), count)| turns.power(word, nearest(count, *order)));
        Some(powers.flatten().collect())
    }
}

/// The words of one or two turns that do nothing to the orbits `others`, with the cheapest first.
fn loops(turns: &Turns, board: &Board, others: &[usize]) -> Vec<Word> {
    let points = others.iter().flat_map(|&orbit| board.orbits[orbit].points.clone());
    let mut by_cost = Vec::from_iter(turns.ids());
    by_cost.sort_by_key(|&id| turns[id].cost);
    let mut undoing =
        HashMap::from([(Row::from_iter(points.clone().map(|point| point as Point)), Word::new())]);
    let mut loops = Vec::new();
    for id in by_cost {
        let row = Row::from_iter(points.clone().map(|point| board.rows[usize::from(id)][point]));
        loops.push(
            turns.joined([&[id], &undoing.entry(row).or_insert(vec![turns[id].inverse])[..]]),
        );
    }
    loops.sort_by_key(|word| turns.cost(word));
    loops
}

impl Echelon {
    fn new(
        turns: &Turns,
        board: &Board,
        orbits: &[usize],
        loops: impl Iterator<Item = Word>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut echelon = Self { loops: Vec::new(), levels: Vec::new() };
        for head in orbits.iter().map(|&orbit| board.orbits[orbit].points.start as Point) {
            echelon
                .levels
                .push(Level { head, solving: vec![(head, echelon.nothing(board.len()))] });
        }
        let points = orbits.iter().flat_map(|&orbit| board.orbits[orbit].points.clone());
        let colours =
            Vec::from_iter(points.filter(|&point| usize::from(board.goal[point]) == point));
        for word in loops {
            // A colour names a point of the solved piece. After the word, the first point has what lay one word further back.
            let (undone, mut row): (Vec<TurnId>, _) =
                (turns.inverse(&word), row::identity(board.len()));
            colours.iter().for_each(|&colour| {
                row[colour] = board.goal[usize::from(board.image(&undone, colour as Point))]
            });
            budget.spend(board.len() * (1 + orbits.len()))?;
            let order = row::to_perm(&row)
                .order()
                .try_into()
                .expect("the orbits were chosen for a small order");
            echelon.add(word, order, row);
        }
        Ok(echelon)
    }

    fn nothing(&self, degree: usize) -> Sum {
        Sum { counts: Vec::new(), row: row::identity(degree) }
    }

    fn sum(&self, a: &Sum, b: &Sum) -> Sum {
        let count = |sum: &Sum, place: usize| sum.counts.get(place).copied().unwrap_or(0);
        let counts = self
            .loops
            .iter()
            .enumerate()
            .map(|(it, (_, order))| (count(a, it) + count(b, it)) % order);
        let mut row = a.row.clone();
        row::multiply(&mut row, &b.row);
        Sum { counts: counts.collect(), row }
    }

    /// Keeps a loop if it can do anything new.
    fn add(&mut self, word: Word, order: i64, row: Row) {
        let mut left = Sum { counts: [vec![0; self.loops.len()], vec![1]].concat(), row };
        self.loops.push((word, order));
        let mut is_new = false;
        for place in 0..self.levels.len() {
            let (Level { head, solving }, mut multiple, mut added) =
                (&self.levels[place], left.clone(), Vec::new());
            if left.row[usize::from(*head)] == *head {
                continue;
            }
            // Each multiple of it solves as many new colours as were known, until one leads back among those.
            left = loop {
                if let Some((_, back)) =
                    solving.iter().find(|(colour, _)| *colour == multiple.row[usize::from(*head)])
                {
                    break self.sum(&multiple, back);
                }
                let sources = row::inverse(&multiple.row);
                added.extend(solving.iter().map(|(colour, sum)| {
                    (sources[usize::from(*colour)], self.sum(&multiple, sum))
                }));
                multiple = self.sum(&multiple, &left);
            };
            is_new |= !added.is_empty();
            self.levels[place].solving.extend(added);
        }
        if !is_new {
            self.loops.pop();
        }
    }
}
