//! The tests of groups and permutations. One program links far sooner than one for each file.

mod chains;
mod gap;
mod generators;
mod group;
mod insertions;
mod large;
mod limits;
mod permutations;
mod scripts;
mod searches;
mod stickers;
mod structure;
mod subdirect;
