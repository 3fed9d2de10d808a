//! Random trays.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::geometry::{poses, to_centre};
use super::solvability::orbit_of_ring;
use super::{Goal, Tray};
use crate::grid::Cell;

impl Tray {
    /// One of the trays that rolls lead to, each with the same chance. The gap may be anywhere.
    ///
    /// ```
    /// use quarterturn::harris::{Goal, Tray};
    /// use quarterturn::rand::{SeedableRng, rngs::StdRng};
    ///
    /// let tray = Tray::solved().random(&mut StdRng::seed_from_u64(1));
    /// assert!(tray != Tray::solved() && tray.check_reaches(&Goal::default()).is_ok());
    /// ```
    #[must_use]
    pub fn random(&self, rng: &mut impl Rng) -> Self {
        self.random_with_gap_in(Cell::new(rng.random_range(0..self.cells().len() as u32)), rng)
    }

    /// A tray drawn uniformly from those that this one can reach, and that have the gap where it is
    /// now.
    #[must_use]
    pub fn random_with_same_gap(&self, rng: &mut impl Rng) -> Self {
        self.random_with_gap_in(self.gap(), rng)
    }

    fn random_with_gap_in(&self, gap: Cell, rng: &mut impl Rng) -> Self {
        if let Some(mut orbit) = orbit_of_ring(self) {
            orbit.retain(|tray| tray.gap() == gap);
            return *orbit.choose(rng).unwrap_or(self);
        }
        let (size, poses) = (self.size, poses().collect::<Vec<_>>());
        let mut cubes: Vec<_> = self.cubes().collect();
        // Any pose of any cube can be reached in any cell, and half of all orders.
        loop {
            cubes.shuffle(rng);
            let cells = size.cells().filter(|&cell| cell != gap);
            let placed = cells.zip(&cubes).map(|(to, &(from, cube))| {
                let pose = poses[rng.random_range(0..poses.len())];
                (to, cube.turned(to_centre(size, from) * pose * to_centre(size, to).inverse()))
            });
            let tray = Self::with_cubes(size, placed);
            if self.check_reaches(&Goal::from(tray)).is_ok() {
                return tray;
            }
        }
    }
}
