//! Numbering the ways to put some pieces on places.

/// The ways to put some different pieces on different places, numbered without gaps. It is what a
/// pattern needs for [`Ranked`](quarterturn_core::Ranked). A way is the place of each piece,
/// counted from 0.
///
/// ```
/// use quarterturn::perm::PartialPerms;
///
/// let three_of_twelve = PartialPerms::new(3, 12).unwrap();
/// assert_eq!(three_of_twelve.count(), 12 * 11 * 10);
///
/// let rank = three_of_twelve.rank(&[7, 0, 11]);
/// assert!(three_of_twelve.unrank(rank).eq([7, 0, 11]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("Lehmer code", "k-permutations"))]
pub struct PartialPerms {
    pieces: u8,
    places: u8,
    count: u64,
}

impl PartialPerms {
    /// `None` if there are more pieces than places, more places than 64, or 2^64 ways or more.
    #[inline]
    pub fn new(pieces: usize, places: usize) -> Option<Self> {
        let spare = places.checked_sub(pieces).filter(|_| places <= 64)?;
        let count = (spare + 1..=places)
            .try_fold(1u64, |count, choices| count.checked_mul(choices as u64))?;
        Some(Self { pieces: pieces as u8, places: places as u8, count })
    }

    /// The number of ways.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of the way that has these `places`. If they are no such way, it means nothing.
    #[inline]
    pub fn rank(&self, places: &[u8]) -> u64 {
        let (mut rank, mut weight, mut free) = (0u64, 1u64, u64::MAX);
        for (&place, choices) in places.iter().zip(self.choices()) {
            let bit = 1 << (place % 64);
            rank = rank.wrapping_add(weight.wrapping_mul((free & (bit - 1)).count_ones().into()));
            (weight, free) = (weight * choices, free & !bit);
        }
        rank
    }

    /// The places of the way with that number.
    #[inline]
    pub fn unrank(&self, mut rank: u64) -> impl Iterator<Item = u8> + use<> {
        let mut free = u64::MAX;
        self.choices().map(move |choices| {
            let place =
                (0..rank % choices).fold(free, |later, _| later & (later - 1)).trailing_zeros();
            (rank, free) = (rank / choices, free ^ 1 << place);
            place as u8
        })
    }

    /// How many places each piece finds free.
    fn choices(&self) -> impl Iterator<Item = u64> + use<> {
        (self.places - self.pieces + 1..self.places + 1).rev().map(u64::from)
    }
}
