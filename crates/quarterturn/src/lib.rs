//! Permutations, cube and tile puzzles, and optimal search, all through one [`Puzzle`] trait.
//!
//! # A first solve
//!
//! ```
//! use quarterturn::sliding::Board;
//!
//! let board: Board = "8 6 7 / 2 5 4 / 3 0 1".parse()?;
//! assert_eq!(board.solve()?.cost(), 31);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`sliding`], [`harris`] and [`insanity`] each have such a call, and a `Solver` for more control.
//! The module `twisty` solves any twisty puzzle from its definition.
//!
//! # Your own puzzle
//!
//! Implement [`Puzzle`], and every engine in [`search`] that needs no more will solve it:
//!
//! ```
#![doc = include_str!("../examples/pancakes.rs")]
//! ```
//!
//! With the `proptest` feature, the `laws` module tests your puzzle, and each heuristic, pruner or
//! abstraction that you give it.
//!
//! # Choosing an engine
//!
//! | You want | Use |
//! |---|---|
//! | The engine and the tables chosen for you | [`meta::Solver`](search::meta::Solver) |
//! | A solution, among some millions of states | [`BreadthFirst`](search::BreadthFirst) |
//! | The same at twice the depth, with no heuristic | [`Bidirectional`](search::Bidirectional) |
//! | The cheapest, where moves have many different costs | [`AStar`](search::AStar) |
//! | A solution among more states than memory holds | [`IdaStar`](search::IdaStar), with tables |
//! | The distance of every state, or how many lie at each | [`Enumeration`](search::Enumeration) |
//! | Those numbers near the goal, or without ranks | [`Frontier`](search::Frontier) |
//! | Checkpoints, a disk or a cluster for them | A [`Job`](search::Job) |
//!
//! Each takes [`Limits`](search::Limits), and if it stops, says what it has proved.
//!
//! # Tables
//!
//! Make IDA\* faster in this order:
//!
//! 1. Give [`IdaStar`](search::IdaStar) a pruner: [`SkipUndo`] if the puzzle is [`Reversible`], or
//!    a learnt [`Automaton`](search::Automaton).
//! 2. Forget part of the state with an [`Abstraction`], and use its
//!    [`PatternDatabase`](search::PatternDatabase) as the heuristic.
//! 3. If each move shifts one piece, make a [`Partition`] and add the tables with
//!    [`Additive`](search::Additive).
//! 4. If tables take too long to build, give the abstraction's image [`Blocks`], and keep them in a
//!    [`TableCache`](search::TableCache).
//!
//! TopSpin takes the first two steps, and shows how to implement each capability that they need:
//!
#![cfg_attr(feature = "proptest", doc = "```")]
#![cfg_attr(not(feature = "proptest"), doc = "```ignore")]
#![doc = include_str!("../examples/topspin.rs")]
//! ```
//!
//! # Groups
//!
//! [`perm`] has permutations, groups and Polya counting. A puzzle whose moves permute stickers
//! needs no code, only its generators:
//!
//! ```
#![doc = include_str!("../examples/pocket_cube.rs")]
//! ```
//!
//! # Who has what
//!
//! | | [`Reversible`] | [`ListedGoals`] | [`Ranked`] | [`Blocks`] | [`Fingerprint`] | [`Packed`] |
//! |---|---|---|---|---|---|---|
//! | [`sliding::Sliding`] | yes | yes | up to 16 cells | | yes | yes |
//! | [`sliding::MultiTile`] | yes | yes | | | yes | yes |
//! | [`sliding::RankedSpace`] | yes | yes | yes | yes | yes | |
//! | [`sliding::GraphPuzzle`] | yes | yes | | | | |
//! | [`harris::Rolling`] | yes | yes | | | yes | yes |
//! | [`harris::RankedSpace`] | yes | yes | yes | yes | yes | |
//! | [`insanity::Insanity`] | yes | yes | up to 13 cubes | | yes | yes |
//! | [`perm::GroupPuzzle`] | yes | yes | below 2^64 states | yes | yes | yes |
//! | [`example::Lock`] | yes | yes | yes | yes | yes | yes |
//! | [`BreadthFirst`](search::BreadthFirst), [`AStar`](search::AStar), [`IdaStar`](search::IdaStar) | | | | | | |
//! | [`Bidirectional`](search::Bidirectional) | needed | needed | | | | |
//! | [`Frontier`](search::Frontier) | needed | | | | for a job | for a job |
//! | [`Enumeration`](search::Enumeration) | needed | needed | needed | for speed, or a cluster | to save, or for a job | |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `twisty`, by default | The `twisty` module |
//! | `proptest` | The `laws` module |
//! | `serde` | `Serialize` and `Deserialize` for positions, moves, groups and results, checked on the way in |
//!
//! Two other crates' types appear in signatures, and both are re-exported: [`rand::Rng`] and
//! [`perm::BigUint`].

#[doc(inline)]
pub use quarterturn_core::*;
#[doc(inline)]
pub use quarterturn_perm as perm;
#[doc(inline)]
pub use quarterturn_puzzles::{
    LayerPlot, SolveError, cube, grid, harris, insanity, placement, sliding,
};
#[doc(inline)]
pub use quarterturn_search as search;
#[cfg(feature = "twisty")]
#[doc(inline)]
pub use quarterturn_twisty as twisty;

/// The version of `rand` whose `Rng` the `random` methods take. Use this one, since the newest has
/// other traits.
///
/// ```
/// use quarterturn::sliding::{Board, Goal};
///
/// let goal = Board::solved("4x4".parse()?, Goal::BlankLast);
/// assert!(goal.random(&mut quarterturn::rand::rng()).check_reaches(&goal).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use rand;
