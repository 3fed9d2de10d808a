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
//!
//! # Your own puzzle
//!
//! Implement [`Puzzle`], and every engine in [`search`] that needs no more will solve it:
//!
//! ```
#![doc = include_str!("../examples/pancakes.rs")]
//! ```
//!
//! Then make it faster, in this order:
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
//! With the `proptest` feature, the `laws` module checks each of these on your puzzle.
//!
//! # Groups
//!
//! [`perm`] has permutations, groups and Polya counting. A puzzle whose moves permute stickers needs
//! no code, only its generators:
//!
//! ```
#![doc = include_str!("../examples/pocket_cube.rs")]
//! ```
//!
//! # Who has what
//!
//! | | [`Reversible`] | [`ListedGoals`] | [`Ranked`] | [`Blocks`] | [`Fingerprint`], [`Packed`] |
//! |---|---|---|---|---|---|
//! | [`sliding::Sliding`] | yes | yes | up to 16 cells | its patterns | yes |
//! | [`sliding::MultiTile`] | yes | yes | | | |
//! | [`sliding::RankedSpace`] | yes | yes | yes | yes | `Fingerprint` |
//! | [`sliding::GraphPuzzle`] | yes | yes | | | |
//! | [`harris::Rolling`] | yes | yes | its patterns | its patterns | yes |
//! | [`harris::RankedSpace`] | yes | yes | yes | yes | `Fingerprint` |
//! | [`insanity::Insanity`] | yes | yes | up to 13 cubes | | yes |
//! | [`perm::GroupPuzzle`] | yes | yes | below 2^64 states | yes | `Fingerprint` |
//! | [`example::Lock`] | yes | yes | yes | yes | yes |
//! | [`BreadthFirst`](search::BreadthFirst), [`AStar`](search::AStar), [`IdaStar`](search::IdaStar) | | | | | |
//! | [`Frontier`](search::Frontier) | needed | | | | |
//! | [`Bidirectional`](search::Bidirectional) | needed | needed | | | |
//! | [`Enumeration`](search::Enumeration) | needed | needed | needed | for speed | `Fingerprint`, to save |

#[doc(inline)]
pub use quarterturn_core::*;
#[doc(inline)]
pub use quarterturn_perm as perm;
#[doc(inline)]
pub use quarterturn_puzzles::{SolveError, cube, grid, harris, insanity, sliding};
#[doc(inline)]
pub use quarterturn_search as search;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/sliding.md")]
struct Manual;
