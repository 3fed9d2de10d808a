//! A model and some of its moves, as a puzzle.

use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_core::{Fingerprint, ListedGoals, Packed, Puzzle, Reversible};

use super::State;
use super::barred::Barred;
use super::shuffle::Shuffler;
use crate::Move;
use crate::model::{Colours, Ends, Model, Point, Shuffle, are_plain};

#[derive(Clone, Debug)]
pub(crate) struct Rules<S> {
    pub(crate) model: Arc<Model>,
    pub(crate) shuffles: Arc<[Shuffle]>,
    sources: Arc<[S]>,
    shuffler: Shuffler,
    /// The goal's colours. It has fewer than the model's if some are not told apart.
    pub(crate) classes: Colours,
    goal: S,
    /// Whether the model's `Illegal` rules apply.
    has_bars: bool,
    barred: Arc<Barred>,
    /// The goals, if there is more than one.
    ends: Option<Arc<Ends>>,
    /// For each colour a new one, in each of the ways that take other goals to the tables'.
    recolourings: Vec<S>,
}

impl<S: State> Rules<S> {
    pub(crate) fn new(model: &Arc<Model>, shuffles: Arc<[Shuffle]>, limits: &Limits) -> Self {
        Self {
            model: Arc::clone(model),
            sources: shuffles.iter().map(|shuffle| S::new(&shuffle.sources)).collect(),
            barred: Arc::new(Barred::new(model, &shuffles)),
            shuffles,
            shuffler: Shuffler::choose(limits.is_portable()),
            classes: model.goal.clone(),
            goal: S::new(&model.goal),
            has_bars: !model.bars.is_empty(),
            ends: None,
            recolourings: Vec::new(),
        }
    }

    /// The same with these goals.
    pub(crate) fn towards(self, ends: &Arc<Ends>) -> Self {
        Self {
            classes: if ends.has_subgroup() { ends.classes.clone() } else { self.classes },
            ends: (!ends.is_single()).then(|| Arc::clone(ends)),
            recolourings: ends.recolourings.iter().map(|colours| S::new(colours)).collect(),
            ..self
        }
    }

    /// The puzzle whose goals are few enough to list, and that is no harder: this one, with a
    /// subgroup's positions made alike.
    pub(crate) fn simplified(&self) -> Self {
        match &self.ends {
            Some(ends) if ends.has_subgroup() => {
                Self { goal: S::new(&self.classes), has_bars: false, ends: None, ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// The puzzle that leads away from the goals, by moves that cost 1 each.
    pub(crate) fn outward(&self) -> Self {
        if are_plain(&self.shuffles) {
            return self.clone();
        }
        let mut shuffles = if self.is_reversible() {
            self.shuffles.to_vec()
        } else {
            Shuffle::all_backward(&self.shuffles)
        };
        shuffles.iter_mut().for_each(|mv| mv.cost = 1);
        let sources = shuffles.iter().map(|shuffle| S::new(&shuffle.sources)).collect();
        let barred = Arc::new(Barred::new(&self.model, &shuffles));
        Self { shuffles: shuffles.into(), sources, barred, ..self.clone() }
    }

    pub(crate) fn is_reversible(&self) -> bool {
        self.shuffles.iter().all(|mv| mv.inverse.is_some())
    }

    /// The classes in which all of its listed goals look alike.
    pub(crate) fn common_classes(&self) -> &Colours {
        self.ends.as_ref().map_or(&self.classes, |ends| &ends.classes)
    }

    /// Whether a table of the [`simplified`](Self::simplified) puzzle knows only some of the goals.
    pub(crate) fn has_recolourings(&self) -> bool {
        !self.recolourings.is_empty()
    }

    /// The states whose distances in such a table are those of `state` from each of the goals.
    pub(crate) fn recoloured(&self, state: &S) -> impl Iterator<Item = S> {
        // A recolouring is a list by colour, so the state's colours say where to read it.
        let others = self.recolourings.iter().map(|colours| colours.shuffled(state, self.shuffler));
        std::iter::once(state.clone()).chain(others)
    }

    /// The same moves, on points that all differ.
    pub(crate) fn numbered(&self) -> (Self, S) {
        (self.simplified(), S::new(&Vec::from_iter(0..self.model.len() as Point)))
    }

    pub(crate) fn only_goal(&self) -> Option<&S> {
        self.ends.is_none().then_some(&self.goal)
    }

    pub(crate) fn has_bars(&self) -> bool {
        self.has_bars
    }

    /// A bit for each legal move among the 64 from number `64 * word`. Which ones are is hard to predict, so
    /// this takes no branch on it.
    #[inline(always)]
    pub(crate) fn legal(&self, state: &S, word: usize) -> u64 {
        let all = u64::MAX >> (64 * word + 64).saturating_sub(self.sources.len());
        if self.has_bars { all & !self.barred.among(state, word, &self.shuffles) } else { all }
    }
}

impl<S: State> Puzzle for Rules<S> {
    type State = S;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, state: &S) -> impl Iterator<Item = Move> {
        let mut legal = 0;
        (0..self.sources.len() as u16).map(Move).filter(move |mv| {
            if mv.index() % 64 == 0 {
                legal = self.legal(state, mv.index() / 64);
            }
            legal >> (mv.index() % 64) & 1 == 1
        })
    }

    #[inline(always)]
    fn apply(&self, state: &S, mv: Move) -> S {
        state.shuffled(&self.sources[mv.index()], self.shuffler)
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        match &self.ends {
            Some(ends) => ends.holds(&|point| state.at(point)),
            None => *state == self.goal,
        }
    }
}

/// No engine that undoes moves may be given rules in which one has no inverse.
impl<S: State> Reversible for Rules<S> {
    #[inline(always)]
    fn inverse(&self, _: &S, mv: Move) -> Move {
        self.shuffles[mv.index()].inverse.unwrap_or(Move::NONE)
    }
}

/// Only for rules without a subgroup, such as [`simplified`](Rules::simplified) gives.
impl<S: State> ListedGoals for Rules<S> {
    fn goals(&self) -> impl Iterator<Item = S> {
        let Some(ends) = &self.ends else { return vec![self.goal.clone()].into_iter() };
        assert!(!ends.has_subgroup(), "a subgroup's positions are never listed");
        Vec::from_iter(ends.listed.iter().map(|goal| S::new(goal))).into_iter()
    }
}

impl<S: State> Fingerprint for Rules<S> {
    fn fingerprint(&self) -> String {
        let others = self.ends.as_ref().map_or(String::new(), |ends| format!(" {:?}", ends.listed));
        format!(
            "{} {}{others}",
            self.model.fingerprint(&self.classes, &self.shuffles),
            self.has_bars
        )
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
