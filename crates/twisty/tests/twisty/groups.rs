//! A puzzle's group, against published orders and the puzzle's own moves.

use quarterturn_core::Puzzle;
use quarterturn_core::control::Limits;
use quarterturn_twisty::{Alg, Definition, Twisty};
use rand::SeedableRng;
use rand::rngs::StdRng;

#[test]
fn orders_are_the_published_ones() {
    for (name, moves, order) in [
        ("3x3x3", "U, D, L, R, F, B", "43252003274489856000"),
        ("3x3x3", "U, R", "73483200"),
        ("2x2x2", "U, R, F", "3674160"),
    ] {
        let puzzle =
            Twisty::builder(&Definition::built_in(name).unwrap()).moves(moves).build().unwrap();
        assert_eq!(puzzle.group(&Limits::new()).unwrap().group().order().to_string(), order);
    }
}

#[test]
fn elements_come_out_as_moves_that_make_them() {
    let bandaged = "Extends 3x3x3\nBandage UF UFR\n".parse().unwrap();
    let puzzles = [
        (Definition::cube(2).unwrap(), "U, R"),
        (Definition::cube(3).unwrap(), "U2, R2, F2"),
        (bandaged, "U, R"),
    ];
    let mut rng = StdRng::seed_from_u64(1);
    for (definition, moves) in puzzles {
        let puzzle = Twisty::builder(&definition).moves(moves).build().unwrap();
        let own = puzzle.group(&Limits::new()).unwrap();
        assert!(*own.group().order() > 100u32.into());
        for element in (0..5).map(|_| own.group().random(&mut rng)) {
            let moves = own.moves(&element).unwrap();
            assert!(puzzle.replay(puzzle.goal(), moves.iter().copied()).is_ok());
            assert_eq!(
                own.element(&puzzle.spell(&moves).parse::<Alg>().unwrap()).unwrap(),
                element
            );
        }
    }
}
