//! The `group` commands that search: centralisers, stabilisers, normalisers, Sylow subgroups and classes.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use quarterturn::perm::{ConjugacyClass, Group, Perm};
use quarterturn::search::Limits;

use super::{Lists, Source, naming};
use crate::answer::Answer;

#[derive(Subcommand)]
pub(crate) enum Search {
    /// The elements that commute with a permutation, which need not be in the group
    #[command(alias = "centralizer")]
    Centraliser { file: PathBuf, perm: String },
    /// The elements that keep a set of points among themselves
    #[command(alias = "stabilizer")]
    Stabiliser {
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The points, numbered as in the file, such as 1,4,5
        #[arg(long, value_name = "POINTS")]
        set: String,
    },
    /// The elements that two groups share
    Intersection { file: PathBuf, other: PathBuf },
    /// The elements that commute with all the others
    #[command(alias = "center")]
    Centre {
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Whether some element g makes g^-1 * FIRST * g the SECOND, and one that does
    Conjugate { file: PathBuf, first: String, second: String },
    /// A largest subgroup whose order is a power of a prime
    Sylow {
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The prime
        #[arg(long, value_name = "P")]
        prime: u32,
    },
    /// The elements that conjugate another group to itself
    #[command(alias = "normalizer")]
    Normaliser { file: PathBuf, subgroup_file: PathBuf },
    /// Whether some element conjugates the FIRST group to the SECOND, and one that does
    ConjugateSubgroups { file: PathBuf, first: PathBuf, second: PathBuf },
    /// The conjugacy classes: an element of each, and its size
    Classes {
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        lists: Lists,
    },
}

impl Search {
    pub(super) fn answer(&self, limits: &Limits) -> Result<Answer, Answer> {
        let (Self::Centraliser { file, .. }
        | Self::Stabiliser { file, .. }
        | Self::Intersection { file, .. }
        | Self::Centre { file }
        | Self::Conjugate { file, .. }
        | Self::Sylow { file, .. }
        | Self::Normaliser { file, .. }
        | Self::ConjugateSubgroups { file, .. }
        | Self::Classes { file, .. }) = self;
        let others = match self {
            Self::Intersection { other, .. } | Self::Normaliser { subgroup_file: other, .. } => {
                vec![other]
            }
            Self::ConjugateSubgroups { first, second, .. } => vec![first, second],
            _ => Vec::new(),
        };
        if others.into_iter().chain([file]).filter(|&file| file == "-").count() > 1 {
            return Err(Answer::failed("only one of the groups can come from standard input"));
        }
        let source = Source::read(file, limits)?;
        let answer = self.about(&source, limits).unwrap_or_else(|failure| failure);
        Ok(naming(source.description(), answer))
    }

    fn about(&self, source: &Source, limits: &Limits) -> Result<Answer, Answer> {
        let group = || source.group(None, limits);
        let with_other = |file: &Path, ask: fn(&Group, &Group) -> Result<Group, _>| {
            let (other, description) = source.other_group(file, limits)?;
            let answer = subgroup(source, &ask(&group()?, &other)?)?;
            Ok(answer.above(format!("Other group: {description}")).key("other_group", description))
        };
        match self {
            Self::Centraliser { perm, .. } => {
                let perm = source.perm(perm)?;
                subgroup(source, &group()?.centraliser(&perm)?)
            }
            Self::Stabiliser { set, .. } => {
                let points = read_set(source, set)?;
                subgroup(source, &group()?.set_stabiliser_one_based(&points)?)
            }
            Self::Intersection { other, .. } => with_other(other, Group::intersection),
            Self::Normaliser { subgroup_file, .. } => with_other(subgroup_file, Group::normaliser),
            Self::Centre { .. } => subgroup(source, &group()?.centre()?),
            Self::Sylow { prime, .. } => subgroup(source, &group()?.sylow_subgroup(*prime)?),
            Self::Conjugate { first, second, .. } => {
                let (first, second) = (source.perm(first)?, source.perm(second)?);
                conjugate(source, group()?.conjugator(&first, &second)?)
            }
            Self::ConjugateSubgroups { first, second, .. } => {
                let (first, second) =
                    (source.other_group(first, limits)?.0, source.other_group(second, limits)?.0);
                conjugate(source, group()?.subgroup_conjugator(&first, &second)?)
            }
            Self::Classes { lists, .. } => {
                Ok(classes(source, &lists.applied_to(group()?).conjugacy_classes()?))
            }
        }
    }
}

/// The points in a list such as `1,4,5` or `{1 4 5}`, counting from 0. Those past the degree are left
/// out, since every element fixes them.
fn read_set(source: &Source, text: &str) -> Result<Vec<usize>, Answer> {
    let inside = text.trim().trim_start_matches(['[', '{', '(']).trim_end_matches([']', '}', ')']);
    let words = inside.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let first = source.first_point();
    let point = |word: &str| {
        let point = word.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
        point.ok_or_else(|| {
            Answer::failed(format!("--set: `{word}` is no point; points count from {first}"))
        })
    };
    let mut points =
        words.filter(|word| !word.is_empty()).map(point).collect::<Result<Vec<_>, _>>()?;
    points.retain(|&point| point < source.degree());
    Ok(points.into_iter().map(|point| point + 1).collect())
}

fn conjugate(source: &Source, by: Option<Perm>) -> Result<Answer, Answer> {
    let mut facts = vec![("conjugate", by.is_some().into())];
    if let Some(by) = by {
        facts.push(("by", source.cycles(&by).into()));
        facts.extend(source.moves(&by)?.map(|moves| ("moves", moves.into())));
    }
    Ok(Answer::facts(facts))
}

fn subgroup(source: &Source, group: &Group) -> Result<Answer, Answer> {
    let cycles =
        Vec::from_iter(group.generators().iter().map(|generator| source.cycles(generator)));
    let moves = group.generators().iter().map(|generator| source.moves(generator));
    let moves: Option<Vec<_>> = moves.collect::<Result<_, _>>()?;
    let mut answer = Answer::facts([("order", group.order().to_string().into())]);
    answer.lines.extend(moves.as_ref().unwrap_or(&cycles).iter().cloned());
    answer = answer.key("generators", cycles);
    Ok(if matches!(source, Source::Puzzle(..)) { answer.key("moves", moves) } else { answer })
}

fn classes(source: &Source, classes: &[ConjugacyClass]) -> Answer {
    let elements =
        Vec::from_iter(classes.iter().map(|class| source.cycles(class.representative())));
    let sizes = Vec::from_iter(classes.iter().map(|class| class.size().to_string()));
    let width = sizes.iter().map(String::len).fold(0, usize::max);
    let mut answer = Answer::facts([("classes", classes.len().into())]);
    answer.lines.extend(
        sizes.iter().zip(&elements).map(|(size, element)| format!("{size:>width$}  {element}")),
    );
    answer.key("representatives", elements).key("sizes", sizes)
}
