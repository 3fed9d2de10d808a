//! How a search came to each of its states.

use quarterturn_core::{Cost, Puzzle};

use super::explored::Explored;

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) cost: Cost,
    /// The number of the state before. A source is its own.
    pub(super) parent: u32,
    /// The place of the move among those of that state.
    pub(super) move_place: u32,
    /// Whether it has been expanded since this way was found.
    pub(super) is_closed: bool,
}

pub(super) type Ways<P> = Explored<<P as Puzzle>::State, Way>;

impl Way {
    pub(super) fn of_source(id: usize) -> Self {
        Self { cost: 0, parent: id as u32, move_place: 0, is_closed: false }
    }
}

/// The moves from a source to state number `id`, each with the state that it is made in.
pub(super) fn steps_to<'a, P: Puzzle>(
    puzzle: &P,
    ways: &'a Ways<P>,
    mut id: usize,
) -> Vec<(&'a P::State, P::Move)> {
    let mut steps = Vec::new();
    while let Way { parent, move_place, .. } = *ways.note(id)
        && parent as usize != id
    {
        id = parent as usize;
        let mv = puzzle.moves(&ways[id]).nth(move_place as usize);
        steps.push((&ways[id], mv.expect("a state always has the same moves")));
    }
    steps.reverse();
    steps
}
