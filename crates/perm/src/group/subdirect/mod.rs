//! Groups that can put the points of each of several orbits in any even order, without moving the rest.
//!
//! A large cube is one: it has a hundred such orbits, and a chain would have thousands of levels. But
//! all that is left to say of an element is its sign on each of those orbits, and what it does to the
//! few other points. That is a small group, the *quotient*, in which a sign is a swap of two points.

mod colouring;
mod proof;

use std::borrow::Cow;

pub(super) use self::colouring::Colouring;
use super::{Giant, Group, GroupError};
use crate::budget::{Budget, list_bytes};
use crate::{Parity, Perm};

/// The fewest points of a factor. From here on Jordan's theorem has a prime to work with.
const FEWEST_POINTS: usize = 8;

/// A group that holds the alternating group of each of its factors.
pub(crate) struct Subdirect {
    layout: Layout,
    /// It acts on the rest of the points in order, and then on two points for each factor.
    quotient: Group,
}

/// Which points belong to which factor.
struct Layout {
    degree: usize,
    factors: Vec<Factor>,
    /// The points of no factor, in order.
    rest: Vec<usize>,
}

/// Orbits that always move alike, as the two stickers of a piece that cannot flip do.
struct Factor {
    /// Their points, listed so that those at one *place* in the lists move together.
    orbits: Vec<Vec<usize>>,
}

impl Factor {
    /// The number of places.
    fn len(&self) -> usize {
        self.orbits[0].len()
    }

    /// The even permutations of the places.
    fn alternating(&self) -> Giant {
        Giant { points: (0..self.len()).collect(), even_only: true }
    }

    /// What `perm` does to the places, if it keeps each orbit and moves them all alike.
    fn on_places(&self, perm: &Perm) -> Option<Perm> {
        // The first orbit is in order.
        let place = |&point: &usize| self.orbits[0].binary_search(&perm.image_zero_based(point));
        let places: Vec<_> = self.orbits[0].iter().map(place).collect::<Result<_, _>>().ok()?;
        let follows = |orbit: &Vec<usize>| {
            orbit.iter().zip(&places).all(|(&point, &to)| perm.image_zero_based(point) == orbit[to])
        };
        self.orbits[1..].iter().all(follows).then(|| perm_of(places))
    }
}

fn perm_of(images: impl IntoIterator<Item = usize>) -> Perm {
    Perm::from_sound_images(images.into_iter().map(|image| image as u32))
}

/// `perm` if it has that `parity`, and else `perm` after a swap of the two `places`.
fn with_parity(perm: Perm, parity: Parity, places: [usize; 2]) -> Perm {
    if perm.parity() == parity {
        return perm;
    }
    Perm::from_cycles_zero_based([places]).expect("the places differ") * &perm
}

/// The permutation that takes `n` to the place of the `n`th least of `keys`.
fn sorting<K: Ord>(keys: &[K]) -> Perm {
    let mut places = Vec::from_iter(0..keys.len());
    places.sort_by_key(|&place| &keys[place]);
    perm_of(places)
}

impl Layout {
    fn new(degree: usize, factors: Vec<Factor>) -> Self {
        let mut is_rest = vec![true; degree];
        for &point in factors.iter().flat_map(|factor| &factor.orbits).flatten() {
            is_rest[point] = false;
        }
        Self { degree, factors, rest: (0..degree).filter(|&point| is_rest[point]).collect() }
    }

    fn quotient_degree(&self) -> usize {
        self.rest.len() + 2 * self.factors.len()
    }

    /// The permutation of the quotient's points that has these images of the rest, and these signs.
    fn with_signs(&self, mut images: Vec<usize>, signs: impl Iterator<Item = Parity>) -> Perm {
        for sign in signs {
            let first = images.len();
            images.extend(if sign == Parity::Odd {
                [first + 1, first]
            } else {
                [first, first + 1]
            });
        }
        perm_of(images)
    }

    /// What `perm` does to the quotient's points and to each factor, if it respects them.
    fn split(&self, perm: &Perm) -> Option<(Perm, Vec<Perm>)> {
        let parts = self.factors.iter().map(|factor| factor.on_places(perm));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        let place = |&point: &usize| self.rest.binary_search(&perm.image_zero_based(point)).ok();
        let images = self.rest.iter().map(place).collect::<Option<_>>()?;
        Some((self.with_signs(images, parts.iter().map(Perm::parity)), parts))
    }

    /// The element that is `image` in the quotient. `part` is asked what it does to the places of
    /// each factor, by the factor's number and the sign that this must have.
    fn join(&self, image: &Perm, mut part: impl FnMut(usize, Parity) -> Perm) -> Perm {
        let mut images = vec![0; self.degree];
        for (place, &point) in self.rest.iter().enumerate() {
            images[point] = self.rest[image.image_zero_based(place)];
        }
        for (number, factor) in self.factors.iter().enumerate() {
            let first = self.rest.len() + 2 * number;
            let is_even = image.image_zero_based(first) == first;
            let part = part(number, if is_even { Parity::Even } else { Parity::Odd });
            for orbit in &factor.orbits {
                for (place, &point) in orbit.iter().enumerate() {
                    images[point] = orbit[part.image_zero_based(place)];
                }
            }
        }
        perm_of(images)
    }
}

impl Subdirect {
    /// The group of `generators`, if it can be proved to have a factor.
    pub(super) fn recognise(
        degree: usize,
        generators: &[Perm],
        budget: &Budget,
    ) -> Result<Option<Self>, GroupError> {
        let factors = proof::factors(degree, generators, budget)?;
        if factors.is_empty() {
            return Ok(None);
        }
        Self::new(Layout::new(degree, factors), generators, budget).map(Some)
    }

    /// A symmetric or alternating group as one factor, unless it is too small for that.
    pub(super) fn of_giant(
        giant: &Giant,
        degree: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, GroupError> {
        if giant.points.len() < FEWEST_POINTS {
            return Ok(None);
        }
        let layout = Layout::new(degree, vec![Factor { orbits: vec![giant.points.clone()] }]);
        Self::new(layout, &giant.generators(), budget).map(Some)
    }

    fn new(layout: Layout, generators: &[Perm], budget: &Budget) -> Result<Self, GroupError> {
        let mut images = Vec::new();
        for generator in generators {
            budget.spend(8 * layout.degree)?;
            images.push(layout.split(generator).expect("the group keeps its own orbits").0);
        }
        let quotient = Group::build(layout.quotient_degree(), images, None, budget)?;
        Ok(Self { layout, quotient })
    }

    /// The group that is left once the alternating groups of the factors are divided out.
    pub(super) fn quotient(&self) -> &Group {
        &self.quotient
    }

    pub(super) fn factor_sizes(&self) -> impl Iterator<Item = usize> {
        self.layout.factors.iter().map(Factor::len)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.quotient.bytes
            + list_bytes::<usize>(1, self.layout.degree)
            + list_bytes::<usize>(self.layout.factors.len(), 0)
    }

    /// `perm` must fit the degree.
    pub(super) fn contains(&self, perm: &Perm) -> bool {
        self.layout.split(perm).is_some_and(|(image, _)| self.quotient.contains(&image))
    }

    /// The quotient's choices, and then those of each factor.
    pub(super) fn radices(&self) -> Vec<usize> {
        let factors = self.layout.factors.iter().flat_map(|factor| factor.alternating().radices());
        self.quotient.structure.radices().into_iter().chain(factors).collect()
    }

    pub(super) fn element(&self, mut digits: &[usize]) -> Perm {
        let mut take = |count| digits.split_off(..count).expect("there is a digit for each radix");
        let image = self.quotient.structure.element(take(self.quotient.structure.radices().len()));
        self.layout.join(&image, |number, sign| {
            let factor = &self.layout.factors[number];
            let even = factor.alternating().element(take(factor.len() - 2));
            // The digits say nothing of the last two places.
            with_parity(even, sign, [factor.len() - 2, factor.len() - 1])
        })
    }

    /// The choices that make a member.
    pub(super) fn digits(&self, member: &Perm) -> Vec<usize> {
        let (image, parts) = self.layout.split(member).expect("it is a member");
        let mut digits = self.quotient.structure.digits(&image);
        for (factor, part) in self.layout.factors.iter().zip(parts) {
            digits.extend(factor.alternating().digits(&part));
        }
        digits
    }

    /// `given` generate the group. If they are many, others are made from its structure.
    pub(super) fn few_generators<'a>(&self, given: &'a [Perm]) -> Cow<'a, [Perm]> {
        let (layout, images) = (&self.layout, self.quotient.few_generators());
        if given.len() <= images.len() + 2 * layout.factors.len() {
            return Cow::Borrowed(given);
        }
        let lifted =
            |image| layout.join(image, |_, sign| with_parity(Perm::identity(), sign, [0, 1]));
        let mut generators = Vec::from_iter(images.iter().map(lifted));
        for (own, factor) in layout.factors.iter().enumerate() {
            for even in factor.alternating().generators() {
                let part = |number, _| if number == own { even.clone() } else { Perm::identity() };
                generators.push(layout.join(&Perm::identity(), part));
            }
        }
        generators.into()
    }

    /// The same member of the right coset of `perm`, whichever member `perm` is: the one whose images
    /// are least in the quotient, and are in order in each factor as far as its sign lets them be.
    pub(super) fn least_in_coset(&self, perm: &Perm) -> Perm {
        let layout = &self.layout;
        let sorted = |points: &[usize]| {
            sorting(&Vec::from_iter(points.iter().map(|&point| perm.image_zero_based(point))))
        };
        let parts = Vec::from_iter(layout.factors.iter().map(|factor| sorted(&factor.orbits[0])));
        let ranks = sorted(&layout.rest).inverse();
        let ranks = (0..layout.rest.len()).map(|place| ranks.image_zero_based(place)).collect();
        let own = layout.with_signs(ranks, parts.iter().map(Perm::parity));
        let step = self.quotient.least_in_coset(&own) * &own.inverse();
        layout.join(&step, |number, sign| with_parity(parts[number].clone(), sign, [0, 1])) * perm
    }
}
