//! All the boards that reach one goal.

mod ranked;

use quarterturn_core::Reversible;
use quarterturn_search::{Enumeration, Frontier, Layers, Limits, Monitor, Stopped, Task};

pub use self::ranked::RankedSpace;
use super::tiles::sealed::Storage;
use super::{Board, MultiTile, Packed16, Packed25, Sliding, TileMetric, Tiles};

/// Up to this many cells, the first few layers are counted in bit arrays too.
const SMALL: usize = 12;

/// Every board that moves can make of a goal.
///
/// ```
/// use quarterturn_puzzles::sliding::{Board, Goal, Space, TileMetric};
/// use quarterturn_search::Limits;
///
/// let goal = Board::solved("3x3".parse()?, Goal::BlankLast);
/// let layers = Space::new(&goal, TileMetric::Single).layers(&Limits::new())?;
/// assert_eq!((layers.total(), layers.counts().len() - 1), (181_440, 31));
/// assert!(layers.farthest().contains(&"8 6 7 / 2 5 4 / 3 0 1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    goal: Board,
    metric: TileMetric,
}

impl Space {
    /// The boards that reach `goal`, with distances in `metric`.
    pub fn new(goal: &Board, metric: TileMetric) -> Self {
        Self { goal: goal.clone(), metric }
    }

    /// The space with ranks, if the board has at most 16 cells and is no single line.
    pub fn ranked(&self) -> Option<RankedSpace> {
        RankedSpace::new(&self.goal, self.metric)
    }

    /// How many boards need each number of moves. With a limit on depth, a large space is searched by
    /// [`Frontier`], in memory that grows with the layers.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if a limit is passed before the first layer.
    pub fn layers(&self, limits: &Limits) -> Result<Layers<Board>, Stopped> {
        let (size, limits) = (self.goal.size, limits.clone().started());
        if !size.is_line() && (size.cell_count() <= SMALL || limits.depth_budget().is_none()) {
            if let Some(ranked) = self.ranked() {
                let layers = Enumeration::blocks(&ranked).limits(limits).layers()?;
                return Ok(layers.map(|state| ranked.board(&state)));
            }
            let boards = (3..=size.cell_count() as u128).fold(1, u128::saturating_mul);
            Monitor::new(&limits, Task::Layers)
                .afford(u64::try_from(boards / 8).unwrap_or(u64::MAX))?;
        }
        match size.cell_count() {
            ..=Packed16::MAX_CELLS => self.near_goal::<Packed16>(limits),
            ..=Packed25::MAX_CELLS => self.near_goal::<Packed25>(limits),
            _ => self.near_goal::<Board>(limits),
        }
    }

    fn near_goal<S: Tiles>(&self, limits: Limits) -> Result<Layers<Board>, Stopped> {
        fn layers<P: Reversible>(
            puzzle: &P,
            goal: P::State,
            limits: Limits,
        ) -> Result<Layers<P::State>, Stopped> {
            Frontier::new(puzzle).limits(limits).layers([goal])
        }
        let (puzzle, goal) = (Sliding::<S>::fitting(&self.goal), S::from_board(&self.goal));
        let layers = match self.metric {
            TileMetric::Single => layers(&puzzle, goal, limits)?,
            TileMetric::Multi => layers(&MultiTile::new(puzzle.clone()), goal, limits)?,
        };
        Ok(layers.map(|state| puzzle.board(&state)))
    }
}
