//! Something to solve.

use crate::{Alg, InputError, Pieces, Position, TurnMetric};

/// Moves or a position to be solved, as [`Definition::read_scrambles`](crate::Definition::read_scrambles)
/// gives them. An [`Alg`], a [`Position`], [`Pieces`] or a list of labels converts to one. The last two
/// have an entry for every slot, set after set.
///
/// ```
/// use quarterturn::twisty::Definition;
///
/// let read = Definition::cube(3)?.read_scrambles("ScrambleAlg sexy\n R U R' U'\nEnd");
/// let scramble = read[0].clone()?;
/// assert_eq!((scramble.name(), scramble.moves().unwrap().to_string()), (Some("sexy"), "R U R' U'".into()));
/// # Ok::<(), quarterturn::twisty::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scramble {
    pub(crate) name: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) form: Form,
    pub(crate) settings: Settings,
    pub(crate) goal: Option<Position>,
}

/// What the commands of a ksolve file have asked for so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) metric: Option<TurnMetric>,
    pub(crate) max_length: Option<usize>,
    pub(crate) slack: usize,
}

/// How a scramble is written.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Moves(Alg),
    Position(Position),
    Pieces(Pieces),
}

impl Scramble {
    pub(crate) fn new(form: Form) -> Self {
        Self { name: None, line: None, form, settings: Settings::default(), goal: None }
    }

    /// What its file called it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its moves, if it was given as moves.
    pub fn moves(&self) -> Option<&Alg> {
        match &self.form {
            Form::Moves(alg) => Some(alg),
            Form::Position(_) | Form::Pieces(_) => None,
        }
    }

    /// Its position, if it was given as one.
    pub fn position(&self) -> Option<&Position> {
        match &self.form {
            Form::Moves(_) | Form::Pieces(_) => None,
            Form::Position(position) => Some(position),
        }
    }

    /// The metric that its file asks for, with `QTM`, `HTM` or `STM`.
    ///
    /// ```
    /// use quarterturn::twisty::{Definition, TurnMetric};
    ///
    /// let read = Definition::cube(3)?.read_scrambles("QTM\nMaxDepth 9\nR2 U");
    /// let scramble = read[0].clone()?;
    /// assert_eq!((scramble.metric(), scramble.max_length()), (Some(TurnMetric::Quarter), Some(9)));
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn metric(&self) -> Option<TurnMetric> {
        self.settings.metric
    }

    /// The most moves that its file allows a solution, with `MaxDepth`.
    pub fn max_length(&self) -> Option<usize> {
        self.settings.max_length
    }

    /// How many moves past the optimum its file wants solutions listed, with `Slack`.
    pub fn slack(&self) -> usize {
        self.settings.slack
    }

    /// The goal that it is to be solved to, if `?` marks pieces or twists in it that do not matter. Its
    /// position then has this goal's labels.
    pub fn goal(&self) -> Option<&Position> {
        self.goal.as_ref()
    }

    /// `error`, with the line on which the scramble began.
    pub(crate) fn locate(&self, error: InputError) -> InputError {
        match self.line {
            Some(line) => error.at(line),
            None => error,
        }
    }
}

impl From<Alg> for Scramble {
    fn from(alg: Alg) -> Self {
        Self::new(Form::Moves(alg))
    }
}

impl From<Position> for Scramble {
    fn from(position: Position) -> Self {
        Self::new(Form::Position(position))
    }
}

impl From<Pieces> for Scramble {
    fn from(pieces: Pieces) -> Self {
        Self::new(Form::Pieces(pieces))
    }
}

impl From<Vec<usize>> for Scramble {
    fn from(labels: Vec<usize>) -> Self {
        Pieces::new(labels).into()
    }
}

impl From<&[usize]> for Scramble {
    fn from(labels: &[usize]) -> Self {
        labels.to_vec().into()
    }
}

impl<const N: usize> From<[usize; N]> for Scramble {
    fn from(labels: [usize; N]) -> Self {
        Pieces::new(labels).into()
    }
}

impl From<&Alg> for Scramble {
    fn from(alg: &Alg) -> Self {
        alg.clone().into()
    }
}

impl From<&Position> for Scramble {
    fn from(position: &Position) -> Self {
        position.clone().into()
    }
}

impl From<&Scramble> for Scramble {
    fn from(scramble: &Scramble) -> Self {
        scramble.clone()
    }
}
