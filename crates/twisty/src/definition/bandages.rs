//! Pieces that are joined, so that a move must move all of them or none.

use std::collections::{HashMap, HashSet};

use num_integer::lcm;

use super::{Definition, Effect, Parts, Position, Role, Set};
use crate::InputError;
use crate::error::check_limit;

const MAX_BANDAGES: usize = 4096;

impl Definition {
    /// The same puzzle with the `pieces` in this [list](Self::piece_names) joined, so that a move must move
    /// all of them or none.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// let cube = Definition::cube(3)?.with_bandage("UF, UFR")?;
    /// assert!(cube.apply(cube.solved(), &"R".parse()?).is_err());
    /// assert!(cube.apply(cube.solved(), &"U' R".parse()?).is_ok());
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError`] if a piece is unknown or is one of several identical ones, or there is only one.
    pub fn with_bandage(self, pieces: &str) -> Result<Self, InputError> {
        self.changed(|parts| parts.join_named(pieces))
    }
}

impl Parts {
    pub(crate) fn join_named(&mut self, list: &str) -> Result<(), InputError> {
        let homes = self.slots_named(list)?;
        if homes.len() < 2 {
            return Err(InputError::unexpected("two pieces or more to join", list));
        }
        for &home in &homes {
            let alike = self.solved.of(self.set_of(home)).iter();
            if alike.filter(|piece| piece.label == self.solved.0[home].label).count() > 1 {
                return Err(InputError::unexpected(
                    "a piece that is like no other",
                    &self.name_of(home),
                ));
            }
        }
        self.add_bandage(homes)
    }

    fn add_bandage(&mut self, homes: Vec<usize>) -> Result<(), InputError> {
        check_limit("the number of `Block` rules", self.bandages.len() + 1, MAX_BANDAGES)?;
        self.bandages.push(homes);
        Ok(())
    }

    /// Joins the pieces that have these labels in these sets.
    pub(crate) fn join(&mut self, pieces: &[(Set, Vec<usize>)]) -> Result<(), InputError> {
        let mut homes = Vec::new();
        for (set, labels) in pieces {
            let mut slots = HashMap::<_, Vec<_>>::new();
            for slot in set.slots.clone() {
                slots.entry(self.solved.0[slot].label()).or_default().push(slot);
            }
            for label in labels {
                let Some(&[home]) = slots.get(label).map(Vec::as_slice) else {
                    let expected =
                        "a label that one piece of the solved position has, and no other";
                    return Err(InputError::unexpected(expected, &(label + 1).to_string()));
                };
                homes.push(home);
            }
        }
        homes.sort_unstable();
        homes.dedup();
        if homes.len() > 1 { self.add_bandage(homes) } else { Ok(()) }
    }

    /// Makes each turn count as moving the piece in its slot, which shows no twist and stays where it is.
    /// The piece's set gets twists for that, which the goal ignores.
    pub(crate) fn spin_in_place(
        &mut self,
        turns_and_slots: &[(usize, usize)],
    ) -> Result<(), InputError> {
        if self.turns.values().any(|turn| turn.alg.is_some()) && !turns_and_slots.is_empty() {
            return Err(InputError::Unsupported {
                what: "a derived move beside the twist of a piece that has only one".to_owned(),
                advice: "give that set as many twists as the move has powers, and ignore them with `?`",
            });
        }
        for set in &mut self.sets {
            let own = turns_and_slots.iter().filter(|(_, slot)| set.slots.contains(slot));
            let mut twists = set.twist_count();
            for &(turn, _) in own.clone() {
                twists = lcm(twists, self.turns[turn].order);
                check_limit(
                    "the number of twists of a joined centre",
                    twists,
                    Definition::MAX_TWISTS,
                )?;
            }
            set.twists = twists as u8;
            for turn in self.turns.values_mut() {
                turn.effect.0[set.slots.clone()]
                    .iter_mut()
                    .for_each(|arrival| arrival.twists = set.twists);
            }
            for &(turn, slot) in own {
                let turn = &mut self.turns[turn];
                if !turn.effect.moves(slot) {
                    turn.effect.0[slot].twist = (twists / turn.order % twists) as u8;
                }
            }
        }
        let stickers = self.sets.iter().map(|set| set.slot_count() * set.twist_count()).sum();
        check_limit("the number of slots times twists", stickers, Definition::MAX_STICKERS)
    }

    /// Whether `turn` and its powers take hold of `slot`. A rotation may leave a piece on its axis as it
    /// was, but it parts nothing.
    pub(crate) fn is_turned(&self, turn: usize, slot: usize) -> bool {
        self.turns[turn].role == Role::Rotation || self.takes_hold(&self.turns[turn].effect, slot)
    }

    pub(super) fn takes_hold(&self, effect: &Effect, slot: usize) -> bool {
        effect.moves(slot)
            || self.net.as_ref().is_some_and(|net| net.is_spun(slot, |other| effect.moves(other)))
    }

    /// Whether a move that turns some slots would take only some of the pieces of a bandage.
    pub(crate) fn parts_a_bandage(
        &self,
        position: &Position,
        is_turned: impl Fn(usize) -> bool,
    ) -> bool {
        if self.bandages.is_empty() {
            return false;
        }
        let piece =
            |position: &Position, slot| (self.set_of(slot).slots.start, position.0[slot].label);
        let moved = (0..position.0.len()).filter(|&slot| is_turned(slot));
        let moved: HashSet<_> = moved.map(|slot| piece(position, slot)).collect();
        self.bandages.iter().any(|homes| {
            let count =
                homes.iter().filter(|&&home| moved.contains(&piece(&self.solved, home))).count();
            count != 0 && count != homes.len()
        })
    }
}
