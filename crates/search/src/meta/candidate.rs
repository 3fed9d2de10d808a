//! What a planner chooses among: a heuristic that is not built yet.

use std::marker::PhantomData;
use std::sync::Arc;

use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_core::{Abstraction, Fingerprint, ListedGoals, Metric, Partition, Puzzle, Ranked};

use crate::enumeration::Enumeration;
use crate::heuristic::{Additive, PatternDatabase};
use crate::table::{DistanceTable, Encoding, Identity, TableCache, TableError};

/// All that a planner asks of a puzzle whose table it builds. Every puzzle with these capabilities
/// has it.
pub(super) trait Image: Ranked + ListedGoals + Fingerprint + Clone + 'static {}

impl<I: Ranked + ListedGoals + Fingerprint + Clone + 'static> Image for I {}

/// A table that is not built yet.
pub(super) struct TableFacts {
    pub(super) identity: Identity,
    pub(super) encoding: Encoding,
    pub(super) bytes: u64,
    /// The table included.
    pub(super) building_bytes: u64,
    /// How many blocks it is built in, if it is not built rank by rank.
    pub(super) blocks: Option<u64>,
    /// The moves of one of its states.
    pub(super) moves: u64,
}

pub(super) trait HasTables: Send + Sync {
    /// The number of entries of each of its tables.
    fn entries(&self) -> Vec<u64>;
    /// These take a look at every goal, so they are asked for only when they matter.
    fn facts(&self, limits: &Limits) -> Result<Vec<TableFacts>, Stopped>;
    /// The mean of its estimates, for which its tables are built afresh.
    fn mean_distance(&self, limits: &Limits) -> Result<f64, TableError>;
}

pub(super) trait Candidate<H>: HasTables {
    /// Each table is built under its own `limits`.
    fn build(&self, cache: &TableCache, limits: &[Limits]) -> Result<H, TableError>;
}

type Enumerate<I, M> = dyn for<'a> Fn(&'a I) -> Enumeration<'a, I, M> + Send + Sync;

/// How the table of an image is to be built.
pub(super) struct Recipe<I: Ranked, M>(pub(super) Arc<Enumerate<I, M>>);

impl<I: Ranked, M> Clone for Recipe<I, M> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<I: Image, M: Metric<I> + Fingerprint + Clone> Recipe<I, M> {
    fn facts(&self, image: &I, limits: &Limits) -> Result<TableFacts, Stopped> {
        let enumeration = self.0(image).limits(limits.clone());
        Ok(TableFacts {
            identity: enumeration.table_identity(&Monitor::new(limits, Task::Table))?,
            encoding: enumeration.table_encoding(),
            bytes: enumeration.table_bytes(),
            building_bytes: enumeration.building_bytes(),
            blocks: enumeration.table_blocks(),
            moves: image.goals().next().map_or(0, |goal| image.moves(&goal).count() as u64),
        })
    }

    fn mean_distance(&self, image: &I, limits: &Limits) -> Result<f64, TableError> {
        let table = self.0(image).limits(limits.clone()).table()?;
        let counts = table.layer_counts().iter().map(|&count| count as f64);
        let moves: f64 =
            (0..).zip(counts.clone()).map(|(depth, count)| f64::from(depth) * count).sum();
        Ok(moves / counts.sum::<f64>())
    }

    fn table(
        &self,
        image: &I,
        cache: &TableCache,
        limits: &Limits,
    ) -> Result<DistanceTable<I, M>, TableError> {
        self.0(image).limits(limits.clone()).cached(cache)
    }
}

/// One abstraction.
pub(super) struct Single<P: Puzzle, A: Abstraction<P, Image: Ranked>, M> {
    pub(super) abstraction: A,
    pub(super) recipe: Recipe<A::Image, M>,
    pub(super) puzzle: PhantomData<fn(&P)>,
}

impl<P, A, M> HasTables for Single<P, A, M>
where
    P: Puzzle,
    A: Abstraction<P, Image: Image> + Send,
    M: Metric<A::Image> + Fingerprint + Clone,
{
    fn entries(&self) -> Vec<u64> {
        vec![self.abstraction.image().rank_count()]
    }

    fn facts(&self, limits: &Limits) -> Result<Vec<TableFacts>, Stopped> {
        Ok(vec![self.recipe.facts(self.abstraction.image(), limits)?])
    }

    fn mean_distance(&self, limits: &Limits) -> Result<f64, TableError> {
        self.recipe.mean_distance(self.abstraction.image(), limits)
    }
}

impl<P, A, M> Candidate<PatternDatabase<P, A>> for Single<P, A, M>
where
    P: Puzzle,
    A: Abstraction<P, Image: Image> + Clone + Send,
    M: Metric<A::Image> + Fingerprint + Clone,
{
    fn build(
        &self,
        cache: &TableCache,
        limits: &[Limits],
    ) -> Result<PatternDatabase<P, A>, TableError> {
        let table = self.recipe.table(self.abstraction.image(), cache, &limits[0])?;
        PatternDatabase::new(self.abstraction.clone(), &table)
    }
}

pub(super) type PartImage<P, T> = <<T as Partition<P>>::Part as Abstraction<P>>::Image;

/// The parts of one partition.
pub(super) struct Summed<P: Puzzle, T: Partition<P, Part: Abstraction<P, Image: Ranked>>, M> {
    pub(super) partition: T,
    pub(super) recipe: Recipe<PartImage<P, T>, M>,
    pub(super) puzzle: PhantomData<fn(&P)>,
}

impl<P, T, M> HasTables for Summed<P, T, M>
where
    P: Puzzle,
    T: Partition<P, Part: Abstraction<P, Image: Image>> + Send,
    M: Metric<PartImage<P, T>> + Fingerprint + Clone,
{
    fn entries(&self) -> Vec<u64> {
        self.partition.parts().iter().map(|part| part.image().rank_count()).collect()
    }

    fn facts(&self, limits: &Limits) -> Result<Vec<TableFacts>, Stopped> {
        self.partition.parts().iter().map(|part| self.recipe.facts(part.image(), limits)).collect()
    }

    fn mean_distance(&self, limits: &Limits) -> Result<f64, TableError> {
        self.partition
            .parts()
            .iter()
            .map(|part| self.recipe.mean_distance(part.image(), limits))
            .sum()
    }
}

impl<P, T, M, const N: usize> Candidate<Additive<T, N>> for Summed<P, T, M>
where
    P: Puzzle,
    T: Partition<P, Part: Abstraction<P, Image: Image>> + Clone + Send,
    M: Metric<PartImage<P, T>> + Fingerprint + Clone,
{
    fn build(&self, cache: &TableCache, limits: &[Limits]) -> Result<Additive<T, N>, TableError> {
        let mut limits = limits.iter();
        Additive::new(self.partition.clone(), |part: &T::Part| {
            self.recipe.table(part.image(), cache, limits.next().expect("each part has limits"))
        })
    }
}
