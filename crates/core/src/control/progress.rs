//! What a run has done so far.

use std::ops::{Add, AddAssign};
use std::time::Duration;

use crate::Cost;

/// The work that a run did. Unlike its answer, this varies with the number of threads.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Bidirectional, BreadthFirst};
///
/// let one_way = BreadthFirst::new(&Lock::<5>).solve(&33_333)?.effort();
/// let both_ways = Bidirectional::new(&Lock::<5>).solve(&33_333)?.effort();
/// assert!(both_ways.nodes() < one_way.nodes());
/// # Ok::<(), quarterturn::search::Unsolved>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Effort {
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub(super) expanded: u64,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub(super) reopened: u64,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    pub(super) stored: u64,
}

#[cfg(feature = "serde")]
fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Effort {
    /// The states that were generated, repeats included. An enumeration counts each state once.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The states whose children a solver generated.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// How often A\* queued a state again after it had expanded it.
    pub fn reopened(&self) -> u64 {
        self.reopened
    }

    /// The most states that a solver held at once. For IDA\* it is those in one thread's batches.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// The work since `earlier`, which is of the same run.
    #[must_use]
    pub fn since(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_sub(earlier.nodes),
            elapsed: self.elapsed.saturating_sub(earlier.elapsed),
            expanded: self.expanded.saturating_sub(earlier.expanded),
            reopened: self.reopened.saturating_sub(earlier.reopened),
            stored: self.stored,
        }
    }

    /// The time on the clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), Add::add)
    }
}

/// The work of two runs, one after the other.
impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_add(other.nodes),
            elapsed: self.elapsed.saturating_add(other.elapsed),
            expanded: self.expanded.saturating_add(other.expanded),
            reopened: self.reopened.saturating_add(other.reopened),
            stored: self.stored.max(other.stored),
        }
    }
}

/// The kind of run that reports [`Progress`].
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Enumeration, Limits, Task};
///
/// let limits = Limits::new().on_progress(|progress| assert_eq!(progress.task(), Task::Table));
/// Enumeration::ranked(&Lock::<3>).limits(limits).table()?;
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Task {
    /// Solving a state, or counting or listing its solutions.
    Search,
    /// Counting layers.
    Layers,
    /// Building or loading a table.
    Table,
    /// Learning a pruning automaton.
    Automaton,
    /// Reading generators, or answering a question about a permutation group.
    Group,
    /// Covering a group coset by coset. The depth is the number of cosets that are done, or before
    /// those the number of candidates.
    Cover,
}

/// A report to the callback of [`Limits::on_progress`](super::Limits::on_progress).
///
/// ```
/// use std::sync::mpsc;
/// use quarterturn::example::Lock;
/// use quarterturn::search::{IdaStar, Limits};
///
/// let (sender, depths) = mpsc::channel();
/// let limits = Limits::new().on_progress(move |progress| sender.send(progress.depth()).unwrap());
/// IdaStar::new(&Lock::<2>).limits(limits).solve(&12)?;
/// assert_eq!(depths.try_iter().max(), Some(3));
/// # Ok::<(), quarterturn::search::Unsolved>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) task: Task,
    pub(super) depth: Cost,
    pub(super) effort: Effort,
}

impl Progress {
    /// What kind of run it is.
    pub fn task(&self) -> Task {
        self.task
    }

    /// The depth being worked on. Every smaller one is done.
    pub fn depth(&self) -> Cost {
        self.depth
    }

    /// The work so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}
