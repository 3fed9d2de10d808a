//! A group's generators as a puzzle.

mod blocks;
mod cayley_graph;
mod combinations;
mod moves;
mod notation;
mod orbit;
mod packed;
mod pattern;
mod readings;
mod stickers;
mod tuples;

use std::sync::Arc;

use quarterturn_core::{AnyBlocks, Fingerprint, ListedGoals, Puzzle, Ranked, Reversible};

use self::combinations::Combinations;
use self::moves::Moves;
use self::orbit::{Class, Orbit};
pub use self::pattern::Pattern;
use self::stickers::Layout;
pub use self::stickers::Stickers;
use self::tuples::Tuples;
use crate::budget::Budget;
use crate::group::row::Point;
use crate::point::Points;
use crate::{Group, GroupError, Perm};

/// A puzzle whose moves permute stickers: each named generator, and its inverse with `'` after the
/// name unless that is a move already. A generator that repeats an earlier one is left out. A move
/// is its index in [`move_names`](Self::move_names).
///
/// Its ranks are dense when the stickers all differ, or when they do but for one colour in each
/// orbit. With more identical stickers, every arrangement of each orbit's colours has a rank,
/// reachable or not. Clones share their tables.
///
/// ```
/// use quarterturn::perm::GroupPuzzle;
/// use quarterturn::{Puzzle, Ranked};
///
/// let topspin = GroupPuzzle::new([("S", "(1,2,3,4,5,6)".parse()?), ("F", "(1,4)(2,3)".parse()?)])?;
/// assert_eq!((topspin.move_names(), topspin.rank_count()), (&["S", "S'", "F"].map(String::from)[..], 720));
///
/// let two_colours = topspin.coloured(&[0, 0, 0, 1, 1, 1])?;
/// assert_eq!(two_colours.rank_count(), 20);
/// assert!(two_colours.is_goal(&two_colours.apply(&two_colours.state(&[0, 0, 1, 1, 1, 0])?, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("Cayley graph"))]
pub struct GroupPuzzle {
    group: Group,
    moves: Arc<Moves>,
    /// The colour of each place when it is solved.
    solved: Vec<usize>,
    index: Arc<Index>,
    goal: Stickers,
    /// The puzzle that this one was coloured from.
    source: Option<Arc<GroupPuzzle>>,
    /// Whether its blocks are cosets, and not single states.
    has_cosets: bool,
}

#[derive(Debug)]
struct Index {
    orbits: Vec<Orbit>,
    numbering: Numbering,
    /// `None` if there are too many states to rank.
    rank_count: Option<u64>,
}

#[derive(Debug)]
enum Numbering {
    /// Every tracked class is a single sticker.
    Tuples(Tuples),
    Combinations(Combinations),
}

impl GroupPuzzle {
    /// The puzzle with these moves, in which all stickers differ: the colour of each is its place
    /// when solved, counted from 0.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if the group is too large to hold.
    pub fn new(
        generators: impl IntoIterator<Item = (impl Into<String>, Perm)>,
    ) -> Result<Self, GroupError> {
        let named = generators.into_iter().map(|(name, perm)| (name.into(), perm));
        let (names, perms): (Vec<String>, Vec<_>) = named.unzip();
        Self::from_group(Group::new(perms)?, names)
    }

    /// The puzzle whose moves are the generators of `group`, with these `names`. Those left
    /// without one are called `g1`, `g2` and so on, by their places. It is set up under the group's
    /// [limits](Group::with_limits), as are its coloured forms and its patterns.
    ///
    /// ```
    /// use quarterturn::control::Limits;
    /// use quarterturn::perm::{Group, GroupPuzzle};
    ///
    /// let limits = Limits::new().memory(1 << 20);
    /// let square = GroupPuzzle::from_group(Group::dihedral(4)?.with_limits(limits.clone()), ["turn"])?;
    /// assert_eq!(square.move_names(), ["turn", "turn'", "g2"]);
    /// assert!(GroupPuzzle::from_group(Group::symmetric(500)?.with_limits(limits), ["a", "b"]).is_err());
    /// # Ok::<(), quarterturn::perm::GroupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if the group is too large to hold, or a limit is passed.
    pub fn from_group(
        group: Group,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, GroupError> {
        let mut names = names.into_iter().fuse();
        let names = (1..).map(|place| names.next().map_or_else(|| format!("g{place}"), Into::into));
        let budget = group.budget()?;
        let moves = Moves::new(&group, names, &budget)?;
        let budget = budget.holding(moves.bytes())?;
        Self::assemble((0..group.degree()).collect(), group, Arc::new(moves), &budget)
    }

    /// About how many bytes it takes, with its group. To count them against a search's budget,
    /// [reserve](quarterturn_core::control::Limits::reserve) them.
    pub fn memory(&self) -> u64 {
        let numbering = match &self.index.numbering {
            Numbering::Tuples(tuples) => tuples.bytes(),
            Numbering::Combinations(_) => 0,
        };
        self.group.bytes + self.moves.bytes() + numbering
    }

    /// A puzzle with these moves, on stickers that have these `colours` when solved. Stickers of one colour
    /// are identical. It takes this puzzle's states too, unless it tells apart stickers that are
    /// identical here.
    ///
    /// # Errors
    ///
    /// [`GroupError`] unless there is a colour for each point of the group, or if a limit is
    /// passed.
    #[doc(alias("colored"))]
    pub fn coloured(&self, colours: &[usize]) -> Result<Self, GroupError> {
        self.check_len(colours)?;
        let budget = self.group.budget()?.holding(self.memory() - self.group.bytes)?;
        let (group, moves) = (self.group.clone(), Arc::clone(&self.moves));
        let coloured = Self::assemble(colours.to_vec(), group, moves, &budget)?;
        Ok(Self { source: Some(Arc::new(self.clone())), ..coloured })
    }

    fn check_len(&self, colours: &[usize]) -> Result<(), GroupError> {
        let (needed, degree) = (colours.len(), self.group.degree());
        if needed == degree { Ok(()) } else { Err(GroupError::OutsideDegree { needed, degree }) }
    }

    fn assemble(
        solved: Vec<usize>,
        group: Group,
        moves: Arc<Moves>,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let orbit = |places: Vec<usize>| {
            let places: Vec<_> = places.into_iter().map(|place| place as Point).collect();
            let (colour, mut sorted) =
                (|&place: &Point| solved[usize::from(place)], places.clone());
            sorted.sort_by_key(colour);
            let class =
                |homes: &[Point]| Class { colour: colour(&homes[0]), homes: homes.to_vec() };
            let mut tracked: Vec<_> =
                sorted.chunk_by(|a, b| colour(a) == colour(b)).map(class).collect();
            tracked.sort_by_key(|class| class.homes.len());
            let background = tracked.pop().expect("an orbit has a place").colour;
            Orbit { places, tracked, background }
        };
        let orbits: Vec<_> = group.orbits_zero_based().into_iter().map(orbit).collect();
        let homes: Points = orbits
            .iter()
            .flat_map(|orbit| &orbit.tracked)
            .flat_map(|class| class.homes.clone())
            .collect();
        let (numbering, goal) =
            if homes.len() == orbits.iter().map(|orbit| orbit.tracked.len()).sum() {
                let tracked = orbits.iter().filter(|orbit| !orbit.tracked.is_empty());
                let places: Vec<_> = tracked.flat_map(|orbit| &orbit.places).copied().collect();
                let (tuples, goal) = Tuples::new(&group, &homes, &places, budget)?;
                (Numbering::Tuples(tuples), goal)
            } else {
                (Numbering::Combinations(Combinations::new(&orbits, group.degree())), homes)
            };
        let rank_count = match &numbering {
            Numbering::Tuples(tuples) => tuples.count(),
            Numbering::Combinations(combinations) => combinations.count(),
        };
        let rank_count = Some(rank_count).filter(|&count| count < u64::MAX);
        let is_regular = rank_count.is_some()
            && matches!(&numbering, Numbering::Tuples(tuples) if tuples.is_regular);
        let layout = Layout::of(&orbits, &numbering);
        Ok(Self {
            group,
            moves,
            solved,
            index: Arc::new(Index { orbits, numbering, rank_count }),
            goal: Stickers { points: goal, layout },
            source: None,
            has_cosets: is_regular,
        })
    }

    /// The group of its moves.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The solved state.
    pub fn solved(&self) -> Stickers {
        self.goal.clone()
    }

    /// The name of each move.
    pub fn move_names(&self) -> &[String] {
        &self.moves.names
    }
}

impl Puzzle for GroupPuzzle {
    type State = Stickers;
    type Move = usize;

    #[inline]
    fn moves(&self, stickers: &Stickers) -> impl Iterator<Item = usize> {
        let is_known = self.owns(stickers) || self.adopt(stickers).is_some();
        0..if is_known { self.moves.rows.len() } else { 0 }
    }

    #[inline(always)]
    fn apply(&self, stickers: &Stickers, mv: usize) -> Stickers {
        if !self.owns(stickers) {
            return self.with_adopted(stickers, stickers.clone(), |own| self.apply(own, mv));
        }
        let Some(row) = self.moves.rows.get(mv) else { return stickers.clone() };
        let points = &stickers.points;
        let mut moved = if points.spilled() {
            points.iter().map(|&point| row[usize::from(point)]).collect()
        } else {
            let mut inline = [0; 12];
            inline
                .iter_mut()
                .zip(points)
                .for_each(|(moved, &point)| *moved = row[usize::from(point)]);
            Points::from_buf_and_len(inline, points.len())
        };
        if let Numbering::Combinations(combinations) = &self.index.numbering {
            combinations.sort(&mut moved);
        }
        self.stickers(moved)
    }

    #[inline]
    fn is_goal(&self, stickers: &Stickers) -> bool {
        *stickers == self.goal
            || !self.owns(stickers) && self.with_adopted(stickers, false, |own| *own == self.goal)
    }

    fn own_state(&self, stickers: &Stickers) -> Option<Stickers> {
        self.adopt(stickers)
    }
}

impl Reversible for GroupPuzzle {
    #[inline]
    fn inverse(&self, _: &Stickers, mv: usize) -> usize {
        self.moves.inverses.get(mv).copied().unwrap_or(mv)
    }
}

impl ListedGoals for GroupPuzzle {
    fn goals(&self) -> impl Iterator<Item = Stickers> {
        std::iter::once(self.goal.clone())
    }
}

/// With 2^64 states or more, as Rubik's cube has, a puzzle has no ranks. It can still be searched, and
/// have its first layers counted. [`Group::orbit_of_colouring`] counts the states of any puzzle.
impl Ranked for GroupPuzzle {
    fn rank_count(&self) -> u64 {
        self.index.rank_count.unwrap_or(u64::MAX)
    }

    #[inline(always)]
    fn rank(&self, stickers: &Stickers) -> u64 {
        assert!(self.index.rank_count.is_some(), "{}", GroupError::TooManyToRank);
        if !self.owns(stickers) {
            return self.with_adopted(stickers, u64::MAX, |own| self.rank(own));
        }
        let points = &stickers.points;
        match &self.index.numbering {
            Numbering::Tuples(tuples) => tuples.rank(points),
            Numbering::Combinations(combinations) => combinations.rank(points),
        }
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Stickers {
        self.stickers(match &self.index.numbering {
            Numbering::Tuples(tuples) => tuples.unrank(rank),
            Numbering::Combinations(combinations) => combinations.unrank(&self.index.orbits, rank),
        })
    }

    fn as_blocks(&self) -> Option<AnyBlocks<'_>> {
        self.has_cosets.then(|| AnyBlocks::new(self))
    }
}

impl Fingerprint for GroupPuzzle {
    fn fingerprint(&self) -> String {
        let generators: Vec<_> = self.group.generators().iter().map(ToString::to_string).collect();
        let colours: Vec<_> = self.solved.iter().map(ToString::to_string).collect();
        format!("group puzzle {} on {}", generators.join(" "), colours.join(" "))
    }
}
