//! Words for the elements of any group, with no use made of its structure.

mod letter;
mod minkwitz;
mod nearest;

pub use self::letter::Letter;
pub(super) use self::minkwitz::Table;
pub(super) use self::nearest::Nearest;
