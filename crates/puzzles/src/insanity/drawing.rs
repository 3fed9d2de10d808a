//! Pictures of the cubes.

use super::Insanity;
use crate::cube::Face;
use quarterturn_core::drawing::svg::{Paint, Palette, Point, Svg};

/// A face's side, and how far the back of a tower is shifted.
const SIDE: f64 = 36.0;
const DEPTH: f64 = 18.0;
const MARGIN: f64 = 16.0;

const NETS_PER_ROW: usize = 6;

fn square(svg: &mut Svg, (x, y): Point, colour: char, palette: &Palette) {
    svg.rectangle((x, y), (SIDE, SIDE), palette.paint(colour));
    svg.text((x + SIDE / 2.0, y + SIDE / 2.0), 15.0, palette.paint(colour), colour);
}

impl Insanity {
    /// A whole SVG document with each cube unfolded: back, top, front and bottom in a column, and
    /// left and right beside the front.
    ///
    /// ```
    /// let nets = quarterturn::insanity::Insanity::article().nets_svg();
    /// assert_eq!(nets.matches("<polygon").count(), 24);
    /// ```
    pub fn nets_svg(&self) -> String {
        const PLACES: [Point; 6] =
            [(1.0, 3.0), (1.0, 2.0), (1.0, 1.0), (1.0, 0.0), (0.0, 2.0), (2.0, 2.0)];
        let (mut svg, palette) = (Svg::default(), Palette::new(self.colours().iter().copied()));
        let (count, net) = (self.cubes().len(), (3.0 * SIDE + MARGIN, 4.0 * SIDE + MARGIN));
        for (number, cube) in self.cubes().iter().enumerate() {
            let left = MARGIN + (number % NETS_PER_ROW) as f64 * net.0;
            let top = MARGIN + (number / NETS_PER_ROW) as f64 * net.1;
            svg.text((left + SIDE / 2.0, top + SIDE / 2.0), 14.0, Paint::PLAIN, number + 1);
            for (&colour, (column, row)) in cube.0.iter().zip(PLACES) {
                square(&mut svg, (left + column * SIDE, top + row * SIDE), colour, &palette);
            }
        }
        let (columns, rows) = (count.min(NETS_PER_ROW), count.div_ceil(NETS_PER_ROW));
        svg.finish((MARGIN + columns as f64 * net.0, MARGIN + rows as f64 * net.1))
    }

    /// A whole SVG document with the row of cubes as they lie, and its four long sides unrolled.
    pub fn tower_svg(&self) -> String {
        let (mut svg, palette) = (Svg::default(), Palette::new(self.colours().iter().copied()));
        let (left, front) = (2.0 * SIDE, MARGIN + DEPTH);
        let sides = [
            (Face::Back, "back"),
            (Face::Top, "top"),
            (Face::Front, "front"),
            (Face::Bottom, "bottom"),
        ];
        let row = |number: usize| front + MARGIN + (number + 1) as f64 * SIDE;
        for (number, cube) in self.cubes().iter().enumerate() {
            let (x, paint) = (left + number as f64 * SIDE, |face| palette.paint(cube.colour(face)));
            let [near, far] = [(x + SIDE, front), (x + SIDE + DEPTH, MARGIN)];
            svg.polygon(&[(x, front), near, far, (x + DEPTH, MARGIN)], paint(Face::Top));
            if number + 1 == self.cubes().len() {
                svg.polygon(
                    &[near, far, (far.0, far.1 + SIDE), (near.0, near.1 + SIDE)],
                    paint(Face::Right),
                );
            }
            square(&mut svg, (x, front), cube.colour(Face::Front), &palette);
            for (side, (face, _)) in sides.into_iter().enumerate() {
                square(&mut svg, (x, row(side)), cube.colour(face), &palette);
            }
        }
        for (side, (_, name)) in sides.into_iter().enumerate() {
            svg.text((SIDE, row(side) + SIDE / 2.0), 13.0, Paint::PLAIN, name);
        }
        svg.finish((left + self.cubes().len() as f64 * SIDE + DEPTH + MARGIN, row(4) + MARGIN))
    }
}
