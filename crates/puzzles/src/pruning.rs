//! Learning a pruning automaton for a built-in puzzle.

use quarterturn_core::Puzzle;
use quarterturn_search::{Automaton, LearnError, Limits, StopReason, Stopped};

/// Sequences of this length are learnt in about a millisecond.
const QUICK_LENGTH: u32 = 5;

/// Learns from sequences of `length` moves, or from shorter ones if memory is short. It takes at most
/// a quarter of the time that is left, unless even the quickest to learn need more.
pub(crate) fn learn<P: Puzzle>(
    puzzle: &P,
    sample: &P::State,
    context: fn(&P::State) -> usize,
    mut length: u32,
    limits: &Limits,
) -> Result<Automaton<P::State, P::Move>, Stopped> {
    let limits = limits.clone().started();
    loop {
        let time = limits.time_budget().filter(|_| length > QUICK_LENGTH).map(|time| time / 4);
        let stopped =
            match Automaton::learn(puzzle, sample, context, length, &limits.clone().time(time)) {
                Ok(automaton) => return Ok(automaton),
                Err(LearnError::Stopped(stopped)) => stopped,
                Err(error) => unreachable!("the gap decides which moves are legal: {error}"),
            };
        length = match stopped.reason() {
            StopReason::Memory { .. } if length > 3 => length - 2,
            StopReason::Time if length > QUICK_LENGTH => QUICK_LENGTH,
            _ => return Err(stopped),
        };
    }
}
