//! Ways to make fewer nodes, none of which may change an answer.

use quarterturn_core::example::Lock;
use quarterturn_core::*;
use quarterturn_search::meta::{GrowingPerimeter, Solver};
use quarterturn_search::*;

use crate::maze::{Maze, Tolls};
use crate::pancakes::{Pancakes, Stack, some_stacks};
use crate::settings;

/// It is blind to the order of the top three pancakes.
#[derive(Clone)]
struct Bottom;

impl Rim<Pancakes> for Bottom {
    fn rim_key(&self, stack: &Stack) -> u64 {
        Hashed.key(&&stack[3..])
    }
}

#[test]
fn a_blind_rim_changes_no_answer_and_spares_nodes() {
    let (mut with_rim, mut without) = (0, 0);
    for radius in 2..=5 {
        let (rimmed, limits) = (GrowingPerimeter::new().rim(Bottom), Limits::new());
        let screened = rimmed.widen(&Pancakes, radius, &limits).unwrap();
        let plain = GrowingPerimeter::new().widen(&Pancakes, radius - 1, &limits).unwrap();
        let screened = IdaStar::new(&Pancakes).heuristic(screened).pruner(SkipUndo);
        let plain = IdaStar::new(&Pancakes).heuristic(plain).pruner(SkipUndo);
        for stack in some_stacks(radius.into()) {
            let (found, expected) = (screened.solve(&stack).unwrap(), plain.solve(&stack).unwrap());
            assert_eq!(found.moves(), expected.moves());
            let counts = [screened.count(&stack), plain.count(&stack)];
            let [counted, all] = counts.map(|count| count.unwrap().solutions());
            assert_eq!(counted, all);
            with_rim += found.effort().nodes();
            without += expected.effort().nodes();
        }
    }
    assert!(2 * with_rim < without, "{with_rim} nodes, and {without} without the rim");
}

/// It takes the rooms two at a time.
#[derive(Clone)]
struct Pairs;

impl Rim<Maze> for Pairs {
    fn rim_key(&self, room: &usize) -> u64 {
        Hashed.key(&(room / 2))
    }
}

#[test]
fn a_rim_and_transpositions_keep_the_first_of_the_cheapest_solutions() {
    for seed in 0..150 {
        let maze = Maze::random(seed, 1..=1 + seed as Cost % 4);
        let Some(first) = maze.cheapest(0).into_iter().next() else { continue };
        let perimeter = GrowingPerimeter::new().rim(Pairs);
        perimeter.widen(&maze, 1 + seed as Cost % 2, &Limits::new()).unwrap();
        let solver = Solver::new(&maze).metric(Tolls(&maze)).tables(perimeter).transpositions();
        assert_eq!(solver.depth_first().solve(&0).unwrap().moves(), first, "{seed}");
    }
}

#[test]
fn transpositions_spare_nodes_at_any_thread_count() {
    let search = IdaStar::new(&Lock::<3>).pruner(SkipUndo);
    let plain = search.clone().limits(Limits::new().threads(1)).solve(&424).unwrap();
    for limits in settings() {
        let found = search.clone().transpositions().limits(limits).solve(&424).unwrap();
        assert_eq!(found.moves(), plain.moves());
        assert!(10 * found.effort().nodes() < plain.effort().nodes());
    }
}
