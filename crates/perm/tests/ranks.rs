//! Stored tables are indexed by a `GroupPuzzle`'s ranks, so those must be the same on every platform
//! and in every release. The expected values are the first release's, on x86-64.

use quarterturn_core::{Puzzle, Ranked};
use quarterturn_perm::{Group, GroupPuzzle};

/// A digest of the ranks along a fixed walk.
fn digest(group: &Group) -> u64 {
    let puzzle = GroupPuzzle::new(group.generators().iter().map(|g| ("", g.clone()))).unwrap();
    let (mut state, mut digest) = (puzzle.solved(), 0u64);
    for step in 0..500usize {
        state = puzzle.apply(&state, (step * step / 7 + step / 3) % puzzle.move_names().len());
        digest = digest.wrapping_mul(1_000_003).wrapping_add(puzzle.rank(&state));
    }
    digest
}

#[test]
fn ranks_are_those_of_the_first_release() {
    let symmetric = |n| Group::symmetric(n).unwrap();
    let on_triples = symmetric(13).action_on_sets_zero_based([vec![0, 1, 2]]).unwrap();
    let groups = [
        symmetric(12),
        Group::cyclic(3).unwrap().wreath_product(&symmetric(8)).unwrap(),
        // Past 256 points, a level's tree has random elements too.
        on_triples.image().clone(),
        Group::dihedral(300).unwrap().direct_product(&symmetric(5)).unwrap(),
    ];
    assert_eq!(
        groups.each_ref().map(digest),
        [12952984055372622526, 13785842727456957296, 14058312333017762023, 7513128492983573863]
    );
}
