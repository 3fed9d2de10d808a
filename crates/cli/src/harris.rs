//! `quarterturn harris`.

use std::io;

use clap::{ArgGroup, Args, Subcommand, ValueEnum};
use quarterturn::SolveError;
use quarterturn::harris::{Goal, Problem, Solver, Step, Tray, Unsolvable};

use crate::answer::{Answer, counted};
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a shortest solution
    Solve(Solve),
}

#[derive(Args)]
#[command(group = ArgGroup::new("start").args(["problem", "from"]).required(true))]
pub(crate) struct Solve {
    /// A problem from the literature
    #[arg(conflicts_with = "to", ignore_case = true)]
    problem: Option<Preset>,

    /// The start: numbered, as "1ul 2ul 3ul 7rf 5ul 4bl 6ld 8ul", or painted, as "KR.... KR.... ..."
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
enum Metric {
    /// Single rolls: U, D, L and R
    Rolls,
    /// Four rolls round a corner: a to h
    Operators,
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let Self::Solve(solve) = self;
        let answer = solve.trays().map_or_else(Answer::failed, |(start, goal)| {
            let answer = match solve.metric {
                Metric::Rolls => solve.answer(Solver::in_rolls(&start, &goal), "roll", session),
                Metric::Operators => {
                    solve.answer(Solver::in_operators(&start, &goal), "operator", session)
                }
            };
            answer.unwrap_or_else(Answer::from).above(side_by_side(&start, &goal))
        });
        session.print(answer)
    }
}

impl Solve {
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
            None if is_numbered => Ok((start, Goal::default())),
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
    let rows = start.lines().zip(["    ", " to ", "    "]).zip(goal.lines());
    rows.map(|((start, between), goal)| format!("{start} {between} {}", goal.trim_end()))
        .collect::<Vec<_>>()
        .join("\n")
}
