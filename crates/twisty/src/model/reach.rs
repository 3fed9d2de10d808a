//! The positions that some moves make: counting, recognising and drawing them without a search.
//!
//! Without `Illegal` rules they are the images of the goal under a group. With them, which moves are
//! legal depends only on the *shape*: a position with all pieces that the rules treat alike made the
//! same. The shapes are few enough to list, and the ways back to the goal's shape form a group.

use std::collections::HashMap;
use std::sync::OnceLock;

use indexmap::IndexMap;
use quarterturn_core::control::{Limits, Monitor, Task};
use quarterturn_perm::{BigUint, ColouringOrbit, Group, GroupError, Perm, Words};
use rand::Rng;

use super::{Bar, Colours, Point, Shuffle};
use crate::definition::Power;

#[derive(Debug)]
pub(crate) struct Reach {
    goal: Colours,
    /// For each colour, the first that the rules treat alike.
    kinds: Colours,
    shapes: IndexMap<Colours, Way>,
    /// The sequences that keep the goal's shape.
    group: Group,
    /// Each generator of that: from a shape, by a move, to a shape.
    loops: Vec<(usize, Power, usize)>,
    orbit: ColouringOrbit,
    words: OnceLock<Words>,
}

/// A shortest way from the goal's shape to another.
#[derive(Debug)]
struct Way {
    /// Where it takes each point.
    perm: Perm,
    /// The shape before, and the last move.
    last: Option<(usize, Power)>,
}

fn moved(colours: &[Point], perm: &Perm) -> Colours {
    let mut moved = colours.to_vec();
    perm.permute(&mut moved).expect("it moves only the model's points");
    moved
}

fn widened(colours: &[Point]) -> Vec<usize> {
    colours.iter().map(|&colour| colour.into()).collect()
}

impl Reach {
    pub(crate) fn new(
        goal: &[Point],
        moves: &[Shuffle],
        bars: &[Bar],
        limits: &Limits,
    ) -> Result<Self, GroupError> {
        let monitor = Monitor::new(&limits.clone().depth(None).nodes(None), Task::Group);
        let mut firsts = HashMap::new();
        let rules = |colour: Point| {
            Vec::from_iter(bars.iter().map(|bar| bar.is_barred[usize::from(colour)]))
        };
        let kinds: Colours = (0..goal.len() as Point)
            .map(|colour| *firsts.entry(rules(colour)).or_insert(colour))
            .collect();
        let home: Colours = goal.iter().map(|&colour| kinds[usize::from(colour)]).collect();
        let mut shapes = IndexMap::from([(home, Way { perm: Perm::identity(), last: None })]);

        // A power may jump over an illegal position, so with rules the generators are not enough.
        let moves: Vec<_> = moves
            .iter()
            .filter(|mv| mv.is_generator || !bars.is_empty())
            .map(|mv| (mv, mv.to_perm()))
            .collect();
        let group_of = |generators: &[Perm]| {
            Group::builder(generators.to_vec())
                .degree(goal.len())
                .limits(monitor.limits().clone())
                .build()
        };
        let (mut generators, mut loops, mut so_far) = (Vec::new(), Vec::new(), group_of(&[])?);
        let mut from = 0;
        while from < shapes.len() {
            for (shuffle, perm) in &moves {
                let (shape, way) = shapes.get_index(from).expect("it is below the length");
                let (next, perm) = (shuffle.applied_to(shape), &way.perm * perm);
                if bars.iter().any(|bar| bar.is_barred[usize::from(next[bar.point])]) {
                    continue;
                }
                let Some((to, _, known)) = shapes.get_full(&next) else {
                    shapes.insert(next, Way { perm, last: Some((from, shuffle.power)) });
                    continue;
                };
                // Schreier's lemma: these loops generate them all.
                let round = &perm * &known.perm.inverse();
                if bars.is_empty() || !so_far.contains(&round) {
                    generators.push(round);
                    loops.push((from, shuffle.power, to));
                    so_far = if bars.is_empty() { so_far } else { group_of(&generators)? };
                }
            }
            from += 1;
            monitor.charge(moves.len() as u64)?;
            monitor.afford((shapes.len() * (6 * goal.len() + 256)) as u64)?;
        }
        let group = group_of(&generators)?;
        let orbit = group.orbit_of_colouring(&widened(goal))?;
        Ok(Self { goal: goal.to_vec(), kinds, shapes, group, loops, orbit, words: OnceLock::new() })
    }

    pub(crate) fn count(&self) -> BigUint {
        self.orbit.count() * self.shapes.len()
    }

    pub(crate) fn random(&self, rng: &mut impl Rng) -> Colours {
        let way = &self.shapes[rng.random_range(0..self.shapes.len() as u64) as usize];
        moved(&self.goal, &(&self.group.random(rng) * &way.perm))
    }

    /// If the moves make `colours`: its shape, and an element of the group that the way there follows.
    fn locate(
        &self,
        colours: &[Point],
        limits: &Limits,
    ) -> Result<Option<(usize, Perm)>, GroupError> {
        let shape: Colours =
            colours.iter().map(|&colour| self.kinds[usize::from(colour)]).collect();
        let Some((shape, _, way)) = self.shapes.get_full(&shape) else { return Ok(None) };
        let before = widened(&moved(colours, &way.perm.inverse()));
        Ok(self.orbit.transporter(&before, limits)?.map(|element| (shape, element)))
    }

    pub(crate) fn contains(&self, colours: &[Point], limits: &Limits) -> Result<bool, GroupError> {
        Ok(self.locate(colours, limits)?.is_some())
    }

    /// The moves from `shape` back to the goal's.
    fn way_home(&self, shape: usize) -> impl Iterator<Item = Power> {
        let steps =
            std::iter::successors(self.shapes[shape].last, |&(before, _)| self.shapes[before].last);
        steps.map(|(_, power)| power.inverse())
    }

    /// The table of words that [`solve`](Self::solve) needs. It is made once.
    pub(crate) fn prepare_words(&self, limits: &Limits) -> Result<&Words, GroupError> {
        if let Some(words) = self.words.get() {
            return Ok(words);
        }
        let words = self.group.clone().with_limits(limits.clone()).words()?;
        Ok(self.words.get_or_init(|| words))
    }

    /// Some moves that solve `colours`. They put one piece after another in its place.
    pub(crate) fn solve(
        &self,
        colours: &[Point],
        limits: &Limits,
    ) -> Result<Option<Vec<Power>>, GroupError> {
        let Some((shape, element)) = self.locate(colours, limits)? else { return Ok(None) };
        let mut solution: Vec<_> = self.way_home(shape).collect();
        for letter in self.prepare_words(limits)?.word(&element.inverse())? {
            let (from, power, to) = self.loops[letter.index()];
            let (from, power, to) =
                if letter.is_inverse() { (to, power.inverse(), from) } else { (from, power, to) };
            let there: Vec<_> = self.way_home(from).collect();
            solution.extend(
                there.into_iter().rev().map(Power::inverse).chain([power]).chain(self.way_home(to)),
            );
        }
        Ok(Some(solution))
    }
}
