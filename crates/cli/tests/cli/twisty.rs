//! `quarterturn twisty`.

use quarterturn::twisty::Definition;
use serde_json::json;

use crate::run;

#[test]
fn scrambles_are_solved_counted_and_listed() {
    let solved =
        run("twisty solve 3x3x3 --json --count --list 2", &[], "U D R\nR2 L2 U2 D2 F2 B2\n");
    let [plain, checkers] = &solved.objects()[..] else { panic!("{}", solved.stdout) };
    assert!(plain["moves"] == "R' U' D'" && plain["solutions"] == 1 && plain["optimal"] == true);
    assert_eq!(plain["list"][0], "R' U' D'");
    // The three axes, in any order.
    assert!(checkers["length"] == 6 && checkers["solutions"] == 6 && solved.code == 0);
}

#[test]
fn flags_choose_the_moves_and_the_goal() {
    let cases = [
        ("--metric quarter", "R2 U", "U' R R"),
        ("--moves U,R2", "R R U", "U' R2"),
        ("--to R", "R U", "U'"),
        ("--to-subgroup U,D,R2,L2,F2,B2", "U R2 D F", "F"),
        ("--ignore corner,edge", "R U", ""),
    ];
    for (flags, scramble, moves) in cases {
        let solved = run(&format!("twisty solve 3x3x3 --json {flags}"), &[], scramble);
        assert_eq!(solved.objects()[0]["moves"], moves, "{flags}");
    }
}

#[test]
fn exit_codes_tell_what_went_wrong() {
    assert_eq!(run("twisty solve 3x3x3 --moves U,R", &[], "F").code, 1);
    let batch = run("twisty solve 3x3x3 --json", &[], "R\nQ\nU");
    assert!(
        batch.code == 2 && batch.objects()[1]["line"] == 2 && batch.objects()[2]["length"] == 1
    );
    assert_eq!(run("twisty info dodecahedron", &[], "").code, 2);
    let far = "(R U 2F' D2 Lw)7";
    assert_eq!(run("twisty solve 5x5x5 --time-limit 0.2", &[], far).code, 3);
}

#[test]
fn a_file_is_described_counted_and_scrambled() {
    let folder = tempfile::tempdir().unwrap();
    let (path, skewb) = (folder.path().join("skewb.tws"), Definition::skewb());
    std::fs::write(&path, skewb.to_tws().unwrap()).unwrap();
    let file = [path.to_str().unwrap()];

    let info = &run("twisty info --json", &file, "").objects()[0];
    assert!(
        info["positions"] == "3149280" && info["symmetries"] == 6 && info["move_names"][1] == "R'"
    );
    assert_eq!(
        run("twisty layers --json --depth 2", &file, "").objects()[0]["layers"],
        json!([1, 8, 48])
    );

    let scrambles = run("twisty scramble --number 3 --seed 1", &file, "").stdout;
    assert_eq!(scrambles, run("twisty scramble --number 3 --seed 1", &file, "").stdout);
    let solutions = run("twisty solve --any --json", &file, &scrambles).objects();
    assert_eq!(solutions.len(), 3);
    for (scramble, solution) in scrambles.lines().zip(solutions) {
        let both = format!("{scramble} {}", solution["moves"].as_str().unwrap());
        assert_eq!(&skewb.apply(skewb.solved(), &both.parse().unwrap()).unwrap(), skewb.solved());
    }
}
