//! `quarterturn twisty apply`.

use clap::Args;
use quarterturn::Puzzle;
use quarterturn::twisty::{Alg, Drawing, Scramble, SolveError, Twisty};

use super::rules::Rules;
use super::show::ShowFlags;
use crate::answer::Answer;

#[derive(Args)]
pub(crate) struct Apply {
    #[command(flatten)]
    rules: Rules,

    /// Moves, or a position's colours
    #[arg(value_name = "MOVES", required = true)]
    words: Vec<String>,

    #[command(flatten)]
    show: ShowFlags,
}

impl Apply {
    pub(super) fn answer(&self) -> Result<Answer, Answer> {
        let puzzle = self.rules.puzzle()?;
        let mut scrambles = puzzle.definition().read_scrambles(&self.words.join(" "));
        let scramble = match scrambles.len() {
            0 => Alg::default().into(),
            1 => scrambles.remove(0).map_err(SolveError::Input)?,
            count => {
                return Err(Answer::failed(format!(
                    "these are {count} scrambles; put the moves on one line"
                )));
            }
        };
        Ok(self.describe(&puzzle, &scramble)?)
    }

    fn describe(&self, puzzle: &Twisty, scramble: &Scramble) -> Result<Answer, SolveError> {
        let definition = puzzle.definition();
        let (position, cycles) = (definition.position_of(scramble)?, puzzle.cycles(scramble)?);
        let order = cycles.order().to_string();
        let facelets = definition.facelets(&position).map(|colours| ("facelets", colours.into()));
        let mut answer = Answer::facts(facelets.into_iter().chain([
            ("order", order.clone().into()),
            ("cycles", cycles.to_string().into()),
            ("solved", puzzle.is_goal(&puzzle.start(scramble)?).into()),
        ]));
        if let Ok(order) = order.parse() {
            answer = answer.count("order", order);
        }
        answer = answer.key("pattern", definition.to_pattern(&position)?);
        let moves = scramble.moves().map(Alg::to_string);
        let nothing = moves.as_ref().map(|_| Alg::default());
        answer =
            self.show.with_link(answer, definition, nothing.as_ref(), &moves.unwrap_or_default());
        Ok(self
            .show
            .for_one_position()
            .with_picture(answer, || Drawing::position(definition, &position)))
    }
}
