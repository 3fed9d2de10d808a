//! `quarterturn twisty scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io;

use clap::Args;
use quarterturn::Cost;
use quarterturn::rand::SeedableRng;
use quarterturn::rand::rngs::StdRng;
use quarterturn::twisty::{Alg, Drawing, Solver};

use super::rules::Rules;
use super::show::ShowFlags;
use crate::answer::Answer;
use crate::session::Session;

#[derive(Args)]
pub(crate) struct Scrambles {
    #[command(flatten)]
    rules: Rules,

    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    number: usize,

    /// The same seed gives the same scrambles [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// No position nearer than this [default: the WCA's on a built-in puzzle, 1 for a step]
    #[arg(long, value_name = "N")]
    at_least: Option<Cost>,

    #[command(flatten)]
    show: ShowFlags,
}

impl Scrambles {
    pub(super) fn run(&self, session: &mut Session) -> io::Result<()> {
        let puzzle = match self.rules.puzzle() {
            Ok(puzzle) => puzzle,
            Err(failure) => return session.print(failure),
        };
        let mut rng =
            StdRng::seed_from_u64(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        let mut solver = Solver::new(&puzzle).cache(&session.cache).limits(session.limits.clone());
        if let Some(distance) = self.at_least {
            solver = solver.scrambles_at_least(distance);
        }
        let show = if self.number == 1 { self.show.for_one_position() } else { self.show.clone() };
        for number in 1..=self.number {
            let found = match solver.scramble(&mut rng) {
                Ok(found) => found,
                Err(error) => return session.print(error.into()),
            };
            let (moves, show) = (puzzle.spell(&found), show.for_input(number, self.number));
            let answer =
                Answer::shown(moves.clone()).key("moves", moves.clone()).key("length", found.len());
            let answer = show.with_link(
                answer.in_a_list(),
                puzzle.definition(),
                Some(&Alg::default()),
                &moves,
            );
            session.print(show.with_picture(answer, || {
                Drawing::position(puzzle.definition(), moves.parse::<Alg>()?)
            }))?;
        }
        Ok(())
    }
}
