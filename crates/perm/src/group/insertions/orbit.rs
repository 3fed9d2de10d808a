//! The pieces of one orbit, and their twists.

use std::ops::Range;

use crate::group::row::Point;

/// A 3-cycle of pieces. What is at each of these points goes to the next, and the rest of its piece with it.
pub(super) type Triple = [Point; 3];

/// The ways in which a piece can lie in its place, which are an abelian group. Each piece has a point for each,
/// and those are numbered together. So a point is a piece and a twist.
#[derive(Clone, Debug)]
pub(super) struct Twists {
    pub(super) count: usize,
    /// The sum of each two. Twist 0 is none.
    sums: Vec<Point>,
}

impl Twists {
    /// `None` unless `sum` commutes.
    pub(super) fn new(count: usize, sum: impl Fn(usize, usize) -> usize) -> Option<Self> {
        let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
        let sums = pairs.map(|(a, b)| (sum(a, b) == sum(b, a)).then(|| sum(a, b) as Point));
        Some(Self { count, sums: sums.collect::<Option<_>>()? })
    }

    #[inline]
    pub(super) fn sum(&self, a: usize, b: usize) -> usize {
        self.sums[a * self.count + b].into()
    }

    /// The twist that makes `a` of `b`.
    #[inline]
    pub(super) fn difference(&self, a: usize, b: usize) -> usize {
        let sums = &self.sums[b * self.count..][..self.count];
        sums.iter().position(|&sum| usize::from(sum) == a).expect("twists are a group")
    }

    // Most pieces have no twists, and a division is slow.
    #[inline]
    pub(super) fn piece(&self, point: Point) -> usize {
        if self.count == 1 { point.into() } else { (point / self.count as Point).into() }
    }

    #[inline]
    pub(super) fn twist(&self, point: Point) -> usize {
        usize::from(point) - self.piece(point) * self.count
    }

    /// The point of `piece` that has no twist.
    #[inline]
    pub(super) fn head(&self, piece: usize) -> Point {
        (piece * self.count) as Point
    }

    /// The point that is `by` further round the same piece.
    #[inline]
    pub(super) fn turned(&self, point: Point, by: usize) -> Point {
        let twist = self.twist(point);
        point - twist as Point + self.sum(twist, by) as Point
    }

    /// The same cycle of two or three pieces, told from the head of the first.
    #[inline]
    pub(super) fn standard<const N: usize>(&self, points: [Point; N]) -> [Point; N] {
        let least = (1..N).fold(0, |least, it| if points[it] < points[least] { it } else { least });
        let points: [Point; N] = std::array::from_fn(|it| points[(least + it) % N]);
        if self.count == 1 {
            return points;
        }
        let back = self.difference(0, self.twist(points[0]));
        points.map(|point| self.turned(point, back))
    }

    /// Where the 3-cycle `triple` takes each point that it moves.
    pub(super) fn moved_by(&self, [a, b, c]: Triple) -> impl Iterator<Item = [Point; 2]> {
        let arrows =
            move |by| [[a, b], [b, c], [c, a]].map(|it| it.map(|point| self.turned(point, by)));
        (0..self.count).flat_map(arrows)
    }
}

/// Points that the turns take to each other. Within it they are counted from the first.
#[derive(Clone, Debug)]
pub(super) struct Orbit {
    pub(super) points: Range<usize>,
    pub(super) twists: Twists,
}

impl Orbit {
    pub(super) fn pieces(&self) -> usize {
        self.points.len() / self.twists.count
    }

    /// About the logarithm of the ways to arrange its pieces, where the whole puzzle has these `colours`.
    pub(super) fn bits(&self, colours: &[Point]) -> f64 {
        let pieces = colours[self.points.clone()].chunks(self.twists.count);
        let mut kinds = Vec::from_iter(pieces.map(|piece| piece.iter().min()));
        kinds.sort_unstable();
        let orders = |count: usize| (2..=count).map(|n| (n as f64).log2()).sum::<f64>();
        let hidden: f64 = kinds.chunk_by(|a, b| a == b).map(|alike| orders(alike.len())).sum();
        // The twist of the last piece mostly follows from the others.
        let twists = (kinds.len() - 1).max(1) as f64 * (self.twists.count as f64).log2();
        orders(kinds.len()) - hidden + twists
    }
}
