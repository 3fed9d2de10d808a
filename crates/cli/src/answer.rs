//! What is said about one input, for a script and for a person.

use std::fmt::{self, Display, Write};

use quarterturn::search::{Layers, LayersError, Solution, StopReason, Stopped, Task};
use quarterturn::{SolveError, Unsuitable};
use serde_json::{Map, Value};

use crate::picture::Picture;

/// The exit codes. A batch exits with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered = 0,
    Unsolvable = 1,
    Failed = 2,
    Stopped = 3,
}

/// JSON readers hold numbers as doubles, which are exact up to here.
const EXACT_IN_JSON: u128 = 1 << 53;

/// A person is shown this many of the farthest positions.
pub(crate) const FARTHEST_SHOWN: usize = 3;

/// Moves are printed in groups of this many, and this many groups to a line.
const GROUP: usize = 5;
const GROUPS_PER_LINE: usize = 12;

pub(crate) struct Answer {
    pub(crate) status: Status,
    pub(crate) json: Map<String, Value>,
    pub(crate) lines: Vec<String>,
    /// A last line that may be too long to keep as text.
    pub(crate) long_line: Option<Box<dyn Display>>,
    /// Whether it follows the answer before without an empty line.
    pub(crate) is_in_a_list: bool,
    pub(crate) picture: Option<Picture>,
    /// A picture for the terminal. It is the library's own, so its control characters are let through.
    pub(crate) coloured: Option<String>,
    /// What went wrong with something that was asked for beside the answer.
    pub(crate) faults: Vec<String>,
}

impl Answer {
    fn new(status: Status, line: String) -> Self {
        Self {
            status,
            json: Map::new(),
            lines: vec![line],
            long_line: None,
            is_in_a_list: false,
            picture: None,
            coloured: None,
            faults: Vec::new(),
        }
    }

    /// A solution whose moves print as single letters, counted in `unit`s.
    pub(crate) fn solved<Move: Display>(solution: &Solution<Move>, unit: &str) -> Self {
        let letters = solution.moves().iter().map(Move::to_string).collect();
        let grouped = fmt::from_fn(|f| write_grouped(solution.moves(), f)).to_string();
        Self::headline("Shortest", solution, unit, letters).below(grouped)
    }

    /// What is claimed of a solution, its length and time, and for a script its `moves`.
    pub(crate) fn headline<Move>(
        claim: &str,
        solution: &Solution<Move>,
        unit: &str,
        moves: String,
    ) -> Self {
        let (length, effort) = (solution.cost(), solution.effort());
        let seconds = effort.elapsed().as_secs_f64();
        let line = format!("{claim}: {} ({seconds:.3} s of search)", counted(length.into(), unit));
        Self::new(Status::Answered, line)
            .key("solvable", true)
            .key("length", length)
            .key("moves", moves)
            .key("nodes", effort.nodes())
            .key("search_seconds", seconds)
    }

    /// Named values, which a person gets as aligned lines.
    pub(crate) fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let facts: Vec<_> = facts.into_iter().collect();
        let width = facts.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        let line = |(key, value): &(&str, Value)| {
            format!("{:width$}  {}", key.replace('_', " "), value.to_string().replace('"', ""))
        };
        let lines = facts.iter().map(line).collect();
        Self {
            status: Status::Answered,
            json: facts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            lines,
            long_line: None,
            is_in_a_list: false,
            picture: None,
            coloured: None,
            faults: Vec::new(),
        }
    }

    /// Text for a person, with no keys yet.
    pub(crate) fn shown(text: String) -> Self {
        Self::new(Status::Answered, text)
    }

    /// A limit on depth was asked for, so only another makes the answer unfinished.
    pub(crate) fn layers(layers: &Layers<impl Display>) -> Self {
        let is_complete = layers.is_complete();
        let (total, counts) = (layers.total().to_string(), layers.counts());
        let width = total.len().max("positions".len());
        let rows =
            counts.iter().enumerate().map(|(depth, count)| format!("{depth:>8}  {count:>width$}"));
        let farthest: Vec<_> = layers.farthest().iter().map(ToString::to_string).collect();
        let mut answer = Self::shown(format!("distance  {:>width$}", "positions"));
        answer.lines.extend(rows);
        answer
            .lines
            .push(format!("{:>8}  {total:>width$}", if is_complete { "in all" } else { "so far" }));
        answer.lines.extend(
            farthest
                .iter()
                .take(FARTHEST_SHOWN)
                .map(|position| format!("At {}: {position}", counts.len() - 1)),
        );
        let answer = answer
            .key("layers", counts)
            .key("complete", is_complete)
            .key("antipodes", farthest)
            .key("seconds", layers.effort().elapsed().as_secs_f64());
        match layers.stopped() {
            Some(stopped) if stopped.reason() != StopReason::Depth => {
                answer.then(Self::stopped(with_remedy(stopped)))
            }
            _ => answer,
        }
    }

    pub(crate) fn unsolvable(reason: impl Display) -> Self {
        Self::new(Status::Unsolvable, format!("No solution: {reason}"))
            .key("solvable", false)
            .key("reason", reason.to_string())
    }

    pub(crate) fn stopped(reason: impl Display) -> Self {
        Self::new(Status::Stopped, format!("Unfinished: {reason}"))
            .key("stopped", true)
            .key("reason", reason.to_string())
    }

    pub(crate) fn failed(error: impl Display) -> Self {
        Self::new(Status::Failed, error.to_string()).key("error", error.to_string())
    }

    pub(crate) fn with(self, picture: Option<Picture>) -> Self {
        Self { picture, ..self }
    }

    pub(crate) fn with_fault(mut self, fault: String) -> Self {
        self.faults.push(fault);
        self
    }

    pub(crate) fn in_a_list(self) -> Self {
        Self { is_in_a_list: true, ..self }
    }

    pub(crate) fn key(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.json.insert(key.to_owned(), value.into());
        self
    }

    /// A count, which is a decimal string if a number would lose digits.
    pub(crate) fn count(self, key: &str, count: u128) -> Self {
        if count <= EXACT_IN_JSON {
            self.key(key, count as u64)
        } else {
            self.key(key, count.to_string())
        }
    }

    /// This answer, and then one to a further question about the same input.
    pub(crate) fn then(mut self, further: Self) -> Self {
        self.json.extend(further.json);
        self.lines.extend(further.lines);
        Self { status: self.status.max(further.status), ..self }
    }

    /// Puts `text` before what a person is told.
    pub(crate) fn above(mut self, text: String) -> Self {
        if self.status != Status::Failed {
            self.lines.insert(0, text);
        }
        self
    }

    /// Puts `text` after what a person is told.
    pub(crate) fn below(mut self, text: String) -> Self {
        self.lines.extend(Some(text).filter(|text| !text.is_empty()));
        self
    }
}

/// Why a run stopped, and for a count of layers that does not fit, what to do about it.
fn with_remedy(stopped: Stopped) -> String {
    match (stopped.task(), stopped.reason()) {
        (Task::Layers, StopReason::Memory { .. } | StopReason::Disk { .. }) => {
            format!("{stopped}; count fewer layers with --depth")
        }
        _ => stopped.to_string(),
    }
}

impl From<Stopped> for Answer {
    fn from(stopped: Stopped) -> Self {
        if stopped.reason() == StopReason::Overflow {
            return Self::failed(stopped);
        }
        Self::stopped(with_remedy(stopped)).key("lower_bound", stopped.lower_bound())
    }
}

impl From<LayersError> for Answer {
    fn from(error: LayersError) -> Self {
        match error {
            LayersError::Stopped(stopped) => stopped.into(),
            other => Self::failed(other),
        }
    }
}

impl<Reason: Display> From<SolveError<Reason, Unsuitable>> for Answer {
    fn from(error: SolveError<Reason, Unsuitable>) -> Self {
        match error {
            SolveError::Unsolvable(reason) => Self::unsolvable(reason),
            SolveError::Stopped(stopped) => stopped.into(),
            other => Self::failed(other),
        }
    }
}

/// Writes moves in groups and lines, for a person to follow.
pub(crate) fn write_grouped(
    moves: impl IntoIterator<Item = impl Display>,
    out: &mut impl Write,
) -> fmt::Result {
    for (place, mv) in moves.into_iter().enumerate() {
        if place > 0 && place % GROUP == 0 {
            out.write_char(if place % (GROUP * GROUPS_PER_LINE) == 0 { '\n' } else { ' ' })?;
        }
        write!(out, "{mv}")?;
    }
    Ok(())
}

pub(crate) fn counted(count: u128, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
