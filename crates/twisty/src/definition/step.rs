//! Named goals, such as the cross.

use super::builder::check_name;
use super::{Definition, Parts};
use crate::InputError;
use crate::error::check_limit;

const MAX_STEPS: usize = 1024;

/// A goal that has a name in its [`Definition`], such as `cross` or `oll`.
/// [`TwistyBuilder::step`](crate::TwistyBuilder::step) chooses one.
///
/// A step that says nothing has the whole puzzle as its goal. Pieces are listed by their
/// [names](Definition::piece_names), and moves as for [`TwistyBuilder::moves`](crate::TwistyBuilder::moves).
///
/// ```
/// use quarterturn::search::Limits;
/// use quarterturn::twisty::{Definition, Step, Twisty};
///
/// let blocks = Step::new().solve("DL FL BL DFL DBL  DR FR BR DFR DBR");
/// let cmll = Step::new().solve("DL FL BL DR FR BR CORNER").after("blocks").free("U");
/// let cube = Definition::cube(3)?.with_step("blocks", blocks)?.with_step("cmll", cmll)?;
/// assert_eq!(Twisty::builder(&cube).step("cmll").build()?.cases(&Limits::new())?.len(), 43);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Step {
    pub(crate) solve: Option<String>,
    pub(crate) mix: Option<String>,
    pub(crate) subgroup: Option<String>,
    pub(crate) after: Option<String>,
    pub(crate) free: Option<String>,
    pub(crate) neutral: Option<String>,
}

impl Step {
    /// The step that solves everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the pieces that must be solved. The rest are ignored, unless they are [mixed](Self::mix).
    pub fn solve(self, pieces: impl Into<String>) -> Self {
        Self { solve: Some(pieces.into()), ..self }
    }

    /// Lets each piece end in any place, and at any twist, to which these moves could bring it by itself.
    /// So `U` asks for the top face and all below it, and `U D R L F2 B2` for oriented edges.
    pub fn mix(self, moves: impl Into<String>) -> Self {
        Self { mix: Some(moves.into()), ..self }
    }

    /// Asks for a position that these moves solve, as [`TwistyBuilder::subgroup`](crate::TwistyBuilder::subgroup)
    /// does. It is stricter than [`mix`](Self::mix) where the moves tie pieces together, as half turns do.
    pub fn subgroup(self, moves: impl Into<String>) -> Self {
        Self { subgroup: Some(moves.into()), ..self }
    }

    /// Sets the step that is done in all of this one's [cases](crate::Twisty::cases) and scrambles.
    pub fn after(self, step: impl Into<String>) -> Self {
        Self { after: Some(step.into()), ..self }
    }

    /// Sets the moves that cost nothing before and after it, and so make no new case.
    pub fn free(self, moves: impl Into<String>) -> Self {
        Self { free: Some(moves.into()), ..self }
    }

    /// Lets a solver take the nearest of the goals that these rotations make of it. With `y`, a pair in any of
    /// the four slots will do.
    pub fn neutral(self, rotations: impl Into<String>) -> Self {
        Self { neutral: Some(rotations.into()), ..self }
    }

    /// Each setting, after the word that a file has for it.
    pub(crate) fn settings(&mut self) -> [(&'static str, &mut Option<String>); 6] {
        let Self { solve, mix, subgroup, after, free, neutral } = self;
        [
            ("Solve", solve),
            ("Mix", mix),
            ("Subgroup", subgroup),
            ("After", after),
            ("Free", free),
            ("Neutral", neutral),
        ]
    }

    /// Sets what a file calls `key`.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        let setting = self.settings().into_iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        let expected = "Solve, Mix, Subgroup, After, Free or Neutral";
        let (key, place) = setting.ok_or_else(|| InputError::unexpected(expected, key))?;
        match place.replace(value.trim().to_owned()) {
            Some(_) => Err(InputError::Repeated(format!("`{key}`"))),
            None => Ok(()),
        }
    }
}

/// `First_Block` is `first-block`.
fn plain(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', '_', ' '], "")
}

impl Parts {
    pub(crate) fn step(&self, name: &str) -> Result<&Step, InputError> {
        let step = self.steps.iter().find(|(own, _)| plain(own) == plain(name));
        let unknown = || InputError::unknown("step", name, self.steps.keys().map(String::as_str));
        step.map(|(_, step)| step).ok_or_else(unknown)
    }

    pub(super) fn check_step(&self, step: &Step) -> Result<(), InputError> {
        let Step { solve, mix, subgroup, after, free, neutral } = step;
        if subgroup.is_some() && (solve.is_some() || mix.is_some() || free.is_some()) {
            return Err(InputError::Unsupported {
                what: "a step that has a subgroup, and also pieces or free moves,".to_owned(),
                advice: "mix by the subgroup's moves instead",
            });
        }
        solve.iter().try_for_each(|list| self.slots_named(list).map(drop))?;
        after.iter().try_for_each(|name| self.step(name).map(drop))?;
        let mut lists = [mix, subgroup, free, neutral].into_iter().flatten();
        lists.try_for_each(|list| self.effects_listed(list).map(drop))
    }

    pub(crate) fn add_step(&mut self, name: &str, step: Step) -> Result<(), InputError> {
        check_name(name)?;
        check_limit("the number of steps", self.steps.len() + 1, MAX_STEPS)?;
        self.check_step(&step)?;
        if self.step(name).is_ok() {
            return Err(InputError::Repeated(format!("the step {name}")));
        }
        self.steps.insert(name.to_owned(), step);
        self.has_own_names = true;
        Ok(())
    }
}

impl Definition {
    /// The names of its [`Step`]s.
    pub fn step_names(&self) -> impl Iterator<Item = &str> {
        self.0.steps.keys().map(String::as_str)
    }

    /// The same puzzle, with one more [`Step`].
    ///
    /// # Errors
    ///
    /// [`InputError`] if the name is taken or is not one word, or the step speaks of a piece, a move or
    /// a step that the definition does not have.
    pub fn with_step(self, name: &str, step: Step) -> Result<Self, InputError> {
        self.changed(|parts| parts.add_step(name, step))
    }
}
