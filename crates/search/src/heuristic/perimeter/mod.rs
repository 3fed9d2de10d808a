//! A hashed table of the states near the goals (Dillenburg and Nelson, 1994).

mod build;
mod filter;
mod forecast;
mod key;
mod rim;
mod walk;

use std::sync::Arc;

use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{
    Cost, Heuristic, ListedGoals, NoPruning, Profile, Puzzle, Reversible, SampledMove, Screen,
    SkipUndo, UNREACHABLE,
};

pub(crate) use self::build::{Extent, Outward};
use self::filter::Filter;
pub use self::key::{Hashed, StateKey};
use self::rim::Edge;
pub use self::rim::Rim;
use crate::hardware::touch;
use crate::start::require_inverses;
use crate::table::Entries;

/// The heuristic that knows the distance of every state within some radius of the goals, and that
/// any other is farther. It takes that many levels off a search, and needs no [ranks] and no insight
/// into the puzzle. It is for moves that cost at least 1. Clones share the table.
///
/// It keeps about two bytes of each state's hash. A state may be mistaken for a nearer one, but never
/// for a farther, so an estimate is never too high. For one that uses symmetry, a [`Rim`] or a cache, or that
/// widens as a search goes on, see [`GrowingPerimeter`](crate::meta::GrowingPerimeter).
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::{Limits, Perimeter};
/// use quarterturn::Heuristic;
///
/// let perimeter = Perimeter::new(&Lock::<6>, 100_000, &Limits::new())?;
/// assert_eq!(Heuristic::<Lock<6>>::estimate(&perimeter, &1_002), 3);
/// assert!(Heuristic::<Lock<6>>::estimate(&perimeter, &555_555) <= perimeter.radius() + 1);
/// # Ok::<(), quarterturn::search::Stopped>(())
/// ```
///
/// [ranks]: quarterturn_core::glossary#rank
#[derive(Clone, Debug)]
#[doc(alias("endgame database"))]
pub struct Perimeter<K = Hashed, E = Hashed> {
    key: K,
    entries: Arc<Entries>,
    /// The states within the radius, if a rim knows those. The other filters then begin one move less far out.
    edge: Option<Edge<E>>,
    /// The most states that are known by `key`. Nearly every lookup ends here.
    outermost: Filter,
    /// Those within one move less, two moves less, and so on.
    inner: Arc<[Filter]>,
    radius: Cost,
    growth: f64,
    is_complete: bool,
}

impl Perimeter {
    /// The widest perimeter of `puzzle` that fits the memory budget, and that takes about as long to
    /// build as a search of `nodes` nodes, or less.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the time runs out, or even the goals do not fit.
    pub fn new<P: Reversible + ListedGoals>(
        puzzle: &P,
        nodes: u64,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        require_inverses(puzzle.has_one_way_moves(), &Monitor::new(limits, Task::Table))?;
        let outward = Outward::new(puzzle, &Hashed, &SkipUndo, None);
        let extent = Extent { nodes, radius: Cost::MAX };
        outward.draft(&|| puzzle.goals().collect(), extent, limits)?.fill()
    }

    /// The perimeter of a puzzle whose moves cannot all be undone. The moves of `backward` must
    /// lead from each state to all those that have a move to it.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn directed<P: ListedGoals>(
        puzzle: &P,
        backward: &impl Puzzle<State = P::State>,
        nodes: u64,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let outward = Outward::new(backward, &Hashed, &NoPruning, None);
        let extent = Extent { nodes, radius: Cost::MAX };
        outward.draft(&|| puzzle.goals().collect(), extent, limits)?.fill()
    }
}

impl<K, E> Perimeter<K, E> {
    /// The greatest distance that it knows.
    pub fn radius(&self) -> Cost {
        self.radius
    }

    /// About how many times as many states lie at each distance as at the one before, near its edge.
    pub fn growth(&self) -> f64 {
        self.growth
    }

    /// Whether it is known to hold every state that reaches a goal.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The bytes of its table.
    pub fn memory(&self) -> u64 {
        self.entries.bytes()
    }

    /// The radius of the outermost filter that goes by `key`.
    #[inline(always)]
    fn keyed_radius(&self) -> Cost {
        self.radius - Cost::from(self.edge.is_some())
    }

    /// The estimate for a key that the outermost filter holds.
    #[cold]
    fn inside(&self, key: u64) -> Cost {
        let outside = self.inner.iter().position(|filter| !filter.holds(&self.entries.words, key));
        // Nothing is known of the layers that are too far in to have filters.
        outside.map_or(0, |inwards| self.keyed_radius() - inwards as Cost)
    }
}

impl<P: Puzzle, K: StateKey<P::State>, E: Rim<P>> Heuristic<P> for Perimeter<K, E> {
    /// The state's key.
    type Memo = u64;

    fn start(&self, state: &P::State) -> (u64, Cost) {
        let mut key = self.key.key(state);
        (key, Heuristic::<P>::finish(self, &mut key))
    }

    #[inline(always)]
    fn advance(&self, key: &mut u64, _: &P::State, _: P::Move, child: &P::State) {
        *key = self.key.key(child);
    }

    #[inline(always)]
    fn prefetch(&self, _: usize, key: &u64) {
        touch(&self.entries.words, self.outermost.word(*key));
    }

    #[inline(always)]
    fn finish(&self, key: &mut u64) -> Cost {
        if self.outermost.holds(&self.entries.words, *key) {
            self.inside(*key)
        } else if self.is_complete {
            UNREACHABLE
        } else {
            self.keyed_radius() + 1
        }
    }

    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<P>, Cost)> {
        // One move leads to the child, which is then outside the radius.
        self.edge.as_ref().map(|_| (self as _, 1 + self.radius + 1))
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::TABLES
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        let has_free_move = sample.iter().any(|mv| mv.cost == 0 && mv.parent != mv.child);
        if has_free_move { Err(StopReason::WrongMetric) } else { Ok(()) }
    }
}
