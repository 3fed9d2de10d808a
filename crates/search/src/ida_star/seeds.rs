//! The top of the search tree, where symmetry is used and work is split among threads.

use quarterturn_core::{Cost, Heuristic, Metric, Pruner, Puzzle, Symmetry, UNREACHABLE};

use super::node::{NodeOf, Rules, total};

/// Splitting ends at this depth or this many seeds, however thin or symmetric the tree is.
const DEEPEST: usize = 48;
const MOST: usize = 1 << 12;

/// The root of a subtree.
pub(super) struct Seed<P: Puzzle, Node> {
    pub(super) node: Node,
    /// The number of the start that `moves` begin at.
    pub(super) start: usize,
    pub(super) moves: Vec<P::Move>,
    /// How many subtrees this one stands for: itself and its mirror images.
    pub(super) weight: u128,
    /// The symmetries that fix every state on the way here.
    stabiliser: Vec<usize>,
}

pub(super) struct Seeds<P: Puzzle, Node> {
    /// In the order of the puzzle's moves.
    pub(super) list: Vec<Seed<P, Node>>,
    /// The least total that was over the bound.
    pub(super) next_bound: Cost,
    pub(super) generated: u64,
    pub(super) expanded: u64,
}

type SeedOf<P, H, M, R> = Seed<P, NodeOf<P, H, M, R>>;

impl<P: Puzzle, H: Heuristic<P>, M: Metric<P>, R: Pruner<P, M>> Rules<'_, P, H, M, R> {
    /// Expands the numbered `roots` until no symmetry is left to use and there are `wanted`
    /// subtrees.
    pub(super) fn split(
        &self,
        roots: impl Iterator<Item = (usize, NodeOf<P, H, M, R>)>,
        symmetry: &impl Symmetry<P>,
        bound: Cost,
        wanted: usize,
    ) -> Seeds<P, NodeOf<P, H, M, R>> {
        let seed = |(start, node): (usize, NodeOf<P, H, M, R>)| {
            let fixes = |&index: &usize| symmetry.map_state(index, &node.state) == node.state;
            let stabiliser = (0..symmetry.count()).filter(fixes).collect();
            Seed { node, start, moves: Vec::new(), weight: 1, stabiliser }
        };
        let mut seeds = Seeds {
            list: roots.map(seed).collect(),
            next_bound: UNREACHABLE,
            generated: 0,
            expanded: 0,
        };
        for _ in 0..DEEPEST {
            let (generated, too_few) = (seeds.generated, seeds.list.len() < wanted);
            for seed in std::mem::take(&mut seeds.list) {
                let has_room = seeds.list.len() < MOST && !self.puzzle.is_goal(&seed.node.state);
                if has_room && (too_few || !seed.stabiliser.is_empty()) {
                    self.sprout(&seed, symmetry, bound, &mut seeds);
                } else {
                    seeds.list.push(seed);
                }
            }
            if seeds.generated == generated || seeds.list.len() >= MOST {
                break;
            }
        }
        seeds
    }

    /// Adds the children of `seed`, leaving out each move that mirrors an earlier one. The first
    /// optimal solution survives, since its image under a symmetry cannot come before it.
    fn sprout(
        &self,
        seed: &SeedOf<P, H, M, R>,
        symmetry: &impl Symmetry<P>,
        bound: Cost,
        seeds: &mut Seeds<P, NodeOf<P, H, M, R>>,
    ) {
        let parent = &seed.node;
        seeds.expanded += 1;
        let moves: Vec<_> = self.puzzle.moves(&parent.state).collect();
        let mut weights = vec![seed.weight; moves.len()];
        for (later, &mv) in moves.iter().enumerate().rev() {
            let mut images = seed.stabiliser.iter().map(|&index| symmetry.map_move(index, mv));
            let earlier = images.find_map(|image| moves[..later].iter().position(|&m| m == image));
            if let Some(earlier) = earlier {
                weights[earlier] = weights[earlier].saturating_add(weights[later]);
                weights[later] = 0;
            }
        }
        for (mv, weight) in moves.into_iter().zip(weights).filter(|&(_, weight)| weight > 0) {
            let Some(pruning) = self.pruner.step(self.puzzle, parent.pruning, &parent.state, mv)
            else {
                continue;
            };
            let (node, estimate) = self.child(parent, (mv, pruning));
            let total = total(node.cost, estimate);
            seeds.generated += 1;
            if total > bound {
                seeds.next_bound = seeds.next_bound.min(total);
                continue;
            }
            let fixes = |&index: &usize| symmetry.map_move(index, mv) == mv;
            let stabiliser = seed.stabiliser.iter().copied().filter(fixes).collect();
            let moves = [seed.moves.as_slice(), &[mv]].concat();
            seeds.list.push(Seed { node, start: seed.start, moves, weight, stabiliser });
        }
    }
}
