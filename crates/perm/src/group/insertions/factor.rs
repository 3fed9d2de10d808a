//! An orbit that has 3-cycles, and what those cannot change in it.
//!
//! The 3-cycles keep each piece within a *cell*, which is mostly the whole orbit. In a cell they make every even
//! permutation whose twists add up to none. So they can solve it once it has the right pieces, the right sign and
//! the right sum of twists. Those three are shown on a few *summary* points, which the turns move like any others.

use quarterturn_core::control::Stopped;

use super::arrows::arrows;
use super::board::Board;
use super::found::Cycle;
use super::index::{Index, rotations};
use super::orbit::{Orbit, Triple, Twists};
use super::residue::USUAL_GAIN;
use super::setups::{OrbitMoves, Setups};
use super::turns::{Length, TurnId, Turns};
use crate::budget::Budget;
use crate::group::orbits::Parts;
use crate::group::row::{Point, Row};
use crate::{GroupError, Parity, Perm};

/// About this share of a usual 3-cycle's cost is left where it cancels best.
const UNCANCELLED: f64 = 0.5;

/// How much one orbit may hold.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The turns of all its known words.
    pub(super) letters: usize,
    /// The entries of its table of setups.
    pub(super) entries: usize,
}

/// Pieces that 3-cycles take to each other. Within it they are counted from 0.
pub(super) struct Cell {
    /// The orbit's number for each of its points.
    pub(super) points: Vec<Point>,
    /// The colour of each in the goal.
    pub(super) goal: Vec<Point>,
}

pub(super) struct Factor {
    pub(super) orbit: Orbit,
    pub(super) cells: Vec<Cell>,
    /// The words that were found, turned round and backwards too.
    pub(super) known: Index<Triple>,
    pub(super) cheapest: Length,
    pub(super) setups: Setups,
    /// For each turn, the points that it moves, as the inverse moves them.
    pub(super) back_arrows: Vec<Vec<[Point; 2]>>,
    /// About what it adds to a long word to insert a 3-cycle where it cancels best.
    pub(super) price: f64,
}

/// A word that comes of a [`Cycle`].
pub(super) struct Variant<'a> {
    pub(super) word: &'a [TurnId],
    pub(super) triple: Triple,
    /// Whether the cycle's word was inverted, and the turns that were then moved from its front to its end.
    pub(super) is_inverse: bool,
    pub(super) moved: &'a [TurnId],
}

/// Calls `visit` for each rotation of `cycle` and of its inverse.
pub(super) fn variants(
    turns: &Turns,
    moves: &OrbitMoves,
    cycle: &Cycle,
    mut visit: impl FnMut(Variant),
) {
    let [a, b, c] = cycle.triple;
    for (word, triple, is_inverse) in
        [(cycle.word.clone(), [a, b, c], false), (turns.inverse(&cycle.word), [c, b, a], true)]
    {
        let mut triple = triple;
        rotations(turns, &word, |moved, word| {
            triple = moves.after(&moved[moved.len().saturating_sub(1)..], triple);
            visit(Variant { word, triple, is_inverse, moved });
        });
    }
}

impl Factor {
    /// `None` if the `cycles` do not make all the twists of their pieces.
    pub(super) fn new(
        turns: &Turns,
        board: &Board,
        number: usize,
        cycles: &[Cycle],
        room: Room,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (orbit, moves) = (board.orbits[number].clone(), OrbitMoves::new(turns, board, number));
        let Some(cells) = cells(turns, &orbit, &moves, cycles) else { return Ok(None) };

        let (mut words, mut letters) = (Vec::new(), 0);
        for cycle in cycles {
            variants(turns, &moves, cycle, |Variant { word, triple, moved, .. }| {
                // However little room there is, a word and its inverse are needed.
                if letters < room.letters || moved.is_empty() {
                    letters += word.len();
                    words.push((word.to_vec(), triple));
                }
            });
            budget.spend(16 * cycle.word.len())?;
            if letters >= room.letters {
                break;
            }
        }
        let known = Index::new(turns, words);
        let back_arrows =
            turns.ids().map(|id| arrows(&moves.rows[usize::from(turns[id].inverse)])).collect();
        let setups = Setups::new(
            turns,
            moves,
            known.entries.iter().map(|it| (it.effect, it.cost)),
            room.entries,
            budget,
        )?;

        // In a small cell, 3-cycles that reach each point may still not give each twist.
        let (pieces, twists) =
            ((cells[0].len() / orbit.twists.count) as u64, orbit.twists.count as u64);
        let all = cells.len() as u64 * pieces * (pieces - 1) * (pieces - 2) / 3 * twists * twists;
        if setups.count().is_some_and(|count| count as u64 != all) {
            return Ok(None);
        }
        let goal = &board.goal[orbit.points.clone()];
        let cell = |points: Vec<Point>| Cell {
            goal: points.iter().map(|&it| goal[usize::from(it)]).collect(),
            points,
        };
        let cheapest =
            known.entries.iter().map(|it| it.cost.into()).min().expect("there is a cycle");
        let price = UNCANCELLED * setups.mean_cost();
        Ok(Some(Self {
            orbit,
            cells: cells.into_iter().map(cell).collect(),
            known,
            cheapest,
            setups,
            back_arrows,
            price,
        }))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.known.bytes() + 2 * self.setups.bytes()
    }

    /// About what it costs to lower a residue's weight by 1.
    pub(super) fn price_of_weight(&self) -> f32 {
        self.price as f32 / USUAL_GAIN as f32
    }

    pub(super) fn twists(&self) -> &Twists {
        &self.orbit.twists
    }

    /// The colours of `cell`, where the board has these.
    pub(super) fn colours_of(&self, cell: &Cell, colours: &[Point]) -> Vec<Point> {
        cell.points
            .iter()
            .map(|&point| colours[self.orbit.points.start + usize::from(point)])
            .collect()
    }

    /// Each cell has a summary point for each sign and sum of twists.
    pub(super) fn summary_len(&self) -> usize {
        self.cells.len() * 2 * self.twists().count
    }

    /// Where each turn takes the summary points.
    pub(super) fn summary_rows(&self) -> Vec<Vec<usize>> {
        let twists = self.twists();
        let mut places = vec![(0, 0); self.orbit.points.len()];
        for (number, cell) in self.cells.iter().enumerate() {
            (0..=Point::MAX)
                .zip(&cell.points)
                .for_each(|(own, &point)| places[usize::from(point)] = (number, own));
        }
        let of_cell = |row: &Row, cell: &Cell| {
            let heads = cell.points.iter().step_by(twists.count);
            let images =
                Vec::from_iter(heads.map(|&head| places[usize::from(row[usize::from(head)])]));
            let sign = sign(images.iter().map(|&(_, point)| twists.piece(point)));
            let sum =
                images.iter().fold(0, |sum, &(_, point)| twists.sum(sum, twists.twist(point)));
            let first = images[0].0 * 2 * twists.count;
            (0..2 * twists.count)
                .map(move |point| first + (point ^ sign) % 2 + 2 * twists.sum(point / 2, sum))
        };
        let summary = |row: &Row| match row.len() {
            0 => Vec::from_iter(0..self.summary_len()),
            _ => self.cells.iter().flat_map(|cell| of_cell(row, cell)).collect(),
        };
        self.setups.moves.rows.iter().map(summary).collect()
    }

    /// The colours of the summary points, where the board has `colours`.
    pub(super) fn summary(&self, colours: &[Point]) -> Result<Vec<usize>, GroupError> {
        let (twists, mut summary) = (self.twists(), Vec::new());
        // The kind of a piece is its least colour.
        let kinds = |colours: &[Point]| {
            let kind = |piece: &[Point]| *piece.iter().min().expect("a piece has a point");
            let mut kinds = Vec::from_iter(colours.chunks(twists.count).map(kind).zip(0..));
            kinds.sort_unstable();
            kinds.into_iter().unzip::<_, _, Vec<Point>, Vec<usize>>()
        };
        let contents = Vec::from_iter(self.cells.iter().map(|cell| kinds(&cell.goal).0));
        for cell in &self.cells {
            let colours = self.colours_of(cell, colours);
            let (kinds, order) = kinds(&colours);
            let content =
                contents.iter().position(|it| *it == kinds).ok_or(GroupError::Unreachable)?;
            // Two pieces that look alike hide the sign, and one that looks the same when twisted hides that twist.
            let (has_twins, sign) =
                (kinds.windows(2).any(|pair| pair[0] == pair[1]), sign(order.iter().copied()));
            let (mut sum, mut hidden) = (0, vec![0]);
            for (&kind, piece) in kinds.iter().zip(order) {
                let piece = &colours[usize::from(twists.head(piece))..][..twists.count];
                sum = twists.sum(
                    sum,
                    piece.iter().position(|&it| it == kind).expect("it has its least colour"),
                );
                let own = (0..twists.count).filter(|&by| piece[by] == piece[0]);
                hidden =
                    own.flat_map(|by| hidden.iter().map(move |&it| twists.sum(it, by))).collect();
                hidden.sort_unstable();
                hidden.dedup();
            }
            for point in 0..2 * twists.count {
                let sign = if has_twins { 0 } else { (point ^ sign) % 2 };
                let twist = hidden
                    .iter()
                    .map(|&by| twists.sum(twists.difference(point / 2, sum), by))
                    .min();
                summary.push(
                    2 * (content * twists.count + twist.expect("no twist is always hidden")) + sign,
                );
            }
        }
        Ok(summary)
    }
}

/// 1 for an odd permutation, and 0 for an even one.
fn sign(images: impl Iterator<Item = usize>) -> usize {
    usize::from(Perm::from_sound_images(images.map(|image| image as u32)).parity() == Parity::Odd)
}

/// The points of each cell in order, unless a cell has only some points of a piece.
fn cells(
    turns: &Turns,
    orbit: &Orbit,
    moves: &OrbitMoves,
    cycles: &[Cycle],
) -> Option<Vec<Vec<Point>>> {
    // Atkinson's algorithm, for the finest partition that the turns keep and in which each cycle is in one part.
    let mut parts = Parts::new(orbit.points.len());
    let mut pairs = Vec::from_iter(orbit.twists.moved_by(cycles[0].triple));
    pairs.extend(cycles.iter().flat_map(|&Cycle { triple: [a, b, c], .. }| [[a, b], [b, c]]));
    while let Some(pair) = pairs.pop() {
        if parts.merge(pair[0].into(), pair[1].into()) {
            pairs.extend(
                turns.generators.iter().map(|&id| pair.map(|point| moves.image(id, point))),
            );
        }
    }
    let has_whole_pieces = (0..orbit.twists.count).all(|point| parts.name(point) == 0);
    let cells = parts
        .into_lists()
        .into_iter()
        .map(|cell| cell.into_iter().map(|point| point as Point).collect());
    has_whole_pieces.then(|| cells.collect())
}
