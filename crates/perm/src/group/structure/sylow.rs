//! Sylow subgroups, by cutting the group down to a smaller one that still holds one.
//!
//! That is the stabiliser of a point, the preimage of a Sylow subgroup of an action, or the centraliser of an element
//! (Butler and Cannon, 1991). Every step is checked by its order, so chance decides only how many there are.

use super::primes;
use super::projection::Projection;
use crate::budget::{Budget, list_bytes};
use crate::group::dice::Dice;
use crate::group::giant::is_prime;
use crate::group::{Giant, Structure, blocks, row};
use crate::{Group, GroupError, Parity, Perm};

/// Random elements are tried this many times for a centraliser that holds a Sylow subgroup, and then those of the centre
/// of the best subgroup so far this many, before a normaliser is searched for.
const FIRST_TRIES: usize = 3;
const CENTRAL_TRIES: usize = 12;

impl Group {
    /// A largest subgroup whose order is a power of `prime`. All such are conjugate.
    ///
    /// ```
    /// assert_eq!(*quarterturn::perm::Group::symmetric(6)?.sylow_subgroup(2)?.order(), 16u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if `prime` is none, or as for [`composition_factors`](Self::composition_factors).
    #[doc(alias("SylowSubgroup"))]
    pub fn sylow_subgroup(&self, prime: u32) -> Result<Self, GroupError> {
        if !is_prime(prime as usize) {
            return Err(GroupError::NotAPrime(prime));
        }
        self.sylow(prime as usize, &self.budget()?)
    }

    pub(super) fn sylow(&self, prime: usize, budget: &Budget) -> Result<Self, GroupError> {
        let (mut group, order, mut dice) = (self.clone(), self.power_of(prime), Dice::new(1));
        while group.order != order {
            let budget = &budget.holding(group.bytes)?;
            group = match (&*group.structure, group.exponent_of(prime)) {
                (_, 0) => group.trivial(budget)?,
                (Structure::Giant(giant), _) => {
                    group.subgroup(of_giant(giant, prime, budget)?, Some(order.clone()), budget)?
                }
                (_, 1) => group.subgroup(
                    vec![group.element_of_order(prime, &mut dice, budget)?],
                    Some(order.clone()),
                    budget,
                )?,
                _ => match group.smaller_by_action(prime, budget)? {
                    Some(smaller) => smaller,
                    None => group.sylow_by_centralisers(prime, &mut dice, budget)?,
                },
            };
        }
        Ok(group)
    }

    fn element_of_order(
        &self,
        prime: usize,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Perm, GroupError> {
        loop {
            budget.spend(8 * self.degree)?;
            if let Some(element) = primes::power_of_order(&self.random_row(dice), prime) {
                return Ok(row::to_perm(&element));
            }
        }
    }

    /// The elements that act on `cells` as a Sylow subgroup of that action does.
    fn over_sylow_of(
        &self,
        cells: &[impl AsRef<[usize]>],
        prime: usize,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let projection = Projection::new(self, cells, budget)?;
        projection.preimage(&projection.image.sylow(prime, budget)?, budget)
    }

    /// A smaller group that holds a Sylow subgroup, if its orbits or its blocks give one.
    fn smaller_by_action(&self, prime: usize, budget: &Budget) -> Result<Option<Self>, GroupError> {
        let mut orbits = self.orbits_zero_based();
        orbits.retain(|orbit| orbit.len() > 1);
        if orbits.iter().any(|orbit| orbit.len() % prime != 0) {
            return self.fixing_what_a_sylow_subgroup_does(prime, budget).map(Some);
        } else if orbits[0].len() < self.degree {
            let on_orbit =
                |group: Self, orbit: &Vec<usize>| match group.order == group.power_of(prime) {
                    true => Ok(group),
                    false => group.over_sylow_of(orbit.as_chunks::<1>().0, prime, budget),
                };
            return orbits.iter().try_fold(self.clone(), on_orbit).map(Some);
        }
        let smaller =
            self.minimal_blocks(budget)?.map(|blocks| self.over_sylow_of(&blocks, prime, budget));
        Ok(smaller.transpose()?.filter(|smaller| smaller.order < self.order))
    }

    /// The stabiliser of a point whose orbit `prime` does not divide has all of its power. This fixes one such point
    /// after another, while there are any.
    fn fixing_what_a_sylow_subgroup_does(
        &self,
        prime: usize,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        self.fixing(budget, |names| {
            let mut lengths = vec![0; names.len()];
            names.iter().for_each(|&name| lengths[usize::from(name)] += 1);
            lengths.iter().position(|&length| length > 1 && length % prime != 0)
        })
    }

    /// The centre of a Sylow subgroup has an element of order `prime`, whose centraliser holds that subgroup. The
    /// same element is in the centre of every Sylow subgroup of any centraliser within.
    fn sylow_by_centralisers(
        &self,
        prime: usize,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let exponent = self.exponent_of(prime);
        // The element of `source`, of so many, whose centraliser has the greatest power, and that centraliser.
        let best_of = |source: &Self, tries: usize, dice: &mut Dice| {
            let mut best = None::<(Perm, Self)>;
            for _ in 0..tries {
                let element = source.element_of_order(prime, dice, budget)?;
                let centraliser = self.commuting_with(std::slice::from_ref(&element), budget)?;
                if best
                    .as_ref()
                    .is_none_or(|(_, own)| own.exponent_of(prime) < centraliser.exponent_of(prime))
                {
                    best = Some((element, centraliser));
                }
                if best.as_ref().is_some_and(|(_, own)| own.exponent_of(prime) == exponent) {
                    break;
                }
            }
            Ok::<_, GroupError>(best.expect("it has tried"))
        };
        // What keeps each cycle of a central element is a group of such cycles, so it is in every Sylow subgroup.
        let within = |(element, centraliser): (Perm, Self)| {
            centraliser.over_sylow_of(&blocks::orbits(self.degree, &[element]), prime, budget)
        };
        let mut found = within(best_of(self, FIRST_TRIES, dice)?)?;
        while found.exponent_of(prime) < exponent {
            let best = best_of(
                &found.commuting_with(&found.few_generators(), budget)?,
                CENTRAL_TRIES,
                dice,
            )?;
            found = match best.1.exponent_of(prime) > found.exponent_of(prime) {
                true => within(best)?,
                false => self.larger_than(&found, prime, dice, budget)?,
            };
        }
        Ok(found)
    }

    /// A larger subgroup than `found`, whose order is also a power of `prime`. Its normaliser has one, unless it is a Sylow
    /// subgroup.
    fn larger_than(
        &self,
        found: &Self,
        prime: usize,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let normaliser = self.normalising(found, budget)?;
        loop {
            budget.spend(8 * self.degree)?;
            let element = row::to_perm(&primes::part(&normaliser.random_row(dice), prime).0);
            if !found.contains(&element) {
                return found.extended(vec![element], None, budget);
            }
        }
    }
}

/// Generators of a Sylow subgroup. The points are dealt into runs whose lengths are powers of `prime`. In each, a
/// generator cycles the first `prime` points, the next the first `prime` runs of that many, and so on.
fn of_giant(giant: &Giant, prime: usize, budget: &Budget) -> Result<Vec<Perm>, GroupError> {
    let (mut rest, mut generators) = (&giant.points[..], Vec::new());
    while rest.len() >= prime {
        let height = rest.len().ilog(prime);
        let run = rest.split_off(..prime.pow(height)).expect("the power is within the length");
        budget.afford(list_bytes::<u32>(
            2 * (generators.len() + height as usize),
            giant.points.len(),
        ))?;
        for width in (0..height).map(|level| prime.pow(level)) {
            let cycles = (0..width)
                .map(|first| Vec::from_iter((0..prime).map(|it| run[first + it * width])));
            generators.push(Perm::from_cycles_zero_based(cycles).expect("the cycles are disjoint"));
        }
    }
    let Some(swap) = generators.first().filter(|_| giant.even_only && prime == 2) else {
        return Ok(generators);
    };
    // Schreier's generators of the even half.
    let even = |it: &Perm| {
        if it.parity() == Parity::Even {
            [it.clone(), it.conjugate(swap)]
        } else {
            [it * swap, swap * it]
        }
    };
    Ok(generators.iter().flat_map(even).collect())
}
