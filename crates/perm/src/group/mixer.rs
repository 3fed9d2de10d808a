//! Random elements of a group that has no chain, by product replacement (Celler and others, 1995).

use super::dice::Dice;
use super::row::{self, Row};

/// With fewer slots the elements take long to become random.
const FEWEST_SLOTS: usize = 5;

/// Its slots always generate the group, and soon hold elements that are close to uniform.
pub(super) struct Mixer {
    slots: Vec<Row>,
    /// The product of all that the slots have held.
    walk: Row,
    pub(super) dice: Dice,
}

impl Mixer {
    /// There must be a generator.
    pub(super) fn new(mut generators: Vec<Row>, dice: Dice) -> Self {
        for place in 0..FEWEST_SLOTS.saturating_sub(generators.len()) {
            generators.push(generators[place].clone());
        }
        Self { walk: row::identity(generators[0].len()), slots: generators, dice }
    }

    /// How many elements to throw away before they can be taken to be random.
    pub(super) fn warming_steps(&self) -> usize {
        8 * self.slots.len()
    }

    pub(super) fn next(&mut self) -> &Row {
        let changed = self.dice.below(self.slots.len());
        replace(&mut self.slots, changed, &mut self.dice);
        row::multiply(&mut self.walk, &self.slots[changed]);
        &self.walk
    }
}

/// Multiplies one of two or more `slots` by another, which keeps the group that they generate.
pub(super) fn replace(slots: &mut [Row], changed: usize, dice: &mut Dice) {
    let other = (changed + 1 + dice.below(slots.len() - 1)) % slots.len();
    let [slot, by] = slots.get_disjoint_mut([changed, other]).expect("they differ");
    row::multiply(slot, by);
}
