//! Long counts that are killed and resumed, alone and under MPI.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quarterturn");

/// One for each engine that a cluster can share, with the name of its checkpoints and its total.
const COUNTS: [(&str, &str, u64); 2] = [
    ("tiles layers 4x3", "blocks", 239_500_800),
    ("tiles layers 5x2 --engine frontier --memory 2M", "frontier", 1_814_400),
];

fn start(mut command: Command, line: &str, folder: &Path) -> Child {
    command.args(line.split(' ')).args(["--json", "--checkpoint"]).arg(folder);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// The one line that a run prints.
fn answer(mut child: Child) -> Value {
    let mut text = String::new();
    child.stdout.take().unwrap().read_to_string(&mut text).unwrap();
    assert!(child.wait().unwrap().success() && text.lines().count() == 1, "{text}");
    serde_json::from_str(&text).unwrap()
}

fn total(answer: &Value) -> u64 {
    answer["layers"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum()
}

fn wait_for(path: &Path, child: &mut Child) {
    while !path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
#[ignore = "long"]
fn a_count_that_is_killed_again_and_again_resumes() {
    for (line, engine, positions) in COUNTS {
        let [unbroken, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let expected = answer(start(Command::new(PROGRAM), line, unbroken.path()));
        for millis in [0, 20, 45, 110, 170] {
            let mut child = start(Command::new(PROGRAM), line, broken.path());
            wait_for(&broken.path().join(format!("{engine}-0.qtc")), &mut child);
            std::thread::sleep(Duration::from_millis(millis));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        let resumed = answer(start(Command::new(PROGRAM), line, broken.path()));
        assert_eq!(
            (&resumed["layers"], &resumed["antipodes"]),
            (&expected["layers"], &expected["antipodes"])
        );
        assert_eq!(total(&resumed), positions);
    }
}

#[cfg(feature = "mpi")]
mod mpi {
    use super::*;

    fn mpirun(ranks: usize) -> Command {
        let mut command = Command::new("mpirun");
        command.args([
            "--allow-run-as-root",
            "--oversubscribe",
            "--mca",
            "btl",
            "self,vader",
            "-n",
        ]);
        command.arg(ranks.to_string()).arg(PROGRAM);
        command
    }

    #[test]
    fn any_number_of_ranks_gives_one_answer() {
        let others = [
            ("harris layers classic", "", 15_116_544),
            ("harris layers either-colour --metric operators", "", 1_679_616),
        ];
        for (line, _, positions) in COUNTS.into_iter().chain(others) {
            let answers = [1, 2, 3].map(|ranks| {
                answer(start(mpirun(ranks), line, tempfile::tempdir().unwrap().path()))
            });
            assert!(answers.iter().all(|answer| {
                ["layers", "antipodes"].iter().all(|&key| answer[key] == answers[0][key])
            }));
            assert_eq!(total(&answers[0]), positions);
        }
    }

    #[test]
    fn a_file_that_one_rank_cannot_read_ends_them_all() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(1,2)\n(1,2,3,4)").unwrap();
        let mut command = mpirun(1);
        command.args(["group", "layers"]).arg(file.path());
        let output =
            command.args([":", "-n", "1", PROGRAM, "group", "layers", "missing"]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("process 1 cannot use"));
    }

    #[test]
    fn a_job_resumes_after_a_rank_is_killed() {
        for (line, engine, positions) in COUNTS {
            let folder = tempfile::tempdir().unwrap();
            let mut job = start(mpirun(3), line, folder.path());
            wait_for(&folder.path().join(format!("{engine}-2.qtc")), &mut job);
            let newest_child = ["-KILL", "--newest", "--parent", &job.id().to_string()];
            assert!(Command::new("pkill").args(newest_child).status().unwrap().success());
            assert!(!job.wait().unwrap().success());

            assert_eq!(start(mpirun(2), line, folder.path()).wait().unwrap().code(), Some(2));
            let resumed = answer(start(mpirun(3), line, folder.path()));
            assert_eq!((total(&resumed), &resumed["complete"]), (positions, &Value::Bool(true)));
        }
    }
}
