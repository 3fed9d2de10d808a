//! What a solver may choose besides its moves: the free moves before and after them, and among neutral goals.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::definition::Parts;
use crate::error::check_limit;
use crate::goal::{Centres, Goals, Recolouring, View};
use crate::moves::MoveSet;
use crate::{InputError, Move, Position, Scramble, Twisty};

/// The most positions that the free moves may make of one. Both layers of a Square-1 make 144.
const MAX_FREE: usize = 1024;

#[derive(Debug)]
pub(crate) struct Leeway {
    /// Its moves are numbered after the puzzle's own.
    pub(crate) free: Option<MoveSet>,
    /// The rotations that may come before the last free moves. They are numbered after those.
    pub(super) regrips: Option<MoveSet>,
    /// Each view of a neutral goal, with the number of its aim. There are none for a goal that is not neutral.
    pub(super) views: Vec<(View, usize)>,
    /// The goals to search for, with all that the free moves make of them.
    pub(crate) aims: Vec<Arc<Goals>>,
    /// If there are these, the one aim has only the goal itself.
    pub(super) endings: Option<Endings>,
}

impl Leeway {
    pub(super) fn free_moves(&self) -> impl Iterator<Item = &MoveSet> {
        self.free.iter().chain(&self.regrips)
    }
}

/// The positions from which free moves alone lead to the goal, each as the new colours under which it is the goal.
///
/// A search for each has one goal, whose table holds a position once for all its images and their inverses. On the
/// cube that table is 48 times smaller than one of four goals, for four times the searches.
#[derive(Debug)]
pub(super) struct Endings {
    centres: Centres,
    /// Each with the labels of its centres, which a start must share.
    recolourings: Vec<(Vec<u16>, Recolouring)>,
}

impl Endings {
    /// `None` unless each of the `goals` is a recolouring of the first.
    pub(super) fn of(parts: &Parts, goals: &Goals, centres: Centres) -> Option<Self> {
        let all = goals.positions();
        let ending = |end| Some((centres.labels(end), Recolouring::between(parts, end, &all[0])?));
        let recolourings = all.iter().map(ending).collect::<Option<_>>()?;
        Some(Self { centres, recolourings })
    }

    fn seen_from_each(&self, parts: &Parts, start: &Position) -> Vec<Position> {
        let centres = self.centres.labels(start);
        let own = self.recolourings.iter().filter(|(labels, _)| *labels == centres);
        own.map(|(_, recolouring)| recolouring.applied_to(parts, start)).collect()
    }
}

/// One of the searches for a scramble, of which the solver takes the nearest.
pub(crate) struct Way {
    /// The free moves that lead to `start`.
    pub(crate) before: Vec<Move>,
    pub(crate) start: Position,
    /// The start in the colours of its aim.
    pub(crate) seen: Position,
    pub(crate) aim: usize,
}

impl Twisty {
    pub(crate) fn has_leeway(&self) -> bool {
        self.0.leeway.free.is_some() || !self.0.leeway.views.is_empty()
    }

    /// The different ways to solve `scramble`. The first is from the scramble as it is.
    pub(crate) fn ways(&self, scramble: &Scramble) -> Result<Vec<Way>, InputError> {
        let (parts, labels) = (self.parts(), &self.0.labels);
        let mut starts = vec![(self.start(scramble)?, 0)];
        if let [_, others @ ..] = &self.0.leeway.views[..] {
            let whole = labels.upright(parts, self.definition().position_of(scramble)?);
            for (view, aim) in others {
                let seen = view.recolouring.as_ref().map(|it| it.applied_to(parts, &whole));
                starts.push((labels.apply(parts, seen.as_ref().unwrap_or(&whole))?, *aim));
            }
        }
        let mut ways = IndexMap::new();
        for (start, aim) in starts {
            for (start, before) in self.by_free_moves(0, start)? {
                let endings = self.0.leeway.endings.as_ref();
                let seen = endings
                    .map(|it| it.seen_from_each(parts, &start))
                    .filter(|all| !all.is_empty());
                for seen in seen.unwrap_or_else(|| vec![start.clone()]) {
                    let way = || Way {
                        before: before.clone(),
                        start: start.clone(),
                        seen: seen.clone(),
                        aim,
                    };
                    ways.entry((seen.clone(), aim)).or_insert_with(way);
                }
            }
        }
        Ok(ways.into_values().collect())
    }

    /// The positions that the first or the second set of free moves makes of `position`, each with the fewest that do so.
    fn by_free_moves(
        &self,
        set: usize,
        position: Position,
    ) -> Result<IndexMap<Position, Vec<Move>>, InputError> {
        let (mut reached, mut done) = (IndexMap::from([(position, Vec::new())]), 0);
        let Some(free) = self.0.leeway.free_moves().nth(set) else { return Ok(reached) };
        let earlier = [&*self.0.moves].into_iter().chain(self.0.leeway.free_moves().take(set));
        let first = earlier.map(|moves| moves.members.len() as u16).sum::<u16>();
        while let Some((position, moves)) = reached.get_index(done) {
            let (position, moves) = (position.clone(), moves.clone());
            for mv in self.legal(free, &position) {
                let next = reached.entry(free.effect(mv).applied_to(&position));
                next.or_insert_with(|| [&moves[..], &[Move(first + mv.0)]].concat());
            }
            check_limit(
                "the number of positions that the free moves make",
                reached.len(),
                MAX_FREE,
            )?;
            done += 1;
        }
        Ok(reached)
    }

    /// The free moves that lead on from `moves` to a goal of the puzzle, or else to one of the `goals` that were
    /// searched for, if any do.
    fn ending(&self, way: &Way, moves: &[Move], goals: &Goals) -> Option<Vec<Move>> {
        let end =
            moves.iter().fold(way.start.clone(), |at, &mv| self.0.moves.effect(mv).applied_to(&at));
        let from = |position: Position, goals: &Goals| {
            let reached = self.by_free_moves(0, position).ok()?;
            reached
                .into_iter()
                .find_map(|(position, moves)| goals.is_given(&position).then_some(moves))
        };
        let own = (way.aim == 0).then(|| from(end.clone(), &self.0.own_goals)).flatten();
        own.or_else(|| from(end.clone(), goals)).or_else(|| {
            let mut regripped = self.by_free_moves(1, end).ok()?.into_iter().skip(1);
            regripped.find_map(|(position, regrip)| Some([regrip, from(position, goals)?].concat()))
        })
    }

    /// `moves`, which solve `way` for `goals`, between the free moves that they need.
    pub(crate) fn with_free_moves(&self, way: &Way, moves: &[Move], goals: &Goals) -> Vec<Move> {
        if self.0.leeway.free.is_none() {
            return moves.to_vec();
        }
        let after = self.ending(way, moves, goals).expect("free moves lead from the end to a goal");
        [&way.before[..], moves, &after[..]].concat()
    }

    /// Whether a free move could do the work of one of `moves`, since that can be brought to either end.
    pub(crate) fn wastes_a_free_move(&self, way: &Way, moves: &[Move], goals: &Goals) -> bool {
        let Some(free) = &self.0.leeway.free else { return false };
        let effect = |&mv: &Move| self.0.moves.effect(mv);
        (0..moves.len()).any(|place| {
            let (own, before, after) =
                (effect(&moves[place]), &moves[..place], &moves[place + 1..]);
            let passes = |others: &[Move]| match self.parts().has_rules() {
                true => others.is_empty(),
                false => others.iter().all(|other| effect(other).commutes_with(own)),
            };
            passes(before) && free.all().any(|mv| free.effect(mv) == own)
                || passes(after) && self.ending(way, &[before, after].concat(), goals).is_some()
        })
    }
}
