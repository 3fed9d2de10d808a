//! A puzzle's group, with its elements as moves.

use std::sync::OnceLock;

use num_integer::Integer;
use quarterturn_core::control::Limits;
use quarterturn_perm::{Group, GroupError, Perm, Words};

use crate::definition::Effect;
use crate::error::of_group;
use crate::goal::set_up;
use crate::moves::Repeat;
use crate::{Alg, InputError, Move, SolveError, Twisty};

/// What a [`Twisty`]'s moves do to its stickers.
///
/// The points are the slots in the order of the definition, each once for every twist that its set's pieces can show.
/// Identical pieces are told apart, so a 4x4x4 has more elements than positions. An orbit of stickers that all look
/// alike stays still. With `Illegal` rules or bandages, it is the group of the sequences that keep the puzzle's shape.
///
/// ```
/// use quarterturn::search::Limits;
/// use quarterturn::twisty::{Definition, Twisty};
///
/// let puzzle = Twisty::builder(&Definition::cube(3)?).moves("R2, U2").build()?;
/// let halves = puzzle.group(&Limits::new())?;
/// assert_eq!(*halves.group().order(), 12u32.into());
///
/// let centre = halves.group().centre()?;
/// let element = halves.element(&"(R2 U2)3".parse()?)?;
/// assert!(centre.contains(&element));
/// assert_eq!(halves.moves(&element)?.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TwistyGroup {
    puzzle: Twisty,
    points: Points,
    group: Group,
    /// The moves of each generator.
    generators: Vec<Vec<Repeat>>,
    /// The limits that it was made under.
    limits: Limits,
    words: OnceLock<Words>,
}

#[derive(Debug)]
struct Points {
    /// The first of each slot, and after the last slot their number.
    firsts: Vec<usize>,
    /// For each slot, whether the moves exchange it only with slots that look the same.
    is_hidden: Vec<bool>,
}

impl Points {
    /// `None` if it exchanges a hidden slot with another.
    fn perm(&self, effect: &Effect) -> Option<Perm> {
        let mut images = Vec::from_iter(0..self.firsts[effect.0.len()]);
        for (slot, arrival) in
            effect.0.iter().enumerate().filter(|&(slot, _)| !self.is_hidden[slot])
        {
            let (source, twists) =
                (usize::from(arrival.source), self.firsts[slot + 1] - self.firsts[slot]);
            for place in 0..twists {
                images[self.firsts[source] + (place + usize::from(arrival.twist)) % twists] =
                    self.firsts[slot] + place;
            }
        }
        Perm::from_images_zero_based(images).ok()
    }
}

impl Twisty {
    /// Its group, which keeps `limits` for its own calls.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, or the group is too large to work with.
    pub fn group(&self, limits: &Limits) -> Result<TwistyGroup, SolveError> {
        let (parts, families, started) =
            (self.parts(), &self.0.moves.families, &limits.clone().started());
        let (model, still) = (self.real_model(started)?, Effect::identity(&parts.sets));
        let mut firsts = vec![0];
        for set in &parts.sets {
            let twists =
                self.goal().of(set).iter().fold(1, |all, piece| piece.twist_count().lcm(&all));
            set.slots.clone().for_each(|slot| firsts.push(firsts[slot] + twists));
        }
        let is_moved = |slot: usize| families.iter().any(|it| it.effect.0[slot] != still.0[slot]);
        let is_hidden =
            (0..still.0.len()).map(|slot| !model.shows(slot) && is_moved(slot)).collect();
        let points = Points { firsts, is_hidden };

        let generators: Vec<Vec<Repeat>> = match parts.has_rules() {
            true => model.reach(started).map_err(of_group)?.loops().collect(),
            false => (0..families.len()).map(|family| vec![Repeat { family, times: 1 }]).collect(),
        };
        let perm = |repeats: &Vec<Repeat>| {
            let then =
                |all: Effect, it: &Repeat| all.then(&families[it.family].effect.power(it.times));
            points
                .perm(&repeats.iter().fold(still.clone(), then))
                .expect("moves keep to their orbits")
        };
        let builder =
            Group::builder(generators.iter().map(perm)).degree(points.firsts[still.0.len()]);
        let group =
            builder.limits(started.clone()).build().map_err(of_group)?.with_limits(limits.clone());
        Ok(TwistyGroup {
            puzzle: self.clone(),
            points,
            group,
            generators,
            limits: limits.clone(),
            words: OnceLock::new(),
        })
    }
}

impl TwistyGroup {
    /// The group itself. Without rules, its generators are the puzzle's turns in order.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// Where `alg` takes each sticker. It may use any of the definition's moves, and so need not be in the group.
    ///
    /// # Errors
    ///
    /// [`InputError`] if a move is unknown or illegal, or exchanges stickers that stay still with others.
    pub fn element(&self, alg: &Alg) -> Result<Perm, InputError> {
        self.puzzle.definition().position_of(alg.clone())?;
        self.points.perm(&self.puzzle.parts().effect_of_alg(alg)?).ok_or_else(|| {
            InputError::Unsupported {
                what: "a move that exchanges pieces that all look alike with others".to_owned(),
                advice: "use the puzzle's own moves",
            }
        })
    }

    /// A few of the puzzle's moves that make `element`. They are not proved to be the fewest.
    ///
    /// # Errors
    ///
    /// As for [`Words::word`].
    pub fn moves(&self, element: &Perm) -> Result<Vec<Move>, GroupError> {
        let mut repeats = Vec::new();
        for letter in self.words()?.word(element)? {
            let own = self.generators[letter.index()].iter().copied();
            match letter.is_inverse() {
                true => repeats.extend(own.rev().map(Repeat::inverse)),
                false => repeats.extend(own),
            }
        }
        let (chosen, limits) = (&self.puzzle.0, &self.limits.clone().started());
        Ok(chosen.moves.joined(
            self.puzzle.parts(),
            chosen.goals.commuting(limits)?,
            repeats,
            &set_up(limits),
        )?)
    }

    /// The words in the generators that [`moves`](Self::moves) spells. Their tables are made once.
    ///
    /// # Errors
    ///
    /// As for [`Group::words`].
    pub fn words(&self) -> Result<&Words, GroupError> {
        if let Some(words) = self.words.get() {
            return Ok(words);
        }
        let words = self.group.words()?;
        Ok(self.words.get_or_init(|| words))
    }
}
