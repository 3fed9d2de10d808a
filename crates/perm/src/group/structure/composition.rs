//! Composition series.
//!
//! A group that has several orbits, or blocks, is its action on those and the kernel of that. A primitive one that
//! is not perfect is an abelian group on top of its derived subgroup. A perfect primitive one is simple, or has a
//! normal subgroup that random elements soon show; its order and degree say which, by the O'Nan-Scott theorem.

use num_bigint::BigUint;

use super::primes;
use super::projection::Projection;
use super::simple::{Candidate, Lie, SimpleGroup};
use crate::budget::Budget;
use crate::group::blocks::{System, on_blocks};
use crate::group::dice::Dice;
use crate::group::{Giant, Structure, row};
use crate::{Group, GroupError, Perm};

/// Every group on so few points is solvable.
const MOST_SOLVABLE_POINTS: usize = 4;

/// A factor of a series, which is listed from the whole group down.
struct Factor {
    simple: SimpleGroup,
    /// With those of all the later factors they generate its term of the series.
    generators: Vec<Perm>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    /// The factors' generators may then be left out, and their order need not be that of any series.
    Names,
    Series,
}

impl Group {
    /// The simple groups that it is made of, by their orders. Each comes as often as it is a factor of a
    /// [composition series](Self::composition_series).
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// let shuffles = ["(2,3,5,9,8,10,6,11,4,7,12)", "(1,12)(2,11)(3,10)(4,9)(5,8)(6,7)"];
    /// let factors = Group::new(shuffles.map(|text| text.parse().unwrap()))?.composition_factors()?;
    /// assert_eq!(Vec::from_iter(factors.iter().map(|factor| factor.name())), ["M12"]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed, or its points and their blocks are together over [`MAX_DEGREE`](Self::MAX_DEGREE).
    #[doc(alias("DisplayCompositionSeries", "StructureDescription", "IsSimple"))]
    pub fn composition_factors(&self) -> Result<Vec<SimpleGroup>, GroupError> {
        let factors = self.factors(Wanted::Names, &self.budget()?)?;
        let mut simple = Vec::from_iter(factors.into_iter().map(|factor| factor.simple));
        simple.sort_unstable();
        Ok(simple)
    }

    /// Ever smaller subgroups, from the group itself, each with its quotient by the next. That is normal in it,
    /// and after the last comes the trivial group.
    ///
    /// ```
    /// let series = quarterturn::perm::Group::symmetric(4)?.composition_series()?;
    /// let terms = Vec::from_iter(series.iter().map(|(term, factor)| format!("{} {factor}", term.order())));
    /// assert_eq!(terms, ["24 C2", "12 C3", "4 C2", "2 C2"]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`composition_factors`](Self::composition_factors).
    #[doc(alias("CompositionSeries"))]
    pub fn composition_series(&self) -> Result<Vec<(Self, SimpleGroup)>, GroupError> {
        let mut budget = self.budget()?;
        let (mut term, mut series) = (self.trivial(&budget)?, Vec::new());
        for Factor { simple, generators } in
            self.factors(Wanted::Series, &budget)?.into_iter().rev()
        {
            term = term.extended(generators, Some(&term.order * simple.order()), &budget)?;
            budget = budget.holding(term.bytes)?;
            series.push((term.clone(), simple));
        }
        series.reverse();
        Ok(series)
    }

    /// The kernels are taken one after another, so the depth of calls grows only as the degree falls.
    fn factors(&self, wanted: Wanted, budget: &Budget) -> Result<Vec<Factor>, GroupError> {
        let (mut factors, mut rest) = (Vec::new(), self.clone());
        loop {
            budget.spend(rest.degree)?;
            if let Some(last) = rest.plain_factors(wanted, budget)? {
                factors.extend(last);
                return Ok(factors);
            }
            let budget = &budget.holding(rest.bytes)?;
            let mut orbits = rest.orbits_zero_based();
            orbits.retain(|orbit| orbit.len() > 1);
            let projection = if orbits[0].len() < rest.degree {
                // One orbit at a time would take a chain of nearly the whole group for each.
                let half = orbits[..orbits.len().div_ceil(2)].concat();
                Projection::new(&rest, half.as_chunks::<1>().0, budget)?
            } else if let Some(blocks) = rest.minimal_blocks(budget)? {
                if wanted == Wanted::Names && blocks[0].len() <= MOST_SOLVABLE_POINTS {
                    factors.extend(rest.factors_over_small(&blocks, budget)?);
                    return Ok(factors);
                }
                Projection::new(&rest, &blocks, budget)?
            } else {
                rest = rest.below_primitive(&mut factors, wanted, budget)?;
                continue;
            };
            for Factor { simple, generators } in projection.image.factors(wanted, budget)? {
                let lifts = generators
                    .iter()
                    .filter(|_| wanted == Wanted::Series)
                    .map(|it| projection.lift(it));
                factors.push(Factor { simple, generators: lifts.collect() });
            }
            rest = projection.kernel(budget)?;
        }
    }

    /// The names of its factors, where what keeps each of its `blocks` is solvable, and so is known by its order.
    fn factors_over_small(
        &self,
        blocks: &System,
        budget: &Budget,
    ) -> Result<Vec<Factor>, GroupError> {
        let image = Self::build(
            blocks.len(),
            on_blocks(&self.few_generators(), self.degree, blocks),
            None,
            budget,
        )?;
        let mut factors = image.factors(Wanted::Names, &budget.holding(image.bytes)?)?;
        factors.extend(self.cyclic_factors_beyond(&image));
        Ok(factors)
    }

    /// A factor for each prime in its order over that of `smaller`.
    fn cyclic_factors_beyond(&self, smaller: &Self) -> Vec<Factor> {
        let mut primes = self.primes();
        primes.iter_mut().for_each(|(&prime, exponent)| *exponent -= smaller.exponent_of(prime));
        let factor = |prime| Factor { simple: SimpleGroup::cyclic(prime), generators: Vec::new() };
        primes::listed(&primes).map(factor).collect()
    }

    /// Its factors, if they can be read from its order or from how it is held.
    fn plain_factors(
        &self,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Option<Vec<Factor>>, GroupError> {
        let named = |simple| Factor { simple, generators: Vec::new() };
        match &*self.structure {
            _ if self.order == 1u32.into() => Ok(Some(Vec::new())),
            Structure::Giant(giant) if giant.points.len() >= 5 => {
                let swap =
                    Perm::from_cycles_zero_based([&giant.points[..2]]).expect("the points differ");
                let sign = (!giant.even_only)
                    .then(|| Factor { simple: SimpleGroup::cyclic(2), generators: vec![swap] });
                let generators = Giant { even_only: true, ..giant.clone() }.generators();
                let even =
                    Factor { simple: SimpleGroup::alternating(giant.points.len()), generators };
                Ok(Some(sign.into_iter().chain([even]).collect()))
            }
            _ if wanted == Wanted::Series => Ok(None),
            Structure::Subdirect(product) => {
                let mut factors = product.quotient().factors(wanted, budget)?;
                factors.extend(product.factor_sizes().map(SimpleGroup::alternating).map(named));
                Ok(Some(factors))
            }
            _ => {
                // Every simple group that is not cyclic has three primes in its order (Burnside), and 12 or 320
                // divides that (Feit, Thompson and others).
                let primes = self.primes();
                let is_solvable = primes.len() < 3
                    || [12u32, 320].iter().all(|&it| &self.order % it != BigUint::ZERO);
                Ok(is_solvable
                    .then(|| primes::listed(&primes).map(SimpleGroup::cyclic).map(named).collect()))
            }
        }
    }

    /// A smaller normal subgroup of this primitive group. The `factors` above it are added.
    fn below_primitive(
        &self,
        factors: &mut Vec<Factor>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let derived = self.derived(budget)?;
        if derived.order < self.order {
            factors.extend(self.abelian_factors(&derived, wanted, budget)?);
            return Ok(derived);
        } else if let Some(simple) = self.as_simple() {
            factors.push(Factor {
                simple: simple.named(self, budget)?,
                generators: self.few_generators().into(),
            });
            return self.trivial(budget);
        }
        // A normal subgroup is transitive, so the stabiliser of a point covers the quotient by it.
        let (normal, stabiliser) =
            (self.proper_normal_subgroup(budget)?, self.stabiliser(&[0], budget)?);
        if normal.order == self.degree.into() {
            factors.extend(stabiliser.factors(wanted, budget)?);
            return Ok(normal);
        }
        let (mut term, first) = (normal.clone(), factors.len());
        for factor in stabiliser.factors(Wanted::Series, budget)?.into_iter().rev() {
            if !factor.generators.iter().all(|generator| term.contains(generator)) {
                term = term.extended(
                    factor.generators.clone(),
                    Some(&term.order * factor.simple.order()),
                    budget,
                )?;
                factors.insert(first, factor);
            }
        }
        Ok(normal)
    }

    /// The factors between it and its `derived` subgroup, in which any subgroup is normal.
    fn abelian_factors(
        &self,
        derived: &Self,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<Factor>, GroupError> {
        let factor = |prime, generators| Factor { simple: SimpleGroup::cyclic(prime), generators };
        if wanted == Wanted::Names {
            return Ok(self.cyclic_factors_beyond(derived));
        }
        let (mut term, mut factors) = (derived.clone(), Vec::new());
        for generator in self.few_generators().iter() {
            // The powers of the generator, each a prime's power of the one before, down to the identity.
            let mut powers = vec![(generator.clone(), 1)];
            for prime in
                primes::listed(&primes::of_element(&row::from_perm(generator, self.degree)))
            {
                let last = powers.last_mut().expect("it has the generator");
                last.1 = prime;
                let power = last.0.pow(prime as i64);
                powers.push((power, 1));
            }
            for (power, prime) in powers.into_iter().rev() {
                if !term.contains(&power) {
                    term = term.extended(vec![power.clone()], Some(&term.order * prime), budget)?;
                    factors.push(factor(prime, vec![power]));
                }
            }
        }
        factors.reverse();
        Ok(factors)
    }

    /// The simple group that this perfect primitive group is, as far as its order tells, if it is simple.
    ///
    /// On up to 65,536 points any other is affine, or T x T on the elements of T, or a product action on m^r points
    /// with m and r from 5 on. Only the affine ones and some product actions could have a simple group's order, and
    /// their degree is a power of a prime. The simple groups of such a degree are Guralnick's few (1983).
    fn as_simple(&self) -> Option<Candidate> {
        let (candidate, points) =
            (Candidate::of_order(&self.order, &self.primes())?, primes::of_number(self.degree));
        let is_simple = match candidate {
            _ if points.len() > 1 || points.values().eq([&1]) => true,
            Candidate::Alternating(own) => own == self.degree,
            Candidate::Lie { family: Lie::Linear(n), prime, degree } => {
                (0..n).map(|power| BigUint::from(prime).pow(degree * power)).sum::<BigUint>()
                    == self.degree.into()
            }
            Candidate::Lie { family, prime, degree } => {
                (family, prime, degree, self.degree) == (Lie::Unitary(4), 2, 1, 27)
            }
            Candidate::Sporadic(_) => false,
        };
        is_simple.then_some(candidate)
    }

    /// A normal subgroup of this primitive group, which is known not to be simple.
    fn proper_normal_subgroup(&self, budget: &Budget) -> Result<Self, GroupError> {
        // In an affine group, the translation from one point to another commutes with all that fix both. Those that
        // do so are few, so one of them is likely to have a translation among its powers.
        let fixing = self.stabiliser(&[0, 1], budget)?;
        let (commuting, mut dice) =
            (self.commuting_with(&fixing.few_generators(), budget)?, Dice::new(1));
        for source in [&commuting, self].into_iter().cycle() {
            budget.spend(8 * self.degree)?;
            let element = source.random_row(&mut dice);
            for prime in primes::of_element(&element).into_keys() {
                let power =
                    primes::power_of_order(&element, prime).expect("the prime divides its order");
                let (power, other) =
                    (row::to_perm(&power), row::to_perm(&self.random_row(&mut dice)));
                // Translations commute with each other, so only a few other elements are given a closure.
                let is_translation = power.commutator(&power.conjugate(&other)).is_identity();
                if is_translation || dice.below(4) == 0 {
                    let closure = self.closure([power].into_iter(), budget)?;
                    if closure.order < self.order {
                        return Ok(closure);
                    }
                }
            }
        }
        unreachable!("the cycle has no end")
    }
}
