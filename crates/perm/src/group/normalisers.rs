//! Normalisers, and conjugacy of subgroups.

use super::backtrack::{Marks, Search};
use super::{Group, GroupError, row};
use crate::Perm;
use crate::budget::Budget;

impl Group {
    /// The elements that leave `other` as it is when they conjugate it. It need not be a subgroup.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// assert_eq!(*Group::symmetric(7)?.normaliser(&Group::cyclic(7)?)?.order(), 42u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    #[doc(alias("Normalizer", "normalizer"))]
    pub fn normaliser(&self, other: &Self) -> Result<Self, GroupError> {
        self.normalising(other, &self.budget()?.holding(other.bytes)?)
    }

    pub(super) fn normalising(&self, other: &Self, budget: &Budget) -> Result<Self, GroupError> {
        if self.few_generators().iter().all(|generator| other.is_normalised_by(generator)) {
            return Ok(self.clone());
        }
        self.search_conjugating(other, self.degree.max(other.degree), budget)?
            .subgroup(self, budget)
    }

    /// An element `g` for which `g⁻¹ * first * g` is the group `second`, or `None` if they are not conjugate under
    /// this one. They need not be its subgroups.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// let of = |text: &str| Group::new([text.parse().unwrap()]);
    /// let symmetric = Group::symmetric(4)?;
    /// assert!(symmetric.subgroup_conjugator(&of("(1,2,3)")?, &of("(2,4,3)")?)?.is_some());
    /// assert!(symmetric.subgroup_conjugator(&of("(1,2)")?, &of("(1,2)(3,4)")?)?.is_none());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    #[doc(alias("IsConjugate", "RepresentativeAction"))]
    pub fn subgroup_conjugator(
        &self,
        first: &Self,
        second: &Self,
    ) -> Result<Option<Perm>, GroupError> {
        let budget = self.budget()?.holding(first.bytes + second.bytes)?;
        let lengths = |group: &Self| {
            let mut lengths =
                Vec::from_iter(group.orbits_zero_based().iter().map(Vec::len).filter(|&it| it > 1));
            lengths.sort_unstable();
            lengths
        };
        if first.order != second.order || lengths(first) != lengths(second) {
            return Ok(None);
        } else if first.is_subgroup_of(second) {
            return Ok(Some(Perm::identity()));
        }
        let degree = self.degree.max(first.degree).max(second.degree);
        let search = self.search_conjugating(first, degree, &budget)?;
        let found = search.transporter(
            &Marks::of_group(degree, second),
            None,
            &budget.holding(search.bytes())?,
        )?;
        Ok(found.map(|element| row::to_perm(&element)))
    }

    pub(super) fn is_normalised_by(&self, by: &Perm) -> bool {
        self.few_generators().iter().all(|generator| self.contains(&generator.conjugate(by)))
    }

    fn search_conjugating(
        &self,
        other: &Self,
        degree: usize,
        budget: &Budget,
    ) -> Result<Search, GroupError> {
        let generators = other.few_generators();
        let inside = generators.iter().filter(|it| !it.is_identity() && self.contains(it));
        let known = inside.map(|generator| row::from_perm(generator, degree)).collect();
        Search::new(self, None, Marks::of_group(degree, other), known, budget)
    }
}
