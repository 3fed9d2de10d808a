//! The ways to a target's goal that prove nothing: a chain of subgroups, a beam that sorts, and insertions.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quarterturn_core::Cost;
use quarterturn_core::control::{Limits, Monitor, StopReason, Stopped, Task};
use quarterturn_perm::{ChainPhase, GroupError, Insertions, Perm, SubgroupChain};
use quarterturn_search::{Solution, TableCache};

use super::disorder::Disorder;
use super::sorting::{Sorted, Sorting};
use crate::definition::Parts;
use crate::error::of_group;
use crate::goal::{Target, kept, set_up};
use crate::model::{Colours, Model, Point, Symmetries, kinds, widened};
use crate::moves::Repeat;
use crate::{Move, SolveError, Unsolvable};

/// More symmetries than this would give a beam more starts than it can use.
const MOST_SYMMETRIES: usize = 240;

/// What has been made for those. It outlasts a call.
#[derive(Debug, Default)]
pub(super) struct Sought {
    chain: OnceLock<Option<SubgroupChain>>,
    /// The largest memory budget that was too small for it.
    too_small: AtomicU64,
    insertions: OnceLock<Insertions>,
    disorders: OnceLock<Vec<Disorder>>,
}

impl Sought {
    pub(super) fn chain(&self) -> Option<&SubgroupChain> {
        self.chain.get()?.as_ref()
    }

    fn chain_bytes(&self) -> u64 {
        self.chain().into_iter().flat_map(SubgroupChain::phases).map(ChainPhase::memory).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        let disorders = self.disorders.get().into_iter().flatten().map(Disorder::bytes);
        self.chain_bytes()
            + disorders.chain(self.insertions.get().map(Insertions::memory)).sum::<u64>()
    }
}

/// The ways down to one target.
pub(super) struct Descent<'a> {
    pub(super) sought: &'a Sought,
    pub(super) parts: &'a Parts,
    pub(super) target: &'a Target,
    /// For each of the puzzle's families, a bit for each that it commutes with.
    pub(super) commuting: &'a [u128],
    pub(super) cache: &'a TableCache,
}

impl<'a> Descent<'a> {
    /// `limits`, less the model and all that was made but for one method's `own` bytes.
    pub(super) fn beside(&self, own: u64, limits: &Limits) -> Limits {
        limits.clone().reserve(self.target.model.memory + self.sought.bytes() - own)
    }

    /// The chain, if there is one within the memory budget.
    pub(super) fn chain(&self, limits: &Limits) -> Result<Option<&'a SubgroupChain>, Stopped> {
        let (Sought { chain, too_small, .. }, budget) = (self.sought, limits.memory_budget());
        if budget <= too_small.load(Relaxed) {
            return Ok(self.sought.chain());
        }
        match kept(chain, || self.find_chain(limits)) {
            Err(stopped) if matches!(stopped.reason(), StopReason::Memory { .. }) => {
                too_small.fetch_max(budget, Relaxed);
                Ok(None)
            }
            outcome => outcome.map(Option::as_ref),
        }
    }

    fn find_chain(&self, limits: &Limits) -> Result<Option<SubgroupChain>, Stopped> {
        let (Target { model, moves, .. }, parts) = (self.target, self.parts);
        let subgroup = (model.len() <= SubgroupChain::MAX_POINTS).then(|| self.subgroup_turns());
        let Some(subgroup) = subgroup.flatten() else { return Ok(None) };
        let limits = self.beside(0, limits).depth(None).nodes(None);
        let spelt =
            |family, power: usize| moves.spell(parts, Repeat { family, times: power as i64 });
        let is_legal = |shape: &[usize], family, power| {
            let mut shape = Colours::from_iter(shape.iter().map(|&colour| colour as Point));
            spelt(family, power).map(|mv| &model.moves[mv.index()]).all(|shuffle| {
                let is_legal =
                    model.bars.iter().all(|bar| bar.allows(|it| shape[it].into(), shuffle));
                shape = shuffle.applied_to(&shape);
                is_legal
            })
        };
        let builder = SubgroupChain::builder(self.generators(), &widened(&model.goal))
            .costs(|family, power| moves.cost_of(&Vec::from_iter(spelt(family, power))))
            .subgroup(subgroup)
            .cache(self.cache);
        let builder = if model.bars.is_empty() {
            builder.symmetries(symmetries(model, &limits))
        } else {
            let kinds = kinds(model.len(), &model.bars);
            let shape = model.goal.iter().map(|&colour| kinds[usize::from(colour)].into());
            builder.rules(&Vec::from_iter(shape), is_legal)
        };
        // A search for symmetries that was cut short would leave every later solution the longer.
        set_up(&limits).charge(0)?;
        builder.limits(limits).build()
    }

    fn generators(&self) -> impl Iterator<Item = Perm> {
        let Target { model, moves, .. } = self.target;
        moves.families.iter().map(|family| model.moves[family.moves.start].to_perm())
    }

    /// The generators of the goal's subgroup as powers of the families, unless one is no such power.
    fn subgroup_turns(&self) -> Option<Vec<(usize, usize)>> {
        let Some(subgroup) = &self.target.model.subgroup else { return Some(Vec::new()) };
        let mut powers = HashMap::new();
        for (family, generator) in self.generators().enumerate() {
            for power in 1..self.target.moves.families[family].order.min(SubgroupChain::MAX_POINTS)
            {
                powers.entry(generator.pow(power as i64)).or_insert((family, power));
            }
        }
        let generators = subgroup.iter().filter(|shuffle| shuffle.is_generator);
        generators.map(|shuffle| powers.get(&shuffle.to_perm()).copied()).collect()
    }

    /// Moves from `start` through `chain`, unless a beam of that `width` gets lost or lacks the memory.
    pub(super) fn by_chain(
        &self,
        chain: &SubgroupChain,
        start: &Colours,
        width: usize,
        limits: &Limits,
    ) -> Result<Option<Solution<Move>>, Stopped> {
        let limits = self.beside(self.sought.chain_bytes(), limits);
        let found = match chain.solve(&widened(start), width, &limits) {
            // A shape may be one that the chain lacks, if a legal move has no legal inverse.
            Err(it)
                if matches!(
                    it.reason(),
                    StopReason::NarrowBeam | StopReason::ForeignState | StopReason::Memory { .. }
                ) =>
            {
                return Ok(None);
            }
            outcome => outcome?,
        };
        let repeats =
            found.moves().iter().map(|&(family, power)| Repeat { family, times: power as i64 });
        let moves = self.written_out(repeats.collect(), &limits)?;
        let cost = self.target.moves.cost_of(&moves);
        Ok(Some(found.translated(moves, cost)))
    }

    /// The beams that may sort its positions.
    pub(super) fn sortings(&self, limits: &Limits) -> Result<Vec<Sorting<'a>>, Stopped> {
        let model = &*self.target.model;
        let all = kept(&self.sought.disorders, || {
            Disorder::all(model, &set_up(&self.beside(0, limits)))
        })?;
        Ok(all.iter().map(|disorder| Sorting { model, disorder }).collect())
    }

    /// Moves from `start` by a beam of that `width`. Where it stalls, insertions complete its best path.
    pub(super) fn by_sorting(
        &self,
        sorting: Sorting,
        start: &Colours,
        width: usize,
        limits: &Limits,
    ) -> Result<Solution<Move>, SolveError> {
        let limits = &limits.clone().started();
        let Sorted { moves, left } = sorting.run(start, width, &self.beside(0, limits))?;
        if left.is_none() {
            return Ok(moves);
        }
        let effort = self.insertions(limits)?.map_or(1, Insertions::effort);
        Ok(self.by_pieces(start, moves.moves(), effort, limits)?.after(moves.effort()))
    }

    /// What inserts 3-cycles, if there is the memory. A puzzle with rules has none, since they could make later moves
    /// illegal.
    pub(super) fn insertions(&self, limits: &Limits) -> Result<Option<&'a Insertions>, SolveError> {
        let Target { model, moves, .. } = self.target;
        let build = || {
            let cost = |family, times| {
                moves
                    .cost_of_repeat(self.parts, Repeat { family, times })
                    .try_into()
                    .unwrap_or(Cost::MAX)
            };
            let builder = Insertions::builder(self.generators(), &widened(&model.goal)).costs(cost);
            builder.cache(self.cache).limits(self.beside(0, limits)).build().map_err(of_group)
        };
        match model.bars.is_empty().then(|| kept(&self.sought.insertions, build)).transpose() {
            Err(SolveError::Stopped(it)) if matches!(it.reason(), StopReason::Memory { .. }) => {
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// Moves that take `start`, which the moves make, to the target's own goal. Where they are inserted, that is into
    /// `draft`.
    pub(super) fn by_pieces(
        &self,
        start: &Colours,
        draft: &[Move],
        effort: usize,
        limits: &Limits,
    ) -> Result<Solution<Move>, SolveError> {
        let (repeats, effort) = if let Some(insertions) = self.insertions(limits)? {
            let draft = draft
                .iter()
                .map(|&mv| self.target.moves.repeat(mv))
                .map(|it| (it.family, it.times));
            let limits = self.beside(insertions.memory(), limits);
            let found = insertions
                .complete(&widened(start), &Vec::from_iter(draft), effort, &limits)
                .map_err(|error| match error {
                    // Where the group is too large to ask, this is the first that is known of it.
                    GroupError::Unreachable => Unsolvable::Unreachable.into(),
                    error => of_group(error),
                })?;
            (
                found.moves().iter().map(|&(family, times)| Repeat { family, times }).collect(),
                found.effort(),
            )
        } else {
            let monitor = Monitor::new(limits, Task::Search);
            let reach = self.target.model.reach(limits).map_err(of_group)?;
            (
                reach.solve(start, limits).map_err(of_group)?.ok_or(Unsolvable::Unreachable)?,
                monitor.effort(),
            )
        };
        let moves = self.written_out(repeats, limits)?;
        let cost = self.target.moves.cost_of(&moves);
        Ok(Solution::new(moves, cost, effort))
    }

    fn written_out(&self, repeats: Vec<Repeat>, limits: &Limits) -> Result<Vec<Move>, Stopped> {
        self.target.moves.joined(self.parts, self.commuting, repeats, &set_up(limits))
    }
}

fn symmetries(model: &Model, limits: &Limits) -> impl Iterator<Item = Perm> {
    let found = Symmetries::find(&model.goal, &model.moves, MOST_SYMMETRIES, limits);
    let perm = |images: Colours| Perm::from_images_zero_based(widened(&images));
    found.renumberings.into_iter().map(move |images| perm(images).expect("it is a renumbering"))
}
