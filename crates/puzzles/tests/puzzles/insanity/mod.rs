mod census;
mod graph;
mod notation;
mod solver;

use quarterturn_puzzles::insanity::Insanity;

const ARTICLE: &str = "001231 112301 233011 320111";

fn set(text: &str) -> Insanity {
    text.parse().unwrap()
}
