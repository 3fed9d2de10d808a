//! A chain from a pool of random elements, whose base is chosen one point at a time.

use std::cmp::Reverse;

use super::{Chain, Draft, Style};
use crate::GroupError;
use crate::budget::Budget;
use crate::group::mixer::replace;
use crate::group::row::{self, Point, Row};

/// This many levels keep generators of their whole group, and the others just enough for their orbits.
const WHOLE_LEVELS: usize = 2;

/// Random elements, which are made to fix one point after another. A pool that is wide enough goes on
/// generating the whole stabiliser. Only the order at the end can prove that it did.
pub(crate) struct Descent<'a> {
    draft: Draft<'a>,
    /// Elements that fix the points so far.
    pub(crate) pool: Vec<Row>,
}

impl<'a> Descent<'a> {
    /// How wide a pool should be on this many points. Each `attempt` is twice as wide as the last.
    pub(crate) fn width(degree: usize, attempt: u32) -> usize {
        (5 + (degree + 1).ilog2() as usize) << attempt
    }

    /// `pool` must have two elements or more.
    pub(crate) fn new(pool: Vec<Row>, budget: &'a Budget) -> Result<Self, GroupError> {
        let mut draft = Draft::new(pool[0].len(), Style::Quick, budget);
        draft.store(pool.len() * draft.degree)?;
        Ok(Self { draft, pool })
    }

    /// Adds a level for `point`.
    pub(crate) fn fix(&mut self, point: Point) -> Result<(), GroupError> {
        let Self { draft, pool } = self;
        let depth = draft.levels.len();
        draft.push_level(point)?;
        if pool.iter().all(|element| element[usize::from(point)] == point) {
            return Ok(());
        } else if depth < WHOLE_LEVELS {
            pool.iter().try_for_each(|element| draft.insert(depth, element.clone()))?;
        }
        while let Some(element) =
            pool.iter().find(|element| !draft.levels[depth].keeps_orbit(element))
        {
            draft.insert(depth, element.clone())?;
        }
        draft.plant(depth)?;
        // Unless they are mixed first, those that made the tree would be divided to nothing.
        for changed in (0..pool.len()).chain(0..pool.len()) {
            replace(pool, changed, &mut draft.dice);
        }
        pool.iter_mut().for_each(|element| _ = draft.levels[depth].divide(element));
        draft.charge(4 * pool.len())
    }

    /// Fixes the rest of the points. It finishes one orbit or block before it begins another, since
    /// many that are half done would need many generators.
    pub(crate) fn finish(mut self) -> Result<Chain, GroupError> {
        let (mut unfinished, mut is_left) =
            (vec![row::identity(self.draft.degree)], vec![false; self.draft.degree]);
        while let Some(points) = unfinished.pop() {
            let mut orbits = self.orbits_in(&points, &mut is_left);
            orbits.sort_by_key(|orbit| Reverse(orbit.len()));
            if let Some(shortest) = orbits.last() {
                self.fix(shortest[0])?;
            }
            unfinished.append(&mut orbits);
        }
        Ok(self.draft.into_chain())
    }

    /// The pool's orbits of more than one point among `points`. `is_left` is room to work in.
    fn orbits_in(&self, points: &[Point], is_left: &mut [bool]) -> Vec<Vec<Point>> {
        points.iter().for_each(|&point| is_left[usize::from(point)] = true);
        let (mut orbits, mut left) = (Vec::new(), points.len());
        for &first in points {
            let mut claim = |point: &Point| std::mem::take(&mut is_left[usize::from(*point)]);
            let (mut orbit, mut next) = (Vec::from_iter(Some(first).filter(&mut claim)), 0);
            while next < orbit.len() && orbit.len() < left {
                let point = usize::from(orbit[next]);
                orbit.extend(self.pool.iter().map(|element| element[point]).filter(&mut claim));
                next += 1;
            }
            left -= orbit.len();
            orbits.extend((orbit.len() > 1).then_some(orbit));
        }
        orbits
    }
}
