//! Taking one tile across the board while others stay where they are.

use quarterturn_search::{Monitor, Stopped};

use super::window::arrange;
use crate::grid::{Cell, Direction};
use crate::sliding::{Board, Tile};

/// A board, and the moves that have been made on it.
pub(super) struct Mover<'a> {
    pub(super) board: Board,
    /// By tile.
    cells: Vec<Cell>,
    pub(super) locked: Vec<bool>,
    /// For each cell that the current detour has met, the move that takes the blank there.
    arrivals: Vec<Option<Direction>>,
    pub(super) moves: Vec<Direction>,
    monitor: &'a Monitor,
    uncharged: u64,
    charged: u64,
}

impl<'a> Mover<'a> {
    pub(super) fn new(board: &Board, monitor: &'a Monitor) -> Self {
        let len = board.tiles.len();
        Self {
            board: board.clone(),
            cells: board.cells_by_tile(),
            locked: vec![false; len],
            arrivals: vec![None; len],
            moves: Vec::new(),
            monitor,
            uncharged: 0,
            charged: 0,
        }
    }

    pub(super) fn cell_of(&self, tile: Tile) -> Cell {
        self.cells[tile.number()]
    }

    /// Makes a legal move. One that undoes the last is not recorded, and neither is that one.
    pub(super) fn make(&mut self, way: Direction) {
        let blank = self.board.blank;
        let mover = self.board.size.mover(blank, way).unwrap_or(blank);
        self.cells.swap(Tile::BLANK.number(), self.board.tiles[mover.index()].number());
        self.board.slide_from(mover);
        if self.moves.pop_if(|last| *last == way.opposite()).is_none() {
            self.moves.push(way);
        }
        self.uncharged += 1;
    }

    /// Takes `tile` towards `target`, through cells that are not locked, until it is in one of
    /// `enough`.
    pub(super) fn bring(
        &mut self,
        tile: Tile,
        target: Cell,
        enough: &[Cell],
    ) -> Result<(), Stopped> {
        let mut was_vertical = true;
        while !enough.contains(&self.cell_of(tile)) {
            // A step after a turn takes three moves, and one straight on takes five.
            let cell = self.cell_of(tile);
            let steps = self.steps_towards(cell, target);
            let (way, next) = steps
                .min_by_key(|(way, _)| way.is_vertical() == was_vertical)
                .expect("locked cells lie behind the target");
            self.bring_blank(next, &[next], &[tile]);
            self.make(way);
            was_vertical = way.is_vertical();
        }
        self.charged += self.uncharged;
        self.monitor.afford(2 * self.charged)?;
        self.monitor.charge(std::mem::take(&mut self.uncharged))
    }

    /// Takes the blank towards `target`, round `spared` tiles, until it is in one of `enough`.
    pub(super) fn bring_blank(&mut self, target: Cell, enough: &[Cell], spared: &[Tile]) {
        spared.iter().for_each(|tile| self.locked[self.cells[tile.number()].index()] = true);
        while !enough.contains(&self.board.blank) {
            let step = self.steps_towards(self.board.blank, target).next();
            match step {
                Some((way, _)) => self.make(way.opposite()),
                None => self.detour(enough),
            }
        }
        spared.iter().for_each(|tile| self.locked[self.cells[tile.number()].index()] = false);
    }

    /// Takes each tile to its cell by moves within `window`, where the tiles and the blank are.
    pub(super) fn arrange(&mut self, window: &[Cell], wishes: &[(Tile, Cell)]) {
        let trips: Vec<_> = wishes.iter().map(|&(tile, home)| [self.cell_of(tile), home]).collect();
        for way in arrange(self.board.size, window, self.board.blank, &trips) {
            self.make(way);
        }
    }

    fn steps_towards(&self, from: Cell, to: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let size = self.board.size;
        let step = move |way| Some((way, size.neighbour(from, way)?));
        size.ways(from, to).filter_map(step).filter(|(_, next)| !self.locked[next.index()])
    }

    /// Takes the blank to one of `targets` by breadth-first search. It is only ever blocked by a
    /// tile beside them, so few cells are met.
    fn detour(&mut self, targets: &[Cell]) {
        let (size, start) = (self.board.size, self.board.blank);
        let (mut met, mut next) = (Vec::with_capacity(32), 0);
        met.push(start);
        while !targets.contains(&met[next]) {
            for way in Direction::ALL {
                let is_new = |cell: &Cell| {
                    *cell != start
                        && !self.locked[cell.index()]
                        && self.arrivals[cell.index()].is_none()
                };
                if let Some(cell) = size.mover(met[next], way).filter(is_new) {
                    self.arrivals[cell.index()] = Some(way);
                    met.push(cell);
                }
            }
            next += 1;
        }
        let arrival = |cell: Cell| Some((cell, self.arrivals[cell.index()]?));
        let before = |&(cell, way): &(Cell, Direction)| arrival(size.neighbour(cell, way)?);
        let path: Vec<_> = std::iter::successors(arrival(met[next]), before).collect();
        met.iter().for_each(|cell| self.arrivals[cell.index()] = None);
        path.iter().rev().for_each(|&(_, way)| self.make(way));
    }
}
