//! IDA* one node at a time, for the counts that papers print.

use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{Cost, Heuristic, Keep, Metric, NoSymmetry, Pruner, Puzzle, UNREACHABLE};

use super::flood::Flood;
use super::node::{NodeOf, Rules, total};
use super::run::{Run, admit};
use super::walk::FREE_MOVES;
use crate::solution::{Guarantee, Iteration, Solution, Unsolved};

/// Nodes between two looks at the limits.
const CHECK_EVERY: u64 = 1024;

/// [`IdaStar`](crate::IdaStar) exactly as Korf gave it, from
/// [`textbook`](crate::IdaStar::textbook). It runs on one thread, makes one child at a time, works
/// out every estimate in full, and uses no symmetry and no hints. The answer is the same, and the
/// [`Effort`](crate::Effort) is what a paper would report. The root counts as generated once.
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::IdaStar;
///
/// // The root and its four children; then all four again, and the children of the first three.
/// let effort = IdaStar::new(&Lock::<2>).textbook().solve(&10)?.effort();
/// assert_eq!((effort.nodes(), effort.expanded()), (1 + 4 + 4 + 12, 1 + 1 + 3));
/// # Ok::<(), quarterturn::search::Unsolved>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextbookIdaStar<'a, P, H, M, R> {
    pub(super) rules: Rules<'a, P, H, M, R>,
    pub(super) limits: Limits,
}

/// A node on the path.
struct Level<Node, Move> {
    node: Node,
    arrival: Option<Move>,
    /// How many of the untried moves are those of nodes above it.
    earlier_moves: usize,
    free_moves: usize,
}

enum Outcome<Move> {
    Solved(Vec<Move>, Cost),
    NextBound(Cost),
}

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> TextbookIdaStar<'_, P, H, M, R> {
    /// The optimal solution that comes first in the order of the puzzle's moves.
    ///
    /// # Errors
    ///
    /// [`Unsolved`] if no goal can be reached, or a limit stops the search.
    pub fn solve(&self, start: &P::State) -> Result<Solution<P::Move>, Unsolved> {
        let monitor = Monitor::new(&self.limits, Task::Search);
        let run = Run::new(&self.rules, &NoSymmetry, std::slice::from_ref(start), monitor)?;
        let (monitor, mut flood) = (&run.monitor, Flood::new(self.rules.puzzle, &run.starts));
        let (mut bound, mut iterations) =
            (self.rules.heuristic.estimate(&run.starts[0]), Vec::new());
        monitor.count(1);
        loop {
            admit(bound, monitor)?;
            if flood.proves_unsolvable(monitor) {
                return Err(Unsolved::Unsolvable);
            }
            let before = monitor.effort();
            let outcome = self.iterate(run.root(0, Keep::First), bound, monitor)?;
            iterations.push(Iteration { bound, effort: monitor.effort().since(before) });
            match outcome {
                Outcome::NextBound(next) => bound = next,
                Outcome::Solved(moves, cost) => {
                    let guarantee = Guarantee::of(self.rules.heuristic.profile().inflation());
                    let solution = Solution::new(moves, cost, monitor.effort());
                    return Ok(solution.with_guarantee(guarantee).with_iterations(iterations));
                }
            }
        }
    }

    fn iterate(
        &self,
        root: NodeOf<P, H, M, R>,
        bound: Cost,
        monitor: &Monitor,
    ) -> Result<Outcome<P::Move>, Stopped> {
        let Rules { puzzle, pruner, .. } = &self.rules;
        let (mut path, mut untried) = (Vec::<Level<_, _>>::new(), Vec::new());
        let mut arriving =
            Some(Level { node: root, arrival: None, earlier_moves: 0, free_moves: 0 });
        let (mut next_bound, mut generated) = (UNREACHABLE, 0);
        loop {
            if let Some(level) = arriving.take() {
                let node = &level.node;
                if puzzle.is_goal(&node.state) {
                    monitor.count(generated);
                    let moves = path.iter().chain([&level]).filter_map(|level| level.arrival);
                    return Ok(Outcome::Solved(moves.collect(), node.cost));
                } else if level.free_moves > FREE_MOVES {
                    return Err(monitor.stop(StopReason::FreeMoves));
                }
                let visit = |mv, pruning| untried.push((mv, pruning));
                pruner.for_each_allowed(puzzle, node.pruning, &node.state, visit);
                untried[level.earlier_moves..].reverse();
                path.push(level);
                monitor.count_expanded(1, path.len() as u64);
            }

            while path.pop_if(|level| level.earlier_moves == untried.len()).is_some() {}
            let Some((parent, step)) = path.last().zip(untried.pop()) else {
                monitor.count(generated);
                return Ok(Outcome::NextBound(next_bound));
            };
            let (node, estimate) = self.rules.child(&parent.node, step);
            let total = total(node.cost, estimate);
            if total > bound {
                next_bound = next_bound.min(total);
            } else {
                let free_moves = parent.free_moves + usize::from(node.cost == parent.node.cost);
                arriving = Some(Level {
                    node,
                    arrival: Some(step.0),
                    earlier_moves: untried.len(),
                    free_moves,
                });
            }
            generated += 1;
            if generated == CHECK_EVERY {
                monitor.charge(std::mem::take(&mut generated))?;
                monitor.afford((size_of_val(&*path) + size_of_val(&*untried)) as u64)?;
            }
        }
    }
}
