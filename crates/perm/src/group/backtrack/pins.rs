//! What a group that is being conjugated says about the points, as a search pins more of them down.
//!
//! An element that conjugates one group to another does the same for their stabilisers of the points so far, so it
//! takes orbits of the one to orbits of the other. And if two pinned points are in one orbit, the group's ways from the
//! first to the second carry what is known near the one over to the other. On a regular group that is all of a
//! generator, so a few choices settle the whole automorphism.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::shades::{mix, totals};
use crate::budget::Budget;
use crate::group::chain::Descent;
use crate::group::dice::Dice;
use crate::group::orbits::{Parts, orbit_names};
use crate::group::row::{self, Point, Row};
use crate::group::{Chain, Group, GroupError};

/// A refinement uses this many of the first stabilisers and links, and as many of the last.
const ENDS: usize = 3;

/// The stabiliser of some points. Those of one point more are made when a search first asks for them.
struct Stabiliser {
    source: Source,
    /// The least point of each point's orbit.
    orbits: Vec<Point>,
    /// By the name of an orbit.
    branches: Mutex<HashMap<Point, Arc<Branch>>>,
    /// The memory of the whole tree.
    bytes: Arc<AtomicU64>,
}

enum Source {
    Whole(Group),
    /// The levels of a chain from this one on.
    Tail(Arc<Chain>, usize),
}

/// The level that leads one orbit to its base point, and the stabiliser of that.
struct Branch {
    chain: Arc<Chain>,
    level: usize,
    below: Arc<Stabiliser>,
}

impl Stabiliser {
    /// `None` if it fixes `point`.
    fn branch(&self, point: Point, budget: &Budget) -> Result<Option<Arc<Branch>>, GroupError> {
        let name = self.orbits[usize::from(point)];
        let mut branches = self.branches.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = branches.get(&name) {
            return Ok(Some(Arc::clone(known)));
        } else if self.orbits.iter().filter(|&&own| own == name).nth(1).is_none() {
            return Ok(None);
        }
        let (chain, level) = match &self.source {
            Source::Tail(chain, level) if self.orbits[chain.levels[*level].base()] == name => {
                (Arc::clone(chain), *level)
            }
            _ => (Arc::new(self.chain_from(point, budget)?), 0),
        };
        let mut orbits = Parts::new(self.orbits.len());
        for generator in chain.levels[level + 1..].iter().flat_map(|level| &level.generators) {
            budget.spend(generator.len())?;
            orbits.join(generator);
        }
        let below = Arc::new(Self {
            source: Source::Tail(Arc::clone(&chain), level + 1),
            orbits: (0..self.orbits.len()).map(|point| orbits.name(point) as Point).collect(),
            branches: Mutex::default(),
            bytes: Arc::clone(&self.bytes),
        });
        let bytes = if level == 0 { chain.bytes() } else { 0 } + 4 * self.orbits.len() as u64 + 256;
        budget.afford(2 * (self.bytes.fetch_add(bytes, Relaxed) + bytes))?;
        Ok(Some(Arc::clone(branches.entry(name).or_insert(Arc::new(Branch {
            chain,
            level,
            below,
        })))))
    }

    /// Its complete chain, whose first base point is `point`.
    fn chain_from(&self, point: Point, budget: &Budget) -> Result<Chain, GroupError> {
        for attempt in 0.. {
            let (degree, mut dice) = (self.orbits.len(), Dice::new(attempt.into()));
            let (pool, order) = match &self.source {
                Source::Whole(group) => {
                    (group.random_pool(degree, attempt, &mut dice, budget)?, group.order.clone())
                }
                Source::Tail(chain, level) => {
                    let width = Descent::width(chain.levels.len() - level, attempt);
                    budget.spend(width * degree * chain.levels.len())?;
                    (
                        (0..width).map(|_| chain.random_from(*level, &mut dice)).collect(),
                        chain.order_from(*level),
                    )
                }
            };
            let mut descent = Descent::new(pool, budget)?;
            descent.fix(point)?;
            let chain = descent.finish()?;
            if chain.order() == order {
                return Ok(chain);
            }
        }
        unreachable!("the pool grows until it is enough, or the memory is not")
    }
}

/// A stabiliser, and an element of the group that takes the pinned points to those that it fixes.
#[derive(Clone)]
struct View {
    stabiliser: Arc<Stabiliser>,
    back: Arc<Row>,
}

impl View {
    /// The name of each point's orbit.
    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.back.iter().map(|&point| self.stabiliser.orbits[usize::from(point)].into())
    }

    /// The view that fixes `point` too, which is in the orbit of `branch`.
    fn through(&self, branch: &Branch, point: Point) -> Self {
        let mut back = Row::clone(&self.back);
        branch.chain.levels[branch.level].lead_home(back[usize::from(point)], &mut back);
        Self { stabiliser: Arc::clone(&branch.below), back: Arc::new(back) }
    }
}

#[derive(Clone)]
pub(super) struct Pins {
    /// The whole group, and then each smaller stabiliser.
    views: Vec<View>,
    /// From each of those to the next.
    branches: Vec<Arc<Branch>>,
    /// One of the views, by its number, and the same stabiliser seen from a later point in place of its last.
    links: Vec<(usize, View)>,
}

fn ends<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().take(ENDS).chain(&all[all.len().saturating_sub(ENDS).max(ENDS.min(all.len()))..])
}

impl Pins {
    pub(super) fn none(degree: usize, group: &Group) -> Self {
        let generators =
            Vec::from_iter(group.few_generators().iter().map(|it| row::from_perm(it, degree)));
        let whole = Stabiliser {
            source: Source::Whole(group.clone()),
            orbits: orbit_names(degree, &generators),
            branches: Mutex::default(),
            bytes: Arc::default(),
        };
        let view = View { stabiliser: Arc::new(whole), back: Arc::new(row::identity(degree)) };
        Self { views: vec![view], branches: Vec::new(), links: Vec::new() }
    }

    fn last(&self) -> &View {
        &self.views[self.views.len() - 1]
    }

    /// The name of each point's orbit under the stabiliser of the pinned points.
    pub(super) fn orbits(&self) -> impl Iterator<Item = usize> + Clone {
        self.last().cells()
    }

    pub(super) fn and(&self, point: Point, budget: &Budget) -> Result<Self, GroupError> {
        let mut pins = self.clone();
        let shares_orbit = |&depth: &usize| {
            let (View { stabiliser, back }, branch) = (&self.views[depth], &self.branches[depth]);
            let base = branch.chain.levels[branch.level].base();
            stabiliser.orbits[usize::from(back[usize::from(point)])] == stabiliser.orbits[base]
        };
        if let Some(depth) = (0..self.branches.len()).rfind(shares_orbit) {
            pins.links.push((depth + 1, self.views[depth].through(&self.branches[depth], point)));
        }
        let last = self.last();
        if let Some(branch) = last.stabiliser.branch(last.back[usize::from(point)], budget)? {
            pins.views.push(last.through(&branch, point));
            pins.branches.push(branch);
        }
        Ok(pins)
    }

    pub(super) fn refine(&self, shades: &mut [u64]) {
        for view in ends(&self.views) {
            let sums = totals(shades, view.cells());
            shades
                .iter_mut()
                .zip(view.cells())
                .for_each(|(shade, cell)| *shade = mix(*shade, sums[cell]));
        }
        for (number, later) in ends(&self.links) {
            let earlier = &self.views[*number];
            let (here, there) = (totals(shades, earlier.cells()), totals(shades, later.cells()));
            for (shade, (first, second)) in
                shades.iter_mut().zip(earlier.cells().zip(later.cells()))
            {
                *shade = mix(mix(*shade, there[first]), here[second]);
            }
        }
    }
}
