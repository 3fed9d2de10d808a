//! Finding a puzzle's symmetries, mirrors included, from its moves alone.
//!
//! A symmetry renumbers the points so that moves become moves, and points of one colour stay so. It
//! is known by the moves that the generators become. Those are chosen one at a time, and most wrong
//! choices show at once in how two moves meet. The renumbering then follows from the image of one
//! point in each orbit.

use std::collections::HashMap;

use indexmap::IndexSet;
use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_perm::BigUint;

use super::{Model, Point, Shuffle};
use crate::fast::mix;

/// The points that may be looked at for a solver, which can do without, and for a count.
const QUICK_STEPS: u64 = 30_000_000;
const PATIENT_STEPS: u64 = 3_000_000_000;

/// The image of each point.
pub(crate) type Renumbering = Vec<Point>;

/// A group of symmetries, with the identity first.
#[derive(Clone, Debug)]
pub(crate) struct Symmetries {
    pub(crate) renumberings: Vec<Renumbering>,
    /// For each, the move that each different move becomes. That tells it from the others.
    moves: IndexSet<Vec<usize>>,
}

impl Symmetries {
    pub(crate) fn none(points: usize) -> Self {
        Self {
            renumberings: vec![(0..points as Point).collect()],
            moves: IndexSet::from([Vec::new()]),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.renumberings.len()
    }

    /// The number of the symmetry that is number `first` and then number `second`.
    pub(crate) fn product(&self, first: usize, second: usize) -> usize {
        let both: Vec<_> = self.moves[first].iter().map(|&mv| self.moves[second][mv]).collect();
        self.moves.get_index_of(&both).expect("they are a group")
    }

    /// A large group of at most `most` symmetries of `moves` and the goal `classes`.
    pub(crate) fn find(classes: &[Point], moves: &[Shuffle], most: usize, limits: &Limits) -> Self {
        let mut finder = Finder::new(classes, moves, limits.clone().nodes(QUICK_STEPS));
        // Those that were found before a stop are symmetries all the same.
        let _ = finder.run();
        let (mut group, mut chosen) = (Self::none(classes.len()), Vec::new());
        for found in finder.found.iter().rev() {
            chosen.push(found);
            match finder.closure(&chosen, most) {
                Some(larger) => group = larger,
                None => drop(chosen.pop()),
            }
        }
        group
    }

    pub(crate) fn count(
        model: &Model,
        moves: &[Shuffle],
        limits: &Limits,
    ) -> Result<BigUint, Stopped> {
        if !model.bars.is_empty() {
            return Ok(1u32.into());
        }
        Finder::new(&model.goal, moves, limits.clone().nodes(PATIENT_STEPS)).run()
    }
}

struct Found {
    points: Renumbering,
    /// The move that each becomes.
    moves: Vec<usize>,
}

struct Finder<'a> {
    classes: &'a [Point],
    /// How many points each point's class has.
    class_sizes: Vec<u64>,
    /// The different moves that do anything.
    moves: IndexSet<&'a [Point]>,
    /// Some of those, each if possible sharing points with the earlier ones.
    generators: Vec<usize>,
    meetings: HashMap<(usize, usize), u64>,
    found: Vec<Found>,
    monitor: Monitor,
}

impl<'a> Finder<'a> {
    fn new(classes: &'a [Point], all: &'a [Shuffle], limits: Limits) -> Self {
        let moves_point = |sources: &[Point], point: usize| usize::from(sources[point]) != point;
        let useful =
            all.iter().filter(|mv| (0..classes.len()).any(|point| moves_point(&mv.sources, point)));
        let moves: IndexSet<_> = useful.clone().map(|mv| &mv.sources[..]).collect();
        let mut left: IndexSet<_> = useful
            .filter(|mv| mv.is_generator)
            .filter_map(|mv| moves.get_index_of(&mv.sources[..]))
            .collect();

        let (mut generators, mut touched) = (Vec::new(), vec![0; classes.len()]);
        while !left.is_empty() {
            let shared = |place: &usize| {
                let points =
                    (0..classes.len()).filter(|&point| moves_point(moves[left[*place]], point));
                points.map(|point| touched[point]).sum::<usize>()
            };
            let best = (0..left.len()).rev().max_by_key(shared).expect("some are left");
            let next = left.shift_remove_index(best).expect("it is in range");
            (0..classes.len())
                .for_each(|point| touched[point] += usize::from(moves_point(moves[next], point)));
            generators.push(next);
        }
        let mut sizes = vec![0; classes.len()];
        classes.iter().for_each(|&class| sizes[usize::from(class)] += 1);
        let class_sizes = classes.iter().map(|&class| sizes[usize::from(class)]).collect();
        let monitor = Monitor::new(&limits.depth(None), Task::Group);
        Self {
            classes,
            class_sizes,
            moves,
            generators,
            meetings: HashMap::new(),
            found: Vec::new(),
            monitor,
        }
    }

    /// Finds generators of all the symmetries, and gives their number. It begins with those that fix
    /// all generators but the last, so each image that is known already can be skipped.
    fn run(&mut self) -> Result<BigUint, Stopped> {
        let mut count = BigUint::from(1u32);
        for level in (0..self.generators.len()).rev() {
            let mut images = self.images_of(self.generators[level]);
            for image in 0..self.moves.len() {
                let mut chosen = self.generators[..level].to_vec();
                if !images.contains(&image) && self.try_next(&mut chosen, image)? {
                    images = self.images_of(self.generators[level]);
                }
            }
            count *= images.len();
        }
        Ok(count)
    }

    /// What the symmetries so far make of a move.
    fn images_of(&self, mv: usize) -> IndexSet<usize> {
        let (mut images, mut done) = (IndexSet::from([mv]), 0);
        while let Some(&known) = images.get_index(done) {
            images.extend(self.found.iter().map(|found| found.moves[known]));
            done += 1;
        }
        images
    }

    /// Looks for a symmetry that takes the first generators to `chosen`, and the next to `image`.
    fn try_next(&mut self, chosen: &mut Vec<usize>, image: usize) -> Result<bool, Stopped> {
        let generator = self.generators[chosen.len()];
        let pairs = self.generators.iter().copied().zip(chosen.iter().copied());
        for (earlier, its_image) in Vec::from_iter([(generator, image)].into_iter().chain(pairs)) {
            if self.meeting(earlier, generator)? != self.meeting(its_image, image)? {
                return Ok(false);
            }
        }
        chosen.push(image);
        let mut is_found = false;
        if chosen.len() == self.generators.len() {
            let found = self.renumbering(chosen)?.and_then(|points| self.checked(points));
            is_found = found.is_some();
            self.found.extend(found);
        } else {
            // Most symmetries that are sought here leave most moves alone.
            let own = self.generators[chosen.len()];
            for next in [own].into_iter().chain((0..self.moves.len()).filter(|&other| other != own))
            {
                is_found = is_found || self.try_next(chosen, next)?;
            }
        }
        chosen.pop();
        Ok(is_found)
    }

    /// A hash of how the moves `a` and `b` act together, which no symmetry changes.
    fn meeting(&mut self, a: usize, b: usize) -> Result<u64, Stopped> {
        if let Some(&known) = self.meetings.get(&(a, b)) {
            return self.monitor.charge(8).map(|()| known);
        }
        let (first, second, points) = (self.moves[a], self.moves[b], self.classes.len());
        let both = |point: usize| usize::from(first[usize::from(second[point])]);
        let (mut hash, mut is_seen) = (0u64, vec![false; points]);
        for start in 0..points {
            let (mut point, mut cycle) = (start, 0u64);
            while !std::mem::replace(&mut is_seen[point], true) {
                let stays =
                    [first, second].map(|sources| u64::from(usize::from(sources[point]) == point));
                let keeps_class = u64::from(self.classes[both(point)] == self.classes[point]);
                cycle = cycle.wrapping_add(mix(8 * self.class_sizes[point]
                    + 4 * keeps_class
                    + 2 * stays[0]
                    + stays[1]));
                point = both(point);
            }
            hash = hash.wrapping_add(if cycle == 0 { 0 } else { mix(cycle) });
        }
        self.meetings.insert((a, b), hash);
        self.monitor.charge(points as u64).map(|()| hash)
    }

    /// A renumbering that takes the generators to `images`, found orbit by orbit.
    fn renumbering(&self, images: &[usize]) -> Result<Option<Renumbering>, Stopped> {
        let count = self.classes.len();
        let mut map = Partial {
            images: vec![None; count],
            is_taken: vec![false; count],
            classes: vec![None; count],
        };
        for first in 0..count {
            let mut targets = (first..count).chain(0..first);
            while map.images[first].is_none() {
                let Some(target) = targets.next() else { return Ok(None) };
                self.monitor.charge(self.spread(&mut map, images, first, target))?;
            }
        }
        Ok(map.images.into_iter().collect())
    }

    /// Takes `first` to `target` and the rest of its orbit with it, or leaves `map` as it was. Gives the
    /// steps that it took.
    fn spread(&self, map: &mut Partial, images: &[usize], first: usize, target: usize) -> u64 {
        let (mut waiting, mut placed, mut named) = (vec![(first, target)], Vec::new(), Vec::new());
        let mut steps = 0;
        while let Some((point, target)) = waiting.pop() {
            steps += 1;
            if map.images[point] == Some(target as Point) {
                continue;
            }
            let (class, its_image) = (usize::from(self.classes[point]), self.classes[target]);
            let is_free = map.images[point].is_none() && !map.is_taken[target];
            let is_alike = self.class_sizes[point] == self.class_sizes[target];
            if !is_free || !is_alike || map.classes[class].is_some_and(|known| known != its_image) {
                for (point, target) in placed {
                    (map.images[point], map.is_taken[target]) = (None, false);
                }
                named.into_iter().for_each(|class| map.classes[class] = None);
                break;
            }
            (map.images[point], map.is_taken[target]) = (Some(target as Point), true);
            placed.push((point, target));
            named.extend(map.classes[class].replace(its_image).is_none().then_some(class));
            let after = |mv: usize, point: usize| usize::from(self.moves[mv][point]);
            waiting.extend(
                self.generators
                    .iter()
                    .zip(images)
                    .map(|(&own, &image)| (after(own, point), after(image, target))),
            );
        }
        steps
    }

    /// `points` as a symmetry, if it takes every move to a move.
    fn checked(&self, points: Renumbering) -> Option<Found> {
        let image = |sources: &&[Point]| {
            let mut image = points.clone();
            for (&point, &source) in points.iter().zip(*sources) {
                image[usize::from(point)] = points[usize::from(source)];
            }
            self.moves.get_index_of(&image[..])
        };
        Some(Found { moves: self.moves.iter().map(image).collect::<Option<_>>()?, points })
    }

    /// The group that `chosen` generate, unless it has over `most` elements.
    fn closure(&self, chosen: &[&Found], most: usize) -> Option<Symmetries> {
        let mut group = Symmetries::none(self.classes.len());
        group.moves = IndexSet::from([(0..self.moves.len()).collect()]);
        let mut done = 0;
        while done < group.len() {
            for found in chosen {
                if group.moves.insert(group.moves[done].iter().map(|&mv| found.moves[mv]).collect())
                {
                    let points = group.renumberings[done].iter();
                    group
                        .renumberings
                        .push(points.map(|&point| found.points[usize::from(point)]).collect());
                }
            }
            if group.len() > most {
                return None;
            }
            done += 1;
        }
        Some(group)
    }
}

/// A renumbering of some of the points.
struct Partial {
    images: Vec<Option<Point>>,
    is_taken: Vec<bool>,
    /// The class that each class goes to.
    classes: Vec<Option<Point>>,
}
