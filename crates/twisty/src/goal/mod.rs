//! Which positions count as solved, and the puzzle to search for each start.
//!
//! The goals are the images of some given positions under the rotations that are allowed, and then under a
//! subgroup's moves. A start can reach only some of them. A [`Target`] is one of them, with a model that
//! is made for it, and the others that the same moves may lead to.

mod anchor;
mod centres;
mod elements;
mod faults;
mod labels;
mod locate;
mod mask;
mod views;

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use quarterturn_core::control::{Limits, Monitor, Stopped, Task};
use quarterturn_perm::GroupError;

use self::anchor::{Anchor, Seeker};
pub(crate) use self::centres::{Centres, Recolouring};
use self::elements::Elements;
pub(crate) use self::faults::why_unreachable;
pub(crate) use self::labels::Labels;
pub(crate) use self::mask::mask;
pub(crate) use self::views::{View, views};
use crate::definition::{Effect, Parts, Role};
use crate::error::check_limit;
use crate::model::{Colours, Ends, Model, recolouring};
use crate::moves::MoveSet;
use crate::{Definition, InputError, Move, Position, TurnMetric};

const MAX_TARGETS: usize = 1 << 17;

/// A subgroup of up to this many elements has its positions listed as goals. A table of a larger one
/// sees only what all its positions have in common, which for a small one may be nothing.
const MAX_LISTED: usize = 120;

/// Whether a solved puzzle may be held another way.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Orientation, Solver, Twisty};
///
/// let (pocket, scramble) = (Definition::cube(2)?, "U D'".parse::<Alg>()?);
/// assert_eq!(Solver::new(&Twisty::new(&pocket)?).solve(&scramble)?.cost(), 0);
/// let upright = Twisty::builder(&pocket).orientation(Orientation::Fixed).build()?;
/// assert_eq!(Solver::new(&upright).solve(&scramble)?.cost(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// The goal may be turned by any of the definition's rotations. Positions that differ only in how
    /// the puzzle is held count once.
    Any,
    /// The goal is one position.
    Fixed,
}

/// One goal as a puzzle to search.
#[derive(Debug)]
pub(crate) struct Target {
    /// The puzzle's moves, anchored if there is an anchor.
    pub(crate) moves: Arc<MoveSet>,
    pub(crate) model: Arc<Model>,
    ends: OnceLock<Arc<Ends>>,
}

/// A position as its target sees it.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    /// The target's number.
    pub(crate) target: usize,
    pub(crate) colours: Colours,
    /// The rotation that brought its anchor home.
    rotation: usize,
}

/// The goal in the other orientations to which the moves can bring it.
#[derive(Debug, Default)]
pub(crate) struct Reached {
    pub(crate) goals: Vec<Colours>,
    /// For each of those that looks like the goal in other colours, the goal's colour for each of them.
    /// Positions that differ by one of these count once.
    pub(crate) recolourings: Vec<Colours>,
}

#[derive(Debug)]
pub(crate) struct Goals {
    definition: Definition,
    moves: Arc<MoveSet>,
    /// There is at least one, and all have the same pieces.
    given: Arc<[Position]>,
    orientation: Orientation,
    rotations: Elements,
    /// A small subgroup is listed, and a large one is given by its moves. With neither, the list has
    /// only the identity.
    listed: Elements,
    subgroup: Option<MoveSet>,
    commuting: OnceLock<Vec<u128>>,
    anchor: OnceLock<Option<Anchor>>,
    /// One for each given position, each rotation and each listed element. The first is that of the
    /// first position itself.
    targets: Vec<OnceLock<Box<Target>>>,
}

impl Goals {
    pub(crate) fn new(
        definition: &Definition,
        moves: &Arc<MoveSet>,
        given: &Arc<[Position]>,
        orientation: Orientation,
        subgroup: Option<&MoveSet>,
    ) -> Result<Self, InputError> {
        let parts = &*definition.0;
        let identity = || Effect::identity(&parts.sets);
        let declared = parts.turns.values().filter(|turn| turn.role == Role::Rotation);
        let declared: Vec<_> = declared.map(|turn| &turn.effect).collect();
        let generators = subgroup.iter().flat_map(|moves| &moves.families);
        let mut generators: Vec<_> = generators.map(|family| &family.effect).collect();

        let mut allowed = if orientation == Orientation::Any { declared } else { Vec::new() };
        // A subgroup of rotations is one more way to say how the puzzle may be held.
        if subgroup.is_some()
            && !parts.has_rules()
            && let Ok(all) = Elements::rotations(parts)
            && generators.iter().all(|effect| all.contains(effect))
        {
            allowed.append(&mut generators);
        }
        let rotations = Elements::of_rotations(parts, &allowed)?;
        // With rules, which of a subgroup's elements are legal depends on the way there.
        let listed = Elements::new(identity(), &generators, MAX_LISTED)
            .filter(|listed| listed.len() == 1 || !parts.has_rules());
        let subgroup = subgroup.filter(|_| listed.is_none()).cloned();
        let listed = listed.unwrap_or_else(|| Elements::trivial(identity()));
        let count = given.len() * rotations.len() * listed.len();
        check_limit("the number of goals, with their rotations,", count, MAX_TARGETS)?;
        Ok(Self {
            definition: definition.clone(),
            moves: Arc::clone(moves),
            given: Arc::clone(given),
            targets: (0..count).map(|_| OnceLock::new()).collect(),
            orientation,
            rotations,
            listed,
            subgroup,
            commuting: OnceLock::new(),
            anchor: OnceLock::new(),
        })
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.definition.0
    }

    pub(crate) fn target_count(&self) -> usize {
        self.targets.len()
    }

    pub(crate) fn has_rotations(&self) -> bool {
        self.rotations.len() > 1
    }

    /// The goal of the target that has this number.
    fn position(&self, target: usize) -> Position {
        let (held, element) = (target / self.listed.len(), target % self.listed.len());
        let (given, rotation) = (held / self.rotations.len(), held % self.rotations.len());
        self.listed
            .effect(element)
            .applied_to(&self.rotations.effect(rotation).applied_to(&self.given[given]))
    }

    /// Whether `position` is one of those that were given, as the puzzle may be held without any subgroup.
    pub(crate) fn is_given(&self, position: &Position) -> bool {
        let holds = if self.orientation == Orientation::Any { self.rotations.len() } else { 1 };
        let mut rotations = self.rotations.effects().take(holds);
        rotations
            .any(|rotation| self.given.iter().any(|goal| rotation.applied_to(goal) == *position))
    }

    /// The different legal goals, but for those that a large subgroup adds.
    pub(crate) fn positions(&self) -> IndexSet<Position> {
        let all = (0..self.targets.len()).map(|target| self.position(target));
        all.filter(|position| self.parts().is_legal(position)).collect()
    }

    /// For each family of moves, a bit for each that it commutes with.
    pub(crate) fn commuting(&self, limits: &Limits) -> Result<&[u128], Stopped> {
        kept(&self.commuting, || self.moves.commuting(self.parts(), &set_up(limits)))
            .map(|bits| &bits[..])
    }

    fn anchor(&self, limits: &Limits) -> Result<Option<&Anchor>, Stopped> {
        // `Illegal` rules and subgroups speak of fixed slots, so the puzzle cannot be turned under them.
        let is_plain = self.parts().bans.is_empty() && self.subgroup.is_none() && self.listed.len() == 1
            && self.given.len() == 1
            // A rotation could take a move to a dearer one, or to one that is not given.
            && self.moves.metric != TurnMetric::AsGiven
            && self.moves.members.iter().all(|member| member.cost == self.moves.members[0].cost);
        let seek = || {
            let Self { given, moves, rotations, .. } = self;
            let (parts, commuting) = (self.parts(), self.commuting(limits)?);
            Seeker { parts, goal: &given[0], moves, commuting, rotations }.anchor(&set_up(limits))
        };
        Ok(if is_plain && self.has_rotations() { kept(&self.anchor, seek)?.as_ref() } else { None })
    }

    pub(crate) fn has_anchor(&self, limits: &Limits) -> Result<bool, Stopped> {
        Ok(self.anchor(limits)?.is_some())
    }

    /// Whether its targets have the puzzle's own moves.
    pub(crate) fn has_real_moves(&self, limits: &Limits) -> Result<bool, Stopped> {
        Ok(self.anchor(limits)?.is_none_or(Anchor::is_still))
    }

    pub(crate) fn target(&self, number: usize, limits: &Limits) -> Result<&Target, Stopped> {
        let make = || {
            let (parts, anchor) = (self.parts(), self.anchor(limits)?);
            let moves = match anchor.filter(|anchor| !anchor.is_still()) {
                Some(anchor) => Arc::new(anchor.anchored(&self.moves, &self.rotations)),
                None => Arc::clone(&self.moves),
            };
            let goal = self.position(number);
            let model =
                Model::new(parts, &goal, &moves, self.subgroup.as_ref(), &[], &set_up(limits))?;
            Ok(Box::new(Target { moves, model: Arc::new(model), ends: OnceLock::new() }))
        };
        kept(&self.targets[number], make).map(|target| &**target)
    }

    /// The goals that the moves of `target` may lead to.
    pub(crate) fn ends<'a>(
        &self,
        target: &'a Target,
        limits: &Limits,
    ) -> Result<&'a Arc<Ends>, GroupError> {
        kept(&target.ends, || {
            let (model, monitor) = (&target.model, set_up(limits));
            let mut goals = IndexSet::from([model.goal.clone()]);
            if self.anchor(limits)?.is_none() {
                for other in self.positions() {
                    goals.extend(model.colours(self.parts(), &other));
                    monitor.charge(0)?;
                }
            }
            Ends::new(model, goals, model.subgroup.as_deref(), monitor.limits()).map(Arc::new)
        })
    }

    /// The model of the goal itself, and the other goals that its moves make.
    pub(crate) fn upright(&self, limits: &Limits) -> Result<(&Arc<Model>, Reached), GroupError> {
        let target = self.target(0, limits)?;
        let (model, mut reached) = (&target.model, Reached::default());
        for other in self.ends(target, limits)?.listed.iter().skip(1) {
            if model.reach(limits)?.contains(other, limits)? {
                reached.recolourings.extend(
                    recolouring(other, &model.goal)
                        .filter(|_| model.bars.is_empty() && self.given.len() == 1),
                );
                reached.goals.push(other.clone());
            }
        }
        Ok((model, reached))
    }

    /// Whether a large subgroup makes `position` of one of the other goals.
    pub(crate) fn subgroup_holds(&self, position: &Position) -> Result<bool, GroupError> {
        let limits = &Limits::new().memory(u64::MAX);
        for number in 0..self.targets.len() {
            let target = self.target(number, limits)?;
            if let Ok(colours) = target.model.colours(self.parts(), position)
                && self.ends(target, limits)?.holds(&|point| colours[point].into())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The subgroup, if it is too large for its positions to be listed.
    pub(crate) fn large_subgroup(&self) -> Option<&MoveSet> {
        self.subgroup.as_ref()
    }

    /// The puzzle's own moves for those that were found from `start`.
    pub(crate) fn real_moves(&self, start: &Start, found: &[Move]) -> Vec<Move> {
        match self.anchor.get() {
            Some(Some(anchor)) => anchor.real(&self.moves, &self.rotations, start.rotation, found),
            _ => found.to_vec(),
        }
    }
}

impl Start {
    /// A position that the moves of the first target make.
    pub(crate) fn of_first_target(colours: Colours) -> Self {
        Self { target: 0, colours, rotation: 0 }
    }
}

/// Set-up keeps to the limits on time and memory. Those on depth and nodes are for the search.
pub(crate) fn set_up(limits: &Limits) -> Monitor {
    Monitor::new(&limits.clone().depth(None).nodes(None), Task::Group)
}

/// What `place` holds, which `make` gives the first time that it succeeds.
pub(crate) fn kept<T, E>(
    place: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<&T, E> {
    if let Some(value) = place.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(place.get_or_init(|| value))
}
