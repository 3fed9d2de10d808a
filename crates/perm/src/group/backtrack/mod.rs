//! Partition backtrack (Leon, 1991): the one search behind stabilisers of sets and colourings,
//! centralisers, normalisers, conjugacy and intersections.
//!
//! It looks for the elements of a group, or of two at once, that carry some [`Marks`] to others. The
//! *left* side has the first marks. There a base is chosen once, each point from the smallest cell that
//! is left, and the cells are refined after each. On the *right* side the search tries each image of
//! each base point, refines in the same way, and turns back where the two sides differ.
//!
//! A search that goes on for long begins again with the blocks of every stabiliser as well as its orbits. Those take
//! longer to find than most searches do in all.

mod marks;
mod pins;
mod shades;
mod tower;
mod walk;

use num_bigint::BigUint;
use smallvec::SmallVec;

pub(super) use self::marks::Marks;
use self::pins::Pins;
use self::shades::Shades;
pub(super) use self::shades::mix;
use self::tower::{Rising, Tower};
use self::walk::{Halt, Walker};
use super::orbits::Parts;
use super::row::{self, Point, Row};
use super::{Group, GroupError, Structure};
use crate::budget::{Budget, list_bytes};

/// Blocks are used after this many nodes, and this many more for each base point.
const PLAIN_NODES: usize = 1000;
const PLAIN_NODES_PER_STEP: usize = 100;

/// The left side of a search, and the subgroup that carries it to itself.
pub(super) struct Search {
    marks: Marks,
    /// The group that the elements must be in as well, if there is one.
    second: Option<Group>,
    towers: Vec<Tower>,
    steps: Vec<Step>,
    /// Before each step, and after the last.
    shades: Vec<Shades>,
    pins: Vec<Option<Box<Pins>>>,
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
        let (towers, steps, shades, pins, found) = Default::default();
        let mut search =
            Self { marks, second: second.cloned(), towers, steps, shades, pins, found };
        let may_have_blocks = [group]
            .into_iter()
            .chain(second)
            .any(|it| !matches!(*it.structure, Structure::Giant(_)));
        for uses_blocks in [false, true] {
            let mut attempt = 0;
            while !search.choose_base(group, attempt, uses_blocks, budget)? {
                attempt += 1;
            }
            let plain_nodes = PLAIN_NODES + PLAIN_NODES_PER_STEP * search.steps.len();
            let most = if uses_blocks || !may_have_blocks { usize::MAX } else { plain_nodes };
            let walker = Walker::new(most, budget.holding(search.bytes())?);
            match search.find_subgroup(known.clone(), &walker) {
                Ok(()) => break,
                Err(Halt::Tired) => search.found.clear(),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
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
        uses_blocks: bool,
        budget: &Budget,
    ) -> Result<bool, GroupError> {
        let (degree, groups) = (self.degree(), std::iter::once(group).chain(&self.second));
        let rising = groups.map(|group| Rising::new(group, degree, attempt, uses_blocks, budget));
        let mut rising = rising.collect::<Result<Vec<_>, _>>()?;
        let identity = row::identity(degree);
        let refine = |shades: &[u64], rising: &[Rising], pins: &Option<Box<Pins>>| {
            let stages =
                SmallVec::<[_; 2]>::from_iter(rising.iter().map(|tower| tower.stage(&identity)));
            self.marks.refine(shades, &stages, pins.as_deref())
        };
        let (mut steps, mut pins) = (Vec::new(), vec![self.marks.first_pins()]);
        let mut shades = vec![refine(&self.marks.first_shades(), &rising, &pins[0])];
        while row::first_moved(rising[0].orbits()).is_some() {
            budget.spend(2 * self.marks.work())?;
            budget.afford(2 * list_bytes::<u64>(shades.len(), degree))?;
            // A point that only the other groups still move has one image, which tells them more for nothing.
            let (mut is_moved, depth) = (vec![false; degree], steps.len());
            rising.iter().for_each(|tower| {
                mark_moved(&mut is_moved, tower.orbits().iter().map(|&it| it.into()))
            });
            pins[depth].iter().for_each(|pins| mark_moved(&mut is_moved, pins.orbits()));
            let base = in_smallest_cell(&shades[depth].of_points, &is_moved);
            rising.iter_mut().try_for_each(|tower| tower.fix(base))?;
            pins.push(
                pins[depth]
                    .as_ref()
                    .map(|pins| pins.and(base, budget).map(Box::new))
                    .transpose()?,
            );
            shades.push(refine(&shades[depth].of_points, &rising, &pins[depth + 1]));
            steps.push(Step { base, images: 1, after: None });
        }
        let towers: Option<_> = rising.into_iter().map(Rising::finish).collect::<Result<_, _>>()?;
        let Some(towers) = towers else { return Ok(false) };
        (self.towers, self.steps, self.shades, self.pins) = (towers, steps, shades, pins);
        Ok(true)
    }

    /// Works from the last step to the first, so that each search knows the subgroup below it.
    fn find_subgroup(&mut self, mut known: Vec<Row>, walker: &Walker) -> Result<(), Halt> {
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
                if let Some(child) = self.child(depth, &node, image, &self.marks, walker)?
                    && let Some(element) =
                        self.complete(depth + 1, child, &self.marks, None, walker)?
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

/// Marks each point that is not alone in its orbit. An orbit is named by some point.
fn mark_moved(is_moved: &mut [bool], orbits: impl Iterator<Item = usize> + Clone) {
    let mut lengths = vec![0u32; is_moved.len()];
    orbits.clone().for_each(|name| lengths[name] += 1);
    is_moved.iter_mut().zip(orbits).for_each(|(is_moved, name)| *is_moved |= lengths[name] > 1);
}

/// One of the points that are moved, with as few of those as may be of its shade. There must be one.
fn in_smallest_cell(shades: &[u64], is_moved: &[bool]) -> Point {
    let moved = (0..shades.len()).filter(|&point| is_moved[point]);
    // A shade's high bits tell the cells apart well enough for a choice.
    let mut cells = Vec::from_iter(moved.map(|point| shades[point] >> 16 << 16 | point as u64));
    cells.sort_unstable();
    let cells = cells.chunk_by(|a, b| a >> 16 == b >> 16);
    cells.map(|cell| (cell.len(), cell[0] as Point)).min().expect("some point is moved").1
}
