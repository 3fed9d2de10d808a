//! Choosing among candidates, whatever their type.

use std::cmp::Reverse;
use std::sync::OnceLock;

use quarterturn_core::control::{Limits, Stopped};

use super::Plan;
use super::candidate::{HasTables, TableFacts};
use crate::table::{TableCache, TableError};

/// Costs are counted in nodes of a search, of which this many take a second.
const NODES_PER_SECOND: f64 = 2e7;
const BLOCK_ENTRIES_PER_NODE: u64 = 16;
const NODES_PER_LINK: u64 = 4;
const LOADED_BYTES_PER_NODE: u64 = 100;

/// Searches do without a saved table for one part in this many of what loading it costs. It is a small part, since
/// they earn tables of their own, and all of it is lost if a hard position comes.
const WAITING_PART: u64 = 12;

/// A search of this many nodes is over before any table is ready, so it earns none.
const FEWEST_NODES: u64 = 100_000;

/// Beside a table that is this many times as large, another is seldom the greater.
const OUTCLASSED: u64 = 32;

/// What a table may cost: half of the time that is left.
pub(super) fn affordable_nodes(limits: &Limits) -> u64 {
    limits
        .time_budget()
        .map_or(u64::MAX, |time| (time.as_secs_f64() * NODES_PER_SECOND / 2.0) as u64)
}

/// The nodes that searches may take before a saved table of so many `bytes` is loaded.
pub(super) fn nodes_before_loading(bytes: u64) -> u64 {
    bytes / LOADED_BYTES_PER_NODE / WAITING_PART
}

/// The candidates that have been chosen, and what they take.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub(super) plan: Plan,
    /// For each of those and each of its tables, the bytes of the other tables that come before it.
    pub(super) earlier_bytes: Vec<Vec<u64>>,
    /// The entries of its largest table.
    pub(super) largest: u64,
}

/// What is known of one candidate.
struct Known {
    largest: u64,
    total: u64,
    facts: OnceLock<Vec<TableFacts>>,
}

/// The part of a plan's cost that searches must have cost before it is carried out.
const USUAL_PATIENCE: f64 = 0.25;

/// Another such part, for the plans whose tables have up to this many entries.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub(super) entries: u64,
    pub(super) part: f64,
}

/// The rules by which candidates are chosen.
pub(super) struct Policy {
    known: Vec<Known>,
    pub(super) at_once: u64,
    pub(super) patience: Patience,
}

/// What a choice is made of, and under.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub(super) candidates: &'a [&'a dyn HasTables],
    pub(super) lookups: usize,
    pub(super) limits: &'a Limits,
    pub(super) cache: &'a TableCache,
}

/// What to search with next.
pub(super) struct Advice {
    /// `None` if what is held will do.
    pub(super) choice: Option<Choice>,
    /// After how many more nodes a stronger plan is worth its cost, if there is one.
    pub(super) nodes: Option<u64>,
}

impl Policy {
    pub(super) fn new(entries: Vec<Vec<u64>>) -> Self {
        let know = |entries: Vec<u64>| Known {
            largest: entries.iter().copied().fold(0, u64::max),
            total: entries.into_iter().fold(0, u64::saturating_add),
            facts: OnceLock::new(),
        };
        let known = entries.into_iter().map(know).collect();
        Self { known, at_once: 1 << 21, patience: Patience { entries: 0, part: USUAL_PATIENCE } }
    }

    fn facts(&self, place: usize, offer: Offer) -> Result<&[TableFacts], Stopped> {
        let known = &self.known[place].facts;
        if known.get().is_none() {
            let facts = offer.candidates[place].facts(offer.limits)?;
            return Ok(known.get_or_init(|| facts));
        }
        Ok(known.get().expect("it was there a moment ago"))
    }

    /// The choice of just these candidates, and its different tables.
    pub(super) fn describe(
        &self,
        candidates: &[usize],
        offer: Offer,
    ) -> Result<(Choice, Vec<&TableFacts>), Stopped> {
        let (mut choice, mut tables) = (Choice::default(), Vec::<&TableFacts>::new());
        let plan = &mut choice.plan;
        for &place in candidates {
            let mut earlier_bytes = Vec::new();
            for table in self.facts(place, offer)? {
                let key = |table: &TableFacts| (table.identity.hash, table.encoding);
                let is_new = tables.iter().all(|other| key(other) != key(table));
                earlier_bytes.push(plan.memory - if is_new { 0 } else { table.bytes });
                if is_new {
                    plan.memory = plan.memory.saturating_add(table.bytes);
                    plan.working_bytes = plan.working_bytes.max(table.building_bytes - table.bytes);
                    tables.push(table);
                }
            }
            choice.earlier_bytes.push(earlier_bytes);
            choice.largest = choice.largest.max(self.known[place].largest);
        }
        (plan.candidates, plan.table_count) = (candidates.to_vec(), tables.len());
        Ok((choice, tables))
    }

    /// The candidates with the most entries that fit the memory together, of those whose tables have
    /// at most `most_entries` each. If none fits, it is the smallest, whose building will say so.
    pub(super) fn choose(&self, most_entries: u64, offer: Offer) -> Result<Choice, TableError> {
        let mut order: Vec<_> = (0..self.known.len()).collect();
        order.sort_by_key(|&place| Reverse(self.known[place].total));
        let smallest = *order.last().ok_or(TableError::NoCandidates)?;
        let (budget, mut choice) = (offer.limits.memory_budget(), Choice::default());
        for place in order {
            let (largest, chosen) = (self.known[place].largest, choice.plan.candidates());
            let is_possible = largest <= most_entries && largest / 8 <= budget;
            if is_possible && chosen.len() < offer.lookups && largest >= choice.largest / OUTCLASSED
            {
                let (wider, _) = self.describe(&[chosen, &[place]].concat(), offer)?;
                choice = if wider.plan.building_bytes() <= budget { wider } else { choice };
            }
        }
        if choice.plan.candidates.is_empty() {
            Ok(self.describe(&[smallest], offer)?.0)
        } else {
            Ok(choice)
        }
    }

    /// The entries of the largest table that any candidate has.
    pub(super) fn largest(&self) -> u64 {
        self.known.iter().map(|known| known.largest).fold(0, u64::max)
    }

    /// About what loading or building the tables of `choice` costs, in nodes of a search.
    fn cost(&self, choice: &Choice, offer: Offer) -> Result<u64, Stopped> {
        let cost = |table: &TableFacts| match (table.identity.ranks, table.blocks) {
            _ if offer.cache.holds(&table.identity, table.encoding) => {
                table.bytes / LOADED_BYTES_PER_NODE
            }
            (entries, Some(blocks)) => blocks
                .saturating_mul(table.moves * NODES_PER_LINK)
                .saturating_add(entries / BLOCK_ENTRIES_PER_NODE),
            (entries, None) => entries.saturating_mul(table.moves),
        };
        Ok(self
            .describe(choice.plan.candidates(), offer)?
            .1
            .into_iter()
            .map(cost)
            .fold(0, u64::saturating_add))
    }

    /// The strongest choice that has been earned by `spent` nodes of search, and that there is time
    /// for. `held` is the choice whose tables are in hand.
    pub(super) fn advise(
        &self,
        held: Option<&Choice>,
        spent: u64,
        may_grow: bool,
        offer: Offer,
    ) -> Result<Advice, TableError> {
        let mut sizes: Vec<_> = self.known.iter().map(|known| known.largest).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let smallest = *sizes.first().ok_or(TableError::NoCandidates)?;
        let is_wanted = |size: &u64| {
            held.is_none_or(|held| *size > held.largest) && (may_grow || *size <= self.at_once)
        };
        let mut nodes = None::<u64>;
        for size in sizes.into_iter().rev().filter(is_wanted) {
            let choice = self.choose(size, offer)?;
            let is_last_resort = held.is_none() && choice.largest == smallest;
            let cost = self.cost(&choice, offer)? as f64;
            let has_time = cost <= affordable_nodes(offer.limits) as f64;
            let is_stronger = held.is_none_or(|held| choice.largest > held.largest);
            let Patience { entries, part } = self.patience;
            let part = if choice.largest <= entries { part } else { USUAL_PATIENCE };
            let earned_at = FEWEST_NODES.max((cost * part) as u64);
            let due = if choice.largest <= self.at_once { 0 } else { earned_at };
            if is_last_resort || has_time && is_stronger && spent >= due {
                return Ok(Advice { choice: Some(choice), nodes });
            } else if has_time && is_stronger {
                nodes = Some(nodes.map_or(due - spent, |sooner| sooner.min(due - spent)));
            }
        }
        let choice = held.is_none().then(|| self.choose(smallest, offer)).transpose()?;
        Ok(Advice { choice, nodes })
    }
}
