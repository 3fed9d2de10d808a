//! Points, planes and rotations. The x axis points right, y up and z to the front.

use std::f64::consts::TAU;

pub(super) type Point = [f64; 3];

/// The images of the three axes.
pub(super) type Rotation = [Point; 3];

pub(super) const STILL: Rotation = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Lengths that differ by less than this are equal but for rounding.
pub(super) const TINY: f64 = 1e-6;

/// The points whose product with `normal` is `height`.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) normal: Point,
    pub(super) height: f64,
}

impl Plane {
    /// It is positive on the side that the normal points to.
    pub(super) fn side(self, point: Point) -> f64 {
        dot(self.normal, point) - self.height
    }

    /// The part of a convex `polygon` that is on the same side as `inside`.
    pub(super) fn clip(self, polygon: &[Point], inside: Point) -> Vec<Point> {
        let depth = |point| self.side(point) * self.side(inside).signum();
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (near, far) = (depth(from), depth(to));
            kept.extend((near > -TINY).then_some(from));
            if near.min(far) < -TINY && near.max(far) > TINY {
                kept.push(sum([scaled(from, far / (far - near)), scaled(to, near / (near - far))]));
            }
        }
        kept
    }
}

pub(super) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(super) fn scaled(point: Point, factor: f64) -> Point {
    point.map(|length| length * factor)
}

pub(super) fn sum(points: impl IntoIterator<Item = Point>) -> Point {
    points.into_iter().fold([0.0; 3], |all, point| std::array::from_fn(|i| all[i] + point[i]))
}

pub(super) fn unit(point: Point) -> Point {
    scaled(point, dot(point, point).sqrt().recip())
}

pub(super) fn is_near(a: Point, b: Point) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < TINY)
}

pub(super) fn rotate(rotation: Rotation, point: Point) -> Point {
    std::array::from_fn(|row| dot(rotation.map(|axis| axis[row]), point))
}

/// The anticlockwise rotation by `angle`, seen from the tip of `axis`.
pub(super) fn about(axis: Point, angle: f64) -> Rotation {
    let (axis, (sin, cos)) = (unit(axis), angle.sin_cos());
    STILL.map(|point| {
        let along = scaled(axis, dot(axis, point) * (1.0 - cos));
        sum([scaled(point, cos), scaled(cross(axis, point), sin), along])
    })
}

fn then(first: Rotation, second: Rotation) -> Rotation {
    first.map(|axis| rotate(second, axis))
}

fn place_of(all: &[Rotation], wanted: Rotation) -> Option<usize> {
    all.iter().position(|own| is_near(own[0], wanted[0]) && is_near(own[1], wanted[1]))
}

/// The rotations of a solid. Each is known by its number, and the identity is 0.
pub(super) struct Rotations {
    all: Vec<Rotation>,
    products: Vec<Vec<usize>>,
}

impl Rotations {
    pub(super) fn new(all: Vec<Rotation>) -> Self {
        let product = |first, second| place_of(&all, then(first, second)).expect("it is a group");
        let row = |&first: &Rotation| all.iter().map(|&second| product(first, second)).collect();
        Self { products: all.iter().map(row).collect(), all }
    }

    /// The group that is made by a turn of one part in so many about each axis.
    pub(super) fn generated(axes: [(Point, u32); 2]) -> Self {
        let (mut all, mut done) = (vec![STILL], 0);
        while let Some(&known) = all.get(done) {
            for (axis, parts) in axes {
                let next = then(known, about(axis, TAU / f64::from(parts)));
                if place_of(&all, next).is_none() {
                    all.push(next);
                }
            }
            done += 1;
        }
        Self::new(all)
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn rotate(&self, rotation: usize, point: Point) -> Point {
        rotate(self.all[rotation], point)
    }

    pub(super) fn then(&self, first: usize, second: usize) -> usize {
        self.products[first][second]
    }

    /// The powers of `rotation`, from the identity on.
    pub(super) fn powers(&self, rotation: usize) -> Vec<usize> {
        let next = |&power: &usize| Some(self.then(power, rotation)).filter(|&next| next != 0);
        std::iter::successors(Some(0), next).collect()
    }

    /// The least clockwise rotation about `axis`, seen from outside, or the identity if there is none.
    pub(super) fn clockwise(&self, axis: Point) -> usize {
        let aside = cross(axis, [1.0, 10.0, 100.0]);
        let is_clockwise = |&rotation: &usize| {
            is_near(self.rotate(rotation, axis), axis)
                && dot(unit(axis), cross(unit(aside), self.rotate(rotation, unit(aside)))) < TINY
        };
        let nearness = |&rotation: &usize| dot(aside, self.rotate(rotation, aside));
        let turns = (1..self.len()).filter(is_clockwise);
        turns.max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(0)
    }
}
