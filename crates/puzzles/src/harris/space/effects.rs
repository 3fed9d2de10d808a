//! What motions do to a tray's digits.

use indexmap::IndexSet;
use quarterturn_core::Link;

use super::slots::{Layout, Slot, Slots};
use crate::grid::Cell;
use crate::harris::geometry::MAX_CELLS;
use crate::harris::motion::Motion;

/// What a motion does to one cube. Its new sign is `signs[sign] ^ flips[axis]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Change {
    axes: [u8; 3],
    flips: [u8; 3],
    signs: [u8; 4],
}

/// A motion in digits. For each cell and kind: the new cell, the new kind and the number of the
/// change.
pub(super) struct Compiled(Vec<Vec<(Cell, u8, u32)>>);

/// For each slot: the slot that its sign goes to, and what becomes of the sign.
type Shuffle = [(u8, [u8; 4]); MAX_CELLS];

/// An *effect* is what a motion does in one layout. Few layouts have one of their own.
#[derive(Debug, Default)]
pub(super) struct Effects {
    changes: IndexSet<Change>,
    /// For each slot: 16 times the number of its change, and the slot that it goes to.
    effects: IndexSet<[u32; MAX_CELLS]>,
    /// For each effect, slot and axis: its part of the new axes, and from bit 32 its part of the
    /// flip.
    terms: Vec<[u64; 3]>,
    shuffle_numbers: Vec<u32>,
    shuffles: IndexSet<Shuffle>,
}

impl Effects {
    pub(super) fn compile(&mut self, slots: &Slots, motion: &dyn Motion) -> Compiled {
        let mut outcome = |cell, number: u8| {
            let kind = &slots.kinds[usize::from(number)];
            let image = |axis: usize, sign: usize| {
                let (cell, cube) = motion
                    .carry(cell, slots.cube(cell, number, axis % kind.axes(), sign % kind.signs));
                let (kind, axis, sign) =
                    slots.find(cell, cube).expect("a cube keeps its kind as it rolls");
                (cell, kind, axis as u8, sign as u8)
            };
            let (cell, kind, _, flip) = image(0, 0);
            let [axes, flips] =
                [[0, 1, 2].map(|axis| image(axis, 0).2), [0, 1, 2].map(|axis| image(axis, 0).3)];
            let signs = [0, 1, 2, 3].map(|sign| image(0, sign).3 ^ flip);
            (cell, kind, self.changes.insert_full(Change { axes, flips, signs }).0 as u32)
        };
        let kinds = 0..slots.kinds.len() as u8;
        Compiled(
            slots
                .size
                .cells()
                .map(|cell| kinds.clone().map(|kind| outcome(cell, kind)).collect())
                .collect(),
        )
    }

    /// The layout after `motion`, and the number of its effect there.
    pub(super) fn add(
        &mut self,
        slots: &Slots,
        layout: &Layout,
        motion: &Compiled,
    ) -> (Layout, u32) {
        let moved = slots
            .contents(layout)
            .into_iter()
            .map(|(cell, kind)| motion.0[cell.index()][usize::from(kind)]);
        let (mut after, mut origins, mut effect) =
            ([None; MAX_CELLS], [(0, 0); MAX_CELLS], [0; MAX_CELLS]);
        for (slot, (cell, kind, change)) in moved.enumerate() {
            (after[cell.index()], origins[cell.index()]) = (Some(kind), (slot, change));
        }
        for (target, (cell, _)) in (0..).zip(slots.contents(&after)) {
            let (slot, change) = origins[cell.index()];
            effect[slot] = 16 * change + target;
        }
        let (number, is_new) = self.effects.insert_full(effect);
        if is_new {
            let mut shuffle = Shuffle::default();
            for (entry, step) in effect[..slots.slots.len()].iter().zip(&mut shuffle) {
                let (Change { axes, flips, signs }, target) =
                    (self.changes[*entry as usize / 16], entry % 16);
                let Slot { axis_weight, sign_shift, .. } = slots.slots[target as usize];
                let term = |axis: usize| {
                    u64::from(axes[axis]) * axis_weight as u64
                        + (u64::from(flips[axis]) << (32 + sign_shift))
                };
                self.terms.push([0, 1, 2].map(term));
                *step = (target as u8, signs);
            }
            self.shuffle_numbers.push(self.shuffles.insert_full(shuffle).0 as u32);
        }
        (after, number as u32)
    }

    /// What `effect` does to a block whose slots have these `axes`. `block` numbers the new axes'
    /// block.
    #[inline(always)]
    pub(super) fn link(&self, effect: u32, axes: &[u8], block: impl FnOnce(u64) -> u64) -> Link {
        let terms = self.terms[effect as usize * axes.len()..].iter().zip(axes);
        let sum: u64 = terms.map(|(terms, &axis)| terms[usize::from(axis)]).sum();
        Link::new(block(sum % (1 << 32)), self.shuffle_numbers[effect as usize] as usize)
            .with_flip((sum >> 32) as usize)
    }

    pub(super) fn shuffle_count(&self) -> usize {
        self.shuffles.len()
    }

    pub(super) fn shuffled(&self, slots: &Slots, shuffle: usize, signs: usize) -> usize {
        let moved = |(slot, &(target, images)): (&Slot, &(u8, [u8; 4]))| {
            usize::from(images[slot.sign(signs)]) << slots.slots[usize::from(target)].sign_shift
        };
        slots.slots.iter().zip(&self.shuffles[shuffle]).map(moved).sum()
    }
}
