//! Where a group comes from: a file of generators, or a twisty puzzle.

use std::path::Path;

use quarterturn::perm::{Generators, Group, Perm, PermError};
use quarterturn::search::Limits;
use quarterturn::twisty::{Alg, Definition, Twisty, TwistyGroup};

use crate::answer::Answer;
use crate::input;

pub(super) enum Source {
    File(Generators),
    Puzzle(Twisty, Box<TwistyGroup>),
}

impl Source {
    /// A file comes before a built-in puzzle of the same name, and is a definition only if it is no list of generators.
    pub(super) fn read(file: &Path, limits: &Limits) -> Result<Self, Answer> {
        match Definition::built_in(&file.to_string_lossy()) {
            Ok(definition) if !file.exists() => Self::of_puzzle(&definition, limits),
            _ => Self::of_text(file, &input::read(file)?, limits),
        }
    }

    fn of_puzzle(definition: &Definition, limits: &Limits) -> Result<Self, Answer> {
        let puzzle = Twisty::new(definition).map_err(Answer::failed)?;
        let group = puzzle.group(limits)?;
        Ok(Self::Puzzle(puzzle, group.into()))
    }

    fn of_text(file: &Path, text: &str, limits: &Limits) -> Result<Self, Answer> {
        let error = match Generators::read(text, &limits.clone().reserve(text.len() as u64)) {
            Ok(read) => return Ok(Self::File(read)),
            Err(error) => error,
        };
        if let PermError::Stopped(stopped) = error.error() {
            return Err(Answer::stopped(stopped));
        }
        match text.parse() {
            Ok(definition) => Self::of_puzzle(&definition, limits),
            Err(own) if file.extension().is_some_and(|it| it == "tws") => Err(Answer::failed(own)),
            Err(_) => Err(Answer::failed(error)),
        }
    }

    pub(super) fn description(&self) -> &str {
        match self {
            Self::File(read) => read.description(),
            Self::Puzzle(puzzle, _) => puzzle.definition().name(),
        }
    }

    pub(super) fn degree(&self) -> usize {
        match self {
            Self::File(read) => read.degree(),
            Self::Puzzle(_, own) => own.group().degree(),
        }
    }

    /// The number of its first point.
    pub(super) fn first_point(&self) -> usize {
        match self {
            Self::File(read) => read.first_point(),
            Self::Puzzle(..) => 1,
        }
    }

    pub(super) fn generators(&self) -> &[Perm] {
        match self {
            Self::File(read) => read.perms(),
            Self::Puzzle(_, own) => own.group().generators(),
        }
    }

    /// Its group on `degree` points, or else on its own.
    pub(super) fn group(&self, degree: Option<usize>, limits: &Limits) -> Result<Group, Answer> {
        if let (Self::Puzzle(_, own), None) = (self, degree) {
            return Ok(own.group().clone());
        }
        let builder =
            Group::builder(self.generators().to_vec()).degree(degree.unwrap_or(self.degree()));
        Ok(builder.limits(limits.clone()).build()?)
    }

    /// The group of a second file, and its description. Beside a puzzle, that may have some of its moves on each line.
    pub(super) fn other_group(
        &self,
        file: &Path,
        limits: &Limits,
    ) -> Result<(Group, String), Answer> {
        let other = match self {
            Self::Puzzle(..) if file == "-" || file.exists() => {
                let text = input::read(file)?;
                let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
                match lines
                    .filter(|line| !line.is_empty())
                    .map(|line| self.perm(line))
                    .collect::<Result<Vec<_>, _>>()
                {
                    Ok(perms) => {
                        return Ok((
                            Group::builder(perms).limits(limits.clone()).build()?,
                            file.display().to_string(),
                        ));
                    }
                    Err(failure) => Self::of_text(file, &text, limits).map_err(|_| failure)?,
                }
            }
            _ => Self::read(file, limits)?,
        };
        if let (Self::Puzzle(own, _), Self::Puzzle(theirs, _)) = (self, &other)
            && own.definition().sets() != theirs.definition().sets()
        {
            return Err(Answer::failed("the two puzzles have different pieces"));
        }
        Ok((other.group(None, limits)?, other.description().to_owned()))
    }

    /// A permutation as it was typed: in cycles, in the file's names or in the puzzle's moves.
    pub(super) fn perm(&self, text: &str) -> Result<Perm, Answer> {
        let failed = |error: &dyn std::fmt::Display| Answer::failed(format!("`{text}`: {error}"));
        let own = match self {
            Self::File(read) => return read.parse_perm(text).map_err(|error| failed(&error)),
            Self::Puzzle(_, own) => own,
        };
        match (text.parse::<Alg>().and_then(|alg| own.element(&alg)), text.parse::<Perm>()) {
            // A Square-1's turns look like cycles.
            (Ok(moves), Ok(cycles)) if moves != cycles => Err(failed(
                &"it may be moves or cycles; end moves with (0,0), or write a third point, as in (1,2)(3)",
            )),
            (Ok(perm), _) | (_, Ok(perm)) => Ok(perm),
            (Err(error), Err(_)) => Err(failed(&error)),
        }
    }

    /// The cycles of `perm`, with the points numbered as the file does.
    pub(super) fn cycles(&self, perm: &Perm) -> String {
        let written = |cycle: Vec<usize>| {
            format!(
                "({})",
                Vec::from_iter(cycle.iter().map(|point| (point + self.first_point()).to_string()))
                    .join(",")
            )
        };
        if perm.is_identity() {
            perm.to_string()
        } else {
            perm.cycles_zero_based().map(written).collect()
        }
    }

    /// Moves that make `element`, if this is a puzzle.
    pub(super) fn moves(&self, element: &Perm) -> Result<Option<String>, Answer> {
        let Self::Puzzle(puzzle, own) = self else { return Ok(None) };
        Ok(Some(puzzle.spell(&own.moves(element)?)))
    }
}
