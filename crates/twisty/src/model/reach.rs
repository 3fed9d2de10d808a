//! The positions that some moves make: counting, recognising and drawing them without a search.
//!
//! Without `Illegal` rules they are the images of the goal under a group. With them, which moves are
//! legal depends only on the *shape*: a position with all pieces that the rules treat alike made the
//! same. The shapes are few enough to list, and the ways back to the goal's shape form a group.

use std::mem::take;
use std::sync::OnceLock;

use indexmap::IndexMap;
use quarterturn_core::control::{Limits, Monitor, Task};
use quarterturn_perm::{BigUint, ColouringOrbit, Group, GroupError, Perm, Words};
use rand::Rng;

use super::{Bar, Colours, Point, Shuffle, kinds, widened};
use crate::moves::Repeat;

#[derive(Debug)]
pub(crate) struct Reach {
    goal: Colours,
    /// For each colour, the first that the rules treat alike.
    kinds: Colours,
    shapes: IndexMap<Colours, Way>,
    /// The sequences that keep the goal's shape.
    group: Group,
    /// Each generator of that: from a shape, by a move, to a shape.
    loops: Vec<(usize, Repeat, usize)>,
    orbit: ColouringOrbit,
    words: OnceLock<Words>,
}

/// A shortest way from the goal's shape to another.
#[derive(Debug)]
struct Way {
    /// Where it takes each point.
    perm: Perm,
    /// The shape before, and the last move.
    last: Option<(usize, Repeat)>,
}

fn moved(colours: &[Point], perm: &Perm) -> Colours {
    let mut moved = colours.to_vec();
    perm.permute(&mut moved).expect("it moves only the model's points");
    moved
}

/// A [`Reach`] in the making: the shapes so far, of which the first have had their moves tried.
#[derive(Debug)]
pub(super) struct Survey {
    goal: Colours,
    moves: Vec<(Shuffle, Perm)>,
    bars: Vec<Bar>,
    kinds: Colours,
    shapes: IndexMap<Colours, Way>,
    tried: usize,
    generators: Vec<Perm>,
    loops: Vec<(usize, Repeat, usize)>,
    /// The group of those generators, if it has been needed.
    group: Option<Group>,
}

impl Survey {
    pub(super) fn new<'a>(
        goal: &[Point],
        moves: impl Iterator<Item = &'a Shuffle>,
        bars: &[Bar],
    ) -> Self {
        let kinds = kinds(goal.len(), bars);
        let home: Colours = goal.iter().map(|&colour| kinds[usize::from(colour)]).collect();
        // A power may jump over an illegal position, so with rules the generators are not enough.
        let moves = moves.filter(|mv| mv.is_generator || !bars.is_empty());
        Self {
            goal: goal.to_vec(),
            moves: moves.map(|mv| (mv.clone(), mv.to_perm())).collect(),
            bars: bars.to_vec(),
            kinds,
            shapes: IndexMap::from([(home, Way { perm: Perm::identity(), last: None })]),
            tried: 0,
            generators: Vec::new(),
            loops: Vec::new(),
            group: None,
        }
    }

    /// Tries the moves of up to `shapes` more shapes, and gives the result if those were the last.
    pub(super) fn advance(
        &mut self,
        shapes: u64,
        limits: &Limits,
    ) -> Result<Option<Reach>, GroupError> {
        let monitor = Monitor::new(&limits.clone().depth(None).nodes(None), Task::Group);
        for _ in 0..shapes {
            if self.tried == self.shapes.len() {
                let goal = widened(&self.goal);
                // The group may have been made under the limits of an earlier call.
                let group = self.group(&monitor)?.clone().with_limits(monitor.limits().clone());
                let orbit = group.orbit_of_colouring(&goal)?;
                return Ok(Some(Reach {
                    goal: take(&mut self.goal),
                    kinds: take(&mut self.kinds),
                    shapes: take(&mut self.shapes),
                    group,
                    loops: take(&mut self.loops),
                    orbit,
                    words: OnceLock::new(),
                }));
            }
            monitor.charge(self.moves.len() as u64)?;
            monitor.afford((self.shapes.len() * (6 * self.goal.len() + 256)) as u64)?;
            (0..self.moves.len()).try_for_each(|mv| self.try_move(mv, &monitor))?;
            self.tried += 1;
        }
        Ok(None)
    }

    /// It changes nothing when it is tried a second time, as it may be after a stop.
    fn try_move(&mut self, mv: usize, monitor: &Monitor) -> Result<(), GroupError> {
        let ((shuffle, perm), from) = (&self.moves[mv], self.tried);
        let (shape, way) = self.shapes.get_index(from).expect("it is below the length");
        if !self.bars.iter().all(|bar| bar.allows(|point| shape[point].into(), shuffle)) {
            return Ok(());
        }
        let (next, perm, repeat) = (shuffle.applied_to(shape), &way.perm * perm, shuffle.repeat);
        let Some((to, _, known)) = self.shapes.get_full(&next) else {
            self.shapes.insert(next, Way { perm, last: Some((from, repeat)) });
            return Ok(());
        };
        // Schreier's lemma: these loops generate them all.
        let round = &perm * &known.perm.inverse();
        if self.bars.is_empty() || !self.group(monitor)?.contains(&round) {
            self.generators.push(round);
            self.loops.push((from, repeat, to));
            self.group = None;
        }
        Ok(())
    }

    fn group(&mut self, monitor: &Monitor) -> Result<&Group, GroupError> {
        if self.group.is_none() {
            let builder = Group::builder(self.generators.clone()).degree(self.goal.len());
            self.group = Some(builder.limits(monitor.limits().clone()).build()?);
        }
        Ok(self.group.as_ref().expect("it was just set"))
    }
}

impl Reach {
    pub(crate) fn new(
        goal: &[Point],
        moves: &[Shuffle],
        bars: &[Bar],
        limits: &Limits,
    ) -> Result<Self, GroupError> {
        let reach = Survey::new(goal, moves.iter(), bars).advance(u64::MAX, limits)?;
        Ok(reach.expect("no puzzle has so many shapes"))
    }

    pub(crate) fn count(&self) -> BigUint {
        self.orbit.count() * self.shapes.len()
    }

    pub(crate) fn random(&self, rng: &mut impl Rng) -> Colours {
        let way = &self.shapes[rng.random_range(0..self.shapes.len() as u64) as usize];
        moved(&self.goal, &(&self.group.random(rng) * &way.perm))
    }

    /// If the moves make `colours`: its shape, and an element of the group that the way there follows.
    fn locate(
        &self,
        colours: &[Point],
        limits: &Limits,
    ) -> Result<Option<(usize, Perm)>, GroupError> {
        let shape: Colours =
            colours.iter().map(|&colour| self.kinds[usize::from(colour)]).collect();
        let Some((shape, _, way)) = self.shapes.get_full(&shape) else { return Ok(None) };
        let before = widened(&moved(colours, &way.perm.inverse()));
        Ok(self.orbit.transporter(&before, limits)?.map(|element| (shape, element)))
    }

    pub(crate) fn contains(&self, colours: &[Point], limits: &Limits) -> Result<bool, GroupError> {
        Ok(self.locate(colours, limits)?.is_some())
    }

    /// What some moves that make `colours` of its goal make of `other`, if any do.
    pub(crate) fn moved_alike(
        &self,
        other: &[Point],
        colours: &[Point],
        limits: &Limits,
    ) -> Result<Option<Colours>, GroupError> {
        let found = self.locate(colours, limits)?;
        Ok(found.map(|(shape, element)| moved(other, &(&element * &self.shapes[shape].perm))))
    }

    /// The moves from `shape` back to the goal's.
    fn way_home(&self, shape: usize) -> impl Iterator<Item = Repeat> {
        let steps =
            std::iter::successors(self.shapes[shape].last, |&(before, _)| self.shapes[before].last);
        steps.map(|(_, power)| power.inverse())
    }

    /// The moves of one generator of the group, or of its inverse.
    fn round(&self, generator: usize, is_inverse: bool) -> Vec<Repeat> {
        let (from, power, to) = self.loops[generator];
        let (from, power, to) =
            if is_inverse { (to, power.inverse(), from) } else { (from, power, to) };
        let there = Vec::from_iter(self.way_home(from)).into_iter().rev().map(Repeat::inverse);
        there.chain([power]).chain(self.way_home(to)).collect()
    }

    /// Sequences that keep the goal's shape, and generate all that do.
    pub(crate) fn loops(&self) -> impl Iterator<Item = Vec<Repeat>> {
        (0..self.loops.len()).map(|generator| self.round(generator, false))
    }

    /// The table of words that [`solve`](Self::solve) needs. It is made once.
    fn prepare_words(&self, limits: &Limits) -> Result<&Words, GroupError> {
        if let Some(words) = self.words.get() {
            return Ok(words);
        }
        let words = self.group.clone().with_limits(limits.clone()).words()?.without_chain();
        Ok(self.words.get_or_init(|| words))
    }

    /// Some moves that solve `colours`. They put one piece after another in its place.
    pub(crate) fn solve(
        &self,
        colours: &[Point],
        limits: &Limits,
    ) -> Result<Option<Vec<Repeat>>, GroupError> {
        let Some((shape, element)) = self.locate(colours, limits)? else { return Ok(None) };
        let mut solution: Vec<_> = self.way_home(shape).collect();
        for letter in
            self.prepare_words(limits)?.with_limits(limits.clone()).word(&element.inverse())?
        {
            solution.extend(self.round(letter.index(), letter.is_inverse()));
        }
        Ok(Some(solution))
    }
}
