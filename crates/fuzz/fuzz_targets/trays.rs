//! Trays and goals of the rolling cubes.
#![no_main]

use quarterturn::harris::{Drawing, Goal, Tray};
use quarterturn_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (goal, tray) = (parsed::<Goal>(text), parsed::<Tray>(text));
    if let Some((goal, tray)) = goal.zip(tray) {
        assert!(goal.is_met_by(&tray) && tray.check_reaches(&goal).is_ok());
        assert!(Drawing::tray(&tray).svg().trim_end().ends_with("</svg>"));
    }
});
