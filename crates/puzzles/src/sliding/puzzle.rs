//! Sliding tiles as a `Puzzle`.

use quarterturn_core::{Fingerprint, ListedGoals, Packed, Puzzle, Ranked, Reversible};

use super::tiles::sealed::Storage;
use super::{Board, BoardError, Packed16, Tile, Tiles};
use crate::grid::{Cell, Direction, Directions, Size};

/// The rules of sliding tiles towards one goal. `S` is how states are held: see [`Tiles`].
///
/// ```
/// use quarterturn_core::SkipUndo;
/// use quarterturn_puzzles::sliding::{Board, Goal, Manhattan, Sliding};
/// use quarterturn_search::IdaStar;
///
/// let puzzle: Sliding = Sliding::new(&Board::solved("3x3".parse()?, Goal::BlankLast))?;
/// let start = puzzle.state(&"8 6 7 2 5 4 3 0 1".parse()?)?;
///
/// let search = IdaStar::new(&puzzle).heuristic(Manhattan::new(&puzzle)).pruner(SkipUndo);
/// assert_eq!(search.solve(&start)?.cost(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sliding<S = Packed16> {
    goal: Board,
    goal_state: S,
    /// By the blank's cell.
    exits: Vec<Exits>,
}

#[derive(Clone, Copy, Debug)]
struct Exits {
    legal: Directions,
    /// The cell that a tile comes from in each direction, or the blank's own if none does.
    movers: [Cell; 4],
}

impl<S: Tiles> Sliding<S> {
    /// The puzzle of reaching `goal`, which may be any board.
    ///
    /// # Errors
    ///
    /// [`BoardError::TooLargeForState`] if `S` cannot hold it.
    pub fn new(goal: &Board) -> Result<Self, BoardError> {
        if goal.size.cell_count() > S::MAX_CELLS {
            return Err(BoardError::TooLargeForState { size: goal.size, cells: S::MAX_CELLS });
        }
        Ok(Self::fitting(goal))
    }

    /// The same, where `goal` is known to fit.
    pub(super) fn fitting(goal: &Board) -> Self {
        let exits = |blank| Exits {
            legal: goal.size.moves(blank),
            movers: Direction::ALL
                .map(|direction| goal.size.mover(blank, direction).unwrap_or(blank)),
        };
        let exits = goal.size.cells().map(exits).collect();
        Self { goal: goal.clone(), goal_state: S::from_board(goal), exits }
    }

    /// The board to be reached.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.goal.size
    }

    /// `board` as a state for the engines.
    ///
    /// # Errors
    ///
    /// [`BoardError::WrongSize`] if it has another size than the goal.
    pub fn state(&self, board: &Board) -> Result<S, BoardError> {
        if board.size != self.size() {
            return Err(BoardError::WrongSize { board: board.size, goal: self.size() });
        }
        Ok(S::from_board(board))
    }

    /// A state of this puzzle as a board.
    pub fn board(&self, state: &S) -> Board {
        let tiles = self.size().cells().map(|cell| state.tile_at(cell)).collect();
        Board { size: self.size(), tiles, blank: state.blank() }
    }

    /// The cell of the tile that `direction` moves.
    #[inline(always)]
    fn mover(&self, state: &S, direction: Direction) -> Cell {
        let blank = state.blank();
        self.exits.get(blank.index()).map_or(blank, |exits| exits.movers[direction as usize])
    }

    fn bytes_per_tile(&self) -> usize {
        (self.size().cell_count() - 1).max(1).ilog2() as usize / 8 + 1
    }
}

impl<S: Tiles> Puzzle for Sliding<S> {
    type State = S;
    type Move = Direction;

    #[inline(always)]
    fn moves(&self, state: &S) -> impl Iterator<Item = Direction> {
        self.exits.get(state.blank().index()).map_or_else(Directions::default, |exits| exits.legal)
    }

    #[inline(always)]
    fn apply(&self, state: &S, direction: Direction) -> S {
        state.clone().slid(self.mover(state, direction))
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal_state
    }
}

impl<S: Tiles> Reversible for Sliding<S> {
    #[inline(always)]
    fn inverse(&self, _: &S, direction: Direction) -> Direction {
        direction.opposite()
    }
}

impl<S: Tiles> ListedGoals for Sliding<S> {
    fn goals(&self) -> impl Iterator<Item = S> {
        std::iter::once(self.goal_state.clone())
    }
}

/// Every arrangement is ranked, in lexicographic order, so half of the ranks are unsolvable.
impl Ranked for Sliding<Packed16> {
    fn rank_count(&self) -> u64 {
        (1..=self.size().cell_count() as u64).product()
    }

    #[inline]
    fn rank(&self, state: &Packed16) -> u64 {
        let (cells, mut unused) = (self.size().cells(), u32::MAX);
        cells.clone().zip((1..=cells.len() as u64).rev()).fold(0, |rank, (cell, choices)| {
            let tile = 1 << state.tile_at(cell).0;
            unused ^= tile;
            rank * choices + u64::from((unused & (tile - 1)).count_ones())
        })
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Packed16 {
        let (cells, mut tiles) = (self.size().cell_count(), [Tile::BLANK; 16]);
        for cell in (0..cells).rev() {
            let choices = (cells - cell) as u64;
            let tile = Tile((rank % choices) as u32);
            tiles[cell + 1..cells]
                .iter_mut()
                .for_each(|later| later.0 += u32::from(*later >= tile));
            (tiles[cell], rank) = (tile, rank / choices);
        }
        let blank = tiles.iter().position(|&tile| tile == Tile::BLANK).unwrap_or(0);
        Packed16::from_tiles(self.size(), &tiles[..cells], Cell(blank as u32))
    }
}

impl<S> Fingerprint for Sliding<S> {
    fn fingerprint(&self) -> String {
        format!("sliding {}", self.goal.size)
    }
}

/// Each tile's number in turn, in as few whole bytes as the highest needs, lowest byte first.
impl<S: Tiles> Packed for Sliding<S> {
    fn packed_len(&self) -> usize {
        self.size().cell_count() * self.bytes_per_tile()
    }

    fn pack(&self, state: &S, bytes: &mut [u8]) {
        for (cell, bytes) in self.size().cells().zip(bytes.chunks_mut(self.bytes_per_tile())) {
            bytes.copy_from_slice(&state.tile_at(cell).0.to_le_bytes()[..bytes.len()]);
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Option<S> {
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 8 | u32::from(byte));
        let board =
            Board::new(self.size(), bytes.chunks(self.bytes_per_tile()).map(number)).ok()?;
        (bytes.len() == self.packed_len()).then(|| S::from_board(&board))
    }
}
