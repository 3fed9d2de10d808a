//! The flags that ask for pictures of a twisty puzzle, and for links to it.

use std::io::IsTerminal;

use clap::Args;
use quarterturn::twisty::{Alg, Definition, Drawing, InputError};

use crate::answer::Answer;
use crate::picture::SvgFlag;

#[derive(Args, Clone)]
pub(crate) struct ShowFlags {
    #[command(flatten)]
    svg: SvgFlag,

    /// Also print the picture in colour [default: for one position, on a terminal, unless NO_COLOR is set]
    #[arg(long)]
    draw: bool,

    /// Also give a link that plays the moves in Twizzle
    #[arg(long)]
    link: bool,
}

impl ShowFlags {
    /// The flags for an answer that is one position, which a terminal gets unasked.
    pub(super) fn for_one_position(&self) -> Self {
        let is_wanted = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        Self { draw: self.draw || is_wanted, ..self.clone() }
    }

    /// The flags for the input that has this `number`, of `count`.
    pub(super) fn for_input(&self, number: usize, count: usize) -> Self {
        let svg = if count > 1 { self.svg.numbered(number) } else { self.svg.clone() };
        Self { svg, ..self.clone() }
    }

    /// `answer`, with the pictures that were asked for.
    pub(super) fn with_picture(
        &self,
        answer: Answer,
        draw: impl FnOnce() -> Result<Drawing, InputError>,
    ) -> Answer {
        match (self.draw || self.svg.is_given()).then(draw) {
            Some(Ok(drawing)) => Answer {
                coloured: self.draw.then(|| drawing.terminal()),
                ..answer.with(self.svg.draw(|| drawing.svg()))
            },
            Some(Err(error)) => answer.with_fault(format!("cannot draw the picture: {error}")),
            None => answer,
        }
    }

    /// The link that plays `moves` after `set_up`, if one was asked for. There is none for a position.
    pub(super) fn link(
        &self,
        definition: &Definition,
        set_up: Option<&Alg>,
        moves: &str,
    ) -> Result<Option<String>, &'static str> {
        let link = || {
            let set_up = set_up.ok_or("a link needs the scramble as moves")?;
            let link = moves.parse().ok().and_then(|moves| definition.twizzle_link(set_up, &moves));
            link.ok_or(
                "Twizzle has only the built-in cubes up to 7x7x7, and the puzzles that have a name",
            )
        };
        self.link.then(link).transpose()
    }

    /// `answer`, with that link.
    pub(super) fn with_link(
        &self,
        answer: Answer,
        definition: &Definition,
        set_up: Option<&Alg>,
        moves: &str,
    ) -> Answer {
        match self.link(definition, set_up, moves) {
            Ok(Some(link)) => answer.key("link", link.clone()).below(link),
            Ok(None) => answer,
            Err(fault) => answer.with_fault(fault.to_owned()),
        }
    }
}
