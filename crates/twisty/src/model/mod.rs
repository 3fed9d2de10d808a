//! A puzzle cut down to what a search needs: coloured points, and moves that only shuffle them.
//!
//! A slot has a *sticker* for each of its twists, so that twisting is shuffling too. Stickers that the
//! moves cannot change are left out, and so are those that tell nothing new. The rest are the *points*.
//! A *colour* is the first point that has it in the goal. Nothing here depends on how the definition
//! happens to divide or number its pieces.

mod classes;
mod reach;
mod stickers;
mod symmetry;

use std::collections::HashMap;
use std::sync::OnceLock;

use quarterturn_core::control::Limits;
use quarterturn_perm::{GroupError, Perm};

pub(crate) use self::classes::{Classes, joined};
pub(crate) use self::reach::Reach;
use self::stickers::{Paint, Stickers};
pub(crate) use self::symmetry::Symmetries;
use crate::definition::{Parts, Power};
use crate::moves::MoveSet;
use crate::{Move, Position, Unsolvable};

pub(crate) type Point = u16;

/// The colour of each point.
pub(crate) type Colours = Vec<Point>;

/// Points that the moves take to each other. Each piece's points are together, in order of twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Orbit {
    pub(crate) first: usize,
    pub(crate) pieces: usize,
    pub(crate) twists: usize,
}

impl Orbit {
    pub(crate) fn points(self) -> std::ops::Range<usize> {
        self.first..self.first + self.pieces * self.twists
    }

    /// The first point of each piece.
    pub(crate) fn heads(self) -> impl Iterator<Item = usize> {
        self.points().step_by(self.twists)
    }

    /// The point that is `by` further round the same piece.
    pub(crate) fn turned(self, point: usize, by: usize) -> usize {
        let twist = (point - self.first) % self.twists;
        point - twist + (twist + by) % self.twists
    }
}

/// A move, as it acts on the points.
#[derive(Clone, Debug)]
pub(crate) struct Shuffle {
    /// Where each point's new colour comes from.
    pub(crate) sources: Vec<Point>,
    pub(crate) power: Power,
    pub(crate) inverse: Move,
    /// Whether the other moves of its family are its powers.
    pub(crate) is_generator: bool,
}

impl Shuffle {
    /// Where it takes each point.
    pub(crate) fn to_perm(&self) -> Perm {
        let sources =
            Perm::from_images_zero_based(self.sources.iter().map(|&source| usize::from(source)));
        sources.expect("a move is a permutation").inverse()
    }

    pub(crate) fn applied_to(&self, colours: &[Point]) -> Colours {
        self.sources.iter().map(|&source| colours[usize::from(source)]).collect()
    }
}

/// No legal position has certain colours at one point.
#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub(crate) point: usize,
    /// By colour.
    pub(crate) is_barred: Vec<bool>,
}

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) orbits: Vec<Orbit>,
    pub(crate) goal: Colours,
    pub(crate) bars: Vec<Bar>,
    stickers: Stickers,
    /// What every sticker shows in the goal.
    paints: Vec<Paint>,
    /// For each point, the stickers that it stands for. The first is its own.
    shown: Vec<Vec<usize>>,
    /// For each sticker, the point that stands for it, if any does.
    points: Vec<Option<Point>>,
    /// All the moves that it was made for.
    moves: Vec<Shuffle>,
    reach: OnceLock<Reach>,
}

impl Model {
    pub(crate) fn new(parts: &Parts, goal: &Position, move_sets: &[&MoveSet]) -> Self {
        let stickers = Stickers::new(parts);
        let generators = move_sets
            .iter()
            .flat_map(|set| set.families.iter().map(|f| &set.members[f.moves.start]));
        let generators: Vec<_> =
            generators.map(|member| stickers.sources(&member.effect)).collect();
        let paints = stickers.paints(goal);

        let (mut orbits, mut shown) = (Vec::new(), Vec::<Vec<usize>>::new());
        for found in stickers::find_pieces(&generators, &paints) {
            orbits.push(Orbit {
                first: shown.len(),
                pieces: found.shown.len() / found.twists,
                twists: found.twists,
            });
            shown.extend(found.shown);
        }
        let mut points = vec![None; paints.len()];
        for (point, stickers) in (0..).zip(&shown) {
            stickers.iter().for_each(|&sticker| points[sticker] = Some(point));
        }
        let (goal_colours, bars, moves, reach) = Default::default();
        let mut model = Self {
            orbits,
            goal: goal_colours,
            bars,
            stickers,
            paints,
            shown,
            points,
            moves,
            reach,
        };
        model.goal = model.classes_in(goal);
        model.moves = move_sets.iter().flat_map(|set| model.compile(set)).collect();
        model.bars = model.bars(parts);
        model
    }

    pub(crate) fn len(&self) -> usize {
        self.shown.len()
    }

    /// `moves` must be among the powers of those that it was made for.
    pub(crate) fn compile(&self, moves: &MoveSet) -> Vec<Shuffle> {
        let shuffle = |(number, member): (usize, &crate::moves::Member)| {
            let stickers = self.stickers.sources(&member.effect);
            let source = |shown: &Vec<usize>| {
                self.points[stickers[shown[0]]].expect("moves keep to the orbits")
            };
            let is_generator = moves.families[member.family].moves.start == number;
            let sources = self.shown.iter().map(source).collect();
            Shuffle { sources, power: member.power, inverse: member.inverse, is_generator }
        };
        moves.members.iter().enumerate().map(shuffle).collect()
    }

    /// What the whole piece at each point shows, going round from there.
    fn looks(&self, paints: &[Paint]) -> Vec<(usize, Vec<Paint>)> {
        let look = |orbit: Orbit, point: usize| {
            let round = (0..orbit.twists).flat_map(|by| &self.shown[orbit.turned(point, by)]);
            (orbit.first, round.map(|&sticker| paints[sticker]).collect())
        };
        self.orbits
            .iter()
            .flat_map(|&orbit| orbit.points().map(move |point| look(orbit, point)))
            .collect()
    }

    /// For each point, the first that looks the same in `position`.
    pub(crate) fn classes_in(&self, position: &Position) -> Colours {
        let mut firsts = HashMap::new();
        let looks = self.looks(&self.stickers.paints(position));
        (0..).zip(looks).map(|(point, look)| *firsts.entry(look).or_insert(point)).collect()
    }

    /// The colours of a position that has the goal's pieces.
    pub(crate) fn colours(
        &self,
        parts: &Parts,
        position: &Position,
    ) -> Result<Colours, Unsolvable> {
        let stranded = |sticker: usize| {
            let slot = self.stickers.slot(sticker);
            let set = parts.set_of(slot);
            Unsolvable::Stranded { set: set.name.clone(), slot: slot - set.slots.start + 1 }
        };
        let paints = self.stickers.paints(position);
        let is_stuck = |&sticker: &usize| {
            self.points[sticker].is_none() && paints[sticker] != self.paints[sticker]
        };
        if let Some(sticker) = (0..paints.len()).find(is_stuck) {
            return Err(stranded(sticker));
        }
        let palette: HashMap<_, _> = self.looks(&self.paints).into_iter().zip(&self.goal).collect();
        let colour = |(look, shown): (_, &Vec<usize>)| {
            palette.get(&look).map(|&&c| c).ok_or_else(|| stranded(shown[0]))
        };
        let colours: Colours = self
            .looks(&paints)
            .into_iter()
            .zip(&self.shown)
            .map(colour)
            .collect::<Result<_, _>>()?;
        // Identical pieces may have strayed into each other's orbits.
        let mut spare = vec![0usize; colours.len()];
        self.goal.iter().for_each(|&colour| spare[usize::from(colour)] += 1);
        for (&colour, shown) in colours.iter().zip(&self.shown) {
            let left = &mut spare[usize::from(colour)];
            *left = left.checked_sub(1).ok_or_else(|| stranded(shown[0]))?;
        }
        Ok(colours)
    }

    /// The position that has these colours.
    pub(crate) fn position(&self, colours: &[Point]) -> Position {
        let mut paints = self.paints.clone();
        for (shown, &colour) in self.shown.iter().zip(colours) {
            let homes = &self.shown[usize::from(colour)];
            shown
                .iter()
                .zip(homes)
                .for_each(|(&sticker, &home)| paints[sticker] = self.paints[home]);
        }
        self.stickers.position(&paints)
    }

    /// A position whose pieces look alike just where `classes` says so.
    pub(crate) fn mask(&self, classes: &[Point]) -> Position {
        // A point may stand for several stickers, and the first of them is enough to tell it by.
        let class = |sticker: usize| match self.points[sticker].map(usize::from) {
            Some(point) if self.shown[point][0] == sticker => classes[point] + 1,
            _ => 0,
        };
        self.stickers.position_of_classes(&class)
    }

    fn bars(&self, parts: &Parts) -> Vec<Bar> {
        let bar = |ban: &crate::definition::Ban| {
            // If no point stands for it, the slot always has the label that it has in the legal goal.
            let sticker = self.stickers.first(ban.slot);
            let point = usize::from(self.points[sticker]?);
            let place = self.shown[point].iter().position(|&own| own == sticker)?;
            let orbit = self.orbits.iter().find(|orbit| orbit.points().contains(&point))?;
            let is_barred = |colour: usize| {
                orbit.points().contains(&colour)
                    && ban.labels.contains(&self.paints[self.shown[colour][place]].label)
            };
            Some(Bar { point, is_barred: (0..self.len()).map(is_barred).collect() })
        };
        parts.bans.iter().filter_map(bar).collect()
    }

    /// The positions that its moves make. They are worked out once.
    pub(crate) fn reach(&self, limits: &Limits) -> Result<&Reach, GroupError> {
        if let Some(reach) = self.reach.get() {
            return Ok(reach);
        }
        let reach = Reach::new(&self.goal, &self.moves, &self.bars, limits)?;
        Ok(self.reach.get_or_init(|| reach))
    }

    /// Names the puzzle that has these of its `moves`, and the goal `classes`.
    pub(crate) fn fingerprint(&self, classes: &[Point], moves: &[Shuffle]) -> String {
        let sources: Vec<_> = moves.iter().map(|shuffle| &shuffle.sources).collect();
        let barred =
            |bar: &Bar| (bar.point, Vec::from_iter((0..self.len()).filter(|&c| bar.is_barred[c])));
        let twists: Vec<_> = self.orbits.iter().map(|orbit| (orbit.pieces, orbit.twists)).collect();
        format!(
            "twisty {twists:?} {classes:?} {sources:?} {:?}",
            Vec::from_iter(self.bars.iter().map(barred))
        )
    }
}
