//! Orbits, blocks and primitivity.

use quarterturn_core::control::Stopped;

use super::chain::Descent;
use super::giant::is_prime;
use super::orbits::Parts;
use super::{Group, GroupError, Structure, row};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

/// A partition of the points that a group permutes. Each block is in order, and so are they.
pub(super) type System = Vec<Vec<usize>>;

pub(super) fn orbits(degree: usize, generators: &[Perm]) -> Vec<Vec<usize>> {
    let mut parts = Parts::new(degree);
    for generator in generators {
        (0..generator.degree())
            .for_each(|point| _ = parts.merge(point, generator.image_zero_based(point)));
    }
    parts.into_lists()
}

/// How `generators` permute `blocks`, which they keep among themselves.
pub(super) fn on_blocks(
    generators: &[Perm],
    degree: usize,
    blocks: &[impl AsRef<[usize]>],
) -> Vec<Perm> {
    let mut numbers = vec![0; degree];
    for (number, block) in (0..).zip(blocks) {
        block.as_ref().iter().for_each(|&point| numbers[point] = number);
    }
    let action = |generator: &Perm| {
        Perm::from_sound_images(
            blocks.iter().map(|block| numbers[generator.image_zero_based(block.as_ref()[0])]),
        )
    };
    generators.iter().map(action).collect()
}

/// How `generators` permute `points`, which are whole orbits.
pub(super) fn on_points(generators: &[Perm], degree: usize, points: &[usize]) -> Vec<Perm> {
    on_blocks(generators, degree, points.as_chunks::<1>().0)
}

/// Finds out whether one orbit only follows another.
pub(super) struct Follower<'a> {
    generators: &'a [Perm],
    /// Room to work in, which is empty between calls.
    followers: Vec<Option<usize>>,
}

impl<'a> Follower<'a> {
    pub(super) fn new(degree: usize, generators: &'a [Perm]) -> Self {
        Self { generators, followers: vec![None; degree] }
    }

    /// Each point of the orbit of `leader` with the point that follows it, if the image of `leader`
    /// under an element always tells that of `follower`.
    pub(super) fn pairs(&mut self, leader: usize, follower: usize) -> Option<Vec<(usize, usize)>> {
        let followers = &mut self.followers;
        followers[leader] = Some(follower);
        let (mut pairs, mut next, mut is_consistent) = (vec![(leader, follower)], 0, true);
        while let Some(&(leader, follower)) = pairs.get(next).filter(|_| is_consistent) {
            is_consistent = self.generators.iter().all(|generator| {
                let [leader, follower] =
                    [leader, follower].map(|point| generator.image_zero_based(point));
                pairs.extend(followers[leader].is_none().then_some((leader, follower)));
                *followers[leader].get_or_insert(follower) == follower
            });
            next += 1;
        }
        pairs.iter().for_each(|&(leader, _)| followers[leader] = None);
        is_consistent.then_some(pairs)
    }
}

fn one_based(lists: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    lists.into_iter().map(|list| list.into_iter().map(|point| point + 1).collect()).collect()
}

impl Group {
    /// The orbits, fixed points included, counting from 0. Each is in order, and so are they.
    pub fn orbits_zero_based(&self) -> Vec<Vec<usize>> {
        orbits(self.degree, &self.generators)
    }

    /// The orbits, fixed points included, counting from 1. Each is in order, and so are they.
    #[doc(alias("Orbits", "Orbit"))]
    pub fn orbits_one_based(&self) -> Vec<Vec<usize>> {
        one_based(self.orbits_zero_based())
    }

    /// Whether any point can be taken to any other.
    #[doc(alias("IsTransitive"))]
    pub fn is_transitive(&self) -> bool {
        self.orbits_zero_based().len() <= 1
    }

    /// Whether it is transitive and permutes no partition of the points but the two trivial ones.
    #[doc(alias("IsPrimitive"))]
    pub fn is_primitive(&self) -> bool {
        self.is_transitive() && self.blocks_one_based().is_none()
    }

    /// A partition into blocks that the group permutes and that hold no smaller block but single
    /// points, counting from 0. It is `None` if the group is primitive or not transitive. On tens of
    /// thousands of points that can take seconds, so it keeps to the group's [limits](Self::with_limits).
    ///
    /// # Errors
    ///
    /// [`GroupError::Stopped`] if a limit is passed.
    pub fn blocks_zero_based(&self) -> Result<Option<Vec<Vec<usize>>>, GroupError> {
        Ok(self.minimal_blocks(&self.budget()?)?)
    }

    pub(super) fn minimal_blocks(&self, budget: &Budget) -> Result<Option<System>, Stopped> {
        self.block_finder().map_or(Ok(None), |finder| finder.one_minimal(budget))
    }

    /// `None` for a group that is known to have no blocks.
    fn block_finder(&self) -> Option<BlockFinder> {
        let Structure::Chain(chain) = &*self.structure else { return None };
        let (first, rest) = chain.levels.split_first().filter(|_| self.is_transitive())?;
        let stabiliser = rest.first().map_or(&[][..], |level| &level.generators);
        Some(BlockFinder::new(self.degree, self.few_generators().into(), first.base(), stabiliser))
    }

    /// Every partition into blocks that hold no smaller block but single points, counting from 1, in
    /// order. There are none if the group is primitive or not transitive.
    ///
    /// ```
    /// let systems = quarterturn::perm::Group::cyclic(6)?.minimal_block_systems_one_based()?;
    /// assert_eq!(systems, [vec![vec![1, 3, 5], vec![2, 4, 6]], vec![vec![1, 4], vec![2, 5], vec![3, 6]]]);
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError::Stopped`] if a limit is passed.
    #[doc(alias("RepresentativesMinimalBlocks"))]
    pub fn minimal_block_systems_one_based(&self) -> Result<Vec<Vec<Vec<usize>>>, GroupError> {
        let budget = self.budget()?;
        let systems =
            self.block_finder().map_or(Ok(Vec::new()), |finder| finder.all_minimal(&budget))?;
        Ok(systems.into_iter().map(one_based).collect())
    }

    /// One partition into blocks that hold no smaller block but single points, counting from 1.
    /// `None` if the group is primitive, or is not transitive.
    ///
    /// ```
    /// let square = quarterturn::perm::Group::dihedral(4)?;
    /// assert_eq!(square.blocks_one_based(), Some(vec![vec![1, 3], vec![2, 4]]));
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    #[doc(alias("Blocks"))]
    pub fn blocks_one_based(&self) -> Option<Vec<Vec<usize>>> {
        Budget::without_limits(|budget| self.minimal_blocks(budget)).map(one_based)
    }
}

/// Finds the blocks of a transitive group, by joining one point with each partner in turn.
pub(super) struct BlockFinder {
    degree: usize,
    generators: Vec<Perm>,
    first: usize,
    /// The other points, in orbits of the stabiliser of `first`. Those in one give the same blocks.
    partners: Vec<Vec<usize>>,
}

impl BlockFinder {
    /// `fixing` are elements that fix `first`. The more of its stabiliser they generate, the quicker.
    pub(super) fn new(
        degree: usize,
        generators: Vec<Perm>,
        first: usize,
        fixing: &[row::Row],
    ) -> Self {
        let mut parts = Parts::new(degree);
        fixing.iter().for_each(|element| parts.join(element));
        let partners = parts.into_lists().into_iter().filter(|orbit| orbit[0] != first).collect();
        Self { degree, generators, first, partners }
    }

    /// For two or more random elements of a group, which need have no chain.
    pub(super) fn of_random(
        degree: usize,
        generators: Vec<Perm>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let mut descent =
            Descent::new(generators.iter().map(|it| row::from_perm(it, degree)).collect(), budget)?;
        descent.fix(0)?;
        Ok(Self::new(degree, generators, 0, &descent.pool))
    }

    pub(super) fn trying_last(mut self, is_last: impl Fn(usize) -> bool) -> Self {
        self.partners.sort_by_key(|orbit| is_last(orbit[0]));
        self
    }

    pub(super) fn one_minimal(&self, budget: &Budget) -> Result<Option<System>, Stopped> {
        // Any smaller block lies within the best so far.
        let (mut best, none_tried) =
            (vec![Vec::from_iter(0..self.degree)], vec![false; self.degree]);
        for partner in self.partners.iter().map(|orbit| orbit[0]) {
            let own = self.own_block(&best);
            if !is_prime(own.len()) && own.binary_search(&partner).is_ok() {
                best = self.finest(partner, &none_tried, budget)?.expect("no point was tried");
            }
        }
        Ok(Some(best).filter(|blocks| blocks.len() > 1))
    }

    /// A minimal block is the finest for each of its points, so it is found at the first to be tried.
    fn all_minimal(&self, budget: &Budget) -> Result<Vec<System>, Stopped> {
        let (mut found, mut is_tried) = (Vec::<System>::new(), vec![false; self.degree]);
        for orbit in &self.partners {
            if let Some(system) = self.finest(orbit[0], &is_tried, budget)? {
                // It has no point that was tried before, so it is smaller than any block that it is in.
                found.retain(|other| self.own_block(other).binary_search(&orbit[0]).is_err());
                found.extend((system.len() > 1).then_some(system));
                budget.afford(list_bytes::<[usize; 4]>(found.len(), self.degree))?;
            }
            orbit.iter().for_each(|&point| is_tried[point] = true);
        }
        found.sort_unstable();
        Ok(found)
    }

    fn own_block<'a>(&self, system: &'a System) -> &'a [usize] {
        let own = system.iter().find(|block| block.binary_search(&self.first).is_ok());
        own.expect("the blocks cover the points")
    }

    /// Atkinson's algorithm: the finest system that joins the first point with `partner`. It gives up
    /// if that joins it with a point that `is_tried`.
    fn finest(
        &self,
        partner: usize,
        is_tried: &[bool],
        budget: &Budget,
    ) -> Result<Option<System>, Stopped> {
        budget.spend(self.degree * self.generators.len())?;
        let (mut parts, mut has_tried) = (Parts::new(self.degree), is_tried.to_vec());
        let mut pairs = vec![(self.first, partner)];
        while let Some((a, b)) = pairs.pop() {
            let is_either_tried = has_tried[parts.name(a)] || has_tried[parts.name(b)];
            if parts.merge(a, b) {
                has_tried[parts.name(a)] = is_either_tried;
                if has_tried[parts.name(self.first)] {
                    return Ok(None);
                }
                let images = |g: &Perm| (g.image_zero_based(a), g.image_zero_based(b));
                pairs.extend(self.generators.iter().map(images));
            }
        }
        Ok(Some(parts.into_lists()))
    }
}
