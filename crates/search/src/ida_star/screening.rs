//! Finding the children of a batch that are worth making, by a heuristic's [`Screen`].

use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, Screen};

use super::node::{Cut, NodeOf, Rules};

/// The children of one batch. The lists are kept from batch to batch for their memory.
pub(super) struct Screening<Move> {
    /// For each child: the move to it, and the screen's mark.
    moves: Vec<Move>,
    marks: Vec<u64>,
    /// For each parent, where its children end.
    ends: Vec<usize>,
    /// The places of the children that the screen has let by.
    passed: Vec<usize>,
}

/// The nodes that are to be expanded, and how far their children may go.
pub(super) struct Batch<'a, Node> {
    pub(super) nodes: &'a [Node],
    /// Their places among the `nodes`.
    pub(super) parents: &'a [u32],
    pub(super) bound: Cost,
}

impl<Move: Copy> Screening<Move> {
    pub(super) fn new() -> Self {
        Self { moves: vec![], marks: vec![], ends: vec![], passed: vec![] }
    }

    /// Judges the children of `batch` that no preview puts over the bound. A solution through one that fails
    /// costs at least `failing_total`, which is over the bound too.
    #[inline(always)]
    pub(super) fn judge<P, H, M, R>(
        &mut self,
        rules: &Rules<P, H, M, R>,
        (screen, failing_total): (&dyn Screen<P>, u64),
        Batch { nodes, parents, bound }: Batch<NodeOf<P, H, M, R>>,
    ) -> Cut
    where
        P: Puzzle<Move = Move>,
        H: Heuristic<P>,
        M: Metric<P>,
        R: Pruner<P, M>,
    {
        // A list of its own keeps its length in a register.
        let (mut moves, mut cut) = (std::mem::take(&mut self.moves), Cut::NONE);
        moves.clear();
        self.marks.clear();
        self.ends.clear();
        for parent in parents.iter().map(|&index| &nodes[index as usize]) {
            let first = moves.len();
            rules.for_each_previewed(
                parent,
                bound,
                &mut cut,
                #[inline(always)]
                |mv, _| moves.push(mv),
            );
            self.marks.resize(moves.len(), 0);
            screen.mark(rules.puzzle, &parent.state, &moves[first..], &mut self.marks[first..]);
            self.ends.push(moves.len());
        }
        self.passed.clear();
        screen.judge(&self.marks, &mut self.passed);
        if self.passed.len() < moves.len() {
            cut.add((moves.len() - self.passed.len()) as u64, failing_total);
        }
        self.moves = moves;
        cut
    }

    /// The children that have passed, in order: the place of each one's parent in the batch, and the move.
    #[inline(always)]
    pub(super) fn passed(&self) -> impl Iterator<Item = (usize, Move)> {
        let parent = |place: usize| self.ends.partition_point(|&end| end <= place);
        self.passed.iter().map(move |&place| (parent(place), self.moves[place]))
    }
}
