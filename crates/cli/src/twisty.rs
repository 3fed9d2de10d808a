//! `quarterturn twisty`.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use quarterturn::rand::SeedableRng;
use quarterturn::rand::rngs::StdRng;
use quarterturn::search::{LayerCounter, Solution};
use quarterturn::twisty::{
    self, Definition, InputError, Move, Position, Scramble, SolveError, Solver, TurnMetric, Twisty,
    TwistyBuilder,
};

use crate::answer::{Answer, counted};
use crate::input;
use crate::layers::LayerFlags;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// A shortest solution of each scramble
    Solve(Solve),
    /// The number of positions at each distance
    Layers {
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        flags: LayerFlags,
    },
    /// The numbers of positions and of symmetries, and the moves
    Info(Rules),
    /// Moves that lead to a random position, with each as likely as any other
    Scramble {
        #[command(flatten)]
        rules: Rules,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        number: u64,
        /// The same seed gives the same scrambles [default: a new one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

#[derive(Args)]
pub(crate) struct Rules {
    /// A .tws file, KPuzzle JSON, a file of named generators, or pyraminx, skewb or a cube such as 3x3x3
    definition: PathBuf,

    /// Solve with only the powers of these moves, such as U,R2
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,

    /// What counts as one move
    #[arg(long, default_value = "turns", ignore_case = true)]
    metric: Metric,

    /// Ignore the pieces of these sets
    #[arg(long, value_name = "SET,...", value_delimiter = ',')]
    ignore: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Metric {
    /// Every power of a move
    Turns,
    /// Only a move and its inverse
    Quarter,
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: Rules,

    /// A .scr file, a KPuzzle pattern, or a sequence of moves on each line; - is standard input
    #[arg(default_value = "-")]
    scrambles: PathBuf,

    /// The goal: a file with a KPuzzle pattern or one scramble, or moves that make it
    #[arg(long, value_name = "PATTERN", conflicts_with = "to_subgroup")]
    to: Option<String>,

    /// Take every position that these moves make as a goal, such as U,D,R2,L2,F2,B2
    #[arg(long, value_name = "MOVES")]
    to_subgroup: Option<String>,

    /// When to build tables
    #[arg(long, default_value = "auto", ignore_case = true)]
    tables: Tables,

    /// Also count the shortest solutions
    #[arg(long)]
    count: bool,

    /// Also list the N shortest solutions, past the optimum if need be
    #[arg(long, value_name = "N")]
    list: Option<usize>,

    /// Any solution, for a puzzle that is too large for the shortest
    #[arg(long, conflicts_with_all = ["count", "list"])]
    any: bool,

    /// Also show the tables that were used
    #[arg(long, conflicts_with = "any")]
    plan: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tables {
    /// As the searches turn out to need them
    Auto,
    /// The strongest within the memory budget, built once and cached
    Large,
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let answer = match self {
            Self::Solve(solve) => return solve.run(session),
            Self::Layers { rules, flags } => {
                rules.puzzle().and_then(|puzzle| layers(&puzzle, &flags, session))
            }
            Self::Info(rules) => rules.puzzle().and_then(|puzzle| info(&puzzle, session)),
            Self::Scramble { rules, number, seed } => match rules.puzzle() {
                Ok(puzzle) => return scramble(&puzzle, number, seed, session),
                Err(failure) => Err(failure),
            },
        };
        session.print(answer.unwrap_or_else(|failure| failure))
    }
}

fn in_file(path: &Path, error: InputError) -> Answer {
    let answer = Answer::failed(format!("{}: {error}", path.display()));
    match error.line() {
        Some(line) => answer.key("line", line),
        None => answer,
    }
}

impl Rules {
    /// A file comes before a built-in puzzle of the same name.
    fn read(&self) -> Result<Definition, Answer> {
        let path = &self.definition;
        if path != "-" && (!path.exists() || path.is_dir()) {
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

    fn builder(&self, definition: &Definition) -> TwistyBuilder {
        let mut builder = Twisty::builder(definition).metric(match self.metric {
            Metric::Turns => TurnMetric::Turns,
            Metric::Quarter => TurnMetric::Quarter,
        });
        if let Some(moves) = &self.moves {
            builder = builder.moves(moves);
        }
        self.ignore.iter().map(|set| set.trim()).fold(builder, TwistyBuilder::ignore)
    }

    fn puzzle(&self) -> Result<Twisty, Answer> {
        self.builder(&self.read()?).build().map_err(Answer::failed)
    }
}

impl Solve {
    fn run(&self, session: &mut Session) -> io::Result<()> {
        let prepared =
            self.solver(session).and_then(|made| Ok((made, input::read(&self.scrambles)?)));
        let ((puzzle, solver), text) = match prepared {
            Ok(prepared) => prepared,
            Err(failure) => return session.print(failure),
        };
        let scrambles = puzzle.definition().read_scrambles(&text);
        if scrambles.is_empty() {
            return session.print(Answer::failed("the input has no scramble in it"));
        }
        let mut solver = solver;
        for scramble in scrambles {
            // One time limit covers all that is asked about one scramble.
            solver = solver.limits(session.limits.clone().started());
            let answer = scramble.map_or_else(
                |error| SolveError::from(error).into(),
                |scramble| {
                    let answer =
                        self.answer(&puzzle, &solver, &scramble).unwrap_or_else(Answer::from);
                    match scramble.name() {
                        Some(name) => answer.key("name", name).above(name.to_owned()),
                        None => answer,
                    }
                },
            );
            session.print(answer)?;
        }
        Ok(())
    }

    fn solver(&self, session: &Session) -> Result<(Twisty, Solver), Answer> {
        let definition = self.rules.read()?;
        let mut builder = self.rules.builder(&definition);
        if let Some(to) = &self.to {
            builder = builder.goal(goal(&definition, to)?);
        }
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

    fn answer(
        &self,
        puzzle: &Twisty,
        solver: &Solver,
        scramble: &Scramble,
    ) -> Result<Answer, SolveError> {
        let solution =
            if self.any { solver.solve_any(scramble)? } else { solver.solve(scramble)? };
        let claim = if solution.is_optimal() {
            "Shortest"
        } else {
            "Solved, perhaps not by the shortest way"
        };
        let moves = puzzle.spell(solution.moves());
        let mut answer = Answer::headline(claim, &solution, "move", moves.clone())
            .below(moves)
            .key("optimal", solution.is_optimal());
        if self.count {
            answer = answer.then(solver.count(scramble).map_or_else(Answer::from, |count| {
                Answer::shown(counted(count.solutions(), "shortest solution"))
                    .count("solutions", count.solutions())
            }));
        }
        if let Some(count) = self.list {
            answer = answer.then(
                solver
                    .shortest(scramble, count)
                    .map_or_else(Answer::from, |found| list(puzzle, &found)),
            );
        }
        if self.plan {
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
        Ok(answer)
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

fn layers(puzzle: &Twisty, flags: &LayerFlags, session: &Session) -> Result<Answer, Answer> {
    let counter = LayerCounter::new().limits(flags.limits(session)).job(flags.job(session));
    let layers = puzzle.layers(&counter.frontier_only(flags.wants_frontier()))?;
    let pattern =
        |position| puzzle.definition().to_pattern(&position).expect("it is this puzzle's");
    Ok(flags.answer(&layers.map(pattern), "moves"))
}

fn info(puzzle: &Twisty, session: &Session) -> Result<Answer, Answer> {
    let limits = session.limits.clone().started();
    let symmetries = puzzle.symmetry_count(&limits)?;
    let sets: Vec<_> = puzzle.definition().sets().iter().map(|set| set.name()).collect();
    let answer = Answer::facts([
        ("name", puzzle.definition().name().into()),
        ("sets", sets.into()),
        ("move_names", puzzle.move_names().into()),
        (
            "symmetries",
            u32::try_from(&symmetries).map_or(symmetries.to_string().into(), Into::into),
        ),
    ]);
    let positions = puzzle.position_count(&limits);
    Ok(answer.then(positions.map_or_else(Answer::from, |count| {
        Answer::facts([("positions", count.to_string().into())])
    })))
}

fn scramble(
    puzzle: &Twisty,
    number: u64,
    seed: Option<u64>,
    session: &mut Session,
) -> io::Result<()> {
    let mut rng = StdRng::seed_from_u64(seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
    let solver = Solver::new(puzzle).cache(&session.cache).limits(session.limits.clone());
    for _ in 0..number {
        match solver.scramble(&mut rng).map(|moves| puzzle.spell(&moves)) {
            Ok(moves) => {
                session.print(Answer::shown(moves.clone()).key("moves", moves).in_a_list())?
            }
            Err(error) => return session.print(error.into()),
        }
    }
    Ok(())
}

impl From<SolveError> for Answer {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Unsolvable(reason) => Self::unsolvable(reason),
            SolveError::Stopped(stopped) => stopped.into(),
            SolveError::Input(error) => error
                .line()
                .into_iter()
                .fold(Self::failed(error), |answer, line| answer.key("line", line)),
            other => Self::failed(other),
        }
    }
}
