//! The engines against brute force, and against their promises.

mod agreement;
mod bounds;
mod cache_size;
mod channels;
mod counter;
mod cover;
mod engines;
mod files;
mod jobs;
mod limits;
mod maze;
mod one_way;
mod pancakes;
mod planning;
mod screens;
mod shorten;
mod switches;
mod tables;

use quarterturn_search::Limits;

/// One, two and four threads, and the portable path.
fn settings() -> impl Iterator<Item = Limits> {
    let threads = [1, 2, 4].map(|threads| Limits::new().threads(threads));
    threads.into_iter().chain([Limits::new().portable(true)])
}

/// Evaluates `$check` with each solver in turn as `$engine`.
macro_rules! for_each_solver {
    ($puzzle:expr, $limits:expr, |$engine:ident| $check:expr) => {{
        use quarterturn_search::{AStar, Bidirectional, BreadthFirst, IdaStar};
        let $engine = BreadthFirst::new($puzzle).limits($limits.clone());
        $check;
        let $engine = Bidirectional::new($puzzle).limits($limits.clone());
        $check;
        let $engine = AStar::new($puzzle).limits($limits.clone());
        $check;
        let $engine =
            IdaStar::new($puzzle).pruner(quarterturn_core::SkipUndo).limits($limits.clone());
        $check;
    }};
}
use for_each_solver;
