//! A perimeter that widens as the searches go on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quarterturn_core::control::{Limits, Monitor, Task};
use quarterturn_core::{Cost, ListedGoals, Pruner, Reversible, SkipUndo};

use super::policy::{affordable_nodes, nodes_before_loading};
use super::{Bound, Bounds, Plan, Request, Tables};
use crate::heuristic::{Extent, Hashed, Outward, Perimeter, Rim, StateKey};
use crate::start::require_inverses;
use crate::table::TableError;

/// What the first perimeter may cost, in nodes.
const FIRST_NODES: u64 = 1 << 14;

/// A perimeter may cost up to this many times as much as the searches so far.
const MOST_OUTLAY: f64 = 4.0;

/// Where many ways lead to each state, a perimeter that fits the memory could still take years.
const MOST_NODES_PER_BYTE: u64 = 4;

/// A saved perimeter that fills one part in this many of the budget is taken to be the widest that fits.
const LARGE_PART: u64 = 5;

/// A [`Perimeter`] as a source of a [`Solver`](super::Solver)'s bounds. It widens whenever the searches
/// so far have cost a good part of what that will. It serves one puzzle.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::Limits;
/// use quarterturn::search::meta::{GrowingPerimeter, Solver};
///
/// let shared = GrowingPerimeter::new();
/// assert_eq!(shared.widen(&Lock::<6>, 5, &Limits::new())?.radius(), 5);
/// assert_eq!(Solver::new(&Lock::<6>).tables(&shared).solve(&123_001)?.cost(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct GrowingPerimeter<K = Hashed, R = SkipUndo, E = Hashed> {
    key: K,
    pruner: R,
    rim: Option<E>,
    so_far: Mutex<SoFar<K, E>>,
}

#[derive(Clone, Debug)]
struct SoFar<K, E> {
    perimeter: Option<Perimeter<K, E>>,
    spent: u64,
    /// The nodes that will have earned a wider one, if any fits.
    due: Option<u64>,
    /// Whether it has been widened as far as the solver will want.
    is_final: bool,
}

impl<K, E> SoFar<K, E> {
    fn nothing() -> Mutex<Self> {
        Mutex::new(Self { perimeter: None, spent: 0, due: None, is_final: false })
    }
}

impl GrowingPerimeter {
    /// One that knows states by their hash.
    pub fn new() -> Self {
        Self::with(Hashed, SkipUndo)
    }
}

impl Default for GrowingPerimeter {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, R> GrowingPerimeter<K, R> {
    /// One that knows states by `key`, and skips what `pruner` forbids on its way out from the goals.
    /// The pruner must keep a shortest way between any two states, as an
    /// [`Automaton`](crate::Automaton) does.
    pub fn with(key: K, pruner: R) -> Self {
        Self { key, pruner, rim: None, so_far: SoFar::nothing() }
    }

    /// Has it know its last layer by `rim`. Only IDA\* asks a rim, so to other searches the perimeter is then
    /// one move narrower.
    pub fn rim<E>(self, rim: impl Into<Option<E>>) -> GrowingPerimeter<K, R, E> {
        let Self { key, pruner, .. } = self;
        GrowingPerimeter { key, pruner, rim: rim.into(), so_far: SoFar::nothing() }
    }
}

impl<K, R, E> GrowingPerimeter<K, R, E> {
    /// Builds the perimeter of this `radius` now, or the widest that fits the memory of `limits` and
    /// takes at most four nodes for each byte of that. Later searches begin with it.
    ///
    /// # Errors
    ///
    /// [`TableError`] if the time runs out, or even the goals do not fit.
    pub fn widen<P>(
        &self,
        puzzle: &P,
        radius: Cost,
        limits: &Limits,
    ) -> Result<Perimeter<K, E>, TableError>
    where
        P: Reversible + ListedGoals,
        K: StateKey<P::State>,
        R: Pruner<P>,
        E: Rim<P>,
    {
        let request = Request {
            limits: limits.clone(),
            tables: &Tables::Large,
            cache: None,
            fingerprint: None,
        };
        self.build(puzzle, widest(radius, limits), &request)
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar<K, E>> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn build<P>(
        &self,
        puzzle: &P,
        extent: Extent,
        request: &Request,
    ) -> Result<Perimeter<K, E>, TableError>
    where
        P: Reversible + ListedGoals,
        K: StateKey<P::State>,
        R: Pruner<P>,
        E: Rim<P>,
    {
        let limits = &request.limits;
        require_inverses(puzzle.has_one_way_moves(), &Monitor::new(limits, Task::Table))?;
        let outward = Outward::new(puzzle, &self.key, &self.pruner, self.rim.as_ref());
        let draft = outward.draft(&|| puzzle.goals().collect(), extent, limits)?;
        // One that is too narrow is freed before the next is filled.
        let held = self.so_far().perimeter.take().filter(|held| held.radius() >= draft.radius);
        let perimeter = match (held, request.cache.zip(request.fingerprint)) {
            (Some(held), _) => held,
            (None, Some((cache, fingerprint))) => draft.cached(cache, fingerprint)?,
            (None, None) => draft.fill()?,
        };
        let mut so_far = self.so_far();
        // If time was too short for a wider one, the next try must not come at once.
        so_far.due = draft
            .next_work()
            .map(|work| ((work as f64 / outlay(&perimeter)) as u64 + 1).max(so_far.spent * 3 / 2));
        so_far.perimeter = Some(perimeter.clone());
        Ok(perimeter)
    }
}

/// The widest perimeter of at most `radius` that is worth waiting for.
fn widest(radius: Cost, limits: &Limits) -> Extent {
    Extent { nodes: limits.memory_budget().saturating_mul(MOST_NODES_PER_BYTE), radius }
}

/// How many times the cost of the searches so far the next perimeter may cost. The faster layers grow,
/// the more a search that has not ended is likely to have left to do.
fn outlay<K, E>(perimeter: &Perimeter<K, E>) -> f64 {
    (perimeter.growth() / 3.0).clamp(1.0, MOST_OUTLAY)
}

impl<P, K, R, E> Bounds<P> for GrowingPerimeter<K, R, E>
where
    P: Reversible + ListedGoals,
    K: StateKey<P::State>,
    R: Pruner<P>,
    E: Rim<P>,
{
    type Heuristic = Perimeter<K, E>;

    fn bound(&self, puzzle: &P, request: &Request) -> Result<Bound<Perimeter<K, E>>, TableError> {
        let (SoFar { perimeter, spent, due, is_final }, limits) =
            (self.so_far().clone(), &request.limits);
        let may_grow = *request.tables == Tables::Auto;
        let (is_enough, extent) = match request.tables {
            Tables::Large => (is_final, widest(Cost::MAX, limits)),
            Tables::Planned(plan) => (is_final, widest(plan.radius(), limits)),
            Tables::Auto | Tables::Small => {
                let outlay = perimeter.as_ref().map_or(1.0, outlay);
                let earned = if may_grow { (spent as f64 * outlay) as u64 } else { 0 };
                let nodes = earned.min(affordable_nodes(limits)).max(FIRST_NODES);
                (
                    !may_grow || due.is_none_or(|due| spent < due),
                    Extent { nodes, radius: Cost::MAX },
                )
            }
        };
        let heuristic = match perimeter.filter(|_| is_enough) {
            Some(held) => held,
            None => self.build(puzzle, extent, request)?,
        };
        let mut so_far = self.so_far();
        so_far.is_final |= matches!(request.tables, Tables::Large | Tables::Planned(_));
        let nodes = so_far.due.filter(|_| may_grow).map(|due| due.saturating_sub(spent));
        Ok(Bound { heuristic, nodes })
    }

    fn nodes_before_loading(&self, request: &Request) -> Option<u64> {
        let SoFar { spent, is_final, .. } = *self.so_far();
        let (cache, fingerprint) = request.cache.zip(request.fingerprint).filter(|_| !is_final)?;
        let budget = request.limits.memory_budget();
        let is_large = |bytes: &u64| (budget / LARGE_PART..=budget).contains(bytes);
        let bytes = cache.saved_sizes(fingerprint).into_iter().filter(is_large).max()?;
        nodes_before_loading(bytes).checked_sub(spent).filter(|&nodes| nodes > 0)
    }

    fn spend(&self, nodes: u64) {
        self.so_far().spent += nodes;
    }

    fn held(&self) -> Plan {
        let Some(perimeter) = &self.so_far().perimeter else { return Plan::default() };
        Plan {
            radius: perimeter.radius(),
            symmetry_count: self.key.symmetry_count(),
            has_inverses: self.key.has_inverses(),
            table_count: 1,
            memory: perimeter.memory(),
            ..Plan::default()
        }
    }

    fn may_grow(&self) -> bool {
        let so_far = self.so_far();
        !so_far.is_final && so_far.perimeter.as_ref().is_none_or(|held| !held.is_complete())
    }

    fn release(&self) {
        let mut so_far = self.so_far();
        (so_far.perimeter, so_far.is_final) = (None, false);
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::Fingerprint;
    use quarterturn_core::example::Lock;

    use super::super::Solver;
    use super::*;
    use crate::table::{Encoding, Entries, Identity, TableCache};

    #[test]
    fn a_saved_large_perimeter_waits_for_a_position_that_needs_it() {
        let (lock, folder) = (Lock::<5>, tempfile::tempdir().unwrap());
        let (limits, cache) =
            (Limits::new().memory(16 << 20), TableCache::in_folder(folder.path()));
        let radii = || {
            let perimeter = GrowingPerimeter::new().rim(Hashed);
            let solver = Solver::new(&lock).tables(&perimeter).table_size(Tables::Large);
            let solver = solver.cache(&cache).limits(limits.clone()).depth_first();
            [1_002, 55_555].map(|setting| {
                solver.solve(&setting).unwrap();
                Bounds::<Lock<5>>::held(&perimeter).radius()
            })
        };
        let [large, _] = radii();

        // The lock's own perimeter is too quick to be saved, so a blank table takes its place.
        let (name, bits, monitor) =
            (lock.fingerprint(), 8 << 22, Monitor::new(&limits, Task::Table));
        let identity = Identity::named(&name, std::iter::empty(), bits).in_series(&name);
        let blank = || Ok(Entries::new(bits, Encoding::OneBit, 1, &monitor)?);
        cache.fetch(&identity, Encoding::OneBit, 0, &monitor, &blank).unwrap();
        let [at_first, at_last] = radii();
        assert!(at_first < large && at_last == large, "{at_first} and {at_last}, against {large}");
    }
}
