//! A model's pieces, for the search crate to choose patterns of.
//!
//! A pattern is the class of each point, with most points in one class of their orbit.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use quarterturn_core::{ListedGoals, Ranked};
use quarterturn_search::meta::{Pieces, Planner};
use quarterturn_search::{Enumeration, PatternDatabase, Perimeter};

use crate::fast::{ChildKeys, Costs, Key, Rules, Space, State, View};
use crate::model::{Colours, Model, Orbit, Point, Shuffle, are_plain, joined};

/// How many tables are looked up for a position.
pub(super) const LOOKUPS: usize = 4;

/// No table of more entries could be built, and the last twist cannot make one of these overflow.
const MAX_ENTRIES: u64 = 1 << 48;

pub(super) type Database<S> = PatternDatabase<Rules<S>, View>;

/// The kinds of pieces that a goal tells apart. Clones share what is known of the perimeter.
#[derive(Clone)]
pub(super) struct Kinds {
    model: Arc<Model>,
    moves: Arc<[Shuffle]>,
    /// What the tables may tell apart, and their goals beside the model's.
    classes: Colours,
    others: Vec<Colours>,
    key: Key,
    listed: OnceLock<Vec<Kind>>,
    /// How the perimeter's layers grow. It is 0 if that holds every position.
    growth: Arc<Mutex<Option<f64>>>,
}

/// Some pieces that look alike: their orbit, and the first of their classes.
type Kind = (Orbit, Point);

/// A perimeter counts moves, which says little where their costs differ.
pub(super) fn suit_a_perimeter(moves: &[Shuffle]) -> bool {
    moves.iter().all(|mv| mv.cost == moves[0].cost)
}

fn narrowed(pattern: &[usize]) -> Colours {
    pattern.iter().map(|&class| class as Point).collect()
}

fn widened(pattern: Colours) -> Vec<usize> {
    pattern.into_iter().map(usize::from).collect()
}

impl<S: State> Pieces<Rules<S>> for Kinds {
    type Table = Database<S>;

    fn piece_count(&self) -> usize {
        self.listed().len()
    }

    fn pattern(&self, pieces: Range<usize>) -> Vec<usize> {
        widened(self.keeping(&self.listed()[pieces]))
    }

    fn entries(&self, pattern: &[usize]) -> Option<u64> {
        let pattern = Some(joined(&narrowed(pattern), &self.classes))
            .filter(|pattern| self.is_whole(pattern))?;
        // Sizes do not depend on the moves, but for the last twist.
        Some(Space::new(&self.model, &pattern, &[], &self.others)?.rank_count())
            .filter(|&entries| entries <= MAX_ENTRIES)
    }

    fn planner(&self, patterns: &[Vec<usize>]) -> Planner<Database<S>> {
        let views =
            patterns.iter().map(|pattern| self.view(&narrowed(pattern)).expect("it has entries"));
        if are_plain(&self.moves) {
            return Planner::patterns_by(views, |space| Enumeration::ranked(space));
        }
        let costs = Costs::of(&self.moves).for_tables();
        Planner::patterns_by(views, move |space| {
            Enumeration::directed(space, space.backward()).metric(costs.clone())
        })
    }

    fn completed(&self, patterns: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        let patterns = patterns.iter().map(|pattern| narrowed(pattern)).collect();
        self.with_images(patterns).into_iter().map(widened).collect()
    }

    fn has_rival(&self) -> bool {
        suit_a_perimeter(&self.moves)
    }

    fn gain(&self, entries: u64, distance: f64) -> f64 {
        if !suit_a_perimeter(&self.moves) {
            return f64::INFINITY;
        }
        // A perimeter of as many entries would have this many positions.
        let rival = entries as f64 * self.key.symmetries().len() as f64;
        self.growth()
            .filter(|&growth| growth > 0.0)
            .map_or(0.0, |growth| growth.powf(distance - 1.0) / rival)
    }
}

impl Kinds {
    /// The kinds of `rules`, whose goals can be listed.
    pub(super) fn new<S: State>(rules: &Rules<S>, key: Key) -> Self {
        let (model, moves) = (Arc::clone(&rules.model), Arc::clone(&rules.shuffles));
        // Beside a good perimeter, it is enough to follow what all the goals agree on.
        let (classes, others) = if suit_a_perimeter(&moves) {
            (rules.common_classes().clone(), Vec::new())
        } else {
            let others = rules.goals().skip(1).map(|goal| goal.to_colours(model.len()));
            (rules.classes.clone(), others.collect())
        };
        Self { model, moves, classes, others, key, listed: OnceLock::new(), growth: Arc::default() }
    }

    pub(super) fn growth(&self) -> Option<f64> {
        *self.growth.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn learn_growth(&self, perimeter: &Perimeter<Key, ChildKeys>) {
        let growth = if perimeter.is_complete() { 0.0 } else { perimeter.growth() };
        *self.growth.lock().unwrap_or_else(PoisonError::into_inner) = Some(growth);
    }

    fn listed(&self) -> &[Kind] {
        self.listed.get_or_init(|| self.kinds())
    }

    /// Every kind but those that fill an orbit alone, and do not twist.
    fn kinds(&self) -> Vec<Kind> {
        let of_orbit = |&orbit: &Orbit| {
            let is_mixed =
                orbit.points().any(|point| self.classes[point] != self.classes[orbit.first]);
            let heads = orbit.heads().filter(move |_| is_mixed);
            heads.map(move |head| (orbit, self.kind_at(orbit, head)))
        };
        let kinds: indexmap::IndexSet<_> = self.model.orbits.iter().flat_map(of_orbit).collect();
        kinds.into_iter().collect()
    }

    fn kind_at(&self, orbit: Orbit, point: usize) -> Point {
        (0..orbit.twists)
            .map(|by| self.classes[orbit.turned(point, by)])
            .min()
            .expect("a piece has a point")
    }

    /// The pattern that tells only `kinds` from the rest of their orbits.
    fn keeping(&self, kinds: &[Kind]) -> Colours {
        let mut pattern = self.classes.to_vec();
        for &orbit in &self.model.orbits {
            let mut first = None;
            for point in orbit
                .points()
                .filter(|&point| !kinds.contains(&(orbit, self.kind_at(orbit, point))))
            {
                pattern[point] = *first.get_or_insert(point as Point);
            }
        }
        pattern
    }

    /// Enough patterns for the lookups. Symmetric images are preferred, since they share a table.
    fn with_images(&self, mut patterns: Vec<Colours>) -> Vec<Colours> {
        patterns.truncate(LOOKUPS.div_ceil(self.key.symmetries().len()));
        let is_kept = |pattern: &Colours| {
            let mut sizes = vec![0; pattern.len()];
            pattern.iter().for_each(|&class| sizes[usize::from(class)] += 1);
            let own = |point: usize| {
                self.classes.iter().filter(|&&class| class == self.classes[point]).count()
            };
            Vec::from_iter(
                (0..pattern.len()).map(|point| sizes[usize::from(pattern[point])] == own(point)),
            )
        };
        let images: Vec<_> = patterns
            .iter()
            .flat_map(|pattern| {
                self.key.symmetries().renumberings.iter().map(|s| renumbered(pattern, s))
            })
            .collect();
        let mut images: Vec<_> = images
            .into_iter()
            .filter(|image| self.is_whole(image))
            .map(|image| (is_kept(&image), image))
            .collect();
        while patterns.len() < LOOKUPS {
            // Tables of the same pieces would be wrong about the same positions.
            let taken: Vec<_> = patterns.iter().map(is_kept).collect();
            let shared = |kept: &Vec<bool>| {
                taken
                    .iter()
                    .flat_map(|other| other.iter().zip(kept))
                    .filter(|&(&a, &b)| a && b)
                    .count()
            };
            images.retain(|(_, image)| !patterns.contains(image));
            let Some((_, image)) = images.iter().min_by_key(|(kept, _)| shared(kept)) else {
                break;
            };
            patterns.push(image.clone());
        }
        patterns
    }

    /// Whether `pattern` makes whole pieces alike, and only within their orbits.
    fn is_whole(&self, pattern: &[Point]) -> bool {
        self.model.orbits.iter().all(|&orbit| {
            let next = |point: usize| pattern[orbit.turned(point, 1)];
            let first = |point: usize| usize::from(pattern[point]);
            orbit.points().all(|point| {
                orbit.points().contains(&first(point)) && next(point) == next(first(point))
            })
        })
    }

    /// The way to look `pattern` up, if it can be ranked. All its images come to one table.
    fn view(&self, pattern: &[Point]) -> Option<View> {
        let pattern = joined(pattern, &self.classes);
        // A view reads each orbit of its table from one orbit of the position.
        let orbit_of =
            |point: usize| self.model.orbits.partition_point(|orbit| orbit.first <= point);
        let keeps_orbits = |images: &&Colours| {
            let image = |point: usize| orbit_of(images[point].into());
            self.model
                .orbits
                .iter()
                .all(|orbit| orbit.points().all(|point| image(point) == image(orbit.first)))
        };
        let images = self
            .key
            .symmetries()
            .renumberings
            .iter()
            .filter(keeps_orbits)
            .map(|images| (renumbered(&pattern, images), images));
        let (least, images) = images.filter(|(image, _)| self.is_whole(image)).min()?;
        Some(View::new(Space::new(&self.model, &least, &self.moves, &self.others)?, images))
    }
}

/// The classes that `pattern` has once each point is renumbered.
fn renumbered(pattern: &[Point], images: &[Point]) -> Colours {
    let mut moved = pattern.to_vec();
    images.iter().zip(pattern).for_each(|(&image, &class)| moved[usize::from(image)] = class);
    let mut firsts = vec![None; pattern.len()];
    (0..)
        .zip(moved)
        .map(|(point, class)| *firsts[usize::from(class)].get_or_insert(point))
        .collect()
}
