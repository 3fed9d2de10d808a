//! Building the row one cube at a time, as a puzzle of its own.
//!
//! Turns of different cubes do not interact, so a solution is no more than a rotation for each.
//! Here a move sets the next cube down. Every solving placement is then one path to a goal, and
//! rows that show the same colours merge into one state.

use quarterturn_core::{Cost, Metric, Puzzle};

use super::Insanity;
use super::puzzle::Sides;
use crate::cube::Rotation;

pub(super) struct Stacking<'a>(pub(super) &'a Insanity);

fn cubes_placed(sides: &Sides) -> usize {
    sides.0[0].count_ones() as usize
}

impl Puzzle for Stacking<'_> {
    type State = Sides;
    type Move = Rotation;

    fn moves(&self, sides: &Sides) -> impl Iterator<Item = Rotation> {
        let (cube, is_whole) = (cubes_placed(sides), self.is_goal(sides));
        Rotation::all().filter(move |&rotation| {
            !is_whole && sides.beside(self.0.sides(cube, rotation)).is_some()
        })
    }

    fn apply(&self, sides: &Sides, rotation: Rotation) -> Sides {
        sides.beside(self.0.sides(cubes_placed(sides), rotation)).unwrap_or(*sides)
    }

    fn is_goal(&self, sides: &Sides) -> bool {
        cubes_placed(sides) == self.0.cubes().len()
    }
}

/// Setting a cube down costs the quarter turns that its rotation takes.
pub(super) struct QuarterTurns;

impl Metric<Stacking<'_>> for QuarterTurns {
    fn cost(&self, _: &Sides, rotation: Rotation) -> Cost {
        rotation.quarter_turns().len() as Cost
    }
}
