//! Telling points apart by hashes of what is known about them.

use crate::group::orbits::Parts;
use crate::group::row::Point;

/// For each point, a hash of all that is known about it. Only a point of the same shade can be its
/// image, so the shades are the cells of a partition. Equal hashes prove nothing, and are not relied on.
#[derive(Clone)]
pub(super) struct Shades {
    pub(super) of_points: Vec<u64>,
    /// Their sum, which the two sides must agree on.
    pub(super) census: u64,
    /// What a [`glance`] gives, which they must agree on too.
    pub(super) glance: u64,
}

impl Shades {
    pub(super) fn new(of_points: Vec<u64>, stages: &[Stage]) -> Self {
        let census = of_points.iter().fold(0, |sum: u64, &shade| sum.wrapping_add(mix(shade, 0)));
        Self { of_points, census, glance: glance(stages) }
    }
}

#[inline(always)]
pub(crate) fn mix(shade: u64, fact: u64) -> u64 {
    let spread = (shade.rotate_left(23) ^ fact).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 29
}

/// For each cell, a hash of the shades in it, in whatever order. A cell is named by a point.
pub(super) fn totals(shades: &[u64], cells: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut totals = vec![0u64; shades.len()];
    cells
        .zip(shades)
        .for_each(|(cell, &shade)| totals[cell] = totals[cell].wrapping_add(mix(shade, 1)));
    totals
}

/// What one of a search's groups says at some depth.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    /// The names of the orbits of the stabiliser, and of its blocks if those are used and it has any.
    pub(super) orbits: &'a [Point],
    pub(super) blocks: Option<&'a [Point]>,
    /// Where to read them for each point.
    pub(super) back: &'a [Point],
}

impl Stage<'_> {
    fn blocks(&self) -> Option<impl Iterator<Item = usize> + Clone> {
        self.blocks.map(|names| self.back.iter().map(|&point| names[usize::from(point)].into()))
    }
}

/// Splits `shades` by the orbit that each point is in under each group, and then by what shares its block.
#[inline]
pub(super) fn refine_by_groups(shades: &mut [u64], stages: &[Stage]) {
    for Stage { orbits, back, .. } in stages {
        for (shade, &place) in shades.iter_mut().zip(*back) {
            *shade = mix(*shade, orbits[usize::from(place)].into());
        }
    }
    if let [first, second] = stages
        && let (Some(first), Some(second)) = (first.blocks(), second.blocks())
    {
        refine_by_overlaps(shades, first, second);
    }
    for blocks in stages.iter().filter_map(Stage::blocks) {
        let sums = totals(shades, blocks.clone());
        shades.iter_mut().zip(blocks).for_each(|(shade, block)| *shade = mix(*shade, sums[block]));
    }
}

/// A hash of how the blocks of two groups overlap, if the points fit the bits of a word, and otherwise 0. It takes a
/// tenth of the time of refining, and turns back most of what that would.
pub(super) fn glance(stages: &[Stage]) -> u64 {
    const BITS: usize = u32::BITS as usize;
    let [first, second] = stages else { return 0 };
    let Some((firsts, seconds)) =
        first.blocks().zip(second.blocks()).filter(|_| first.back.len() <= BITS)
    else {
        return 0;
    };
    let (pairs, mut members, mut sums) =
        (firsts.zip(seconds), [[0u32; BITS]; 2], [[0u32; BITS]; 2]);
    for (point, (first, second)) in pairs.clone().enumerate() {
        members[0][first] |= 1 << point;
        members[1][second] |= 1 << point;
    }
    // The bits are counted in a loop of their own, which takes vector instructions.
    let mut shared = [0u32; BITS];
    shared
        .iter_mut()
        .zip(pairs.clone())
        .for_each(|(bits, (first, second))| *bits = members[0][first] & members[1][second]);
    for ((first, second), weight) in pairs.zip(shared.map(|bits| bits.count_ones().pow(3))) {
        sums[0][first] += weight;
        sums[1][second] += weight;
    }
    let spread = |sums: &[u32; BITS]| {
        sums[..first.back.len()].iter().map(|&sum| u64::from(sum).pow(2)).sum()
    };
    mix(spread(&sums[0]), spread(&sums[1]))
}

/// Two systems of blocks may each be the same everywhere, and yet lie unevenly across each other. Each point learns how
/// many share both its blocks, and how many a chain of overlapping blocks reaches.
fn refine_by_overlaps(
    shades: &mut [u64],
    first: impl Iterator<Item = usize> + Clone,
    second: impl Iterator<Item = usize> + Clone,
) {
    let count = shades.len();
    // The points of each of the first blocks are a linked list, and the second blocks that it meets are joined.
    let (mut heads, mut next) = (vec![usize::MAX; count], vec![usize::MAX; count]);
    first
        .enumerate()
        .for_each(|(point, block)| next[point] = std::mem::replace(&mut heads[block], point));
    let (second, mut joined, mut shared) =
        (Vec::from_iter(second), Parts::new(count), vec![0u64; count]);
    for head in heads.into_iter().filter(|&head| head != usize::MAX) {
        let block = || {
            std::iter::successors(Some(head), |&point| {
                Some(next[point]).filter(|&it| it != usize::MAX)
            })
        };
        block().for_each(|point| shared[second[point]] += 1);
        block().for_each(|point| shades[point] = mix(shades[point], shared[second[point]]));
        for point in block() {
            shared[second[point]] = 0;
            joined.merge(second[head], second[point]);
        }
    }
    let reached = Vec::from_iter(second.iter().map(|&block| joined.name(block)));
    let sums = totals(shades, reached.iter().copied());
    shades.iter_mut().zip(reached).for_each(|(shade, part)| *shade = mix(*shade, sums[part]));
}
