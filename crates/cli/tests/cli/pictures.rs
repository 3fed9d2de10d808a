//! What a person gets to look at: pictures, drawings in the terminal, and keys.

use std::fs;

use crate::run;

#[test]
fn each_command_saves_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (number, (line, input, expected)) in [
        ("tiles solve", "1 2 3 4 5 6 0 7 8", "2: L"),
        ("harris solve classic --metric operators", "", "has just moved"),
        ("harris apply URDL", "", ">7r<"),
        ("insanity solve 102300 210233 130120 103321", "", ">bottom<"),
        ("tiles layers 3x2", "", "Greatest distance: 21"),
        ("harris layers classic --depth 3", "", "Counted only to 3"),
        ("group layers", "(1,2,3,4,5,6)", "Greatest distance: 3"),
        ("twisty layers 2x2x2 --moves U", "", "Greatest distance: 1"),
    ]
    .into_iter()
    .enumerate()
    {
        let path = folder.path().join(format!("{number}.svg"));
        assert_eq!(run(line, &["--svg", path.to_str().unwrap()], input).code, 0, "{line}");
        assert!(fs::read_to_string(path).unwrap().contains(expected), "{line}");
    }
}

#[test]
fn a_batch_numbers_its_pictures_and_a_failed_one_loses_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    run("tiles solve --svg", &[&path("a.b.svg")], "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8");
    let has_second_move = |name| fs::read_to_string(path(name)).unwrap().contains("2: L");
    assert_eq!(["a.b-1.svg", "a.b-2.svg"].map(has_second_move), [false, true]);

    let failed = run("tiles solve --svg", &[&path("missing/a.svg")], "1 2 3 4 5 6 7 0 8");
    assert!(failed.code == 2 && failed.stderr.contains("cannot save the picture"));
    assert!(failed.stdout.contains("Shortest: 1 move"));
}

#[test]
fn the_terminal_gets_a_tray_and_a_key() {
    let text = run("harris solve classic --metric operators", &[], "").stdout;
    assert!(
        text.contains("|. K .|") && text.contains("|. R .|") && text.contains("a = URDL"),
        "{text}"
    );
}

#[test]
fn a_board_in_place_of_a_file_is_told_what_to_type() {
    let advice = r#"echo "1 2 0 3" | quarterturn tiles solve - --cache"#;
    for failed in [run("tiles solve", &["1 2 0 3"], ""), run("tiles solve 1 2 0 3", &[], "")] {
        assert!(failed.code == 2 && failed.stderr.contains(advice), "{}", failed.stderr);
    }
}
