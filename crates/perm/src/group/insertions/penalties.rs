//! About what it will cost to solve a piece, by its colour and by where a word leaves it.

use super::board::Board;
use super::factor::Factor;
use crate::group::row::Point;

/// A 3-cycle solves about this many pieces, which share its price.
const PIECES_PER_CYCLE: f64 = 2.7;

/// Where 3-cycles differ much in cost, a piece costs this share of the cheapest, and this share of what it takes
/// more to bring it home. Setups cancel less than the words between them do.
const SHARE_OF_CYCLE: f64 = 0.22;
const SHARE_OF_SETUP: f64 = 0.45;

/// They differ much if the mean is this many times the cheapest.
const UNEVEN: f64 = 1.4;

/// The penalty of a usual point. Whole numbers add up more quickly.
pub(super) const USUAL: i32 = 64;

/// A point's penalty is the entry at its colour's row plus its place's column.
pub(super) struct Penalties {
    entries: Vec<u16>,
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<Point>,
    /// What a penalty of 1 stands for in turns, and the mean of what a piece costs.
    pub(super) scale: f32,
    pub(super) piece_cost: f64,
}

impl Penalties {
    /// It has about `room` entries at the most.
    pub(super) fn new(board: &Board, factors: &[Factor], room: usize) -> Self {
        let piece_cost = |factor: &Factor| factor.price / PIECES_PER_CYCLE;
        let point_cost = |factor: &Factor| piece_cost(factor) / factor.twists().count as f64;
        let mean = |cost: &dyn Fn(&Factor) -> f64| {
            factors.iter().map(cost).sum::<f64>() / factors.len() as f64
        };
        let scale = mean(&point_cost) / f64::from(USUAL);
        // The points of other orbits have the first entry, which is 0.
        let (mut entries, mut rows, mut columns) =
            (vec![0], vec![0; board.len()], vec![0; board.len()]);
        for factor in factors {
            let (points, first) = (factor.orbit.points.clone(), entries.len());
            let (len, goal) = (points.len(), &board.goal[points.clone()]);
            let own = |colour: Point| usize::from(colour) - points.start;
            let penalty = |piece_cost: f64| {
                (piece_cost / factor.twists().count as f64 / scale).round() as u16
            };
            let is_uneven = factor.setups.mean_cost() >= UNEVEN * factor.cheapest as f64;
            if is_uneven && len <= room / factors.len() / len {
                entries.resize(first + len * len, u16::MAX);
                for (home, &colour) in (0..=Point::MAX).zip(goal) {
                    rows[usize::from(colour)] = (first + own(colour) * len) as u32;
                    for (place, entry) in
                        (0..=Point::MAX).zip(&mut entries[first + own(colour) * len..][..len])
                    {
                        // No one 3-cycle twists a piece where it is.
                        let setup = factor
                            .setups
                            .least_cost([place, home])
                            .map_or(factor.cheapest, |it| it - factor.cheapest);
                        let cost =
                            SHARE_OF_CYCLE * factor.cheapest as f64 + SHARE_OF_SETUP * setup as f64;
                        *entry = if place == home { 0 } else { penalty(cost).min(*entry) };
                    }
                }
                (0..=Point::MAX)
                    .zip(&mut columns[points])
                    .for_each(|(place, column)| *column = place);
            } else {
                // All that counts is whether the colour is right. So the rows can overlap, round one entry of 0.
                entries.resize(first + 2 * len, penalty(piece_cost(factor)));
                entries[first + len] = 0;
                for (point, &colour) in points.clone().zip(goal) {
                    (rows[usize::from(colour)], columns[point]) =
                        ((first + len - own(colour)) as u32, own(colour) as Point);
                }
            }
        }
        Self { entries, rows, columns, scale: scale as f32, piece_cost: mean(&piece_cost) }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + size_of_val(&*self.rows) + size_of_val(&*self.columns))
            as u64
    }

    #[inline]
    pub(super) fn of(&self, row: u32, column: Point) -> u16 {
        self.entries[row as usize + usize::from(column)]
    }
}
