//! Choosing, sharing, building and caching pattern databases.

use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quarterturn_core::control::Limits;
use quarterturn_core::{
    Abstraction, Fingerprint, Heuristic, ListedGoals, Metric, Partition, Puzzle, Ranked, Reversible,
};

use super::candidate::{Candidate, HasTables, Image, PartImage, Recipe, Single, Summed};
use super::policy::{Advice, Choice, Offer, Patience, Policy};
use super::{Bound, Bounds, Plan, Request, Tables};
use crate::enumeration::Enumeration;
use crate::heuristic::{Additive, Max, PatternDatabase, Shared};
use crate::table::{Encoding, TableCache, TableError};

/// The heuristic that a [`Planner`] builds: the greatest of up to `N` of its candidates. Clones share
/// the tables.
pub type Lookups<H, const N: usize> = Max<Shared<H, N>>;

/// Turns candidate [abstractions] and a budget into a heuristic.
///
/// Of the candidates that fit the memory together, it takes the four with the most entries, and of
/// equals the first. Candidates with equal images share one table, and tables come from a
/// [`cache`](Self::cache) if they can.
///
/// Given to a [`Solver`](super::Solver), it begins with small tables, and builds larger ones only
/// when the searches so far have cost a part of what those will. So offer candidates of several
/// sizes: an easy position then waits for nothing, and a hard one gets the best.
///
/// ```
/// use quarterturn::example::Half;
/// use quarterturn::search::Limits;
/// use quarterturn::search::meta::Planner;
/// use quarterturn::Heuristic;
///
/// let planner = Planner::patterns([Half::Low, Half::High]);
/// let plan = planner.plan(&Limits::new())?;
/// assert_eq!((plan.candidates(), plan.table_count()), (&[0, 1][..], 1));
/// assert_eq!(planner.build(&Limits::new())?.estimate(&200_003), 3);
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
///
/// [abstractions]: quarterturn_core::glossary#abstraction
#[must_use]
pub struct Planner<H, const LOOKUPS: usize = 4> {
    candidates: Vec<Box<dyn Candidate<H>>>,
    policy: Policy,
    cache: TableCache,
    held: Mutex<Option<Held<H>>>,
    /// The nodes of all the searches that it has guided.
    spent: AtomicU64,
}

struct Held<H> {
    choice: Choice,
    /// Whether it is the last that a solver will want.
    is_final: bool,
    heuristics: Arc<[H]>,
}

fn in_two_bits<I: Image + Reversible>(image: &I) -> Enumeration<'_, I> {
    Enumeration::ranked(image).encoding(Encoding::ModThree)
}

impl<P, A> Planner<PatternDatabase<P, A>>
where
    P: Puzzle + 'static,
    A: Abstraction<P, Image: Ranked + ListedGoals + Fingerprint + Clone> + Clone + Send + 'static,
{
    /// A planner that chooses among these abstractions. Tables have unit costs and two bits an entry.
    pub fn patterns(candidates: impl IntoIterator<Item = A>) -> Self
    where
        A::Image: Reversible,
    {
        Self::patterns_by(candidates, in_two_bits)
    }

    /// A planner that chooses among these abstractions, and builds each table by the enumeration
    /// that `recipe` gives for its image. That is the way to another encoding, to a metric, and to
    /// moves that cannot be undone.
    pub fn patterns_by<M: Metric<A::Image> + Fingerprint + Clone + 'static>(
        candidates: impl IntoIterator<Item = A>,
        recipe: impl Fn(&A::Image) -> Enumeration<A::Image, M> + Send + Sync + 'static,
    ) -> Self {
        let recipe = Recipe(Arc::new(recipe));
        let single =
            |abstraction| Single { abstraction, recipe: recipe.clone(), puzzle: PhantomData };
        Self::of(candidates.into_iter().map(|a| Box::new(single(a)) as _).collect())
    }
}

impl<T, const PARTS: usize> Planner<Additive<T, PARTS>> {
    /// A planner that chooses among these partitions, each a sum of up to `PARTS` tables. Tables
    /// have unit costs and two bits an entry.
    ///
    /// ```
    /// use quarterturn::example::Halves;
    /// use quarterturn::search::meta::Planner;
    /// use quarterturn::search::{Additive, Limits};
    /// use quarterturn::Heuristic;
    ///
    /// let planner: Planner<Additive<_, 2>> = Planner::partitions([Halves]);
    /// assert_eq!(planner.build(&Limits::new())?.estimate(&200_003), 5);
    /// # Ok::<(), quarterturn::search::TableError>(())
    /// ```
    pub fn partitions<P>(candidates: impl IntoIterator<Item = T>) -> Self
    where
        P: Puzzle + 'static,
        T: Partition<
                P,
                Part: Abstraction<
                    P,
                    Image: Ranked + ListedGoals + Fingerprint + Clone + Reversible,
                >,
            > + Clone
            + Send
            + 'static,
    {
        Self::partitions_by::<P, _>(candidates, in_two_bits)
    }

    /// A planner that chooses among these partitions, and builds each table by the enumeration that
    /// `recipe` gives for the image of its part.
    pub fn partitions_by<P, M>(
        candidates: impl IntoIterator<Item = T>,
        recipe: impl Fn(&PartImage<P, T>) -> Enumeration<PartImage<P, T>, M> + Send + Sync + 'static,
    ) -> Self
    where
        P: Puzzle + 'static,
        T: Partition<P, Part: Abstraction<P, Image: Ranked + ListedGoals + Fingerprint + Clone>>
            + Clone
            + Send
            + 'static,
        M: Metric<PartImage<P, T>> + Fingerprint + Clone + 'static,
    {
        let recipe = Recipe(Arc::new(recipe));
        let summed = |partition| Summed::<P, T, M> {
            partition,
            recipe: recipe.clone(),
            puzzle: PhantomData,
        };
        Self::of(candidates.into_iter().map(|t| Box::new(summed(t)) as _).collect())
    }
}

impl<H, const LOOKUPS: usize> Planner<H, LOOKUPS> {
    fn of(candidates: Vec<Box<dyn Candidate<H>>>) -> Self {
        let policy = Policy::new(candidates.iter().map(|candidate| candidate.entries()).collect());
        Self {
            candidates,
            policy,
            cache: TableCache::in_memory(),
            held: Mutex::default(),
            spent: AtomicU64::new(0),
        }
    }

    /// Sets how many candidates are used together, which is at least one. Each more cuts the nodes
    /// of a search, and adds to the cost of those that remain.
    pub fn lookups<const N: usize>(self) -> Planner<H, N> {
        const { assert!(N > 0, "a planner uses at least one candidate") };
        let Self { candidates, policy, cache, spent, .. } = self;
        Planner { candidates, policy, cache, held: Mutex::default(), spent }
    }

    /// Sets where tables are kept, unless the solver has a cache of its own. The default is in memory.
    pub fn cache(self, cache: &TableCache) -> Self {
        Self { cache: cache.clone(), held: Mutex::default(), ..self }
    }

    /// Sets the most entries of a table that is built before any search has shown the need for it.
    /// The default is two million.
    pub fn at_once(mut self, entries: u64) -> Self {
        self.policy.at_once = entries;
        self
    }

    /// Tables are built or loaded once the searches so far have cost a quarter of what that will. For
    /// tables of up to this many `entries`, wait for another `fraction`: 0.02 builds them far sooner.
    pub fn patience(mut self, entries: u64, fraction: f64) -> Self {
        self.policy.patience = Patience { entries, part: fraction };
        self
    }

    /// The strongest choice within the memory of `limits`. Nothing is built.
    ///
    /// # Errors
    ///
    /// [`TableError`] if there are no candidates, or a limit is passed.
    pub fn plan(&self, limits: &Limits) -> Result<Plan, TableError> {
        Ok(self.with_offer(limits, &self.cache, |offer| self.policy.choose(u64::MAX, offer))?.plan)
    }

    /// The heuristic of the strongest [`plan`](Self::plan), which later searches then use too.
    ///
    /// # Errors
    ///
    /// [`TableError`] if there are no candidates, or a table cannot be built within `limits`.
    pub fn build(&self, limits: &Limits) -> Result<Lookups<H, LOOKUPS>, TableError> {
        let request = Request {
            limits: limits.clone().started(),
            tables: &Tables::Large,
            cache: None,
            fingerprint: None,
        };
        Ok(self.lookups_for(&request)?.heuristic)
    }

    pub(super) fn earn(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// The mean estimate of its first candidate.
    pub(super) fn mean_distance(&self, limits: &Limits) -> Result<f64, TableError> {
        self.candidates.first().ok_or(TableError::NoCandidates)?.mean_distance(limits)
    }

    fn in_hand(&self) -> MutexGuard<'_, Option<Held<H>>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_offer<T>(
        &self,
        limits: &Limits,
        cache: &TableCache,
        work: impl FnOnce(Offer) -> T,
    ) -> T {
        let candidates: Vec<_> = self.candidates.iter().map(|c| &**c as &dyn HasTables).collect();
        work(Offer { candidates: &candidates, lookups: LOOKUPS, limits, cache })
    }

    /// What to search with for `tables`, where `held` is in hand.
    fn advise(
        &self,
        held: Option<&Choice>,
        tables: &Tables,
        offer: Offer,
    ) -> Result<Advice, TableError> {
        let choice = match tables {
            Tables::Auto | Tables::Small => {
                return self.policy.advise(
                    held,
                    self.spent.load(Relaxed),
                    *tables == Tables::Auto,
                    offer,
                );
            }
            Tables::Planned(plan) if !plan.candidates().is_empty() => {
                let known =
                    plan.candidates().iter().filter(|&&place| place < self.candidates.len());
                let known: Vec<_> = known.copied().take(LOOKUPS).collect();
                known.first().ok_or(TableError::NoCandidates)?;
                self.policy.describe(&known, offer)?.0
            }
            Tables::Large | Tables::Planned(_) => self.policy.choose(u64::MAX, offer)?,
        };
        let is_new = held.is_none_or(|held| held.plan != choice.plan);
        Ok(Advice { choice: is_new.then_some(choice), nodes: None })
    }

    fn lookups_for(&self, request: &Request) -> Result<Bound<Lookups<H, LOOKUPS>>, TableError> {
        let (limits, cache) = (&request.limits, request.cache.unwrap_or(&self.cache));
        let held =
            self.in_hand().as_ref().map(|held| (held.choice.clone(), Arc::clone(&held.heuristics)));
        let old = held.as_ref().map(|(choice, _)| choice);
        let Advice { choice, nodes } =
            self.with_offer(limits, cache, |offer| self.advise(old, request.tables, offer))?;
        let Some(choice) = choice else {
            let (_, heuristics) = held.expect("with nothing in hand there is always a choice");
            return Ok(Bound { heuristic: Max::new(Shared(heuristics)), nodes });
        };
        // The cache may then free the old tables, if the new ones need their memory.
        drop(held);
        *self.in_hand() = None;
        let mut heuristics = Vec::new();
        for (&place, earlier_bytes) in choice.plan.candidates().iter().zip(&choice.earlier_bytes) {
            let limits: Vec<_> = earlier_bytes.iter().map(|&b| limits.clone().reserve(b)).collect();
            heuristics.push(self.candidates[place].build(cache, &limits)?);
        }
        let is_final = matches!(request.tables, Tables::Large | Tables::Planned(_))
            || choice.largest == self.policy.largest();
        let heuristics = Arc::<[H]>::from(heuristics);
        *self.in_hand() = Some(Held { choice, is_final, heuristics: Arc::clone(&heuristics) });
        Ok(Bound { heuristic: Max::new(Shared(heuristics)), nodes })
    }
}

impl<P: Puzzle, H: Heuristic<P> + Send, const LOOKUPS: usize> Bounds<P> for Planner<H, LOOKUPS> {
    type Heuristic = Lookups<H, LOOKUPS>;

    fn bound(&self, _: &P, request: &Request) -> Result<Bound<Self::Heuristic>, TableError> {
        self.lookups_for(request)
    }

    fn spend(&self, nodes: u64) {
        self.earn(nodes);
    }

    fn held(&self) -> Plan {
        self.in_hand().as_ref().map_or_else(Plan::default, |held| held.choice.plan.clone())
    }

    fn may_grow(&self) -> bool {
        self.in_hand().as_ref().is_none_or(|held| !held.is_final)
    }

    fn release(&self) {
        *self.in_hand() = None;
    }
}

impl<H, const LOOKUPS: usize> fmt::Debug for Planner<H, LOOKUPS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Planner");
        fields.field("candidates", &self.candidates.len());
        fields
            .field("held", &self.in_hand().as_ref().map(|held| &held.choice.plan))
            .finish_non_exhaustive()
    }
}
