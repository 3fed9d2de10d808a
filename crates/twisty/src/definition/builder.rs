//! Making a definition, and checking it on the way.

use indexmap::IndexMap;

use super::meaning::Allowance;
use super::{
    Ban, Definition, Effect, Parts, Piece, Pieces, Position, Role, Set, Shape, Turn, find_set,
};
use crate::alg::{PUNCTUATION, with_straight_primes};
use crate::error::{check_limit, check_range};
use crate::{Alg, InputError};

const MAX_SETS: usize = 4096;
const MAX_BANS: usize = 4096;

/// Makes a [`Definition`] in Rust. Slots and labels count from 0.
///
/// ```
/// use quarterturn::twisty::{Definition, Pieces};
///
/// let mut coins = Definition::builder("coins");
/// coins.set("COIN", 4, 2)?.solved("COIN", &Pieces::new([0, 0, 1, 1]))?;
/// coins.turn("S")?.moving("COIN", &[3, 0, 1, 2], &[0, 0, 0, 0])?;
/// coins.turn("F")?.moving("COIN", &[1, 0, 2, 3], &[1, 1, 0, 0])?;
/// coins.sequence("G", "[S: F]".parse()?)?;
/// assert_eq!(coins.build()?.turn_names().collect::<Vec<_>>(), ["S", "F", "G"]);
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DefinitionBuilder {
    pub(crate) name: String,
    pub(crate) sets: Vec<Set>,
    solved: Vec<Piece>,
    turns: IndexMap<String, Draft>,
    bans: Vec<Ban>,
}

#[derive(Clone, Debug)]
struct Draft {
    role: Role,
    line: Option<usize>,
    changes: Vec<Change>,
    alg: Option<Alg>,
}

/// What a move brings to one slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) slot: u16,
    pub(crate) source: u16,
    pub(crate) twist: u8,
}

fn locate(error: InputError, line: Option<usize>) -> InputError {
    line.into_iter().fold(error, InputError::at)
}

impl DefinitionBuilder {
    pub(super) fn new(name: String) -> Self {
        let (sets, solved, turns, bans) = Default::default();
        Self { name, sets, solved, turns, bans }
    }

    /// Adds a set of `slots` slots, whose pieces have `twists` twists. Unless [`solved`](Self::solved)
    /// says otherwise, they all differ.
    ///
    /// # Errors
    ///
    /// [`InputError`] if the name is taken or is not one word, or a limit of [`Definition`] is passed.
    pub fn set(
        &mut self,
        name: &str,
        slots: usize,
        twists: usize,
    ) -> Result<&mut Self, InputError> {
        check_name(name)?;
        if name.starts_with(|c: char| c.is_ascii_digit() || c == '?') {
            return Err(InputError::unexpected("a name that does not begin as a row does", name));
        } else if self.sets.iter().any(|set| set.name == name) {
            return Err(InputError::Repeated(format!("the set {name}")));
        }
        check_range(|| "a set's twists".to_owned(), twists, 1..=Definition::MAX_TWISTS)?;
        check_range(|| "a set's slots".to_owned(), slots, 1..=Definition::MAX_STICKERS)?;
        let stickers: usize =
            self.sets.iter().map(|set| set.slot_count() * set.twist_count()).sum();
        check_limit(
            "the number of slots times twists",
            stickers + slots * twists,
            Definition::MAX_STICKERS,
        )?;
        check_limit("the number of sets", self.sets.len() + 1, MAX_SETS)?;
        let (first, twists) = (self.solved.len(), twists as u8);
        self.solved.extend((0..slots as u16).map(|label| Piece {
            label,
            modulus: twists,
            twist: 0,
        }));
        self.sets.push(Set { name: name.to_owned(), slots: first..first + slots, twists });
        Ok(self)
    }

    /// Sets what `set` holds when the puzzle is solved.
    ///
    /// # Errors
    ///
    /// [`InputError`] if the set is unknown, or the pieces do not fit it.
    pub fn solved(&mut self, set: &str, pieces: &Pieces) -> Result<&mut Self, InputError> {
        let set = find_set(&self.sets, set)?;
        self.solved[set.slots.clone()].copy_from_slice(&set.pieces(pieces)?);
        Ok(self)
    }

    /// Adds a move, which [`moving`](Self::moving) then describes.
    ///
    /// # Errors
    ///
    /// [`InputError`] if the name is taken, has a space or a bracket in it, or is one too many.
    pub fn turn(&mut self, name: &str) -> Result<&mut Self, InputError> {
        self.declare(name, Role::Searched, None)
    }

    /// Adds a rotation of the whole puzzle, which [`moving`](Self::moving) then describes.
    /// Solutions use it only on request.
    ///
    /// # Errors
    ///
    /// As for [`turn`](Self::turn).
    pub fn rotation(&mut self, name: &str) -> Result<&mut Self, InputError> {
        self.declare(name, Role::Rotation, None)
    }

    /// Says what the last turn or rotation does to `set`: slot `j` gets the piece from slot
    /// `sources[j]`, twisted further by `twists[j]`.
    ///
    /// # Errors
    ///
    /// [`InputError`] if there is no such turn or set, or the rows do not fit the set.
    pub fn moving(
        &mut self,
        set: &str,
        sources: &[usize],
        twists: &[usize],
    ) -> Result<&mut Self, InputError> {
        let set = find_set(&self.sets, set)?;
        set.check_permutation(sources)?;
        set.check_row(twists)?;
        let twists = twists.iter().map(|&twist| set.check_twist(twist, set.twist_count()));
        let twists = twists.collect::<Result<Vec<_>, _>>()?;
        let last = self.turns.values_mut().last().filter(|draft| draft.alg.is_none());
        let last = last.ok_or_else(|| InputError::Missing("a turn to describe".to_owned()))?;
        if last.changes.iter().any(|change| usize::from(change.slot) == set.slots.start) {
            return Err(InputError::Repeated(format!("the set {}", set.name)));
        }
        for ((slot, source), twist) in set.slots.clone().zip(sources).zip(twists) {
            let (slot, source) = (slot as u16, (set.slots.start + source) as u16);
            last.changes.push(Change { slot, source, twist });
        }
        Ok(self)
    }

    /// Says all that the last turn does, unchecked.
    pub(crate) fn changing(&mut self, changes: Vec<Change>) {
        self.turns.values_mut().last().expect("a move has been declared").changes = changes;
    }

    /// Adds a move that does what `alg` does, and costs 1. That may name moves that come later.
    ///
    /// # Errors
    ///
    /// As for [`turn`](Self::turn).
    pub fn sequence(&mut self, name: &str, alg: Alg) -> Result<&mut Self, InputError> {
        self.declare(name, Role::Searched, Some(alg))
    }

    /// Adds a shorthand for `alg`, which scrambles may use and solutions do not.
    ///
    /// # Errors
    ///
    /// As for [`turn`](Self::turn).
    pub fn alias(&mut self, name: &str, alg: Alg) -> Result<&mut Self, InputError> {
        self.declare(name, Role::Alias, Some(alg))
    }

    /// Forbids every position that has one of `labels` in this slot of `set`, as for a bandaged puzzle.
    ///
    /// # Errors
    ///
    /// [`InputError`] if there is no such set or slot.
    pub fn illegal(
        &mut self,
        set: &str,
        slot: usize,
        labels: &[usize],
    ) -> Result<&mut Self, InputError> {
        let set = find_set(&self.sets, set)?;
        check_range(|| format!("a slot of {}", set.name), slot, 0..=set.slot_count() - 1)?;
        check_limit("the number of `Illegal` rules", self.bans.len() + 1, MAX_BANS)?;
        let label = |&label: &usize| {
            check_range(|| format!("a label of {}", set.name), label, 0..=Piece::MAX_LABEL)
                .map(|()| label as u16)
        };
        let labels = labels.iter().map(label).collect::<Result<_, _>>()?;
        self.bans.push(Ban { slot: set.slots.start + slot, labels });
        Ok(self)
    }

    pub(crate) fn declare(
        &mut self,
        name: &str,
        role: Role,
        alg: Option<Alg>,
    ) -> Result<&mut Self, InputError> {
        check_name(name)?;
        check_limit("the number of named moves", self.turns.len() + 1, Definition::MAX_TURNS)?;
        let name = with_straight_primes(name);
        if self.turns.contains_key(&name) {
            return Err(InputError::Repeated(format!("the move {name}")));
        }
        self.turns.insert(name, Draft { role, line: None, changes: Vec::new(), alg });
        Ok(self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sets.is_empty() && self.turns.is_empty()
    }

    /// Says on which line the last move was declared, for the errors that only `build` can see.
    pub(crate) fn locate_last(&mut self, line: usize) {
        self.turns.values_mut().last().expect("a move has been declared").line = Some(line);
    }

    /// The definition.
    ///
    /// # Errors
    ///
    /// [`InputError`] if it has no set or no move, a derived move is unknown or circular, a move's
    /// order is over the limit, or the solved position is illegal.
    pub fn build(&self) -> Result<Definition, InputError> {
        self.clone().into_parts().map(Parts::into_definition)
    }

    /// Builds without a copy of the drafts, each of which is freed once its move is made.
    pub(crate) fn into_parts(self) -> Result<Parts, InputError> {
        if self.sets.is_empty() {
            return Err(InputError::Missing("a set of pieces".to_owned()));
        } else if self.turns.is_empty() {
            return Err(InputError::NoMoves);
        }
        check_limit(
            "the number of moves times slots",
            self.turns.len() * self.solved.len(),
            1 << 24,
        )?;
        let lines: Vec<_> = self.turns.values().map(|draft| draft.line).collect();
        let has_two_capitals = self.turns.iter().any(|(name, draft)| {
            draft.role != Role::Rotation && name.matches(char::is_uppercase).count() > 1
        });
        let turn = |(name, Draft { role, changes, alg, .. }): (String, Draft)| {
            let mut effect = Effect::identity(&self.sets);
            for Change { slot, source, twist } in changes {
                let arrival = &mut effect.0[usize::from(slot)];
                (arrival.source, arrival.twist) = (source, twist);
            }
            (name, Turn { effect, order: 1, role, alg })
        };
        let mut parts = Parts {
            turns: self.turns.into_iter().map(turn).collect(),
            name: self.name,
            sets: self.sets,
            solved: Position(self.solved.into()),
            bans: self.bans,
            bandages: Vec::new(),
            names: Vec::new(),
            steps: IndexMap::new(),
            has_own_names: false,
            net: None,
            twizzle_name: None,
            least_distance: 0,
            shape: Shape::Unknown,
            has_two_capitals,
            palette: Vec::new(),
            scrambles_may_ignore: false,
        };
        parts.derive(&lines)?;
        for (turn, &line) in parts.turns.values_mut().zip(&lines) {
            let over = InputError::OverLimit {
                what: "the order of a move",
                limit: Definition::MAX_ORDER as u64,
            };
            turn.order =
                turn.effect.order(Definition::MAX_ORDER).ok_or_else(|| locate(over, line))?;
        }
        parts.shape = Shape::of(&parts);
        parts.check_position(&parts.solved)?;
        Ok(parts)
    }
}

impl Parts {
    /// Works out the effect of each derived move, after those of the moves that it names.
    fn derive(&mut self, lines: &[Option<usize>]) -> Result<(), InputError> {
        let mut waiting = IndexMap::new();
        for (number, turn) in self.turns.values().enumerate() {
            let Some(alg) = turn.alg.clone() else { continue };
            let mut needs = indexmap::IndexSet::new();
            alg.for_each_word(&mut |word, line| {
                let powers = self.powers(word).map_err(|error| error.at(line))?;
                needs.extend(powers.iter().map(|power| power.turn));
                Ok(())
            })?;
            waiting.insert(number, (alg, needs));
        }
        let mut allowance = Allowance::new();
        while let Some(&first) = waiting.keys().next() {
            let is_ready =
                |number: &usize| waiting[number].1.iter().all(|need| !waiting.contains_key(need));
            let ready: Vec<_> = waiting.keys().copied().filter(is_ready).collect();
            if ready.is_empty() {
                let (name, _) = self.turns.get_index(first).expect("it was numbered here");
                return Err(locate(InputError::Cycle(name.clone()), lines[first]));
            }
            for number in ready {
                self.turns[number].effect = self.effect(&waiting[&number].0, &mut allowance)?;
                waiting.shift_remove(&number);
            }
        }
        Ok(())
    }
}

pub(super) fn check_name(name: &str) -> Result<(), InputError> {
    let is_plain = |c: char| {
        !c.is_whitespace()
            && !c.is_control()
            && !PUNCTUATION.contains(&c)
            && c != '#'
            && c != '\u{feff}'
    };
    if name.len() <= 200
        && name.chars().all(is_plain)
        && name.chars().any(|c| c != '.')
        && !name.contains("//")
    {
        return Ok(());
    }
    Err(InputError::unexpected("a name of one word, without brackets, commas, colons or `#`", name))
}
