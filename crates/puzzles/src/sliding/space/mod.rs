//! All the boards that reach one goal.

mod ranked;

use quarterturn_search::{Enumeration, Frontier, Job, LayerCounter, Layers, LayersError, Limits};

pub use self::ranked::RankedSpace;
use super::tiles::sealed::Storage;
use super::{Board, MultiTile, Packed16, Packed25, Sliding, TileMetric, Tiles};
use crate::error::too_many_to_rank;

type Counted = Result<Layers<Board>, LayersError>;

/// Every board that moves can make of a goal.
///
/// ```
/// use quarterturn::search::Limits;
/// use quarterturn::sliding::{Board, Goal, Space, TileMetric};
///
/// let goal = Board::solved("3x3".parse()?, Goal::BlankLast);
/// let layers = Space::new(&goal, TileMetric::Single).layers(&Limits::new())?;
/// assert_eq!((layers.total(), layers.depth()), (181_440, 31));
/// assert!(layers.farthest().contains(&"8 6 7 / 2 5 4 / 3 0 1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// How many boards need each number of moves. A whole space takes a bit for each board, or two
    /// in the multi-tile metric. With a limit on depth, [`Frontier`] is used instead if that is
    /// quicker or is all that fits.
    ///
    /// # Errors
    ///
    /// [`LayersError::Stopped`] if a limit is passed before the first layer.
    pub fn layers(&self, limits: &Limits) -> Counted {
        self.layers_with(limits, &Job::new())
    }

    /// How many boards need each number of moves, counted with the checkpoints, the disk and the
    /// cluster of `job`.
    ///
    /// # Errors
    ///
    /// As for [`layers`](Self::layers), and if a file or the cluster fails.
    pub fn layers_with(&self, limits: &Limits, job: &Job) -> Counted {
        self.count(LayerCounter::new().frontier_only(self.goal.size.is_line()), limits, job)
    }

    /// Counts layers by [`Frontier`] search, which keeps only three at a time, whatever the size.
    ///
    /// # Errors
    ///
    /// As for [`layers_with`](Self::layers_with).
    pub fn frontier_layers(&self, limits: &Limits, job: &Job) -> Counted {
        self.count(LayerCounter::new().frontier_only(true), limits, job)
    }

    fn count(&self, counter: LayerCounter, limits: &Limits, job: &Job) -> Counted {
        let near = |limits, job: &Job| match self.goal.size.cell_count() {
            cells if cells <= Packed16::MAX_CELLS => self.near_goal::<Packed16>(limits, job),
            cells if cells <= Packed25::MAX_CELLS => self.near_goal::<Packed25>(limits, job),
            _ => self.near_goal::<Board>(limits, job),
        };
        let whole = |limits, job: &Job| {
            let ranked =
                self.ranked().ok_or_else(|| too_many_to_rank(self.board_count(), &limits))?;
            let layers = Enumeration::blocks(&ranked).limits(limits).layers_with(job)?;
            Ok(layers.map(|state| ranked.board(&state)))
        };
        counter.limits(limits.clone()).job(job.clone()).choose(self.board_count(), &near, &whole)
    }

    fn near_goal<S: Tiles>(&self, limits: Limits, job: &Job) -> Counted {
        let (puzzle, goal) = (Sliding::<S>::fitting(&self.goal), [S::from_board(&self.goal)]);
        let layers = match self.metric {
            TileMetric::Single => Frontier::new(&puzzle).limits(limits).layers_with(goal, job)?,
            TileMetric::Multi => Frontier::new(&MultiTile::new(puzzle.clone()))
                .limits(limits)
                .layers_with(goal, job)?,
        };
        Ok(layers.map(|state| puzzle.board(&state)))
    }

    /// Half of all arrangements, or on a single line one for each cell of the blank. It saturates.
    fn board_count(&self) -> u64 {
        let cells = self.goal.size.cell_count() as u64;
        if self.goal.size.is_line() { cells } else { (3..=cells).fold(1, u64::saturating_mul) }
    }
}
