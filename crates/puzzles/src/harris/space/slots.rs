//! A tray as three numbers' worth of digits: a layout, the axes and the signs.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::kind::Kind;
use crate::grid::{Cell, Size};
use crate::harris::geometry::{MAX_CELLS, to_centre};
use crate::harris::{Cube, Tray};

/// The kind of cube in each cell.
pub(super) type Layout = [Option<u8>; MAX_CELLS];

/// The cubes are kept in *slots*: those with the most axes and signs first, and then in reading
/// order. Each slot has a digit of the axes and some bits of the signs.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    pub(super) size: Size,
    pub(super) kinds: Vec<Kind>,
    pub(super) slots: Vec<Slot>,
    /// The numbers of values that the three can have. Rolls need not reach every layout.
    layouts: u64,
    pub(super) axes: usize,
    pub(super) signs: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) axis_weight: usize,
    pub(super) sign_shift: u32,
    sign_mask: usize,
}

impl Slot {
    /// Slots with one axis come last, so their digits are 0 in any base.
    fn axis(self, axes: usize) -> usize {
        axes / self.axis_weight % 3
    }

    #[inline(always)]
    pub(super) fn sign(self, signs: usize) -> usize {
        signs >> self.sign_shift & self.sign_mask
    }
}

fn precedence(kind: &Kind) -> impl Ord + use<> {
    Reverse((kind.axes(), kind.signs))
}

impl Slots {
    pub(super) fn new(tray: &Tray) -> Self {
        let (size, kinds, slots) = (tray.size, Vec::new(), Vec::new());
        let mut all = Self { size, kinds, slots, layouts: 1, axes: 1, signs: 1 };
        let mut kinds = Vec::new();
        for (cell, cube) in tray.cubes() {
            if all.find(cell, cube).is_none() {
                all.kinds.push(Kind::of(cube, to_centre(size, cell)));
            }
            let (kind, ..) = all.find(cell, cube).expect("every pose of every cube has a kind");
            kinds.push(kind);
            let alike = kinds.iter().filter(|&&other| other == kind).count();
            all.layouts = all.layouts * (1 + kinds.len() as u64) / alike as u64;
        }
        let mut kinds: Vec<_> =
            kinds.into_iter().map(|kind| &all.kinds[usize::from(kind)]).collect();
        kinds.sort_by_key(|kind| precedence(kind));
        for kind in kinds {
            all.slots.push(Slot {
                axis_weight: all.axes,
                sign_shift: all.signs.ilog2(),
                sign_mask: kind.signs - 1,
            });
            (all.axes, all.signs) = (all.axes * kind.axes(), all.signs * kind.signs);
        }
        all
    }

    pub(super) fn layout_bound(&self) -> u64 {
        self.layouts
    }

    /// At least the number of trays. It saturates.
    pub(super) fn tray_bound(&self) -> u64 {
        self.layouts.saturating_mul(self.axes as u64 * self.signs as u64)
    }

    /// The kind, the axis and the sign of `cube` in `cell`.
    pub(super) fn find(&self, cell: Cell, cube: Cube) -> Option<(u8, usize, usize)> {
        let look = cube.turned(to_centre(self.size, cell));
        (0..)
            .zip(&self.kinds)
            .find_map(|(number, kind)| kind.find(look).map(|(axis, sign)| (number, axis, sign)))
    }

    /// The reverse of [`find`](Self::find).
    pub(super) fn cube(&self, cell: Cell, kind: u8, axis: usize, sign: usize) -> Cube {
        self.kinds[usize::from(kind)].look(axis, sign).turned(to_centre(self.size, cell).inverse())
    }

    /// The cell and the kind of each slot.
    pub(super) fn contents(&self, layout: &Layout) -> SmallVec<[(Cell, u8); MAX_CELLS]> {
        let mut contents: SmallVec<_> =
            self.size.cells().zip(layout).filter_map(|(cell, &kind)| Some((cell, kind?))).collect();
        contents.sort_by_key(|&(_, kind): &(Cell, u8)| precedence(&self.kinds[usize::from(kind)]));
        contents
    }

    /// The layout, axes and signs of `tray`, if it has these kinds of cube.
    pub(super) fn read(&self, tray: &Tray) -> Option<(Layout, usize, usize)> {
        let (mut layout, mut digits) = ([None; MAX_CELLS], [(0, 0); MAX_CELLS]);
        for (cell, cube) in Some(tray).filter(|tray| tray.size == self.size)?.cubes() {
            let (kind, axis, sign) = self.find(cell, cube)?;
            (layout[cell.index()], digits[cell.index()]) = (Some(kind), (axis, sign));
        }
        let (mut axes, mut signs) = (0, 0);
        for (slot, (cell, _)) in self.slots.iter().zip(self.contents(&layout)) {
            axes += digits[cell.index()].0 * slot.axis_weight;
            signs += digits[cell.index()].1 << slot.sign_shift;
        }
        Some((layout, axes, signs))
    }

    pub(super) fn tray(&self, layout: &Layout, axes: usize, signs: usize) -> Tray {
        let cube = |(slot, (cell, kind)): (&Slot, _)| {
            (cell, self.cube(cell, kind, slot.axis(axes), slot.sign(signs)))
        };
        Tray::with_cubes(self.size, self.slots.iter().zip(self.contents(layout)).map(cube))
    }
}
