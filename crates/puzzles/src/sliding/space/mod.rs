//! All the boards that reach one goal.

mod ranked;

use quarterturn_search::{Enumeration, Frontier, Job, Layers, LayersError, Limits};

pub use self::ranked::RankedSpace;
use super::tiles::sealed::Storage;
use super::{Board, MultiTile, Packed16, Packed25, Sliding, TileMetric, Tiles};
use crate::layers::{cheapest, refusal};

type Counted = Result<Layers<Board>, LayersError>;

/// Every board that moves can make of a goal.
///
/// ```
/// use quarterturn_puzzles::sliding::{Board, Goal, Space, TileMetric};
/// use quarterturn_search::Limits;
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

    /// The same with the checkpoints, the disk and the cluster of `job`.
    ///
    /// # Errors
    ///
    /// As for [`layers`](Self::layers), and if a file or the cluster fails.
    pub fn layers_with(&self, limits: &Limits, job: &Job) -> Counted {
        if self.goal.size.is_line() {
            return self.frontier_layers(limits, job);
        }
        let boards = self.board_count();
        let whole = |limits: &Limits| {
            let ranked = self.ranked().ok_or_else(|| refusal(boards, limits))?;
            Ok(Enumeration::blocks(&ranked)
                .limits(limits.clone())
                .layers_with(job)?
                .map(|state| ranked.board(&state)))
        };
        cheapest(boards, limits, |limits| self.frontier_layers(limits, job), whole)
    }

    /// The same by [`Frontier`] alone.
    ///
    /// # Errors
    ///
    /// As for [`layers_with`](Self::layers_with).
    pub fn frontier_layers(&self, limits: &Limits, job: &Job) -> Counted {
        match self.goal.size.cell_count() {
            cells if cells <= Packed16::MAX_CELLS => {
                self.near_goal::<Packed16>(limits.clone(), job)
            }
            cells if cells <= Packed25::MAX_CELLS => {
                self.near_goal::<Packed25>(limits.clone(), job)
            }
            _ => self.near_goal::<Board>(limits.clone(), job),
        }
    }

    fn near_goal<S: Tiles>(&self, limits: Limits, job: &Job) -> Counted {
        let (puzzle, goal) = (Sliding::<S>::fitting(&self.goal), [S::from_board(&self.goal)]);
        let layers = match self.metric {
            TileMetric::Single => Frontier::new(&puzzle).limits(limits).layers_with(goal, job)?,
            TileMetric::Multi => Frontier::new(&MultiTile::new(puzzle.clone()))
                .limits(limits)
                .layers_with(goal, job)?,
        };
        Ok(layers.out_of(self.board_count()).map(|state| puzzle.board(&state)))
    }

    /// Half of all arrangements, or on a single line one for each cell of the blank. It saturates.
    fn board_count(&self) -> u64 {
        let cells = self.goal.size.cell_count() as u64;
        if self.goal.size.is_line() { cells } else { (3..=cells).fold(1, u64::saturating_mul) }
    }
}
