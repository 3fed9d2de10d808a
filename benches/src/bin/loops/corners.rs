//! Korf's table of the corners of Rubik's cube (1997), from nothing but the stickers' generators.

use std::time::Instant;

use quarterturn::Abstraction;
use quarterturn::perm::GroupPuzzle;
use quarterturn::search::Enumeration;
use quarterturn_benches::groups::rubik;
use quarterturn_benches::one_thread;

pub fn run() {
    let faces = rubik();
    let turns = faces.iter().flat_map(|face| [("quarter", face.clone()), ("half", face.pow(2))]);
    let started = Instant::now();
    let cube = GroupPuzzle::new(turns).unwrap();
    let is_corner = |sticker: usize| [0, 2, 5, 7].contains(&(sticker % 8));
    let corners = cube.pattern(|sticker| if is_corner(sticker) { sticker } else { 48 }).unwrap();
    let table = Enumeration::ranked(corners.image()).limits(one_thread()).table().unwrap();
    let (counts, seconds) = (table.layer_counts(), started.elapsed().as_secs_f64());
    assert_eq!((counts.iter().sum::<u64>(), counts.len() - 1), (88_179_840, 11));
    println!("The corners of Rubik's cube: {seconds:.2} s");
}
