//! A figure as lines of text with ANSI colours.

use quarterturn_core::drawing::svg::Point;

use super::figure::{Figure, Row, Tile, bounds};

const RESET: &str = "\x1b[0m";
const INK: u8 = 38;
const PAPER: u8 = 48;

/// The code that sets the ink or the paper to a colour such as `#1d5fc4`.
fn set(layer: u8, colour: &str) -> String {
    let [_, red, green, blue] =
        u32::from_str_radix(&colour[1..], 16).expect("it is a colour").to_be_bytes();
    format!("\x1b[{layer};2;{red};{green};{blue}m")
}

/// `text` without what a terminal would obey. That includes the marks that reverse the direction of text.
pub(super) fn plain(text: &str) -> String {
    let is_obeyed =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_obeyed, "\u{fffd}")
}

pub(super) fn lines(figure: &Figure) -> Vec<String> {
    if figure.rows.is_empty() { in_dots(figure) } else { in_words(figure) }
}

fn in_words(figure: &Figure) -> Vec<String> {
    let margin = figure.rows.iter().map(|row| row.heading.chars().count()).fold(0, usize::max);
    let width = figure.tiles.iter().map(|tile| tile.text.chars().count()).fold(0, usize::max);
    let word = |Tile { paint, text, .. }: &Tile| {
        format!("{}{} {:^width$} ", set(PAPER, paint.fill), set(INK, paint.ink), plain(text))
    };
    let line = |row: &Row| {
        let words: String = figure.tiles[row.tiles.clone()].iter().map(word).collect();
        format!("{:margin$} {words}{RESET}", plain(&row.heading))
    };
    figure.rows.iter().map(line).collect()
}

/// Whether `point` is on the same side of every edge of a convex `outline`.
fn is_inside((x, y): Point, outline: &[Point]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let sides =
        edges.map(|(from, to)| (to.0 - from.0) * (y - from.1) - (to.1 - from.1) * (x - from.0));
    sides.clone().all(|side| side >= 0.0) || sides.clone().all(|side| side <= 0.0)
}

/// A letter is two square dots, one above the other.
fn in_dots(figure: &Figure) -> Vec<String> {
    let dot = |length: f64| (length / figure.grain).round() as usize;
    let (width, height) = (dot(figure.size.0), dot(figure.size.1).next_multiple_of(2));
    // The number of the tile under each dot, with a spare row and column.
    let mut dots = vec![vec![None; width + 1]; height + 1];
    for (number, Tile { outline, .. }) in figure.tiles.iter().enumerate() {
        let (from, to) = bounds(outline);
        for (y, x) in
            (dot(from.1)..dot(to.1)).flat_map(|y| (dot(from.0)..dot(to.0)).map(move |x| (y, x)))
        {
            if is_inside(
                ((x as f64 + 0.5) * figure.grain, (y as f64 + 0.5) * figure.grain),
                outline,
            ) {
                dots[y][x] = Some(number);
            }
        }
    }
    // A tile's last dots are left blank, which parts it from the next.
    let colour = |x: usize, y: usize| {
        let is_own = |other: Option<usize>| other == dots[y][x];
        let tile = dots[y][x].filter(|_| is_own(dots[y][x + 1]) && is_own(dots[y + 1][x]));
        tile.map(|tile| figure.tiles[tile].paint.fill)
    };
    let letter = |x, y| match (colour(x, y), colour(x, y + 1)) {
        (None, None) => " ".to_owned(),
        (Some(above), None) => format!("{}▀{RESET}", set(INK, above)),
        (None, Some(below)) => format!("{}▄{RESET}", set(INK, below)),
        (Some(above), Some(below)) => format!("{}{}▀{RESET}", set(INK, above), set(PAPER, below)),
    };
    let line = |y| (0..width).map(|x| letter(x, y)).collect::<String>().trim_end().to_owned();
    (0..height).step_by(2).map(line).collect()
}
