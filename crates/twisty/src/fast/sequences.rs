//! Which sequences of moves are tried.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Stopped};
use quarterturn_core::{Keep, Pruner};
use quarterturn_search::{Automaton, TableError};

use super::{Costs, Rules, State};
use crate::moves::MoveSet;
use crate::{Move, Orders, TurnMetric};

/// An automaton is learnt from about this many sequences of a small puzzle, in some milliseconds.
const LEARNT_SEQUENCES: usize = 12_000;

/// Up to this length an automaton knows little that the plain rules do not.
const PLAIN_LENGTH: u32 = 3;
const LONGEST_LEARNT: u32 = 24;

/// The plain rules are that moves of one family are merged, and that moves that commute stand in the
/// order of their families. They alone apply to counting and listing, whose results they define. A
/// search for one solution follows a learnt automaton, if there is one.
#[derive(Debug)]
pub(crate) struct Sequences<S> {
    families: Arc<[Family]>,
    family_of: Arc<[u8]>,
    /// A bit for each family that does just what an earlier one does. One solution needs none of those.
    twins: u128,
    orders: Orders,
    runs: Runs,
    has_bars: bool,
    automaton: Option<Arc<Automaton<S, Move, Costs>>>,
    pub(crate) learnt_length: u32,
}

/// Which moves of one family may stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Runs {
    /// None, since one move does what any two do, and for less.
    Merged,
    /// One move again and again, as with quarter turns.
    Repeated,
    /// Any, since two powers may be cheaper than the one that they make.
    Mixed,
}

#[derive(Debug)]
struct Family {
    moves: Range<u16>,
    /// A bit for each family that it commutes with.
    commuting: u128,
    /// A bit for itself, and for another family that undoes it.
    cancelling: u128,
    /// How many of its moves may be made in a row.
    longest_run: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Memo<Learnt> {
    Learnt(Learnt),
    Plain(Plain),
}

#[derive(Clone, Copy)]
pub(crate) struct Plain {
    /// A bit for each family that may not come next, in two halves to keep a node small.
    barred: [u64; 2],
    /// The last move, and how many more times it may be made.
    last: Move,
    repeats: u32,
    is_ordered: bool,
    skips_twins: bool,
}

impl<S> Clone for Sequences<S> {
    fn clone(&self) -> Self {
        let (families, family_of) = (Arc::clone(&self.families), Arc::clone(&self.family_of));
        Self { families, family_of, automaton: self.automaton.clone(), ..*self }
    }
}

impl<S: State> Sequences<S> {
    /// `length` is that of the sequences to learn from, unless it is to be chosen.
    pub(crate) fn new(
        rules: &Rules<S>,
        moves: &MoveSet,
        commuting: &[u128],
        length: Option<u32>,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let is_even = moves.has_even_costs(|mv| rules.shuffles[mv].cost);
        let runs = match moves.metric {
            TurnMetric::Turns | TurnMetric::Slice if is_even => Runs::Merged,
            TurnMetric::Turns | TurnMetric::Slice => Runs::Mixed,
            TurnMetric::Quarter | TurnMetric::AsGiven => Runs::Repeated,
        };
        // The short way round may be illegal, or dear, or not there at all.
        let has_short_way = moves.metric == TurnMetric::Quarter && is_even && !rules.has_bars();
        let bit = |mv: usize| 1 << moves.members[mv].family;
        let family = |(family, &commuting): (&crate::moves::Family, &u128)| Family {
            moves: family.moves.start as u16..family.moves.end as u16,
            commuting,
            cancelling: bit(family.moves.start)
                | moves.members[family.moves.start].inverse.map_or(0, |mv| bit(mv.index())),
            longest_run: match runs {
                Runs::Merged => 1,
                _ if has_short_way => family.order as u32 / 2,
                _ => family.order as u32 - 1,
            },
        };
        let families = moves.families.iter().zip(commuting).map(family).collect();
        let family_of = moves.members.iter().map(|member| member.family as u8).collect();
        let plain = Self {
            families,
            family_of,
            twins: if rules.has_bars() { 0 } else { twins(rules, moves) },
            orders: Orders::One,
            runs,
            has_bars: rules.has_bars(),
            automaton: None,
            learnt_length: 0,
        };

        // Where some moves are illegal, sequences with one effect cannot stand in for each other.
        let length = length.unwrap_or_else(|| plain.length_to_learn(rules));
        if rules.has_bars() || length <= PLAIN_LENGTH {
            return Ok(plain);
        }
        let (numbered, sample) = rules.numbered();
        let costs = Costs::of(&rules.shuffles);
        match Automaton::learn_under(&costs, &numbered, &sample, |_| 0, length, limits) {
            Ok(automaton) => {
                Ok(Self { automaton: Some(Arc::new(automaton)), learnt_length: length, ..plain })
            }
            Err(TableError::Stopped(stopped)) => match stopped.reason() {
                quarterturn_search::StopReason::Memory { .. } => Ok(plain),
                _ => Err(stopped),
            },
            Err(error) => unreachable!("every move is always legal: {error}"),
        }
    }

    fn length_to_learn(&self, rules: &Rules<S>) -> u32 {
        // The learning has to follow twins too, which the count below leaves out.
        let dearer = rules.model.len().div_ceil(128).max(1) * if self.twins == 0 { 1 } else { 4 };
        let most = LEARNT_SEQUENCES / dearer;
        let (mut ends, mut length) = (vec![self.first(Keep::First)], 0);
        while length < LONGEST_LEARNT && !ends.is_empty() {
            let mut longer = Vec::new();
            for &plain in &ends {
                self.for_each_plain(plain, |moves, next| {
                    longer.extend(moves.map(|mv| Plain { last: Move(mv), ..next }));
                });
                if longer.len() > most {
                    return length;
                }
            }
            (ends, length) = (longer, length + 1);
        }
        length
    }

    pub(crate) fn with_orders(&self, orders: Orders) -> Self {
        Self { orders, ..self.clone() }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.automaton.as_ref().map_or(0, |automaton| automaton.memory())
    }

    fn first(&self, keep: Keep) -> Plain {
        let skips_twins = keep == Keep::First;
        let is_ordered = skips_twins || self.orders == Orders::One;
        Plain { barred: [0; 2], last: Move(0), repeats: 0, is_ordered, skips_twins }
    }

    /// Visits the moves that may come next, at most 64 at a time, with what holds after any of them.
    #[inline(always)]
    fn for_each_plain(&self, plain: Plain, mut visit: impl FnMut(Range<u16>, Plain)) {
        let barred = u128::from(plain.barred[1]) << 64 | u128::from(plain.barred[0]);
        for (number, family) in self.families.iter().enumerate() {
            let own = 1u128 << number;
            let (moves, repeats) = if plain.skips_twins && self.twins & own != 0 {
                continue;
            } else if barred & own == 0 {
                (family.moves.clone(), family.longest_run - 1)
            } else if plain.repeats > 0 && usize::from(self.family_of[plain.last.index()]) == number
            {
                let moves = match self.runs {
                    // Powers commute too, unless one order passes through an illegal position.
                    Runs::Mixed if plain.is_ordered && !self.has_bars => {
                        plain.last.0..family.moves.end
                    }
                    Runs::Mixed => family.moves.clone(),
                    _ => plain.last.0..plain.last.0 + 1,
                };
                (moves, plain.repeats - 1)
            } else {
                continue;
            };
            // What was barred stays so past a move that it commutes with. In quarter turns in any
            // order, though, `U D U` is one of the ways to write `U U D`.
            let next = family.cancelling
                | family.commuting
                    & match (plain.is_ordered, self.runs == Runs::Merged) {
                        (true, _) => barred | (own - 1),
                        (false, true) => barred,
                        (false, false) => 0,
                    };
            let next = Plain { barred: [next as u64, (next >> 64) as u64], repeats, ..plain };
            for first in moves.clone().step_by(64) {
                visit(first..moves.end.min(first + 64), next);
            }
        }
    }
}

/// A bit for each family whose moves are all those of one earlier family, at the same costs.
fn twins<S: State>(rules: &Rules<S>, moves: &MoveSet) -> u128 {
    let (mut known, mut twins) = (HashSet::new(), 0);
    for (number, family) in moves.families.iter().enumerate() {
        let mut all: Vec<_> =
            rules.shuffles[family.moves.clone()].iter().map(|mv| (&mv.sources, mv.cost)).collect();
        all.sort_unstable();
        twins |= u128::from(!known.insert(all)) << number;
    }
    twins
}

/// The metric must be the costs of the rules that they were made for.
impl<S: State, M> Pruner<Rules<S>, M> for Sequences<S> {
    type Memo = Memo<<Automaton<S, Move, Costs> as Pruner<Rules<S>, Costs>>::Memo>;

    fn start(&self, state: &S, keep: Keep) -> Self::Memo {
        match &self.automaton {
            Some(automaton) if keep == Keep::First => {
                Memo::Learnt(Pruner::<Rules<S>, Costs>::start(&**automaton, state, keep))
            }
            _ => Memo::Plain(self.first(keep)),
        }
    }

    fn step(
        &self,
        rules: &Rules<S>,
        memo: Self::Memo,
        state: &S,
        wanted: Move,
    ) -> Option<Self::Memo> {
        let mut found = None;
        Pruner::<_, M>::for_each_allowed(self, rules, memo, state, |mv, next| {
            found = if mv == wanted { Some(next) } else { found }
        });
        found
    }

    #[inline(always)]
    fn for_each_allowed(
        &self,
        rules: &Rules<S>,
        memo: Self::Memo,
        state: &S,
        mut visit: impl FnMut(Move, Self::Memo),
    ) {
        match (memo, &self.automaton) {
            (Memo::Learnt(memo), Some(automaton)) => automaton.for_each_allowed(
                rules,
                memo,
                state,
                #[inline(always)]
                |mv, next| visit(mv, Memo::Learnt(next)),
            ),
            (Memo::Learnt(_), None) => unreachable!("only an automaton makes such a memo"),
            (Memo::Plain(plain), _) => self.for_each_plain(
                plain,
                #[inline(always)]
                |moves, next| {
                    let mut legal = rules.legal_among(state, moves.clone());
                    while legal != 0 {
                        let last = Move(moves.start + legal.trailing_zeros() as u16);
                        visit(last, Memo::Plain(Plain { last, ..next }));
                        legal &= legal - 1;
                    }
                },
            ),
        }
    }
}
