//! What the blank's journey does to a set of chosen tiles that are told apart only by their order.

use crate::grid::{Cell, Size};
use crate::order::Order;
use crate::placement::{Cells, members};

/// Every set of `count` cells, in increasing order.
pub(super) fn cell_sets(size: Size, count: usize) -> impl Iterator<Item = Cells> {
    // The next number with as many bits (Gosper).
    let next = |&set: &Cells| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |set| set >> size.cell_count() == 0)
}

/// Where the tiles in `occupied` are after the blank has gone along `path`, and for each place in
/// reading order the place that its tile had before.
pub(super) fn pushed(occupied: Cells, path: &[Cell]) -> (Cells, Order) {
    let mut places = [0; Cells::BITS as usize];
    members(occupied).enumerate().for_each(|(place, cell)| places[cell.index()] = place);
    let mut after = occupied;
    for step in path.windows(2) {
        if after >> step[1].0 & 1 == 1 {
            after ^= 1 << step[1].0 | 1 << step[0].0;
            places[step[0].index()] = places[step[1].index()];
        }
    }
    (after, members(after).map(|cell| places[cell.index()]).collect())
}
