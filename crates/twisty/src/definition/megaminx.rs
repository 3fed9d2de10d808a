//! `R++` and `D--` on a megaminx whose definition has its twelve faces but no rotations.
//!
//! `R++` turns everything but `L`. That is a turn of `L` and a new way of holding the puzzle, so it is
//! enough to follow which face is where.

use super::{Effect, Parts, Power};
use crate::Alg;
use crate::alg::Term;

/// For each face, the one whose place it takes.
type Spin = Vec<usize>;

impl Parts {
    /// `alg` as turns of faces, each by the name that it had at the start. `None` unless it is a plain
    /// sequence that needs this, on such a puzzle.
    pub(crate) fn without_regrips(&self, alg: &Alg) -> Option<Alg> {
        let is_regrip = |step: &Term| matches!(step, Term::Word { text, .. } if regrip(text).is_some() && !self.is_one_move(text));
        alg.0.iter().find(|step| is_regrip(step))?;
        let is_face = |&turn: &usize| {
            let (name, own) = self.turns.get_index(turn).expect("it was numbered here");
            own.order == 5 && name.chars().all(|c| c.is_ascii_uppercase())
        };
        let faces = Vec::from_iter((0..self.turns.len()).filter(is_face));
        let effects = Vec::from_iter(faces.iter().map(|&turn| &self.turns[turn].effect));
        let place_of = |power: Power| faces.iter().position(|&turn| turn == power.turn);
        let spin_about = |name| spin(&effects, place_of(self.power(name)?)?);
        let (about_left, about_up) = (spin_about("L")?, spin_about("U")?);

        // The turn of the face that is now in each place.
        let (mut held, mut steps) = (faces.clone(), Vec::new());
        for step in &alg.0 {
            let Term::Word { text, line } = step else { return None };
            let power = match regrip(text) {
                Some((face, exponent)) => Power { exponent, ..self.power(face)? },
                None => self.power(text)?,
            };
            let turned = self.spell(Power { turn: held[place_of(power)?], ..power });
            steps.push(Term::Word { text: turned, line: *line });
            if let Some((face, exponent)) = regrip(text) {
                let spin = if face == "L" { &about_left } else { &about_up };
                for _ in 0..(-exponent).rem_euclid(5) {
                    let before = held.clone();
                    spin.iter().zip(before).for_each(|(&place, turn)| held[place] = turn);
                }
            }
        }
        Some(Alg(steps))
    }
}

/// The face that `word` leaves still, and the turn of it that does as much.
fn regrip(word: &str) -> Option<(&'static str, i64)> {
    match word {
        "R++" => Some(("L", 2)),
        "R--" => Some(("L", -2)),
        "D++" => Some(("U", 2)),
        "D--" => Some(("U", -2)),
        _ => None,
    }
}

/// The rotation that follows the face `axis`, if the faces are those of a dodecahedron.
fn spin(faces: &[&Effect], axis: usize) -> Option<Spin> {
    if faces.len() != 12 {
        return None;
    }
    let shared = |a: usize, b: usize| {
        (0..faces[a].0.len())
            .filter(move |&slot| a != b && faces[a].moves(slot) && faces[b].moves(slot))
    };
    let touches = |a, b| shared(a, b).next().is_some();
    // A turn carries the pieces that it shares with one neighbour to the next.
    let next = |from: usize| {
        let is_from = |slot: usize| faces[from].moves(faces[axis].0[slot].source.into());
        (0..12).find(|&to| touches(axis, to) && shared(axis, to).all(is_from))
    };
    let ring = (0..12).filter(|&face| touches(axis, face)).map(|face| Some((face, next(face)?)));
    let ring = ring.collect::<Option<Vec<_>>>().filter(|ring| ring.len() == 5)?;
    // Every face is known by which of those neighbours it touches.
    let image = |face| {
        (0..12)
            .find(|&image| ring.iter().all(|&(from, to)| touches(face, from) == touches(image, to)))
    };
    (0..12).map(image).collect()
}
