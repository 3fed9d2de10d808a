//! Boards as pictures.

use std::fmt::Display;

use quarterturn_core::{IllegalMove, Puzzle};
use unicode_segmentation::UnicodeSegmentation;

use super::{Arrangement, Board, Graph, GraphPuzzle, LabelledBoard, Labels, Tile};
use crate::grid::{Cell, Direction, Size};
use quarterturn_core::drawing::strip;
use quarterturn_core::drawing::svg::{Paint, Point, Stroke, Svg};

/// The side of a cell of a board that is drawn alone, and in a solution.
const LARGE_CELL: f64 = 56.0;
const SMALL_CELL: f64 = 32.0;

/// The space round a tile.
const SEAM: f64 = 2.0;

/// A solution has as many pictures as hold this many cells, and at least two.
const MOST_CELLS: usize = 1 << 14;

const BOX: Paint = Paint::light("#8a8f98");
const TILE: Paint = Paint::light("#f6e7c1");
const MOVED_TILE: Paint = Paint::dark("#1d5fc4");
const TRACK: Stroke = Stroke::solid(BOX.fill, 5.0);

/// A picture of each position of a solution, on a rectangle or a graph. The tile that has just moved
/// is dark. A very long solution gets a picture for every few moves.
///
/// ```
/// use quarterturn::sliding::{Board, Drawing};
///
/// let board: Board = "1 2 3 / 0 4 6 / 7 5 8".parse()?;
/// let svg = Drawing::solution(&board, board.solve()?.moves())?.svg();
/// assert!(svg.starts_with("<svg") && svg.contains("3: L"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    shape: Shape,
    /// Each position under its caption.
    frames: Vec<(String, Position)>,
}

#[derive(Clone, Debug)]
enum Shape {
    Rectangle(Size),
    Graph(Graph),
}

#[derive(Clone, Debug)]
struct Position {
    /// What is written on the tile in each cell.
    labels: Vec<Option<String>>,
    moved: Option<Cell>,
}

impl Position {
    fn of_board(board: &Board) -> Self {
        let label = |&tile: &Tile| (tile != Tile::BLANK).then(|| tile.0.to_string());
        Self { labels: board.tiles.iter().map(label).collect(), moved: None }
    }

    fn of_labels(labels: &Labels) -> Self {
        Self { labels: labels.iter().map(|label| label.map(str::to_owned)).collect(), moved: None }
    }

    fn paint(&self, cell: usize) -> Paint {
        if self.moved.is_some_and(|moved| moved.index() == cell) { MOVED_TILE } else { TILE }
    }
}

impl Drawing {
    /// `start`, and the board after each of `moves`.
    ///
    /// # Errors
    ///
    /// Names the first move for which there is no tile.
    pub fn solution(start: &Board, moves: &[Direction]) -> Result<Self, IllegalMove<Direction>> {
        let (shape, sources) = (Shape::Rectangle(start.size), start.blank_path(moves)?);
        Ok(Self::new(shape, Position::of_board(start), start.blank, moves, &sources))
    }

    /// `start` on the graph of `puzzle`, and the position after each of `moves`, of which there may
    /// be none. If most cells form a ring in the order of their numbers, it is drawn as a circle.
    ///
    /// ```
    /// use quarterturn::sliding::{Drawing, Graph, GraphPuzzle};
    ///
    /// let puzzle = GraphPuzzle::new(&Graph::chameleon(), &"хамелеон_".parse()?)?;
    /// let svg = Drawing::on_graph(&puzzle, &puzzle.state(puzzle.goal())?, &[])?.svg();
    /// assert_eq!(svg.matches("<circle").count(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names the first move whose cell is not next to the blank.
    pub fn on_graph(
        puzzle: &GraphPuzzle,
        start: &Arrangement,
        moves: &[Cell],
    ) -> Result<Self, IllegalMove<Cell>> {
        puzzle.replay(start, moves.iter().copied())?;
        let position = Position::of_labels(&puzzle.labels(start));
        // The picture does not number its cells, so a move is named after its tile.
        let (mut labels, mut blank, mut names) =
            (position.labels.clone(), start.blank(), Vec::new());
        for &source in moves {
            names.extend(labels[source.index()].clone());
            labels.swap(source.index(), blank.index());
            blank = source;
        }
        Ok(Self::new(Shape::Graph(puzzle.graph().clone()), position, start.blank(), &names, moves))
    }

    /// Each of `moves` slides the tile in the matching one of `sources` into the blank.
    fn new(
        shape: Shape,
        mut position: Position,
        mut blank: Cell,
        moves: &[impl Display],
        sources: &[Cell],
    ) -> Self {
        let first = if moves.is_empty() { "" } else { "start" };
        let (mut frames, mut sources) =
            (vec![(first.to_owned(), position.clone())], sources.iter());
        for (caption, run) in strip::runs(moves, MOST_CELLS / position.labels.len()) {
            for &source in sources.by_ref().take(run.len()) {
                position.labels.swap(source.index(), blank.index());
                (position.moved, blank) = (Some(blank), source);
            }
            frames.push((caption, position.clone()));
        }
        Self { shape, frames }
    }

    /// A whole SVG document.
    pub fn svg(&self) -> String {
        let (mut svg, frames) = (Svg::default(), &self.frames);
        let cell = if frames.len() == 1 { LARGE_CELL } else { SMALL_CELL };
        let whole = match &self.shape {
            &Shape::Rectangle(size) => {
                strip::draw(&mut svg, frames, extent(size, cell), |svg, corner, position| {
                    draw_rectangle(svg, corner, size, cell, position);
                })
            }
            Shape::Graph(graph) => {
                // Neighbours are far enough apart for the track between them to show.
                let centre = |(x, y): Point| ((1.4 * x + 0.5) * cell, (1.4 * y + 0.5) * cell);
                let centres: Vec<_> = graph.layout().into_iter().map(centre).collect();
                let grow = |size: Point, &(x, y): &Point| {
                    (size.0.max((x + cell / 2.0).ceil()), size.1.max((y + cell / 2.0).ceil()))
                };
                let size = centres.iter().fold((0.0, 0.0), grow);
                strip::draw(&mut svg, frames, size, |svg, (left, top), position| {
                    let centres: Vec<_> =
                        centres.iter().map(|(x, y)| (left + x, top + y)).collect();
                    draw_graph(svg, graph, &centres, cell, position);
                })
            }
        };
        svg.finish(whole)
    }
}

impl Board {
    /// A picture of the board, as an SVG document.
    ///
    /// ```
    /// let board: quarterturn::sliding::Board = "1 2 / 0 3".parse()?;
    /// assert_eq!(board.svg().matches("<text").count(), 3);
    /// # Ok::<(), quarterturn::sliding::BoardError>(())
    /// ```
    pub fn svg(&self) -> String {
        draw_alone(self.size, &Position::of_board(self))
    }
}

impl LabelledBoard {
    /// A picture of the board, as an SVG document.
    pub fn svg(&self) -> String {
        draw_alone(self.size(), &Position::of_labels(self.labels()))
    }
}

fn draw_alone(size: Size, position: &Position) -> String {
    let mut svg = Svg::default();
    draw_rectangle(&mut svg, (0.0, 0.0), size, LARGE_CELL, position);
    svg.finish(extent(size, LARGE_CELL))
}

/// The width and height of a box whose cells have the side `cell`.
fn extent(size: Size, cell: f64) -> Point {
    let side = |cells: usize| cells as f64 * cell + 4.0 * SEAM;
    (side(size.width()), side(size.height()))
}

fn draw_rectangle(svg: &mut Svg, (left, top): Point, size: Size, cell: f64, position: &Position) {
    let ((width, height), tile) = (extent(size, cell), cell - 2.0 * SEAM);
    svg.rectangle((left + 0.5, top + 0.5), (width - 1.0, height - 1.0), BOX);
    for (place, label) in size.cells().zip(&position.labels) {
        let Some(label) = label else { continue };
        let ((column, row), paint) = (size.coordinates(place), position.paint(place.index()));
        let [x, y] = [column, row].map(|cells| cells as f64 * cell + 3.0 * SEAM);
        svg.rectangle((left + x, top + y), (tile, tile), paint);
        draw_label(svg, (left + x + tile / 2.0, top + y + tile / 2.0), cell, paint, label);
    }
}

fn draw_graph(svg: &mut Svg, graph: &Graph, centres: &[Point], cell: f64, position: &Position) {
    for ends in graph.edges() {
        svg.line(&ends.map(|end| centres[end.index()]), TRACK);
    }
    for (place, (&centre, label)) in centres.iter().zip(&position.labels).enumerate() {
        let paint = if label.is_some() { position.paint(place) } else { BOX };
        svg.disc(centre, cell / 2.0 - SEAM, paint);
        if let Some(label) = label {
            draw_label(svg, centre, cell, paint, label);
        }
    }
}

/// A long label gets smaller letters, so that it stays on its tile.
fn draw_label(svg: &mut Svg, centre: Point, cell: f64, paint: Paint, label: &str) {
    let letters = label.graphemes(true).count().max(3) as f64;
    svg.text(centre, (1.3 * cell / letters).floor().max(1.0), paint, label);
}
