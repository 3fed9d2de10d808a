//! The sets of cells among which tiles can be exchanged while the blank returns home.
//!
//! Take a tree of shortest ways to the blank's home. Each other edge closes a cycle, and when the
//! blank goes out to that cycle, round it and back, the tiles on it move on by one, all but that in
//! the cell nearest home. These *rounds* generate the puzzle's group. Rounds that overlap belong to
//! one 2-connected block of the graph, and the group is the direct product of those of the blocks.

use super::Graph;
use crate::grid::Cell;

/// A block of the graph without its cell nearest home, or a cell that the blank cannot reach.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) cells: Vec<Cell>,
    pub(super) rounds: Vec<Vec<Cell>>,
}

impl Graph {
    pub(super) fn rounds(&self, home: Cell) -> Vec<Vec<Cell>> {
        let ways = self.ways_to(home);
        let round = |mut ends: [Cell; 2]| {
            let mut sides = [Vec::new(), Vec::new()];
            while ends[0] != ends[1] {
                let [a, b] = ends.map(|end| ways[end.index()]);
                let side = usize::from(a?.0 < b?.0);
                sides[side].push(std::mem::replace(&mut ends[side], [a, b][side]?.1));
            }
            let round: Vec<_> = sides[0].iter().rev().chain(&sides[1]).copied().collect();
            (round.len() > 1).then_some(round)
        };
        self.edges().filter_map(round).collect()
    }

    /// Every cell but `home`, in parts.
    pub(super) fn parts(&self, home: Cell) -> Vec<Part> {
        let alone = |cell| Part {
            cells: if cell == home { Vec::new() } else { vec![cell] },
            rounds: Vec::new(),
        };
        let mut parts: Vec<_> = self.cells().map(alone).collect();
        let mut owners: Vec<_> = (0..parts.len()).collect();
        for round in self.rounds(home) {
            let owner =
                round.iter().map(|cell| owners[cell.index()]).max_by_key(|&o| parts[o].cells.len());
            let owner = owner.expect("a round has cells");
            for cell in &round {
                if owners[cell.index()] != owner {
                    let Part { cells, rounds } =
                        std::mem::replace(&mut parts[owners[cell.index()]], alone(home));
                    cells.iter().for_each(|cell| owners[cell.index()] = owner);
                    parts[owner].cells.extend(cells);
                    parts[owner].rounds.extend(rounds);
                }
            }
            parts[owner].rounds.push(round);
        }
        parts.retain(|part| !part.cells.is_empty());
        parts
    }
}
