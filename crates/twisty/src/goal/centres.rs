//! The pieces that show how a puzzle is held, and new names for the pieces when it is held another way.

use super::elements::Elements;
use super::labels::Renaming;
use crate::alg::Term;
use crate::definition::{Effect, Parts};
use crate::moves::MoveSet;
use crate::{Alg, InputError, Piece, Position, Set, Step};

/// New names for all the pieces, under which some position looks solved.
#[derive(Debug)]
pub(crate) struct Recolouring(Vec<Renaming>);

impl Recolouring {
    /// The one that makes `to` of `from`, unless it would have to tell apart what looks alike there.
    pub(crate) fn between(parts: &Parts, from: &Position, to: &Position) -> Option<Self> {
        let renamings = parts.sets.iter().map(|set| Renaming::between(set, from, to));
        renamings.collect::<Option<_>>().map(Self)
    }

    /// Each piece is called after the slot to which `effect` takes it.
    pub(crate) fn after(parts: &Parts, effect: &Effect) -> Option<Self> {
        Self::between(parts, &effect.applied_to(&parts.solved), &parts.solved)
    }

    /// `position` must have the pieces that it was made from.
    pub(crate) fn applied_to(&self, parts: &Parts, position: &Position) -> Position {
        let mut renamed = position.clone();
        for (set, renaming) in parts.sets.iter().zip(&self.0) {
            renaming.apply(renamed.of_mut(set)).expect("every piece has a new name");
        }
        renamed
    }
}

/// The sets whose pieces all differ, and change places only as they do when the whole puzzle is rotated.
#[derive(Debug, Default)]
pub(crate) struct Centres {
    pub(super) slots: Vec<usize>,
    /// Each other way in which they can lie.
    turned: Vec<Hold>,
    /// Whether each rotation moves them differently. Those of a cuboid may show only which way is up.
    pub(crate) tell_every_hold: bool,
}

#[derive(Debug)]
pub(crate) struct Hold {
    labels: Vec<u16>,
    /// The names that put the centres at home. The rotation `undone` does the same if it is made first.
    pub(crate) recolouring: Recolouring,
    pub(crate) undone: Alg,
}

impl Centres {
    /// Those that `step` is relative to. It has none if it mixes them, as Roux's method does with `M`.
    pub(crate) fn of_step(parts: &Parts, step: &Step) -> Result<Self, InputError> {
        let (centres, mixing) =
            (Self::of(parts), parts.effects_listed(step.mix.as_deref().unwrap_or_default())?);
        Ok(if mixing.iter().all(|effect| centres.stay_under(effect)) {
            centres
        } else {
            Self::default()
        })
    }

    pub(crate) fn of(parts: &Parts) -> Self {
        let Ok(rotations) = Elements::rotations(parts) else { return Self::default() };
        let are_centres = |set: &&Set| {
            let moves_alike = |a: &Effect, b: &Effect| {
                set.slots.clone().all(|slot| a.0[slot].source == b.0[slot].source)
            };
            let is_rigid =
                |effect| rotations.effects().any(|rotation| moves_alike(rotation, effect));
            let labels: std::collections::HashSet<_> =
                parts.solved.of(set).iter().map(|piece| piece.label).collect();
            labels.len() == set.slot_count()
                && rotations.effects().any(|rotation| !moves_alike(rotation, rotations.effect(0)))
                && parts.turns.values().all(|turn| !turn.is_searched() || is_rigid(&turn.effect))
        };
        let slots =
            parts.sets.iter().filter(are_centres).flat_map(|set| set.slots.clone()).collect();
        let mut centres = Self { slots, ..Self::default() };
        let upright = centres.labels(&parts.solved);
        let names = parts.rotation_names();
        for (number, rotation) in rotations.effects().enumerate() {
            let labels = centres.labels(&rotation.applied_to(&parts.solved));
            if labels != upright
                && centres.turned.iter().all(|known| known.labels != labels)
                && let Some(recolouring) = Recolouring::after(parts, rotation)
            {
                let word =
                    |generator: usize| Term::Word { text: names[generator].to_owned(), line: 1 };
                let made = Alg(rotations.word(number).into_iter().map(word).collect());
                centres.turned.push(Hold {
                    labels,
                    recolouring,
                    undone: Alg(vec![Term::Power(made, -1)]),
                });
            }
        }
        centres.tell_every_hold =
            !centres.slots.is_empty() && centres.turned.len() + 1 == rotations.len();
        centres
    }

    /// The mask that ignores everything else.
    pub(crate) fn alone(&self, parts: &Parts) -> Position {
        let mut mask = vec![Piece::BLANK; parts.solved.0.len()];
        self.slots.iter().for_each(|&slot| mask[slot].label = parts.solved.0[slot].label);
        Position(mask.into())
    }

    /// Whether none of `moves` takes one of them from its slot.
    pub(crate) fn are_left_by(&self, moves: &MoveSet) -> bool {
        moves.families.iter().all(|family| self.stay_under(&family.effect))
    }

    fn stay_under(&self, effect: &Effect) -> bool {
        self.slots.iter().all(|&slot| usize::from(effect.0[slot].source) == slot)
    }

    pub(crate) fn labels(&self, position: &Position) -> Vec<u16> {
        self.slots.iter().map(|&slot| position.0[slot].label).collect()
    }

    /// How they lie in `position`, unless they are at home.
    pub(crate) fn hold(&self, position: &Position) -> Option<&Hold> {
        let labels = self.labels(position);
        self.turned.iter().find(|hold| hold.labels == labels)
    }
}
