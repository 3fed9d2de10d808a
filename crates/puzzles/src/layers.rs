//! Choosing between the two ways to count a built-in puzzle's layers.

use quarterturn_search::{Layers, LayersError, Limits, Monitor, StopReason, Task};

type Counted<Position> = Result<Layers<Position>, LayersError>;

/// Frontier search gets a node for each this many states, which is a small part of what bit arrays
/// would take.
const STATES_PER_NODE: u64 = 2500;

/// A frontier search of fewer nodes is not worth trying first.
const FEW_NODES: u64 = 100_000;

/// The layers of a space of about `states` states. The `whole` space is enumerated in bit arrays,
/// but a limit on depth may leave so few states that a search `near` the goal is quicker, or is all
/// that fits.
pub(crate) fn cheapest<Position>(
    states: u64,
    limits: &Limits,
    near: impl Fn(&Limits) -> Counted<Position>,
    whole: impl FnOnce(&Limits) -> Counted<Position>,
) -> Counted<Position> {
    let (limits, patience) = (limits.clone().started(), states / STATES_PER_NODE);
    if limits.depth_budget().is_none() {
        return whole(&limits);
    }
    if patience >= FEW_NODES {
        let trial = near(
            &limits
                .clone()
                .nodes(limits.node_budget().map_or(patience, |nodes| nodes.min(patience))),
        );
        let stopped = match &trial {
            Err(LayersError::Stopped(stopped)) => Some(*stopped),
            trial => trial.as_ref().ok().and_then(Layers::stopped),
        };
        let reason = stopped.map(|stopped| stopped.reason());
        if !matches!(reason, Some(StopReason::Nodes | StopReason::Memory { .. })) {
            return trial;
        }
    }
    match whole(&limits) {
        Err(LayersError::Stopped(stopped))
            if matches!(stopped.reason(), StopReason::Memory { .. } | StopReason::Disk { .. }) =>
        {
            near(&limits)
        }
        outcome => outcome,
    }
}

/// The refusal of a space of `states` states that is too large to be given ranks at all.
pub(crate) fn refusal(states: u64, limits: &Limits) -> LayersError {
    let reason = StopReason::Memory { needed: states / 8, budget: limits.memory_budget() };
    Monitor::new(limits, Task::Layers).stop(reason).into()
}
