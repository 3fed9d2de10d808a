//! Stabilisers, centralisers, intersections, classes and blocks, against brute force.

use std::collections::{BTreeMap, HashSet};

use quarterturn_perm::{BigUint, Group, Perm};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

const ROUNDS: u64 = 400;

/// A group, and its elements as its generators make them with no chain.
pub(crate) struct Listed {
    pub(crate) group: Group,
    pub(crate) elements: HashSet<Perm>,
}

fn symmetric(n: usize) -> Group {
    Group::symmetric(n).unwrap()
}

/// Groups whose subgroups are of many kinds. The last has enough points for a search to sample them.
fn parents() -> Vec<Group> {
    let wreath = |bottom: &Group, top: &Group| bottom.wreath_product(top).unwrap();
    let pair = wreath(&symmetric(2), &symmetric(2));
    let on_sets = |n, set| symmetric(n).action_on_sets_zero_based([set]).unwrap().image().clone();
    vec![
        symmetric(6),
        Group::alternating(7).unwrap(),
        wreath(&pair, &pair),
        wreath(&Group::cyclic(3).unwrap(), &symmetric(4)),
        wreath(&symmetric(4), &symmetric(2)),
        symmetric(4).direct_product(&wreath(&symmetric(2), &symmetric(3))).unwrap(),
        on_sets(6, vec![0, 1]),
        Group::dihedral(12).unwrap(),
        on_sets(8, vec![0, 1, 2, 3]),
    ]
}

pub(crate) fn random_subgroup(parent: &Group, rng: &mut StdRng) -> Listed {
    loop {
        let generators =
            (0..rng.random_range(1..=3)).map(|_| parent.random(rng).pow(rng.random_range(1..=3)));
        let group =
            Group::builder(Vec::from_iter(generators)).degree(parent.degree()).build().unwrap();
        if *group.order() <= 2600u32.into() {
            let (mut elements, mut open) =
                (HashSet::from([Perm::identity()]), vec![Perm::identity()]);
            while let Some(element) = open.pop() {
                let products = group.generators().iter().map(|generator| &element * generator);
                open.extend(products.filter(|product| elements.insert(product.clone())));
            }
            return Listed { group, elements };
        }
    }
}

pub(crate) fn for_each_group(mut check: impl FnMut(&Listed, &Group, &mut StdRng)) {
    for (seed, parent) in (0..ROUNDS).zip(parents().iter().cycle()) {
        let mut rng = StdRng::seed_from_u64(seed);
        let listed = random_subgroup(parent, &mut rng);
        println!("{:?}", listed.group);
        check(&listed, parent, &mut rng);
    }
}

impl Listed {
    /// Checks that `subgroup` is just the elements that are `wanted`.
    pub(crate) fn check(&self, subgroup: Group, wanted: impl Fn(&Perm) -> bool) {
        let count = self.elements.iter().filter(|element| wanted(element)).count();
        assert_eq!(*subgroup.order(), count.into());
        assert_eq!(Group::new(subgroup.generators().to_vec()).unwrap().order(), subgroup.order());
        assert!(subgroup.generators().iter().all(|own| self.elements.contains(own) && wanted(own)));
    }

    /// Checks that `found` is an element that is `wanted`, unless there is none.
    fn check_one(&self, found: Option<Perm>, wanted: impl Fn(&Perm) -> bool) {
        match found {
            Some(element) => assert!(self.elements.contains(&element) && wanted(&element)),
            None => assert!(!self.elements.iter().any(wanted)),
        }
    }
}

#[test]
fn colourings_and_sets() {
    for_each_group(|listed, parent, rng| {
        let (group, degree) = (&listed.group, parent.degree());
        // A colouring that is constant on some cycles has a stabiliser to find.
        let mut colours = Vec::from_iter((0..degree).map(|_| rng.random_range(0..2)));
        for cycle in group.random(rng).pow(2).cycles_zero_based() {
            let colour = rng.random_range(0..3);
            cycle.iter().for_each(|&point| colours[point] = colour);
        }
        let carries = |element: &Perm, to: &[usize]| {
            (0..degree).all(|point| to[element.image_zero_based(point)] == colours[point])
        };
        listed.check(group.colouring_stabiliser(&colours).unwrap(), |element| {
            carries(element, &colours)
        });
        for mover in [group.random(rng), parent.random(rng)] {
            let mut to = colours.clone();
            (0..degree).for_each(|point| to[mover.image_zero_based(point)] = colours[point]);
            listed.check_one(group.colouring_transporter(&colours, &to).unwrap(), |element| {
                carries(element, &to)
            });
        }

        let mut points = Vec::from_iter(1..=degree);
        points.shuffle(rng);
        let size = rng.random_range(0..=3);
        let (set, other) = (&points[..size], &points[1..=size]);
        let takes = |element: &Perm, to: &[usize]| {
            set.iter().all(|&point| to.contains(&element.image_one_based(point)))
        };
        listed.check(group.set_stabiliser_one_based(set).unwrap(), |element| takes(element, set));
        listed.check_one(group.set_transporter_one_based(set, other).unwrap(), |element| {
            takes(element, other)
        });
    });
}

#[test]
fn centralisers_and_conjugates() {
    for_each_group(|listed, parent, rng| {
        let (group, wider) = (&listed.group, symmetric(parent.degree() + 1));
        let commute = |a: &Perm, b: &Perm| a * b == b * a;
        listed.check(group.centre().unwrap(), |element| {
            group.generators().iter().all(|g| commute(element, g))
        });
        for source in [group, parent, &wider] {
            let first = source.random(rng).pow(*[1, 2, 3, 6].choose(rng).unwrap());
            listed.check(group.centraliser(&first).unwrap(), |element| commute(element, &first));
            for second in [
                first.conjugate(&group.random(rng)),
                first.conjugate(&parent.random(rng)),
                first.inverse(),
            ] {
                listed.check_one(group.conjugator(&first, &second).unwrap(), |by| {
                    first.conjugate(by) == second
                });
            }
        }
    });
}

#[test]
fn intersections() {
    for_each_group(|listed, parent, rng| {
        let other = random_subgroup(parent, rng);
        listed.check(listed.group.intersection(&other.group).unwrap(), |element| {
            other.elements.contains(element)
        });
        let even = Group::alternating(rng.random_range(2..parent.degree() + 2)).unwrap();
        listed.check(listed.group.intersection(&even).unwrap(), |element| even.contains(element));
        listed.check(even.intersection(&listed.group).unwrap(), |element| even.contains(element));
    });
}

#[test]
fn classes() {
    for_each_group(|Listed { group, elements }, _, _| {
        let mut seen = HashSet::new();
        for class in group.conjugacy_classes().unwrap() {
            let (before, mut open) = (seen.len(), vec![class.representative().clone()]);
            while let Some(element) = open.pop() {
                if seen.insert(element.clone()) {
                    open.extend(group.generators().iter().map(|by| element.conjugate(by)));
                }
            }
            assert_eq!(*class.size(), (seen.len() - before).into());
        }
        assert_eq!(seen, *elements);
    });
}

#[test]
fn counts_by_classes_are_those_by_formula() {
    let product = symmetric(5).wreath_product(&symmetric(4)).unwrap();
    let bare = Group::new(product.generators().to_vec()).unwrap();
    assert!(*bare.order() > bare.limit().into());
    assert_eq!(bare.cycle_index(), product.cycle_index());
    // Ordered pairs of points are equal, in one block, or in two.
    let fixed_pairs = |element: &Perm| {
        (0..20).filter(|&point| element.image_zero_based(point) == point).count().pow(2)
    };
    assert_eq!(bare.count_orbits(fixed_pairs), Ok(BigUint::from(3u32)));
    assert_eq!(symmetric(20).count_orbits(fixed_pairs), Ok(BigUint::from(2u32)));
    assert!(bare.with_limit(1000).conjugacy_classes().is_err());
}

#[test]
fn minimal_block_systems() {
    let mut counts = BTreeMap::<usize, u32>::new();
    for_each_group(|Listed { group, .. }, _, _| {
        let orbit = group.action_on_tuples_zero_based([vec![0]]).unwrap();
        let (group, degree) = (orbit.image(), orbit.image().degree());
        if degree > 12 {
            return;
        }
        // The sets that hold point 0, as bits, which no element takes partly off themselves.
        let elements = Vec::from_iter(group.elements());
        let is_block = |&set: &u32| {
            let points = || (0..degree).filter(|point| set >> point & 1 == 1);
            let image = |element: &Perm| {
                points().map(|point| 1 << element.image_zero_based(point)).sum::<u32>()
            };
            elements.iter().map(image).all(|image| image == set || image & set == 0)
        };
        let blocks = Vec::from_iter((3..(1 << degree) - 1).step_by(2).filter(is_block));
        let is_minimal =
            |&&set: &&u32| blocks.iter().all(|&other| other == set || other & !set != 0);
        let mut systems = group.minimal_block_systems_one_based().unwrap();
        systems.iter_mut().flatten().flatten().for_each(|point| *point -= 1);
        let mut found = Vec::from_iter(
            systems.iter().map(|system| system[0].iter().map(|point| 1 << point).sum::<u32>()),
        );
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(blocks.iter().filter(is_minimal).copied()));
        *counts.entry(found.len()).or_default() += 1;
    });
    assert!(counts.len() >= 4, "{counts:?}");
}
