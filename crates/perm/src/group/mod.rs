//! Permutation groups.

mod action;
mod blocks;
mod chain;
mod dice;
mod elements;
mod error;
mod families;
mod giant;
mod lookup;
pub(crate) mod row;
mod subgroups;
mod words;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

pub use self::action::Action;
use self::chain::Chain;
pub use self::error::GroupError;
use self::giant::Giant;
pub(crate) use self::giant::factorial;
pub use self::words::{Letter, Words};
use crate::Perm;

/// Below this many points, a chain is quicker than looking for a giant.
const FEWEST_GIANT_POINTS: usize = 25;

/// A group of permutations of the first [`degree`](Self::degree) points.
///
/// Making one builds its stabiliser chain by the Schreier-Sims algorithm, or recognises it as
/// symmetric or alternating. Both use random elements, and both end in a proof, so every answer is
/// certain. Clones share the chain.
///
/// ```
/// use quarterturn_perm::Group;
///
/// let m11 = Group::new(["(1,2,3,4,5,6,7,8,9,10,11)".parse()?, "(3,7,11,8)(4,10,5,6)".parse()?])?;
/// assert_eq!(*m11.order(), 7920u32.into());
/// assert!(m11.is_primitive() && !m11.contains(&"(1,2,3)".parse()?));
/// assert_eq!(*m11.stabiliser_one_based(&[1, 2])?.order(), 72u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Group {
    degree: usize,
    generators: Vec<Perm>,
    order: BigUint,
    pub(crate) structure: Arc<Structure>,
    pub(crate) product: Option<Arc<Product>>,
    limit: u64,
}

pub(crate) enum Structure {
    Chain(Chain),
    Giant(Giant),
}

/// How a group was put together, which lets its elements be counted without being listed.
pub(crate) enum Product {
    Direct(Group, Group),
    Wreath(Group, Group),
}

impl Group {
    /// The most points that a group can act on: 2^16.
    pub const MAX_DEGREE: usize = crate::point::POINTS;

    /// The group of `generators`, on the points up to the last that they move.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if the degree or the chain is too large.
    pub fn new(generators: impl IntoIterator<Item = Perm>) -> Result<Self, GroupError> {
        let generators: Vec<_> = generators.into_iter().collect();
        Self::with_degree(generators.iter().map(Perm::degree).max().unwrap_or(0), generators)
    }

    /// The group of `generators` on `degree` points, of which some may be fixed.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if a generator moves a later point, or the degree or the chain is too large.
    pub fn with_degree(
        degree: usize,
        generators: impl IntoIterator<Item = Perm>,
    ) -> Result<Self, GroupError> {
        Self::build(degree, generators.into_iter().collect(), None)
    }

    /// An `order` that is known by construction spares the chain its proof.
    fn build(
        degree: usize,
        generators: Vec<Perm>,
        order: Option<BigUint>,
    ) -> Result<Self, GroupError> {
        check_degree(degree)?;
        if let Some(needed) = generators.iter().map(Perm::degree).find(|&needed| needed > degree) {
            return Err(GroupError::OutsideDegree { needed, degree });
        }
        let mut moved =
            blocks::orbits(degree, &generators).into_iter().filter(|orbit| orbit.len() > 1);
        let giant = moved
            .next()
            .filter(|_| moved.next().is_none())
            .map(|points| Giant::around(&generators, points));
        let is_proved = |giant: &Giant| {
            giant.points.len() >= FEWEST_GIANT_POINTS && giant.is_generated_by(&generators, degree)
        };
        let structure = match giant {
            Some(giant) if is_proved(&giant) => Structure::Giant(giant),
            _ => {
                let rows = generators.iter().map(|generator| row::from_perm(generator, degree));
                let chain = Structure::Chain(Chain::new(degree, rows, &[], order.as_ref())?);
                let has_its_order = |giant: &Giant| {
                    chain.radices().len() + 2 >= giant.points.len()
                        && giant.order() == chain.order()
                };
                giant.filter(has_its_order).map_or(chain, Structure::Giant)
            }
        };
        Ok(Self::assemble(degree, generators, structure))
    }

    fn assemble(degree: usize, generators: Vec<Perm>, structure: Structure) -> Self {
        let (order, structure) = (structure.order(), Arc::new(structure));
        Self { degree, generators, order, structure, product: None, limit: 10_000_000 }
    }

    /// Sets the [`limit`](Self::limit). Groups that are made from this one inherit it.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The most elements, cosets, cycle types or colourings that a method will list before it
    /// refuses. The default is ten million.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub(crate) fn check_limit(
        &self,
        size: impl Into<BigUint>,
        things: &'static str,
    ) -> Result<(), GroupError> {
        let (size, limit) = (size.into(), self.limit);
        if size > limit.into() {
            Err(GroupError::OverLimit { size, things, limit })
        } else {
            Ok(())
        }
    }

    /// The number of points that it acts on.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// The generators, as they were given.
    pub fn generators(&self) -> &[Perm] {
        &self.generators
    }

    /// The number of elements.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    /// Whether `perm` is an element.
    pub fn contains(&self, perm: &Perm) -> bool {
        match &*self.structure {
            _ if perm.degree() > self.degree => false,
            Structure::Chain(chain) => chain.contains(row::from_perm(perm, self.degree)),
            Structure::Giant(giant) => giant.contains(perm),
        }
    }

    /// Whether all of its elements commute.
    pub fn is_abelian(&self) -> bool {
        self.generator_pairs().all(|(a, b)| a * b == b * a)
    }

    fn generator_pairs(&self) -> impl Iterator<Item = (&Perm, &Perm)> {
        let with_earlier = |(index, b)| self.generators[..index].iter().map(move |a| (a, b));
        self.generators.iter().enumerate().flat_map(with_earlier)
    }
}

impl Structure {
    /// An element is one choice below each of these numbers.
    fn radices(&self) -> Vec<usize> {
        match self {
            Self::Chain(chain) => chain.levels.iter().map(|level| level.orbit.len()).collect(),
            Self::Giant(giant) => giant.radices(),
        }
    }

    fn order(&self) -> BigUint {
        self.radices().into_iter().fold(1u32.into(), |order: BigUint, radix| order * radix)
    }
}

fn check_degree(degree: usize) -> Result<(), GroupError> {
    if degree > Group::MAX_DEGREE { Err(GroupError::Degree { degree }) } else { Ok(()) }
}

/// Two groups are equal if they have the same elements.
impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order && self.is_subgroup_of(other)
    }
}

impl Eq for Group {}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Group({:?} of degree {} and order {})", self.generators, self.degree, self.order)
    }
}
