//! Which moves a position forbids, for 64 moves at a time.

use indexmap::IndexMap;

use super::State;
use crate::model::{Bar, Model, Point, Shuffle};

#[derive(Debug)]
pub(super) struct Barred {
    /// For each set of colours that some rules bar: 1 or 0 for each colour, and for each 64 moves, where those
    /// colours matter.
    by_colour: Vec<(Vec<u8>, Vec<Vec<Source>>)>,
    bandages: Vec<Bar>,
}

/// A point, with a bit for each move that would take its colour to where that may be barred.
#[derive(Debug)]
struct Source {
    point: Point,
    moves: u64,
}

impl Barred {
    pub(super) fn new(model: &Model, moves: &[Shuffle]) -> Self {
        let (mut guarded, mut bandages) = (IndexMap::<_, Vec<_>>::new(), Vec::new());
        for bar in &model.bars {
            match bar {
                Bar::Colours { point, is_barred } => {
                    guarded.entry(is_barred).or_default().push(*point)
                }
                Bar::Bandage(_) => bandages.push(bar.clone()),
            }
        }
        let sources = |points: &[usize], moves: &[Shuffle]| {
            let mut sources = IndexMap::<Point, u64>::new();
            for (number, mv) in moves.iter().enumerate() {
                points.iter().for_each(|&point| {
                    *sources.entry(mv.sources[point]).or_default() |= 1 << number
                });
            }
            sources.into_iter().map(|(point, moves)| Source { point, moves }).collect()
        };
        let by_colour = guarded.into_iter().map(|(is_barred, points)| {
            let flags = is_barred.iter().map(|&is_barred| is_barred.into()).collect();
            (flags, moves.chunks(64).map(|moves| sources(&points, moves)).collect())
        });
        Self { by_colour: by_colour.collect(), bandages }
    }

    /// A bit for each of the 64 `moves` from number `64 * word` that `state` forbids.
    #[inline(always)]
    pub(super) fn among(&self, state: &impl State, word: usize, moves: &[Shuffle]) -> u64 {
        let mut barred = 0;
        for (flags, sources) in &self.by_colour {
            for Source { point, moves } in &sources[word] {
                barred |= moves * u64::from(flags[state.at((*point).into())]);
            }
        }
        if self.bandages.is_empty() {
            barred
        } else {
            barred | self.by_bandages(state, &moves[64 * word..])
        }
    }

    #[inline(never)]
    fn by_bandages(&self, state: &impl State, moves: &[Shuffle]) -> u64 {
        let is_barred =
            |mv| !self.bandages.iter().all(|bar| bar.allows(|point| state.at(point), mv));
        moves.iter().take(64).rfold(0, |later, mv| later << 1 | u64::from(is_barred(mv)))
    }
}
