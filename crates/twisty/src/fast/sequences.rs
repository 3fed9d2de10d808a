//! Which sequences of moves are tried.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Stopped};
use quarterturn_core::{Keep, Pruner};
use quarterturn_search::{Automaton, TableError};

use super::listing::{Listing, Stretch};
use super::{Costs, Rules, State};
use crate::moves::MoveSet;
use crate::{Move, Orders, TurnMetric};

/// An automaton is learnt from about this many sequences of a small puzzle, in some milliseconds.
const LEARNT_SEQUENCES: usize = 12_000;

/// Up to this length an automaton knows little that the plain rules do not.
const PLAIN_LENGTH: u32 = 3;
const LONGEST_LEARNT: u32 = 24;

/// The plain rules are listed if that takes at most this many entries.
const MOST_LISTED: usize = 1 << 15;

/// The plain rules are that moves of one family are merged, and that moves that commute stand in the
/// order of their families. They alone apply to counting and listing, whose results they define. A
/// search for one solution follows a learnt automaton, if there is one.
#[derive(Clone, Debug)]
pub(crate) struct Sequences {
    families: Arc<[Family]>,
    family_of: Arc<[u8]>,
    /// A bit for each family that does just what an earlier one does. One solution needs none of those.
    twins: u128,
    orders: Orders,
    runs: Runs,
    has_bars: bool,
    /// What a search for one solution follows: the automaton, or else the plain rules.
    listing: Option<Arc<Listing>>,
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
pub(crate) enum Memo {
    Listed(Stretch),
    Plain(Plain),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Plain {
    /// A bit for each family that may not come next, in two halves to keep a node small.
    barred: [u64; 2],
    /// The last move, and how many more times it may be made.
    last: Move,
    repeats: u32,
    is_ordered: bool,
    skips_twins: bool,
}

impl Sequences {
    /// `length` is that of the sequences to learn from, unless it is to be chosen.
    pub(crate) fn new<S: State>(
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
            listing: None,
            learnt_length: 0,
        };

        // Where some moves are illegal, sequences with one effect cannot stand in for each other.
        let length = length.unwrap_or_else(|| plain.length_to_learn(rules));
        if rules.has_bars() {
            return Ok(plain);
        } else if length <= PLAIN_LENGTH {
            return Ok(plain.listed());
        }
        let (numbered, sample) = rules.numbered();
        let costs = Costs::of(&rules.shuffles);
        match Automaton::learn_under(&costs, &numbered, &sample, |_| 0, length, limits) {
            Ok(automaton) => {
                let next = |memory| {
                    let mut next = Vec::new();
                    automaton.for_each_allowed(&numbered, memory, &sample, |mv, then| {
                        next.push((mv, then))
                    });
                    next
                };
                let start = Pruner::<Rules<S>, Costs>::start(&automaton, &sample, Keep::First);
                let listing = Listing::new(start, next, usize::MAX).map(Arc::new);
                Ok(Self { listing, learnt_length: length, ..plain })
            }
            Err(TableError::Stopped(stopped)) => match stopped.reason() {
                quarterturn_search::StopReason::Memory { .. } => Ok(plain),
                _ => Err(stopped),
            },
            Err(error) => unreachable!("every move is always legal: {error}"),
        }
    }

    /// The same with its plain rules in a list, which is several times quicker to follow.
    fn listed(self) -> Self {
        let next = |plain| {
            let mut next = Vec::new();
            self.for_each_plain(plain, |moves, then| {
                // The last move matters only while it may be made again.
                let last = |mv: u16| Move(if then.repeats > 0 { mv } else { 0 });
                next.extend(moves.map(|mv| (Move(mv), Plain { last: last(mv), ..then })));
            });
            next
        };
        Self {
            listing: Listing::new(self.first(Keep::First), next, MOST_LISTED).map(Arc::new),
            ..self
        }
    }

    fn length_to_learn<S: State>(&self, rules: &Rules<S>) -> u32 {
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
        self.listing.as_ref().map_or(0, |listing| listing.memory())
    }

    fn first(&self, keep: Keep) -> Plain {
        let skips_twins = keep == Keep::First;
        let is_ordered = skips_twins || self.orders == Orders::One;
        Plain { barred: [0; 2], last: Move(0), repeats: 0, is_ordered, skips_twins }
    }

    /// Visits the moves that may come next, a range within one word of 64 moves at a time, with what holds after any of them.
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
            for word in moves.start / 64..moves.end.div_ceil(64) {
                visit(
                    moves.start.max(64 * word)..moves.end.min((64 * word).saturating_add(64)),
                    next,
                );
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
impl<S: State, M> Pruner<Rules<S>, M> for Sequences {
    type Memo = Memo;

    fn start(&self, _: &S, keep: Keep) -> Memo {
        match &self.listing {
            Some(listing) if keep == Keep::First => Memo::Listed(listing.start),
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
        if let (Memo::Listed(stretch), Some(listing)) = (memo, &self.listing) {
            return listing
                .after(stretch)
                .iter()
                .find(|&&(mv, _)| mv == wanted)
                .map(|&(_, next)| Memo::Listed(next));
        }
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
        match (memo, &self.listing) {
            (Memo::Listed(stretch), Some(listing)) => {
                for &(mv, next) in listing.after(stretch) {
                    visit(mv, Memo::Listed(next));
                }
            }
            (Memo::Listed(_), None) => unreachable!("only a listing makes such a memo"),
            (Memo::Plain(plain), _) => {
                let (mut word, mut legal) = (u16::MAX, 0);
                self.for_each_plain(
                    plain,
                    #[inline(always)]
                    |moves, next| {
                        if moves.start / 64 != word {
                            word = moves.start / 64;
                            legal = rules.legal(state, word.into());
                        }
                        let mut left = legal >> (moves.start % 64) & u64::MAX >> (64 - moves.len());
                        while left != 0 {
                            let last = Move(moves.start + left.trailing_zeros() as u16);
                            visit(last, Memo::Plain(Plain { last, ..next }));
                            left &= left - 1;
                        }
                    },
                );
            }
        }
    }
}
