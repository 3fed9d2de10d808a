use crate::{Fingerprint, Puzzle};

/// A puzzle whose states fit a fixed number of bytes, for a disk or a network.
///
/// # Laws
///
/// Unpacking a packed state gives it back, and packing writes every byte.
///
/// # Examples
///
/// ```
/// use quarterturn::{Packed, example::Lock};
///
/// let mut bytes = vec![0; Lock::<3>.packed_len()];
/// Lock::<3>.pack(&409, &mut bytes);
/// assert_eq!(Lock::<3>.unpack(&bytes), Some(409));
/// assert_eq!(Lock::<3>.unpack(&[0xff; 4]), None);
/// ```
pub trait Packed: Puzzle + Fingerprint {
    /// The length in bytes of every packed state.
    fn packed_len(&self) -> usize;

    /// Writes `state` into `bytes`, which must be [`packed_len`](Self::packed_len) long.
    fn pack(&self, state: &Self::State, bytes: &mut [u8]);

    /// The state that `bytes` hold, or `None` if they hold no state of this puzzle.
    fn unpack(&self, bytes: &[u8]) -> Option<Self::State>;
}
