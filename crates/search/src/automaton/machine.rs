//! A minimal automaton, laid out for the search's inner loop.

use hashbrown::HashMap;

use quarterturn_core::control::{Monitor, Stopped};

use super::words::{FORBIDDEN, Recogniser};

/// A state of the machine, which is the range of its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
#[allow(unnameable_types, reason = "only engines hold a memo")]
pub struct Edges {
    start: u32,
    end: u32,
}

impl Edges {
    /// The state for a context that was never learnt.
    pub(super) const UNKNOWN: Self = Self { start: 1, end: 0 };
}

/// The allowed moves of every state, each with the next state.
#[derive(Clone)]
pub(super) struct Machine<Move>(Vec<(Move, Edges)>);

impl<Move> Machine<Move> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn edge_count(&self) -> usize {
        self.0.len()
    }

    /// The edges of `state`, unless it is `UNKNOWN`.
    #[inline(always)]
    pub(super) fn edges(&self, state: Edges) -> Option<&[(Move, Edges)]> {
        self.0.get(state.start as usize..state.end as usize)
    }

    /// Adds the minimal form of `recogniser`, and returns the first state of each context.
    pub(super) fn add(
        &mut self,
        recogniser: &Recogniser,
        moves: &[Vec<Move>],
        monitor: &Monitor,
    ) -> Result<Vec<Edges>, Stopped>
    where
        Move: Copy,
    {
        let classes = equivalence_classes(recogniser, monitor)?;
        let (mut states, mut edges) = (Vec::new(), Vec::new());
        let end = |edges: &[_]| (self.0.len() + edges.len()) as u32;
        for (&class, (context, next)) in classes.iter().zip(&recogniser.states) {
            if class as usize == states.len() {
                let (start, all) = (end(&edges), moves[*context as usize].iter().zip(next));
                edges.extend(all.filter(|&(_, &next)| next != FORBIDDEN));
                states.push(Edges { start, end: end(&edges) });
            }
        }
        let state = |number: usize| states[classes[number] as usize];
        self.0.extend(edges.into_iter().map(|(&mv, &next)| (mv, state(next as usize))));
        Ok((0..recogniser.context_count).map(state).collect())
    }
}

/// Moore's algorithm: splits classes of states until those in one class allow the same futures.
/// Classes are numbered in the order of their first members.
fn equivalence_classes(recogniser: &Recogniser, monitor: &Monitor) -> Result<Vec<u32>, Stopped> {
    let mut classes: Vec<_> = recogniser.states.iter().map(|&(context, _)| context).collect();
    let (mut count, mut signature) = (0, Vec::new());
    loop {
        let mut numbers = HashMap::<Vec<u32>, u32>::with_capacity(count);
        let class_of = |&state: &u32| classes.get(state as usize).copied().unwrap_or(FORBIDDEN);
        let refine = |(&class, (_, next)): (&u32, &(u32, Vec<u32>))| {
            signature.clear();
            signature.extend(next.iter().map(class_of).chain([class]));
            let unused = numbers.len() as u32;
            *numbers.entry_ref(signature.as_slice()).or_insert(unused)
        };
        classes = classes.iter().zip(&recogniser.states).map(refine).collect();
        if std::mem::replace(&mut count, numbers.len()) == count {
            return Ok(classes);
        }
        monitor.charge(0)?;
    }
}
