//! Rules about sequences of moves, worked out once into a list that a search only has to read.

use std::hash::Hash;

use indexmap::IndexSet;

use crate::Move;

/// For each thing that the rules can remember, the moves that may come next and what they remember then.
#[derive(Debug)]
pub(super) struct Listing {
    edges: Vec<(Move, Stretch)>,
    pub(super) start: Stretch,
}

/// The part of a [`Listing`] for one memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    start: u32,
    end: u32,
}

impl Listing {
    /// The rules that begin by remembering `start`, and by which `next` may follow each memory. It is `None` if
    /// they take over `most` entries.
    pub(super) fn new<Memory: Copy + Eq + Hash>(
        start: Memory,
        next: impl Fn(Memory) -> Vec<(Move, Memory)>,
        most: usize,
    ) -> Option<Self> {
        let (mut memories, mut edges, mut stretches) =
            (IndexSet::from([start]), Vec::new(), Vec::new());
        while let Some(&memory) = memories.get_index(stretches.len()) {
            let start = edges.len() as u32;
            edges.extend(
                next(memory).into_iter().map(|(mv, next)| (mv, memories.insert_full(next).0)),
            );
            stretches.push(Stretch { start, end: edges.len() as u32 });
            if edges.len() > most {
                return None;
            }
        }
        let edges = edges.into_iter().map(|(mv, next)| (mv, stretches[next])).collect();
        Some(Self { edges, start: stretches[0] })
    }

    #[inline(always)]
    pub(super) fn after(&self, Stretch { start, end }: Stretch) -> &[(Move, Stretch)] {
        &self.edges[start as usize..end as usize]
    }

    pub(super) fn memory(&self) -> u64 {
        size_of_val(&*self.edges) as u64
    }
}
