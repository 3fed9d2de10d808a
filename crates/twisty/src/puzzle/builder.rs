//! Choosing a puzzle's moves, their costs and its goals.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use quarterturn_core::Cost;

use super::Chosen;
use crate::definition::find_set;
use crate::error::check_limit;
use crate::goal::{Goals, Labels};
use crate::moves::MoveSet;
use crate::scramble::Form;
use crate::{Definition, InputError, Orientation, Position, Scramble, TurnMetric, Twisty};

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
    metric: TurnMetric,
    costs: Vec<(String, Cost)>,
    goals: Vec<Scramble>,
    subgroup: Option<String>,
    orientation: Option<Orientation>,
    ignored: Vec<String>,
}

impl TwistyBuilder {
    pub(super) fn new(definition: &Definition) -> Self {
        let (moves, metric, costs, subgroup, orientation, ignored) = Default::default();
        let (definition, goals) = (definition.clone(), vec![definition.solved().into()]);
        Self { definition, moves, metric, costs, goals, subgroup, orientation, ignored }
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

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move or a set is unknown, a cost is out of range, or a goal does not fit.
    /// There may be up to 128 turns to solve with, 4,096 moves with all their powers, and 10,000 goals,
    /// or 131,072 with all their rotations.
    pub fn build(self) -> Result<Twisty, InputError> {
        let parts = &*self.definition.0;
        let moves = Arc::new(self.move_set()?);
        let (labels, given) = self.labelled_goals()?;
        // Without illegal positions, a turn and its inverse make all of its powers.
        let metric = if parts.has_rules() { self.metric } else { TurnMetric::Quarter };
        let subgroup =
            self.subgroup.as_ref().map(|list| MoveSet::listed(parts, list, metric)).transpose()?;
        let usual = if parts.is_built_in() { Orientation::Any } else { Orientation::Fixed };
        let orientation = self.orientation.unwrap_or(usual);
        let goals = |subgroup| {
            Goals::new(&self.definition, &moves, &given, orientation, subgroup).map(Arc::new)
        };
        let own_goals = goals(None)?;
        Ok(Twisty(Arc::new(Chosen {
            definition: self.definition.clone(),
            names: moves.all().map(|mv| moves.name(parts, mv)).collect(),
            is_lenient: self.orientation.is_none() && !parts.is_built_in(),
            goals: if subgroup.is_some() {
                goals(subgroup.as_ref())?
            } else {
                Arc::clone(&own_goals)
            },
            own_goals,
            subgroup,
            given,
            moves,
            labels,
            orientation,
            goal_positions: OnceLock::new(),
            builder: self,
        })))
    }

    fn move_set(&self) -> Result<MoveSet, InputError> {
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
            None => MoveSet::usual(parts, self.metric)?,
        };
        if moves.members.is_empty() {
            return Err(InputError::NoMoves);
        }
        moves.set_costs(parts, &self.costs)?;
        Ok(moves)
    }

    /// The labels of the first goal, and the different goals with those labels.
    fn labelled_goals(&self) -> Result<(Labels, Arc<[Position]>), InputError> {
        let parts = &*self.definition.0;
        let first = self.goals.first().ok_or_else(|| InputError::Missing("a goal".to_owned()))?;
        let first = match &first.form {
            Form::Moves(alg) => parts.apply(&parts.solved, alg)?,
            Form::Position(position) => position.clone(),
            Form::Pieces(pieces) => pieces.to_position(&parts.sets, &parts.solved)?,
        };
        let ignored = self.ignored.iter().map(|name| find_set(&parts.sets, name).cloned());
        let labels = Labels::new(parts, first, ignored.collect::<Result<_, _>>()?)?;
        check_limit("the number of goals", self.goals.len(), MAX_GOALS)?;
        let mut goals = IndexSet::from([labels.goal.clone()]);
        for other in &self.goals[1..] {
            goals.insert(labels.position_of(parts, &other.form)?);
        }
        Ok((labels, goals.into_iter().collect()))
    }
}
