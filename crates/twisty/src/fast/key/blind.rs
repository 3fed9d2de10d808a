//! Finding moves that a perimeter's rim can afford to be blind to.
//!
//! The half turns of a cube keep each sticker's slot within a small class. A key that reads only the class of a
//! slot is the same after `R2` as before it, and the same after `R` as after `R'`. It still has 10^13 values,
//! which is far more than a perimeter holds. Tronto's H48 solver for the cube is built on these classes. Here
//! they are found for any puzzle, from the squares or the cubes of its moves.

use std::collections::{HashMap, HashSet};

use super::fold::{bits_of_factorial, position_bits};
use crate::model::{Classes, Colours, Model, Orbit, Point, Shuffle, Symmetries};

/// With fewer different keys than this many bits, a large rim would hold too many of them. The estimate
/// knows no rules of parity, and gives 46 for the cube.
const ENOUGH_BITS: f64 = 44.0;

/// Blind keys take longer, so the moves must be left with at most this many outcomes each.
const MOST_OUTCOMES_PER_MOVE: f64 = 0.6;

/// The class of each slot, for the best blind key of `moves` where only `classes` of colours are told apart.
pub(super) fn slot_classes(
    model: &Model,
    classes: &[Point],
    moves: &[Shuffle],
    symmetries: &Symmetries,
) -> Option<Colours> {
    let outcome_count = |slots: &Colours| {
        let outcomes = moves.iter().map(|mv| outcome(slots, mv));
        outcomes.filter(|outcome| outcome != slots).collect::<HashSet<_>>().len()
    };
    let is_fit = |slots: &Colours| {
        outcome_count(slots) as f64 <= MOST_OUTCOMES_PER_MOVE * moves.len() as f64
            && bits(model, classes, slots) >= ENOUGH_BITS
            && symmetries.renumberings.iter().all(|images| keeps_classes(images, slots))
    };
    let candidates = [2, 3].map(|prime| mixed_by_powers(model, moves, prime));
    candidates.into_iter().filter(is_fit).min_by_key(outcome_count)
}

/// The class of the slot that `mv` takes each point to. Moves that agree in this lead to one key.
pub(super) fn outcome(slots: &[Point], mv: &Shuffle) -> Colours {
    let mut outcome = slots.to_vec();
    mv.sources.iter().zip(slots).for_each(|(&source, &class)| outcome[usize::from(source)] = class);
    outcome
}

/// The classes of the slots that are mixed by making a move `prime` times, where that is not all it can do.
fn mixed_by_powers(model: &Model, moves: &[Shuffle], prime: u32) -> Colours {
    let apart = Vec::from_iter(0..model.len() as Point);
    let has_factor = |mv: &&Shuffle| mv.to_perm().order() % prime == 0u32.into();
    let power = |mv: &Shuffle| (0..prime).fold(apart.clone(), |power, _| mv.applied_to(&power));
    let powers = moves.iter().filter(has_factor).map(power);
    powers.fold(Classes::new(&apart), |classes, power| classes.join(&power)).finish()
}

fn keeps_classes(images: &[Point], slots: &[Point]) -> bool {
    let class_of_image = |point: Point| slots[usize::from(images[usize::from(point)])];
    (0..).zip(slots).all(|(point, &first)| class_of_image(point) == class_of_image(first))
}

/// About the logarithm of the number of different keys. It is too low where pieces look alike.
fn bits(model: &Model, classes: &[Point], slots: &[Point]) -> f64 {
    let of_orbit = |&orbit: &Orbit| {
        // Slots whose pieces can change places are counted together, and some can twist theirs too.
        let (mut counts, mut lost) = (HashMap::<Point, usize>::new(), 0.0);
        for head in orbit.heads() {
            let round = &slots[head..head + orbit.twists];
            *counts.entry(*round.iter().min().expect("a piece has a point")).or_default() += 1;
            lost += (round.iter().filter(|&&class| class == round[0]).count() as f64).log2();
        }
        lost += counts.into_values().map(bits_of_factorial).sum::<f64>();
        (position_bits(orbit, classes) - lost).max(0.0)
    };
    model.orbits.iter().map(of_orbit).sum()
}
