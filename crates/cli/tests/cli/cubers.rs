//! The commands and flags for steps, algorithms and pictures of twisty puzzles.

use serde_json::json;

use crate::run;

#[test]
fn flags_choose_the_step_and_what_is_free() {
    for (flags, scramble, moves, length) in [
        ("--only df,dr,db,dl", "R U R' F", "F'", 1),
        ("--step cross --neutral", "F D", "D'", 1),
        ("--free U", "U R U2", "U2 R' U'", 1),
        ("--metric slice", "R L'", "M'", 1),
        ("--premoves U'", "U R", "R'", 1),
        ("--inverse", "R U", "R U", 2),
    ] {
        let solved = run(&format!("twisty solve 3x3x3 --json {flags}"), &[], scramble);
        let answer = &solved.objects()[0];
        assert!(answer["moves"] == moves && answer["length"] == length, "{flags}: {answer}");
    }
    assert_eq!(
        run("twisty solve 3x3x3 --json --inverse", &[], "R U").objects()[0]["premoves"],
        "U' R'"
    );
    let unknown = run("twisty layers 3x3x3 --step corss", &[], "");
    assert!(unknown.code == 2 && unknown.stderr.contains("the steps are cross"));
}

#[test]
fn solutions_are_listed_up_to_a_length() {
    let listed = run("twisty solve 3x3x3 --json --only UF --moves U,R --up-to 2", &[], "U2");
    assert_eq!(listed.objects()[0]["list"], json!(["U2", "R U2", "R2 U2", "R' U2"]));
    let none = run("twisty solve 3x3x3 --json --up-to 2", &[], "R U F");
    assert!(
        none.code == 1
            && none.objects()[0]["list"] == json!([])
            && none.objects()[0]["lower_bound"] == 3
    );
}

#[test]
fn moves_are_described_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("net.svg");
    let applied = run("twisty apply 3x3x3 R U --json --link --svg", &[path.to_str().unwrap()], "");
    let answer = &applied.objects()[0];
    assert_eq!(answer["facelets"], "UUUUUUFFFUBBRRRRRRRRRFFDFFDDDBDDBDDBFFDLLLLLLLLLUBBUBB");
    assert!(answer["order"] == 105 && answer["cycles"].as_str().unwrap().starts_with("(UFR)+"));
    assert!(answer["link"].as_str().unwrap().ends_with("alg=R+U"));
    assert_eq!(std::fs::read_to_string(path).unwrap().matches("<polygon").count(), 54);
    assert!(run("twisty apply 2x2x2 R --draw", &[], "").stdout.contains("\x1b[38;2;"));
    assert!(!run("twisty apply 2x2x2 R", &[], "").stdout.contains('\x1b'));
}

#[test]
fn cases_come_with_their_algorithms() {
    let listed = run("twisty cases 2x2x2 --step pll --solve --json", &[], "");
    let answer = &listed.objects()[0];
    let lengths = Vec::from_iter(
        answer["list"].as_array().unwrap().iter().map(|case| case["length"].clone()),
    );
    assert!(answer["cases"] == 3 && lengths == [0, 9, 11], "{answer}");
    assert_eq!(run("twisty cases 2x2x2", &[], "").code, 2);
}

#[test]
fn antipodes_and_scrambles_are_moves() {
    let layers = run("twisty layers 3x3x1 --json", &[], "");
    let scramble = run("twisty scramble 3x3x1 --at-least 8 --json", &[], "");
    for moves in [&layers.objects()[0]["antipodes"][0], &scramble.objects()[0]["moves"]] {
        assert_eq!(
            run("twisty solve 3x3x1 --json", &[], moves.as_str().unwrap()).objects()[0]["length"],
            8
        );
    }
}
