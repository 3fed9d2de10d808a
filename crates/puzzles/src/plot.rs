//! A bar chart of the number of positions at each distance.

use quarterturn_search::Layers;

use quarterturn_core::drawing::svg::{INK, Paint, Stroke, Svg};

/// The area that the bars stand in, and the room round it for the axes' labels.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 240.0;
const LEFT: f64 = 72.0;
const TOP: f64 = 44.0;
const RIGHT: f64 = 20.0;
const BELOW: f64 = 50.0;

/// The axis begins this many powers of ten below 1, so that a single position has a bar.
const FOOT: f64 = 0.3;

/// With more layers than this, a bar is the highest of several.
const MOST_BARS: usize = 560;

const BAR: &str = "#7fa6cf";
const LAST_BAR: &str = "#9a1b1b";
const RULE: Stroke = Stroke::solid("#dddddd", 1.0);
const AXIS: Stroke = Stroke::solid(INK, 1.0);

/// A bar chart of [`Layers`] on a logarithmic scale, with the greatest distance marked.
///
/// ```
/// use quarterturn::search::Enumeration;
/// use quarterturn::{LayerPlot, example::Lock};
///
/// let layers = Enumeration::blocks(&Lock::<3>).layers()?;
/// let svg = LayerPlot::new(&layers).unit("turns").svg();
/// assert!(svg.contains("Distance in turns") && svg.contains("Greatest distance: 15"));
/// # Ok::<(), quarterturn::search::Stopped>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayerPlot {
    counts: Vec<u64>,
    is_complete: bool,
    unit: String,
}

impl LayerPlot {
    /// A plot whose distances are in moves.
    pub fn new<State>(layers: &Layers<State>) -> Self {
        let (counts, is_complete) = (layers.counts().to_vec(), layers.is_complete());
        Self { counts, is_complete, unit: "moves".to_owned() }
    }

    /// Sets what the distances are counted in, as a plural.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// A whole SVG document.
    pub fn svg(&self) -> String {
        let (mut svg, floor) = (Svg::default(), TOP + HEIGHT);
        let (layers, last) = (self.counts.len().max(1), self.counts.len().saturating_sub(1));
        let powers = self.counts.iter().fold(1, |most, &count| count.max(most)).ilog10() + 1;
        let x = |distance: usize| LEFT + WIDTH * (distance as f64 + 0.5) / layers as f64;
        let y = |power: f64| floor - HEIGHT * (power + FOOT) / (f64::from(powers) + FOOT);

        for power in (0..=powers).step_by(1 + powers as usize / 12) {
            let level = y(power.into());
            svg.line(&[(LEFT, level), (LEFT + WIDTH, level)], RULE);
            svg.text((LEFT - 22.0, level), 12.0, Paint::PLAIN, power_of_ten(power));
        }
        let merged = layers.div_ceil(MOST_BARS);
        let width = (80.0 * WIDTH * merged as f64 / layers as f64).round() / 100.0;
        for (number, counts) in self.counts.chunks(merged).enumerate() {
            let (distance, count) = (number * merged, counts.iter().fold(0, |a, &b| a.max(b)));
            let colour = if self.is_complete && distance + merged > last { LAST_BAR } else { BAR };
            let top = y((count as f64).log10().max(-FOOT));
            svg.line(&[(x(distance), floor), (x(distance), top)], Stroke::solid(colour, width));
        }
        for distance in (0..layers).step_by(label_step(layers)) {
            svg.text((x(distance), floor + 12.0), 12.0, Paint::PLAIN, distance);
        }
        svg.line(&[(LEFT, TOP), (LEFT, floor), (LEFT + WIDTH, floor)], AXIS);
        let title = format!("Distance in {}", self.unit);
        svg.text((LEFT + WIDTH / 2.0, floor + 34.0), 14.0, Paint::PLAIN, title);
        svg.upright_text((16.0, TOP + HEIGHT / 2.0), 14.0, "Positions");

        let (count, claim) = (self.counts.last().copied().unwrap_or(0), self.claim());
        let (mark, note) = (TOP / 2.0, format!("{claim} {last}"));
        let bar = y((count as f64).log10().max(-FOOT));
        let pointer = [(LEFT + WIDTH - 170.0, mark + 10.0), (x(last), mark + 10.0), (x(last), bar)];
        svg.line(&pointer, Stroke::solid(LAST_BAR, 1.0));
        svg.note((LEFT + WIDTH - 170.0, mark), 14.0, &note);
        svg.finish((LEFT + WIDTH + RIGHT, floor + BELOW))
    }

    /// What may be said of the last layer.
    fn claim(&self) -> &'static str {
        if self.is_complete { "Greatest distance:" } else { "Counted only to" }
    }
}

/// The least round number of layers between two labels that leaves them room.
fn label_step(layers: usize) -> usize {
    let mut round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let most = if layers > 1000 { 10 } else { 21 };
    round.find(|step| layers.div_ceil(*step) <= most).expect("the steps have no end")
}

fn power_of_ten(power: u32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let digits = power.to_string();
    let raised: String = digits.bytes().map(|digit| RAISED[usize::from(digit - b'0')]).collect();
    if power < 2 { 10u32.pow(power).to_string() } else { format!("10{raised}") }
}
