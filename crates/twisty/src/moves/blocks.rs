//! The moves of the slice metric: every block of layers.

use std::collections::HashSet;

use super::{Generator, MoveSet};
use crate::definition::{Effect, Parts, Power, Role, Shape, block_name};
use crate::{Definition, InputError, Orientation};

impl MoveSet {
    /// The same moves, and the blocks that are not among them. Where any `orientation` counts, a block is
    /// left out if turning the rest of the puzzle against it is a move.
    pub(crate) fn with_blocks(
        mut self,
        parts: &Parts,
        orientation: Orientation,
    ) -> Result<Self, InputError> {
        let identity = Effect::identity(&parts.sets);
        let rotations = parts.turns.values().filter(|turn| turn.role == Role::Rotation);
        let powers = rotations
            .flat_map(|turn| (1..turn.order.min(12)).map(|it| turn.effect.power(it as i64)));
        let rotations = Vec::from_iter(powers);
        let mut known: HashSet<_> = self.all().map(|mv| self.effect(mv).clone()).collect();
        known.insert(identity);
        for word in block_words(parts)? {
            let effect = parts.effect_of_alg(&word.parse()?)?;
            let is_twin =
                || rotations.iter().any(|rotation| known.contains(&effect.then(rotation)));
            if known.contains(&effect)
                || rotations.contains(&effect)
                || orientation == Orientation::Any && is_twin()
            {
                continue;
            }
            let first = self.members.len();
            match parts.turns.get_index_of(&word) {
                Some(turn) => self.add_power(parts, Power { turn, exponent: 1 })?,
                None if parts.has_rules() => return Err(lacking()),
                None => {
                    let order = effect.order(Definition::MAX_ORDER).ok_or_else(lacking)?;
                    self.add(Self::new_family(Generator::Algorithm(word), effect, order), |_| {
                        true
                    })?;
                }
            }
            known.extend(self.all().skip(first).map(|mv| self.effect(mv).clone()));
        }
        Ok(self)
    }
}

fn lacking() -> InputError {
    InputError::Unsupported {
        what: "the slice metric, where the definition does not name its inner layers,".to_owned(),
        advice: "give it moves such as M or 2R, or list the moves that count as one",
    }
}

/// The blocks by their names, with the usual name first where one has several.
fn block_words(parts: &Parts) -> Result<Vec<String>, InputError> {
    let Shape::Cube { side: Some(side) } = parts.shape else {
        let is_block = |name: &&String| {
            let name = name.strip_suffix('2').unwrap_or(name);
            name.starts_with(|c: char| c.is_ascii_digit())
                || name.ends_with('w')
                || ["M", "E", "S"].contains(&name)
        };
        let mut words = Vec::from_iter(parts.turns.keys().filter(is_block).cloned());
        words.sort_by_key(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        words.extend(
            parts.turns.keys().map(|face| format!("{face}w")).filter(|it| parts.is_one_move(it)),
        );
        // A built-in puzzle names all that it has. On the Square-1 the metric would mean something else.
        let is_complete = !words.is_empty() || parts.is_built_in() && parts.bans.is_empty();
        return if is_complete { Ok(words) } else { Err(lacking()) };
    };
    let mut words =
        Vec::from_iter(["M", "E", "S"].into_iter().filter(|_| side % 2 == 1).map(str::to_owned));
    for first in (1..=side.div_ceil(2)).rev() {
        // The other blocks are named from the opposite face.
        for last in first..=(side + 1 - first).min(side - 1) {
            words.extend(["U", "R", "F", "D", "L", "B"].map(|face| block_name(face, first, last)));
        }
    }
    if words.iter().all(|word| parts.is_one_move(word)) { Ok(words) } else { Err(lacking()) }
}
