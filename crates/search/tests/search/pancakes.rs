//! Eight pancakes: many moves, a cheap heuristic, and positions that have inverses.

use quarterturn_core::*;

pub(crate) const COUNT: usize = 8;
pub(crate) type Stack = [u8; COUNT];

/// A move flips that many pancakes from the top.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pancakes;

impl Puzzle for Pancakes {
    type State = Stack;
    type Move = usize;

    fn moves(&self, _: &Stack) -> impl Iterator<Item = usize> {
        2..=COUNT
    }
    fn apply(&self, stack: &Stack, count: usize) -> Stack {
        let mut flipped = *stack;
        flipped[..count].reverse();
        flipped
    }
    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }
}

impl Reversible for Pancakes {
    fn inverse(&self, _: &Stack, count: usize) -> usize {
        count
    }
}

impl ListedGoals for Pancakes {
    fn goals(&self) -> impl Iterator<Item = Stack> {
        [self.unrank(0)].into_iter()
    }
}

impl Ranked for Pancakes {
    fn rank_count(&self) -> u64 {
        (1..=COUNT as u64).product()
    }
    fn rank(&self, stack: &Stack) -> u64 {
        let smaller_below =
            |place: usize| stack[place..].iter().filter(|&&p| p < stack[place]).count();
        (0..COUNT).fold(0, |rank, place| rank * (COUNT - place) + smaller_below(place)) as u64
    }
    fn unrank(&self, mut rank: u64) -> Stack {
        let (mut left, mut unit): (Vec<_>, _) = ((0..COUNT as u8).collect(), self.rank_count());
        std::array::from_fn(|_| {
            unit /= left.len() as u64;
            let digit = rank / unit;
            rank %= unit;
            left.remove(digit as usize)
        })
    }
}

impl Fingerprint for Pancakes {
    fn fingerprint(&self) -> String {
        "eight pancakes".to_owned()
    }
}

/// The stack whose solution is that of `stack` backwards.
pub(crate) fn inverse(stack: &Stack) -> Stack {
    let mut inverse = *stack;
    (0..).zip(stack).for_each(|(place, &pancake)| inverse[usize::from(pancake)] = place);
    inverse
}

/// The neighbours, the plate among them, that are not consecutive (Helmert, 2010).
pub(crate) fn gaps(stack: &Stack) -> Cost {
    let below = stack[1..].iter().copied().chain([COUNT as u8]);
    stack.iter().zip(below).filter(|&(pancake, below)| pancake.abs_diff(below) > 1).count() as Cost
}

/// Stacks spread over all the ranks.
pub(crate) fn some_stacks(count: u64) -> impl Iterator<Item = Stack> {
    (0..count).map(|index| Pancakes.unrank(index * 7919 % Pancakes.rank_count()))
}
