//! What a puzzle can offer beyond its rules.

mod any_blocks;
mod blocks;
mod fingerprint;
mod listed_goals;
mod packed;
mod ranked;
mod reversible;

pub use any_blocks::AnyBlocks;
pub use blocks::{Blocks, Link};
pub use fingerprint::Fingerprint;
pub use listed_goals::ListedGoals;
pub use packed::Packed;
pub use ranked::Ranked;
pub use reversible::Reversible;
