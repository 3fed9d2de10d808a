//! Noticing that a table is about to be used where it would overestimate.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::control::StopReason;
use quarterturn_core::{Puzzle, Ranked, SampledMove, UNREACHABLE};

use super::Entries;

/// Checks a table against a sample of a search's moves. Clones share what they have found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Suitability {
    /// A table that suits unit costs suits all that are no less, so it is not checked again.
    suits_unit_costs: Arc<AtomicBool>,
}

impl Suitability {
    /// `entries` are the distances of `image`, onto which `project` takes the search's states.
    pub(crate) fn check<P: Puzzle, I: Ranked>(
        &self,
        entries: &Entries,
        image: &I,
        project: &dyn Fn(&P::State) -> I::State,
        sample: &[SampledMove<P>],
    ) -> Result<(), StopReason> {
        if self.suits_unit_costs.load(Relaxed) && sample.iter().all(|mv| mv.cost > 0) {
            return Ok(());
        }
        let (mut falls_too_far, mut jumps) = (false, false);
        for SampledMove { parent, child, cost, .. } in sample {
            let (before, after) = (project(parent), project(child));
            if before == after {
                continue;
            }
            let is_move = image.moves(&before).any(|mv| image.apply(&before, mv) == after);
            if is_move && !entries.encoding.holds_distances() {
                falls_too_far |= *cost == 0;
                continue;
            }
            let [before, after] = [before, after].map(|state| entries.distance(image, &state));
            if before == UNREACHABLE {
                continue;
            } else if is_move {
                falls_too_far |= before > after.saturating_add(*cost);
            } else if before.abs_diff(after) > 1 && !entries.encoding.holds_distances() {
                return Err(StopReason::NeedsDistances);
            } else {
                jumps = true;
            }
        }

        // A lookup of the inverse position jumps about, and compressing lowers some entries more
        // than their neighbours. Both give lower bounds that fall by more than a move costs.
        if falls_too_far && !jumps && entries.merged_bits == 0 {
            return Err(StopReason::WrongMetric);
        }
        let is_unit = !sample.is_empty() && sample.iter().all(|mv| mv.cost == 1);
        self.suits_unit_costs.fetch_or(is_unit, Relaxed);
        Ok(())
    }
}
