//! `quarterturn harris solve`.

use clap::{ArgGroup, Args, ValueEnum};
use quarterturn::harris::{Drawing, Goal, Operator, Problem, Solver, Step, Tray};

use super::Metric;
use crate::answer::{Answer, counted};
use crate::picture::SvgFlag;
use crate::session::Session;

const CUBE_KEY: &str =
    "A cube has its top in the middle of its four sides, and its bottom at the lower right.";
const ROLL_KEY: &str = "A cube rolls Up, Down, Left or Right into the gap.";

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

    #[command(flatten)]
    svg: SvgFlag,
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

impl Solve {
    pub(super) fn run(&self, session: &Session) -> Answer {
        self.trays().map_or_else(Answer::failed, |(start, goal)| match self.metric {
            Metric::Rolls => self.answer(Solver::in_rolls(&start, &goal), &start, session),
            Metric::Operators => self.answer(Solver::in_operators(&start, &goal), &start, session),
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

    fn answer<S: Step>(&self, solver: Solver<S>, start: &Tray, session: &Session) -> Answer {
        let solver = solver.cache(&session.cache).limits(session.limits.clone().started());
        let solution = match solver.solve() {
            Ok(solution) => solution,
            Err(error) => {
                let drawing = Drawing::tray(start);
                let answer = Answer::from(error).above(format!("{drawing}\n{CUBE_KEY}"));
                return answer.with(self.svg.draw(|| drawing.svg()));
            }
        };
        let (unit, key) = match self.metric {
            Metric::Rolls => ("roll", ROLL_KEY.to_owned()),
            Metric::Operators => ("operator", format!("{}\n{ROLL_KEY}", operator_key())),
        };
        let legal = "a solution's moves are legal";
        let end = start.after(solution.moves()).expect(legal);
        let answer = Answer::solved(&solution, unit)
            .above(format!("{}\n{CUBE_KEY}\n", side_by_side(start, &end)))
            .below(key)
            .with(self.svg.draw(|| Drawing::solution(start, solution.moves()).expect(legal).svg()));
        if !self.count {
            return answer;
        }
        match solver.count() {
            Ok(count) => answer
                .count("solutions", count.solutions())
                .key("search_seconds", (solution.effort() + count.effort()).elapsed().as_secs_f64())
                .below(format!("{} of that length", counted(count.solutions(), "solution"))),
            Err(error) => answer.then(error.into()),
        }
    }
}

/// The rolls of each operator.
fn operator_key() -> String {
    let spelt = |operator: Operator| {
        format!("{operator} = {}", operator.rolls().iter().copied().collect::<String>())
    };
    Operator::ALL.map(spelt).join(", ")
}

fn side_by_side(start: &Tray, end: &Tray) -> String {
    let [start, end] = [start, end].map(|tray| Drawing::tray(tray).to_string());
    let middle = start.lines().count() / 2;
    let row = |(number, (start, end))| {
        format!("{start}  {}  {end}", if number == middle { "to" } else { "  " })
    };
    start.lines().zip(end.lines()).enumerate().map(row).collect::<Vec<_>>().join("\n")
}
