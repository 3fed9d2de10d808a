//! Sets of points that can be merged, as orbits and blocks are.

use super::row::Point;

/// A partition of the points, in which each part is named by its least point.
#[derive(Clone)]
pub(super) struct Parts(Vec<Point>);

impl Parts {
    /// Each point on its own.
    pub(super) fn new(degree: usize) -> Self {
        Self(super::row::identity(degree))
    }

    pub(super) fn name(&mut self, mut point: usize) -> usize {
        while usize::from(self.0[point]) != point {
            self.0[point] = self.0[usize::from(self.0[point])];
            point = self.0[point].into();
        }
        point
    }

    /// Says whether they were apart.
    pub(super) fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.name(a), self.name(b));
        self.0[a.max(b)] = a.min(b) as Point;
        a != b
    }

    /// Merges each point with its image.
    pub(super) fn join(&mut self, row: &[Point]) {
        row.iter().enumerate().for_each(|(point, &image)| _ = self.merge(point, image.into()));
    }

    /// Each part in order, and so are they.
    pub(super) fn into_lists(mut self) -> Vec<Vec<usize>> {
        let (mut lists, mut places) = (Vec::<Vec<usize>>::new(), vec![0; self.0.len()]);
        for point in 0..places.len() {
            let name = self.name(point);
            if name == point {
                places[point] = lists.len();
                lists.push(Vec::new());
            }
            lists[places[name]].push(point);
        }
        lists
    }
}

/// For each point, the least point of its orbit under `generators`.
pub(super) fn orbit_names(degree: usize, generators: &[Vec<Point>]) -> Vec<Point> {
    let (mut names, mut open) = (super::row::identity(degree), Vec::new());
    for first in 0..degree {
        // A point that an earlier orbit has claimed has an earlier name.
        open.extend((usize::from(names[first]) == first).then_some(first));
        while let Some(point) = open.pop() {
            for image in generators.iter().map(|generator| usize::from(generator[point])) {
                if usize::from(names[image]) != first {
                    names[image] = first as Point;
                    open.push(image);
                }
            }
        }
    }
    names
}
