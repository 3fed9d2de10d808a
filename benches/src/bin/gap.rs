//! A group's order from bare generators, here and in GAP, which must be on the path as `gap`.
//!
//! The optional argument is a file with a JSON object on each line, which has a `name` and
//! `generators` in cycles. Each time is the median of five runs on a fresh group.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use quarterturn::perm::{Group, Perm};
use quarterturn_benches::groups::assorted;
use serde_json::Value;

fn read(path: String) -> Vec<(String, Vec<Perm>)> {
    let group = |line| {
        let object: Value = serde_json::from_str(line).unwrap();
        let generators = object["generators"]
            .as_array()
            .unwrap()
            .iter()
            .map(|g| g.as_str().unwrap().parse().unwrap());
        (object["name"].as_str().unwrap().to_owned(), generators.collect())
    };
    std::fs::read_to_string(path).unwrap().lines().map(group).collect()
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// For a giant, GAP is asked to recognise it first, which spares it a chain.
fn gap_seconds(generators: &[Perm], order: &str, is_giant: bool) -> f64 {
    let shortcut =
        if is_giant { "IsNaturalSymmetricGroup(g); IsNaturalAlternatingGroup(g);" } else { "" };
    let script = format!(
        "SizeScreen([4096, 24]);; gens := {generators:?};;\n\
         for i in [1..5] do g := Group(gens); t := NanosecondsSinceEpoch(); {shortcut} s := Size(g); \
         Print(NanosecondsSinceEpoch() - t, \" \", s, \"\\n\"); od; QUIT;\n"
    );
    let mut gap = Command::new("gap")
        .arg("-q")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("GAP");
    gap.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(gap.wait_with_output().unwrap().stdout).unwrap();
    let runs = output
        .lines()
        .filter_map(|line| line.split_once(' ').filter(|(time, _)| time.parse::<u64>().is_ok()));
    median(
        runs.inspect(|(_, size)| assert_eq!(*size, order))
            .map(|(time, _)| time.parse::<f64>().unwrap() / 1e9)
            .collect(),
    )
}

fn main() {
    let mut ratios = Vec::new();
    println!("{:20} {:>12} {:>12} {:>8}", "group", "GAP, ms", "ours, ms", "ratio");
    for (name, generators) in std::env::args().nth(1).map_or_else(assorted, read) {
        let build = || Group::new(generators.clone()).unwrap();
        let time =
            |_| Some(Instant::now()).map(|started| (build(), started.elapsed().as_secs_f64()).1);
        let (group, ours) = (build(), median((0..5).filter_map(time).collect()));
        let is_giant = Group::alternating(group.degree()).unwrap().is_subgroup_of(&group);
        let theirs = gap_seconds(&generators, &group.order().to_string(), is_giant);
        println!("{name:20} {:12.3} {:12.3} {:8.1}", theirs * 1e3, ours * 1e3, theirs / ours);
        ratios.push(theirs / ours);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("geometric mean {mean:.1}");
}
