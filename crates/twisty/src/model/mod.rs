//! A puzzle cut down to what a search needs: coloured points, and moves that only shuffle them.
//!
//! A slot has a *sticker* for each of its twists, so that twisting is shuffling too. Stickers that the
//! moves cannot change are left out, and so are those that tell nothing new. The rest are the *points*.
//! A *colour* is the first point that has it in the goal. Nothing here depends on how the definition
//! happens to divide or number its pieces.

mod bar;
mod classes;
mod ends;
mod neighbours;
mod reach;
mod shuffle;
mod stickers;
mod symmetry;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use quarterturn_core::control::{Limits, Monitor, Stopped};
use quarterturn_perm::GroupError;

use self::bar::Tied;
pub(crate) use self::bar::{Bar, kinds};
pub(crate) use self::classes::{Classes, joined};
pub(crate) use self::ends::{Ends, recolouring};
pub(crate) use self::neighbours::{Pair, neighbours};
pub(crate) use self::reach::Reach;
use self::reach::Survey;
pub(crate) use self::shuffle::{Shuffle, are_plain};
use self::stickers::Paint;
pub(crate) use self::stickers::Stickers;
pub(crate) use self::symmetry::Symmetries;
use crate::definition::{Ban, Effect, Parts};
use crate::moves::MoveSet;
use crate::{Move, Position, Unsolvable};

/// About what a model takes for each sticker, beside its moves.
const BYTES_PER_STICKER: usize = 256;

pub(crate) type Point = u16;

/// The colour of each point.
pub(crate) type Colours = Vec<Point>;

pub(crate) fn widened(colours: &[Point]) -> Vec<usize> {
    colours.iter().map(|&colour| colour.into()).collect()
}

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
    /// The moves of solutions, and those of the subgroup that is their goal, if one is.
    pub(crate) moves: Arc<[Shuffle]>,
    pub(crate) subgroup: Option<Vec<Shuffle>>,

    /// The bytes that it takes, with the moves that it was made from.
    pub(crate) memory: u64,
    /// How far the work on `reach` has come.
    survey: Mutex<Option<Survey>>,
    reach: OnceLock<Reach>,
}

impl Model {
    /// The model of `moves`. It can also show the positions that `subgroup` and `others` lead to.
    pub(crate) fn new(
        parts: &Parts,
        goal: &Position,
        moves: &MoveSet,
        subgroup: Option<&MoveSet>,
        others: &[Effect],
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let stickers = Stickers::new(parts);
        let move_sets = || [moves].into_iter().chain(subgroup);
        let families = || move_sets().flat_map(|set| &set.families);
        // A move takes two bytes a sticker. A generator takes four a slot, both in the definition and
        // among the moves.
        let (slots, count) = (goal.0.len(), stickers.first(goal.0.len()));
        let move_count: usize = move_sets().map(|set| set.members.len()).sum();
        let memory = (count * (BYTES_PER_STICKER + 2 * (move_count + others.len()))
            + 8 * slots * families().count()) as u64;
        monitor.afford(memory)?;
        let generators: Vec<_> = families()
            .map(|family| &family.effect)
            .chain(others)
            .map(|effect| stickers.sources(effect))
            .collect();
        let paints = stickers.paints(goal);

        let (mut orbits, mut shown) = (Vec::new(), Vec::<Vec<usize>>::new());
        for found in stickers::find_pieces(&generators, &paints, monitor)? {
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
        drop(generators);
        let mut model = Self {
            orbits,
            goal: Vec::new(),
            bars: Vec::new(),
            stickers,
            paints,
            shown,
            points,
            moves: Arc::new([]),
            subgroup: None,

            memory,
            survey: Mutex::default(),
            reach: OnceLock::new(),
        };
        model.goal = model.classes_in(goal);
        model.moves = model.compile(moves, monitor)?.into();
        model.subgroup = subgroup.map(|moves| model.compile(moves, monitor)).transpose()?;
        let bans = parts.bans.iter().filter_map(|ban| model.ban(ban));
        let bandages = parts.bandages.iter().map(|homes| model.bandage(parts, homes));
        model.bars = bans.chain(bandages).collect();
        Ok(model)
    }

    pub(crate) fn len(&self) -> usize {
        self.shown.len()
    }

    /// Whether the moves can change what `slot` shows.
    pub(crate) fn shows(&self, slot: usize) -> bool {
        self.points[self.stickers.first(slot)].is_some()
    }

    /// `moves` must be among the powers of those that it was made for.
    pub(crate) fn compile(
        &self,
        moves: &MoveSet,
        monitor: &Monitor,
    ) -> Result<Vec<Shuffle>, Stopped> {
        let mut shuffles = Vec::new();
        for family in &moves.families {
            let stickers = self.stickers.sources(&family.effect);
            let source = |shown: &Vec<usize>| {
                self.points[usize::from(stickers[shown[0]])].expect("moves keep to the orbits")
            };
            let generator: Vec<_> = self.shown.iter().map(source).collect();
            let mut sources = generator.clone();
            for number in family.moves.clone() {
                monitor.charge(0)?;
                let (mv, member) = (Move(number as u16), &moves.members[number]);
                if let Some(inverse) = member.inverse.filter(|&inverse| inverse < mv) {
                    let undone: &Shuffle = &shuffles[inverse.index()];
                    (0..)
                        .zip(&undone.sources)
                        .for_each(|(point, &to)| sources[usize::from(to)] = point);
                } else if number > family.moves.start {
                    for _ in moves.members[number - 1].times..member.times {
                        sources
                            .iter_mut()
                            .for_each(|point| *point = generator[usize::from(*point)]);
                    }
                }
                shuffles.push(Shuffle {
                    sources: sources.clone(),
                    turned_slots: family.turned_slots.clone(),
                    repeat: moves.repeat(mv),
                    inverse: member.inverse,
                    cost: member.cost,
                    is_generator: number == family.moves.start,
                });
            }
        }
        Ok(shuffles)
    }

    pub(crate) fn moves_with_subgroup(&self) -> Vec<Shuffle> {
        self.moves.iter().chain(self.subgroup.iter().flatten()).cloned().collect()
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
            let name = parts.name_of(slot).into_owned();
            Unsolvable::Stranded { set: set.name.clone(), slot: slot - set.slots.start + 1, name }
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

    /// The point that stands for `sticker`, its orbit, and the sticker's place among those that it does.
    fn standing_for(&self, sticker: usize) -> Option<(usize, Orbit, usize)> {
        let point = usize::from(self.points[sticker]?);
        let orbit = self.orbits.iter().find(|orbit| orbit.points().contains(&point))?;
        Some((point, *orbit, self.shown[point].iter().position(|&own| own == sticker)?))
    }

    fn ban(&self, ban: &Ban) -> Option<Bar> {
        // If no point stands for it, the slot always has the label that it has in the legal goal.
        let (point, orbit, place) = self.standing_for(self.stickers.first(ban.slot))?;
        let is_barred = |colour: usize| {
            orbit.points().contains(&colour)
                && ban.labels.contains(&self.paints[self.shown[colour][place]].label)
        };
        Some(Bar::Colours { point, is_barred: (0..self.len()).map(is_barred).collect() })
    }

    /// The bandage of the pieces that have these `homes` in the solved position.
    fn bandage(&self, parts: &Parts, homes: &[usize]) -> Bar {
        let tied = |&home: &usize| {
            let has_it = |&slot: &usize| {
                self.paints[self.stickers.first(slot)].label == parts.solved.0[home].label
            };
            let slot =
                parts.set_of(home).slots.clone().find(has_it).expect("the goal has every piece");
            let Some((point, orbit, place)) = self.standing_for(self.stickers.first(slot)) else {
                return Tied::Still(slot);
            };
            let slot_at = |point: usize| (point, self.stickers.slot(self.shown[point][place]));
            Tied::Moving { colour: self.goal[point], slots: orbit.points().map(slot_at).collect() }
        };
        Bar::Bandage(homes.iter().map(tied).collect())
    }

    /// The positions that its moves make. They are worked out once.
    pub(crate) fn reach(&self, limits: &Limits) -> Result<&Reach, GroupError> {
        Ok(self.reach_after(u64::MAX, limits)?.expect("no puzzle has so many shapes"))
    }

    /// The same, unless that takes a look at over `shapes` more shapes. Whatever stops the work, a later
    /// call goes on with it.
    pub(crate) fn reach_after(
        &self,
        shapes: u64,
        limits: &Limits,
    ) -> Result<Option<&Reach>, GroupError> {
        let mut survey = self.survey.lock().unwrap_or_else(PoisonError::into_inner);
        if self.reach.get().is_none() {
            let limits = limits.clone().reserve(self.memory);
            let moves = self.moves.iter().chain(self.subgroup.iter().flatten());
            let begun = survey.get_or_insert_with(|| Survey::new(&self.goal, moves, &self.bars));
            if let Some(reach) = begun.advance(shapes, &limits)? {
                self.reach.get_or_init(|| reach);
                *survey = None;
            }
        }
        Ok(self.reach.get())
    }

    /// Names the puzzle that has these of its `moves`, and the goal `classes`.
    pub(crate) fn fingerprint(&self, classes: &[Point], moves: &[Shuffle]) -> String {
        let sources: Vec<_> = moves.iter().map(|shuffle| &shuffle.sources).collect();
        let twists: Vec<_> = self.orbits.iter().map(|orbit| (orbit.pieces, orbit.twists)).collect();
        let mut rules: Vec<_> = self.bars.iter().map(Bar::fingerprint).collect();
        let turned = moves.iter().map(|shuffle| &shuffle.turned_slots);
        rules.extend(turned.filter(|slots| !slots.is_empty()).map(|slots| format!("{slots:?}")));
        if moves.iter().any(|shuffle| shuffle.cost != 1) {
            rules.push(format!(
                "costs {:?}",
                Vec::from_iter(moves.iter().map(|shuffle| shuffle.cost))
            ));
        }
        format!("twisty {twists:?} {classes:?} {sources:?} [{}]", rules.join(", "))
    }
}
