//! What the files of tables and of checkpoints share: checksummed words, and what can go wrong.

mod error;
mod words;

pub use error::FileError;
pub(crate) use words::{Format, Reader, Writer};
