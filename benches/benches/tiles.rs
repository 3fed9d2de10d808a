//! Sliding tiles: building each size of tables, and solving with it.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use quarterturn::search::Limits;
use quarterturn::sliding::{Solver, Tables};
use quarterturn_benches::{boards, one_thread};

fn tiles(criterion: &mut Criterion) {
    let (goal, boards) = boards();
    let mut group = criterion.benchmark_group("tiles");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, tables) in [("small", Tables::Small), ("large", Tables::Large)] {
        let solver = |limits| Solver::new(&goal).tables(tables).limits(limits);
        group.bench_function(format!("build {name}, two threads"), |bencher| {
            bencher.iter(|| solver(Limits::new().threads(2)).prepare().unwrap());
        });
        let solver = solver(one_thread());
        group.bench_function(format!("solve with {name}, one thread"), |bencher| {
            solver.prepare().unwrap();
            bencher.iter(|| {
                boards.iter().map(|board| solver.solve(board).unwrap().cost()).sum::<u32>()
            });
        });
    }
}

criterion_group!(benches, tiles);
criterion_main!(benches);
