//! One link of a stabiliser chain: a group, and its orbit of one point.

use super::row::{self, Point};

const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Level {
    pub(super) generators: Vec<Vec<Point>>,
    /// For each generator, how many points of the orbit have had their Schreier generator sifted.
    checked: Vec<usize>,
    /// The base point first.
    pub(crate) orbit: Vec<Point>,
    /// Each point's place in the orbit.
    places: Vec<u32>,
    /// For each place, the place and the generator that it was first reached by.
    tree: Vec<(u32, u32)>,
    /// For each place, an element that takes its point back to the base point.
    returns: Vec<Point>,
}

impl Level {
    pub(super) fn new(degree: usize, base: usize) -> Self {
        let mut places = vec![ABSENT; degree];
        places[base] = 0;
        let (orbit, tree, returns) =
            (vec![base as Point], vec![(ABSENT, ABSENT)], row::identity(degree));
        Self { generators: Vec::new(), checked: Vec::new(), orbit, places, tree, returns }
    }

    pub(crate) fn base(&self) -> usize {
        self.orbit[0].into()
    }

    #[inline]
    pub(super) fn place(&self, point: Point) -> Option<usize> {
        Some(self.places[usize::from(point)])
            .filter(|&place| place != ABSENT)
            .map(|place| place as usize)
    }

    #[inline]
    pub(crate) fn way_back(&self, place: usize) -> &[Point] {
        let degree = self.places.len();
        &self.returns[place * degree..][..degree]
    }

    pub(super) fn keeps_orbit(&self, element: &[Point]) -> bool {
        self.orbit.iter().all(|&point| self.place(element[usize::from(point)]).is_some())
    }

    /// Adds a generator and grows the orbit. Returns how many rows the level now lacks, which
    /// `fill_in` makes.
    pub(super) fn add(&mut self, generator: Vec<Point>) -> usize {
        let (known, newest) = (self.orbit.len(), self.generators.len());
        self.generators.push(generator);
        self.checked.push(0);
        let mut place = 0;
        while let Some(&point) = self.orbit.get(place) {
            for (number, generator) in
                self.generators.iter().enumerate().skip(if place < known { newest } else { 0 })
            {
                let image = generator[usize::from(point)];
                if self.places[usize::from(image)] == ABSENT {
                    self.places[usize::from(image)] = self.orbit.len() as u32;
                    self.orbit.push(image);
                    self.tree.push((place as u32, number as u32));
                }
            }
            place += 1;
        }
        self.orbit.len() - known
    }

    pub(super) fn fill_in(&mut self) {
        let degree = self.places.len();
        let filled = self.returns.len() / degree;
        self.returns.resize(self.orbit.len() * degree, 0);
        for (place, &(parent, generator)) in self.tree.iter().enumerate().skip(filled) {
            let (earlier, later) = self.returns.split_at_mut(place * degree);
            let parent = &earlier[parent as usize * degree..][..degree];
            row::divide_left(&mut later[..degree], &self.generators[generator as usize], parent);
        }
    }

    /// Writes a Schreier generator that has not been checked into `result`, if one is left. All of
    /// them together generate the stabiliser of the base point.
    pub(super) fn next_schreier_generator(&mut self, result: &mut [Point]) -> bool {
        for (number, generator) in self.generators.iter().enumerate() {
            while let Some(&point) = self.orbit.get(self.checked[number]) {
                let (from, to) = (
                    self.checked[number],
                    self.places[usize::from(generator[usize::from(point)])] as usize,
                );
                self.checked[number] += 1;
                // Along an edge of the tree it is the identity.
                if self.tree[to] != (from as u32, number as u32) {
                    let back = self.way_back(to);
                    for (&point, &moved) in self.way_back(from).iter().zip(generator) {
                        result[usize::from(point)] = back[usize::from(moved)];
                    }
                    return true;
                }
            }
        }
        false
    }
}
