//! Writing SVG pictures.

pub type Point = (f64, f64);

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub colour: &'static str,
    pub width: f64,
    pub is_dashed: bool,
}

impl Stroke {
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, is_dashed: false }
    }
}

pub const INK: &str = "#202020";
const PAPER: &str = "#ffffff";

/// A fill, and an ink that can be read on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub fill: &'static str,
    pub ink: &'static str,
}

impl Paint {
    pub const PLAIN: Self = Self::light(PAPER);

    pub const fn light(fill: &'static str) -> Self {
        Self { fill, ink: INK }
    }

    pub const fn dark(fill: &'static str) -> Self {
        Self { fill, ink: PAPER }
    }
}

const PAINTS: [(char, Paint); 12] = [
    ('r', Paint::dark("#d62828")),
    ('y', Paint::light("#f7d330")),
    ('b', Paint::dark("#1d5fc4")),
    ('g', Paint::dark("#2a9044")),
    ('o', Paint::light("#f79a30")),
    ('p', Paint::dark("#8447b0")),
    ('c', Paint::light("#7fdbe8")),
    ('m', Paint::light("#f29ad0")),
    ('n', Paint::dark("#85582f")),
    ('k', Paint::dark("#303030")),
    ('w', Paint::light("#fafafa")),
    ('.', Paint::light("#d9d9d9")),
];

/// The paint for each colour of a picture. A colour's initial gets that colour, and any other
/// character one that is left over.
#[derive(Debug)]
pub struct Palette(Vec<(char, Paint)>);

impl Palette {
    pub fn new(colours: impl IntoIterator<Item = char>) -> Self {
        let mut colours: Vec<_> = colours.into_iter().map(|c| c.to_ascii_lowercase()).collect();
        colours.sort_unstable();
        colours.dedup();
        let (mut paints, spare): (Vec<_>, Vec<_>) =
            PAINTS.into_iter().partition(|(initial, _)| colours.contains(initial));
        colours.retain(|&colour| PAINTS.iter().all(|&(initial, _)| initial != colour));
        paints.extend(colours.into_iter().zip(spare.iter().map(|&(_, paint)| paint).cycle()));
        Self(paints)
    }

    pub fn paint(&self, colour: char) -> Paint {
        let known = self.0.iter().find(|&&(known, _)| known == colour.to_ascii_lowercase());
        known.map_or(Paint::PLAIN, |&(_, paint)| paint)
    }
}

#[derive(Debug, Default)]
pub struct Svg {
    elements: Vec<String>,
}

impl Svg {
    pub fn polygon(&mut self, corners: &[Point], paint: Paint) {
        let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let (points, fill) = (points.join(" "), paint.fill);
        self.elements.push(format!(r#"<polygon points="{points}" fill="{fill}" stroke="{INK}"/>"#));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, paint: Paint) {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], paint);
    }

    pub fn disc(&mut self, (x, y): Point, radius: f64, paint: Paint) {
        let (circle, fill) = (format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#), paint.fill);
        self.elements.push(format!(r#"<circle {circle} fill="{fill}" stroke="{INK}"/>"#));
    }

    pub fn ring(&mut self, (x, y): Point, radius: f64, stroke: Stroke) {
        self.outline(format!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#), stroke);
    }

    /// A parabola from the first point to the last, drawn towards the second.
    pub fn curve(&mut self, points: [Point; 3], stroke: Stroke) {
        let [from, control, to] = points.map(|(x, y)| format!("{x:.1},{y:.1}"));
        self.outline(format!(r#"path d="M{from} Q{control} {to}""#), stroke);
    }

    /// Straight lines through `points`.
    pub fn line(&mut self, points: &[Point], stroke: Stroke) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.outline(format!(r#"polyline points="{}""#, points.join(" ")), stroke);
    }

    fn outline(&mut self, shape: String, Stroke { colour, width, is_dashed }: Stroke) {
        let dashes = if is_dashed { r#" stroke-dasharray="8 5""# } else { "" };
        let style = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}"{dashes}"#);
        self.elements.push(format!("<{shape} {style}/>"));
    }

    /// `text`, centred on a point, in the ink of `paint`.
    pub fn text(&mut self, centre: Point, size: f64, paint: Paint, text: impl ToString) {
        self.write(centre, size, paint, "", &text.to_string());
    }

    /// `text` on the paper, to the right of a point.
    pub fn note(&mut self, start: Point, size: f64, text: &str) {
        self.write(start, size, Paint::PLAIN, r#" text-anchor="start""#, text);
    }

    /// `text` on the paper, centred on a point and reading upwards.
    pub fn upright_text(&mut self, (x, y): Point, size: f64, text: &str) {
        let turn = format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#);
        self.write((x, y), size, Paint::PLAIN, &turn, text);
    }

    fn write(&mut self, (x, y): Point, size: f64, paint: Paint, attributes: &str, text: &str) {
        let escape = |symbol| match symbol {
            '&' => "&amp;".to_owned(),
            '<' => "&lt;".to_owned(),
            '>' => "&gt;".to_owned(),
            ..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
            _ => symbol.to_string(),
        };
        let text: String = text.chars().map(escape).collect();
        let (y, ink) = (y + 0.35 * size, paint.ink);
        let style = format!(r#"font-size="{size}" fill="{ink}"{attributes}"#);
        self.elements.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{text}</text>"#));
    }

    pub fn finish(self, (width, height): Point) -> String {
        let (size, body) =
            (format!(r#"width="{width}" height="{height}""#), self.elements.join("\n"));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round" style="max-width: 100%; height: auto">
<rect {size} fill="{PAPER}"/>
{body}
</svg>
"#
        )
    }
}
