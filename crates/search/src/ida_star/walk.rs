//! One bounded depth-first search, a batch of nodes at a time.

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, UNREACHABLE};

use super::node::{NodeOf, Rules};
use crate::graph::heap_bytes;
use crate::hardware::Instructions;

/// Batches grow with the search, since work done beyond the first goal is wasted.
const SMALLEST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 128;
const NODES_PER_BATCH_SLOT: u64 = 128;

/// A batch's parents take at most this many bytes, so that their children stay in the first-level
/// cache.
const BATCH_BYTES: usize = 6 << 10;

/// The limits are looked at after this many of the largest batches' worth of nodes.
const BATCHES_PER_CHECK: usize = 16;

/// The most moves that cost nothing on one path.
const FREE_MOVES: usize = 4096;

/// Flags an entry of `live` as a goal.
const GOAL: u32 = 1 << 31;

/// The children of one batch. They lie directly after those of the frame below.
#[derive(Clone, Copy)]
struct Frame {
    /// The part of `live` that is still to be visited.
    next: usize,
    end: usize,
    /// Where the frame ends in `nodes`.
    nodes_end: usize,
}

/// The move that made a node, and the index of its parent.
type Arrival<Move> = Option<(u32, Move)>;

/// Visits the goals within a bound, in the order of the puzzle's moves.
///
/// Recursion would take one node and wait for each table read in turn. A walk takes a run of nodes
/// from the top frame and makes all of their children the next frame, so the reads overlap. Nodes
/// stay in move order within a frame, and a frame is finished before the rest of the one below it,
/// so goals turn up in the order that recursion would find them.
pub(super) struct Walk<P: Puzzle, H: Heuristic<P>, M, R: Pruner<P, M>> {
    bound: Cost,
    frames: Vec<Frame>,
    /// Slots beyond the top frame hold stale nodes, ready to be overwritten.
    nodes: Vec<NodeOf<P, H, M, R>>,
    arrivals: Vec<Arrival<P::Move>>,
    /// The indices of the nodes that are within the bound.
    live: Vec<u32>,
    node_bytes: usize,
    generated: u64,
    charged: u64,
    /// The least total that was over the bound.
    pub(super) next_bound: Cost,
}

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> Walk<P, H, M, R> {
    pub(super) fn new() -> Self {
        Self {
            bound: 0,
            frames: Vec::new(),
            nodes: Vec::new(),
            arrivals: Vec::new(),
            live: Vec::new(),
            node_bytes: 0,
            generated: 0,
            charged: 0,
            next_bound: UNREACHABLE,
        }
    }

    /// Begins again from `root`, which is within `bound`.
    pub(super) fn restart(&mut self, puzzle: &P, root: &NodeOf<P, H, M, R>, bound: Cost) {
        if self.nodes.is_empty() {
            self.nodes.push(root.clone());
            self.arrivals.push(None);
            self.live.push(0);
            self.node_bytes = size_of_val(root) + size_of::<Arrival<P::Move>>() + 4;
            self.node_bytes += heap_bytes(&root.state);
        }
        self.nodes[0].clone_from(root);
        self.live[0] = if puzzle.is_goal(&root.state) { GOAL } else { 0 };
        (self.bound, self.next_bound) = (bound, UNREACHABLE);
        self.frames.clear();
        self.frames.push(Frame { next: 0, end: 1, nodes_end: 1 });
    }

    /// The index of the next goal, or `None` when there are no more or the walk is `abandoned`.
    pub(super) fn next_goal(
        &mut self,
        rules: &Rules<P, H, M, R>,
        monitor: &Monitor,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Option<usize>, Stopped> {
        monitor.charge(0)?;
        let goal = Instructions::choose(monitor).run(
            #[inline(always)]
            || self.advance(rules, monitor, abandoned),
        );
        monitor.count(self.take_uncharged());
        goal
    }

    /// The moves from the root to the goal that `next_goal` last returned, and its cost.
    pub(super) fn path(&self, goal: usize) -> (Vec<P::Move>, Cost) {
        let mut moves: Vec<_> = self.arrivals_to(goal).map(|(_, mv)| mv).collect();
        moves.reverse();
        (moves, self.nodes[goal].cost)
    }

    /// The way from `node` back to the root: each move, and the node that it was made from.
    fn arrivals_to(&self, node: usize) -> impl Iterator<Item = (u32, P::Move)> {
        std::iter::successors(self.arrivals[node], |&(parent, _)| self.arrivals[parent as usize])
    }

    fn take_uncharged(&mut self) -> u64 {
        self.generated - std::mem::replace(&mut self.charged, self.generated)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        rules: &Rules<P, H, M, R>,
        monitor: &Monitor,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Option<usize>, Stopped> {
        let largest = (BATCH_BYTES / self.node_bytes).clamp(1, LARGEST_BATCH);
        let mut batch = SMALLEST_BATCH.min(largest);
        while let Some(top) = self.frames.last_mut() {
            if top.next == top.end {
                self.frames.pop();
                continue;
            }
            if self.live[top.next] & GOAL != 0 {
                top.next += 1;
                return Ok(Some((self.live[top.next - 1] & !GOAL) as usize));
            }
            self.expand(rules, batch, monitor)?;
            if self.generated - self.charged >= (largest * BATCHES_PER_CHECK) as u64 {
                monitor.charge(self.take_uncharged())?;
                if self.frames.len() > FREE_MOVES && self.free_moves() > FREE_MOVES {
                    return Err(monitor.stop(StopReason::FreeMoves));
                }
                if abandoned() {
                    break;
                }
                let earned = (self.generated / NODES_PER_BATCH_SLOT) as usize;
                batch = earned.max(SMALLEST_BATCH).min(largest);
            }
        }
        Ok(None)
    }

    /// Pushes the frame of children of the next `batch` nodes or so. A goal ends the batch, so that
    /// it is reported after everything before it.
    #[inline(always)]
    fn expand(
        &mut self,
        rules: &Rules<P, H, M, R>,
        batch: usize,
        monitor: &Monitor,
    ) -> Result<(), Stopped> {
        let depth = self.frames.len() - 1;
        let Frame { next, end, nodes_end: first } = self.frames[depth];
        // Rather than leave a few nodes to a batch of their own, take them too.
        let last = if end - next <= batch + batch / 2 { end } else { next + batch };

        let (parents, children) = self.nodes.split_at_mut(first);
        let arrivals = &mut self.arrivals[first..][..children.len()];
        let (mut taken, mut born) = (next, 0);
        for &index in self.live[next..last].iter().take_while(|&&entry| entry & GOAL == 0) {
            let parent = &parents[index as usize];
            rules.pruner.for_each_allowed(
                rules.puzzle,
                parent.pruning,
                &parent.state,
                #[inline(always)]
                |mv, pruning| {
                    if let Some(child) = children.get_mut(born) {
                        rules.begin(parent, (mv, pruning), child);
                        arrivals[born] = Some((index, mv));
                    }
                    born += 1;
                },
            );
            taken += 1;
        }
        let nodes_end = first + born;
        let Some(children) = children.get_mut(..born) else {
            // The batch is still to do, so the caller will come back to it.
            return self.make_room(nodes_end, monitor);
        };
        self.frames[depth].next = taken;

        // Whether a child lives is a coin toss, so this loop keeps it without a branch.
        let (live, bound) = (&mut self.live[..], self.bound);
        // For a child within the bound the excess wraps round, to above that of any other.
        let (mut live_end, mut least_excess) = (end, self.next_bound - (bound + 1));
        for (index, child) in (first as u32..).zip(&mut *children) {
            let (total, is_goal) = rules.finish(child);
            live[live_end] = if is_goal { index | GOAL } else { index };
            live_end += usize::from(total <= bound);
            least_excess = least_excess.min(total.wrapping_sub(bound + 1));
        }
        self.next_bound = least_excess + (bound + 1);
        self.generated += children.len() as u64;
        self.frames.push(Frame { next: end, end: live_end, nodes_end });
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, nodes: usize, monitor: &Monitor) -> Result<(), Stopped> {
        let nodes = nodes + nodes / 4 + BATCH_BYTES / self.node_bytes;
        if nodes >= GOAL as usize {
            return Err(monitor.stop(StopReason::Overflow));
        }
        monitor
            .afford(nodes as u64 * (self.node_bytes * monitor.limits().thread_count()) as u64)?;
        self.nodes.resize(nodes, self.nodes[0].clone());
        self.arrivals.resize(nodes, None);
        self.live.resize(nodes, 0);
        Ok(())
    }

    /// How many moves cost nothing on the way to the newest node.
    #[cold]
    fn free_moves(&self) -> usize {
        let newest = self.frames.last().map_or(0, |top| top.nodes_end - 1);
        let costs: Vec<_> =
            self.arrivals_to(newest).map(|(node, _)| self.nodes[node as usize].cost).collect();
        costs.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }
}
