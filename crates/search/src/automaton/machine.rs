//! A minimal automaton, laid out for the search's inner loop.

use hashbrown::HashMap;

use super::words::{FORBIDDEN, Recogniser};
use crate::control::{Monitor, Stopped};

/// The state for a context that was never learnt. It has no edges.
pub(super) const UNKNOWN: u32 = 0;

#[derive(Clone)]
pub(super) struct Machine<Move> {
    /// Where each state's edges start, and then where the last one's end.
    starts: Vec<u32>,
    /// The allowed moves, each with the next state.
    edges: Vec<(Move, u32)>,
}

impl<Move> Machine<Move> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0, 0], edges: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn edges(&self, state: u32) -> &[(Move, u32)] {
        let state = state as usize;
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    /// Adds the minimal form of `recogniser`, and returns the first state of each context.
    pub(super) fn add(
        &mut self,
        recogniser: &Recogniser,
        moves: &[Vec<Move>],
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped>
    where
        Move: Copy,
    {
        let (classes, offset) = (equivalence_classes(recogniser, monitor)?, self.len() as u32);
        for (&class, (context, next)) in classes.iter().zip(&recogniser.states) {
            if offset + class == self.len() as u32 {
                let edges = moves[*context as usize].iter().zip(next);
                let allowed = edges.filter(|&(_, &next)| next != FORBIDDEN);
                self.edges
                    .extend(allowed.map(|(&mv, &next)| (mv, offset + classes[next as usize])));
                self.starts.push(self.edges.len() as u32);
            }
        }
        Ok(classes[..recogniser.context_count].iter().map(|class| offset + class).collect())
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
