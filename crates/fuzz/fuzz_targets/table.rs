//! Table files. One with mended checksums may hold wrong distances, but must not panic or hang.
#![no_main]

use quarterturn::example::Lock;
use quarterturn::search::Enumeration;
use quarterturn_fuzz::edited;

const SOUND: [&[u8]; 3] = [
    include_bytes!("../../quarterturn/tests/fixtures/lock-exact-1.qtt"),
    include_bytes!("../../quarterturn/tests/fixtures/lock-modthree-1.qtt"),
    include_bytes!("../../quarterturn/tests/fixtures/lock-onebit-1.qtt"),
];

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, edited(SOUND[edits.len() % 3], edits)).unwrap();
    if let Ok(table) =
        Enumeration::ranked(&Lock::<3>).load(&file).map_err(|error| error.to_string())
    {
        (0..1000).step_by(37).for_each(|setting| _ = table.distance(&setting));
    }
});
