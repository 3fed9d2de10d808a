//! Plots the layers of the identical rolling cubes, in rolls and in operators, as SVG.
//!
//! It needs 5 GB of memory, and under a minute on two cores.

use std::fmt::Write;

use quarterturn::harris::Space;
use quarterturn::search::Limits;

const HEIGHT: f64 = 220.0;
const DECADES: f64 = 11.0;

/// Bars on a logarithmic scale, `step` apart, with a label under every `labelled`th.
fn panel(title: &str, counts: &[u64], step: usize, labelled: usize) -> String {
    let y = |count: f64| HEIGHT * (1.0 - (count.log10() + 0.25) / (DECADES + 0.25));
    let width = step * counts.len();
    let mut svg = format!(r#"<text x="{}" y="{}">{title}</text>"#, width / 2, HEIGHT + 36.0);
    for decade in (0..=10).step_by(2) {
        let y = y(10f64.powi(decade));
        let _ = writeln!(
            svg,
            r##"<path d="M0 {y:.1}h{width}" stroke="#ddd"/><text x="-20" y="{:.1}">1e{decade}</text>"##,
            y + 4.0
        );
    }
    for (depth, &count) in counts.iter().enumerate() {
        let (x, y) = (depth * step + step / 2, y(count as f64));
        let _ = writeln!(
            svg,
            r##"<path d="M{x} {HEIGHT}V{y:.1}" stroke="#2f6690" stroke-width="{}"/>"##,
            step - 2
        );
        if depth % labelled == 0 {
            let _ = writeln!(svg, r#"<text x="{x}" y="{}">{depth}</text>"#, HEIGHT + 16.0);
        }
    }
    svg
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (space, limits) = (Space::identical(), Limits::new().memory(5 << 30));
    let (rolls, operators) = (space.layers_in_rolls(&limits)?, space.layers_in_operators(&limits)?);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 280" font-family="sans-serif" font-size="12" text-anchor="middle">"#
    );
    println!(r#"<rect width="840" height="280" fill="white"/>"#);
    println!(
        r#"<g transform="translate(48 12)">{}</g>"#,
        panel("Trays by distance in rolls", rolls.counts(), 7, 10)
    );
    println!(
        r#"<g transform="translate(588 12)">{}</g>"#,
        panel("In operators, gap in the centre", operators.counts(), 12, 5)
    );
    println!("</svg>");
    Ok(())
}
