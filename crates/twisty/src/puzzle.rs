//! A definition with a choice of moves and a goal.

use std::collections::HashMap;
use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_core::{Fingerprint, ListedGoals, Puzzle, Reversible};
use quarterturn_perm::BigUint;
use rand::Rng;

use crate::definition::{Parts, find_set};
use crate::model::{Model, Symmetries};
use crate::moves::MoveSet;
use crate::scramble::Given;
use crate::{Definition, InputError, Move, Piece, Position, Scramble, Set, SolveError, TurnMetric};

/// A [`Definition`] with the moves that solutions may use, and their goal. Clones share everything.
///
/// It is a [`Puzzle`] on [`Position`]s, so every engine can search it. A [`Solver`](crate::Solver) is
/// far quicker.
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
    pub(crate) moves: MoveSet,
    names: Vec<String>,
    pub(crate) goal: Position,
    /// What the moves of a scramble are applied to: the solved position, as the goal labels it.
    pub(crate) origin: Position,
    ignored: Vec<Set>,
    pub(crate) model: Arc<Model>,
}

/// Chooses the moves and the goal of a [`Twisty`].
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
    goal: Option<Position>,
    ignored: Vec<String>,
}

impl TwistyBuilder {
    /// Allows only the powers of these moves, as in `U, R2`. Scrambles may still use any. The default
    /// is every move but rotations and aliases.
    pub fn moves(self, list: impl Into<String>) -> Self {
        Self { moves: Some(list.into()), ..self }
    }

    /// Sets what counts as one move.
    pub fn metric(self, metric: TurnMetric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the position to be reached.
    ///
    /// If a set of `goal` has the same labels as the solved position, in any order, its pieces must go
    /// where `goal` has them.
    ///
    /// Other labels repaint the set: each piece takes the label that `goal` has in its home slot. So
    /// `1 1 1 2` makes the first three pieces identical. To ignore a piece's twist, say that only one of
    /// its twists looks different, with [`Pieces::twist_counts`](crate::Pieces::twist_counts).
    pub fn goal(self, goal: Position) -> Self {
        Self { goal: Some(goal), ..self }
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
    /// [`InputError`] if a move or a set is unknown, or the goal does not fit. There may be up to 128
    /// turns to solve with, and 4,096 moves with all their powers.
    pub fn build(self) -> Result<Twisty, InputError> {
        let parts = &*self.definition.0;
        let moves = match &self.moves {
            Some(list) => MoveSet::listed(parts, list, self.metric)?,
            None => MoveSet::usual(parts, self.metric)?,
        };
        if moves.members.is_empty() {
            return Err(InputError::NoMoves);
        }
        let ignored = self.ignored.iter().map(|name| find_set(&parts.sets, name).cloned());
        let ignored = ignored.collect::<Result<Vec<_>, _>>()?;
        let mut goal = self.goal.unwrap_or_else(|| parts.solved.clone());
        parts.check_position(&goal)?;
        ignored.iter().for_each(|set| goal.of_mut(set).fill(Piece::BLANK));

        let mut origin = parts.solved.clone();
        for set in parts.sets.iter().filter(|set| !goal.has_pieces_of(&parts.solved, set)) {
            if parts.bans.iter().any(|ban| set.slots.contains(&ban.slot)) {
                return Err(InputError::NeededByRules(set.name.clone()));
            }
            origin.of_mut(set).copy_from_slice(goal.of(set));
        }
        let names = moves.members.iter().map(|member| parts.spell(member.power)).collect();
        let model = Arc::new(Model::new(parts, &goal, &[&moves]));
        Ok(Twisty(Arc::new(Chosen {
            definition: self.definition,
            moves,
            names,
            goal,
            origin,
            ignored,
            model,
        })))
    }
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
        let (moves, metric, goal, ignored) = Default::default();
        TwistyBuilder { definition: definition.clone(), moves, metric, goal, ignored }
    }

    /// Its definition.
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// The position that solutions reach.
    pub fn goal(&self) -> &Position {
        &self.0.goal
    }

    /// The name of each move, in the order in which solutions prefer them.
    pub fn move_names(&self) -> &[String] {
        &self.0.names
    }

    /// The names of `moves`, with spaces between. A move that is not this puzzle's is `?`.
    pub fn spell(&self, moves: &[Move]) -> String {
        let name = |mv: &Move| self.0.names.get(mv.index()).map_or("?", String::as_str);
        moves.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// The position that `scramble` stands for, with the goal's labels. A position may be given with
    /// those or with the definition's.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, or a position has other pieces.
    pub fn start(&self, scramble: impl Into<Scramble>) -> Result<Position, InputError> {
        let scramble = scramble.into();
        let start = match &scramble.given {
            Given::Moves(alg) => self.parts().apply(&self.0.origin, alg),
            Given::Position(position) => self.relabelled(position),
        };
        start.map_err(|error| scramble.locate(error))
    }

    /// The number of positions that can be solved.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, or the puzzle's group is too large to work with.
    pub fn position_count(&self, limits: &Limits) -> Result<BigUint, SolveError> {
        Ok(self.0.model.reach(limits)?.count())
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
        let model = &self.0.model;
        Ok(model.position(&model.reach(limits)?.random(rng)))
    }

    /// The number of ways to exchange the moves, mirror images among them, that keep the puzzle and its
    /// goal as they are. Where `Illegal` rules apply, only the identity is counted.
    ///
    /// # Errors
    ///
    /// [`SolveError::Stopped`] if a limit is passed, or they take over some seconds to find.
    pub fn symmetry_count(&self, limits: &Limits) -> Result<BigUint, SolveError> {
        let model = &self.0.model;
        Ok(Symmetries::count(model, &model.compile(&self.0.moves), limits)?)
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.0.definition.0
    }

    fn relabelled(&self, position: &Position) -> Result<Position, InputError> {
        let Chosen { goal, origin, ignored, .. } = &*self.0;
        let (solved, mut start) = (&self.parts().solved, position.clone());
        self.parts().check_position(position)?;
        ignored.iter().for_each(|set| start.of_mut(set).fill(Piece::BLANK));
        for set in self
            .parts()
            .sets
            .iter()
            .filter(|set| !ignored.contains(set) && !position.has_pieces_of(goal, set))
        {
            let wrong = || InputError::WrongPieces(set.name.clone());
            // What the goal calls each of the definition's pieces, when that is untwisted.
            let mut names = HashMap::new();
            for (own, called) in solved.of(set).iter().zip(origin.of(set)) {
                let name = called.twisted(set.twist_count() - own.twist());
                if *names.entry(own.untwisted()).or_insert(name) != name
                    || !own.modulus.is_multiple_of(name.modulus)
                {
                    return Err(wrong());
                }
            }
            for piece in start.of_mut(set) {
                *piece = names.get(&piece.untwisted()).ok_or_else(wrong)?.twisted(piece.twist());
            }
            if !start.has_pieces_of(goal, set) {
                return Err(wrong());
            }
        }
        Ok(start)
    }

    fn fits(&self, position: &Position) -> bool {
        position.0.len() == self.0.goal.0.len()
    }
}

impl Puzzle for Twisty {
    type State = Position;
    type Move = Move;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let is_legal = move |mv: &Move| {
            let arrivals = &self.0.moves.members[mv.index()].effect.0;
            let label = |slot: usize| position.0[usize::from(arrivals[slot].source)].label;
            self.parts().bans.iter().all(|ban| !ban.labels.contains(&label(ban.slot)))
        };
        self.0.moves.all().filter(move |mv| self.fits(position) && is_legal(mv))
    }

    fn apply(&self, position: &Position, mv: Move) -> Position {
        let member = self.0.moves.members.get(mv.index()).filter(|_| self.fits(position));
        member.map_or_else(|| position.clone(), |member| member.effect.applied_to(position))
    }

    fn is_goal(&self, position: &Position) -> bool {
        *position == self.0.goal
    }

    fn own_state(&self, position: &Position) -> Option<Position> {
        self.relabelled(position).ok()
    }
}

impl Reversible for Twisty {
    fn inverse(&self, _: &Position, mv: Move) -> Move {
        self.0.moves.members.get(mv.index()).map_or(mv, |member| member.inverse)
    }
}

impl ListedGoals for Twisty {
    fn goals(&self) -> impl Iterator<Item = Position> {
        std::iter::once(self.0.goal.clone())
    }
}

impl Fingerprint for Twisty {
    fn fingerprint(&self) -> String {
        let model = &self.0.model;
        model.fingerprint(&model.goal, &model.compile(&self.0.moves))
    }
}
