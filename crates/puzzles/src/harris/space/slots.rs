//! A tray as three numbers' worth of digits: a layout, the axes and the signs.

use super::kind::Kind;
use crate::cube::Rotation;
use crate::grid::{Cell, Direction, Size};
use crate::harris::geometry::{MAX_CELLS, to_centre, twist};
use crate::harris::{Cube, Tray};

/// The kind of cube in each cell.
pub(super) type Layout = [Option<u8>; MAX_CELLS];

/// For each slot after a step: the slot that its cube had before, and how the cube has twisted.
pub(super) type Effect = [(u8, Rotation); MAX_CELLS];

/// For each slot: the slot that its sign comes from, and what becomes of it.
pub(super) type Shuffle = [(u8, [u8; 4]); MAX_CELLS];

/// The cubes are kept in *slots*, by kind and then in reading order. Each slot has a digit of the
/// axes and some bits of the signs.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    size: Size,
    kinds: Vec<Kind>,
    slots: Vec<Slot>,
    pub(super) axes: usize,
    pub(super) signs: usize,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    kind: usize,
    axis_weight: usize,
    sign_weight: usize,
}

fn in_centre(size: Size, (cell, cube): (Cell, Cube)) -> Cube {
    cube.turned(to_centre(size, cell))
}

impl Slots {
    pub(super) fn new(tray: &Tray) -> Self {
        let mut all: Vec<_> =
            tray.cubes().map(|cube| Kind::of(in_centre(tray.size, cube))).collect();
        all.sort();
        let (mut kinds, mut slots, mut axes, mut signs) = (Vec::new(), Vec::new(), 1, 1);
        for kind in all {
            kinds.extend((kinds.last() != Some(&kind)).then(|| kind.clone()));
            slots.push(Slot { kind: kinds.len() - 1, axis_weight: axes, sign_weight: signs });
            (axes, signs) = (axes * kind.axes(), signs * kind.signs);
        }
        Self { size: tray.size, kinds, slots, axes, signs }
    }

    /// The number of layouts, whether rolls reach them or not.
    pub(super) fn layout_count(&self) -> u64 {
        let factorial = |n| (1..=n as u64).product::<u64>();
        let alike = self.slots.chunk_by(|a, b| a.kind == b.kind).map(|run| factorial(run.len()));
        factorial(self.size.cell_count()) / alike.product::<u64>()
    }

    /// The cell of each slot.
    fn cells(&self, layout: &Layout) -> Vec<Cell> {
        let mut cells: Vec<_> =
            self.size.cells().filter(|cell| layout[cell.index()].is_some()).collect();
        cells.sort_by_key(|cell| layout[cell.index()]);
        cells
    }

    /// The layout, axes and signs of `tray`, if it has these kinds of cube.
    pub(super) fn read(&self, tray: &Tray) -> Option<(Layout, usize, usize)> {
        let (mut layout, mut digits) = ([None; MAX_CELLS], [(0, 0); MAX_CELLS]);
        for placed @ (cell, _) in Some(tray).filter(|tray| tray.size == self.size)?.cubes() {
            let look = in_centre(self.size, placed);
            let (kind, found) =
                (0..).zip(&self.kinds).find_map(|(n, kind)| Some((n, kind.find(look)?)))?;
            (layout[cell.index()], digits[cell.index()]) = (Some(kind), found);
        }
        let (mut axes, mut signs) = (0, 0);
        for (slot, cell) in self.slots.iter().zip(self.cells(&layout)) {
            axes += slot.axis_weight * digits[cell.index()].0;
            signs += slot.sign_weight * digits[cell.index()].1;
        }
        Some((layout, axes, signs))
    }

    pub(super) fn tray(&self, layout: &Layout, axes: usize, signs: usize) -> Tray {
        let cubes = self.cells(layout).into_iter().enumerate().map(|(slot, cell)| {
            let look = self.kinds[self.slots[slot].kind]
                .look(self.axis(slot, axes), self.sign(slot, signs));
            (cell, look.turned(to_centre(self.size, cell).inverse()))
        });
        Tray::with_cubes(self.size, cubes)
    }

    fn axis(&self, slot: usize, axes: usize) -> usize {
        let Slot { kind, axis_weight, .. } = self.slots[slot];
        axes / axis_weight % self.kinds[kind].axes()
    }

    fn sign(&self, slot: usize, signs: usize) -> usize {
        let Slot { kind, sign_weight, .. } = self.slots[slot];
        signs >> sign_weight.trailing_zeros() & (self.kinds[kind].signs - 1)
    }

    /// The layout after `rolls`, if they are legal, and their effect on the slots.
    pub(super) fn roll(&self, layout: &Layout, rolls: &[Direction]) -> Option<(Layout, Effect)> {
        let (mut after, mut cubes) = (*layout, [(0, Rotation::IDENTITY); MAX_CELLS]);
        (0..).zip(self.cells(layout)).for_each(|(slot, cell)| cubes[cell.index()].0 = slot);
        let mut gap = self.size.cells().find(|cell| layout[cell.index()].is_none())?;
        for &direction in rolls {
            let from = self.size.mover(gap, direction)?;
            let (slot, twisted) = cubes[from.index()];
            cubes[gap.index()] = (slot, twisted * twist(self.size, from, direction));
            after.swap(gap.index(), from.index());
            gap = from;
        }
        let mut effect = Effect::default();
        effect
            .iter_mut()
            .zip(self.cells(&after))
            .for_each(|(slot, cell)| *slot = cubes[cell.index()]);
        Some((after, effect))
    }

    /// For each value of the axes: their value after `effect`, and what it does to the signs there.
    pub(super) fn outcomes(&self, effect: Effect) -> impl Iterator<Item = (usize, Shuffle)> {
        let twisted =
            |(slot, (_, twist)): (&Slot, (u8, Rotation))| self.kinds[slot.kind].twisted(twist);
        let twisted: Vec<_> = self.slots.iter().zip(effect).map(twisted).collect();
        (0..self.axes).map(move |axes| {
            let (mut after, mut shuffle) = (0, Shuffle::default());
            for (number, (slot, (from, _))) in self.slots.iter().zip(effect).enumerate() {
                let (axis, signs) = twisted[number][self.axis(from.into(), axes)];
                after += slot.axis_weight * axis;
                shuffle[number] = (from, signs);
            }
            (after, shuffle)
        })
    }

    pub(super) fn shuffled(&self, shuffle: &Shuffle, signs: usize) -> usize {
        let digit = |(slot, &(from, images)): (&Slot, &(u8, [u8; 4]))| {
            slot.sign_weight * usize::from(images[self.sign(from.into(), signs)])
        };
        self.slots.iter().zip(shuffle).map(digit).sum()
    }
}
