//! What the crates of puzzles draw their pictures with. It is no part of the public interface.

pub mod strip;
pub mod svg;
