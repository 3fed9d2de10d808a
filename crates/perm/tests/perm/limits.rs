//! Group algorithms under limits on time and memory, and with many generators.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use quarterturn_core::control::{CancelHandle, Limits, StopReason};
use quarterturn_perm::{Group, GroupError, GroupPuzzle, Perm};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn reason<T>(outcome: Result<T, GroupError>) -> Option<StopReason> {
    match outcome {
        Err(GroupError::Stopped(stopped)) => Some(stopped.reason()),
        _ => None,
    }
}

fn wreath(bottom: usize, top: usize) -> Group {
    Group::symmetric(bottom).unwrap().wreath_product(&Group::symmetric(top).unwrap()).unwrap()
}

#[test]
fn every_question_that_can_fail_can_be_cancelled() {
    let handle = CancelHandle::new();
    let group = wreath(2, 4).with_limits(Limits::new().cancel_on(&handle));
    let subgroup = group.stabiliser_one_based(&[1]).unwrap();
    let (words, action) = (group.words().unwrap(), group.action_on_sets_zero_based([vec![0, 1]]));
    let puzzle = GroupPuzzle::from_group(group.clone(), ["a"]).unwrap();
    let index = group.cycle_index().unwrap();
    handle.cancel();
    let limits = Limits::new().cancel_on(&handle);
    let reasons = [
        reason(Group::builder(group.generators().to_vec()).limits(limits.clone()).build()),
        reason(group.stabiliser_one_based(&[1])),
        reason(group.normal_closure(subgroup.generators().to_vec())),
        reason(group.is_solvable()),
        reason(subgroup.derived_subgroup()),
        reason(group.right_transversal(&subgroup)),
        reason(group.blocks_zero_based()),
        reason(group.action_on_tuples_zero_based([vec![0, 2]])),
        reason(action.unwrap().kernel()),
        reason(group.direct_product(&group)),
        reason(group.wreath_product(&group)),
        reason(group.minimal_block_systems_one_based()),
        reason(group.set_stabiliser_one_based(&[1])),
        reason(group.set_transporter_one_based(&[1], &[2])),
        reason(group.centre()),
        reason(group.conjugator(&group.generators()[0], &group.generators()[0])),
        reason(group.intersection(&subgroup)),
        reason(group.conjugacy_classes()),
        reason(group.composition_factors()),
        reason(group.composition_series()),
        reason(group.sylow_subgroup(2)),
        reason(group.normaliser(&subgroup)),
        reason(group.subgroup_conjugator(&subgroup, &subgroup)),
        reason(group.core(&subgroup)),
        reason(group.minimal_normal_subgroups()),
        reason(group.sets_stabiliser_one_based([[1, 2]])),
        reason(group.cycle_index()),
        reason(index.colourings_with(&[4, 4], &limits)),
        reason(group.count_orbits(|_| 1u32)),
        reason(group.canonical_colouring(b"abababab")),
        reason(group.distinct_colourings(2)),
        reason(group.words()),
        reason(words.word(&Perm::identity())),
        reason(GroupPuzzle::from_group(group.clone(), ["a"])),
        reason(puzzle.pattern(|colour| colour % 2)),
    ];
    assert_eq!(reasons, [Some(StopReason::Cancelled); 35]);
}

/// Each of these would take many seconds.
#[test]
fn long_work_stops_midway() {
    let limits = || Limits::new().time(Duration::from_millis(20));
    let large = Group::builder(wreath(3, 500).generators().to_vec()).limits(limits());
    let symmetric = |n| Group::symmetric(n).unwrap().with_limits(limits());
    let reversal = |n: usize| Perm::from_images_zero_based((0..n).rev()).unwrap();
    let reasons = [
        reason(large.build()),
        reason(wreath(4, 12).with_limits(limits()).conjugacy_classes()),
        reason(symmetric(1500).set_stabiliser_one_based(&Vec::from_iter(1..=700))),
        reason(symmetric(70).cycle_index()),
        reason(symmetric(150).words().and_then(|words| words.word(&reversal(150)))),
        reason(symmetric(10).right_transversal(&Group::cyclic(2).unwrap())),
        reason(GroupPuzzle::from_group(symmetric(700), ["a"])),
    ];
    assert_eq!(reasons, [Some(StopReason::Time); 7]);
}

#[test]
fn memory_is_refused_with_the_budget() {
    let limits = Limits::new().memory(100_000);
    let symmetric = |n| Group::symmetric(n).unwrap().with_limits(limits.clone());
    let bare = Group::builder(wreath(5, 20).generators().to_vec()).limits(limits.clone());
    for reason in [
        reason(bare.build()),
        reason(symmetric(40).cycle_index()),
        reason(symmetric(40).words()),
        reason(symmetric(30).action_on_tuples_zero_based([vec![0, 1, 2]])),
        reason(symmetric(9).canonical_colouring(b"abcdefghi")),
        reason(GroupPuzzle::from_group(symmetric(100), ["a"])),
    ] {
        assert!(matches!(reason, Some(StopReason::Memory { budget: 100_000, .. })), "{reason:?}");
    }
}

/// Their pairs would be 200 million commutators.
#[test]
fn redundant_generators_are_not_paired() {
    let mut rng = StdRng::seed_from_u64(1);
    let abelian = Group::cyclic(6).unwrap().direct_product(&Group::cyclic(4).unwrap()).unwrap();
    for group in [Group::symmetric(8).unwrap(), wreath(3, 3), abelian] {
        let many = Group::builder((0..20_000).map(|_| group.random(&mut rng)));
        let many = many.limits(Limits::new().memory(16 << 20)).build().unwrap();
        assert_eq!(many.derived_series(), group.derived_series());
        assert_eq!(many.is_abelian(), group.is_abelian());
        assert!(many.is_normal_in(&many) && many.is_primitive() == group.is_primitive());
    }
}

#[test]
fn a_group_with_limits_can_still_cross_an_unwind() {
    fn assert_safe<T: UnwindSafe + RefUnwindSafe + Send + Sync>(value: T) -> T {
        value
    }
    let group = assert_safe(wreath(2, 2).with_limits(Limits::new().on_progress(|_| ())));
    assert_eq!(std::panic::catch_unwind(|| group.is_solvable()).unwrap(), Ok(true));
}

/// The counts of partitions, and of those with an even number of even parts, are OEIS A000041 and A046682.
#[test]
fn a_refusal_gives_only_true_figures() {
    let refusal =
        |group: Group, limit| group.with_limit(limit).cycle_index().unwrap_err().to_string();
    let (symmetric, alternating) =
        (|n| Group::symmetric(n).unwrap(), |n| Group::alternating(n).unwrap());
    assert_eq!(
        refusal(symmetric(100), 50),
        "this would list 190569292 cycle types, and the limit is 50"
    );
    assert_eq!(refusal(alternating(10), 21), "this would list 22 cycle types, and the limit is 21");
    assert_eq!(alternating(10).with_limit(22).cycle_index().unwrap().cycle_types().len(), 22);
    assert_eq!(
        refusal(symmetric(2000), 50),
        "this would list more than 50 cycle types, and the limit is 50"
    );
    let pairs = symmetric(5).direct_product(&symmetric(6)).unwrap();
    assert_eq!(refusal(pairs, 50), "this would list 77 pairs of cycle types, and the limit is 50");
    let error = symmetric(9).with_limit(50).canonical_colouring(b"abcdefghi").unwrap_err();
    assert_eq!(error.to_string(), "this would list more than 50 colourings, and the limit is 50");
}

#[test]
fn short_words_need_no_table() {
    let group = Group::symmetric(2000).unwrap().with_limits(Limits::new().memory(32 << 20));
    let (words, [a, b]) = (group.words().unwrap(), [0, 1].map(|n| group.generators()[n].clone()));
    let word = |element: Perm| {
        words
            .word(&element)
            .map(|word| Vec::from_iter(word.iter().map(ToString::to_string)).join(" "))
    };
    assert_eq!(word(a.clone()).unwrap(), "g1");
    assert_eq!(word(b.inverse()).unwrap(), "g2^-1");
    assert_eq!(word(Perm::identity()).unwrap(), "");
    assert_eq!(word(b.pow(5) * &a * &b.pow(5)).unwrap(), "g2 g2 g2 g2 g2 g1 g2 g2 g2 g2 g2");
    assert_eq!(word(group.random(&mut StdRng::seed_from_u64(1))), Err(GroupError::WordsTooLong));
}

#[test]
fn a_stop_does_not_spoil_later_words() {
    let (handle, group) = (CancelHandle::new(), Group::symmetric(12).unwrap());
    let words = group.clone().with_limits(Limits::new().cancel_on(&handle)).words().unwrap();
    let far = Perm::from_images_zero_based((0..12).rev()).unwrap();
    handle.cancel();
    assert_eq!(reason(words.word(&far)), Some(StopReason::Cancelled));
    let word = words.with_limits(Limits::new()).word(&far).unwrap();
    let factors = word.iter().map(|letter| {
        group.generators()[letter.index()].pow(if letter.is_inverse() { -1 } else { 1 })
    });
    assert_eq!(factors.fold(Perm::identity(), |product, factor| product * factor), far);
}
