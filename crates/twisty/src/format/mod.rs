//! Definitions and scrambles as text. `docs/twisty.md` describes the formats.

mod generators;
mod json;
mod kpuzzle;
mod scr;
mod tws;
mod tws_block;
mod tws_writer;

use std::str::FromStr;

use quarterturn_core::text;

use crate::definition::Role;
use crate::{Definition, InputError, Scramble};

impl FromStr for Definition {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if json::is_object(text) {
            kpuzzle::read_definition(text)
        } else if text::lines(text).any(tws::is_statement) {
            tws::read(text)
        } else {
            generators::read(text)
        }
    }
}

impl Definition {
    /// The scrambles in `text`, which is a `.scr` file, KPuzzle patterns, or a sequence of moves on
    /// each line. Where the text is at fault there is an error in the scramble's place.
    pub fn read_scrambles(&self, text: &str) -> Vec<Result<Scramble, InputError>> {
        if json::is_object(text) {
            kpuzzle::read_patterns(self, text)
        } else {
            scr::read(self, text)
        }
    }
}

/// Neither format marks a rotation, but by its name: `x`, `y2` or `DFRv`.
fn role_by_name(name: &str) -> Role {
    let is_axis = matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z");
    let is_grip =
        |grip: &str| !grip.is_empty() && grip.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    if is_axis || name.strip_suffix('v').is_some_and(is_grip) {
        Role::Rotation
    } else {
        Role::Searched
    }
}

/// Refuses a definition whose moves would be read back in other roles.
fn check_roles(definition: &Definition, format: &'static str) -> Result<(), InputError> {
    let mut turns = definition.0.turns.iter();
    if turns.all(|(name, turn)| turn.role == Role::Alias || turn.role == role_by_name(name)) {
        return Ok(());
    }
    Err(InputError::NotExpressible {
        format,
        what: "whether a move is a rotation, except by a name such as x or Rv",
    })
}

/// The aliases that are written: those for one move that is no alias itself. Neither format has any
/// other kind.
fn plain_aliases(definition: &Definition) -> impl Iterator<Item = (&str, String)> {
    let parts = &definition.0;
    parts.turns.iter().filter(|(_, turn)| turn.role == Role::Alias).filter_map(|(name, turn)| {
        let word = turn.alg.as_ref()?.to_string();
        (parts.turns[parts.power(&word)?.turn].role != Role::Alias).then_some((name.as_str(), word))
    })
}
