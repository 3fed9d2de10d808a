//! The 15-puzzle with the Manhattan distance, as Korf (1985) searched it.

use quarterturn::SkipUndo;
use quarterturn::grid::Cell;
use quarterturn::search::IdaStar;
use quarterturn::sliding::{Manhattan, Packed16, Sliding, Tiles};
use quarterturn_benches::{fifteen, one_thread, scrambles};

/// Moves in place, with every change of the distance looked up.
struct Loop {
    tiles: [u8; 16],
    /// For each cell of the blank, the cells that a tile can come from, and how many they are.
    movers: [([u8; 4], usize); 16],
    /// By tile and cell.
    distances: [[u8; 16]; 16],
}

impl Loop {
    fn new(start: &Packed16) -> Self {
        let distance =
            |a: usize, b: usize| ((a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)) as u8;
        let movers = std::array::from_fn(|blank| {
            // In the library's order, so that both sides search the same tree.
            let cells = [blank + 4, blank.wrapping_sub(4), blank + 1, blank.wrapping_sub(1)];
            let cells: Vec<_> =
                cells.into_iter().filter(|&c| c < 16 && distance(c, blank) == 1).collect();
            (std::array::from_fn(|place| cells[place % cells.len()] as u8), cells.len())
        });
        Self {
            tiles: std::array::from_fn(|cell| start.tile_at(Cell::new(cell as u32)).number() as u8),
            movers,
            distances: std::array::from_fn(|tile| std::array::from_fn(|cell| distance(tile, cell))),
        }
    }

    fn descend(&mut self, blank: usize, before: usize, distance: u32, room: u32) -> bool {
        let (movers, count) = self.movers[blank % 16];
        for &from in &movers[..count] {
            let from = usize::from(from) % 16;
            if from == before {
                continue;
            }
            let tile = self.tiles[from];
            let distances = &self.distances[usize::from(tile) % 16];
            let after = distance + u32::from(distances[blank % 16]) - u32::from(distances[from]);
            if after < room {
                self.tiles[blank % 16] = tile;
                if after == 0 || self.descend(from, blank, after, room - 1) {
                    return true;
                }
                self.tiles[from] = tile;
            }
        }
        false
    }
}

fn by_hand(start: &Packed16) -> u32 {
    let (mut search, blank) = (Loop::new(start), start.blank().index());
    let tiles = search.tiles.iter().enumerate().filter(|&(_, &tile)| tile > 0);
    let distance =
        tiles.map(|(cell, &tile)| u32::from(search.distances[usize::from(tile)][cell])).sum();
    (distance..)
        .step_by(2)
        .find(|&bound| search.descend(blank, usize::MAX, distance, bound))
        .unwrap()
}

pub fn run() {
    let puzzle: Sliding = Sliding::new(&fifteen()).unwrap();
    let starts = scrambles(&puzzle, &puzzle.state(&fifteen()).unwrap(), 20, 180);
    let search = IdaStar::new(&puzzle).heuristic(Manhattan::new(&puzzle));
    let search = search.pruner(SkipUndo).limits(one_thread());
    crate::compare(
        "20 boards of the 15-puzzle",
        || starts.iter().map(|start| search.solve(start).unwrap().cost()).sum(),
        || starts.iter().map(by_hand).sum(),
    );
}
