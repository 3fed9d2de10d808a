//! Changing a word so that it solves many pieces for its length, by simulated annealing.
//!
//! A cursor runs along the word. At each point it knows the colour that the turns so far have brought there, and the
//! place to which the remaining turns will take that. So what an edit gains is seen from the few points that it moves.

use quarterturn_core::control::{Monitor, Stopped};

use super::arrows::carry;
use super::board::Board;
use super::edits::Class;
use super::index::Match;
use super::penalties::{Penalties, USUAL};
use super::turns::{Length, Turns, Word};
use crate::group::dice::Dice;
use crate::group::row::Point;

/// Of the edits that cancel in one way at one place, it tries as many as move about this many points.
const POINTS_TRIED: usize = 256;

/// An edit that moves many points is given up once it has unsolved this many. That is checked after each batch.
const HOPELESS: i32 = 6;
const BATCH: usize = 32;

/// An edit that loses over this many times the temperature is never made.
const MOST_LOSS: f32 = 12.0;

/// At first only this share of the penalties counts. So the edits that solve most for their cost come first, while
/// few pieces are solved that they could disturb.
const FIRST_SHARE: f32 = 0.3;

/// The temperature is this share of what a piece costs, but within these multiples of what a turn costs. Any more
/// would fill the word with turns that do nothing.
const HEAT_PER_PIECE: f64 = 0.18;
const LEAST_HEAT: f64 = 0.33;
const MOST_HEAT: f64 = 8.0;

/// A word that has become this many times worse than the best shows that the temperature is too high.
const MELTED: f32 = 1.2;

/// A point at the cursor: the row of its colour, the column of where it will end, and the penalty for that.
#[derive(Clone, Copy)]
struct Spot {
    row: u32,
    column: Point,
    penalty: u16,
}

pub(super) struct Annealer<'a> {
    pub(super) turns: &'a Turns,
    pub(super) board: &'a Board,
    pub(super) classes: &'a [Class],
    pub(super) penalties: &'a Penalties,
}

/// One word while it is changed.
struct Cursor {
    /// The turns before it, and those after it with the next one last.
    before: Word,
    after: Word,
    spots: Vec<Spot>,
    dice: Dice,
    /// The temperature, and what a penalty of 1 counts for, both in turns.
    heat: f32,
    scale: f32,
}

impl Annealer<'_> {
    /// The best that `word` becomes while the cursor passes about so many turns.
    pub(super) fn run(
        &self,
        start: &[Point],
        word: Word,
        steps: u64,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Word, Stopped> {
        let Self { turns, penalties, .. } = self;
        let unit = turns.unit as f64;
        let heat = (HEAT_PER_PIECE * penalties.piece_cost)
            .clamp(LEAST_HEAT * unit, MOST_HEAT * unit) as f32;
        let mut cursor = Cursor {
            before: word,
            after: Word::new(),
            spots: Vec::new(),
            dice: Dice::new(seed),
            heat,
            scale: 0.0,
        };
        let (mut best, mut least, mut done) = (Word::new(), f32::INFINITY, 0);
        loop {
            self.rewind(&mut cursor, start);
            let penalty: u64 = cursor.spots.iter().map(|spot| u64::from(spot.penalty)).sum();
            let energy = turns.cost(&cursor.after) as f32 + penalty as f32 * penalties.scale;
            if energy < least {
                (best, least) = (cursor.after.iter().rev().copied().collect(), energy);
            }
            if done >= steps || self.classes.is_empty() {
                return Ok(best);
            }
            // To rewind takes about as long as some steps do.
            let sweep = (cursor.after.len() + 1 + self.board.len() / POINTS_TRIED) as u64;
            monitor.charge(sweep)?;
            done += sweep;
            if energy > MELTED * least + 8.0 * turns.unit as f32 {
                // There are so many more long words than short ones that at this heat it would grow for ever.
                (cursor.before, cursor.after, cursor.heat) =
                    (best.clone(), Word::new(), 0.9 * cursor.heat);
            } else {
                let share = FIRST_SHARE + (1.0 - FIRST_SHARE) * done as f32 / steps as f32;
                cursor.scale = penalties.scale * share.min(1.0);
                self.sweep(&mut cursor);
            }
        }
    }

    /// Takes the cursor from the end of its word to the beginning.
    fn rewind(&self, cursor: &mut Cursor, start: &[Point]) {
        cursor.after.extend(cursor.before.drain(..).rev());
        let undone = Word::from_iter(cursor.after.iter().map(|&id| self.turns[id].inverse));
        let spot = |(&colour, column): (&Point, Point)| {
            let row = self.penalties.rows[usize::from(colour)];
            Spot { row, column, penalty: self.penalties.of(row, column) }
        };
        cursor.spots = start
            .iter()
            .zip(self.board.after(&self.penalties.columns, &undone))
            .map(spot)
            .collect();
    }

    fn sweep(&self, cursor: &mut Cursor) {
        let (mut matches, mut lifted) = (Vec::new(), Vec::new());
        loop {
            // Turns that commute change places at random, so that each comes next to the others' neighbours.
            if let [.., later, next] = &mut cursor.after[..]
                && self.turns.commute(*later, *next)
                && cursor.dice.below(2) == 0
            {
                std::mem::swap(later, next);
            }
            let class = cursor.dice.pick(self.classes);
            if let Some(number) = self.choose(cursor, class, &mut matches) {
                let entry = &class.index.entries[number];
                lifted.clear();
                lifted.extend(
                    class.arrows_of(entry).iter().map(|&[from, _]| cursor.spots[usize::from(from)]),
                );
                for (&[_, to], &Spot { row, .. }) in class.arrows_of(entry).iter().zip(&lifted) {
                    let spot = &mut cursor.spots[usize::from(to)];
                    (spot.row, spot.penalty) = (row, self.penalties.of(row, spot.column));
                }
                class
                    .index
                    .word(entry)
                    .iter()
                    .for_each(|&id| self.turns.push(&mut cursor.before, id));
            }
            let Some(next) = cursor.after.pop() else { return };
            carry(&mut cursor.spots, &self.board.arrows[usize::from(next)], &mut lifted);
            self.turns.push(&mut cursor.before, next);
        }
    }

    /// The first edit of `class` that is tried at the cursor and passes the test of Metropolis.
    fn choose(
        &self,
        cursor: &mut Cursor,
        class: &Class,
        matches: &mut Vec<Match>,
    ) -> Option<usize> {
        let (&mut Cursor { heat, scale, .. }, index) = (&mut *cursor, &class.index);
        let Cursor { before, after, spots, dice, .. } = cursor;
        matches.clear();
        if let Some(&next) = after.last() {
            index.find(self.turns, before, next, matches);
        }
        let most = (POINTS_TRIED * index.entries.len()).div_ceil(class.arrows.len());
        for found in matches.iter().map(Some).chain([None]) {
            let entries = found.map_or(0..index.entries.len(), |found| found.entries.clone());
            let count = entries.len().min(most);
            let first = entries.start + dice.below(entries.len() - count + 1);
            // The order is the same each time, so the first would be favoured if it always began there.
            let middle = first + dice.below(count);
            for number in (middle..first + count).chain(first..middle) {
                let entry = &index.entries[number];
                let Some(gain) = self.gain(spots, class.arrows_of(entry)) else { continue };
                let added =
                    found.map_or(Length::from(entry.cost), |it| index.added(self.turns, it, entry));
                let loss = added as f32 - gain as f32 * scale;
                let mut is_lucky =
                    || (dice.word() as u32 as f32) < (-loss / heat).exp() * u32::MAX as f32;
                if loss <= 0.0 || loss < MOST_LOSS * heat && is_lucky() {
                    return Some(number);
                }
            }
        }
        None
    }

    /// By how much `arrows` lower the penalties, unless it is hopeless.
    #[inline]
    fn gain(&self, spots: &[Spot], arrows: &[[Point; 2]]) -> Option<i64> {
        let mut gain = 0;
        for arrows in arrows.chunks(BATCH) {
            if gain < i64::from(-HOPELESS * USUAL) {
                return None;
            }
            for &[from, to] in arrows {
                let (from, to) = (spots[usize::from(from)], spots[usize::from(to)]);
                gain += i64::from(from.penalty) - i64::from(self.penalties.of(from.row, to.column));
            }
        }
        Some(gain)
    }
}
