//! Taking an index from before boards on one line, and figures from after them.

use std::collections::BTreeMap;

use super::line::Line;
use super::spelling::{tile, words};
use crate::grid::Size;

/// The most figures after a board, such as its optimal length and an estimate of that.
const MOST_FIGURES: usize = 3;

/// A line of five or six numbers is a row of a grid far more often than a 2x2 with columns.
const FEWEST_CELLS: usize = 9;

/// Where the tiles are among the words of a line.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    cells: usize,
}

impl Span {
    /// Whether `line` has every tile once here, the blank included, and only figures after them.
    fn fits(self, line: &Line) -> bool {
        let (mut is_seen, mut words) =
            (vec![false; self.cells], words(&line.text).skip(self.first));
        let is_new = |word| {
            let seen = tile(word).ok().and_then(|tile| is_seen.get_mut(tile as usize));
            seen.is_some_and(|seen| !std::mem::replace(seen, true))
        };
        !line.text.contains('#')
            && words.by_ref().take(self.cells).all(is_new)
            && words.all(|figure| figure.parse::<f64>().is_ok_and(f64::is_finite))
    }

    fn keep(self, line: &mut Line) {
        let start = |place| {
            let word = words(&line.text).nth(place);
            word.map_or(line.text.len(), |word| word.as_ptr().addr() - line.text.as_ptr().addr())
        };
        let (from, to) = (start(self.first), start(self.first + self.cells));
        (line.text, line.len) = (line.text[from..to].to_owned().into(), self.cells);
    }
}

/// Decides for all the lines of each length together, since one line alone is often no proof.
pub(super) fn remove(lines: &mut [Line], size: Option<Size>) {
    let mut by_len = BTreeMap::<usize, Vec<usize>>::new();
    for (place, line) in lines.iter().enumerate() {
        let is_row = size.is_some_and(|size| size.width() == line.len);
        if !is_row && lines.get(place + 1).is_none_or(|next| !line.is_title(next)) {
            by_len.entry(line.len).or_default().push(place);
        }
    }
    for (&len, places) in &by_len {
        let cells = size.map_or(len.isqrt().pow(2), Size::cell_count);
        // Beside boards that have no columns, a longer line is a slip.
        if len <= cells || by_len.contains_key(&cells) || size.is_none() && cells < FEWEST_CELLS {
            continue;
        }
        let fitting =
            |span: &Span| places.iter().filter(|&&place| span.fits(&lines[place])).count();
        let spans = [0, 1].map(|first| Span { first, cells });
        let spans = spans.into_iter().filter(|span| len - cells - span.first <= MOST_FIGURES);
        let mut spans: Vec<_> = spans.map(|span| (span, fitting(&span))).collect();
        let most = spans.iter().map(|&(_, fitting)| fitting).fold(0, usize::max);
        spans.retain(|&(_, fitting)| fitting == most);
        // Lines that have every tile once as they stand are boards that are not square.
        if 2 * most <= places.len() || fitting(&Span { first: 0, cells: len }) >= most {
            continue;
        }
        for &place in places {
            match spans[..] {
                [(span, _)] if !lines[place].text.contains('#') => span.keep(&mut lines[place]),
                [_] => {}
                _ => lines[place].has_unclear_columns = true,
            }
        }
    }
}
