//! A space with a dense index and blocks.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexSet;
use quarterturn_core::{Blocks, Fingerprint, Link, ListedGoals, Puzzle, Ranked, Reversible};

use super::Space;
use super::slots::{Layout, Shuffle, Slots};
use crate::grid::Direction;
use crate::harris::{Step, Tray};

/// The most layouts, and the most entries in the table of what effects do to axes.
const MAX_LAYOUTS: u64 = 1 << 20;
const MAX_OUTCOMES: usize = 1 << 25;

/// A [`Space`] as a puzzle for [`Enumeration`](quarterturn_search::Enumeration), in rolls or in
/// operators. A state is its own rank. Clones share their tables.
///
/// A block is where each kind of cube is and how each cube's axes lie. The index within it is the
/// cubes' half turns.
///
/// ```
/// use quarterturn_puzzles::harris::{Operator, Problem, Space};
/// use quarterturn_search::Enumeration;
///
/// let classic = Space::classic().ranked::<Operator>().unwrap();
/// let table = Enumeration::blocks(&classic).table()?;
/// assert_eq!(table.distance(&classic.state(&Problem::Classic.start()).unwrap()), Some(10));
/// # Ok::<(), quarterturn_search::TableError>(())
/// ```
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
    /// For each layout and step, the layout that it leads to and the number of its effect.
    exits: Vec<Option<(u32, u32)>>,
    /// For each effect and value of the axes, their new value and the number of the shuffle.
    outcomes: Vec<(u32, u32)>,
    shuffles: IndexSet<Shuffle>,
}

fn number<T: Eq + Hash>(known: &mut IndexSet<T>, item: T) -> u32 {
    known.insert_full(item).0 as u32
}

impl Space {
    /// The space with ranks, if its tables are of a reasonable size. In operators, the gap must be in
    /// the centre of a 3x3 tray.
    pub fn ranked<S: Step>(&self) -> Option<RankedSpace<S>> {
        let slots = Slots::new(&self.cubes);
        let ranks = slots.layout_count().checked_mul(slots.axes as u64 * slots.signs as u64);
        if ranks.is_none()
            || slots.layout_count() > MAX_LAYOUTS
            || S::CENTRED && !self.cubes.is_centred()
        {
            return None;
        }
        let (mut layouts, mut effects) =
            (IndexSet::from([slots.read(&self.cubes)?.0]), IndexSet::new());
        let mut exits = Vec::new();
        while let Some(&layout) = layouts.get_index(exits.len() / S::STEPS.len()) {
            let rolled = S::STEPS.iter().map(|step| slots.roll(&layout, step.rolls()));
            exits.extend(rolled.map(|exit| {
                exit.map(|(after, effect)| {
                    (number(&mut layouts, after), number(&mut effects, effect))
                })
            }));
        }
        if effects.len() * slots.axes > MAX_OUTCOMES {
            return None;
        }
        let mut shuffles = IndexSet::new();
        let outcomes = effects.into_iter().flat_map(|effect| slots.outcomes(effect));
        let outcomes =
            outcomes.map(|(axes, shuffle)| (axes as u32, number(&mut shuffles, shuffle))).collect();
        let tables = Tables { space: self.clone(), slots, layouts, exits, outcomes, shuffles };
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
            (self.split(state % self.block_count()), state / self.block_count());
        self.tables.slots.tray(&self.tables.layouts[layout], axes, signs as usize)
    }

    /// A block's layout and axes.
    #[inline(always)]
    fn split(&self, block: u64) -> (usize, usize) {
        let layouts = self.tables.layouts.len() as u64;
        ((block % layouts) as usize, (block / layouts) as usize)
    }

    #[inline(always)]
    fn exits(&self, block: u64) -> impl Iterator<Item = (S, Link)> {
        let (Tables { slots, layouts, exits, outcomes, .. }, (layout, axes)) =
            (&*self.tables, self.split(block));
        S::STEPS.iter().zip(&exits[layout * S::STEPS.len()..]).filter_map(move |(&step, &exit)| {
            let (layout, effect) = exit?;
            let (axes, shuffle) = outcomes[effect as usize * slots.axes + axes];
            let target = u64::from(axes) * layouts.len() as u64 + u64::from(layout);
            Some((step, Link::new(target, shuffle as usize)))
        })
    }
}

impl<S: Step> Puzzle for RankedSpace<S> {
    type State = u64;
    type Move = S;

    fn moves(&self, state: &u64) -> impl Iterator<Item = S> {
        self.exits(state % self.block_count()).map(|(step, _)| step)
    }

    fn apply(&self, &state: &u64, step: S) -> u64 {
        let (blocks, is_it) = (self.block_count(), |&(known, _): &(S, Link)| known == step);
        self.exits(state % blocks).find(is_it).map_or(state, |(_, link)| link.follow(self, state))
    }

    fn is_goal(&self, state: &u64) -> bool {
        let tray = self.tray(state);
        self.tables.space.goals.iter().any(|goal| goal.is_met_by(&tray))
    }
}

impl<S: Step> Reversible for RankedSpace<S> {
    fn inverse(&self, _: &u64, step: S) -> S {
        step.inverse()
    }
}

impl<S: Step> ListedGoals for RankedSpace<S> {
    fn goals(&self) -> impl Iterator<Item = u64> {
        self.tables.space.goal_trays::<S>().filter_map(|tray| self.state(&tray))
    }
}

impl<S: Step> Ranked for RankedSpace<S> {
    fn rank_count(&self) -> u64 {
        self.block_count() * self.tables.slots.signs as u64
    }

    #[inline]
    fn rank(&self, &state: &u64) -> u64 {
        state
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

impl<S: Step> Blocks for RankedSpace<S> {
    fn block_count(&self) -> u64 {
        self.tables.layouts.len() as u64 * self.tables.slots.axes as u64
    }

    fn shuffle_count(&self) -> usize {
        self.tables.shuffles.len()
    }

    fn shuffle(&self, shuffle: usize, index: usize) -> usize {
        self.tables.slots.shuffled(&self.tables.shuffles[shuffle], index)
    }

    #[inline(always)]
    fn links(&self, block: u64) -> impl Iterator<Item = Link> {
        self.exits(block).map(|(_, link)| link)
    }
}

impl<S: Step> Fingerprint for RankedSpace<S> {
    fn fingerprint(&self) -> String {
        let Space { cubes, goals } = &self.tables.space;
        format!("harris space in steps of {} from {cubes} to {goals:?}", S::ROLLS)
    }
}
