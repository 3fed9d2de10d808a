//! A group's action on one orbit or on some blocks, with its kernel and the way back from its image.
//!
//! One chain serves both. Its first base points are those of the image, so the later levels are the kernel, and
//! the first ones lead any element of the image back to one of the group.

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::group::chain::Descent;
use crate::group::dice::Dice;
use crate::group::giant::product;
use crate::group::row::{self, Point, Row};
use crate::group::{Chain, blocks, check_degree};
use crate::{Group, GroupError, Perm};

pub(super) struct Projection<'a> {
    source: &'a Group,
    /// The point of the chain that stands for each point of the image. A block has one after the group's own.
    places: Vec<Point>,
    chain: Chain,
    /// For each of the first levels, the point of the image that its base point stands for.
    base: Vec<usize>,
    kernel_generators: Vec<Row>,
    pub(super) image: Group,
}

impl<'a> Projection<'a> {
    /// The action of `source` on `cells`, which it keeps among themselves.
    pub(super) fn new(
        source: &'a Group,
        cells: &[impl AsRef<[usize]>],
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let (own, are_points) = (source.degree, cells.iter().all(|cell| cell.as_ref().len() == 1));
        let degree = if are_points { own } else { own + cells.len() };
        check_degree(degree)?;
        let place = |(number, cell): (usize, &_)| if are_points { AsRef::<[usize]>::as_ref(cell)[0] } else { own + number } as Point;
        let places = Vec::from_iter(cells.iter().enumerate().map(place));
        let mut place_of = vec![0; own];
        for (cell, &place) in cells.iter().zip(&places) {
            cell.as_ref().iter().for_each(|&point| place_of[point] = place);
        }
        for attempt in 0.. {
            let mut pool =
                source.random_pool(degree, attempt, &mut Dice::new(attempt.into()), budget)?;
            for element in pool.iter_mut().filter(|_| !are_points) {
                for (number, cell) in cells.iter().enumerate() {
                    element[own + number] = place_of[usize::from(element[cell.as_ref()[0]])];
                }
            }
            let (mut descent, mut base) = (Descent::new(pool, budget)?, Vec::new());
            for (number, &place) in places.iter().enumerate() {
                if descent.pool.iter().any(|element| element[usize::from(place)] != place) {
                    descent.fix(place)?;
                    base.push(number);
                }
            }
            let kernel_generators = descent.pool.clone();
            let chain = descent.finish()?;
            if chain.order() == source.order {
                let order = product(&Vec::from_iter(
                    chain.levels[..base.len()].iter().map(|it| it.orbit.len()),
                ));
                let images = blocks::on_blocks(&source.few_generators(), own, cells);
                let image = Group::build(
                    cells.len(),
                    images,
                    Some(order),
                    &budget.holding(chain.bytes())?,
                )?;
                return Ok(Self {
                    source,
                    places,
                    chain,
                    base,
                    kernel_generators,
                    image: image.inheriting(source),
                });
            }
        }
        unreachable!("the pool grows until it is enough, or the memory is not")
    }

    fn kernel_generators(&self) -> impl Iterator<Item = Perm> {
        let moving =
            self.kernel_generators.iter().filter(|element| row::first_moved(element).is_some());
        moving.map(|element| row::to_perm(&element[..self.source.degree]))
    }

    pub(super) fn kernel_order(&self) -> BigUint {
        &self.source.order / &self.image.order
    }

    pub(super) fn kernel(&self, budget: &Budget) -> Result<Group, GroupError> {
        self.source.subgroup(self.kernel_generators().collect(), Some(self.kernel_order()), budget)
    }

    /// An element of the group that acts as `element` of the image does.
    pub(super) fn lift(&self, element: &Perm) -> Perm {
        let mut back = row::identity(self.chain.degree());
        for (level, &point) in self.chain.levels.iter().zip(&self.base) {
            level.lead_home(
                back[usize::from(self.places[element.image_zero_based(point)])],
                &mut back,
            );
        }
        row::to_perm(&row::inverse(&back[..self.source.degree]))
    }

    /// All the elements that act as those of a `subgroup` of the image do.
    pub(super) fn preimage(&self, subgroup: &Group, budget: &Budget) -> Result<Group, GroupError> {
        if subgroup.order == self.image.order {
            return Ok(self.source.clone());
        }
        let lifts =
            Vec::from_iter(subgroup.few_generators().iter().map(|element| self.lift(element)));
        let generators = lifts.into_iter().chain(self.kernel_generators()).collect();
        self.source.subgroup(generators, Some(self.kernel_order() * &subgroup.order), budget)
    }
}
