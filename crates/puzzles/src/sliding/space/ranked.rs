//! The solvable boards of one size, with a dense index and blocks.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::{BlockPuzzle, BlockShape, Blocks, Fingerprint, Link, Ranked};
use quarterturn_perm::Parity;

use crate::grid::{Cell, Isometry, Size};
use crate::order::{Order, Orders};
use crate::placement::{Cells, members, set_of};
use crate::sliding::occupancy::{cell_sets, pushed};
use crate::sliding::{Board, Run, Tile, TileMetric};

const MAX_CELLS: usize = 16;

/// A [`Space`](super::Space) as a puzzle for [`Enumeration`](quarterturn_search::Enumeration). Only
/// solvable boards have ranks, and a state is its own rank. Clones share their tables.
///
/// A [block] is the blank's cell and those of all but the first seven or eight tiles. The index
/// within it is the order of those first tiles, which most moves leave alone.
///
/// ```
/// use quarterturn::search::Enumeration;
/// use quarterturn::sliding::{Space, TileMetric};
///
/// let space = Space::new(&"1 2 3 4 5 6 7 8 0".parse()?, TileMetric::Multi).ranked().unwrap();
/// let table = Enumeration::blocks(&space).table()?;
/// assert_eq!(table.distance(&space.state(&"1 4 7 2 0 8 3 6 5".parse()?).unwrap()), Some(24));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [block]: quarterturn_core::glossary#block
#[derive(Clone)]
pub struct RankedSpace(Arc<Tables>);

/// Cells and runs are those of the board as `view` shows it. A *layout* is the cells of the first
/// tiles, and the blank's.
struct Tables {
    goal: Board,
    metric: TileMetric,
    view: Isometry,
    size: Size,
    /// The number of first tiles.
    first: usize,
    first_orders: Orders,
    other_orders: Orders,
    layouts: IndexSet<(Cells, Cell)>,
    /// For each layout, what the parities of the two orders add up to in a solvable board.
    parities: Vec<Parity>,
    exits: Vec<Vec<Exit>>,
    reorders: IndexSet<Order>,
}

#[derive(Clone, Copy)]
struct Exit {
    run: Run,
    layout: u32,
    /// The number of what it does to the first tiles' order, and what it does to the others'.
    reorder: u32,
    others: Order,
}

impl RankedSpace {
    pub(super) fn new(goal: &Board, metric: TileMetric) -> Option<Self> {
        let cells = goal.size.cell_count();
        if cells > MAX_CELLS || goal.size.is_line() {
            return None;
        }
        // Moves along a row keep every order. Across short rows one tile passes the fewest others,
        // and across long ones a run has the fewest tiles.
        let is_wide = goal.size.width > goal.size.height;
        let view =
            Isometry { transpose: is_wide == (metric == TileMetric::Single), ..Isometry::IDENTITY };
        let (size, first) = (view.size(goal.size), if cells > 12 { 8 } else { (cells - 1).min(7) });
        let with_blank =
            |set: Cells| size.cells().filter(move |c| set >> c.0 & 1 == 0).map(move |c| (set, c));
        let mut tables = Tables {
            goal: goal.clone(),
            metric,
            view,
            size,
            first,
            first_orders: Orders::new(first),
            other_orders: Orders::new(cells - 1 - first),
            layouts: cell_sets(size, first).flat_map(with_blank).collect(),
            parities: Vec::new(),
            exits: Vec::new(),
            reorders: IndexSet::new(),
        };
        (0..tables.layouts.len()).for_each(|layout| tables.add_exits(layout));
        Some(Self(Arc::new(tables)))
    }

    /// `board` as a state, if it reaches the goal.
    pub fn state(&self, board: &Board) -> Option<u64> {
        let tables @ Tables { view, size, first, layouts, .. } = &*self.0;
        board.check_reaches(&tables.goal).ok()?;
        let tile = |cell| board.tiles[view.cell(*size, cell).index()].number();
        let set = set_of(size.cells().filter(|&cell| (1..=*first).contains(&tile(cell))));
        let key = (set, view.cell(board.size, board.blank));
        let order = |cells, least| members(cells).map(|cell| tile(cell) - least).collect();
        let others = tables.other_orders.rank(order(tables.others(key), first + 1));
        let block = others * layouts.len() + layouts.get_index_of(&key)?;
        Some(tables.first_orders.rank(order(set, 1)) as u64 / 2 * self.block_count() + block as u64)
    }

    /// A state as a board.
    pub fn board(&self, state: &u64) -> Board {
        let (tables, blocks) = (&self.0, self.block_count());
        let (layout, others, parity) = tables.split(state % blocks);
        let index = (state % self.rank_count() / blocks) as usize;
        tables.board(layout, [tables.first_orders.unrank_with(index, parity), others])
    }
}

impl Tables {
    fn others(&self, (set, blank): (Cells, Cell)) -> Cells {
        ((1 << self.size.cell_count()) - 1) ^ set ^ 1 << blank.0
    }

    fn add_exits(&mut self, layout: usize) {
        let key @ (set, blank) = self.layouts[layout];
        let in_order = [&self.first_orders, &self.other_orders].map(|orders| orders.unrank(0));
        let is_solvable = self.board(layout, in_order).check_reaches(&self.goal).is_ok();
        self.parities.push(if is_solvable { Parity::Even } else { Parity::Odd });
        let others = self.others(key);
        let exit = |run: Run| {
            let path: Vec<_> = run.path(self.size, blank).collect();
            let (set, reorder) = pushed(set, &path);
            Exit {
                run: Run::new(self.view.direction(run.direction()), run.tile_count() as u32),
                layout: self
                    .layouts
                    .get_index_of(&(set, path[run.tile_count()]))
                    .expect("a move leads to a layout") as u32,
                reorder: self.reorders.insert_full(reorder).0 as u32,
                others: pushed(others, &path).1,
            }
        };
        let exits = self.metric.runs(self.size, blank).map(exit).collect();
        self.exits.push(exits);
    }

    /// A block's layout, the order of the other tiles, and the parity of the first tiles' order.
    #[inline(always)]
    fn split(&self, block: u64) -> (usize, Order, Parity) {
        let layouts = self.layouts.len() as u64;
        let (layout, others) = ((block % layouts) as usize, (block / layouts) as usize);
        let parity = self.parities[layout] + self.other_orders.parity(others);
        (layout, self.other_orders.unrank(others), parity)
    }

    fn board(&self, layout: usize, [first, others]: [Order; 2]) -> Board {
        let key @ (set, blank) = self.layouts[layout];
        let mut tiles = vec![Tile::BLANK; self.size.cell_count()];
        for (cells, order, least) in [(set, first, 1), (self.others(key), others, self.first + 1)] {
            for (place, cell) in (0..).zip(members(cells)) {
                tiles[self.view.cell(self.size, cell).index()] =
                    Tile((least + order.piece(place)) as u32);
            }
        }
        Board { size: self.goal.size, tiles, blank: self.view.cell(self.size, blank) }
    }
}

/// A shuffle is a reordering, and the parity of the orders that it is applied to.
impl BlockPuzzle for RankedSpace {
    type Position = u64;
    type Step = Run;

    #[inline(always)]
    fn shape(&self) -> BlockShape {
        let Tables { layouts, first_orders, other_orders, reorders, .. } = &*self.0;
        let blocks = (layouts.len() * other_orders.len()) as u64;
        BlockShape::new(blocks, first_orders.len() / 2, 2 * reorders.len())
    }

    #[inline]
    fn split(&self, state: &u64) -> (u64, usize) {
        (state % self.block_count(), (state / self.block_count()) as usize)
    }

    #[inline]
    fn join(&self, block: u64, index: usize) -> u64 {
        index as u64 * self.block_count() + block
    }

    #[inline(always)]
    fn exits(&self, block: u64) -> impl Iterator<Item = (Run, Link)> {
        let (tables, (layout, others, parity)) = (&*self.0, self.0.split(block));
        tables.exits[layout].iter().map(move |exit| {
            let others =
                tables.other_orders.rank(tables.other_orders.permuted(others, exit.others));
            let target = (others * tables.layouts.len()) as u64 + u64::from(exit.layout);
            (exit.run, Link::new(target, 2 * exit.reorder as usize + parity as usize))
        })
    }

    fn shuffled(&self, shuffle: usize, index: usize) -> usize {
        let orders = &self.0.first_orders;
        let order = orders.unrank_with(index, Parity::of(shuffle));
        orders.rank(orders.permuted(order, self.0.reorders[shuffle / 2])) / 2
    }

    fn undoing(&self, _: &u64, run: Run) -> Run {
        run.inverse()
    }

    fn solved(&self) -> impl Iterator<Item = u64> {
        self.state(&self.0.goal).into_iter()
    }

    #[inline]
    fn block_parity(&self, block: u64) -> Option<bool> {
        let Tables { goal, metric, view, size, layouts, .. } = &*self.0;
        let (blank, home) =
            (layouts[(block % layouts.len() as u64) as usize].1, view.cell(goal.size, goal.blank));
        (*metric == TileMetric::Single).then(|| size.distance(blank, home) % 2 == 1)
    }
}

impl Fingerprint for RankedSpace {
    fn fingerprint(&self) -> String {
        let moves = if self.0.metric == TileMetric::Single { "single tiles" } else { "runs" };
        format!("tiles space in {moves} to {}", self.0.goal)
    }
}

impl fmt::Debug for RankedSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RankedSpace").field(&self.0.goal).field(&self.0.metric).finish()
    }
}
