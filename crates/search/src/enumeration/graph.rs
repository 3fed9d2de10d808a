//! A ranked puzzle without its type, so that the engine is compiled only once.

use quarterturn_core::{Cost, ListedGoals, Metric, Puzzle, Ranked, Reversible};

use super::Enumeration;
use crate::hardware::Instructions;

/// The states from which a move leads to some others.
#[derive(Default)]
pub(super) struct Predecessors {
    /// Those whose move costs 1.
    pub(super) near: Vec<u64>,
    /// The rest, each with the cost of its move.
    pub(super) others: Vec<(Cost, u64)>,
}

impl Predecessors {
    #[inline(always)]
    fn add(&mut self, rank: u64, cost: Cost) {
        if cost == 1 { self.near.push(rank) } else { self.others.push((cost, rank)) }
    }
}

pub(super) trait RankGraph: Sync {
    fn goal_ranks(&self) -> Box<dyn Iterator<Item = u64> + '_>;
    /// Adds those of the states with these `ranks` to `found`.
    fn predecessors(&self, ranks: &[u64], found: &mut Predecessors, instructions: Instructions);
    fn has_symmetry(&self) -> bool;
    /// Adds to `images` that of `rank` under each symmetry.
    fn images(&self, rank: u64, images: &mut Vec<u64>);
}

/// The puzzle that has another's moves the other way round.
pub(super) trait Backward<State>: Sync {
    fn for_each_child(&self, state: &State, visit: &mut dyn FnMut(State));
}

impl<P: Puzzle> Backward<P::State> for P {
    fn for_each_child(&self, state: &P::State, visit: &mut dyn FnMut(P::State)) {
        self.moves(state).for_each(|mv| visit(self.apply(state, mv)));
    }
}

/// How an enumeration finds predecessors, which depends on what it was made from.
pub(super) type Finder<P, M> = fn(&Enumeration<P, M>, &[u64], &mut Predecessors, Instructions);

pub(super) fn by_undoing<P: Ranked + Reversible, M: Metric<P>>(
    Enumeration { puzzle, metric, .. }: &Enumeration<P, M>,
    ranks: &[u64],
    found: &mut Predecessors,
    instructions: Instructions,
) {
    instructions.run(
        #[inline(always)]
        || {
            for &rank in ranks {
                let state = puzzle.unrank(rank);
                for mv in puzzle.moves(&state) {
                    // Distances are to the goals, so what counts is the cost of coming back.
                    let neighbour = puzzle.apply(&state, mv);
                    let cost = metric.cost(&neighbour, puzzle.inverse(&state, mv));
                    let neighbour = puzzle.rank(&neighbour);
                    if neighbour != rank {
                        found.add(neighbour, cost);
                    }
                }
            }
        },
    );
}

/// The backward puzzle does not say which move it reverses, so that is looked for.
pub(super) fn by_backward_puzzle<P: Ranked, M: Metric<P>>(
    Enumeration { puzzle, metric, backward, .. }: &Enumeration<P, M>,
    ranks: &[u64],
    found: &mut Predecessors,
    _: Instructions,
) {
    let backward = backward.expect("a directed enumeration has a backward puzzle");
    for state in ranks.iter().map(|&rank| puzzle.unrank(rank)) {
        backward.for_each_child(&state, &mut |before| {
            let arriving = puzzle.moves(&before).filter(|&mv| puzzle.apply(&before, mv) == state);
            if let Some(cost) = arriving.map(|mv| metric.cost(&before, mv)).min() {
                found.add(puzzle.rank(&before), cost);
            }
        });
    }
}

impl<P: Ranked + ListedGoals, M: Metric<P>> RankGraph for Enumeration<'_, P, M> {
    fn goal_ranks(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        Box::new(self.puzzle.goals().map(|goal| self.puzzle.rank(&goal)))
    }

    fn predecessors(&self, ranks: &[u64], found: &mut Predecessors, instructions: Instructions) {
        (self.finder)(self, ranks, found, instructions);
    }

    fn has_symmetry(&self) -> bool {
        self.symmetry.is_some()
    }

    fn images(&self, rank: u64, images: &mut Vec<u64>) {
        let Some(symmetry) = self.symmetry else { return };
        let state = self.puzzle.unrank(rank);
        for number in 0..symmetry.count() {
            images.push(self.puzzle.rank(&symmetry.map_state(number, &state)));
        }
    }
}
