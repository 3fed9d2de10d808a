//! Numbering the placements of some pieces on one rectangle.

use std::cmp::Reverse;

use indexmap::IndexSet;

use crate::grid::{Cell, Direction, Size};
use crate::order::{Order, Orders};

/// The most cells, and the most chosen pieces.
pub(crate) const MAX_CELLS: usize = 25;
pub(crate) const MAX_PIECES: usize = 8;

/// The most sets of cells that the pieces can stand on, which is enough for seven on 25 cells.
pub(super) const MAX_SETS: u64 = 500_000;

/// A set of cells, one bit each.
pub(crate) type Cells = u32;

/// Half of a set of cells indexes a table of this length.
const HALF: usize = 1 << MAX_CELLS.div_ceil(2);

/// Enough to count the layouts that share a high half.
const LATER_BITS: u32 = 14;

type RegionMap = [u32; 4];

/// The state of a [`Pattern`](super::Pattern): the chosen pieces' cells, and the gap's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    occupied: Cells,
    order: Order,
    layout: u32,
}

/// The move of a [`Pattern`](super::Pattern): a chosen piece's step to a cell of the gap's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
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
        let before = |cell: Cell, cells: Cells| (cells & !(Cells::MAX << cell.0)).count_ones();
        (before(self.from, occupied), before(self.to, occupied ^ 1 << self.from.0))
    }
}

impl Placement {
    #[inline(always)]
    pub(super) fn order(self) -> Order {
        self.order
    }

    /// The rank of its layout.
    #[inline(always)]
    pub(crate) fn layout(self) -> usize {
        self.layout as usize
    }

    /// Each chosen piece's number and cell, in reading order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (usize, Cell)> {
        (0..).zip(members(self.occupied)).map(move |(slot, cell)| (self.order.piece(slot), cell))
    }
}

/// All the placements of some number of pieces on one rectangle. A placement's rank has two digits:
/// that of its order, and then that of its *layout*, the occupied cells with the gap's region.
pub(crate) struct Placements {
    size: Size,
    pieces: usize,
    /// The two halves of a set of cells look up two numbers, whose sum is where its record is. The
    /// high half also gives the rank of the first layout that has it.
    half_bits: u32,
    low_half: Cells,
    low_offsets: [u16; HALF],
    high_offsets: [(u32, u32); HALF],
    /// A record for each set of occupied cells: how much later its first layout is, and above
    /// [`LATER_BITS`] the place of its map in `region_maps`. A search reads these at random, and
    /// is a third quicker for their being this tight.
    records: Vec<u32>,
    /// A nibble for each cell with the number of its region. The largest is 0, so most sets share
    /// their map with many others.
    region_maps: Vec<RegionMap>,
    /// For each layout: the occupied cells, and the gap's region.
    layouts: Vec<(Cells, Cells)>,
    orders: Orders,
    /// The cells that have a neighbour in each direction.
    inner: [Cells; 4],
}

impl Placements {
    /// There must be fewer pieces than cells, no more of either than the limits, and at most
    /// `MAX_SETS` sets of cells for them.
    pub(crate) fn new(size: Size, pieces: usize) -> Self {
        let has_neighbour =
            |direction| size.cells().filter(move |&c| size.neighbour(c, direction).is_some());
        let mut all = Self {
            size,
            pieces,
            half_bits: size.cell_count().div_ceil(2) as u32,
            low_half: (1 << size.cell_count().div_ceil(2)) - 1,
            low_offsets: [0; HALF],
            high_offsets: [(0, 0); HALF],
            records: Vec::new(),
            region_maps: Vec::new(),
            layouts: Vec::new(),
            orders: Orders::new(pieces),
            inner: Direction::ALL.map(|direction| set_of(has_neighbour(direction))),
        };
        let mut lows_by_count = vec![Vec::new(); MAX_CELLS + 1];
        for low in 0..1u32 << all.half_bits {
            let alike = &mut lows_by_count[low.count_ones() as usize];
            all.low_offsets[low as usize] = alike.len() as u16;
            alike.push(low);
        }
        let mut maps = IndexSet::new();
        for high in 0..1u32 << (size.cell_count() as u32 - all.half_bits) {
            let first = all.layouts.len() as u32;
            all.high_offsets[high as usize] = (all.records.len() as u32, first);
            let missing = pieces.checked_sub(high.count_ones() as usize);
            for low in missing.into_iter().flat_map(|missing| &lows_by_count[missing]) {
                let later = all.layouts.len() as u32 - first;
                let map = maps.insert_full(all.add_layouts(high << all.half_bits | low)).0;
                assert!(later >> LATER_BITS == 0 && map >> (u32::BITS - LATER_BITS) == 0);
                all.records.push((map as u32) << LATER_BITS | later);
            }
        }
        Self { region_maps: maps.into_iter().collect(), ..all }
    }

    fn add_layouts(&mut self, occupied: Cells) -> RegionMap {
        let first = self.layouts.len();
        let mut unclaimed = !occupied & ((1 << self.size.cell_count()) - 1);
        while unclaimed != 0 {
            let (mut region, mut smaller) = (1 << unclaimed.trailing_zeros(), 0);
            while std::mem::replace(&mut smaller, region) != region {
                region =
                    Direction::ALL.iter().fold(region, |r, &d| r | self.shifted(r, d) & unclaimed);
            }
            self.layouts.push((occupied, region));
            unclaimed &= !region;
        }
        self.layouts[first..].sort_by_key(|&(_, region)| Reverse(region.count_ones()));
        let mut map = RegionMap::default();
        for (number, &(_, region)) in (0..).zip(&self.layouts[first..]) {
            members(region).for_each(|cell| map[cell.index() / 8] |= number << (cell.0 % 8 * 4));
        }
        map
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
    fn assemble(&self, occupied: Cells, order: Order, gap: Cell) -> Option<Placement> {
        let low = self.low_offsets[(occupied & self.low_half) as usize % HALF];
        let (high, first) = self.high_offsets[(occupied >> self.half_bits) as usize % HALF];
        let record = *self.records.get(high as usize + usize::from(low))?;
        let map = &self.region_maps[(record >> LATER_BITS) as usize];
        let region = map[gap.index() / 8 % 4] >> (gap.0 % 8 * 4) & 15;
        Some(Placement { occupied, order, layout: first + record % (1 << LATER_BITS) + region })
    }

    /// About the bytes that those of `pieces` pieces on `size` take, with two regions for each set.
    pub(crate) fn bytes(size: Size, pieces: usize) -> u64 {
        let each = size_of::<u32>() + 2 * size_of::<(Cells, Cells)>();
        size_of::<Self>() as u64 + Self::set_count(size, pieces) * each as u64
    }

    pub(super) fn set_count(size: Size, pieces: usize) -> u64 {
        let cells = size.cell_count() as u64;
        (0..pieces as u64).fold(1, |sets, taken| sets * (cells - taken) / (taken + 1))
    }

    #[inline(always)]
    pub(super) fn orders(&self) -> &Orders {
        &self.orders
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

    #[inline(always)]
    pub(crate) fn layout_count(&self) -> u64 {
        // As a narrow number, it shows the compiler that no rank overflows.
        (self.layouts.len() as u32).into()
    }

    /// The placement with piece `i` on `cells[i]`.
    pub(crate) fn place(&self, cells: &[Cell], gap: Cell) -> Placement {
        let occupied = set_of(cells.iter().copied());
        let pieces = members(occupied).filter_map(|cell| cells.iter().position(|&c| c == cell));
        self.assemble(occupied, pieces.collect(), gap).expect("there is a cell for each piece")
    }

    #[inline(always)]
    pub(crate) fn rank(&self, placement: Placement) -> u64 {
        let order = self.orders.rank(placement.order);
        order as u64 * self.layouts.len() as u64 + u64::from(placement.layout)
    }

    pub(crate) fn unrank(&self, rank: u64) -> Placement {
        let layouts = self.layouts.len() as u64;
        self.join((rank % layouts) as usize, (rank / layouts) as usize)
    }

    /// The placement with the layout and the order of these ranks.
    pub(super) fn join(&self, layout: usize, order: usize) -> Placement {
        let (occupied, _) = self.layouts[layout];
        Placement { occupied, order: self.orders.unrank(order), layout: layout as u32 }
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

    /// A step that cannot be made gives a placement that means nothing.
    #[inline(always)]
    pub(crate) fn slide(&self, placement: Placement, slide: Slide) -> Placement {
        let (from, to) = slide.slots(placement.occupied);
        let occupied = placement.occupied ^ 1 << slide.from.0 ^ 1 << slide.to.0;
        self.assemble(occupied, self.orders.moved(placement.order, from, to), slide.from)
            .unwrap_or(placement)
    }

    /// The layout after `slide`, and the moving piece's place in reading order before and after.
    #[inline(always)]
    pub(crate) fn slide_layout(&self, layout: usize, slide: Slide) -> (usize, (u32, u32)) {
        let before =
            Placement { occupied: self.layouts[layout].0, order: Order(0), layout: layout as u32 };
        (self.slide(before, slide).layout(), slide.slots(before.occupied))
    }

    /// The rank of an order after the piece in one place of it moves to another.
    pub(crate) fn reorder(&self, order: usize, (from, to): (u32, u32)) -> usize {
        self.orders.rank(self.orders.moved(self.orders.unrank(order), from, to))
    }
}

impl std::fmt::Debug for Placements {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pieces on {}", self.pieces, self.size)
    }
}

pub(crate) fn set_of(cells: impl Iterator<Item = Cell>) -> Cells {
    cells.fold(0, |set, cell| set | 1 << cell.0)
}

#[inline(always)]
pub(crate) fn members(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| Cell(cells.trailing_zeros()))?;
        cells &= cells - 1;
        Some(first)
    })
}
