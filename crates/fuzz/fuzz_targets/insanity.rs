//! Instant Insanity's sets, cubes and orders of faces, and rotations.
#![no_main]

use quarterturn::cube::Rotation;
use quarterturn::insanity::{Cube, FaceOrder, Insanity, Pairs};
use quarterturn_fuzz::parsed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (
        parsed::<Rotation>(text),
        parsed::<Cube>(text),
        parsed::<Pairs>(text),
        parsed::<Insanity>(text),
    );
    if let Some((Ok(order), rest)) =
        text.split_once('\n').map(|(order, rest)| (order.parse::<FaceOrder>(), rest))
    {
        let _ = Insanity::read(rest, order).map_err(|error| error.to_string());
    }
});
