//! Instant Insanity: solving the commercial set, and the distance of every scramble.

use criterion::{Criterion, criterion_group, criterion_main};
use quarterturn::insanity::{Insanity, Solver};
use quarterturn::search::Enumeration;
use quarterturn_benches::one_thread;

fn insanity(criterion: &mut Criterion) {
    let set: Insanity = "102300 210233 130120 103321".parse().unwrap();
    let solver = Solver::new(&set).limits(one_thread());
    let mut group = criterion.benchmark_group("insanity");
    group.sample_size(10);
    group.bench_function("solve and count", |bencher| {
        bencher.iter(|| (solver.solve().unwrap(), solver.placements().unwrap()));
    });
    group.bench_function("layers", |bencher| {
        bencher.iter(|| Enumeration::ranked(&set).limits(one_thread()).layers().unwrap());
    });
}

criterion_group!(benches, insanity);
criterion_main!(benches);
