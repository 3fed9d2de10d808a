//! The solved position as a step sees it: with one label for the pieces that it does not tell apart, and
//! without the twists that it does not mind.

use std::collections::HashMap;

use super::Centres;
use crate::definition::Parts;
use crate::model::{Classes, Point, Stickers};
use crate::{InputError, Piece, Position, Step};

/// The mask of `step`, with every piece ignored that is not in the list `only`. It is `None` if neither
/// ignores anything.
pub(crate) fn mask(
    parts: &Parts,
    step: &Step,
    only: Option<&str>,
    centres: &Centres,
) -> Result<Option<Position>, InputError> {
    let is_whole = step.solve.is_none() && step.mix.is_none();
    if is_whole && only.is_none() {
        return Ok(None);
    }
    let (stickers, slots) = (Stickers::new(parts), parts.solved.0.len());
    let is_solved = listed(parts, step.solve.as_deref())?.unwrap_or_else(|| vec![is_whole; slots]);
    let matters = listed(parts, only)?.unwrap_or_else(|| vec![true; slots]);

    let alike = alike(parts, &stickers);
    let mut mixed = Classes::new(&alike);
    for effect in
        step.mix.iter().map(|list| parts.effects_listed(list)).next().transpose()?.iter().flatten()
    {
        mixed = mixed.join(&stickers.sources(effect));
    }
    let mixed = mixed.finish();
    let class = |sticker: usize| {
        let slot = stickers.slot(sticker);
        if matters[slot] && is_solved[slot] {
            Class::Solved(alike[sticker])
        } else if centres.slots.contains(&slot) {
            Class::Centre(slot)
        } else if matters[slot] && step.mix.is_some() {
            Class::Mixed(mixed[sticker])
        } else {
            Class::Ignored
        }
    };
    let mut numbers = HashMap::new();
    let number = |sticker| {
        let next = numbers.len() as Point;
        *numbers.entry(class(sticker)).or_insert(next)
    };
    let classes = Vec::from_iter((0..alike.len()).map(number));
    let mask = with_own_labels(parts, &stickers.position_of_classes(&|sticker| classes[sticker]));
    check_rules(parts, &mask).map(|()| Some(mask))
}

/// Stickers of one class look alike.
#[derive(PartialEq, Eq, Hash)]
enum Class {
    Solved(Point),
    /// A goal is relative to the centres, so they are told apart even where they are not asked for.
    Centre(usize),
    Mixed(Point),
    Ignored,
}

/// For each slot, whether `list` names its piece or one that is identical to that.
fn listed(parts: &Parts, list: Option<&str>) -> Result<Option<Vec<bool>>, InputError> {
    let Some(list) = list else { return Ok(None) };
    let kind = |slot: usize| (parts.set_number(slot), parts.solved.0[slot].label);
    let kinds: std::collections::HashSet<_> =
        parts.slots_named(list)?.into_iter().map(kind).collect();
    Ok(Some((0..parts.solved.0.len()).map(|slot| kinds.contains(&kind(slot))).collect()))
}

/// For each sticker, the first of its set that looks the same when the puzzle is solved.
fn alike(parts: &Parts, stickers: &Stickers) -> Vec<Point> {
    let mut firsts = HashMap::new();
    let paints = stickers.paints(&parts.solved).into_iter().enumerate();
    let first = |(sticker, paint)| {
        *firsts.entry((parts.set_number(stickers.slot(sticker)), paint)).or_insert(sticker as Point)
    };
    paints.map(first).collect()
}

/// `mask`, with each kind of piece called after the first solved piece of that kind, and twisted as that is.
/// A piece that is still like no other thus stays just as it was, and the rules can still speak of it.
fn with_own_labels(parts: &Parts, mask: &Position) -> Position {
    let mut names = HashMap::new();
    let named = |(slot, piece): (usize, &Piece)| {
        let own = parts.solved.0[slot];
        let first = Piece { label: own.label, ..piece.untwisted() };
        let first = first.twisted(own.twist() + piece.twist_count() - piece.twist());
        names.entry((parts.set_number(slot), piece.label)).or_insert(first).twisted(piece.twist())
    };
    Position(mask.0.iter().enumerate().map(named).collect())
}

/// Pieces can be made alike only if the rules treat them alike.
fn check_rules(parts: &Parts, mask: &Position) -> Result<(), InputError> {
    let label = |position: &Position, slot: usize| position.0[slot].label;
    let blurred = parts.bans.iter().map(|ban| (ban, parts.set_of(ban.slot))).find(|(ban, set)| {
        let is_banned = |position, slot| ban.labels.contains(&label(position, slot));
        set.slots.clone().any(|slot| is_banned(mask, slot) != is_banned(&parts.solved, slot))
    });
    let lost = parts.bandages.iter().flatten().find(|&&home| {
        let slots = parts.set_of(home).slots.clone();
        slots.filter(|&slot| label(mask, slot) == label(mask, home)).count() > 1
    });
    match blurred.map(|(_, set)| set).or(lost.map(|&home| parts.set_of(home))) {
        Some(set) => Err(InputError::NeededByRules(set.name.clone())),
        None => Ok(()),
    }
}
