//! What the paper's Pascal program counts.

use std::collections::HashSet;

use quarterturn::harris::{Operator, Tray};

/// The new trays at each depth from 2 to `deepest`, after words that start with `a`. Trays that
/// differ by a turn are one. The program means to stop a run of one letter at four, but never
/// resets the count.
pub(crate) fn new_trays(deepest: usize) -> Vec<usize> {
    let turns = |tray: Tray| (0..4).map(move |quarters| tray.turned(quarters));
    let first = Tray::solved().after(&[Operator::A]).unwrap();
    let mut seen: HashSet<_> = turns(Tray::solved()).chain([first]).collect();
    let mut layer = vec![(first, 0, 1)];
    let count = |_| {
        let mut next = Vec::new();
        for &(tray, last, run) in &layer {
            let follows = |&letter: &usize| letter / 4 != last / 4 || letter / 2 > last / 2;
            for letter in (run < 4).then_some(last).into_iter().chain((0..8).filter(follows)) {
                let child = tray.after(&[Operator::ALL[letter]]).unwrap();
                if !seen.contains(&child) {
                    seen.extend(turns(child));
                    next.push((child, letter, run));
                }
                if let Some((.., run)) = next.last_mut().filter(|_| letter == last) {
                    *run += 1;
                }
            }
        }
        layer = next;
        layer.len()
    };
    (2..=deepest).map(count).collect()
}
