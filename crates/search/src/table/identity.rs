//! Telling one table from another.

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{Fingerprint, ListedGoals, Metric, Ranked};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// How many states have their moves hashed.
pub(super) const SAMPLES: u64 = 64;

/// A puzzle, its goals and a metric. Saved files hold the hash, so how it is computed is part of
/// their format.
#[derive(Debug)]
pub(crate) struct Identity {
    pub(crate) hash: u128,
    pub(crate) ranks: u64,
    /// The first word of the puzzle's fingerprint, fit for a file name.
    pub(super) name: String,
}

impl Identity {
    /// The `ranks` of a table whose length only its file knows.
    pub(super) const ANY_LENGTH: u64 = u64::MAX;

    /// Hashes both fingerprints and the set of goals. The moves of some states are hashed too,
    /// which catches most edits to a puzzle's code that leave its fingerprint as it was.
    pub(crate) fn of<P, M>(puzzle: &P, metric: &M, monitor: &Monitor) -> Result<Self, Stopped>
    where
        P: Ranked + ListedGoals + Fingerprint,
        M: Metric<P> + Fingerprint,
    {
        let (fingerprint, ranks) = (puzzle.fingerprint(), puzzle.rank_count());
        if ranks == u64::MAX {
            // Too many states to rank get this far only under an unlimited budget.
            return Err(monitor.stop(StopReason::Allocation { needed: ranks / 8 }));
        }

        let mut goals = 0u128;
        for (number, goal) in puzzle.goals().enumerate() {
            goals = goals.wrapping_add(xxh3_128(&puzzle.rank(&goal).to_le_bytes()));
            if number % 4096 == 4095 {
                monitor.charge(0)?;
            }
        }
        let texts = [&fingerprint, &metric.fingerprint()].map(|text| xxh3_128(text.as_bytes()));
        let mut hasher = Xxh3::new();
        for part in [texts[0], texts[1], ranks.into(), goals, sampled_moves(puzzle, metric)] {
            hasher.update(&part.to_le_bytes());
        }
        Ok(Self { hash: hasher.digest128(), ranks, name: first_word(&fingerprint) })
    }

    /// The identity of a table of `ranks` entries that is not a puzzle's distances.
    pub(crate) fn named(name: &str, facts: impl Iterator<Item = u64>, ranks: u64) -> Self {
        let mut hasher = Xxh3::new();
        hasher.update(&xxh3_128(name.as_bytes()).to_le_bytes());
        facts.for_each(|fact| hasher.update(&fact.to_le_bytes()));
        Self { hash: hasher.digest128(), ranks, name: first_word(name) }
    }

    /// The same, with a file name that begins as those of all the tables of `series` do, so that they can be
    /// found before their hashes are known.
    pub(crate) fn in_series(self, series: &str) -> Self {
        Self { name: series_word(series), ..self }
    }
}

pub(super) fn series_word(series: &str) -> String {
    format!("{}{:016x}", first_word(series), xxh3_128(series.as_bytes()) as u64)
}

fn first_word(text: &str) -> String {
    text.chars().take_while(char::is_ascii_alphanumeric).take(32).collect()
}

/// A hash of the moves of some states, with their costs.
pub(super) fn sampled_moves<P: Ranked>(puzzle: &P, metric: &impl Metric<P>) -> u128 {
    let (ranks, mut moves) = (puzzle.rank_count(), 0u128);
    for sample in 0..SAMPLES.min(ranks) {
        let rank = (xxh3_128(&sample.to_le_bytes()) % u128::from(ranks)) as u64;
        let state = puzzle.unrank(rank);
        for mv in puzzle.moves(&state) {
            let edge =
                [rank, puzzle.rank(&puzzle.apply(&state, mv)), metric.cost(&state, mv).into()];
            moves = moves.wrapping_add(xxh3_128(edge.map(u64::to_le_bytes).as_flattened()));
        }
    }
    moves
}
