//! Between the colours of a built-in puzzle's stickers and its pieces.

use std::collections::{HashMap, HashSet};

use smallvec::SmallVec;

use super::{Definition, Net, Parts, Piece, Position};
use crate::InputError;

/// The faces of a cube in Kociemba's order, which is that of its net.
pub(crate) const FACE_LETTERS: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

/// The slots of a 3x3x3 in Reid's order, and the numbers of their stickers in Kociemba's.
const CUBIES: [&[usize]; 20] = [
    &[7, 19],
    &[5, 10],
    &[1, 46],
    &[3, 37],
    &[28, 25],
    &[32, 16],
    &[34, 52],
    &[30, 43],
    &[23, 12],
    &[21, 41],
    &[48, 14],
    &[50, 39],
    &[8, 20, 9],
    &[2, 11, 45],
    &[0, 47, 36],
    &[6, 38, 18],
    &[29, 15, 26],
    &[27, 24, 44],
    &[33, 42, 53],
    &[35, 51, 17],
];

/// The letter on each sticker of the 3x3x3 that has these cubies in Reid's order, if they fit it.
pub(crate) fn facelets_of_cubies<'a>(cubies: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut letters = Vec::from_iter((0..54).map(|sticker| FACE_LETTERS[sticker / 9]));
    if !cubies.iter().map(|cubie| cubie.len()).eq(CUBIES.map(<[_]>::len)) {
        return None;
    }
    for (stickers, cubie) in CUBIES.into_iter().zip(cubies) {
        for (place, &sticker) in stickers.iter().enumerate() {
            letters[sticker] = cubie.get(place..=place)?;
        }
    }
    Some(letters)
}

impl Definition {
    /// The colour of each sticker of `position`, as [`read_scrambles`](Self::read_scrambles) reads them. A
    /// built-in puzzle's colours are the names of its faces, and a cube's are in Kociemba's order. It is
    /// `None` unless the definition has colours and the position has its pieces.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// let cube = Definition::cube(2)?;
    /// let turned = cube.apply(cube.solved(), &"R".parse()?)?;
    /// assert_eq!(cube.facelets(&turned).unwrap(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn facelets(&self, position: &Position) -> Option<String> {
        let parts = &*self.0;
        parts.check_pieces(position).ok()?;
        let colours: Option<Vec<_>> = match &parts.net {
            Some(net) => (net.stickers.iter())
                .map(|it| Some(net.look(parts, it.slot, position.0[it.slot])?.faces[it.place]))
                .map(|face| Some(net.faces[face?].name))
                .collect(),
            None => position.0.iter().map(|it| Some(&**parts.palette.get(it.label())?)).collect(),
        };
        let colours = colours?;
        Some(colours.join(if colours.iter().all(|it| it.chars().count() == 1) { "" } else { " " }))
    }
}

/// A puzzle as it was typed.
pub(crate) struct Painted<'a> {
    pub(crate) parts: &'a Parts,
    pub(crate) net: &'a Net,
    /// The colour of each sticker, as its place in `names`. There are as many of those as faces.
    pub(crate) colours: &'a [usize],
    pub(crate) names: &'a [String],
}

impl Painted<'_> {
    pub(crate) fn position(&self) -> Result<Position, InputError> {
        // The names of the faces say where they belong, unless that leaves an impossible piece.
        let face =
            |name: &String| self.net.faces.iter().position(|it| it.name.eq_ignore_ascii_case(name));
        let by_name = self.names.iter().map(face).collect::<Option<Vec<_>>>();
        let by_name = by_name.map(|scheme| self.position_in(&scheme));
        match (by_name, self.names.len()) {
            (Some(Ok(position)), _) => Ok(position),
            (Some(Err(error)), ..=6) => self.position_in(&self.likeliest_scheme()).or(Err(error)),
            (Some(Err(error)), _) => Err(error),
            (None, ..=6) => self.position_in(&self.likeliest_scheme()),
            (None, _) => {
                let unknown = self.names.iter().find(|name| face(name).is_none());
                let faces = self.net.faces.iter().map(|face| face.name);
                Err(InputError::unknown("colour", unknown.expect("one is no face"), faces))
            }
        }
    }

    /// The faces that the colours in `slot` belong to.
    fn faces_in(&self, slot: usize, scheme: &[usize]) -> SmallVec<[usize; 4]> {
        self.net.by_slot[slot].iter().map(|&sticker| scheme[self.colours[sticker]]).collect()
    }

    /// The face of each colour, by which the first set has the most possible pieces. Of the schemes that
    /// differ only in how the puzzle is held, it is the one that has the centres at home, or else the most
    /// stickers.
    fn likeliest_scheme(&self) -> Vec<usize> {
        let (Self { parts, net, .. }, count) = (self, self.names.len());
        let possible: HashSet<_> = net.pieces(parts, 0).map(|(_, look)| &look.faces).collect();
        let mut votes = vec![vec![0; count]; count];
        for (sticker, &colour) in net.stickers.iter().zip(self.colours) {
            let mut turns = parts.turns.values().filter(|turn| turn.is_searched());
            let is_fixed = turns.all(|turn| !turn.effect.moves(sticker.slot));
            let is_centre = is_fixed && net.by_slot[sticker.slot].len() == 1;
            votes[colour][sticker.face] += if is_centre { net.stickers.len() } else { 1 };
        }
        let merit = |scheme: &Vec<usize>| {
            let is_possible = |&slot: &usize| possible.contains(&self.faces_in(slot, scheme));
            let at_home = (0..count).map(|colour| votes[colour][scheme[colour]]).sum::<usize>();
            (parts.sets[0].slots.clone().filter(is_possible).count(), at_home)
        };
        // Each number under the factorial picks the faces in another order.
        let scheme = |mut number: usize| {
            let mut faces = Vec::from_iter(0..count);
            for place in 0..count {
                faces.swap(place, place + number % (count - place));
                number /= count - place;
            }
            faces
        };
        (0..(1..=count).product()).map(scheme).max_by_key(merit).expect("there are schemes")
    }

    fn position_in(&self, scheme: &[usize]) -> Result<Position, InputError> {
        let Self { parts, net, .. } = self;
        let mut position = parts.solved.clone();
        for (number, set) in parts.sets.iter().enumerate() {
            let by_look: HashMap<_, _> =
                net.pieces(parts, number).map(|(piece, look)| (&look.faces, piece)).collect();
            for slot in set.slots.clone() {
                let piece = *by_look.get(&self.faces_in(slot, scheme)).ok_or_else(|| {
                    self.impossible(slot, "which no piece has in that order".to_owned())
                })?;
                let is_alike = |other: &&Piece| other.label == piece.label;
                let earlier = &position.0[set.slots.start..slot];
                if earlier.iter().filter(is_alike).count()
                    == parts.solved.of(set).iter().filter(is_alike).count()
                {
                    let other = earlier.iter().position(|own| is_alike(&own));
                    let other = self.place(set.slots.start + other.expect("a piece has a home"));
                    let fault = format!("and is one too many of them: another is at {other}");
                    return Err(self.impossible(slot, fault));
                }
                position.0[slot] = piece;
            }
        }
        Ok(position)
    }

    fn sorted_stickers(&self, slot: usize) -> impl Iterator<Item = usize> + use<> {
        let mut own = self.net.by_slot[slot].clone();
        own.sort_unstable();
        own.into_iter()
    }

    /// Such as `U9 R1 F3 (UFR)`.
    fn place(&self, slot: usize) -> String {
        let stickers = &self.net.stickers;
        let name = |sticker: usize| {
            let face = stickers[sticker].face;
            let number = stickers[..=sticker].iter().filter(|own| own.face == face).count();
            format!("{}{number}", self.net.faces[face].name)
        };
        let stickers = Vec::from_iter(self.sorted_stickers(slot).map(name)).join(" ");
        format!("{stickers} ({})", self.parts.name_of(slot))
    }

    fn impossible(&self, slot: usize, fault: String) -> InputError {
        let name = |sticker: usize| self.names[self.colours[sticker]].as_str();
        let colours = Vec::from_iter(self.sorted_stickers(slot).map(name));
        InputError::ImpossiblePiece {
            piece: ["centre", "edge", "corner"][colours.len().min(3) - 1],
            stickers: self.place(slot),
            colours: colours.join(" "),
            fault,
        }
    }
}
