//! Pattern databases (Culberson and Schaeffer, 1998).

use std::marker::PhantomData;
use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_core::{Abstraction, Cost, Heuristic, ListedGoals, Puzzle, Ranked, Reversible};

use crate::enumeration::Enumeration;
use crate::table::{DistanceTable, Entries, Reading, TableError};

/// The heuristic that looks up a state's projection in a table of an [`Abstraction`]'s image. It is
/// a lower bound as long as no move costs more in the image than in the puzzle. Clones share the
/// table.
///
/// Combine several with [`Max`](crate::Max), or with [`Sum`](crate::Sum) or
/// [`Additive`](crate::Additive) if no move is counted twice.
///
/// ```
/// use quarterturn_core::{FnAbstraction, example::Lock};
/// use quarterturn_search::{IdaStar, Limits, PatternDatabase};
///
/// let low_wheels = FnAbstraction::new(Lock::<4>, |setting: &u32| setting % 10_000);
/// let database = PatternDatabase::build(low_wheels, &Limits::new())?;
/// assert_eq!(IdaStar::new(&Lock::<5>).heuristic(database).solve(&10_345)?.cost(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To keep one between runs, make its table with an [`Enumeration`] of the image, which must then
/// be `Clone` and have a `Fingerprint`. [`cached`](Enumeration::cached) does the saving and the
/// loading in one call.
///
/// ```
/// use quarterturn_core::{Heuristic, example::{Half, Lock}};
/// use quarterturn_search::{Enumeration, PatternDatabase};
///
/// let (folder, image) = (tempfile::tempdir()?, Enumeration::ranked(&Lock::<3>));
/// image.table()?.save(folder.path().join("half.qtt"))?;
/// let database = PatternDatabase::new(Half::Low, &image.load(folder.path().join("half.qtt"))?)?;
/// assert_eq!(database.estimate(&100_999), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PatternDatabase<P, A> {
    abstraction: A,
    entries: Arc<Entries>,
    puzzle: PhantomData<fn(&P)>,
}

impl<P, A: Clone> Clone for PatternDatabase<P, A> {
    fn clone(&self) -> Self {
        Self { abstraction: self.abstraction.clone(), entries: Arc::clone(&self.entries), ..*self }
    }
}

impl<P: Puzzle, A: Abstraction<P, Image: Ranked + Reversible + ListedGoals>> PatternDatabase<P, A> {
    /// Builds an exact table of the image, with unit costs.
    ///
    /// # Errors
    ///
    /// [`TableError::Stopped`] if that passes a limit.
    pub fn build(abstraction: A, limits: &Limits) -> Result<Self, TableError> {
        let entries = Enumeration::ranked(abstraction.image()).limits(limits.clone()).entries()?;
        Ok(Self { abstraction, entries: Arc::new(entries), puzzle: PhantomData })
    }

    /// Uses `table`, which must be that of the abstraction's image. This is the way to a table that
    /// is loaded or cached, built by blocks, compactly encoded or weighted, and to one table that
    /// serves several abstractions.
    ///
    /// ```
    /// use quarterturn_core::Heuristic;
    /// use quarterturn_core::example::{Half, Lock};
    /// use quarterturn_search::{Encoding, Enumeration, PatternDatabase};
    ///
    /// let table = Enumeration::blocks(&Lock::<3>).encoding(Encoding::OneBit).table()?;
    /// let (low, high) = (PatternDatabase::new(Half::Low, &table)?, PatternDatabase::new(Half::High, &table)?);
    /// assert_eq!((high.estimate(&100_999), low.estimate(&100_999)), (1, 3));
    /// # Ok::<(), quarterturn_search::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TableError::WrongImage`] if a sample of goals and moves shows the table to be another's.
    pub fn new<M>(abstraction: A, table: &DistanceTable<A::Image, M>) -> Result<Self, TableError> {
        let entries = table.entries_for(abstraction.image())?;
        Ok(Self { abstraction, entries, puzzle: PhantomData })
    }
}

impl<P: Puzzle, A: Abstraction<P, Image: Ranked>> Heuristic<P> for PatternDatabase<P, A> {
    type Memo = (<A::Image as Puzzle>::State, Reading);

    fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
        let projection = self.abstraction.project(state);
        let (reading, distance) =
            Reading::start(&self.entries, self.abstraction.image(), &projection);
        ((projection, reading), distance)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        let (projection, reading) = memo;
        *projection = self.abstraction.follow(projection, parent, mv, child);
        reading.move_to(&self.entries, self.abstraction.image().rank(projection));
    }

    #[inline(always)]
    fn finish(&self, (_, reading): &mut Self::Memo) -> Cost {
        reading.finish(&self.entries)
    }
}
