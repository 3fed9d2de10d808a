//! Short words in a group's generators.

use std::sync::{Arc, Mutex, PoisonError};

use quarterturn_core::Cost;
use quarterturn_core::control::{Limits, StopReason, Stopped};

use super::row;
use super::spelling::{Letter, Nearest, Table};
use super::subgroup_chain::SetUp;
use super::{Group, GroupError, SubgroupChain};
use crate::Perm;
use crate::budget::Budget;

/// The width of the beam that finds a word, which then takes some hundredths of a second.
const CHAIN_WIDTH: usize = 1000;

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
    table: Lazy<Table>,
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
            table: Arc::default(),
        })
    }
}

impl Words {
    /// The same words under other limits than the group's. The two share their tables, whichever builds them.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { group: self.group.clone().with_limits(limits), ..self.clone() }
    }

    /// The same words, but never from a [`SubgroupChain`]. They are quicker to find, and for Rubik's cube
    /// twice as long.
    #[must_use]
    pub fn without_chain(self) -> Self {
        Self { chain: None, ..self }
    }

    /// A word whose product, left to right, is `element`.
    ///
    /// An element that is a product of two of the shortest words needs no more. For the first that is not,
    /// it looks for a [`SubgroupChain`], which takes a second or two for Rubik's cube. A group that has none
    /// gets a table of words, after Minkwitz (1998).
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
        let inverse = row::from_perm(&element.inverse(), self.group.degree);
        let table = kept(&self.table, || Table::new(&self.group, &self.nearest, &budget))?;
        Ok(table.word(&inverse, &self.nearest, &budget)?)
    }

    /// A word from the chain of subgroups, if there is one and its beam finds the way.
    fn by_chain(&self, element: &Perm, budget: &Budget) -> Result<Option<Vec<Letter>>, Stopped> {
        let (Some(chain), generators) = (&self.chain, self.group.generators()) else {
            return Ok(None);
        };
        // A power is spelt the shorter way round.
        let letters = |generator: usize, power: usize| {
            let back = generators[generator]
                .order()
                .try_into()
                .map_or(usize::MAX, |order: usize| order - power);
            std::iter::repeat_n(Letter::new(generator, back < power), power.min(back))
        };
        let build = || {
            let builder =
                SubgroupChain::builder(generators.to_vec(), &Vec::from_iter(0..self.group.degree));
            let builder = builder.costs(|generator, power| letters(generator, power).len() as Cost);
            unless_lost(builder.limits(budget.limits().clone()).build_with(SetUp::QUICK))
                .map(Option::flatten)
        };
        let Some(chain) = &*kept(chain, build)? else { return Ok(None) };
        // In the inverse, each point has come from its image under the element.
        let start =
            Vec::from_iter((0..self.group.degree).map(|point| element.image_zero_based(point)));
        let found =
            unless_lost(chain.solve(&start, CHAIN_WIDTH, &budget.limits().clone().nodes(None)))?;
        Ok(found.map(|it| {
            it.moves().iter().flat_map(|&(generator, power)| letters(generator, power)).collect()
        }))
    }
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

/// A chain that lacks the memory or loses its way leaves the word to the table.
fn unless_lost<T>(outcome: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
    match outcome {
        Err(it) if matches!(it.reason(), StopReason::Memory { .. } | StopReason::NarrowBeam) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
