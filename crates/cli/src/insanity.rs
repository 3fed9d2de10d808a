//! `quarterturn insanity`.

use std::io;
use std::time::Instant;

use clap::Subcommand;
use quarterturn::SolveError;
use quarterturn::cube::Face;
use quarterturn::insanity::{Census, Cube, FaceOrder, Insanity, Solver, Tally, Turn};
use serde_json::Value;

use crate::answer::{Answer, counted};
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Count the solving placements, and find the fewest quarter turns to one
    Solve {
        /// Six colours for each cube: bottom, front, top, back, left, right, as in 001231; or
        /// RY/RB/GY
        #[arg(required = true, value_name = "CUBE")]
        cubes: Vec<String>,
        /// Another order of the faces, as udlrfb or top,bottom,left,right,front,back
        #[arg(long, value_name = "ORDER")]
        faces: Option<FaceOrder>,
    },
    /// Count the sets of different cubes that show every colour, up to recolouring
    Census {
        /// The number of cubes and of colours
        #[arg(long, value_name = "N", default_value_t = 4)]
        cubes: usize,
    },
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let answers = match self {
            Self::Solve { cubes, faces } => {
                let set = Insanity::read(&cubes.join(";"), faces.unwrap_or_default());
                vec![set.map_or_else(Answer::failed, |set| solve(&set, session))]
            }
            Self::Census { cubes } => session.in_time(move || vec![census(cubes)]),
        };
        answers.into_iter().try_for_each(|answer| session.print(answer))
    }
}

fn census(cubes: usize) -> Answer {
    let started = Instant::now();
    let census = match Census::new(cubes) {
        Ok(census) => census,
        Err(error) => return Answer::failed(error),
    };
    let histogram = census.histogram(Tally::placements);
    let seconds = started.elapsed().as_secs_f64();
    let rows: String = histogram
        .iter()
        .map(|(placements, classes)| format!("\n{placements:>10}  {classes:>7}"))
        .collect();
    let object: Value =
        histogram.iter().map(|(placements, &classes)| (placements.to_string(), classes)).collect();
    Answer::facts([
        ("different_cubes", census.cubes().len().into()),
        ("classes", histogram.values().sum::<u64>().into()),
        ("unique", histogram.get(&8).copied().unwrap_or(0).into()),
    ])
    .key("histogram", object)
    .key("seconds", seconds)
    .below(if rows.is_empty() {
        "No cube shows over six colours.".to_owned()
    } else {
        format!("\nplacements  classes{rows}")
    })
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
    Answer::headline("Shortest", &solution, "quarter turn", turns)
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
