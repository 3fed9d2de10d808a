//! Following a table from move to move.

use quarterturn_core::{Cost, Ranked, UNREACHABLE};

use super::Entries;

/// Where a search stands in one table, and the distance there.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    rank: u64,
    /// `u16::MAX` if no goal can be reached. Moves are reversible, so that never changes.
    distance: u16,
    /// Whether `distance` is still that of the rank before.
    moved: bool,
}

impl Reading {
    pub(crate) fn start<P: Ranked>(
        entries: &Entries,
        puzzle: &P,
        state: &P::State,
    ) -> (Self, Cost) {
        let distance = entries.distance(puzzle, state);
        (Self { rank: puzzle.rank(state), distance: distance as u16, moved: false }, distance)
    }

    /// Goes to `rank`, which is the same as before or one move away.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, entries: &Entries, rank: u64) {
        entries.prefetch(rank);
        self.moved = std::mem::replace(&mut self.rank, rank) != rank;
    }

    #[inline(always)]
    pub(crate) fn finish(&mut self, entries: &Entries) -> Cost {
        if self.distance == u16::MAX {
            return UNREACHABLE;
        }
        let beside = entries.beside(self.rank, self.distance);
        self.distance = std::hint::select_unpredictable(self.moved, beside, self.distance);
        self.distance.into()
    }
}
