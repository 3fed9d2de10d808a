//! Sixty pancakes with the gap heuristic (Helmert, 2010).

use quarterturn::search::IdaStar;
use quarterturn::{Incremental, Puzzle, Reversible, SkipUndo};
use quarterturn_benches::one_thread;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

const COUNT: usize = 60;

/// The pancakes from the top, and then the plate as the largest.
type Stack = [u8; COUNT + 1];

#[inline(always)]
fn gap(a: u8, b: u8) -> u32 {
    (a.abs_diff(b) > 1).into()
}

fn gaps(stack: &Stack) -> u32 {
    stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum()
}

#[inline(always)]
fn gaps_after(gaps: u32, stack: &Stack, count: usize) -> u32 {
    gaps + gap(stack[0], stack[count]) - gap(stack[count - 1], stack[count])
}

struct Pancakes;

impl Puzzle for Pancakes {
    type State = Stack;
    type Move = usize;

    fn moves(&self, _: &Stack) -> impl Iterator<Item = usize> {
        2..COUNT + 1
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

/// Flips in place, and only after the test has passed.
fn descend(stack: &mut Stack, gaps: u32, room: u32, last: usize) -> bool {
    if gaps == 0 {
        return true;
    }
    for count in 2..COUNT + 1 {
        let after = gaps_after(gaps, stack, count);
        if after < room && count != last {
            stack[..count].reverse();
            if descend(stack, after, room - 1, count) {
                return true;
            }
            stack[..count].reverse();
        }
    }
    false
}

pub fn run() {
    let mut rng = StdRng::seed_from_u64(60);
    let mut shuffled = |_| {
        let mut stack: Stack = std::array::from_fn(|place| place as u8);
        stack[..COUNT].shuffle(&mut rng);
        stack
    };
    let stacks: Vec<_> = (0..6).map(&mut shuffled).collect();
    let search = IdaStar::new(&Pancakes).heuristic(Incremental::new(gaps, gaps_after));
    let search = search.pruner(SkipUndo).limits(one_thread());
    let by_hand = |&(mut stack): &Stack| {
        let gaps = gaps(&stack);
        (gaps..).find(|&bound| descend(&mut stack, gaps, bound, 0)).unwrap()
    };
    crate::compare(
        "6 stacks of 60 pancakes",
        || stacks.iter().map(|stack| search.solve(stack).unwrap().cost()).sum(),
        || stacks.iter().map(by_hand).sum(),
    );
}
