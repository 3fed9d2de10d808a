//! Choosing which pieces to keep tables of.
//!
//! A pattern is the goal with most points made alike. Its table is no better than a perimeter of its
//! size, unless its pieces are seldom moved and so take long to bring home. Each is tried in small.

use std::collections::HashMap;

use quarterturn_core::Ranked;
use quarterturn_core::control::{Limits, Stopped};
use quarterturn_search::Enumeration;

use crate::fast::{Space, View};
use crate::model::{Colours, Model, Orbit, Point, Shuffle, Symmetries, joined};

/// How many tables are looked up for a position.
pub(super) const LOOKUPS: usize = 4;

/// The most entries of the patterns of each size that are offered.
const SIZES: [u64; 4] = [1 << 20, 1 << 24, 1 << 27, 1 << 30];

/// The most entries of a pattern that is tried, and how many are tried for each size.
const TRIAL_SIZE: u64 = 1 << 13;
const TRIALS: usize = 6;

/// A lookup costs several nodes, so a pattern must leave this many times fewer than a perimeter would.
const LEAST_GAIN: f64 = 20.0;

pub(super) struct Chooser<'a> {
    pub(super) model: &'a Model,
    pub(super) moves: &'a [Shuffle],
    /// What the goal tells apart.
    pub(super) classes: &'a [Point],
    pub(super) symmetries: &'a Symmetries,
}

/// Some pieces that look alike: their orbit, and the first of their classes.
type Kind = (Orbit, Point);

impl Chooser<'_> {
    /// Patterns of several sizes that are worth their tables, where layers grow by `growth`.
    pub(super) fn choose(&self, growth: f64, limits: &Limits) -> Result<Vec<Colours>, Stopped> {
        let (kinds, mut chosen) = (self.kinds(), Vec::<Colours>::new());
        // For a pattern that begins at each kind, its mean distance for each digit of its size.
        let mut depths = HashMap::new();
        for size in SIZES {
            let (mut first, mut useful) = (0, Vec::new());
            for _ in 0..TRIALS {
                let Some((count, entries)) = self.longest(&kinds[first..], size) else { break };
                let depth = match depths.get(&first) {
                    Some(&known) => known,
                    None => self.depth(&kinds[first..], limits)?,
                };
                depths.insert(first, depth);
                // A perimeter of as many entries would have this many positions.
                let rival = entries as f64 * self.symmetries.len() as f64;
                if growth.powf(depth * (entries as f64).ln() - 1.0) >= LEAST_GAIN * rival {
                    useful.push(self.keeping(&kinds[first..first + count]));
                }
                first += count;
            }
            chosen.extend(
                self.with_images(useful)
                    .into_iter()
                    .filter(|new| !chosen.contains(new))
                    .collect::<Vec<_>>(),
            );
        }
        Ok(chosen)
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

    /// How many of the first `kinds` make a pattern of at most `size` entries, and its entries.
    fn longest(&self, kinds: &[Kind], size: u64) -> Option<(usize, u64)> {
        // Sizes do not depend on the moves, but for the last twist.
        let entries = |count| {
            Some((count, Space::new(self.model, &self.keeping(&kinds[..count]), &[])?.rank_count()))
        };
        (1..=kinds.len()).map_while(entries).take_while(|&(_, entries)| entries <= size).last()
    }

    /// The mean distance in a small pattern of the first `kinds`, over the logarithm of its size.
    fn depth(&self, kinds: &[Kind], limits: &Limits) -> Result<f64, Stopped> {
        let count = self.longest(kinds, TRIAL_SIZE).map_or(1, |(count, _)| count);
        let space = Space::new(self.model, &self.keeping(&kinds[..count]), self.moves);
        let Some(space) = space.filter(|space| space.rank_count() <= 8 * TRIAL_SIZE) else {
            return Ok(0.0);
        };
        let layers = Enumeration::ranked(&space).limits(limits.clone()).layers()?;
        let moves: f64 =
            (0..).zip(layers.counts()).map(|(depth, &count)| f64::from(depth) * count as f64).sum();
        Ok(layers.stopped().map_or(Ok(moves / layers.total() as f64), Err)?
            / (space.rank_count() as f64).ln())
    }

    /// Enough patterns for the lookups. Symmetric images are preferred, since they share a table.
    fn with_images(&self, mut patterns: Vec<Colours>) -> Vec<Colours> {
        patterns.truncate(LOOKUPS.div_ceil(self.symmetries.len()));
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
            .flat_map(|pattern| self.symmetries.renumberings.iter().map(|s| renumbered(pattern, s)))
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
    pub(super) fn view(&self, pattern: &[Point]) -> Option<View> {
        let pattern = joined(pattern, self.classes);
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
            .symmetries
            .renumberings
            .iter()
            .filter(keeps_orbits)
            .map(|images| (renumbered(&pattern, images), images));
        let (least, images) = images.filter(|(image, _)| self.is_whole(image)).min()?;
        Some(View::new(Space::new(self.model, &least, self.moves)?, images))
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
