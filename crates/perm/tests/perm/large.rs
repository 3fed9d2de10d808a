//! Groups on hundreds of points from bare generators, against their orders by formula.

use quarterturn_perm::{BigUint, Group, Perm};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn symmetric(n: usize) -> Group {
    Group::symmetric(n).unwrap()
}

fn wreath(bottom: Group, top: Group) -> Group {
    bottom.wreath_product(&top).unwrap()
}

fn factorial(n: u32) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

/// The order of the group of `generators`, with its points shuffled so that nothing shows.
fn order(generators: &[Perm]) -> BigUint {
    let degree = generators.iter().map(Perm::degree).fold(0, usize::max);
    let shuffle = Perm::random(degree, &mut StdRng::seed_from_u64(1)).unwrap();
    let generators =
        Vec::from_iter(generators.iter().map(|generator| generator.conjugate(&shuffle)));
    let group = Group::new(generators.clone()).unwrap();
    assert!(generators.iter().all(|generator| group.contains(generator)));
    group.order().clone()
}

#[test]
fn wreath_products_and_their_derived_subgroups() {
    let cases = [
        (wreath(symmetric(5), symmetric(60)), factorial(5).pow(60) * factorial(60), 4u32),
        (
            wreath(Group::cyclic(3).unwrap(), symmetric(90)),
            BigUint::from(3u32).pow(90) * factorial(90),
            6,
        ),
        (
            wreath(Group::cyclic(4).unwrap(), symmetric(30)),
            BigUint::from(4u32).pow(30) * factorial(30),
            8,
        ),
        (wreath(symmetric(12), Group::dihedral(7).unwrap()), factorial(12).pow(7) * 14u32, 4),
        // No sign shows this one's quotient of order 3, so no bound proves its derived subgroup.
        (
            wreath(Group::alternating(4).unwrap(), symmetric(20)),
            BigUint::from(12u32).pow(20) * factorial(20),
            6,
        ),
    ];
    for (group, expected, index) in cases {
        assert_eq!(order(group.generators()), expected);
        assert_eq!(order(group.derived_subgroup().unwrap().generators()), expected / index);
    }
}

/// Permutations of several orbits, as one.
fn side_by_side(parts: &[(&Perm, usize)]) -> Perm {
    let mut images = Vec::new();
    for &(part, degree) in parts {
        let first = images.len();
        images.extend((0..degree).map(|point| first + part.image_zero_based(point)));
    }
    Perm::from_images_zero_based(images).unwrap()
}

#[test]
fn orbits_that_are_tied_together() {
    let mut rng = StdRng::seed_from_u64(2);
    let on_pairs = |perm: &Perm| {
        let pairs = Vec::from_iter((0..5).flat_map(|a| (0..a).map(move |b| 1 << a | 1 << b)));
        let image = |pair: u32| {
            (0..5)
                .filter(|point| pair >> point & 1 == 1)
                .map(|point| 1 << perm.image_zero_based(point))
                .sum::<u32>()
        };
        Perm::from_images_zero_based(
            pairs.iter().map(|&pair| pairs.binary_search(&image(pair)).unwrap()),
        )
        .unwrap()
    };
    let mut generator = |_| {
        let [a, mut b, c] = [100, 60, 5].map(|degree| Perm::random(degree, &mut rng).unwrap());
        if a.parity() != b.parity() {
            b = b * "(1,2)".parse::<Perm>().unwrap();
        }
        side_by_side(&[(&a, 100), (&b, 60), (&a, 100), (&c, 5), (&on_pairs(&c), 10)])
    };
    assert_eq!(
        order(&Vec::from_iter((0..20).map(&mut generator))),
        factorial(100) * factorial(60) / 2u32 * 120u32
    );
}

#[test]
fn small_groups_on_many_points() {
    let affine = |times: usize, plus: usize| {
        Perm::from_images_zero_based((0..7001).map(|x| (times * x + plus) % 7001)).unwrap()
    };
    assert_eq!(order(&[affine(1, 1), affine(7000, 0)]), 14002u32.into());
    // 3 generates the units modulo 7001.
    let of_order_ten = (0..700).fold(1, |power, _| power * 3 % 7001);
    assert_eq!(order(&[affine(1, 1), affine(of_order_ten, 0)]), 70010u32.into());
    let regular = symmetric(7).action_on_tuples_zero_based([Vec::from_iter(0..7)]).unwrap();
    assert_eq!(order(regular.image().generators()), 5040u32.into());
}
