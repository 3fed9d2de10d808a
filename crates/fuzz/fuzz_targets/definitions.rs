//! Definitions of twisty puzzles, in every format.
#![no_main]

use quarterturn::search::Limits;
use quarterturn::twisty::{Definition, Twisty};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Millions of points are allowed in a generator, and would take all of the fuzzer's time.
    if text.split(|c: char| !c.is_ascii_digit()).any(|digits| (5..=8).contains(&digits.len())) {
        return;
    }
    let definition = match text.parse::<Definition>() {
        Ok(definition) => definition,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    for written in [definition.to_tws(), definition.to_kpuzzle()].into_iter().flatten() {
        let read: Definition = written.parse().unwrap_or_else(|error| panic!("{error}: {written}"));
        assert_eq!(read.solved(), definition.solved());
    }
    if let Ok(puzzle) = Twisty::new(&definition) {
        let _ = puzzle.position_count(&Limits::new().memory(1 << 20));
    }
});
