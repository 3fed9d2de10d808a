//! `quarterturn group`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Subcommand;
use quarterturn::perm::{Group, GroupError, GroupPuzzle, Perm, Words, read_generators};
use quarterturn::search::{Enumeration, Frontier, Limits};
use quarterturn::{Blocks, ListedGoals, Ranked};

use crate::answer::Answer;
use crate::input;
use crate::layers::LayerFlags;
use crate::session::Session;

/// Each FILE has a generator on each line, in cycles; - is standard input.
#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Question(Question),
    /// The number of elements at each distance, with the generators and their inverses as moves
    Layers {
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        flags: LayerFlags,
    },
}

/// The commands that take no limits.
#[derive(Subcommand)]
pub(crate) enum Question {
    /// The number of elements
    Order {
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Order, orbits, primitivity and solvability
    Info {
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The number of points [default: up to the last that moves]
        #[arg(long, value_name = "N")]
        degree: Option<usize>,
    },
    /// Whether each permutation is in the group
    Contains {
        file: PathBuf,
        #[arg(required = true, value_name = "PERM")]
        perms: Vec<String>,
    },
    /// The colourings of the points that differ under the group
    Colourings {
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The number of colours
        #[arg(long, value_name = "K", alias = "colors")]
        colours: u64,
        /// The number of points [default: up to the last that moves]
        #[arg(long, value_name = "N")]
        degree: Option<usize>,
    },
    /// A short word in the generators for each permutation
    Word {
        file: PathBuf,
        #[arg(required = true, value_name = "PERM")]
        perms: Vec<String>,
    },
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> io::Result<()> {
        let answers = match self {
            Self::Layers { file, flags } => {
                vec![layers(&file, &flags, session).unwrap_or_else(|failure| failure)]
            }
            Self::Question(question) => {
                session.in_time(move || question.answers().unwrap_or_else(|failure| vec![failure]))
            }
        };
        answers.into_iter().try_for_each(|answer| session.print(answer))
    }
}

impl Question {
    fn answers(&self) -> Result<Vec<Answer>, Answer> {
        Ok(match self {
            Self::Order { file } => {
                let generators = generators(file)?;
                let started = Instant::now();
                let group = Group::new(generators)?;
                let seconds = started.elapsed().as_secs_f64();
                vec![
                    Answer::facts([("order", group.order().to_string().into())])
                        .key("seconds", seconds),
                ]
            }
            Self::Info { file, degree } => vec![info(&group(file, *degree)?)?],
            Self::Contains { file, perms } => {
                let group = group(file, None)?;
                for_each(perms, |perm| Answer::facts([("member", group.contains(perm).into())]))
            }
            Self::Colourings { file, colours, degree } => {
                let count = group(file, *degree)?.cycle_index()?.colourings(*colours);
                vec![Answer::facts([("colourings", count.to_string().into())])]
            }
            Self::Word { file, perms } => {
                let words = group(file, None)?.words()?;
                for_each(perms, |perm| word(&words, perm))
            }
        })
    }
}

impl From<GroupError> for Answer {
    fn from(error: GroupError) -> Self {
        Self::failed(error)
    }
}

fn generators(file: &Path) -> Result<Vec<Perm>, Answer> {
    read_generators(&input::read(file)?).map_err(Answer::failed)
}

fn group(file: &Path, degree: Option<usize>) -> Result<Group, Answer> {
    let generators = generators(file)?;
    let least = generators.iter().map(Perm::degree).max().unwrap_or(0);
    Ok(Group::with_degree(degree.unwrap_or(least), generators)?)
}

fn for_each(perms: &[String], answer: impl Fn(&Perm) -> Answer) -> Vec<Answer> {
    let read = |text: &String| text.parse().map_err(|error| format!("`{text}`: {error}"));
    perms.iter().map(|text| read(text).map_or_else(Answer::failed, |perm| answer(&perm))).collect()
}

fn info(group: &Group) -> Result<Answer, GroupError> {
    let mut lengths: Vec<_> = group.orbits_zero_based().iter().map(Vec::len).collect();
    lengths.sort_unstable();
    let series = group.derived_series()?;
    Ok(Answer::facts([
        ("order", group.order().to_string().into()),
        ("orbit_lengths", lengths.into()),
        ("is_transitive", group.is_transitive().into()),
        ("is_primitive", group.is_primitive().into()),
        ("is_abelian", group.is_abelian().into()),
        ("is_solvable", series.iter().any(|term| *term.order() == 1u32.into()).into()),
        ("derived_order", series.get(1).unwrap_or(group).order().to_string().into()),
    ]))
}

fn word(words: &Words, perm: &Perm) -> Answer {
    match words.word(perm) {
        Ok(word) => {
            let signed =
                word.iter().map(|l| (l.index() as i64 + 1) * if l.is_inverse() { -1 } else { 1 });
            Answer::facts([("length", word.len().into()), ("word", signed.collect())])
        }
        Err(error @ GroupError::NotAMember(_)) => Answer::unsolvable(error),
        Err(error) => error.into(),
    }
}

/// Bit arrays if the whole group is wanted, and a set of states if only a few layers may be.
fn layers(file: &Path, flags: &LayerFlags, session: &Session) -> Result<Answer, Answer> {
    let (limits, job) = (flags.limits(session), flags.job(session));
    if job.member_count() > 1 && file == "-" {
        return Err(Answer::failed(
            "only one process gets standard input; put the generators in a file",
        ));
    }
    let puzzle = generators(file)
        .and_then(|perms| Ok(GroupPuzzle::new(perms.into_iter().map(|perm| ("", perm)))?));
    let (unready, puzzle) = (session.peers.first_unready(puzzle.is_ok()), puzzle?);
    if let Some(member) = unready {
        return Err(Answer::failed(format!("process {member} cannot use {}", file.display())));
    }
    let has_blocks = puzzle.rank_count() / puzzle.block_count() >= 32 || job.member_count() > 1;
    let enumeration =
        if has_blocks { Enumeration::blocks(&puzzle) } else { Enumeration::ranked(&puzzle) };
    // The members' budgets may differ, and they must all choose one engine.
    let most = if job.member_count() > 1 { 1 << 28 } else { limits.memory_budget().min(1 << 28) };
    let is_large = enumeration.clone().limits(Limits::new().threads(1)).estimate(1).memory() > most;
    let layers = if flags.wants_frontier() || limits.depth_budget().is_some() && is_large {
        Frontier::new(&puzzle).limits(limits).layers_with(puzzle.goals(), &job)?
    } else {
        enumeration.limits(limits).layers_with(&job)?
    };
    // The colours are the places that the stickers came from, so they spell the inverse.
    let perm =
        |state| Perm::from_images_zero_based(puzzle.colours(&state)).unwrap_or_default().inverse();
    let is_complete = layers.is_complete() || *puzzle.group().order() == layers.total().into();
    Ok(Answer::layers(&layers.map(perm), is_complete))
}
