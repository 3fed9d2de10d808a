//! Short words in a group's generators.

use std::sync::{Arc, Mutex, PoisonError};

use quarterturn_core::Cost;
use quarterturn_core::control::{Limits, StopReason, Stopped};

use super::insertions::{Commutators, unless_lost};
use super::row;
use super::spelling::{Letter, Nearest, Table};
use super::subgroup_chain::SetUp;
use super::{Commutator, Group, GroupError, Insertions, SubgroupChain};
use crate::Perm;
use crate::budget::Budget;

/// The width of the beam that finds a word, which then takes some hundredths of a second.
const CHAIN_WIDTH: usize = 1000;

/// In a group of fewer bits, a table gives words as short as insertions do, and is sooner made.
const LARGE_BITS: u64 = 40;

/// Writes any element of a group as a short word in its generators. The words are not proved to be
/// the shortest.
///
/// ```
/// use quarterturn::perm::{Group, Perm};
///
/// let group = Group::new(["(1,2)".parse()?, "(1,2,3,4,5)".parse()?])?;
/// let target: Perm = "(1,3)(2,5)".parse()?;
/// let factors = group.words()?.word(&target)?.into_iter().map(|letter| {
///     group.generators()[letter.index()].pow(if letter.is_inverse() { -1 } else { 1 })
/// });
/// assert_eq!(factors.fold(Perm::identity(), |product, factor| product * factor), target);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Words {
    group: Group,
    nearest: Arc<Nearest>,
    /// These are built for the first element that needs them. The group may turn out to have no chain.
    chain: Option<Lazy<Option<SubgroupChain>>>,
    insertions: Lazy<Insertions>,
    table: Lazy<Table>,
    commutators: Lazy<Commutators>,
}

type Lazy<T> = Arc<Mutex<Option<Arc<T>>>>;

impl Group {
    /// Prepares to write elements as words, by listing the few thousand shortest.
    ///
    /// # Errors
    ///
    /// [`GroupError::Stopped`] if a limit is passed.
    #[doc(alias("PreImagesRepresentative", "Factorization", "Minkwitz"))]
    pub fn words(&self) -> Result<Words, GroupError> {
        Ok(Words {
            group: self.clone(),
            nearest: Nearest::new(self, &self.budget()?)?.into(),
            chain: Some(Arc::default()),
            insertions: Arc::default(),
            table: Arc::default(),
            commutators: Arc::default(),
        })
    }
}

impl Words {
    /// The same words under other limits than the group's. The two share their tables, whichever builds them.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { group: self.group.clone().with_limits(limits), ..self.clone() }
    }

    /// The same words, but never from a [`SubgroupChain`]. No time goes on looking for one, and the
    /// words are longer where there is one.
    #[must_use]
    pub fn without_chain(self) -> Self {
        Self { chain: None, insertions: Arc::default(), ..self }
    }

    /// A word whose product, left to right, is `element`.
    ///
    /// An element that is a product of two of the shortest words needs no more. For the first that is not,
    /// it looks for a [`SubgroupChain`], which takes a second or two for Rubik's cube. A large group that has
    /// none is solved by [`Insertions`], and a small one gets a table of words, after Minkwitz (1998).
    ///
    /// # Errors
    ///
    /// [`GroupError::NotAMember`] if it is not in the group, [`GroupError::WordsTooLong`] if it needs
    /// a table that is too large, or [`GroupError::Stopped`] if one of the group's limits is passed.
    pub fn word(&self, element: &Perm) -> Result<Vec<Letter>, GroupError> {
        if !self.group.contains(element) {
            return Err(GroupError::NotAMember(element.clone()));
        }
        let budget = self.group.budget()?;
        if let Some(word) = self.nearest.word_of_two(element, &budget)? {
            return Ok(word);
        }
        if let Some(word) = self.by_chain(element, &budget)? {
            return Ok(word);
        }
        if let Some(word) = self.by_insertions(element, &budget)? {
            return Ok(word);
        }
        let inverse = row::from_perm(&element.inverse(), self.group.degree);
        let table = kept(&self.table, || Table::new(&self.group, &self.nearest, &budget))?;
        Ok(table.word(&inverse, &self.nearest, &budget)?)
    }

    /// A short word for a 3-cycle, as a setup and a commutator. It is not proved to be the shortest.
    ///
    /// A 3-cycle takes three pieces round, and moves nothing else. A *piece* is all the points that move together, so
    /// on Rubik's cube a 3-cycle of corners moves nine stickers. The first for each orbit takes up to some seconds.
    ///
    /// ```
    /// use quarterturn::perm::{Group, Perm};
    ///
    /// // Three rings of beads, each of which crosses the next.
    /// let rings = ["(1,2,3,4)", "(4,5,6,7)", "(7,8,9,10)"].map(|ring| ring.parse::<Perm>().unwrap());
    /// let words = Group::new(rings.clone())?.words()?;
    /// assert_eq!(words.commutator(&"(3,4,7)".parse()?)?.to_string(), "[g1, g2]");
    ///
    /// let cycle: Perm = "(1,6,9)".parse()?;
    /// let letters = words.commutator(&cycle)?.word().into_iter();
    /// let factors = letters.map(|it| rings[it.index()].pow(if it.is_inverse() { -1 } else { 1 }));
    /// assert_eq!(factors.fold(Perm::identity(), |product, factor| product * factor), cycle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError::NotAMember`] if it is not in the group, [`GroupError::NotAThreeCycle`] if it is no 3-cycle,
    /// [`GroupError::NoCommutator`] if none is found, or [`GroupError::Stopped`] if one of the group's limits is passed.
    #[doc(alias("3-cycle", "three_cycle"))]
    pub fn commutator(&self, cycle: &Perm) -> Result<Commutator, GroupError> {
        let Self { group, .. } = self;
        if !group.contains(cycle) {
            return Err(GroupError::NotAMember(cycle.clone()));
        }
        let budget = group.budget()?;
        let commutators = kept(&self.commutators, || {
            Commutators::new(group.generators(), group.degree, &budget)
        })?;
        let [setup, a, b] = commutators.find(cycle, &budget)?.map(|powers| letters(&powers));
        Ok(Commutator { setup, halves: [a, b] })
    }

    /// The position that `element` solves, where each point's colour is its own number. There each point has come from
    /// its image under the element.
    fn undone(&self, element: &Perm) -> Vec<usize> {
        (0..self.group.degree).map(|point| element.image_zero_based(point)).collect()
    }

    /// A word from the chain of subgroups, if there is one and its beam finds the way.
    fn by_chain(&self, element: &Perm, budget: &Budget) -> Result<Option<Vec<Letter>>, Stopped> {
        let (Some(chain), generators) = (&self.chain, self.group.generators()) else {
            return Ok(None);
        };
        // A power is spelt the shorter way round.
        let nearest = |generator: usize, power: usize| {
            let order = generators[generator].order().try_into().unwrap_or(i64::MAX);
            let power = power as i64;
            (generator, if order - power < power { power - order } else { power })
        };
        let build = || {
            let builder =
                SubgroupChain::builder(generators.to_vec(), &self.undone(&Perm::identity()));
            let builder = builder
                .costs(|generator, power| nearest(generator, power).1.unsigned_abs() as Cost);
            unless_lost(builder.limits(budget.limits().clone()).build_with(SetUp::QUICK))
                .map(Option::flatten)
        };
        let Some(chain) = &*kept(chain, build)? else { return Ok(None) };
        let found = unless_lost(chain.solve(
            &self.undone(element),
            CHAIN_WIDTH,
            &budget.limits().clone().nodes(None),
        ))?;
        Ok(found.map(|it| {
            letters(&Vec::from_iter(
                it.moves().iter().map(|&(generator, power)| nearest(generator, power)),
            ))
        }))
    }

    /// A word made by inserting 3-cycles, if the group is large and within their limits.
    fn by_insertions(
        &self,
        element: &Perm,
        budget: &Budget,
    ) -> Result<Option<Vec<Letter>>, GroupError> {
        if self.group.order().bits() < LARGE_BITS {
            return Ok(None);
        }
        let limits = budget.limits().clone().nodes(None);
        let build = || {
            let mut builder = Insertions::builder(
                self.group.generators().to_vec(),
                &self.undone(&Perm::identity()),
            );
            builder.may_use_chain = self.chain.is_some();
            builder.costs(|_, power| power.unsigned_abs() as Cost).limits(limits.clone()).build()
        };
        let solve =
            |it: Arc<Insertions>| it.solve(&self.undone(element), it.effort().div_ceil(8), &limits);
        match kept(&self.insertions, build).and_then(solve) {
            Err(GroupError::Stopped(it)) if matches!(it.reason(), StopReason::Memory { .. }) => {
                Ok(None)
            }
            Err(GroupError::OverLimit { .. } | GroupError::WordsTooLong) => Ok(None),
            found => Ok(Some(letters(found?.moves()))),
        }
    }
}

/// The letters of some powers of generators.
fn letters(powers: &[(usize, i64)]) -> Vec<Letter> {
    let spell = |&(generator, power): &(usize, i64)| {
        std::iter::repeat_n(Letter::new(generator, power < 0), power.unsigned_abs() as usize)
    };
    powers.iter().flat_map(spell).collect()
}

/// What `place` holds, which `make` gives the first time that it succeeds. Other threads wait for that.
fn kept<T, E>(place: &Lazy<T>, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
    // A panic in a progress callback leaves nothing, which is as sound as before.
    let mut kept = place.lock().unwrap_or_else(PoisonError::into_inner);
    match &*kept {
        Some(value) => Ok(Arc::clone(value)),
        None => Ok(Arc::clone(kept.insert(make()?.into()))),
    }
}
