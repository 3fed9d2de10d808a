//! Which piece of the definition each label of a goal stands for.

use std::collections::HashMap;

use super::Centres;
use crate::definition::Parts;
use crate::scramble::Form;
use crate::{InputError, Piece, Position, Set};

/// A new name for each kind of piece of one set. It is kept as that of the untwisted piece.
#[derive(Debug)]
pub(super) struct Renaming(HashMap<Piece, Piece>);

impl Renaming {
    /// The renaming that makes `to` of `from`, unless it would have to tell apart what looks alike there.
    pub(super) fn between(set: &Set, from: &Position, to: &Position) -> Option<Self> {
        let mut names = HashMap::new();
        for (old, new) in from.of(set).iter().zip(to.of(set)) {
            let name = new.twisted(set.twist_count() - old.twist());
            if *names.entry(old.untwisted()).or_insert(name) != name
                || !old.modulus.is_multiple_of(name.modulus)
            {
                return None;
            }
        }
        Some(Self(names))
    }

    /// `None` if one of `pieces` has no new name.
    pub(super) fn apply(&self, pieces: &mut [Piece]) -> Option<()> {
        for piece in pieces {
            *piece = self.0.get(&piece.untwisted())?.twisted(piece.twist());
        }
        Some(())
    }
}

/// A goal, and what it calls the pieces of the definition.
#[derive(Debug)]
pub(crate) struct Labels {
    pub(crate) goal: Position,
    ignored: Vec<Set>,
    /// The solved position as the goal labels it, unless the goal leaves that open.
    origin: Result<Position, InputError>,
    /// For each set, the goal's name for each of the definition's pieces, if it has one.
    renamings: Vec<Option<Renaming>>,
    /// A goal for some of the pieces is relative to these.
    centres: Option<Centres>,
}

impl Labels {
    pub(crate) fn new(
        parts: &Parts,
        mut goal: Position,
        ignored: Vec<Set>,
    ) -> Result<Self, InputError> {
        parts.check_position(&goal)?;
        ignored.iter().for_each(|set| goal.of_mut(set).fill(Piece::BLANK));
        let (mut origin, mut unclear) = (parts.solved.clone(), None);
        for set in parts.sets.iter().filter(|set| !goal.has_pieces_of(&parts.solved, set)) {
            let slots = parts.bans.iter().map(|ban| &ban.slot);
            if slots.chain(parts.bandages.iter().flatten()).any(|slot| set.slots.contains(slot)) {
                return Err(InputError::NeededByRules(set.name.clone()));
            }
            let (solved, wanted) = (parts.solved.of(set), goal.of(set));
            match by_label(solved, wanted).or_else(|| by_slot(solved, wanted)) {
                Some(pieces) => origin.of_mut(set).copy_from_slice(&pieces),
                None => unclear = Some(InputError::UnclearGoal(set.name.clone())),
            }
        }
        Ok(Self::with_origin(parts, goal, ignored, unclear.map_or(Ok(origin), Err)))
    }

    fn with_origin(
        parts: &Parts,
        goal: Position,
        ignored: Vec<Set>,
        origin: Result<Position, InputError>,
    ) -> Self {
        let renaming = |set| Renaming::between(set, &parts.solved, origin.as_ref().ok()?);
        Self {
            renamings: parts.sets.iter().map(renaming).collect(),
            goal,
            ignored,
            origin,
            centres: None,
        }
    }

    /// The same goal, as far as a `mask` of the solved position sees it. It must have the definition's pieces.
    pub(crate) fn masked(
        self,
        parts: &Parts,
        mut mask: Position,
        centres: Option<Centres>,
    ) -> Result<Self, InputError> {
        self.ignored.iter().for_each(|set| mask.of_mut(set).fill(Piece::BLANK));
        let mut whole = self.goal;
        self.ignored.iter().for_each(|set| whole.of_mut(set).copy_from_slice(parts.solved.of(set)));
        parts.check_pieces(&whole)?;
        let labels = Self::with_origin(parts, mask.clone(), self.ignored, Ok(mask));
        Ok(Self { goal: labels.apply(parts, &whole)?, centres, ..labels })
    }

    pub(crate) fn follows_centres(&self) -> bool {
        self.centres.is_some()
    }

    /// `position`, which has the definition's pieces, with its centres at home if the goal is relative to them.
    pub(crate) fn upright(&self, parts: &Parts, position: Position) -> Position {
        match self.centres.as_ref().and_then(|centres| centres.hold(&position)) {
            Some(hold) => hold.recolouring.applied_to(parts, &position),
            None => position,
        }
    }

    /// Whether `position` is the goal, but for the sets that are ignored.
    pub(crate) fn is_goal(&self, parts: &Parts, position: &Position) -> bool {
        let mut sets = parts.sets.iter().filter(|set| !self.ignored.contains(set));
        parts.check_fit(position).is_ok() && sets.all(|set| position.of(set) == self.goal.of(set))
    }

    /// What the moves of a scramble are applied to.
    pub(crate) fn origin(&self) -> Result<&Position, InputError> {
        self.origin.as_ref().map_err(Clone::clone)
    }

    /// The position that a scramble in this `form` stands for, with the goal's labels.
    pub(crate) fn position_of(&self, parts: &Parts, form: &Form) -> Result<Position, InputError> {
        if self.follows_centres()
            && let Ok(whole) = parts.position_of(form)
        {
            return self.apply(parts, &self.upright(parts, whole));
        }
        match form {
            Form::Moves(alg) => parts.apply(self.origin()?, alg),
            Form::Position(position) => self.apply(parts, position),
            Form::Pieces(pieces) => {
                let read = |like| self.apply(parts, &pieces.to_position(&parts.sets, like)?);
                read(&self.goal).or_else(|_| read(&parts.solved))
            }
        }
    }

    /// `position` with the goal's labels. It may have those already, or the definition's.
    pub(crate) fn apply(&self, parts: &Parts, position: &Position) -> Result<Position, InputError> {
        parts.check_position(position)?;
        let mut start = position.clone();
        for (set, renaming) in parts.sets.iter().zip(&self.renamings) {
            if self.ignored.contains(set) {
                start.of_mut(set).fill(Piece::BLANK);
            } else if !position.has_pieces_of(&self.goal, set) {
                self.origin()?;
                renaming
                    .as_ref()
                    .and_then(|renaming| renaming.apply(start.of_mut(set)))
                    .filter(|()| start.has_pieces_of(&self.goal, set))
                    .ok_or_else(|| InputError::WrongPieces(set.name.clone()))?;
            }
        }
        Ok(start)
    }
}

/// The solved piece `own`, with the label of `name` and as many twists. A goal's twists say how a
/// piece must end, and so never how it begins.
fn called(own: Piece, name: Piece) -> Piece {
    name.untwisted().twisted(own.twist())
}

fn count_labels(pieces: &[Piece]) -> HashMap<u16, usize> {
    let mut counts = HashMap::new();
    pieces.iter().for_each(|piece| *counts.entry(piece.label).or_default() += 1);
    counts
}

/// A goal with the definition's labels says where those pieces go, and which of their twists matter.
fn by_label(solved: &[Piece], goal: &[Piece]) -> Option<Vec<Piece>> {
    let names: HashMap<_, _> = goal.iter().map(|piece| (piece.label, piece.untwisted())).collect();
    let is_consistent = goal.iter().all(|piece| names[&piece.label] == piece.untwisted());
    (is_consistent && count_labels(solved) == count_labels(goal))
        .then(|| solved.iter().map(|&own| called(own, names[&own.label])).collect())
}

/// A goal with other labels paints each piece with the label in its home slot. It cannot also move
/// pieces, so it is refused if it looks as if it did.
fn by_slot(solved: &[Piece], goal: &[Piece]) -> Option<Vec<Piece>> {
    // A label that is as common as in the definition may be meant as the name of those pieces.
    let (own_counts, counts) = (count_labels(solved), count_labels(goal));
    let is_misplaced = |(own, piece): (&Piece, &Piece)| {
        own.label != piece.label && own_counts.get(&piece.label) == counts.get(&piece.label)
    };
    // Labels that first appear as 0, 1, 2 and so on only number the paints.
    let mut paints = 0;
    let is_numbering = goal.iter().all(|piece| {
        paints += u16::from(piece.label == paints);
        piece.label < paints
    });
    (is_numbering && own_counts != counts || !solved.iter().zip(goal).any(is_misplaced))
        .then(|| solved.iter().zip(goal).map(|(&own, &name)| called(own, name)).collect())
}
