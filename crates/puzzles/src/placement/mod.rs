//! Where a few chosen pieces are, with all the others forgotten: the core of the pattern databases
//! of both sliding tiles and rolling cubes.
//!
//! The gap is remembered only as far as the region of unchosen cells that it is in, since it moves
//! about there for free. That makes the tables *zero-aware* (Clausecker and Reinefeld, 2019): a
//! move of a chosen piece changes the distance by exactly one, and any other move by nothing.
//!
//! For pieces that may go anywhere, with no gap to follow, use `PartialPerms` in the `perm` module.

mod pattern;
mod ranking;

pub use pattern::Pattern;
pub(crate) use ranking::{Cells, MAX_CELLS, MAX_PIECES, Placements, members, set_of};
pub use ranking::{Placement, Slide};
