//! A model and some of its moves, as a puzzle.

use std::ops::Range;
use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_core::{Fingerprint, ListedGoals, Packed, Puzzle, Reversible};

use super::State;
use super::shuffle::Shuffler;
use crate::Move;
use crate::model::{Colours, Model, Point, Reach, Shuffle};

#[derive(Clone, Debug)]
pub(crate) struct Rules<S> {
    pub(crate) model: Arc<Model>,
    pub(crate) shuffles: Arc<[Shuffle]>,
    sources: Vec<S>,
    shuffler: Shuffler,
    /// The goal's colours. It has fewer than the model's if some are not told apart.
    pub(crate) classes: Colours,
    goal: S,
    /// Whether the model's `Illegal` rules apply.
    has_bars: bool,
    /// The goals, if they are all that some moves make.
    subgroup: Option<Arc<Reach>>,
}

impl<S: State> Rules<S> {
    pub(crate) fn new(model: &Arc<Model>, shuffles: Vec<Shuffle>, limits: &Limits) -> Self {
        Self {
            model: Arc::clone(model),
            sources: shuffles.iter().map(|shuffle| S::new(&shuffle.sources)).collect(),
            shuffles: shuffles.into(),
            shuffler: Shuffler::choose(limits.is_portable()),
            classes: model.goal.clone(),
            goal: S::new(&model.goal),
            has_bars: !model.bars.is_empty(),
            subgroup: None,
        }
    }

    /// The same with the positions of `subgroup` as its goals. They all look alike in `classes`.
    pub(crate) fn towards(self, subgroup: Arc<Reach>, classes: Colours) -> Self {
        Self { subgroup: Some(subgroup), classes, ..self }
    }

    /// The puzzle that has one goal and is no harder: this one, with a subgroup's positions made alike.
    pub(crate) fn simplified(&self) -> Self {
        let has_bars = self.has_bars && self.subgroup.is_none();
        Self { goal: S::new(&self.classes), has_bars, subgroup: None, ..self.clone() }
    }

    /// The same moves, on points that all differ.
    pub(crate) fn numbered(&self) -> (Self, S) {
        (self.simplified(), S::new(&Vec::from_iter(0..self.model.len() as Point)))
    }

    pub(crate) fn has_bars(&self) -> bool {
        self.has_bars
    }

    #[inline(always)]
    fn is_legal(&self, state: &S, mv: Move) -> bool {
        self.legal_among(state, mv.0..mv.0 + 1) == 1
    }

    /// A bit for each of up to 64 `moves`, which is set if the move is legal. Which ones are is hard to
    /// predict, so this takes no branch on it.
    #[inline(always)]
    pub(crate) fn legal_among(&self, state: &S, moves: Range<u16>) -> u64 {
        let sources = &self.sources[usize::from(moves.start)..usize::from(moves.end)];
        let mut legal = u64::MAX >> (64 - sources.len());
        for bar in self.model.bars.iter().filter(|_| self.has_bars) {
            let is_barred = |sources: &S| bar.is_barred[state.at(sources.at(bar.point))];
            legal &= !sources
                .iter()
                .rfold(0, |later, sources| later << 1 | u64::from(is_barred(sources)));
        }
        legal
    }

    #[cold]
    fn is_in(&self, subgroup: &Reach, state: &S) -> bool {
        let looks_so = self
            .classes
            .iter()
            .enumerate()
            .all(|(point, &class)| self.classes[state.at(point)] == class);
        let is_in = || {
            subgroup.contains(&state.to_colours(self.model.len()), &Limits::new().memory(u64::MAX))
        };
        looks_so && is_in().expect("there is no limit to stop it")
    }
}

impl<S: State> Puzzle for Rules<S> {
    type State = S;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, state: &S) -> impl Iterator<Item = Move> {
        (0..self.sources.len() as u16).map(Move).filter(move |&mv| self.is_legal(state, mv))
    }

    #[inline(always)]
    fn apply(&self, state: &S, mv: Move) -> S {
        state.shuffled(&self.sources[mv.index()], self.shuffler)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        match &self.subgroup {
            Some(subgroup) => self.is_in(subgroup, state),
            None => *state == self.goal,
        }
    }
}

impl<S: State> Reversible for Rules<S> {
    #[inline(always)]
    fn inverse(&self, _: &S, mv: Move) -> Move {
        self.shuffles[mv.index()].inverse
    }
}

/// Only for rules without a subgroup, such as [`simplified`](Rules::simplified) gives.
impl<S: State> ListedGoals for Rules<S> {
    fn goals(&self) -> impl Iterator<Item = S> {
        assert!(self.subgroup.is_none(), "a subgroup's positions are never listed");
        std::iter::once(self.goal.clone())
    }
}

impl<S: State> Fingerprint for Rules<S> {
    fn fingerprint(&self) -> String {
        format!("{} {}", self.model.fingerprint(&self.classes, &self.shuffles), self.has_bars)
    }
}

impl<S: State> Packed for Rules<S> {
    fn packed_len(&self) -> usize {
        (self.model.len() * S::POINT_BYTES).max(1)
    }

    fn pack(&self, state: &S, bytes: &mut [u8]) {
        bytes.fill(0);
        for (point, bytes) in (0..self.model.len()).zip(bytes.chunks_exact_mut(S::POINT_BYTES)) {
            bytes.copy_from_slice(&state.at(point).to_le_bytes()[..S::POINT_BYTES]);
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Option<S> {
        let colour =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &byte| high << 8 | Point::from(byte));
        let colours: Colours =
            bytes.chunks_exact(S::POINT_BYTES).take(self.model.len()).map(colour).collect();
        let is_in_place = |orbit: &crate::model::Orbit| {
            colours[orbit.points()].iter().all(|&colour| orbit.points().contains(&colour.into()))
        };
        (bytes.len() == self.packed_len() && self.model.orbits.iter().all(is_in_place))
            .then(|| S::new(&colours))
    }
}
