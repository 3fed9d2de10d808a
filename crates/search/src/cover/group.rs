//! What a cover needs to know of a group.

use quarterturn_core::Cost;
use quarterturn_core::control::{Monitor, StopReason, Stopped};

/// An element of a [`CosetGroup`] as two numbers: its coset, and its index there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    coset: u32,
    index: u32,
}

impl Place {
    /// The place that has these numbers.
    #[inline]
    pub fn new(coset: u32, index: u32) -> Self {
        Self { coset, index }
    }

    /// The number of its coset, from 0.
    #[inline]
    pub fn coset(self) -> u32 {
        self.coset
    }

    /// Its number within the coset, from 0.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }
}

/// A group whose elements are numbered by the cosets of a normal subgroup. In a puzzle that is
/// usually the *twists*: the elements that turn pieces and leave them in their places. A coset is
/// then an order of the pieces.
///
/// # Laws
///
/// - Coset 0 is the subgroup, and its index 0 is the identity.
/// - The element at `(coset, index)` is that at `(0, index)` times that at `(coset, 0)`.
/// - The generators generate the group. Each costs at least 1, and its inverse is one of them and
///   costs the same.
///
/// ```
/// use quarterturn::search::cover::{CosetGroup, Cover, Diameter, Place};
/// use quarterturn::search::{BreadthFirst, Limits};
/// use quarterturn::{Cost, Fingerprint, FnPuzzle};
///
/// /// A lamplighter walks round a ring of twelve lamps. An element is how far she has gone, and
/// /// the lamps that she has switched.
/// struct Ring;
///
/// impl CosetGroup for Ring {
///     type Element = Place;
///
///     fn coset_count(&self) -> u32 {
///         12
///     }
///     fn coset_len(&self) -> u32 {
///         1 << 12
///     }
///     fn generators(&self) -> Vec<(Place, Cost)> {
///         vec![(Place::new(1, 0), 1), (Place::new(11, 0), 1), (Place::new(0, 1), 1)]
///     }
///     fn product(&self, a: Place, b: Place) -> Place {
///         let lamps = b.index() << a.coset();
///         Place::new((a.coset() + b.coset()) % 12, a.index() ^ (lamps | lamps >> 12) % (1 << 12))
///     }
///     fn inverse(&self, a: Place) -> Place {
///         self.product(Place::new((12 - a.coset()) % 12, 0), Place::new(0, a.index()))
///     }
///     fn place(&self, element: Place) -> Place {
///         element
///     }
///     fn element(&self, place: Place) -> Place {
///         place
///     }
///     fn sign_bits(&self) -> u32 {
///         12
///     }
/// }
///
/// impl Fingerprint for Ring {
///     fn fingerprint(&self) -> String {
///         "twelve lamps".into()
///     }
/// }
///
/// let (cover, all_lit) = (Cover::new(&Ring, &Limits::new())?, Place::new(0, 0xfff));
/// let word = cover.words(&[all_lit], 24)?.remove(0).unwrap();
/// assert!(word.len() == 24 && Ring.spells(&word, all_lit));
/// assert_eq!(cover.left_in(0, 23)?, [all_lit]);
///
/// // The greatest distance needs an optimal solver, for the few elements that the cover leaves.
/// let walk = FnPuzzle::new(
///     |_: &Place| Ring.generators().into_iter().map(|(step, _)| step),
///     |&place, step| Ring.product(place, step),
///     |&place| place == Place::new(0, 0),
/// );
/// let distance = |place| BreadthFirst::new(&walk).solve(&place).expect("it is small").cost();
/// let diameter = Diameter::new(&Ring).candidates([Place::new(6, 0xfff)]);
/// let bounds = diameter.run(|place, _, _| Ok(distance(place)))?;
/// assert_eq!((bounds.lower_bound(), bounds.upper_bound()), (28, Some(28)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CosetGroup: Sync {
    /// An element, in whatever form multiplies quickly.
    type Element: Copy + Send + Sync;

    /// The number of cosets.
    fn coset_count(&self) -> u32;

    /// The number of elements in each. A cover holds twelve bits for each of one coset.
    fn coset_len(&self) -> u32;

    /// The moves, each with its cost. Costs should have no common factor.
    fn generators(&self) -> Vec<(Self::Element, Cost)>;

    /// `first`, and then `second`.
    fn product(&self, first: Self::Element, second: Self::Element) -> Self::Element;

    /// The element that undoes `element`.
    fn inverse(&self, element: Self::Element) -> Self::Element;

    /// The numbers of `element`.
    fn place(&self, element: Self::Element) -> Place;

    /// The element that has the numbers `place`.
    fn element(&self, place: Place) -> Self::Element;

    /// The product of two elements of the subgroup, by their indices. It is the inner loop of a
    /// cover, so it is worth a quicker way than this default.
    #[inline]
    fn index_product(&self, first: u32, second: u32) -> u32 {
        let [first, second] = [first, second].map(|index| self.element(Place::new(0, index)));
        self.place(self.product(first, second)).index()
    }

    /// How many of an index's lowest bits are *signs*: flipping one in the first factor of an
    /// [`index_product`](Self::index_product) must flip it in the product, and change nothing else.
    /// With six or more, a cover tests 64 elements in each machine word.
    fn sign_bits(&self) -> u32 {
        0
    }

    /// The number of symmetries. They must form a group, in which number 0 is the identity.
    fn symmetry_count(&self) -> usize {
        1
    }

    /// `element` as seen through a symmetry. That must keep products, the subgroup, and the
    /// generators with their costs.
    fn image(&self, _symmetry: usize, element: Self::Element) -> Self::Element {
        element
    }

    /// A number for each piece, which tells the piece, where it has gone and how it has turned.
    /// A cover learns from these which words take the pieces far, and tries those first.
    fn pieces(&self, _element: Self::Element) -> impl Iterator<Item = u16> {
        std::iter::empty()
    }

    /// Whether the generators at the places in `word` multiply out to `element`. A proof checks its
    /// words with this, so replace it with a replay on a plainer model if you have one.
    fn spells(&self, word: &[usize], element: Self::Element) -> bool {
        let (generators, identity) = (self.generators(), self.element(Place::default()));
        let factors = word.iter().map(|&number| generators[number].0);
        self.place(factors.fold(identity, |a, b| self.product(a, b))) == self.place(element)
    }
}

/// A way to see an element that keeps its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct View {
    pub(super) symmetry: usize,
    pub(super) is_inverse: bool,
}

impl View {
    /// The plain one comes first, and then the inverse, which differs from it most.
    pub(super) fn all(group: &impl CosetGroup) -> impl Iterator<Item = Self> + Clone {
        (0..group.symmetry_count())
            .flat_map(|symmetry| [false, true].map(|is_inverse| Self { symmetry, is_inverse }))
    }

    #[inline]
    pub(super) fn of<G: CosetGroup>(self, group: &G, element: G::Element) -> G::Element {
        let image = group.image(self.symmetry, element);
        if self.is_inverse { group.inverse(image) } else { image }
    }
}

pub(super) fn order(group: &impl CosetGroup) -> u64 {
    u64::from(group.coset_count()) * u64::from(group.coset_len())
}

/// The element at index 0 of `coset`.
pub(super) fn leader<G: CosetGroup>(group: &G, coset: u32) -> G::Element {
    group.element(Place::new(coset, 0))
}

/// The least of the places of `element` in all views, which stands for them all.
pub(super) fn least_place<G: CosetGroup>(group: &G, element: G::Element) -> Place {
    View::all(group)
        .map(|view| group.place(view.of(group, element)))
        .fold(group.place(element), Ord::min)
}

/// The different cosets that the views take `coset` to, in order.
pub(super) fn images_of_coset(group: &impl CosetGroup, coset: u32) -> Vec<u32> {
    let image = |view: View| group.place(view.of(group, leader(group, coset))).coset;
    let mut images: Vec<_> = View::all(group).map(image).collect();
    images.sort_unstable();
    images.dedup();
    images
}

/// Elements spread evenly over the group, which are the same in every run.
pub(super) fn sample<G: CosetGroup>(group: &G, count: u64) -> impl Iterator<Item = G::Element> {
    (0..count).map(|number| {
        let random = xxhash_rust::xxh3::xxh3_128(&number.to_le_bytes());
        let coset = random as u64 % u64::from(group.coset_count());
        let index = (random >> 64) as u64 % u64::from(group.coset_len());
        group.element(Place::new(coset as u32, index as u32))
    })
}

/// Tries each law on a few elements. A breach would give a wrong proof, or an index out of range.
pub(super) fn check_laws<G: CosetGroup>(group: &G, monitor: &Monitor) -> Result<(), Stopped> {
    let is_well_sized = order(group) > 0
        && group.symmetry_count() > 0
        && group.sign_bits() <= group.coset_len().trailing_zeros();
    let is_sound = is_well_sized && generators_are_sound(group) && {
        let elements: Vec<_> = sample(group, 512).collect();
        elements.chunks(2).all(|pair| products_are_sound(group, pair[0], pair[1]))
    };
    if is_sound { Ok(()) } else { Err(monitor.stop(StopReason::BrokenLaw)) }
}

fn generators_are_sound<G: CosetGroup>(group: &G) -> bool {
    let generators = group.generators();
    let known: hashbrown::HashSet<_> =
        generators.iter().map(|&(element, cost)| (group.place(element), cost)).collect();
    generators.iter().all(|&(element, cost)| {
        let is_known = |view: View| known.contains(&(group.place(view.of(group, element)), cost));
        cost > 0 && View::all(group).all(is_known)
    })
}

fn products_are_sound<G: CosetGroup>(group: &G, a: G::Element, b: G::Element) -> bool {
    let product = |a, b| group.place(group.product(a, b));
    let in_subgroup = |index| group.element(Place::new(0, index));
    let (Place { coset, index }, other) = (group.place(a), group.place(b).index);
    let (both, signs) = (product(a, b), other % (1 << group.sign_bits()));
    let is_kept = |symmetry| {
        let [a, b, both] = [a, b, group.product(a, b)].map(|x| group.image(symmetry, x));
        product(a, b) == group.place(both)
    };
    both.coset < group.coset_count()
        && both.index < group.coset_len()
        && product(a, group.inverse(a)) == Place::default()
        && product(in_subgroup(index), leader(group, coset)) == group.place(a)
        && product(in_subgroup(index), in_subgroup(other))
            == Place::new(0, group.index_product(index, other))
        && group.index_product(index ^ signs, other) == group.index_product(index, other) ^ signs
        && (0..group.symmetry_count()).all(is_kept)
}
