//! Drawings and links.

use quarterturn_core::control::Limits;
use quarterturn_twisty::{Definition, Drawing, Solver, Twisty};

use crate::{after, alg};

fn fills(svg: &str) -> Vec<&str> {
    svg.lines()
        .filter(|line| line.starts_with("<polygon"))
        .map(|line| line.split('"').nth(3).unwrap())
        .collect()
}

#[test]
fn a_net_has_the_colours_of_the_facelets_and_no_two_stickers_overlap() {
    for (name, moves) in [
        ("3x3x3", "R U M"),
        ("megaminx", "R++ U"),
        ("kilominx", "R"),
        ("fto", "R BL T"),
        ("2x3x4", "R2 Uw2"),
        ("pyraminx", "R u"),
        ("skewb", "R L"),
    ] {
        let definition = Definition::built_in(name).unwrap();
        let svg = Drawing::position(&definition, alg(moves)).unwrap().svg();
        let facelets = definition.facelets(&after(&definition, moves)).unwrap();
        let colours = match facelets.contains(' ') {
            true => Vec::from_iter(facelets.split(' ')),
            false => Vec::from_iter(facelets.split_inclusive(|_| true)),
        };
        let (fills, count) =
            (fills(&svg), |all: Vec<String>| std::collections::HashSet::<_>::from_iter(all).len());
        let pairs = fills.iter().zip(&colours).map(|(fill, colour)| format!("{fill} {colour}"));
        assert_eq!(fills.len(), colours.len(), "{name}");
        assert_eq!(
            count(pairs.collect()),
            count(fills.iter().map(|it| it.to_string()).collect()),
            "{name}"
        );

        let corners = |line: &str| -> Vec<(f64, f64)> {
            let pairs =
                line.split('"').nth(1).unwrap().split(' ').map(|it| it.split_once(',').unwrap());
            pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
        };
        let polygons =
            Vec::from_iter(svg.lines().filter(|line| line.starts_with("<polygon")).map(corners));
        for own in &polygons {
            let (x, y) = own.iter().fold((0.0, 0.0), |sum, it| {
                (sum.0 + it.0 / own.len() as f64, sum.1 + it.1 / own.len() as f64)
            });
            let holds_it = |other: &&Vec<(f64, f64)>| {
                let edges = other.iter().zip(other.iter().cycle().skip(1));
                let sides = Vec::from_iter(
                    edges.map(|(a, b)| (b.0 - a.0) * (y - a.1) > (b.1 - a.1) * (x - a.0)),
                );
                sides.iter().all(|&side| side == sides[0])
            };
            assert_eq!(polygons.iter().filter(holds_it).count(), 1, "{name}");
        }
    }
}

#[test]
fn a_sheet_shows_the_top_layer_and_greys_what_is_ignored() {
    let oll = Twisty::builder(&Definition::cube(3).unwrap()).step("oll").build().unwrap();
    let cases = oll.cases(&Limits::new()).unwrap();
    let svg = Drawing::cases(&oll, cases.iter().map(|case| (case, ""))).unwrap().svg();
    let (fills, white) = (fills(&svg), fills(&svg)[0]);
    assert!(
        fills.len() == 58 * 21
            && fills.chunks(21).all(|case| case.iter().filter(|&&it| it == white).count() == 9)
    );
}

#[test]
fn names_stay_text() {
    let text =
        "Set A<&> 2 2\nSolved\nEnd\nMove <b>\nA<&>\n2 1\n1 0\nEnd\nPieces A<&> <script> \"&amp\"";
    let puzzle = Twisty::new(&text.parse().unwrap()).unwrap();
    let solution = Solver::new(&puzzle).solve(alg("<b>")).unwrap();
    let svg = Drawing::solution(&puzzle, alg("<b>"), solution.moves()).unwrap().svg();
    assert!(
        svg.contains("&lt;script&gt;") && svg.contains("1: &lt;b&gt;'") && svg.contains("&amp;amp")
    );
    assert!(!svg.contains("<script") && !svg.contains("<b>") && !svg.contains("A<"));
    assert_eq!(puzzle.definition().twizzle_link(&alg("<b>"), &alg("")), None);

    let sheet = Drawing::cases(&puzzle, [(puzzle.goal(), "\x1b[2J")]).unwrap();
    assert!(!sheet.terminal().contains("\x1b[2J") && !sheet.svg().contains('\x1b'));
}

#[test]
fn a_link_has_only_moves_that_twizzle_knows() {
    for (name, moves, query) in [
        ("4x4x4", "[2-3r, U]", "puzzle=4x4x4&alg=x+R%27+L+U+L%27+R+x%27+U%27"),
        ("square-1", "U D3' /", "puzzle=square1&alg=%281%2C-3%29+%2F"),
        ("pyraminx", "2u", "puzzle=pyraminx&alg=U+u%27"),
    ] {
        let link = Definition::built_in(name).unwrap().twizzle_link(&alg(""), &alg(moves)).unwrap();
        assert_eq!(link.split_once('?').unwrap().1, query);
    }
    assert_eq!(Definition::built_in("3x3x2").unwrap().twizzle_link(&alg(""), &alg("U")), None);
}
