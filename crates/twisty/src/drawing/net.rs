//! A position of a built-in puzzle, on its net.

use std::collections::HashMap;

use quarterturn_core::drawing::svg::Paint;

use super::figure::{Figure, Tile, bounds};
use crate::Position;
use crate::definition::{Net, Parts, Sticker};

const IGNORED: &str = "#b4b4b4";

/// How large a dot of the net is drawn, unless that makes it narrower or wider than these.
const DOT: f64 = 6.0;
const WIDTHS: [f64; 2] = [120.0, 1000.0];

/// Which stickers are drawn in their colours, and from where.
pub(super) struct Shown {
    /// The stickers that are grey, each by its piece's set and label and by its colour.
    grey: Vec<(usize, usize, usize)>,
    is_from_above: bool,
}

impl Shown {
    pub(super) const ALL: Self = Self { grey: Vec::new(), is_from_above: false };

    /// For the `cases` of a goal that sees the solved position as `mask`.
    pub(super) fn of<'a>(
        parts: &Parts,
        mask: &Position,
        mut cases: impl Iterator<Item = &'a Position>,
    ) -> Self {
        let Some(net) = &parts.net else { return Self::ALL };
        let is_on_top =
            |slot: usize| net.by_slot[slot].iter().any(|&it| net.stickers[it].from_above.is_some());
        let is_solved_below = |case: &Position| {
            (0..case.0.len()).all(|slot| is_on_top(slot) || case.0[slot] == parts.solved.0[slot])
        };

        // The slots whose pieces the goal does not tell apart.
        let mut kinds = HashMap::<_, Vec<usize>>::new();
        (0..mask.0.len()).for_each(|slot| {
            kinds.entry((parts.set_number(slot), mask.0[slot].label)).or_default().push(slot)
        });
        let mut grey = Vec::new();
        for ((set, _), homes) in kinds {
            let label = |home: usize| parts.solved.0[home].label();
            let are_identical = homes.iter().all(|&home| label(home) == label(homes[0]));
            for &home in homes.iter().filter(|_| !are_identical) {
                // A piece whose twist matters keeps the one sticker that shows it.
                let faces = net.by_slot[home].iter().map(|&sticker| net.stickers[sticker].face);
                let rank = |&face: &usize| "UDFB".find(net.faces[face].name).unwrap_or(usize::MAX);
                let kept =
                    faces.clone().min_by_key(rank).filter(|_| mask.0[home].twist_count() > 1);
                grey.extend(
                    faces.filter(|&face| Some(face) != kept).map(|face| (set, label(home), face)),
                );
            }
        }
        grey.sort_unstable();
        Self { grey, is_from_above: cases.all(is_solved_below) && (0..mask.0.len()).any(is_on_top) }
    }
}

pub(super) fn figure(parts: &Parts, net: &Net, position: &Position, shown: &Shown) -> Figure {
    let tile = |sticker: &Sticker| {
        let piece = position.0[sticker.slot];
        let look = net.look(parts, sticker.slot, piece);
        let outline = match shown.is_from_above {
            true => sticker.from_above.as_ref()?,
            false => &sticker.outlines[look.map_or(0, |look| look.form)],
        };
        let is_grey = |&face: &usize| {
            shown.grey.binary_search(&(parts.set_number(sticker.slot), piece.label(), face)).is_ok()
        };
        let face = look.map(|look| look.faces[sticker.place]).filter(|face| !is_grey(face));
        let paint = Paint::light(face.map_or(IGNORED, |face| net.faces[face].fill));
        (!outline.is_empty()).then(|| Tile { outline: outline.clone(), paint, text: String::new() })
    };
    let mut tiles = Vec::from_iter(net.stickers.iter().filter_map(tile));
    // The frame holds every form, so that a puzzle that changes shape stays in place.
    let (from, to) = match shown.is_from_above {
        true => bounds(tiles.iter().flat_map(|tile| &tile.outline)),
        false => bounds(net.stickers.iter().flat_map(|sticker| &sticker.outlines).flatten()),
    };
    let width = to.0 - from.0;
    let scale = (DOT * width / net.grain).clamp(WIDTHS[0], WIDTHS[1]) / width;
    for (x, y) in tiles.iter_mut().flat_map(|tile| &mut tile.outline) {
        (*x, *y) = ((*x - from.0) * scale, (*y - from.1) * scale);
    }
    Figure {
        size: (width * scale, (to.1 - from.1) * scale),
        tiles,
        rows: Vec::new(),
        grain: net.grain * scale,
    }
}
