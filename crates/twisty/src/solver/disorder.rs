//! Measures of how far a position is from solved, made from the moves alone, to guide a beam.
//!
//! Each is a sum over some pairs of points, of what a table says about the two colours there. Pairs of one *class*
//! share a table, so a move changes the sum only where it takes two colours to a pair of another class.

use std::collections::VecDeque;

use quarterturn_core::control::{Monitor, Stopped};

use crate::model::{Model, Pair, Point, Shuffle, neighbours};

/// A colour is one byte here. With more moves, finding the neighbours would take too long.
const MOST_POINTS: usize = 256;
const MOST_MOVES: usize = 256;

/// A measure is of no use if its tables have more entries, or all the moves together change more pairs.
const MOST_ENTRIES: u64 = 1 << 24;
const MOST_CHANGES: usize = 1 << 14;

/// Nor if they would take more than a small share of the memory budget.
const BUDGET_PER_ENTRY: u64 = 32;

#[derive(Debug)]
pub(super) struct Disorder {
    /// One table after another. The first is all 0, for the pairs that do not count.
    tables: Vec<u16>,
    /// How far apart the entries are for two colours at a pair's first point. It is 0 if pairs are single points.
    stride: usize,
    /// The pairs that count, as if they came from no class.
    pairs: Vec<Change>,
    /// For each move.
    changes: Vec<Vec<Change>>,
}

/// Two points before a move, and the tables of their colours before and after it.
#[derive(Debug)]
struct Change {
    pair: [u8; 2],
    from: u32,
    to: u32,
}

impl Disorder {
    /// Those that suit `model`. None is a bound, and only a trial can tell which guides best.
    pub(super) fn all(model: &Model, monitor: &Monitor) -> Result<Vec<Self>, Stopped> {
        if model.len() > MOST_POINTS || model.moves.len() > MOST_MOVES || !model.bars.is_empty() {
            return Ok(Vec::new());
        }
        let distances = distances(model.len(), |point| {
            model.moves.iter().map(move |mv| mv.sources[point].into())
        });
        let displacement = |weigh| Self::displacement(model, &distances, weigh);
        let mut all = vec![
            // Mostly whether a piece is wrong. Rare colours count less, or the beam would never disturb them.
            displacement(|steps, alike| if steps == 0 { 0 } else { alike * (16 + steps.min(8)) }),
            displacement(|steps, _| steps),
            displacement(|steps, _| steps * steps),
        ];
        let worth = |pairs: &Vec<Pair>| {
            pairs.len() * 1024
                / (1 + model.moves.iter().map(|mv| parted(pairs, mv)).max().unwrap_or(0))
        };
        all.extend(
            neighbours(model.len(), &model.moves)
                .into_iter()
                .max_by_key(worth)
                .map(|pairs| Self::gaps(model, &pairs)),
        );
        monitor.charge(0)?;
        all.push(Self::spacing(model, monitor.limits().memory_budget() / BUDGET_PER_ENTRY));
        monitor.charge(0)?;
        let mut all = Vec::from_iter(all.into_iter().flatten());
        all.dedup_by(|a, b| a.tables == b.tables);
        monitor.afford(all.iter().map(Self::bytes).sum())?;
        Ok(all)
    }

    /// `class` gives the number of a pair's table, and the same entry for the pair and its colours backwards.
    fn new(
        model: &Model,
        tables: Vec<u16>,
        stride: usize,
        class: impl Fn(usize, usize) -> usize,
    ) -> Option<Self> {
        let points = model.len();
        let table = |a: usize, b: usize| (class(a, b) * points * stride.max(1)) as u32;
        let all = (0..points).flat_map(|b| (0..=b).map(move |a| (a, b)));
        let change = |a: usize, b: usize, from, to| {
            Some(Change { pair: [a as u8, b as u8], from, to }).filter(|_| from != to)
        };
        let (mut changes, mut count) = (Vec::new(), 0);
        for mv in Shuffle::all_backward(&model.moves) {
            let image = |point: usize| usize::from(mv.sources[point]);
            let own = Vec::from_iter(
                all.clone()
                    .filter_map(|(a, b)| change(a, b, table(a, b), table(image(a), image(b)))),
            );
            count = Some(count + own.len()).filter(|&count| count <= MOST_CHANGES)?;
            changes.push(own);
        }
        Some(Self {
            tables,
            stride,
            pairs: all.filter_map(|(a, b)| change(a, b, 0, table(a, b))).collect(),
            changes,
        })
    }

    /// How far each piece is from its nearest home, if it had the moves to itself. `weigh` is given that, and how
    /// many points have the piece's colour, or the colour that should be there if that is the rarer.
    fn displacement(
        model: &Model,
        distances: &[Vec<u16>],
        weigh: fn(u16, u16) -> u16,
    ) -> Option<Self> {
        let points = model.len();
        let mut tables = [vec![0; points], vec![u16::MAX; points * points]].concat();
        let count = |colour: Point| model.goal.iter().filter(|&&it| it == colour).count() as u16;
        for (&colour, from_home) in model.goal.iter().zip(distances) {
            for (point, &steps) in
                from_home.iter().enumerate().filter(|&(_, &steps)| steps < u16::MAX)
            {
                let entry = &mut tables[(1 + point) * points + usize::from(colour)];
                let alike = count(colour).min(count(model.goal[point]));
                *entry = weigh(steps, alike).min(*entry);
            }
        }
        Self::new(model, tables, 0, |a, b| if a == b { 1 + a } else { 0 })
    }

    /// How many `neighbours` have colours that are no neighbours in the goal. On pancakes that is the gap heuristic.
    fn gaps(model: &Model, neighbours: &[Pair]) -> Option<Self> {
        let points = model.len();
        let (mut classes, mut tables) =
            (vec![0; points * points], [0, 1].map(|gap| vec![gap; points * points]).concat());
        for [a, b] in
            neighbours.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).map(|pair| pair.map(usize::from))
        {
            classes[a * points + b] = 1;
            tables[(points + usize::from(model.goal[a])) * points + usize::from(model.goal[b])] = 0;
        }
        Self::new(model, tables, points, |a, b| classes[a * points + b])
    }

    /// How far each two pieces are from lying to each other as they do in the goal. That needs a move that carries all
    /// the pieces along, as the turning of a ring does. Pairs that it takes to each other lie alike.
    fn spacing(model: &Model, most_entries: u64) -> Option<Self> {
        let points = model.len();
        let source = |mv: &Shuffle, pair: usize| {
            usize::from(mv.sources[pair / points]) * points + usize::from(mv.sources[pair % points])
        };
        let rigid = Vec::from_iter(model.moves.iter().filter(|mv| {
            mv.is_generator && (0..).zip(&mv.sources).all(|(point, &source)| source != point)
        }));
        let (mut classes, mut members) = (vec![0; points * points], vec![Vec::new()]);
        for first in 0..classes.len() {
            let (mut open, mut own) = (vec![first], Vec::new());
            while let Some(pair) = open.pop() {
                if classes[pair] == 0 {
                    classes[pair] = members.len();
                    own.push(pair);
                    open.extend(rigid.iter().map(|mv| source(mv, pair)));
                }
            }
            members.extend(Some(own).filter(|own| !own.is_empty()));
        }
        if rigid.is_empty()
            || (members.len() * classes.len()) as u64 > most_entries.min(MOST_ENTRIES)
            || members.len() > 4 * points
        {
            return None;
        }
        let before = |own: &Vec<usize>| {
            let mut before = Vec::from_iter(
                own.iter()
                    .flat_map(|&pair| model.moves.iter().map(move |mv| source(mv, pair)))
                    .map(|pair| classes[pair]),
            );
            before.sort_unstable();
            before.dedup();
            before
        };
        let before = Vec::from_iter(members.iter().map(before));
        let distances = distances(members.len(), |class| before[class].iter().copied());
        let mut tables =
            [vec![0; classes.len()], vec![u16::MAX; (members.len() - 1) * classes.len()]].concat();
        for (home, &class) in classes.iter().enumerate() {
            let [a, b]: [Point; 2] = [home / points, home % points].map(|point| model.goal[point]);
            for (own, &steps) in distances[class].iter().enumerate().skip(1) {
                let entry = &mut tables[(own * points + usize::from(a)) * points + usize::from(b)];
                *entry = steps.min(*entry);
            }
        }
        Self::new(model, tables, points, |a, b| classes[a * points + b])
    }

    /// The pairs that it looks at to score each move of one position.
    pub(super) fn work(&self) -> usize {
        self.changes.iter().map(Vec::len).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.tables) + (self.work() + self.pairs.len()) * size_of::<Change>()) as u64
    }

    pub(super) fn of(&self, colours: &[u8]) -> i32 {
        self.sum(&self.pairs, colours)
    }

    /// What the move of this number adds.
    #[inline]
    pub(super) fn change(&self, colours: &[u8], mv: usize) -> i32 {
        self.sum(&self.changes[mv], colours)
    }

    #[inline]
    fn sum(&self, changes: &[Change], colours: &[u8]) -> i32 {
        let change = |&Change { pair, from, to }: &Change| {
            let [a, b] = pair.map(|point| usize::from(colours[usize::from(point)]));
            let entry = |table: u32| i32::from(self.tables[table as usize + a * self.stride + b]);
            entry(to) - entry(from)
        };
        changes.iter().map(change).sum()
    }
}

/// How many of `pairs` come from two points that are no such pair.
fn parted(pairs: &[Pair], mv: &Shuffle) -> usize {
    pairs.iter().filter(|&&pair| !pairs.contains(&mv.source_of(pair))).count()
}

/// For each two of `count` places, the steps from the second to the first. `before` lists those that are one step from a
/// place.
fn distances<I: Iterator<Item = usize>>(
    count: usize,
    before: impl Fn(usize) -> I,
) -> Vec<Vec<u16>> {
    let to = |end: usize| {
        let (mut steps, mut open) = (vec![u16::MAX; count], VecDeque::from([end]));
        steps[end] = 0;
        while let Some(place) = open.pop_front() {
            for earlier in before(place) {
                if steps[earlier] == u16::MAX {
                    steps[earlier] = steps[place] + 1;
                    open.push_back(earlier);
                }
            }
        }
        steps
    };
    (0..count).map(to).collect()
}
