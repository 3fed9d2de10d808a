//! All optimal solutions, as an acyclic graph that can be counted and listed.

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Metric, Puzzle};

use crate::solution::{Count, Solution, Unsolved};

/// Marks on a search's states. Any other mark is the number of a junction.
const UNVISITED: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;
const DEAD_END: u32 = u32::MAX - 2;

/// A state on some optimal solution. A goal has no exits.
struct Junction<Move> {
    exits: Vec<(Move, u32)>,
    /// The number of ways on to a goal, unless it overflows.
    ways: Option<u128>,
}

/// A state whose children are being looked at.
struct Visit<Move, State> {
    id: usize,
    /// The children still to look at, last first, each with its number and its cost.
    children: Vec<(Move, State, usize, Cost)>,
    junction: Junction<Move>,
}

pub(super) struct OptimalPaths<Move> {
    /// Children come before their parents, so the start is last.
    junctions: Vec<Junction<Move>>,
    cost: Cost,
    monitor: Monitor,
}

/// What a finished graph search knows.
pub(super) struct Survey<Locate> {
    /// The optimal cost.
    pub(super) cost: Cost,
    /// How many states are numbered. The start is number 0.
    pub(super) states: usize,
    /// The memory that the search holds.
    pub(super) bytes: u64,
    /// The number of a state, if an optimal solution might reach it at the given cost. Each state
    /// has at most one such cost.
    pub(super) locate: Locate,
}

impl<Move: Copy> OptimalPaths<Move> {
    /// Follows every move that `survey` allows, depth first, visiting each state once.
    pub(super) fn trace<P: Puzzle<Move = Move>>(
        puzzle: &P,
        metric: &impl Metric<P>,
        start: &P::State,
        survey: Survey<impl Fn(&P::State, Cost) -> Option<usize>>,
        monitor: Monitor,
    ) -> Result<Self, Unsolved> {
        let visit = |state: &P::State, id, cost: Cost| {
            let child = |mv| {
                let cost =
                    cost.checked_add(metric.cost(state, mv)).filter(|&c| c <= survey.cost)?;
                let child = puzzle.apply(state, mv);
                (survey.locate)(&child, cost).map(|id| (mv, child, id, cost))
            };
            let is_goal = puzzle.is_goal(state);
            let mut children: Vec<_> =
                puzzle.moves(state).filter(|_| !is_goal).filter_map(child).collect();
            children.reverse();
            Visit { id, children, junction: Junction { exits: vec![], ways: Some(is_goal.into()) } }
        };
        let mut marks = vec![UNVISITED; survey.states];
        let mut junctions: Vec<Junction<Move>> = Vec::new();
        let (mut stack, mut bytes) = (vec![visit(start, 0, 0)], survey.bytes);
        marks[0] = ON_PATH;
        while let Some(mut top) = stack.pop() {
            let Some((mv, child, id, cost)) = top.children.last() else {
                marks[top.id] = DEAD_END;
                if top.junction.ways != Some(0) {
                    marks[top.id] = junctions.len() as u32;
                    bytes +=
                        (size_of_val(&top.junction) + size_of_val(&*top.junction.exits)) as u64;
                    monitor.afford(bytes)?;
                    junctions.push(top.junction);
                }
                continue;
            };
            match marks[*id] {
                ON_PATH => return Err(monitor.stop(StopReason::FreeMoves).into()),
                UNVISITED => {
                    marks[*id] = ON_PATH;
                    monitor.charge(1)?;
                    let next = visit(child, *id, *cost);
                    stack.extend([top, next]);
                    continue;
                }
                DEAD_END => {}
                exit => {
                    let ways = top.junction.ways.zip(junctions[exit as usize].ways);
                    top.junction.ways = ways.and_then(|(own, more)| own.checked_add(more));
                    top.junction.exits.push((*mv, exit));
                }
            }
            top.children.pop();
            stack.push(top);
        }
        if junctions.is_empty() {
            return Err(Unsolved::Unsolvable);
        }
        Ok(Self { junctions, cost: survey.cost, monitor })
    }

    pub(super) fn count(self) -> Result<Count, Unsolved> {
        let ways = self.junctions.last().and_then(|start| start.ways);
        let ways = ways.ok_or_else(|| self.monitor.stop(StopReason::Overflow))?;
        Ok(Count::new(ways, self.cost, self.monitor.effort()))
    }

    /// Every solution, in the order of the puzzle's moves.
    pub(super) fn list(self) -> impl Iterator<Item = Result<Solution<Move>, Stopped>> {
        // Each junction on the next solution, as far as it is known, and the exit taken there.
        let mut route = vec![(self.junctions.len() - 1, 0)];
        std::iter::from_fn(move || {
            let exits = |junction: usize| &self.junctions[junction].exits;
            let exit = |&(junction, taken): &(usize, usize)| exits(junction).get(taken);
            while let Some(&(_, next)) = exit(route.last()?) {
                route.push((next as usize, 0));
            }
            let moves = route.iter().filter_map(exit).map(|&(mv, _)| mv).collect();
            while route.pop_if(|(junction, taken)| *taken + 1 >= exits(*junction).len()).is_some() {
            }
            if let Some((_, taken)) = route.last_mut() {
                *taken += 1;
            }
            let solution = Solution::optimal(moves, self.cost, self.monitor.effort());
            Some(self.monitor.charge(0).map(|()| solution))
        })
    }
}
