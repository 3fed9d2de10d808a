//! Laying out the positions of a solution in rows, like a comic strip.

use std::fmt::Display;

use super::svg::{Paint, Point, Svg};

/// The room round a position, and above it for a caption.
pub const MARGIN: f64 = 14.0;
const CAPTION: f64 = 22.0;

/// A row is no wider than this, unless one position is.
const WIDTH: f64 = 1040.0;

/// Cuts `moves` into the runs between one picture and the next, each with the caption of the picture
/// that it leads to. A run is one move, unless that would make more than `most` pictures.
pub fn runs<M: Display>(moves: &[M], most: usize) -> impl Iterator<Item = (String, &[M])> {
    // One picture is the start.
    let run_len = moves.len().div_ceil(most.max(2) - 1).max(1);
    moves.chunks(run_len).enumerate().map(move |(number, run)| {
        let made = number * run_len + run.len();
        (if let [one] = run { format!("{made}: {one}") } else { made.to_string() }, run)
    })
}

/// Writes each caption, and calls `draw` with its position and the top left corner for it. Every
/// position is `size` large. Gives the size of the whole.
pub fn draw<T>(
    svg: &mut Svg,
    frames: &[(String, T)],
    size: Point,
    mut draw: impl FnMut(&mut Svg, Point, &T),
) -> Point {
    let caption = if frames.iter().all(|(text, _)| text.is_empty()) { 0.0 } else { CAPTION };
    let (width, height) = (size.0 + MARGIN, size.1 + MARGIN + caption);
    let columns = ((WIDTH / width) as usize).clamp(1, frames.len());
    for (number, (text, position)) in frames.iter().enumerate() {
        let left = MARGIN + (number % columns) as f64 * width;
        let top = MARGIN + (number / columns) as f64 * height + caption;
        svg.text((left + size.0 / 2.0, top - caption / 2.0), 14.0, Paint::PLAIN, text);
        draw(svg, (left, top), position);
    }
    (MARGIN + columns as f64 * width, MARGIN + frames.len().div_ceil(columns) as f64 * height)
}
