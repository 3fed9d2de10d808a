//! What each piece adds to the lanes.

use super::fold::Fold;
use crate::fast::{State, mix};
use crate::model::{Model, Orbit, Point, Symmetries};

/// With fewer lanes in use, keys would have too few different values.
pub(super) const FEWEST_LANES: usize = 12;

/// Rows that take more than this are slower to read than their symmetries are worth.
const MAX_ROW_BYTES: usize = 4 << 20;

/// A piece has a row for each value of a colour's low byte, so no test of bounds is needed. The rows
/// beyond those keep the pieces from meeting in one place of the cache.
pub(super) const ROWS_PER_PIECE: usize = 256 + 24;

/// Pieces are read this many at a time, with empty rows to make up the number.
pub(super) const TOGETHER: usize = 4;

/// The least of `widths` that has enough lanes for `fold`, if the rows would not be too large.
pub(super) fn width_for(model: &Model, fold: &Fold, widths: &[usize]) -> Option<usize> {
    let (count, orbits) = (fold.leaders.len(), model.orbits.iter());
    let rows: usize = orbits.clone().map(|orbit| orbit.pieces * orbit.points().len().max(32)).sum();
    let width = *widths.iter().find(|&width| width - width % count >= FEWEST_LANES)?;
    (rows * width <= MAX_ROW_BYTES && orbits.clone().all(|orbit| orbit.points().len() <= 256))
        .then_some(width)
}

/// The orbit and the first point of each piece.
pub(super) fn pieces(model: &Model) -> impl Iterator<Item = (Orbit, usize)> {
    model.orbits.iter().flat_map(|&orbit| orbit.heads().map(move |head| (orbit, head)))
}

/// Empty rows for so many `pieces`.
pub(super) fn empty(pieces: usize, width: usize) -> Vec<u8> {
    vec![0; pieces.next_multiple_of(TOGETHER) * ROWS_PER_PIECE * width]
}

/// For each of `pieces` and each colour, what it adds to `width` lanes. `seed` chooses the random byte for
/// a point and the home of what lies there.
pub(super) fn filled(
    pieces: &[(Orbit, usize)],
    (fold, symmetries): (&Fold, &Symmetries),
    width: usize,
    seed: impl Fn(Point, Point) -> u64,
) -> Vec<u8> {
    let mut rows = empty(pieces.len(), width);
    for (piece, &(orbit, head)) in pieces.iter().enumerate() {
        for colour in orbit.points() {
            let row = &mut rows[(piece * ROWS_PER_PIECE + colour % 256) * width..][..width];
            for by in 0..orbit.twists {
                let (point, home) = (orbit.turned(head, by), orbit.turned(colour, by));
                for (lane, &leader) in fold.leaders.iter().enumerate() {
                    let images = &symmetries.renumberings[leader];
                    add_to_lane(row, lane, fold.leaders.len(), seed(images[point], images[home]));
                }
            }
        }
    }
    rows
}

/// Adds to `lane` a random byte that is chosen by `seed`. Where lanes are left over, each of the `count`
/// symmetries has several, with other random bytes.
pub(super) fn add_to_lane(row: &mut [u8], lane: usize, count: usize, seed: u64) {
    for (copy, lanes) in (0..).zip(row.chunks_exact_mut(count)) {
        lanes[lane] = lanes[lane].wrapping_add(mix(copy << 32 | seed) as u8);
    }
}

/// Adds to `lanes` a row of each of `pieces`: that of the colour which `state` has at its place in `points`.
#[inline(always)]
pub(super) fn add_rows<const WIDTH: usize>(
    mut lanes: [u8; WIDTH],
    pieces: &[u8],
    points: &[[Point; TOGETHER]],
    state: &impl State,
) -> [u8; WIDTH] {
    let pieces = pieces.as_chunks::<WIDTH>().0.as_chunks::<ROWS_PER_PIECE>().0;
    for (pieces, points) in pieces.as_chunks::<TOGETHER>().0.iter().zip(points) {
        for (rows, &point) in pieces.iter().zip(points) {
            add_row(&mut lanes, &rows[state.at(point.into()) % 256]);
        }
    }
    lanes
}

#[inline(always)]
pub(super) fn add_row<const WIDTH: usize>(lanes: &mut [u8; WIDTH], row: &[u8; WIDTH]) {
    for lane in 0..WIDTH {
        lanes[lane] = lanes[lane].wrapping_add(row[lane]);
    }
}

/// `points` in fours. The rows for those that make up the number are empty.
pub(super) fn together(points: &[Point]) -> Vec<[Point; TOGETHER]> {
    let padded =
        |some: &[Point]| std::array::from_fn(|place| some.get(place).copied().unwrap_or(0));
    points.chunks(TOGETHER).map(padded).collect()
}
