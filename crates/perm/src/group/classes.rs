//! Finding conjugacy classes at random, until their sizes add up to the order.
//!
//! Random elements would never fall in the small classes. But a random element of the centraliser of a
//! random class is equally likely to be in each class (Jerrum, 1993). So each round draws some elements
//! from the centraliser of every class that is known.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::backtrack::{Marks, Search, mix};
use super::blocks::on_points;
use super::dice::Dice;
use super::mixer::Mixer;
use super::row::{self, Point, Row};
use super::{Group, GroupError};
use crate::Perm;
use crate::budget::{Budget, list_bytes};

/// The elements that a round draws for each class.
const DRAWS: usize = 6;

/// Elements that look like known ones are tested once fewer than one kind in this many is new.
const RARELY_NEW: usize = 100;

/// More classes than this with one invariant call for a better one.
const MOST_ALIKE: usize = 4;

/// A class takes about as long to find as this many elements take to list.
const ELEMENTS_PER_CLASS: u64 = 2_000;

/// A class counts this many times against the group's limit on lists.
const LIMIT_PER_CLASS: u64 = 50;

/// Searches are kept from round to round while they take at most this many bytes.
const KEPT_BYTES: u64 = 64 << 20;

/// The elements of a group that are conjugate to one of them, from [`Group::conjugacy_classes`].
///
/// ```
/// let classes = quarterturn::perm::Group::symmetric(3)?.conjugacy_classes()?;
/// assert_eq!((classes[1].representative().to_string(), classes[1].size()), ("(1,2)".into(), &3u32.into()));
/// # Ok::<(), quarterturn::perm::GroupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConjugacyClass {
    pub(crate) representative: Perm,
    pub(crate) size: BigUint,
}

impl ConjugacyClass {
    /// One of its elements.
    pub fn representative(&self) -> &Perm {
        &self.representative
    }

    /// The number of its elements.
    pub fn size(&self) -> &BigUint {
        &self.size
    }
}

struct Known {
    class: ConjugacyClass,
    centraliser: Vec<Row>,
    /// Whether there is room to keep its search.
    is_kept: bool,
    search: Option<Box<Search>>,
}

/// The numbers of a point's orbit, and of its block within that.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Place {
    orbit: usize,
    block: usize,
}

struct Finder<'a> {
    group: &'a Group,
    most: u64,
    budget: &'a Budget,
    places: Vec<Place>,
    /// Conjugates are in one of its cosets. It is worked out once many classes have looked alike.
    derived: Option<Group>,
    /// By a number that conjugates share.
    known: BTreeMap<u64, Vec<Known>>,
    count: u64,
    /// The elements that are in no known class.
    missing: BigUint,
    /// The memory of the classes, and of the searches among that.
    bytes: u64,
    search_bytes: u64,
}

impl Group {
    /// The most classes that are searched for.
    pub(crate) fn most_classes(&self) -> u64 {
        self.limit / LIMIT_PER_CLASS
    }

    /// The classes, or `None` if the elements are within the limit and as quick to list.
    pub(crate) fn classes_unless_listed(
        &self,
        budget: &Budget,
    ) -> Result<Option<Vec<ConjugacyClass>>, GroupError> {
        let listable = self.check_limit(self.order.clone(), "elements");
        let most = match u64::try_from(&self.order) {
            Ok(order) if listable.is_ok() => order / ELEMENTS_PER_CLASS,
            _ => self.most_classes(),
        };
        let classes =
            if most == 0 || self.is_abelian() { None } else { self.search_classes(most, budget)? };
        if classes.is_some() { Ok(classes) } else { listable.map(|()| None) }
    }

    fn places(&self, budget: &Budget) -> Result<Vec<Place>, GroupError> {
        let mut places = vec![Place::default(); self.degree];
        for (orbit, points) in
            (1..).zip(self.orbits_zero_based()).filter(|(_, points)| points.len() > 1)
        {
            let generators = on_points(&self.few_generators(), self.degree, &points);
            let system =
                Self::build(points.len(), generators, None, budget)?.minimal_blocks(budget)?;
            let system = system.unwrap_or_else(|| vec![Vec::from_iter(0..points.len())]);
            for (block, numbers) in system.into_iter().enumerate() {
                numbers
                    .into_iter()
                    .for_each(|number| places[points[number]] = Place { orbit, block });
            }
        }
        Ok(places)
    }

    /// The classes in no particular order, or `None` if there are more than `most`.
    pub(crate) fn search_classes(
        &self,
        most: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<ConjugacyClass>>, GroupError> {
        let (places, missing) = (self.places(budget)?, self.order.clone());
        let (known, count, bytes, search_bytes) = Default::default();
        let mut finder = Finder {
            group: self,
            most,
            budget,
            places,
            derived: None,
            known,
            count,
            missing,
            bytes,
            search_bytes,
        };
        let (mut drawn, mut dice) = (vec![row::identity(self.degree)], Dice::new(1));
        loop {
            finder.classify(drawn)?;
            if finder.count > most {
                return Ok(None);
            } else if finder.missing == BigUint::ZERO {
                return Ok(Some(
                    finder.known.into_values().flatten().map(|known| known.class).collect(),
                ));
            }
            finder.tell_cosets_apart()?;
            drawn = finder.draw(&mut dice)?;
        }
    }
}

impl Finder<'_> {
    fn tell_cosets_apart(&mut self) -> Result<(), GroupError> {
        if self.derived.is_none() && self.known.values().any(|alike| alike.len() > MOST_ALIKE) {
            self.derived = Some(self.group.derived(&self.budget.holding(self.bytes)?)?);
            for known in std::mem::take(&mut self.known).into_values().flatten() {
                let key =
                    self.invariant(&row::from_perm(&known.class.representative, self.group.degree));
                self.known.entry(key).or_default().push(known);
            }
        }
        Ok(())
    }

    fn draw(&self, dice: &mut Dice) -> Result<Vec<Row>, GroupError> {
        let (degree, mut drawn) = (self.group.degree, Vec::new());
        self.budget
            .afford(self.bytes + list_bytes::<Point>((DRAWS + 1) * self.count as usize, degree))?;
        for known in self.known.values().flatten() {
            let mut mixer = Mixer::new(known.centraliser.clone(), Dice::new(dice.word()));
            let warm = mixer.warming_steps();
            self.budget.spend(2 * warm * degree)?;
            (0..warm).for_each(|_| _ = mixer.next());
            drawn.extend((0..DRAWS).map(|_| mixer.next().clone()));
            // A small normal subgroup may be in few centralisers, but commutators often fall in it.
            let by = row::to_perm(&self.group.random_row(dice));
            drawn.push(row::from_perm(&known.class.representative.commutator(&by), degree));
        }
        drawn.sort_unstable();
        drawn.dedup();
        Ok(drawn)
    }

    /// Adds the classes of `elements`. Those that may be conjugate are taken together, so that a class
    /// needs its search once.
    fn classify(&mut self, elements: Vec<Row>) -> Result<(), GroupError> {
        let mut alike = BTreeMap::<u64, Vec<Row>>::new();
        for element in elements {
            self.budget.spend(4 * element.len())?;
            alike.entry(self.invariant(&element)).or_default().push(element);
        }
        // What is surely new comes first. While there is much of that, the rest can wait for a round.
        let (mut old, new): (Vec<_>, Vec<_>) =
            alike.into_iter().partition(|(key, _)| self.known.contains_key(key));
        if new.len() * RARELY_NEW > old.len() {
            old.clear();
        }
        for (key, elements) in new.into_iter().chain(old) {
            if self.is_done() {
                break;
            }
            let mut known = self.known.remove(&key).unwrap_or_default();
            self.classify_alike(&mut known, elements)?;
            self.known.insert(key, known);
        }
        Ok(())
    }

    fn classify_alike(
        &mut self,
        known: &mut Vec<Known>,
        mut elements: Vec<Row>,
    ) -> Result<(), GroupError> {
        let mut next = 0;
        while !elements.is_empty() && !self.is_done() {
            let budget = self.budget.holding(self.bytes)?;
            let search = match known.get_mut(next) {
                Some(old) => match old.search.take() {
                    Some(kept) => *kept,
                    None => {
                        let element = row::from_perm(&old.class.representative, self.group.degree);
                        self.search(element, old.centraliser.clone(), &budget)?
                    }
                },
                None => self.add(known, elements.swap_remove(0), &budget)?,
            };
            for element in std::mem::take(&mut elements) {
                let mut right = Marks::of_perms(element.len(), vec![element]);
                if search.transporter(&right, right.perms.first(), &budget)?.is_none() {
                    elements.append(&mut right.perms);
                }
            }
            known[next].search = known[next].is_kept.then(|| search.into());
            next += 1;
        }
        Ok(())
    }

    /// Adds the class of `element`, which is new, and gives its search.
    fn add(
        &mut self,
        known: &mut Vec<Known>,
        element: Row,
        budget: &Budget,
    ) -> Result<Search, GroupError> {
        let representative = row::to_perm(&element);
        let search = self.search(element.clone(), vec![element], budget)?;
        let class = ConjugacyClass { representative, size: &self.group.order / search.order() };
        let is_kept = self.search_bytes < KEPT_BYTES
            && budget.afford(4 * (self.search_bytes + search.bytes())).is_ok();
        let kept_bytes = if is_kept { search.bytes() } else { 0 };
        self.search_bytes += kept_bytes;
        self.bytes += kept_bytes + list_bytes::<Point>(search.found.len() + 8, self.group.degree);
        self.missing -= &class.size;
        self.count += 1;
        known.push(Known { class, centraliser: search.found.clone(), is_kept, search: None });
        Ok(search)
    }

    fn search(
        &self,
        element: Row,
        commuting: Vec<Row>,
        budget: &Budget,
    ) -> Result<Search, GroupError> {
        Search::new(
            self.group,
            None,
            Marks::of_perms(element.len(), vec![element]),
            commuting,
            budget,
        )
    }

    fn is_done(&self) -> bool {
        self.missing == BigUint::ZERO || self.count > self.most
    }

    /// A hash of the cycles: the length and the orbit of each, and how often it comes back to one block. The coset of
    /// the derived subgroup counts too, once that is known.
    fn invariant(&self, element: &[Point]) -> u64 {
        let (mut is_seen, mut sum) = (vec![false; element.len()], 0u64);
        for (first, home) in self.places.iter().enumerate() {
            let (mut point, mut length, mut returns) = (first, 0, 0);
            while !std::mem::replace(&mut is_seen[point], true) {
                point = element[point].into();
                length += 1;
                returns += u64::from(self.places[point] == *home);
            }
            if length > 0 {
                sum = sum.wrapping_add(mix(mix(mix(0, length), returns), home.orbit as u64));
            }
        }
        let Some(derived) = self.derived.as_ref().filter(|it| it.order < self.group.order) else {
            return sum;
        };
        let least = derived.least_in_coset(&row::to_perm(element));
        (0..least.degree()).fold(sum, |sum, point| mix(sum, least.image_zero_based(point) as u64))
    }
}
