//! `quarterturn harris`.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use clap::{ArgGroup, Args, Subcommand, ValueEnum};
use quarterturn::grid::Direction;
use quarterturn::harris::{
    Farthest, Goal, Operator, Problem, Solver, Space, Step, Tray, Unsolvable, Word, WordError,
    group,
};
use quarterturn::search::{Job, Limits, Monitor, Stopped, Task};
use quarterturn::{Cost, SolveError};
use serde_json::{Map, Value};

use crate::answer::{Answer, counted};
use crate::layers::LayerFlags;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a shortest solution
    Solve(Solve),
    /// Play a word on the solved tray
    Apply {
        /// Rolls, operators or F, T and S, with powers and brackets, as "(TF)^14 F^2"
        #[arg(required = true)]
        word: Vec<String>,
        /// Play it on this tray instead
        #[arg(long, value_name = "TRAY", allow_hyphen_values = true)]
        from: Option<String>,
    },
    /// The group of the operators: its order, and its elements by order
    Group,
    /// The number of positions at each distance from the goal
    Layers {
        #[arg(ignore_case = true)]
        space: SpaceName,
        /// What distances are counted in
        #[arg(long, default_value = "rolls", ignore_case = true)]
        metric: Metric,
        #[command(flatten)]
        flags: LayerFlags,
    },
    /// God's number: the most that any tray needs, and the trays that need it
    Farthest(FarthestFlags),
}

#[derive(Args)]
pub(crate) struct FarthestFlags {
    /// For the other spaces, `harris layers` gives God's number
    #[arg(value_parser = ["numbered"], ignore_case = true)]
    space: String,

    /// What distances are counted in
    #[arg(long, default_value = "rolls", ignore_case = true)]
    metric: Metric,

    /// Keep a checkpoint here, with which the same command resumes
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// Look only for trays beyond N, which gives an upper bound in less time
    #[arg(long, value_name = "N")]
    within: Option<Cost>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("start").args(["problem", "from"]).required(true))]
pub(crate) struct Solve {
    /// A problem from the literature
    #[arg(conflicts_with = "to", ignore_case = true)]
    problem: Option<Preset>,

    /// The start: numbered, as "1ul 2ul 3ul 7rf 5ul 4bl 6ld 8ul", or painted, as "KR.... KR....
    /// ..."
    #[arg(long, value_name = "TRAY", allow_hyphen_values = true)]
    from: Option<String>,

    /// The goal, in which ? is any colour [default: the solved numbered tray]
    #[arg(long, value_name = "TRAY", allow_hyphen_values = true)]
    to: Option<String>,

    /// What to have the fewest of
    #[arg(long, default_value = "rolls", ignore_case = true)]
    metric: Metric,

    /// Also count the shortest solutions
    #[arg(long)]
    count: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// Turn every cube over
    Classic,
    /// Hide every red face
    Hidden,
    /// Change the colours of the top and of the sides
    #[value(alias = "four-color")]
    FourColour,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SpaceName {
    /// One marked face, all up
    Classic,
    /// One marked face, all up or all down
    #[value(alias = "either-color")]
    EitherColour,
    /// Like cubes of six colours
    Identical,
    /// Cubes that all differ
    Numbered,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Metric {
    /// Single rolls: U, D, L and R
    Rolls,
    /// Four rolls round a corner: a to h
    Operators,
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let answer = match self {
            Self::Solve(solve) => solve.run(session),
            Self::Apply { word, from } => {
                let limits = session.limits.clone().started();
                apply(&word.join(" "), from.as_deref(), &limits).unwrap_or_else(|failure| failure)
            }
            Self::Farthest(flags) => match flags.metric {
                Metric::Rolls => flags.answer(Farthest::in_rolls(), session),
                Metric::Operators => flags.answer(Farthest::in_operators(), session),
            },
            Self::Group => describe_group(&session.limits).unwrap_or_else(Answer::from),
            Self::Layers { space, metric, flags } => {
                let space = match space {
                    SpaceName::Classic => Space::classic(),
                    SpaceName::EitherColour => Space::either_colour(),
                    SpaceName::Identical => Space::identical(),
                    SpaceName::Numbered => Space::numbered(),
                };
                let count = match (metric, flags.wants_frontier()) {
                    (Metric::Rolls, false) => Space::layers_with::<Direction>,
                    (Metric::Rolls, true) => Space::frontier_layers::<Direction>,
                    (Metric::Operators, false) => Space::layers_with::<Operator>,
                    (Metric::Operators, true) => Space::frontier_layers::<Operator>,
                };
                let layers = count(&space, &flags.limits(session), &flags.job(session));
                layers.map_or_else(Answer::from, |layers| Answer::layers(&layers))
            }
        };
        session.print(answer)
    }
}

impl From<WordError> for Answer {
    fn from(error: WordError) -> Self {
        match error {
            WordError::Stopped(stopped) => Self::stopped(stopped),
            other => Self::failed(other),
        }
    }
}

/// A letter has up to four rolls, which are listed once for each of two keys and then as text.
const BYTES_PER_LETTER: u64 = 20;

fn apply(word: &str, from: Option<&str>, limits: &Limits) -> Result<Answer, Answer> {
    let (word, solved): (Word, _) = (word.parse()?, Tray::solved());
    let start = from.map_or(Ok(solved), str::parse);
    let start = start.map_err(|error| Answer::failed(format!("--from: {error}")))?;
    let tray = word.apply_within(&start, limits)?;
    let answer = Answer::shown(format!("{tray:#}")).key("tray", tray.to_string());
    if (start.size(), start.gap(), tray.gap()) != (solved.size(), solved.gap(), solved.gap()) {
        return Ok(answer);
    }
    let played = if start == solved { tray } else { word.apply_within(&solved, limits)? };
    let faces = played.permutation().expect("the solved tray has numbered cubes");
    let order = u32::try_from(faces.order()).expect("an order on 48 points is small");
    let monitor = Monitor::new(limits, Task::Group);
    let leave =
        || monitor.afford(word.letters().len() as u64 * BYTES_PER_LETTER).and(monitor.charge(0));
    leave().map_err(Answer::stopped)?;
    let rolls = String::from_iter(word.rolls()?);
    leave().map_err(Answer::stopped)?;
    Ok(answer.then(Answer::facts([
        ("order", order.into()),
        ("cycles", faces.to_string().into()),
        ("rolls", rolls.into()),
        ("operators", String::from_iter(word.operators()?).into()),
        ("turns", word.turns().into()),
    ])))
}

fn describe_group(limits: &Limits) -> Result<Answer, Stopped> {
    let (witnesses, index) = (group::witnesses_within(limits)?, group::cycle_index());
    let counts = index.element_orders();
    let rows = counts.iter().zip(witnesses.values());
    let rows: Vec<_> =
        rows.map(|((order, count), word)| format!("{order:>5}  {count:>13}  {word}")).collect();
    fn object(
        pairs: impl IntoIterator<Item = (impl ToString, impl ToString)>,
    ) -> Map<String, Value> {
        pairs.into_iter().map(|(key, value)| (key.to_string(), value.to_string().into())).collect()
    }
    Ok(Answer::facts([
        ("order", group::of_operators().order().to_string().into()),
        ("order_with_turn", group::with_turn().order().to_string().into()),
        ("cycle_types", index.cycle_types().len().into()),
    ])
    .key("element_orders", object(counts))
    .key("witnesses", object(witnesses))
    .below(format!("\norder       elements  example\n{}", rows.join("\n"))))
}

impl FarthestFlags {
    fn answer<S: Step>(&self, farthest: Farthest<S>, session: &Session) -> Answer {
        let started = Instant::now();
        let job = self.checkpoint.iter().fold(session.job.clone(), Job::checkpoint);
        let farthest = farthest.within(self.within).cache(&session.cache).job(job);
        let number = match farthest.limits(session.limits.clone()).find() {
            Ok(number) => number,
            Err(error) => return error.into(),
        };
        let figures = [
            ("greatest", number.greatest()),
            ("greatest_in_centre", number.greatest_in_centre()),
            ("lower_bound", Some(number.lower_bound())),
            ("upper_bound", number.upper_bound()),
        ];
        let proved = figures.into_iter().filter_map(|(key, figure)| Some((key, figure?.into())));
        let mut answer = Answer::facts(proved)
            .key("complete", number.is_complete())
            .key("seconds", started.elapsed().as_secs_f64());
        let trays: Vec<_> = number.antipodes().iter().map(Tray::to_string).collect();
        // Until the proof is whole, other trays may be as far or farther.
        let (key, title) = if number.is_complete() {
            ("antipodes", "The farthest")
        } else {
            ("farthest_known", "The farthest known")
        };
        if !trays.is_empty() {
            let title = format!("\n{title} with the gap in the centre, up to symmetry:");
            answer = answer.below(title).below(trays.join("\n")).key(key, trays);
        }
        number.stopped().into_iter().map(Answer::stopped).fold(answer, Answer::then)
    }
}

impl Solve {
    fn run(&self, session: &Session) -> Answer {
        self.trays().map_or_else(Answer::failed, |(start, goal)| {
            let answer = match self.metric {
                Metric::Rolls => self.answer(Solver::in_rolls(&start, &goal), "roll", session),
                Metric::Operators => {
                    self.answer(Solver::in_operators(&start, &goal), "operator", session)
                }
            };
            answer.unwrap_or_else(Answer::from).above(side_by_side(&start, &goal))
        })
    }

    fn trays(&self) -> Result<(Tray, Goal), String> {
        if let Some(preset) = self.problem {
            let problem = match preset {
                Preset::Classic => Problem::Classic,
                Preset::Hidden => Problem::Hidden,
                Preset::FourColour => Problem::FourColour,
            };
            return Ok((problem.start(), problem.goal()));
        }
        let start: Tray =
            self.from.as_deref().unwrap_or_default().parse().map_err(|e| format!("--from: {e}"))?;
        let is_numbered = start.cells().iter().flatten().all(|cube| cube.number().is_some());
        match &self.to {
            Some(goal) => Ok((start, goal.parse().map_err(|e| format!("--to: {e}"))?)),
            None if is_numbered => {
                Ok((start, Tray::solved_of_size(start.size()).map_err(|e| e.to_string())?.into()))
            }
            None => {
                Err("a painted tray needs --to, since the default goal is the numbered tray"
                    .to_owned())
            }
        }
    }

    fn answer<S: Step>(
        &self,
        solver: Solver<S>,
        unit: &str,
        session: &Session,
    ) -> Result<Answer, SolveError<Unsolvable>> {
        let solver = solver.cache(&session.cache).limits(session.limits.clone().started());
        let solution = solver.solve()?;
        let answer = Answer::solved(&solution, unit);
        if !self.count {
            return Ok(answer);
        }
        Ok(match solver.count() {
            Ok(count) => answer
                .count("solutions", count.solutions())
                .key("search_seconds", (solution.effort() + count.effort()).elapsed().as_secs_f64())
                .below(format!("{} of that length", counted(count.solutions(), "solution"))),
            Err(error) => answer.then(error.into()),
        })
    }
}

fn side_by_side(start: &Tray, goal: &Goal) -> String {
    let (start, goal) = (format!("{start:#}"), format!("{goal:#}"));
    let rows = start.lines().zip(["    ", " to "].into_iter().chain(["    "; 6])).zip(goal.lines());
    rows.map(|((start, between), goal)| format!("{start} {between} {}", goal.trim_end()))
        .collect::<Vec<_>>()
        .join("\n")
}
