//! A key that all the symmetric images of a position share, and its inverse too.
//!
//! The usual way is to find the least image and hash that, which takes most of a search's time. Here
//! each piece adds a random byte, chosen by where it is and where it belongs, to a *lane*. There is a
//! lane for each symmetry, which gets what the image would have given the first lane, and one vector
//! addition serves them all. An image of the position has the same lanes in another order, so the key
//! is a hash of the lanes that ignores their order.
//!
//! The inverse position has each piece's two places exchanged. So it has the same key if the random
//! bytes do not depend on which of the two is which.

mod blind;
mod children;
mod fold;
mod hash;
mod relative;
mod rows;

use std::sync::Arc;

use quarterturn_core::control::Limits;
use quarterturn_search::StateKey;

pub(crate) use self::children::ChildKeys;
use self::fold::Fold;
use self::hash::Hasher;
pub(crate) use self::relative::Relative;
use self::rows::{
    FEWEST_LANES, ROWS_PER_PIECE, TOGETHER, add_row, add_rows, add_to_lane, width_for,
};
use super::{State, mix};
use crate::model::{Colours, Model, Pair, Point, Symmetries};

/// The numbers of lanes that there is code for.
const WIDTHS: [usize; 4] = [16, 32, 64, 128];
pub(crate) const MOST_SYMMETRIES: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Key(Arc<Lanes>);

#[derive(Debug)]
struct Lanes {
    /// The number of lanes. It is 0 if they are not needed, or there are too many pieces to have rows.
    width: usize,
    /// Whether no two positions are meant to share a key, so that any hash will do.
    tells_all_apart: bool,
    /// For each piece and each colour, what it adds to the lanes.
    rows: Vec<u8>,
    /// The first point of each piece, whose colour tells those of the others.
    heads: Vec<[Point; TOGETHER]>,
    /// If it is set, the rows are for these pairs and their differences, in place of pieces and colours.
    relative: Option<(Relative, Vec<[Pair; TOGETHER]>)>,
    classes: Colours,
    symmetries: Symmetries,
    /// For each symmetry, its lane and the point that it takes to each point.
    ways_back: Vec<(usize, Vec<Point>)>,
    is_invertible: bool,
    hasher: Hasher,
}

fn ways_back(fold: &Fold, symmetries: &Symmetries) -> Vec<(usize, Vec<Point>)> {
    let way_back = |(&lane, images): (&usize, &Colours)| {
        let mut sources = images.clone();
        (0..).zip(images).for_each(|(point, &image)| sources[usize::from(image)] = point);
        (lane, sources)
    };
    fold.lanes.iter().zip(&symmetries.renumberings).map(way_back).collect()
}

impl Key {
    /// The key of `model` where only `classes` are told apart. If it `may_invert`, a position and its
    /// inverse must be equally far from the goal.
    pub(crate) fn new(
        model: &Model,
        classes: &[Point],
        symmetries: Symmetries,
        may_invert: bool,
        limits: &Limits,
    ) -> Self {
        let fold = Fold::choose(model, classes, &symmetries, FEWEST_LANES);
        let width = width_for(model, &fold, &WIDTHS).unwrap_or(0);
        if width == 0 && symmetries.len() > 1 {
            return Self::new(model, classes, Symmetries::none(model.len()), may_invert, limits);
        }
        let is_invertible =
            may_invert && width > 0 && classes.iter().copied().eq(0..model.len() as Point);
        let tells_all_apart = symmetries.len() == 1 && !is_invertible && classes == model.goal;
        let width = if tells_all_apart { 0 } else { width };

        // The least of the pairs that count as one with a point and the home of what lies there.
        let least_pair = |point: Point, home: Point| {
            let image = |images: &Colours| {
                let (a, b) =
                    (images[usize::from(point)], classes[usize::from(images[usize::from(home)])]);
                if is_invertible { (a.min(b), a.max(b)) } else { (a, b) }
            };
            let (a, b) = fold.powers.iter().map(image).min().expect("the identity is a power");
            u64::from(a) << 16 | u64::from(b)
        };
        let pieces: Vec<_> = rows::pieces(model).filter(|_| width > 0).collect();
        let rows = rows::filled(&pieces, (&fold, &symmetries), width, least_pair);
        let heads = rows::together(&Vec::from_iter(pieces.iter().map(|&(_, head)| head as Point)));

        let ways_back = ways_back(&fold, &symmetries);
        let classes = classes.to_vec();
        Self(Arc::new(Lanes {
            width,
            tells_all_apart,
            rows,
            heads,
            relative: None,
            classes,
            symmetries,
            ways_back,
            is_invertible,
            hasher: Hasher::choose(limits.is_portable()),
        }))
    }

    /// The key that a position also shares with its recolourings, unless its rows would be too large.
    pub(crate) fn relative(
        model: &Model,
        symmetries: Symmetries,
        relative: Relative,
        limits: &Limits,
    ) -> Option<Self> {
        let fold = Fold::choose(model, &model.goal, &symmetries, usize::MAX);
        let width = width_for(model, &fold, &WIDTHS)?;
        let mut pairs = vec![[[0; 2]; TOGETHER]; relative.pairs.len().div_ceil(TOGETHER)];
        let mut rows = rows::empty(relative.pairs.len(), width);
        for (place, &pair) in relative.pairs.iter().enumerate() {
            pairs[place / TOGETHER][place % TOGETHER] = pair;
            for (difference, colours) in relative.examples.iter().enumerate() {
                let row = &mut rows[(place * ROWS_PER_PIECE + difference) * width..][..width];
                for (lane, &leader) in fold.leaders.iter().enumerate() {
                    let image = |point: Point| {
                        usize::from(symmetries.renumberings[leader][usize::from(point)])
                    };
                    let (points, colours) =
                        (pair.map(image), colours.map(|colour| model.goal[image(colour)].into()));
                    // A symmetry may exchange the two points, so the lesser image is read first.
                    let (first, second) = if points[0] < points[1] { (0, 1) } else { (1, 0) };
                    let difference = relative.difference(colours[first], colours[second]);
                    let seed = points[first] << 16 | points[second] << 8 | difference;
                    add_to_lane(row, lane, fold.leaders.len(), seed as u64);
                }
            }
        }
        Some(Self(Arc::new(Lanes {
            width,
            tells_all_apart: false,
            rows,
            heads: Vec::new(),
            relative: Some((relative, pairs)),
            classes: model.goal.clone(),
            ways_back: ways_back(&fold, &symmetries),
            symmetries,
            is_invertible: false,
            hasher: Hasher::choose(limits.is_portable()),
        })))
    }

    pub(crate) fn symmetries(&self) -> &Symmetries {
        &self.0.symmetries
    }

    #[inline(always)]
    fn lanes<const WIDTH: usize>(&self, state: &impl State) -> [u8; WIDTH] {
        let mut lanes = add_rows([0; WIDTH], &self.0.rows, &self.0.heads, state);
        if let Some((relative, pairs)) = &self.0.relative {
            let pieces = self.0.rows.as_chunks::<WIDTH>().0.as_chunks::<ROWS_PER_PIECE>().0;
            for (pieces, pairs) in pieces.as_chunks::<TOGETHER>().0.iter().zip(pairs) {
                for (rows, pair) in pieces.iter().zip(pairs) {
                    let [a, b] = pair.map(|point| state.at(point.into()));
                    add_row(&mut lanes, &rows[relative.difference(a, b)]);
                }
            }
        }
        lanes
    }

    /// The key of a puzzle that is too large for rows.
    #[inline(never)]
    fn plain(&self, state: &impl State) -> u64 {
        let classes = &self.0.classes;
        (0..classes.len())
            .map(|point| mix((point as u64) << 16 | u64::from(classes[state.at(point)])))
            .fold(0, u64::wrapping_add)
    }
}

impl<S: State> StateKey<S> for Key {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        match self.0.width {
            16 => self.0.hasher.in_any_order(&self.lanes::<16>(state)),
            32 => self.0.hasher.in_any_order(&self.lanes::<32>(state)),
            64 => self.0.hasher.in_any_order(&self.lanes::<64>(state)),
            128 => self.0.hasher.in_any_order(&self.lanes::<128>(state)),
            _ if self.0.tells_all_apart => state.digest(self.0.classes.len()),
            _ => self.plain(state),
        }
    }

    /// The least of the images whose lane is least. There are seldom many such.
    fn representative(&self, state: S) -> S {
        let Lanes { classes, symmetries, ways_back, relative, .. } = &*self.0;
        let lanes: &[u8] = match self.0.width {
            _ if symmetries.len() == 1 && relative.is_none() => return state,
            16 => &self.lanes::<16>(&state),
            32 => &self.lanes::<32>(&state),
            64 => &self.lanes::<64>(&state),
            _ => &self.lanes::<128>(&state),
        };
        let least = ways_back.iter().map(|&(lane, _)| lanes[lane]).min();
        let tied =
            (0..ways_back.len()).filter(|&symmetry| Some(lanes[ways_back[symmetry].0]) == least);
        let image = |symmetry: usize| {
            let (images, state) = (&symmetries.renumberings[symmetry], &state);
            ways_back[symmetry]
                .1
                .iter()
                .map(move |&source| classes[usize::from(images[state.at(source.into())])])
        };
        if let Some((relative, _)) = relative {
            let images = tied.map(|symmetry| relative.least(&Vec::from_iter(image(symmetry))));
            return S::new(&images.min().expect("some lane is the least"));
        }
        let chosen = tied.min_by(|&a, &b| image(a).cmp(image(b))).expect("some lane is the least");
        S::collect(image(chosen))
    }

    fn symmetry_count(&self) -> usize {
        let recolourings =
            self.0.relative.as_ref().map(|(relative, _)| relative.recolourings.len());
        self.0.symmetries.len() * recolourings.unwrap_or(1)
    }

    fn has_inverses(&self) -> bool {
        self.0.is_invertible
    }
}
