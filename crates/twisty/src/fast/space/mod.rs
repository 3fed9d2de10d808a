//! Dense ranks for a model in which only some classes of points are told apart.
//!
//! Pieces that look alike are one *kind*. A rank says which slots each kind is in, and how each piece is
//! twisted. The commonest kind of an orbit fills the slots that are left, unless its twists matter.

mod blocks;
mod view;

use std::sync::Arc;

use quarterturn_core::{AnyBlocks, Fingerprint, ListedGoals, Puzzle, Ranked, Reversible};
use smallvec::SmallVec;

use self::blocks::Twisting;
pub(crate) use self::view::View;
use crate::Move;
use crate::model::{Model, Orbit, Point, Shuffle};

/// The slots of an orbit are the bits of a word.
const MAX_SLOTS: usize = 64;

/// The number of ways to choose `k` of `n` slots is at `[n][k]`.
static CHOOSE: [[u64; MAX_SLOTS + 1]; MAX_SLOTS + 1] = {
    let mut table = [[0; MAX_SLOTS + 1]; MAX_SLOTS + 1];
    let mut n = 0;
    while n <= MAX_SLOTS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Where a piece is in its orbit, and how it lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    slot: u8,
    twist: u8,
}

/// A spot for each piece that is followed: kind by kind, and within a kind in order of slot.
pub(crate) type Spots = SmallVec<[Spot; 32]>;

/// An orbit that has something to tell apart.
#[derive(Debug)]
struct Part {
    orbit: Orbit,
    kinds: Vec<Kind>,
    /// Its share of the spots.
    spots: std::ops::Range<usize>,
    /// By point, the kind of the piece and the twist that its class stands for.
    meanings: Vec<Option<(u8, u8)>>,
    /// If every piece has this many twists, those are ranked by slot and not by kind.
    common_twists: Option<usize>,
    /// What those twists add up to, if no move changes that. The last is then left out of the rank.
    twist_sum: Option<usize>,
    /// By move and slot, where a piece goes and how it is twisted further.
    steps: Vec<Spot>,
}

#[derive(Debug)]
struct Kind {
    spots: std::ops::Range<usize>,
    twists: usize,
    /// The ways to choose its slots from those that the earlier kinds have left.
    choices: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Space(Arc<Layout>);

#[derive(Debug)]
struct Layout {
    parts: Vec<Part>,
    inverses: Vec<Move>,
    goal: Spots,
    /// The numbers of arrangements and of ways to twist one.
    arrangements: u64,
    twistings: u64,
    twisting: Option<Twisting>,
    fingerprint: String,
}

impl Part {
    /// The part of `orbit` whose spots begin at `start`, if it has few enough slots.
    fn new(orbit: Orbit, classes: &[Point], moves: &[Shuffle], start: usize) -> Option<Self> {
        let round =
            |point: usize| (0..orbit.twists).map(move |by| classes[orbit.turned(point, by)]);
        let name = |point: usize| round(point).min().expect("a piece has a point");
        let mut counts = indexmap::IndexMap::<Point, usize>::new();
        orbit.heads().for_each(|head| *counts.entry(name(head)).or_default() += 1);
        let twists_of =
            |name: Point| 1 + round(name.into()).skip(1).take_while(|&class| class != name).count();
        let plain = counts.iter().filter(|&(&name, _)| twists_of(name) == 1);
        if let Some((&commonest, _)) = plain.max_by_key(|&(_, count)| count) {
            counts.shift_remove(&commonest);
        }
        if orbit.pieces > MAX_SLOTS {
            return None;
        }

        let (mut kinds, mut meanings, mut end) =
            (Vec::new(), vec![None; orbit.points().len()], start);
        for (number, (&name, &count)) in counts.iter().enumerate() {
            let twists = twists_of(name);
            kinds.push(Kind {
                spots: end..end + count,
                twists,
                choices: CHOOSE[orbit.pieces - (end - start)][count],
            });
            end += count;
            for point in orbit.points() {
                let twist = round(name.into()).position(|class| class == classes[point]);
                meanings[point - orbit.first] = twist
                    .map(|twist| (number as u8, twist as u8))
                    .or(meanings[point - orbit.first]);
            }
        }
        let mut steps = vec![Spot::default(); moves.len() * orbit.pieces];
        for (steps, shuffle) in steps.chunks_mut(orbit.pieces).zip(moves) {
            for (slot, head) in orbit.heads().enumerate() {
                let source = usize::from(shuffle.sources[head]) - orbit.first;
                steps[source / orbit.twists] =
                    Spot { slot: slot as u8, twist: (source % orbit.twists) as u8 };
            }
        }

        let is_common = |&twists: &usize| {
            twists > 1
                && end - start == orbit.pieces
                && kinds.iter().all(|kind| kind.twists == twists)
        };
        let common_twists = kinds.first().map(|kind| kind.twists).filter(is_common);
        let keeps_sum = |&twists: &usize| {
            steps.chunks(orbit.pieces).all(|steps| {
                steps.iter().map(|step| usize::from(step.twist)).sum::<usize>() % twists == 0
            })
        };
        let at_home = orbit
            .heads()
            .filter_map(|head| meanings[head - orbit.first])
            .map(|(_, twist)| usize::from(twist));
        let twist_sum =
            common_twists.filter(keeps_sum).map(|twists| at_home.sum::<usize>() % twists);
        Some(Self { orbit, kinds, spots: start..end, meanings, common_twists, twist_sum, steps })
    }

    /// The radix of each digit that its twists add to a rank.
    fn radices(&self) -> impl Iterator<Item = u64> {
        let all = self.kinds.iter().flat_map(|kind| kind.spots.clone().map(|_| kind.twists as u64));
        all.skip(usize::from(self.twist_sum.is_some()))
    }

    /// Puts the slots of its pieces before the digits of `rank`.
    #[inline]
    fn rank_slots(&self, spots: &[Spot], mut rank: u64) -> u64 {
        let mut taken = 0u64;
        for kind in &self.kinds {
            let (earlier, mut choice) = (taken, 0);
            for (before, spot) in spots[kind.spots.clone()].iter().enumerate() {
                let free_below =
                    u32::from(spot.slot) - (earlier & ((1 << spot.slot) - 1)).count_ones();
                choice += CHOOSE[free_below as usize][before + 1];
                taken |= 1 << spot.slot;
            }
            rank = rank * kind.choices + choice;
        }
        rank
    }

    /// Takes the slots of its pieces from the last digits of `rank`.
    fn unrank_slots(&self, spots: &mut [Spot], rank: &mut u64) {
        let mut choices: SmallVec<[u64; 32]> =
            self.kinds.iter().rev().map(|kind| take_digit(rank, kind.choices)).collect();
        let mut free: SmallVec<[u8; MAX_SLOTS]> = (0..self.orbit.pieces as u8).collect();
        for kind in &self.kinds {
            let (mut choice, mut place) = (choices.pop().expect("each kind has one"), free.len());
            for (before, spot) in spots[kind.spots.clone()].iter_mut().enumerate().rev() {
                place = (0..place)
                    .rev()
                    .find(|&below| CHOOSE[below][before + 1] <= choice)
                    .expect("0 is never more");
                choice -= CHOOSE[place][before + 1];
                spot.slot = free.remove(place);
            }
        }
    }

    #[inline]
    fn rank_twists(&self, spots: &[Spot], rank: u64) -> u64 {
        let Some(twists) = self.common_twists else {
            let of_kind = |rank, kind: &Kind| {
                spots[kind.spots.clone()]
                    .iter()
                    .fold(rank, |rank, spot| rank * kind.twists as u64 + u64::from(spot.twist))
            };
            return self.kinds.iter().fold(rank, of_kind);
        };
        let mut by_slot = [0; MAX_SLOTS];
        spots[self.spots.clone()]
            .iter()
            .for_each(|spot| by_slot[usize::from(spot.slot)] = spot.twist);
        let ranked = &by_slot[..self.orbit.pieces - usize::from(self.twist_sum.is_some())];
        ranked.iter().fold(rank, |rank, &twist| rank * twists as u64 + u64::from(twist))
    }

    fn unrank_twists(&self, spots: &mut [Spot], rank: &mut u64) {
        let Some(twists) = self.common_twists else {
            for kind in self.kinds.iter().rev().filter(|kind| kind.twists > 1) {
                let spots = spots[kind.spots.clone()].iter_mut().rev();
                spots.for_each(|spot| spot.twist = take_digit(rank, kind.twists as u64) as u8);
            }
            return;
        };
        let (mut by_slot, count) =
            ([0; MAX_SLOTS], self.orbit.pieces - usize::from(self.twist_sum.is_some()));
        by_slot[..count]
            .iter_mut()
            .rev()
            .for_each(|twist| *twist = take_digit(rank, twists as u64) as usize);
        if let Some(sum) = self.twist_sum {
            by_slot[count] = (sum + twists - by_slot.iter().sum::<usize>() % twists) % twists;
        }
        spots[self.spots.clone()]
            .iter_mut()
            .for_each(|spot| spot.twist = by_slot[usize::from(spot.slot)] as u8);
    }
}

fn take_digit(rank: &mut u64, radix: u64) -> u64 {
    std::mem::replace(rank, *rank / radix) % radix
}

impl Space {
    /// The space of `model` under `moves`, if it has fewer than 2^64 ranks. `classes` must make whole
    /// pieces alike: if two points are in one class, so are the next points round their pieces.
    pub(crate) fn new(model: &Model, classes: &[Point], moves: &[Shuffle]) -> Option<Self> {
        let (mut parts, mut end) = (Vec::new(), 0);
        let is_mixed =
            |orbit: &&Orbit| orbit.points().any(|point| classes[point] != classes[orbit.first]);
        let (mut arrangements, mut twistings) = (1u64, 1u64);
        for &orbit in model.orbits.iter().filter(is_mixed) {
            let part = Part::new(orbit, classes, moves, end)?;
            arrangements = part
                .kinds
                .iter()
                .try_fold(arrangements, |all, kind| all.checked_mul(kind.choices))?;
            twistings = part.radices().try_fold(twistings, u64::checked_mul)?;
            end = part.spots.end;
            parts.push(part);
        }
        arrangements.checked_mul(twistings)?;
        let mut goal = Spots::from_elem(Spot::default(), end);
        parts.iter().for_each(|part| {
            view::read(part, &mut goal, |slot| part.meanings[slot * part.orbit.twists])
        });
        Some(Self(Arc::new(Layout {
            twisting: Twisting::of(&parts, twistings, moves.len()),
            parts,
            inverses: moves.iter().map(|shuffle| shuffle.inverse).collect(),
            goal,
            arrangements,
            twistings,
            fingerprint: model.fingerprint(classes, moves),
        })))
    }

    #[inline]
    fn arrangement(&self, spots: &[Spot]) -> u64 {
        self.0.parts.iter().fold(0, |rank, part| part.rank_slots(spots, rank))
    }

    #[inline]
    fn twists(&self, spots: &[Spot]) -> u64 {
        self.0.parts.iter().fold(0, |rank, part| part.rank_twists(spots, rank))
    }

    fn spots(&self, mut arrangement: u64, mut twists: u64) -> Spots {
        let mut spots = Spots::from_elem(Spot::default(), self.0.goal.len());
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
        *spots == self.0.goal
    }
}

impl Reversible for Space {
    fn inverse(&self, _: &Spots, mv: Move) -> Move {
        self.0.inverses[mv.index()]
    }
}

impl ListedGoals for Space {
    fn goals(&self) -> impl Iterator<Item = Spots> {
        std::iter::once(self.0.goal.clone())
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
