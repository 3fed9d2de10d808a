//! Words of rolls, operators and macros.
#![no_main]

use quarterturn::harris::Word;
use quarterturn_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if text.parse::<Word>().is_ok_and(|word| word.letters().len() > 1000) {
        return;
    }
    if let Some((word, Ok(tray))) = parsed::<Word>(text).map(|word| (word.clone(), word.tray())) {
        assert_eq!(word.simplified().tray(), Ok(tray));
    }
});
