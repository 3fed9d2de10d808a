//! Counting a puzzle's layers on many machines, over MPI.
//!
//! The crate is empty without its `mpi` feature, which needs an MPI library and libclang to build.
//! On Debian those are `libopenmpi-dev`, `openmpi-bin` and `libclang-dev`.
//!
//! With the feature, `World` is the `Cluster` of the processes that `mpirun` or `srun` started. The
//! engines are those of `quarterturn-search`, so any puzzle with `Blocks` or `Packed` can use it.

#[cfg(feature = "mpi")]
mod world;

#[cfg(feature = "mpi")]
pub use world::{World, WorldError};
