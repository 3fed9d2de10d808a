//! The keys of a position's children, from its own lanes.
//!
//! A move shifts only some pieces, and what that does to the lanes depends only on their colours. So each move
//! has rows of its own, which hold the differences, and a child's lanes are its parent's plus a few of those.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::Puzzle;
use quarterturn_core::control::Limits;
use quarterturn_search::{Rim, StateKey};

use super::fold::Fold;
use super::hash::Hasher;
use super::rows::{self, ROWS_PER_PIECE, TOGETHER, add_rows};
use super::{Key, blind};
use crate::Move;
use crate::fast::{Rules, State};
use crate::model::{Colours, Model, Orbit, Point, Shuffle};

/// The numbers of lanes that there is code for. A cube has 48 symmetries.
const WIDTHS: [usize; 5] = [16, 32, 48, 64, 128];

/// How many children's keys take as long as a node: if the children are made for it, and if they are not.
const MADE_PER_NODE: f64 = 1.5;
const SUMMED_PER_NODE: f64 = 2.5;

/// The moves' rows take at most this many bytes, and one part in this many of the memory.
const MOST_BYTES: u64 = 16 << 20;
const MEMORY_PART: u64 = 64;

/// The [`Rim`] of a twisty puzzle.
#[derive(Clone, Debug)]
pub(crate) enum ChildKeys {
    /// Each child is made, and given this key.
    Made(Key),
    Summed(Arc<Sums>),
}

#[derive(Debug)]
pub(crate) struct Sums {
    width: usize,
    hasher: Hasher,
    /// The lanes of a position.
    whole: Terms,
    /// By move, the number of its change. It is `None` if the key is blind to that move.
    outcomes: Vec<Option<u16>>,
    changes: Vec<Terms>,
}

/// Some pieces' rows, and the points whose colours choose among them.
#[derive(Debug)]
struct Terms {
    rows: Vec<u8>,
    points: Vec<[Point; TOGETHER]>,
}

impl ChildKeys {
    /// The rim for a perimeter of `rules` whose inner layers have `key`.
    pub(crate) fn new<S: State>(rules: &Rules<S>, key: &Key, limits: &Limits) -> Self {
        let (model, moves, lanes) = (&*rules.model, &*rules.shuffles, &*key.0);
        // Without inverses, the walk out from the goals has other moves than the search.
        if !rules.is_reversible() || lanes.relative.is_some() {
            return Self::Made(key.clone());
        }
        let room = MOST_BYTES.min(limits.memory_budget() / MEMORY_PART) as usize;
        let apart = || Vec::from_iter(0..model.len() as Point);
        let own =
            || Sums::new(model, moves, &apart(), (lanes.width, &lanes.rows), lanes.hasher, room);
        let sums = Sums::blind(model, moves, key, room).or_else(|| (lanes.width > 0).then(own)?);
        sums.map_or_else(|| Self::Made(key.clone()), |sums| Self::Summed(Arc::new(sums)))
    }

    /// About how many children's keys take as long as a node.
    pub(crate) fn per_node(&self) -> f64 {
        match self {
            Self::Made(_) => MADE_PER_NODE,
            Self::Summed(sums) => {
                SUMMED_PER_NODE
                    * (sums.outcomes.len() as f64 / sums.changes.len().max(1) as f64).sqrt()
            }
        }
    }
}

impl Sums {
    /// Those of a key that is blind to some moves, if the puzzle can afford one.
    fn blind(model: &Model, moves: &[Shuffle], key: &Key, room: usize) -> Option<Self> {
        let (classes, symmetries) = (&key.0.classes, &key.0.symmetries);
        let slots = blind::slot_classes(model, classes, moves, symmetries)?;
        // It has too few values for any symmetries to share a lane.
        let fold = Fold::choose(model, classes, symmetries, usize::MAX);
        let width = rows::width_for(model, &fold, &WIDTHS)?;
        let seed = |point: Point, home: Point| {
            u64::from(slots[usize::from(point)]) << 16 | u64::from(classes[usize::from(home)])
        };
        let rows =
            rows::filled(&Vec::from_iter(rows::pieces(model)), (&fold, symmetries), width, seed);
        Self::new(model, moves, &slots, (width, &rows), key.0.hasher, room)
    }

    /// The sums for a key that has these `rows`, and that tells apart only the classes of `slots`. It is `None` if
    /// the moves' own rows would take over `room` bytes.
    fn new(
        model: &Model,
        moves: &[Shuffle],
        slots: &Colours,
        (width, rows): (usize, &[u8]),
        hasher: Hasher,
        room: usize,
    ) -> Option<Self> {
        let pieces = Vec::from_iter(rows::pieces(model));
        let (mut seen, mut changes, mut outcomes, mut bytes) = (IndexSet::new(), vec![], vec![], 0);
        for mv in moves {
            let outcome = Some(blind::outcome(slots, mv)).filter(|outcome| outcome != slots);
            let number = outcome.map(|outcome| seen.insert_full(outcome).0);
            if number == Some(changes.len()) {
                let change = Terms::of_move(&pieces, (width, rows), mv);
                bytes += change.rows.len();
                changes.push(change);
            }
            if bytes > room {
                return None;
            }
            outcomes.push(number.map(|number| number as u16));
        }
        let heads = Vec::from_iter(pieces.iter().map(|&(_, head)| head as Point));
        let whole = Terms { rows: copied(&pieces, (width, rows)), points: rows::together(&heads) };
        Some(Self { width, hasher, whole, outcomes, changes })
    }

    /// Writes the `keys` of the children by `moves`, and returns that of `parent` itself.
    #[inline(always)]
    fn keys<const WIDTH: usize>(
        &self,
        parent: &impl State,
        moves: &[Move],
        keys: &mut [u64],
    ) -> u64 {
        let own = add_rows([0; WIDTH], &self.whole.rows, &self.whole.points, parent);
        let own_key = self.hasher.in_any_order(&own);
        // Moves that have one outcome come nearly together, so it is enough to remember the last.
        let (mut last, mut last_key) = (None, 0);
        for (key, mv) in keys.iter_mut().zip(moves) {
            let outcome = self.outcomes[mv.index()];
            if let Some(number) = outcome
                && outcome != last
            {
                let Terms { rows, points } = &self.changes[usize::from(number)];
                (last, last_key) =
                    (outcome, self.hasher.in_any_order(&add_rows(own, rows, points, parent)));
            }
            *key = if outcome.is_some() { last_key } else { own_key };
        }
        own_key
    }

    #[inline(always)]
    fn keys_of_any_width(&self, parent: &impl State, moves: &[Move], keys: &mut [u64]) -> u64 {
        match self.width {
            16 => self.keys::<16>(parent, moves, keys),
            32 => self.keys::<32>(parent, moves, keys),
            48 => self.keys::<48>(parent, moves, keys),
            64 => self.keys::<64>(parent, moves, keys),
            _ => self.keys::<128>(parent, moves, keys),
        }
    }
}

/// Where the row of `colour` is, for piece number `piece`.
fn row(piece: usize, colour: usize, width: usize) -> Range<usize> {
    let start = (piece * ROWS_PER_PIECE + colour % 256) * width;
    start..start + width
}

/// A copy of the `rows` of `pieces` that touches only the memory of those in use.
fn copied(pieces: &[(Orbit, usize)], (width, rows): (usize, &[u8])) -> Vec<u8> {
    let mut copy = rows::empty(pieces.len(), width);
    for (piece, (orbit, _)) in pieces.iter().enumerate() {
        for row in orbit.points().map(|colour| row(piece, colour, width)) {
            copy[row.clone()].copy_from_slice(&rows[row]);
        }
    }
    copy
}

impl Terms {
    /// What `mv` adds to the lanes that the `rows` of `pieces` give.
    fn of_move(pieces: &[(Orbit, usize)], (width, rows): (usize, &[u8]), mv: &Shuffle) -> Self {
        let source = |head: usize| usize::from(mv.sources[head]);
        let moved = pieces.iter().enumerate().filter(|&(_, &(_, head))| source(head) != head);
        let (mut changes, mut points) = (rows::empty(moved.clone().count(), width), vec![]);
        for (place, (to, &(orbit, head))) in moved.enumerate() {
            // The piece is known by the first point of the slot that it leaves.
            let twist = (source(head) - orbit.first) % orbit.twists;
            let from = pieces.partition_point(|&(_, head_there)| head_there < source(head) - twist);
            for colour in orbit.points() {
                let before = &rows[row(from, colour, width)];
                let after = &rows[row(to, orbit.turned(colour, twist), width)];
                let differences =
                    after.iter().zip(before).map(|(after, before)| after.wrapping_sub(*before));
                changes[row(place, colour, width)]
                    .iter_mut()
                    .zip(differences)
                    .for_each(|(lane, by)| *lane = by);
            }
            points.push(pieces[from].1 as Point);
        }
        Self { rows: changes, points: rows::together(&points) }
    }
}

impl<S: State> Rim<Rules<S>> for ChildKeys {
    #[inline(never)]
    fn rim_key(&self, state: &S) -> u64 {
        match self {
            Self::Made(key) => key.key(state),
            Self::Summed(sums) => sums.keys_of_any_width(state, &[], &mut []),
        }
    }

    #[inline(always)]
    fn child_keys(&self, rules: &Rules<S>, parent: &S, moves: &[Move], keys: &mut [u64]) {
        match self {
            Self::Made(key) => {
                for (child_key, &mv) in keys.iter_mut().zip(moves) {
                    *child_key = key.key(&rules.apply(parent, mv));
                }
            }
            Self::Summed(sums) => _ = sums.keys_of_any_width(parent, moves, keys),
        }
    }

    fn keys_per_node(&self) -> f64 {
        self.per_node()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::fast::{Bytes, MOST_SYMMETRIES, mix};
    use crate::model::Symmetries;
    use crate::{Definition, Twisty};

    /// Checks the keys of children against those of their images, and returns how many a position's have.
    fn different_keys(puzzle: &Twisty) -> usize {
        let limits = Limits::new();
        let model = &puzzle.0.goals.target(0, &limits).unwrap().model;
        let rules = Rules::<Bytes<256>>::new(model, Arc::clone(&model.moves), &limits);
        let symmetries = Symmetries::find(&model.goal, &model.moves, MOST_SYMMETRIES, &limits);
        let key = Key::new(model, &model.goal, symmetries, true, &limits);
        let (rim, mut state) = (ChildKeys::new(&rules, &key, &limits), Bytes::new(&model.goal));
        assert!(matches!(rim, ChildKeys::Summed(_)));

        let moves: Vec<_> = rules.moves(&state).collect();
        let mut keys = vec![0; moves.len()];
        for step in 0..30 {
            state = rules.apply(&state, moves[mix(step) as usize % moves.len()]);
            rim.child_keys(&rules, &state, &moves, &mut keys);
            for (&mv, &child_key) in moves.iter().zip(&keys) {
                let image = key.representative(rules.apply(&state, mv));
                assert_eq!(Rim::<Rules<_>>::rim_key(&rim, &image), child_key);
            }
        }
        HashSet::<u64>::from_iter(keys).len()
    }

    #[test]
    fn children_have_the_keys_of_their_images_and_a_cube_is_blind_to_half_turns() {
        let whole = |definition: Definition| Twisty::new(&definition).unwrap();
        let cube = Definition::cube(3).unwrap();
        assert_eq!(different_keys(&whole(cube.clone())), 7);
        assert_eq!(different_keys(&Twisty::builder(&cube).moves("R U").build().unwrap()), 6);
        assert_eq!(different_keys(&whole(Definition::built_in("megaminx").unwrap())), 48);
        assert!(different_keys(&whole(Definition::cube(4).unwrap())) > 6);
    }
}
