//! Numbering, listing and drawing a group's elements.

use num_bigint::BigUint;
use num_integer::Integer;
use rand::Rng;

use super::chain::Descent;
use super::dice::Dice;
use super::row::{self, Point, Row};
use super::{Group, GroupError, Structure};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

impl Group {
    /// Every element, lazily and in the order of their ranks.
    ///
    /// ```
    /// let group = quarterturn::perm::Group::dihedral(5)?;
    /// for (rank, element) in (0u32..).zip(group.elements()) {
    ///     assert_eq!(group.rank(&element), Some(rank.into()));
    ///     assert_eq!(group.unrank(rank), Some(element));
    /// }
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    #[doc(alias("Enumerator", "Elements"))]
    pub fn elements(&self) -> impl Iterator<Item = Perm> {
        let radices = self.structure.radices();
        let counter = std::iter::successors(Some(vec![0; radices.len()]), move |digits| {
            let last = (0..digits.len()).rfind(|&place| digits[place] + 1 < radices[place])?;
            Some([&digits[..last], &[digits[last] + 1], &vec![0; digits.len() - last - 1]].concat())
        });
        counter.map(|digits| self.structure.element(&digits))
    }

    /// The number of `perm` among the elements, from 0 for the identity, or `None` if it is not
    /// one. The numbering depends on the generators, and may change between versions.
    pub fn rank(&self, perm: &Perm) -> Option<BigUint> {
        if !self.contains(perm) {
            return None;
        }
        let digits = self.structure.digits(perm);
        let pairs = self.structure.radices().into_iter().zip(digits);
        Some(pairs.fold(BigUint::ZERO, |rank, (radix, digit)| rank * radix + digit))
    }

    /// The element with that [`rank`](Self::rank), or `None` if it is not below the order.
    pub fn unrank(&self, rank: impl Into<BigUint>) -> Option<Perm> {
        let mut rest = Some(rank.into()).filter(|rank| *rank < self.order)?;
        let mut digits = self.structure.radices();
        for digit in digits.iter_mut().rev() {
            let (quotient, remainder) = rest.div_rem(&(*digit).into());
            (rest, *digit) = (quotient, remainder.try_into().ok()?);
        }
        Some(self.structure.element(&digits))
    }

    /// As [`random`](Self::random), for the crate's own use.
    pub(super) fn random_row(&self, dice: &mut Dice) -> Row {
        if let Structure::Chain(chain) = &*self.structure {
            return chain.random_from(0, dice);
        }
        let digits =
            Vec::from_iter(self.structure.radices().into_iter().map(|radix| dice.below(radix)));
        row::from_perm(&self.structure.element(&digits), self.degree)
    }

    /// Random elements on `degree` points, enough for this `attempt` at a [`Descent`].
    pub(super) fn random_pool(
        &self,
        degree: usize,
        attempt: u32,
        dice: &mut Dice,
        budget: &Budget,
    ) -> Result<Vec<Row>, GroupError> {
        let levels = self.structure.radices().len();
        let width = Descent::width(levels, attempt);
        budget.afford(list_bytes::<Point>(width, degree))?;
        let draw = |_| {
            budget.spend(degree * (levels + 1))?;
            let mut element = self.random_row(dice);
            element.extend((self.degree..degree).map(|point| point as Point));
            Ok(element)
        };
        (0..width).map(draw).collect()
    }

    /// An element, each with the same chance.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        match &*self.structure {
            Structure::Giant(giant) => giant.random(rng),
            other => other.element(
                &other
                    .radices()
                    .iter()
                    .map(|&radix| rng.random_range(0..radix))
                    .collect::<Vec<_>>(),
            ),
        }
    }
}
