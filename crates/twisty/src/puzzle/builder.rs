//! Choosing a puzzle's moves, their costs and its goals.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use quarterturn_core::Cost;

use super::Chosen;
use super::asked::Asked;
use crate::definition::find_set;
use crate::error::check_limit;
use crate::goal::{Centres, Goals, Labels, mask};
use crate::moves::MoveSet;
use crate::scramble::Form;
use crate::{Definition, InputError, Orientation, Position, Scramble, Step, TurnMetric, Twisty};

/// Each may need a model of its own, if no moves lead from one to another.
const MAX_GOALS: usize = 10_000;

/// Chooses the moves, the costs and the goals of a [`Twisty`].
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
///
/// let edges = Twisty::builder(&Definition::cube(3)?).ignore("CORNER").build()?;
/// let corner_cycle: Alg = "[R U R', D]".parse()?;
/// assert_eq!(Solver::new(&edges).solve(corner_cycle)?.cost(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TwistyBuilder {
    definition: Definition,
    moves: Option<String>,
    pub(super) metric: TurnMetric,
    costs: Vec<(String, Cost)>,
    goals: Vec<Scramble>,
    subgroup: Option<String>,
    orientation: Option<Orientation>,
    ignored: Vec<String>,
    only: Option<String>,
    step: Option<String>,
    free: Option<String>,
    is_neutral: bool,
    /// Whether a step's own free moves and neutral goals are left out.
    is_strict: bool,
}

impl TwistyBuilder {
    pub(super) fn new(definition: &Definition) -> Self {
        Self {
            definition: definition.clone(),
            moves: None,
            metric: TurnMetric::default(),
            costs: Vec::new(),
            goals: vec![definition.solved().into()],
            subgroup: None,
            orientation: None,
            ignored: Vec::new(),
            only: None,
            step: None,
            free: None,
            is_neutral: false,
            is_strict: false,
        }
    }

    /// Allows only these moves, with those of their powers that the metric has, as in `U, R2`. Scrambles may still use any. The default
    /// is every move but rotations and aliases.
    ///
    /// In a list that has a comma, commas alone separate, so `U, R U R' U'` is two moves, of which one
    /// is an algorithm. In one that has none, spaces separate, and an algorithm goes in brackets.
    pub fn moves(self, list: impl Into<String>) -> Self {
        Self { moves: Some(list.into()), ..self }
    }

    /// Sets what counts as one move.
    pub fn metric(self, metric: TurnMetric) -> Self {
        Self { metric, ..self }
    }

    /// Sets what the move that has this name costs, from 1 to 65,535. The default is 1. The name of a turn
    /// stands for all its powers too, but for those that get a cost of their own, as `U2` may.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let stiff = Twisty::builder(&Definition::cube(3)?).cost("U", 2).cost("U2", 5).build()?;
    /// let solution = Solver::new(&stiff).solve("U2 R".parse::<Alg>()?)?;
    /// assert_eq!((stiff.spell(solution.moves()), solution.cost()), ("R' U U".to_owned(), 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(mut self, name: impl Into<String>, cost: Cost) -> Self {
        self.costs.push((name.into(), cost));
        self
    }

    /// Sets the position to be reached.
    ///
    /// If a set of `goal` has the same labels as the solved position, in any order, its pieces must go
    /// where `goal` has them. To ignore a piece's twist, say that only one of its twists looks different,
    /// with [`Pieces::twist_counts`](crate::Pieces::twist_counts).
    ///
    /// Other labels repaint the set: each piece takes the label that `goal` has in its home slot. So
    /// `0 0 0 1` makes the first three pieces identical. Twists are still those to be reached. Labels
    /// such as `1 0 2 2` could be meant either to repaint or to swap the first two pieces, so a scramble
    /// must then be a position that has the goal's labels, and any other is refused.
    pub fn goal(self, goal: Position) -> Self {
        self.goals([goal])
    }

    /// Sets several positions, of which any may be reached. The first is read as a [`goal`](Self::goal)
    /// is, and the others must have its pieces. Moves stand for what they make of the solved position.
    ///
    /// ```
    /// use quarterturn::twisty::{Pieces, Solver, Twisty};
    ///
    /// let swaps = [("a", Pieces::new([1, 0])), ("b", Pieces::new([0, 2, 1]))];
    /// let row = Twisty::of_generators(swaps, Pieces::new(0..3))?.goals([[0, 1, 2], [2, 1, 0]]).build()?;
    /// assert_eq!(Solver::new(&row).solve([2, 0, 1])?.cost(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goals(self, goals: impl IntoIterator<Item = impl Into<Scramble>>) -> Self {
        Self { goals: goals.into_iter().map(Into::into).collect(), ..self }
    }

    /// Adds as goals all the positions that the moves in `list` make of the goals. The list is read as for
    /// [`moves`](Self::moves), and may have moves that solutions may not use. Where any [`Orientation`]
    /// counts, these are the positions that those moves solve as the puzzle is then held.
    ///
    /// [`Twisty::layers`] then counts the subgroup's cosets.
    ///
    /// ```
    /// use quarterturn::search::LayerCounter;
    /// use quarterturn::twisty::{Definition, Twisty};
    ///
    /// let pocket = Twisty::builder(&Definition::cube(2)?).moves("U, R, F");
    /// let cosets = pocket.subgroup("U, R2, F2").build()?.layers(&LayerCounter::new())?;
    /// assert_eq!(cosets.total(), 729);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn subgroup(self, list: impl Into<String>) -> Self {
        Self { subgroup: Some(list.into()), ..self }
    }

    /// Sets whether the solved puzzle may be held another way. For a built-in puzzle it may. Any other
    /// definition keeps its own goal, but a position that only one of its rotations keeps from that is
    /// [solved as it is held](crate::Solver::needs_rotation).
    pub fn orientation(self, orientation: Orientation) -> Self {
        Self { orientation: Some(orientation), ..self }
    }

    /// Takes the metric and the goal that the file of `scramble` asks for, if it does.
    pub fn as_asked_by(self, scramble: &Scramble) -> Self {
        let goals = scramble.goal().map_or(self.goals, |goal| vec![goal.into()]);
        Self { metric: scramble.metric().unwrap_or(self.metric), goals, ..self }
    }

    /// Ignores every piece of the set that has this name.
    pub fn ignore(mut self, set: impl Into<String>) -> Self {
        self.ignored.push(set.into());
        self
    }

    /// Ignores every piece that is not in this [list](Definition::piece_names). With a piece come those that are
    /// identical to it.
    ///
    /// The goal is relative to the centres as a scramble leaves them, so after `z2` the pieces `DF DR DB DL` are
    /// those of the cross that is then at the bottom. A puzzle without centres must be solved as it is held, unless
    /// you set its [`orientation`](Self::orientation).
    ///
    /// ```
    /// use quarterturn::search::LayerCounter;
    /// use quarterturn::twisty::{Definition, Twisty};
    ///
    /// let line = Twisty::builder(&Definition::cube(3)?).only("DF, DB").build()?;
    /// assert_eq!(line.layers(&LayerCounter::new())?.total(), 24 * 22);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn only(self, pieces: impl Into<String>) -> Self {
        Self { only: Some(pieces.into()), ..self }
    }

    /// Takes as the goal the definition's [`Step`] that has this name, with its free moves. It is relative to the
    /// centres, as [`only`](Self::only) is.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let cross = Twisty::builder(&Definition::cube(3)?).step("cross").build()?;
    /// let solution = Solver::new(&cross).solve("F R U R' U' L".parse::<Alg>()?)?;
    /// assert_eq!(cross.spell(solution.moves()), "L' F'");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(self, name: impl Into<String>) -> Self {
        Self { step: Some(name.into()), ..self }
    }

    /// Lets a [`Solver`](crate::Solver) make the moves in `list` for nothing, before a solution and after it. They
    /// are among its moves, and are left out of its cost. The list replaces that of a step, and may be empty.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let cube = Twisty::builder(&Definition::cube(3)?).free("U").build()?;
    /// let solution = Solver::new(&cube).solve("U R U2".parse::<Alg>()?)?;
    /// assert_eq!((cube.spell(solution.moves()), solution.cost()), ("U2 R' U'".to_owned(), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("AUF"))]
    pub fn free(self, list: impl Into<String>) -> Self {
        Self { free: Some(list.into()), ..self }
    }

    /// Lets a [`Solver`](crate::Solver) take the goal in whichever of the definition's orientations is nearest, as
    /// a colour-neutral cuber takes any cross.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
    ///
    /// let any_cross = Twisty::builder(&Definition::cube(3)?).step("cross").neutral().build()?;
    /// assert_eq!(Solver::new(&any_cross).solve("F D".parse::<Alg>()?)?.cost(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn neutral(self) -> Self {
        Self { is_neutral: true, ..self }
    }

    /// The same without free moves and neutral goals.
    pub(crate) fn strict(self) -> Self {
        Self { free: None, is_neutral: false, is_strict: true, ..self }
    }

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move, a set, a piece or a step is unknown, a cost is out of range, or a goal does not fit.
    /// There may be up to 128 turns to solve with, 4,096 moves with all their powers, and 10,000 goals,
    /// or 131,072 with all their rotations.
    pub fn build(self) -> Result<Twisty, InputError> {
        let parts = &*self.definition.0;
        let step = self.chosen_step()?;
        let is_neutral = self.is_neutral || step.neutral.is_some();
        let centres =
            if self.is_partial() { Centres::of_step(parts, &step)? } else { Centres::default() };
        let mask = mask(parts, &step, self.only.as_deref(), &centres)?;
        let is_any = match mask {
            Some(_) => centres.tell_every_hold || is_neutral && parts.is_built_in(),
            None => parts.is_built_in(),
        };
        let usual = if is_any { Orientation::Any } else { Orientation::Fixed };
        let orientation = self.orientation.unwrap_or(usual);
        let is_lenient = self.orientation.is_none() && !is_any && !self.is_partial() && !is_neutral;

        let moves = Arc::new(self.move_set(orientation)?);
        let centres = (self.orientation != Some(Orientation::Fixed)).then_some(centres);
        let mask = mask.or_else(|| self.is_partial().then(|| parts.solved.clone()));
        let (labels, given) = self.labelled_goals(mask, centres)?;
        // Without illegal positions, a turn and its inverse make all of its powers.
        let metric = if parts.has_rules() { self.metric } else { TurnMetric::Quarter };
        let subgroup =
            step.subgroup.as_ref().map(|list| MoveSet::listed(parts, list, metric)).transpose()?;
        let goals = |subgroup| {
            Goals::new(&self.definition, &moves, &given, orientation, subgroup).map(Arc::new)
        };
        let own_goals = goals(None)?;
        let all_goals =
            if subgroup.is_some() { goals(subgroup.as_ref())? } else { Arc::clone(&own_goals) };
        let asked = Asked {
            definition: &self.definition,
            moves: &moves,
            labels: &labels,
            given: &given,
            goals: &all_goals,
            subgroup: subgroup.as_ref(),
            orientation,
            step: &step,
            is_neutral,
            is_lenient,
            free_moves_are_the_steps: self.free.is_none(),
        };
        let leeway = asked.leeway()?;

        let all_moves = [&*moves].into_iter().chain(leeway.free_moves());
        Ok(Twisty(Arc::new(Chosen {
            definition: self.definition.clone(),
            names: all_moves.flat_map(|set| set.all().map(|mv| set.name(parts, mv))).collect(),
            is_lenient,
            goals: all_goals,
            own_goals,
            leeway,
            step,
            subgroup,
            given,
            moves,
            labels,
            orientation,
            beginnings: OnceLock::new(),
            goal_positions: OnceLock::new(),
            builder: self,
        })))
    }

    /// Whether the goal is a step, or only some of the pieces.
    fn is_partial(&self) -> bool {
        self.step.is_some() || self.only.is_some()
    }

    /// The step that was named, with what was asked for besides.
    fn chosen_step(&self) -> Result<Step, InputError> {
        let own = self.step.as_ref().map(|name| self.definition.0.step(name));
        let own = own.transpose()?.cloned().unwrap_or_default();
        if own.subgroup.is_some() && self.subgroup.is_some() {
            return Err(InputError::Repeated("a subgroup, which the step has too,".to_owned()));
        }
        let subgroup = self.subgroup.clone().or(own.subgroup);
        let free = self.free.clone().or(own.free.filter(|_| !self.is_strict && subgroup.is_none()));
        if subgroup.is_some() && free.as_ref().is_some_and(|list| !list.trim().is_empty()) {
            let what = "a subgroup as the goal together with free moves".to_owned();
            return Err(InputError::Unsupported {
                what,
                advice: "add the free moves to the subgroup's",
            });
        }
        let neutral = own.neutral.filter(|_| !self.is_strict && !self.is_neutral);
        Ok(Step { subgroup, free, neutral, ..own })
    }

    fn move_set(&self, orientation: Orientation) -> Result<MoveSet, InputError> {
        let parts = &*self.definition.0;
        // The positions that such a puzzle can solve are not those that its moves make.
        if self.metric == TurnMetric::AsGiven && parts.has_rules() {
            return Err(InputError::Unsupported {
                what: "taking the moves as given, where some moves can be illegal,".to_owned(),
                advice: "count quarter turns or all turns",
            });
        }
        let mut moves = match &self.moves {
            Some(list) => MoveSet::listed(parts, list, self.metric)?,
            None if self.metric == TurnMetric::Slice => {
                MoveSet::usual(parts, self.metric)?.with_blocks(parts, orientation)?
            }
            None => MoveSet::usual(parts, self.metric)?,
        };
        if moves.members.is_empty() {
            return Err(InputError::NoMoves);
        }
        moves.set_costs(parts, &self.costs)?;
        Ok(moves)
    }

    /// The labels of the first goal, and the different goals with those labels.
    fn labelled_goals(
        &self,
        mask: Option<Position>,
        centres: Option<Centres>,
    ) -> Result<(Labels, Arc<[Position]>), InputError> {
        let parts = &*self.definition.0;
        let first = self.goals.first().ok_or_else(|| InputError::Missing("a goal".to_owned()))?;
        let first = match &first.form {
            Form::Moves(alg) => parts.apply(&parts.solved, alg)?,
            Form::Position(position) => position.clone(),
            Form::Pieces(pieces) => pieces.to_position(&parts.sets, &parts.solved)?,
        };
        let ignored = self.ignored.iter().map(|name| find_set(&parts.sets, name).cloned());
        let mut labels = Labels::new(parts, first, ignored.collect::<Result<_, _>>()?)?;
        if let Some(mask) = mask {
            labels = labels.masked(parts, mask, centres)?;
        }
        check_limit("the number of goals", self.goals.len(), MAX_GOALS)?;
        let mut goals = IndexSet::from([labels.goal.clone()]);
        for other in &self.goals[1..] {
            goals.insert(labels.position_of(parts, &other.form)?);
        }
        Ok((labels, goals.into_iter().collect()))
    }
}

impl Twisty {
    pub(crate) fn is_partial(&self) -> bool {
        self.0.builder.is_partial()
    }

    pub(crate) fn is_whole(&self) -> bool {
        !self.is_partial()
            && !self.has_leeway()
            && self.0.subgroup.is_none()
            && self.0.builder.metric != TurnMetric::Slice
    }

    /// The puzzle that has the same moves and all its pieces. A step's cases are as the puzzle is held, so for a
    /// step it must be solved that way.
    pub(crate) fn whole(&self) -> Result<Self, InputError> {
        let own = self.0.builder.clone().strict();
        let mut whole = TwistyBuilder { only: None, step: None, subgroup: None, ..own };
        // Scrambles are in the usual moves, which are the first of the slice metric's.
        if whole.metric == TurnMetric::Slice {
            whole.metric = TurnMetric::Turns;
        }
        if self.is_partial() {
            whole = whole.goal(self.parts().solved.clone()).orientation(Orientation::Fixed);
        }
        whole.build()
    }

    /// How far its scrambles are from the goal, unless a solver is told otherwise.
    pub(crate) fn least_distance(&self) -> Cost {
        let TwistyBuilder { moves, ignored, subgroup, .. } = &self.0.builder;
        let is_whole = moves.is_none() && ignored.is_empty() && subgroup.is_none();
        if self.is_partial() {
            1
        } else if is_whole
            && self.parts().bandages.is_empty()
            && self.0.given[..] == [self.parts().solved.clone()]
        {
            self.parts().least_distance
        } else {
            0
        }
    }
}
