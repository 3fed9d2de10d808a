//! The stabilisers of colourings and sets, and the elements that take one to another.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use quarterturn_core::control::Limits;

use super::backtrack::{Marks, Search};
use super::{Group, GroupError, Structure, Subdirect, row, subdirect};
use crate::Perm;
use crate::budget::Budget;

/// All the colourings that a group makes of one, from [`Group::orbit_of_colouring`]. They are counted
/// and recognised without being listed.
///
/// ```
/// use quarterturn::control::Limits;
/// use quarterturn::perm::Group;
///
/// let turns = Group::new(["(1,2,3,4)".parse()?])?;
/// let stripes = turns.orbit_of_colouring(&[7, 9, 7, 9])?;
/// assert_eq!(stripes.count(), 2u32.into());
/// assert!(stripes.transporter(&[9, 7, 9, 7], &Limits::new())?.is_some());
/// assert!(stripes.transporter(&[7, 7, 9, 9], &Limits::new())?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("ColoringOrbit"))]
pub struct ColouringOrbit {
    group: Group,
    method: Method,
}

enum Method {
    Search(Search),
    /// Where the group is alternating on some orbits, only the other points need a search.
    Factors(subdirect::Colouring),
}

impl Group {
    /// The colourings that its elements make of `colours`, which has a colour for each point.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    #[doc(alias("orbit_of_coloring"))]
    pub fn orbit_of_colouring(&self, colours: &[usize]) -> Result<ColouringOrbit, GroupError> {
        self.colouring_orbit(colours, &self.budget()?)
    }

    fn colouring_orbit(
        &self,
        colours: &[usize],
        budget: &Budget,
    ) -> Result<ColouringOrbit, GroupError> {
        self.check_colours(colours)?;
        let product = match &*self.structure {
            Structure::Chain(_) => None,
            Structure::Giant(giant) => {
                Subdirect::of_giant(giant, self.degree, budget)?.map(Arc::new)
            }
            Structure::Subdirect(product) => Some(Arc::clone(product)),
        };
        let method = match product {
            Some(product) => Method::Factors(subdirect::Colouring::new(product, colours, budget)?),
            None => Method::Search(self.search_colours(colours, budget)?),
        };
        Ok(ColouringOrbit { group: self.clone(), method })
    }

    /// The elements that take each point to one of its own colour. `colours` has one for each point.
    ///
    /// ```
    /// let bracelet = quarterturn::perm::Group::dihedral(6)?;
    /// assert_eq!(*bracelet.colouring_stabiliser(&[0, 1, 1, 0, 1, 1])?.order(), 4u32.into());
    /// assert_eq!(bracelet.colouring_transporter(&[0, 0, 1, 1, 1, 1], &[0, 1, 0, 1, 1, 1])?, None);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    #[doc(alias("coloring_stabilizer", "Permuted"))]
    pub fn colouring_stabiliser(&self, colours: &[usize]) -> Result<Self, GroupError> {
        let budget = self.budget()?;
        self.search_colours(colours, &budget)?.subgroup(self, &budget)
    }

    /// An element that takes each point to one whose colour in `to` is its own in `from`, if there is any.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    #[doc(alias("coloring_transporter"))]
    pub fn colouring_transporter(
        &self,
        from: &[usize],
        to: &[usize],
    ) -> Result<Option<Perm>, GroupError> {
        self.check_colours(to)?;
        let budget = self.budget()?;
        let orbit = self.colouring_orbit(from, &budget)?;
        orbit.carrying_to(to, &budget.holding(orbit.bytes())?)
    }

    /// The elements that keep `points` among themselves, counting from 1.
    ///
    /// ```
    /// let group = quarterturn::perm::Group::alternating(6)?;
    /// assert_eq!(*group.set_stabiliser_one_based(&[1, 4, 5])?.order(), 18u32.into());
    /// let element = group.set_transporter_one_based(&[1, 2], &[5, 6])?.unwrap();
    /// assert!(element.image_one_based(1) >= 5 && element.image_one_based(2) >= 5);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a point is 0 or outside the degree, or a limit is passed.
    #[doc(alias("Stabilizer", "set_stabilizer", "OnSets"))]
    pub fn set_stabiliser_one_based(&self, points: &[usize]) -> Result<Self, GroupError> {
        self.colouring_stabiliser(&self.colours_of_set(points)?)
    }

    /// The elements that take each of `sets` to one of them, counting from 1. The sets may overlap, so this is also the
    /// group of a graph or a design.
    ///
    /// ```
    /// let square = [[1, 2], [2, 3], [3, 4], [4, 1]];
    /// let symmetries = quarterturn::perm::Group::symmetric(4)?.sets_stabiliser_one_based(square)?;
    /// assert_eq!(*symmetries.order(), 8u32.into());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a point is 0 or outside the degree, or a limit is passed.
    #[doc(alias("OnSetsSets", "OnSetsDisjointSets", "sets_stabilizer"))]
    pub fn sets_stabiliser_one_based(
        &self,
        sets: impl IntoIterator<Item = impl AsRef<[usize]>>,
    ) -> Result<Self, GroupError> {
        let (budget, degree) = (self.budget()?, self.degree);
        let checked = |&point: &usize| match point {
            0 => Err(GroupError::PointZero),
            needed if needed > degree => Err(GroupError::OutsideDegree { needed, degree }),
            _ => Ok((point - 1) as row::Point),
        };
        let sets = sets.into_iter().map(|set| set.as_ref().iter().map(checked).collect());
        let marks = Marks::of_sets(degree, sets.collect::<Result<_, _>>()?);
        Search::new(self, None, marks, Vec::new(), &budget)?.subgroup(self, &budget)
    }

    /// An element that takes the set `from` to the set `to`, counting from 1, if there is any.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a point is 0 or outside the degree, or a limit is passed.
    #[doc(alias("RepresentativeAction"))]
    pub fn set_transporter_one_based(
        &self,
        from: &[usize],
        to: &[usize],
    ) -> Result<Option<Perm>, GroupError> {
        self.colouring_transporter(&self.colours_of_set(from)?, &self.colours_of_set(to)?)
    }

    /// Colour 1 for `points`, which count from 1, and 0 for the rest.
    fn colours_of_set(&self, points: &[usize]) -> Result<Vec<usize>, GroupError> {
        let (degree, mut colours) = (self.degree, vec![0; self.degree]);
        for point in points {
            let point = point.checked_sub(1).ok_or(GroupError::PointZero)?;
            let outside = GroupError::OutsideDegree { needed: point.saturating_add(1), degree };
            *colours.get_mut(point).ok_or(outside)? = 1;
        }
        Ok(colours)
    }

    fn check_colours(&self, colours: &[usize]) -> Result<(), GroupError> {
        let (needed, degree) = (colours.len(), self.degree);
        if needed == degree { Ok(()) } else { Err(GroupError::OutsideDegree { needed, degree }) }
    }

    fn search_colours(&self, colours: &[usize], budget: &Budget) -> Result<Search, GroupError> {
        self.check_colours(colours)?;
        Search::new(self, None, Marks::of_colours(colours), Vec::new(), budget)
    }
}

impl ColouringOrbit {
    /// The number of different colourings.
    pub fn count(&self) -> BigUint {
        match &self.method {
            Method::Search(search) => self.group.order() / search.order(),
            Method::Factors(colouring) => colouring.count(),
        }
    }

    /// An element that takes each point to one that has its colour in `other`, if there is any.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if there are too few or too many colours, or a limit is passed.
    pub fn transporter(
        &self,
        other: &[usize],
        limits: &Limits,
    ) -> Result<Option<Perm>, GroupError> {
        self.group.check_colours(other)?;
        self.carrying_to(other, &Budget::new(limits))
    }

    fn carrying_to(&self, other: &[usize], budget: &Budget) -> Result<Option<Perm>, GroupError> {
        match &self.method {
            Method::Search(search) => {
                let found = search.transporter(&Marks::of_colours(other), None, budget)?;
                Ok(found.map(|element| row::to_perm(&element)))
            }
            Method::Factors(colouring) => colouring.transporter(other, budget),
        }
    }

    fn bytes(&self) -> u64 {
        match &self.method {
            Method::Search(search) => search.bytes(),
            Method::Factors(colouring) => colouring.bytes(),
        }
    }
}

impl fmt::Debug for ColouringOrbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColouringOrbit({} colourings under {:?})", self.count(), self.group)
    }
}
