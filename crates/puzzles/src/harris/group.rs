//! The group that the operators generate, on the 48 faces as [`Word::permutation`] numbers them.
//!
//! ```
//! use quarterturn::harris::group;
//! use quarterturn::search::Limits;
//!
//! assert_eq!(*group::of_operators().order(), 8_668_430_991_360u64.into());
//! assert_eq!(group::cycle_index().cycle_types().len(), 336);
//! assert_eq!(group::witnesses(&Limits::new())?[&30].order()?, 30);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::{BTreeMap, HashMap};

use quarterturn_perm::{BigUint, CycleIndex, Group, GroupError, Perm};
use quarterturn_search::{Limits, Monitor, Stopped, Task};

use super::geometry::{PAINT_ORDER, STANDARD, poses, to_centre};
use super::word::ORDER;
use super::{Letter, Macro, Operator, Tray, Word};
use crate::cube::Rotation;
use crate::grid::{Cell, Direction};

const SMALL: &str = "a tray's group is within every limit";
const UNLIMITED: &str = "the default limits have no end in time";

fn permutation(letters: impl IntoIterator<Item = impl Into<Letter>>) -> Perm {
    Word::from_iter(letters).permutation().expect("operators and macros bring the gap back")
}

/// The group of the operators. Its generators are `a` to `h`.
pub fn of_operators() -> Group {
    Group::new(Operator::ALL.map(|operator| permutation([operator]))).expect(SMALL)
}

impl Tray {
    /// The [`permutation`](Self::permutation)s of the solved tray of its size, after any rolls that bring the gap back.
    ///
    /// ```
    /// use quarterturn::harris::Tray;
    /// use quarterturn::search::Limits;
    ///
    /// let tray = Tray::solved_of_size("3x2".parse()?)?;
    /// let element = tray.group().sylow_subgroup(5)?.generators()[0].clone();
    /// let rolls = tray.rolls(&element, &Limits::new())?;
    /// assert_eq!(tray.after(&rolls)?.permutation(), Some(element));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn group(&self) -> Group {
        let solved = Self::numbered(self.size());
        let generator =
            |rolls: Vec<Direction>| solved.after(&rolls).ok().and_then(|tray| tray.permutation());
        let generators =
            solved.rounds().map(|rolls| generator(rolls).expect("the gap stays in the tray"));
        Group::new(Vec::from_iter(generators)).expect(SMALL)
    }

    /// Some rolls that make an `element` of its [`group`](Self::group). They are not the fewest.
    ///
    /// # Errors
    ///
    /// [`GroupError`] if it is not in the group, or a limit is passed.
    pub fn rolls(&self, element: &Perm, limits: &Limits) -> Result<Vec<Direction>, GroupError> {
        let (rounds, mut rolls) =
            (Vec::from_iter(Self::numbered(self.size()).rounds()), Vec::<Direction>::new());
        for letter in
            self.group().with_limits(limits.clone()).words()?.without_chain().word(element)?
        {
            let round = &rounds[letter.index()];
            for roll in if letter.is_inverse() { undone(round).collect() } else { round.clone() } {
                if rolls.pop_if(|last| *last == roll.opposite()).is_none() {
                    rolls.push(roll);
                }
            }
        }
        Ok(rolls)
    }

    /// For each square of four cells, the rolls that take the gap to its first cell, round it and back.
    fn rounds(self) -> impl Iterator<Item = Vec<Direction>> {
        let (size, home) = (self.size(), self.gap());
        let is_first = move |&cell: &Cell| {
            [Direction::Left, Direction::Up].iter().all(|&it| size.mover(cell, it).is_some())
        };
        size.cells().filter(is_first).map(move |first| {
            let (mut gap, mut there) = (home, Vec::new());
            let nearer = |gap: Cell| {
                let mut rolls = Direction::ALL
                    .into_iter()
                    .filter_map(|roll| Some((roll, size.mover(gap, roll)?)));
                rolls.find(|&(_, next)| size.distance(next, first) < size.distance(gap, first))
            };
            while let Some((roll, next)) = nearer(gap) {
                there.push(roll);
                gap = next;
            }
            let round = [Direction::Left, Direction::Up, Direction::Right, Direction::Down];
            there.iter().copied().chain(round).chain(undone(&there)).collect()
        })
    }
}

fn undone(rolls: &[Direction]) -> impl Iterator<Item = Direction> {
    rolls.iter().rev().map(|roll| roll.opposite())
}

/// The group of `F` and `T`, which has the operators and the turns of the tray.
pub fn with_turn() -> Group {
    Group::new([Macro::F, Macro::T].map(|name| permutation([name]))).expect(SMALL)
}

/// The counts of the operators' group by cycle type and by order.
///
/// They are those of A4 wr A8, with A4 acting on a cube's six faces. Each call proves that the two
/// groups are the same, once each cube's faces are named as they would be in the centre.
pub fn cycle_index() -> CycleIndex {
    let on_faces = |rotation: Rotation| {
        let place = |source| PAINT_ORDER.iter().position(|&face| rotation.source(face) == source);
        PAINT_ORDER.into_iter().filter_map(place).collect::<Vec<_>>()
    };
    let perm = |images| Perm::from_images_zero_based(images).expect("rotations permute faces");
    let cube = Group::new(poses().map(on_faces).map(perm)).expect(SMALL);
    let wreath = Group::alternating(8).and_then(|top| cube.wreath_product(&top)).expect(SMALL);
    let solved = Tray::solved();
    let renamed = (0..).zip(solved.cubes()).flat_map(|(slot, (cell, _))| {
        on_faces(to_centre(STANDARD, cell)).into_iter().map(move |face| 6 * slot + face)
    });
    let (renaming, group) = (perm(renamed.collect()), of_operators());
    let is_inside = group.generators().iter().all(|g| wreath.contains(&g.conjugate(&renaming)));
    assert!(is_inside && group.order() == wreath.order(), "the operators generate A4 wr A8");
    wreath.cycle_index().expect(SMALL)
}

/// Words in operators of one length that [`Word::simplified`] leaves as they are.
type Layer = Vec<(Word, Perm)>;

/// Those that are one operator longer.
fn lengthened(layer: &Layer, monitor: &Monitor) -> Result<Layer, Stopped> {
    let operators =
        Operator::ALL.map(|operator| (Word::from_iter([operator]), permutation([operator])));
    let mut longer = Layer::new();
    for (word, perm) in layer {
        monitor.charge(0)?;
        let words = operators.iter().map(|(letter, step)| (word * letter, step));
        let reduced = words.filter(|(word, _)| is_reduced(word));
        longer.extend(reduced.map(|(word, step)| (word, perm * step)));
    }
    Ok(longer)
}

fn is_reduced(word: &Word) -> bool {
    word.simplified() == *word
}

/// A short word in operators for each order that an element has. That for order 1 is not empty. They
/// take a fifth of a second.
///
/// # Errors
///
/// [`Stopped`] if the time of `limits` runs out, or the work is cancelled.
pub fn witnesses(limits: &Limits) -> Result<BTreeMap<u32, Word>, Stopped> {
    let monitor = Monitor::new(limits, Task::Group);
    monitor.charge(0)?;
    let orders = cycle_index().element_orders().len();
    let mut witnesses =
        BTreeMap::from_iter(identities(&monitor)?.into_iter().take(1).map(|w| (1, w)));
    let mut layer = vec![Default::default()];
    while witnesses.len() < orders {
        layer = lengthened(&layer, &monitor)?;
        for (word, perm) in &layer {
            monitor.charge(0)?;
            let order: u32 = perm.order().try_into().expect("an order on 48 points is small");
            for times in (1..order).filter(|times| order.is_multiple_of(*times)) {
                let length = times as usize * word.letters().len();
                let is_no_worse = |known: &Word| known.letters().len() <= length;
                if !witnesses.get(&(order / times)).is_some_and(is_no_worse) {
                    witnesses.insert(
                        order / times,
                        word.letters().iter().copied().cycle().take(length).collect(),
                    );
                }
            }
        }
    }
    Ok(witnesses)
}

/// The relations that the paper uses, as words that equal the identity: the least such power of
/// `a`, `c`, `e` and `g`, and the commutator of each two that commute.
pub fn relations() -> Vec<Word> {
    let generators: Vec<_> =
        Operator::ALL.into_iter().step_by(2).map(|o| Word::from_iter([o])).collect();
    let power = |word: &Word| {
        vec![word.letters()[0]; word.order().expect("an operator brings the gap back") as usize]
            .into_iter()
            .collect()
    };
    let commutators = generators.iter().enumerate().flat_map(|(number, b)| {
        generators[..number].iter().map(move |a| &(a * b) * &(b * a).inverse())
    });
    generators.iter().map(power).chain(commutators.filter(|word| word.order() == Ok(1))).collect()
}

/// The paper's bound on each layer from 0: the words of that length that the [`relations`] leave.
///
/// ```
/// let bound = quarterturn::harris::group::word_counts().nth(6);
/// assert_eq!(bound, Some(55_352u32.into()));
/// ```
pub fn word_counts() -> impl Iterator<Item = BigUint> {
    // A word is a run from each of the two diagonals in turn, and a run is two powers.
    let lengths = || (0..ORDER).map(|power| power.min(ORDER - power));
    let runs: Vec<_> = lengths().flat_map(|a| lengths().map(move |c| a + c)).skip(1).collect();
    let mut from_one_diagonal = vec![BigUint::from(1u32)];
    std::iter::once(1u32.into()).chain(std::iter::repeat_with(move || {
        let rests = runs.iter().filter_map(|&run| from_one_diagonal.len().checked_sub(run));
        let count: BigUint = rests.map(|rest| &from_one_diagonal[rest]).sum();
        from_one_diagonal.push(count.clone());
        count * 2u32
    }))
}

/// All the shortest words in operators that equal the identity although the [`relations`] do not
/// shorten them.
///
/// ```
/// let identities = quarterturn::harris::group::shortest_identities();
/// assert!(identities.contains(&"agchbgdh".parse()?));
/// # Ok::<(), quarterturn::harris::TrayError>(())
/// ```
pub fn shortest_identities() -> Vec<Word> {
    identities(&Monitor::new(&Limits::new(), Task::Group)).expect(UNLIMITED)
}

/// Meets in the middle: such a word is a first half, and a second half that undoes it.
fn identities(monitor: &Monitor) -> Result<Vec<Word>, Stopped> {
    let (mut halves, mut words): (Vec<Layer>, _) = (vec![vec![Default::default()]], Vec::new());
    for length in 1usize.. {
        if halves.len() == length.div_ceil(2) {
            halves.push(lengthened(&halves[halves.len() - 1], monitor)?);
        }
        let mut ends = HashMap::<_, Vec<_>>::new();
        for (word, perm) in &halves[length / 2] {
            monitor.charge(0)?;
            ends.entry(perm.inverse()).or_default().push(word);
        }
        for (start, perm) in &halves[length.div_ceil(2)] {
            monitor.charge(0)?;
            words.extend(
                ends.get(perm).into_iter().flatten().map(|&end| start * end).filter(is_reduced),
            );
        }
        if !words.is_empty() {
            break;
        }
    }
    Ok(words)
}
