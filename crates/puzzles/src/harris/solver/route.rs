//! Searching in any step one roll at a time.
//!
//! Pattern databases follow single rolls, and a hopeless operator is best dropped after its first.
//! So the solver always rolls, along routes that spell whole steps.

use std::marker::PhantomData;

use quarterturn_core::{Cost, Heuristic, Puzzle};

use crate::grid::Direction;
use crate::harris::geometry::CENTRE;
use crate::harris::{Goal, Position, Rolling, Step, Tray};

/// Tables by stage have this length.
const STAGES: usize = 32;

/// A position, and a *stage*: the gap's cell, with how far the current step has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Waypoint {
    pub(super) position: Position,
    pub(super) stage: u8,
}

/// The puzzle whose solutions are those of `Rolling<S>`, spelt out in rolls.
#[derive(Clone, Debug)]
pub(super) struct Route<S> {
    pub(super) rolling: Rolling,
    /// The stage after each roll that is allowed. Between steps, the stage is the gap's cell.
    next: [[Option<u8>; 4]; STAGES],
    /// The number of rolls from each stage to any goal, modulo `PERIOD`.
    remainders: [u8; STAGES],
    step: PhantomData<S>,
}

impl<S: Step> Route<S> {
    /// The lengths of all solutions differ by multiples of this: whole steps, and an even number
    /// of rolls, since each changes the colour of the gap's cell.
    const PERIOD: usize = if S::ROLLS % 2 == 0 { S::ROLLS } else { 2 * S::ROLLS };

    pub(super) fn new(start: &Tray, goal: &Goal) -> Self {
        let (mut next, mut remainders) = ([[None; 4]; STAGES], [0; STAGES]);
        let size = start.size();
        let mut unused = size.cell_count() as u8..STAGES as u8;
        for gap in size.cells().filter(|&gap| !S::CENTRED || gap == CENTRE) {
            remainders[gap.index()] = (size.distance(gap, goal.gap()) % Self::PERIOD) as u8;
            for rolls in S::STEPS.iter().map(|step| step.rolls()) {
                let (mut stage, mut cell) = (gap.index(), gap);
                for (left, &direction) in (0..rolls.len()).rev().zip(rolls) {
                    let Some(mover) = size.mover(cell, direction) else { break };
                    let after = &mut next[stage][direction as usize];
                    *after = after
                        .or_else(|| if left == 0 { Some(mover.0 as u8) } else { unused.next() });
                    (stage, cell) = (after.map_or(0, usize::from), mover);
                    if left > 0 {
                        remainders[stage] = left as u8;
                    }
                }
            }
        }
        Self { rolling: Rolling::distinguishing(start, goal), next, remainders, step: PhantomData }
    }

    pub(super) fn start(&self) -> Waypoint {
        let position = self.rolling.start();
        Waypoint { position, stage: position.gap().0 as u8 }
    }

    /// The steps that a solution's rolls spell.
    pub(super) fn steps(rolls: &[Direction]) -> Vec<S> {
        let step = |rolls| S::STEPS.iter().copied().find(|step| step.rolls() == rolls);
        rolls.chunks(S::ROLLS).filter_map(step).collect()
    }
}

impl<S: Step> Puzzle for Route<S> {
    type State = Waypoint;
    type Move = Direction;

    fn moves(&self, waypoint: &Waypoint) -> impl Iterator<Item = Direction> {
        let next = self.next[usize::from(waypoint.stage)];
        Direction::ALL.into_iter().filter(move |&direction| next[direction as usize].is_some())
    }

    #[inline(always)]
    fn apply(&self, waypoint: &Waypoint, direction: Direction) -> Waypoint {
        let stage = self.next[usize::from(waypoint.stage) % STAGES][direction as usize];
        let stage = stage.expect("engines make only legal moves");
        Waypoint { position: self.rolling.roll(waypoint.position, direction), stage }
    }

    /// Within an operator the gap is off the centre, so only a whole one ends at a goal.
    #[inline(always)]
    fn is_goal(&self, waypoint: &Waypoint) -> bool {
        self.rolling.is_goal(&waypoint.position)
    }
}

/// A heuristic, raised to the next length that a solution can have. That spares the search every
/// iteration that could not succeed.
#[derive(Clone, Debug)]
pub(super) struct RoundedUp<H> {
    heuristic: H,
    remainders: [u8; STAGES],
}

impl<H> RoundedUp<H> {
    pub(super) fn new<S>(route: &Route<S>, heuristic: H) -> Self {
        Self { heuristic, remainders: route.remainders }
    }
}

#[inline(always)]
fn round_up<S: Step>(estimate: Cost, remainder: u8) -> Cost {
    estimate
        .saturating_add(Cost::from(remainder).wrapping_sub(estimate) % Route::<S>::PERIOD as Cost)
}

impl<S: Step, H: Heuristic<Route<S>>> Heuristic<Route<S>> for RoundedUp<H> {
    type Memo = (H::Memo, u8);

    fn start(&self, waypoint: &Waypoint) -> (Self::Memo, Cost) {
        let (memo, estimate) = self.heuristic.start(waypoint);
        let remainder = self.remainders[usize::from(waypoint.stage)];
        ((memo, remainder), round_up::<S>(estimate, remainder))
    }

    #[inline(always)]
    fn advance(
        &self,
        memo: &mut Self::Memo,
        parent: &Waypoint,
        direction: Direction,
        child: &Waypoint,
    ) {
        self.heuristic.advance(&mut memo.0, parent, direction, child);
        memo.1 = self.remainders[usize::from(child.stage) % STAGES];
    }

    #[inline(always)]
    fn finish(&self, (memo, remainder): &mut Self::Memo) -> Cost {
        round_up::<S>(self.heuristic.finish(memo), *remainder)
    }
}
