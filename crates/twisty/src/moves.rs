//! The moves that a solution may use: chosen powers of a definition's turns.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use num_integer::gcd;

use crate::definition::{Effect, Parts, Power, Role};
use crate::error::{check_limit, clipped};
use crate::{Alg, InputError};

/// A search keeps a bit for each turn.
pub(crate) const MAX_FAMILIES: usize = 128;
const MAX_MOVES: usize = 4096;
const MAX_MOVES_TIMES_SLOTS: usize = 1 << 24;

/// One of the moves of a [`Twisty`](crate::Twisty), which [`spell`](crate::Twisty::spell) names.
///
/// ```
/// use quarterturn::twisty::{Definition, Twisty};
/// use quarterturn::Puzzle;
///
/// let cube = Twisty::new(&Definition::cube(3)?)?;
/// let third = cube.moves(cube.goal()).nth(2).unwrap();
/// assert_eq!((third.index(), cube.spell(&[third])), (2, "U'".to_owned()));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(crate) u16);

impl Move {
    /// Its place among the puzzle's [`move_names`](crate::Twisty::move_names).
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What counts as one move.
///
/// ```
/// use quarterturn::twisty::{Definition, TurnMetric, Twisty};
///
/// let quarters = Twisty::builder(&Definition::cube(3)?).metric(TurnMetric::Quarter).build()?;
/// assert_eq!(quarters.move_names().len(), 12);
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("HTM", "QTM"))]
pub enum TurnMetric {
    /// Every power of a turn.
    #[default]
    Turns,
    /// Only a turn and its inverse.
    Quarter,
}

/// The moves that are powers of one generator, such as `R` or `R2`.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub(crate) generator: Power,
    /// The generator's.
    pub(crate) order: usize,
    /// The first of them is the generator.
    pub(crate) moves: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) family: usize,
    pub(crate) power: Power,
    pub(crate) effect: Effect,
    pub(crate) inverse: Move,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveSet {
    pub(crate) metric: TurnMetric,
    pub(crate) families: Vec<Family>,
    pub(crate) members: Vec<Member>,
}

impl MoveSet {
    fn empty(metric: TurnMetric) -> Self {
        Self { metric, families: Vec::new(), members: Vec::new() }
    }

    /// The powers of `generators`, which are of different turns.
    pub(crate) fn of(
        parts: &Parts,
        generators: impl IntoIterator<Item = Power>,
        metric: TurnMetric,
    ) -> Result<Self, InputError> {
        let mut set = Self::empty(metric);
        generators.into_iter().try_for_each(|generator| set.add(parts, generator))?;
        Ok(set)
    }

    /// Every turn but rotations, aliases, and derived moves that are only another name for a move.
    pub(crate) fn usual(parts: &Parts, metric: TurnMetric) -> Result<Self, InputError> {
        let (mut set, mut known) = (Self::empty(metric), HashSet::new());
        let searched =
            parts.turns.values().enumerate().filter(|(_, turn)| turn.role == Role::Searched);
        let (derived, plain): (Vec<_>, Vec<_>) = searched.partition(|(_, turn)| turn.alg.is_some());
        for (number, turn) in plain.into_iter().chain(derived) {
            if turn.alg.is_none() || !known.contains(&turn.effect) {
                let first = set.members.len();
                set.add(parts, Power { turn: number, exponent: 1 })?;
                known.extend(set.members[first..].iter().map(|member| member.effect.clone()));
            }
        }
        Ok(set)
    }

    /// The powers of the moves in a list such as `U, R2`.
    pub(crate) fn listed(
        parts: &Parts,
        list: &str,
        metric: TurnMetric,
    ) -> Result<Self, InputError> {
        let mut steps = BTreeMap::new();
        let list = list.trim().trim_start_matches(['<', '⟨']).trim_end_matches(['>', '⟩']);
        list.parse::<Alg>().and_then(|alg| {
            alg.for_each_word(&mut |word, _| {
                for Power { turn, exponent } in parts.powers(word)? {
                    let order = parts.turns[turn].order as i64;
                    let step = exponent.rem_euclid(order).min((-exponent).rem_euclid(order));
                    let known = steps.entry(turn).or_insert(step);
                    if metric == TurnMetric::Quarter && *known != step {
                        return Err(InputError::Repeated(format!(
                            "in quarter turns, a power of {}",
                            clipped(word)
                        )));
                    }
                    *known = gcd(*known, step);
                }
                Ok(())
            })?;
            // Brackets would make one move of several, and a definition is the place for that.
            let is_plain = !list.contains(['(', '[']);
            if is_plain {
                Ok(())
            } else {
                Err(InputError::unexpected("a list of moves, without brackets", list))
            }
        })?;
        Self::of(parts, steps.into_iter().map(|(turn, exponent)| Power { turn, exponent }), metric)
    }

    fn add(&mut self, parts: &Parts, generator: Power) -> Result<(), InputError> {
        let whole = parts.turns[generator.turn].order;
        let order = whole / gcd(whole, generator.exponent as usize);
        let multiples: Vec<_> = match self.metric {
            TurnMetric::Quarter if order > 2 => vec![1, order - 1],
            _ => (1..order).collect(),
        };
        if multiples.is_empty() {
            return Ok(());
        }
        let moves = self.members.len()..self.members.len() + multiples.len();
        check_limit("the number of turns to solve with", self.families.len() + 1, MAX_FAMILIES)?;
        check_limit("the number of moves, with every power counted,", moves.end, MAX_MOVES)?;
        check_limit(
            "the number of moves times slots",
            moves.end * parts.solved.0.len(),
            MAX_MOVES_TIMES_SLOTS,
        )?;
        // The list of multiples reads the same backwards, with each in the place of its inverse.
        for (multiple, inverse) in multiples.into_iter().zip(moves.clone().rev()) {
            let power = Power {
                exponent: generator.exponent * multiple as i64 % whole as i64,
                ..generator
            };
            let (family, effect) = (self.families.len(), parts.effect_of(power));
            self.members.push(Member { family, power, effect, inverse: Move(inverse as u16) });
        }
        self.families.push(Family { generator, order, moves });
        Ok(())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Move> + use<> {
        (0..self.members.len() as u16).map(Move)
    }

    /// The fewest moves of one family that make `power`, if they do.
    pub(crate) fn spell(
        &self,
        parts: &Parts,
        power: Power,
    ) -> Option<impl Iterator<Item = Move> + use<>> {
        let whole = parts.turns[power.turn].order as i64;
        let family = self.families.iter().find(|family| family.generator.turn == power.turn)?;
        let makes = |&times: &usize| {
            (family.generator.exponent * times as i64 - power.exponent % whole) % whole == 0
        };
        let times = (0..family.order).find(makes)?;
        let (mv, count) = match self.metric {
            _ if times == 0 => (0, 0),
            TurnMetric::Turns => (family.moves.start + times - 1, 1),
            TurnMetric::Quarter if 2 * times <= family.order => (family.moves.start, times),
            TurnMetric::Quarter => (family.moves.end - 1, family.order - times),
        };
        Some(std::iter::repeat_n(Move(mv as u16), count))
    }

    /// For each family, a bit for each other one that can change places with it in any sequence.
    pub(crate) fn commuting(&self, parts: &Parts) -> Vec<u128> {
        let effect = |family: &Family| &self.members[family.moves.start].effect;
        // If both move one slot that has a rule, only one of their orders may be legal.
        let moves =
            |family: &Family, slot: usize| usize::from(effect(family).0[slot].source) != slot;
        let clash = |a: &Family, b: &Family| {
            parts.bans.iter().any(|ban| moves(a, ban.slot) && moves(b, ban.slot))
        };
        let mut bits = vec![0; self.families.len()];
        for (later, b) in self.families.iter().enumerate() {
            for (earlier, a) in self.families[..later].iter().enumerate() {
                if effect(a).commutes_with(effect(b)) && !clash(a, b) {
                    bits[earlier] |= 1 << later;
                    bits[later] |= 1 << earlier;
                }
            }
        }
        bits
    }
}
