//! One call of a solver, which may be several searches with stronger and stronger bounds.

use std::slice;

use quarterturn_core::control::{Effort, Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{Cost, Factor, Metric, Pruner, Puzzle, Symmetry};

use super::settings::{Settings, Terms, Units};
use super::{Bound, Bounds, Plan, Request, Tables};
use crate::graph::AStar;
use crate::heuristic::Weighted;
use crate::ida_star::{IdaStar, Listing};
use crate::solution::{Count, Solution, Unsolved};
use crate::solve_error::SolveError;
use crate::table::TableError;

/// All that a solver has been given, but for its puzzle and the terms of a call.
#[derive(Clone, Debug)]
pub(super) struct Parts<B, M, R, S> {
    pub(super) bounds: B,
    pub(super) metric: M,
    pub(super) pruner: R,
    pub(super) symmetry: S,
    pub(super) settings: Settings,
}

pub(super) struct Call<'a, 's, P, B, M, R, S, const DEPTH_FIRST: bool> {
    puzzle: &'a P,
    parts: &'s Parts<B, M, R, S>,
    pub(super) terms: &'s Terms,
    pub(super) so_far: SoFar,
}

/// What the searches of a call have proved and have cost, and what is left to them.
pub(super) struct SoFar {
    limits: Limits,
    pub(super) least_cost: Cost,
    pub(super) spent: Effort,
    /// Whether A\* is to go on, in place of IDA\*.
    pub(super) keeps_states: bool,
}

impl SoFar {
    /// Takes note of a search that was stopped, and gives the stop back if it ends the call.
    pub(super) fn go_on_after(&mut self, stopped: Stopped) -> Result<(), Stopped> {
        self.least_cost = self.least_cost.max(stopped.lower_bound());
        let (earlier, reason) = (self.spent, stopped.reason());
        self.spent += stopped.effort();
        let has_nodes = self.limits.node_budget().is_none_or(|all| self.spent.nodes() <= all);
        let is_full =
            matches!(reason, StopReason::Memory { .. }) && std::mem::take(&mut self.keeps_states);
        if is_full || reason == StopReason::Nodes && has_nodes {
            return Ok(());
        }
        Err(stopped.after(earlier).with_lower_bound(self.least_cost))
    }
}

type DepthFirst<'a, P, B, M, R, S> = IdaStar<'a, P, Weighted<<B as Bounds<P>>::Heuristic>, M, R, S>;

impl<'a, 's, P, B, M, R, S, const DEPTH_FIRST: bool> Call<'a, 's, P, B, M, R, S, DEPTH_FIRST>
where
    P: Puzzle,
    B: Bounds<P>,
    M: Metric<P> + Clone,
    R: Pruner<P, M> + Clone,
    S: Symmetry<P> + Clone,
{
    pub(super) fn new(
        puzzle: &'a P,
        parts: &'s Parts<B, M, R, S>,
        terms: &'s Terms,
    ) -> Result<Self, Stopped> {
        let (mut limits, units) = (terms.limits.clone().started(), parts.settings.units);
        if let Some(depth) = limits.depth_budget() {
            let too_few =
                || units.stopped(Monitor::new(&limits, Task::Search).stop(StopReason::Depth));
            let depth = units.most_cost(depth).ok_or_else(too_few)?;
            limits = limits.depth(depth);
        }
        let limits = limits.reserve(parts.settings.held_bytes);
        let so_far = SoFar { limits, least_cost: 0, spent: Effort::default(), keeps_states: false };
        Ok(Self { puzzle, parts, terms, so_far })
    }

    pub(super) fn solve(
        mut self,
        starts: &[P::State],
    ) -> Result<(usize, Solution<P::Move>), SolveError> {
        let mut solve = || match starts {
            [start] if !DEPTH_FIRST && let Some(solution) = self.probe(start)? => Ok((0, solution)),
            _ => self.nearest(starts),
        };
        let (start, solution) = solve().map_err(|error| self.in_units(error))?;
        Ok((start, in_units(self.parts.settings.units, solution)))
    }

    pub(super) fn count(mut self, start: &P::State) -> Result<Count, SolveError> {
        let mut count = || {
            if !DEPTH_FIRST && self.probe(start)?.is_some() {
                self.so_far.keeps_states = true;
            }
            self.with_growing_bounds(&|call, heuristic, limits| {
                if !DEPTH_FIRST && call.so_far.keeps_states {
                    call.best_first(heuristic, limits).count(start)
                } else {
                    call.deepening(heuristic, limits, call.so_far.least_cost).count(start)
                }
            })
        };
        let count = count().map_err(|error| self.in_units(error))?;
        self.parts.bounds.spend(count.effort().nodes());
        let cost = self.parts.settings.units.of(count.cost());
        Ok(Count::new(count.solutions(), cost, self.so_far.spent + count.effort()))
    }

    #[allow(clippy::type_complexity)]
    pub(super) fn solutions(
        mut self,
        start: &P::State,
    ) -> Result<
        impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<'a, P, B, M, R, S, DEPTH_FIRST>,
        SolveError,
    > {
        let (mut kept, mut deepened) = (None, None);
        let mut begin = || {
            let is_easy = !DEPTH_FIRST && self.probe(start)?.is_some();
            let keeps_states = is_easy || self.so_far.keeps_states;
            let cost = self.nearest(slice::from_ref(start))?.1.cost();
            let heuristic = self.bound(false)?.heuristic;
            let limits = self.search_limits(None);
            if !DEPTH_FIRST && keeps_states {
                kept = Some(self.best_first(heuristic, limits).solutions(start));
            } else {
                deepened = Some(
                    self.deepening(heuristic, limits, cost).list(start, Listing::OfCost(cost)),
                );
            }
            Ok(())
        };
        begin().map_err(|error| self.in_units(error))?;
        let units = self.parts.settings.units;
        let listing = std::iter::from_fn(move || match &mut kept {
            Some(kept) if !DEPTH_FIRST => kept.next(),
            _ => deepened.as_mut()?.next(),
        });
        Ok(listing
            .map(move |found| Ok(in_units(units, found.map_err(|stop| units.stopped(stop))?))))
    }

    pub(super) fn cheapest(
        mut self,
        start: &P::State,
        count: usize,
    ) -> Result<Vec<Solution<P::Move>>, SolveError> {
        let mut cheapest = || {
            let least = self.nearest(slice::from_ref(start))?.1.cost();
            self.with_growing_bounds(&|call, heuristic, limits| {
                let (monitor, mut bytes, mut all) =
                    (Monitor::new(&limits, Task::Search), 0, Vec::new());
                for found in call
                    .deepening(heuristic, limits, least)
                    .list(start, Listing::From(least))
                    .take(count)
                {
                    let found = match found {
                        Err(stopped) if stopped.reason() == StopReason::Depth => break,
                        found => found?,
                    };
                    bytes += (2 * size_of_val(&found) + size_of_val(found.moves())) as u64;
                    monitor.afford(bytes)?;
                    all.push(in_units(call.parts.settings.units, found));
                }
                Ok(all)
            })
        };
        cheapest().map_err(|error| self.in_units(error))
    }

    pub(super) fn plan(self) -> Result<Plan, SolveError> {
        self.bound(false)?;
        Ok(self.parts.plan())
    }

    fn in_units(&self, error: SolveError) -> SolveError {
        match error {
            SolveError::Stopped(stopped) => self.parts.settings.units.stopped(stopped).into(),
            other => other,
        }
    }

    /// The heuristic to search with now. Unless it `may_grow`, none is built for the nodes spent.
    pub(super) fn bound(&self, may_grow: bool) -> Result<Bound<B::Heuristic>, SolveError> {
        self.bound_for(&self.request(may_grow))
    }

    /// The same for a search that can go on with another, and so can try without the saved large tables.
    fn bound_for_now(&self, may_grow: bool) -> Result<Bound<B::Heuristic>, SolveError> {
        let request = self.request(may_grow);
        let may_wait = may_grow && *request.tables == Tables::Large;
        let Some(wait) =
            may_wait.then(|| self.parts.bounds.nodes_before_loading(&request)).flatten()
        else {
            return self.bound_for(&request);
        };
        let Bound { heuristic, nodes } =
            self.bound_for(&Request { tables: &Tables::Auto, ..request })?;
        Ok(Bound { heuristic, nodes: Some(nodes.map_or(wait, |nodes| nodes.min(wait))) })
    }

    fn request(&self, may_grow: bool) -> Request<'s> {
        let (settings, limits) = (&self.parts.settings, &self.so_far.limits);
        let for_states = if DEPTH_FIRST { 0 } else { limits.memory_budget() / 2 };
        Request {
            limits: limits.clone().depth(None).nodes(None).reserve(for_states),
            tables: if may_grow || settings.tables != Tables::Auto {
                &settings.tables
            } else {
                &Tables::Small
            },
            cache: self.terms.cache.as_ref(),
            fingerprint: settings.fingerprint.as_deref(),
        }
    }

    fn bound_for(&self, request: &Request) -> Result<Bound<B::Heuristic>, SolveError> {
        self.parts.bounds.bound(self.puzzle, request).map_err(|error| match error {
            TableError::Stopped(stopped) => stopped.with_lower_bound(self.so_far.least_cost).into(),
            other => other.into(),
        })
    }

    /// The limits of a search beside the tables, which is to end after `nodes`.
    pub(super) fn search_limits(&self, nodes: Option<u64>) -> Limits {
        let SoFar { limits, spent, .. } = &self.so_far;
        let left = limits.node_budget().map(|all| all.saturating_sub(spent.nodes()));
        limits
            .clone()
            .reserve(self.parts.bounds.held().memory())
            .nodes(left.into_iter().chain(nodes).min())
    }

    pub(super) fn best_first(
        &self,
        heuristic: B::Heuristic,
        limits: Limits,
    ) -> AStar<'a, P, B::Heuristic, M> {
        let search = AStar::new(self.puzzle).heuristic(heuristic).metric(self.parts.metric.clone());
        search.weight(self.terms.factor).limits(limits)
    }

    /// It has a weight even if that is 1, so that one copy of the search serves both.
    pub(super) fn deepening(
        &self,
        heuristic: B::Heuristic,
        limits: Limits,
        proved: Cost,
    ) -> DepthFirst<'a, P, B, M, R, S> {
        let Terms { factor, least_cost, cost_step, .. } = *self.terms;
        let Parts { metric, pruner, symmetry, .. } = self.parts;
        let beyond =
            proved.saturating_sub(least_cost).div_ceil(cost_step).saturating_mul(cost_step);
        let search = IdaStar::new(self.puzzle).heuristic(Weighted::new(heuristic, factor));
        let search =
            search.metric(metric.clone()).pruner(pruner.clone()).symmetry(symmetry.clone());
        let search =
            if self.parts.settings.has_transpositions { search.transpositions() } else { search };
        search.costs_from(least_cost.saturating_add(beyond), cost_step).limits(limits)
    }

    fn nearest(&mut self, starts: &[P::State]) -> Result<(usize, Solution<P::Move>), SolveError> {
        let (start, solution) = self.with_growing_bounds(&|call, heuristic, limits| {
            if !DEPTH_FIRST && call.so_far.keeps_states {
                return Ok((0, call.best_first(heuristic, limits).solve(&starts[0])?));
            }
            let outcome =
                call.deepening(heuristic, limits, call.so_far.least_cost).solve_nearest(starts);
            outcome.map_err(|unsolved| match unsolved {
                Unsolved::Stopped(stopped) => call.terms.factor.unweighted(stopped).into(),
                Unsolved::Unsolvable => unsolved,
            })
        })?;
        self.parts.bounds.spend(solution.effort().nodes());
        Ok((start, solution.after(self.so_far.spent)))
    }

    /// Runs `search` with each stronger heuristic in turn, until one is enough.
    #[allow(clippy::type_complexity)]
    fn with_growing_bounds<T>(
        &mut self,
        search: &dyn Fn(&Self, B::Heuristic, Limits) -> Result<T, Unsolved>,
    ) -> Result<T, SolveError> {
        // A weighted search's answer depends on its heuristic, so that must not depend on how many
        // nodes the threads happened to take.
        let may_grow = self.terms.factor == Factor::ONE;
        loop {
            let Bound { heuristic, nodes } = self.bound_for_now(may_grow)?;
            match search(self, heuristic, self.search_limits(nodes)) {
                Err(Unsolved::Stopped(stopped)) => {
                    self.parts.bounds.spend(stopped.effort().nodes());
                    self.so_far.go_on_after(stopped)?;
                }
                outcome => return Ok(outcome?),
            }
        }
    }
}

impl<B, M, R, S> Parts<B, M, R, S> {
    /// The tables that it holds now.
    pub(super) fn plan<P: Puzzle>(&self) -> Plan
    where
        B: Bounds<P>,
    {
        let plan = Plan { learnt_length: self.settings.learnt_length, ..Plan::default() };
        self.bounds.held().beside(plan)
    }
}

fn in_units<Move>(units: Units, solution: Solution<Move>) -> Solution<Move> {
    let cost = units.of(solution.cost());
    solution.with_cost(cost)
}
