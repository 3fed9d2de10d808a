//! Centralisers, conjugacy and intersections.

use super::backtrack::{Marks, Search};
use super::{Group, GroupError, Structure, check_degree, row};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

impl Group {
    /// The elements that commute with `perm`, which need not be one itself.
    ///
    /// ```
    /// let group = quarterturn::perm::Group::alternating(5)?;
    /// assert_eq!(*group.centraliser(&"(1,2)".parse()?)?.order(), 6u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if `perm` moves a point past [`MAX_DEGREE`](Self::MAX_DEGREE), or a limit is passed.
    #[doc(alias("Centralizer", "centralizer"))]
    pub fn centraliser(&self, perm: &Perm) -> Result<Self, GroupError> {
        self.centraliser_of_all(std::slice::from_ref(perm))
    }

    /// The elements that commute with each of `perms`, such as another group's generators.
    ///
    /// # Errors
    ///
    /// As for [`centraliser`](Self::centraliser).
    #[doc(alias("centralizer_of_all"))]
    pub fn centraliser_of_all(&self, perms: &[Perm]) -> Result<Self, GroupError> {
        self.commuting_with(perms, &self.budget()?)
    }

    pub(super) fn commuting_with(
        &self,
        perms: &[Perm],
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let generators = self.few_generators();
        if perms.iter().all(|perm| generators.iter().all(|own| own * perm == perm * own)) {
            return Ok(self.clone());
        }
        self.search_commuting(perms, budget)?.subgroup(self, budget)
    }

    /// The elements that commute with all the others.
    ///
    /// ```
    /// let centre = quarterturn::perm::Group::dihedral(4)?.centre()?;
    /// assert!(*centre.order() == 2u32.into() && centre.contains(&"(1,3)(2,4)".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    #[doc(alias("center", "Centre", "Center"))]
    pub fn centre(&self) -> Result<Self, GroupError> {
        let mut perms = self.few_generators().into_owned();
        match &*self.structure {
            Structure::Giant(giant) if giant.points.len() > 3 => {
                return self.subgroup(Vec::new(), None, &self.budget()?);
            }
            Structure::Giant(_) | Structure::Subdirect(_) => {}
            // An element that fixes a point seldom fixes many, and so leaves that point few images.
            Structure::Chain(chain) => {
                let fixing =
                    chain.levels.iter().skip(1).take(1).flat_map(|level| &level.generators);
                perms.extend(fixing.take(2).map(|element| row::to_perm(element)));
            }
        }
        self.centraliser_of_all(&perms)
    }

    /// An element `g` for which `g⁻¹ * first * g` is `second`, or `None` if they are not conjugate under
    /// the group. They need not be in it.
    ///
    /// ```
    /// use quarterturn::perm::{Group, Perm};
    ///
    /// let (first, second): (Perm, Perm) = ("(1,2,3)".parse()?, "(1,3,2)".parse()?);
    /// assert_eq!(Group::alternating(4)?.conjugator(&first, &second)?, None);
    /// let by = Group::alternating(5)?.conjugator(&first, &second)?.unwrap();
    /// assert_eq!(first.conjugate(&by), second);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`centraliser`](Self::centraliser).
    #[doc(alias("IsConjugate", "RepresentativeAction"))]
    pub fn conjugator(&self, first: &Perm, second: &Perm) -> Result<Option<Perm>, GroupError> {
        let (budget, degree) = (self.budget()?, self.degree.max(first.degree()));
        // No element moves a point past the degree, so conjugates end alike there.
        if first.cycle_type() != second.cycle_type() || self.degree.max(second.degree()) != degree {
            return Ok(None);
        }
        let search = self.search_commuting(std::slice::from_ref(first), &budget)?;
        let right = Marks::of_perms(degree, vec![row::from_perm(second, degree)]);
        let keeping = self.contains(second).then(|| &right.perms[0]);
        let found = search.transporter(&right, keeping, &budget.holding(search.bytes())?)?;
        Ok(found.map(|element| row::to_perm(&element)))
    }

    /// The elements that are in `other` too. It has this group's degree and limits.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// let even_symmetries = Group::dihedral(4)?.intersection(&Group::alternating(4)?)?;
    /// assert_eq!(*even_symmetries.order(), 4u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    #[doc(alias("Intersection"))]
    pub fn intersection(&self, other: &Self) -> Result<Self, GroupError> {
        self.shared_with(other, &self.budget()?.holding(other.bytes)?)
    }

    pub(super) fn shared_with(&self, other: &Self, budget: &Budget) -> Result<Self, GroupError> {
        if self.is_subgroup_of(other) {
            return Ok(self.clone());
        } else if other.is_subgroup_of(self) {
            return self.subgroup(other.few_generators().into(), Some(other.order.clone()), budget);
        }
        // The search is as deep as the first group's base is long.
        let (first, second) = if self.order <= other.order { (self, other) } else { (other, self) };
        let marks = Marks::of_perms(self.degree.max(other.degree), Vec::new());
        Search::new(first, Some(second), marks, Vec::new(), budget)?.subgroup(self, budget)
    }

    fn search_commuting(&self, perms: &[Perm], budget: &Budget) -> Result<Search, GroupError> {
        let degree = perms.iter().map(Perm::degree).fold(self.degree, usize::max);
        check_degree(degree)?;
        let budget = budget.holding(list_bytes::<row::Point>(perms.len(), degree))?;
        let rows = Vec::from_iter(perms.iter().map(|perm| row::from_perm(perm, degree)));
        // An element commutes with itself.
        let known = match perms {
            [only] if self.contains(only) && !only.is_identity() => rows.clone(),
            _ => Vec::new(),
        };
        Search::new(self, None, Marks::of_perms(degree, rows), known, &budget)
    }
}
