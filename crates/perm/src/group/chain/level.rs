//! One link of a stabiliser chain: a group, and its orbit of one point.

use super::forest::Forest;
use crate::group::row::{self, Point, Row};

#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) generators: Vec<Row>,
    /// The base point first.
    pub(crate) orbit: Vec<Point>,
    /// For each point of the orbit, the point and the generator that it was first reached by.
    parents: Vec<Option<(Point, u32)>>,
    pub(super) tree: Forest,
    /// While the orbit is no longer than this, the tree has a row for each of its points.
    longest_flat: usize,
    /// How much of the orbit the tree holds.
    planted: usize,
    /// For the first points of the orbit, how many of their Schreier generators are known to sift.
    pub(super) checked: Vec<usize>,
}

impl Level {
    pub(super) fn new(degree: usize, base: Point, longest_flat: usize) -> Self {
        let mut parents = vec![None; degree];
        parents[usize::from(base)] = Some((base, u32::MAX));
        let (orbit, tree) = (vec![base], Forest::at(degree, base));
        Self {
            generators: Vec::new(),
            orbit,
            parents,
            tree,
            longest_flat,
            planted: 1,
            checked: Vec::new(),
        }
    }

    pub(crate) fn base(&self) -> usize {
        self.orbit[0].into()
    }

    /// Whether every point of the orbit is one step from the base point.
    pub(super) fn is_flat(&self) -> bool {
        self.orbit.len() <= self.longest_flat
    }

    /// Whether all its Schreier generators are known to sift.
    pub(super) fn is_checked(&self) -> bool {
        self.checked.len() == self.orbit.len()
            && self.checked.last() == Some(&self.generators.len())
    }

    /// Whether the Schreier generator of `point` and that generator is the identity by design.
    pub(super) fn is_edge(&self, point: Point, generator: usize) -> bool {
        let image = self.generators[generator][usize::from(point)];
        self.is_flat() && self.parents[usize::from(image)] == Some((point, generator as u32))
    }

    /// Multiplies `element` by the level's own way from `point` of the orbit to the base point.
    #[inline]
    pub(crate) fn lead_home(&self, point: Point, element: &mut [Point]) {
        self.tree.lead_home(point, element);
    }

    /// Makes `element` fix the base point, if it keeps that in the orbit.
    #[inline]
    pub(super) fn divide(&self, element: &mut [Point]) -> bool {
        self.tree.lead_home(element[self.base()], element).is_some()
    }

    /// An element that takes `point` of the orbit to the base point.
    pub(crate) fn way_back(&self, point: Point) -> Row {
        let mut way = row::identity(self.parents.len());
        self.lead_home(point, &mut way);
        way
    }

    pub(super) fn keeps_orbit(&self, element: &[Point]) -> bool {
        let is_inside = |point: Point| self.parents[usize::from(point)].is_some();
        self.orbit.iter().all(|&point| is_inside(element[usize::from(point)]))
    }

    /// The points that it stores.
    pub(super) fn size(&self) -> usize {
        (self.generators.len() + 6) * self.parents.len() + self.tree.size()
    }

    /// The most points that `plant` will need beyond those that it stores.
    pub(super) fn planting_size(&self) -> usize {
        let (degree, points) = (self.parents.len(), self.orbit.len());
        match points - self.planted {
            new if new == 0 || self.is_flat() => new * degree,
            _ => Forest::growing_size(degree, self.generators.len(), points),
        }
    }

    /// Adds a generator and grows the orbit. The tree lags until `plant` is called.
    pub(super) fn add(&mut self, generator: Row) {
        let (known, newest) = (self.orbit.len(), self.generators.len());
        self.generators.push(generator);
        let mut place = 0;
        while let Some(&point) = self.orbit.get(place) {
            let first = if place < known { newest } else { 0 };
            for (number, generator) in self.generators.iter().enumerate().skip(first) {
                let image = generator[usize::from(point)];
                if let unseen @ None = &mut self.parents[usize::from(image)] {
                    *unseen = Some((point, number as u32));
                    self.orbit.push(image);
                }
            }
            place += 1;
        }
    }

    /// Makes the tree hold the whole orbit.
    pub(super) fn plant(&mut self) {
        let (degree, points) = (self.parents.len(), self.orbit.len());
        if self.is_flat() {
            let new = self.orbit[self.planted..].iter();
            for (parent, generator) in new.filter_map(|&point| self.parents[usize::from(point)]) {
                self.tree.attach(parent, &self.generators[generator as usize]);
            }
        } else if self.planted < points {
            let root = [&self.orbit[..1]];
            self.tree = Forest::grow(degree, &self.generators, points, root, |_, _| ());
            self.checked.clear();
        }
        self.planted = points;
    }
}
