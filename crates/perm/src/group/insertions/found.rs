//! The 3-cycles that a search has found so far.

use foldhash::{HashSet, HashSetExt};

use super::board::Board;
use super::orbit::Triple;
use super::turns::{Length, Turns, Word};
use crate::group::backtrack::mix;
use crate::group::row::Point;

/// An orbit whose best 3-cycle costs over this many times another's is left to a later stage. There it may
/// disturb the other, and so be cheaper.
const MOST_SPREAD: f64 = 1.6;

/// An orbit keeps the 3-cycles that cost up to this many times its best, since those may cancel better.
const MOST_EXCESS: f64 = 1.25;

/// The 3-cycles that are kept for all orbits together.
const MOST_CYCLES: usize = 1 << 17;

/// No word is of use that has more turns than this.
pub(super) const LONGEST: Length = 1 << 15;

/// A word that cycles three pieces.
#[derive(Clone)]
pub(super) struct Cycle {
    pub(super) word: Word,
    cost: Length,
    /// In the points of its orbit.
    pub(super) triple: Triple,
    /// The words that it is the commutator of, if it was made so.
    pub(super) halves: Option<[Word; 2]>,
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// 3-cycles for the orbits that have the cheapest, of those with at least so many pieces.
    Cheapest { pieces: usize },
    /// Commutators for this orbit.
    CommutatorsOf(usize),
}

pub(super) struct Found<'a> {
    turns: &'a Turns,
    board: &'a Board,
    wanted: Wanted,
    /// For each orbit, with the cheapest first, and how many each may have.
    cycles: Vec<Vec<Cycle>>,
    room: usize,
    /// Hashes of their words.
    known: HashSet<u64>,
    pub(super) cheapest: Option<Length>,
    /// Nothing dearer is of use.
    pub(super) bound: Length,
    /// The most points that one which is wanted can move.
    pub(super) most_points: usize,
}

impl Wanted {
    fn includes(self, board: &Board, orbit: usize) -> bool {
        match self {
            Self::Cheapest { pieces } => board.orbits[orbit].pieces() >= pieces,
            Self::CommutatorsOf(own) => own == orbit,
        }
    }
}

impl<'a> Found<'a> {
    pub(super) fn new(turns: &'a Turns, board: &'a Board, wanted: Wanted) -> Self {
        let orbits = (0..board.orbits.len()).filter(|&orbit| wanted.includes(board, orbit));
        Self {
            turns,
            board,
            wanted,
            cycles: vec![Vec::new(); board.orbits.len()],
            room: MOST_CYCLES / orbits.clone().count().max(1),
            known: HashSet::new(),
            cheapest: None,
            bound: LONGEST * turns.unit,
            most_points: orbits
                .map(|orbit| 3 * board.orbits[orbit].twists.count)
                .max()
                .unwrap_or(0),
        }
    }

    /// Keeps `word`, whose points go round in these `cycles`, if it is a 3-cycle of use.
    pub(super) fn offer(&mut self, word: &Word, cycles: &[Vec<Point>], halves: Option<[Word; 2]>) {
        let &[a, b, c] = &cycles[0][..] else { return };
        let number = self.board.orbit_of[usize::from(a)];
        let (orbit, cost, found) =
            (&self.board.orbits[number], self.turns.cost(word), &mut self.cycles[number]);
        let triple = [a, b, c].map(|point| point - orbit.points.start as Point);
        // Each twist of a piece is on a cycle of its own.
        let is_cycle = cycles.len() == orbit.twists.count
            && orbit.twists.piece(triple[0]) != orbit.twists.piece(triple[1]);
        let needs_halves = matches!(self.wanted, Wanted::CommutatorsOf(_));
        if !is_cycle
            || !self.wanted.includes(self.board, number)
            || needs_halves && halves.is_none()
        {
            return;
        }
        // Long words have many rotations, so few of them are enough.
        let room = (8 * self.room).div_ceil(word.len().max(8)).min(self.room);
        let is_beaten = found.get(room - 1).is_some_and(|last| last.cost <= cost);
        if is_beaten || !self.known.insert(word.iter().fold(0, |hash, &id| mix(hash, id.into()))) {
            return;
        }
        found.insert(
            found.partition_point(|it| it.cost <= cost),
            Cycle { word: word.clone(), cost, triple, halves },
        );
        let dearest = (found[0].cost as f64 * MOST_EXCESS) as Length;
        found.truncate(found.partition_point(|it| it.cost <= dearest).min(self.room));
        if self.cheapest.is_none_or(|cheapest| cost < cheapest) {
            let spread = if needs_halves { MOST_EXCESS } else { MOST_SPREAD };
            // A 3-cycle that is one turn still leaves room for the commutators of two.
            self.bound = ((cost as f64 * spread) as Length).max(4 * self.turns.unit);
            self.cheapest = Some(cost);
        }
    }

    /// For each orbit, its 3-cycles.
    pub(super) fn into_cycles(self) -> Vec<Vec<Cycle>> {
        let is_cheap =
            |cycles: &Vec<Cycle>| cycles.first().is_some_and(|best| best.cost <= self.bound);
        self.cycles
            .into_iter()
            .map(|cycles| if is_cheap(&cycles) { cycles } else { Vec::new() })
            .collect()
    }
}
