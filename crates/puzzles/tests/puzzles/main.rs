//! The puzzles against published figures, plain breadth-first search and the traits' laws.

mod cube;
mod harris;
mod insanity;
mod sliding;

use quarterturn_core::Puzzle;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

/// The state after `steps` random moves.
fn scramble<P: Puzzle>(puzzle: &P, start: P::State, steps: usize, rng: &mut StdRng) -> P::State {
    (0..steps).fold(start, |state, _| {
        puzzle.moves(&state).choose(rng).map_or(state.clone(), |mv| puzzle.apply(&state, mv))
    })
}
