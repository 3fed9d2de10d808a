//! The images of a set of points under a group, if they do not overlap.

use crate::group::row::{Point, Row};

pub(super) struct Cells {
    /// Cell after cell, from the given one.
    pub(super) points: Vec<Point>,
    width: usize,
    numbers: Vec<Option<u32>>,
}

impl Cells {
    /// `None` unless `first` is a block of the group of `generators`.
    pub(super) fn new(degree: usize, first: &[Point], generators: &[Row]) -> Option<Self> {
        let (width, mut points, mut numbers) = (first.len(), first.to_vec(), vec![None; degree]);
        first.iter().for_each(|&point| numbers[usize::from(point)] = Some(0));
        let mut start = 0;
        while start < points.len() {
            for generator in generators {
                let number = numbers[usize::from(generator[usize::from(points[start])])];
                let new = (points.len() / width) as u32;
                for place in start..start + width {
                    let image = generator[usize::from(points[place])];
                    if numbers[usize::from(image)] != number {
                        return None;
                    } else if number.is_none() {
                        numbers[usize::from(image)] = Some(new);
                        points.push(image);
                    }
                }
            }
            start += width;
        }
        Some(Self { points, width, numbers })
    }

    /// Each of `points` as a cell of its own.
    pub(super) fn single(degree: usize, points: &[Point]) -> Self {
        let mut numbers = vec![None; degree];
        (0..).zip(points).for_each(|(number, &point)| numbers[usize::from(point)] = Some(number));
        Self { points: points.to_vec(), width: 1, numbers }
    }

    pub(super) fn len(&self) -> usize {
        self.points.len() / self.width
    }

    /// The cell that holds `point`.
    pub(super) fn around(&self, point: Point) -> &[Point] {
        let number = self.numbers[usize::from(point)].expect("the point is in a cell") as usize;
        &self.points[number * self.width..][..self.width]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunks(self.width)
    }

    /// A point of each cell that `generators` take the one around `point` to.
    pub(super) fn orbit(&self, point: Point, generators: &[Row]) -> Vec<Point> {
        self.claim_orbit(point, generators, &mut vec![false; self.numbers.len()])
    }

    /// The orbits of `generators`, as a point of each cell. The first holds the first cell.
    pub(super) fn orbits(&self, generators: &[Row]) -> impl Iterator<Item = Vec<Point>> {
        let mut claimed = vec![false; self.numbers.len()];
        let orbits =
            self.iter().map(move |cell| self.claim_orbit(cell[0], generators, &mut claimed));
        orbits.filter(|orbit| !orbit.is_empty())
    }

    fn claim_orbit(&self, point: Point, generators: &[Row], claimed: &mut [bool]) -> Vec<Point> {
        let first_around =
            |point: Point| if self.width == 1 { point } else { self.around(point)[0] };
        let first = first_around(point);
        if std::mem::replace(&mut claimed[usize::from(first)], true) {
            return Vec::new();
        }
        // Whether an image is new cannot be foreseen, so each is written down and only the length depends on that.
        let (mut orbit, mut next, mut len) = (vec![first], 0, 1);
        while next < len {
            if orbit.len() < len + generators.len() {
                orbit.resize(2 * (len + generators.len()), 0);
            }
            let point = usize::from(orbit[next]);
            for image in generators.iter().map(|row| first_around(row[point])) {
                orbit[len] = image;
                len += usize::from(!std::mem::replace(&mut claimed[usize::from(image)], true));
            }
            next += 1;
        }
        orbit.truncate(len);
        orbit
    }
}
