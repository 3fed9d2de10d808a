//! Writing `.tws` and `.scr` files, in the older syntax, which every reader of them knows.

use super::writable::{plain_aliases, writable};
use crate::definition::{Effect, Role};
use crate::{Definition, InputError, Piece, Position, Set};

const FORMAT: &str = "a .tws file";

fn row(entries: impl Iterator<Item = impl ToString>) -> String {
    entries.map(|entry| entry.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

impl Definition {
    /// The definition as a `.tws` file. Aliases that stand for several moves are left out, as are
    /// rotations that are no symmetries of the moves. So are the names and steps of a built-in puzzle to which
    /// none was added, since other programs do not read those.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// assert!(Definition::cube(2)?.to_tws()?.starts_with("Name 2x2x2\nSet CORNER 8 3\n"));
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError::NotExpressible`] if a twist is only partly ignored, or a rotation is not named as
    /// one.
    pub fn to_tws(&self) -> Result<String, InputError> {
        let written = writable(self, FORMAT)?;
        if self.sets().iter().any(|set| set.name.eq_ignore_ascii_case("end")) {
            return Err(InputError::NotExpressible {
                format: FORMAT,
                what: "a set that is called End",
            });
        }
        let name = self.name().replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let mut text = if name.is_empty() { name } else { format!("Name {name}\n") };
        for set in self.sets() {
            text += &format!("Set {} {} {}\n", set.name, set.slot_count(), set.twists);
        }
        text += &format!("\nSolved\n{}End\n", self.position_block(self.solved())?);
        for (name, turn) in written.turns.iter().filter(|(_, turn)| turn.role != Role::Alias) {
            text += &match &turn.alg {
                Some(moves) => format!("MoveSequence {name} {moves}\n"),
                None => format!("\nMove {name}\n{}End\n", self.move_block(&turn.effect)),
            };
        }
        for (name, word) in plain_aliases(&written) {
            text += &format!("MoveAlias {name} {word}\n");
        }
        for ban in &self.0.bans {
            let set = self.0.set_of(ban.slot);
            let labels = row(ban.labels.iter().map(|label| label + 1));
            text += &format!("Illegal {} {} {labels}", set.name, ban.slot - set.slots.start + 1);
        }
        if self.0.has_own_names {
            text += &self.names_and_steps();
        }
        for homes in &self.0.bandages {
            // A file has no way to say that a centre which shows no twist is turned.
            if self
                .0
                .net
                .as_ref()
                .is_some_and(|net| homes.iter().any(|&home| net.by_slot[home].len() == 1))
            {
                return Err(InputError::NotExpressible {
                    format: FORMAT,
                    what: "a bandage on a built-in centre",
                });
            }
            text += "\nBlock\n";
            for own in homes.chunk_by(|&a, &b| self.0.set_of(a) == self.0.set_of(b)) {
                let labels = row(own.iter().map(|&home| self.solved().0[home].label + 1));
                text += &format!("{}\n{labels}", self.0.set_of(own[0]).name);
            }
            text += "End\n";
        }
        Ok(text)
    }

    /// `position` as a record of a `.scr` file.
    ///
    /// # Errors
    ///
    /// [`InputError`] if it is illegal or another puzzle's, or a twist is only partly ignored.
    pub fn to_scr(&self, position: &Position) -> Result<String, InputError> {
        self.0.check_position(position)?;
        Ok(format!("Scramble position\n{}End\n", self.position_block(position)?))
    }

    fn names_and_steps(&self) -> String {
        let mut text = String::new();
        for set in self.sets().iter().filter(|_| !self.0.names.is_empty()) {
            text += &format!("Pieces {} {}", set.name, row(self.0.names[set.slots.clone()].iter()));
        }
        for (name, step) in &self.0.steps {
            text += &format!("\nStep {name}\n");
            for (key, value) in step.clone().settings() {
                text.extend(
                    value.iter().map(|value| format!("{key} {}", row(value.split_whitespace()))),
                );
            }
            text += "End\n";
        }
        text
    }

    fn position_block(&self, position: &Position) -> Result<String, InputError> {
        let rows = |set: &Set| {
            let twist = |piece: &Piece| match piece.modulus {
                modulus if modulus == set.twists => Ok(piece.twist.to_string()),
                1 => Ok("?".to_owned()),
                _ => Err(InputError::NotExpressible {
                    format: FORMAT,
                    what: "a twist that is partly ignored",
                }),
            };
            let twists = position.of(set).iter().map(twist).collect::<Result<Vec<_>, _>>()?;
            let labels = row(position.of(set).iter().map(|piece| piece.label + 1));
            Ok(format!("{}\n{labels}{}", set.name, row(twists.iter())))
        };
        self.sets().iter().map(rows).collect()
    }

    fn move_block(&self, effect: &Effect) -> String {
        let (still, back) = (Effect::identity(self.sets()), effect.inverse());
        let rows = |set: &Set| {
            let sources = effect.0[set.slots.clone()]
                .iter()
                .map(|a| usize::from(a.source) - set.slots.start + 1);
            // The inverse has each twist at the slot that the piece leaves, with the other sign.
            let twists =
                back.0[set.slots.clone()].iter().map(|a| (set.twists - a.twist) % set.twists);
            format!("{}\n{}{}", set.name, row(sources), row(twists))
        };
        let is_moved = |set: &&Set| effect.0[set.slots.clone()] != still.0[set.slots.clone()];
        self.sets().iter().filter(is_moved).map(rows).collect()
    }
}
