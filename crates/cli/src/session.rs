//! One run of the command: its limits, its cache, its output and its exit code.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;
use quarterturn::search::{FileError, Job, Limits, Progress, TableCache, Task};

use crate::answer::{Answer, Status};
use crate::options::Options;
use crate::peers::Peers;

/// Work that is quicker than this shows no progress.
const QUIET: Duration = Duration::from_millis(200);

pub(crate) struct Session {
    pub(crate) limits: Limits,
    pub(crate) cache: TableCache,
    pub(crate) job: Job,
    pub(crate) peers: Peers,
    time_limit: Option<Duration>,
    json: bool,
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
        let job = peers
            .cluster
            .iter()
            .cloned()
            .fold(Job::new(), Job::cluster)
            .spill(folder.clone().unwrap_or_else(std::env::temp_dir));
        let cache = folder.map_or_else(TableCache::in_memory, TableCache::in_folder).on_warning({
            let spinner = spinner.clone();
            move |warning| {
                let remedy = match warning {
                    FileError::Write { .. } => "going on without saving the table",
                    _ => "rebuilding it",
                };
                spinner.suspend(|| complain(&format!("warning: {warning}; {remedy}")));
            }
        });
        Self {
            limits,
            cache,
            job,
            peers,
            time_limit: options.time_limit,
            json: options.json,
            spinner,
            status: None,
        }
    }

    /// The answers of `work`, which takes no limits and so is abandoned when the time is up.
    pub(crate) fn in_time(
        &self,
        work: impl FnOnce() -> Vec<Answer> + Send + 'static,
    ) -> Vec<Answer> {
        let Some(limit) = self.time_limit else { return work() };
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(work()));
        receiver.recv_timeout(limit).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => vec![Answer::stopped("the time limit was reached")],
            RecvTimeoutError::Disconnected => vec![Answer::failed("the work ended unexpectedly")],
        })
    }

    pub(crate) fn print(&mut self, answer: Answer) -> io::Result<()> {
        let is_first = self.status.is_none();
        self.status = self.status.max(Some(answer.status));
        if self.peers.is_silent() {
            return Ok(());
        }
        self.spinner.finish_and_clear();
        let text = answer.lines.join("\n");
        if answer.status == Status::Failed {
            complain(&format!("error: {text}"));
        }
        match answer.status {
            _ if self.json => writeln!(io::stdout(), "{}", serde_json::Value::from(answer.json)),
            Status::Failed => Ok(()),
            _ => writeln!(io::stdout(), "{}{text}", if is_first { "" } else { "\n" }),
        }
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
        _ => "preparing",
    };
    if progress.effort().elapsed() >= QUIET {
        if spinner.is_finished() {
            spinner.reset();
        }
        spinner.set_message(format!(
            "{task}: depth {}, {} states",
            progress.depth(),
            progress.effort().nodes()
        ));
    }
}

/// If standard error is closed, there is nobody to tell.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
