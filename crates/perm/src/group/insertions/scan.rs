//! Looking along a word for the places where a 3-cycle of use adds least.
//!
//! A 3-cycle that is inserted in a word changes its result by another 3-cycle: that of the points where the rest of
//! the word takes its three. So each place offers other ways to the same gain. The short words that cancel at a place
//! are asked what they gain, and some 3-cycles that gain are asked what they cost there.

use super::arrows::carry;
use super::factor::{Cell, Factor};
use super::index::Match;
use super::matching::Pieces;
use super::orbit::Triple;
use super::residue::{FULL_GAIN, Residue};
use super::turns::{Length, TurnId, Turns};
use crate::group::dice::Dice;
use crate::group::row::Point;

/// Of the words that cancel in one way at one place, no more than this many are tried.
const MOST_TRIED: usize = 256;

/// This many 3-cycles that gain are followed along the word, if this many guesses find them.
const FOLLOWED: usize = 32;
const GUESSES: usize = 160;

/// A scan ends after about this many steps, so that one of a very long word sees only its end. An orbit of over
/// this many points needs so many scans that each has fewer steps in proportion.
const MOST_STEPS: usize = 1 << 20;
const MANY_POINTS: usize = 256;

/// A 3-cycle, and where to insert it.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    /// What it adds to the cost, less what its gain is worth.
    pub(super) net: f32,
    /// The number of turns before it.
    pub(super) cut: usize,
    pub(super) source: Source,
    /// What it does to the word's result, in the cell's points.
    pub(super) result: Triple,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// The factor's known word of this number.
    Known(usize),
    /// The setup for `triple`, once the turn before the cut has been taken `back` by so many of that step.
    Setup { triple: Triple, back: (TurnId, usize) },
}

/// The few best insertions, each with what tells its cell. The best is first.
pub(super) struct Shortlist<Tag> {
    pub(super) best: Vec<(Insertion, Tag)>,
    pub(super) length: usize,
    /// It takes no insertion whose net cost is this or more.
    pub(super) ceiling: f32,
}

impl<Tag: PartialEq> Shortlist<Tag> {
    /// What an insertion must beat.
    #[inline]
    fn bar(&self) -> f32 {
        self.best.get(self.length - 1).map_or(self.ceiling, |(worst, _)| worst.net)
    }

    fn offer(&mut self, insertion: Insertion, tag: Tag) {
        let same =
            self.best.iter().position(|(it, own)| it.result == insertion.result && *own == tag);
        if same.is_none_or(|same| insertion.net < self.best[same].0.net) {
            same.map(|same| self.best.remove(same));
            self.best.insert(
                self.best.partition_point(|(it, _)| it.net <= insertion.net),
                (insertion, tag),
            );
            self.best.truncate(self.length);
        }
    }
}

/// One cell of one word.
#[derive(Clone, Copy)]
pub(super) struct Scan<'a, Tag> {
    pub(super) turns: &'a Turns,
    pub(super) word: &'a [TurnId],
    pub(super) factor: &'a Factor,
    pub(super) cell: &'a Cell,
    pub(super) pieces: Pieces<'a>,
    pub(super) residue: &'a Residue,
    /// Whether to try 3-cycles that are only [likely](Residue::likely_gain) to gain.
    pub(super) is_hopeful: bool,
    pub(super) tag: Tag,
}

/// Where the rest of the word takes a point, and whether the piece there is unsolved.
#[derive(Clone, Copy, Default)]
struct Fate {
    point: Point,
    is_unsolved: bool,
}

impl<Tag: PartialEq + Copy> Scan<'_, Tag> {
    fn most_steps(&self) -> usize {
        MOST_STEPS * MANY_POINTS / self.factor.orbit.points.len().max(MANY_POINTS)
    }

    #[inline]
    fn gain(&self, triple: Triple, unsolved: u8) -> i32 {
        let twists = self.pieces.twists;
        // With no twists, a piece that is at home can only be made worse.
        let sure = if unsolved == 3 || twists.count > 1 {
            self.residue.sure_gain(twists, triple)
        } else {
            0
        };
        if self.is_hopeful && self.pieces.has_twins {
            sure.max(self.residue.likely_gain(self.pieces, triple))
        } else {
            sure
        }
    }

    /// Offers the best insertions, and at least one to a list that has no ceiling. Says how many places it looked at.
    pub(super) fn run(&self, list: &mut Shortlist<Tag>, dice: &mut Dice) -> usize {
        let places = self.try_known_words(list, dice);
        let may_win = self.net(self.factor.cheapest, FULL_GAIN) < list.bar();
        places + if may_win { self.try_setups(list, dice) } else { 0 }
    }

    /// What an insertion adds to the cost, less what its gain is worth.
    #[inline]
    fn net(&self, added: Length, gain: i32) -> f32 {
        added as f32 - gain as f32 * self.factor.price_of_weight()
    }

    fn try_known_words(&self, list: &mut Shortlist<Tag>, dice: &mut Dice) -> usize {
        let (Self { turns, word, factor, .. }, twists) = (*self, self.pieces.twists);
        let mut fates = vec![Fate::default(); factor.orbit.points.len()];
        for (point, &in_orbit) in (0..=Point::MAX).zip(&self.cell.points) {
            fates[usize::from(in_orbit)] =
                Fate { point, is_unsolved: self.residue.is_unsolved(point) };
        }
        let fewest_unsolved = if twists.count > 1 || self.pieces.has_twins { 2 } else { 3 };
        // The turns on the right that can be brought to the cut. Each is tried where it can go no further.
        let (mut reachable, mut matches, mut lifted) =
            (Vec::new(), Vec::<Match>::new(), Vec::new());
        let mut steps = 0;
        for cut in (0..=word.len()).rev() {
            let last = cut.checked_sub(1).map(|place| word[place]);
            for next in reachable
                .extract_if(.., |&mut next| last.is_none_or(|last| !turns.commute(last, next)))
            {
                factor.known.find(turns, &word[..cut], next, &mut matches);
                for found in &matches {
                    if self.net(factor.cheapest - found.best_saving(turns), FULL_GAIN) >= list.bar()
                    {
                        continue;
                    }
                    let count = found.entries.len().min(MOST_TRIED);
                    let first = found.entries.start + dice.below(found.entries.len() - count + 1);
                    steps += count;
                    for (entry, number) in
                        factor.known.entries[first..][..count].iter().zip(first..)
                    {
                        let ends = entry.effect.map(|point| fates[usize::from(point)]);
                        let unsolved = ends.iter().map(|end| u8::from(end.is_unsolved)).sum();
                        if unsolved < fewest_unsolved {
                            continue;
                        }
                        let added = factor.known.added(turns, found, entry);
                        if self.net(added, FULL_GAIN) >= list.bar() {
                            continue;
                        }
                        let result = ends.map(|end| end.point);
                        let gain = self.gain(result, unsolved);
                        let net = self.net(added, gain);
                        if gain > 0 && net < list.bar() {
                            let result = twists.standard(result);
                            list.offer(
                                Insertion { net, cut, source: Source::Known(number), result },
                                self.tag,
                            );
                        }
                    }
                }
            }
            let Some(last) = last.filter(|_| steps < self.most_steps()) else {
                return word.len() - cut;
            };
            reachable.extend(Some(last).filter(|&last| factor.known.meets(last)));
            let arrows = &factor.back_arrows[usize::from(last)];
            carry(&mut fates, arrows, &mut lifted);
            steps += arrows.len();
        }
        word.len()
    }

    /// Some 3-cycles that gain, each with its gain. There is always one.
    fn gaining(&self, dice: &mut Dice) -> Vec<(Triple, i32)> {
        let twists = self.pieces.twists;
        let heads = (0..self.cell.points.len() / twists.count).map(|piece| twists.head(piece));
        let unsolved = Vec::from_iter(heads.filter(|&head| self.residue.is_unsolved(head)));
        let (mut found, mut guesses) = (Vec::<(Triple, i32)>::new(), 0);
        while found.is_empty() || found.len() < FOLLOWED && guesses < GUESSES {
            guesses += 1;
            let Some(triple) = self.residue.guess(twists, &unsolved, dice) else { continue };
            let gain = self.gain(triple, 3);
            found.extend(Some((triple, gain)).filter(|it| gain > 0 && !found.contains(it)));
        }
        found
    }

    fn try_setups(&self, list: &mut Shortlist<Tag>, dice: &mut Dice) -> usize {
        let Self { turns, word, factor, .. } = *self;
        let (gaining, moves) = (self.gaining(dice), &factor.setups.moves);
        let in_orbit =
            |&(triple, _): &(Triple, i32)| triple.map(|point| self.cell.points[usize::from(point)]);
        let mut triples = Vec::from_iter(gaining.iter().map(in_orbit));
        let mut offer = |triples: &[Triple], cut: usize, back: (TurnId, usize)| {
            for (&triple, &(result, gain)) in triples.iter().zip(&gaining) {
                // One that is not in the table needs a search, which is the last resort.
                let cost = factor.setups.cost(triple).unwrap_or(Length::from(u32::MAX));
                let net = self.net(cost, gain);
                if net < list.bar() {
                    list.offer(
                        Insertion { net, cut, source: Source::Setup { triple, back }, result },
                        self.tag,
                    );
                }
            }
        };
        offer(&triples, word.len(), (0, 0));
        let mut places = 1;
        for (cut, &last) in (1..word.len() + 1).zip(word).rev() {
            if moves.rows[usize::from(last)].is_empty() {
                continue;
            }
            // A turn that is only a step made several times can be cut between any two.
            let (step, times) = turns.repeated(last).unwrap_or((last, 1));
            for count in 1..=times {
                triples
                    .iter_mut()
                    .for_each(|triple| *triple = moves.after(&[turns[step].inverse], *triple));
                offer(&triples, cut, (turns[step].inverse, count));
            }
            places += times;
            if 8 * places * gaining.len() > self.most_steps() {
                break;
            }
        }
        places
    }
}
