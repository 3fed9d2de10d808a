//! Learning a pruning automaton for a built-in puzzle.

use quarterturn_core::Puzzle;
use quarterturn_search::{Automaton, LearnError, Limits, StopReason, Stopped};

/// Learns from sequences of `length` moves, or from shorter ones if memory is short.
pub(crate) fn learn<P: Puzzle>(
    puzzle: &P,
    sample: &P::State,
    context: fn(&P::State) -> usize,
    length: u32,
    limits: &Limits,
) -> Result<Automaton<P::State, P::Move>, Stopped> {
    Automaton::learn(puzzle, sample, context, length, limits).or_else(|error| match error {
        LearnError::Stopped(stopped) => match stopped.reason() {
            StopReason::Memory { .. } if length > 3 => {
                learn(puzzle, sample, context, length - 2, limits)
            }
            _ => Err(stopped),
        },
        _ => unreachable!("the gap decides which moves are legal: {error}"),
    })
}
