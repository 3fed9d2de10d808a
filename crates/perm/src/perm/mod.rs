//! The permutation type: how it is held, built and multiplied.

mod algebra;
mod cycles;
mod notation;
mod rank;
mod vector;

use std::ops::Mul;

use bitvec::bitvec;
use smallvec::{SmallVec, smallvec};

use crate::PermError;

type Images = SmallVec<[u32; 16]>;

/// A permutation that moves finitely many points. It has no fixed degree: all later points stay
/// where they are, so any two can be compared or multiplied. Up to degree 16 it does not allocate.
///
/// It parses from cycles, `(1,2)(3 4)`, from one line of images, `[2,1,4,3]`, or from two rows,
/// `(1 2 3 / 2 1 3)`, and prints as cycles. Permutations are ordered as their lists of images are.
///
/// ```
/// use quarterturn::perm::{Parity, Perm};
///
/// let p = Perm::from_images_one_based([2, 3, 1, 5, 4])?;
/// assert_eq!(p.to_string(), "(1,2,3)(4,5)");
/// assert_eq!((p.order(), p.parity()), (6u32.into(), Parity::Odd));
/// assert!((&p * &p.inverse()).is_identity());
/// # Ok::<(), quarterturn::perm::PermError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("Permutation"))]
pub struct Perm {
    /// Zero-based, and ending at the last point that moves.
    images: Images,
}

impl Perm {
    /// The most points that a permutation can have: 2^24.
    pub const MAX_DEGREE: usize = 1 << 24;

    /// The permutation that moves nothing.
    pub fn identity() -> Self {
        Self::default()
    }

    /// The permutation that sends point `i` to the `i`th image, counting from 0.
    ///
    /// # Errors
    ///
    /// [`PermError`] unless the images are `0..n` in some order.
    pub fn from_images_zero_based(
        images: impl IntoIterator<Item = usize>,
    ) -> Result<Self, PermError> {
        Self::from_images(images, 0)
    }

    /// The permutation that sends point `i` to the `i`th image, counting from 1.
    ///
    /// # Errors
    ///
    /// [`PermError`] unless the images are `1..=n` in some order.
    #[doc(alias("PermList"))]
    pub fn from_images_one_based(
        images: impl IntoIterator<Item = usize>,
    ) -> Result<Self, PermError> {
        Self::from_images(images, 1)
    }

    pub(crate) fn from_images(
        images: impl IntoIterator<Item = usize>,
        base: usize,
    ) -> Result<Self, PermError> {
        let images = images.into_iter().take(Self::MAX_DEGREE + 1);
        let images: Images =
            images.map(|point| checked_point(point, base)).collect::<Result<_, _>>()?;
        let (degree, mut repeated) = (images.len(), None);
        let mut seen = bitvec![0; degree];
        for point in images.iter().map(|&point| point as usize) {
            if point >= degree {
                return Err(PermError::OutOfRange { point: point + base, degree });
            } else if seen.replace(point, true) {
                repeated = repeated.or(Some(point));
            }
        }
        match repeated.zip(seen.first_zero()) {
            Some((point, missing)) => {
                Err(PermError::RepeatedImage { point: point + base, missing: missing + base })
            }
            None => Ok(Self::trimmed(images)),
        }
    }

    /// The images must be `0..n` in some order.
    pub(crate) fn from_sound_images(images: impl Iterator<Item = u32>) -> Self {
        Self::trimmed(images.collect())
    }

    /// The same cycles on points that are `offset` further on.
    pub(crate) fn shifted(&self, offset: usize) -> Self {
        Self::from_sound_images(
            (0..offset as u32).chain(self.images.iter().map(|image| image + offset as u32)),
        )
    }

    fn trimmed(mut images: Images) -> Self {
        let last_moved =
            images.iter().enumerate().rposition(|(point, &image)| image as usize != point);
        images.truncate(last_moved.map_or(0, |point| point + 1));
        Self { images }
    }

    /// The number of points up to and including the last that moves.
    pub fn degree(&self) -> usize {
        self.images.len()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let spilled = if self.images.spilled() { self.images.capacity() } else { 0 };
        (size_of::<Self>() + spilled * size_of::<u32>()) as u64
    }

    /// Whether nothing moves.
    pub fn is_identity(&self) -> bool {
        self.images.is_empty()
    }

    /// Where `point` goes, counting from 0.
    #[inline]
    pub fn image_zero_based(&self, point: usize) -> usize {
        self.images.get(point).map_or(point, |&image| image as usize)
    }

    /// Where `point` goes, counting from 1. There is no point 0, so 0 comes back unchanged.
    #[inline]
    pub fn image_one_based(&self, point: usize) -> usize {
        point.checked_sub(1).map_or(0, |point| self.image_zero_based(point) + 1)
    }

    /// The permutation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut images = smallvec![0; self.degree()];
        for (point, &image) in (0..).zip(&self.images) {
            images[image as usize] = point;
        }
        Self { images }
    }
}

/// A point given from `base`, as it is stored.
fn checked_point(point: usize, base: usize) -> Result<u32, PermError> {
    match point.checked_sub(base) {
        None => Err(PermError::Zero),
        Some(stored @ ..Perm::MAX_DEGREE) => Ok(stored as u32),
        Some(_) => Err(PermError::TooLarge { value: point.to_string(), limit: Perm::MAX_DEGREE }),
    }
}

/// The left factor, then the right.
impl Mul for &Perm {
    type Output = Perm;

    fn mul(self, then: &Perm) -> Perm {
        let points = 0..self.degree().max(then.degree());
        if points.end <= vector::LANES {
            let images =
                vector::product(vector::padded(&self.images), vector::padded(&then.images));
            return Perm::trimmed(Images::from_buf_and_len(images, points.end));
        }
        let image = |point| then.image_zero_based(self.image_zero_based(point)) as u32;
        Perm::trimmed(points.map(image).collect())
    }
}

/// The left factor, then the right.
impl Mul<&Perm> for Perm {
    type Output = Perm;

    fn mul(self, then: &Perm) -> Perm {
        &self * then
    }
}

/// The left factor, then the right.
impl Mul for Perm {
    type Output = Perm;

    fn mul(self, then: Perm) -> Perm {
        &self * &then
    }
}
