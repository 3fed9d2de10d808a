//! Permutations of a fixed degree, as the chain holds them.

use crate::Perm;
pub(crate) use crate::point::Point;

/// The image of each point.
pub(crate) type Row = Vec<Point>;

pub(crate) fn identity(degree: usize) -> Row {
    (0..degree).map(|point| point as Point).collect()
}

/// `perm` must fit `degree`.
pub(crate) fn from_perm(perm: &Perm, degree: usize) -> Row {
    (0..degree).map(|point| perm.image_zero_based(point) as Point).collect()
}

pub(crate) fn to_perm(row: &[Point]) -> Perm {
    Perm::from_sound_images(row.iter().map(|&image| image.into()))
}

#[inline]
pub(crate) fn first_moved(row: &[Point]) -> Option<usize> {
    // Nearly always the answer is none, which this finds with vector instructions.
    let differences =
        row.iter().enumerate().fold(0, |bits, (point, &image)| bits | image ^ point as Point);
    if differences == 0 {
        None
    } else {
        row.iter().enumerate().position(|(point, &image)| usize::from(image) != point)
    }
}

/// Replaces `row` by its product with `then`.
#[inline]
pub(crate) fn multiply(row: &mut [Point], then: &[Point]) {
    super::lookup::look_up(row, then);
}

/// Sets `result` to `divisor⁻¹ * row`.
#[inline]
pub(crate) fn divide_left(result: &mut [Point], divisor: &[Point], row: &[Point]) {
    divisor.iter().zip(row).for_each(|(&point, &image)| result[usize::from(point)] = image);
}

pub(crate) fn inverse(row: &[Point]) -> Row {
    let mut inverse = vec![0; row.len()];
    row.iter().enumerate().for_each(|(point, &image)| inverse[usize::from(image)] = point as Point);
    inverse
}

/// `by⁻¹ * row * by`.
pub(crate) fn conjugate(row: &[Point], by: &[Point]) -> Row {
    let mut conjugate = vec![0; row.len()];
    divide_left(&mut conjugate, by, row);
    multiply(&mut conjugate, by);
    conjugate
}

pub(crate) fn power(row: &[Point], exponent: usize) -> Row {
    let mut power = identity(row.len());
    for bit in (0..usize::BITS - exponent.leading_zeros()).rev() {
        let root = power.clone();
        multiply(&mut power, &root);
        if exponent >> bit & 1 == 1 {
            multiply(&mut power, row);
        }
    }
    power
}

/// The length of the cycle that each point is on.
pub(crate) fn cycle_lengths(row: &[Point]) -> Vec<u32> {
    let mut lengths = vec![0; row.len()];
    for first in 0..row.len() {
        if lengths[first] == 0 {
            let next = |&point: &usize| Some(usize::from(row[point])).filter(|&next| next != first);
            let cycle = std::iter::successors(Some(first), next);
            let length = cycle.clone().count() as u32;
            cycle.for_each(|point| lengths[point] = length);
        }
    }
    lengths
}
