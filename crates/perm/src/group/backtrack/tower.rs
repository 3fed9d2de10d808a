//! A group's stabilisers along the base that a search chooses.

use super::shades::Stage;
use crate::budget::Budget;
use crate::group::blocks::{self, on_points};
use crate::group::chain::Descent;
use crate::group::dice::Dice;
use crate::group::orbits::orbit_names;
use crate::group::row::{self, Point};
use crate::group::{Chain, Group, GroupError, Structure};

/// The stabilisers of ever more points.
pub(super) struct Tower {
    /// For each number of base points, the orbits of their stabiliser, each named by its least point.
    pub(super) orbits: Vec<Vec<Point>>,
    /// For each, the names of its blocks, if those are used and it has any.
    blocks: Vec<Option<Vec<Point>>>,
    ways: Ways,
}

/// How a point of a base point's orbit is led to the base point.
enum Ways {
    Chain(Chain),
    /// A symmetric group swaps the two.
    Swaps,
    /// An alternating group needs a third point. For each base point, these are two that will do.
    ThreeCycles(Vec<[Point; 2]>),
}

impl Tower {
    pub(super) fn stage<'a>(&'a self, depth: usize, back: &'a [Point]) -> Stage<'a> {
        Stage { orbits: &self.orbits[depth], blocks: self.blocks[depth].as_deref(), back }
    }

    /// Multiplies `element` by something that fixes the first `depth` base points and takes `point` to
    /// `base`, which is the next. Says whether there is any such thing.
    #[inline]
    pub(super) fn lead_home(
        &self,
        depth: usize,
        point: Point,
        base: Point,
        element: &mut [Point],
    ) -> bool {
        let names = &self.orbits[depth];
        if point == base || names[usize::from(point)] != names[usize::from(base)] {
            return point == base;
        }
        let third = match &self.ways {
            Ways::Chain(chain) => {
                chain.levels[depth].lead_home(point, element);
                return true;
            }
            Ways::Swaps => point,
            Ways::ThreeCycles(spares) => spares[depth][usize::from(spares[depth][0] == point)],
        };
        for image in element {
            *image = match *image {
                own if own == point => base,
                own if own == base => third,
                own if own == third => point,
                own => own,
            };
        }
        true
    }

    pub(super) fn bytes(&self) -> u64 {
        let chain = if let Ways::Chain(chain) = &self.ways { chain.bytes() } else { 0 };
        chain
            + self
                .orbits
                .iter()
                .chain(self.blocks.iter().flatten())
                .map(|names| size_of_val(&**names) as u64)
                .sum::<u64>()
    }
}

/// A [`Tower`] whose base is still being chosen.
pub(super) struct Rising<'a> {
    group: &'a Group,
    degree: usize,
    orbits: Vec<Vec<Point>>,
    blocks: Vec<Option<Vec<Point>>>,
    uses_blocks: bool,
    stabiliser: Stabiliser<'a>,
    budget: &'a Budget,
}

enum Stabiliser<'a> {
    Chain(Descent<'a>),
    Giant { free: Vec<Point>, even_only: bool, spares: Vec<[Point; 2]> },
}

impl<'a> Rising<'a> {
    /// Each `attempt` is likelier to succeed than the one before, and twice as dear.
    pub(super) fn new(
        group: &'a Group,
        degree: usize,
        attempt: u32,
        uses_blocks: bool,
        budget: &'a Budget,
    ) -> Result<Self, GroupError> {
        let stabiliser = match &*group.structure {
            Structure::Chain(_) | Structure::Subdirect(_) => {
                let pool =
                    group.random_pool(degree, attempt, &mut Dice::new(attempt.into()), budget)?;
                Stabiliser::Chain(Descent::new(pool, budget)?)
            }
            Structure::Giant(giant) => {
                let free = giant.points.iter().map(|&point| point as Point).collect();
                Stabiliser::Giant { free, even_only: giant.even_only, spares: Vec::new() }
            }
        };
        let mut rising = Self {
            group,
            degree,
            orbits: Vec::new(),
            blocks: Vec::new(),
            uses_blocks,
            stabiliser,
            budget,
        };
        rising.note_orbits()?;
        Ok(rising)
    }

    /// The orbits of the stabiliser of the points so far.
    pub(super) fn orbits(&self) -> &[Point] {
        &self.orbits[self.orbits.len() - 1]
    }

    pub(super) fn fix(&mut self, point: Point) -> Result<(), GroupError> {
        match &mut self.stabiliser {
            Stabiliser::Chain(descent) => descent.fix(point)?,
            Stabiliser::Giant { free, spares, .. } => {
                free.retain(|&own| own != point);
                // With fewer than two left no point moves, and none is asked for.
                spares.push(free.last_chunk().copied().unwrap_or([point; 2]));
            }
        }
        self.note_orbits()
    }

    pub(super) fn stage<'b>(&'b self, back: &'b [Point]) -> Stage<'b> {
        Stage { orbits: self.orbits(), blocks: self.blocks[self.blocks.len() - 1].as_deref(), back }
    }

    /// The least point of each point's block, in the smallest blocks of each orbit of the group of `pool`.
    fn block_names(&self, pool: &[row::Row]) -> Result<Option<Vec<Point>>, GroupError> {
        let generators = Vec::from_iter(pool.iter().map(|element| row::to_perm(element)));
        let mut names = row::identity(self.degree);
        for orbit in
            blocks::orbits(self.degree, &generators).into_iter().filter(|orbit| orbit.len() > 3)
        {
            let finder = blocks::BlockFinder::of_random(
                orbit.len(),
                on_points(&generators, self.degree, &orbit),
                self.budget,
            )?;
            // Blocks that an earlier stabiliser had would tell nothing new.
            let shares_a_block = |place: usize| {
                self.blocks.iter().flatten().any(|names| names[orbit[place]] == names[orbit[0]])
            };
            for block in
                finder.trying_last(shares_a_block).one_minimal(self.budget)?.into_iter().flatten()
            {
                block.iter().for_each(|&place| names[orbit[place]] = orbit[block[0]] as Point);
            }
        }
        Ok(row::first_moved(&names).map(|_| names))
    }

    fn note_orbits(&mut self) -> Result<(), GroupError> {
        self.blocks.push(match &self.stabiliser {
            Stabiliser::Chain(descent) if self.uses_blocks => self.block_names(&descent.pool)?,
            _ => None,
        });
        self.orbits.push(match &self.stabiliser {
            Stabiliser::Chain(descent) => orbit_names(self.degree, &descent.pool),
            Stabiliser::Giant { free, even_only, .. } => {
                let mut names = row::identity(self.degree);
                if free.len() > 1 + usize::from(*even_only) {
                    free.iter().for_each(|&point| names[usize::from(point)] = free[0]);
                }
                names
            }
        });
        Ok(())
    }

    /// `None` if the attempt has failed, so that the orbits may be too small.
    pub(super) fn finish(self) -> Result<Option<Tower>, GroupError> {
        let ways = match self.stabiliser {
            Stabiliser::Chain(descent) => Some(descent.finish()?)
                .filter(|chain| chain.order() == self.group.order)
                .map(Ways::Chain),
            Stabiliser::Giant { even_only: false, .. } => Some(Ways::Swaps),
            Stabiliser::Giant { spares, .. } => Some(Ways::ThreeCycles(spares)),
        };
        Ok(ways.map(|ways| Tower { orbits: self.orbits, blocks: self.blocks, ways }))
    }
}
