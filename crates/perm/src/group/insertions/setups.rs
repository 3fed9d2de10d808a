//! The turns that bring any three pieces to where a known word cycles them.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use foldhash::{HashMap, HashMapExt};
use quarterturn_core::control::Stopped;

use super::board::Board;
use super::orbit::{Triple, Twists};
use super::turns::{Length, TurnId, Turns, Word};
use crate::GroupError;
use crate::budget::{Budget, list_bytes};
use crate::group::row::{Point, Row};

/// About what a table takes for each entry while it grows.
pub(super) const BYTES_PER_ENTRY: u64 = 80;

/// A table stops growing after this many steps for each entry that it may have.
const STEPS_PER_ENTRY: usize = 12;

/// A search for the way to a table is given up at this many triples.
const MOST_SOUGHT: usize = 1 << 23;

/// That search counts what its pairs of pieces have left to go this many times, which makes it nearly greedy.
const EAGERNESS: Length = 3;

/// What the turns do to one orbit.
pub(super) struct OrbitMoves {
    pub(super) twists: Twists,
    /// For each turn. It is empty for one that does not move the orbit.
    pub(super) rows: Vec<Row>,
    /// For each piece, the steps that move it.
    steps: Vec<Vec<TurnId>>,
}

impl OrbitMoves {
    pub(super) fn new(turns: &Turns, board: &Board, orbit: usize) -> Self {
        let orbit = &board.orbits[orbit];
        let own = |row: &Row| {
            let own = Row::from_iter(
                row[orbit.points.clone()].iter().map(|&it| it - orbit.points.start as Point),
            );
            if own.iter().enumerate().all(|(from, &to)| from == usize::from(to)) {
                Row::new()
            } else {
                own
            }
        };
        let mut moves = Self {
            twists: orbit.twists.clone(),
            rows: board.rows.iter().map(own).collect(),
            steps: Vec::new(),
        };
        let movers = |head: Point| {
            turns.steps.iter().copied().filter(|&id| moves.image(id, head) != head).collect()
        };
        moves.steps = (0..orbit.pieces()).map(|piece| movers(orbit.twists.head(piece))).collect();
        moves
    }

    #[inline]
    pub(super) fn image(&self, id: TurnId, point: Point) -> Point {
        self.rows[usize::from(id)].get(usize::from(point)).copied().unwrap_or(point)
    }

    pub(super) fn after(&self, word: &[TurnId], triple: Triple) -> Triple {
        word.iter().fold(triple, |triple, &id| triple.map(|point| self.image(id, point)))
    }

    /// Calls `visit` with each step that moves any of `points`, and the standard form of where they then are.
    #[inline]
    fn neighbours<const N: usize>(
        &self,
        points: [Point; N],
        mut visit: impl FnMut(TurnId, [Point; N]),
    ) {
        for place in 0..N {
            for &step in &self.steps[self.twists.piece(points[place])] {
                let images = points.map(|point| self.rows[usize::from(step)][usize::from(point)]);
                if images[..place] == points[..place] {
                    visit(step, self.twists.standard(images));
                }
            }
        }
    }
}

/// How a cycle of pieces is made.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    next: Next,
}

#[derive(Clone, Copy)]
enum Next {
    /// By the known word of this number.
    Known(u32),
    /// By this step, the cycle that it leads to, and the step undone.
    Step(TurnId),
}

/// The cycles of `N` pieces that are nearest to some known ones.
struct Table<const N: usize> {
    ways: HashMap<u64, Way>,
    /// What a cycle that it lacks costs at the least, unless it lacks none.
    edge: Option<u32>,
}

#[inline]
fn key<const N: usize>(points: [Point; N]) -> u64 {
    points.into_iter().fold(0, |key, point| key << Point::BITS | u64::from(point))
}

impl<const N: usize> Table<N> {
    /// Dijkstra's algorithm, until it has about `room` entries.
    fn new(
        turns: &Turns,
        moves: &OrbitMoves,
        known: impl Iterator<Item = ([Point; N], Way)>,
        room: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (mut ways, mut open) = (HashMap::<u64, Way>::new(), BTreeMap::<u32, Vec<_>>::new());
        let improves = |ways: &mut HashMap<u64, Way>, points: [Point; N], way: Way| match ways
            .entry(key(points))
        {
            Entry::Occupied(old) if old.get().cost <= way.cost => false,
            entry => entry.insert_entry(way).get().cost == way.cost,
        };
        for (points, way) in known.map(|(points, way)| (moves.twists.standard(points), way)) {
            if improves(&mut ways, points, way) {
                open.entry(way.cost).or_default().push(points);
            }
        }
        let mut steps = 0;
        while let Some((cost, layer)) = open.pop_first() {
            for points in layer {
                if ways.len() >= room || steps >= room * STEPS_PER_ENTRY {
                    return Ok(Self { ways, edge: Some(cost) });
                } else if ways[&key(points)].cost < cost {
                    continue;
                }
                let before = steps;
                moves.neighbours(points, |step, further| {
                    steps += 1;
                    let cost = (Length::from(cost) + turns.there_and_back(step))
                        .try_into()
                        .unwrap_or(u32::MAX);
                    if improves(
                        &mut ways,
                        further,
                        Way { cost, next: Next::Step(turns[step].inverse) },
                    ) {
                        open.entry(cost).or_default().push(further);
                    }
                });
                budget.spend(16 * (steps - before))?;
            }
        }
        Ok(Self { ways, edge: None })
    }
}

/// The setups of one orbit.
pub(super) struct Setups {
    pub(super) moves: OrbitMoves,
    triples: Table<3>,
    /// The cheapest 3-cycles that take one piece to the place of another.
    pairs: Table<2>,
}

impl Setups {
    /// `known` are the 3-cycles that there are words for, with their costs. Each table has about `room` entries
    /// at the most.
    pub(super) fn new(
        turns: &Turns,
        moves: OrbitMoves,
        known: impl Iterator<Item = (Triple, u32)> + Clone,
        room: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let known = known
            .zip(0..)
            .map(|((triple, cost), number)| (triple, Way { cost, next: Next::Known(number) }));
        let triples = Table::new(turns, &moves, known.clone(), room, budget)?;
        let sides = known.flat_map(|(triple, way)| sides(triple).map(|pair| (pair, way)));
        let pairs = Table::new(turns, &moves, sides, room, budget)?;
        Ok(Self { moves, triples, pairs })
    }

    pub(super) fn bytes(&self) -> u64 {
        let entries = self.triples.ways.capacity() + self.pairs.ways.capacity();
        let points: usize = self.moves.rows.iter().map(Vec::len).sum();
        list_bytes::<(u64, Way, u32)>(1, entries)
            + list_bytes::<[Point; 2]>(1, points)
            + list_bytes::<()>(self.moves.rows.len(), 0)
    }

    /// How many 3-cycles there are, if it has them all.
    pub(super) fn count(&self) -> Option<usize> {
        self.triples.edge.is_none().then_some(self.triples.ways.len())
    }

    /// The mean cost of the 3-cycles in its table.
    pub(super) fn mean_cost(&self) -> f64 {
        self.triples.ways.values().map(|way| u64::from(way.cost)).sum::<u64>() as f64
            / self.triples.ways.len() as f64
    }

    /// What `triple` costs, if it is in the table.
    #[inline]
    pub(super) fn cost(&self, triple: Triple) -> Option<Length> {
        self.triples.ways.get(&key(self.moves.twists.standard(triple))).map(|way| way.cost.into())
    }

    /// The least that a 3-cycle costs which takes the first of `pair` to the second, if any may.
    pub(super) fn least_cost(&self, pair: [Point; 2]) -> Option<Length> {
        let way = self.pairs.ways.get(&key(self.moves.twists.standard(pair)));
        way.map(|way| way.cost).or(self.pairs.edge).map(Length::from)
    }

    /// A setup, and the number of the known 3-cycle that it makes `triple` of.
    pub(super) fn find(
        &self,
        turns: &Turns,
        triple: Triple,
        budget: &Budget,
    ) -> Result<(Word, usize), GroupError> {
        let mut setup = self.way_to_table(turns, self.moves.twists.standard(triple), budget)?;
        let mut triple = self.moves.after(&setup, triple);
        loop {
            match self.triples.ways[&key(self.moves.twists.standard(triple))].next {
                Next::Known(number) => return Ok((setup, number as usize)),
                Next::Step(step) => {
                    turns.push(&mut setup, step);
                    triple = self.moves.after(&[step], triple);
                }
            }
        }
    }

    /// A best-first search, which the table of pairs guides.
    fn way_to_table(
        &self,
        turns: &Turns,
        start: Triple,
        budget: &Budget,
    ) -> Result<Word, GroupError> {
        let estimate = |triple: Triple| {
            EAGERNESS
                * sides(triple).into_iter().filter_map(|pair| self.least_cost(pair)).sum::<Length>()
        };
        let mut came_from = HashMap::from_iter([(start, None)]);
        let (mut open, mut end) =
            (BinaryHeap::from([Reverse((0, 0, start))]), self.cost(start).map(|_| start));
        while end.is_none() {
            let next = open.pop().filter(|_| came_from.len() < MOST_SOUGHT);
            let Reverse((_, cost, triple)) = next.ok_or(GroupError::WordsTooLong)?;
            self.moves.neighbours(triple, |step, further| {
                if let Entry::Vacant(entry) = came_from.entry(further) {
                    entry.insert(Some((triple, step)));
                    let cost = cost + turns.there_and_back(step);
                    open.push(Reverse((cost + estimate(further), cost, further)));
                    end = end.or(self.cost(further).map(|_| further));
                }
            });
            budget.spend(1024)?;
            budget.afford(came_from.len() as u64 * BYTES_PER_ENTRY)?;
        }
        let back = std::iter::successors(end.and_then(|end| came_from[&end]), |(triple, _)| {
            came_from[triple]
        });
        let mut steps = Word::from_iter(back.map(|(_, step)| step));
        steps.reverse();
        Ok(turns.joined([&steps[..]]))
    }
}

fn sides([a, b, c]: Triple) -> [[Point; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}
