//! One bounded depth-first search, a batch of nodes at a time.

use std::convert::identity;
use std::ops::Range;

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, Transition, UNREACHABLE};

use super::node::{Cut, Node, NodeOf, OVERFLOWED, Rules, total};
use super::screening::{Batch, Screening};
use super::transpositions::{Place, Transpositions};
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
pub(super) const FREE_MOVES: usize = 4096;

/// Stages save lookups, and cost a pass each. They pay from about this many children a node.
const FEWEST_CHILDREN_FOR_STAGES: u64 = 5;

/// Remembered states take at most one part in this many of the memory.
const TRANSPOSITIONS_PART: u64 = 2;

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
    /// It may be lowered at any time. Goals that were within it before may still be visited.
    pub(super) bound: Cost,
    frames: Vec<Frame>,
    /// Slots beyond the top frame hold stale nodes, ready to be overwritten.
    nodes: Vec<NodeOf<P, H, M, R>>,
    arrivals: Vec<Arrival<P::Move>>,
    /// The indices of the nodes that are within the bound.
    live: Vec<u32>,
    /// The children that are far over the bound, each with its estimate.
    far: Vec<(u32, Cost)>,
    screening: Screening<P::Move>,
    /// The states that it remembers, and whether this search is to use them.
    transpositions: Option<Transpositions<P::State>>,
    drops_repeats: bool,
    node_bytes: usize,
    generated: u64,
    charged: u64,
    expanded: u64,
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
            far: Vec::new(),
            screening: Screening::new(),
            transpositions: None,
            drops_repeats: false,
            node_bytes: 0,
            expanded: 0,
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
        self.drops_repeats = false;
        self.frames.clear();
        self.frames.push(Frame { next: 0, end: 1, nodes_end: 1 });
    }

    /// Has it drop nodes whose states it has reached before, until it is next restarted. Only the first of the
    /// cheapest goals is then sure to be visited.
    pub(super) fn drop_repeats(&mut self, place: Place, monitor: &Monitor) {
        let limits = monitor.limits();
        let bytes = limits.memory_budget() / TRANSPOSITIONS_PART / limits.thread_count() as u64;
        let new = || Transpositions::new(bytes, heap_bytes(&self.nodes[0].state));
        self.transpositions.get_or_insert_with(new).begin(place);
        self.drops_repeats = true;
    }

    /// The index of the next goal, or `None` when there are no more or the walk is `abandoned`.
    pub(super) fn next_goal(
        &mut self,
        rules: &Rules<P, H, M, R>,
        monitor: &Monitor,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Option<usize>, Stopped> {
        monitor.charge(0)?;
        let expanded = self.expanded;
        let goal = Instructions::choose(monitor).run(
            #[inline(always)]
            || self.advance(rules, monitor, abandoned),
        );
        monitor.count(self.take_uncharged());
        monitor.count_expanded(self.expanded - expanded, self.nodes.len() as u64);
        goal
    }

    /// The moves from the root to the goal that `next_goal` last returned.
    pub(super) fn path(&self, goal: usize) -> Vec<P::Move> {
        let mut moves: Vec<_> = self.arrivals_to(goal).map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }

    pub(super) fn cost(&self, goal: usize) -> Cost {
        self.nodes[goal].cost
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
        let (depth, bound) = (self.frames.len() - 1, self.bound);
        let Frame { next, end, nodes_end: first } = self.frames[depth];
        // Rather than leave a few nodes to a batch of their own, take them too.
        let last = if end - next <= batch + batch / 2 { end } else { next + batch };
        let is_staged = rules.heuristic.stage_count() > 1
            && self.generated > FEWEST_CHILDREN_FOR_STAGES * self.expanded;
        let (parents, children) = self.nodes.split_at_mut(first);
        let arrivals = &mut self.arrivals[first..][..children.len()];
        let waiting = &self.live[next..last];
        let taken = next + waiting.iter().take_while(|&&entry| entry & GOAL == 0).count();
        let (batch, mut born, mut cut) = (&self.live[next..taken], 0, Cut::NONE);
        let mut make = identity(
            #[inline(always)]
            |index: u32, parent: &NodeOf<P, H, M, R>, mv, pruning| {
                if let Some(child) = children.get_mut(born) {
                    let state = rules.puzzle.apply(&parent.state, mv);
                    child.pruning = pruning;
                    child.cost = parent.cost.saturating_add(rules.metric.cost(&parent.state, mv));
                    if rules.heuristic.stage_count() == 1 {
                        let step = Transition::new(&parent.memo, &parent.state, mv, &state);
                        let step = step.within(bound.saturating_sub(child.cost));
                        rules.heuristic.advance_stage(0, &mut child.memo, step);
                    } else if !is_staged {
                        child.memo.clone_from(&parent.memo);
                        rules.heuristic.advance(&mut child.memo, &parent.state, mv, &state);
                    }
                    (child.state, arrivals[born]) = (state, Some((index, mv)));
                }
                born += 1;
            },
        );
        // A screen serves if failing it would put any of the children over the bound.
        let screen = rules.heuristic.screen().and_then(|(screen, least_cost)| {
            let cheapest = batch.iter().map(|&index| parents[index as usize].cost).min()?;
            Some((screen, u64::from(cheapest) + u64::from(least_cost)))
                .filter(|&(_, total)| total > bound.into())
        });
        if let Some(screen) = screen {
            cut = self.screening.judge(
                rules,
                screen,
                Batch { nodes: parents, parents: batch, bound },
            );
            for (place, mv) in self.screening.passed() {
                let parent = &parents[batch[place] as usize];
                let pruning = rules.pruner.step(rules.puzzle, parent.pruning, &parent.state, mv);
                make(batch[place], parent, mv, pruning.expect("the pruner has allowed it"));
            }
        } else {
            for &index in batch {
                let parent = &parents[index as usize];
                rules.for_each_previewed(
                    parent,
                    bound,
                    &mut cut,
                    #[inline(always)]
                    |mv, pruning| make(index, parent, mv, pruning),
                );
            }
        }
        let nodes_end = first + born;
        if born > children.len() {
            // The batch is still to do, so the caller will come back to it.
            return self.make_room(nodes_end, monitor);
        }
        self.frames[depth].next = taken;
        self.generated += born as u64 + cut.count;
        self.expanded += (taken - next) as u64;
        if cut.count > 0 {
            self.note_cuts(rules, cut.least_total, next..taken);
        }

        let live_end = if is_staged {
            self.sift_in_stages(rules, first..nodes_end, end)
        } else {
            for stage in 0..rules.heuristic.stage_count() {
                self.nodes[first..nodes_end]
                    .iter()
                    .for_each(|child| rules.heuristic.prefetch(stage, &child.memo));
            }
            self.sift(
                rules,
                (end, born),
                #[inline(always)]
                |_, place| first + place,
                #[inline(always)]
                |memo| rules.heuristic.finish(memo),
            )
        };
        let live_end =
            if self.drops_repeats { self.without_repeats(rules, end..live_end) } else { live_end };
        self.frames.push(Frame { next: end, end: live_end, nodes_end });
        Ok(())
    }

    /// Finishes `count` children, and lists in `live` from `start` those within the bound. Returns
    /// where they end. `child` is given `live` from `start` and a place, and gives that child's index.
    #[inline(always)]
    fn sift(
        &mut self,
        rules: &Rules<P, H, M, R>,
        (start, count): (usize, usize),
        child: impl Fn(&[u32], usize) -> usize,
        finish: impl Fn(&mut H::Memo) -> Cost,
    ) -> usize {
        let (nodes, live, bound) =
            (&mut self.nodes[..], &mut self.live[start..][..count], self.bound);
        // For a child within the bound the excess wraps round, to above that of any other.
        let (mut kept, mut least_excess) = (0, self.next_bound - (bound + 1));
        // Only a child that is well over the bound can take its parent with it.
        let raises_parents =
            rules.hints.undo.is_some() && rules.heuristic.profile().is_lower_bound();
        let far = if raises_parents { bound + 1 } else { UNREACHABLE };
        for place in 0..count {
            let index = child(live, place);
            let node = &mut nodes[index];
            let estimate = finish(&mut node.memo);
            let is_goal = estimate == 0 && rules.puzzle.is_goal(&node.state);
            let total = total(node.cost, estimate);
            if total > far {
                self.far.push((index as u32, estimate));
            }
            // Whether a child lives is a coin toss, so it is kept without a branch.
            live[kept] = if is_goal { index as u32 | GOAL } else { index as u32 };
            kept += usize::from(total <= bound);
            least_excess = least_excess.min(total.wrapping_sub(bound + 1));
        }
        self.next_bound = least_excess + (bound + 1);
        if self.far.is_empty() {
            start + kept
        } else {
            self.raise_parents(rules, start..start + kept)
        }
    }

    /// Like `sift`, for `children` whose memos are not written yet. Each stage of the heuristic is
    /// asked only about those that the earlier ones have left.
    #[inline(always)]
    fn sift_in_stages(
        &mut self,
        rules: &Rules<P, H, M, R>,
        children: Range<usize>,
        start: usize,
    ) -> usize {
        let (first, mut end) = (children.start, start + children.len());
        self.live[start..end]
            .iter_mut()
            .zip(children)
            .for_each(|(entry, index)| *entry = index as u32);
        for stage in 0..rules.heuristic.stage_count() {
            let (parents, children) = self.nodes.split_at_mut(first);
            for index in self.live[start..end].iter().map(|&entry| (entry & !GOAL) as usize) {
                let (parent, mv) = self.arrivals[index].expect("a child has a parent");
                let (parent, child) = (&parents[parent as usize], &mut children[index - first]);
                let step = Transition::new(&parent.memo, &parent.state, mv, &child.state);
                let step = step.within(self.bound.saturating_sub(child.cost));
                rules.heuristic.advance_stage(stage, &mut child.memo, step);
            }
            let advanced = self.live[start..end]
                .iter()
                .filter_map(|&entry| self.nodes.get((entry & !GOAL) as usize));
            advanced.for_each(|child| rules.heuristic.prefetch(stage, &child.memo));
            end = self.sift(
                rules,
                (start, end - start),
                #[inline(always)]
                |live, place| (live[place] & !GOAL) as usize,
                #[inline(always)]
                |memo| rules.heuristic.finish_stage(stage, memo),
            );
        }
        end
    }

    /// Takes from `range` of `live` the nodes whose states were reached before, and returns where the rest end.
    #[inline(never)]
    fn without_repeats(&mut self, rules: &Rules<P, H, M, R>, range: Range<usize>) -> usize {
        let Self { transpositions: Some(table), nodes, live, bound, frames, .. } = self else {
            return range.end;
        };
        let node = |entry: u32| &nodes[(entry & !GOAL) as usize];
        // Nodes whose children a screen will judge have too little below them to be worth looking up.
        let screened = rules.heuristic.screen().map_or(0, |(_, least_cost)| least_cost);
        if live[range.clone()].iter().all(|&entry| *bound - node(entry).cost < screened) {
            return range.end;
        }
        table.expect(live[range.clone()].iter().map(|&entry| &node(entry).state));
        let mut kept = range.start;
        for (number, place) in range.enumerate() {
            let Node { state, cost, .. } = node(live[place]);
            live[kept] = live[place];
            kept += usize::from(!table.is_repeat(number, state, *cost, frames.len()));
        }
        kept
    }

    /// Bidirectional pathmax (Felner, Zahavi, Schaeffer and Holte, 2005). A parent is at least as
    /// far from a goal as its child, less the way back. If that puts it over the bound, its other
    /// children go too. Returns where the rest of `range` then ends in `live`.
    #[inline(never)]
    fn raise_parents(&mut self, rules: &Rules<P, H, M, R>, range: Range<usize>) -> usize {
        let undo = rules.hints.undo.expect("far children are listed only to be undone");
        let arrival =
            |index: u32| self.arrivals[(index & !GOAL) as usize].expect("a child has a parent");
        // Only the parents that are over the bound are left, in order, as those of `range` are.
        self.far.retain_mut(|(index, estimate)| {
            let ((parent_index, mv), child) = (arrival(*index), &self.nodes[*index as usize]);
            let parent = &self.nodes[parent_index as usize];
            let back = rules.metric.cost(&child.state, undo.undo(&parent.state, mv));
            let raised = total(parent.cost, estimate.saturating_sub(back));
            let is_over = raised > self.bound && *estimate != UNREACHABLE;
            self.next_bound = if is_over { self.next_bound.min(raised) } else { self.next_bound };
            *index = parent_index;
            is_over
        });
        let (mut doomed, mut kept) =
            (self.far.drain(..).map(|(parent, _)| parent).peekable(), range.start);
        for place in range {
            let (parent, _) = arrival(self.live[place]);
            while doomed.next_if(|&other| other < parent).is_some() {}
            self.live[kept] = self.live[place];
            kept += usize::from(doomed.peek() != Some(&parent));
        }
        kept
    }

    /// Lowers the next bound to the `least` wide total of the children of `parents` that were never made.
    fn note_cuts(&mut self, rules: &Rules<P, H, M, R>, least: u64, parents: Range<usize>) {
        if least < self.next_bound.min(OVERFLOWED).into() {
            self.next_bound = least as Cost;
        } else if self.next_bound == UNREACHABLE {
            let over =
                |&index: &u32| rules.least_total_over(&self.nodes[index as usize], self.bound);
            self.next_bound = self.live[parents].iter().map(over).fold(UNREACHABLE, Cost::min);
        }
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
