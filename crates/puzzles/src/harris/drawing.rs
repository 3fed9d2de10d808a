//! Pictures of trays and solutions.

use std::fmt;

use quarterturn_core::IllegalMove;

use super::{Cube, Step, Tray};
use crate::cube::Face;
use crate::svg::{Paint, Palette, Point, Svg};

/// In the SVG: a cell's side, the width of a cube's side face, and the room around a tray.
const CELL: f64 = 52.0;
const RIM: f64 = 11.0;
const MARGIN: f64 = 14.0;
const CAPTION: f64 = 22.0;

/// The trays in a row are about this many cells wide, in the SVG and as text.
const SVG_CELLS: usize = 18;
const TEXT_CELLS: usize = 12;

/// A tray, or each tray of a solution, seen from above. It prints as text, and has an
/// [`svg`](Self::svg).
///
/// A cube shows its top in the middle of its four sides, and its bottom at the lower right.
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
        let (mut frames, mut made) = (vec![("start".to_owned(), *start)], 0);
        for run in steps.chunks(steps.len().div_ceil(Self::MAX_TRAYS - 1).max(1)) {
            made += run.len();
            let caption =
                if let [step] = run { format!("{made}: {step}") } else { made.to_string() };
            frames.push((caption, frames[frames.len() - 1].1.after(run)?));
        }
        Ok(Self { start: *start, frames })
    }

    /// A whole SVG document. The letters `R`, `G`, `B`, `Y`, `O`, `C`, `K` and `W` get their usual
    /// colours, and each face is labelled too.
    pub fn svg(&self) -> String {
        let (size, mut svg) = (self.start.size(), Svg::default());
        let palette = Palette::new(self.start.cubes().flat_map(|(_, cube)| cube.colours));
        let tray = (size.width() as f64 * CELL, size.height() as f64 * CELL);
        let caption = if self.frames[0].0.is_empty() { 0.0 } else { CAPTION };
        let frame = (tray.0 + MARGIN, tray.1 + MARGIN + caption);
        let columns = self.frames.len().min(SVG_CELLS / size.width());
        for (number, (text, cubes)) in self.frames.iter().enumerate() {
            let left = MARGIN + (number % columns) as f64 * frame.0;
            let top = MARGIN + (number / columns) as f64 * frame.1 + caption;
            svg.text((left + tray.0 / 2.0, top - caption / 2.0), 14.0, Paint::PLAIN, text);
            svg.rectangle((left, top), tray, Paint::PLAIN);
            for (cell, cube) in cubes.cubes() {
                let (column, row) = size.coordinates(cell);
                let centre = (left + (column as f64 + 0.5) * CELL, top + (row as f64 + 0.5) * CELL);
                draw_cube(&mut svg, centre, cube, &palette);
            }
        }
        let rows = self.frames.len().div_ceil(columns);
        svg.finish((MARGIN + columns as f64 * frame.0, MARGIN + rows as f64 * frame.1))
    }
}

fn draw_cube(svg: &mut Svg, (x, y): Point, cube: Cube, palette: &Palette) {
    let (outer, paint) = (CELL / 2.0 - 2.0, |face| palette.paint(cube.colour(face)));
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
    svg.text((x, y - 2.0), 13.0, paint(Face::Top), format!("{number}{}", cube.colour(Face::Top)));
    svg.rectangle((x + inner - 7.0, y + inner - 7.0), (7.0, 7.0), paint(Face::Bottom));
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
