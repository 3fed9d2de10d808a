//! Partition backtrack (Leon, 1991): the one search behind stabilisers of sets and colourings,
//! centralisers, conjugacy and intersections.
//!
//! It looks for the elements of a group, or of two at once, that carry some [`Marks`] to others. The
//! *left* side has the first marks. There a base is chosen once, each point from the smallest cell that
//! is left, and the cells are refined after each. On the *right* side the search tries each image of
//! each base point, refines in the same way, and turns back where the two sides differ.

mod marks;
mod tower;
mod walk;

use num_bigint::BigUint;

use self::marks::Shades;
pub(super) use self::marks::{Marks, mix};
use self::tower::{Rising, Tower};
use super::orbits::Parts;
use super::row::{self, Point, Row};
use super::{Group, GroupError};
use crate::budget::{Budget, list_bytes};

/// The left side of a search, and the subgroup that carries it to itself.
pub(super) struct Search {
    marks: Marks,
    /// The group that the elements must be in as well, if there is one.
    second: Option<Group>,
    towers: Vec<Tower>,
    steps: Vec<Step>,
    /// Before each step, and after the last.
    shades: Vec<Shades>,
    /// Generators of the subgroup.
    pub(super) found: Vec<Row>,
}

/// A base point, and what the subgroup says of it. The solutions are a coset of the subgroup, and only
/// the one with the least images is looked for.
struct Step {
    base: Point,
    /// The length of its orbit under the subgroup's elements that fix the earlier base points. If any
    /// image leads to a solution then this many do.
    images: usize,
    /// The last earlier step that has this base point in that orbit. Its image is then the lesser.
    after: Option<usize>,
}

impl Search {
    /// `known` are elements of the subgroup, which need not be searched for.
    pub(super) fn new(
        group: &Group,
        second: Option<&Group>,
        marks: Marks,
        known: Vec<Row>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let (towers, steps, shades, found) = Default::default();
        let mut search = Self { marks, second: second.cloned(), towers, steps, shades, found };
        let mut attempt = 0;
        while !search.choose_base(group, attempt, budget)? {
            attempt += 1;
        }
        search.find_subgroup(known, &budget.holding(search.bytes())?)?;
        Ok(search)
    }

    /// The subgroup's order.
    pub(super) fn order(&self) -> BigUint {
        super::giant::product(&Vec::from_iter(self.steps.iter().map(|step| step.images)))
    }

    /// The subgroup, as one of `parent`.
    pub(super) fn subgroup(&self, parent: &Group, budget: &Budget) -> Result<Group, GroupError> {
        let generators = self.found.iter().map(|element| row::to_perm(element)).collect();
        parent.subgroup(generators, Some(self.order()), &budget.holding(self.bytes())?)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.towers.iter().map(Tower::bytes).sum::<u64>()
            + list_bytes::<u64>(self.shades.len(), self.degree())
            + list_bytes::<Point>(self.found.len(), self.degree())
    }

    fn degree(&self) -> usize {
        self.marks.colours.len()
    }

    /// Says whether the attempt has succeeded.
    fn choose_base(
        &mut self,
        group: &Group,
        attempt: u32,
        budget: &Budget,
    ) -> Result<bool, GroupError> {
        let (degree, groups) = (self.degree(), std::iter::once(group).chain(&self.second));
        let rising = groups.map(|group| Rising::new(group, degree, attempt, budget));
        let mut rising = rising.collect::<Result<Vec<_>, _>>()?;
        let identity = row::identity(degree);
        let refine = |shades: &[u64], rising: &[Rising]| {
            self.marks.refine(shades, rising.iter().map(|tower| (tower.orbits(), &identity[..])))
        };
        let (mut steps, mut shades) =
            (Vec::new(), vec![refine(&self.marks.first_shades(), &rising)]);
        while let Some(base) = in_smallest_cell(&shades[steps.len()].of_points, rising[0].orbits())
        {
            budget.spend(degree * (8 + self.marks.perms.len()))?;
            budget.afford(2 * list_bytes::<u64>(shades.len(), degree))?;
            rising.iter_mut().try_for_each(|tower| tower.fix(base))?;
            shades.push(refine(&shades[steps.len()].of_points, &rising));
            steps.push(Step { base, images: 1, after: None });
        }
        let towers: Option<_> = rising.into_iter().map(Rising::finish).collect::<Result<_, _>>()?;
        let Some(towers) = towers else { return Ok(false) };
        (self.towers, self.steps, self.shades) = (towers, steps, shades);
        Ok(true)
    }

    /// Works from the last step to the first, so that each search knows the subgroup below it.
    fn find_subgroup(&mut self, mut known: Vec<Row>, budget: &Budget) -> Result<(), GroupError> {
        let mut orbits = Parts::new(self.degree());
        for depth in (0..self.steps.len()).rev() {
            if depth == 0 {
                known.iter().for_each(|element| orbits.join(element));
                self.found.append(&mut known);
            }
            let (base, node) = (usize::from(self.steps[depth].base), self.on_the_left(depth));
            let images = self.choices(depth, &node, 0);
            // The orbits in which one image has failed, by their names at the time. A name that has
            // gone out of use since only costs another try.
            let mut has_failed = vec![false; self.degree()];
            for &image in images.iter().rev() {
                let name = orbits.name(image.into());
                if name == orbits.name(base) || std::mem::replace(&mut has_failed[name], true) {
                    continue;
                }
                if let Some(child) = self.child(depth, &node, image, &self.marks, budget)?
                    && let Some(element) =
                        self.complete(depth + 1, child, &self.marks, None, budget)?
                {
                    orbits.join(&element);
                    self.found.push(element);
                }
            }
            let own = orbits.name(base);
            self.steps[depth].images =
                images.iter().filter(|&&image| orbits.name(image.into()) == own).count();
            for later in self.steps[depth + 1..]
                .iter_mut()
                .filter(|step| orbits.name(step.base.into()) == own)
            {
                later.after.get_or_insert(depth);
            }
        }
        Ok(())
    }
}

/// A point that has other points in its orbit, and as few as may be of its shade.
fn in_smallest_cell(shades: &[u64], orbits: &[Point]) -> Option<Point> {
    let mut moves = vec![false; orbits.len()];
    for (point, &name) in orbits.iter().enumerate() {
        moves[usize::from(name)] |= usize::from(name) != point;
    }
    let moved = (0..orbits.len()).filter(|&point| moves[usize::from(orbits[point])]);
    // A shade's high bits tell the cells apart well enough for a choice.
    let mut cells = Vec::from_iter(moved.map(|point| shades[point] >> 16 << 16 | point as u64));
    cells.sort_unstable();
    let cells = cells.chunk_by(|a, b| a >> 16 == b >> 16);
    cells.map(|cell| (cell.len(), cell[0] as Point)).min().map(|(_, point)| point)
}
