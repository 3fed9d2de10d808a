mod construct;
mod graph;
mod labelled;
mod notation;
mod short;
mod solver;
mod spaces;
mod weights;

use quarterturn_puzzles::grid::Size;
use quarterturn_puzzles::sliding::Board;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn shuffled(size: Size, rng: &mut StdRng) -> Board {
    let mut tiles: Vec<_> = (0..size.cell_count() as u32).collect();
    tiles.shuffle(rng);
    Board::new(size, tiles).unwrap()
}
