//! Where a puzzle's stickers are on paper, and which colours each piece shows there.

use quarterturn_core::drawing::svg::Point;
use smallvec::SmallVec;

use super::{Parts, Piece};

/// The corners of a convex polygon.
pub(crate) type Outline = Vec<Point>;

#[derive(Debug)]
pub(crate) struct Net {
    /// A colour is known by the face that it belongs to, and a face by its place here.
    pub(crate) faces: Vec<NetFace>,
    /// In the order of facelets.
    pub(crate) stickers: Vec<Sticker>,
    /// For each set, by label and then by twist.
    looks: Vec<Vec<Look>>,
    /// For each slot, the numbers of its stickers by their places.
    pub(crate) by_slot: Vec<SmallVec<[usize; 4]>>,
    /// The size of a dot, at which every sticker can be made out.
    pub(crate) grain: f64,
}

#[derive(Debug)]
pub(crate) struct NetFace {
    pub(crate) name: &'static str,
    pub(crate) fill: &'static str,
}

#[derive(Debug)]
pub(crate) struct Sticker {
    pub(crate) slot: usize,
    /// Which of the slot's stickers it is.
    pub(crate) place: usize,
    pub(crate) face: usize,
    /// One for each form that the piece in the slot may have.
    pub(crate) outlines: Vec<Outline>,
    /// Where it is in a view of the top layer alone.
    pub(crate) from_above: Option<Outline>,
}

/// A piece at one twist, as it is seen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// The colour at each place of its slot. A label that no piece has shows none.
    pub(crate) faces: SmallVec<[usize; 4]>,
    /// It is 0 unless the puzzle changes shape.
    pub(crate) form: usize,
}

impl Net {
    pub(crate) fn new(
        faces: Vec<NetFace>,
        stickers: Vec<Sticker>,
        looks: Vec<Vec<Look>>,
        grain: f64,
    ) -> Self {
        let slots = stickers.iter().map(|sticker| sticker.slot + 1).fold(0, usize::max);
        let mut by_slot = vec![SmallVec::<[usize; 4]>::new(); slots];
        (0..stickers.len()).for_each(|number| by_slot[stickers[number].slot].push(number));
        by_slot.iter_mut().for_each(|own| own.sort_by_key(|&number| stickers[number].place));
        Self { faces, stickers, looks, by_slot, grain }
    }

    /// How `piece` looks in `slot`, unless it is one that a goal has made up.
    pub(crate) fn look(&self, parts: &Parts, slot: usize, piece: Piece) -> Option<&Look> {
        let set = parts.set_number(slot);
        let twists = parts.sets[set].twist_count();
        let look = self.looks[set].get(piece.label() * twists + piece.twist())?;
        (piece.twist_count() == twists && !look.faces.is_empty()).then_some(look)
    }

    /// Every way in which a piece can lie in the set that has this number.
    pub(crate) fn pieces<'a>(
        &'a self,
        parts: &Parts,
        set: usize,
    ) -> impl Iterator<Item = (Piece, &'a Look)> + use<'a> {
        let modulus = parts.sets[set].twists;
        self.looks[set].iter().enumerate().map(move |(number, look)| {
            let (label, twist) = (number / usize::from(modulus), number % usize::from(modulus));
            (Piece { label: label as u16, modulus, twist: twist as u8 }, look)
        })
    }

    /// Whether `slot` is a centre that spins unseen, because a move takes all the rest of its face.
    pub(crate) fn is_spun(&self, slot: usize, is_moved: impl Fn(usize) -> bool) -> bool {
        let [own] = self.by_slot[slot][..] else { return false };
        let face = self.stickers[own].face;
        let first = self.stickers.partition_point(|sticker| sticker.face < face);
        let mut beside = self.stickers[first..].iter().take_while(|sticker| sticker.face == face);
        beside.all(|sticker| sticker.slot == slot || is_moved(sticker.slot))
    }
}
