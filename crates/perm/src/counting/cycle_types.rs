//! Counting a group's elements by cycle type, from its structure where it has one.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;

use crate::group::{Product, Structure, factorial};
use crate::{CycleType, Group, GroupError, Parity};

pub(super) type Census = BTreeMap<CycleType, BigUint>;

/// `limits` is the group whose limit applies.
pub(super) fn census(group: &Group, limits: &Group) -> Result<Census, GroupError> {
    match (group.product.as_deref(), &*group.structure) {
        (_, Structure::Giant(giant)) => of_giant(giant.points.len(), giant.even_only, limits),
        (Some(Product::Direct(a, b)), _) => {
            product(&census(a, limits)?, &census(b, limits)?, limits)
        }
        (Some(Product::Wreath(bottom, top)), _) => of_wreath(bottom, top, limits),
        (None, Structure::Chain(chain)) => {
            limits.check_limit(group.order().clone(), "elements")?;
            let mut counts = HashMap::<Vec<usize>, u64>::new();
            let (mut visited, mut lengths) = (vec![false; group.degree()], Vec::new());
            chain.for_each(&mut |element| {
                visited.fill(false);
                lengths.clear();
                for first in 0..element.len() {
                    let (mut point, mut length) = (first, 0);
                    while !std::mem::replace(&mut visited[point], true) {
                        (point, length) = (element[point].into(), length + 1);
                    }
                    lengths.extend((length > 1).then_some(length));
                }
                lengths.sort_unstable();
                match counts.get_mut(&lengths) {
                    Some(count) => *count += 1,
                    None => _ = counts.insert(lengths.clone(), 1),
                }
            });
            Ok(counts
                .into_iter()
                .map(|(lengths, count)| (CycleType::from_lengths(lengths), count.into()))
                .collect())
        }
    }
}

/// One type for each partition of `n`, with `n!` over the order of its centraliser for a count.
fn of_giant(n: usize, even_only: bool, limits: &Group) -> Result<Census, GroupError> {
    // The partitions of 400 are past any limit that could be met, and still fit 64 bits.
    let mut partitions = vec![1u64; n.min(400) + 1];
    for (part, sum) in
        (2..=n.min(400)).flat_map(|part| (part..=n.min(400)).map(move |sum| (part, sum)))
    {
        partitions[sum] += partitions[sum - part];
    }
    limits.check_limit(partitions[n.min(400)], "cycle types")?;
    let (mut census, all) = (Census::new(), factorial(n));
    let mut unfinished = vec![(Vec::new(), n, 2)];
    while let Some((lengths, fixed, shortest)) = unfinished.pop() {
        unfinished.extend(
            (shortest..=fixed)
                .map(|length| ([&lengths[..], &[length]].concat(), fixed - length, length)),
        );
        let cycle_type = CycleType::from_lengths(lengths);
        let share = |(length, count): (usize, usize)| {
            BigUint::from(length).pow(count as u32) * factorial(count)
        };
        if !even_only || cycle_type.parity() == Parity::Even {
            let count = &all / cycle_type.counts_in(n).map(share).product::<BigUint>();
            census.insert(cycle_type, count);
        }
    }
    Ok(census)
}

/// The census of pairs of elements that act on different points.
fn product(a: &Census, b: &Census, limits: &Group) -> Result<Census, GroupError> {
    limits.check_limit(BigUint::from(a.len()) * b.len(), "cycle types")?;
    let mut census = Census::new();
    for ((left, m), (right, n)) in
        a.iter().flat_map(|left| b.iter().map(move |right| (left, right)))
    {
        *census
            .entry(CycleType::from_counts([left.counts(), right.counts()].concat()))
            .or_default() += m * n;
    }
    Ok(census)
}

/// Going once round a cycle of `length` runs applies one element of `bottom`, whose cycles come out
/// `length` times as long. The other `length - 1` elements on the way are free.
fn of_wreath(bottom: &Group, top: &Group, limits: &Group) -> Result<Census, GroupError> {
    let below = census(bottom, limits)?;
    let round = |length: usize| -> Census {
        let stretch = |t: &CycleType| {
            CycleType::from_counts(t.counts_in(bottom.degree()).map(|(l, c)| (l * length, c)))
        };
        below
            .iter()
            .map(|(t, count)| (stretch(t), count * bottom.order().pow(length as u32 - 1)))
            .collect()
    };
    let mut total = Census::new();
    for (cycle_type, count) in census(top, limits)? {
        let mut part = Census::from([(CycleType::default(), count)]);
        for (length, cycles) in cycle_type.counts_in(top.degree()) {
            let round = round(length);
            part = (0..cycles).try_fold(part, |part, _| product(&part, &round, limits))?;
        }
        part.into_iter()
            .for_each(|(cycle_type, count)| *total.entry(cycle_type).or_default() += count);
        limits.check_limit(total.len(), "cycle types")?;
    }
    Ok(total)
}
