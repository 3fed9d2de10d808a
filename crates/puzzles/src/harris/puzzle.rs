//! The rolling cubes as a `Puzzle`.

use std::marker::PhantomData;

use quarterturn_core::{Fingerprint, ListedGoals, Packed, Puzzle, Reversible};

use super::position::{LOOKS, Look, Position};
use super::tray::{CELLS, CENTRE, CUBES, Cube, SIZE, roll};
use super::{Goal, Step, Tray};
use crate::backtrack::sequences;
use crate::cube::Rotation;
use crate::grid::Direction;

/// Marks the gap in a packed state.
const PACKED_GAP: u8 = u8::MAX;

/// The rules for one set of cubes and one goal. Its moves `S` are rolls or
/// [`Operator`](super::Operator)s. Cubes that look alike are interchangeable, so two states are
/// equal when their trays are.
///
/// ```
/// use quarterturn_puzzles::harris::{Goal, Operator, Rolling, Tray};
/// use quarterturn_search::{BreadthFirst, Limits};
///
/// let puzzle = Rolling::<Operator>::new(&Tray::solved(), &Goal::default());
/// let search = BreadthFirst::new(&puzzle).limits(Limits::new().depth(4));
/// assert_eq!(search.layers([puzzle.start()])?.counts(), [1, 8, 48, 280, 1600]);
/// # Ok::<(), quarterturn_search::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rolling<S = Direction> {
    start: Tray,
    goal: Goal,
    /// The cube that each look stands for.
    cubes: Vec<Cube>,
    /// The look that is used for each, among those of the same cube or of one just like it.
    usual: Vec<Look>,
    rolled: [[Look; LOOKS]; 4],
    /// The cells in which each look meets the goal, one bit each.
    fits: [u16; LOOKS],
    step: PhantomData<S>,
}

impl<S: Step> Rolling<S> {
    /// The puzzle of taking the cubes of `start` to `goal`.
    pub fn new(start: &Tray, goal: &Goal) -> Self {
        Self::with_looks(start, goal, |cubes, look| {
            Look::all().find(|other| cubes[other.index()] == cubes[look.index()]).unwrap_or(look)
        })
    }

    /// The same puzzle with every cube and rotation told apart, as pattern databases need.
    pub(super) fn distinguishing(start: &Tray, goal: &Goal) -> Self {
        Self::with_looks(start, goal, |_, look| look)
    }

    fn with_looks(start: &Tray, goal: &Goal, usual: impl Fn(&[Cube], Look) -> Look) -> Self {
        let first: Vec<_> = start.cubes().map(|(_, cube)| cube).collect();
        let cubes: Vec<_> =
            Look::all().map(|look| first[look.cube()].turned(look.rotation())).collect();
        let usual: Vec<_> = Look::all().map(|look| usual(&cubes, look)).collect();
        let (mut rolled, mut fits) = ([[Look::default(); LOOKS]; 4], [0; LOOKS]);
        for look in Look::all() {
            for direction in Direction::ALL {
                let after = Look::new(look.cube(), look.rotation() * roll(direction));
                rolled[direction as usize][look.index()] = usual[after.index()];
            }
            let cells = SIZE.cells().filter(|&cell| goal.accepts(cell, cubes[look.index()]));
            fits[look.index()] = cells.map(|cell| 1 << cell.0).sum();
        }
        Self { start: *start, goal: *goal, cubes, usual, rolled, fits, step: PhantomData }
    }

    /// The state of the tray that the puzzle was made from.
    pub fn start(&self) -> Position {
        let look = |cube| self.usual[Look::new(cube, Rotation::IDENTITY).index()];
        Position::new(
            self.start.cubes().zip(0..).map(|((cell, _), cube)| (cell, look(cube))),
            self.start.gap(),
        )
    }

    /// What must show at the end.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// `tray` as a state, or `None` if it does not hold this puzzle's cubes.
    pub fn state(&self, tray: &Tray) -> Option<Position> {
        let (mut looks, mut used) = (Vec::new(), [false; CUBES]);
        for (cell, cube) in tray.cubes() {
            let look =
                Look::all().find(|look| !used[look.cube()] && self.cubes[look.index()] == cube)?;
            used[look.cube()] = true;
            looks.push((cell, self.usual[look.index()]));
        }
        Some(Position::new(looks, tray.gap()))
    }

    /// A state of this puzzle as a tray.
    pub fn tray(&self, position: &Position) -> Tray {
        let mut cells = [None; CELLS];
        position
            .cubes()
            .for_each(|(cell, look)| cells[cell.index()] = Some(self.cubes[look.index()]));
        Tray { cells }
    }

    /// The cells in which `look` meets the goal, one bit each.
    #[inline(always)]
    pub(super) fn fits(&self, look: Look) -> u16 {
        self.fits[look.index()]
    }

    /// The position after a legal roll.
    #[inline(always)]
    pub(super) fn roll(&self, position: Position, direction: Direction) -> Position {
        let from = position.mover(direction);
        position.moved(from, self.rolled[direction as usize][position.look(from).index()])
    }

    /// The different looks that fit `cell`, among the cubes that `taken` leaves over.
    fn candidates(&self, cell: u32, taken: &[Look]) -> Vec<Look> {
        let kind =
            |cube| Rotation::all().map(|r| self.usual[Look::new(cube, r).index()].cube()).min();
        let alike = |look: Look, cubes: &mut dyn Iterator<Item = usize>| {
            cubes.filter(|&cube| kind(cube) == kind(look.cube())).count()
        };
        let is_spare = |&look: &Look| {
            alike(look, &mut taken.iter().map(|t| t.cube())) < alike(look, &mut (0..CUBES))
        };
        let fitting = Look::all()
            .filter(|&look| self.usual[look.index()] == look && self.fits(look) >> cell & 1 == 1);
        fitting.filter(is_spare).collect()
    }
}

impl<S: Step> Puzzle for Rolling<S> {
    type State = Position;
    type Move = S;

    #[inline]
    fn moves(&self, &position: &Position) -> impl Iterator<Item = S> {
        let gap = position.gap();
        let is_legal = move |step: &S| {
            if S::CENTRED { gap == CENTRE } else { position.mover(step.rolls()[0]) != gap }
        };
        S::STEPS.iter().copied().filter(is_legal)
    }

    #[inline]
    fn apply(&self, &position: &Position, step: S) -> Position {
        let roll = |position: Position, &direction| {
            if position.mover(direction) == position.gap() {
                position
            } else {
                self.roll(position, direction)
            }
        };
        step.rolls().iter().fold(position, roll)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.cubes().all(|(cell, look)| self.fits(look) >> cell.0 & 1 == 1)
    }
}

impl<S: Step> Reversible for Rolling<S> {
    #[inline]
    fn inverse(&self, _: &Position, step: S) -> S {
        step.inverse()
    }
}

/// Every way to set the cubes down so that they meet the goal, whether rolls can reach it or not.
impl<S: Step> ListedGoals for Rolling<S> {
    fn goals(&self) -> impl Iterator<Item = Position> {
        let gap = self.goal.gap();
        let cells = SIZE.cells().filter(move |&cell| cell != gap);
        let next_cell =
            move |taken: &[Look]| taken.len() as u32 + u32::from(taken.len() >= gap.index());
        sequences(CUBES, move |taken| self.candidates(next_cell(taken), taken))
            .map(move |looks| Position::new(cells.clone().zip(looks), gap))
    }
}

impl<S: Step> Fingerprint for Rolling<S> {
    fn fingerprint(&self) -> String {
        format!("harris in steps of {} from {} to {}", S::ROLLS, self.start, self.goal)
    }
}

/// A byte for each cell.
impl<S: Step> Packed for Rolling<S> {
    fn packed_len(&self) -> usize {
        CELLS
    }

    fn pack(&self, position: &Position, bytes: &mut [u8]) {
        for (cell, byte) in SIZE.cells().zip(bytes) {
            *byte = if cell == position.gap() { PACKED_GAP } else { position.look(cell).0 };
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Option<Position> {
        let cells = <[u8; CELLS]>::try_from(bytes)
            .ok()?
            .map(|byte| self.cubes.get(usize::from(byte)).copied());
        let position =
            self.state(&Tray { cells }).filter(|_| cells.iter().flatten().count() == CUBES)?;
        let mut again = [0; CELLS];
        self.pack(&position, &mut again);
        (again == bytes).then_some(position)
    }
}
