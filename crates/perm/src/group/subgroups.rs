//! Stabilisers, cosets, normal closures and the derived series.

use std::collections::HashSet;

use num_bigint::BigUint;

use super::chain::{Descent, Draft, Style};
use super::dice::Dice;
use super::orbits::orbit_names;
use super::{Chain, Giant, Group, GroupError, Structure, check_degree, pairs, row};
use crate::budget::{Budget, list_bytes};
use crate::{Parity, Perm};

impl Group {
    /// Whether all of its elements are in `other`.
    #[doc(alias("IsSubgroup"))]
    pub fn is_subgroup_of(&self, other: &Self) -> bool {
        self.few_generators().iter().all(|generator| other.contains(generator))
    }

    /// Whether it is a subgroup of `other` that conjugation by `other` leaves as it is.
    #[doc(alias("IsNormal"))]
    pub fn is_normal_in(&self, other: &Self) -> bool {
        self.is_subgroup_of(other)
            && other.few_generators().iter().all(|by| self.is_normalised_by(by))
    }

    /// Its number of cosets in `other`, or `None` if it is not a subgroup.
    #[doc(alias("Index"))]
    pub fn index_in(&self, other: &Self) -> Option<BigUint> {
        self.is_subgroup_of(other).then(|| &other.order / &self.order)
    }

    /// One element `g` of each right coset `subgroup * g`, with the identity first.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// let (all, square) = (Group::symmetric(4)?, Group::dihedral(4)?);
    /// assert_eq!(all.right_transversal(&square)?.len(), 3);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if it is not a subgroup, the index is over the [`limit`](Self::limit), or it
    /// runs out of time or memory.
    #[doc(alias("RightTransversal", "cosets"))]
    pub fn right_transversal(&self, subgroup: &Self) -> Result<Vec<Perm>, GroupError> {
        subgroup.few_generators().iter().try_for_each(|generator| self.check_member(generator))?;
        self.check_limit(&self.order / &subgroup.order, "cosets")?;
        let (budget, generators) = (self.budget()?, self.few_generators());
        let points_per_coset =
            self.degree * generators.len() * (subgroup.structure.radices().len() + 1);
        let mut transversal = vec![Perm::identity()];
        let (mut seen, mut next) = (HashSet::from([subgroup.least_in_coset(&transversal[0])]), 0);
        while let Some(element) = transversal.get(next).cloned() {
            budget.spend(points_per_coset)?;
            budget.afford(2 * list_bytes::<u32>(transversal.len(), self.degree.max(32)))?;
            let neighbours = generators.iter().map(|generator| &element * generator);
            transversal.extend(
                neighbours.filter(|neighbour| seen.insert(subgroup.least_in_coset(neighbour))),
            );
            next += 1;
        }
        Ok(transversal)
    }

    /// The same member of the right coset of `perm`, whichever member `perm` is. In a chain it has the
    /// least images of the base points.
    pub(super) fn least_in_coset(&self, perm: &Perm) -> Perm {
        match &*self.structure {
            Structure::Giant(giant) => giant.least_in_coset(perm),
            Structure::Subdirect(product) => product.least_in_coset(perm),
            Structure::Chain(chain) => chain.levels.iter().fold(perm.clone(), |perm, level| {
                let image = |&point: &row::Point| perm.image_zero_based(point.into());
                let least = level.orbit.iter().copied().min_by_key(image);
                let least = least.expect("an orbit holds its base point");
                row::to_perm(&level.way_back(least)).inverse() * perm
            }),
        }
    }

    fn check_member(&self, perm: &Perm) -> Result<(), GroupError> {
        if self.contains(perm) { Ok(()) } else { Err(GroupError::NotAMember(perm.clone())) }
    }

    pub(super) fn subgroup(
        &self,
        generators: Vec<Perm>,
        order: Option<BigUint>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        Ok(Self::build(self.degree, generators, order, budget)?.inheriting(self))
    }

    pub(super) fn trivial(&self, budget: &Budget) -> Result<Self, GroupError> {
        self.subgroup(Vec::new(), None, budget)
    }

    /// The group of its own generators and some `more`.
    pub(super) fn extended(
        &self,
        more: Vec<Perm>,
        order: Option<BigUint>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        self.subgroup([&more[..], &self.few_generators()].concat(), order, budget)
    }

    /// A new chain, whose base begins with `prefix`.
    pub(crate) fn chain_from(
        &self,
        prefix: &[usize],
        budget: &Budget,
    ) -> Result<Chain, GroupError> {
        let rows = self.generators.iter().map(|generator| row::from_perm(generator, self.degree));
        Chain::new(self.degree, rows, prefix, Some(&self.order), budget)
    }

    /// The group of one level of `chain`, which moves only points of this group.
    pub(super) fn subgroup_at(
        &self,
        chain: &Chain,
        depth: usize,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let rows = chain.levels.get(depth).into_iter().flat_map(|level| &level.generators);
        let generators = rows.map(|generator| row::to_perm(generator)).collect();
        let order = chain.levels.iter().skip(depth).map(|level| level.orbit.len()).product();
        self.subgroup(generators, Some(order), &budget.holding(chain.bytes())?)
    }

    fn giant_subgroup(&self, giant: Giant) -> Self {
        Self::assemble(self.degree, giant.generators(), Structure::Giant(giant)).inheriting(self)
    }

    /// The elements that fix each of `points`, counting from 1.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a point is 0 or outside the degree, the new chain is too large, or a limit is
    /// passed.
    #[doc(alias("Stabilizer", "stabilizer", "OnTuples"))]
    pub fn stabiliser_one_based(&self, points: &[usize]) -> Result<Self, GroupError> {
        let degree = self.degree;
        if points.contains(&0) {
            return Err(GroupError::PointZero);
        } else if let Some(&needed) = points.iter().find(|&&point| point > degree) {
            return Err(GroupError::OutsideDegree { needed, degree });
        }
        self.stabiliser(&Vec::from_iter(points.iter().map(|point| point - 1)), &self.budget()?)
    }

    /// `points` count from 0.
    pub(super) fn stabiliser(&self, points: &[usize], budget: &Budget) -> Result<Self, GroupError> {
        let fixed: HashSet<_> = points.iter().copied().collect();
        if let Structure::Giant(giant) = &*self.structure {
            let points =
                giant.points.iter().copied().filter(|point| !fixed.contains(point)).collect();
            return Ok(self.giant_subgroup(Giant { points, ..*giant }));
        }
        self.fixing(budget, |orbits| {
            let moved =
                orbits.iter().enumerate().filter(|&(point, &name)| usize::from(name) != point);
            moved
                .flat_map(|(point, &name)| [name.into(), point])
                .find(|point| fixed.contains(point))
        })
    }

    /// The stabiliser of the points that `next` chooses, one after another until it has none. It is given the least
    /// point of each point's orbit under the stabiliser so far.
    pub(super) fn fixing(
        &self,
        budget: &Budget,
        next: impl Fn(&[row::Point]) -> Option<usize>,
    ) -> Result<Self, GroupError> {
        for attempt in 0.. {
            let pool =
                self.random_pool(self.degree, attempt, &mut Dice::new(attempt.into()), budget)?;
            let (mut descent, mut depth) = (Descent::new(pool, budget)?, 0);
            while let Some(point) = next(&orbit_names(self.degree, &descent.pool)) {
                descent.fix(point as row::Point)?;
                depth += 1;
            }
            let moving = descent.pool.iter().filter(|element| row::first_moved(element).is_some());
            let generators = moving.map(|element| row::to_perm(element)).collect();
            // To reach the whole order proves that the pool lost nothing on the way.
            let chain = descent.finish()?;
            if chain.order() == self.order {
                return self.subgroup(generators, Some(chain.order_from(depth)), budget);
            }
        }
        unreachable!("the pool grows until it is enough, or the memory is not")
    }

    /// The least group that holds `elements`, and that conjugation by this one leaves as it is. If they are in
    /// this group, it is their least normal subgroup.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if the degree or the new chain is too large, or a limit is passed.
    #[doc(alias("NormalClosure"))]
    pub fn normal_closure(
        &self,
        elements: impl IntoIterator<Item = Perm>,
    ) -> Result<Self, GroupError> {
        let (elements, budget) = (Vec::from_iter(elements), self.budget()?);
        let degree = elements.iter().map(Perm::degree).fold(self.degree, usize::max);
        check_degree(degree)?;
        if elements.iter().all(|element| self.contains(element)) {
            self.closure(elements.into_iter(), &budget)
        } else {
            self.conjugates_of(elements.into_iter(), degree, &budget)
        }
    }

    /// The normal closure of some of its `members`. It takes one at a time, so they need not all be held.
    pub(super) fn closure(
        &self,
        members: impl Iterator<Item = Perm>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        if let Structure::Giant(giant) = &*self.structure
            && giant.points.len() >= 5
        {
            // The alternating group is simple from five points on.
            let mut parities = HashSet::new();
            for member in members.filter(|member| !member.is_identity()) {
                budget.spend(self.degree)?;
                parities.insert(member.parity());
            }
            if parities.is_empty() {
                return self.trivial(budget);
            }
            let even_only = !parities.contains(&Parity::Odd);
            return Ok(self.giant_subgroup(Giant { points: giant.points.clone(), even_only }));
        }
        self.conjugates_of(members, self.degree, budget)
    }

    /// The group of all the conjugates of `elements`, on `degree` points.
    fn conjugates_of(
        &self,
        elements: impl Iterator<Item = Perm>,
        degree: usize,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let (mut chain, conjugators) =
            (Draft::new(degree, Style::Stable, budget), self.few_generators());
        let (mut generators, mut closed) = (Vec::new(), 0);
        for element in elements {
            budget.spend(degree)?;
            let mut add = |element: Perm, generators: &mut Vec<Perm>| {
                let is_new = chain.add(row::from_perm(&element, degree))?;
                generators.extend(is_new.then_some(element));
                Ok::<_, GroupError>(())
            };
            add(element, &mut generators)?;
            while let Some(element) = generators.get(closed).cloned() {
                conjugators
                    .iter()
                    .try_for_each(|by| add(element.conjugate(by), &mut generators))?;
                closed += 1;
            }
        }
        // It needs no proof of its own if it is the whole group.
        if chain.order() == self.order
            && generators.iter().all(|generator| self.contains(generator))
        {
            return Ok(self.clone());
        }
        let order = chain.into_proved_order();
        Ok(Self::build(degree, generators, order, budget)?.inheriting(self))
    }

    /// The subgroup that its commutators generate.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if the new chain is too large, or a limit is passed.
    #[doc(alias("DerivedSubgroup"))]
    pub fn derived_subgroup(&self) -> Result<Self, GroupError> {
        self.derived(&self.budget()?)
    }

    pub(super) fn derived(&self, budget: &Budget) -> Result<Self, GroupError> {
        self.closure(pairs(&self.few_generators()).map(|(a, b)| a.commutator(b)), budget)
    }

    /// The group, its derived subgroup, and so on for as long as they get smaller.
    ///
    /// ```
    /// let series = quarterturn::perm::Group::symmetric(4)?.derived_series()?;
    /// let orders: Vec<_> = series.iter().map(|group| group.order().to_string()).collect();
    /// assert_eq!(orders, ["24", "12", "4", "1"]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`derived_subgroup`](Self::derived_subgroup).
    #[doc(alias("DerivedSeries"))]
    pub fn derived_series(&self) -> Result<Vec<Self>, GroupError> {
        let (mut series, mut last, mut budget) = (Vec::new(), self.clone(), self.budget()?);
        loop {
            let derived = last.derived(&budget)?;
            budget = budget.holding(derived.bytes)?;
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
    #[doc(alias("IsSolvable", "IsSolvableGroup", "is_soluble"))]
    pub fn is_solvable(&self) -> Result<bool, GroupError> {
        Ok(self.derived_series()?.iter().any(|group| group.order == 1u32.into()))
    }
}
