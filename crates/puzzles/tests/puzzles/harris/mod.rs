mod farthest;
mod macros;
mod sizes;
mod solver;
mod spaces;
mod words;

use quarterturn_puzzles::harris::{Tray, Word};

fn tray(text: &str) -> Tray {
    text.parse().unwrap()
}

fn word(text: &str) -> Word {
    text.parse().unwrap()
}
