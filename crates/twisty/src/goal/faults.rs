//! Naming what keeps a position from its goal, where a sum of twists or a parity shows it.

use std::collections::HashSet;

use num_integer::gcd;

use crate::definition::{Effect, Parts};
use crate::{Position, Set, Unsolvable};

/// Why none of `moves` lead from `position` to `goal`, which is known to be so.
pub(crate) fn why_unreachable(
    parts: &Parts,
    moves: &[&Effect],
    position: &Position,
    goal: &Position,
) -> Unsolvable {
    let twisted = parts.sets.iter().filter(|set| is_twisted(set, moves, position, goal));
    let twisted = Vec::from_iter(twisted.cloned());
    let is_swapped = is_swapped(parts, moves, &Effect::between(&parts.sets, goal, position), goal);
    if twisted.is_empty() && !is_swapped {
        return Unsolvable::Unreachable;
    }
    Unsolvable::Misassembled { twisted, is_swapped }
}

/// Each move adds some amount to the sum of a set's twists. Only multiples of what those have in common can
/// be made up.
fn is_twisted(set: &Set, moves: &[&Effect], position: &Position, goal: &Position) -> bool {
    let added =
        |effect: &&Effect| effect.0[set.slots.clone()].iter().map(|it| usize::from(it.twist)).sum();
    let shown = goal.of(set).iter().map(|piece| piece.twist_count());
    let common = moves.iter().map(added).chain(shown).fold(0, gcd);
    let total =
        |position: &Position| position.of(set).iter().map(|piece| piece.twist()).sum::<usize>();
    total(position) % common != total(goal) % common
}

fn is_odd(set: &Set, effect: &Effect) -> bool {
    let (mut is_seen, mut swaps) = (HashSet::new(), 0);
    for first in set.slots.clone().filter(|&slot| effect.moves(slot)) {
        let mut slot = first;
        while is_seen.insert(slot) {
            slot = effect.0[slot].source.into();
            swaps += usize::from(slot != first);
        }
    }
    swaps % 2 == 1
}

/// Whether no moves are odd on just the sets on which `wanted` is. A set that has identical pieces shows no
/// parity.
fn is_swapped(parts: &Parts, moves: &[&Effect], wanted: &Effect, goal: &Position) -> bool {
    let all_differ = |set: &&Set| {
        goal.of(set).iter().map(|piece| piece.label).collect::<HashSet<_>>().len()
            == set.slot_count()
    };
    let sets = Vec::from_iter(parts.sets.iter().filter(all_differ).take(u128::BITS as usize));
    let parities =
        |effect| sets.iter().fold(0, |bits, set| bits << 1 | u128::from(is_odd(set, effect)));
    // Elimination modulo 2: each row clears its highest bit from all that come later.
    let reduced =
        |rows: &[u128], bits: u128| rows.iter().fold(bits, |bits, row| bits.min(bits ^ row));
    let mut rows = Vec::new();
    for effect in moves {
        rows.push(reduced(&rows, parities(effect)));
    }
    reduced(&rows, parities(wanted)) != 0
}
