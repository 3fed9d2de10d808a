//! A new puzzle in a few lines: sort a stack of pancakes by flipping the top few over.

use quarterturn::search::{IdaStar, Unsolved};
use quarterturn::{FnHeuristic, Puzzle};

struct Pancakes;

/// The pancakes' sizes from the top down, and then the plate, which is the largest.
type Stack = [u8; 17];

impl Puzzle for Pancakes {
    type State = Stack;
    type Move = usize;

    fn moves(&self, stack: &Stack) -> impl Iterator<Item = usize> {
        2..stack.len()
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

/// Neighbours that are not next in size must be parted, and a flip parts one pair.
fn gaps(stack: &Stack) -> u32 {
    stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32
}

fn main() -> Result<(), Unsolved> {
    let stack = [9, 3, 14, 1, 7, 12, 5, 16, 2, 11, 6, 15, 8, 4, 13, 10, 17];
    let solution = IdaStar::new(&Pancakes).heuristic(FnHeuristic(gaps)).solve(&stack)?;
    println!("{} flips: {:?}", solution.cost(), solution.moves());
    assert!(Pancakes.replay(&stack, solution.into_moves()).is_ok_and(|end| end.is_sorted()));
    Ok(())
}
