//! Dense ranks for a model in which only some classes of points are told apart.
//!
//! Pieces that look alike are one *kind*. A rank says which slots each kind is in, and how each piece is
//! twisted. The commonest kind of an orbit fills the slots that are left, unless its twists matter.

mod blocks;
mod part;
mod subsets;
mod tabled;
mod view;

use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::{AnyBlocks, Fingerprint, ListedGoals, Puzzle, Ranked, Reversible};
use smallvec::SmallVec;

use self::blocks::Twisting;
use self::part::Part;
pub(crate) use self::subsets::Subsets;
pub(crate) use self::tabled::Tabled;
pub(crate) use self::view::View;
use crate::Move;
use crate::model::{Colours, Model, Orbit, Point, Shuffle, are_plain};

/// The slots of an orbit are the bits of a word.
const MAX_SLOTS: usize = 64;

/// Where a piece is in its orbit, and how it lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    slot: u8,
    twist: u8,
}

impl From<Spot> for u16 {
    #[inline(always)]
    fn from(spot: Spot) -> Self {
        spot.slot.into()
    }
}

/// A spot for each piece that is followed: kind by kind, and within a kind in order of slot.
pub(crate) type Spots = SmallVec<[Spot; 32]>;

#[derive(Clone, Debug)]
pub(crate) struct Space(Arc<Layout>);

#[derive(Debug)]
struct Layout {
    parts: Vec<Part>,
    inverses: Vec<Move>,
    /// There is at least one.
    goals: IndexSet<Spots>,
    /// The same space with each move made backwards, unless they all have inverses and cost 1.
    backward: Option<Space>,
    /// The numbers of arrangements and of ways to twist one.
    arrangements: u64,
    twistings: u64,
    twisting: Option<Twisting>,
    fingerprint: String,
}

impl Space {
    /// The space of `model` under `moves`, if it has fewer than 2^64 ranks. `classes` must make whole
    /// pieces alike: if two points are in one class, so are the next points round their pieces.
    /// Its goals are the model's and the `others`.
    pub(crate) fn new(
        model: &Model,
        classes: &[Point],
        moves: &[Shuffle],
        others: &[Colours],
    ) -> Option<Self> {
        let mut layout = Layout::new(model, classes, moves, others)?;
        if !are_plain(moves) {
            let backward = Shuffle::all_backward(moves);
            layout.backward = Some(Self(Arc::new(Layout::new(model, classes, &backward, others)?)));
        }
        Some(Self(Arc::new(layout)))
    }

    /// The space whose moves lead to each state from all those that have a move to it.
    pub(crate) fn backward(&self) -> &Self {
        self.0.backward.as_ref().unwrap_or(self)
    }
}

impl Layout {
    fn new(
        model: &Model,
        classes: &[Point],
        moves: &[Shuffle],
        others: &[Colours],
    ) -> Option<Self> {
        let (mut parts, mut end) = (Vec::new(), 0);
        let is_mixed =
            |orbit: &&Orbit| orbit.points().any(|point| classes[point] != classes[orbit.first]);
        let (mut arrangements, mut twistings) = (1u64, 1u64);
        for &orbit in model.orbits.iter().filter(is_mixed) {
            let part = Part::new(orbit, classes, moves, others, end)?;
            arrangements = arrangements.checked_mul(part.ranks.count())?;
            twistings = part.radices().try_fold(twistings, u64::checked_mul)?;
            end = part.spots.end;
            parts.push(part);
        }
        arrangements.checked_mul(twistings)?;
        let mut layout = Self {
            twisting: Twisting::of(&parts, twistings, moves.len()).filter(|_| are_plain(moves)),
            parts,
            inverses: moves.iter().map(|shuffle| shuffle.inverse.unwrap_or(Move::NONE)).collect(),
            goals: IndexSet::new(),
            backward: None,
            arrangements,
            twistings,
            fingerprint: model.fingerprint(classes, moves),
        };
        let others = others.iter().map(|goal| layout.spots_of(|point| goal[point].into()));
        layout.goals = [layout.spots_of(|point| point)].into_iter().chain(others).collect();
        Some(layout)
    }

    fn no_spots(&self) -> Spots {
        Spots::from_elem(Spot::default(), self.parts.last().map_or(0, |part| part.spots.end))
    }

    /// The spots of the position that has the colour `at` each point, and the goal's in each orbit.
    #[inline(always)]
    fn spots_of(&self, at: impl Fn(usize) -> usize) -> Spots {
        let mut spots = self.no_spots();
        for Part { orbit, kinds, meanings, .. } in &self.parts {
            let mut found = [0u8; MAX_SLOTS];
            for slot in 0..orbit.pieces {
                if let Some((kind, twist)) =
                    meanings[at(orbit.first + slot * orbit.twists) - orbit.first]
                {
                    let (places, found) =
                        (&kinds[usize::from(kind)].spots, &mut found[usize::from(kind)]);
                    spots[places.start + usize::from(*found)] = Spot { slot: slot as u8, twist };
                    *found += 1;
                }
            }
        }
        spots
    }
}

impl Space {
    #[inline]
    fn arrangement(&self, spots: &[Spot]) -> u64 {
        self.0.parts.iter().fold(0, |rank, part| part.rank_slots(spots, rank))
    }

    #[inline]
    fn twists(&self, spots: &[Spot]) -> u64 {
        self.0.parts.iter().fold(0, |rank, part| part.rank_twists(spots, rank))
    }

    fn spots(&self, mut arrangement: u64, mut twists: u64) -> Spots {
        let mut spots = self.0.no_spots();
        for part in self.0.parts.iter().rev() {
            part.unrank_slots(&mut spots, &mut arrangement);
            part.unrank_twists(&mut spots, &mut twists);
        }
        spots
    }

    /// The class of each of the model's points, where its pieces lie as `spots` says.
    pub(crate) fn colours(&self, classes: &[Point], spots: &[Spot]) -> Vec<Point> {
        let mut colours = classes.to_vec();
        for Part { orbit, kinds, meanings, .. } in &self.0.parts {
            let home = |meaning| {
                meanings.iter().position(|&own| own == meaning).map(|place| orbit.first + place)
            };
            if let Some(commonest) = home(None) {
                colours[orbit.points()].fill(classes[commonest]);
            }
            for (number, kind) in (0..).zip(kinds) {
                for spot in &spots[kind.spots.clone()] {
                    let home =
                        home(Some((number, spot.twist))).expect("each twist of a kind has a class");
                    let head = orbit.first + usize::from(spot.slot) * orbit.twists;
                    (0..orbit.twists)
                        .for_each(|by| colours[head + by] = classes[orbit.turned(home, by)]);
                }
            }
        }
        colours
    }
}

impl Puzzle for Space {
    type State = Spots;
    type Move = Move;

    fn moves(&self, _: &Spots) -> impl Iterator<Item = Move> {
        (0..self.0.inverses.len() as u16).map(Move)
    }

    #[inline]
    fn apply(&self, spots: &Spots, mv: Move) -> Spots {
        let mut moved = Spots::from_slice(spots);
        for part in &self.0.parts {
            let steps = &part.steps[mv.index() * part.orbit.pieces..];
            for kind in &part.kinds {
                let spots = &mut moved[kind.spots.clone()];
                for spot in spots.iter_mut() {
                    let step = steps[usize::from(spot.slot)];
                    let twist =
                        (u32::from(spot.twist) + u32::from(step.twist)) % kind.twists as u32;
                    *spot = Spot { slot: step.slot, twist: twist as u8 };
                }
                if spots.len() > 1 {
                    spots.sort_unstable();
                }
            }
        }
        moved
    }

    fn is_goal(&self, spots: &Spots) -> bool {
        self.0.goals.contains(spots)
    }
}

/// Where a move has no inverse, only [`backward`](Space::backward) leads back.
impl Reversible for Space {
    fn inverse(&self, _: &Spots, mv: Move) -> Move {
        self.0.inverses[mv.index()]
    }
}

impl ListedGoals for Space {
    fn goals(&self) -> impl Iterator<Item = Spots> {
        self.0.goals.iter().cloned()
    }
}

impl Ranked for Space {
    fn rank_count(&self) -> u64 {
        self.0.arrangements * self.0.twistings
    }

    #[inline]
    fn rank(&self, spots: &Spots) -> u64 {
        self.twists(spots) * self.0.arrangements + self.arrangement(spots)
    }

    fn unrank(&self, rank: u64) -> Spots {
        self.spots(rank % self.0.arrangements, rank / self.0.arrangements)
    }

    fn as_blocks(&self) -> Option<AnyBlocks<'_>> {
        self.0.twisting.map(|_| AnyBlocks::new(self))
    }
}

impl Fingerprint for Space {
    fn fingerprint(&self) -> String {
        self.0.fingerprint.clone()
    }
}
