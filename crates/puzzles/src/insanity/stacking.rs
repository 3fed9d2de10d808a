//! Building the row one cube at a time, as a puzzle of its own.
//!
//! Turns of different cubes do not interact, so a solution is no more than a rotation for each.
//! Here the first move picks a *plan*, which allows each cube some rotations, and each later move
//! sets one cube down. Every solving placement is one path to a goal, and rows that show the same
//! colours with the same cubes merge into one state.
//!
//! The plans are the graph's solutions, which are far quicker to find. If there are too many of
//! those to list, one plan allows everything, and the merging does the work.

use quarterturn_core::{Cost, Metric, Puzzle};
use quarterturn_search::{Monitor, Stopped};

use super::cube::{BY_PAIRS, MAX_CUBES};
use super::graph::Factor;
use super::puzzle::Sides;
use super::{Graph, Insanity};
use crate::cube::{Face, Rotation};

pub(super) struct Stacking<'a> {
    set: &'a Insanity,
    /// The pairs that go upright and across, or `None` for any.
    plans: Vec<Option<[Factor; 2]>>,
    /// The rotations that put two pairs upright and across.
    rotations: [[Vec<Rotation>; 3]; 3],
    is_up_to_symmetry: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Row {
    plan: Option<u32>,
    /// The cubes that are down, one bit each.
    placed: u64,
    sides: Sides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Plan(u32),
    Cube(usize, Rotation),
}

impl<'a> Stacking<'a> {
    /// The tower's eight symmetries exchange the two subgraphs and reverse either. So if
    /// `is_up_to_symmetry`, the first cube has one rotation for each pair that it hides.
    pub(super) fn new(
        set: &'a Insanity,
        is_up_to_symmetry: bool,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let both_ways = |[a, b]: [Factor; 2]| [Some([a, b]), Some([b, a])];
        let plans = Graph::new(set).few_solutions(monitor)?;
        let plans =
            plans.map_or(vec![None], |plans| plans.into_iter().flat_map(both_ways).collect());
        let mut rotations: [[Vec<_>; 3]; 3] = Default::default();
        for rotation in Rotation::all() {
            let [upright, across] =
                [Face::Top, Face::Front].map(|face| BY_PAIRS[rotation.source(face).index()] / 2);
            rotations[upright][across].push(rotation);
        }
        Ok(Self { set, plans, rotations, is_up_to_symmetry })
    }

    fn allowed(&self, plan: u32, cube: usize) -> impl Iterator<Item = Rotation> {
        let is_fixed = self.is_up_to_symmetry && cube == 0;
        let planned = self.plans[plan as usize].map(|plan| plan.map(|factor| factor.pair(cube)));
        let ways = [[0, 1], [0, 2], [1, 2], [1, 0], [2, 0], [2, 1]].into_iter().take(if is_fixed {
            3
        } else {
            6
        });
        ways.filter(move |&way| planned.is_none_or(|planned| planned == way)).flat_map(
            move |[upright, across]| {
                self.rotations[upright][across][..if is_fixed { 1 } else { 4 }].iter().copied()
            },
        )
    }

    /// Every cube must be set down, and with no colour to spare, every colour must show on every
    /// side. These are the ways to meet whichever of those needs has the fewest.
    fn settings(&self, plan: u32, row: &Row) -> impl Iterator<Item = Choice> {
        let (set, mut settings) = (self.set, Vec::new());
        let (cubes, colours) = (set.cubes().len(), set.colours().len());
        let open = |done: u64, count| (0..count).filter(move |item| done >> item & 1 == 0);
        let (mut by_cube, mut by_colour) = ([0u16; MAX_CUBES], [[0u16; MAX_CUBES]; 4]);
        for cube in open(row.placed, cubes) {
            for rotation in self.allowed(plan, cube) {
                let sides = set.sides(cube, rotation);
                if row.sides.beside(sides).is_some() {
                    settings.push((cube, rotation));
                    by_cube[cube] += 1;
                    (0..4).for_each(|side| {
                        by_colour[side][sides.0[side].trailing_zeros() as usize] += 1
                    });
                }
            }
        }
        let cube_needs = open(row.placed, cubes).map(|cube| (by_cube[cube], None, cube));
        let colour_needs = (0..4).filter(|_| colours == cubes).flat_map(|side| {
            open(row.sides.0[side], colours)
                .map(move |colour| (by_colour[side][colour], Some(side), colour))
        });
        let (_, side, item) = cube_needs.chain(colour_needs).min().unwrap_or_default();
        let meets = move |&(cube, rotation): &(usize, Rotation)| {
            side.map_or(cube == item, |side| set.sides(cube, rotation).0[side] == 1 << item)
        };
        settings.into_iter().filter(meets).map(|(cube, rotation)| Choice::Cube(cube, rotation))
    }
}

impl Puzzle for Stacking<'_> {
    type State = Row;
    type Move = Choice;

    fn moves(&self, row: &Row) -> impl Iterator<Item = Choice> {
        let plans = 0..if row.plan.is_none() { self.plans.len() as u32 } else { 0 };
        plans
            .map(Choice::Plan)
            .chain(row.plan.map(|plan| self.settings(plan, row)).into_iter().flatten())
    }

    fn apply(&self, &row: &Row, choice: Choice) -> Row {
        match choice {
            Choice::Plan(plan) => Row { plan: Some(plan), ..row },
            Choice::Cube(cube, rotation) => {
                let sides = row.sides.beside(self.set.sides(cube, rotation));
                sides.map_or(row, |sides| Row { placed: row.placed | 1 << cube, sides, ..row })
            }
        }
    }

    fn is_goal(&self, row: &Row) -> bool {
        row.placed.count_ones() as usize == self.set.cubes().len()
    }
}

/// Setting a cube down costs the quarter turns that its rotation takes.
pub(super) struct QuarterTurns;

impl Metric<Stacking<'_>> for QuarterTurns {
    fn cost(&self, _: &Row, choice: Choice) -> Cost {
        match choice {
            Choice::Plan(_) => 0,
            Choice::Cube(_, rotation) => rotation.quarter_turns().len() as Cost,
        }
    }
}
