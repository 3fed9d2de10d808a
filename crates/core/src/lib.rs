//! The [`Puzzle`] trait, and the traits through which search engines go faster.
//!
//! A puzzle is a state type, a move type, the legal moves of a state, the effect of a move and a
//! goal test. That is enough for breadth-first search, A\* and IDA\*. Each *capability* that the
//! puzzle adds unlocks more:
//!
//! | Capability | Gives | Unlocks |
//! |---|---|---|
//! | [`Reversible`] | The move that undoes a move | [`SkipUndo`] |
//! | [`ListedGoals`] | Every goal state | With `Reversible`: bidirectional search |
//! | [`Ranked`] | A dense index, both ways | With those two: bit-array layers, distance tables, [pattern databases] |
//! | [`Blocks`] | Moves that act on a whole bitset | The same, built a word at a time |
//! | [`Fingerprint`] | A name for the rules | Saving, loading and caching tables |
//! | [`Packed`] | A state as fixed-width bytes | Storing and sending states |
//!
//! [`FnPuzzle`] makes a puzzle of three closures, and [`BlockPuzzle`] gives the first four
//! capabilities for one description.
//!
//! One puzzle has many of each of the following, so they are values that you hand to an engine:
//!
//! | Value | Says |
//! |---|---|
//! | [`Metric`] | What a move costs |
//! | [`Heuristic`] | How far a state is from a goal, at least |
//! | [`Pruner`] | Which move sequences are not worth trying |
//! | [`Symmetry`] | Which moves lead to mirror images of each other |
//! | [`Abstraction`], [`Partition`] | Which smaller puzzles give lower bounds |
//!
//! Every trait states its laws, and an engine's answer is right when they hold. With the
//! `proptest` feature, the `laws` module tests them on your puzzle. [`example::Lock`] implements
//! every capability in a page.
//!
//! [`control`] has the limits that searches and group algorithms run under, and [`text`] the first
//! step of reading any notation. The [`glossary`] defines the words that these pages use.
//!
//! [pattern databases]: crate::glossary#pattern-database

mod abstraction;
mod block_puzzle;
mod capability;
pub mod control;
#[doc(hidden)]
pub mod drawing;
pub mod example;
mod factor;
mod fn_puzzle;
pub mod glossary;
mod heuristic;
#[cfg(feature = "proptest")]
pub mod laws;
mod metric;
mod multiset;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[doc(hidden)]
pub mod processor;
mod pruner;
mod puzzle;
mod symmetry;
pub mod text;

pub use abstraction::{Abstraction, FnAbstraction, Partition};
pub use block_puzzle::{BlockPuzzle, BlockShape};
pub use capability::{
    AnyBlocks, Blocks, Fingerprint, Link, ListedGoals, Packed, Ranked, Reversible,
};
pub use factor::Factor;
pub use fn_puzzle::FnPuzzle;
pub use heuristic::{
    FnHeuristic, Heuristic, HeuristicWrapper, Incremental, NoHeuristic, Profile, SampledMove,
    Screen, Transition, UNREACHABLE,
};
pub use metric::{Cost, FnMetric, Metric, NamedMetric, UnitCost};
pub use multiset::MultisetRanks;
pub use pruner::{Keep, NoPruning, Pruner, SkipUndo};
pub use puzzle::{IllegalMove, Puzzle};
pub use symmetry::{NoSymmetry, Symmetry};
