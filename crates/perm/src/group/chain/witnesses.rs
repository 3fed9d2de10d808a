//! Proving a level whose stabiliser is small, by following a few points instead of all.
//!
//! Let `B` be the base, with a point of each orbit, and `H` the group of the next level. The
//! *witnesses* are the `H`-orbits of `B` and of its images under the generators. Suppose that each
//! Schreier generator moves them as some element of `H` does. Then whatever fixes `B` fixes its images
//! too, so those elements are a normal subgroup. That fixes a point of each orbit, and so is trivial.

use super::Draft;
use crate::GroupError;
use crate::group::orbits::orbit_names;
use crate::group::row::{self, Point};

/// Sims's method takes about this many products for each orbit of the stabiliser, for each one that
/// this method takes of each Schreier generator.
const SIMS_PRODUCTS: usize = 2;

impl Draft<'_> {
    /// The witnesses of a level, if they are a quicker proof than Sims's method.
    pub(super) fn witnesses(&self, depth: usize) -> Option<Vec<Point>> {
        let (level, names) = (&self.levels[depth], self.orbits_below(depth));
        let orbits =
            level.orbit.iter().filter(|&&point| names[usize::from(point)] == point).count();
        let most =
            SIMS_PRODUCTS * orbits * self.degree / level.orbit.len() / level.generators.len();
        (most > level.generators.len())
            .then(|| self.all_witnesses(depth))
            .filter(|all| all.len() <= most)
    }

    /// They begin with the base points, in order.
    pub(super) fn all_witnesses(&self, depth: usize) -> Vec<Point> {
        let (generators, names) = (&self.levels[depth].generators, self.orbits_below(depth));
        let base = Vec::from_iter(self.levels[depth..].iter().map(|level| level.orbit[0]));
        let orbits = orbit_names(self.degree, generators);
        let others = (0..self.degree).filter(|&point| usize::from(orbits[point]) != point);
        let mut is_wanted = vec![false; self.degree];
        for point in base.iter().copied().chain(others.map(|point| orbits[point])) {
            let images = generators.iter().map(|generator| generator[usize::from(point)]);
            images
                .chain([point])
                .for_each(|image| is_wanted[usize::from(names[usize::from(image)])] = true);
        }
        let wanted = (0..self.degree).filter(|&point| is_wanted[usize::from(names[point])]);
        base.into_iter().chain(wanted.map(|point| point as Point)).collect()
    }

    fn orbits_below(&self, depth: usize) -> Vec<Point> {
        orbit_names(self.degree, self.levels.get(depth + 1).map_or(&[], |next| &next.generators))
    }

    /// Whether the level is complete. The levels below must be.
    pub(super) fn verify_on(
        &mut self,
        depth: usize,
        witnesses: &[Point],
    ) -> Result<bool, GroupError> {
        let (levels, len) = (&self.levels[depth..], witnesses.len());
        self.make_room(levels[0].orbit.len() * len)?;
        // For each point of the orbit, the witnesses under an element that takes the base point there.
        let (mut moved, mut is_reached) = (witnesses.to_vec(), vec![false; self.degree]);
        is_reached[levels[0].base()] = true;
        let (mut next, mut images) = (0, witnesses.to_vec());
        while next < moved.len() {
            for generator in &levels[0].generators {
                self.budget.spend(4 * levels.len() * len)?;
                images.copy_from_slice(&moved[next..next + len]);
                row::multiply(&mut images, generator);
                if !std::mem::replace(&mut is_reached[usize::from(images[0])], true) {
                    moved.extend(&images);
                }
                for (place, level) in levels.iter().enumerate() {
                    level.lead_home(images[place], &mut images);
                }
                if images != witnesses {
                    return Ok(false);
                }
            }
            next += len;
        }
        Ok(true)
    }
}
