//! Numbering the places that some different stickers can reach, by a stabiliser chain.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};
use crate::point::Points;
use crate::{Group, GroupError};

/// The most points in the rows of either direction.
const MAX_STORED: usize = 1 << 30;

/// How many states are ranked side by side.
pub(super) const LANES: usize = 18;

/// A sticker whose place is not decided by those of the stickers before it.
#[derive(Debug)]
struct Choice {
    /// Which of all the tracked stickers it is.
    sticker: usize,
    options: u64,
    /// What its option is multiplied by in a rank. It saturates.
    weight: u64,
    /// For each place of its orbit, its number and where its row starts in `back` and `forth`.
    places: Vec<Option<(u32, u32)>>,
}

#[derive(Debug)]
pub(super) struct Tuples {
    degree: usize,
    homes: Points,
    choices: Vec<Choice>,
    /// Elements that take each option home and fix the earlier stickers, and their inverses.
    back: Vec<Point>,
    forth: Vec<Point>,
    /// Where the rows of each choice start.
    starts: Vec<usize>,
    /// Whether an element that fixes the tracked stickers fixes all of their orbits. A state is then
    /// one element of the group as it acts on those.
    pub(super) is_regular: bool,
}

impl Tuples {
    /// The numbering for the stickers that are solved at `homes`, and the solved state.
    /// `tracked_places` are all the places of their orbits.
    pub(super) fn new(
        group: &Group,
        homes: &[Point],
        tracked_places: &[Point],
        budget: &Budget,
    ) -> Result<(Self, Points), GroupError> {
        let degree = group.degree();
        let base: Vec<_> = homes.iter().map(|&home| home.into()).collect();
        let chain = group.chain_from(&base, budget)?;
        let levels = chain.levels.iter().take(homes.len()).enumerate();
        let levels: Vec<_> = levels.filter(|(_, level)| level.orbit.len() > 1).collect();
        let rows: usize = levels.iter().map(|(_, level)| level.orbit.len()).sum();
        if rows.saturating_mul(degree) > MAX_STORED {
            return Err(GroupError::ChainTooLarge);
        }
        budget.afford(chain.bytes() + Self::bytes_for(degree, levels.len(), rows * degree))?;
        let [mut back, mut forth] = [(); 2].map(|()| Vec::with_capacity(rows * degree));
        let (mut choices, mut starts) = (Vec::new(), Vec::new());
        for (sticker, level) in levels {
            let mut places = vec![None; degree];
            starts.push(back.len());
            for (number, &point) in level.orbit.iter().enumerate() {
                places[usize::from(point)] = Some((number as u32, back.len() as u32));
                budget.spend(4 * degree)?;
                let way = level.way_back(point);
                forth.extend(row::inverse(&way));
                back.extend(way);
            }
            let weight =
                choices.last().map_or(1, |last: &Choice| last.weight.saturating_mul(last.options));
            choices.push(Choice { sticker, options: level.orbit.len() as u64, weight, places });
        }
        let goal = choices.iter().map(|choice| homes[choice.sticker]).collect();
        let mut fixing =
            chain.levels.iter().skip(homes.len()).take(1).flat_map(|level| &level.generators);
        let is_regular = fixing.all(|generator| {
            tracked_places.iter().all(|&place| generator[usize::from(place)] == place)
        });
        Ok((Self { degree, homes: homes.into(), choices, back, forth, starts, is_regular }, goal))
    }

    /// The memory of `choices` choices with `points` points in the rows of each direction.
    fn bytes_for(degree: usize, choices: usize, points: usize) -> u64 {
        list_bytes::<Option<(u32, u32)>>(choices, degree) + list_bytes::<Point>(2, points)
    }

    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.degree, self.choices.len(), self.back.len())
    }

    pub(super) fn count(&self) -> u64 {
        self.choices.iter().map(|choice| choice.options).fold(1, u64::saturating_mul)
    }

    /// Hashes what the group does to the tracked stickers, whatever generators it was given by:
    /// its choices, and a few elements that depend on nothing else.
    pub(super) fn hash_group(&self, hasher: &mut impl Hasher) {
        for choice in &self.choices {
            (choice.sticker, choice.options).hash(hasher);
        }
        // Each odd factor puts the places in another order. The element is the one that takes each
        // sticker in turn to the last place open to it.
        for factor in [1, 0x9e37, 0x79b9, 0x7f4b] {
            let mut element: Vec<_> = (0..self.degree).map(|place| place as Point).collect();
            for choice in &self.choices {
                let options = choice.places.iter().zip(&element);
                let options = options.filter_map(|(option, &place)| Some((place, (*option)?)));
                let last = options.max_by_key(|(place, _)| place.wrapping_mul(factor));
                let (_, (_, start)) = last.expect("a choice has options");
                let row = &self.forth[start as usize..][..self.degree];
                element = row.iter().map(|&place| element[usize::from(place)]).collect();
            }
            self.homes.iter().for_each(|&home| element[usize::from(home)].hash(hasher));
        }
    }

    /// Takes each sticker home in turn, and tells `visit` the weight and the option of each.
    #[inline(always)]
    fn sift(&self, points: &mut [Point], mut visit: impl FnMut(u64, u32)) -> Option<()> {
        let mut rest = points;
        for choice in &self.choices {
            let (point, later) = rest.split_first_mut()?;
            let (number, start) = (*choice.places.get(usize::from(*point))?)?;
            later
                .iter_mut()
                .for_each(|point| *point = self.back[start as usize + usize::from(*point)]);
            visit(choice.weight, number);
            rest = later;
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn rank(&self, points: &[Point]) -> u64 {
        let (mut rank, mut short, mut long) = (0u64, [0; 12], Vec::new());
        let scratch = short.get_mut(..points.len()).unwrap_or_else(|| {
            long.resize(points.len(), 0);
            &mut long
        });
        scratch.iter_mut().zip(points).for_each(|(copy, &point)| *copy = point);
        self.sift(scratch, |weight, number| {
            rank = rank.wrapping_add(weight.wrapping_mul(number.into()))
        });
        rank
    }

    /// The rank of `points` after each of up to `LANES` moves. Ranking one state is a chain of reads
    /// that wait for each other, so these go through it side by side.
    pub(super) fn ranks_after(&self, points: &[Point], moves: &[Row]) -> [u64; LANES] {
        let moved = |&point: &Point| {
            let mut lanes = [0; LANES];
            lanes.iter_mut().zip(moves).for_each(|(lane, row)| *lane = row[usize::from(point)]);
            lanes
        };
        let mut stickers: SmallVec<[[Point; LANES]; 12]> = points.iter().map(moved).collect();
        let (mut ranks, mut starts, count) = ([0; LANES], [0; LANES], moves.len().min(LANES));
        for (depth, choice) in self.choices.iter().enumerate() {
            for lane in 0..count {
                let option = choice.places[usize::from(stickers[depth][lane])];
                let (number, start) = option.expect("a move leads to a state");
                (ranks[lane], starts[lane]) =
                    (ranks[lane] + choice.weight * u64::from(number), start);
            }
            for later in &mut stickers[depth + 1..] {
                for lane in 0..count {
                    later[lane] = self.back[starts[lane] as usize + usize::from(later[lane])];
                }
            }
        }
        ranks
    }

    /// Applies the element of each choice's `number`, last choice first, to the points from
    /// `first`.
    #[inline]
    fn place(
        &self,
        points: &mut [Point],
        first: impl Fn(usize) -> usize,
        mut number: impl FnMut(&Choice) -> usize,
    ) {
        for (depth, choice) in self.choices.iter().enumerate().rev() {
            let row =
                &self.forth[self.starts[depth] + number(choice) * self.degree..][..self.degree];
            points[first(depth)..].iter_mut().for_each(|point| *point = row[usize::from(*point)]);
        }
    }

    #[inline]
    pub(super) fn unrank(&self, rank: u64) -> Points {
        let mut points: Points =
            self.choices.iter().map(|choice| self.homes[choice.sticker]).collect();
        self.place(
            &mut points,
            |depth| depth,
            |choice| (rank / choice.weight % choice.options) as usize,
        );
        points
    }

    /// The rank of the product of the elements of two ranks.
    pub(super) fn product(&self, first: u64, then: u64) -> u64 {
        let mut points = self.unrank(first);
        self.place(&mut points, |_| 0, |choice| (then / choice.weight % choice.options) as usize);
        self.rank(&points)
    }

    /// The number of cosets of the largest stabiliser in the chain that has at most `len` elements.
    pub(super) fn cosets(&self, len: u64) -> u64 {
        let mut weights = self.choices.iter().map(|choice| choice.weight);
        weights.find(|weight| self.count() / weight <= len).unwrap_or(self.count())
    }

    /// How many choices make that many `cosets`.
    pub(super) fn choices_in(&self, cosets: u64) -> usize {
        self.choices.partition_point(|choice| choice.weight < cosets)
    }

    /// The home of the first sticker that has a choice.
    pub(super) fn first_home(&self) -> usize {
        self.homes[self.choices[0].sticker].into()
    }

    /// Where the element of `rank` takes every point.
    pub(super) fn element(&self, rank: u64) -> Row {
        let mut element: Row = (0..self.degree as Point).collect();
        self.place(&mut element, |_| 0, |choice| (rank / choice.weight % choice.options) as usize);
        element
    }

    /// Where `element` takes the stickers that have a choice.
    pub(super) fn places_in(&self, element: &[Point]) -> Points {
        self.choices.iter().map(|choice| element[usize::from(self.homes[choice.sticker])]).collect()
    }

    /// Changes `element` so that each sticker from choice number `first` on is in the place with the earliest of
    /// the `turns` that is open to it. Returns the rank of the change, over the weight of that choice.
    pub(super) fn sort_from(&self, first: usize, element: &mut [Point], turns: &[Point]) -> u64 {
        let (mut rank, mut weight, mut before) = (0, 1, SmallVec::<[Point; 64]>::new());
        for (choice, &start) in self.choices.iter().zip(&self.starts).skip(first) {
            let home = usize::from(self.homes[choice.sticker]);
            let rows = self.forth[start..].chunks(self.degree).take(choice.options as usize);
            let turn = |row: &[Point]| turns[usize::from(element[usize::from(row[home])])];
            let (number, row) =
                (0..).zip(rows).min_by_key(|(_, row)| turn(row)).expect("it has options");
            before.clear();
            before.extend_from_slice(element);
            element
                .iter_mut()
                .zip(row)
                .for_each(|(place, &home)| *place = before[usize::from(home)]);
            (rank, weight) = (rank + weight * number, weight * choice.options);
        }
        rank
    }

    /// The places of all the tracked stickers, from those of the ones that have a choice.
    pub(super) fn lengthen(&self, points: &[Point]) -> Points {
        let (mut numbers, mut all) = (Vec::new(), self.homes.clone());
        self.sift(&mut points.to_vec(), |_, number| numbers.push(number as usize));
        self.place(&mut all, |_| 0, |_| numbers.pop().expect("a state of the puzzle sifts"));
        all
    }

    /// Whether some element puts the stickers on `points`, which are places.
    pub(super) fn is_reachable(&self, points: &[Point]) -> bool {
        self.sift(&mut Points::from_slice(points), |_, _| ()).is_some()
    }

    /// The reverse of `lengthen`, or `None` if no element puts the stickers there.
    pub(super) fn shorten(&self, all: &[Point]) -> Option<Points> {
        let points: Points = self.choices.iter().map(|choice| all[choice.sticker]).collect();
        (self.is_reachable(&points) && *self.lengthen(&points) == *all).then_some(points)
    }
}
