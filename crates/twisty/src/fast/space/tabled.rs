//! A small space whose moves are looked up, as two-phase solvers look up their coordinates.

use quarterturn_core::{Fingerprint, ListedGoals, Puzzle, Ranked, Reversible};

use super::{Space, Spots, Twisting};
use crate::Move;

/// The most entries of either table. Larger ones miss the cache as often as a move takes steps.
const MOST_ENTRIES: u64 = 1 << 20;

/// Blocks of this many ranks are quicker to shuffle whole.
const LONG_BLOCK: u64 = 128;

/// A state is the number of its arrangement, and that of its twists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coordinates {
    arrangement: u32,
    twists: u32,
}

#[derive(Debug)]
pub(crate) struct Tabled {
    space: Space,
    move_count: usize,
    /// By arrangement and move: the next arrangement, and in place of its twists the start of a row of `twists`.
    links: Vec<Coordinates>,
    /// A row for each thing that a move can do to the twists.
    twists: Vec<u32>,
}

impl Tabled {
    /// `None` if the tables would be large, or would save nothing since there are no twists.
    pub(crate) fn of(space: &Space) -> Option<Self> {
        let (layout, move_count) = (&space.0, space.0.inverses.len());
        let (twisting, row) = (Twisting::of_any_length(&layout.parts)?, layout.twistings as usize);
        if !(2..LONG_BLOCK).contains(&layout.twistings)
            || layout.arrangements.checked_mul(move_count as u64)? > MOST_ENTRIES
        {
            return None;
        }
        let links = (0..layout.arrangements).flat_map(|block| space.next_blocks(twisting, block));
        let links = links.map(|(block, shuffle)| Coordinates {
            arrangement: block as u32,
            twists: (shuffle * row) as u32,
        });
        let shuffles = 0..twisting.shuffle_count(layout.twistings, move_count) as usize;
        let twists = shuffles
            .flat_map(|it| (0..row).map(move |index| space.shuffled(twisting, it, index) as u32));
        Some(Self {
            space: space.clone(),
            move_count,
            links: links.collect(),
            twists: twists.collect(),
        })
    }

    pub(crate) fn spots(&self, state: Coordinates) -> Spots {
        self.space.spots(state.arrangement.into(), state.twists.into())
    }
}

impl Puzzle for Tabled {
    type State = Coordinates;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, _: &Coordinates) -> impl Iterator<Item = Move> {
        (0..self.move_count as u16).map(Move)
    }

    #[inline(always)]
    fn apply(&self, state: &Coordinates, mv: Move) -> Coordinates {
        let link = self.links[state.arrangement as usize * self.move_count + mv.index()];
        Coordinates { twists: self.twists[(link.twists + state.twists) as usize], ..link }
    }

    fn is_goal(&self, &state: &Coordinates) -> bool {
        self.space.is_goal(&self.spots(state))
    }
}

impl Reversible for Tabled {
    fn inverse(&self, _: &Coordinates, mv: Move) -> Move {
        self.space.0.inverses[mv.index()]
    }
}

impl ListedGoals for Tabled {
    fn goals(&self) -> impl Iterator<Item = Coordinates> {
        self.space.goals().map(|spots| self.unrank(self.space.rank(&spots)))
    }
}

impl Ranked for Tabled {
    fn rank_count(&self) -> u64 {
        self.space.rank_count()
    }

    #[inline(always)]
    fn rank(&self, state: &Coordinates) -> u64 {
        u64::from(state.twists) * self.space.0.arrangements + u64::from(state.arrangement)
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> Coordinates {
        let (rank, arrangements) = (rank as u32, self.space.0.arrangements as u32);
        Coordinates { arrangement: rank % arrangements, twists: rank / arrangements }
    }
}

impl Fingerprint for Tabled {
    fn fingerprint(&self) -> String {
        self.space.fingerprint()
    }
}
