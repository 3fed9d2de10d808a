//! What the paper's Pascal program counts.

use std::collections::HashSet;

use quarterturn::harris::{Operator, Tray};

/// The program's figures for one depth.
pub(crate) struct Layer {
    pub(crate) new_trays: usize,
    /// The trays that it has met again, at this depth and before.
    pub(crate) repeats: usize,
}

struct Node {
    tray: Tray,
    /// The number of the last operator of its word.
    last: usize,
    /// What the program takes for the length of the run of that operator.
    run: usize,
}

/// Its figures for each depth from 2 to `deepest`. It follows only words that start with `a`, and
/// takes trays that differ by a turn for one.
///
/// It has two faults, which are kept here. It means to stop a run of one letter at four, but never
/// resets the count. And it looks a tray up from line 1 of its list, so it does not know the solved
/// tray on line 0.
pub(crate) fn run(deepest: usize) -> Vec<Layer> {
    let turns = |tray: Tray| (0..4).map(move |quarters| tray.turned(quarters));
    let first = Tray::solved().after(&[Operator::A]).unwrap();
    let mut seen = HashSet::from([first]);
    let (mut nodes, mut repeats) = (vec![Node { tray: first, last: 0, run: 1 }], 0);
    let next_layer = |_| {
        for Node { tray, last, run } in std::mem::take(&mut nodes) {
            // Operators at opposite corners commute, so they are taken in one order only.
            let follows = |&letter: &usize| letter / 4 != last / 4 || letter / 2 > last / 2;
            for letter in (run < 4).then_some(last).into_iter().chain((0..8).filter(follows)) {
                let child = tray.after(&[Operator::ALL[letter]]).unwrap();
                if seen.contains(&child) {
                    repeats += 1;
                } else {
                    seen.extend(turns(child));
                    nodes.push(Node { tray: child, last: letter, run });
                }
                if let Some(node) = nodes.last_mut().filter(|_| letter == last) {
                    node.run += 1;
                }
            }
        }
        Layer { new_trays: nodes.len(), repeats }
    };
    (2..=deepest).map(next_layer).collect()
}
