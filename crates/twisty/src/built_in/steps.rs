//! The steps of the usual methods.

use indexmap::IndexMap;

use crate::Step;

fn named<const N: usize>(steps: [(&str, Step); N]) -> IndexMap<String, Step> {
    steps.into_iter().map(|(name, step)| (name.to_owned(), step)).collect()
}

/// The steps of a last layer `U`, once the pieces `below` it are solved by the step `before`.
fn last_layer(before: &str, below: &str) -> [(&'static str, Step); 2] {
    [
        ("oll", Step::new().solve(below).mix("U").after(before).free("U")),
        ("pll", Step::new().after("oll").free("U")),
    ]
}

pub(super) fn of_cube() -> IndexMap<String, Step> {
    let cross = "DF DR DB DL";
    let f2l = format!("{cross} DFR DFL DBR DBL FR FL BR BL");
    let oriented_edges = || Step::new().mix("U D R L F2 B2");
    let [oll, pll] = last_layer("f2l", &f2l);
    named([
        ("cross", Step::new().solve(cross)),
        ("xcross", Step::new().solve(format!("{cross} DFR FR")).neutral("y")),
        ("f2l", Step::new().solve(&f2l).after("cross")),
        oll,
        pll,
        ("ll", Step::new().after("f2l").free("U")),
        ("zbls", oriented_edges().solve(&f2l)),
        ("zbll", Step::new().after("zbls").free("U")),
        ("coll", oriented_edges().solve(format!("{f2l} CORNER")).after("zbls").free("U")),
        ("eo", oriented_edges()),
        ("eoline", oriented_edges().solve("DF DB")),
        ("eocross", oriented_edges().solve(cross)),
        ("first-block", Step::new().solve("DL FL BL DFL DBL")),
        ("dr", Step::new().mix("U D R2 L2 F2 B2")),
        ("htr", Step::new().subgroup("U2 D2 R2 L2 F2 B2").after("dr")),
    ])
}

pub(super) fn of_pocket_cube() -> IndexMap<String, Step> {
    let layer = "DFR DFL DBR DBL";
    let [oll, pll] = last_layer("layer", layer);
    let cll = Step::new().after("layer").free("U");
    named([("layer", Step::new().solve(layer)), oll, pll, ("cll", cll)])
}

/// `names` are those of its pieces.
pub(super) fn of_megaminx(names: &[String]) -> IndexMap<String, Step> {
    let below = names.iter().map(String::as_str).filter(|name| !name.starts_with('U'));
    let below = Vec::from_iter(below).join(" ");
    let [oll, pll] = last_layer("s2l", &below);
    let star = Step::new().solve("DB D_FR D_FL D_DR D_DL");
    named([("star", star), ("s2l", Step::new().solve(below)), oll, pll])
}

pub(super) fn of_square_one() -> IndexMap<String, Step> {
    named([("cubeshape", Step::new().mix("U3, D3, U / U'").free("U D"))])
}
