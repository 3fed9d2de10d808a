//! The solution that a scramble of moves brings with it.

use quarterturn_core::Puzzle;
use quarterturn_core::control::{Effort, Limits, Stopped};
use quarterturn_search::Solution;

use crate::definition::Power;
use crate::goal::set_up;
use crate::{Alg, Move, Position, Twisty};

/// The inverse of `alg`, if it is made of the puzzle's moves and they solve `start` that way.
pub(super) fn undoing(
    puzzle: &Twisty,
    alg: &Alg,
    start: &Position,
    limits: &Limits,
) -> Result<Option<Solution<Move>>, Stopped> {
    let (parts, moves, monitor) = (puzzle.parts(), &puzzle.0.moves, set_up(limits));
    let repeat = |power| moves.repeat_of(parts, power);
    let repeats =
        parts.flattened(alg).and_then(|all| Power::undoing(all).into_iter().map(repeat).collect());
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
