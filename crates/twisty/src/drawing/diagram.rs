//! A position of a puzzle that has no net, as a row of boxes for each set.

use std::collections::HashMap;

use quarterturn_core::drawing::svg::{Paint, Palette};

use super::figure::{Figure, Row, TEXT, Tile};
use crate::Position;
use crate::definition::Parts;

const MISPLACED: Paint = Paint::light("#f9c58d");
const TWISTED: Paint = Paint::light("#fbeea0");

const BOXES_IN_A_ROW: usize = 12;
const HEIGHT: f64 = 24.0;
const GAP: f64 = 8.0;

/// Names are cut to this many letters.
const LONGEST: usize = 16;

fn width_of<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| text.chars().count()).fold(0, usize::max) as f64 * 0.72 * TEXT + GAP
}

fn cut(name: &str) -> String {
    name.chars().take(LONGEST).collect()
}

/// What each slot's box says, and its paint. A piece goes by its colour, its name or its number.
fn boxes(parts: &Parts, position: &Position) -> Vec<(String, Paint)> {
    let initial = |colour: &String| colour.chars().next().unwrap_or('.');
    let palette = Palette::new(parts.palette.iter().map(initial));
    let kind = |position: &Position, slot: usize| (parts.set_number(slot), position.0[slot].label);
    let homes: HashMap<_, _> =
        (0..position.0.len()).rev().map(|slot| (kind(&parts.solved, slot), slot)).collect();
    let content = |slot: usize| {
        let (piece, solved) = (position.0[slot], parts.solved.0[slot]);
        if let Some(colour) = parts.palette.get(piece.label()) {
            return (cut(colour), palette.paint(initial(colour)));
        }
        let name = homes.get(&kind(position, slot)).and_then(|&home| parts.names.get(home));
        let name = name.map_or_else(|| (piece.label() + 1).to_string(), |name| cut(name));
        let twist = if piece.twist == 0 { String::new() } else { format!("+{}", piece.twist) };
        let paint = match (piece.label == solved.label, piece.twist == solved.twist) {
            (false, _) => MISPLACED,
            (true, false) => TWISTED,
            (true, true) => Paint::PLAIN,
        };
        (name + &twist, paint)
    };
    (0..position.0.len()).map(content).collect()
}

pub(super) fn figure(parts: &Parts, position: &Position) -> Figure {
    // Every position of a puzzle gets boxes of one size.
    let has_twists = parts.sets.iter().any(|set| set.twists > 1);
    let solved = boxes(parts, &parts.solved);
    let width =
        width_of(solved.iter().map(|(text, _)| text)) + if has_twists { 1.5 * TEXT } else { 0.0 };
    let headings = Vec::from_iter(parts.sets.iter().map(|set| cut(&set.name)));
    let (width, left) = (width.max(HEIGHT), width_of(headings.iter()));

    let (mut figure, mut top, boxes) = (Figure::default(), 0.0, boxes(parts, position));
    for (set, mut heading) in parts.sets.iter().zip(headings) {
        for row in boxes[set.slots.clone()].chunks(BOXES_IN_A_ROW) {
            let first = figure.tiles.len();
            for (column, (text, paint)) in row.iter().cloned().enumerate() {
                let (x, bottom) = (left + column as f64 * width, top + HEIGHT);
                let outline = vec![(x, top), (x + width, top), (x + width, bottom), (x, bottom)];
                figure.tiles.push(Tile { outline, paint, text });
                figure.size = (figure.size.0.max(x + width), bottom);
            }
            let (heading, tiles) = (std::mem::take(&mut heading), first..figure.tiles.len());
            figure.rows.push(Row { heading, middle: top + HEIGHT / 2.0, tiles });
            top += HEIGHT;
        }
        top += GAP;
    }
    figure
}
