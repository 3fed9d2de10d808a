//! Where to draw the cells of a graph.

use std::f64::consts::{PI, TAU};

use super::Graph;
use crate::grid::Cell;
use quarterturn_core::drawing::svg::Point;

/// How often each cell is moved to its best place.
const ROUNDS: usize = 100;

/// The most that a picture is enlarged to keep its cells apart.
const MOST_ZOOM: f64 = 3.0;

impl Graph {
    /// A place for each cell, with no coordinate below 0, and with the nearest two about 1 apart.
    ///
    /// The cells begin on a circle. Then each in turn goes to where its distances on the paper best
    /// match those in the graph, which is known as stress majorisation. A ring stays on the circle.
    pub(in crate::sliding) fn layout(&self) -> Vec<Point> {
        let (count, ring) = (self.cell_count(), self.ring_len());
        let sides = ring.unwrap_or(count).max(2) as f64;
        let on_circle = |cell: usize| {
            let radius = if ring.is_none_or(|ring| cell < ring) { 0.5 } else { 0.25 };
            let (radius, angle) = (radius / (PI / sides).sin(), TAU * cell as f64 / sides);
            (radius * angle.sin(), -radius * angle.cos())
        };
        let mut places: Vec<Point> = (0..count).map(on_circle).collect();
        // Parts that are not joined are drawn a little way apart.
        let apart = count.isqrt() as u16 + 1;
        let steps = |way: Option<(u16, Cell)>| way.map_or(apart, |(steps, _)| steps);
        let steps_from = |cell| Vec::from_iter(self.ways_to(cell).into_iter().map(steps));
        let steps: Vec<_> = self.cells().map(steps_from).collect();
        for cell in (0..ROUNDS).flat_map(|_| ring.unwrap_or(0)..count) {
            places[cell] = best_place(places[cell], &places, &steps[cell]);
        }

        let length = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let nearest = pairs.map(|(a, b)| length(places[a], places[b])).fold(1.0, f64::min);
        let zoom = nearest.recip().min(MOST_ZOOM);
        let least = |least: Point, place: &Point| (least.0.min(place.0), least.1.min(place.1));
        let (left, top) = places.iter().fold((f64::MAX, f64::MAX), least);
        places.iter().map(|(x, y)| ((x - left) * zoom, (y - top) * zoom)).collect()
    }

    /// How many of the first cells form a ring in order, if over half of all the cells do.
    fn ring_len(&self) -> Option<usize> {
        let are_joined = |a: usize, b: usize| {
            self.neighbours(Cell::new(a as u32)).contains(&Cell::new(b as u32))
        };
        let path = (1..self.cell_count()).take_while(|&cell| are_joined(cell - 1, cell));
        let closing = path.filter(|&last| last > 1 && are_joined(last, 0));
        closing.map(|last| last + 1).find(|&len| 2 * len > self.cell_count())
    }
}

/// The mean of where each other cell would like the one at `own` to be. Near ones count most.
fn best_place(own: Point, places: &[Point], steps: &[u16]) -> Point {
    let (mut sum, mut weights) = ((0.0, 0.0), 0.0);
    for (other, &steps) in places.iter().zip(steps).filter(|&(_, &steps)| steps > 0) {
        let wanted = f64::from(steps);
        let (right, down) = (own.0 - other.0, own.1 - other.1);
        let (stretch, weight) = (wanted / right.hypot(down).max(1e-9), (wanted * wanted).recip());
        sum.0 += weight * (other.0 + stretch * right);
        sum.1 += weight * (other.1 + stretch * down);
        weights += weight;
    }
    if weights > 0.0 { (sum.0 / weights, sum.1 / weights) } else { own }
}
