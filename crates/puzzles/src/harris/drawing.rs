//! Pictures of trays and solutions.

use std::fmt;

use quarterturn_core::IllegalMove;

use super::{Cube, Step, Tray};
use crate::cube::Face;
use quarterturn_core::drawing::strip::{self, MARGIN};
use quarterturn_core::drawing::svg::{INK, Paint, Palette, Point, Stroke, Svg};

/// In the SVG: a cell's side, the width of a cube's side face, and the side of its bottom face.
const CELL: f64 = 52.0;
const RIM: f64 = 11.0;
const BOTTOM: f64 = 10.0;

/// The frame round a cube that has just moved.
const MOVED: Stroke = Stroke::solid(INK, 5.0);

/// The height of a line of the key.
const KEY_LINE: f64 = 18.0;

/// As text, the trays in a row are about this many cells wide.
const TEXT_CELLS: usize = 12;

/// A tray, or each tray of a solution, seen from above. It prints as text, and has an
/// [`svg`](Self::svg).
///
/// A cube shows its top in the middle of its four sides, and its bottom at the lower right. In the
/// SVG a key says so, and the cubes that have just moved have a heavy frame.
///
/// ```
/// use quarterturn::harris::{Drawing, Operator, Tray};
///
/// let drawing = Drawing::solution(&Tray::solved(), &[Operator::A, Operator::C])?;
/// assert!(drawing.to_string().contains("2: c") && drawing.svg().starts_with("<svg"));
/// # Ok::<(), quarterturn::IllegalMove<Operator>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    start: Tray,
    /// Each tray under its caption.
    frames: Vec<(String, Tray)>,
}

impl Drawing {
    /// The most trays drawn. A longer solution gets a tray for every few steps.
    pub const MAX_TRAYS: usize = 1024;

    /// One tray.
    pub fn tray(tray: &Tray) -> Self {
        Self { start: *tray, frames: vec![(String::new(), *tray)] }
    }

    /// `start`, and the tray after each of `steps`.
    ///
    /// # Errors
    ///
    /// Names the first step that cannot be made.
    pub fn solution<S: Step>(start: &Tray, steps: &[S]) -> Result<Self, IllegalMove<S>> {
        start.after(steps)?;
        let (mut frames, mut tray) = (vec![("start".to_owned(), *start)], *start);
        for (caption, run) in strip::runs(steps, Self::MAX_TRAYS) {
            tray = tray.after(run)?;
            frames.push((caption, tray));
        }
        Ok(Self { start: *start, frames })
    }

    /// A whole SVG document. The letters `R`, `G`, `B`, `Y`, `O`, `C`, `K` and `W` get their usual
    /// colours, and each face is labelled too.
    pub fn svg(&self) -> String {
        let (size, mut svg) = (self.start.size(), Svg::default());
        let palette = Palette::new(self.start.cubes().flat_map(|(_, cube)| cube.colours));
        let extent = (size.width() as f64 * CELL, size.height() as f64 * CELL);
        let mut before = self.start;
        let draw_tray = |svg: &mut Svg, (left, top): Point, tray: &Tray| {
            svg.rectangle((left, top), extent, Paint::PLAIN);
            for (cell, cube) in tray.cubes() {
                let (column, row) = size.coordinates(cell);
                let corner = (left + column as f64 * CELL, top + row as f64 * CELL);
                if before.cells()[cell.index()] != Some(cube) {
                    draw_frame(svg, corner, CELL);
                }
                draw_cube(svg, (corner.0 + CELL / 2.0, corner.1 + CELL / 2.0), cube, &palette);
            }
            before = *tray;
        };
        let (width, height) = strip::draw(&mut svg, &self.frames, extent, draw_tray);
        let height = draw_key(&mut svg, height, self.frames.len() > 1);
        svg.finish((width.max(3.0 * CELL + 2.0 * MARGIN), height))
    }
}

/// Marks the square of `side` that has this top left corner.
fn draw_frame(svg: &mut Svg, (x, y): Point, side: f64) {
    let (near, far) = (1.5, side - 1.5);
    let corners = [(near, near), (far, near), (far, far), (near, far), (near, near), (far, near)];
    svg.line(&corners.map(|(right, down)| (x + right, y + down)), MOVED);
}

/// Draws the key from `top` down, and gives where it ends.
fn draw_key(svg: &mut Svg, top: f64, has_moves: bool) -> f64 {
    const SIDE: f64 = 14.0;
    const SMALL: f64 = 6.0;
    let text = |line: f64| (MARGIN + SIDE + 8.0, top + line * KEY_LINE + SIDE / 2.0);
    svg.rectangle((MARGIN, top), (SIDE, SIDE), Paint::PLAIN);
    let corner = (MARGIN + SIDE - SMALL, top + SIDE - SMALL);
    svg.rectangle(corner, (SMALL, SMALL), Paint::dark(INK));
    svg.note(text(0.0), 11.0, "the bottom face");
    if has_moves {
        draw_frame(svg, (MARGIN, top + KEY_LINE), SIDE);
        svg.note(text(1.0), 11.0, "has just moved");
    }
    top + KEY_LINE * if has_moves { 2.0 } else { 1.0 } + MARGIN / 2.0
}

fn draw_cube(svg: &mut Svg, (x, y): Point, cube: Cube, palette: &Palette) {
    let (outer, paint) = (CELL / 2.0 - 3.0, |face| palette.paint(cube.colour(face)));
    let inner = outer - RIM;
    let sides = [
        (Face::Back, 0.0, -1.0),
        (Face::Front, 0.0, 1.0),
        (Face::Left, -1.0, 0.0),
        (Face::Right, 1.0, 0.0),
    ];
    for (face, dx, dy) in sides {
        let at = |out: f64, along: f64| (x + dx * out + dy * along, y + dy * out + dx * along);
        let corners = [at(inner, -inner), at(inner, inner), at(outer, outer), at(outer, -outer)];
        svg.polygon(&corners, paint(face));
        svg.text(at(inner + RIM / 2.0, 0.0), 8.0, paint(face), cube.colour(face));
    }
    svg.rectangle((x - inner, y - inner), (2.0 * inner, 2.0 * inner), paint(Face::Top));
    let number = cube.number().map(|number| number.to_string()).unwrap_or_default();
    let label = format!("{number}{}", cube.colour(Face::Top));
    svg.text((x - 2.0, y - 4.5), 12.0, paint(Face::Top), label);
    let (left, top) = (x + inner - BOTTOM, y + inner - BOTTOM);
    svg.rectangle((left, top), (BOTTOM, BOTTOM), paint(Face::Bottom));
    let centre = (left + BOTTOM / 2.0, top + BOTTOM / 2.0);
    svg.text(centre, 8.0, paint(Face::Bottom), cube.colour(Face::Bottom));
}

/// A caption, and three lines for each row of cubes.
fn lines(caption: &str, tray: &Tray) -> Vec<String> {
    let cube = |cube: &Option<Cube>| {
        let Some(cube) = cube else { return [(); 3].map(|()| " ".repeat(5)) };
        let ([d, f, u, b, l, r], number) = (cube.colours, cube.number().map(|n| n.to_string()));
        [
            format!("{:2}{b}  ", number.unwrap_or_default()),
            format!("{l} {u} {r}"),
            format!("  {f} {d}"),
        ]
    };
    let width = tray.size().width();
    let rule = format!("+{}", "-----+".repeat(width));
    let mut lines = vec![format!("{caption:0$}", rule.len()), rule.clone()];
    for row in tray.cells().chunks(width) {
        let line = |line: usize| row.iter().map(|cell| format!("{}|", cube(cell)[line])).collect();
        lines.extend((0..3).map(line).map(|line: String| format!("|{line}")).chain([rule.clone()]));
    }
    lines
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        for row in self.frames.chunks(TEXT_CELLS / self.start.size().width()) {
            let frames: Vec<_> = row.iter().map(|(caption, tray)| lines(caption, tray)).collect();
            let line = |line: usize| {
                frames.iter().map(|frame| &*frame[line]).collect::<Vec<_>>().join(" ")
            };
            text.extend((0..frames[0].len()).map(line).map(|line| line.trim_end().to_owned()));
        }
        f.write_str(text.join("\n").trim_start())
    }
}
