//! `Perm` against the group laws, against brute force, and on bad input.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quarterturn_perm::{BigUint, Parity, Perm, PermError};

fn images() -> impl Strategy<Value = Vec<usize>> {
    (0..24usize).prop_flat_map(|degree| Just((0..degree).collect::<Vec<_>>()).prop_shuffle())
}

fn perms() -> impl Strategy<Value = Perm> {
    images().prop_map(|images| Perm::from_images_zero_based(images).unwrap())
}

fn parse(text: &str) -> Perm {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn products_obey_the_group_laws(p in perms(), q in perms(), r in perms()) {
        prop_assert_eq!(&p * &q * &r, &p * &(&q * &r));
        prop_assert_eq!(&p * &p.inverse(), Perm::identity());
        prop_assert_eq!((&p * &q).parity(), p.parity() + q.parity());
        for point in 0..30 {
            let in_turn = q.image_zero_based(p.image_zero_based(point));
            prop_assert_eq!((&p * &q).image_zero_based(point), in_turn);
        }
    }

    #[test]
    fn order_is_the_first_power_that_is_the_identity(p in perms()) {
        let powers = std::iter::successors(Some(p.clone()), |power| Some(power * &p));
        let order = powers.take_while(|power| !power.is_identity()).count() + 1;
        prop_assert_eq!(p.order(), order.into());
    }

    #[test]
    fn parity_is_that_of_the_inversions(images in images()) {
        let inversions = (0..images.len()).map(|j| (0..j).filter(|&i| images[i] > images[j]).count());
        let expected = Parity::of(inversions.sum());
        prop_assert_eq!(Perm::from_images_zero_based(images).unwrap().parity(), expected);
    }

    #[test]
    fn text_cycles_and_ranks_round_trip(p in perms(), q in perms()) {
        prop_assert_eq!(&parse(&p.to_string()), &p);
        prop_assert_eq!(parse(&format!("{p}{q}")), &p * &q);
        prop_assert_eq!(&Perm::from_cycles_zero_based(p.cycles_zero_based()).unwrap(), &p);
        prop_assert_eq!(&Perm::unrank(25, p.rank(25).unwrap()).unwrap(), &p);
        prop_assert_eq!(p.rank(25).unwrap().cmp(&q.rank(25).unwrap()), p.cmp(&q));
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[0-9(),*\\[\\] é]{0,12}") {
        if let Ok(p) = text.parse::<Perm>() {
            prop_assert_eq!(parse(&p.to_string()), p);
        }
    }
}

#[test]
fn ranks_count_every_permutation_once() {
    let all: HashSet<_> = (0..720u32).map(|rank| Perm::unrank(6, rank).unwrap()).collect();
    assert_eq!(all.len(), 720);
    assert_eq!(Perm::unrank(6, 720u32), Err(PermError::RankTooLarge { degree: 6 }));
    assert_eq!(Perm::unrank(0, 0u32), Ok(Perm::identity()));
    assert_eq!(parse("(1,7)").rank(6), Err(PermError::DegreeTooSmall { degree: 6, needed: 7 }));
}

#[test]
fn notations_agree() {
    for text in ["(1 2)(3 4)", " (1, 2) * (3,4)\r\n", "[2,1,4,3,5]", "2 1 4 3", "(4,3)(9)(2,1)"] {
        assert_eq!(parse(text), parse("(1,2)(3,4)"), "{text}");
    }
    assert_eq!(parse("()").to_string(), "()");
}

#[test]
fn an_order_can_pass_64_bits() {
    let primes = [2usize, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    let mut points = 0..;
    let cycles = primes.map(|length| points.by_ref().take(length).collect::<Vec<_>>());
    let primorial: BigUint = "32589158477190044730".parse().unwrap();
    assert_eq!(Perm::from_cycles_zero_based(cycles).unwrap().order(), primorial);
}

#[test]
fn errors_say_what_and_where() {
    for (text, message) in [
        ("(1,2)(3,4,3)", "point 3 appears twice in cycle 2"),
        ("[1,3,3]", "image 3 appears twice and 2 is missing"),
        ("[1,2,4]", "image 4 is out of range for a list of 3"),
        ("(1,2", "expected a point or `)` at character 5, found the end"),
        ("(1,2) x", "expected the end at character 7, found `x`"),
        ("", "expected `(` at character 1, found the end"),
        ("(1,4000000000)", "4000000000 is past the limit of 16777216 points"),
    ] {
        assert_eq!(text.parse::<Perm>().unwrap_err().to_string(), message);
    }
}
