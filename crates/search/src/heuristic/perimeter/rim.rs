//! A perimeter's outermost filter, which is asked about children that are not made.

use quarterturn_core::{Puzzle, Screen};

use super::filter::Filter;
use super::{Hashed, Perimeter, StateKey};
use crate::hardware::{Instructions, touch};

/// How a [`Perimeter`] knows the states at its edge. Nearly all the work of building one and of searching with
/// one is on those, and a rim saves on it in two ways:
///
/// - It gets the keys of all a state's children from that state, so they need not be made.
/// - It may be *blind* to some moves, and give one key to the states that differ by those. Children then share
///   keys, so there are fewer to store and fewer to look up. A cube's rim is blind to half turns, which leaves
///   its 18 children 7 keys.
///
/// A state that the rim mistakes is caught one move later, since the inner layers have their own
/// [`StateKey`].
///
/// # Laws
///
/// - All 64 bits of a key look random.
/// - For each state some moves from a state, one with the same key is that many moves from its
///   [representative](StateKey::representative).
///
/// # Examples
///
/// This one is blind to the lowest wheel of a lock:
///
/// ```
/// use quarterturn::example::Lock;
/// use quarterturn::search::meta::{GrowingPerimeter, Solver};
/// use quarterturn::search::{Hashed, Rim, StateKey};
///
/// #[derive(Clone)]
/// struct HighWheels;
///
/// impl Rim<Lock<6>> for HighWheels {
///     fn rim_key(&self, setting: &u32) -> u64 {
///         Hashed.key(&(setting / 10))
///     }
/// }
///
/// let perimeter = GrowingPerimeter::new().rim(HighWheels);
/// assert_eq!(Solver::new(&Lock::<6>).tables(perimeter).depth_first().solve(&123_451)?.cost(), 16);
/// # Ok::<(), quarterturn::SolveError>(())
/// ```
pub trait Rim<P: Puzzle>: Clone + Send + Sync {
    /// The key of `state`.
    fn rim_key(&self, state: &P::State) -> u64;

    /// Writes the key of the child of `parent` by each of `moves`. There are as many `keys` as moves.
    #[inline(always)]
    fn child_keys(&self, puzzle: &P, parent: &P::State, moves: &[P::Move], keys: &mut [u64]) {
        for (key, &mv) in keys.iter_mut().zip(moves) {
            *key = self.rim_key(&puzzle.apply(parent, mv));
        }
    }

    /// About how many children's keys take as long as one node of a search. It is at least 1.
    fn keys_per_node(&self) -> f64 {
        1.0
    }
}

impl<P: Puzzle> Rim<P> for Hashed {
    #[inline(always)]
    fn rim_key(&self, state: &P::State) -> u64 {
        self.key(state)
    }
}

/// A rim with its filter.
#[derive(Clone, Debug)]
pub(super) struct Edge<E> {
    pub(super) rim: E,
    pub(super) filter: Filter,
    pub(super) instructions: Instructions,
}

impl<E> Edge<E> {
    /// Writes the `keys` of the children of `parent` by `moves`. This is the one copy of a rim's code, for
    /// building and for searching.
    #[inline(never)]
    pub(super) fn child_keys<P: Puzzle>(
        &self,
        puzzle: &P,
        parent: &P::State,
        moves: &[P::Move],
        keys: &mut [u64],
    ) where
        E: Rim<P>,
    {
        self.instructions.run(
            #[inline(always)]
            || self.rim.child_keys(puzzle, parent, moves, keys),
        );
    }
}

/// A mark is a key. Only a perimeter that has a rim offers itself as a screen.
impl<P: Puzzle, K: Sync, E: Rim<P>> Screen<P> for Perimeter<K, E> {
    fn mark(&self, puzzle: &P, parent: &P::State, moves: &[P::Move], keys: &mut [u64]) {
        if let Some(edge) = &self.edge {
            edge.child_keys(puzzle, parent, moves, keys);
        }
    }

    fn judge(&self, keys: &[u64], passed: &mut Vec<usize>) {
        let Some(Edge { filter, instructions, .. }) = &self.edge else {
            return passed.extend(0..keys.len());
        };
        let (words, filter) = (&*self.entries.words, *filter);
        instructions.run(
            #[inline(always)]
            || {
                // So short a loop has many reads under way. Prefetching each word as its key is made is slower.
                keys.iter().for_each(|&key| touch(words, filter.word(key)));
                for (place, &key) in keys.iter().enumerate() {
                    if filter.holds(words, key) {
                        passed.push(place);
                    }
                }
            },
        );
    }
}
