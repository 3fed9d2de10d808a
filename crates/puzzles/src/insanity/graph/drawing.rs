//! Pictures of the graph.

use std::f64::consts::TAU;

use super::{Edge, Graph, GraphSolution};
use crate::svg::{Paint, Palette, Point, Stroke, Svg};

const VERTEX: f64 = 17.0;

/// The room between two edges that join the same colours.
const SPACING: f64 = 24.0;

/// The strokes of the edges in neither subgraph, and in each.
const STROKES: [Stroke; 3] = [("#9a9a9a", 1.2), ("#c2410c", 3.0), ("#0f766e", 3.0)];

impl Graph {
    /// A whole SVG document. Each edge has its cube's number from 1, and the two subgraphs of
    /// `solution`, if one is given, are drawn heavily in two colours.
    pub fn svg(&self, solution: Option<&GraphSolution>) -> String {
        let (count, palette) = (self.colours.len() as f64, Palette::new(self.colours.clone()));
        let (radius, mut svg) = (130f64.max(20.0 * count), Svg::default());
        let edges: Vec<_> = self.edges().collect();
        let ends = |edge: &Edge| {
            [edge.colours[0].min(edge.colours[1]), edge.colours[0].max(edge.colours[1])]
        };
        let twins = |of: &Edge, edges: &[Edge]| {
            edges.iter().filter(|edge| ends(edge) == ends(of)).count() as f64
        };
        let loops = edges.iter().filter(|e| e.colours[0] == e.colours[1]).map(|e| twins(e, &edges));
        let half = radius
            + 2.0 * VERTEX
            + SPACING * loops.fold(0.0, |most, loops| f64::max(most, loops + 1.0));
        let at = |colour: char, distance: f64| -> Point {
            let angle = TAU * (self.colours.partition_point(|&c| c < colour) as f64 - 0.5) / count;
            (half + distance * angle.sin(), half - distance * angle.cos())
        };
        let mut labels = Vec::new();
        for (number, edge) in edges.iter().enumerate() {
            let ([a, b], earlier) = (ends(edge), twins(edge, &edges[..number]));
            let stroke = STROKES[subgraph_of(edge, solution)];
            labels.push(if a == b {
                let size = VERTEX + SPACING / 2.0 * (earlier + 0.5);
                svg.ring(at(a, radius + size), size, stroke);
                at(a, radius + 2.0 * size)
            } else {
                let (from, to) = (at(a, radius), at(b, radius));
                let (dx, dy) = (to.0 - from.0, to.1 - from.1);
                let bend =
                    2.0 * SPACING * (earlier - (twins(edge, &edges) - 1.0) / 2.0) / dx.hypot(dy);
                let control = (from.0 + dx / 2.0 - bend * dy, from.1 + dy / 2.0 + bend * dx);
                svg.curve([from, control, to], stroke);
                // Off the middle, where diagonals cross.
                let along = |from: f64, control: f64, to: f64| {
                    0.4225 * from + 0.455 * control + 0.1225 * to
                };
                (along(from.0, control.0, to.0), along(from.1, control.1, to.1))
            });
        }
        for (edge, label) in edges.iter().zip(labels) {
            svg.disc(label, 8.0, Paint::PLAIN);
            svg.text(label, 10.0, Paint::PLAIN, edge.cube + 1);
        }
        for &colour in &self.colours {
            svg.disc(at(colour, radius), VERTEX, palette.paint(colour));
            svg.text(at(colour, radius), 16.0, palette.paint(colour), colour);
        }
        svg.finish((2.0 * half, 2.0 * half))
    }

    /// The same in Graphviz's DOT language.
    pub fn dot(&self, solution: Option<&GraphSolution>) -> String {
        // Colours are letters and digits, so quoting them is enough.
        let palette = Palette::new(self.colours.clone());
        let vertices = self.colours.iter().map(|&colour| {
            let Paint { fill, ink } = palette.paint(colour);
            format!("  \"{colour}\" [fillcolor=\"{fill}\", fontcolor=\"{ink}\"];\n")
        });
        let edges = self.edges().map(|edge| {
            let ([a, b], (colour, width)) = (edge.colours, STROKES[subgraph_of(&edge, solution)]);
            format!(
                "  \"{a}\" -- \"{b}\" [label={}, color=\"{colour}\", penwidth={width}];\n",
                edge.cube + 1
            )
        });
        let body: String = vertices.chain(edges).collect();
        format!("graph insanity {{\n  node [shape=circle, style=filled];\n{body}}}\n")
    }
}

/// 0 for neither.
fn subgraph_of(edge: &Edge, solution: Option<&GraphSolution>) -> usize {
    let mut subgraphs = solution.iter().flat_map(|solution| &solution.subgraphs);
    subgraphs.position(|edges| edges.contains(edge)).map_or(0, |number| number + 1)
}
