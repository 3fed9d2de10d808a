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
    let subgroup = group.stabiliser_zero_based(&[0]).unwrap();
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
        reason(group.try_blocks_zero_based()),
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
        reason(group.cycle_index()),
        reason(index.try_colourings_with(&[4, 4], &limits)),
        reason(group.count_orbits(|_| 1u32)),
        reason(group.canonical_colouring(b"abababab")),
        reason(group.distinct_colourings(2)),
        reason(group.words()),
        reason(words.word(&Perm::identity())),
        reason(GroupPuzzle::from_group(group.clone(), ["a"])),
        reason(puzzle.pattern(|colour| colour % 2)),
    ];
    assert_eq!(reasons, [Some(StopReason::Cancelled); 27]);
}

/// Each of these would take many seconds.
#[test]
fn long_work_stops_midway() {
    let limits = || Limits::new().time(Duration::from_millis(20));
    let ring = |n: usize| Perm::from_cycles_zero_based([Vec::from_iter(0..n)]).unwrap();
    let large =
        Group::builder([ring(2), ring(1500), "(1501,1502)".parse().unwrap()]).limits(limits());
    let symmetric = |n| Group::symmetric(n).unwrap().with_limits(limits());
    let reasons = [
        reason(large.build()),
        reason(wreath(4, 12).with_limits(limits()).conjugacy_classes()),
        reason(symmetric(1500).set_stabiliser_zero_based(&Vec::from_iter(0..700))),
        reason(symmetric(70).cycle_index()),
        reason(symmetric(150).words()),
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
