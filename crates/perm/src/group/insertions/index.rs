//! Words, sorted so that those are soon found which cancel where they are inserted.
//!
//! A list has each word with all its rotations. So an insertion that cancels on both sides is also one that cancels
//! a single turn on the right and the rest on the left, and only those are looked for.

use std::ops::Range;

use super::turns::{Length, TurnId, Turns, Word};

/// It stands after the turns of a word that may cancel on the left, which are all but the last.
const END: TurnId = TurnId::MAX;

/// One word, and what it does.
pub(super) struct Entry<Effect> {
    pub(super) effect: Effect,
    pub(super) cost: u32,
    start: u32,
    len: u32,
    last: TurnId,
}

pub(super) struct Index<Effect> {
    /// In the order of the families of their last turns, and then of their other turns.
    pub(super) entries: Vec<Entry<Effect>>,
    letters: Vec<TurnId>,
    /// For each turn, the entries whose last is of its family.
    by_last: Vec<Range<u32>>,
}

/// Some entries that begin by undoing the same turns.
pub(super) struct Match {
    pub(super) entries: Range<usize>,
    /// The turn on the right.
    next: TurnId,
    /// What those turns save.
    saved: Length,
    /// The place of the entries' next turn, and a turn of its family that it meets on the left.
    partly: Option<(usize, TurnId)>,
}

impl Match {
    /// The most that any of its entries saves.
    pub(super) fn best_saving(&self, turns: &Turns) -> Length {
        self.saved
            + turns.there_and_back(self.next)
            + self.partly.map_or(0, |(_, met)| turns.there_and_back(met))
    }
}

impl<Effect> Index<Effect> {
    /// A word that is there twice is kept once.
    pub(super) fn new(turns: &Turns, mut words: Vec<(Word, Effect)>) -> Self {
        fn key<'a>(
            turns: &Turns,
            word: &'a [TurnId],
        ) -> (TurnId, impl Iterator<Item = TurnId> + 'a) {
            let (&last, body) = word.split_last().expect("a word that does something has a turn");
            (turns[last].family.start, body.iter().copied().chain([END, last]))
        }
        words.sort_by(|(a, _), (b, _)| {
            let (a, b) = (key(turns, a), key(turns, b));
            a.0.cmp(&b.0).then_with(|| a.1.cmp(b.1))
        });
        words.dedup_by(|a, b| a.0 == b.0);
        let mut letters = Vec::with_capacity(words.iter().map(|(word, _)| word.len()).sum());
        let entry = |(word, effect): (Word, Effect)| {
            let (start, cost) =
                (letters.len() as u32, turns.cost(&word).try_into().unwrap_or(u32::MAX));
            letters.extend(&word);
            Entry { effect, cost, start, len: word.len() as u32, last: word[word.len() - 1] }
        };
        let entries = Vec::from_iter(words.into_iter().map(entry));
        let before = |id: TurnId| entries.partition_point(|entry| entry.last < id) as u32;
        let by_last = turns
            .ids()
            .map(|id| before(turns[id].family.start)..before(turns[id].family.end))
            .collect();
        Self { entries, letters, by_last }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + size_of_val(&*self.letters) + size_of_val(&*self.by_last))
            as u64
    }

    pub(super) fn word(&self, entry: &Entry<Effect>) -> &[TurnId] {
        &self.letters[entry.start as usize..][..entry.len as usize]
    }

    /// Whether any word can cancel with `next` on its right.
    #[inline]
    pub(super) fn meets(&self, next: TurnId) -> bool {
        !self.by_last[usize::from(next)].is_empty()
    }

    #[inline]
    fn letter(&self, entry: &Entry<Effect>, place: usize) -> TurnId {
        if place + 1 < entry.len as usize {
            self.letters[entry.start as usize + place]
        } else {
            END
        }
    }

    /// What an entry of `found` adds to the word's cost, at the most.
    #[inline]
    pub(super) fn added(&self, turns: &Turns, found: &Match, entry: &Entry<Effect>) -> Length {
        let on_left =
            found.partly.map_or(0, |(place, met)| turns.saving(met, self.letter(entry, place)));
        Length::from(entry.cost) - found.saved - on_left - turns.saving(entry.last, found.next)
    }

    /// Lists the entries that cancel between the turns `before` and `next`. Those that cancel most come first,
    /// and again among those that cancel less.
    #[inline]
    pub(super) fn find(
        &self,
        turns: &Turns,
        before: &[TurnId],
        next: TurnId,
        found: &mut Vec<Match>,
    ) {
        found.clear();
        let Range { start, end } = self.by_last[usize::from(next)];
        if start < end {
            let all = Match { entries: start as usize..end as usize, next, saved: 0, partly: None };
            self.find_longer(turns, &all, 0, before, u128::MAX, found);
            found.push(all);
        }
    }

    /// The first `place` turns of the entries of `known` have cancelled. A turn of `before` can reach their next
    /// only if its bit is in `free`, since it must get past those that were passed over.
    fn find_longer(
        &self,
        turns: &Turns,
        known: &Match,
        place: usize,
        mut before: &[TurnId],
        mut free: u128,
        found: &mut Vec<Match>,
    ) {
        let entries = &self.entries[known.entries.clone()];
        let from = |id: TurnId| {
            known.entries.start + entries.partition_point(|it| self.letter(it, place) < id)
        };
        while let Some((&met, earlier)) = before.split_last().filter(|_| free != 0) {
            let turn = &turns[met];
            if free == u128::MAX || free & turn.bit != 0 {
                let kin = from(turn.family.start)..from(turn.family.end);
                if !kin.is_empty() {
                    let undoing = from(turn.inverse)..from(turn.inverse + 1);
                    if !undoing.is_empty() {
                        let saved = known.saved + turns.there_and_back(met);
                        let longer = Match { entries: undoing, saved, ..*known };
                        self.find_longer(turns, &longer, place + 1, earlier, free, found);
                    }
                    found.push(Match { entries: kin, partly: Some((place, met)), ..*known });
                }
            }
            (before, free) = (earlier, free & turn.commuting);
        }
    }
}

/// Calls `visit` for each word that `word` becomes as its first turns are moved to its end, and is told those turns.
pub(super) fn rotations(
    turns: &Turns,
    word: &[TurnId],
    mut visit: impl FnMut(&[TurnId], &[TurnId]),
) {
    let (mut word, mut moved) = (word.to_vec(), Word::new());
    for _ in 0..word.len() {
        visit(&moved, &word);
        let first = word.remove(0);
        turns.push(&mut word, first);
        moved.push(first);
    }
}
