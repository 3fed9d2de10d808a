//! The flags that every `layers` command takes.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use quarterturn::Cost;
use quarterturn::search::{Job, Limits};

use crate::options::bytes;
use crate::session::Session;

#[derive(Args)]
pub(crate) struct LayerFlags {
    /// Count no farther than this
    #[arg(long, value_name = "N")]
    depth: Option<Cost>,

    /// Keep a checkpoint here, with which the same command resumes
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// How to hold the positions
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: Engine,

    /// Where frontier search keeps what does not fit the memory [default: the checkpoint's folder
    /// or the cache]
    #[arg(long, value_name = "DIR")]
    spill: Option<PathBuf>,

    /// Disk budget, such as 100G [default: the free space]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    disk: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// Bit arrays, or with --depth whichever is cheaper
    Auto,
    /// Only three layers at a time, on disk if need be
    Frontier,
}

impl LayerFlags {
    pub(crate) fn wants_frontier(&self) -> bool {
        self.engine == Engine::Frontier
    }

    pub(crate) fn limits(&self, session: &Session) -> Limits {
        session.limits.clone().depth(self.depth)
    }

    pub(crate) fn job(&self, session: &Session) -> Job {
        let job = self.checkpoint.iter().fold(session.job.clone(), Job::checkpoint).disk(self.disk);
        match self.spill.as_ref().or(self.checkpoint.as_ref()) {
            Some(folder) => job.spill(folder),
            None => job,
        }
    }
}
