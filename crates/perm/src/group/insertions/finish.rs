//! A beam of words, into which 3-cycles are inserted until one solves every factor.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use quarterturn_core::control::{Monitor, Stopped};
use quarterturn_search::map_in_order;

use super::board::Board;
use super::factor::{Cell, Factor};
use super::matching::Pieces;
use super::residue::Residue;
use super::scan::{Insertion, Scan, Shortlist, Source};
use super::turns::{Length, Turns, Word};
use crate::GroupError;
use crate::budget::{Budget, list_bytes};
use crate::group::backtrack::mix;
use crate::group::dice::Dice;
use crate::group::row::Point;

/// A thread looks at this many cells of one word at a time.
const CELLS_PER_JOB: usize = 8;

/// The most insertions that one job offers. With more, the beam would fill with the children of few words.
const MOST_OFFERS: usize = 8;

/// Insertions are sought that are up to this many turns worse than those of the step before.
const SPARE_MARGIN: f32 = 0.5;

/// The children that a thread makes at a time.
const CHILDREN_PER_JOB: usize = 32;

/// A word, and what it leaves in each cell.
struct Draft {
    word: Word,
    cost: Length,
    residues: Vec<Arc<Residue>>,
    /// Its cost, and about what the rest will add.
    rank: f32,
    /// It is the same for words that have the same turns and the same result.
    hash: u64,
}

/// One of the cells of all the factors.
#[derive(Clone, Copy)]
struct Part<'a> {
    factor: &'a Factor,
    cell: &'a Cell,
    pieces: Pieces<'a>,
}

/// An insertion into one of the beam's words.
struct Offer {
    rank: f32,
    parent: usize,
    part: usize,
    insertion: Insertion,
}

pub(super) struct Finish<'a> {
    turns: &'a Turns,
    board: &'a Board,
    parts: Vec<Part<'a>>,
    monitor: &'a Monitor,
}

impl<'a> Finish<'a> {
    pub(super) fn new(
        turns: &'a Turns,
        board: &'a Board,
        factors: &'a [Factor],
        monitor: &'a Monitor,
    ) -> Self {
        let part = |factor: &'a Factor, cell: &'a Cell| {
            let has_twins = HashSet::from_iter(&cell.goal).len() < cell.goal.len();
            Part {
                factor,
                cell,
                pieces: Pieces { twists: factor.twists(), goal: &cell.goal, has_twins },
            }
        };
        let parts = factors
            .iter()
            .flat_map(|factor| factor.cells.iter().map(move |cell| part(factor, cell)));
        Self { turns, board, parts: parts.collect(), monitor }
    }

    /// The best that comes of `words`, which leave only 3-cycles to be made in `start`. Each step looks at about
    /// `scans` cells, first in one word and then in more.
    pub(super) fn run(
        &self,
        start: &[Point],
        words: Vec<Word>,
        scans: usize,
    ) -> Result<Word, GroupError> {
        let mut dice = Dice::new(1);
        let mut beam = Vec::new();
        for word in words {
            let end = self.board.after(start, &word);
            let residue = |it: &Part| {
                Residue::new(it.pieces, it.factor.colours_of(it.cell, &end), &mut dice).into()
            };
            beam.push(self.draft(word, self.parts.iter().map(residue).collect()));
        }
        let (mut best, mut is_hopeful, mut margin) = (None::<Draft>, true, f32::INFINITY);
        for step in 0.. {
            beam.sort_by(|a, b| a.rank.total_cmp(&b.rank));
            for solved in
                beam.extract_if(.., |it| it.residues.iter().all(|residue| residue.weight == 0))
            {
                best = Some(best.filter(|best| best.cost <= solved.cost).unwrap_or(solved));
            }
            beam.retain(|draft| best.as_ref().is_none_or(|best| draft.cost < best.cost));
            let Some(first) = beam.first() else { break };
            let open = first.residues.iter().filter(|residue| residue.weight > 0).count();
            // To look at all the cells of a large puzzle gains less than a wider beam does.
            let cells = open.min(scans).min(CELLS_PER_JOB + scans.isqrt());
            let width = (scans / cells).min(self.widest(first)).max(1);
            beam.truncate(width);

            let (lowest, wanted) = (beam[0].rank, width + width / 2);
            let offers = self.offers(&beam, step, cells, width, lowest + margin, is_hopeful)?;
            // What it took to get into the beam in this step is about what it will take in the next.
            let unit = self.turns.unit as f32;
            margin = offers
                .get(wanted - 1)
                .map_or(margin + unit, |last| last.rank - lowest + SPARE_MARGIN * unit);
            let children = self.children(&beam, &offers[..offers.len().min(wanted + 2)], step)?;
            // If every hope fails, the next step takes only what is sure to gain.
            is_hopeful = !children.is_empty();
            beam = if is_hopeful { children } else { beam };
        }
        Ok(best.expect("a word that is not solved has a child").word)
    }

    /// How many words like `draft` there is memory for, with their children.
    fn widest(&self, draft: &Draft) -> usize {
        let largest = self.parts.iter().map(|part| part.cell.points.len()).max().unwrap_or(0);
        let each = list_bytes::<u32>(1, draft.word.len())
            + list_bytes::<usize>(1, self.parts.len())
            + list_bytes::<[u32; 6]>(4, largest);
        (self.monitor.limits().memory_budget() / (4 * each)).try_into().unwrap_or(usize::MAX)
    }

    fn draft(&self, word: Word, residues: Vec<Arc<Residue>>) -> Draft {
        let cost = self.turns.cost(&word);
        let left: f32 = self
            .parts
            .iter()
            .zip(&residues)
            .map(|(part, it)| it.weight as f32 * part.factor.price_of_weight())
            .sum();
        let turns = word.iter().map(|&id| mix(1, id.into())).fold(0, u64::wrapping_add);
        let hash = residues
            .iter()
            .flat_map(|it| &it.colours)
            .fold(turns, |hash, &colour| mix(hash, colour.into()));
        Draft { word, cost, residues, rank: cost as f32 + left, hash }
    }

    /// The best insertions into the next `cells` unsolved cells of each word, with the best first. All but the first job
    /// pass over those whose rank would reach the `ceiling`.
    fn offers(
        &self,
        beam: &[Draft],
        step: usize,
        cells: usize,
        width: usize,
        ceiling: f32,
        is_hopeful: bool,
    ) -> Result<Vec<Offer>, Stopped> {
        let mut jobs = Vec::new();
        for (parent, draft) in beam.iter().enumerate() {
            let mut open = Vec::from_iter(
                (0..self.parts.len()).filter(|&part| draft.residues[part].weight > 0),
            );
            let first = step * cells % open.len();
            open.rotate_left(first);
            open.truncate(cells);
            jobs.extend(open.chunks(CELLS_PER_JOB).map(|parts| (parent, parts.to_vec())));
        }
        let lists =
            map_in_order(self.monitor, jobs.into_iter().enumerate(), |(job, (parent, parts))| {
                let (draft, mut dice) =
                    (&beam[parent], Dice::new(mix(beam[parent].hash, step as u64)));
                let mut list = Shortlist {
                    best: Vec::new(),
                    ceiling: if job == 0 { f32::INFINITY } else { ceiling - draft.rank },
                    length: width.min(MOST_OFFERS),
                };
                for tag in parts {
                    let (Part { factor, cell, pieces }, residue) =
                        (self.parts[tag], &*draft.residues[tag]);
                    let scan = Scan {
                        turns: self.turns,
                        word: &draft.word,
                        factor,
                        cell,
                        pieces,
                        residue,
                        is_hopeful,
                        tag,
                    };
                    self.monitor.charge(scan.run(&mut list, &mut dice) as u64)?;
                }
                let offer = |(insertion, part): (Insertion, usize)| Offer {
                    rank: draft.rank + insertion.net,
                    parent,
                    part,
                    insertion,
                };
                Ok(Vec::from_iter(list.best.into_iter().map(offer)))
            })?;
        let mut offers = Vec::from_iter(lists.into_iter().flatten());
        offers.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        Ok(offers)
    }

    /// The words of those `offers` that do gain, each once.
    fn children(
        &self,
        beam: &[Draft],
        offers: &[Offer],
        step: usize,
    ) -> Result<Vec<Draft>, GroupError> {
        let batches = map_in_order(self.monitor, offers.chunks(CHILDREN_PER_JOB), |offers| {
            let budget = Budget::new(self.monitor.limits());
            Ok(Vec::from_iter(
                offers.iter().map(|offer| self.child(&beam[offer.parent], offer, step, &budget)),
            ))
        })?;
        let children: Vec<_> = batches.into_iter().flatten().collect::<Result<_, _>>()?;
        let mut seen = HashSet::new();
        Ok(children.into_iter().flatten().filter(|child| seen.insert(child.hash)).collect())
    }

    fn child(
        &self,
        parent: &Draft,
        offer: &Offer,
        step: usize,
        budget: &Budget,
    ) -> Result<Option<Draft>, GroupError> {
        let (Part { factor, pieces, .. }, turns) = (self.parts[offer.part], self.turns);
        let Insertion { cut, source, result, .. } = offer.insertion;
        let old = &parent.residues[offer.part];
        let residue = old.after(pieces, result, &mut Dice::new(mix(parent.hash, step as u64)));
        if residue.weight >= old.weight {
            return Ok(None);
        }
        let (setup, known) = match source {
            Source::Known(number) => (Word::new(), number),
            Source::Setup { triple, back: (step, times) } => {
                let (setup, number) = factor.setups.find(turns, triple, budget)?;
                ([vec![step; times], setup].concat(), number)
            }
        };
        let inserted = turns.conjugate(&setup, factor.known.word(&factor.known.entries[known]));
        let (before, after) = parent.word.split_at(cut);
        let mut word = Word::with_capacity(parent.word.len() + inserted.len());
        word.extend(before);
        inserted.iter().chain(after).for_each(|&id| turns.push(&mut word, id));
        let mut residues = parent.residues.clone();
        residues[offer.part] = residue.into();
        Ok(Some(self.draft(word, residues)))
    }
}
