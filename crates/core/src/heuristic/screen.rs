//! Ruling children out before they are made.

use crate::Puzzle;

/// A test that most children fail, and that is far cheaper than making them. A heuristic
/// [offers](super::Heuristic::screen) it together with a cost. Where a parent has less than that left to its
/// bound, IDA\* makes only the children that pass.
///
/// It has two halves, so that its waits for memory overlap: a whole batch of children is marked before any is
/// judged. Where the parent's memo is enough to tell, a [preview](super::Heuristic::preview) is simpler.
///
/// # Laws
///
/// The move to a child that fails, and any way from there to a goal, cost at least the offered cost together.
///
/// # Examples
///
/// A lock that has only odd digits needs a turn of every wheel, so this screen can offer a cost of 4:
///
/// ```
/// use quarterturn::example::{Lock, Turn};
/// use quarterturn::{Puzzle, Screen};
///
/// struct AllOdd;
///
/// impl Screen<Lock<3>> for AllOdd {
///     fn mark(&self, lock: &Lock<3>, parent: &u32, turns: &[Turn], marks: &mut [u64]) {
///         for (mark, &turn) in marks.iter_mut().zip(turns) {
///             *mark = lock.apply(parent, turn).into();
///         }
///     }
///     fn judge(&self, marks: &[u64], passed: &mut Vec<usize>) {
///         let has_even_digit = |mark: u64| [1, 10, 100].iter().any(|unit| mark / unit % 2 == 0);
///         passed.extend((0..marks.len()).filter(|&place| has_even_digit(marks[place])));
///     }
/// }
///
/// let (mut marks, mut passed) = ([0; 2], Vec::new());
/// AllOdd.mark(&Lock::<3>, &132, &[Turn::Up(0), Turn::Up(1)], &mut marks);
/// AllOdd.judge(&marks, &mut passed);
/// assert_eq!(passed, [1]);
/// ```
pub trait Screen<P: Puzzle>: Sync {
    /// Writes a mark for the child of `parent` by each of `moves`: whatever [`judge`](Self::judge) needs to
    /// know of it, such as a place in a table. There are as many `marks` as moves.
    fn mark(&self, puzzle: &P, parent: &P::State, moves: &[P::Move], marks: &mut [u64]);

    /// Adds to `passed`, in order, the place of each of the `marks` whose child passes.
    fn judge(&self, marks: &[u64], passed: &mut Vec<usize>);
}
