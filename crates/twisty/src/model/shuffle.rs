//! A move of a model.

use quarterturn_core::Cost;
use quarterturn_perm::Perm;

use super::{Colours, Point};
use crate::Move;
use crate::moves::Repeat;

/// A move, as it acts on the points.
#[derive(Clone, Debug)]
pub(crate) struct Shuffle {
    /// Where each point's new colour comes from.
    pub(crate) sources: Vec<Point>,
    /// Where the puzzle has bandages: for each of the definition's slots, whether this turns it.
    pub(super) turned_slots: Vec<bool>,
    pub(crate) repeat: Repeat,
    /// The move that undoes it, if there is one.
    pub(crate) inverse: Option<Move>,
    pub(crate) cost: Cost,
    /// Whether the other moves of its family are its powers.
    pub(crate) is_generator: bool,
}

impl Shuffle {
    /// Where it takes each point.
    pub(crate) fn to_perm(&self) -> Perm {
        let sources =
            Perm::from_images_zero_based(self.sources.iter().map(|&source| usize::from(source)));
        sources.expect("a move is a permutation").inverse()
    }

    /// A generator that takes each point where `perm` does. It is no move of the puzzle, so only what it does
    /// means anything.
    pub(crate) fn with_perm(&self, perm: &Perm) -> Self {
        let back = perm.inverse();
        let sources = (0..self.sources.len()).map(|point| back.image_zero_based(point) as Point);
        Self { sources: sources.collect(), inverse: None, is_generator: true, ..self.clone() }
    }

    /// The moves that lead from each position to those from which `moves` lead to it, at the same costs.
    pub(crate) fn all_backward(moves: &[Self]) -> Vec<Self> {
        let backward = |mv: &Self| match mv.inverse {
            // It knows which slots it turns, and so where it is legal.
            Some(inverse) => {
                Self { cost: mv.cost, inverse: mv.inverse, ..moves[inverse.index()].clone() }
            }
            None => {
                let mut sources = mv.sources.clone();
                (0..).zip(&mv.sources).for_each(|(point, &to)| sources[usize::from(to)] = point);
                Self { sources, repeat: mv.repeat.inverse(), ..mv.clone() }
            }
        };
        moves.iter().map(backward).collect()
    }

    pub(crate) fn applied_to(&self, colours: &[Point]) -> Colours {
        self.sources.iter().map(|&source| colours[usize::from(source)]).collect()
    }
}

/// Whether every move costs 1 and has an inverse among the `moves`.
pub(crate) fn are_plain(moves: &[Shuffle]) -> bool {
    moves.iter().all(|mv| mv.cost == 1 && mv.inverse.is_some())
}
