//! Proving a level by Schreier's lemma.
//!
//! For each point of the orbit and each generator: go from the base point to that point, apply the
//! generator, and come back. These elements generate the stabiliser of the base point.

use super::Draft;
use crate::GroupError;
use crate::group::row::{self, Point};

/// Each product waits for the last, so this many small elements are sifted side by side.
const BATCH: usize = 8;

impl Draft<'_> {
    /// Sifts the level's unchecked Schreier generators until some have to be absorbed, and returns
    /// the deepest level that changed. The levels below must be complete.
    pub(super) fn sift_schreier_generators(
        &mut self,
        depth: usize,
    ) -> Result<Option<usize>, GroupError> {
        let is_all_flat = self.longest_flat() >= self.degree;
        let (degree, stride, level) = (self.degree, self.stride(), &mut self.levels[depth]);
        let full = stride * if is_all_flat { BATCH } else { 1 };
        let (identity, mut way) = (row::identity(degree), vec![0; stride]);
        let mut batch = Vec::with_capacity(2 * full);
        level.checked.resize(level.orbit.len(), 0);
        for place in 0..level.orbit.len() {
            let level = &mut self.levels[depth];
            let (point, count) = (level.orbit[place], level.generators.len());
            let unchecked = std::mem::replace(&mut level.checked[place], count)..count;
            if level.is_flat() && !unchecked.is_empty() {
                row::divide_left(&mut way, level.tree.step(point), &identity);
            } else if !unchecked.is_empty() {
                row::divide_left(&mut way, &level.way_back(point), &identity);
            }
            for number in unchecked.filter(|&number| !level.is_edge(point, number)) {
                let start = batch.len();
                batch.extend_from_slice(&way);
                row::multiply(&mut batch[start..], &level.generators[number]);
            }
            if batch.len() >= full || place + 1 == level.orbit.len() {
                if let stuck @ Some(_) = self.absorb_batch(depth, &mut batch, &identity)? {
                    return Ok(stuck);
                }
                batch.clear();
            }
        }
        Ok(None)
    }

    /// Whole vectors are stored and read back sooner than masked ones.
    fn stride(&self) -> usize {
        self.degree.next_multiple_of(32)
    }

    /// `batch` holds elements of the level's group, a [`stride`](Self::stride) apart.
    fn absorb_batch(
        &mut self,
        depth: usize,
        batch: &mut [Point],
        identity: &[Point],
    ) -> Result<Option<usize>, GroupError> {
        let stride = self.stride();
        self.charge(batch.len() / stride * (self.levels.len() - depth))?;
        for level in &self.levels[depth..] {
            let (elements, base) = (batch.chunks_exact_mut(stride), level.base());
            // An element that sticks goes on being multiplied, but stays outside the group.
            for element in elements.filter(|element| usize::from(element[base]) != base) {
                if level.is_flat() {
                    row::multiply(element, level.tree.step(element[base]));
                } else {
                    level.divide(element);
                }
            }
        }
        let mut deepest = None;
        for element in batch.chunks_exact_mut(stride) {
            let element = &mut element[..self.degree];
            if element != identity {
                deepest = deepest.max(self.absorb(depth + 1, element)?);
            }
        }
        Ok(deepest)
    }
}
