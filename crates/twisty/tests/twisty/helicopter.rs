//! The Helicopter Cube has rotations and identical pieces. A solver that trusts the rotations to keep
//! the goal overestimates there.

use quarterturn_search::Bidirectional;
use quarterturn_twisty::{Definition, Pieces, Solver, Twisty};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::alg;

type Vector = [i32; 3];

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The vectors whose coordinates are `sizes` in any order, with any signs.
fn vectors(sizes: Vector) -> Vec<Vector> {
    let all = (0..11 * 11 * 11).map(|n| [n / 121 - 5, n / 11 % 11 - 5, n % 11 - 5]);
    let has_sizes = |vector: &Vector| {
        let mut own = vector.map(i32::abs);
        own.sort_unstable();
        own == sizes
    };
    all.filter(has_sizes).collect()
}

fn helicopter() -> Definition {
    // The faces are at 5, with stickers on the corners and on the triangles beside them.
    let stickers = [vectors([4, 4, 5]), vectors([2, 2, 5])].concat();
    let face = |sticker: &Vector| {
        let axis = sticker.iter().position(|part| part.abs() == 5).unwrap();
        2 * axis + usize::from(sticker[axis] > 0)
    };
    let sources = |back: &dyn Fn(Vector) -> Vector| {
        let place = |&sticker| stickers.iter().position(|&own| own == back(sticker)).unwrap();
        Vec::from_iter(stickers.iter().map(place))
    };
    let mut builder = Definition::builder("helicopter");
    builder.set("STICKER", 48, 1).unwrap();
    builder.solved("STICKER", &Pieces::new(stickers.iter().map(face))).unwrap();
    for (edge, name) in vectors([0, 1, 1]).into_iter().zip('A'..) {
        let half_turn = |sticker: Vector| match dot(sticker, edge) {
            along @ 5.. => [0, 1, 2].map(|axis| along * edge[axis] - sticker[axis]),
            _ => sticker,
        };
        builder
            .turn(&name.to_string())
            .unwrap()
            .moving("STICKER", &sources(&half_turn), &[0; 48])
            .unwrap();
    }
    builder
        .rotation("x")
        .unwrap()
        .moving("STICKER", &sources(&|[x, y, z]| [x, -z, y]), &[0; 48])
        .unwrap();
    builder
        .rotation("y")
        .unwrap()
        .moving("STICKER", &sources(&|[x, y, z]| [z, y, -x]), &[0; 48])
        .unwrap();
    builder.build().unwrap()
}

#[test]
fn solutions_are_as_short_as_breadth_first_search_finds() {
    let (puzzle, mut rng) = (Twisty::new(&helicopter()).unwrap(), StdRng::seed_from_u64(0));
    let solver = Solver::new(&puzzle);
    assert_eq!(solver.plan().unwrap().symmetry_count(), 48);
    let mut longest = 0;
    for _ in 0..10 {
        let moves =
            Vec::from_iter((0..13).map(|_| puzzle.move_names().choose(&mut rng).unwrap().as_str()));
        let start = puzzle.start(alg(&moves.join(" "))).unwrap();
        let expected = Bidirectional::new(&puzzle).solve(&start).unwrap().cost();
        assert_eq!(solver.solve(&start).unwrap().cost(), expected);
        longest = longest.max(expected);
    }
    assert!(longest >= 11);
}
