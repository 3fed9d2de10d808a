//! Rolling cubes: the set problems from nothing, and random numbered trays with tables in memory.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use quarterturn::grid::Direction;
use quarterturn::harris::{Goal, Problem, Rolling, Solver, Tray};
use quarterturn::search::TableCache;
use quarterturn_benches::{one_thread, scrambles};

fn harris(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("harris");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for problem in [Problem::Classic, Problem::Hidden, Problem::FourColour] {
        let (start, goal) = (problem.start(), problem.goal());
        group.bench_function(format!("{problem:?} in rolls"), |bencher| {
            bencher.iter(|| Solver::in_rolls(&start, &goal).solve().unwrap());
        });
        group.bench_function(format!("{problem:?} in operators"), |bencher| {
            bencher.iter(|| Solver::in_operators(&start, &goal).solve().unwrap());
        });
    }

    let (goal, cache) = (Goal::default(), TableCache::in_memory());
    let puzzle = Rolling::<Direction>::new(&Tray::solved(), &goal);
    let trays: Vec<_> = scrambles(&puzzle, &puzzle.start(), 20, 10_000)
        .iter()
        .map(|end| puzzle.tray(end))
        .collect();
    let solve =
        |tray| Solver::in_rolls(tray, &goal).cache(&cache).limits(one_thread()).solve().unwrap();
    group.bench_function("20 numbered trays, one thread", |bencher| {
        bencher.iter(|| trays.iter().map(|tray| solve(tray).cost()).sum::<u32>());
    });
}

criterion_group!(benches, harris);
criterion_main!(benches);
