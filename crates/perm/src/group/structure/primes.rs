//! The primes in the order of a group or of an element.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::Group;
use crate::group::row::{self, Point, Row};

/// The exponent of each prime in a number.
pub(super) type Primes = BTreeMap<usize, u32>;

pub(super) fn of_number(mut number: usize) -> Primes {
    let (mut primes, mut divisor) = (Primes::new(), 2);
    while number > 1 {
        if divisor * divisor > number {
            divisor = number;
        }
        if number.is_multiple_of(divisor) {
            *primes.entry(divisor).or_default() += 1;
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    primes
}

/// Those of the order of `element`.
pub(super) fn of_element(element: &[Point]) -> Primes {
    let mut lengths = row::cycle_lengths(element);
    lengths.sort_unstable();
    lengths.dedup();
    let mut primes = Primes::new();
    for (prime, exponent) in lengths.into_iter().flat_map(|length| of_number(length as usize)) {
        primes.entry(prime).and_modify(|own| *own = exponent.max(*own)).or_insert(exponent);
    }
    primes
}

/// The power of `element` whose order is all of the power of `prime` in its own, and the exponent of that.
pub(super) fn part(element: &[Point], prime: usize) -> (Row, u32) {
    let mut primes = of_element(element);
    let exponent = primes.remove(&prime).unwrap_or(0);
    let raised =
        |power: Row, (other, exponent): (usize, u32)| row::power(&power, other.pow(exponent));
    (primes.into_iter().fold(element.to_vec(), raised), exponent)
}

/// A power of `element` of the order `prime`, if there is one.
pub(super) fn power_of_order(element: &[Point], prime: usize) -> Option<Row> {
    let (part, exponent) = part(element, prime);
    Some(row::power(&part, prime.pow(exponent.checked_sub(1)?)))
}

/// Each prime as often as it divides the number.
pub(super) fn listed(primes: &Primes) -> impl Iterator<Item = usize> {
    primes.iter().flat_map(|(&prime, &exponent)| std::iter::repeat_n(prime, exponent as usize))
}

impl Group {
    /// Those of its order, which is a product of lengths of orbits and so needs no factoring.
    pub(super) fn primes(&self) -> Primes {
        let mut primes = Primes::new();
        for (prime, exponent) in self.structure.radices().into_iter().flat_map(of_number) {
            *primes.entry(prime).or_default() += exponent;
        }
        primes
    }

    /// How often `prime` divides its order.
    pub(super) fn exponent_of(&self, prime: usize) -> u32 {
        let exponent = |mut radix: usize| {
            let mut exponent = 0;
            while radix.is_multiple_of(prime) {
                (radix, exponent) = (radix / prime, exponent + 1);
            }
            exponent
        };
        self.structure.radices().into_iter().map(exponent).sum()
    }

    /// The greatest power of `prime` that divides its order.
    pub(super) fn power_of(&self, prime: usize) -> BigUint {
        BigUint::from(prime).pow(self.exponent_of(prime))
    }
}
