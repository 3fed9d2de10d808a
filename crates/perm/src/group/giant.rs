//! Symmetric and alternating groups, which need no chain.

use num_bigint::BigUint;
use quarterturn_core::control::Stopped;
use rand::Rng;
use rand::seq::SliceRandom;

use super::dice::Dice;
use super::mixer::Mixer;
use super::row::{self, Point};
use crate::budget::{Budget, list_bytes};
use crate::{Parity, Perm};

/// All the permutations of some points, or all the even ones.
#[derive(Clone)]
pub(crate) struct Giant {
    /// In order.
    pub(crate) points: Vec<usize>,
    pub(crate) even_only: bool,
}

pub(crate) fn factorial(n: usize) -> BigUint {
    product(&Vec::from_iter(2..=n))
}

/// A long list is halved, since one factor at a time would take quadratic time.
pub(super) fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 256 {
        // No factor is over 2^16, and three at a time fit a word.
        let in_a_word = |few: &[usize]| few.iter().map(|&factor| factor as u64).product::<u64>();
        return factors.chunks(3).map(in_a_word).product();
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product(low) * product(high)
}

pub(super) fn is_prime(n: usize) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
}

/// Whether a cycle of this `length` proves that a transitive group on `n` points holds the
/// alternating group. A power of its element is a lone cycle, too long for any block, and Jordan's
/// theorem says the rest of a primitive group with a cycle of prime length below `n - 2`.
pub(super) fn is_jordan_cycle(length: usize, n: usize) -> bool {
    n / 2 < length && length + 2 < n && is_prime(length)
}

impl Giant {
    /// The least giant that holds `generators`, which move exactly `points`.
    pub(super) fn around(generators: &[Perm], points: Vec<usize>) -> Self {
        Self {
            points,
            even_only: generators.iter().all(|generator| generator.parity() == Parity::Even),
        }
    }

    /// Looks for proof that `generators`, which are transitive on the `n` points, generate all of
    /// it: an element with a cycle that [`is_jordan_cycle`].
    pub(super) fn is_generated_by(
        &self,
        generators: &[Perm],
        degree: usize,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let n = self.points.len();
        budget.afford(list_bytes::<Point>(generators.len(), degree))?;
        let rows = generators.iter().map(|generator| row::from_perm(generator, degree));
        let mut mixer = Mixer::new(rows.collect(), Dice::new(1));
        let (warm, mut has_long_cycles) = (mixer.warming_steps(), false);
        for round in 0..warm + n.min(400) {
            // In a giant, half of all points lie on long cycles.
            if round == warm + 4 * n.ilog2() as usize && !has_long_cycles {
                break;
            }
            budget.spend(3 * degree)?;
            let (first, walk) = (*mixer.dice.pick(&self.points) as Point, mixer.next());
            // Following a cycle takes longer than a product, and the first elements are too like the generators.
            if round < warm / 4 {
                continue;
            }
            let cycle = std::iter::successors(Some(first), |&point| {
                Some(walk[usize::from(point)]).filter(|&next| next != first)
            });
            let length = cycle.count();
            has_long_cycles |= n / 2 < length;
            if is_jordan_cycle(length, n) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn halves(&self) -> bool {
        self.even_only && self.points.len() > 1
    }

    pub(super) fn order(&self) -> BigUint {
        factorial(self.points.len()) >> u8::from(self.halves())
    }

    pub(super) fn contains(&self, perm: &Perm) -> bool {
        let is_inside = |point| {
            perm.image_zero_based(point) == point || self.points.binary_search(&point).is_ok()
        };
        (0..perm.degree()).all(is_inside) && !(self.even_only && perm.parity() == Parity::Odd)
    }

    pub(super) fn generators(&self) -> Vec<Perm> {
        let (points, shortest) = (&self.points[..], 2 + usize::from(self.even_only));
        if points.len() < shortest {
            return Vec::new();
        }
        let long = &points[usize::from(self.even_only && points.len() % 2 == 0)..];
        [&points[..shortest], long]
            .iter()
            .filter_map(|cycle| Perm::from_cycles_zero_based([cycle]).ok())
            .collect()
    }

    /// The member that sends the points to `images`, or with the last two exchanged if it must.
    fn member(&self, mut images: Vec<usize>) -> Perm {
        let perm = |images: &[usize]| {
            let mut all: Vec<_> = (0..self.points.last().map_or(0, |last| last + 1)).collect();
            self.points.iter().zip(images).for_each(|(&point, &image)| all[point] = image);
            Perm::from_sound_images(all.into_iter().map(|image| image as u32))
        };
        if self.halves() && perm(&images).parity() == Parity::Odd {
            images.swap(self.points.len() - 2, self.points.len() - 1);
        }
        perm(&images)
    }

    pub(super) fn random(&self, rng: &mut impl Rng) -> Perm {
        let mut images = self.points.clone();
        images.shuffle(rng);
        self.member(images)
    }

    /// The number of choices for each point's image in turn, as a chain's orbits would give them.
    pub(super) fn radices(&self) -> Vec<usize> {
        (2 + usize::from(self.even_only)..=self.points.len()).rev().collect()
    }

    /// The choices that make a member: its Lehmer code.
    pub(super) fn digits(&self, member: &Perm) -> Vec<usize> {
        let mut unused = self.points.clone();
        let digit = |&point: &usize| {
            let digit = unused.partition_point(|&image| image < member.image_zero_based(point));
            unused.remove(digit);
            digit
        };
        self.points.iter().map(digit).take(self.radices().len()).collect()
    }

    pub(super) fn element(&self, digits: &[usize]) -> Perm {
        let mut unused = self.points.clone();
        let mut images: Vec<_> = digits.iter().map(|&digit| unused.remove(digit)).collect();
        images.append(&mut unused);
        self.member(images)
    }

    /// The same member of the right coset of `perm`, whichever member `perm` is.
    pub(super) fn least_in_coset(&self, perm: &Perm) -> Perm {
        let mut sorted = self.points.clone();
        sorted.sort_by_key(|&point| perm.image_zero_based(point));
        self.member(sorted) * perm
    }
}
