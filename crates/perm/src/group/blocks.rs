//! Orbits, blocks and primitivity.

use quarterturn_core::control::Stopped;

use super::giant::is_prime;
use super::{Group, GroupError, Structure};
use crate::Perm;
use crate::budget::Budget;

/// Classes of points that can be merged.
struct Classes(Vec<usize>);

impl Classes {
    fn new(degree: usize) -> Self {
        Self((0..degree).collect())
    }

    /// The least point of the class.
    fn root(&mut self, mut point: usize) -> usize {
        while self.0[point] != point {
            self.0[point] = self.0[self.0[point]];
            point = self.0[point];
        }
        point
    }

    /// Says whether they were apart.
    fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.0.len()];
        (0..lists.len()).for_each(|point| lists[self.root(point)].push(point));
        lists.retain(|list| !list.is_empty());
        lists
    }
}

pub(super) fn orbits(degree: usize, generators: &[Perm]) -> Vec<Vec<usize>> {
    let mut classes = Classes::new(degree);
    for generator in generators {
        (0..generator.degree())
            .for_each(|point| _ = classes.merge(point, generator.image_zero_based(point)));
    }
    classes.into_lists()
}

fn one_based(lists: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    lists.into_iter().map(|list| list.into_iter().map(|point| point + 1).collect()).collect()
}

impl Group {
    /// The orbits, fixed points included, counting from 0. Each is in order, and so are they.
    pub fn orbits_zero_based(&self) -> Vec<Vec<usize>> {
        orbits(self.degree, &self.generators)
    }

    /// The same as [`orbits_zero_based`](Self::orbits_zero_based), counting from 1.
    pub fn orbits_one_based(&self) -> Vec<Vec<usize>> {
        one_based(self.orbits_zero_based())
    }

    /// Whether any point can be taken to any other.
    pub fn is_transitive(&self) -> bool {
        self.orbits_zero_based().len() <= 1
    }

    /// Whether it is transitive and permutes no partition of the points but the two trivial ones.
    pub fn is_primitive(&self) -> bool {
        self.is_transitive() && self.blocks_zero_based().is_none()
    }

    /// A partition into blocks that the group permutes and that hold no smaller block but single
    /// points, counting from 0. It is `None` if the group is primitive or not transitive.
    pub fn blocks_zero_based(&self) -> Option<Vec<Vec<usize>>> {
        Budget::without_limits(|budget| self.minimal_blocks(budget))
    }

    /// Finds what [`blocks_zero_based`](Self::blocks_zero_based) does, under the group's
    /// [limits](Self::with_limits). On tens of thousands of points that can take seconds.
    ///
    /// # Errors
    ///
    /// [`GroupError::Stopped`] if a limit is passed.
    pub fn try_blocks_zero_based(&self) -> Result<Option<Vec<Vec<usize>>>, GroupError> {
        Ok(self.minimal_blocks(&self.budget()?)?)
    }

    fn minimal_blocks(&self, budget: &Budget) -> Result<Option<Vec<Vec<usize>>>, Stopped> {
        let Structure::Chain(chain) = &*self.structure else { return Ok(None) };
        let Some((first, rest)) = chain.levels.split_first().filter(|_| self.is_transitive())
        else {
            return Ok(None);
        };
        let generators = self.few_generators();
        // Points in one orbit of the base point's stabiliser give the same blocks.
        let stabiliser: Vec<_> = rest
            .iter()
            .take(1)
            .flat_map(|level| &level.generators)
            .map(|g| super::row::to_perm(g))
            .collect();
        let partners = orbits(self.degree, &stabiliser)
            .into_iter()
            .map(|orbit| orbit[0])
            .filter(|&p| p != first.base());
        // Any smaller block lies within the best so far.
        let mut best = vec![(0..self.degree).collect::<Vec<_>>()];
        for partner in partners {
            let own = best.iter().find(|block| block.binary_search(&first.base()).is_ok());
            if own.is_some_and(|block| {
                !is_prime(block.len()) && block.binary_search(&partner).is_ok()
            }) {
                budget.spend(self.degree * generators.len())?;
                best = finest_blocks(self.degree, &generators, first.base(), partner);
            }
        }
        Ok(Some(best).filter(|blocks| blocks.len() > 1))
    }

    /// The same as [`blocks_zero_based`](Self::blocks_zero_based), counting from 1.
    ///
    /// ```
    /// let square = quarterturn_perm::Group::dihedral(4)?;
    /// assert_eq!(square.blocks_one_based(), Some(vec![vec![1, 3], vec![2, 4]]));
    /// # Ok::<(), quarterturn_perm::GroupError>(())
    /// ```
    pub fn blocks_one_based(&self) -> Option<Vec<Vec<usize>>> {
        self.blocks_zero_based().map(one_based)
    }
}

/// Atkinson's algorithm: the finest partition that `generators` permute and that joins two points.
fn finest_blocks(degree: usize, generators: &[Perm], a: usize, b: usize) -> Vec<Vec<usize>> {
    let (mut classes, mut pairs) = (Classes::new(degree), vec![(a, b)]);
    while let Some((a, b)) = pairs.pop() {
        if classes.merge(a, b) {
            pairs.extend(generators.iter().map(|g| (g.image_zero_based(a), g.image_zero_based(b))));
        }
    }
    classes.into_lists()
}
