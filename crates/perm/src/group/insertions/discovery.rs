//! Finding short words that cycle three pieces and move nothing else.
//!
//! A commutator moves only the points near those that both its halves move. So from two elements that move few
//! points comes one that moves fewer, once a setup has brought them to share as few as can be. A power of an
//! element moves fewer too. The search keeps the elements that move less than any cheaper one, and combines them,
//! the cheapest first. Each pass tries more setups than the last.

use std::collections::VecDeque;

use foldhash::HashSet;
use num_integer::lcm;
use quarterturn_core::control::Stopped;

use super::arrows::{self, Arrows, Dense, hash};
use super::board::Board;
use super::found::{Cycle, Found, LONGEST, Wanted};
use super::front::{Element, Front};
use super::turns::{Length, Turns, Word};
use crate::budget::{Budget, list_bytes};
use crate::group::backtrack::mix;
use crate::group::row::Point;

/// Each pass does about this many times the work of the last. The first tries this many setups for each
/// element, or a setup of each step if those are more.
const GROWTH: usize = 6;
const FIRST_SETUPS: usize = 32;

/// Work is counted in points. It may be this much, times the square of the turns of the best 3-cycle so far, and
/// never more than takes some seconds.
const WORK_PER_SQUARE: u64 = 1 << 21;
const MOST_WORK: u64 = 1 << 31;

/// Every turn is combined, but for one that is a longer run of steps than this.
const LONGEST_RUN: usize = 32;

/// The front keeps this many short elements of one cost, and two more for each turn.
const MOST_OF_A_COST: usize = 16;

/// For each orbit, the 3-cycles that are found.
pub(super) fn find_cycles(
    turns: &Turns,
    board: &Board,
    wanted: Wanted,
    budget: &Budget,
) -> Result<Vec<Vec<Cycle>>, Stopped> {
    let (mut found, mut setups) =
        (Found::new(turns, board, wanted), FIRST_SETUPS.max(turns.steps.len() + 1));
    while found.most_points > 0 {
        let front = Front::new(MOST_OF_A_COST + 2 * turns.ids().len());
        let (partners, movers) = (Vec::new(), vec![Vec::new(); board.len()]);
        let mut pass =
            Pass { turns, board, budget, found: &mut found, front, partners, movers, work: 0 };
        if !pass.run(setups)? || pass.work * GROWTH as u64 > pass.fair_work() {
            break;
        }
        setups *= GROWTH;
    }
    Ok(found.into_cycles())
}

/// An element that later ones make commutators with.
struct Partner {
    word: Word,
    /// What it costs to make and to undo.
    cost: Length,
    dense: Dense,
}

struct Pass<'a, 'b> {
    turns: &'a Turns,
    board: &'a Board,
    budget: &'a Budget,
    found: &'b mut Found<'a>,
    front: Front,
    work: u64,
    partners: Vec<Partner>,
    /// For each point, the partners that move it.
    movers: Vec<Vec<u32>>,
}

impl Pass<'_, '_> {
    /// Says whether more `setups` could find more.
    fn run(&mut self, setups: usize) -> Result<bool, Stopped> {
        let (turns, board) = (self.turns, self.board);
        let mut is_cut_short = self.offer_short_words(4 * setups)?;

        // An inverse would only give the same commutators backwards.
        let own = turns
            .ids()
            .filter(|&id| id <= turns[id].inverse && !board.arrows[usize::from(id)].is_empty());
        // Where there are too many for all their 3-cycles to be kept, those that are should be of all kinds.
        let mut own = Vec::from_iter(
            own.filter(|&id| turns.repeated(id).is_none_or(|(_, times)| times <= LONGEST_RUN)),
        );
        own.sort_by_key(|&id| (turns.there_and_back(id), mix(mix(0, id.into()), 0)));
        for id in own {
            is_cut_short |=
                self.combine(vec![id], board.arrows[usize::from(id)].clone(), setups)?;
        }
        while let Some(elements) = self.front.take() {
            for Element { word, arrows, .. } in elements {
                is_cut_short |= self.combine(word, arrows, setups)?;
            }
        }
        Ok(is_cut_short)
    }

    /// About how much work the 3-cycles are worth.
    fn fair_work(&self) -> u64 {
        let length = self.found.cheapest.map_or(LONGEST, |cost| cost / self.turns.unit + 1) as u64;
        MOST_WORK.min(WORK_PER_SQUARE * length * length)
    }

    /// Whether a pass has gone on for so long that it must be left unfinished.
    fn is_overworked(&self) -> bool {
        self.work > MOST_WORK.min(16 * self.fair_work())
    }

    fn spend(&mut self, points: usize) -> Result<(), Stopped> {
        self.work += points as u64;
        self.budget.spend(points)
    }

    /// Offers the first `count` elements from the identity outwards, and says whether there are more.
    fn offer_short_words(&mut self, count: usize) -> Result<bool, Stopped> {
        let (turns, board) = (self.turns, self.board);
        let (mut open, mut seen) = (VecDeque::from([Word::new()]), HashSet::from_iter([hash(&[])]));
        while let Some(word) = open.pop_front() {
            for &step in &turns.steps {
                let longer = turns.joined([&word[..], &[step]]);
                let arrows = board.arrows_of(&longer);
                self.spend(board.len() + arrows.len() * longer.len())?;
                if seen.len() > count || self.is_overworked() {
                    return Ok(true);
                } else if seen.insert(hash(&arrows)) && turns.cost(&longer) <= self.found.bound {
                    self.offer_with_powers(&longer, arrows, None)?;
                    open.push_back(longer);
                }
            }
        }
        Ok(false)
    }

    /// Makes a partner of an element, and offers the commutators of all partners with up to `setups` of its
    /// conjugates. Says whether there are more.
    fn combine(&mut self, word: Word, arrows: Arrows, setups: usize) -> Result<bool, Stopped> {
        let (turns, board) = (self.turns, self.board);
        let cost_of = |word: &Word| word.iter().map(|&id| turns.there_and_back(id)).sum::<Length>();
        if cost_of(&word) + 2 * turns.unit > self.found.bound || self.is_overworked() {
            return Ok(false);
        }
        let bytes = list_bytes::<Point>(2 * self.partners.len(), board.len());
        self.budget.afford(bytes + list_bytes::<[Point; 2]>(setups, arrows.len() + word.len()))?;
        arrows
            .iter()
            .for_each(|&[from, _]| self.movers[usize::from(from)].push(self.partners.len() as u32));
        let dense = Dense::new(board.len(), &arrows);
        self.partners.push(Partner { word: word.clone(), cost: cost_of(&word), dense });

        let mut seen = HashSet::from_iter([hash(&arrows)]);
        let (mut open, mut dense) =
            (VecDeque::from([(word, arrows)]), Dense::new(board.len(), &[]));
        let mut shared = vec![Vec::new(); self.partners.len()];
        let mut is_cut_short = false;
        while let Some((word, arrows)) = open.pop_front().filter(|_| !self.is_overworked()) {
            dense.set(&arrows);
            self.offer_commutators(&word, cost_of(&word), &arrows, &dense, &mut shared)?;
            dense.clear(&arrows);
            for &step in &turns.steps {
                if cost_of(&word) + 2 * turns.there_and_back(step) + 2 * turns.unit
                    > self.found.bound
                {
                    continue;
                } else if seen.len() >= setups {
                    is_cut_short = true;
                    break;
                }
                self.spend(2 * arrows.len())?;
                let back = &board.rows[usize::from(turns[step].inverse)];
                let moved = Arrows::from_iter(
                    arrows.iter().map(|it| it.map(|point| back[usize::from(point)])),
                );
                if seen.insert(hash(&moved)) {
                    open.push_back((turns.conjugate(&[step], &word), moved));
                }
            }
        }
        Ok(is_cut_short)
    }

    /// `shared` has an empty list for each partner, to work in.
    fn offer_commutators(
        &mut self,
        word: &Word,
        cost: Length,
        arrows: &[[Point; 2]],
        dense: &Dense,
        shared: &mut [Vec<Point>],
    ) -> Result<(), Stopped> {
        for &[point, _] in arrows {
            self.movers[usize::from(point)].iter().for_each(|&it| shared[it as usize].push(point));
        }
        let mut moved = Arrows::new();
        for (number, shared) in shared.iter_mut().enumerate() {
            let partner = &self.partners[number];
            let cost = cost + partner.cost;
            if !shared.is_empty() && cost <= self.found.bound {
                let most = self.most_points(cost);
                let is_small = partner.dense.commutator(dense, shared, most, &mut moved);
                if is_small && !moved.is_empty() {
                    let halves = [partner.word.clone(), word.clone()];
                    let word = self.turns.commutator(&halves[0], &halves[1]);
                    moved.sort_unstable();
                    self.offer_with_powers(&word, moved.clone(), Some(halves))?;
                }
                self.work += 4 * moved.len() as u64;
            }
            self.spend(1 + shared.len())?;
            shared.clear();
        }
        Ok(())
    }

    /// An element of this cost is of use if it moves no more points than this.
    fn most_points(&self, cost: Length) -> usize {
        self.front.most_points(cost).max(self.found.most_points)
    }

    /// `arrows` are in order.
    fn offer_with_powers(
        &mut self,
        word: &Word,
        arrows: Arrows,
        halves: Option<[Word; 2]>,
    ) -> Result<(), Stopped> {
        self.spend(512 + 32 * (arrows.len() + word.len()))?;
        let (cycles, cost) = (arrows::cycles(&arrows), self.turns.cost(word));
        self.offer(word.clone(), arrows, &cycles, halves);

        for exponent in exponents(&cycles) {
            let left = cycles.iter().filter(|cycle| exponent % cycle.len() != 0);
            let (points, cost) =
                (left.clone().map(Vec::len).sum::<usize>(), cost * exponent as Length);
            if points > 0 && cost <= self.found.bound && points <= self.most_points(cost) {
                self.spend(32 * (points + exponent * word.len()))?;
                let turned = |cycle: &'_ Vec<Point>| {
                    Arrows::from_iter(
                        (0..cycle.len())
                            .map(|it| [cycle[it], cycle[(it + exponent) % cycle.len()]]),
                    )
                };
                let mut arrows = Arrows::from_iter(left.flat_map(turned));
                arrows.sort_unstable();
                let cycles = arrows::cycles(&arrows);
                self.offer(self.turns.power(word, exponent as i64), arrows, &cycles, None);
            }
        }
        Ok(())
    }

    fn offer(
        &mut self,
        word: Word,
        arrows: Arrows,
        cycles: &[Vec<Point>],
        halves: Option<[Word; 2]>,
    ) {
        self.found.offer(&word, cycles, halves);
        let kind = |cycle: &Vec<Point>| {
            mix(mix(0, self.board.orbit_of[usize::from(cycle[0])] as u64), cycle.len() as u64)
        };
        let shape = cycles.iter().map(kind).fold(0, u64::wrapping_add);
        self.front.offer(self.turns.cost(&word), Element { word, arrows, shape });
    }
}

/// The powers that leave least of an element which has these `cycles`.
fn exponents(cycles: &[Vec<Point>]) -> Vec<usize> {
    let mut exponents = Vec::from_iter(cycles.iter().map(Vec::len));
    let times = |order: u64, &length: &usize| {
        Some(lcm(order, length as u64)).filter(|&order| order <= LONGEST as u64)
    };
    let order = exponents.iter().try_fold(1, times);
    exponents
        .extend(order.into_iter().flat_map(|order| [2, 3, 5].map(|prime| order as usize / prime)));
    exponents.retain(|&exponent| exponent > 1);
    exponents.sort_unstable();
    exponents.dedup();
    exponents
}
