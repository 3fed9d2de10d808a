//! Links that open moves in Twizzle, the player of cubing.js.

use crate::definition::{Parts, Power, Shape};
use crate::{Alg, Definition};

impl Definition {
    /// The address at which Twizzle plays `moves`, from the position that `set_up` makes. It is `None` unless
    /// Twizzle has this built-in puzzle, and both are its moves, of which there may be 65,536.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// let link = Definition::cube(3)?.twizzle_link(&"RU".parse()?, &"U' R'".parse()?).unwrap();
    /// assert_eq!(link, "https://alpha.twizzle.net/edit/?puzzle=3x3x3&setup-alg=R+U&alg=U%27+R%27");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn twizzle_link(&self, set_up: &Alg, moves: &Alg) -> Option<String> {
        let parts = &*self.0;
        let written = |alg| Some(parts.spell_all(in_common_moves(parts, alg)?));
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("puzzle", parts.twizzle_name.as_ref()?);
        for (key, moves) in [("setup-alg", written(set_up)?), ("alg", written(moves)?)] {
            if !moves.is_empty() {
                query.append_pair(key, &moves);
            }
        }
        Some(format!("https://alpha.twizzle.net/edit/?{}", query.finish()))
    }
}

/// A cube's aliases are SiGN, which Twizzle knows. Those of other puzzles are written out.
fn in_common_moves(parts: &Parts, alg: &Alg) -> Option<Vec<Power>> {
    let mut all = Vec::new();
    for power in parts.flattened(alg)? {
        match parts.turns[power.turn].alg.as_ref().filter(|_| parts.shape == Shape::Other) {
            // The moves of such an alias commute.
            Some(alias) => all.extend(parts.flattened(alias)?.into_iter().map(|own| Power {
                exponent: own.exponent * (power.exponent % parts.turns[power.turn].order as i64),
                ..own
            })),
            None => all.push(power),
        }
    }
    Some(all)
}
