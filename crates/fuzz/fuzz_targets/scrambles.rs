//! Sequences of moves, `.scr` files and KPuzzle patterns.
#![no_main]

use std::sync::LazyLock;

use quarterturn::twisty::{Alg, Definition, Twisty};

static POCKET: LazyLock<Twisty> =
    LazyLock::new(|| Twisty::new(&Definition::cube(2).unwrap()).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    for scramble in POCKET.definition().read_scrambles(text) {
        let start = scramble.as_ref().map_err(Clone::clone).and_then(|own| POCKET.start(own));
        match (start, scramble.ok().and_then(|own| own.moves().cloned())) {
            (Ok(start), Some(alg)) => {
                let printed: Alg = alg.to_string().parse().unwrap();
                assert_eq!(POCKET.start(printed).unwrap(), start);
            }
            (Ok(start), None) => assert!(POCKET.definition().to_pattern(&start).is_ok()),
            (Err(error), _) => assert!(!error.to_string().is_empty()),
        }
    }
});
