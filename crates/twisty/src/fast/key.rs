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

use std::sync::Arc;

use quarterturn_search::StateKey;

use super::{State, mix};
use crate::model::{Colours, Model, Point, Symmetries};

/// The numbers of lanes that there is code for.
const WIDTHS: [usize; 5] = [16, 32, 48, 64, 128];
pub(crate) const MOST_SYMMETRIES: usize = 128;

/// With fewer lanes in use, keys would have too few different values.
const FEWEST_LANES: usize = 12;

/// Rows that take more than this are slower to read than their symmetries are worth.
const MAX_ROW_BYTES: usize = 4 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Key(Arc<Lanes>);

#[derive(Debug)]
struct Lanes {
    /// The number of lanes. It is 0 if there are too many pieces to have rows.
    width: usize,
    /// For each piece and each colour, what it adds to the lanes.
    rows: Vec<u8>,
    pieces: Vec<Head>,
    classes: Colours,
    symmetries: Symmetries,
    is_invertible: bool,
}

/// A piece's first point, whose colour tells those of the others.
#[derive(Clone, Copy, Debug)]
struct Head {
    point: u32,
    /// Its row for a colour is this plus the colour, wrapping round.
    row: u32,
}

impl Key {
    /// The key of `model` where only `classes` are told apart. If it `may_invert`, a position and its
    /// inverse must be equally far from the goal.
    pub(crate) fn new(
        model: &Model,
        classes: &[Point],
        symmetries: Symmetries,
        may_invert: bool,
    ) -> Self {
        let row_count: usize =
            model.orbits.iter().map(|orbit| orbit.pieces * orbit.points().len()).sum();
        let width_for =
            |count: usize| WIDTHS.into_iter().find(|width| width - width % count >= FEWEST_LANES);
        let fitting =
            |count: usize| width_for(count).filter(|width| row_count * width <= MAX_ROW_BYTES);
        let symmetries = if fitting(symmetries.0.len()).is_some() {
            symmetries
        } else {
            Symmetries::none(model.len())
        };
        let (count, width) = (symmetries.0.len(), fitting(symmetries.0.len()).unwrap_or(0));
        let is_invertible =
            may_invert && width > 0 && classes.iter().copied().eq(0..model.len() as Point);

        let (mut rows, mut pieces) = (Vec::with_capacity(row_count * width), Vec::new());
        for &orbit in model.orbits.iter().filter(|_| width > 0) {
            for head in orbit.heads() {
                pieces.push(Head {
                    point: head as u32,
                    row: ((rows.len() / width) as u32).wrapping_sub(orbit.first as u32),
                });
                for colour in orbit.points() {
                    let start = rows.len();
                    rows.resize(start + width, 0u8);
                    for by in 0..orbit.twists {
                        let (point, home) = (orbit.turned(head, by), orbit.turned(colour, by));
                        // Where lanes are left over, each symmetry has several, with other random bytes.
                        for (lane, sum) in
                            rows[start..][..width - width % count].iter_mut().enumerate()
                        {
                            let images = &symmetries.0[lane % count];
                            let (a, b) = (images[point], classes[usize::from(images[home])]);
                            let (a, b) = if is_invertible { (a.min(b), a.max(b)) } else { (a, b) };
                            *sum = sum.wrapping_add(mix(((lane / count) as u64) << 32
                                | u64::from(a) << 16
                                | u64::from(b))
                                as u8);
                        }
                    }
                }
            }
        }
        Self(Arc::new(Lanes {
            width,
            rows,
            pieces,
            classes: classes.to_vec(),
            symmetries,
            is_invertible,
        }))
    }

    pub(crate) fn symmetries(&self) -> &Symmetries {
        &self.0.symmetries
    }

    pub(crate) fn is_invertible(&self) -> bool {
        self.0.is_invertible
    }

    #[inline(always)]
    fn lanes<const WIDTH: usize>(&self, state: &impl State) -> [u8; WIDTH] {
        let (rows, mut lanes) = (self.0.rows.as_chunks::<WIDTH>().0, [0u8; WIDTH]);
        for head in &self.0.pieces {
            let row = &rows[head.row.wrapping_add(state.at(head.point as usize) as u32) as usize];
            lanes = std::array::from_fn(|lane| lanes[lane].wrapping_add(row[lane]));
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

/// Two sums over the lanes, each of a different scrambling of them.
#[inline(always)]
fn hash_in_any_order<const WIDTH: usize>(lanes: [u8; WIDTH]) -> u64 {
    let (mut low, mut high) = (0u32, 0u32);
    for lane in lanes {
        let once = u32::from(lane).wrapping_mul(0x9e37_79b1);
        let twice = (once ^ once >> 15).wrapping_mul(0x85eb_ca6b);
        (low, high) = (low.wrapping_add(twice), high.wrapping_add(twice ^ twice >> 13));
    }
    let product = u128::from(u64::from(high) << 32 | u64::from(low)) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<S: State> StateKey<S> for Key {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        match self.0.width {
            16 => hash_in_any_order(self.lanes::<16>(state)),
            32 => hash_in_any_order(self.lanes::<32>(state)),
            48 => hash_in_any_order(self.lanes::<48>(state)),
            64 => hash_in_any_order(self.lanes::<64>(state)),
            128 => hash_in_any_order(self.lanes::<128>(state)),
            _ => self.plain(state),
        }
    }

    /// The least of the images whose lane is least. There is seldom more than one such.
    fn representative(&self, state: S) -> S {
        let Lanes { classes, symmetries: Symmetries(symmetries), .. } = &*self.0;
        let lanes: &[u8] = match self.0.width {
            _ if symmetries.len() == 1 => return state,
            16 => &self.lanes::<16>(&state),
            32 => &self.lanes::<32>(&state),
            48 => &self.lanes::<48>(&state),
            64 => &self.lanes::<64>(&state),
            _ => &self.lanes::<128>(&state),
        };
        let least = lanes[..symmetries.len()].iter().min();
        let mut colours = smallvec::SmallVec::<[Point; 256]>::from_slice(classes);
        let image = |(images, _): (&Colours, _)| {
            for (point, &image) in images.iter().enumerate() {
                colours[usize::from(image)] = classes[usize::from(images[state.at(point)])];
            }
            S::new(&colours)
        };
        let tied = symmetries.iter().zip(lanes).filter(|&(_, lane)| Some(lane) == least);
        tied.map(image).min().expect("some lane is the least")
    }

    fn representatives_per_key(&self) -> u32 {
        1 + u32::from(self.0.is_invertible)
    }
}
