//! A twisty puzzle as every engine sees it.

use indexmap::IndexSet;
use quarterturn_core::control::Limits;
use quarterturn_core::{Cost, Fingerprint, ListedGoals, Metric, Puzzle, Reversible};

use crate::moves::MoveSet;
use crate::{Move, Position, Twisty};

impl Twisty {
    fn goal_positions(&self) -> &IndexSet<Position> {
        self.0.goal_positions.get_or_init(|| self.0.goals.positions())
    }

    fn fits(&self, position: &Position) -> bool {
        position.0.len() == self.goal().0.len()
    }

    /// Those of `moves` that may be made in `position`.
    pub(super) fn legal(&self, moves: &MoveSet, position: &Position) -> impl Iterator<Item = Move> {
        let parts = self.parts();
        let is_legal = move |&mv: &Move| {
            !parts.has_rules()
                || !parts.parts_a_bandage(position, |slot| moves.family(mv).turned_slots[slot])
                    && parts.is_legal(&moves.effect(mv).applied_to(position))
        };
        moves.all().filter(move |mv| self.fits(position) && is_legal(mv))
    }
}

impl Puzzle for Twisty {
    type State = Position;
    type Move = Move;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.legal(&self.0.moves, position)
    }

    fn apply(&self, position: &Position, mv: Move) -> Position {
        match self.member(mv).filter(|_| self.fits(position)) {
            Some((moves, mv)) => moves.effect(mv).applied_to(position),
            None => position.clone(),
        }
    }

    fn is_goal(&self, position: &Position) -> bool {
        let is_in_subgroup = || {
            let is_in = self.0.goals.subgroup_holds(position);
            is_in.unwrap_or_else(|_| self.goals().any(|goal| goal == *position))
        };
        self.goal_positions().contains(position)
            || self.0.goals.large_subgroup().is_some()
                && self.own_state(position).as_ref() == Some(position)
                && is_in_subgroup()
    }

    fn own_state(&self, position: &Position) -> Option<Position> {
        self.0.labels.apply(self.parts(), position).ok()
    }
}

/// With [`TurnMetric::AsGiven`](crate::TurnMetric::AsGiven) a move may have no inverse. The engines
/// that search backwards then refuse the puzzle, so use a
/// [`Solver`](crate::Solver) and [`Twisty::layers`].
impl Reversible for Twisty {
    fn inverse(&self, _: &Position, mv: Move) -> Move {
        self.0
            .moves
            .members
            .get(mv.index())
            .map_or(mv, |member| member.inverse.unwrap_or(Move::NONE))
    }

    fn has_one_way_moves(&self) -> bool {
        self.0.moves.members.iter().any(|member| member.inverse.is_none())
    }
}

impl Metric<Twisty> for Twisty {
    fn cost(&self, _: &Position, mv: Move) -> Cost {
        let other = if self.member(mv).is_some() { 0 } else { 1 };
        self.0.moves.members.get(mv.index()).map_or(other, |member| member.cost)
    }
}

impl ListedGoals for Twisty {
    /// The positions of a large subgroup are found as they are asked for.
    fn goals(&self) -> impl Iterator<Item = Position> {
        let mut found = self.goal_positions().clone();
        (0..).map_while(move |place| {
            let goal = found.get_index(place)?.clone();
            if let Some(moves) = self.0.goals.large_subgroup() {
                found.extend(self.legal(moves, &goal).map(|mv| moves.effect(mv).applied_to(&goal)));
            }
            Some(goal)
        })
    }
}

impl Fingerprint for Twisty {
    fn fingerprint(&self) -> String {
        let model =
            self.real_model(&Limits::new().memory(u64::MAX)).expect("there is no limit to stop it");
        let others = Vec::from_iter(self.goal_positions().iter().skip(1));
        let others = if others.is_empty() { String::new() } else { format!(" {others:?}") };
        let subgroup = self.0.goals.large_subgroup().map_or(String::new(), |moves| {
            format!(" {:?}", Vec::from_iter(moves.all().map(|mv| moves.effect(mv))))
        });
        model.fingerprint(&model.goal, &model.moves) + &others + &subgroup
    }
}
