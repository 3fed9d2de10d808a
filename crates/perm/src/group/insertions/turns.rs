//! The letters of words, and how they cancel.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use quarterturn_core::Cost;
use quarterturn_core::control::Stopped;

use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};
use crate::{GroupError, Perm};

/// A place in [`Turns`].
pub(super) type TurnId = u16;

pub(super) type Word = Vec<TurnId>;

/// What a word costs, or what a change to one adds, which may be less than nothing.
pub(super) type Length = i64;

/// Each power of a generator is a turn while the turns are no more than this, and fill no more points than
/// this. Of any other generator only it and its inverse are.
const MOST_POWERS: usize = 1 << 13;
const MOST_POINTS: usize = 1 << 24;

/// With their inverses and those powers, more would not fit a [`TurnId`].
const MAX_GENERATORS: usize = 1 << 14;

/// A power of a generator.
pub(super) struct Turn {
    /// The caller's generator, and the power of it that is nearest to 0.
    pub(super) name: (usize, i64),
    pub(super) cost: Length,
    pub(super) inverse: TurnId,
    /// The turns that are powers of one generator, in order. That generator is the first.
    pub(super) family: Range<TurnId>,
    has_all_powers: bool,
    /// A bit for its family, and one for each other family that it commutes with. Families past the first
    /// 128 have no bit, which only keeps some turns from cancelling.
    pub(super) bit: u128,
    pub(super) commuting: u128,
}

/// What two turns of one family come to.
enum Product {
    Nothing,
    One(TurnId),
    Both,
}

pub(super) struct Turns {
    turns: Vec<Turn>,
    /// The first turn of each family.
    pub(super) generators: Vec<TurnId>,
    /// The turns that are cheaper than making their generator over and over, with their inverses.
    pub(super) steps: Vec<TurnId>,
    /// For each of the caller's generators, its turn and its order.
    given: Vec<(Option<TurnId>, usize)>,
    /// What a usual step costs.
    pub(super) unit: Length,
}

impl Turns {
    /// The turns of `generators`, and what each does. One that is a power of another joins its family.
    pub(super) fn new(
        generators: &[Perm],
        degree: usize,
        cost: &dyn Fn(usize, i64) -> Cost,
        budget: &Budget,
    ) -> Result<(Self, Vec<Row>), GroupError> {
        if generators.len() > MAX_GENERATORS {
            return Err(GroupError::more_than(MAX_GENERATORS as u64, "generators"));
        }
        let orders = generators.iter().map(|it| it.order().try_into().unwrap_or(usize::MAX));
        let mut by_order = Vec::from_iter(orders.enumerate().filter(|&(_, order)| order > 1));
        by_order.sort_by_key(|&(_, order)| Reverse(order));

        let (mut turns, mut rows) = (Vec::<Turn>::new(), Vec::new());
        let mut ids = HashMap::<Row, usize>::new();
        let mut given = vec![(None, 1); generators.len()];
        for (generator, order) in by_order {
            let root = row::from_perm(&generators[generator], degree);
            let room = MOST_POWERS.min(MOST_POINTS / degree).saturating_sub(turns.len());
            let known = ids.get(&root).map(|&id| turns[id].has_all_powers);
            let has_all_powers = order <= 3 || known.unwrap_or(order <= room);
            let count = if has_all_powers { order - 1 } else { 2 };
            budget.afford(list_bytes::<Point>(2 * (turns.len() + count), degree))?;

            let family = turns.len() as TurnId..(turns.len() + count) as TurnId;
            let mut row = root.clone();
            for (place, inverse) in (0..count).zip(family.clone().rev()) {
                budget.spend(degree)?;
                let power =
                    if 2 * place < count { place as i64 + 1 } else { place as i64 - count as i64 };
                let (name, cost) =
                    ((generator, power), Length::from(cost(generator, power).max(1)));
                if known.is_none() {
                    ids.entry(row.clone()).or_insert(turns.len());
                    rows.push(row.clone());
                    let family = family.clone();
                    turns.push(Turn {
                        name,
                        cost,
                        inverse,
                        family,
                        has_all_powers,
                        bit: 0,
                        commuting: 0,
                    });
                } else if let Some(turn) = Some(&mut turns[ids[&row]]).filter(|it| cost < it.cost) {
                    (turn.name, turn.cost) = (name, cost);
                }
                if has_all_powers {
                    row::multiply(&mut row, &root)
                } else {
                    row = row::inverse(&root)
                }
            }
            given[generator] = (Some(ids[&root] as TurnId), order);
        }
        let firsts = (0..).zip(&turns).filter(|(id, turn)| *id == turn.family.start);
        let generators = firsts.map(|(id, _)| id).collect();
        let mut turns = Self { turns, generators, given, steps: Vec::new(), unit: 1 };
        turns.find_commuting(&rows, budget)?;
        turns.find_steps();
        Ok((turns, rows))
    }

    fn find_commuting(&mut self, rows: &[Row], budget: &Budget) -> Result<(), Stopped> {
        let families = &self.generators[..self.generators.len().min(u128::BITS as usize)];
        for (number, &own) in families.iter().enumerate() {
            let (a, mut commuting) = (&rows[usize::from(own)], 0);
            budget.spend(families.len() * a.len())?;
            for (bit, &other) in families.iter().enumerate().filter(|&(_, &other)| other != own) {
                let b = &rows[usize::from(other)];
                let agree =
                    |(&by_a, &by_b): (&Point, &Point)| b[usize::from(by_a)] == a[usize::from(by_b)];
                commuting |= u128::from(a.iter().zip(b).all(agree)) << bit;
            }
            for id in self.turns[usize::from(own)].family.clone() {
                let turn = &mut self.turns[usize::from(id)];
                (turn.bit, turn.commuting) = (1 << number, commuting);
            }
        }
        Ok(())
    }

    fn find_steps(&mut self) {
        let is_step = |id: TurnId| self.repeated(id).is_none();
        self.steps = self.ids().filter(|&id| is_step(id) || is_step(self[id].inverse)).collect();
        let mut costs = Vec::from_iter(self.steps.iter().map(|&id| self[id].cost));
        costs.sort_unstable();
        self.unit = costs.get(costs.len().saturating_sub(1) / 2).copied().unwrap_or(1);
    }

    /// A word for a power of one of the caller's generators.
    pub(super) fn named(&self, generator: usize, power: i64) -> Result<Word, GroupError> {
        let names = || (0..self.given.len()).map(|it| it.to_string()).collect();
        let &(id, order) = self.given.get(generator).ok_or_else(|| GroupError::UnknownMove {
            word: generator.to_string(),
            names: names(),
        })?;
        let power = power % i64::try_from(order).unwrap_or(i64::MAX);
        if power.unsigned_abs() > MOST_POINTS as u64 {
            return Err(GroupError::WordsTooLong);
        }
        Ok(self.power(id.as_slice(), power))
    }

    pub(super) fn ids(&self) -> Range<TurnId> {
        0..self.turns.len() as TurnId
    }

    /// The generator or its inverse, and how often to make it, if that does what `id` does and is no dearer.
    pub(super) fn repeated(&self, id: TurnId) -> Option<(TurnId, usize)> {
        let Turn { family: Range { start, end }, cost, has_all_powers, .. } = self[id];
        [(start, id - start + 1), (end - 1, end - id)]
            .into_iter()
            .find(|&(step, times)| {
                has_all_powers && times > 1 && self[step].cost * Length::from(times) <= cost
            })
            .map(|(step, times)| (step, times.into()))
    }

    #[inline]
    fn product(&self, a: TurnId, b: TurnId) -> Product {
        let Turn { family: Range { start, end }, inverse, has_all_powers, .. } = self[a];
        if b == inverse {
            Product::Nothing
        } else if has_all_powers {
            let (order, power) = (end - start + 1, (a - start) + (b - start) + 2);
            Product::One(start + if power > order { power - order } else { power } - 1)
        } else {
            Product::Both
        }
    }

    /// How much less two turns cost together than apart.
    #[inline]
    pub(super) fn saving(&self, a: TurnId, b: TurnId) -> Length {
        if !self[a].family.contains(&b) {
            return 0;
        }
        match self.product(a, b) {
            Product::Nothing => self[a].cost + self[b].cost,
            Product::One(both) => self[a].cost + self[b].cost - self[both].cost,
            Product::Both => 0,
        }
    }

    /// Whether the two can change places. Two of one family merge instead.
    #[inline]
    pub(super) fn commute(&self, a: TurnId, b: TurnId) -> bool {
        self[a].commuting & self[b].bit != 0
    }

    /// Ends `word` with `id`, which merges with one of its family that only commuting turns follow.
    #[inline]
    pub(super) fn push(&self, word: &mut Word, id: TurnId) {
        let last = word.iter().rposition(|&other| !self.commute(id, other));
        let Some(place) = last.filter(|&place| self[id].family.contains(&word[place])) else {
            return word.push(id);
        };
        match self.product(word[place], id) {
            Product::Nothing => _ = word.remove(place),
            Product::One(both) => word[place] = both,
            Product::Both => word.push(id),
        }
    }

    /// One word for `parts` in a row.
    pub(super) fn joined<'a>(&self, parts: impl IntoIterator<Item = &'a [TurnId]>) -> Word {
        let mut word = Word::new();
        parts.into_iter().flatten().for_each(|&id| self.push(&mut word, id));
        word
    }

    pub(super) fn inverse(&self, word: &[TurnId]) -> Word {
        word.iter().rev().map(|&id| self[id].inverse).collect()
    }

    /// `setup`, `word`, and `setup` undone.
    pub(super) fn conjugate(&self, setup: &[TurnId], word: &[TurnId]) -> Word {
        self.joined([setup, word, &self.inverse(setup)])
    }

    /// `a`, `b`, `a` undone and `b` undone.
    pub(super) fn commutator(&self, a: &[TurnId], b: &[TurnId]) -> Word {
        self.joined([&self.conjugate(a, b)[..], &self.inverse(b)])
    }

    pub(super) fn power(&self, word: &[TurnId], times: i64) -> Word {
        let once = if times < 0 { self.inverse(word) } else { word.to_vec() };
        self.joined((0..times.unsigned_abs()).map(|_| &once[..]))
    }

    pub(super) fn cost(&self, word: &[TurnId]) -> Length {
        word.iter().map(|&id| self[id].cost).sum()
    }

    /// What it costs to make `id` and to undo it.
    pub(super) fn there_and_back(&self, id: TurnId) -> Length {
        self[id].cost + self[self[id].inverse].cost
    }
}

impl std::ops::Index<TurnId> for Turns {
    type Output = Turn;

    #[inline]
    fn index(&self, id: TurnId) -> &Turn {
        &self.turns[usize::from(id)]
    }
}
