//! Short words that can be inserted anywhere without undoing what later stages have solved.

use std::ops::Range;

use quarterturn_core::control::Stopped;

use super::arrows::Arrows;
use super::board::Board;
use super::index::{Entry, Index, rotations};
use super::turns::{Length, TurnId, Turns, Word};
use crate::budget::Budget;
use crate::group::dice::Dice;
use crate::group::row::Point;

/// The edits of one class move up to this many times as many points as each other.
const CLASS_SPREAD: usize = 4;

/// No more pairs of turns are tried than this.
const MOST_PAIRS: usize = 1 << 17;

/// Edits that move about as many points as each other.
pub(super) struct Class {
    /// Each effect is a stretch of the arrows.
    pub(super) index: Index<Range<u32>>,
    pub(super) arrows: Arrows,
}

impl Class {
    #[inline]
    pub(super) fn arrows_of(&self, entry: &Entry<Range<u32>>) -> &[[Point; 2]] {
        &self.arrows[entry.effect.start as usize..entry.effect.end as usize]
    }

    pub(super) fn bytes(&self) -> u64 {
        self.index.bytes() + size_of_val(&*self.arrows) as u64
    }
}

/// A class in the making.
#[derive(Default)]
struct Unsorted {
    words: Vec<(Word, Range<u32>)>,
    arrows: Arrows,
}

impl Unsorted {
    fn add(&mut self, word: &[TurnId], arrows: impl Iterator<Item = [Point; 2]>) {
        let first = self.arrows.len() as u32;
        self.arrows.extend(arrows);
        self.words.push((word.to_vec(), first..self.arrows.len() as u32));
    }

    /// The arrows are put in the order of the words, since neighbours are tried together.
    fn sorted(self, turns: &Turns) -> Class {
        let (mut index, mut arrows) = (Index::new(turns, self.words), Arrows::new());
        for entry in &mut index.entries {
            let first = arrows.len() as u32;
            arrows.extend(&self.arrows[entry.effect.start as usize..entry.effect.end as usize]);
            entry.effect = first..arrows.len() as u32;
        }
        Class { index, arrows }
    }
}

/// Single turns, pairs, conjugates and commutators, as far as they do nothing to `inner`. A class has about `room`
/// arrows at the most, and no commutator costs more than `dearest`.
pub(super) fn find_edits(
    turns: &Turns,
    [board, inner]: [&Board; 2],
    dearest: Length,
    room: usize,
    budget: &Budget,
) -> Result<Vec<Class>, Stopped> {
    // A power that is only a long run of one step would seldom pay.
    let is_short = |id| turns.repeated(id).is_none_or(|(_, times)| times <= 2);
    let singles = Vec::from_iter(
        turns.ids().filter(|&id| !board.arrows[usize::from(id)].is_empty() && is_short(id)),
    );
    let undoes = |&[a, b]: &[TurnId; 2]| {
        let effect = |id: TurnId| &inner.arrows[usize::from(id)];
        !effect(a).is_empty() && effect(a) == effect(turns[b].inverse)
    };
    let pairs = some_pairs(&singles);
    let halves = halves(turns, board, &singles, &pairs, budget)?;
    let commutators = some_pairs(&Vec::from_iter(&halves))
        .into_iter()
        .filter(|[a, b]| a < b)
        .map(|[a, b]| turns.commutator(a, b));
    let mut words = Vec::from_iter(singles.iter().map(|&id| vec![id]));
    words.extend(pairs.iter().filter(|pair| undoes(pair)).map(|pair| turns.joined([&pair[..]])));
    words.extend(
        pairs.iter().map(|&[a, b]| turns.conjugate(&[a], &[b])).filter(|word| word.len() == 3),
    );
    words.extend(commutators.filter(|word| turns.cost(word) <= dearest));
    words.sort_by_key(|word| turns.cost(word));

    let mut classes = Vec::<Unsorted>::new();
    for word in words {
        budget.spend(board.len())?;
        if !inner.arrows_of(&word).is_empty() {
            continue;
        }
        let arrows = board.arrows_of(&word);
        let Some(class) = arrows.len().checked_ilog(CLASS_SPREAD).map(|class| class as usize)
        else {
            continue;
        };
        classes.resize_with(classes.len().max(class + 1), Unsorted::default);
        if classes[class].arrows.len() < room {
            let backward = Arrows::from_iter(arrows.iter().map(|&[from, to]| [to, from]));
            for (word, arrows) in [(turns.inverse(&word), backward), (word, arrows)] {
                rotations(turns, &word, |moved, word| {
                    classes[class].add(
                        word,
                        arrows.iter().map(|arrow| arrow.map(|point| board.image(moved, point))),
                    );
                });
            }
        }
    }
    Ok(classes
        .into_iter()
        .filter(|class| !class.words.is_empty())
        .map(|class| class.sorted(turns))
        .collect())
}

/// Each two of `items`, or as many as are tried. They are in random order, so that any first few are of all kinds.
fn some_pairs<T: Copy>(items: &[T]) -> Vec<[T; 2]> {
    let (count, mut dice) = (items.len(), Dice::new(1));
    if count.saturating_mul(count) > MOST_PAIRS {
        return (0..MOST_PAIRS).map(|_| [*dice.pick(items), *dice.pick(items)]).collect();
    }
    let mut pairs =
        Vec::from_iter((0..count * count).map(|pair| [items[pair / count], items[pair % count]]));
    dice.shuffle(&mut pairs);
    pairs
}

/// What commutators are made of: turns, and two turns that move less together than apart, as a wide turn and a
/// narrower one do. Inverses are left out, since they would only give rotations.
fn halves(
    turns: &Turns,
    board: &Board,
    singles: &[TurnId],
    pairs: &[[TurnId; 2]],
    budget: &Budget,
) -> Result<Vec<Word>, Stopped> {
    let moved = |id: TurnId| board.arrows[usize::from(id)].len();
    let mut halves = Vec::from_iter(singles.iter().map(|&id| vec![id]));
    for &[a, b] in pairs.iter().filter(|&&[a, b]| a < b && turns.commute(a, b)) {
        budget.spend(board.len())?;
        halves.extend(
            Some(vec![a, b]).filter(|pair| board.arrows_of(pair).len() < moved(a).min(moved(b))),
        );
    }
    halves.retain(|word| word[0] <= turns[word[0]].inverse);
    Ok(halves)
}
