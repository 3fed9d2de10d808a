//! One run of the command: its limits, its cache, its output and its exit code.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar};
use quarterturn::search::{FileError, Job, Limits, Progress, TableCache, Task};

use crate::answer::{Answer, Status};
use crate::escape::{escaped, escaped_json};
use crate::options::Options;
use crate::peers::Peers;
use crate::picture::Picture;

/// Work that is quicker than this shows no progress.
const QUIET: Duration = Duration::from_millis(200);

pub(crate) struct Session {
    pub(crate) limits: Limits,
    pub(crate) cache: TableCache,
    pub(crate) job: Job,
    pub(crate) peers: Peers,
    pub(crate) json: bool,
    spinner: ProgressBar,
    /// The highest so far, or `None` before the first answer.
    status: Option<Status>,
}

impl Session {
    pub(crate) fn new(options: &Options, peers: Peers) -> Self {
        let (spinner, limits) = (ProgressBar::new_spinner(), peers.limits.clone());
        let threads = options.threads.map_or(limits.thread_count(), usize::from);
        let memory = options.memory.unwrap_or(limits.memory_budget());
        let mut limits = limits.threads(threads).memory(memory).time(options.time_limit);
        if io::stderr().is_terminal() && !peers.is_silent() {
            let spinner = spinner.clone();
            limits = limits.on_progress(move |progress| show(&spinner, progress));
        }
        let folder = options.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("quarterturn")));
        let mut job = Job::new().spill(folder.clone().unwrap_or_else(std::env::temp_dir));
        if !peers.is_silent() {
            let spinner = spinner.clone();
            job = job.on_spill(move |folder, bytes| spinner.suspend(|| announce(folder, bytes)));
        }
        if let Some(cluster) = &peers.cluster {
            job = job.cluster(cluster.clone());
        }
        let cache = folder.map_or_else(TableCache::in_memory, TableCache::in_folder);
        let cache = cache.folder_size(options.cache_size).on_warning({
            let spinner = spinner.clone();
            move |warning| {
                let remedy = match warning {
                    FileError::Write { .. } => "going on without saving the table",
                    _ => "rebuilding it",
                };
                spinner.suspend(|| complain(&format!("warning: {warning}; {remedy}")));
            }
        });
        Self { limits, cache, job, peers, json: options.json, spinner, status: None }
    }

    /// The run's job, which keeps checkpoints in `folder` if there is one.
    pub(crate) fn job_with_checkpoint(&self, folder: Option<&Path>) -> Job {
        match folder {
            Some(folder) => self.job.clone().checkpoint(folder),
            None => self.job.clone(),
        }
    }

    pub(crate) fn print(&mut self, mut answer: Answer) -> io::Result<()> {
        let is_first = self.status.is_none();
        self.status = self.status.max(Some(answer.status));
        if self.peers.is_silent() {
            return Ok(());
        }
        self.spinner.finish_and_clear();
        if answer.status == Status::Failed {
            complain(&format!("error: {}", answer.lines.join("\n")));
        }
        // The answer may have taken hours, so it is printed even if its picture cannot be saved.
        if let Some(Picture { path, svg }) = answer.picture.take()
            && let Err(error) = std::fs::write(&path, svg)
        {
            answer.faults.push(format!("cannot save the picture as {}: {error}", path.display()));
        }
        for message in std::mem::take(&mut answer.faults) {
            complain(&format!("error: {message}"));
            self.status = self.status.max(Some(Status::Failed));
            answer = answer.key("error", message);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{}", escaped_json(answer.json.into()))?;
        } else if answer.status != Status::Failed {
            write!(out, "{}", if is_first || answer.is_in_a_list { "" } else { "\n" })?;
            answer.lines.iter().try_for_each(|line| writeln!(out, "{}", escaped(line)))?;
            answer.long_line.iter().try_for_each(|line| writeln!(out, "{}", escaped(line)))?;
            answer.coloured.iter().try_for_each(|picture| writeln!(out, "{picture}"))?;
        }
        out.flush()
    }

    /// The exit code. A reader that has stopped reading is not an error.
    pub(crate) fn finish(self, printed: io::Result<()>) -> ExitCode {
        let mut status = self.status.unwrap_or(Status::Answered);
        if let Some(error) = printed.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            complain(&format!("error: cannot write the answer: {error}"));
            status = status.max(Status::Failed);
        }
        ExitCode::from(status as u8)
    }
}

fn show(spinner: &ProgressBar, progress: &Progress) {
    let task = match progress.task() {
        Task::Search => "searching",
        Task::Table => "building a table",
        Task::Layers => "counting layers",
        Task::Group => "computing",
        Task::Cover => "candidates, then cosets",
        _ => "preparing",
    };
    if progress.effort().elapsed() >= QUIET {
        if spinner.is_finished() {
            spinner.reset();
        }
        let (depth, states) = (progress.depth(), progress.effort().nodes());
        spinner.set_message(match progress.task() {
            Task::Group => task.to_owned(),
            Task::Cover => format!("{task}: {depth} done"),
            _ => format!("{task}: depth {depth}, {states} states"),
        });
    }
}

fn announce(folder: &Path, bytes: u64) {
    complain(&format!(
        "note: the layers outgrow the memory budget, and will spill up to {} to unnamed files in \
         {}; --disk and --spill change that",
        HumanBytes(bytes),
        folder.display()
    ));
}

/// If standard error is closed, there is nobody to tell.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{}", escaped(message));
}
