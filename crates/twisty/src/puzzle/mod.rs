//! A definition with a choice of moves and a goal.

mod asked;
mod builder;
mod capabilities;
mod cases;
mod cycles;
mod group;
mod leeway;
mod premoves;

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use quarterturn_core::control::Limits;
use quarterturn_perm::BigUint;
use rand::Rng;

pub use self::builder::TwistyBuilder;
use self::cases::Beginnings;
pub use self::cycles::Cycles;
pub use self::group::TwistyGroup;
use self::leeway::Leeway;
pub(crate) use self::leeway::Way;
use crate::definition::{Effect, Parts, Role};
use crate::error::of_group;
use crate::format::generators::builder_of;
use crate::goal::{Goals, Labels, set_up};
use crate::model::{Model, Symmetries};
use crate::moves::MoveSet;
use crate::{
    Definition, InputError, Move, Orientation, Pieces, Position, Scramble, SolveError, Step,
    TurnMetric,
};

/// A [`Definition`] with the moves that solutions may use, and their goal. Clones share everything.
///
/// It is a [`Puzzle`](quarterturn_core::Puzzle) on [`Position`]s, so every engine can search it. A [`Solver`](crate::Solver) is
/// far quicker. It is its own [`Metric`](quarterturn_core::Metric), for a puzzle that has costs.
///
/// ```
/// use quarterturn::search::Limits;
/// use quarterturn::twisty::{Definition, Twisty};
///
/// let pocket = Twisty::builder(&Definition::cube(2)?).moves("U, R, F").build()?;
/// assert_eq!(pocket.position_count(&Limits::new())?, 3_674_160u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("Rubik"))]
pub struct Twisty(pub(crate) Arc<Chosen>);

#[derive(Debug)]
pub(crate) struct Chosen {
    pub(crate) definition: Definition,
    pub(crate) moves: Arc<MoveSet>,
    /// Those of the moves, and then of the free moves.
    names: Vec<String>,
    pub(crate) labels: Labels,
    pub(crate) orientation: Orientation,
    /// Whether a position that cannot reach the goal as it stands may reach it in another orientation.
    pub(crate) is_lenient: bool,
    /// The goals that were given, of which that of the labels is the first, and the subgroup.
    pub(crate) given: Arc<[Position]>,
    pub(crate) subgroup: Option<MoveSet>,
    /// All the goals, and those that there would be without the subgroup.
    pub(crate) goals: Arc<Goals>,
    pub(crate) own_goals: Arc<Goals>,
    pub(crate) leeway: Leeway,
    /// The step that was chosen, or one that says nothing.
    step: Step,
    beginnings: OnceLock<Beginnings>,
    /// What it was made by.
    pub(crate) builder: TwistyBuilder,
    goal_positions: OnceLock<IndexSet<Position>>,
}

impl Twisty {
    /// The puzzle as `definition` gives it, with every power of a turn as one move.
    ///
    /// # Errors
    ///
    /// As for [`TwistyBuilder::build`].
    pub fn new(definition: &Definition) -> Result<Self, InputError> {
        Self::builder(definition).build()
    }

    /// Begins a puzzle that has other moves or another goal.
    pub fn builder(definition: &Definition) -> TwistyBuilder {
        TwistyBuilder::new(definition)
    }

    /// Begins the puzzle whose moves are exactly these named `generators`, and whose goal is `solved`.
    /// The [`metric`](TwistyBuilder::metric) `Quarter` adds their inverses, and `Turns` all their powers.
    ///
    /// A generator is a [`Perm`](quarterturn_perm::Perm), or the [`Pieces`] that it makes of untwisted
    /// pieces 0, 1, 2 and so on. It leaves alone any slots after its last. Pieces can be twisted if
    /// `solved` has [`twist_counts`](Pieces::twist_counts), and those with one label are identical.
    ///
    /// ```
    /// use quarterturn::perm::Perm;
    /// use quarterturn::search::LayerCounter;
    /// use quarterturn::twisty::{Pieces, Solver, TurnMetric, Twisty};
    ///
    /// let moves = [("L", "(8,7,6,5,4,3,2,1)".parse::<Perm>()?), ("X", "(1,2)".parse()?)];
    /// let builder = Twisty::of_generators(moves, Pieces::new(1..=8))?;
    /// let lx = builder.clone().build()?;
    /// assert_eq!(lx.layers(&LayerCounter::new())?.depth(), 35);
    /// assert_eq!(Solver::new(&lx).solve([2, 3, 4, 5, 6, 7, 8, 1])?.cost(), 7);
    ///
    /// let lrx = builder.metric(TurnMetric::Quarter).build()?;
    /// assert_eq!(lrx.layers(&LayerCounter::new())?.depth(), 28);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError`] if a name is taken or is not one word, a generator is no permutation of the slots
    /// or has a twist that the pieces lack, or a limit of [`Definition`] is passed.
    pub fn of_generators(
        generators: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Pieces>)>,
        solved: Pieces,
    ) -> Result<TwistyBuilder, InputError> {
        Ok(Self::builder(&builder_of(generators, &solved)?.build()?).metric(TurnMetric::AsGiven))
    }

    /// Its definition.
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// The position that solutions reach, perhaps in another [`Orientation`]. Of several it is the first.
    pub fn goal(&self) -> &Position {
        &self.0.labels.goal
    }

    /// The name of each move, in the order in which solutions prefer them.
    pub fn move_names(&self) -> &[String] {
        &self.0.names[..self.0.moves.members.len()]
    }

    /// The names of `moves`, with spaces between. A move that is not this puzzle's is `?`. The built-in
    /// Square-1 has its usual pairs, such as `(1,-3)`, each of which may be two moves.
    pub fn spell(&self, moves: &[Move]) -> String {
        let power = |&mv: &Move| self.member(mv).and_then(|(moves, mv)| moves.power(mv));
        if self.parts().has_pairs()
            && let Some(powers) = moves.iter().map(power).collect()
        {
            return self.parts().spell_all(powers);
        }
        let name = |mv: &Move| self.0.names.get(mv.index()).map_or("?", String::as_str);
        moves.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// The position that `scramble` stands for, with the goal's labels. A position may be given with
    /// those or with the definition's. For a goal that is [relative to the centres](TwistyBuilder::only), each piece
    /// is called after the centres as they then lie.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, a position has other pieces, or its file
    /// [asks for](TwistyBuilder::as_asked_by) another metric or goal.
    pub fn start(&self, scramble: impl Into<Scramble>) -> Result<Position, InputError> {
        let scramble = scramble.into();
        let has_own_goal =
            scramble.goal().is_some_and(|goal| !self.0.labels.is_goal(self.parts(), goal));
        let has_own_metric =
            scramble.metric().is_some_and(|metric| metric != self.0.builder.metric);
        let start = if has_own_goal || has_own_metric {
            Err(InputError::Unsupported {
                what: "a scramble that asks for another metric or goal".to_owned(),
                advice: "build its puzzle with `as_asked_by`",
            })
        } else {
            self.0.labels.position_of(self.parts(), &scramble.form)
        };
        start.map_err(|error| scramble.locate(error))
    }

    /// The number of positions that the moves make of the [`goal`](Self::goal), which are those that
    /// they solve to it. With that one goal and [`Orientation::Any`], those that differ only in how the
    /// puzzle is held count once. A subgroup changes nothing here.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, or the puzzle's group is too large to work with.
    pub fn position_count(&self, limits: &Limits) -> Result<BigUint, SolveError> {
        let limits = &limits.clone().started();
        let (model, alike) = self.0.own_goals.upright(limits).map_err(of_group)?;
        Ok(model.reach(limits).map_err(of_group)?.count() / (alike.recolourings.len() + 1))
    }

    /// One of those positions, with each as likely as any other.
    ///
    /// # Errors
    ///
    /// As for [`position_count`](Self::position_count).
    pub fn random_position(
        &self,
        rng: &mut impl Rng,
        limits: &Limits,
    ) -> Result<Position, SolveError> {
        let limits = &limits.clone().started();
        let model = &self.0.own_goals.target(0, limits)?.model;
        Ok(model.position(&model.reach(limits).map_err(of_group)?.random(rng)))
    }

    /// The number of ways to exchange the moves, mirror images among them, that keep the costs and the
    /// [`goal`](Self::goal) as they are. Where `Illegal` rules apply, only the identity is counted.
    ///
    /// # Errors
    ///
    /// [`SolveError::Stopped`] if a limit is passed, or they take over some seconds to find.
    pub fn symmetry_count(&self, limits: &Limits) -> Result<BigUint, SolveError> {
        let limits = &limits.clone().started();
        let model = self.real_model(limits)?;
        Ok(Symmetries::count(&model, &model.moves, limits)?)
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.0.definition.0
    }

    /// The moves that `mv` is one of, which are the puzzle's own or the free ones, and its number there.
    fn member(&self, mv: Move) -> Option<(&MoveSet, Move)> {
        let mut rest = mv.index();
        for moves in [&*self.0.moves].into_iter().chain(self.0.leeway.free_moves()) {
            match rest.checked_sub(moves.members.len()) {
                Some(later) => rest = later,
                None => return Some((moves, Move(rest as u16))),
            }
        }
        None
    }

    /// Whatever may lead from a start to the goal, or from that to another goal.
    pub(crate) fn all_effects(&self) -> Vec<&Effect> {
        let Chosen { moves, subgroup, leeway, .. } = &*self.0;
        let families =
            [&**moves].into_iter().chain(subgroup).chain(&leeway.free).flat_map(|it| &it.families);
        let rotations = self.parts().turns.values().filter(|turn| turn.role == Role::Rotation);
        families.map(|family| &family.effect).chain(rotations.map(|turn| &turn.effect)).collect()
    }

    /// The model of the goal itself, and of the moves as they are defined.
    fn real_model(&self, limits: &Limits) -> Result<Arc<Model>, SolveError> {
        let Chosen { own_goals: goals, moves, .. } = &*self.0;
        Ok(if goals.has_real_moves(limits)? {
            Arc::clone(&goals.target(0, limits)?.model)
        } else {
            Arc::new(Model::new(self.parts(), self.goal(), moves, None, &[], &set_up(limits))?)
        })
    }
}
