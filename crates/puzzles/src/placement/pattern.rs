//! The puzzle of bringing a few pieces home, where only their moves count.

use std::sync::Arc;

use quarterturn_core::{BlockPuzzle, BlockShape, Fingerprint, Link};

use super::ranking::MAX_SETS;
use super::{MAX_CELLS, MAX_PIECES, Placement, Placements, Slide, set_of};
use crate::grid::{Cell, Size};

/// The puzzle of bringing a few pieces home on a rectangle, where only their moves count. It is the
/// image for an additive [pattern database] of any puzzle whose pieces step into one gap. A [rank] takes
/// a few reads of small tables, it has [blocks], and every move changes its distance, so its table
/// needs one bit an entry. Clones share their ranking.
///
/// ```
/// use quarterturn::grid::Cell;
/// use quarterturn::placement::Pattern;
/// use quarterturn::search::{Encoding, Enumeration};
///
/// let [a, b, gap] = [1, 2, 0].map(Cell::new);
/// let pattern = Pattern::new("3x3".parse()?, &[a, b], gap).unwrap();
/// let table = Enumeration::ranked(&pattern).encoding(Encoding::OneBit).table()?;
/// assert_eq!(table.distance(&pattern.place(&[b, a], gap).unwrap()), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [pattern database]: quarterturn_core::glossary#pattern-database
/// [blocks]: quarterturn_core::glossary#block
/// [rank]: quarterturn_core::glossary#rank
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) placements: Arc<Placements>,
    pub(crate) goal: Placement,
}

fn are_different_cells(size: Size, cells: &[Cell], gap: Cell) -> bool {
    let all = cells.iter().copied().chain([gap]);
    all.clone().all(|cell| cell.index() < size.cell_count())
        && set_of(all).count_ones() as usize == cells.len() + 1
}

impl Pattern {
    /// The puzzle in which piece `i` is to reach `homes[i]`, with the gap able to reach `gap`.
    ///
    /// It is `None` unless those are different cells of a rectangle of at most 25, and there are
    /// from one to eight pieces. From 23 cells on there may be only seven.
    pub fn new(size: Size, homes: &[Cell], gap: Cell) -> Option<Self> {
        let fits = size.cell_count() <= MAX_CELLS
            && (1..=MAX_PIECES).contains(&homes.len())
            && are_different_cells(size, homes, gap)
            && Placements::set_count(size, homes.len()) <= MAX_SETS;
        let placements = Arc::new(fits.then(|| Placements::new(size, homes.len()))?);
        Some(Self { goal: placements.place(homes, gap), placements })
    }

    /// The state with piece `i` in `cells[i]`, if those and `gap` are different cells and there is
    /// one for each piece.
    pub fn place(&self, cells: &[Cell], gap: Cell) -> Option<Placement> {
        let fits = cells.len() == self.placements.piece_count()
            && are_different_cells(self.placements.size(), cells, gap);
        fits.then(|| self.placements.place(cells, gap))
    }
}

/// A block is the occupied cells with the gap's region, and the index is the pieces' order. A move
/// along a row keeps the order, and one along a column takes a piece past fewer pieces than the
/// rectangle is wide.
impl BlockPuzzle for Pattern {
    type Position = Placement;
    type Step = Slide;

    #[inline(always)]
    fn shape(&self) -> BlockShape {
        let placements = &*self.placements;
        BlockShape::new(
            placements.layout_count(),
            placements.orders().len(),
            placements.piece_count().pow(2),
        )
    }

    #[inline(always)]
    fn split(&self, placement: &Placement) -> (u64, usize) {
        (placement.layout() as u64, self.placements.orders().rank(placement.order()))
    }

    fn join(&self, layout: u64, order: usize) -> Placement {
        self.placements.join(layout as usize, order)
    }

    #[inline(always)]
    fn exits(&self, layout: u64) -> impl Iterator<Item = (Slide, Link)> {
        self.placements.slides(layout as usize).map(move |(_, slide)| {
            let (target, (from, to)) = self.placements.slide_layout(layout as usize, slide);
            let shuffle = from as usize * self.placements.piece_count() + to as usize;
            (slide, Link::new(target as u64, shuffle))
        })
    }

    fn shuffled(&self, shuffle: usize, order: usize) -> usize {
        let pieces = self.placements.piece_count();
        let (from, to) = (shuffle / pieces, shuffle % pieces);
        let occurs = from.abs_diff(to) < self.placements.size().width();
        if occurs { self.placements.reorder(order, (from as u32, to as u32)) } else { order }
    }

    fn undoing(&self, _: &Placement, slide: Slide) -> Slide {
        slide.reversed()
    }

    fn solved(&self) -> impl Iterator<Item = Placement> {
        std::iter::once(self.goal)
    }

    #[inline(always)]
    fn after(&self, &placement: &Placement, slide: Slide) -> Placement {
        self.placements.slide(placement, slide)
    }
}

impl Fingerprint for Pattern {
    fn fingerprint(&self) -> String {
        format!("tiles pattern of {} on {}", self.placements.piece_count(), self.placements.size())
    }
}
