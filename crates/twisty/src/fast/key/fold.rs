//! Letting several symmetries share a lane, which makes rows shorter and keys quicker.
//!
//! If a piece's random byte is the same under every power of one symmetry, then all those powers give
//! the same lane, and one is enough. The price is that positions which differ by moving only *some*
//! pieces to their images share a key too. Few such are positions at all, and a large puzzle can afford
//! those that are.

use std::collections::HashMap;

use crate::model::{Model, Orbit, Point, Symmetries};

/// A perimeter has at most about 2^42 positions, so with 2^52 keys one in a thousand is mistaken.
const ENOUGH_BITS: f64 = 52.0;

pub(super) struct Fold {
    /// Every power of the symmetry, on the points.
    pub(super) powers: Vec<Vec<Point>>,
    /// A symmetry for each lane, and the lane of each symmetry.
    pub(super) leaders: Vec<usize>,
    pub(super) lanes: Vec<usize>,
}

impl Fold {
    /// The fold by the symmetry of the greatest order that leaves at least `fewest` lanes, and enough
    /// different keys.
    pub(super) fn choose(
        model: &Model,
        classes: &[Point],
        symmetries: &Symmetries,
        fewest: usize,
    ) -> Self {
        let order = |symmetry: usize| 1 + powers(symmetries, symmetry).count();
        let is_fit = |&symmetry: &usize| {
            symmetry == 0
                || symmetries.len() / order(symmetry) >= fewest
                    && is_affordable(model, classes, order(symmetry))
        };
        let chosen = (0..symmetries.len()).filter(is_fit).max_by_key(|&symmetry| order(symmetry));
        let chosen = chosen.expect("the identity is fit");

        let (mut leaders, mut lanes) = (Vec::new(), vec![None; symmetries.len()]);
        for leader in 0..symmetries.len() {
            if lanes[leader].is_none() {
                for power in [0].into_iter().chain(powers(symmetries, chosen)) {
                    lanes[symmetries.product(leader, power)] = Some(leaders.len());
                }
                leaders.push(leader);
            }
        }
        let (identity, images) = (&symmetries.renumberings[0], &symmetries.renumberings[chosen]);
        let next = |power: &Vec<Point>| {
            Some(Vec::from_iter(power.iter().map(|&point| images[usize::from(point)])))
                .filter(|next| next != identity)
        };
        // A power that leaves the moves alone may still renumber the points, but seldom for long.
        let powers: Vec<_> = std::iter::successors(Some(identity.clone()), next)
            .take(8 * order(chosen) + 1)
            .collect();
        if powers.len() > 8 * order(chosen) {
            return Self::choose(model, classes, symmetries, usize::MAX);
        }
        Self { powers, leaders, lanes: lanes.into_iter().flatten().collect() }
    }
}

/// The powers of a symmetry, short of the identity.
fn powers(symmetries: &Symmetries, symmetry: usize) -> impl Iterator<Item = usize> {
    let all = std::iter::successors(Some(symmetry), move |&power| {
        Some(symmetries.product(power, symmetry))
    });
    all.take_while(|&power| power != 0)
}

pub(super) fn bits_of_factorial(n: usize) -> f64 {
    (1..=n).map(|factor| (factor as f64).log2()).sum()
}

/// The logarithm of the ways to lay out the pieces of `orbit`, where only `classes` are told apart.
pub(super) fn position_bits(orbit: Orbit, classes: &[Point]) -> f64 {
    let (kinds, twist_bits) = kinds_and_twists(orbit, classes);
    let alike: f64 = kinds.into_values().map(bits_of_factorial).sum();
    bits_of_factorial(orbit.pieces) - alike + twist_bits
}

fn is_affordable(model: &Model, classes: &[Point], order: usize) -> bool {
    let (mut bits, mut lost_bits) = (0.0, 0.0);
    for &orbit in &model.orbits {
        let (kinds, _) = kinds_and_twists(orbit, classes);
        bits += position_bits(orbit, classes);

        // Each piece may go to any image or be inverted. It makes a position if each slot is filled
        // once, and, where pieces all differ, if each piece is there once.
        let pieces = orbit.pieces as f64;
        let luck = bits_of_factorial(orbit.pieces) - pieces * pieces.log2();
        let conditions = if kinds.len() == orbit.pieces { 2.0 } else { 1.0 };
        lost_bits += f64::max(pieces * (conditions * order as f64).log2() + conditions * luck, 0.0);
    }
    lost_bits <= 2.0 || bits - lost_bits >= ENOUGH_BITS
}

/// How many pieces there are of each kind, and the logarithm of the ways to twist them.
fn kinds_and_twists(orbit: Orbit, classes: &[Point]) -> (HashMap<Point, usize>, f64) {
    let (mut kinds, mut twist_bits) = (HashMap::new(), 0.0);
    for head in orbit.heads() {
        let mut round = classes[head..head + orbit.twists].to_vec();
        round.sort_unstable();
        round.dedup();
        *kinds.entry(round[0]).or_default() += 1;
        twist_bits += (round.len() as f64).log2();
    }
    (kinds, twist_bits)
}
