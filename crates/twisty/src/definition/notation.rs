//! The moves of SiGN and of the World Cube Association, such as `2-3r`, `R++` and `(1,0) /`.
//!
//! A large cube has too many of them to name, so each is made of named moves when it is read.

use smallvec::{SmallVec, smallvec};

use super::{Parts, Power, Role};
use crate::alg::amount;

/// One move, as the powers of named moves that make it. They commute.
pub(super) type Product = SmallVec<[Power; 2]>;

/// Each face of a cube, the one opposite it, and the rotation that follows it or goes against it.
const CUBE_FACES: [(&str, &str, &str); 6] = [
    ("U", "D", "y"),
    ("D", "U", "y'"),
    ("R", "L", "x"),
    ("L", "R", "x'"),
    ("F", "B", "z"),
    ("B", "F", "z'"),
];

/// No definition has more layers behind a face than it has moves.
const MAX_LAYERS: usize = crate::Definition::MAX_TURNS;

/// What is known of a puzzle's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Its moves are still being worked out, so only their names can be read.
    Unknown,
    /// It has the six faces of a cube. Its sets may show how many layers that has.
    Cube {
        side: Option<usize>,
    },
    Other,
}

impl Shape {
    pub(super) fn of(parts: &Parts) -> Self {
        if !CUBE_FACES.iter().all(|(face, ..)| parts.with_order(face, 4).is_some()) {
            return Self::Other;
        }
        let sets = |size| parts.sets.iter().filter(move |set| set.slot_count() == size).count();
        // Files often leave out the six centres that never change places.
        let is_odd = sets(12) == 1;
        let has_cubies = sets(8) == 1
            && sets(6) <= usize::from(is_odd)
            && 1 + usize::from(is_odd) + sets(6) + sets(24) == parts.sets.len();
        let slots = 8 + 18 * usize::from(is_odd) + 24 * sets(24);
        let side = (2..=MAX_LAYERS).find(|&side| side.pow(3) - (side - 2).pow(3) == slots);
        Self::Cube { side: side.filter(|_| has_cubies) }
    }
}

/// What SiGN calls the layers from `first` to `last`, counted from 1 at `face`.
pub(crate) fn block_name(face: &str, first: usize, last: usize) -> String {
    match (first, last) {
        (1, 1) => face.to_owned(),
        (1, 2) => format!("{face}w"),
        (1, _) => format!("{last}{face}w"),
        _ if first == last => format!("{first}{face}"),
        _ => format!("{first}-{last}{face}w"),
    }
}

fn times(moves: Product, factor: i64) -> Product {
    moves.into_iter().map(|power| Power { exponent: power.exponent * factor, ..power }).collect()
}

fn without(mut all: Product, part: Product) -> Product {
    all.extend(times(part, -1));
    all
}

impl Parts {
    /// The move that `word` stands for, if the puzzle has what it takes to make it.
    pub(super) fn standard_move(&self, word: &str) -> Option<Product> {
        if self.shape == Shape::Unknown {
            return None;
        } else if word == "/" {
            return self.square_one().map(|[.., slice]| smallvec![slice]);
        } else if word.ends_with(['+', '-']) {
            return self.signed_move(word);
        }
        let (name, suffix) = word.split_at(word.rfind(|c: char| c.is_ascii_alphabetic())? + 1);
        let exponent = amount(suffix)?;
        Some(times(self.rotation(name).or_else(|| self.layer_move(name))?, exponent))
    }

    /// The two moves that `1,-3` stands for.
    pub(super) fn pair_of_moves(&self, word: &str) -> Option<[Power; 2]> {
        let (top, bottom) = word.split_once(',')?;
        let Some([up, down, _]) = self.square_one() else {
            // Moves may also be named by numbers.
            return Some([self.power(top)?, self.power(bottom)?]);
        };
        let turned =
            |layer, by: &str| Some(Power { exponent: by.parse::<i32>().ok()?.into(), ..layer });
        Some([turned(up, top)?, turned(down, bottom)?])
    }

    fn named(&self, name: &str) -> Option<Power> {
        self.turns.get_index_of(name).map(|turn| Power { turn, exponent: 1 })
    }

    fn with_order(&self, name: &str, order: usize) -> Option<Power> {
        self.named(name).filter(|power| self.turns[power.turn].order == order)
    }

    /// The top layer, the bottom layer and the slice, as cubing.js or twsearch names them.
    pub(crate) fn square_one(&self) -> Option<[Power; 3]> {
        let marked = || Some([self.named("U_SQ_")?, self.named("D_SQ_")?, self.named("_SLASH_")?]);
        marked().or_else(|| {
            let slice = self.with_order("/", 2).or_else(|| self.with_order("S", 2))?;
            Some([self.with_order("U", 12)?, self.with_order("D", 12)?, slice])
        })
    }

    /// The megaminx's `R++` or `D--`, or the clock's `UR3+`.
    fn signed_move(&self, word: &str) -> Option<Product> {
        let sign = if word.ends_with('+') { 1 } else { -1 };
        let Some(name) = word.strip_suffix("++").or(word.strip_suffix("--")) else {
            let unsigned = &word[..word.len() - 1];
            let (dial, hours) = unsigned.split_at(unsigned.find(|c: char| c.is_ascii_digit())?);
            let turn = self.named(&format!("{dial}_PLUS_"))?;
            return Some(times(smallvec![turn], sign * amount(hours)?));
        };
        if let Some(turn) = self.named(&format!("{name}_PLUSPLUS_")) {
            return Some(times(smallvec![turn], sign));
        }
        // Everything turns by two fifths but the face opposite.
        let still = match name {
            "R" => "L",
            "D" => "U",
            _ => return None,
        };
        let face = smallvec![self.with_order(still, 5)?];
        Some(times(without(face, self.named_rotation(still)?), 2 * sign))
    }

    /// `x`, `y`, `z` or such as `Rv`, where the file has another name for it or none.
    fn rotation(&self, name: &str) -> Option<Product> {
        if self.shape == Shape::Other {
            return (name == "y").then(|| self.named_rotation("U"))?;
        }
        let is_meant = |(face, _, axis): &&(&str, &str, &str)| {
            name == *axis || name.strip_suffix('v') == Some(face)
        };
        self.whole_cube(CUBE_FACES.iter().find(is_meant)?.0)
    }

    fn named_rotation(&self, face: &str) -> Option<Product> {
        self.named(&format!("{face}v")).map(|turn| smallvec![turn])
    }

    fn side(&self) -> Option<usize> {
        match self.shape {
            Shape::Cube { side } => side,
            _ => None,
        }
    }

    /// The rotation that turns a cube as `face` does.
    fn whole_cube(&self, face: &str) -> Option<Product> {
        let &(_, opposite, axis) = CUBE_FACES.iter().find(|(own, ..)| *own == face)?;
        let by_axis =
            self.power(axis).filter(|power| self.turns[power.turn].role == Role::Rotation);
        let by_halves = || {
            let side = self.side()?;
            let far = self.named_block(opposite, side / 2)?;
            Some(without(self.named_block(face, side.div_ceil(2))?, far))
        };
        (by_axis.map(|power| smallvec![power]))
            .or_else(|| self.named_rotation(face))
            .or_else(|| Some(times(self.named_rotation(opposite)?, -1)))
            .or_else(by_halves)
    }

    /// `3R` is the third layer, `3Rw` or `3r` the first three, and `2-3Rw` or `2-3r` those two.
    fn layer_move(&self, name: &str) -> Option<Product> {
        let slice = [("m", "L"), ("e", "D"), ("s", "F")];
        if let Some((own, face)) = slice.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            // `m` is every inner layer, and `M` the middle one.
            let side = self.side()?;
            return match *own == name {
                true => self.layers(face, 2, side - 1),
                false if side % 2 == 1 => self.layers(face, side / 2 + 1, side / 2 + 1),
                false => None,
            };
        }
        let (numbers, letters) = name.split_at(name.find(|c: char| c.is_ascii_alphabetic())?);
        // Elsewhere a small letter may be a tip. On a 2x2x2 it is likelier to be a slip than a rotation.
        let is_small = letters.len() == 1
            && letters.starts_with(char::is_lowercase)
            && matches!(self.shape, Shape::Cube { side } if side != Some(2));
        let (face, is_wide) = match letters.strip_suffix('w') {
            Some(face) => (face.to_owned(), true),
            None if is_small => (letters.to_uppercase(), true),
            None => (letters.to_owned(), false),
        };
        let layer = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let (first, last) = match numbers.split_once('-') {
            Some((first, last)) => (layer(first)?, layer(last)?),
            None if is_wide => (1, if numbers.is_empty() { 2 } else { layer(numbers)? }),
            None => (layer(numbers)?, layer(numbers)?),
        };
        face.chars().all(|c| c.is_ascii_uppercase()).then(|| self.layers(&face, first, last))?
    }

    /// The layers from `first` to `last`, counted from 1 at `face`.
    fn layers(&self, face: &str, first: usize, last: usize) -> Option<Product> {
        if first == 0 || first > last || last > self.side().unwrap_or(MAX_LAYERS) {
            return None;
        }
        let between = |face: &str, outer: usize, inner: usize| {
            Some(without(self.named_block(face, inner)?, self.named_block(face, outer)?))
        };
        between(face, first - 1, last).or_else(|| {
            let &(_, opposite, _) = CUBE_FACES.iter().find(|(own, ..)| *own == face)?;
            let beyond = self.side()? - last;
            let from_behind = between(opposite, beyond, beyond + last - first + 1);
            from_behind.map(|moves| times(moves, -1)).or_else(|| {
                // The whole cube, with the layers on each side turned back.
                let rest = without(self.whole_cube(face)?, self.named_block(face, first - 1)?);
                Some(without(rest, times(self.named_block(opposite, beyond)?, -1)))
            })
        })
    }

    /// The first `count` layers, from the moves that are named after `face`.
    fn named_block(&self, face: &str, count: usize) -> Option<Product> {
        let (outer, small) = (self.named(face)?, face.to_lowercase());
        // In older files `r` is a slice, so a name alone does not show a block to be one.
        let takes_face = |block: &Power| {
            let (face, block) = (&self.turns[outer.turn].effect, &self.turns[block.turn].effect);
            (0..face.0.len()).all(|slot| !face.moves(slot) || face.0[slot] == block.0[slot])
        };
        let mut moves = Product::new();
        for layer in (1..=count).rev() {
            let mut names = vec![format!("{layer}{face}w"), format!("{layer}{small}")];
            names.extend([format!("{face}w"), small.clone()].into_iter().filter(|_| layer == 2));
            let block = names.iter().filter_map(|name| self.named(name)).find(takes_face);
            if let Some(block) = if layer == 1 { Some(outer) } else { block } {
                moves.push(block);
                break;
            }
            moves.push(self.named(&format!("{layer}{face}")).filter(|slice| !takes_face(slice))?);
        }
        Some(moves)
    }
}
