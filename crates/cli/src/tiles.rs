//! `quarterturn tiles`.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use quarterturn::SolveError;
use quarterturn::grid::Size;
use quarterturn::sliding::{self, Board, Solver, read_boards};

use crate::answer::Answer;
use crate::input;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a shortest solution of each board
    Solve(Solve),
}

#[derive(Args)]
pub(crate) struct Solve {
    /// Boards, each on one line or as a grid, with 0 for the blank; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Width x height, for boards on one line that are not square
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// Where the blank is when the tiles are in order
    #[arg(long, default_value = "blank-last", ignore_case = true)]
    goal: Goal,

    /// What counts as a move
    #[arg(long, default_value = "single", ignore_case = true)]
    metric: Metric,

    /// How much to spend on tables
    #[arg(long, default_value = "small", ignore_case = true)]
    tables: Tables,
}

#[derive(Clone, Copy, ValueEnum)]
enum Goal {
    /// 1 2 3 ... 0
    BlankLast,
    /// 0 1 2 3 ...
    BlankFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum Metric {
    /// One tile moves one cell
    Single,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tables {
    /// Tables that need no wait
    Small,
    /// The strongest tables within the memory budget, built once and cached
    Large,
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let Self::Solve(solve) = self;
        let text = match input::read(&solve.file) {
            Ok(text) => text,
            Err(failure) => return session.print(failure),
        };
        let mut boards = read_boards(&text, solve.size).peekable();
        if boards.peek().is_none() {
            return session.print(Answer::failed("the input has no board in it"));
        }
        let mut solvers = HashMap::new();
        boards.try_for_each(|board| {
            let answer = board.map_or_else(Answer::failed, |board| {
                let solver = solvers
                    .entry(board.size())
                    .or_insert_with(|| solve.solver(board.size(), session));
                solve
                    .answer(solver, &board)
                    .key("board", board.to_string())
                    .above(format!("{board:#}"))
            });
            session.print(answer)
        })
    }
}

impl Solve {
    fn solver(&self, size: Size, session: &Session) -> Solver {
        let Metric::Single = self.metric;
        let tables = match self.tables {
            Tables::Small => sliding::Tables::Small,
            Tables::Large => sliding::Tables::Large,
        };
        let solver = Solver::new(&self.goal.board(size)).tables(tables);
        solver.cache(&session.cache).limits(session.limits.clone())
    }

    fn answer(&self, solver: &Solver, board: &Board) -> Answer {
        let (other, name) = match self.goal {
            Goal::BlankLast => (Goal::BlankFirst, "blank-first"),
            Goal::BlankFirst => (Goal::BlankLast, "blank-last"),
        };
        match solver.solve(board) {
            Ok(solution) => Answer::solved(&solution, "move"),
            Err(SolveError::Unsolvable(reason))
                if board.check_reaches(&other.board(board.size())).is_ok() =>
            {
                Answer::unsolvable(format!("{reason}; it is solvable with --goal {name}"))
            }
            Err(error) => error.into(),
        }
    }
}

impl Goal {
    fn board(self, size: Size) -> Board {
        match self {
            Self::BlankLast => Board::solved(size, sliding::Goal::BlankLast),
            Self::BlankFirst => Board::solved(size, sliding::Goal::BlankFirst),
        }
    }
}
