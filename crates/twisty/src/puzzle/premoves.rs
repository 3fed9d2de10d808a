//! What fewest-moves solvers do to a scramble: put moves before it, and invert it.

use crate::definition::Effect;
use crate::goal::Centres;
use crate::scramble::Form;
use crate::{Alg, Definition, InputError, Scramble};

impl Scramble {
    /// The scramble that has `premoves` made before it. Whatever solves that, with the premoves after it, solves
    /// this one. They are named as the puzzle is held after the scramble.
    ///
    /// ```
    /// use quarterturn::twisty::{Alg, Definition, Scramble};
    ///
    /// let (cube, scramble) = (Definition::cube(3)?, Scramble::from("R U".parse::<Alg>()?));
    /// let after_f = scramble.with_premoves(&cube, &"F".parse()?)?;
    /// assert_eq!(after_f.inverted(&cube)?.moves().unwrap().to_string(), "U' R' F'");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`inverted`](Self::inverted).
    pub fn with_premoves(
        self,
        definition: &Definition,
        premoves: &Alg,
    ) -> Result<Self, InputError> {
        let before = definition.position_of(premoves)?;
        let form = match &self.upright(definition)? {
            Form::Moves(alg) => Form::Moves(Alg([&premoves.0[..], &alg.0].concat())),
            _ => Form::Position(self.effect(definition)?.applied_to(&before)),
        };
        Ok(Self { form, ..self })
    }

    /// The inverse of the scramble, on which fewest-moves solvers look for a step too. Its solution, undone,
    /// is [premoves](Self::with_premoves) for this one.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, or it is a position that does not show which piece has
    /// gone where, since some are identical.
    pub fn inverted(self, definition: &Definition) -> Result<Self, InputError> {
        let parts = &*definition.0;
        let form = match &self.upright(definition)? {
            Form::Moves(alg) => Form::Moves(definition.inverse(alg)),
            _ => Form::Position(self.effect(definition)?.inverse().applied_to(&parts.solved)),
        };
        if parts.position_of(&form).is_err() {
            let what =
                "the inverse of a scramble, where it is illegal on the solved puzzle,".to_owned();
            return Err(
                self.locate(InputError::Unsupported { what, advice: "solve the scramble itself" })
            );
        }
        Ok(Self { form, ..self })
    }

    /// What any moves that make its position do, as far as that can be seen.
    fn effect(&self, definition: &Definition) -> Result<Effect, InputError> {
        let (parts, position) =
            (&*definition.0, definition.0.position_of(&self.upright(definition)?)?);
        let is_telling = |set: &crate::Set| {
            let pieces = position.of(set);
            let labels: std::collections::HashSet<_> =
                pieces.iter().map(|piece| piece.label).collect();
            labels.len() == pieces.len()
                && pieces.iter().all(|piece| piece.modulus == pieces[0].modulus)
        };
        if !parts.sets.iter().all(is_telling) {
            let what = "the inverse or premoves of a position that has identical pieces".to_owned();
            return Err(
                self.locate(InputError::Unsupported { what, advice: "give the scramble as moves" })
            );
        }
        Ok(Effect::between(&parts.sets, &parts.solved, &position))
    }

    /// Its form with the centres at home, so that moves before it are named as the puzzle is held after it.
    fn upright(&self, definition: &Definition) -> Result<Form, InputError> {
        let (parts, position) = (&*definition.0, definition.position_of(self)?);
        Ok(match (&self.form, Centres::of(parts).hold(&position)) {
            (form, None) => form.clone(),
            (Form::Moves(alg), Some(hold)) => {
                Form::Moves(Alg([&hold.undone.0[..], &alg.0].concat()))
            }
            (_, Some(hold)) => Form::Position(hold.recolouring.applied_to(parts, &position)),
        })
    }
}
