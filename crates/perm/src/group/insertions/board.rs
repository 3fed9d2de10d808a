//! A puzzle as orbits of pieces, with nothing that is always solved or only follows something else.

use std::collections::HashMap;

use quarterturn_core::control::Stopped;

use super::arrows::{Arrows, arrows, carry};
use super::orbit::{Orbit, Twists};
use super::turns::{TurnId, Turns};
use crate::GroupError;
use crate::budget::{Budget, list_bytes};
use crate::group::backtrack::mix;
use crate::group::blocks::{self, Follower};
use crate::group::dice::Dice;
use crate::group::mixer::Mixer;
use crate::group::row::{self, Point, Row};

/// Points that would make a piece of more are each taken as a piece.
const MOST_TWISTS: usize = 1024;

/// Two points that do not move together are on cycles of one length about half the time. So this many
/// random elements tell nearly all apart.
const SHADING_ELEMENTS: usize = 24;

/// The colour of each point. A colour stands for a whole piece as seen from one of its points, twist and all, and is
/// numbered after the first point that has it in the goal.
pub(super) type Colours = Vec<Point>;

/// It is made from *outer* points, which are the caller's, or what an earlier stage leaves.
pub(super) struct Board {
    pub(super) orbits: Vec<Orbit>,
    /// For each point, its place among those.
    pub(super) orbit_of: Vec<usize>,
    pub(super) goal: Colours,
    /// What each turn does, in two forms.
    pub(super) rows: Vec<Row>,
    pub(super) arrows: Vec<Arrows>,
    /// For each point, the outer points that it stands for.
    shown: Vec<Vec<usize>>,
    /// The outer points that no point stands for, each with the only colour that it can have.
    constant: Vec<(usize, usize)>,
    /// By an orbit and the outer colours round one of its pieces.
    palette: HashMap<(usize, Vec<usize>), Point>,
}

impl Board {
    /// `outer` is what each turn does to points that have the colours `goal`.
    pub(super) fn new(
        turns: &Turns,
        outer: &[Row],
        goal: &[usize],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        budget.afford(list_bytes::<[Point; 6]>(outer.len(), goal.len()))?;
        let generators =
            Vec::from_iter(turns.generators.iter().map(|&id| outer[usize::from(id)].clone()));
        let perms = Vec::from_iter(generators.iter().map(|row| row::to_perm(row)));
        let (mut orbits, mut constant) = (Vec::new(), Vec::new());
        for orbit in blocks::orbits(goal.len(), &perms) {
            if orbit.iter().all(|&point| goal[point] == goal[orbit[0]]) {
                constant.extend(orbit.into_iter().map(|point| (point, goal[point])));
            } else {
                orbits.push(orbit);
            }
        }
        let shades = if orbits.is_empty() { Vec::new() } else { shades(generators, budget)? };
        let (orbits, shown) = pieces(&orbits, &shades, Follower::new(goal.len(), &perms), budget)?;

        let mut points = vec![0; goal.len()];
        (0..=Point::MAX).zip(&shown).for_each(|(point, outer)| points[outer[0]] = point);
        let inner =
            |row: &Row| Row::from_iter(shown.iter().map(|it| points[usize::from(row[it[0]])]));
        let rows = Vec::from_iter(outer.iter().map(inner));
        let numbers = orbits
            .iter()
            .enumerate()
            .flat_map(|(number, it)| it.points.clone().map(move |_| number));
        let mut board = Self {
            orbit_of: numbers.collect(),
            orbits,
            goal: Vec::new(),
            arrows: rows.iter().map(|row| arrows(row)).collect(),
            rows,
            shown,
            constant,
            palette: HashMap::new(),
        };
        for point in 0..board.shown.len() {
            budget.spend(board.orbits[board.orbit_of[point]].twists.count)?;
            let look = board.look(goal, point);
            board.goal.push(*board.palette.entry(look).or_insert(point as Point));
        }
        Ok(board)
    }

    pub(super) fn len(&self) -> usize {
        self.goal.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        let looks: usize = self.palette.keys().map(|(_, look)| look.len()).sum();
        list_bytes::<[Point; 3]>(self.rows.len(), self.len())
            + list_bytes::<usize>(2 * self.len(), 1)
            + list_bytes::<usize>(1, looks + looks / 4 + 2 * self.constant.len())
    }

    fn look(&self, outer: &[usize], point: usize) -> (usize, Vec<usize>) {
        let Orbit { points, twists } = &self.orbits[self.orbit_of[point]];
        let turned =
            |by| points.start + usize::from(twists.turned((point - points.start) as Point, by));
        let shown = (0..twists.count).flat_map(|by| &self.shown[turned(by)]);
        (self.orbit_of[point], shown.map(|&it| outer[it]).collect())
    }

    /// Its colours where the outer points have these.
    pub(super) fn colours(&self, outer: &[usize]) -> Result<Colours, GroupError> {
        let colours =
            (0..self.len()).map(|point| self.palette.get(&self.look(outer, point)).copied());
        let is_possible = self.constant.iter().all(|&(point, colour)| outer[point] == colour);
        colours.collect::<Option<_>>().filter(|_| is_possible).ok_or(GroupError::Unreachable)
    }

    #[inline]
    pub(super) fn image(&self, word: &[TurnId], point: Point) -> Point {
        word.iter().fold(point, |point, &id| self.rows[usize::from(id)][usize::from(point)])
    }

    /// What `word` moves, in the order of the points.
    pub(super) fn arrows_of(&self, word: &[TurnId]) -> Arrows {
        let touched =
            word.iter().flat_map(|&id| &self.arrows[usize::from(id)]).map(|&[from, _]| from);
        let mut is_touched = vec![false; self.len()];
        touched.for_each(|point| is_touched[usize::from(point)] = true);
        let points = (0..=Point::MAX).zip(is_touched).filter(|&(_, is_touched)| is_touched);
        points
            .map(|(point, _)| [point, self.image(word, point)])
            .filter(|[from, to]| from != to)
            .collect()
    }

    /// `colours` after `word`.
    pub(super) fn after(&self, colours: &[Point], word: &[TurnId]) -> Colours {
        let (mut colours, mut lifted) = (colours.to_vec(), Vec::new());
        word.iter().for_each(|&id| carry(&mut colours, &self.arrows[usize::from(id)], &mut lifted));
        colours
    }

    /// For each orbit, how many of the generators move it.
    pub(super) fn movers(&self, turns: &Turns) -> Vec<usize> {
        let mut movers = vec![0; self.orbits.len()];
        let orbit = |&[from, _]: &[Point; 2]| self.orbit_of[usize::from(from)];
        for &id in &turns.generators {
            let runs = self.arrows[usize::from(id)].chunk_by(|a, b| orbit(a) == orbit(b));
            runs.for_each(|run| movers[orbit(&run[0])] += 1);
        }
        movers
    }
}

/// For each point, a hash that is the same for all that move with it.
fn shades(generators: Vec<Row>, budget: &Budget) -> Result<Vec<u64>, Stopped> {
    let mut shades = vec![0; generators[0].len()];
    let mut mixer = Mixer::new(generators, Dice::new(1));
    for _ in 0..mixer.warming_steps() {
        budget.spend(2 * mixer.next().len())?;
    }
    for _ in 0..SHADING_ELEMENTS {
        let lengths = row::cycle_lengths(mixer.next());
        shades
            .iter_mut()
            .zip(lengths)
            .for_each(|(shade, length)| *shade = mix(*shade, length.into()));
    }
    Ok(shades)
}

/// The orbits that follow no other, and the outer points that each of their points stands for.
///
/// Two points move together if every word that brings one back brings the other back. Within one orbit they
/// are then of one piece.
fn pieces(
    outer: &[Vec<usize>],
    shades: &[u64],
    mut follower: Follower,
    budget: &Budget,
) -> Result<(Vec<Orbit>, Vec<Vec<usize>>), Stopped> {
    let mut by_shade = HashMap::<_, Vec<_>>::new();
    for (number, orbit) in outer.iter().enumerate() {
        for &point in orbit {
            by_shade.entry((shades[point], orbit.len())).or_default().push((number, point));
        }
    }
    let (mut orbits, mut shown, mut is_taken) = (Vec::new(), Vec::new(), vec![false; outer.len()]);
    for (number, orbit) in outer.iter().enumerate() {
        if std::mem::replace(&mut is_taken[number], true) {
            continue;
        }
        // Each of these lists has a point for each of the orbit's, in one order. The first is the orbit itself.
        let (mut turned, mut linked) = (Vec::<Vec<usize>>::new(), Vec::new());
        let alike = &by_shade[&(shades[orbit[0]], orbit.len())];
        let has_pieces = alike.iter().filter(|&&(own, _)| own == number).count() <= MOST_TWISTS;
        for &(own, point) in alike {
            if if own == number { has_pieces || point == orbit[0] } else { !is_taken[own] } {
                budget.spend(16 * orbit.len())?;
                let Some(pairs) = follower.pairs(orbit[0], point) else { continue };
                let list = pairs.into_iter().map(|(_, follower)| follower).collect();
                if own == number {
                    turned.push(list)
                } else {
                    linked.push(list)
                }
                is_taken[own] = true;
            }
        }

        let places: HashMap<_, _> = turned[0].iter().copied().zip(0..).collect();
        let twist_at: HashMap<_, _> = turned.iter().map(|list| list[0]).zip(0..).collect();
        let sum = |a: usize, b: usize| twist_at[&turned[a][places[&turned[b][0]]]];
        let twists =
            Twists::new(turned.len(), sum).or(Twists::new(1, sum)).expect("one twist commutes");
        let (first, mut is_numbered) = (shown.len(), vec![false; orbit.len()]);
        for head in 0..orbit.len() {
            for list in &turned[..twists.count] {
                let place: usize = places[&list[head]];
                if !std::mem::replace(&mut is_numbered[place], true) {
                    shown.push(turned[..1].iter().chain(&linked).map(|list| list[place]).collect());
                }
            }
        }
        orbits.push(Orbit { points: first..shown.len(), twists });
    }
    Ok((orbits, shown))
}
