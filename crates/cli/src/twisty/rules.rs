//! The flags that say which twisty puzzle is meant.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use quarterturn::twisty::{self, Definition, InputError, TurnMetric, Twisty, TwistyBuilder};

use crate::answer::Answer;
use crate::input;

#[derive(Args)]
pub(crate) struct Rules {
    /// A .tws file, KPuzzle or CayleyPy JSON, a file of named generators, or a built-in puzzle: 3x3x3, 3x3x2, pyraminx, skewb, megaminx, kilominx, fto, square-1
    definition: PathBuf,

    /// Solve with only the powers of these moves, such as U,R2 or "U,R U R' U'"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,

    /// What counts as one move [default: turns]
    #[arg(long, ignore_case = true)]
    metric: Option<Metric>,

    /// Whether a solved puzzle may be held another way [default: any for a built-in puzzle, fixed for a file]
    #[arg(long, ignore_case = true)]
    orientation: Option<Orientation>,

    /// Ignore the pieces of these sets
    #[arg(long, value_name = "SET,...", value_delimiter = ',')]
    ignore: Vec<String>,

    /// Ignore all but these pieces, such as DF,DR,DB,DL; `twisty info` lists them
    #[arg(long, value_name = "PIECES")]
    only: Vec<String>,

    /// Take this step as the goal, such as cross or pll; `twisty info` lists them
    #[arg(long, value_name = "NAME")]
    step: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Orientation {
    /// However it is held
    Any,
    /// Only as the definition holds it
    Fixed,
}

#[derive(Clone, Copy, ValueEnum)]
enum Metric {
    /// Every power of a move
    Turns,
    /// Only a move and its inverse
    Quarter,
    /// Every power of any one block of layers
    Slice,
}

pub(super) fn in_file(path: &Path, error: InputError) -> Answer {
    let answer = Answer::failed(format!("{}: {error}", path.display()));
    match error.line() {
        Some(line) => answer.key("line", line),
        None => answer,
    }
}

impl Rules {
    /// A file comes before a built-in puzzle of the same name.
    fn is_built_in(&self) -> bool {
        self.definition != Path::new("-") && (!self.definition.exists() || self.definition.is_dir())
    }

    pub(super) fn is_any_orientation_by_default(&self) -> bool {
        self.orientation.is_none() && self.is_built_in()
    }

    pub(super) fn is_partial(&self) -> bool {
        self.step.is_some() || !self.only.is_empty()
    }

    /// The metric, if one was asked for.
    pub(super) fn metric(&self) -> Option<TurnMetric> {
        self.metric.map(|metric| match metric {
            Metric::Turns => TurnMetric::Turns,
            Metric::Quarter => TurnMetric::Quarter,
            Metric::Slice => TurnMetric::Slice,
        })
    }

    pub(super) fn read(&self) -> Result<Definition, Answer> {
        let path = &self.definition;
        if self.is_built_in() {
            let unknown = |error| {
                Answer::failed(format!(
                    "{} is no file, and as a built-in puzzle: {error}",
                    path.display()
                ))
            };
            return Definition::built_in(&path.to_string_lossy()).map_err(unknown);
        }
        input::read(path)?.parse().map_err(|error| in_file(path, error))
    }

    pub(super) fn builder(&self, definition: &Definition) -> TwistyBuilder {
        let mut builder = Twisty::builder(definition).metric(self.metric().unwrap_or_default());
        if let Some(moves) = &self.moves {
            builder = builder.moves(moves);
        }
        if let Some(orientation) = self.orientation {
            builder = builder.orientation(match orientation {
                Orientation::Any => twisty::Orientation::Any,
                Orientation::Fixed => twisty::Orientation::Fixed,
            });
        }
        if !self.only.is_empty() {
            builder = builder.only(self.only.join(","));
        }
        if let Some(step) = &self.step {
            builder = builder.step(step);
        }
        self.ignore.iter().map(|set| set.trim()).fold(builder, TwistyBuilder::ignore)
    }

    pub(super) fn puzzle(&self) -> Result<Twisty, Answer> {
        self.builder(&self.read()?).build().map_err(Answer::failed)
    }
}
