//! Which tables a solver uses.

use quarterturn_core::Cost;

use crate::Position;

/// When a [`Solver`](super::Solver) builds its tables.
///
/// ```
/// use quarterturn::twisty::{Definition, Solver, Tables, Twisty};
///
/// let pocket = Twisty::builder(&Definition::cube(2)?).moves("U R").build()?;
/// assert!(Solver::new(&pocket).tables(Tables::Large).plan()?.radius() >= 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Tables {
    /// As the searches turn out to need them, so that an easy position waits for none.
    #[default]
    Auto,
    /// At once, and the strongest that fit the memory budget. That can take minutes, and is worth a
    /// [`TableCache`](quarterturn_search::TableCache) with a folder.
    Large,
    /// At once, and just these, as far as they fit the memory budget.
    Planned(Plan),
}

/// The tables that a [`Solver`](super::Solver) has. Change it and hand it back as [`Tables::Planned`] to
/// choose them yourself. No plan changes an answer.
///
/// ```
/// use quarterturn::twisty::{Definition, Solver, Tables, Twisty};
///
/// let cube = Twisty::new(&Definition::cube(3)?)?;
/// let plan = Solver::new(&cube).plan()?;
/// assert!(plan.symmetry_count() == 48 && plan.has_inverses());
///
/// let plain = plan.with_radius(4).without_symmetries();
/// let followed = Solver::new(&cube).tables(Tables::Planned(plain)).plan()?;
/// assert_eq!((followed.radius(), followed.symmetry_count()), (4, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Plan {
    pub(super) radius: Cost,
    pub(super) symmetry_count: usize,
    pub(super) has_inverses: bool,
    pub(super) learnt_length: u32,
    pub(super) patterns: Vec<Position>,
    pub(super) memory: u64,
}

impl Plan {
    /// Its perimeter knows every position within this many moves of the goal.
    pub fn radius(&self) -> Cost {
        self.radius
    }

    /// The perimeter stores a position once for its images under this many symmetries.
    pub fn symmetry_count(&self) -> usize {
        self.symmetry_count
    }

    /// Whether it stores a position and its inverse once, which needs pieces that all differ.
    pub fn has_inverses(&self) -> bool {
        self.has_inverses
    }

    /// The length of the sequences from which it has learnt what to skip, or 0.
    pub fn learnt_length(&self) -> u32 {
        self.learnt_length
    }

    /// The goals, each with some pieces made alike, whose distances it looks up.
    pub fn patterns(&self) -> &[Position] {
        &self.patterns
    }

    /// The bytes of the tables, when the solver gave this plan.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Sets the radius.
    pub fn with_radius(self, radius: Cost) -> Self {
        Self { radius, ..self }
    }

    /// Stores symmetric positions apart.
    pub fn without_symmetries(self) -> Self {
        Self { symmetry_count: 1, ..self }
    }

    /// Stores a position and its inverse apart.
    pub fn without_inverses(self) -> Self {
        Self { has_inverses: false, ..self }
    }

    /// Sets the length of the sequences to learn from. Up to 3, nothing is learnt.
    pub fn with_learnt_length(self, learnt_length: u32) -> Self {
        Self { learnt_length, ..self }
    }

    /// Sets the patterns, of which the four largest that fit are used. Each is like the goal, but with
    /// one label for the pieces that it forgets, and a count of 1 for the twists that it forgets.
    pub fn with_patterns(self, patterns: impl IntoIterator<Item = Position>) -> Self {
        Self { patterns: patterns.into_iter().collect(), ..self }
    }
}
