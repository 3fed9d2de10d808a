//! `quarterturn insanity`.

use std::io;

use clap::Subcommand;
use quarterturn::SolveError;
use quarterturn::cube::Face;
use quarterturn::insanity::{Cube, Insanity, Solver, Turn};
use serde_json::Value;

use crate::answer::{Answer, counted};
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Count the solving placements, and find the fewest quarter turns to one
    Solve {
        /// Six colours for each cube: bottom, front, top, back, left, right, as in 001231
        #[arg(required = true, value_name = "CUBE")]
        cubes: Vec<String>,
    },
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let Self::Solve { cubes } = self;
        let set = cubes.join(" ").parse();
        let answer = set.map_or_else(Answer::failed, |set| solve(&set, session));
        session.print(answer)
    }
}

fn solve(set: &Insanity, session: &Session) -> Answer {
    let solver = Solver::new(set).limits(session.limits.clone().started());
    let (solution, placements) =
        match solver.solve().and_then(|found| Ok((found, solver.placements()?))) {
            Ok(both) => both,
            Err(error @ SolveError::Unsolvable(_)) => {
                return Answer::from(error).count("placements", 0).key("solution", Value::Null);
            }
            Err(error) => return error.into(),
        };
    let solved = match set.after(solution.moves()) {
        Ok(solved) => solved,
        Err(illegal) => return Answer::failed(illegal),
    };
    let turns = solution.moves().iter().map(Turn::to_string).collect::<Vec<_>>().join(" ");
    Answer::headline(&solution, "quarter turn", turns)
        .count("placements", placements)
        .key("solution", solved.cubes().iter().map(Cube::to_string).collect::<Vec<_>>())
        .above(format!(
            "{} out of 24^{}",
            counted(placements, "solving placement"),
            set.cubes().len()
        ))
        .below(table(set, solution.moves(), &solved))
}

/// A row for each cube: how it lay, its turns, how it ends, and what it then shows.
fn table(set: &Insanity, turns: &[Turn], solved: &Insanity) -> String {
    let row = |(index, (before, after)): (usize, (&Cube, &Cube))| {
        let own = turns.iter().filter(|turn| turn.cube() == index);
        let own = own.map(|turn| turn.quarter().to_string()).collect::<Vec<_>>().join(",");
        let [bottom, front, top, back, ..] = Face::ALL.map(|face| after.colour(face));
        format!(
            "\n{:>4}  {before}  {own:<7}  {after}  {bottom:>6} {front:>5} {top:>3} {back:>4}",
            index + 1
        )
    };
    let rows: String = set.cubes().iter().zip(solved.cubes()).enumerate().map(row).collect();
    format!("cube  from    turns    to      bottom front top back{rows}")
}
