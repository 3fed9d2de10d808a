//! A definition's stickers, and the pieces that its moves show them to form.

use std::collections::HashMap;

use quarterturn_core::control::{Monitor, Stopped};

use crate::definition::{Effect, Parts};
use crate::{Definition, Piece, Position};

/// What a sticker shows: its piece, as that would lie if this were its first sticker.
pub(crate) type Paint = Piece;

/// The steps that may go into finding pieces. What is not found then is only slower to search.
const MAX_STEPS: usize = 1 << 27;

/// The first sticker of each slot, and after the last slot the number of stickers.
#[derive(Debug)]
pub(crate) struct Stickers(Vec<usize>);

impl Stickers {
    pub(crate) fn new(parts: &Parts) -> Self {
        let mut firsts = vec![0];
        for set in &parts.sets {
            set.slots.clone().for_each(|slot| firsts.push(firsts[slot] + set.twist_count()));
        }
        Self(firsts)
    }

    pub(crate) fn first(&self, slot: usize) -> usize {
        self.0[slot]
    }

    pub(crate) fn slot(&self, sticker: usize) -> usize {
        self.0.partition_point(|&first| first <= sticker) - 1
    }

    /// Each slot's stickers.
    fn by_slot(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.0.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// Where each sticker's new paint comes from.
    pub(crate) fn sources(&self, effect: &Effect) -> Vec<u16> {
        let of_slot = |arrival: &crate::definition::Arrival| {
            let (first, twist) = (self.0[usize::from(arrival.source)], usize::from(arrival.twist));
            let twists = usize::from(arrival.twists);
            (0..twists).map(move |place| (first + (place + twist) % twists) as u16)
        };
        effect.0.iter().flat_map(of_slot).collect()
    }

    pub(crate) fn paints(&self, position: &Position) -> Vec<Paint> {
        let slots = self.by_slot().zip(position.pieces());
        slots
            .flat_map(|(stickers, piece)| (0..stickers.len()).map(|place| piece.twisted(place)))
            .collect()
    }

    pub(crate) fn position(&self, paints: &[Paint]) -> Position {
        Position(self.by_slot().map(|stickers| paints[stickers.start]).collect())
    }

    /// The position whose stickers look alike where their `class` is the same.
    pub(crate) fn position_of_classes(&self, class: &dyn Fn(usize) -> u16) -> Position {
        let mut labels = HashMap::new();
        let piece = |stickers: std::ops::Range<usize>| {
            let round: Vec<_> = stickers.map(class).collect();
            let from = |start: usize| [&round[start..], &round[..start]].concat();
            let modulus =
                (1..round.len()).find(|&start| from(start) == round).unwrap_or(round.len());
            let least =
                (0..modulus).min_by_key(|&start| from(start)).expect("a slot has a sticker");
            let next = labels.len() as u16;
            let label = *labels.entry(from(least)).or_insert(next);
            Piece { label, modulus: modulus as u8, twist: ((modulus - least) % modulus) as u8 }
        };
        Position(self.by_slot().map(piece).collect())
    }
}

/// One orbit of points.
pub(super) struct Found {
    pub(super) twists: usize,
    /// For each point, piece by piece, the stickers that always move together with it.
    pub(super) shown: Vec<Vec<usize>>,
}

/// The orbits of the stickers under `generators`, with those that move alike taken as one, and without
/// those that have one paint.
///
/// Two stickers are on one piece if every sequence that brings one back brings the other back. So
/// pieces are found even where a definition lists only stickers.
pub(super) fn find_pieces(
    generators: &[Vec<u16>],
    paints: &[Paint],
    monitor: &Monitor,
) -> Result<Vec<Found>, Stopped> {
    let mut orbits = orbits(generators, paints.len());
    orbits.retain(|orbit| orbit.iter().any(|&sticker| paints[sticker] != paints[orbit[0]]));
    let mut matcher = Matcher::new(generators, paints.len());
    let mut found = Vec::new();
    for number in 0..orbits.len() {
        let orbit = std::mem::take(&mut orbits[number]);
        if orbit.is_empty() {
            continue;
        }
        monitor.charge(0)?;
        let mut shown: HashMap<_, _> =
            orbit.iter().map(|&sticker| (sticker, vec![sticker])).collect();
        for other in orbits[number + 1..].iter_mut().filter(|other| other.len() == orbit.len()) {
            if let Some(images) = other.iter().find_map(|&image| matcher.images(&orbit, image)) {
                shown.iter_mut().for_each(|(sticker, shown)| shown.push(images[sticker]));
                other.clear();
            }
        }

        // The longest way round a piece that there is.
        let round = |next: &HashMap<usize, usize>, first: usize| {
            std::iter::successors(Some(first), |sticker| {
                Some(next[sticker]).filter(|&s| s != first)
            })
            .collect()
        };
        let (mut next, mut twists): (HashMap<_, _>, _) =
            (orbit.iter().map(|&s| (s, s)).collect(), 1);
        for images in orbit[1..].iter().filter_map(|&image| matcher.images(&orbit, image)) {
            monitor.charge(0)?;
            let length = Vec::len(&round(&images, orbit[0]));
            if twists < length && length <= Definition::MAX_TWISTS {
                (next, twists) = (images, length);
            }
        }
        let (mut in_order, mut by_piece) = (orbit, Vec::new());
        in_order.sort_unstable();
        for first in in_order {
            by_piece.extend(round(&next, first).iter().filter_map(|sticker| shown.remove(sticker)));
        }
        found.push(Found { twists, shown: by_piece });
    }
    Ok(found)
}

/// Each begins with its least sticker, and each later sticker is one move from an earlier one.
fn orbits(generators: &[Vec<u16>], count: usize) -> Vec<Vec<usize>> {
    let (mut orbits, mut is_seen) = (Vec::new(), vec![false; count]);
    for first in 0..count {
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        let (mut orbit, mut done) = (vec![first], 0);
        while let Some(&sticker) = orbit.get(done) {
            let images = generators.iter().map(|generator| usize::from(generator[sticker]));
            orbit.extend(images.filter(|&image| !std::mem::replace(&mut is_seen[image], true)));
            done += 1;
        }
        orbits.push(orbit);
    }
    orbits
}

struct Matcher<'a> {
    generators: &'a [Vec<u16>],
    /// For each sticker, a bit for each generator that moves it. There may be more than bits.
    movers: Vec<u128>,
    /// All are `None` between calls.
    images: Vec<Option<usize>>,
    steps: usize,
}

impl<'a> Matcher<'a> {
    fn new(generators: &'a [Vec<u16>], stickers: usize) -> Self {
        let mut movers = vec![0u128; stickers];
        for sources in generators {
            for (sticker, bits) in movers.iter_mut().enumerate() {
                *bits = *bits << 1 | u128::from(usize::from(sources[sticker]) != sticker);
            }
        }
        Self { generators, movers, images: vec![None; stickers], steps: 0 }
    }

    /// The map of `orbit` that commutes with every move and takes its first sticker to `image`.
    fn images(&mut self, orbit: &[usize], image: usize) -> Option<HashMap<usize, usize>> {
        if self.steps > MAX_STEPS || self.movers[orbit[0]] != self.movers[image] {
            return None;
        }
        self.images[orbit[0]] = Some(image);
        let agrees = orbit.iter().all(|&sticker| {
            let image = self.images[sticker].expect("an earlier sticker led here");
            self.steps += self.generators.len();
            let mut moves = self.generators.iter();
            moves.all(|moved| {
                let its_image = usize::from(moved[image]);
                *self.images[usize::from(moved[sticker])].get_or_insert(its_image) == its_image
            })
        });
        // The stickers that were reached are the first of the orbit.
        let reached =
            orbit.iter().map_while(|&sticker| Some((sticker, self.images[sticker].take()?)));
        let reached: Vec<_> = reached.collect();
        self.steps += if agrees { 32 * reached.len() } else { 0 };
        agrees.then(|| reached.into_iter().collect())
    }
}
