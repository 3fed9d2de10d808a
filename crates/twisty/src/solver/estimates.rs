//! The heuristic of a twisty puzzle.

use std::sync::Arc;

use quarterturn_core::{Cost, Heuristic, Profile, Screen, Transition};
use quarterturn_search::Perimeter;
use quarterturn_search::meta::Lookups;

use super::gaps::Gaps;
use super::patterns::{Database, LOOKUPS};
use crate::Move;
use crate::fast::{ChildKeys, Key, Rules, State};

/// The greatest of a perimeter's estimate, those of the patterns, and that of the gaps.
///
/// The perimeter rules out most nodes, so patterns are read for the few that are left. They are read
/// afresh, which keeps every node small.
#[derive(Clone, Debug)]
pub(super) struct Estimates<S: State> {
    pub(super) perimeter: Perimeter<Key, ChildKeys>,
    pub(super) patterns: Option<Lookups<Database<S>, LOOKUPS>>,
    pub(super) gaps: Option<Arc<Gaps>>,
    /// What one move of the perimeter costs at least, and what one unit of a pattern's table does.
    pub(super) perimeter_unit: Cost,
    pub(super) pattern_unit: Cost,
    /// Where the tables know only some of the goals: the rules that recolour a state for the others.
    pub(super) recolouring: Option<Rules<S>>,
    /// The goal, if there is only one.
    pub(super) goal: Option<S>,
}

/// What the perimeter is to be asked.
#[derive(Clone, Copy)]
enum Lookup {
    Key(u64),
    /// Nothing, since it knows no distance as great as the search allows.
    Skipped {
        is_goal: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Memo {
    lookup: Lookup,
    by_patterns: Cost,
    gaps: u32,
}

impl<S: State> Estimates<S> {
    #[inline(never)]
    fn by_patterns(&self, state: &S) -> Cost {
        let Some(patterns) = &self.patterns else { return 0 };
        let units = match &self.recolouring {
            Some(rules) => rules
                .recoloured(state)
                .map(|seen| patterns.estimate(&seen))
                .fold(Cost::MAX, Cost::min),
            None => patterns.estimate(state),
        };
        units.saturating_mul(self.pattern_unit)
    }

    /// The estimate of a state that is `moves` from the goals by the perimeter, and has so many `gaps`.
    #[inline(always)]
    fn first_estimate(&self, moves: Cost, gaps: u32) -> Cost {
        if self.gaps.is_none() && self.perimeter_unit == 1 {
            return moves;
        }
        let by_gaps = self.gaps.as_ref().map_or(0, |known| known.bound(gaps));
        moves.saturating_mul(self.perimeter_unit).max(by_gaps)
    }

    #[inline(always)]
    fn gaps_after(&self, before: &Memo, parent: &S, mv: Move) -> u32 {
        self.gaps.as_ref().map_or(0, |gaps| gaps.count_after(before.gaps, parent, mv))
    }

    #[inline(always)]
    fn lookup(&self, parent: &S, mv: Move, child: &S, allowance: Cost) -> Lookup {
        let farthest = (self.perimeter.radius() + 1).saturating_mul(self.perimeter_unit);
        match (&self.recolouring, &self.goal) {
            (Some(rules), _) => Lookup::Key(self.nearest(rules, child).0),
            (None, Some(goal)) if allowance >= farthest && !self.perimeter.is_complete() => {
                Lookup::Skipped { is_goal: child == goal }
            }
            (None, _) => {
                let mut key = 0;
                Heuristic::<Rules<S>>::advance(&self.perimeter, &mut key, parent, mv, child);
                Lookup::Key(key)
            }
        }
    }

    /// The key and the estimate of the recolouring of `state` that is nearest to the perimeter's goal.
    #[inline(never)]
    fn nearest(&self, rules: &Rules<S>, state: &S) -> (u64, Cost) {
        let all = rules
            .recoloured(state)
            .map(|seen| Heuristic::<Rules<S>>::start(&self.perimeter, &seen));
        all.min_by_key(|&(_, estimate)| estimate).expect("the state itself is one")
    }
}

impl<S: State> Heuristic<Rules<S>> for Estimates<S> {
    type Memo = Memo;

    fn start(&self, state: &S) -> (Memo, Cost) {
        let (key, estimate) = match &self.recolouring {
            Some(rules) => self.nearest(rules, state),
            None => Heuristic::<Rules<S>>::start(&self.perimeter, state),
        };
        let by_patterns = self.by_patterns(state);
        let gaps = self.gaps.as_ref().map_or(0, |gaps| gaps.count(state));
        (
            Memo { lookup: Lookup::Key(key), by_patterns, gaps },
            self.first_estimate(estimate, gaps).max(by_patterns),
        )
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Memo, parent: &S, mv: Move, child: &S) {
        memo.lookup = self.lookup(parent, mv, child, 0);
        memo.gaps = self.gaps_after(memo, parent, mv);
        if self.patterns.is_some() {
            memo.by_patterns = self.by_patterns(child);
        }
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Memo) -> Cost {
        self.finish_stage(0, memo).max(memo.by_patterns)
    }

    #[inline(always)]
    fn preview(&self, memo: &Memo, parent: &S, mv: Move) -> Cost {
        self.gaps.as_ref().map_or(0, |gaps| gaps.bound_after(memo.gaps, parent, mv))
    }

    #[inline(always)]
    fn screen(&self) -> Option<(&dyn Screen<Rules<S>>, Cost)> {
        let (screen, moves) = self.perimeter.screen()?;
        Some((screen, moves.saturating_mul(self.perimeter_unit)))
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::PLAIN
    }

    #[inline(always)]
    fn stage_count(&self) -> usize {
        1 + usize::from(self.patterns.is_some())
    }

    #[inline(always)]
    fn advance_stage(&self, stage: usize, memo: &mut Memo, step: Transition<Rules<S>, Memo>) {
        let Transition { parent_memo, parent, mv, child, allowance, .. } = step;
        match stage {
            0 => {
                memo.lookup = self.lookup(parent, mv, child, allowance);
                memo.gaps = self.gaps_after(parent_memo, parent, mv);
            }
            _ => memo.by_patterns = self.by_patterns(child),
        }
    }

    #[inline(always)]
    fn prefetch(&self, stage: usize, memo: &Memo) {
        if let (0, Lookup::Key(key)) = (stage, &memo.lookup) {
            Heuristic::<Rules<S>>::prefetch(&self.perimeter, 0, key);
        }
    }

    #[inline(always)]
    fn finish_stage(&self, stage: usize, memo: &mut Memo) -> Cost {
        match stage {
            0 => {
                let moves = match &mut memo.lookup {
                    Lookup::Key(key) => Heuristic::<Rules<S>>::finish(&self.perimeter, key),
                    Lookup::Skipped { is_goal } => Cost::from(!*is_goal),
                };
                self.first_estimate(moves, memo.gaps)
            }
            _ => memo.by_patterns,
        }
    }
}
