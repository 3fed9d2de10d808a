//! The conjugacy classes of a group that is nearly a product of wreath products, as a cube's is.
//!
//! Let each orbit be some pieces that twist, and W the group that may permute and twist the pieces of every orbit
//! freely. Two elements are conjugate in W if their cycles of pieces have the same lengths and twists. The *tally* of an
//! element is its sum of twists and its sign on each orbit. If the group is all of W that has certain tallies, each class
//! of W lies in it or outside, and splits into as many classes as there are tallies that neither the group nor an
//! element of the centraliser accounts for.

use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;

use super::blocks::on_points;
use super::giant::factorial;
use super::{ConjugacyClass, Group, GroupError};
use crate::budget::{Budget, list_bytes};
use crate::{Parity, Perm};

/// With more tallies than this, few of the classes of W would be the group's.
const MOST_TALLIES: usize = 4096;

/// One orbit.
struct Wreath {
    /// The points of each piece, in the order in which a twist takes them round.
    pieces: Vec<Vec<usize>>,
    /// The value of one step of its tally, in the number that holds those of all the orbits.
    unit: usize,
}

/// A cycle of pieces, and the twist that a piece gains on its way round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cycle {
    length: usize,
    twist: usize,
}

/// A class of one orbit's wreath product.
struct Class {
    cycles: Vec<Cycle>,
    size: BigUint,
    tally: usize,
    /// Tallies that generate those of the centraliser, in order.
    commuting: Vec<usize>,
}

impl Wreath {
    /// `None` unless the group twists the smallest blocks of the orbit `points`, or permutes the points like pieces.
    fn new(group: &Group, points: &[usize], budget: &Budget) -> Result<Option<Self>, GroupError> {
        let generators = on_points(&group.few_generators(), group.degree, points);
        let on_orbit = Group::build(points.len(), generators, None, budget)?;
        let Some(blocks) = on_orbit.minimal_blocks(budget)? else {
            return Ok(Some(Self {
                pieces: points.iter().map(|&point| vec![point]).collect(),
                unit: 1,
            }));
        };
        // An element that takes one point of the block to the next must twist it. Its images order the other blocks.
        let (first, chain) = (&blocks[0], on_orbit.chain_from(&blocks[0][..1], budget)?);
        let way_to = |point: usize| {
            super::row::inverse(&chain.levels[0].way_back(point as super::row::Point))
        };
        let twist = way_to(first[1]);
        let round = std::iter::successors(Some(first[0]), |&point| {
            Some(twist[point].into()).filter(|&it| it != first[0])
        });
        let round = Vec::from_iter(round);
        let piece = |block: &Vec<usize>| {
            Vec::from_iter(round.iter().map(|&it| points[usize::from(way_to(block[0])[it])]))
        };
        let wreath = Self { pieces: blocks.iter().map(piece).collect(), unit: 1 };
        let is_twisted = round.len() == first.len()
            && group.few_generators().iter().all(|it| wreath.tally_of(it).is_some());
        Ok(is_twisted.then_some(wreath))
    }

    fn twists(&self) -> usize {
        self.pieces[0].len()
    }

    fn tally(&self, twist: usize, is_odd: bool) -> usize {
        self.unit * (2 * (twist % self.twists()) + usize::from(is_odd))
    }

    /// `None` if `element` does more to a piece than move and twist it.
    fn tally_of(&self, element: &Perm) -> Option<usize> {
        let places = self.pieces.iter().enumerate().flat_map(|(piece, points)| {
            points.iter().enumerate().map(move |(twist, &point)| (point, (piece, twist)))
        });
        let (places, mut twists, mut images): (HashMap<_, _>, _, _) =
            (places.collect(), 0, Vec::new());
        for points in &self.pieces {
            let (piece, twist) = places[&element.image_zero_based(points[0])];
            let arrived = self.pieces[piece].iter().cycle().skip(twist);
            points
                .iter()
                .zip(arrived)
                .all(|(&point, &image)| element.image_zero_based(point) == image)
                .then_some(())?;
            twists += twist;
            images.push(piece as u32);
        }
        Some(
            self.tally(twists, Perm::from_sound_images(images.into_iter()).parity() == Parity::Odd),
        )
    }

    fn order(&self) -> BigUint {
        factorial(self.pieces.len()) * BigUint::from(self.twists()).pow(self.pieces.len() as u32)
    }

    /// Sets `images` on its points to those of an element that has these `cycles`.
    fn lay_out(&self, cycles: &[Cycle], images: &mut [u32]) {
        let mut rest = &self.pieces[..];
        for &Cycle { length, twist } in cycles {
            let own = rest.split_off(..length).expect("the lengths fit the pieces");
            for (place, points) in own.iter().enumerate() {
                let (next, twist) =
                    if place + 1 < length { (&own[place + 1], 0) } else { (&own[0], twist) };
                points
                    .iter()
                    .zip(next.iter().cycle().skip(twist))
                    .for_each(|(&point, &image)| images[point] = image as u32);
            }
        }
    }

    /// All its classes, unless they are over `most`.
    fn classes(&self, most: usize, budget: &Budget) -> Result<Option<Vec<Class>>, GroupError> {
        let (mut classes, mut open, order) =
            (Vec::new(), vec![(Vec::<Cycle>::new(), self.pieces.len())], self.order());
        while let Some((cycles, left)) = open.pop() {
            budget.spend(64)?;
            budget
                .afford(list_bytes::<Cycle>(classes.len() + open.len(), self.pieces.len() + 8))?;
            if left == 0 {
                classes.push(self.class(cycles, &order));
            } else if classes.len() > most {
                return Ok(None);
            } else {
                let all = (1..=left).flat_map(|length| {
                    (0..self.twists()).map(move |twist| Cycle { length, twist })
                });
                let next = all.filter(|cycle| cycles.last().is_none_or(|last| cycle <= last));
                open.extend(
                    next.map(|cycle| ([&cycles[..], &[cycle]].concat(), left - cycle.length)),
                );
            }
        }
        Ok(Some(classes))
    }

    /// The centraliser may go along a cycle, twist all of its pieces, and swap it with one that is like it.
    fn class(&self, cycles: Vec<Cycle>, order: &BigUint) -> Class {
        let (mut centraliser, mut commuting) = (BigUint::from(1u32), Vec::new());
        for alike in cycles.chunk_by(|a, b| a == b) {
            let Cycle { length, twist } = alike[0];
            centraliser *= factorial(alike.len())
                * BigUint::from(length * self.twists()).pow(alike.len() as u32);
            commuting.extend([self.tally(twist, length % 2 == 0), self.tally(length, false)]);
            commuting.extend((alike.len() > 1).then(|| self.tally(0, length % 2 == 1)));
        }
        commuting.sort_unstable();
        commuting.dedup();
        let is_odd = (self.pieces.len() - cycles.len()) % 2 == 1;
        let tally = self.tally(cycles.iter().map(|cycle| cycle.twist).sum(), is_odd);
        Class { cycles, size: order / centraliser, tally, commuting }
    }
}

/// The product of the wreath products of all the orbits.
struct Product {
    wreaths: Vec<Wreath>,
    degree: usize,
    tally_count: usize,
}

impl Product {
    /// The tally of a product of two elements.
    fn sum(&self, a: usize, b: usize) -> usize {
        let own = |wreath: &Wreath| {
            let (a, b) =
                (a / wreath.unit % (2 * wreath.twists()), b / wreath.unit % (2 * wreath.twists()));
            wreath.tally(a / 2 + b / 2, (a + b) % 2 == 1)
        };
        self.wreaths.iter().map(own).sum()
    }

    fn generated(&self, generators: impl Iterator<Item = usize> + Clone) -> HashSet<usize> {
        let (mut all, mut open) = (HashSet::from([0]), vec![0]);
        while let Some(tally) = open.pop() {
            open.extend(
                generators
                    .clone()
                    .map(|other| self.sum(tally, other))
                    .filter(|&sum| all.insert(sum)),
            );
        }
        all
    }

    /// An element for each coset of these tallies.
    fn transversal(&self, tallies: &HashSet<usize>) -> Vec<Perm> {
        let (mut elements, mut reached) = (Vec::new(), HashSet::new());
        for tally in 0..self.tally_count {
            if !reached.contains(&tally) {
                reached.extend(tallies.iter().map(|&other| self.sum(tally, other)));
                let mut images = Vec::from_iter(0..self.degree as u32);
                for wreath in &self.wreaths {
                    let own = tally / wreath.unit % (2 * wreath.twists());
                    wreath.lay_out(&[Cycle { length: 1 + own % 2, twist: own / 2 }], &mut images);
                }
                elements.push(Perm::from_sound_images(images.into_iter()));
            }
        }
        elements
    }
}

impl Group {
    /// Its classes in no particular order, or `None` if it is not such a group.
    pub(crate) fn classes_in_wreaths(
        &self,
        budget: &Budget,
    ) -> Result<Option<Vec<ConjugacyClass>>, GroupError> {
        let mut product = Product { wreaths: Vec::new(), degree: self.degree, tally_count: 1 };
        let mut orbits = self.orbits_zero_based();
        orbits.retain(|orbit| orbit.len() > 1);
        for orbit in &orbits {
            let Some(wreath) = Wreath::new(self, orbit, budget)? else { return Ok(None) };
            let unit = product.tally_count;
            product.tally_count *= 2 * wreath.twists();
            product.wreaths.push(Wreath { unit, ..wreath });
            if product.tally_count > MOST_TALLIES {
                return Ok(None);
            }
        }
        let tally =
            |it: &Perm| product.wreaths.iter().filter_map(|wreath| wreath.tally_of(it)).sum();
        let own = Vec::from_iter(self.few_generators().iter().map(tally));
        let tallies = product.generated(own.iter().copied());
        // The group lies in the part of W that has its tallies, so if their orders agree it is all of that.
        if product.wreaths.iter().map(Wreath::order).product::<BigUint>() * tallies.len()
            != &self.order * product.tally_count
        {
            return Ok(None);
        }
        let too_many = || GroupError::more_than(self.limit, "classes");
        let most = usize::try_from(self.limit)
            .unwrap_or(usize::MAX)
            .saturating_mul(product.tally_count / tallies.len());
        let mut lists = Vec::new();
        for wreath in &product.wreaths {
            lists.push(wreath.classes(most, budget)?.ok_or_else(too_many)?);
        }
        let count = lists.iter().try_fold(1usize, |count, list| count.checked_mul(list.len()));
        let count = count.filter(|&count| count <= most).ok_or_else(too_many)?;

        let (mut classes, mut splits) = (Vec::new(), HashMap::new());
        for mut number in 0..count {
            budget.spend(16)?;
            let mut next = |list: &Vec<Class>| {
                let digit = number % list.len();
                number /= list.len();
                digit
            };
            let parts =
                smallvec::SmallVec::<[_; 4]>::from_iter(lists.iter().map(|list| &list[next(list)]));
            if !tallies.contains(&parts.iter().map(|part| part.tally).sum()) {
                continue;
            }
            let commuting = Vec::from_iter(parts.iter().flat_map(|part| &part.commuting).copied());
            let conjugators =
                splits.entry(commuting).or_insert_with_key(|commuting: &Vec<usize>| {
                    product.transversal(&product.generated(commuting.iter().chain(&own).copied()))
                });
            let mut images = Vec::from_iter(0..self.degree as u32);
            product
                .wreaths
                .iter()
                .zip(&parts)
                .for_each(|(wreath, part)| wreath.lay_out(&part.cycles, &mut images));
            let element = Perm::from_sound_images(images.into_iter());
            let size = parts.iter().map(|part| &part.size).product::<BigUint>() / conjugators.len();
            classes.extend(conjugators.iter().map(|by| ConjugacyClass {
                representative: element.conjugate(by),
                size: size.clone(),
            }));
            self.check_growing(classes.len(), "classes")?;
            budget.afford(list_bytes::<u32>(classes.len(), self.degree + 32))?;
        }
        Ok(Some(classes))
    }
}
