//! The orbits of a board that 3-cycles solve, and the smaller board that is left.

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_search::map_in_order;

use super::anneal::Annealer;
use super::board::{Board, Colours};
use super::edits::{Class, find_edits};
use super::factor::{Factor, Room};
use super::finish::Finish;
use super::found::Cycle;
use super::penalties::Penalties;
use super::setups::BYTES_PER_ENTRY;
use super::turns::{Turns, Word};
use crate::GroupError;
use crate::budget::Budget;
use crate::group::row::{Point, Row};

/// What all the factors of a stage may hold together, and each class of its edits. A smaller memory budget
/// than this cuts them down in proportion.
const LETTERS: usize = 1 << 24;
const ENTRIES: usize = 1 << 22;
const ARROWS: usize = 1 << 21;
const AMPLE_BYTES: u64 = 3 * ENTRIES as u64 * BYTES_PER_ENTRY;

/// For each unit of effort, annealing takes this many steps times the work of inserting to the power 3/4. That was
/// found to take about as long as the inserting which it leaves.
const ANNEALING: f64 = 3.5;

/// A scan of a word ends after about this many turns.
const LONGEST_SCAN: f64 = 5000.0;

/// With more known words than this, as on a large torus, so many cancel at each place that a scan slows in
/// proportion to them.
const MANY_WORDS: usize = 1 << 17;
const WORDS_PER_SLOWNESS: f64 = 32_768.0;

/// One orbit has no use for more.
const MOST_LETTERS: usize = 1 << 21;
const MOST_ENTRIES: usize = 1 << 19;

pub(super) struct Stage {
    pub(super) board: Board,
    factors: Vec<Factor>,
    /// The points of the other orbits.
    rest: Vec<usize>,
    edits: Vec<Class>,
    penalties: Penalties,
}

/// The share of its full size that the memory budget allows a table.
fn scaled(full: usize, limits: &Limits) -> usize {
    (full as u64 * limits.memory_budget().min(AMPLE_BYTES) / AMPLE_BYTES) as usize
}

/// What each of so many orbits may hold.
pub(super) fn room(orbits: usize, limits: &Limits) -> Room {
    let share = |full: usize, most: usize| scaled((full / orbits.max(1)).min(most), limits);
    Room { letters: share(LETTERS, MOST_LETTERS), entries: share(ENTRIES, MOST_ENTRIES) }
}

/// The factors of the orbits that have `cycles`.
pub(super) fn factors(
    turns: &Turns,
    board: &Board,
    cycles: &[Vec<Cycle>],
    limits: &Limits,
) -> Result<Vec<Factor>, Stopped> {
    let orbits = Vec::from_iter(cycles.iter().enumerate().filter(|(_, cycles)| !cycles.is_empty()));
    let room = room(orbits.len(), limits);
    let factors =
        map_in_order(&Monitor::new(limits, Task::Table), orbits.iter(), |&(orbit, cycles)| {
            Factor::new(turns, board, orbit, cycles, room, &Budget::new(limits))
        })?;
    Ok(factors.into_iter().flatten().collect())
}

impl Stage {
    /// The stage, and the board of what its 3-cycles cannot change.
    pub(super) fn new(
        turns: &Turns,
        board: Board,
        factors: Vec<Factor>,
        limits: &Limits,
    ) -> Result<(Self, Board), GroupError> {
        let mut is_rest = vec![true; board.len()];
        factors.iter().for_each(|factor| is_rest[factor.orbit.points.clone()].fill(false));
        let rest = Vec::from_iter((0..board.len()).filter(|&point| is_rest[point]));
        let place = |image: Point| {
            rest.binary_search(&image.into()).expect("they are whole orbits") as Point
        };
        let mut rows = Vec::from_iter(
            board
                .rows
                .iter()
                .map(|row| Row::from_iter(rest.iter().map(|&point| place(row[point])))),
        );
        for factor in &factors {
            for (row, summary) in rows.iter_mut().zip(factor.summary_rows()) {
                let first = row.len();
                row.extend(summary.into_iter().map(|image| (first + image) as Point));
            }
        }
        let penalties = Penalties::new(&board, &factors, scaled(ENTRIES, limits));
        let mut stage = Self { board, factors, rest, penalties, edits: Vec::new() };
        let budget = Budget::new(limits).holding(stage.bytes())?;
        let inner = Board::new(turns, &rows, &stage.summary(&stage.board.goal)?, &budget)?;
        let dearest = stage.factors.iter().map(|factor| factor.cheapest).max().unwrap_or(0);
        stage.edits =
            find_edits(turns, [&stage.board, &inner], dearest, scaled(ARROWS, limits), &budget)?;
        Ok((stage, inner))
    }

    pub(super) fn pieces(&self) -> usize {
        self.factors.iter().map(|factor| factor.orbit.pieces()).sum()
    }

    /// About how many places are scanned to solve a random position: the 3-cycles times the turns.
    pub(super) fn work(&self, turns: &Turns) -> f64 {
        let cycles = |factor: &Factor| factor.orbit.pieces() as f64 / 2.5;
        let cost: f64 = self.factors.iter().map(|it| cycles(it) * it.price).sum();
        self.factors.iter().map(cycles).sum::<f64>() * (cost / turns.unit as f64).min(LONGEST_SCAN)
    }

    /// About how many times as long as usual it takes to scan one place.
    pub(super) fn slowness(&self) -> f64 {
        let words = self.factors.iter().map(|factor| factor.known.entries.len()).max().unwrap_or(0);
        if words > MANY_WORDS { words as f64 / WORDS_PER_SLOWNESS } else { 1.0 }
    }

    pub(super) fn bytes(&self) -> u64 {
        let factors: u64 = self.factors.iter().map(Factor::bytes).sum();
        let edits: u64 = self.edits.iter().map(Class::bytes).sum();
        self.board.bytes() + factors + edits + self.penalties.bytes()
    }

    /// The colours of the next board's outer points, where its own board has `colours`.
    pub(super) fn summary(&self, colours: &[Point]) -> Result<Vec<usize>, GroupError> {
        let mut summary = Vec::from_iter(self.rest.iter().map(|&point| colours[point].into()));
        for factor in &self.factors {
            summary.extend(factor.summary(colours)?);
        }
        Ok(summary)
    }

    /// A word that solves `start`, from a `word` that solves the next board.
    pub(super) fn solve(
        &self,
        turns: &Turns,
        start: &Colours,
        word: Word,
        effort: usize,
        monitor: &Monitor,
    ) -> Result<Word, GroupError> {
        let annealer = Annealer {
            turns,
            board: &self.board,
            classes: &self.edits,
            penalties: &self.penalties,
        };
        let pieces = self.pieces();
        // A small puzzle gains more from many short runs, and two can share the threads.
        let runs = 2 * (effort.saturating_mul(8) / pieces).clamp(1, 16) as u64;
        let steps = (ANNEALING * (effort as f64 + 2.0) * self.work(turns).powf(0.75)) as u64 / runs;
        let words = map_in_order(monitor, 0..runs, |run| {
            annealer.run(start, word.clone(), steps, run ^ effort as u64, monitor)
        })?;
        Finish::new(turns, &self.board, &self.factors, monitor).run(start, words, effort)
    }
}
