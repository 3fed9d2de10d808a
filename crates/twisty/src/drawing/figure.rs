//! One position, as coloured polygons.

use quarterturn_core::drawing::svg::{Paint, Point, Svg};

use crate::definition::Outline;

pub(super) const TEXT: f64 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    /// It begins at the origin.
    pub(super) size: Point,
    pub(super) tiles: Vec<Tile>,
    /// Each row of a diagram. A net has none.
    pub(super) rows: Vec<Row>,
    /// The size of a dot, at which every tile of a net can be made out.
    pub(super) grain: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) outline: Outline,
    pub(super) paint: Paint,
    pub(super) text: String,
}

/// Some tiles side by side, after a heading that may be empty.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) heading: String,
    /// How far down the heading is.
    pub(super) middle: f64,
    pub(super) tiles: std::ops::Range<usize>,
}

/// The top left and the bottom right corner of the box round `points`.
pub(super) fn bounds<'a>(points: impl IntoIterator<Item = &'a Point>) -> (Point, Point) {
    let wider = |(from, to): (Point, Point), &(x, y): &Point| {
        ((from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y)))
    };
    points.into_iter().fold(((f64::MAX, f64::MAX), (f64::MIN, f64::MIN)), wider)
}

impl Figure {
    pub(super) fn draw(&self, svg: &mut Svg, (left, top): Point) {
        for Tile { outline, paint, text } in &self.tiles {
            svg.polygon(&Vec::from_iter(outline.iter().map(|(x, y)| (left + x, top + y))), *paint);
            if !text.is_empty() {
                let (from, to) = bounds(outline);
                svg.text(
                    (left + (from.0 + to.0) / 2.0, top + (from.1 + to.1) / 2.0),
                    TEXT,
                    *paint,
                    text,
                );
            }
        }
        for row in self.rows.iter().filter(|row| !row.heading.is_empty()) {
            svg.note((left, top + row.middle), TEXT, &row.heading);
        }
    }
}
