//! What the enumerations return.

use crate::control::{Effort, Stopped};

/// The most farthest states that are kept.
pub(crate) const FARTHEST: usize = 32;

/// How many states lie at each distance.
///
/// ```
/// use quarterturn_core::example::Lock;
/// use quarterturn_search::Enumeration;
///
/// let layers = Enumeration::ranked(&Lock::<2>).layers()?;
/// assert_eq!(layers.counts(), [1, 4, 8, 12, 16, 18, 16, 12, 8, 4, 1]);
/// assert_eq!((layers.total(), layers.is_complete()), (100, true));
/// assert_eq!(layers.farthest(), [55]);
/// # Ok::<(), quarterturn_search::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layers<State> {
    pub(crate) counts: Vec<u64>,
    pub(crate) farthest: Vec<State>,
    pub(crate) stopped: Option<Stopped>,
    pub(crate) effort: Effort,
}

impl<State> Layers<State> {
    /// The number of states at each distance from 0. Each count is exact, even if the run stopped
    /// before the last.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Up to 32 states of the last layer counted.
    pub fn farthest(&self) -> &[State] {
        &self.farthest
    }

    /// Whether it is proved that there are no more layers.
    pub fn is_complete(&self) -> bool {
        self.stopped.is_none()
    }

    /// What ended the run, if it is not complete.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// The same layers, with the farthest states in another form.
    pub fn map<T>(self, convert: impl FnMut(State) -> T) -> Layers<T> {
        let Self { counts, farthest, stopped, effort } = self;
        Layers { counts, farthest: farthest.into_iter().map(convert).collect(), stopped, effort }
    }

    pub(crate) fn with_farthest<T>(self, farthest: Vec<T>) -> Layers<T> {
        let Self { counts, stopped, effort, .. } = self;
        Layers { counts, farthest, stopped, effort }
    }

    /// The work done.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}
