//! Turning a hit on a mark back into a word.
//!
//! A mark does not record the two short words that made it, which would take 32 times the memory.
//! So the products are made again, and those that land on a wanted mark are noted.

use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use quarterturn_core::control::{Monitor, StopReason, Stopped};

use super::Cover;
use super::group::{CosetGroup, Place, View, leader};
use super::pass::Pass;
use crate::bits::contains;
use crate::hardware::{Pages, map_in_order};

/// `prefix` times the `view` of an element times `probe` is the element of the base at `mark`.
struct Hit<Element> {
    view: View,
    prefix: Element,
    probe: Element,
    mark: u32,
}

pub(super) fn words<G: CosetGroup>(
    pass: &Pass<G>,
    elements: &[G::Element],
    monitor: &Monitor,
) -> Result<Vec<Option<Vec<usize>>>, Stopped> {
    let Cover { group, words, base, .. } = pass.cover;
    let in_base = |index| group.element(Place::new(base.coset, index));
    let hits = map_in_order(monitor, elements.iter(), |&element| {
        Ok(pass.hit(element, monitor)?.map(|(attempt, probe)| {
            let seen = pass.seen(attempt, element);
            Hit {
                view: attempt.view,
                prefix: group.element(attempt.prefix),
                probe: group
                    .product(group.inverse(leader(*group, seen.coset())), in_base(probe.index)),
                mark: group.index_product(seen.index(), probe.index),
            }
        }))
    })?;
    let firsts = first_factors(pass.cover, hits.iter().flatten().map(|hit| hit.mark), monitor)?;

    let generators = group.generators();
    let spell = |hit: &Hit<G::Element>, element| {
        let first = group.element(*firsts.get(&hit.mark)?);
        let last = group.product(group.inverse(first), in_base(hit.mark));
        let mut factors = [group.inverse(hit.prefix), first, last, group.inverse(hit.probe)];
        // Those multiply out to the view of the element, so the view must be undone on each.
        let seen = hit.view.of(*group, element);
        let back = View::all(*group)
            .find(|back| group.place(back.of(*group, seen)) == group.place(element))?;
        if back.is_inverse {
            factors.reverse();
        }
        let spelt = factors.map(|factor| words.spell(*group, &generators, back.of(*group, factor)));
        Some(spelt.into_iter().collect::<Option<Vec<_>>>()?.concat())
    };
    map_in_order(monitor, hits.iter().zip(elements), |(hit, &element)| {
        monitor.charge(0)?;
        let word = |hit| spell(hit, element).ok_or_else(|| monitor.stop(StopReason::BrokenLaw));
        hit.as_ref().map(word).transpose()
    })
}

/// For each of `marks`, the first of the two short words that made it at the least distance.
fn first_factors<G: CosetGroup>(
    cover: &Cover<G>,
    marks: impl Iterator<Item = u32>,
    monitor: &Monitor,
) -> Result<HashMap<u32, Place>, Stopped> {
    let len = u64::from(cover.group.coset_len());
    monitor.afford(cover.memory() + len / 8)?;
    let mut wanted = Pages::zeroed(len.div_ceil(64), monitor)?;
    marks.for_each(|mark| wanted[mark as usize / 64] |= 1 << (mark % 64));
    let mut firsts = HashMap::new();
    for distance in 0..=cover.base.highest() {
        if wanted.iter().all(|&word| word == 0) {
            break;
        }
        let found = Mutex::new(Vec::new());
        cover.base.multiply(cover.group, distance, monitor, &wanted, &|product| {
            if contains(&wanted, product.index.into()) {
                found.lock().unwrap_or_else(PoisonError::into_inner).push(product);
            }
        })?;
        for product in found.into_inner().unwrap_or_else(PoisonError::into_inner) {
            // The least is taken, so that the word does not depend on the threads.
            let first = firsts.entry(product.index).or_insert(product.first);
            *first = product.first.min(*first);
            wanted[product.index as usize / 64] &= !(1 << (product.index % 64));
        }
    }
    Ok(firsts)
}
