//! Numbering permutations in lexicographic order, by their Lehmer codes.

use bitvec::bitvec;
use num_bigint::BigUint;
use num_integer::Integer;

use super::Perm;
use crate::PermError;

impl Perm {
    /// The greatest degree for [`rank`](Self::rank) and [`unrank`](Self::unrank), whose time grows
    /// with its square: 2^15.
    pub const MAX_RANKED_DEGREE: usize = 1 << 15;

    /// Its place among all the permutations of `degree` points, in lexicographic order of their
    /// images. The identity has rank 0.
    ///
    /// ```
    /// use quarterturn::perm::Perm;
    ///
    /// let reversal: Perm = "[4,3,2,1]".parse()?;
    /// assert_eq!(reversal.rank(4)?, 23u32.into());
    /// assert_eq!(Perm::unrank(4, 23u32)?, reversal);
    /// # Ok::<(), quarterturn::perm::PermError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PermError`] if it moves a point outside `degree`, or `degree` is past the limit.
    pub fn rank(&self, degree: usize) -> Result<BigUint, PermError> {
        check_degree(degree)?;
        if self.degree() > degree {
            return Err(PermError::DegreeTooSmall { degree, needed: self.degree() });
        }
        let mut unused = bitvec![1; degree];
        Ok((0..degree).fold(BigUint::ZERO, |rank, point| {
            let image = self.image_zero_based(point);
            unused.set(image, false);
            rank * (degree - point) + unused[..image].count_ones()
        }))
    }

    /// The permutation of `degree` points that has this [`rank`](Self::rank).
    ///
    /// # Errors
    ///
    /// [`PermError`] if `rank` is `degree!` or more, or `degree` is past the limit.
    pub fn unrank(degree: usize, rank: impl Into<BigUint>) -> Result<Self, PermError> {
        check_degree(degree)?;
        let mut rest: BigUint = rank.into();
        // Each digit is under 2^15. Refusing a far larger rank here saves dividing it.
        if rest.bits() > 15 * degree as u64 {
            return Err(PermError::RankTooLarge { degree });
        }
        let mut digits = Vec::with_capacity(degree);
        for radix in 1..=degree {
            let (quotient, digit) = rest.div_rem(&radix.into());
            digits.push(digit.try_into().expect("a digit is below the degree"));
            rest = quotient;
        }
        if rest != BigUint::ZERO {
            return Err(PermError::RankTooLarge { degree });
        }
        let mut unused: Vec<_> = (0..degree as u32).collect();
        Ok(Self::trimmed(digits.into_iter().rev().map(|digit| unused.remove(digit)).collect()))
    }
}

fn check_degree(degree: usize) -> Result<(), PermError> {
    let limit = Perm::MAX_RANKED_DEGREE;
    if degree > limit {
        Err(PermError::TooLarge { value: degree.to_string(), limit })
    } else {
        Ok(())
    }
}
