//! The graph method and canonical forms, against brute force.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quarterturn_core::ListedGoals;
use quarterturn_puzzles::cube::Face;
use quarterturn_puzzles::insanity::*;
use quarterturn_search::Limits;

use super::set;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..Default::default() })]

    #[test]
    fn the_graph_method_agrees_with_trying_every_rotation(text in "([0-2]{6} ){1,3}|([0-3]{6} ){3,4}|([0-4]{6} ){5}") {
        let (set, limits) = (set(&text), Limits::new());
        let all: HashSet<_> = set.goals().collect();
        let (graph, solver) = (Graph::new(&set), Solver::new(&set));
        let tally = graph.tally(&limits)?;
        prop_assert_eq!(tally.placements(), all.len() as u128);
        prop_assert_eq!(&solver.list_placements().flatten().collect::<HashSet<_>>(), &all);
        let towers: Vec<_> = solver.list_towers().flatten().collect();
        prop_assert!(8 * towers.len() == all.len() && towers.iter().all(|tower| all.contains(tower)));

        let picture = |placement| -> Vec<_> {
            set.placed(placement).cubes().iter().flat_map(|cube| Face::ALL[..4].iter().map(|&face| cube.colour(face))).collect()
        };
        prop_assert_eq!(tally.visible_colourings(), all.iter().map(picture).collect::<HashSet<_>>().len() as u128);
        let solutions = graph.solutions(&limits)?;
        prop_assert_eq!(solutions.len() as u128, tally.graph_solutions());
        for tower in solutions.iter().map(GraphSolution::tower) {
            prop_assert!(tower.is_solved() && tower.cubes().iter().zip(set.cubes()).all(|(a, b)| a.least() == b.least()));
        }
    }

    #[test]
    fn a_disguised_set_is_recognised(
        text in "([0-5]{6} ){1,7}",
        colours in Just(Vec::from_iter("uvwxyz".chars())).prop_shuffle(),
        turns in proptest::collection::vec(1..=24usize, 7),
        mirrors in 0..128u8,
    ) {
        let from = set(&text);
        let recoloured = set(&text.chars().map(|c| c.to_digit(6).map_or(c, |d| colours[d as usize])).collect::<String>());
        for (equivalence, mirrors) in [(Equivalence::Rotation, 0), (Equivalence::Mirror, 127), (Equivalence::Graph, mirrors)] {
            let cubes = recoloured.cubes().iter().zip(&turns).enumerate().map(|(number, (&cube, turn))| {
                (if mirrors >> number & 1 == 1 { cube.mirrored() } else { cube }).turned(turn.to_string().parse().unwrap())
            });
            let to = Insanity::new(cubes.rev())?;
            prop_assert_eq!(from.canonical(equivalence)?, to.canonical(equivalence)?);
            prop_assert_eq!(from.mapping_to(&to, equivalence)?.and_then(|mapping| mapping.apply(&from)), Some(to));
        }
    }
}

/// The forms come from an independent search through all recolourings.
#[test]
fn the_presets_have_their_known_canonical_forms() {
    let (article, commercial) = (Insanity::article(), Insanity::commercial());
    assert_eq!(article.canonical(Equivalence::Rotation), Ok(set("000123 001203 002312 010323")));
    assert_eq!(commercial.canonical(Equivalence::Rotation), Ok(set("000123 002313 011323 012123")));
    assert_eq!(
        commercial.canonical(Equivalence::Graph),
        Ok(set("00/01/23 01/12/23 02/03/12 03/11/23"))
    );
    assert_eq!(article.mapping_to(&commercial, Equivalence::Graph), Ok(None));
}

#[test]
fn pictures_have_every_edge_and_face() {
    let graph = Graph::new(&Insanity::article());
    let solution = graph.solutions(&Limits::new()).unwrap().pop();
    let dot = graph.dot(solution.as_ref());
    assert_eq!((dot.matches(" -- ").count(), dot.matches("penwidth=3").count()), (12, 8));
    assert_eq!(graph.svg(None).matches(r#"fill="none""#).count(), 12);
    assert_eq!(Insanity::article().tower_svg().matches("<polygon").count(), 4 * 6 + 1);
}
