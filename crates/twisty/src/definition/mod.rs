//! A puzzle as its file gives it: sets of pieces, a solved position and named moves.

mod bandages;
mod builder;
mod effect;
mod facelets;
mod meaning;
mod megaminx;
mod move_list;
mod names;
mod net;
mod notation;
mod position;
mod rotations;
mod step;
mod words;

use std::sync::Arc;

use indexmap::IndexMap;
use quarterturn_core::Cost;

pub(crate) use self::builder::Change;
pub use self::builder::DefinitionBuilder;
pub(crate) use self::effect::{Arrival, Effect};
pub(crate) use self::facelets::{FACE_LETTERS, Painted, facelets_of_cubies};
pub(crate) use self::move_list::{Entry, entries};
pub(crate) use self::net::{Look, Net, NetFace, Outline, Sticker};
pub(crate) use self::notation::{Shape, block_name};
pub use self::position::{Piece, Pieces, Position, Set};
pub(crate) use self::rotations::role_by_name;
pub use self::step::Step;
pub(crate) use self::words::Power;
use crate::alg::Term;
use crate::error::{clipped, some_of};
use crate::scramble::Form;
use crate::{Alg, InputError, Scramble};

/// The pieces and the moves of a twisty puzzle. Clones share them.
///
/// [`parse`](str::parse) reads a `.tws` file, KPuzzle JSON, CayleyPy's JSON or a file of named
/// generators, and tells which it is.
/// The usual puzzles are [`built_in`](Self::built_in),
/// and [`builder`](Self::builder) makes one in Rust.
///
/// ```
/// use quarterturn::twisty::Definition;
///
/// let rings: Definition = "
///     Set BEAD 5 1
///     Solved
///     End
///     Move L
///     BEAD
///     2 3 1 4 5
///     End
///     Move R
///     BEAD
///     1 2 4 5 3
///     End"
///     .parse()?;
/// assert_eq!(&rings.apply(rings.solved(), &"(L R)5".parse()?)?, rings.solved());
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
///
/// # The `.tws` format
///
/// | Statement | Meaning |
/// |---|---|
/// | `Set NAME SLOTS TWISTS` | A kind of piece |
/// | `Solved`, to `End` | The goal. Under a set's name come a row of labels and a row of twists, in which `?` ignores one. Equal labels are identical pieces. |
/// | `Move NAME`, to `End` | A move. Under a set's name come the slot that each slot's new piece is from, and the twist that a piece gains, by the slot that it leaves. |
/// | `MoveSequence NAME MOVES` | A move that is made of others, and costs 1 |
/// | `MoveAlias NAME MOVES` | The same, for scrambles only |
/// | `Illegal SET SLOT LABEL...` | No position has one of these labels in this slot |
/// | `Block`, to `End` | Under each set's name come the labels of pieces that are joined. A move must move all or none. |
/// | `Pieces SET NAME...` | The [names](Self::piece_names) of a set's slots |
/// | `Bandage PIECE...` | A `Block` by those names |
/// | `Step NAME`, to `End` | A [`Step`], with a line such as `Solve DF DB` or `Free U` for each setting |
/// | `Extends PUZZLE` | In place of sets and moves: a built-in puzzle, to which the file adds steps or bandages |
///
/// Slots and labels count from 1 here, though from 0 in Rust. Unchanged sets and rows of zero twists can
/// be left out. `docs/twisty-formats.md` in the repository has the rest, and the other formats.
#[derive(Clone, Debug)]
#[doc(alias("KPuzzle", "ksolve", "tws"))]
pub struct Definition(pub(crate) Arc<Parts>);

#[derive(Clone, Debug)]
pub(crate) struct Parts {
    pub(crate) name: String,
    pub(crate) sets: Vec<Set>,
    pub(crate) solved: Position,
    pub(crate) turns: IndexMap<String, Turn>,
    pub(crate) bans: Vec<Ban>,
    /// Pieces that are joined, so that a move must move all of them or none. Each is known by its
    /// slot in the solved position, and no other piece of its set has its label.
    pub(crate) bandages: Vec<Vec<usize>>,
    /// The name of each slot, or none at all.
    pub(crate) names: Vec<String>,
    pub(crate) steps: IndexMap<String, Step>,
    /// Whether some of those were given by the user, and so belong in a file that is written.
    pub(crate) has_own_names: bool,
    /// Only a built-in puzzle has one.
    pub(crate) net: Option<Arc<Net>>,
    /// What Twizzle calls the puzzle, if it has it.
    pub(crate) twizzle_name: Option<String>,
    /// How far a scramble of the whole puzzle should be from solved.
    pub(crate) least_distance: Cost,
    pub(crate) shape: Shape,
    /// Whether the name of some move, other than a rotation, has two capitals.
    pub(crate) has_two_capitals: bool,
    /// The name of each label, if the definition gave its stickers colours.
    pub(crate) palette: Vec<String>,
    /// Whether it has ksolve's `Ignore`, which lets each scramble say what need not be solved.
    pub(crate) scrambles_may_ignore: bool,
}

/// A move that has a name of its own.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub(crate) effect: Effect,
    pub(crate) order: usize,
    pub(crate) role: Role,
    /// The moves that it is made of, if it is derived.
    pub(crate) alg: Option<Alg>,
}

impl Turn {
    pub(crate) fn is_searched(&self) -> bool {
        self.role == Role::Searched
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Solutions use it.
    Searched,
    /// It turns the whole puzzle, and solutions use it only on request.
    Rotation,
    /// It is a shorthand for scrambles.
    Alias,
}

/// No legal position has one of these labels in this slot.
#[derive(Clone, Debug)]
pub(crate) struct Ban {
    pub(crate) slot: usize,
    pub(crate) labels: Vec<u16>,
}

impl Definition {
    /// The most slots, with each counted once for every twist. The 20x20x20 has 2,184.
    pub const MAX_STICKERS: usize = 65_535;

    /// The most twists of one piece.
    pub const MAX_TWISTS: usize = 255;

    /// The most moves that a definition can name.
    pub const MAX_TURNS: usize = 1024;

    /// The greatest order of one of those.
    pub const MAX_ORDER: usize = 1_000_000;

    /// Begins a definition that has this name.
    pub fn builder(name: impl Into<String>) -> DefinitionBuilder {
        DefinitionBuilder::new(name.into())
    }

    /// What the puzzle is called.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its sets of slots.
    pub fn sets(&self) -> &[Set] {
        &self.0.sets
    }

    /// Its solved position.
    pub fn solved(&self) -> &Position {
        &self.0.solved
    }

    /// The names of its moves, rotations and aliases, without their powers.
    pub fn turn_names(&self) -> impl Iterator<Item = &str> {
        self.0.turns.keys().map(String::as_str)
    }

    /// The position that has these pieces in these sets. A set that is left out has the solved labels,
    /// untwisted.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a set is unknown, or its pieces do not fit it.
    pub fn position<'a>(
        &self,
        sets: impl IntoIterator<Item = (&'a str, Pieces)>,
    ) -> Result<Position, InputError> {
        let mut position = self.0.untwisted();
        for (name, pieces) in sets {
            let set = find_set(self.sets(), name)?;
            position.of_mut(set).copy_from_slice(&set.pieces(&pieces)?);
        }
        Ok(position)
    }

    /// What `alg` makes of `position`.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or leads to an illegal position, or `position` is another
    /// puzzle's.
    pub fn apply(&self, position: &Position, alg: &Alg) -> Result<Position, InputError> {
        self.0.check_position(position)?;
        self.0.apply(position, alg)
    }

    /// The position that `scramble` makes of the solved one, or that it is.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, or a position has other pieces.
    pub fn position_of(&self, scramble: impl Into<Scramble>) -> Result<Position, InputError> {
        let scramble = scramble.into();
        self.0.position_of(&scramble.form).map_err(|error| scramble.locate(error))
    }

    /// The moves that undo `alg`, written out unless they are very many or one is unknown.
    ///
    /// ```
    /// let cube = quarterturn::twisty::Definition::cube(3)?;
    /// assert_eq!(cube.inverse(&"[R: U2] M".parse()?).to_string(), "M' R U2 R'");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn inverse(&self, alg: &Alg) -> Alg {
        let written = self.0.flattened(alg).map(|powers| self.0.spell_all(Power::undoing(powers)));
        written
            .and_then(|text| text.parse().ok())
            .unwrap_or_else(|| Alg(vec![Term::Power(alg.clone(), -1)]))
    }

    fn changed(
        self,
        change: impl FnOnce(&mut Parts) -> Result<(), InputError>,
    ) -> Result<Self, InputError> {
        let mut parts = Arc::unwrap_or_clone(self.0);
        change(&mut parts).map(|()| parts.into_definition())
    }
}

impl Parts {
    pub(crate) fn into_definition(self) -> Definition {
        Definition(Arc::new(self))
    }

    pub(crate) fn untwisted(&self) -> Position {
        Position(self.solved.0.iter().map(|piece| piece.untwisted()).collect())
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.net.is_some()
    }

    pub(crate) fn rotation_names(&self) -> Vec<&str> {
        let rotations = self.turns.iter().filter(|(_, turn)| turn.role == Role::Rotation);
        rotations.map(|(name, _)| name.as_str()).collect()
    }

    pub(crate) fn set_number(&self, slot: usize) -> usize {
        self.sets.partition_point(|set| set.slots.end <= slot)
    }

    pub(crate) fn set_of(&self, slot: usize) -> &Set {
        &self.sets[self.set_number(slot)]
    }

    pub(crate) fn position_of(&self, form: &Form) -> Result<Position, InputError> {
        let position = match form {
            Form::Moves(alg) => return self.apply(&self.solved, alg),
            Form::Position(position) => position.clone(),
            Form::Pieces(pieces) => pieces.to_position(&self.sets, &self.solved)?,
        };
        self.check_pieces(&position).map(|()| position)
    }

    /// Checks that `position` is legal, and has the pieces of the solved one.
    pub(crate) fn check_pieces(&self, position: &Position) -> Result<(), InputError> {
        self.check_position(position)?;
        match self.sets.iter().find(|set| !position.has_pieces_of(&self.solved, set)) {
            Some(set) => Err(InputError::WrongPieces(set.name.clone())),
            None => Ok(()),
        }
    }

    /// Whether some moves are illegal in some positions.
    pub(crate) fn has_rules(&self) -> bool {
        !self.bans.is_empty() || !self.bandages.is_empty()
    }

    pub(crate) fn is_legal(&self, position: &Position) -> bool {
        self.bans.iter().all(|ban| !ban.labels.contains(&position.0[ban.slot].label))
    }

    /// Checks that `position` is one of this puzzle's, legal or not.
    pub(crate) fn check_fit(&self, position: &Position) -> Result<(), InputError> {
        let fits = |set: &Set| {
            position.of(set).iter().all(|piece| set.twists.is_multiple_of(piece.modulus))
        };
        let is_own = position.0.len() == self.solved.0.len() && self.sets.iter().all(fits);
        if is_own { Ok(()) } else { Err(InputError::ForeignPosition) }
    }

    pub(crate) fn check_position(&self, position: &Position) -> Result<(), InputError> {
        self.check_fit(position)?;
        if self.is_legal(position) { Ok(()) } else { Err(InputError::IllegalPosition) }
    }
}

/// The set that is called `name`, or else the only one that differs from it in letter case alone.
pub(crate) fn find_set<'a>(sets: &'a [Set], name: &str) -> Result<&'a Set, InputError> {
    let alike: Vec<_> = sets.iter().filter(|set| set.name.eq_ignore_ascii_case(name)).collect();
    match alike[..] {
        [only] => Ok(only),
        _ => alike.into_iter().find(|set| set.name == name).ok_or_else(|| InputError::UnknownSet {
            name: clipped(name),
            known: some_of(sets.iter().map(Set::name)),
        }),
    }
}
