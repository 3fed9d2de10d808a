//! A model as a puzzle that engines search quickly: states in a few vectors, and keys and ranks for its
//! tables.

mod barred;
mod costs;
mod key;
mod listing;
mod rules;
mod sequences;
mod shuffle;
mod space;
mod state;

pub(crate) use self::costs::Costs;
pub(crate) use self::key::{ChildKeys, Key, MOST_SYMMETRIES, Relative};
pub(crate) use self::rules::Rules;
pub(crate) use self::sequences::Sequences;
pub(crate) use self::space::{Space, Subsets, Tabled, View};
pub(crate) use self::state::{Bytes, State, Wide, with_state};

/// Scatters a number over all 64 bits, as the last step of SplitMix64 does (Steele, Lea and Flood,
/// 2014). Saved tables depend on it.
#[inline(always)]
pub(crate) fn mix(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
