//! The puzzle of bringing a few cubes to the goal, where only their rolls count.

use std::sync::{Mutex, PoisonError};

use quarterturn_core::{BlockPuzzle, BlockShape, Fingerprint, Link};
use quarterturn_search::Encoding;

use super::demand::Demand;
use crate::backtrack::sequences;
use crate::cube::Rotation;
use crate::grid::{Cell, Direction, Size};
use crate::harris::geometry::{MAX_CELLS, twist};
use crate::placement::Placements;

/// The most cubes in a pattern.
pub(super) const MAX_CUBES: usize = 5;

/// Stands for a roll that cannot be made.
const BLOCKED: u16 = u16::MAX;

/// The different twists, and the number among them of that of each roll from each cell.
fn twists(size: Size) -> (Vec<Rotation>, [[usize; 4]; MAX_CELLS]) {
    let (mut twists, mut numbers) = (Vec::new(), [[0; 4]; MAX_CELLS]);
    for (cell, direction) in size.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
        if size.neighbour(cell, direction).is_some() {
            let twist = twist(size, cell, direction);
            let number = twists.iter().position(|&known| known == twist).unwrap_or(twists.len());
            twists.extend((number == twists.len()).then_some(twist));
            numbers[cell.index()][direction as usize] = number;
        }
    }
    (twists, numbers)
}

/// The placements of some number of cubes, numbered as blocks, with every roll between them.
#[derive(Debug)]
struct Geometry {
    placements: Placements,
    /// The block after each roll, at `4 * (block * cubes + cube) + direction`.
    rolls: Vec<u16>,
    cells: Vec<[u8; MAX_CUBES]>,
    twists: Vec<Rotation>,
    twist_numbers: [[usize; 4]; MAX_CELLS],
}

impl Geometry {
    /// There are few trays and few cubes, so each is kept for as long as the program runs.
    fn of(size: Size, cubes: usize) -> &'static Self {
        static ALL: Mutex<Vec<&Geometry>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |g: &&Self| (g.placements.size(), g.placements.piece_count()) == (size, cubes);
        all.iter().copied().find(is_it).unwrap_or_else(|| {
            all.push(Box::leak(Box::new(Self::new(size, cubes))));
            all[all.len() - 1]
        })
    }

    fn new(size: Size, cubes: usize) -> Self {
        let (placements, (twists, twist_numbers)) = (Placements::new(size, cubes), twists(size));
        let (mut all_rolls, mut all_cells) = (Vec::new(), Vec::new());
        for placement in (0..placements.count()).map(|rank| placements.unrank(rank)) {
            let layout = placement.layout();
            let (mut rolls, mut cells) = ([BLOCKED; 4 * MAX_CUBES], [0; MAX_CUBES]);
            for (cube, cell) in placement.pieces() {
                cells[cube] = cell.0 as u8;
                for (direction, slide) in
                    placements.slides(layout).filter(|(_, slide)| slide.from == cell)
                {
                    rolls[4 * cube + direction as usize] =
                        placements.rank(placements.slide(placement, slide)) as u16;
                }
            }
            all_rolls.extend(&rolls[..4 * cubes]);
            all_cells.push(cells);
        }
        Self { placements, rolls: all_rolls, cells: all_cells, twists, twist_numbers }
    }
}

/// The cubes' placement, and their classes of pose as the digits of an index. It is packed because a search copies 25 of them for each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(2))]
pub(super) struct Arrangement {
    pub(super) block: u16,
    pub(super) index: u32,
}

/// A roll of one of a pattern's cubes.
pub(super) type Roll = (usize, Direction);

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    geometry: &'static Geometry,
    /// The geometry's, one step nearer for the search.
    rolls: &'static [u16],
    demands: Vec<Demand>,
    gap: Cell,
    /// What each cube's class is multiplied by in an index.
    strides: Vec<usize>,
    block_len: usize,
}

impl Pattern {
    /// The cubes must meet `demands`, with the gap able to reach `gap`.
    pub(super) fn new(size: Size, demands: Vec<Demand>, gap: Cell) -> Self {
        let stride = |cube: usize| demands[..cube].iter().map(Demand::class_count).product();
        let (strides, block_len) =
            ((0..demands.len()).map(stride).collect(), stride(demands.len()));
        let geometry = Geometry::of(size, demands.len());
        Self { geometry, rolls: &geometry.rolls, demands, gap, strides, block_len }
    }

    /// One bit is enough if every roll changes the distance, as it does when each cube has an even
    /// or an odd way to go.
    pub(super) fn encoding(&self) -> Encoding {
        if self.demands.iter().all(|demand| demand.fixes_colour(self.size())) {
            Encoding::OneBit
        } else {
            Encoding::ModThree
        }
    }

    pub(super) fn size(&self) -> Size {
        self.geometry.placements.size()
    }

    pub(super) fn stride(&self, cube: usize) -> usize {
        self.strides[cube]
    }

    pub(super) fn block(&self, cells: &[Cell], gap: Cell) -> u16 {
        let placements = &self.geometry.placements;
        placements.rank(placements.place(cells, gap)) as u16
    }

    #[inline(always)]
    pub(super) fn block_after(&self, block: u16, (cube, direction): Roll) -> u16 {
        self.rolls[4 * (usize::from(block) * self.demands.len() + cube) + direction as usize]
    }

    #[inline(always)]
    fn legal_rolls(&self, block: u16) -> impl Iterator<Item = Roll> {
        let rolls = (0..4 * self.demands.len()).map(|roll| (roll / 4, Direction::ALL[roll % 4]));
        rolls.filter(move |&roll| self.block_after(block, roll) != BLOCKED)
    }

    #[inline(always)]
    fn link(&self, block: u16, roll @ (cube, direction): Roll) -> Link {
        let cell = self.geometry.cells[usize::from(block)][cube];
        let twist = self.geometry.twist_numbers[usize::from(cell)][direction as usize];
        Link::new(self.block_after(block, roll).into(), twist * self.demands.len() + cube)
    }

    fn class(&self, cube: usize, index: usize) -> usize {
        (index as u32 / self.strides[cube] as u32 % self.demands[cube].class_count() as u32)
            as usize
    }

    fn fits(&self, cube: usize, class: usize, cell: Cell) -> bool {
        self.demands[cube].fits[class] >> cell.0 & 1 == 1
    }

    /// The classes in which `cube` meets the goal in `cell`.
    fn fitting(&self, cube: usize, cell: Cell) -> impl Iterator<Item = usize> {
        (0..self.demands[cube].class_count()).filter(move |&class| self.fits(cube, class, cell))
    }
}

/// A roll twists one digit of the index, and two rolls in three twist it by nothing.
impl BlockPuzzle for Pattern {
    type Position = Arrangement;
    type Step = Roll;

    #[inline(always)]
    fn shape(&self) -> BlockShape {
        let shuffles = self.geometry.twists.len() * self.demands.len();
        BlockShape::new(self.geometry.cells.len() as u64, self.block_len, shuffles)
    }

    #[inline(always)]
    fn split(&self, arrangement: &Arrangement) -> (u64, usize) {
        (arrangement.block.into(), arrangement.index as usize)
    }

    fn join(&self, block: u64, index: usize) -> Arrangement {
        Arrangement { block: block as u16, index: index as u32 }
    }

    #[inline(always)]
    fn exits(&self, block: u64) -> impl Iterator<Item = (Roll, Link)> {
        self.legal_rolls(block as u16).map(move |roll| (roll, self.link(block as u16, roll)))
    }

    fn shuffled(&self, shuffle: usize, index: usize) -> usize {
        let (twist, cube) =
            (self.geometry.twists[shuffle / self.demands.len()], shuffle % self.demands.len());
        let (class, stride) = (self.class(cube, index), self.strides[cube]);
        index - class * stride + self.demands[cube].twisted(class, twist) * stride
    }

    fn undoing(&self, _: &Arrangement, (cube, direction): Roll) -> Roll {
        (cube, direction.opposite())
    }

    fn solved(&self) -> impl Iterator<Item = Arrangement> {
        let free_cells = |taken: &[Cell]| {
            let is_free = |cell: &Cell| {
                !taken.contains(cell) && self.fitting(taken.len(), *cell).next().is_some()
            };
            self.size().cells().filter(is_free).collect()
        };
        sequences(self.demands.len(), free_cells).flat_map(move |cells| {
            let indices = cells.iter().enumerate().fold(vec![0], |indices, (cube, &cell)| {
                let with =
                    |class| indices.iter().map(move |index| index + class * self.strides[cube]);
                self.fitting(cube, cell).flat_map(with).collect()
            });
            let block = self.block(&cells, self.gap);
            indices.into_iter().map(move |index| Arrangement { block, index: index as u32 })
        })
    }

    fn is_solved(&self, &Arrangement { block, index }: &Arrangement) -> bool {
        let cells = self.geometry.cells[usize::from(block)].map(|cell| Cell(cell.into()));
        let cells = &cells[..self.demands.len()];
        let fits = |(cube, &cell)| self.fits(cube, self.class(cube, index as usize), cell);
        cells.iter().enumerate().all(fits) && self.block(cells, self.gap) == block
    }

    fn after(&self, arrangement: &Arrangement, roll: Roll) -> Arrangement {
        let link = self.link(arrangement.block, roll);
        self.join(link.target(), self.shuffled(link.shuffle(), arrangement.index as usize))
    }
}

impl Fingerprint for Pattern {
    fn fingerprint(&self) -> String {
        let demands: Vec<_> = self.demands.iter().map(Demand::describe).collect();
        let (size, gap, demands) = (self.size(), self.gap.0, demands.join(" "));
        format!("harris pattern on {size} with the gap in {gap} and demands {demands}")
    }
}
