//! Permutations ([`Perm`]), the groups that they generate ([`Group`]), and counting under symmetry
//! ([`CycleIndex`]). A [`GroupPuzzle`] hands generators to the search engines as moves, and a
//! [`SubgroupChain`] finds short solutions where those are out of their depth. [`Insertions`] do so at any size.
//!
//! # Conventions
//!
//! **The left factor acts first**, as in GAP: `p * q` is `p` and then `q`.
//!
//! **Text counts points from 1**, as the literature does. Every method that takes or gives points
//! says in its name whether they are zero-based or one-based.
//!
//! ```
//! use quarterturn::perm::Perm;
//!
//! let p: Perm = "(1,2)".parse()?;
//! let q: Perm = "(2,3)".parse()?;
//! assert_eq!((&p * &q).to_string(), "(1,3,2)");
//! assert_eq!((&p * &q).image_zero_based(0), 2);
//! # Ok::<(), quarterturn::perm::PermError>(())
//! ```

mod budget;
mod counting;
mod cycle_type;
mod error;
mod generators;
mod group;
mod parity;
mod partial;
mod perm;
mod point;
mod puzzle;
mod scanner;
#[cfg(feature = "serde")]
mod serialise;

pub use counting::CycleIndex;
pub use cycle_type::CycleType;
pub use error::PermError;
pub use generators::{Generators, LineError};
pub use group::{
    Action, ChainPhase, ColouringOrbit, Commutator, ConjugacyClass, Group, GroupBuilder,
    GroupError, Insertions, InsertionsBuilder, Letter, SimpleGroup, SubgroupChain,
    SubgroupChainBuilder, Words,
};
/// The type of orders and ranks, which pass 2^64.
pub use num_bigint::BigUint;
pub use parity::Parity;
pub use partial::PartialPerms;
pub use perm::Perm;
pub use puzzle::{GroupPuzzle, Pattern, Stickers};
