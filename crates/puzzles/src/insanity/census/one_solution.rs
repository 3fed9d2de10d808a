//! The classes with exactly eight placements.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::catalogue::Kind;
use super::{Census, Class};
use crate::cube::Rotation;
use crate::insanity::cube::numbered_colour;
use crate::insanity::{Cube, Insanity};

/// The classes of a [`Census`] that have one solution: eight placements, which are one tower and
/// its symmetries.
///
/// ```
/// use quarterturn::insanity::{Census, Solver};
/// use quarterturn::rand::{SeedableRng, rngs::StdRng};
///
/// let puzzles = Census::new(4)?.one_solution();
/// assert_eq!((puzzles.classes().len(), puzzles.unusable_cubes().len()), (1073, 12));
/// let puzzle = puzzles.random(&mut StdRng::seed_from_u64(7)).unwrap();
/// assert_eq!(Solver::new(&puzzle).placements()?, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OneSolution {
    census: Census,
    classes: Vec<Class>,
}

impl Census {
    /// Lists the classes that have exactly eight placements.
    pub fn one_solution(&self) -> OneSolution {
        let classes = self.classes().filter(|class| class.tally().placements() == 8).collect();
        OneSolution { census: self.clone(), classes }
    }
}

impl OneSolution {
    /// The classes, in order.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// A puzzle from one of the classes, each with the same chance, if there are any. Its colours,
    /// order and rotations are random too.
    pub fn random(&self, rng: &mut impl Rng) -> Option<Insanity> {
        let set = self.classes.choose(rng)?.set();
        let mut colours: Vec<_> = (0..set.cubes().len()).map(numbered_colour).collect();
        colours.shuffle(rng);
        let disguise = |cube: &Cube| {
            let recoloured =
                cube.0.map(|colour| colours[set.colours().partition_point(|&c| c < colour)]);
            Cube(recoloured).turned(
                Rotation::from_index(rng.random_range(0..24)).expect("there are 24 rotations"),
            )
        };
        let mut cubes: Vec<_> = set.cubes().iter().map(disguise).collect();
        cubes.shuffle(rng);
        Some(Insanity::unchecked(cubes))
    }

    /// The cubes that are in no such set.
    pub fn unusable_cubes(&self) -> Vec<Cube> {
        let catalogue = &self.census.catalogue;
        let mut is_used = vec![false; catalogue.cubes.len()];
        let least = |kind: usize| usize::from(catalogue.least[kind].0);
        self.classes
            .iter()
            .flat_map(|class| &class.kinds)
            .for_each(|&kind| is_used[least(kind.into())] = true);
        (0..is_used.len())
            .filter(|&kind| !is_used[least(kind)])
            .map(|kind| catalogue.cubes[kind])
            .collect()
    }

    /// A few cubes from which some set of every class can be built. None of them can be left out,
    /// but the stock is found greedily and is not proved to be the smallest.
    pub fn stock(&self) -> Vec<Cube> {
        let catalogue = &self.census.catalogue;
        // For each class, the symmetries that make a set within the stock.
        let mut ways = vec![Vec::from_iter(&catalogue.symmetries); self.classes.len()];
        let mut stock: Vec<_> = (0..catalogue.cubes.len()).collect();
        loop {
            let mut losses = vec![0.0; catalogue.cubes.len()];
            for (class, ways) in self.classes.iter().zip(&ways) {
                let mut uses = vec![0; losses.len()];
                for (images, same) in ways.iter().flat_map(|images| {
                    class.kinds.chunk_by(Kind::eq).map(move |same| (images, same))
                }) {
                    uses[usize::from(images[usize::from(same[0])])] += 1;
                }
                // Losing a class's last way costs infinity.
                let left = |uses: usize| 1.0 / (ways.len() - uses) as f64;
                losses.iter_mut().zip(uses).for_each(|(loss, uses)| *loss += left(uses) - left(0));
            }
            let spare = stock.iter().copied().filter(|&kind| losses[kind].is_finite());
            let Some(dropped) = spare.min_by(|&a, &b| losses[a].total_cmp(&losses[b])) else {
                return stock.into_iter().map(|kind| catalogue.cubes[kind]).collect();
            };
            stock.retain(|&kind| kind != dropped);
            for (class, ways) in self.classes.iter().zip(&mut ways) {
                ways.retain(|images| {
                    class
                        .kinds
                        .iter()
                        .all(|&kind| usize::from(images[usize::from(kind)]) != dropped)
                });
            }
        }
    }
}
