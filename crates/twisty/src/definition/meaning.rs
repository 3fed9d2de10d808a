//! What an algorithm does in one definition, and whether it is legal.

use super::{Effect, Parts, Position, Power, Role};
use crate::alg::Term;
use crate::error::clipped;
use crate::{Alg, InputError};

/// One call may move this many pieces, which takes about a second.
const MAX_WORK: usize = 1 << 29;

/// What is left of the work that one call may do.
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(MAX_WORK)
    }

    /// Pays for raising an effect on `slots` slots to `exponent`, and using it.
    pub(super) fn pay(&mut self, slots: usize, exponent: i64) -> Result<(), InputError> {
        let products = 2 * exponent.unsigned_abs().max(1).ilog2() as usize + 2;
        let over = InputError::OverLimit {
            what: "the number of pieces that a sequence moves",
            limit: MAX_WORK as u64,
        };
        self.0 = self.0.checked_sub(products * slots.max(32)).ok_or(over)?;
        Ok(())
    }
}

impl Parts {
    pub(crate) fn effect_of(&self, Power { turn, exponent }: Power) -> Effect {
        self.turns[turn].effect.power(exponent)
    }

    /// What all of `alg` does, legal or not.
    pub(crate) fn effect_of_alg(&self, alg: &Alg) -> Result<Effect, InputError> {
        self.effect(alg, &mut Allowance::new())
    }

    pub(super) fn effect(
        &self,
        alg: &Alg,
        allowance: &mut Allowance,
    ) -> Result<Effect, InputError> {
        let (mut all, slots) = (Effect::identity(&self.sets), self.solved.0.len());
        for step in &alg.0 {
            match step {
                Term::Word { text, line } => {
                    for power in self.powers(text).map_err(|error| error.at(*line))? {
                        allowance.pay(slots, power.exponent).map_err(|error| error.at(*line))?;
                        all = all.then(&self.effect_of(power));
                    }
                }
                Term::Power(inner, exponent) => {
                    allowance.pay(slots, *exponent)?;
                    all = all.then(&self.effect(inner, allowance)?.power(*exponent));
                }
                Term::Commutator(a, b) | Term::Conjugate(a, b) => {
                    allowance.pay(4 * slots, 1)?;
                    let (a, b) = (self.effect(a, allowance)?, self.effect(b, allowance)?);
                    all = all.then(&a).then(&b).then(&a.inverse());
                    if matches!(step, Term::Commutator(..)) {
                        all = all.then(&b.inverse());
                    }
                }
            }
        }
        Ok(all)
    }

    pub(crate) fn apply(&self, position: &Position, alg: &Alg) -> Result<Position, InputError> {
        let whole = self.effect_of_alg(alg)?;
        if self.has_rules() {
            self.play(alg, false, &mut position.clone(), &mut Allowance::new())?;
        }
        Ok(whole.applied_to(position))
    }

    /// Makes the moves of `alg` one at a time, or undoes them, and checks each position on the way.
    fn play(
        &self,
        alg: &Alg,
        is_undone: bool,
        position: &mut Position,
        allowance: &mut Allowance,
    ) -> Result<(), InputError> {
        allowance.pay(0, 1)?;
        for step in in_order(&alg.0, is_undone) {
            let parts = match step {
                Term::Word { text, line } => {
                    for product in in_order(&self.moves_in(text)?, is_undone) {
                        let undone =
                            |&power: &Power| if is_undone { power.inverse() } else { power };
                        let powers = Vec::from_iter(product.iter().map(undone));
                        self.play_move(text, &powers, position, allowance)
                            .map_err(|e| e.at(*line))?;
                    }
                    continue;
                }
                Term::Power(inner, exponent) => vec![(inner, *exponent)],
                Term::Commutator(a, b) => vec![(a, 1), (b, 1), (a, -1), (b, -1)],
                Term::Conjugate(a, b) => vec![(a, 1), (b, 1), (a, -1)],
            };
            for &(part, exponent) in in_order(&parts, is_undone) {
                for _ in 0..exponent.abs() {
                    self.play(part, is_undone != (exponent < 0), position, allowance)?;
                }
            }
        }
        Ok(())
    }

    /// Makes the one move that `powers` are together, which is written in `word`.
    fn play_move(
        &self,
        word: &str,
        powers: &[Power],
        position: &mut Position,
        allowance: &mut Allowance,
    ) -> Result<(), InputError> {
        let mut effect = Effect::identity(&self.sets);
        let joined: usize = self.bandages.iter().map(Vec::len).sum();
        for &power in powers {
            allowance.pay(position.0.len() + joined, power.exponent)?;
            effect = effect.then(&self.effect_of(power));
        }
        // A power is blocked where its turn is, even if it would bring the joined pieces back.
        let is_turned = |slot: usize| match powers {
            &[power] => self.is_turned(power.turn, slot),
            _ => {
                self.takes_hold(&effect, slot)
                    || powers.iter().all(|power| self.turns[power.turn].role == Role::Rotation)
            }
        };
        let name = || match powers {
            &[power] => self.spell(power),
            _ => clipped(word),
        };
        if self.parts_a_bandage(position, is_turned) {
            return Err(InputError::BlockedMove(name()));
        }
        *position = effect.applied_to(position);
        if self.is_legal(position) { Ok(()) } else { Err(InputError::IllegalMove(name())) }
    }
}

fn in_order<T>(items: &[T], is_reversed: bool) -> impl Iterator<Item = &T> {
    (0..items.len())
        .map(move |place| &items[if is_reversed { items.len() - 1 - place } else { place }])
}
