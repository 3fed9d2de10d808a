//! Labels and labelled boards.
#![no_main]

use quarterturn::sliding::{LabelledBoard, Labels};
use quarterturn_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    parsed::<Labels>(text);
    if let Some(board) = parsed::<LabelledBoard>(text) {
        assert_eq!(board.svg().matches("<text").count(), board.size().cell_count() - 1);
    }
});
