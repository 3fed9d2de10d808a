//! States that are given to another puzzle than the one that made them.

use quarterturn_core::{Packed, Puzzle, Ranked};
use quarterturn_perm::{GroupError, GroupPuzzle, Perm, read_named_generators};

fn puzzle(generators: &str) -> GroupPuzzle {
    GroupPuzzle::new(read_named_generators(generators).unwrap()).unwrap()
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
