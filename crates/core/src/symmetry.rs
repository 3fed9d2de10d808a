//! Maps of a puzzle onto itself.

use crate::Puzzle;

/// A numbered list of symmetries of a puzzle. When the start is its own image, IDA\* searches only
/// one of each set of moves that mirror each other.
///
/// The list need not hold the identity, nor be closed under composition.
///
/// # Laws
///
/// Each symmetry is one-to-one. It sends goals to goals and other states to other states, and the
/// moves of a state to those of its image, at the same cost. Moving and then mapping is the same
/// as mapping and then moving.
///
/// # Examples
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::Symmetry;
///
/// struct SwapWheels;
///
/// impl Symmetry<Lock<2>> for SwapWheels {
///     fn count(&self) -> usize {
///         1
///     }
///     fn map_state(&self, _: usize, setting: &u32) -> u32 {
///         setting % 10 * 10 + setting / 10
///     }
///     fn map_move(&self, _: usize, turn: Turn) -> Turn {
///         match turn {
///             Turn::Up(wheel) => Turn::Up(1 - wheel),
///             Turn::Down(wheel) => Turn::Down(1 - wheel),
///         }
///     }
/// }
/// assert_eq!(SwapWheels.map_state(0, &37), 73);
/// ```
pub trait Symmetry<P: Puzzle>: Sync {
    /// How many symmetries there are.
    fn count(&self) -> usize;

    /// The image of `state` under symmetry number `index`.
    fn map_state(&self, index: usize, state: &P::State) -> P::State;

    /// The image of `mv` under symmetry number `index`.
    fn map_move(&self, index: usize, mv: P::Move) -> P::Move;
}

impl<P: Puzzle, S: Symmetry<P>> Symmetry<P> for &S {
    fn count(&self) -> usize {
        (**self).count()
    }

    fn map_state(&self, index: usize, state: &P::State) -> P::State {
        (**self).map_state(index, state)
    }

    fn map_move(&self, index: usize, mv: P::Move) -> P::Move {
        (**self).map_move(index, mv)
    }
}

/// The default: an empty list of symmetries.
///
/// ```
/// use quarterturn::{NoSymmetry, Symmetry, example::Lock};
///
/// assert_eq!(Symmetry::<Lock<3>>::count(&NoSymmetry), 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoSymmetry;

impl<P: Puzzle> Symmetry<P> for NoSymmetry {
    fn count(&self) -> usize {
        0
    }

    fn map_state(&self, _: usize, state: &P::State) -> P::State {
        state.clone()
    }

    fn map_move(&self, _: usize, mv: P::Move) -> P::Move {
        mv
    }
}
