//! Orbits of any action, and of colourings.

use std::collections::BTreeSet;

use bitvec::bitvec;
use num_bigint::BigUint;

use crate::{Group, GroupError, Perm};

impl Group {
    /// Burnside's lemma: the number of orbits of any action, given how many objects each element
    /// fixes.
    ///
    /// ```
    /// // Up to turning, six points in a ring have three kinds of chord.
    /// let chords: Vec<_> = (0..6).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    /// let kinds = quarterturn_perm::Group::cyclic(6)?.count_orbits(|turn| {
    ///     chords.iter().filter(|chord| chord.iter().all(|&end| chord.contains(&turn.image_zero_based(end)))).count()
    /// })?;
    /// assert_eq!(kinds, 3u32.into());
    /// # Ok::<(), quarterturn_perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError::OverLimit`] if there are too many elements to list.
    pub fn count_orbits<N: Into<BigUint>>(
        &self,
        mut fixed: impl FnMut(&Perm) -> N,
    ) -> Result<BigUint, GroupError> {
        self.check_limit(self.order().clone(), "elements")?;
        Ok(self.elements().map(|element| fixed(&element).into()).sum::<BigUint>() / self.order())
    }

    fn orbit_of<T: Ord + Clone>(&self, colouring: &[T]) -> Result<BTreeSet<Vec<T>>, GroupError> {
        if colouring.len() != self.degree() {
            return Err(GroupError::OutsideDegree {
                needed: colouring.len(),
                degree: self.degree(),
            });
        }
        let (mut orbit, mut pending) =
            (BTreeSet::from([colouring.to_vec()]), vec![colouring.to_vec()]);
        while let Some(colouring) = pending.pop() {
            // This moves by each inverse, and the inverses generate the group too.
            let moved = |g: &Perm| -> Vec<_> {
                (0..colouring.len()).map(|p| colouring[g.image_zero_based(p)].clone()).collect()
            };
            pending.extend(
                self.generators().iter().map(moved).filter(|next| orbit.insert(next.clone())),
            );
            self.check_limit(orbit.len(), "colourings")?;
        }
        Ok(orbit)
    }

    /// The least of the colourings that the group makes of `colouring`, which has a colour for each
    /// point. Two colourings are equivalent exactly when theirs are equal.
    ///
    /// ```
    /// let necklace = quarterturn_perm::Group::cyclic(4)?;
    /// assert_eq!(necklace.canonical_colouring(b"baca")?, b"abac");
    /// assert_eq!(necklace.distinct_colourings(2)?.len(), 6);
    /// # Ok::<(), quarterturn_perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if its length is not the degree, or its orbit is over the limit.
    pub fn canonical_colouring<T: Ord + Clone>(
        &self,
        colouring: &[T],
    ) -> Result<Vec<T>, GroupError> {
        Ok(self.orbit_of(colouring)?.pop_first().unwrap_or_default())
    }

    /// The canonical colouring of each orbit, in order, with the colours `0..colours`.
    ///
    /// # Errors
    ///
    /// [`GroupError::OverLimit`] if there are too many colourings, equivalent ones included.
    pub fn distinct_colourings(&self, colours: usize) -> Result<Vec<Vec<usize>>, GroupError> {
        let all = BigUint::from(colours).pow(self.degree() as u32);
        self.check_limit(all.clone(), "colourings")?;
        let (mut seen, mut least) = (bitvec![0; all.try_into().unwrap_or(0)], Vec::new());
        for number in 0..seen.len() {
            if !seen[number] {
                let mut colouring: Vec<_> = (0..self.degree() as u32)
                    .map(|place| number / colours.pow(place) % colours)
                    .collect();
                colouring.reverse();
                for other in self.orbit_of(&colouring)? {
                    seen.set(
                        other.iter().fold(0, |number, colour| number * colours + colour),
                        true,
                    );
                }
                least.push(colouring);
            }
        }
        Ok(least)
    }
}
