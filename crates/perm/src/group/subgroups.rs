//! Stabilisers, cosets, normal closures and the derived series.

use std::collections::HashSet;

use num_bigint::BigUint;

use super::{Chain, Giant, Group, GroupError, Structure, row};
use crate::{Parity, Perm};

impl Group {
    /// Whether all of its elements are in `other`.
    pub fn is_subgroup_of(&self, other: &Self) -> bool {
        self.generators.iter().all(|generator| other.contains(generator))
    }

    /// Whether it is a subgroup of `other` that conjugation by `other` leaves as it is.
    pub fn is_normal_in(&self, other: &Self) -> bool {
        let keeps =
            |by| self.generators.iter().all(|generator| self.contains(&generator.conjugate(by)));
        self.is_subgroup_of(other) && other.generators.iter().all(keeps)
    }

    /// Its number of cosets in `other`, or `None` if it is not a subgroup.
    pub fn index_in(&self, other: &Self) -> Option<BigUint> {
        self.is_subgroup_of(other).then(|| &other.order / &self.order)
    }

    /// One element `g` of each right coset `subgroup * g`, with the identity first.
    ///
    /// ```
    /// use quarterturn_perm::Group;
    ///
    /// let (all, square) = (Group::symmetric(4)?, Group::dihedral(4)?);
    /// assert_eq!(all.right_transversal(&square)?.len(), 3);
    /// # Ok::<(), quarterturn_perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if it is not a subgroup, or the index is over the limit.
    pub fn right_transversal(&self, subgroup: &Self) -> Result<Vec<Perm>, GroupError> {
        self.check_members(&subgroup.generators)?;
        self.check_limit(&self.order / &subgroup.order, "cosets")?;
        let mut transversal = vec![Perm::identity()];
        let (mut seen, mut next) = (HashSet::from([subgroup.least_in_coset(&transversal[0])]), 0);
        while let Some(element) = transversal.get(next).cloned() {
            let neighbours = self.generators.iter().map(|generator| &element * generator);
            transversal.extend(
                neighbours.filter(|neighbour| seen.insert(subgroup.least_in_coset(neighbour))),
            );
            next += 1;
        }
        Ok(transversal)
    }

    /// The member of the right coset of `perm` that has the least images of the base points.
    fn least_in_coset(&self, perm: &Perm) -> Perm {
        match &*self.structure {
            Structure::Giant(giant) => giant.least_in_coset(perm),
            Structure::Chain(chain) => chain.levels.iter().fold(perm.clone(), |perm, level| {
                let image = |&point: &row::Point| perm.image_zero_based(point.into());
                let least = level.orbit.iter().copied().min_by_key(image).unwrap_or(0);
                row::to_perm(&level.way_back(least)).inverse() * perm
            }),
        }
    }

    fn check_members(&self, perms: &[Perm]) -> Result<(), GroupError> {
        perms
            .iter()
            .find(|perm| !self.contains(perm))
            .map_or(Ok(()), |perm| Err(GroupError::NotAMember(perm.clone())))
    }

    pub(super) fn subgroup(&self, generators: Vec<Perm>) -> Result<Self, GroupError> {
        Ok(Self::with_degree(self.degree, generators)?.with_limit(self.limit))
    }

    /// A new chain, whose base begins with `prefix`.
    pub(crate) fn chain_from(&self, prefix: &[usize]) -> Result<Chain, GroupError> {
        Chain::new(
            self.degree,
            self.generators.iter().map(|g| row::from_perm(g, self.degree)),
            prefix,
            Some(&self.order),
        )
    }

    /// The group of one level of `chain`, which moves only points of this group.
    pub(super) fn subgroup_at(&self, chain: &Chain, depth: usize) -> Result<Self, GroupError> {
        let rows = chain.levels.get(depth).into_iter().flat_map(|level| &level.generators);
        let generators = rows.map(|generator| row::to_perm(generator)).collect();
        let order = chain.levels.iter().skip(depth).map(|level| level.orbit.len()).product();
        Ok(Self::build(self.degree, generators, Some(order))?.with_limit(self.limit))
    }

    fn giant_subgroup(&self, giant: Giant) -> Self {
        Self::assemble(self.degree, giant.generators(), Structure::Giant(giant))
            .with_limit(self.limit)
    }

    /// The elements that fix each of `points`, counting from 0.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a point is outside the degree, or the new chain is too large.
    pub fn stabiliser_zero_based(&self, points: &[usize]) -> Result<Self, GroupError> {
        if let Some(point) = points.iter().find(|&&point| point >= self.degree) {
            return Err(GroupError::OutsideDegree {
                needed: point.saturating_add(1),
                degree: self.degree,
            });
        }
        let fixed: HashSet<_> = points.iter().copied().collect();
        if let Structure::Giant(giant) = &*self.structure {
            let points =
                giant.points.iter().copied().filter(|point| !fixed.contains(point)).collect();
            return Ok(self.giant_subgroup(Giant { points, ..*giant }));
        }
        let mut prefix: Vec<_> = fixed.into_iter().collect();
        prefix.sort_unstable();
        self.subgroup_at(&self.chain_from(&prefix)?, prefix.len())
    }

    /// The elements that fix each of `points`, counting from 1.
    ///
    /// # Errors
    ///
    /// As for [`stabiliser_zero_based`](Self::stabiliser_zero_based), and if a point is 0.
    pub fn stabiliser_one_based(&self, points: &[usize]) -> Result<Self, GroupError> {
        let points: Option<Vec<_>> = points.iter().map(|point| point.checked_sub(1)).collect();
        self.stabiliser_zero_based(&points.ok_or(GroupError::PointZero)?)
    }

    /// The least normal subgroup that holds `elements`.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if one of them is not in the group, or the new chain is too large.
    pub fn normal_closure(
        &self,
        elements: impl IntoIterator<Item = Perm>,
    ) -> Result<Self, GroupError> {
        let mut pending: Vec<_> =
            elements.into_iter().filter(|element| !element.is_identity()).collect();
        self.check_members(&pending)?;
        match &*self.structure {
            // The alternating group is simple from five points on.
            Structure::Giant(giant) if giant.points.len() >= 5 && !pending.is_empty() => {
                let even_only = pending.iter().all(|element| element.parity() == Parity::Even);
                return Ok(self.giant_subgroup(Giant { points: giant.points.clone(), even_only }));
            }
            _ => {}
        }
        let (mut chain, mut generators) = (Chain::trivial(self.degree), Vec::new());
        while let Some(element) = pending.pop() {
            if chain.add(row::from_perm(&element, self.degree))? {
                pending.extend(self.generators.iter().map(|by| element.conjugate(by)));
                generators.push(element);
            }
        }
        self.subgroup(generators)
    }

    /// The subgroup that its commutators generate.
    ///
    /// # Errors
    ///
    /// [`GroupError::ChainTooLarge`] if the new chain is.
    pub fn derived_subgroup(&self) -> Result<Self, GroupError> {
        self.normal_closure(self.generator_pairs().map(|(a, b)| a.commutator(b)))
    }

    /// The group, its derived subgroup, and so on for as long as they get smaller.
    ///
    /// ```
    /// let series = quarterturn_perm::Group::symmetric(4)?.derived_series()?;
    /// let orders: Vec<_> = series.iter().map(|group| group.order().to_string()).collect();
    /// assert_eq!(orders, ["24", "12", "4", "1"]);
    /// # Ok::<(), quarterturn_perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`derived_subgroup`](Self::derived_subgroup).
    pub fn derived_series(&self) -> Result<Vec<Self>, GroupError> {
        let (mut series, mut last) = (Vec::new(), self.clone());
        loop {
            let derived = last.derived_subgroup()?;
            let is_stable = derived.order == last.order;
            series.push(std::mem::replace(&mut last, derived));
            if is_stable {
                return Ok(series);
            }
        }
    }

    /// Whether its derived series ends in the trivial group.
    ///
    /// # Errors
    ///
    /// As for [`derived_subgroup`](Self::derived_subgroup).
    pub fn is_solvable(&self) -> Result<bool, GroupError> {
        Ok(self.derived_series()?.iter().any(|group| group.order == 1u32.into()))
    }
}
