//! What a solver may choose besides its moves: the free moves before and after them, and among neutral goals.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::check_limit;
use crate::goal::{Goals, View};
use crate::moves::MoveSet;
use crate::{InputError, Move, Position, Scramble, Twisty};

/// The most positions that the free moves may make of one. Both layers of a Square-1 make 144.
const MAX_FREE: usize = 1024;

#[derive(Debug)]
pub(crate) struct Leeway {
    /// Its moves are numbered after the puzzle's own.
    pub(crate) free: Option<MoveSet>,
    /// Each view of a neutral goal, with the number of its aim. There are none for a goal that is not neutral.
    pub(super) views: Vec<(View, usize)>,
    /// The goals to search for, with all that the free moves make of them.
    pub(crate) aims: Vec<Arc<Goals>>,
}

/// One of the searches for a scramble, of which the solver takes the nearest.
pub(crate) struct Way {
    /// The free moves that lead to `start`.
    pub(crate) before: Vec<Move>,
    pub(crate) start: Position,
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
            for (start, before) in self.by_free_moves(start)? {
                ways.entry((start, aim)).or_insert(before);
            }
        }
        Ok(ways.into_iter().map(|((start, aim), before)| Way { before, start, aim }).collect())
    }

    /// The positions that the free moves make of `position`, each with the fewest that do so.
    fn by_free_moves(
        &self,
        position: Position,
    ) -> Result<IndexMap<Position, Vec<Move>>, InputError> {
        let (mut reached, mut done) = (IndexMap::from([(position, Vec::new())]), 0);
        while let (Some(free), Some((position, moves))) =
            (&self.0.leeway.free, reached.get_index(done))
        {
            let (position, moves) = (position.clone(), moves.clone());
            for mv in self.legal(free, &position) {
                let own = Move(mv.0 + self.0.moves.members.len() as u16);
                let next = reached.entry(free.effect(mv).applied_to(&position));
                next.or_insert_with(|| [&moves[..], &[own]].concat());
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

    /// `moves`, which solve `way`, between the free moves that they need. Those end at one of `goals`.
    pub(crate) fn with_free_moves(&self, way: &Way, moves: &[Move], goals: &Goals) -> Vec<Move> {
        if self.0.leeway.free.is_none() {
            return moves.to_vec();
        }
        let end =
            moves.iter().fold(way.start.clone(), |at, &mv| self.0.moves.effect(mv).applied_to(&at));
        let reached = self.by_free_moves(end).into_iter().flatten();
        let after = reached.into_iter().find(|(position, _)| goals.is_given(position));
        [&way.before[..], moves, &after.expect("free moves lead from the end to a goal").1].concat()
    }

    /// Whether a free move could do the work of one of `moves`, since that can be brought to either end.
    pub(crate) fn wastes_a_free_move(&self, moves: &[Move]) -> bool {
        let Some(free) = &self.0.leeway.free else { return false };
        let effect = |&mv: &Move| self.0.moves.effect(mv);
        (0..moves.len()).any(|place| {
            let own = effect(&moves[place]);
            let passes = |others: &[Move]| match self.parts().has_rules() {
                true => others.is_empty(),
                false => others.iter().all(|other| effect(other).commutes_with(own)),
            };
            free.all().any(|mv| free.effect(mv) == own)
                && (passes(&moves[..place]) || passes(&moves[place + 1..]))
        })
    }
}
