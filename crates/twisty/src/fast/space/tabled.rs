//! A small space whose moves are looked up, as two-phase solvers look up their coordinates.

use quarterturn_core::{Fingerprint, ListedGoals, Puzzle, Ranked, Reversible};

use super::{Space, Spots, Twisting};
use crate::Move;
use crate::model::Shuffle;

/// The most entries of either table. Larger ones miss the cache as often as a move takes steps.
const MOST_ENTRIES: u64 = 1 << 20;

/// Blocks of this many ranks are quicker to shuffle whole.
const LONG_BLOCK: u64 = 128;

/// A state is the number of its arrangement, and that of its twists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// `None` if the tables would be large, or would save nothing since there are no twists. `moves` are those of `space`.
    pub(crate) fn of(space: &Space, moves: &[Shuffle]) -> Option<Self> {
        let (layout, move_count) = (&space.0, space.0.inverses.len());
        let (twisting, row) = (Twisting::of_any_length(&layout.parts)?, layout.twistings as usize);
        if !(2..LONG_BLOCK).contains(&layout.twistings)
            || layout.arrangements.checked_mul(move_count as u64)? > MOST_ENTRIES
        {
            return None;
        }
        let shuffles = 0..twisting.shuffle_count(layout.twistings, move_count) as usize;
        let twists = shuffles
            .flat_map(|it| (0..row).map(move |index| space.shuffled(twisting, it, index) as u32));
        let twists = Vec::from_iter(twists);

        // A power is the one before it and then its generator, which is quicker to look up than to make.
        let generator_of = |mv: usize| {
            let generator = moves[..mv]
                .iter()
                .rposition(|it| it.is_generator)
                .filter(|_| !moves[mv].is_generator)?;
            (moves[mv].repeat.times == moves[mv - 1].repeat.times + 1
                && moves[generator].repeat.times == 1)
                .then_some(generator)
        };
        let generators = Vec::from_iter((0..move_count).map(generator_of));
        let mut links = vec![Coordinates::default(); layout.arrangements as usize * move_count];
        for (block, own) in (0..).zip(links.chunks_mut(move_count)) {
            let untwisted = space.spots(block, 0);
            for mv in (0..move_count).filter(|&mv| generators[mv].is_none()) {
                let (next, shuffle) = space.link(twisting, &untwisted, mv);
                own[mv] = Coordinates { arrangement: next as u32, twists: (shuffle * row) as u32 };
            }
        }
        for first in (0..links.len()).step_by(move_count) {
            for (mv, generator) in
                generators.iter().enumerate().filter_map(|(mv, it)| Some((mv, (*it)?)))
            {
                let before = links[first + mv - 1];
                let last = links[before.arrangement as usize * move_count + generator];
                let shuffle = match twisting {
                    Twisting::BySlot => mv as u32,
                    Twisting::ByPiece => {
                        twists[(last.twists + before.twists / row as u32) as usize]
                    }
                };
                links[first + mv] = Coordinates { twists: shuffle * row as u32, ..last };
            }
        }
        Some(Self { space: space.clone(), move_count, links, twists })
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
