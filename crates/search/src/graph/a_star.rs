//! A* (Hart, Nilsson and Raphael, 1968).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{Cost, Heuristic, Metric, NoHeuristic, Puzzle, UNREACHABLE, UnitCost};

use super::explored::Explored;
use super::optimal_paths::{OptimalPaths, Survey};
use crate::solution::{Count, Solution, Unsolved, listing};
use crate::start::own_start;

/// Nodes between two looks at the limits.
const CHECK_EVERY: u64 = 256;

/// A\*: a cheapest solution under any metric, guided by a heuristic. Without one it is Dijkstra's
/// algorithm.
///
/// It keeps every state that it meets and runs on one thread. Prefer it to
/// [`IdaStar`](crate::IdaStar) when many paths lead to the same state, or costs take many values.
///
/// ```
/// use quarterturn_core::FnMetric;
/// use quarterturn_core::example::{Lock, Turn};
/// use quarterturn_search::AStar;
///
/// let ratchet = FnMetric(|_: &u32, turn| if matches!(turn, Turn::Up(_)) { 1 } else { 4 });
/// let solution = AStar::new(&Lock::<2>).metric(ratchet).solve(&13)?;
/// // Seven turns up for the 3, and one down for the 1.
/// assert_eq!((solution.moves().len(), solution.cost()), (8, 11));
/// # Ok::<(), quarterturn_search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar<'a, P, H = NoHeuristic, M = UnitCost> {
    puzzle: &'a P,
    heuristic: H,
    metric: M,
    limits: Limits,
}

/// The cheapest known way to a state.
struct Record<Move, Memo> {
    cost: Cost,
    estimate: Cost,
    arrival: Option<(u32, Move)>,
    memo: Memo,
}

/// An entry of the queue: least total first, then greatest cost so far, then newest.
type Open = (Reverse<Cost>, Cost, u32);

struct Tree<P: Puzzle, Memo> {
    states: Explored<P::State>,
    records: Vec<Record<P::Move, Memo>>,
    open: BinaryHeap<Open>,
    /// Whether a path was dropped because its cost overflowed.
    overflowed: bool,
}

impl<P: Puzzle, Memo> Tree<P, Memo> {
    fn bytes(&self) -> u64 {
        let beside = size_of::<Record<P::Move, Memo>>() + size_of::<u32>();
        self.states.bytes(beside) + (self.open.len() * size_of::<Open>()) as u64
    }

    /// Queues `state` unless it is a dead end or a way as cheap is known. A state is reopened when
    /// a cheaper way turns up, so the heuristic need not be consistent.
    fn offer(&mut self, state: P::State, record: Record<P::Move, Memo>) {
        let (cost, total) = (record.cost, record.cost.saturating_add(record.estimate));
        if total == UNREACHABLE {
            self.overflowed |= record.estimate != UNREACHABLE;
            return;
        }
        let (id, is_new) = self.states.insert(state);
        if is_new {
            self.records.push(record);
        } else if cost < self.records[id].cost {
            self.records[id] = record;
        } else {
            return;
        }
        self.open.push((Reverse(total), cost, id as u32));
    }
}

impl<'a, P: Puzzle> AStar<'a, P> {
    /// A search with no heuristic, unit costs and the default limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, heuristic: NoHeuristic, metric: UnitCost, limits: Limits::new() }
    }
}

impl<'a, P: Puzzle, H: Heuristic<P>, M: Metric<P>> AStar<'a, P, H, M> {
    /// Sets the heuristic, by value or by reference.
    pub fn heuristic<H2: Heuristic<P>>(self, heuristic: H2) -> AStar<'a, P, H2, M> {
        AStar { puzzle: self.puzzle, heuristic, metric: self.metric, limits: self.limits }
    }

    /// Sets what moves cost.
    pub fn metric<M2: Metric<P>>(self, metric: M2) -> AStar<'a, P, H, M2> {
        AStar { puzzle: self.puzzle, heuristic: self.heuristic, metric, limits: self.limits }
    }

    /// Sets the limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A cheapest solution.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let start = &own_start(self.puzzle, start, &monitor)?;
        let (tree, goal) = self.search(start, false, &monitor)?;
        let arrival = |id: u32| tree.records[id as usize].arrival;
        let arrivals = std::iter::successors(arrival(goal), |&(parent, _)| arrival(parent));
        let mut moves: Vec<_> = arrivals.map(|(_, mv)| mv).collect();
        moves.reverse();
        Ok(Solution::new(moves, tree.records[goal as usize].cost, monitor.effort()))
    }

    /// The number of cheapest solutions, found without listing them.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn count(&self, start: &P::State) -> Result<Count, Unsolved> {
        self.optimal_paths(start)?.count()
    }

    /// Every cheapest solution, as for [`BreadthFirst::solutions`](crate::BreadthFirst::solutions).
    pub fn solutions(
        &self,
        start: &P::State,
    ) -> impl Iterator<Item = Result<Solution<P::Move>, Stopped>> + use<P, H, M> {
        listing(self.optimal_paths(start).map(OptimalPaths::list))
    }

    /// Searches up to the first goal, or with `ties` through every state that is as promising.
    fn search(
        &self,
        start: &P::State,
        ties: bool,
        monitor: &Monitor,
    ) -> Result<(Tree<P, H::Memo>, u32), Unsolved> {
        let (states, open) = (Explored::new(), BinaryHeap::new());
        let mut tree = Tree { states, records: Vec::new(), open, overflowed: false };
        let (memo, estimate) = self.heuristic.start(start);
        tree.offer(start.clone(), Record { cost: 0, estimate, arrival: None, memo });
        let (mut goal, mut bound, mut uncharged) = (None, 0, 0);
        while let Some((Reverse(total), cost, id)) = tree.open.pop() {
            if cost > tree.records[id as usize].cost {
                continue;
            }
            if total > bound {
                if goal.is_some() {
                    break;
                }
                bound = total;
                monitor.reach(bound)?;
            }
            if self.puzzle.is_goal(&tree.states[id as usize]) {
                goal = Some(id);
                if ties { continue } else { break }
            }
            uncharged += self.expand(&mut tree, id);
            if uncharged >= CHECK_EVERY {
                monitor.charge(std::mem::take(&mut uncharged))?;
                monitor.afford(tree.bytes())?;
                if tree.states.len() > Explored::<P::State>::CAPACITY {
                    return Err(monitor.stop(StopReason::Overflow).into());
                }
            }
        }
        monitor.count(uncharged);
        match goal {
            Some(goal) => Ok((tree, goal)),
            None if tree.overflowed => Err(monitor.stop(StopReason::Overflow).into()),
            None => Err(Unsolved::Unsolvable),
        }
    }

    /// Offers the children of state number `id`, and returns how many there were.
    fn expand(&self, tree: &mut Tree<P, H::Memo>, id: u32) -> u64 {
        let (state, mut children) = (tree.states[id as usize].clone(), 0);
        for mv in self.puzzle.moves(&state) {
            let (parent, child) = (&tree.records[id as usize], self.puzzle.apply(&state, mv));
            let cost = parent.cost.saturating_add(self.metric.cost(&state, mv));
            let mut memo = parent.memo.clone();
            self.heuristic.advance(&mut memo, &state, mv, &child);
            let estimate = self.heuristic.finish(&mut memo);
            tree.offer(child, Record { cost, estimate, arrival: Some((id, mv)), memo });
            children += 1;
        }
        children
    }

    fn optimal_paths(&self, start: &P::State) -> Result<OptimalPaths<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let start = &own_start(self.puzzle, start, &monitor)?;
        let (tree, goal) = self.search(start, true, &monitor)?;
        let survey = Survey {
            cost: tree.records[goal as usize].cost,
            states: tree.states.len(),
            bytes: tree.bytes(),
            locate: |state: &P::State, cost| {
                tree.states.find(state).filter(|&id| tree.records[id].cost == cost)
            },
        };
        OptimalPaths::trace(self.puzzle, &self.metric, start, survey, monitor)
    }
}
