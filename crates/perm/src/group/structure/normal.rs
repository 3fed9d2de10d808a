//! Cores and minimal normal subgroups.

use std::collections::HashSet;

use crate::budget::{Budget, list_bytes};
use crate::{Group, GroupError, Perm};

/// A normal closure counts this many times against the group's limit on lists.
const LIMIT_PER_CLOSURE: u64 = 50;

impl Group {
    /// The largest subgroup of `other` that conjugation by this group leaves as it is.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// assert_eq!(*Group::symmetric(4)?.core(&Group::dihedral(4)?)?.order(), 4u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a limit is passed.
    #[doc(alias("Core"))]
    pub fn core(&self, other: &Self) -> Result<Self, GroupError> {
        self.core_of(other, &self.budget()?.holding(other.bytes)?)
    }

    fn core_of(&self, other: &Self, budget: &Budget) -> Result<Self, GroupError> {
        let (mut core, generators) = (other.clone().inheriting(self), self.few_generators());
        while let Some(by) = generators.iter().find(|by| !core.is_normalised_by(by)) {
            let images =
                core.few_generators().iter().map(|generator| generator.conjugate(by)).collect();
            let conjugate = Self::build(
                self.degree.max(core.degree),
                images,
                Some(core.order.clone()),
                budget,
            )?;
            core = core.shared_with(&conjugate, &budget.holding(conjugate.bytes)?)?;
        }
        Ok(core)
    }

    /// The normal subgroups that have no smaller one in them but the trivial group, by their orders.
    ///
    /// ```
    /// use quarterturn::perm::Group;
    ///
    /// let all = Group::symmetric(4)?.direct_product(&Group::symmetric(5)?)?.minimal_normal_subgroups()?;
    /// assert_eq!(Vec::from_iter(all.iter().map(|group| group.order().to_string())), ["4", "60"]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`composition_factors`](Self::composition_factors), and if the centre of a Sylow subgroup has more
    /// elements of prime order than a fiftieth of the [`limit`](Self::limit).
    #[doc(alias("MinimalNormalSubgroups", "socle"))]
    pub fn minimal_normal_subgroups(&self) -> Result<Vec<Self>, GroupError> {
        let (budget, mut minimal) = (self.budget()?, Vec::<Self>::new());
        // A normal subgroup meets the centre of a Sylow subgroup for each prime in its order. One that is minimal has an
        // even order, or else it is a group of an odd prime's order, and so is in all the Sylow subgroups for that.
        for prime in self.primes().into_keys() {
            let sylow = self.sylow(prime, &budget)?;
            let within = if prime == 2 { sylow.clone() } else { self.core_of(&sylow, &budget)? };
            let centre = within.commuting_with(&sylow.few_generators(), &budget)?;
            for element in self.lines_of(&centre, prime, &budget)? {
                let budget = budget.holding(minimal.iter().map(|group| group.bytes).sum())?;
                let closure = self.closure([element].into_iter(), &budget)?;
                if !minimal
                    .iter()
                    .any(|known| known.order <= closure.order && known.is_subgroup_of(&closure))
                {
                    minimal.retain(|known| {
                        known.order <= closure.order || !closure.is_subgroup_of(known)
                    });
                    minimal.push(closure);
                }
            }
        }
        minimal.sort_by(|a, b| a.order.cmp(&b.order));
        Ok(minimal)
    }

    /// A generator of each subgroup of order `prime` in `abelian`, whose order is a power of that.
    fn lines_of(
        &self,
        abelian: &Self,
        prime: usize,
        budget: &Budget,
    ) -> Result<Vec<Perm>, GroupError> {
        // Taking powers is a homomorphism, whose kernel is wanted. That is what fixes the points of a second copy, on
        // which each element acts as its power does.
        let degree = abelian.degree;
        let doubled = abelian
            .few_generators()
            .iter()
            .map(|it| it * &it.pow(prime as i64).shifted(degree))
            .collect();
        let doubled = Self::build(2 * degree, doubled, Some(abelian.order.clone()), budget)?;
        let kernel = doubled.stabiliser(&Vec::from_iter(degree..2 * degree), budget)?;
        self.check_limit(
            (&kernel.order - 1u32) / (prime - 1) * LIMIT_PER_CLOSURE,
            "normal closures, at 50 each,",
        )?;
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        for element in kernel.elements().skip(1) {
            budget.spend(4 * degree)?;
            if seen.insert(element.clone()) {
                seen.extend((2..prime as i64).map(|power| element.pow(power)));
                budget.afford(list_bytes::<u32>(seen.len(), degree))?;
                lines.push(element);
            }
        }
        Ok(lines)
    }
}
