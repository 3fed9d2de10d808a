//! A hashed table of the states near the goals (Dillenburg and Nelson, 1994).

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::quality::FixedState;
use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_core::{
    Cost, Heuristic, ListedGoals, Profile, Puzzle, Reversible, SampledMove, UNREACHABLE,
};

use crate::graph::Wave;
use crate::hardware::{Pages, prefetch, share};

/// With this many entries for each state, few states outside share one with a state inside.
const ENTRIES_PER_STATE: u64 = 16;
const ENTRIES_PER_WORD: u64 = 16;

/// The entry of every state that is this many layers or more from the outside.
const INNERMOST: u64 = 15;

/// The states of the last layer that a thread takes at a time.
const RUN: usize = 256;

/// The heuristic that knows the distance of every state within some radius of the goals, and that
/// any other is farther. It takes that many levels off a search, and needs no ranks and no insight
/// into the puzzle. It is for moves that cost at least 1. Clones share the table.
///
/// States are looked up by hash. Where two share an entry it holds the lesser distance, so an
/// estimate is never too high.
///
/// ```
/// use quarterturn_core::Heuristic;
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::{Limits, Perimeter};
///
/// let perimeter = Perimeter::new(&Lock::<6>, 10_000, &Limits::new())?;
/// assert_eq!(Heuristic::<Lock<6>>::estimate(&perimeter, &1_002), 3);
/// assert!(Heuristic::<Lock<6>>::estimate(&perimeter, &555_555) <= perimeter.radius() + 1);
/// # Ok::<(), quarterturn_search::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Perimeter(Arc<Table>);

#[derive(Debug)]
struct Table {
    /// Four bits an entry: 0 outside the radius, 1 on it, 2 a move nearer, and so on.
    words: Pages,
    radius: Cost,
    /// The estimate for each value of an entry.
    estimates: [Cost; 16],
    is_complete: bool,
}

#[inline(always)]
fn entry_of(state: &impl Hash, words: usize) -> u64 {
    let entries = u128::from(words as u64 * ENTRIES_PER_WORD);
    ((u128::from(FixedState::default().hash_one(state)) * entries) >> 64) as u64
}

#[inline(always)]
fn raise(words: &[AtomicU64], entry: u64, value: u64) {
    let shift = entry % ENTRIES_PER_WORD * 4;
    let raised =
        |word: u64| (word >> shift & 15 < value).then(|| word & !(15 << shift) | value << shift);
    // An error says only that the entry was high enough already.
    let _ = words[(entry / ENTRIES_PER_WORD) as usize].fetch_update(Relaxed, Relaxed, raised);
}

impl Perimeter {
    /// The widest perimeter of `puzzle` that has at most about `states` states and fits the memory
    /// budget. Its radius is at least 1, and it takes eight bytes a state.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if the time runs out, or even the goals do not fit.
    pub fn new<P: Reversible + ListedGoals>(
        puzzle: &P,
        states: u64,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        Self::directed(puzzle, puzzle, states, limits)
    }

    /// The perimeter of a puzzle whose moves cannot all be undone. The moves of `backward` must
    /// lead from each state to all those that have a move to it.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn directed<P: ListedGoals>(
        puzzle: &P,
        backward: &impl Puzzle<State = P::State>,
        states: u64,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let monitor = Monitor::new(limits, Task::Table);
        // Skipping a state whose entry is taken could lose its children, so the inner layers are
        // kept exactly. Only the last, which is most of the states, is never more than hashed.
        let mut wave = Wave::new(backward, puzzle.goals(), &monitor)?;
        let goal_moves = wave.frontier().take(1).map(|id| backward.moves(&wave.states[id]).count());
        let mut growth = goal_moves.sum::<usize>() as f64;
        while !wave.frontier().is_empty() {
            let (inside, last) = (wave.states.len() as f64, wave.frontier().len() as f64);
            let (kept, hashed) = (inside + last * growth, last * growth * growth);
            // The table may be four times as full as it should be, and still be worth its layer.
            let bytes = wave.bytes() as f64 * kept / inside + (kept + hashed) * 2.0;
            if kept + hashed > states as f64 || bytes > 0.8 * limits.memory_budget() as f64 {
                break;
            }
            match wave.grow(&monitor, 0, true, |_| false) {
                Err(stopped) if matches!(stopped.reason(), StopReason::Memory { .. }) => {
                    // It grew faster than it had done, and has left no room for the table.
                    drop(wave);
                    return Self::directed(puzzle, backward, inside as u64, monitor.limits());
                }
                outcome => outcome?,
            };
            growth = wave.frontier().len() as f64 / last;
        }

        let expected = wave.states.len() as u64 + (wave.frontier().len() as f64 * growth) as u64;
        let room = limits.memory_budget().saturating_sub(wave.bytes()) / 8;
        let len = (expected * ENTRIES_PER_STATE / ENTRIES_PER_WORD).min(room).max(1);
        monitor.afford(wave.bytes() + 8 * len)?;
        let (mut words, radius) = (Pages::zeroed(len, &monitor)?, wave.depth() + 1);
        let shared = words.shared();
        let layers = wave.layers().iter().zip((2..=u64::from(radius) + 1).rev());
        let runs = layers.flat_map(|(layer, value)| {
            layer.clone().step_by(RUN).map(move |first| (first..layer.end.min(first + RUN), value))
        });
        let threads = limits.thread_count().min(wave.states.len() / RUN);
        share(threads, runs, |entries: &mut Vec<u64>, (run, value)| {
            entries.clear();
            for state in run.map(|id| &wave.states[id]) {
                raise(shared, entry_of(state, shared.len()), value.min(INNERMOST));
                // The entry 2 is that of the last layer that is kept.
                for mv in backward.moves(state).filter(|_| value == 2) {
                    let entry = entry_of(&backward.apply(state, mv), shared.len());
                    prefetch(shared, (entry / ENTRIES_PER_WORD) as usize);
                    entries.push(entry);
                }
            }
            entries.iter().for_each(|&entry| raise(shared, entry, 1));
            monitor.charge(entries.len() as u64)
        })?;

        let is_complete = wave.frontier().is_empty();
        let estimates = std::array::from_fn(|value| match value as u64 {
            0 if is_complete => UNREACHABLE,
            INNERMOST => 0,
            value => (radius + 1).saturating_sub(value as Cost),
        });
        Ok(Self(Arc::new(Table { words, radius, estimates, is_complete })))
    }

    /// The greatest distance that it knows.
    pub fn radius(&self) -> Cost {
        self.0.radius
    }

    /// Whether it holds every state that reaches a goal.
    pub fn is_complete(&self) -> bool {
        self.0.is_complete
    }

    /// The bytes of its table.
    pub fn memory(&self) -> u64 {
        size_of_val(&*self.0.words) as u64
    }
}

impl<P: Puzzle> Heuristic<P> for Perimeter {
    /// The number of the state's entry.
    type Memo = u64;

    fn start(&self, state: &P::State) -> (u64, Cost) {
        let mut entry = entry_of(state, self.0.words.len());
        (entry, Heuristic::<P>::finish(self, &mut entry))
    }

    #[inline(always)]
    fn advance(&self, entry: &mut u64, _: &P::State, _: P::Move, child: &P::State) {
        *entry = entry_of(child, self.0.words.len());
        prefetch(&self.0.words, (*entry / ENTRIES_PER_WORD) as usize);
    }

    #[inline(always)]
    fn finish(&self, entry: &mut u64) -> Cost {
        let word = self.0.words[(*entry / ENTRIES_PER_WORD) as usize];
        self.0.estimates[(word >> (*entry % ENTRIES_PER_WORD * 4) & 15) as usize]
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::TABLES
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        let has_free_move = sample.iter().any(|mv| mv.cost == 0 && mv.parent != mv.child);
        if has_free_move { Err(StopReason::WrongMetric) } else { Ok(()) }
    }
}
