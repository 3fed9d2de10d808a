//! Building what guides a search.

use std::sync::{Arc, Mutex, PoisonError};

use quarterturn_core::Partition;
use quarterturn_search::{
    Additive, Automaton, Enumeration, Limits, Max, Stopped, TableCache, TableError,
};

use super::partition::{Deal, Group, Groups, Views};
use super::route::{RoundedUp, Route, Waypoint};
use crate::grid::{Direction, Size};
use crate::harris::{Step, Tray};
use crate::pruning::learn;

pub(super) type Pruning = Automaton<Waypoint, Direction>;

/// The greatest of `DEALS` sums over at most `GROUPS` groups.
pub(super) type Estimate<const GROUPS: usize, const DEALS: usize> =
    RoundedUp<Max<[Additive<Groups, GROUPS>; DEALS]>>;

/// Groups of up to three cubes. For a 3x3 tray their tables take milliseconds.
pub(super) type Weak = Estimate<5, 2>;

pub(super) fn weak(size: Size) -> [Deal; 2] {
    match size.cell_count() - 1 {
        8 => [|place| place / 3, |place| [1, 1, 2, 2, 0, 0, 0, 1][place]],
        15 => [|place| place / 3, |place| (place + 1) % 15 / 3],
        _ => [|place| place / 3, |place| (place + 1) / 3],
    }
}

/// Groups of four, for up to eight cubes: corners against edges, and halves of the rim.
pub(super) type Strong = Estimate<2, 5>;
pub(super) const STRONG_CUBES: usize = 8;
pub(super) const STRONG: [Deal; 5] = [
    |place| place % 2,
    |place| place / 4,
    |place| (place + 1) % 8 / 4,
    |place| (place + 2) % 8 / 4,
    |place| (place + 3) % 8 / 4,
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

/// Whether the first of the strong tables is in `cache`, which the others then usually are.
pub(super) fn has_strong<S: Step>(route: &Route<S>, cache: &TableCache, limits: &Limits) -> bool {
    let groups = Views::new(&route.rolling).deal(STRONG[0]);
    let Group { pattern, .. } = &Partition::<Route<S>>::parts(&groups)[0];
    Enumeration::blocks(pattern)
        .encoding(pattern.encoding())
        .limits(limits.clone())
        .is_cached(cache)
}

/// The automaton for steps `S`. It is learnt from the numbered cubes, so it serves every problem,
/// and it is kept for as long as the program runs.
pub(super) fn automaton<S: Step>(size: Size, limits: &Limits) -> Result<Arc<Pruning>, Stopped> {
    type Learnt = Vec<((Size, usize), Arc<Pruning>)>;
    static LEARNT: Mutex<Learnt> = Mutex::new(Vec::new());
    let learnt = || LEARNT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, automaton)) = learnt().iter().find(|(key, _)| *key == (size, S::ROLLS)) {
        return Ok(Arc::clone(automaton));
    }
    let solved = Tray::numbered(size);
    let route = Route::<S>::new(&solved, &solved.into());
    let stage = |waypoint: &Waypoint| waypoint.stage.into();
    let automaton = Arc::new(learn(&route, &route.start(), stage, PRUNING_LENGTH, limits)?);
    learnt().push(((size, S::ROLLS), Arc::clone(&automaton)));
    Ok(automaton)
}
