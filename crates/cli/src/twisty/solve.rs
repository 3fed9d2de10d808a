//! `quarterturn twisty solve`.

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use quarterturn::Cost;
use quarterturn::perm::ChainPhase;
use quarterturn::search::{Limits, Shortened, Solution, StopReason};
use quarterturn::twisty::{
    self, Alg, Definition, Drawing, InputError, Move, Position, Scramble, SolveError, Solver,
    TurnMetric, Twisty, TwistyBuilder,
};

use super::rules::{Rules, in_file};
use super::show::ShowFlags;
use crate::answer::{Answer, counted};
use crate::input;
use crate::session::Session;
use crate::short::{self, ShortFlags};

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: Rules,

    /// Moves or colours on each line, a .scr file, KPuzzle patterns or a timer's export; - is standard input
    #[arg(default_value = "-")]
    scrambles: PathBuf,

    /// The goal: a file with a KPuzzle pattern or one scramble, or moves that make it
    #[arg(long, value_name = "PATTERN", conflicts_with = "to_subgroup")]
    to: Option<String>,

    /// Take every position that these moves make as a goal, such as U,D,R2,L2,F2,B2
    #[arg(long, value_name = "MOVES")]
    to_subgroup: Option<String>,

    /// Take the goal in whichever orientation is nearest
    #[arg(long)]
    neutral: bool,

    /// These cost nothing before and after a solution, such as U [default: those of the step]
    #[arg(long, value_name = "MOVES")]
    free: Option<String>,

    /// Make these moves before each scramble
    #[arg(long, value_name = "MOVES")]
    premoves: Option<Alg>,

    /// Solve the inverse of each scramble, and also give that solution as premoves
    #[arg(long)]
    inverse: bool,

    /// When to build tables
    #[arg(long, default_value = "auto", ignore_case = true)]
    tables: Tables,

    /// Also count the shortest solutions
    #[arg(long, conflicts_with = "any")]
    count: bool,

    /// Also list the N shortest solutions, past the optimum if need be
    #[arg(long, value_name = "N", conflicts_with = "any")]
    list: Option<usize>,

    /// Also list every solution of at most N moves
    #[arg(long, value_name = "N", conflicts_with = "any")]
    up_to: Option<Cost>,

    #[command(flatten)]
    show: ShowFlags,

    #[command(flatten)]
    short: ShortFlags,

    /// Also show the tables that were used or, with --any, the chain of subgroups
    #[arg(long)]
    plan: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tables {
    /// As the searches turn out to need them
    Auto,
    /// The strongest within the memory budget, built once and cached
    Large,
}

/// A solver, and what the scramble that it was made for had asked.
struct Question {
    puzzle: Twisty,
    solver: Solver,
    metric: Option<TurnMetric>,
    goal: Option<Position>,
}

impl Solve {
    pub(super) fn run(&self, session: &mut Session) -> io::Result<()> {
        let prepare = || {
            let definition = self.rules.read()?;
            let mut builder = self.rules.builder(&definition);
            if let Some(to) = &self.to {
                builder = builder.goal(goal(&definition, to)?);
            }
            if let Some(free) = &self.free {
                builder = builder.free(free);
            }
            if self.neutral {
                builder = builder.neutral();
            }
            let (puzzle, solver) = self.solver(builder.clone(), session)?;
            let scrambles = definition.read_scrambles(&input::read(&self.scrambles)?);
            Ok((builder, Question { puzzle, solver, metric: None, goal: None }, scrambles))
        };
        let (builder, mut question, scrambles) = match prepare() {
            Ok(prepared) => prepared,
            Err(failure) => return session.print(failure),
        };
        if scrambles.is_empty() {
            return session.print(Answer::failed("the input has no scramble in it"));
        }
        self.short.catch_interrupts(session);
        let count = scrambles.len();
        for (number, scramble) in (1..).zip(scrambles) {
            // One time limit covers all that is asked about one scramble.
            let limits = session.limits.clone().depth(self.up_to).started();
            let scramble = scramble.and_then(|it| self.as_asked(it, question.puzzle.definition()));
            let scramble = scramble.map_err(|error| Answer::from(SolveError::Input(error)));
            let asked = scramble.and_then(|scramble| {
                self.follow(&scramble, &builder, &mut question, session).map(|()| scramble)
            });
            let scramble = match asked {
                Ok(scramble) => scramble,
                Err(failure) => {
                    session.print(failure)?;
                    continue;
                }
            };
            question.solver = question.solver.limits(limits.clone());
            let show = self.show.for_input(number, count);
            let (mut answer, length) = self
                .answer(&question, &scramble, &show)
                .unwrap_or_else(|error| (self.refusal(error), None));
            if let Some(limits) =
                length.and_then(|length| self.list_limits(&scramble, length, limits))
            {
                question.solver = question.solver.limits(limits);
                let found = question.solver.shortest(&scramble, self.list.unwrap_or(usize::MAX));
                answer = answer
                    .then(found.map_or_else(Answer::from, |found| list(&question.puzzle, &found)));
            }
            session.print(match scramble.name() {
                Some(name) => answer.key("name", name).above(name.to_owned()),
                None => answer,
            })?;
        }
        Ok(())
    }

    /// `scramble` after the premoves, and then inverted, if those were asked for.
    fn as_asked(
        &self,
        mut scramble: Scramble,
        definition: &Definition,
    ) -> Result<Scramble, InputError> {
        if let Some(premoves) = &self.premoves {
            scramble = scramble.with_premoves(definition, premoves)?;
        }
        if self.inverse { scramble.inverted(definition) } else { Ok(scramble) }
    }

    /// The limits of a list, if one is wanted of a scramble whose shortest solutions have this `length`.
    fn list_limits(&self, scramble: &Scramble, length: Cost, limits: Limits) -> Option<Limits> {
        let slack = scramble.slack().try_into().unwrap_or(Cost::MAX);
        let with_slack = (slack > 0).then(|| length.saturating_add(slack));
        let longest = with_slack.into_iter().chain(self.up_to).min();
        (self.list.is_some() || longest.is_some()).then(|| limits.depth(longest))
    }

    /// To have searched as far as `--up-to` asks is an answer, and no stop.
    fn refusal(&self, error: SolveError) -> Answer {
        match error {
            SolveError::Stopped(it)
                if it.reason() == StopReason::Depth
                    && self.up_to.is_some_and(|most| it.lower_bound() > most) =>
            {
                short::impossible(it.lower_bound()).key("list", Vec::<String>::new())
            }
            other => other.into(),
        }
    }

    /// Makes `question` the one that the file of `scramble` asks.
    fn follow(
        &self,
        scramble: &Scramble,
        builder: &TwistyBuilder,
        question: &mut Question,
        session: &Session,
    ) -> Result<(), Answer> {
        let (metric, goal) = (scramble.metric(), scramble.goal().cloned());
        if metric.zip(self.rules.metric()).is_some_and(|(own, asked)| own != asked) {
            return Err(Answer::failed(
                "the scramble's file asks for another metric than --metric",
            ));
        } else if goal.is_some() && (self.to.is_some() || self.to_subgroup.is_some()) {
            return Err(Answer::failed(
                "the scramble has a goal of its own, so it cannot be given another",
            ));
        } else if self.short.until().is_some() && scramble.slack() > 0 {
            return Err(Answer::failed(
                "`Slack` needs shortest solutions, and --any does not give them",
            ));
        } else if (metric, &goal) != (question.metric, &question.goal) {
            let (puzzle, solver) = self.solver(builder.clone().as_asked_by(scramble), session)?;
            *question = Question { puzzle, solver, metric, goal };
        }
        Ok(())
    }

    fn solver(
        &self,
        builder: TwistyBuilder,
        session: &Session,
    ) -> Result<(Twisty, Solver), Answer> {
        let puzzle = builder.build().map_err(Answer::failed)?;
        let solver = Solver::new(&puzzle).cache(&session.cache).tables(match self.tables {
            Tables::Auto => twisty::Tables::Auto,
            Tables::Large => twisty::Tables::Large,
        });
        match &self.to_subgroup {
            Some(moves) => Ok((puzzle, solver.to_subgroup(moves).map_err(Answer::failed)?)),
            None => Ok((puzzle, solver)),
        }
    }

    /// The answer, and the length of its solution.
    fn answer(
        &self,
        question: &Question,
        scramble: &Scramble,
        show: &ShowFlags,
    ) -> Result<(Answer, Option<Cost>), SolveError> {
        let Question { puzzle, solver, .. } = question;
        // It is asked first, since a search for a short solution may use up the time.
        let is_as_held = solver.needs_rotation(scramble)?;
        let outcome = match self.short.until() {
            Some(until) => solver.solve_until(scramble, until)?,
            None => Shortened::Solved(solver.solve(scramble)?),
        };
        let mut length = None;
        let mut answer = short::answer(outcome, |solution, claim| {
            let moves = puzzle.spell(solution.moves());
            length = Some(solution.cost());
            let mut answer =
                Answer::headline(claim, &solution, "move", moves.clone()).below(moves.clone());
            if let Some(undone) =
                self.inverse.then(|| undone(puzzle.definition(), &moves)).flatten()
            {
                answer = answer.below(format!("As premoves: {undone}")).key("premoves", undone);
            }
            answer = show.with_link(answer, puzzle.definition(), scramble.moves(), &moves);
            show.with_picture(answer, || Drawing::solution(puzzle, scramble, solution.moves()))
        });
        if length.is_some() && is_as_held {
            let note = "It is solved as it is held: these moves cannot turn the whole puzzle back.";
            answer = answer.below(note.to_owned()).key("as_held", true);
        }
        if self.count {
            answer = answer.then(solver.count(scramble).map_or_else(Answer::from, |count| {
                Answer::shown(counted(count.solutions(), "shortest solution"))
                    .count("solutions", count.solutions())
            }));
        }
        if self.plan && self.short.until().is_some() {
            answer =
                answer.then(solver.phases().map_or_else(Answer::from, |phases| chain(&phases)));
        } else if self.plan {
            let plan = solver.plan()?;
            answer = answer.then(Answer::facts([
                ("radius", plan.radius().into()),
                ("symmetries", plan.symmetry_count().into()),
                ("inverses", plan.has_inverses().into()),
                ("learnt_length", plan.learnt_length().into()),
                ("patterns", plan.patterns().len().into()),
                ("table_bytes", plan.memory().into()),
            ]));
        }
        Ok((answer, length))
    }
}

/// The position in the file `to`, or if there is no such file, the one that those moves make.
fn goal(definition: &Definition, to: &str) -> Result<Position, Answer> {
    let is_file = Path::new(to).is_file();
    let text = if is_file { input::read(to.as_ref())? } else { to.to_owned() };
    let failed = |error| match is_file {
        true => in_file(to.as_ref(), error),
        false => Answer::failed(format!("--to: {to} is no file, and as moves: {error}")),
    };
    let Ok([scramble]) = <[_; 1]>::try_from(definition.read_scrambles(&text)) else {
        return Err(Answer::failed(format!("--to: {to} should have one position in it")));
    };
    let scramble = scramble.map_err(failed)?;
    match (scramble.moves(), scramble.position()) {
        (Some(alg), _) => definition.apply(definition.solved(), alg).map_err(failed),
        (None, position) => Ok(position.expect("a scramble is moves or a position").clone()),
    }
}

/// The inverse of `moves`, unless they are more than can be read back.
pub(super) fn undone(definition: &Definition, moves: &str) -> Option<String> {
    Some(definition.inverse(&moves.parse().ok()?).to_string())
}

fn list(puzzle: &Twisty, found: &[Solution<Move>]) -> Answer {
    let spelt: Vec<_> = found.iter().map(|solution| puzzle.spell(solution.moves())).collect();
    let mut answer =
        Answer::shown(format!("The {}:", counted(found.len() as u128, "shortest solution")));
    answer.lines.extend(
        found
            .iter()
            .zip(&spelt)
            .map(|(solution, moves)| format!("{:>4}  {moves}", solution.cost())),
    );
    answer.key("list", spelt)
}

fn chain(phases: &[(String, &ChainPhase)]) -> Answer {
    let mut answer = Answer::shown(match phases.len() {
        0 => "It has no chain of subgroups, and is solved piece by piece.".to_owned(),
        count => format!("A chain of {}:", counted(count as u128, "phase")),
    });
    let bits = |phase: &ChainPhase| (phase.bits() * 10.0).round() / 10.0;
    answer
        .lines
        .extend(phases.iter().map(|(moves, it)| format!("{:>6.1} bits by {moves}", it.bits())));
    let json = phases.iter().map(|(moves, phase)| {
        serde_json::json!({ "moves": moves, "bits": bits(phase), "table_bytes": phase.memory() })
    });
    let bytes: u64 = phases.iter().map(|(_, phase)| phase.memory()).sum();
    answer.key("chain", Vec::from_iter(json)).key("table_bytes", bytes)
}
