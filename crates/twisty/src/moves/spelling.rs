//! The names of moves, and the moves that make a power of a generator.

use std::iter::RepeatN;

use quarterturn_core::control::{Monitor, Stopped};

use super::{Family, Generator, Member, Move, MoveSet, Repeat, TurnMetric};
use crate::alg::suffix;
use crate::definition::{Parts, Power};

impl MoveSet {
    pub(crate) fn name(&self, parts: &Parts, mv: Move) -> String {
        self.repeat_name(parts, self.repeat(mv))
    }

    /// `mv` as a power of one of the definition's turns, unless it is an algorithm.
    pub(crate) fn power(&self, mv: Move) -> Option<Power> {
        let Generator::Turn(power) = self.family(mv).generator else { return None };
        Some(Power { exponent: power.exponent * self.repeat(mv).times, ..power })
    }

    /// The name of a power of a generator, which need not be one move.
    pub(crate) fn repeat_name(&self, parts: &Parts, Repeat { family, times }: Repeat) -> String {
        let family = &self.families[family];
        match &family.generator {
            Generator::Turn(power) => {
                parts.spell(Power { exponent: power.exponent * times, ..*power })
            }
            Generator::Algorithm(text) => {
                let back = times - family.order as i64;
                format!("{text}{}", suffix(if times <= -back { times } else { back }))
            }
        }
    }

    /// The fewest moves that make `repeat` from its own generator.
    pub(crate) fn spell(&self, parts: &Parts, repeat: Repeat) -> RepeatN<Move> {
        let family = &self.families[repeat.family];
        let times = repeat.times.rem_euclid(family.order as i64) as usize;
        let (first, last) = (Move(family.moves.start as u16), Move(family.moves.end as u16 - 1));
        let (mv, count) = match self.metric {
            _ if times == 0 => (first, 0),
            TurnMetric::Turns | TurnMetric::Slice => (self.power_of(parts, family, times), 1),
            TurnMetric::Quarter if 2 * times <= family.order => (first, times),
            TurnMetric::Quarter => (last, family.order - times),
            TurnMetric::AsGiven => match self.members[first.index()].inverse {
                Some(inverse) if 2 * times > family.order => (inverse, family.order - times),
                _ => (first, times),
            },
        };
        std::iter::repeat_n(mv, count)
    }

    pub(crate) fn cost_of_repeat(&self, parts: &Parts, repeat: Repeat) -> u64 {
        let mut run = self.spell(parts, repeat);
        run.len() as u64 * run.next().map_or(0, |mv| u64::from(self.members[mv.index()].cost))
    }

    /// The moves of `repeats`, with those of one family joined wherever that is no dearer and only moves that
    /// commute with it stand between. `commuting` has a bit for each two families that do.
    pub(crate) fn joined(
        &self,
        parts: &Parts,
        commuting: &[u128],
        repeats: Vec<Repeat>,
        monitor: &Monitor,
    ) -> Result<Vec<Move>, Stopped> {
        // In quarter turns a joined power is spelt the short way round, which may be illegal.
        let may_join = parts.bans.is_empty() || self.metric == TurnMetric::Turns;
        let cost = |repeat| self.cost_of_repeat(parts, repeat);
        let mut joined = Vec::<Repeat>::new();
        for repeat @ Repeat { family, times } in repeats {
            let is_in_the_way = |other: &Repeat| commuting[family] >> other.family & 1 == 0;
            let last = joined.iter().rposition(is_in_the_way);
            let both =
                last.filter(|&place| may_join && joined[place].family == family).map(|place| {
                    let times = (joined[place].times + times) % self.families[family].order as i64;
                    (place, Repeat { family, times })
                });
            match both.filter(|&(place, both)| cost(both) <= cost(joined[place]) + cost(repeat)) {
                Some((place, Repeat { times: 0, .. })) => _ = joined.remove(place),
                Some((place, both)) => joined[place] = both,
                None => joined.push(repeat),
            }
        }
        written_out(joined.into_iter().map(|repeat| self.spell(parts, repeat)).collect(), monitor)
    }

    /// The moves that undo `moves`, as runs of one move.
    pub(crate) fn undoing(&self, parts: &Parts, moves: &[Move]) -> Vec<RepeatN<Move>> {
        let undo = |run: &[Move]| match self.members[run[0].index()] {
            Member { inverse: Some(inverse), .. } => std::iter::repeat_n(inverse, run.len()),
            Member { family, .. } => {
                self.spell(parts, Repeat { family, times: -(run.len() as i64) })
            }
        };
        moves.chunk_by(|a, b| a == b).rev().map(undo).collect()
    }

    /// The move that is this power of the generator of `family`. An earlier family may have it.
    fn power_of(&self, parts: &Parts, family: &Family, times: usize) -> Move {
        let own =
            self.members[family.moves.clone()].binary_search_by_key(&times, |member| member.times);
        match (own, &family.generator) {
            (Ok(place), _) => Move((family.moves.start + place) as u16),
            (Err(_), Generator::Turn(Power { turn, exponent })) => {
                let wanted = exponent * times as i64 % parts.turns[*turn].order as i64;
                let shared = self.all().find(|&mv| self.exponent(parts, mv, *turn) == Some(wanted));
                shared.expect("a family lacks only the powers that another has")
            }
            (Err(_), Generator::Algorithm(_)) => unreachable!("an algorithm has all its powers"),
        }
    }
}

/// The moves of `runs`, if they fit the memory. To undo one move may take a million.
pub(crate) fn written_out(
    runs: Vec<RepeatN<Move>>,
    monitor: &Monitor,
) -> Result<Vec<Move>, Stopped> {
    monitor.afford(runs.iter().map(|run| (run.len() * size_of::<Move>()) as u64).sum())?;
    Ok(runs.into_iter().flatten().collect())
}
