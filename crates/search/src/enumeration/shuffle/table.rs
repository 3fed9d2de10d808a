//! Any permutation of a block's indices, as a list of word operations and as a table.

use crate::bits::{ones, population};

/// Bits that travel together: from one word to one word, over one distance.
#[derive(Clone, Copy)]
struct Piece {
    mask: u64,
    from: u16,
    to: u16,
    rotation: u32,
}

/// The most words in a block for which pieces are worked out.
const PIECEWISE_WORDS: usize = 1 << 16;

/// The longest blocks whose states are looked up one by one while a table is built.
const PROBED_LEN: usize = 1 << 12;

/// There may be hundreds of shuffles, and they stay in the cache better if they are narrow.
enum Inverse {
    Narrow(Vec<[u16; 64]>),
    Wide(Vec<[u32; 64]>),
}

pub(super) struct TableShuffle {
    /// The inverse permutation, padded to whole words.
    inverse: Inverse,
    words: usize,
    len: usize,
    /// The permutation itself, likewise. It is empty if its entries would be wide.
    pub(super) images: Vec<[u16; 64]>,
    /// The same as word operations. It is empty if they would never be quicker.
    pieces: Vec<Piece>,
}

impl TableShuffle {
    /// The most memory that one shuffle takes.
    pub(super) fn bytes(len: usize) -> u64 {
        (len as u64).saturating_mul(4 + size_of::<Piece>() as u64 / 2)
    }

    pub(super) fn compile(len: usize, image: impl Fn(usize) -> usize) -> Self {
        let mut inverse = vec![[0; 64]; len.div_ceil(64)];
        let mut images = vec![[0; 64]; if len <= 1 << u16::BITS { inverse.len() } else { 0 }];
        let mut pieces = Vec::<Piece>::new();
        let (mut piecewise, mut word_start) = (inverse.len() <= PIECEWISE_WORDS, 0);
        for index in 0..len {
            let source = image(index);
            inverse[source / 64][source % 64] = index as u32;
            if let Some(images) = images.get_mut(index / 64) {
                images[index % 64] = source as u16;
            }
            piecewise &= pieces.len() < len / 2;
            if !piecewise {
                continue;
            }
            if index % 64 == 0 {
                word_start = pieces.len();
            }
            let (from, to) = ((source / 64) as u16, (index / 64) as u16);
            let (mask, rotation) = (1 << (index % 64), (index.wrapping_sub(source) % 64) as u32);
            let same = |piece: &&mut Piece| (piece.from, piece.rotation) == (from, rotation);
            match pieces[word_start..].iter_mut().find(same) {
                Some(piece) => piece.mask |= mask,
                None => pieces.push(Piece { mask, from, to, rotation }),
            }
        }
        let words = inverse.len();
        let inverse = match len <= 1 << u16::BITS {
            true => {
                Inverse::Narrow(inverse.iter().map(|word| word.map(|index| index as u16)).collect())
            }
            false => Inverse::Wide(inverse),
        };
        Self { inverse, words, len, images, pieces: if piecewise { pieces } else { Vec::new() } }
    }

    /// Sets in `into` every index whose image is among the `count` bits set in `from`.
    #[inline(always)]
    pub(super) fn pull(&self, from: &[u64], count: u32, into: &mut [u64]) {
        // A count's bitmaps fill up, and then it is quicker to look up what is still missing.
        let may_gather = !self.images.is_empty() && count as usize > self.words;
        let missing = if may_gather { self.len as u32 - population(into) } else { u32::MAX };
        if !self.pieces.is_empty() && self.pieces.len() < self.bitwise_cost(count.min(missing)) {
            for piece in &self.pieces {
                let moved = from[usize::from(piece.from)].rotate_left(piece.rotation);
                into[usize::from(piece.to)] |= moved & piece.mask;
            }
        } else if missing < count {
            gather(from, &self.images, into, self.len);
        } else {
            match &self.inverse {
                Inverse::Narrow(inverse) => scatter(from, inverse, into),
                Inverse::Wide(inverse) => scatter(from, inverse, into),
            }
        }
    }

    /// Whether its [`images`](Self::images) are few enough to stay in the cache beside those of others.
    #[inline(always)]
    pub(super) fn is_probed(&self) -> bool {
        self.len <= PROBED_LEN
    }

    /// What pulling `count` bits costs, in pieces.
    #[inline(always)]
    pub(super) fn cost(&self, count: u32) -> usize {
        let bitwise = self.bitwise_cost(count);
        if self.pieces.is_empty() { bitwise } else { bitwise.min(self.pieces.len()) }
    }

    /// What moving `count` bits one by one costs, in pieces. Most of it is the branch that is
    /// mispredicted at the end of each word that has any.
    #[inline(always)]
    fn bitwise_cost(&self, count: u32) -> usize {
        let (count, words) = (count as usize, self.words);
        words / 2 + count + 8 * words.min(count / 2)
    }
}

/// Looks up in `from` the image of each of the first `len` indices that `into` lacks.
#[inline(always)]
fn gather(from: &[u64], images: &[[u16; 64]], into: &mut [u64], len: usize) {
    for ((word, images), first) in into.iter_mut().zip(images).zip((0..len).step_by(64)) {
        let real = u64::MAX >> (first + 64).saturating_sub(len);
        let found = |bit: usize| {
            let image = usize::from(images[bit]);
            (from[image / 64] >> (image % 64) & 1) << bit
        };
        *word = ones(!*word & real).map(found).fold(*word, |word, found| word | found);
    }
}

#[inline(always)]
fn scatter<Index: Copy + Into<u32>>(from: &[u64], inverse: &[[Index; 64]], into: &mut [u64]) {
    for (&word, inverse) in from.iter().zip(inverse) {
        for bit in ones(word) {
            let index = inverse[bit].into() as usize;
            into[index / 64] |= 1 << (index % 64);
        }
    }
}
