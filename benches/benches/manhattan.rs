//! IDA* with the Manhattan distance, through the public traits and with the `pathfinding` crate.
//!
//! Both get the same packed states and the same moves. `pathfinding` takes a heuristic as a
//! function of the state, so it gets a table-driven one, and it prunes by looking along its path.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use quarterturn::grid::Cell;
use quarterturn::search::{Automaton, IdaStar};
use quarterturn::sliding::{Manhattan, Packed16, Sliding, Tile, Tiles};
use quarterturn::{Puzzle, SkipUndo};
use quarterturn_benches::{fifteen, one_thread, scrambles};

fn with_pathfinding(puzzle: &Sliding, starts: &[Packed16]) -> u32 {
    let (size, homes) = (puzzle.size(), puzzle.goal().cells_by_tile());
    let mut steps = [[0; 16]; 16];
    for (cell, tile) in
        size.cells().flat_map(|cell| (1..16).map(move |tile| (cell, Tile::new(tile))))
    {
        steps[cell.index()][tile.number()] = size.distance(cell, homes[tile.number()]) as u32;
    }
    let distance = |state: &Packed16| {
        (0..16).map(|cell| steps[cell as usize][state.tile_at(Cell::new(cell)).number()]).sum()
    };
    let successors = |&state: &Packed16| {
        let mut children = [(state, 1); 4];
        let filled = children.iter_mut().zip(puzzle.moves(&state));
        let count = filled.map(|(child, mv)| child.0 = puzzle.apply(&state, mv)).count();
        children.into_iter().take(count)
    };
    let solve =
        |start| pathfinding::prelude::idastar(start, successors, distance, |s| puzzle.is_goal(s));
    starts.iter().map(|start| solve(start).unwrap().1).sum()
}

fn manhattan(criterion: &mut Criterion) {
    let puzzle: Sliding = Sliding::new(&fifteen()).unwrap();
    let goal = puzzle.state(&fifteen()).unwrap();
    let starts = scrambles(&puzzle, &goal, 20, 180);
    let automaton =
        Automaton::learn(&puzzle, &goal, |state| state.blank().index(), 11, &one_thread()).unwrap();

    let search = IdaStar::new(&puzzle).heuristic(Manhattan::new(&puzzle)).limits(one_thread());
    let (skipping, learnt) = (search.clone().pruner(SkipUndo), search.pruner(automaton));
    let solvers: [(&str, &dyn Fn() -> u32); 3] = [
        ("quarterturn, SkipUndo", &|| {
            starts.iter().map(|s| skipping.solve(s).unwrap().cost()).sum()
        }),
        ("quarterturn, Automaton", &|| {
            starts.iter().map(|s| learnt.solve(s).unwrap().cost()).sum()
        }),
        ("pathfinding", &|| with_pathfinding(&puzzle, &starts)),
    ];

    let total = solvers[0].1();
    let mut group = criterion.benchmark_group("manhattan");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, solve) in solvers {
        group.bench_function(name, |bencher| bencher.iter(|| assert_eq!(solve(), total)));
    }
}

criterion_group!(benches, manhattan);
criterion_main!(benches);
