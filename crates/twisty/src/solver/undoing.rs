//! The solution that a scramble of moves brings with it.

use quarterturn_core::Puzzle;
use quarterturn_core::control::{Effort, Limits, Stopped};
use quarterturn_search::Solution;

use crate::alg::{Alg, Term};
use crate::definition::{Parts, Power};
use crate::goal::set_up;
use crate::{Move, Position, Twisty};

/// A scramble of more moves than this is longer than any solution that is found without it.
const MOST_MOVES: usize = 1 << 16;

/// The inverse of `alg`, if it is made of the puzzle's moves and they solve `start` that way.
pub(super) fn undoing(
    puzzle: &Twisty,
    alg: &Alg,
    start: &Position,
    limits: &Limits,
) -> Result<Option<Solution<Move>>, Stopped> {
    let (parts, moves, monitor) = (puzzle.parts(), &puzzle.0.moves, set_up(limits));
    let repeat = |power| moves.repeat_of(parts, power);
    let repeats = powers(parts, alg).and_then(|all| inverse(all).into_iter().map(repeat).collect());
    let Some(repeats) = repeats else { return Ok(None) };
    let undone = moves.joined(parts, puzzle.0.goals.commuting(limits)?, repeats, &monitor)?;

    let mut position = start.clone();
    for length in 0..=undone.len() {
        monitor.charge(0)?;
        if puzzle.is_goal(&position) {
            let solution = undone[..length].to_vec();
            return Ok(Some(Solution::new(
                solution,
                moves.cost_of(&undone[..length]),
                Effort::default(),
            )));
        }
        match puzzle.replay(&position, undone.get(length).copied()) {
            Ok(next) => position = next,
            Err(_) => break,
        }
    }
    Ok(None)
}

/// The powers of turns that `alg` makes, unless they are too many.
fn powers(parts: &Parts, alg: &Alg) -> Option<Vec<Power>> {
    let mut all = Vec::new();
    for step in &alg.0 {
        match step {
            Term::Word { text, .. } => all.extend(parts.powers(text).ok()?),
            Term::Power(inner, exponent) => {
                let (once, times) =
                    (powers(parts, inner)?, exponent.unsigned_abs().try_into().ok()?);
                once.len().checked_mul(times).filter(|&length| length <= MOST_MOVES)?;
                all.extend(if *exponent < 0 { inverse(once) } else { once }.repeat(times));
            }
            Term::Commutator(a, b) | Term::Conjugate(a, b) => {
                let (a, b) = (powers(parts, a)?, powers(parts, b)?);
                all.extend([&a[..], &b, &inverse(a.clone())].concat());
                if matches!(step, Term::Commutator(..)) {
                    all.extend(inverse(b));
                }
            }
        }
        if all.len() > MOST_MOVES {
            return None;
        }
    }
    Some(all)
}

fn inverse(powers: Vec<Power>) -> Vec<Power> {
    powers.into_iter().rev().map(Power::inverse).collect()
}
