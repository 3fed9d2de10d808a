//! The crate against a plain model of its own, and against published figures.

mod built_in;
mod colours;
mod cubes;
mod formats;
mod generators;
mod goals;
mod groups;
mod helicopter;
mod ksolve;
mod large;
mod made_up;
mod notation;
mod pictures;
mod plain;
mod saved;
mod set_up;
mod short;
mod steps;
mod symmetries;

use quarterturn_twisty::{Alg, Definition, Position};

fn alg(text: &str) -> Alg {
    text.parse().unwrap()
}

/// What `moves` make of the solved position.
fn after(definition: &Definition, moves: &str) -> Position {
    definition.apply(definition.solved(), &alg(moves)).unwrap()
}
