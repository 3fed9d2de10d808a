//! What some moves do, by the names of the pieces.

use std::fmt;

use num_integer::Integer;
use quarterturn_perm::BigUint;

use crate::definition::{Effect, Parts};
use crate::{InputError, Piece, Position, Scramble, Twisty};

/// Where some moves take the pieces.
///
/// It prints each cycle in brackets: a piece, the slot that it goes to, the slot that the piece from there
/// goes to, and so on. A piece that goes once round may come back twisted. That is `+` after the cycle for
/// one twist, which on a built-in puzzle is clockwise, `-` for one the other way, and such as `+2` for more.
/// A cycle of identical or ignored pieces changes nothing that can be seen, and is left out.
///
/// ```
/// use quarterturn::twisty::{Alg, Definition, Twisty};
///
/// let cycles = Twisty::new(&Definition::cube(3)?)?.cycles("[R U R', D]".parse::<Alg>()?)?;
/// assert_eq!((cycles.to_string(), cycles.order()), ("(UFR DFR DFL)".to_owned(), &3u32.into()));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycles {
    written: Vec<String>,
    order: BigUint,
}

impl Cycles {
    /// How many times the moves must be made for the puzzle to look as it did at first.
    pub fn order(&self) -> &BigUint {
        &self.order
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.written.is_empty() {
            f.write_str("()")
        } else {
            f.write_str(&self.written.join(" "))
        }
    }
}

/// One cycle of slots.
struct Cycle {
    slots: Vec<usize>,
    /// The twist that a piece has gained on coming to each of them from the first, and then on coming back.
    twists: Vec<usize>,
}

impl Cycle {
    /// `back` is the inverse of the effect, whose sources are where the pieces go.
    fn from(first: usize, effect: &Effect, back: &Effect) -> Self {
        let (mut slots, mut twists) = (vec![first], vec![0]);
        loop {
            let next = usize::from(back.0[slots[slots.len() - 1]].source);
            twists.push(twists[twists.len() - 1] + usize::from(effect.0[next].twist));
            if next == first {
                return Self { slots, twists };
            }
            slots.push(next);
        }
    }

    fn gained(&self) -> usize {
        self.twists[self.slots.len()]
    }

    /// The fewest steps along it after which its pieces look as they do when `solved`.
    fn period(&self, parts: &Parts, solved: &Position) -> usize {
        let (length, twists) = (self.slots.len(), parts.set_of(self.slots[0]).twist_count());
        // The piece that is so many steps on, as it lay in the first slot.
        let seen = |steps: usize| -> Piece {
            let gained = self.twists[steps % length] + steps / length * self.gained();
            solved.0[self.slots[steps % length]].twisted(twists - gained % twists)
        };
        let whole = length * twists;
        let is_period =
            |&by: &usize| whole % by == 0 && (0..length).all(|it| seen(it) == seen(it + by));
        (1..=whole).find(is_period).expect("so many steps bring every piece back")
    }

    fn written(&self, parts: &Parts, solved: &Position) -> String {
        let twists =
            self.slots.iter().map(|&slot| solved.0[slot].twist_count()).fold(1, usize::max);
        let mark = match self.gained() % twists {
            0 => String::new(),
            1 => "+".to_owned(),
            twist if twist + 1 == twists => "-".to_owned(),
            twist => format!("+{twist}"),
        };
        format!(
            "({}){mark}",
            Vec::from_iter(self.slots.iter().map(|&it| parts.name_of(it))).join(" ")
        )
    }
}

impl Twisty {
    /// What the moves of `scramble` do to the solved puzzle, as far as its goal can tell. For a position it is what some moves that
    /// make it would do.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, or a position has other pieces.
    pub fn cycles(&self, scramble: impl Into<Scramble>) -> Result<Cycles, InputError> {
        let (parts, scramble) = (self.parts(), scramble.into());
        let solved = self.0.labels.origin()?;
        let position = self.definition().position_of(&scramble)?;
        let effect = match scramble.moves() {
            Some(alg) => parts.effect_of_alg(alg)?,
            None => Effect::between(&parts.sets, solved, &self.0.labels.apply(parts, &position)?),
        };
        let (back, mut is_seen) = (effect.inverse(), vec![false; effect.0.len()]);
        let mut cycles = Cycles { written: Vec::new(), order: 1u32.into() };
        for first in 0..is_seen.len() {
            if !is_seen[first] {
                let cycle = Cycle::from(first, &effect, &back);
                cycle.slots.iter().for_each(|&slot| is_seen[slot] = true);
                let period = cycle.period(parts, solved);
                cycles.written.extend((period > 1).then(|| cycle.written(parts, solved)));
                cycles.order = cycles.order.lcm(&period.into());
            }
        }
        Ok(cycles)
    }
}
