//! A goal in each of its orientations, for a solver that is neutral among them.
//!
//! The green cross is the usual one once the pieces are called as if green were down. So a *view* is a
//! recolouring of the start, and all the views can share one goal and its tables.

use std::collections::HashSet;

use super::Labels;
use super::centres::Recolouring;
use super::elements::Elements;
use crate::definition::{Effect, Parts};
use crate::moves::MoveSet;
use crate::{InputError, Position};

#[derive(Debug)]
pub(crate) struct View {
    pub(crate) rotation: Effect,
    /// There is none where the goal tells all the pieces apart and has them at home.
    pub(crate) recolouring: Option<Recolouring>,
    /// The goal's subgroup, as it acts on the faces of this view.
    pub(crate) subgroup: Option<MoveSet>,
}

/// The views that differ, of those that the rotations in `list` give, or all the definition's. The first is
/// the goal itself.
pub(crate) fn views(
    parts: &Parts,
    list: Option<&str>,
    labels: &Labels,
    subgroup: Option<&MoveSet>,
) -> Result<Vec<View>, InputError> {
    let unsupported =
        |what: &str, advice| InputError::Unsupported { what: what.to_owned(), advice };
    let all = Elements::rotations(parts)?;
    if all.len() == 1 || parts.has_rules() {
        let what = "a neutral goal, where there are no rotations or some moves can be illegal,";
        return Err(unsupported(what, "give a goal for one orientation"));
    }
    let rotations = match list.map(|list| parts.effects_listed(list)).transpose()? {
        Some(effects) if effects.iter().all(|effect| all.contains(effect)) => {
            Elements::of_rotations(parts, &Vec::from_iter(&effects))?
        }
        Some(_) => return Err(InputError::unexpected("rotations", list.unwrap_or_default())),
        None => all,
    };
    let is_at_home = *labels.origin()? == labels.goal;
    let (mut views, mut seen) = (Vec::<View>::new(), Vec::<Position>::new());
    for rotation in rotations.effects() {
        let recolouring = Recolouring::after(parts, rotation).ok_or_else(|| {
            unsupported(
                "a neutral goal, where a rotation parts identical pieces,",
                "tell them apart",
            )
        })?;
        let solved = labels.apply(parts, &recolouring.applied_to(parts, &parts.solved))?;
        let subgroup = subgroup.map(|moves| {
            moves.with_effects(|it| {
                rotation.then(&moves.families[it].effect).then(&rotation.inverse())
            })
        });
        let is_known = |(view, known): (&View, &Position)| {
            is_at_home
                && Recolouring::between(parts, known, &solved).is_some()
                && Recolouring::between(parts, &solved, known).is_some()
                && effects(view.subgroup.as_ref()) == effects(subgroup.as_ref())
        };
        if !views.iter().zip(&seen).any(is_known) {
            let recolouring = (labels.goal != parts.solved).then_some(recolouring);
            views.push(View { rotation: rotation.clone(), recolouring, subgroup });
            seen.push(solved);
        }
    }
    Ok(views)
}

fn effects(moves: Option<&MoveSet>) -> HashSet<&Effect> {
    moves.iter().flat_map(|moves| moves.all().map(|mv| moves.effect(mv))).collect()
}
