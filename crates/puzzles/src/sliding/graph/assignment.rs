//! The Manhattan distance, for any graph and for tiles that are alike.

use quarterturn_core::{Cost, Heuristic};
use smallvec::SmallVec;

use super::{Arrangement, GraphPuzzle};
use crate::grid::Cell;

/// The most misplaced tiles of one kind that are matched exactly. It takes the cube of this in
/// steps.
const MATCHED: usize = 16;

/// Longer than any way, between cells that have none.
const APART: u16 = 1 << 12;

/// The least sum of the tiles' distances from home, over the ways to give equal tiles their homes.
pub(super) struct Assignment<'a> {
    puzzle: &'a GraphPuzzle,
    distances: Vec<Vec<u16>>,
}

impl<'a> Assignment<'a> {
    pub(super) fn new(puzzle: &'a GraphPuzzle) -> Self {
        let distance = |way: Option<(u16, Cell)>| way.map_or(APART, |(distance, _)| distance);
        let from = |cell| puzzle.graph.ways_to(cell).into_iter().map(distance).collect();
        Self { puzzle, distances: puzzle.graph.cells().map(from).collect() }
    }

    /// The share of one kind. A tile that is in a home of its kind does best to keep it.
    fn share(&self, state: &Arrangement, kind: u16) -> Cost {
        let goal = &self.puzzle.goal_state.kinds;
        let astray = |here: &[u16], there: &[u16]| -> SmallVec<[usize; MATCHED]> {
            (0..here.len()).filter(|&cell| here[cell] == kind && there[cell] != kind).collect()
        };
        let (tiles, homes) = (astray(&state.kinds, goal), astray(goal, &state.kinds));
        let distance =
            |tile: usize, home: usize| i32::from(self.distances[tiles[tile]][homes[home]]);
        let nearest = |tile| (0..homes.len()).map(|home| distance(tile, home)).min().unwrap_or(0);
        let total = match tiles.len() {
            2..=MATCHED => least_matching(tiles.len(), distance),
            len => (0..len).map(nearest).sum(),
        };
        total as Cost
    }
}

/// The Hungarian method: each row in turn is matched along a shortest path of reduced costs.
fn least_matching(len: usize, cost: impl Fn(usize, usize) -> i32) -> i32 {
    // Column `len` stands in for the new row's until that has one.
    let (mut row_price, mut column_price) = ([0; MATCHED], [0; MATCHED + 1]);
    let mut row_of = [None; MATCHED + 1];
    for new in 0..len {
        let (mut slack, mut before) = ([i32::MAX; MATCHED + 1], [len; MATCHED + 1]);
        let (mut reached, mut column) = ([false; MATCHED + 1], len);
        row_of[len] = Some(new);
        while let Some(row) = row_of[column] {
            reached[column] = true;
            let open = || (0..len).filter(|&other| !reached[other]);
            for other in open() {
                let reduced = cost(row, other) - row_price[row] - column_price[other];
                if reduced < slack[other] {
                    (slack[other], before[other]) = (reduced, column);
                }
            }
            column = open().min_by_key(|&other| slack[other]).expect("a home is still free");
            let step = slack[column];
            for other in 0..=len {
                match row_of[other].filter(|_| reached[other]) {
                    Some(row) => {
                        (row_price[row], column_price[other]) =
                            (row_price[row] + step, column_price[other] - step)
                    }
                    None => slack[other] = slack[other].saturating_sub(step),
                }
            }
        }
        while column != len {
            (row_of[column], column) = (row_of[before[column]], before[column]);
        }
    }
    -column_price[len]
}

impl Heuristic<GraphPuzzle> for Assignment<'_> {
    type Memo = Cost;

    fn start(&self, state: &Arrangement) -> (Cost, Cost) {
        let blank = state.kinds[state.blank.index()];
        let kinds = (0..self.puzzle.homes.len() as u16).filter(|&kind| kind != blank);
        let total = kinds.map(|kind| self.share(state, kind)).sum();
        (total, total)
    }

    #[inline]
    fn advance(&self, total: &mut Cost, parent: &Arrangement, from: Cell, child: &Arrangement) {
        let kind = parent.kinds[from.index()];
        let [before, after] = match self.puzzle.homes[usize::from(kind)][..] {
            [home] => {
                [from, parent.blank].map(|cell| self.distances[home.index()][cell.index()].into())
            }
            _ => [parent, child].map(|state| self.share(state, kind)),
        };
        *total = *total - before + after;
    }

    #[inline]
    fn finish(&self, total: &mut Cost) -> Cost {
        *total
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::UnitCost;
    use quarterturn_core::laws::{Laws, Violation};
    use quarterturn_perm::Perm;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::sliding::Graph;

    #[test]
    fn the_matching_is_the_least_of_all() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for len in (1..=6usize).cycle().take(120) {
            let costs: Vec<i32> = (0..len * len).map(|_| rng.random_range(0..9)).collect();
            let cost = |row, column| costs[row * len + column];
            let perms =
                (0..(1..=len).product()).map(|rank: usize| Perm::unrank(len, rank).unwrap());
            let totals =
                perms.map(|p| (0..len).map(|row| cost(row, p.image_zero_based(row))).sum());
            assert_eq!(Some(least_matching(len, cost)), totals.min());
        }
    }

    #[test]
    fn it_obeys_the_laws() -> Result<(), Violation> {
        let puzzle = GraphPuzzle::new(&Graph::chameleon(), &"abababcd_".parse().unwrap()).unwrap();
        let laws = Laws::new(&puzzle, puzzle.goal_state.clone());
        laws.heuristic(&Assignment::new(&puzzle), &UnitCost).map(drop)
    }
}
