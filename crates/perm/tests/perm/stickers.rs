//! States that a puzzle did not make, and states that it cannot rank.

use quarterturn::search::{Enumeration, Job, LayerCounter, Limits};
use quarterturn_core::{Abstraction, Packed, Puzzle, Ranked};
use quarterturn_perm::{Generators, Group, GroupError, GroupPuzzle, Perm};

fn puzzle(generators: &str) -> GroupPuzzle {
    GroupPuzzle::new(generators.parse::<Generators>().unwrap()).unwrap()
}

#[test]
fn a_coloured_form_takes_the_states_of_its_source() {
    let topspin = puzzle("(1,2,3,4,5,6)\n(1,4)(2,3)");
    let three = topspin.coloured(&[0, 0, 1, 1, 2, 2]).unwrap();
    let two = three.coloured(&[7, 7, 7, 7, 9, 9]).unwrap();
    for rank in 0..topspin.rank_count() {
        let state = topspin.unrank(rank);
        let colours: Vec<_> =
            topspin.colours(&state).iter().map(|&home| if home < 4 { 7 } else { 9 }).collect();
        let own = two.state(&colours).unwrap();
        assert_eq!(two.convert(&state, &topspin).as_ref(), Ok(&own));
        assert_eq!(two.colours(&state), colours);
        assert_eq!((two.rank(&state), two.is_goal(&state)), (two.rank(&own), two.is_goal(&own)));
        assert_eq!(two.replay(&state, [0, 2]), two.replay(&own, [0, 2]));
    }
}

#[test]
fn the_same_group_from_other_generators_takes_them_too() {
    let [a, b] = ["(1,2,3,4,5)\n(1,2,3)", "(3,4,5)\n(1,2)(3,4)\n(2,3,4)"].map(puzzle);
    let perm: Perm = "(1,5)(2,3)".parse().unwrap();
    assert_eq!(a.scrambled(&perm), b.scrambled(&perm));
}

#[test]
fn any_other_puzzle_refuses_them() {
    let topspin = puzzle("(1,2,3,4,5,6)\n(1,4)(2,3)");
    let coloured = topspin.coloured(&[0, 0, 0, 1, 1, 1]).unwrap();
    let (square, other_square) = (puzzle("(1,2,3,4)"), puzzle("(1,3,2,4)"));
    for (from, to) in [(&coloured, &topspin), (&square, &topspin), (&square, &other_square)] {
        let state = from.apply(&from.solved(), 0);
        assert_eq!(to.own_state(&state), None);
        assert!(to.replay(&state, [0]).is_err() && to.colours(&state).is_empty());
        assert!(!to.is_goal(&to.apply(&state, 1)) && to.rank(&state) == u64::MAX);
        to.pack(&state, &mut vec![0; to.packed_len()]);
    }
    assert_eq!(topspin.convert(&coloured.solved(), &coloured), Err(GroupError::ForeignState));
}

fn ring_with_swap(points: usize) -> GroupPuzzle {
    GroupPuzzle::from_group(Group::symmetric(points).unwrap(), ["swap", "turn"]).unwrap()
}

#[test]
fn other_colours_than_the_goals_are_bad_input() {
    let puzzle = ring_with_swap(4);
    let message = |colours: &[usize]| puzzle.state(colours).unwrap_err().to_string();
    assert_eq!(
        message(&[2, 1, 3, 4]),
        "colour 4 is on 1 of these stickers, and on 0 of the solved puzzle's: \
         these colours count from 1, and the puzzle's from 0"
    );
    assert_eq!(
        message(&[0, 1, 1, 3]),
        "colour 1 is on 2 of these stickers, and on 1 of the solved puzzle's"
    );
    let from_one = puzzle.coloured(&[1, 1, 2, 2]).unwrap();
    let error = from_one.state(&[0, 1, 0, 1]).unwrap_err();
    assert!(matches!(error, GroupError::WrongColours { first_colours: Some([0, 1]), .. }));
    let outside = GroupError::OutsideDegree { needed: 5, degree: 4 };
    assert_eq!(puzzle.scrambled(&"(2,5)".parse().unwrap()), Err(outside));

    let pairs = GroupPuzzle::new([("A", "(1,2)(3,4)".parse().unwrap())]).unwrap();
    assert_eq!(pairs.state(&[2, 1, 0, 3]), Err(GroupError::Unreachable));
    assert_eq!(pairs.state(&[1, 0, 2, 3]), Err(GroupError::Unreachable));
}

/// 20! fits 64 bits, and 21! does not.
#[test]
fn too_many_states_get_no_ranks() {
    let (fits, large) = (ring_with_swap(20), ring_with_swap(21));
    assert_eq!(fits.rank_count(), (1..=20).product::<u64>());
    assert_eq!(fits.rank(&fits.unrank(fits.rank_count() - 1)), fits.rank_count() - 1);
    assert_eq!(large.pattern(|colour| colour).unwrap_err(), GroupError::TooManyToRank);
    assert_eq!(large.pattern(|colour| colour.min(2)).unwrap().image().rank_count(), 21 * 20);
    assert!(std::panic::catch_unwind(|| large.rank(&large.solved())).is_err());
    assert!(Enumeration::ranked(&large).layers().is_err());
    let job = Job::new().checkpoint(std::env::temp_dir().join("never made"));
    let unlimited = LayerCounter::new().limits(Limits::new().memory(u64::MAX)).job(job);
    assert!(unlimited.count(&Enumeration::ranked(&large)).is_err());
    let near = LayerCounter::new().limits(Limits::new().depth(2)).count(&large).unwrap();
    assert_eq!(near.counts(), [1, 3, 6]);
}

/// Stored tables and checkpoints depend on the order.
#[test]
fn identical_stickers_are_ranked_with_the_first_orbit_lowest() {
    // A ring of 5 places and one of 70, each with two marked stickers.
    let ring = Vec::from_iter((6..=75).map(|point: u32| point.to_string())).join(",");
    let turn = format!("(1,2,3,4,5)({ring})").parse().unwrap();
    let marked = |places: [usize; 4]| Vec::from_iter((0..75).map(|it| places.contains(&it).into()));
    let rings = GroupPuzzle::new([("T", turn)]).unwrap().coloured(&marked([0, 1, 5, 6])).unwrap();
    let pairs = |first, end| (first..end).flat_map(move |b| (first..b).map(move |a| (a, b)));
    let all = pairs(5, 75).flat_map(|(c, d)| pairs(0, 5).map(move |(a, b)| [a, b, c, d]));
    assert_eq!(rings.rank_count(), all.clone().count() as u64);
    for (rank, places) in (0..).zip(all).step_by(7) {
        let state = rings.state(&marked(places)).unwrap();
        assert_eq!((rings.rank(&state), rings.unrank(rank)), (rank, state));
    }
}

/// The layers are those of CayleyPy's table for LRX.
#[test]
fn a_large_cayley_graph_is_counted_and_goes_on_from_the_puzzles_own_checkpoint() {
    let lrx = puzzle("(1,2,3,4,5,6,7,8,9,10,11)\n(1,2)");
    let layers = LayerCounter::new().count(&lrx.cayley_graph()).unwrap();
    assert_eq!((layers.total(), layers.depth(), layers.counts()[37]), (39_916_800, 55, 3_049_721));

    let folder = tempfile::tempdir().unwrap();
    let job = Job::new().checkpoint(folder.path());
    let to = |depth| LayerCounter::new().limits(Limits::new().depth(depth)).job(job.clone());
    to(2).count(&Enumeration::blocks(&lrx)).unwrap();
    assert_eq!(to(4).count(&lrx.cayley_graph()).unwrap().counts(), &layers.counts()[..5]);
}
