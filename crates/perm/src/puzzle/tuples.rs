//! Numbering the places that some different stickers can reach, by a stabiliser chain.

use std::hash::{Hash, Hasher};

use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point};
use crate::point::Points;
use crate::{Group, GroupError};

/// The most points in the rows of either direction.
const MAX_STORED: usize = 1 << 30;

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
}

impl Tuples {
    /// The numbering for the stickers that are solved at `homes`, and the solved state.
    pub(super) fn new(
        group: &Group,
        homes: &[Point],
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
        Ok((Self { degree, homes: homes.into(), choices, back, forth, starts }, goal))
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
