//! Changing a word so that it solves many pieces for its length, by simulated annealing.
//!
//! A cursor runs along the word. At each point it knows the colour that the turns so far have brought there, and the
//! colour that the remaining turns need there. So what an edit gains is seen from the few points that it moves.

use quarterturn_core::control::{Monitor, Stopped};

use super::arrows::carry;
use super::board::Board;
use super::edits::Class;
use super::factor::Factor;
use super::index::Match;
use super::turns::{Length, TurnId, Turns, Word};
use crate::group::dice::Dice;
use crate::group::row::Point;

/// Of the edits that cancel in one way at one place, it tries as many as move about this many points.
const POINTS_TRIED: usize = 256;

/// An edit that moves many points is given up once it has lost this many of them, looking after each few.
const HOPELESS: i32 = 6;
const POINTS_PER_LOOK: usize = 32;

/// An edit that loses over this many times the temperature is never made.
const MOST_LOSS: f32 = 12.0;

/// A 3-cycle solves about this many pieces, so that is what a solved piece saves.
const PIECES_PER_CYCLE: f64 = 2.7;

/// At first a solved piece counts for only this share of that. So the edits that solve most for their cost come first,
/// while few pieces are solved that they could disturb.
const FIRST_SHARE: f32 = 0.3;

/// The temperature is this share of what a turn costs, or this share of what a piece saves if that is more.
const HEAT_PER_TURN: f64 = 0.33;
const HEAT_PER_PIECE: f64 = 0.18;

/// A word that has become this many times worse than the best shows that the temperature is too high.
const MELTED: f32 = 1.2;

/// What a usual point is worth. Whole numbers add up more quickly.
const USUAL_WORTH: f64 = 64.0;

#[derive(Clone, Copy)]
struct Spot {
    has: Point,
    needs: Point,
    /// What it saves if those are the same.
    worth: i32,
}

pub(super) struct Annealer<'a> {
    turns: &'a Turns,
    board: &'a Board,
    classes: &'a [Class],
    worths: Vec<i32>,
    /// The temperature, as a cost.
    heat: f32,
    /// What one unit of worth saves in turns.
    cost_of_worth: f32,
}

/// One word while it is changed.
struct Cursor {
    /// The turns before it, and those after it with the next one last.
    before: Word,
    after: Word,
    spots: Vec<Spot>,
    dice: Dice,
}

impl<'a> Annealer<'a> {
    pub(super) fn new(
        turns: &'a Turns,
        board: &'a Board,
        factors: &[Factor],
        classes: &'a [Class],
    ) -> Self {
        let piece_cost = |factor: &Factor| factor.price / PIECES_PER_CYCLE;
        let point_cost = |factor: &Factor| piece_cost(factor) / factor.twists().count as f64;
        let mean = |cost: &dyn Fn(&Factor) -> f64| {
            factors.iter().map(cost).sum::<f64>() / factors.len() as f64
        };
        let (cost_of_worth, mut worths) = (mean(&point_cost) / USUAL_WORTH, vec![0; board.len()]);
        for factor in factors {
            worths[factor.orbit.points.clone()]
                .fill((point_cost(factor) / cost_of_worth).round() as i32);
        }
        let heat =
            (HEAT_PER_TURN * turns.unit as f64).max(HEAT_PER_PIECE * mean(&piece_cost)) as f32;
        Self { turns, board, classes, worths, heat, cost_of_worth: cost_of_worth as f32 }
    }

    /// The best that `word` becomes while the cursor passes about so many turns.
    pub(super) fn run(
        &self,
        start: &[Point],
        word: Word,
        steps: u64,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Word, Stopped> {
        let mut cursor =
            Cursor { before: word, after: Word::new(), spots: Vec::new(), dice: Dice::new(seed) };
        let (mut best, mut least) = (Word::new(), f32::INFINITY);
        let (mut heat, mut done) = (self.heat, 0);
        loop {
            self.rewind(&mut cursor, start);
            let wrong = cursor
                .spots
                .iter()
                .filter(|spot| spot.has != spot.needs)
                .map(|spot| i64::from(spot.worth));
            let energy = self.turns.cost(&cursor.after) as f32
                + wrong.sum::<i64>() as f32 * self.cost_of_worth;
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
            if energy > MELTED * least + 8.0 * self.turns.unit as f32 {
                // There are so many more long words than short ones that at this heat it would grow for ever.
                (cursor.before, cursor.after, heat) = (best.clone(), Word::new(), 0.9 * heat);
            } else {
                let share = FIRST_SHARE + (1.0 - FIRST_SHARE) * done as f32 / steps as f32;
                self.sweep(&mut cursor, heat, self.cost_of_worth * share.min(1.0));
            }
        }
    }

    /// Takes the cursor from the end of its word to the beginning.
    fn rewind(&self, cursor: &mut Cursor, start: &[Point]) {
        cursor.after.extend(cursor.before.drain(..).rev());
        let undone = Word::from_iter(cursor.after.iter().map(|&id| self.turns[id].inverse));
        let needed = self.board.after(&self.board.goal, &undone);
        let spots = start.iter().zip(needed).zip(&self.worths);
        cursor.spots = spots.map(|((&has, needs), &worth)| Spot { has, needs, worth }).collect();
    }

    fn sweep(&self, cursor: &mut Cursor, heat: f32, cost_of_worth: f32) {
        let (mut matches, mut lifted, mut colours) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            // Turns that commute change places at random, so that each comes next to the others' neighbours.
            if let [.., later, next] = &mut cursor.after[..]
                && self.turns.commute(*later, *next)
                && cursor.dice.below(2) == 0
            {
                std::mem::swap(later, next);
            }
            let class = cursor.dice.pick(self.classes);
            if let Some(number) = self.choose(cursor, class, &mut matches, heat, cost_of_worth) {
                let entry = &class.index.entries[number];
                let arrows = &class.arrows[entry.effect.start as usize..entry.effect.end as usize];
                colours.clear();
                colours.extend(arrows.iter().map(|&[from, _]| cursor.spots[usize::from(from)].has));
                arrows
                    .iter()
                    .zip(&colours)
                    .for_each(|(&[_, to], &has)| cursor.spots[usize::from(to)].has = has);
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
        heat: f32,
        cost_of_worth: f32,
    ) -> Option<usize> {
        let Cursor { before, after, spots, dice } = cursor;
        let (index, next): (_, Option<&TurnId>) = (&class.index, after.last());
        matches.clear();
        next.inspect(|&&next| index.find(self.turns, before, next, matches));
        let most = (POINTS_TRIED * index.entries.len()).div_ceil(class.arrows.len());
        for found in matches.iter().map(Some).chain([None]) {
            let entries = found.map_or(0..index.entries.len(), |found| found.entries.clone());
            let count = entries.len().min(most);
            let first = entries.start + dice.below(entries.len() - count + 1);
            // The order is the same each time, so the first would be favoured if it always began there.
            let middle = first + dice.below(count);
            for number in (middle..first + count).chain(first..middle) {
                let entry = &index.entries[number];
                let Some(gain) = gain(
                    spots,
                    &class.arrows[entry.effect.start as usize..entry.effect.end as usize],
                ) else {
                    continue;
                };
                let added = found.map_or(Length::from(entry.cost), |found| {
                    index.added(self.turns, found, entry)
                });
                let loss = added as f32 - gain as f32 * cost_of_worth;
                if loss <= 0.0
                    || loss < MOST_LOSS * heat
                        && (dice.word() as u32 as f32) < (-loss / heat).exp() * u32::MAX as f32
                {
                    return Some(number);
                }
            }
        }
        None
    }
}

/// The worth of the points that `arrows` solve, less that of those that they unsolve, unless it is hopeless.
#[inline]
fn gain(spots: &[Spot], arrows: &[[Point; 2]]) -> Option<i32> {
    let mut gain = 0;
    for arrows in arrows.chunks(POINTS_PER_LOOK) {
        if gain < -HOPELESS * USUAL_WORTH as i32 {
            return None;
        }
        for &[from, to] in arrows {
            let (from, to) = (spots[usize::from(from)], spots[usize::from(to)]);
            gain +=
                from.worth * (i32::from(from.has == to.needs) - i32::from(from.has == from.needs));
        }
    }
    Some(gain)
}
