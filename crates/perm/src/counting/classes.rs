//! Conjugacy classes, by formula where there is one, and Burnside's lemma over them.

use num_bigint::BigUint;

use super::cycle_types::census;
use crate::budget::{Budget, list_bytes};
use crate::group::Structure;
use crate::{ConjugacyClass, Group, GroupError, Perm};

impl Group {
    /// Its conjugacy classes, by the order of their elements and then by size. Their sizes add up to the
    /// group's order, which proves that none is missing.
    ///
    /// ```
    /// let classes = quarterturn::perm::Group::alternating(5)?.conjugacy_classes()?;
    /// let sizes: Vec<_> = classes.iter().map(|class| class.size().to_string()).collect();
    /// assert_eq!(sizes, ["1", "15", "20", "12", "12"]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError::OverLimit`] if there are more than the [`limit`](Self::limit) allows, or
    /// [`GroupError::Stopped`] if it runs out of time or memory.
    #[doc(alias("ConjugacyClasses"))]
    pub fn conjugacy_classes(&self) -> Result<Vec<ConjugacyClass>, GroupError> {
        let budget = self.budget()?;
        let mut classes = match &*self.structure {
            Structure::Giant(giant) => {
                self.classes_of_giant(&giant.points, giant.even_only, &budget)?
            }
            _ if self.is_abelian() => self.classes_of_one(&budget)?,
            _ if let Some(classes) = self.classes_in_wreaths(&budget)? => classes,
            _ => {
                let limit = self.most_classes();
                self.search_classes(limit, &budget)?
                    .ok_or(GroupError::more_than(limit, "classes"))?
            }
        };
        classes.sort_by_cached_key(|class| (class.representative.order(), class.size.clone()));
        Ok(classes)
    }

    fn classes_of_one(&self, budget: &Budget) -> Result<Vec<ConjugacyClass>, GroupError> {
        self.check_limit(self.order().clone(), "classes")?;
        let count = usize::try_from(self.order()).unwrap_or(usize::MAX);
        budget.afford(list_bytes::<u32>(count, self.degree() + CLASS_WORDS))?;
        let alone = |representative| {
            budget.spend(8 * self.degree())?;
            Ok(ConjugacyClass { representative, size: 1u32.into() })
        };
        self.elements().map(alone).collect()
    }

    /// Each cycle type is a class. In an alternating group it is two if only even elements commute with
    /// its own, which is so if its cycles have different odd lengths.
    fn classes_of_giant(
        &self,
        points: &[usize],
        even_only: bool,
        budget: &Budget,
    ) -> Result<Vec<ConjugacyClass>, GroupError> {
        let (census, mut classes) = (census(self)?, Vec::new());
        budget.afford(2 * list_bytes::<u32>(census.len(), self.degree() + CLASS_WORDS))?;
        for (cycle_type, size) in census {
            budget.spend(8 * self.degree())?;
            let mut rest = points;
            let lengths =
                cycle_type.counts().iter().flat_map(|&(length, count)| vec![length; count]);
            let cycles =
                lengths.map(|length| rest.split_off(..length).expect("the lengths fit the points"));
            let representative =
                Perm::from_cycles_zero_based(cycles).expect("the cycles are disjoint");
            let is_odd_and_alone = |(length, count)| length % 2 == 1 && count <= 1;
            if even_only
                && points.len() > 2
                && cycle_type.counts_in(points.len()).all(is_odd_and_alone)
            {
                let swap = Perm::from_cycles_zero_based([&points[..2]]).expect("the points differ");
                let halves = [representative.conjugate(&swap), representative];
                classes.extend(
                    halves.map(|representative| ConjugacyClass {
                        representative,
                        size: &size / 2u32,
                    }),
                );
            } else {
                classes.push(ConjugacyClass { representative, size });
            }
        }
        Ok(classes)
    }

    /// Burnside's lemma: the number of orbits of any action, given how many objects each element
    /// fixes. In a large group, `fixed` is asked about one element of each conjugacy class.
    ///
    /// ```
    /// // Up to turning, six points in a ring have three kinds of chord.
    /// let chords: Vec<_> = (0..6).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    /// let kinds = quarterturn::perm::Group::cyclic(6)?.count_orbits(|turn| {
    ///     chords.iter().filter(|chord| chord.iter().all(|&end| chord.contains(&turn.image_zero_based(end)))).count()
    /// })?;
    /// assert_eq!(kinds, 3u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError::OverLimit`] if there are too many elements and too many classes, or
    /// [`GroupError::Stopped`] if a limit is passed.
    #[doc(alias("Burnside"))]
    pub fn count_orbits<N: Into<BigUint>>(
        &self,
        mut fixed: impl FnMut(&Perm) -> N,
    ) -> Result<BigUint, GroupError> {
        let (budget, mut total) = (self.budget()?, BigUint::ZERO);
        let mut add = |element: &Perm, times: &BigUint| {
            total += fixed(element).into() * times;
            // The caller's function may be slow, so the clock is looked at each time.
            budget.spend(usize::MAX)
        };
        let classes = match &*self.structure {
            Structure::Giant(_) => Some(self.conjugacy_classes()?),
            _ => self.classes_unless_listed(&budget)?,
        };
        match classes {
            Some(classes) => {
                classes.iter().try_for_each(|class| add(&class.representative, &class.size))?
            }
            None => self.elements().try_for_each(|element| add(&element, &1u32.into()))?,
        }
        Ok(total / self.order())
    }
}

/// What a class takes beside its points, with the key that it is sorted by, in words of 32 bits.
const CLASS_WORDS: usize = 48;
