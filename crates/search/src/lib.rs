//! Optimal search, enumeration and [pattern databases] for any [`Puzzle`](quarterturn_core::Puzzle).
//!
//! Start with [`meta::Solver`], which chooses among these engines, and with [`LayerCounter`] to
//! count the states at each distance.
//!
//! | Engine | Needs | Move costs | Memory | Use it for |
//! |---|---|---|---|---|
//! | [`BreadthFirst`] | | 1 | every state met | Small puzzles; layers from any start |
//! | [`Bidirectional`] | `Reversible`, `ListedGoals` | 1 | about the square root of that | Twice the depth, with no heuristic |
//! | [`AStar`] | | any | every state met | Many different costs, or many ways to one state |
//! | [`BaeStar`] | `Reversible`, `ListedGoals` | any | every state met | The same from both ends, with a heuristic for each |
//! | [`Beam`] | | any | its width for each move | A quick solution that need not be optimal, through a chain of goals if need be |
//! | [`IdaStar`] | | any | almost none | Large puzzles with a good heuristic |
//! | [`Frontier`] | `Reversible` or `Packed` | any, if `Packed` | three layers, or all with costs or one-way moves; they may spill to disk | Layer counts of a puzzle with no [ranks], or too many |
//! | [`Enumeration`] | `ListedGoals`, `Ranked`; `Reversible` or the backward moves | any | 3 bits a rank; with `Blocks`, 1 or 2, up to symmetry | Layer counts and [`DistanceTable`]s |
//! | [`cover::Diameter`] | A group in cosets | any | 12 bits for each element of one coset | The greatest distance, where the layers are too large to count |
//!
//! A distance table of a smaller puzzle is a heuristic for a larger one: see [`PatternDatabase`],
//! [`Additive`], [`Max`] and [`Sum`]. A [`meta::Planner`] chooses and builds those within a budget,
//! [`Classes`] shrinks one by symmetry, and a [`Perimeter`] needs no smaller puzzle at all.
//! An [`Automaton`] learns which move sequences IDA\* can skip.
//! A [`Job`] gives a long count of layers checkpoints, a disk and a [`Cluster`].
//! A [`Weighted`] heuristic gives up optimality, by a stated factor at most, for speed, and
//! every solution carries its [`Guarantee`]. Where the shortest is out of reach, [`Until`] runs rounds
//! of growing effort, and a [`Shortener`] improves any solution.
//!
//! # What every engine promises
//!
//! - It finishes, with an answer or a proof that there is none, or it is [`Stopped`] and says why
//!   and what it has proved so far.
//! - It obeys [`Limits`] on depth, nodes, time and memory, can be cancelled, and reports progress.
//!   A table above the memory budget is refused before it is allocated.
//! - A finished answer, moves included, is the same at any number of threads.
//! - A solver gives one optimal solution (`solve`), their number (`count`) or all of them, lazily
//!   (`solutions`). A solution ends at the first goal that it reaches.
//! - States are compared exactly, never by hash alone.
//! - Nothing is printed, and no file is written unless you name a place for it.
//!
//! # Examples
//!
//! ```
//! use quarterturn::example::{Half, Lock};
//! use quarterturn::search::{IdaStar, Limits, PatternDatabase, Sum};
//! use quarterturn::SkipUndo;
//!
//! let limits = Limits::new();
//! let low = PatternDatabase::build(Half::Low, &limits)?;
//! let high = PatternDatabase::build(Half::High, &limits)?;
//!
//! let search = IdaStar::new(&Lock::<6>).heuristic(Sum::new([low, high])).pruner(SkipUndo);
//! assert_eq!(search.solve(&314_159)?.cost(), 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [pattern databases]: quarterturn_core::glossary#pattern-database
//! [ranks]: quarterturn_core::glossary#rank

mod automaton;
mod beam;
mod bits;
mod counter;
pub mod cover;
mod enumeration;
mod file;
mod frontier;
mod graph;
mod hardware;
mod heuristic;
mod ida_star;
mod layers;
pub mod meta;
mod shorten;
mod solution;
mod solve_error;
mod start;
mod table;

pub use automaton::Automaton;
pub use beam::{Beam, Paths, Scorer};
pub use counter::{Countable, LayerCounter};
pub use enumeration::Enumeration;
pub use file::FileError;
pub use frontier::Frontier;
pub use graph::{AStar, BaeStar, Bidirectional, BreadthFirst};
pub use hardware::{map_in_order, prefetch};
pub use heuristic::{
    Additive, AnyHeuristic, AnyMemo, Hashed, Max, PatternDatabase, Perimeter, Rim, StateKey, Sum,
    Weighted,
};
pub use ida_star::{IdaStar, TextbookIdaStar};
pub use layers::{Cluster, Estimate, Job, Layers, LayersError};
#[doc(inline)]
pub use quarterturn_core::Factor;
#[doc(inline)]
pub use quarterturn_core::control::{
    CancelHandle, Effort, Limits, Monitor, Progress, StopReason, Stopped, Task,
};
pub use shorten::{Round, Shortened, Shortener, Until};
pub use solution::{Count, Guarantee, Iteration, Solution, Unsolved};
pub use solve_error::{NoWay, SolveError};
pub use table::{Classes, DistanceTable, Encoding, TableCache, TableError};
