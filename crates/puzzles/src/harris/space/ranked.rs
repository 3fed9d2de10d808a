//! A space with a dense index and blocks.

use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::{BlockPuzzle, BlockShape, Blocks, Fingerprint, Link};

use super::Space;
use super::effects::{Compiled, Effects};
use super::slots::{Layout, Slots};
use crate::grid::{Cell, Direction};
use crate::harris::geometry::MAX_CELLS;
use crate::harris::motion::{Mirror, Rolls};
use crate::harris::{Step, Tray};

/// The most layouts, and the most solved trays whose symmetries are looked for.
const MAX_LAYOUTS: u64 = 1 << 20;
const MAX_MIRRORED_GOALS: usize = 1 << 12;

/// A [`Space`] as a puzzle for [`Enumeration`](quarterturn_search::Enumeration), in rolls or in
/// operators. A state is its own rank. Clones share their tables.
///
/// A [block] is where each kind of cube is and how each cube's axes lie. The index within it is the
/// cubes' half turns. Its symmetries are those of the tray that keep the goals, with any
/// repainting.
///
/// ```
/// use quarterturn::harris::{Operator, Problem, Space};
/// use quarterturn::search::Enumeration;
///
/// let classic = Space::classic().ranked::<Operator>().unwrap();
/// let table = Enumeration::blocks(&classic).table()?;
/// assert_eq!(table.distance(&classic.state(&Problem::Classic.start()).unwrap()), Some(10));
/// # Ok::<(), quarterturn::search::TableError>(())
/// ```
///
/// [block]: quarterturn_core::glossary#block
#[derive(Clone, Debug)]
pub struct RankedSpace<S = Direction> {
    tables: Arc<Tables>,
    step: PhantomData<S>,
}

#[derive(Debug)]
struct Tables {
    space: Space,
    slots: Slots,
    layouts: IndexSet<Layout>,
    /// The number of steps and symmetries together.
    motions: usize,
    /// For each layout and motion, the layout that it leads to and the number of its effect.
    exits: Vec<Option<(u32, u32)>>,
    effects: Effects,
    /// For each layout, whether its gap is an odd number of steps from those of all goals.
    parities: Option<Vec<bool>>,
}

impl Space {
    /// The space with ranks, if its tables are of a reasonable size. In operators, the gap must be
    /// in the centre of a 3x3 tray.
    pub fn ranked<S: Step>(&self) -> Option<RankedSpace<S>> {
        self.ranked_while(&|| true)
    }

    /// The same, or `None` once it is no longer `wanted`.
    pub(super) fn ranked_while<S: Step>(
        &self,
        wanted: &dyn Fn() -> bool,
    ) -> Option<RankedSpace<S>> {
        let bound = Slots::new(&self.cubes);
        if bound.tray_bound() == u64::MAX
            || bound.layout_bound() > MAX_LAYOUTS
            || S::CENTRED && !self.cubes.is_centred()
        {
            return None;
        }
        let goals: Vec<_> = self.goal_trays::<S>().take(MAX_MIRRORED_GOALS + 1).collect();
        let (slots, size, mut effects) =
            (Slots::new(goals.first().unwrap_or(&self.cubes)), self.cubes.size, Effects::default());
        let mirrors =
            if goals.len() <= MAX_MIRRORED_GOALS { Mirror::all(&goals) } else { Vec::new() };
        let mirrors: Vec<_> =
            mirrors.iter().map(|mirror| Some(effects.compile(&slots, mirror))).collect();
        let mut steps_from = |gap| -> Vec<Option<Compiled>> {
            S::STEPS
                .iter()
                .map(|step| Some(effects.compile(&slots, &Rolls::new(size, gap, step.rolls())?)))
                .collect()
        };
        let steps: Vec<_> = size.cells().map(&mut steps_from).collect();

        let gap = |layout: &Layout| layout.iter().take_while(|kind| kind.is_some()).count();
        let (mut layouts, mut exits) = (IndexSet::from([slots.read(&self.cubes)?.0]), Vec::new());
        let motions = S::STEPS.len() + mirrors.len();
        while let Some(&layout) = layouts.get_index(exits.len() / motions) {
            wanted().then_some(())?;
            exits.extend(steps[gap(&layout)].iter().chain(&mirrors).map(|motion| {
                let (after, effect) = effects.add(&slots, &layout, motion.as_ref()?);
                Some((layouts.insert_full(after).0 as u32, effect))
            }));
        }

        let home = self.goals.first().map(|goal| goal.gap());
        let is_odd = |gap: Cell| home.is_some_and(|home| size.distance(gap, home) % 2 == 1);
        let has_parity =
            !S::CENTRED && !self.goals.iter().any(|goal| goal.size != size || is_odd(goal.gap()));
        let parities = has_parity
            .then(|| layouts.iter().map(|layout| is_odd(Cell(gap(layout) as u32))).collect());
        let tables =
            Tables { space: self.clone(), slots, layouts, motions, exits, effects, parities };
        Some(RankedSpace { tables: Arc::new(tables), step: PhantomData })
    }
}

impl<S: Step> RankedSpace<S> {
    /// `tray` as a state, if it is in the space.
    pub fn state(&self, tray: &Tray) -> Option<u64> {
        let (layout, axes, signs) = self.tables.slots.read(tray)?;
        let block = axes * self.tables.layouts.len() + self.tables.layouts.get_index_of(&layout)?;
        Some(signs as u64 * self.block_count() + block as u64)
    }

    /// A state as a tray.
    pub fn tray(&self, state: &u64) -> Tray {
        let ((layout, axes), signs) =
            (self.layout_and_axes(state % self.block_count()), state / self.block_count());
        self.tables.slots.tray(&self.tables.layouts[layout], axes, signs as usize)
    }

    /// A block's layout and axes.
    #[inline(always)]
    fn layout_and_axes(&self, block: u64) -> (usize, usize) {
        let layouts = self.tables.layouts.len() as u64;
        ((block % layouts) as usize, (block / layouts) as usize)
    }

    /// What the motions with these `numbers` do to `block`, if they can be made there.
    #[inline(always)]
    fn motions(
        &self,
        block: u64,
        numbers: std::ops::Range<usize>,
    ) -> impl Iterator<Item = Option<Link>> {
        let (Tables { slots, layouts, motions, exits, effects, .. }, (layout, axes)) =
            (&*self.tables, self.layout_and_axes(block));
        let (mut digits, mut rest) = ([0; MAX_CELLS], axes as u32);
        for digit in &mut digits[..slots.slots.len()] {
            (*digit, rest) = ((rest % 3) as u8, rest / 3);
        }
        exits[layout * motions..][numbers].iter().map(move |&exit| {
            let (layout, effect) = exit?;
            Some(effects.link(effect, &digits[..slots.slots.len()], |axes| {
                axes * layouts.len() as u64 + u64::from(layout)
            }))
        })
    }
}

impl<S: Step> BlockPuzzle for RankedSpace<S> {
    type Position = u64;
    type Step = S;

    #[inline(always)]
    fn shape(&self) -> BlockShape {
        let Tables { layouts, slots, effects, .. } = &*self.tables;
        BlockShape::new(
            layouts.len() as u64 * slots.axes as u64,
            slots.signs,
            effects.shuffle_count(),
        )
    }

    #[inline]
    fn split(&self, state: &u64) -> (u64, usize) {
        (state % self.block_count(), (state / self.block_count()) as usize)
    }

    #[inline]
    fn join(&self, block: u64, signs: usize) -> u64 {
        signs as u64 * self.block_count() + block
    }

    #[inline(always)]
    fn exits(&self, block: u64) -> impl Iterator<Item = (S, Link)> {
        let links = self.motions(block, 0..S::STEPS.len());
        S::STEPS.iter().zip(links).filter_map(|(&step, link)| Some((step, link?)))
    }

    fn shuffled(&self, shuffle: usize, signs: usize) -> usize {
        self.tables.effects.shuffled(&self.tables.slots, shuffle, signs)
    }

    fn undoing(&self, _: &u64, step: S) -> S {
        step.inverse()
    }

    fn solved(&self) -> impl Iterator<Item = u64> {
        self.tables.space.goal_trays::<S>().filter_map(|tray| self.state(&tray))
    }

    fn is_solved(&self, state: &u64) -> bool {
        let tray = self.tray(state);
        self.tables.space.goals.iter().any(|goal| goal.is_met_by(&tray))
    }

    #[inline]
    fn block_parity(&self, block: u64) -> Option<bool> {
        self.tables.parities.as_ref().map(|parities| parities[self.layout_and_axes(block).0])
    }

    #[inline(always)]
    fn block_images(&self, block: u64) -> impl Iterator<Item = Link> {
        self.motions(block, S::STEPS.len()..self.tables.motions).flatten()
    }
}

impl<S: Step> Fingerprint for RankedSpace<S> {
    fn fingerprint(&self) -> String {
        let Space { cubes, goals } = &self.tables.space;
        let goals: Vec<_> = goals.iter().map(ToString::to_string).collect();
        format!("harris space in steps of {} from {cubes} to {}", S::ROLLS, goals.join(" or "))
    }
}
