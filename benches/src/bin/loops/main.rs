//! The engines beside loops that were written for one puzzle each, on one thread.
//!
//! ```sh
//! cargo run --release -p quarterturn-benches --bin loops -- [pancakes manhattan hanoi corners]
//! ```

mod corners;
mod hanoi;
mod manhattan;
mod pancakes;

use std::time::Instant;

const ROUNDS: usize = 3;

/// Times the two sides in turn, checks that they agree, and prints the medians.
fn compare(work: &str, ours: impl Fn() -> u32, by_hand: impl Fn() -> u32) {
    let mut seconds = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let sides: [&dyn Fn() -> u32; 2] = [&ours, &by_hand];
        let answers = [0, 1].map(|side| {
            let (started, answer) = (Instant::now(), sides[side]());
            seconds[side].push(started.elapsed().as_secs_f64());
            answer
        });
        assert_eq!(answers[0], answers[1], "{work}");
    }
    let [ours, by_hand] = seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[ROUNDS / 2]
    });
    println!("{work}: {ours:.3} s, by hand {by_hand:.3} s, ratio {:.2}", ours / by_hand);
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let all: [(&str, fn()); 4] = [
        ("pancakes", pancakes::run),
        ("manhattan", manhattan::run),
        ("hanoi", hanoi::run),
        ("corners", corners::run),
    ];
    for (name, run) in all {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}
