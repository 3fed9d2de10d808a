//! The moves that a solution may use: the powers of some generators.

mod blocks;
mod costs;
mod list;
mod spelling;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use num_integer::gcd;
use quarterturn_core::Cost;
use quarterturn_core::control::{Monitor, Stopped};

pub(crate) use self::spelling::written_out;
use crate::InputError;
use crate::definition::{Effect, Parts, Power, Role};
use crate::error::check_limit;

/// A search keeps a bit for each family.
const MAX_FAMILIES: usize = 128;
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
    /// No puzzle has it. It stands for an inverse that there is not.
    pub(crate) const NONE: Self = Self(u16::MAX);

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
#[doc(alias("HTM", "QTM", "STM"))]
pub enum TurnMetric {
    /// Every power of a turn.
    #[default]
    Turns,
    /// Only a turn and its inverse.
    Quarter,
    /// Only the turns themselves. One may then have no inverse among the moves.
    AsGiven,
    /// Every power of a turn or of any one block of layers, such as `M` or `2-3Rw`. With a
    /// [list of moves](crate::TwistyBuilder::moves) it is the same as `Turns`.
    Slice,
}

/// What the moves of a family are powers of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Generator {
    /// A power of one of the definition's turns, such as `R` or `R2`.
    Turn(Power),
    /// Several moves that count as one, as they are written: in brackets, or as a block such as `2-3Rw`.
    Algorithm(String),
}

/// The generator of one of a puzzle's families, made so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub(crate) family: usize,
    pub(crate) times: i64,
}

impl Repeat {
    pub(crate) fn inverse(self) -> Self {
        Self { times: -self.times, ..self }
    }
}

/// The moves that are powers of one generator.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub(crate) generator: Generator,
    /// What the generator does, and its order.
    pub(crate) effect: Effect,
    pub(crate) order: usize,
    /// Where the puzzle has bandages: for each slot, whether it lies in the layers that turn.
    pub(crate) turned_slots: Vec<bool>,
    /// The first of them is the generator.
    pub(crate) moves: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) family: usize,
    /// The power of its family's generator.
    pub(crate) times: usize,
    /// The move that undoes it, if there is one.
    pub(crate) inverse: Option<Move>,
    pub(crate) cost: Cost,
    /// A large puzzle has no memory to spare for moves that are never made on a `Position`.
    effect: OnceLock<Effect>,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveSet {
    pub(crate) metric: TurnMetric,
    pub(crate) families: Vec<Family>,
    pub(crate) members: Vec<Member>,
}

impl MoveSet {
    fn empty(metric: TurnMetric) -> Self {
        // Once its blocks are among the moves, the slice metric is like any other count of turns.
        let metric = if metric == TurnMetric::Slice { TurnMetric::Turns } else { metric };
        Self { metric, families: Vec::new(), members: Vec::new() }
    }

    /// Every turn but rotations, aliases, and derived moves that are only another name for a move.
    pub(crate) fn usual(parts: &Parts, metric: TurnMetric) -> Result<Self, InputError> {
        let (mut set, mut known) = (Self::empty(metric), HashSet::new());
        let searched =
            parts.turns.values().enumerate().filter(|(_, turn)| turn.role == Role::Searched);
        let (derived, plain): (Vec<_>, Vec<_>) = searched.partition(|(_, turn)| turn.alg.is_some());
        let has_derived = !derived.is_empty();
        for (number, turn) in plain.into_iter().chain(derived) {
            if turn.alg.is_none() || !known.contains(&turn.effect) {
                let first = set.members.len();
                set.add_power(parts, Power { turn: number, exponent: 1 })?;
                if has_derived {
                    known.extend(set.all().skip(first).map(|mv| set.effect(mv).clone()));
                }
            }
        }
        Ok(set.with_inverses_found())
    }

    /// Where the moves are as given, one of them may happen to undo another.
    fn with_inverses_found(mut self) -> Self {
        if self.metric == TurnMetric::AsGiven {
            let by_effect: HashMap<_, _> =
                self.all().rev().map(|mv| (&self.family(mv).effect, mv)).collect();
            let inverse = |family: &Family| by_effect.get(&family.effect.inverse()).copied();
            let inverses: Vec<_> = self.families.iter().map(inverse).collect();
            for (member, inverse) in self.members.iter_mut().zip(inverses) {
                member.inverse = member.inverse.or(inverse);
            }
        }
        self
    }

    /// The same moves, where each generator does what `effect` says.
    pub(crate) fn with_effects(&self, effect: impl Fn(usize) -> Effect) -> Self {
        let family = |(number, family): (usize, &Family)| Family {
            effect: effect(number),
            ..family.clone()
        };
        let member = |member: &Member| Member { effect: OnceLock::new(), ..*member };
        Self {
            metric: self.metric,
            families: self.families.iter().enumerate().map(family).collect(),
            members: self.members.iter().map(member).collect(),
        }
    }

    /// Adds the powers of `power` that are not moves yet. With `A2` there, `A3` brings no second `A6`.
    fn add_power(&mut self, parts: &Parts, power: Power) -> Result<(), InputError> {
        let whole = parts.turns[power.turn].order;
        let known: HashSet<_> =
            self.all().filter_map(|mv| self.exponent(parts, mv, power.turn)).collect();
        let order = whole / gcd(whole, power.exponent as usize);
        let mut family = Self::new_family(Generator::Turn(power), parts.effect_of(power), order);
        if !parts.bandages.is_empty() {
            family.turned_slots =
                (0..parts.solved.0.len()).map(|slot| parts.is_turned(power.turn, slot)).collect();
        }
        self.add(family, |times| !known.contains(&(power.exponent * times as i64 % whole as i64)))
    }

    fn new_family(generator: Generator, effect: Effect, order: usize) -> Family {
        Family { generator, effect, order, turned_slots: Vec::new(), moves: 0..0 }
    }

    /// Adds `family`, with those powers of its generator that the metric has and that are new.
    fn add(&mut self, family: Family, is_new: impl Fn(usize) -> bool) -> Result<(), InputError> {
        let mut powers: Vec<_> = match self.metric {
            TurnMetric::Quarter if family.order > 2 => vec![1, family.order - 1],
            TurnMetric::AsGiven if family.order > 2 => vec![1],
            _ => (1..family.order).collect(),
        };
        powers.retain(|&times| is_new(times));
        if powers.is_empty() {
            return Ok(());
        }
        let moves = self.members.len()..self.members.len() + powers.len();
        check_limit("the number of turns to solve with", self.families.len() + 1, MAX_FAMILIES)?;
        check_limit("the number of moves, with every power counted,", moves.end, MAX_MOVES)?;
        let pieces_moved = moves.end * family.effect.0.len();
        check_limit("the number of moves times slots", pieces_moved, MAX_MOVES_TIMES_SLOTS)?;
        // The list of powers reads the same backwards, with each in the place of its inverse.
        let has_inverses = self.metric != TurnMetric::AsGiven || family.order == 2;
        for (times, inverse) in powers.into_iter().zip(moves.clone().rev()) {
            let (family, inverse) =
                (self.families.len(), has_inverses.then_some(Move(inverse as u16)));
            self.members.push(Member { family, times, inverse, cost: 1, effect: OnceLock::new() });
        }
        self.families.push(Family { moves, ..family });
        Ok(())
    }

    pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = Move> + use<> {
        (0..self.members.len() as u16).map(Move)
    }

    pub(crate) fn family(&self, mv: Move) -> &Family {
        &self.families[self.members[mv.index()].family]
    }

    pub(crate) fn effect(&self, mv: Move) -> &Effect {
        let member = &self.members[mv.index()];
        member.effect.get_or_init(|| self.family(mv).effect.power(member.times as i64))
    }

    /// `mv` as a power of one of the puzzle's generators.
    pub(crate) fn repeat(&self, mv: Move) -> Repeat {
        let Member { family, times, .. } = self.members[mv.index()];
        Repeat { family, times: times as i64 }
    }

    /// Which power of `turn` the move `mv` is, if it is one.
    fn exponent(&self, parts: &Parts, mv: Move, turn: usize) -> Option<i64> {
        let times = self.members[mv.index()].times as i64;
        match self.family(mv).generator {
            Generator::Turn(power) if power.turn == turn => {
                Some(power.exponent * times % parts.turns[turn].order as i64)
            }
            _ => None,
        }
    }

    /// What `power` does, as the fewest turns of one of the generators.
    pub(crate) fn repeat_of(&self, parts: &Parts, power: Power) -> Option<Repeat> {
        let whole = parts.turns[power.turn].order as i64;
        let as_repeat = |(family, own): (usize, &Family)| {
            let Generator::Turn(Power { turn, exponent }) = own.generator else { return None };
            let mut counts = (0..own.order as i64).filter(|_| turn == power.turn);
            counts
                .find(|times| (exponent * times - power.exponent) % whole == 0)
                .map(|times| Repeat { family, times })
        };
        let repeats = self.families.iter().enumerate().filter_map(as_repeat);
        repeats.min_by_key(|&repeat| self.spell(parts, repeat).len())
    }

    /// Whether one of the generators, made often enough, does what `power` does.
    pub(crate) fn makes(&self, parts: &Parts, power: Power) -> bool {
        let whole = parts.turns[power.turn].order as i64;
        self.families.iter().any(|family| match family.generator {
            Generator::Turn(own) => {
                own.turn == power.turn && power.exponent % gcd(own.exponent, whole) == 0
            }
            Generator::Algorithm(_) => false,
        })
    }

    /// For each family, a bit for each other one that can change places with it in any sequence.
    pub(crate) fn commuting(&self, parts: &Parts, monitor: &Monitor) -> Result<Vec<u128>, Stopped> {
        // If both move one slot that a rule speaks of, only one of their orders may be legal.
        let clash = |a: &Family, b: &Family| {
            parts.bans.iter().any(|ban| a.effect.moves(ban.slot) && b.effect.moves(ban.slot))
                || a.turned_slots.iter().zip(&b.turned_slots).any(|(&a, &b)| a && b)
        };
        let mut bits = vec![0; self.families.len()];
        for (later, b) in self.families.iter().enumerate() {
            monitor.charge(0)?;
            for (earlier, a) in self.families[..later].iter().enumerate() {
                if a.effect.commutes_with(&b.effect) && !clash(a, b) {
                    bits[earlier] |= 1 << later;
                    bits[later] |= 1 << earlier;
                }
            }
        }
        Ok(bits)
    }
}
