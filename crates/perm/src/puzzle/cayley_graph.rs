//! Counting a group's elements by their distance, in blocks that its moves seldom shuffle.

use indexmap::IndexSet;
use quarterturn_core::control::{Monitor, StopReason, Stopped, Task};
use quarterturn_core::{BlockPuzzle, BlockShape, Fingerprint, Link, Ranked};
use quarterturn_search::{
    Countable, Enumeration, FileError, LayerCounter, Layers, LayersError, map_in_order,
};

use super::readings::Reading;
use super::{GroupPuzzle, Stickers};
use crate::group::row::Row;

/// A smaller group is counted in a moment by the puzzle's own blocks.
const FEWEST_STATES: u64 = 1 << 23;

/// A block has at most this many states, which is enough for the orders of seven stickers.
const LONGEST_BLOCK: u64 = 8192;

/// More shuffles than this would not stay in the processor's cache.
const MOST_SHUFFLES: usize = 512;

/// A thread finds the links of this many cosets at a time.
const RUN: u64 = 1 << 10;

type Counted = Result<Layers<Stickers>, LayersError>;

impl GroupPuzzle {
    /// Its states, for a [`LayerCounter`] to count. The layers are those of the puzzle itself. Where the
    /// stickers all differ and the group is large, this finds them several times sooner, by numbering the states
    /// afresh to suit the moves.
    ///
    /// ```
    /// use quarterturn::perm::GroupPuzzle;
    /// use quarterturn::search::LayerCounter;
    ///
    /// let lrx = GroupPuzzle::new([("L", "(1,2,3,4,5,6,7)".parse()?), ("X", "(1,2)".parse()?)])?;
    /// assert_eq!(LayerCounter::new().count(&lrx.cayley_graph())?.depth(), 21);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("growth"))]
    pub fn cayley_graph(&self) -> impl Countable<Position = Stickers> + use<'_> {
        CayleyGraph(self)
    }
}

struct CayleyGraph<'a>(&'a GroupPuzzle);

impl Countable for CayleyGraph<'_> {
    type Position = Stickers;

    fn whole(&self, counter: &LayerCounter) -> Counted {
        // Each member of a cluster would need all the links.
        if self.0.rank_count() < FEWEST_STATES || counter.job.member_count() > 1 {
            return self.0.whole(counter);
        }
        match renumbered_layers(self.0, LONGEST_BLOCK, counter) {
            // The puzzle's own blocks need no list of links, and a checkpoint may be of those.
            Err(LayersError::Stopped(stopped))
                if matches!(stopped.reason(), StopReason::Memory { .. }) => {}
            Err(LayersError::File(FileError::Foreign { .. })) | Ok(None) => {}
            Err(error) => return Err(error),
            Ok(Some(layers)) => return Ok(layers),
        }
        self.0.whole(counter)
    }

    fn near(&self, counter: &LayerCounter) -> Counted {
        self.0.near(counter)
    }

    fn most_states(&self) -> Option<u64> {
        self.0.most_states()
    }
}

/// `None` if no way to read the puzzle has few shuffles.
fn renumbered_layers(
    puzzle: &GroupPuzzle,
    longest_block: u64,
    counter: &LayerCounter,
) -> Result<Option<Layers<Stickers>>, LayersError> {
    let Some(reading) = Reading::best(puzzle, longest_block) else { return Ok(None) };
    let monitor = Monitor::new(&counter.limits, Task::Layers);
    let link_bytes =
        reading.coset_count().saturating_mul((puzzle.moves.rows.len() * size_of::<Exit>()) as u64);
    // The bitmaps take at least a bit for each state.
    monitor.afford(link_bytes.saturating_add(puzzle.rank_count() / 8))?;
    let Some(blocks) = Renumbered::new(puzzle, reading, &monitor)? else { return Ok(None) };
    let counter = counter.clone().limits(counter.limits.clone().reserve(link_bytes));
    let layers = counter.count(&Enumeration::blocks(&blocks))?;
    Ok(Some(layers.map(|(block, index)| blocks.stickers(block, index))))
}

/// Where a move leads from a coset.
#[derive(Clone, Copy, Default)]
struct Exit {
    coset: u32,
    /// The order that it makes of the coset's first element, and then that order's place among the shuffles.
    shuffle: u16,
    /// Whether the first element of the coset that it leaves is odd.
    is_odd: bool,
}

/// The puzzle as a [`Reading`] numbers it. A block is a coset or, if every move is odd, the even or the odd
/// half of one. Each step of a count then has only half of the blocks to look at.
struct Renumbered<'a> {
    puzzle: &'a GroupPuzzle,
    reading: Reading<'a>,
    /// For each coset, one for each move.
    exits: Vec<Exit>,
    shuffles: IndexSet<u16>,
    /// The orders of a coset, in one list or as the even ones and the odd ones, and each one's place in its list.
    halves: Vec<Vec<u16>>,
    places: Vec<u16>,
}

impl<'a> Renumbered<'a> {
    fn new(
        puzzle: &'a GroupPuzzle,
        reading: Reading<'a>,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let (moves, cosets) = (&puzzle.moves.rows, reading.coset_count());
        let mut exits = vec![Exit::default(); cosets as usize * moves.len()];
        let runs = (0..).step_by(RUN as usize).zip(exits.chunks_mut(RUN as usize * moves.len()));
        map_in_order(monitor, runs, |(first, exits): (u64, &mut [Exit])| {
            for (coset, exits) in (first..).zip(exits.chunks_mut(moves.len())) {
                let element = reading.first_element(coset);
                let is_odd = is_odd(&element);
                for (exit, mv) in exits.iter_mut().zip(moves) {
                    let (coset, shuffle) = reading.after(&element, mv);
                    *exit = Exit { coset: coset as u32, shuffle, is_odd };
                }
            }
            monitor.charge(0)
        })?;
        let mut shuffles = IndexSet::new();
        exits
            .iter_mut()
            .for_each(|exit| exit.shuffle = shuffles.insert_full(exit.shuffle).0 as u16);
        if shuffles.len() > MOST_SHUFFLES {
            return Ok(None);
        }

        let orders = 0..reading.order_count() as u16;
        let (odd, even): (Vec<_>, _) =
            orders.clone().partition(|&order| is_odd(reading.order(order)));
        let has_parity = !odd.is_empty() && moves.iter().all(is_odd);
        let halves = if has_parity { vec![even, odd] } else { vec![orders.collect()] };
        let mut places = vec![0; reading.order_count()];
        for half in &halves {
            (0..).zip(half).for_each(|(place, &order)| places[usize::from(order)] = place);
        }
        Ok(Some(Self { puzzle, reading, exits, shuffles, halves, places }))
    }

    /// The coset of `block`, its exits, and the half that has its orders. A block's last bit is the parity of
    /// its elements, if it has one.
    #[inline(always)]
    fn locate(&self, block: u64) -> (u64, &[Exit], usize) {
        let (parity_bits, moves) = (self.halves.len() as u64 - 1, self.puzzle.moves.rows.len());
        let coset = block >> parity_bits;
        let exits = &self.exits[coset as usize * moves..][..moves];
        (coset, exits, ((block ^ u64::from(exits[0].is_odd)) & parity_bits) as usize)
    }

    fn stickers(&self, block: u64, index: usize) -> Stickers {
        let (coset, _, half) = self.locate(block);
        self.reading.stickers(&self.reading.element(coset, self.halves[half][index]))
    }
}

fn is_odd(row: &Row) -> bool {
    let later_and_less =
        |(place, point)| row[place..].iter().filter(|&later| later < point).count();
    row.iter().enumerate().map(later_and_less).sum::<usize>() % 2 == 1
}

impl BlockPuzzle for Renumbered<'_> {
    /// A block and an index.
    type Position = (u64, usize);
    type Step = usize;

    fn shape(&self) -> BlockShape {
        let (cosets, halves) = (self.reading.coset_count(), self.halves.len());
        BlockShape::new(cosets * halves as u64, self.halves[0].len(), self.shuffles.len() * halves)
    }

    fn split(&self, &position: &(u64, usize)) -> (u64, usize) {
        position
    }

    fn join(&self, block: u64, index: usize) -> (u64, usize) {
        (block, index)
    }

    #[inline(always)]
    fn exits(&self, block: u64) -> impl Iterator<Item = (usize, Link)> {
        let ((_, exits, half), halves) = (self.locate(block), self.halves.len());
        let parity = !block & (halves as u64 - 1);
        let link = move |exit: &Exit| {
            let target = u64::from(exit.coset) * halves as u64 + parity;
            Link::new(target, usize::from(exit.shuffle) * halves + half)
        };
        exits.iter().map(link).enumerate()
    }

    fn shuffled(&self, shuffle: usize, index: usize) -> usize {
        let halves = self.halves.len();
        let (change, order) =
            (self.shuffles[shuffle / halves], self.halves[shuffle % halves][index]);
        self.places[usize::from(self.reading.changed(order, change))].into()
    }

    fn undoing(&self, _: &(u64, usize), mv: usize) -> usize {
        self.puzzle.moves.inverses[mv]
    }

    fn solved(&self) -> impl Iterator<Item = (u64, usize)> {
        let identity: Row = (0..self.puzzle.group.degree() as u16).collect();
        let (coset, order) = self.reading.after(&identity, &identity);
        std::iter::once((coset * self.halves.len() as u64, self.places[usize::from(order)].into()))
    }

    fn block_parity(&self, block: u64) -> Option<bool> {
        (self.halves.len() == 2).then_some(block % 2 == 1)
    }
}

impl Fingerprint for Renumbered<'_> {
    fn fingerprint(&self) -> String {
        format!("{} renumbered", self.puzzle.fingerprint())
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::ListedGoals;
    use quarterturn_search::{BreadthFirst, Frontier};

    use super::*;

    /// LRX with and without a parity and with its ring out of order, pancakes, burnt pancakes, an alternating
    /// group, and PSL(2,7) beside a triangle.
    const GENERATORS: [&str; 7] = [
        "(1,2,3,4,5,6) (1,2)",
        "(1,2,3,4,5,6,7) (1,2)",
        "(3,1,6,2,5,4) (6,2)",
        "(1,2) (1,3) (1,4)(2,3) (1,5)(2,4) (1,6)(2,5)(3,4)",
        "(1,2) (1,4)(2,3) (1,6)(2,5)(3,4) (1,8)(2,7)(3,6)(4,5)",
        "(1,2,3,4,5,6,7) (1,2,3)",
        "(1,2,3,4,5,6,7)(8,9) (2,3)(4,7)(8,9,10)",
    ];

    #[test]
    fn layers_are_those_of_frontier_search() {
        for (text, longest_block) in GENERATORS.iter().flat_map(|text| [(text, 8), (text, 130)]) {
            let named = text.split(' ').map(|cycles| ("", cycles.parse().unwrap()));
            let (puzzle, counter) = (GroupPuzzle::new(named).unwrap(), LayerCounter::new());
            let layers = renumbered_layers(&puzzle, longest_block, &counter).unwrap().unwrap();
            let plain = counter.count(&Frontier::new(&puzzle).around(|| puzzle.goals())).unwrap();
            assert_eq!(layers.counts(), plain.counts(), "{text}");
            for farthest in layers.farthest() {
                let solution = BreadthFirst::new(&puzzle).solve(farthest).unwrap();
                assert_eq!(solution.cost() as usize + 1, plain.counts().len(), "{text}");
            }
        }
    }
}
