//! Any twisty puzzle, solved from its definition.
//!
//! ```
//! use quarterturn::twisty::{Alg, Definition, Solver, Twisty};
//!
//! let cube = Twisty::new(&Definition::cube(3)?)?;
//! let solution = Solver::new(&cube).solve("[F: [R, U]]".parse::<Alg>()?)?;
//! assert_eq!(cube.spell(solution.moves()), "F U R U' R' F'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Type | What it is |
//! |---|---|
//! | [`Definition`] | Pieces and moves: read from a file, built in, or made by a [`DefinitionBuilder`] |
//! | [`Alg`] | Moves as cubers write them |
//! | [`Position`] | Which piece is in each slot, and how it is twisted |
//! | [`Scramble`] | Either of those two, as something to solve |
//! | [`Step`] | A goal that a definition names, such as `cross` or `pll` |
//! | [`Twisty`] | A definition with a choice of moves, costs and goals, or [some generators](Twisty::of_generators). It counts positions and layers, and is a `Puzzle`. |
//! | [`Solver`] | Shortest solutions or quick ones, with tables that it chooses itself; and scrambles |
//! | [`Cycles`] | What some moves do, by the names of the pieces |
//! | [`Drawing`] | A picture of a position, a solution or a sheet of cases |
//!
//! [`Twisty::layers`] counts the positions at each distance, here those of the Skewb:
//!
//! <div>
#![doc = include_str!("../pictures/skewb-layers.svg")]
//! </div>
//!
//! # Words
//!
//! A puzzle's *slots* are grouped in *sets*, such as its corners and its edges. Each slot holds a
//! *piece*, which has a *label* and a *twist*. Pieces of a set that have one label are identical. A
//! *turn* is a move that the definition names, such as `R`, and its *powers* are `R`, `R2` and `R'`.

mod alg;
mod built_in;
mod definition;
mod drawing;
mod error;
mod fast;
mod format;
mod goal;
mod layers;
mod link;
mod model;
mod moves;
mod puzzle;
mod scramble;
mod solver;

pub use alg::Alg;
pub use definition::{Definition, DefinitionBuilder, Piece, Pieces, Position, Set, Step};
pub use drawing::Drawing;
pub use error::{InputError, SolveError, Unsolvable};
pub use goal::Orientation;
pub use moves::{Move, TurnMetric};
pub use puzzle::{Cycles, Twisty, TwistyBuilder, TwistyGroup};
pub use scramble::Scramble;
pub use solver::{Orders, Plan, Solver, Tables};
