//! Boards as pictures.

use unicode_segmentation::UnicodeSegmentation;

use super::{Board, LabelledBoard, Tile};
use crate::grid::Size;
use crate::svg::{Paint, Svg};

/// The side of a cell, and the space round a tile.
const CELL: f64 = 56.0;
const SEAM: f64 = 2.0;

const BOX: Paint = Paint::light("#8a8f98");
const TILE: Paint = Paint::light("#f6e7c1");

impl Board {
    /// A picture of the board, as an SVG document.
    ///
    /// ```
    /// let board: quarterturn::sliding::Board = "1 2 / 0 3".parse()?;
    /// assert_eq!(board.svg().matches("<text").count(), 3);
    /// # Ok::<(), quarterturn::sliding::BoardError>(())
    /// ```
    pub fn svg(&self) -> String {
        let label = |&tile: &Tile| (tile != Tile::BLANK).then(|| tile.0.to_string());
        draw(self.size, self.tiles.iter().map(label))
    }
}

impl LabelledBoard {
    /// A picture of the board, as an SVG document.
    pub fn svg(&self) -> String {
        draw(self.size(), self.labels().iter())
    }
}

fn draw(size: Size, labels: impl Iterator<Item = Option<impl AsRef<str>>>) -> String {
    let (mut svg, side) = (Svg::default(), |cells: usize| cells as f64 * CELL + 4.0 * SEAM);
    let (width, height) = (side(size.width()), side(size.height()));
    svg.rectangle((0.5, 0.5), (width - 1.0, height - 1.0), BOX);
    for (cell, label) in size.cells().zip(labels) {
        let Some(label) = label else { continue };
        let ((column, row), label) = (size.coordinates(cell), label.as_ref());
        let (x, y, tile) = (side(column) - SEAM, side(row) - SEAM, CELL - 2.0 * SEAM);
        let letters = label.graphemes(true).count().max(3) as f64;
        svg.rectangle((x, y), (tile, tile), TILE);
        svg.text((x + tile / 2.0, y + tile / 2.0), (72.0 / letters).floor().max(1.0), TILE, label);
    }
    svg.finish((width, height))
}
