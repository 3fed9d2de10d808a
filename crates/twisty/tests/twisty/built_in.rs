//! The built-in puzzles against published counts, twsearch's samples and cubing.js; and the names of pieces.

use quarterturn_core::control::Limits;
use quarterturn_search::LayerCounter;
use quarterturn_twisty::{
    Definition, Orientation, Pieces, Scramble, SolveError, Solver, TurnMetric, Twisty,
};

use crate::{after, alg};

const NAMES: [&str; 11] = [
    "2x2x2", "5x5x5", "pyraminx", "skewb", "megaminx", "kilominx", "fto", "square-1", "3x3x2",
    "3x3x1", "2x3x4",
];

fn puzzle(name: &str) -> Twisty {
    Twisty::new(&Definition::built_in(name).unwrap()).unwrap()
}

/// The figures are from Jaap Scherphuis's puzzle pages.
#[test]
fn they_have_their_published_numbers_of_positions() {
    for (name, count) in [
        ("Megaminx", "100669616553523347122516032313645505168688116411019768627200000000000"),
        ("kilominx", "23563902142421896679424000"),
        ("FTO", "31408133379194880000000"),
        ("Square 1", "11958666854400"),
        ("3x3x2", "406425600"),
        ("2x3x3", "406425600"),
        ("2x2x3", "241920"),
        ("1x3x3", "192"),
        ("3x3x4", "41295442083840000"),
    ] {
        assert_eq!(
            puzzle(name).position_count(&Limits::new()).unwrap().to_string(),
            count,
            "{name}"
        );
    }
    assert!(
        ["1x1x3", "3x3x21", "3x3x0", "3x4"].iter().all(|name| Definition::built_in(name).is_err())
    );
}

#[test]
fn their_first_layers_are_those_of_twsearchs_samples() {
    for (name, layers) in [
        ("3x3x2", &[1, 10, 67, 420, 2335, 12260][..]),
        ("fto", &[1, 16, 208, 2688, 34752]),
        ("kilominx", &[1, 48, 1536]),
        ("megaminx", &[1, 48, 1536]),
        ("square-1", &[1, 15, 69, 212, 1141, 3933, 14029]),
    ] {
        let held =
            Twisty::builder(&Definition::built_in(name).unwrap()).orientation(Orientation::Fixed);
        let counter = LayerCounter::new().limits(Limits::new().depth(layers.len() as u32 - 1));
        assert_eq!(held.build().unwrap().layers(&counter).unwrap().counts(), layers, "{name}");
    }
}

/// The lengths of the cycles of all but the centres, as cubing.js has them. They would differ if two faces were
/// confused, or one turned the wrong way.
#[test]
fn their_moves_are_those_of_cubing_js() {
    for (name, moves, lengths) in [
        ("megaminx", "R U2 F' DR BL2' D FL", &[17, 27][..]),
        (
            "megaminx",
            "U F R BR BL L D B DL FL FR DR",
            &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4, 5],
        ),
        ("megaminx", "R++ D-- U' x2 2F", &[2, 2, 2, 3, 4, 9, 10, 16]),
        ("fto", "R U BR' F L D' B BL", &[2, 2, 3, 5, 5]),
        ("fto", "T 2R Uw F'", &[4, 10]),
        ("square-1", "(1,0) / (3,-3) / (-1,2) /", &[9, 13]),
    ] {
        let mut builder = Twisty::builder(&Definition::built_in(name).unwrap());
        if name != "square-1" {
            builder = builder.ignore("CENTER");
        }
        let cycles = builder.build().unwrap().cycles(alg(moves)).unwrap().to_string();
        let mut found = Vec::from_iter(
            cycles.split('(').map(|it| it.split_whitespace().count()).filter(|&n| n > 1),
        );
        found.sort_unstable();
        assert_eq!(found, lengths, "{name} {moves}");
    }
}

#[test]
fn facelets_read_back_and_names_all_differ() {
    for name in NAMES {
        let (puzzle, definition) = (puzzle(name), Definition::built_in(name).unwrap());
        let moves = match name {
            "square-1" => "(1,0) / (3,-3) / (3,0) /".to_owned(),
            _ => Vec::from_iter(puzzle.move_names().iter().step_by(2).cloned()).join(" "),
        };
        let position = after(&definition, &moves);
        let read = definition.read_scrambles(&definition.facelets(&position).unwrap()).remove(0);
        assert_eq!(read.unwrap().position(), Some(&position), "{name}");
        let names = definition.piece_names();
        assert_eq!(
            names.iter().collect::<std::collections::HashSet<_>>().len(),
            names.len(),
            "{name}"
        );
    }
}

#[test]
fn a_piece_is_on_the_faces_that_it_is_named_after() {
    for name in ["3x3x3", "3x3x2", "megaminx", "fto"] {
        let definition = Definition::built_in(name).unwrap();
        for face in ["U", "D"] {
            let turned = after(&definition, face);
            let slots = turned
                .pieces()
                .iter()
                .zip(definition.solved().pieces())
                .zip(definition.piece_names());
            for ((now, home), piece) in slots.filter(|(_, it)| {
                it.len() > 1 && !it.contains(|c: char| c == 'C' || c.is_lowercase())
            }) {
                let is_on = if piece.contains('_') {
                    piece.split('_').any(|it| it == face)
                } else {
                    piece.contains(face)
                };
                assert_eq!(now != home, is_on, "{name} {face} {piece}");
            }
        }
    }
}

#[test]
fn pieces_are_listed_as_people_type_them() {
    let goal =
        |side, list: &str| Twisty::builder(&Definition::cube(side).unwrap()).only(list).build();
    let clean = goal(3, "DF,DFR,FR").unwrap();
    for list in ["df, dfr, fr", " FD RDF\tRF ", "DF;D-F-R;F_R,DF,"] {
        assert_eq!(goal(3, list).unwrap().goal(), clean.goal(), "{list}");
    }
    assert_ne!(goal(4, "UFr").unwrap().goal(), goal(4, "UFR").unwrap().goal());
    assert!(goal(4, "ufr").unwrap_err().to_string().contains("could be any of the pieces UFR"));
    let unknown = goal(3, "DF,UD").unwrap_err().to_string();
    assert!(
        unknown.starts_with("there is no piece `UD`; the pieces are UFR")
            && unknown.contains(" BL ")
    );
    assert!(goal(3, " , ").is_err());
}

#[test]
fn cycles_have_their_known_orders() {
    for (name, moves, order) in [
        ("3x3x3", "R U", 105u32),
        ("3x3x3", "R U2 D' B D'", 1260),
        ("3x3x3", "x", 4),
        ("3x3x3", "", 1),
        ("2x2x2", "R U", 15),
    ] {
        assert_eq!(puzzle(name).cycles(alg(moves)).unwrap().order(), &order.into(), "{moves}");
    }
    // Identical centres look solved before each is back in its own slot.
    let (large, moves) = (Definition::cube(4).unwrap(), "[2R, 2U] Fw");
    let least =
        (1u32..).find(|times| after(&large, &format!("({moves}){times}")) == *large.solved());
    assert_eq!(puzzle("4x4x4").cycles(alg(moves)).unwrap().order(), &least.unwrap().into());
    let twist = puzzle("3x3x3").cycles(alg("[(R' D' R D)2, U]")).unwrap().to_string();
    assert!(["(UFR)+ (UBR)-", "(UFR)- (UBR)+"].contains(&&*twist), "{twist}");
}

#[test]
fn an_impossible_position_says_why() {
    let cube = Definition::cube(3).unwrap();
    let twisted =
        |count: usize| Pieces::new(0..count).twists((0..count).map(|slot| usize::from(slot == 2)));
    let swapped = |count| Pieces::new([1, 0].into_iter().chain(2..count));
    for (sets, reason) in [
        (vec![("CORNER", twisted(8))], "a corner is twisted,"),
        (vec![("EDGE", twisted(12))], "an edge is flipped,"),
        (vec![("EDGE", swapped(12))], "two pieces are swapped,"),
        (
            vec![("CORNER", swapped(8)), ("EDGE", twisted(12))],
            "an edge is flipped and two pieces are swapped,",
        ),
    ] {
        for held in ["", "x y"] {
            let position =
                cube.apply(&cube.position(sets.clone()).unwrap(), &alg(&format!("R U F {held}")));
            let Err(SolveError::Unsolvable(found)) =
                Solver::new(&puzzle("3x3x3")).solve(position.unwrap())
            else {
                panic!("{reason}")
            };
            assert!(found.to_string().starts_with(reason), "{found}");
        }
    }
}

/// The cube's counts are from cube20.org, and the others have one move for each block and power.
#[test]
fn the_slice_metric_has_every_block() {
    let in_slices =
        |name| Twisty::builder(&Definition::built_in(name).unwrap()).metric(TurnMetric::Slice);
    let counter = LayerCounter::new().limits(Limits::new().depth(3));
    let cube = in_slices("3x3x3").build().unwrap();
    assert_eq!(cube.layers(&counter).unwrap().counts(), [1, 27, 501, 9175]);
    assert_eq!(Solver::new(&cube).solve(alg("M2 U M2 U2 M2 U M2")).unwrap().cost(), 7);
    for (name, moves) in
        [("4x4x4", 3 * (4 + 3) * 3), ("megaminx", 18 * 4), ("3x3x2", 6 + 2 * 3), ("2x2x2", 18)]
    {
        assert_eq!(in_slices(name).build().unwrap().move_names().len(), moves, "{name}");
    }
    let held = in_slices("3x3x3").orientation(Orientation::Fixed).build().unwrap();
    assert_eq!(held.spell(Solver::new(&held).solve(alg("R M'")).unwrap().moves()), "Rw'");
    assert!(in_slices("square-1").build().is_err());
}

#[test]
fn the_square_one_is_solved_in_its_own_notation() {
    let (puzzle, scramble) = (puzzle("square-1"), "(1,0) / (-1,2) / (0,3)");
    let moves = puzzle.spell(Solver::new(&puzzle).solve(alg(scramble)).unwrap().moves());
    assert_eq!(moves, "(0,-3) / (1,-2) / (-1,0)");
    assert_eq!(puzzle.definition().inverse(&alg(scramble)).to_string(), moves);
    assert!(Scramble::from(alg("(1,0) /")).inverted(puzzle.definition()).is_err());
    assert!(puzzle.start(alg("(2,0) /")).is_err());
}

const RINGS: &str =
    "Set BEAD 5 1\nSolved\nEnd\nMove L\nBEAD\n2 3 1 4 5\nEnd\nMove R\nBEAD\n1 2 4 5 3\nEnd\n";

#[test]
fn a_file_names_pieces_and_steps_and_they_are_written_again() {
    let text = format!(
        "{RINGS}step Left\r\n solve: a, b # two\r\n FREE R\r\nend\r\npieces BEAD a b c d e\r\n"
    );
    let read: Definition = text.parse().unwrap();
    let copies = [read.to_tws().unwrap(), read.to_kpuzzle().unwrap()].map(|it| it.parse().unwrap());
    for definition in copies.into_iter().chain([read]) {
        let left = Twisty::builder(&definition).step("left").build().unwrap();
        assert_eq!(left.position_count(&Limits::new()).unwrap(), 20u32.into());
        let solution = Solver::new(&left).solve(alg("L R")).unwrap();
        assert_eq!((left.spell(solution.moves()), solution.cost()), ("R' L'".to_owned(), 1));
    }
    for (more, fault) in [
        ("Pieces BEAD a b", "line 12: BEAD has 5 slots"),
        ("Pieces BEAD a b c d a", "the piece a is given twice"),
        ("Step s\nSolve z\nEnd", "there is no piece `z`; the pieces are BEAD.1"),
        ("Step s\nAfter t\nEnd", "there is no step `t`"),
        ("Step s\nKeep a\nEnd", "line 13: expected Solve"),
        ("Step s\nFree L", "the `End` of this step"),
        ("Extends 3x3x3", "either `Extends` or sets"),
    ] {
        let error = format!("{RINGS}{more}").parse::<Definition>().unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn pieces_are_bandaged_by_name() {
    let by_name: Definition = format!("{RINGS}Pieces BEAD a b c d e\nBandage a b").parse().unwrap();
    let by_label: Definition = format!("{RINGS}Block\nBEAD\n1 2\nEnd").parse().unwrap();
    let count = |it: &Definition| Twisty::new(it).unwrap().position_count(&Limits::new()).unwrap();
    assert!(
        count(&by_name) == count(&by_label) && count(&by_name) < count(&RINGS.parse().unwrap())
    );

    // With a block of 2x2x2 only three faces turn. The count is that of the group of those.
    let fused: Definition = "Extends 3x3x3\nBandage DBL DB DL BL D B L".parse().unwrap();
    let three_faces =
        Twisty::builder(&Definition::cube(3).unwrap()).moves("U R F").build().unwrap();
    assert_eq!(count(&fused), three_faces.position_count(&Limits::new()).unwrap());
    let on_a_centre = Definition::cube(3).unwrap().with_bandage("U UF").unwrap();
    let is_legal = |moves| on_a_centre.apply(on_a_centre.solved(), &alg(moves)).is_ok();
    let in_slices = Twisty::builder(&Definition::cube(3).unwrap().with_bandage("UFR UF").unwrap());
    let counter = LayerCounter::new().limits(Limits::new().depth(3));
    assert_eq!(
        in_slices.metric(TurnMetric::Slice).build().unwrap().layers(&counter).unwrap().counts(),
        [1, 21, 281, 3796]
    );
    assert!(is_legal("U F") && is_legal("M") && !is_legal("F"));
}
