//! The command among other processes, odd folders and closed pipes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Output, Stdio};

const KORF_1: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

fn solve(folder: &Path, boards: &str, cache: &Path) -> Command {
    let (mut command, path) =
        (Command::new(env!("CARGO_BIN_EXE_quarterturn")), folder.join("boards.txt"));
    fs::write(&path, boards).unwrap();
    command
        .args(["tiles", "solve", "--json", "--goal", "blank-first", "--cache"])
        .args([cache, &path]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What a run that solved its board wrote to standard error.
fn warnings(output: Output) -> String {
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains(r#""length":57"#)
    );
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn processes_that_build_the_same_tables_at_once_all_succeed() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let mut command = solve(folder.path(), KORF_1, &cache);
    for child in [(); 4].map(|()| command.spawn().unwrap()) {
        assert_eq!(warnings(child.wait_with_output().unwrap()), "");
    }
    assert_eq!(warnings(command.output().unwrap()), "");
    assert!(
        cache.read_dir().unwrap().all(|file| file
            .unwrap()
            .path()
            .extension()
            .is_some_and(|end| end == "qtt"))
    );
}

/// Nobody can write in `/proc`, whereas a folder's permissions do not hold for root.
#[cfg(target_os = "linux")]
#[test]
fn a_read_only_cache_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = warnings(solve(folder.path(), KORF_1, Path::new("/proc")).output().unwrap());
    assert!(
        warnings.starts_with("warning: cannot write /proc/")
            && warnings.contains("going on without saving")
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        solve(folder.path(), &"1 0 2 3\n".repeat(20_000), folder.path()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(first.contains(r#""length":1"#) && output.status.success() && output.stderr.is_empty());
}
