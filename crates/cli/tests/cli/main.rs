//! The command, as a script sees it.

mod cubers;
mod group;
mod pictures;
mod safeguards;
mod short;
mod twisty;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use quarterturn::grid::Direction;
use quarterturn::harris::Problem;
use quarterturn::insanity::Insanity;
use quarterturn::sliding::{Board, Goal};
use serde_json::{Value, json};

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the command with the words of `line` and then `more`.
fn run_in(cache: &Path, line: &str, more: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quarterturn"));
    command.args(line.split(' ')).args(more).arg("--cache").arg(cache);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its flags may be gone before it is given its input.
    if let Err(error) = child.stdin.take().unwrap().write_all(input.as_bytes()) {
        assert_eq!(error.kind(), std::io::ErrorKind::BrokenPipe);
    }
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), stdout, stderr }
}

fn run(line: &str, more: &[&str], input: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), line, more, input)
}

fn moves(object: &Value) -> Vec<Direction> {
    Direction::parse_all(object["moves"].as_str().unwrap()).unwrap()
}

#[test]
fn a_stopped_proof_of_gods_number_gives_its_bound() {
    let stopped = run("harris farthest numbered --json --time-limit 1", &[], "");
    let object = &stopped.objects()[0];
    assert!(stopped.code == 3 && object["stopped"] == true && object["lower_bound"].is_u64());
    assert!(object.get("greatest").is_none() && object.get("antipodes").is_none());
    assert_eq!(run("harris farthest classic", &[], "").code, 2);
}

#[test]
fn harris_solves_and_counts_in_both_metrics() {
    let rolls = run("harris solve classic --json --count", &[], "");
    let object = &rolls.objects()[0];
    assert!(
        rolls.code == 0
            && object["length"] == 36
            && object["solutions"] == 16
            && object["search_seconds"].is_f64()
    );
    assert!(
        Problem::Classic.goal().is_met_by(&Problem::Classic.start().after(&moves(object)).unwrap())
    );

    let undo = run(
        "harris solve --json --metric operators --from",
        &["1ul 2ul 3ul 7rf 5ul 4bl 6ld 8ul"],
        "",
    );
    assert_eq!(undo.objects()[0]["moves"], "b");
}

#[test]
fn a_batch_answers_every_good_line_and_exits_with_the_highest_code() {
    let (good, odd, bad) = ("8 6 7 2 5 4 3 0 1\n", "1 2 3\n4 5 6\n8 7 0\n", "1 1 2 0\n");
    assert_eq!(run("tiles solve", &[], good).code, 0);
    assert_eq!(run("tiles solve -", &[], &[odd, good].concat()).code, 1);

    let batch = run("tiles solve --json", &[], &[bad, odd, good].concat());
    let objects = batch.objects();
    assert_eq!((batch.code, objects.len()), (2, 3));
    assert!(
        batch.stderr.contains("line 1: tile 1 appears twice") && objects[0]["error"].is_string()
    );
    assert!(
        objects[1]["solvable"] == false
            && objects[1]["reason"].as_str().unwrap().contains("parity")
    );
    let board: Board = good.parse().unwrap();
    assert_eq!(board.after(&moves(&objects[2])), Ok(Board::solved(board.size(), Goal::BlankLast)));
    assert_eq!(objects[2]["length"], 31);
}

#[test]
fn size_and_goal_are_obeyed() {
    assert_eq!(
        run("tiles solve --json --size 2x3 --goal blank-first", &[], "2 1 0 3 4 5").objects()[0]["moves"],
        "D"
    );
    let other_goal = run("tiles solve", &[], "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
    assert!(other_goal.code == 1 && other_goal.stdout.contains("solvable with --goal blank-first"));
}

#[test]
fn budgets_stop_with_code_3_and_a_bound() {
    let reversed: Vec<_> = (0..36).rev().map(|tile| tile.to_string()).collect();
    let slow =
        run("tiles solve --json --goal blank-first --time-limit 0.05", &[], &reversed.join(" "));
    assert!(slow.code == 3 && slow.objects()[0]["lower_bound"].as_u64() > Some(200));
    let tight = run("harris solve hidden --memory 1K", &[], "");
    assert!(tight.code == 3 && tight.stdout.contains("the budget is 1.0 KiB"));
}

#[test]
fn a_damaged_table_is_reported_and_rebuilt() {
    let cache = tempfile::tempdir().unwrap();
    let solve = || run_in(cache.path(), "tiles solve --json", &[], "8 6 7 2 5 4 3 0 1");
    assert_eq!(solve().stderr, "");
    let file = cache.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let sound = std::fs::read(&file).unwrap();
    std::fs::write(&file, &sound[..sound.len() / 2]).unwrap();

    let again = solve();
    assert!(
        again.stderr.contains(file.to_str().unwrap())
            && again.stderr.contains("damaged")
            && again.stderr.contains("rebuilding")
    );
    assert!(again.code == 0 && again.objects()[0]["length"] == 31);
    assert_eq!(std::fs::read(&file).unwrap(), sound);
}

#[test]
fn insanity_gives_the_count_and_a_solved_set() {
    let object = &run("insanity solve --json 102300 210233 130120 103321", &[], "").objects()[0];
    let cubes = object["solution"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cube| cube.as_str().unwrap().parse().unwrap());
    assert!(object["placements"] == 8 && Insanity::new(cubes).unwrap().is_solved());

    let none = run("insanity solve --json 232102 000302 233332 303222", &[], "");
    assert!(
        none.code == 1
            && none.objects()[0]["placements"] == 0
            && none.objects()[0]["solvable"] == false
    );
}

#[test]
fn bad_input_exits_with_code_2_and_says_why() {
    for (line, more, words) in [
        (
            "harris solve --from",
            &["1ud 2ul 3ul 4ul 5ul 6ul 7ul 8ul"][..],
            "--from: `1ud` in cell 1",
        ),
        ("harris solve --from", &["KR.... ".repeat(8).as_str()], "needs --to"),
        ("insanity solve 001231 1123", &[], "cube 2"),
        ("tiles solve no-such-file", &[], "no-such-file"),
        ("tiles solve", &[], "no board"),
        ("tiles solve --size 4", &[], "width x height"),
        ("tiles solve --memory lots", &[], "512M"),
        ("tiles solve --time-limit nan", &[], "number of seconds"),
    ] {
        let run = run(line, more, "");
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(words),
            "{line}: {}",
            run.stderr
        );
    }
}

const SQUARE: &str = "The square\r\n(1,2,3,4)\r\n(1 3)\r\n";

#[test]
fn group_gives_the_facts_of_a_square() {
    let one = |line| run(line, &[], SQUARE).objects().remove(0);
    assert!(one("group order --json")["order"] == "8");
    let facts = json!({
        "order": "8", "orbit_lengths": [4], "is_transitive": true, "is_primitive": false,
        "is_abelian": false, "is_solvable": true, "derived_order": "2", "factors": "C2^3",
        "group": "all the generators",
    });
    assert_eq!(one("group info --json"), facts);
    assert_eq!(one("group info --json --degree 5")["orbit_lengths"], json!([1, 4]));
    assert_eq!(one("group colourings --json --colours 3")["colourings"], "21");
    let all = one("group layers --json");
    assert!(
        all["layers"] == json!([1, 3, 3, 1])
            && all["complete"] == true
            && all["antipodes"] == json!(["(2,4)"])
    );
    let first = one("group layers --json --depth 1");
    assert!(first["layers"] == json!([1, 3]) && first["complete"] == false);
}

#[test]
fn group_answers_each_permutation_and_exits_with_the_highest_code() {
    let members = run("group contains --json -", &["(2,4)", "(1,2)", "(0,1)"], SQUARE);
    let answers: Vec<_> = members.objects().iter().map(|o| o["member"].as_bool()).collect();
    assert_eq!((answers, members.code), (vec![Some(true), Some(false), None], 2));
    let words = run("group word --json -", &["(1,4,3,2)", "(1,2)"], SQUARE);
    assert!(words.objects()[0]["word"] == json!([-1]) && words.code == 1);
    let huge = run("group order", &[], "(1,4000000000)");
    assert!(huge.code == 2 && huge.stderr.contains("line 1"));
    assert_eq!(run("group layers --memory 1M", &[], "(1,2)\n(1,2,3,4,5,6,7,8,9,10,11,12)").code, 3);
}

#[test]
fn harris_plays_words_and_counts() {
    let one = |line, more: &[&str]| run(line, more, "").objects().remove(0);
    let played = one("harris apply --json", &["(TF)¹⁴F²"]);
    assert!(played["tray"] == "8ur 7dl 6ur 5ur 4ur 3ur 2ur 1ur" && played["order"] == 4);
    assert_eq!(
        one("harris apply --json U", &[]),
        json!({"tray": "1ul 2ul 3ul 4ul 7fl 5ul 6ul _ 8ul"})
    );
    let illegal = run("harris apply UU", &[], "");
    assert!(illegal.code == 2 && illegal.stderr.contains("letter 2"));
    assert_eq!(one("harris group --json", &[])["element_orders"]["90"], "192631799808");
    let layers = one("harris layers numbered --json --metric operators --depth 3", &[]);
    assert!(layers["layers"] == json!([1, 8, 48, 280]) && layers["complete"] == false);
    assert_eq!(run("harris layers numbered", &[], "").code, 3);
    assert_eq!(one("harris solve --json --from", &["1ul 2ul 3ul / _ 4ld 5ld"])["moves"], "LL");
}

#[test]
fn insanity_takes_a_census_and_other_notations() {
    assert_eq!(run("insanity census --json", &[], "").objects()[0]["unique"], 1073);
    let pairs = run("insanity solve --json YG/RB/RY RY/GY/BY GB/RG/YY GR/YY/YB", &[], "");
    assert_eq!(pairs.objects()[0]["placements"], 8);
    let reordered =
        run("insanity solve --json --faces lrdfub 310012 011123 112330 113201", &[], "");
    assert_eq!(reordered.objects()[0]["length"], 0);
    let short = run("insanity solve 11230 001231", &[], "");
    assert!(short.code == 2 && short.stderr.contains("cube 1"));
}

#[test]
fn tiles_solves_in_runs_quickly_within_a_factor_and_to_the_swap() {
    let hardest = "1 4 7 2 0 8 3 6 5";
    let solve = |flags: &str, board: &str| {
        run(&format!("tiles solve --json {flags}"), &[], board).objects().remove(0)
    };
    let (board, goal): (Board, Board) =
        (hardest.parse().unwrap(), "1 2 3 4 5 6 7 8 0".parse().unwrap());
    for (flags, lengths) in
        [("--metric multi", 24..=24), ("--any", 30..=30), ("--metric multi --within 1.5", 24..=36)]
    {
        let object = solve(flags, hardest);
        assert!(lengths.contains(&object["length"].as_u64().unwrap()), "{flags}: {object}");
        assert_eq!(object["optimal"], lengths.count() == 1);
        assert_eq!(board.after(&moves(&object)).unwrap(), goal);
    }
    let swapped = solve("--or-swapped", "1 2 3 4 5 6 8 0 7");
    assert_eq!((&swapped["swapped"], &swapped["moves"]), (&json!(true), &json!("L")));
}

#[test]
fn tiles_counts_layers() {
    let layers =
        |flags: &str| run(&format!("tiles layers --json {flags}"), &[], "").objects().remove(0);
    assert_eq!(layers("2x2")["layers"], json!([1, 2, 2, 2, 2, 2, 1]));
    assert_eq!(layers("3x2 --metric multi")["antipodes"], json!(["3 2 1 / 0 5 4"]));
    let near = layers("5x5 --depth 3");
    assert_eq!((&near["layers"], &near["complete"]), (&json!([1, 2, 4, 10]), &json!(false)));
    assert_eq!(run("tiles layers 5x5", &[], "").code, 3);
}

#[test]
fn files_are_read_as_they_are_kept() {
    let spiral =
        run("tiles solve --json --goal spiral", &[], "# a snail\n3\n1 5 2\n7 8 3\n0 4 6\n");
    assert_eq!(spiral.objects()[0]["length"], 10);
    for cubes in
        ["102300\n210233\n130120\n103321\n", "Mine\r\nA: 102300\r\nCube 2: 210233\r\n130120 103321"]
    {
        assert_eq!(run("insanity solve --json --file -", &[], cubes).objects()[0]["placements"], 8);
    }
    let colourings = |flags| run(flags, &[], "[2,3,1,4]").objects()[0]["colourings"].clone();
    assert_eq!(colourings("group colourings --json --colours 2"), "8");
    assert_eq!(colourings("group colourings --json --colours 2 --degree 3"), "4");

    let goal = run("tiles solve --to", &["1 2 3\n4 5 0\n6 7 8"], "1 2 3 / 4 0 5");
    assert!(goal.code == 2 && goal.stderr.contains("--to: a 3x2 board needs 6 tiles"));
    let wide = run("group order", &[], "(\x001\x00,\x002\x00)\x00");
    assert!(wide.code == 2 && wide.stderr.contains("UTF-16"));
}

#[test]
fn groups_and_words_keep_to_their_budgets() {
    let points: Vec<_> = (1..=1000).map(|point| point.to_string()).collect();
    let large = format!("({})\n(1,2)", points.join(","));
    for (line, input) in [
        ("group layers --json --depth 3 --memory 32M", &large[..]),
        ("group info --json --time-limit 0", &large),
        ("harris apply (aF)^2000000 --json --time-limit 0", ""),
        ("harris group --json --time-limit 0", ""),
        ("insanity census --json --time-limit 0", ""),
    ] {
        let run = run(line, &[], input);
        assert!(run.code == 3 && run.objects()[0]["stopped"] == true, "{line}: {}", run.stdout);
    }
}

#[test]
fn small_cases_are_answered_in_full() {
    let solved = run("tiles solve --json --any --to", &["0 3 / 5 1 / 2 4"], "0 3 / 5 1 / 2 4");
    assert_eq!(solved.objects()[0]["length"], 0);
    let layers = run("tiles layers 3x3 --json --depth 31 --engine frontier", &[], "");
    assert_eq!(layers.objects()[0]["complete"], true);

    let plain: Vec<_> = ('A'..='Z').chain('0'..='3').map(|c| c.to_string().repeat(6)).collect();
    let tower = run("insanity solve --json --file -", &[], &plain.join("\n"));
    assert!(tower.code == 0 && tower.objects()[0]["length"] == 0);
    let reordered = run("insanity solve --faces rlbufd 003201 332012 021031 123301", &[], "");
    assert!(reordered.stdout.contains("   1  003201"), "{}", reordered.stdout);
}
