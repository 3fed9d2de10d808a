//! Where a few chosen pieces are, with all the others forgotten: the core of the pattern databases
//! of both sliding tiles and rolling cubes.
//!
//! The gap is remembered only as far as the region of unchosen cells that it is in, since it moves
//! about there for free. That makes the tables *zero-aware* (Clausecker and Reinefeld, 2019): a
//! move of a chosen piece changes the distance by exactly one, and any other move by nothing.

mod order;

use self::order::{Order, OrderRanks};
use crate::grid::{Cell, Direction, Size};

/// The most cells, and the most chosen pieces.
pub(crate) const MAX_CELLS: usize = 25;
pub(crate) const MAX_PIECES: usize = 8;

/// A set of cells, one bit each.
type Cells = u32;

/// Half of a set of cells indexes a table of this length.
const HALF: usize = 1 << MAX_CELLS.div_ceil(2);

/// The bit at which an entry of `Placements::regions` holds its first layout.
const FIRST_LAYOUT: usize = 4 * MAX_CELLS;

/// The chosen pieces' cells and order, and the gap's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    occupied: Cells,
    /// The order in the low 24 bits, and above them the region's number.
    order_and_region: u32,
}

/// A chosen piece's step to a cell of the gap's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
}

impl Slide {
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// How many occupied cells come before the piece, before and after the step.
    #[inline(always)]
    fn slots(self, occupied: Cells) -> (u32, u32) {
        let before = |cell: Cell, cells: Cells| (cells & ((1 << cell.0) - 1)).count_ones();
        (before(self.from, occupied), before(self.to, occupied ^ 1 << self.from.0))
    }
}

impl Placement {
    #[inline(always)]
    fn order(self) -> Order {
        Order(self.order_and_region & 0xff_ffff)
    }

    /// Each chosen piece's number and cell, in reading order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (usize, Cell)> {
        (0..).zip(members(self.occupied)).map(move |(slot, cell)| (self.order().piece(slot), cell))
    }
}

/// All the placements of some number of pieces on one rectangle. A placement's rank is that of its
/// *layout*, which is the occupied cells with the gap's region, and then that of its order.
pub(crate) struct Placements {
    size: Size,
    pieces: usize,
    /// The two halves of a set of cells look up two numbers, whose sum is the set's rank.
    half_bits: u32,
    low_ranks: [u16; HALF],
    high_ranks: [u32; HALF],
    /// For each set of cells: a nibble for each cell with its region's number, and the rank of the
    /// layout with region 0.
    regions: Vec<u128>,
    /// For each layout: the occupied cells, and the gap's region.
    layouts: Vec<(Cells, Cells)>,
    orders: OrderRanks,
    /// The cells that have a neighbour in each direction.
    inner: [Cells; 4],
}

impl Placements {
    /// There must be fewer pieces than cells, and no more of either than the limits.
    pub(crate) fn new(size: Size, pieces: usize) -> Self {
        let has_neighbour =
            |direction| size.cells().filter(move |&c| size.neighbour(c, direction).is_some());
        let mut all = Self {
            size,
            pieces,
            half_bits: size.cell_count().div_ceil(2) as u32,
            low_ranks: [0; HALF],
            high_ranks: [0; HALF],
            regions: Vec::new(),
            layouts: Vec::new(),
            orders: OrderRanks::new(pieces),
            inner: Direction::ALL.map(|direction| set_of(has_neighbour(direction))),
        };
        let mut lows_by_count = vec![Vec::new(); MAX_CELLS + 1];
        for low in 0..1u32 << all.half_bits {
            let alike = &mut lows_by_count[low.count_ones() as usize];
            all.low_ranks[low as usize] = alike.len() as u16;
            alike.push(low);
        }
        for high in 0..1u32 << (size.cell_count() as u32 - all.half_bits) {
            all.high_ranks[high as usize] = all.regions.len() as u32;
            if let Some(missing) = pieces.checked_sub(high.count_ones() as usize) {
                for low in &lows_by_count[missing] {
                    all.add_layouts(high << all.half_bits | low);
                }
            }
        }
        all
    }

    fn add_layouts(&mut self, occupied: Cells) {
        let first = self.layouts.len();
        let mut entry = (first as u128) << FIRST_LAYOUT;
        let mut unclaimed = !occupied & ((1 << self.size.cell_count()) - 1);
        while unclaimed != 0 {
            let (mut region, mut smaller) = (1 << unclaimed.trailing_zeros(), 0);
            while std::mem::replace(&mut smaller, region) != region {
                region =
                    Direction::ALL.iter().fold(region, |r, &d| r | self.shifted(r, d) & unclaimed);
            }
            for cell in members(region) {
                entry |= ((self.layouts.len() - first) as u128) << (4 * cell.0);
            }
            self.layouts.push((occupied, region));
            unclaimed &= !region;
        }
        self.regions.push(entry);
    }

    /// The neighbours of `cells` in `direction`.
    #[inline(always)]
    fn shifted(&self, cells: Cells, direction: Direction) -> Cells {
        (cells & self.inner[direction as usize]).rotate_left(self.offset(direction))
    }

    /// What a step in `direction` adds to a cell's index, wrapping.
    #[inline(always)]
    fn offset(&self, direction: Direction) -> u32 {
        [self.size.width.wrapping_neg(), self.size.width, u32::MAX, 1][direction as usize]
    }

    #[inline(always)]
    fn regions_of(&self, occupied: Cells) -> u128 {
        let low = self.low_ranks[(occupied & ((1 << self.half_bits) - 1)) as usize % HALF];
        let high = self.high_ranks[(occupied >> self.half_bits) as usize % HALF];
        self.regions[high as usize + usize::from(low)]
    }

    #[inline(always)]
    fn assemble(&self, occupied: Cells, order: Order, gap: Cell) -> Placement {
        let region = (self.regions_of(occupied) >> (4 * (gap.0 % 32))) as u32 & 15;
        Placement { occupied, order_and_region: region << 24 | order.0 }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.pieces
    }

    pub(crate) fn count(&self) -> u64 {
        self.layouts.len() as u64 * self.orders.len() as u64
    }

    pub(crate) fn order_count(&self) -> usize {
        self.orders.len()
    }

    /// The placement with piece `i` on `cells[i]`.
    pub(crate) fn place(&self, cells: &[Cell], gap: Cell) -> Placement {
        let occupied = set_of(cells.iter().copied());
        let pieces = members(occupied).filter_map(|cell| cells.iter().position(|&c| c == cell));
        self.assemble(occupied, pieces.collect(), gap)
    }

    /// The rank of its layout.
    #[inline(always)]
    pub(crate) fn layout(&self, placement: Placement) -> usize {
        let first = (self.regions_of(placement.occupied) >> FIRST_LAYOUT) as usize;
        first + (placement.order_and_region >> 24) as usize
    }

    #[inline(always)]
    pub(crate) fn rank(&self, placement: Placement) -> u64 {
        let order = self.orders.rank(placement.order());
        self.layout(placement) as u64 * self.orders.len() as u64 + order as u64
    }

    pub(crate) fn unrank(&self, rank: u64) -> Placement {
        let orders = self.orders.len() as u64;
        let (layout, order) = ((rank / orders) as usize, (rank % orders) as usize);
        let (occupied, region) = self.layouts[layout];
        self.assemble(occupied, self.orders.unrank(order), Cell(region.trailing_zeros()))
    }

    /// The steps that can be made in `layout`.
    #[inline(always)]
    pub(crate) fn slides(&self, layout: usize) -> impl Iterator<Item = (Direction, Slide)> {
        let (occupied, region) = self.layouts[layout];
        Direction::ALL.into_iter().flat_map(move |direction| {
            let slide = move |from: Cell| Slide {
                from,
                to: Cell(from.0.wrapping_add(self.offset(direction))),
            };
            let movers = occupied & self.shifted(region, direction.opposite());
            members(movers).map(move |from| (direction, slide(from)))
        })
    }

    #[inline(always)]
    pub(crate) fn slide(&self, placement: Placement, slide: Slide) -> Placement {
        let (from, to) = slide.slots(placement.occupied);
        let occupied = placement.occupied ^ 1 << slide.from.0 ^ 1 << slide.to.0;
        self.assemble(occupied, placement.order().moved(from, to), slide.from)
    }

    /// The layout after `slide`, and the moving piece's place in reading order before and after.
    #[inline(always)]
    pub(crate) fn slide_layout(&self, layout: usize, slide: Slide) -> (usize, (u32, u32)) {
        let before = Placement { occupied: self.layouts[layout].0, order_and_region: 0 };
        (self.layout(self.slide(before, slide)), slide.slots(before.occupied))
    }

    /// The rank of an order after the piece in one place of it moves to another.
    pub(crate) fn reorder(&self, order: usize, (from, to): (u32, u32)) -> usize {
        self.orders.rank(self.orders.unrank(order).moved(from, to))
    }
}

impl std::fmt::Debug for Placements {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pieces on {}", self.pieces, self.size)
    }
}

fn set_of(cells: impl Iterator<Item = Cell>) -> Cells {
    cells.fold(0, |set, cell| set | 1 << cell.0)
}

#[inline(always)]
fn members(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| Cell(cells.trailing_zeros()))?;
        cells &= cells - 1;
        Some(first)
    })
}
