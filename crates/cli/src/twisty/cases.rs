//! `quarterturn twisty cases`.

use clap::Args;
use quarterturn::search::Solution;
use quarterturn::twisty::{Alg, Drawing, Move, Position, SolveError, Solver, Twisty};
use serde_json::{Map, Value};

use super::rules::Rules;
use super::show::ShowFlags;
use super::solve::undone;
use crate::answer::{Answer, counted};
use crate::session::Session;

#[derive(Args)]
pub(crate) struct Cases {
    #[command(flatten)]
    rules: Rules,

    /// These cost nothing before and after an algorithm, in place of the step's own
    #[arg(long, value_name = "MOVES")]
    free: Option<String>,

    /// Also find a shortest algorithm for each
    #[arg(long)]
    solve: bool,

    #[command(flatten)]
    show: ShowFlags,
}

/// What is said of one case.
struct Listed {
    json: Map<String, Value>,
    line: String,
    /// What is written under its picture.
    note: String,
}

impl Cases {
    pub(super) fn answer(&self, session: &Session) -> Result<Answer, Answer> {
        if !self.rules.is_partial() {
            let steps =
                Vec::from_iter(self.rules.read()?.step_names().map(str::to_owned)).join(" ");
            let known = if steps.is_empty() {
                "it has no steps".to_owned()
            } else {
                format!("the steps are {steps}")
            };
            return Err(Answer::failed(format!("say whose cases, with --step or --only; {known}")));
        }
        let mut builder = self.rules.builder(&self.rules.read()?);
        if let Some(free) = &self.free {
            builder = builder.free(free);
        }
        let (puzzle, limits) =
            (builder.build().map_err(Answer::failed)?, session.limits.clone().started());
        let (cases, solver) =
            (puzzle.cases(&limits)?, Solver::new(&puzzle).cache(&session.cache).limits(limits));

        // A limit leaves the later cases without their algorithms.
        let (mut listed, mut stop) = (Vec::new(), None);
        for case in &cases {
            let solved = (self.solve && stop.is_none()).then(|| solver.solve(case));
            let solution =
                solved.and_then(|outcome| outcome.map_err(|error| stop = Some(error)).ok());
            listed.push(self.listed(&puzzle, case, solution)?);
        }
        let mut answer = Answer::shown(format!(
            "{}, with the solved one:",
            counted(cases.len() as u128, "case")
        ));
        answer
            .lines
            .extend((1..).zip(&listed).map(|(number, case)| format!("{number:>4}  {}", case.line)));
        let notes = listed.iter().map(|case| &case.note);
        answer =
            self.show.with_picture(answer, || Drawing::cases(&puzzle, cases.iter().zip(notes)));
        answer = answer
            .key("cases", cases.len())
            .key("list", Vec::from_iter(listed.into_iter().map(|it| it.json)));
        Ok(match stop {
            Some(error) => answer.then(error.into()),
            None => answer,
        })
    }

    fn listed(
        &self,
        puzzle: &Twisty,
        case: &Position,
        solution: Option<Solution<Move>>,
    ) -> Result<Listed, SolveError> {
        let (definition, cycles) = (puzzle.definition(), puzzle.cycles(case)?.to_string());
        let mut json = Map::from_iter([("cycles".to_owned(), cycles.clone().into())]);
        match definition.facelets(case) {
            Some(facelets) => json.insert("facelets".to_owned(), facelets.into()),
            None => json.insert("pattern".to_owned(), definition.to_pattern(case)?.into()),
        };
        let Some(solution) = solution else {
            return Ok(Listed { json, line: cycles, note: String::new() });
        };
        let (moves, length) = (puzzle.spell(solution.moves()), solution.cost());
        let undone = undone(definition, &moves);
        let set_up = undone.as_ref().and_then(|moves| moves.parse::<Alg>().ok());
        let link = self.show.link(definition, set_up.as_ref(), &moves).ok().flatten();
        let line = format!("{length:>2}  {moves:<48}  {}", link.as_ref().unwrap_or(&cycles));
        json.insert("length".to_owned(), length.into());
        json.insert("moves".to_owned(), moves.clone().into());
        json.extend(undone.map(|moves| ("scramble".to_owned(), moves.into())));
        json.extend(link.map(|link| ("link".to_owned(), link.into())));
        Ok(Listed { json, line, note: moves })
    }
}
