//! A perimeter, patterns and gaps together, as the source of a twisty solver's bounds.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use quarterturn_core::Fingerprint;
use quarterturn_core::control::Limits;
use quarterturn_search::TableError;
use quarterturn_search::meta::{
    Bound, Bounds, GrowingPerimeter, Patterns, Pieces, Plan, Request, Tables,
};

use super::estimates::Estimates;
use super::gaps::Gaps;
use super::patterns::{Database, Kinds, suit_a_perimeter};
use crate::fast::{ChildKeys, Costs, Key, Rules, Sequences, State};
use crate::model::Colours;

/// A perimeter that this many nodes earn shows how the layers grow, and is too small to be saved.
const FIRST_NODES: u64 = 4_000_000;

/// Gaps are looked for once the searches have taken this many nodes, which take about as long.
const NODES_BEFORE_GAPS: u64 = 100_000;

/// Gaps that know this many moves more than the perimeter rule out most children before they are made.
/// A node is then quick and tables add little, so this many earn what one otherwise does.
const GAPS_LEAD: f64 = 2.0;
const QUICK_NODES: u64 = 32;

type Sources<S> = (Patterns<Rules<S>, Database<S>>, GrowingPerimeter<Key, Sequences, ChildKeys>);

pub(super) struct Lookups<S: State> {
    /// The puzzle whose distances the tables hold.
    simplified: Rules<S>,
    /// The same as it leads away from the goals, for the perimeter.
    outward: Rules<S>,
    /// Its fingerprint is long on a large puzzle, and is needed only to save a perimeter.
    fingerprint: OnceLock<String>,
    /// The goal of the search itself, if it has only one.
    goal: Option<S>,
    kinds: Kinds,
    sources: Sources<S>,
    gaps: OnceLock<Option<Arc<Gaps>>>,
    /// How many nodes of a search count as one, for the tables that they earn.
    discount: AtomicU64,
    /// The same for a search whose last nodes are all left to the perimeter's rim.
    rim_discount: u64,
    learnt_length: u32,
    spent: AtomicU64,
}

impl<S: State> Lookups<S> {
    /// The `sequences` are those of the [outward](Rules::outward) moves.
    pub(super) fn new(rules: &Rules<S>, key: Key, sequences: &Sequences, limits: &Limits) -> Self {
        let simplified = rules.simplified();
        let kinds = Kinds::new(&simplified, key.clone());
        let shared = kinds.clone();
        let patterns = Patterns::of(move |_, _| Ok(shared.clone()));
        // A rim is asked about a batch of children that all cost the same, and about no recolourings.
        let has_rim = suit_a_perimeter(&rules.shuffles) && !rules.has_recolourings();
        let rim = has_rim.then(|| ChildKeys::new(&simplified, &key, limits));
        let rim_discount = rim.as_ref().map_or(1, |rim| rim.per_node() as u64);
        Self {
            rim_discount,
            goal: rules.only_goal().cloned(),
            outward: simplified.outward(),
            simplified,
            gaps: OnceLock::new(),
            discount: AtomicU64::new(1),
            fingerprint: OnceLock::new(),
            kinds,
            sources: (patterns, GrowingPerimeter::with(key, sequences.clone()).rim(rim)),
            learnt_length: sequences.learnt_length,
            spent: AtomicU64::new(0),
        }
    }

    /// Those of `patterns` that can have a table.
    pub(super) fn usable(
        &self,
        patterns: impl Iterator<Item = Colours>,
    ) -> impl Iterator<Item = Vec<usize>> {
        let patterns = patterns.map(|classes| Vec::from_iter(classes.into_iter().map(usize::from)));
        patterns.filter(|pattern| Pieces::<Rules<S>>::entries(&self.kinds, pattern).is_some())
    }
}

impl<S: State> Bounds<Rules<S>> for Lookups<S> {
    type Heuristic = Estimates<S>;

    fn bound(&self, _: &Rules<S>, request: &Request) -> Result<Bound<Estimates<S>>, TableError> {
        // Tables leave some memory to the search itself.
        let budget = request.limits.memory_budget();
        let mut request = request.reserve((budget / 32).max((budget / 4).min(8 << 20)));
        let (puzzle, perimeter) = (&self.outward, &self.sources.1);
        if *request.tables == Tables::Large && self.kinds.growth().is_none() {
            Bounds::<Rules<S>>::spend(perimeter, FIRST_NODES);
            let mut first = request.clone();
            first.tables = &Tables::Auto;
            self.kinds.learn_growth(&perimeter.bound(puzzle, &first)?.heuristic);
        }
        let is_planned = matches!(request.tables, Tables::Large | Tables::Planned(_));
        if is_planned || self.spent.load(Relaxed) > FIRST_NODES {
            request.fingerprint = Some(self.fingerprint.get_or_init(|| puzzle.fingerprint()));
        }
        let Bound { heuristic, nodes } = self.sources.bound(puzzle, &request)?;
        let (patterns, perimeter) = heuristic.into_inner();
        self.kinds.learn_growth(&perimeter);
        let recolouring = puzzle.has_recolourings().then(|| self.simplified.clone());
        let costs = Costs::of(&self.simplified.shuffles);
        let (perimeter_unit, pattern_unit) = (costs.cheapest(), costs.table_unit());

        // How many moves the gaps of a usual position show, beyond what the perimeter does.
        let lead =
            |gaps: &Gaps| gaps.mean / f64::from(perimeter_unit) - f64::from(perimeter.radius() + 1);
        let is_due = is_planned || self.spent.load(Relaxed) >= NODES_BEFORE_GAPS;
        let find = || Gaps::find(&self.simplified).map(Arc::new);
        let gaps = (is_due && recolouring.is_none()).then(|| self.gaps.get_or_init(find).clone());
        let gaps = gaps.flatten().filter(|gaps| lead(gaps) > 0.0);
        let is_quick = gaps.as_ref().is_some_and(|gaps| lead(gaps) > GAPS_LEAD)
            && costs.dearest() == perimeter_unit;
        let discount = if is_quick { QUICK_NODES } else { self.rim_discount };
        self.discount.store(discount, Relaxed);

        let goal = self.goal.clone();
        let heuristic = Estimates {
            perimeter,
            patterns,
            gaps,
            perimeter_unit,
            pattern_unit,
            recolouring,
            goal,
        };
        Ok(Bound { heuristic, nodes: nodes.map(|nodes| nodes.saturating_mul(discount)) })
    }

    fn nodes_before_loading(&self, request: &Request) -> Option<u64> {
        let mut request = request.clone();
        request.fingerprint = Some(self.fingerprint.get_or_init(|| self.outward.fingerprint()));
        let nodes = self.sources.nodes_before_loading(&request)?;
        Some(nodes.saturating_mul(self.discount.load(Relaxed)))
    }

    fn spend(&self, nodes: u64) {
        let nodes = nodes.div_ceil(self.discount.load(Relaxed));
        self.spent.fetch_add(nodes, Relaxed);
        self.sources.spend(nodes);
    }

    fn held(&self) -> Plan {
        self.sources.held().with_learnt_length(self.learnt_length)
    }

    fn may_grow(&self) -> bool {
        self.sources.may_grow()
    }

    fn release(&self) {
        self.sources.release();
    }
}
