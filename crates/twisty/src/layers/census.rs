//! The engines that count a twisty puzzle.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use quarterturn_core::control::Limits;
use quarterturn_core::{Fingerprint, ListedGoals, Packed, Ranked, Reversible};
use quarterturn_perm::{Group, GroupPuzzle};
use quarterturn_search::{
    Countable, Enumeration, Frontier, Job, LayerCounter, Layers, LayersError,
};

use super::recoloured::Recoloured;
use super::sources::{Alike, Sources};
use crate::Move;
use crate::fast::{Costs, Rules, Space, State, Subsets, Tabled, with_state};
use crate::model::{Colours, Point, Reach, Shuffle, are_plain};

type Counted<State = Colours> = Result<Layers<State>, LayersError>;

/// A bit for each rank is still less than frontier search needs for each position, if there are up to
/// this many ranks for each.
const RANKS_PER_POSITION: u32 = 64;

/// A budget of this much has room for tables of moves, which take an eighth of it, and for their bit arrays.
const MEMORY_FOR_TABLES: u64 = 96 << 20;

/// Frontier search waits this long to hear how many positions there are. A group that takes longer
/// is taken to have more than could ever be counted.
const SIZING_TIME: Duration = Duration::from_secs(1);

/// In a space of this many positions, blocks that are shorter than this spend their time on finding each other.
const MANY_POSITIONS: u64 = 1 << 26;
const LONG_BLOCK: u64 = 2048;

/// Whether a group's `space` is better counted by its twists than by the group's own blocks. A checkpoint or a
/// cluster keeps to the twists, whatever their length.
fn suits_its_blocks(space: &Space, counter: &LayerCounter) -> bool {
    let is_alone = !counter.job.has_checkpoints() && counter.job.member_count() == 1;
    let is_many = is_alone && space.rank_count() >= MANY_POSITIONS;
    space.as_blocks().is_some_and(|blocks| !is_many || blocks.block_len() >= LONG_BLOCK)
}

/// The positions to be counted.
pub(super) struct Census<'a> {
    sources: &'a Sources,
    has_ranks: bool,
    space: Option<Space>,
}

impl Countable for Census<'_> {
    type Position = Colours;

    fn most_states(&self) -> Option<u64> {
        Some(self.space.as_ref().map_or(u64::MAX, Ranked::rank_count))
    }

    fn whole(&self, counter: &LayerCounter) -> Counted {
        let by_ranks = self.has_ranks.then(|| self.by_ranks(counter)).flatten();
        by_ranks.unwrap_or_else(|| self.near(counter))
    }

    fn near(&self, counter: &LayerCounter) -> Counted {
        let (Sources { model, first, others, alike, .. }, limits) = (self.sources, &counter.limits);
        // A search with a limit on nodes is short, and has no use for the size.
        let counter = &match limits.node_budget() {
            Some(_) => counter.clone(),
            None => counter.clone().job(self.sized(counter.job.clone(), limits)),
        };
        // Distances are to the goals, so a search from them makes each move backwards.
        let outward = if are_plain(&model.moves) {
            Arc::clone(&model.moves)
        } else {
            Shuffle::all_backward(&model.moves).into()
        };
        let goals = [first].into_iter().chain(others);
        if let Alike::None | Alike::Classes(_) = alike {
            return with_state!(model.len(), |S| {
                let rules = Rules::<S>::new(model, outward, limits);
                let layers =
                    self.by_frontier(&rules, goals.map(|goal| S::new(goal)).collect(), counter)?;
                Ok(layers.map(|state| state.to_colours(model.len())))
            });
        }
        let puzzle = Recoloured { rules: Rules::new(model, outward, limits), alike };
        let goals = goals.map(|goal| puzzle.representative(goal.clone())).collect();
        Ok(self.by_frontier(&puzzle, goals, counter)?.map(|state| state.to_colours(model.len())))
    }
}

impl<'a> Census<'a> {
    pub(super) fn new(sources: &'a Sources) -> Self {
        let Sources { model, first, others, alike, .. } = sources;
        let has_ranks = model.bars.is_empty() && matches!(alike, Alike::None | Alike::Classes(_));
        let space = has_ranks.then(|| Space::new(model, first, &model.moves, others)).flatten();
        Self { sources, has_ranks, space }
    }

    fn by_frontier<P: Reversible<Move = Move> + Packed>(
        &self,
        outward: &P,
        goals: IndexSet<P::State>,
        counter: &LayerCounter,
    ) -> Counted<P::State> {
        let moves = &self.sources.model.moves;
        let costs = Costs::of(moves);
        let search = match costs.dearest() {
            1 if are_plain(moves) => Frontier::new(outward),
            1 => Frontier::directed(outward),
            _ => Frontier::directed(outward).metric(&costs),
        };
        counter.count(&search.around(|| goals.iter().cloned()))
    }

    /// Tells `job` the number of positions, of which the ranks give only a bound.
    fn sized(&self, job: Job, limits: &Limits) -> Job {
        let Sources { model, alike, is_one_orbit, .. } = self.sources;
        let each = if let Alike::Held(recolourings) = alike { recolourings.len() + 1 } else { 1 };
        match is_one_orbit.then(|| model.reach(&limits.clone().time(SIZING_TIME))) {
            Some(Ok(reach)) => {
                job.state_count(u64::try_from(reach.count() / each).unwrap_or(u64::MAX))
            }
            _ => job,
        }
    }

    /// `None` if the puzzle has no ranks that are dense enough.
    fn by_ranks(&self, counter: &LayerCounter) -> Option<Counted> {
        let (Sources { model, first, is_one_orbit, .. }, limits) = (self.sources, &counter.limits);
        let is_distinct = first.iter().copied().eq(0..model.len() as Point);
        let is_group = is_distinct && *is_one_orbit && are_plain(&model.moves);
        if self.space.is_none() && !is_group {
            return None;
        }
        let fewest = match is_one_orbit {
            true => model.reach(limits).ok()?.count(),
            false => {
                Reach::new(first, &model.moves, &[], &limits.clone().depth(None)).ok()?.count()
            }
        };
        let most_ranks = fewest * if is_group { 2 } else { RANKS_PER_POSITION };
        match self.space.as_ref().filter(|space| most_ranks >= space.rank_count().into()) {
            Some(space) if !is_group || suits_its_blocks(space, counter) => {
                Some(self.in_space(space, counter))
            }
            _ if is_group => self.in_group(counter),
            _ => None,
        }
    }

    fn in_space(&self, space: &Space, counter: &LayerCounter) -> Counted {
        // A checkpoint or a cluster may need blocks, and a few layers may need no tables.
        let is_simple = !counter.job.has_checkpoints()
            && counter.job.member_count() == 1
            && counter.limits.depth_budget().is_none()
            && counter.limits.memory_budget() >= MEMORY_FOR_TABLES
            && are_plain(&self.sources.model.moves);
        let layers = if let Some(tabled) =
            is_simple.then(|| Tabled::of(space, &self.sources.model.moves)).flatten()
        {
            // The job's forecast would compare a move by rank with one of frontier search, and these are far cheaper.
            let counter =
                LayerCounter::new().limits(counter.limits.clone().reserve(MEMORY_FOR_TABLES / 8));
            counter.count(&Enumeration::ranked(&tabled))?.map(|state| tabled.spots(state))
        } else if space.as_blocks().is_some() {
            counter.count(&Enumeration::blocks(space))?
        } else if let Some(subsets) = Subsets::of(space) {
            let backward =
                (!are_plain(&self.sources.model.moves)).then(|| Subsets::of(space.backward()));
            let backward = backward.flatten();
            self.rank_by_rank(&subsets, backward.as_ref().unwrap_or(&subsets), counter)?
                .map(|word| subsets.spots(word))
        } else {
            self.rank_by_rank(space, space.backward(), counter)?
        };
        Ok(layers.map(|spots| space.colours(&self.sources.first, &spots)))
    }

    fn rank_by_rank<P>(&self, puzzle: &P, backward: &P, counter: &LayerCounter) -> Counted<P::State>
    where
        P: Ranked<Move = Move> + Reversible + ListedGoals + Fingerprint,
    {
        let moves = &self.sources.model.moves;
        if are_plain(moves) {
            counter.count(&Enumeration::ranked(puzzle))
        } else {
            counter.count(&Enumeration::directed(puzzle, backward).metric(Costs::of(moves)))
        }
    }

    /// Where all the points differ, the positions are the elements of a group.
    fn in_group(&self, counter: &LayerCounter) -> Option<Counted> {
        let (model, limits) = (&self.sources.model, counter.limits.clone().depth(None));
        let group = Group::builder(model.moves.iter().map(Shuffle::to_perm));
        let group = group.degree(model.len()).limits(limits).build().ok()?;
        let puzzle = GroupPuzzle::from_group(group, [""; 0]).ok()?;
        let colours =
            |state| puzzle.colours(&state).into_iter().map(|colour| colour as Point).collect();
        Some(puzzle.cayley_graph().whole(counter).map(|layers| layers.map(colours)))
    }
}
