//! Setting up an optimal search of one model, whatever the size of its states.

use std::sync::Arc;

use quarterturn_core::control::{Limits, Monitor, Task};
use quarterturn_search::meta::{self, AnySolver};

use super::bounds::Lookups;
use super::{Orders, Tables};
use crate::definition::Parts;
use crate::fast::{Costs, Key, MOST_SYMMETRIES, Relative, Rules, Sequences, State, with_state};
use crate::model::{Colours, Ends, Model, Shuffle, Symmetries, are_plain};
use crate::moves::MoveSet;
use crate::{Move, SolveError};

pub(super) type Engine = AnySolver<Colours, Move>;

/// What an engine is to search.
pub(super) struct Problem<'a> {
    pub(super) parts: &'a Parts,
    pub(super) model: &'a Arc<Model>,
    pub(super) moves: &'a MoveSet,
    pub(super) shuffles: &'a Arc<[Shuffle]>,
    /// For each family, a bit for each that it commutes with.
    pub(super) commuting: &'a [u128],
    pub(super) ends: &'a Arc<Ends>,
    pub(super) orders: Orders,
}

impl Problem<'_> {
    pub(super) fn engine(&self, tables: &Tables, limits: &Limits) -> Result<Engine, SolveError> {
        let limits = limits.clone().depth(None).nodes(None);
        with_state!(self.model.len(), |S| self.engine_of::<S>(tables, &limits))
    }

    fn engine_of<S: State>(&self, tables: &Tables, limits: &Limits) -> Result<Engine, SolveError> {
        let model = self.model;
        // The search has its own copy of each move.
        let held = model.memory + 2 * (self.shuffles.len() * model.len()) as u64;
        let limits = &limits.clone().reserve(held);
        Monitor::new(limits, Task::Table).afford(0)?;
        let rules = Rules::<S>::new(model, Arc::clone(self.shuffles), limits).towards(self.ends);
        let plan = if let Tables::Planned(plan) = tables { Some(plan) } else { None };
        let length = plan.map(|plan| plan.learnt_length());
        let sequences = Sequences::new(&rules, self.moves, self.commuting, length, limits)?;
        let outward = (!are_plain(self.shuffles))
            .then(|| Sequences::new(&rules.outward(), self.moves, self.commuting, length, limits))
            .transpose()?;
        let held = held + sequences.memory() + outward.as_ref().map_or(0, Sequences::memory);

        // `Illegal` rules are seldom symmetric, and an inverse position may break them.
        let is_group = !rules.simplified().has_bars();
        let is_wanted = is_group && plan.is_none_or(|plan| plan.symmetry_count() > 1);
        let symmetries = is_wanted
            .then(|| {
                Symmetries::find(rules.common_classes(), &rules.shuffles, MOST_SYMMETRIES, limits)
            })
            .filter(|found| self.ends.are_kept_by(model, found))
            .unwrap_or_else(|| Symmetries::none(model.len()));
        // A search for symmetries that was cut short would leave every later table the weaker.
        Monitor::new(limits, Task::Table).charge(0)?;
        // The inverse of a position is solved by the inverses of its moves, so those must be moves.
        let may_invert = is_group
            && rules.is_reversible()
            && self.ends.listed.len() == 1
            && plan.is_none_or(|plan| plan.has_inverses());
        let key = is_wanted
            .then(|| Relative::find(model, self.ends, &symmetries))
            .flatten()
            .and_then(|relative| Key::relative(model, symmetries.clone(), relative, limits))
            .unwrap_or_else(|| Key::new(model, &rules.classes, symmetries, may_invert, limits));

        let lookups = Lookups::new(&rules, key, outward.as_ref().unwrap_or(&sequences), limits);
        let tables = match tables {
            Tables::Small => meta::Tables::Small,
            Tables::Large => meta::Tables::Large,
            Tables::Planned(plan) => {
                plan.patterns().iter().try_for_each(|mask| self.parts.check_fit(mask))?;
                let patterns = plan.patterns().iter().map(|mask| model.classes_in(mask));
                meta::Tables::Planned(plan.clone().with_patterns(lookups.usable(patterns)))
            }
            _ => meta::Tables::Auto,
        };
        let solver = meta::Solver::new(&rules).tables(lookups).table_size(tables);
        // Where some moves are illegal no automaton is learnt, so many sequences are left to each position.
        let solver = if rules.has_bars() { solver.transpositions() } else { solver };
        let solver = solver
            .holding(held)
            .metric(Costs::of(self.shuffles))
            .pruner(sequences.with_orders(self.orders));
        Ok(solver
            .depth_first()
            .into_any(|start: &Colours| vec![S::new(start)], |_, _, moves| moves.to_vec()))
    }
}
