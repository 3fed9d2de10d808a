//! Permutations of a fixed degree, as the chain holds them.

use crate::Perm;

/// A point. Narrow ones halve the memory that transversals take.
pub(crate) type Point = u16;

pub(crate) fn identity(degree: usize) -> Vec<Point> {
    (0..degree).map(|point| point as Point).collect()
}

/// `perm` must fit `degree`.
pub(crate) fn from_perm(perm: &Perm, degree: usize) -> Vec<Point> {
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
