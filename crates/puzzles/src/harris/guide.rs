//! Building what guides a search.

use std::sync::OnceLock;

use quarterturn_search::{
    Additive, Automaton, Enumeration, Limits, Max, Stopped, TableCache, TableError,
};

use super::partition::{Deal, Group, Groups, Views};
use super::route::{RoundedUp, Route, Waypoint};
use super::{Goal, Step, Tray};
use crate::grid::Direction;
use crate::pruning::learn;

/// The greatest of `DEALS` sums over at most `GROUPS` groups.
pub(super) type Estimate<const GROUPS: usize, const DEALS: usize> =
    RoundedUp<Max<[Additive<Groups, GROUPS>; DEALS]>>;

/// Groups of three, three and two cubes. Their tables take milliseconds.
pub(super) type Weak = Estimate<3, 2>;
pub(super) const WEAK: [Deal; 2] = [[0, 0, 0, 1, 1, 1, 2, 2], [1, 1, 2, 2, 0, 0, 0, 1]];

/// Groups of four: corners against edges, and halves of the rim.
pub(super) type Strong = Estimate<2, 5>;
pub(super) const STRONG: [Deal; 5] = [
    [0, 1, 0, 1, 0, 1, 0, 1],
    [0, 0, 0, 0, 1, 1, 1, 1],
    [1, 0, 0, 0, 0, 1, 1, 1],
    [1, 1, 0, 0, 0, 0, 1, 1],
    [1, 1, 1, 0, 0, 0, 0, 1],
];

/// The length in rolls of the sequences that pruning is learnt from.
const PRUNING_LENGTH: u32 = 12;

pub(super) fn estimate<S: Step, const GROUPS: usize, const DEALS: usize>(
    route: &Route<S>,
    deals: [Deal; DEALS],
    cache: &TableCache,
    limits: &Limits,
) -> Result<Estimate<GROUPS, DEALS>, TableError> {
    let views = Views::new(&route.rolling);
    let table = |Group { pattern, .. }: &Group| {
        Enumeration::blocks(pattern)
            .encoding(pattern.encoding())
            .limits(limits.clone())
            .cached(cache)
    };
    let sum = |deal| Additive::new::<Route<S>, _>(views.deal(deal), table);
    let sums = deals.into_iter().map(sum).collect::<Result<Vec<_>, _>>()?;
    Ok(RoundedUp::new(route, Max::new(std::array::from_fn(|deal| sums[deal].clone()))))
}

/// The automaton for steps `S`. It is learnt from the numbered cubes, so it serves every problem,
/// and it is kept for as long as the program runs.
pub(super) fn automaton<S: Step>(
    limits: &Limits,
) -> Result<&'static Automaton<Waypoint, Direction>, Stopped> {
    static LEARNT: [OnceLock<Automaton<Waypoint, Direction>>; 2] = [const { OnceLock::new() }; 2];
    let slot = &LEARNT[usize::from(S::CENTRED)];
    if let Some(automaton) = slot.get() {
        return Ok(automaton);
    }
    let route = Route::<S>::new(&Tray::solved(), &Goal::default());
    let stage = |waypoint: &Waypoint| waypoint.stage.into();
    let automaton = learn(&route, &route.start(), stage, PRUNING_LENGTH, limits)?;
    Ok(slot.get_or_init(|| automaton))
}
