//! Pictures of the graph.

use std::f64::consts::TAU;

use super::{Edge, Graph, GraphSolution};
use quarterturn_core::drawing::svg::{Paint, Palette, Point, Stroke, Svg};

const VERTEX: f64 = 17.0;

/// The room between two edges that join the same colours.
const SPACING: f64 = 24.0;

/// The room above a panel for its title, and below all for the legend.
const TITLE: f64 = 30.0;
const LEGEND_LINE: f64 = 22.0;

/// The strokes of the edges in neither subgraph, and in each. They differ without their colours too.
const STROKES: [Stroke; 3] = [
    Stroke::solid("#9a9a9a", 1.2),
    Stroke::solid("#9a3412", 3.0),
    Stroke { colour: "#0f766e", width: 3.0, is_dashed: true },
];

const SUBGRAPHS: [&str; 2] = ["Bottom and top", "Front and back"];

impl Graph {
    /// A whole SVG document, with a legend. Each edge has its cube's number from 1. If a `solution`
    /// is given, its two subgraphs are drawn heavily, and again in a panel each.
    pub fn svg(&self, solution: Option<&GraphSolution>) -> String {
        let (mut svg, edges): (_, Vec<_>) = (Svg::default(), self.edges().collect());
        let mut panels = vec![("Every pair of opposite faces", edges.clone())];
        for (number, title) in SUBGRAPHS.into_iter().enumerate().filter(|_| solution.is_some()) {
            let own = edges.iter().filter(|edge| subgraph_of(edge, solution) == number + 1);
            panels.push((title, own.copied().collect()));
        }
        let (mut width, height) = (0.0, TITLE + 2.0 * self.reach(&edges));
        for (title, edges) in panels {
            let reach = self.reach(&edges);
            svg.text((width + reach, TITLE / 2.0 + 4.0), 15.0, Paint::PLAIN, title);
            self.draw(&mut svg, (width + reach, (TITLE + height) / 2.0), &edges, solution);
            width += 2.0 * reach;
        }

        svg.disc((36.0, height + 8.0), 8.0, Paint::PLAIN);
        svg.text((36.0, height + 8.0), 10.0, Paint::PLAIN, 1);
        svg.note((64.0, height + 8.0), 12.0, "Cube 1 has these colours on opposite faces");
        let mut line = height + 8.0 + LEGEND_LINE;
        let names = ["Hidden, to the left and right", SUBGRAPHS[0], SUBGRAPHS[1]];
        for (stroke, name) in STROKES.into_iter().zip(names).filter(|_| solution.is_some()) {
            svg.line(&[(18.0, line), (54.0, line)], stroke);
            svg.note((64.0, line), 12.0, name);
            line += LEGEND_LINE;
        }
        svg.finish((width.ceil(), line.ceil()))
    }

    /// The radius of the circle that the colours stand on.
    fn radius(&self) -> f64 {
        f64::max(115.0, 20.0 * self.colours.len() as f64)
    }

    /// How far a picture of `edges` reaches from its centre. Each loop goes round the one before.
    fn reach(&self, edges: &[Edge]) -> f64 {
        let loops = edges.iter().filter(|edge| edge.colours[0] == edge.colours[1]);
        let most = loops.map(|edge| twins(edge, edges) + 1.0).fold(0.0, f64::max);
        self.radius() + 2.0 * VERTEX + SPACING * most
    }

    fn draw(&self, svg: &mut Svg, centre: Point, edges: &[Edge], solution: Option<&GraphSolution>) {
        let (count, radius) = (self.colours.len() as f64, self.radius());
        let at = |colour: char, distance: f64| -> Point {
            let angle = TAU * (self.colours.partition_point(|&c| c < colour) as f64 - 0.5) / count;
            (centre.0 + distance * angle.sin(), centre.1 - distance * angle.cos())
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
                    2.0 * SPACING * (earlier - (twins(edge, edges) - 1.0) / 2.0) / dx.hypot(dy);
                let control = (from.0 + dx / 2.0 - bend * dy, from.1 + dy / 2.0 + bend * dx);
                svg.curve([from, control, to], stroke);
                // The label goes 35% of the way along, since diagonals cross in the middle.
                let along = |from: f64, control: f64, to: f64| {
                    0.65 * 0.65 * from + 2.0 * 0.65 * 0.35 * control + 0.35 * 0.35 * to
                };
                (along(from.0, control.0, to.0), along(from.1, control.1, to.1))
            });
        }
        for (edge, label) in edges.iter().zip(labels) {
            svg.disc(label, 8.0, Paint::PLAIN);
            svg.text(label, 10.0, Paint::PLAIN, edge.cube + 1);
        }
        let palette = Palette::new(self.colours.clone());
        for &colour in &self.colours {
            svg.disc(at(colour, radius), VERTEX, palette.paint(colour));
            svg.text(at(colour, radius), 16.0, palette.paint(colour), colour);
        }
    }

    /// The graph in Graphviz's DOT language, with the subgraphs of `solution` drawn heavily.
    pub fn dot(&self, solution: Option<&GraphSolution>) -> String {
        // Colours are letters and digits, so quoting them is enough.
        let palette = Palette::new(self.colours.clone());
        let vertices = self.colours.iter().map(|&colour| {
            let Paint { fill, ink } = palette.paint(colour);
            format!("  \"{colour}\" [fillcolor=\"{fill}\", fontcolor=\"{ink}\"];\n")
        });
        let edges = self.edges().map(|edge| {
            let ([a, b], cube) = (edge.colours, edge.cube + 1);
            let Stroke { colour, width, is_dashed } = STROKES[subgraph_of(&edge, solution)];
            let dashes = if is_dashed { ", style=dashed" } else { "" };
            let style = format!("color=\"{colour}\", penwidth={width}{dashes}");
            format!("  \"{a}\" -- \"{b}\" [label={cube}, {style}];\n")
        });
        let body: String = vertices.chain(edges).collect();
        format!("graph insanity {{\n  node [shape=circle, style=filled];\n{body}}}\n")
    }
}

fn ends(edge: &Edge) -> [char; 2] {
    let [a, b] = edge.colours;
    [a.min(b), a.max(b)]
}

/// How many of `edges` join the same colours as `edge`.
fn twins(edge: &Edge, edges: &[Edge]) -> f64 {
    edges.iter().filter(|other| ends(other) == ends(edge)).count() as f64
}

/// The number from 1 of the subgraph that has `edge`, or 0 for neither.
fn subgraph_of(edge: &Edge, solution: Option<&GraphSolution>) -> usize {
    let mut subgraphs = solution.iter().flat_map(|solution| &solution.subgraphs);
    subgraphs.position(|edges| edges.contains(edge)).map_or(0, |number| number + 1)
}
