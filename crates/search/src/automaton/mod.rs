//! Pruning by a finite automaton (Taylor and Korf, 1993).

mod error;
mod machine;
mod words;

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;
use quarterturn_core::control::{Limits, Monitor, Task};
use quarterturn_core::{Keep, Pruner, Puzzle};

pub use self::error::LearnError;
use self::machine::{Edges, Machine};
use self::words::{Contexts, Words};

/// A [`Pruner`] learnt from a puzzle's own moves. It forbids every move sequence that contains a
/// stretch for which there is a shorter or earlier one with the same effect.
///
/// That covers undoing a move, ordering moves that commute, and longer coincidences such as the
/// two ways round a square of sliding tiles. In a search it costs one table read a node. It is
/// for unit costs.
///
/// ```
/// use quarterturn_core::{SkipUndo, example::Lock};
/// use quarterturn_search::{Automaton, IdaStar, Limits};
///
/// // Every move is always legal, so there is a single context. Sliding tiles would give the
/// // blank's cell.
/// let automaton = Automaton::learn(&Lock::<4>, &0, |_| 0, 6, &Limits::new())?;
///
/// let plain = IdaStar::new(&Lock::<4>).pruner(SkipUndo).solve(&2121)?;
/// let pruned = IdaStar::new(&Lock::<4>).pruner(&automaton).solve(&2121)?;
/// assert_eq!(plain, pruned);
/// assert!(pruned.effort().nodes() * 20 < plain.effort().nodes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Automaton<State, Move> {
    machine: Machine<Move>,
    /// The machine's first state in each context, for `Keep::First` and for `Keep::All`.
    starts: HashMap<usize, [Edges; 2]>,
    context: Arc<dyn Fn(&State) -> usize + Send + Sync>,
}

impl<State, Move: Copy + Eq> Automaton<State, Move> {
    /// Learns from every move sequence of up to `length` moves. Time and memory grow as the number
    /// of states within that distance, so aim at some tens of thousands.
    ///
    /// `context` names the part of a state that decides which moves are legal, such as the cell of
    /// the gap. States with one context must have the same moves, and a move must take them all to
    /// one context. A puzzle with no such part, such as the Towers of Hanoi, needs another pruner.
    ///
    /// **No two pieces of `sample` may look alike.** Sequences that have the same effect on it are
    /// taken to have the same effect on every state, and that cannot be checked. If it is false,
    /// solutions are lost.
    ///
    /// Once learnt, the automaton serves any puzzle with the same moves, whatever its goal and its
    /// pieces. In a context that `sample` cannot reach, it forbids nothing.
    ///
    /// # Errors
    ///
    /// [`LearnError`] if learning passes a limit, or meets a state that does not behave as its
    /// context says.
    pub fn learn<P: Puzzle<State = State, Move = Move>>(
        puzzle: &P,
        sample: &State,
        context: impl Fn(&State) -> usize + Send + Sync + 'static,
        length: u32,
        limits: &Limits,
    ) -> Result<Self, LearnError> {
        let monitor = Monitor::new(limits, Task::Automaton);
        let contexts = Contexts::discover(puzzle, sample, &context, &monitor)?;
        let mut machine = Machine::new();
        let mut starts = HashMap::<_, [Edges; 2]>::new();
        for (mode, keep) in [Keep::First, Keep::All].into_iter().enumerate() {
            let words = Words::grow(puzzle, &contexts, keep, length.max(1), &monitor)?;
            let first_states = machine.add(&words.recogniser(), &contexts.moves, &monitor)?;
            for (&name, state) in contexts.names.iter().zip(first_states) {
                starts.entry(name).or_default()[mode] = state;
            }
        }
        Ok(Self { machine, starts, context: Arc::new(context) })
    }
}

impl<P: Puzzle> Pruner<P> for Automaton<P::State, P::Move> {
    type Memo = Edges;

    fn start(&self, state: &P::State, keep: Keep) -> Edges {
        let starts = self.starts.get(&(self.context)(state));
        starts.map_or(Edges::UNKNOWN, |starts| starts[usize::from(keep == Keep::All)])
    }

    fn step(&self, _: &P, memo: Edges, _: &P::State, mv: P::Move) -> Option<Edges> {
        let Some(edges) = self.machine.edges(memo) else { return Some(memo) };
        edges.iter().find(|&&(allowed, _)| allowed == mv).map(|&(_, next)| next)
    }

    #[inline(always)]
    fn for_each_allowed(
        &self,
        puzzle: &P,
        memo: Edges,
        state: &P::State,
        mut visit: impl FnMut(P::Move, Edges),
    ) {
        match self.machine.edges(memo) {
            Some(edges) => edges.iter().for_each(|&(mv, next)| visit(mv, next)),
            None => puzzle.moves(state).for_each(|mv| visit(mv, memo)),
        }
    }
}

impl<State, Move> fmt::Debug for Automaton<State, Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton")
            .field("edges", &self.machine.edge_count())
            .finish_non_exhaustive()
    }
}
