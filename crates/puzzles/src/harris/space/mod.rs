//! All the positions of one painting.

mod kind;
mod ranked;
mod slots;

use quarterturn_search::{Enumeration, Frontier, Layers, Limits};

pub use self::ranked::RankedSpace;
use self::slots::Slots;
use super::geometry::CENTRE;
use super::{Goal, Operator, Problem, Rolling, Step, Tray, Unsolvable};
use crate::SolveError;
use crate::grid::Direction;

/// Up to this many positions, the first few layers are counted in bit arrays too.
const SMALL: u64 = 1 << 28;

type Counted = Result<Layers<Tray>, SolveError<Unsolvable>>;

/// Every tray that rolls can make of one, and which of them count as solved.
///
/// ```
/// use quarterturn_puzzles::harris::Space;
/// use quarterturn_search::Limits;
///
/// let layers = Space::classic().layers_in_operators(&Limits::new())?;
/// assert_eq!((layers.total(), layers.counts().len() - 1), (1_679_616, 14));
/// println!("a hardest position:\n{:#}", layers.farthest()[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    cubes: Tray,
    goals: Vec<Goal>,
}

impl Space {
    /// The trays that `cubes` reaches, of which those that meet any of `goals` are solved.
    pub fn new(cubes: &Tray, goals: impl IntoIterator<Item = Goal>) -> Self {
        Self { cubes: *cubes, goals: goals.into_iter().collect() }
    }

    /// Cubes with a red face opposite a black one, solved with all the red up.
    pub fn classic() -> Self {
        Self::new(&Problem::Classic.start(), [Problem::Classic.goal()])
    }

    /// The same cubes, solved with either colour up on all: the paper's fourth problem.
    pub fn either_colour() -> Self {
        let black = Problem::Classic.start();
        Self::new(&black, [black.into(), Problem::Classic.goal()])
    }

    /// Eight like cubes of six colours, solved when all are upright.
    pub fn identical() -> Self {
        let mut tray = Tray::solved();
        tray.cells.iter_mut().flatten().for_each(|cube| cube.number = None);
        Self::new(&tray, [tray.into()])
    }

    /// Eight cubes that all differ.
    pub fn numbered() -> Self {
        Self::new(&Tray::solved(), [Goal::default()])
    }

    /// How many trays need each number of rolls, with the gap anywhere.
    ///
    /// A whole space takes three bits for each tray. With a limit on depth, a large one is searched
    /// by [`Frontier`] instead, in memory that grows with the layers.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if no goal can be reached, or a limit is passed before the first layer.
    pub fn layers_in_rolls(&self, limits: &Limits) -> Counted {
        self.layers::<Direction>(limits)
    }

    /// How many trays with the gap in the centre need each number of operators.
    ///
    /// # Errors
    ///
    /// As for [`layers_in_rolls`](Self::layers_in_rolls), and if a gap is out of the centre.
    pub fn layers_in_operators(&self, limits: &Limits) -> Counted {
        if !self.cubes.is_centred() || self.goals.iter().any(|goal| goal.gap() != CENTRE) {
            return Err(SolveError::GapOffCentre);
        }
        self.layers::<Operator>(limits)
    }

    fn layers<S: Step>(&self, limits: &Limits) -> Counted {
        let verdicts = self.goals.iter().map(|goal| self.cubes.check_reaches(goal));
        verdicts.reduce(Result::or).unwrap_or(Ok(())).map_err(SolveError::Unsolvable)?;
        let (slots, limits) = (Slots::new(&self.cubes), limits.clone().started());
        let is_small =
            slots.layout_count().saturating_mul(slots.axes as u64 * slots.signs as u64) <= SMALL;
        let is_whole = is_small || limits.depth_budget().is_none();
        if let Some(ranked) = is_whole.then(|| self.ranked::<S>()).flatten() {
            let layers = Enumeration::blocks(&ranked).limits(limits).layers()?;
            return Ok(layers.map(|state| ranked.tray(&state)));
        }
        let rolling = Rolling::<S>::new(&self.cubes, &self.cubes.into());
        let goals = self.goal_trays::<S>().filter_map(|tray| rolling.state(&tray));
        Ok(Frontier::new(&rolling).limits(limits).layers(goals)?.map(|state| rolling.tray(&state)))
    }

    /// Each solved tray, once.
    fn goal_trays<S: Step>(&self) -> impl Iterator<Item = Tray> {
        let reachable = self.goals.iter().filter(|goal| self.cubes.check_reaches(goal).is_ok());
        reachable.clone().enumerate().flat_map(move |(number, goal)| {
            let earlier = reachable.clone().take(number);
            let is_new = move |tray: &Tray| !earlier.clone().any(|goal| goal.is_met_by(tray));
            let trays = Rolling::<S>::new(&self.cubes, goal).into_goal_trays().filter(is_new);
            trays.filter(|&tray| self.cubes.check_reaches(&tray.into()).is_ok())
        })
    }
}
