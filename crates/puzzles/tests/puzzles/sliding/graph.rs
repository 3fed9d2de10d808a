//! Puzzles on graphs, against exhaustive search.

use std::collections::{BTreeMap, HashMap};

use quarterturn_core::laws::Laws;
use quarterturn_core::{ListedGoals, Puzzle};
use quarterturn_puzzles::grid::Cell;
use quarterturn_puzzles::sliding::*;
use quarterturn_search::{Frontier, Limits};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::scramble;

fn pairs(cells: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..cells).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// Whether the cells but `without` are in one piece.
fn is_connected(cells: usize, edges: &[[usize; 2]], without: usize) -> bool {
    let mut reached = vec![usize::from(without == 0)];
    while let Some(&[a, b]) = edges
        .iter()
        .find(|e| !e.contains(&without) && reached.contains(&e[0]) != reached.contains(&e[1]))
    {
        reached.push(if reached.contains(&a) { b } else { a });
    }
    reached.len() == cells - 1
}

/// Every position that reaches the goal, with its distance.
fn distances(puzzle: &GraphPuzzle) -> HashMap<Arrangement, u32> {
    let (mut known, mut layer) = (HashMap::new(), Vec::from_iter(puzzle.goals()));
    for distance in 0.. {
        layer.retain(|state| {
            *known.entry(state.clone()).or_insert(distance + 1) > distance
                && known.insert(state.clone(), distance).is_some()
        });
        if layer.is_empty() {
            break;
        }
        layer =
            layer.iter().flat_map(|s| puzzle.moves(s).map(|cell| puzzle.apply(s, cell))).collect();
    }
    known
}

#[test]
fn wilsons_theorem_holds_for_every_graph_of_up_to_six_cells() {
    let (mut found, limits) = (BTreeMap::<_, Vec<Graph>>::new(), Limits::new());
    for cells in 3..=6 {
        for chosen in 0..1u32 << pairs(cells).count() {
            let edges: Vec<_> = pairs(cells)
                .zip(0..)
                .filter(|(_, bit)| chosen >> bit & 1 == 1)
                .map(|(edge, _)| edge)
                .collect();
            let graph = Graph::new(cells, edges.clone()).unwrap();
            assert_eq!(
                graph.wilson().is_some(),
                (0..cells).all(|cell| is_connected(cells, &edges, cell))
            );
            let Some(class) = graph.wilson() else { continue };
            let group = graph.group(Cell::new(chosen % cells as u32)).unwrap();
            assert_eq!(*group.order(), class.order(cells as u16 - 1), "{graph:?}");
            let alike = found.entry(format!("{cells} {class:?}")).or_default();
            let mut candidates = alike.iter().filter(|other| other.edges().count() == edges.len());
            if candidates.all(|other| graph.isomorphism(other, &limits).unwrap().is_none()) {
                alike.push(graph);
            }
        }
    }
    // They add up to the 1, 3, 10 and 56 blocks of OEIS A002218.
    let counts: Vec<_> =
        found.iter().map(|(kind, graphs)| format!("{kind} {}", graphs.len())).collect();
    assert_eq!(
        counts.join(", "),
        "3 Cyclic 1, 4 Cyclic 1, 4 Symmetric 2, 5 Alternating 1, 5 Cyclic 1, 5 Symmetric 8, 6 Alternating 4, 6 Cyclic 1, 6 Symmetric 51"
    );
}

#[test]
fn of_the_ways_to_join_two_cells_three_times_one_is_exceptional() {
    let (mut exceptions, goal) = (Vec::new(), "abcdef_".parse().unwrap());
    for inner in [[0, 1, 4], [0, 2, 3], [1, 1, 3], [1, 2, 2]] {
        let mut unused = 2..;
        let paths =
            inner.map(|len| [vec![0], unused.by_ref().take(len).collect(), vec![1]].concat());
        let graph =
            Graph::new(7, paths.iter().flat_map(|path| path.windows(2).map(|p| [p[0], p[1]])))
                .unwrap();
        let (class, positions) =
            (graph.wilson().unwrap(), distances(&GraphPuzzle::new(&graph, &goal).unwrap()).len());
        assert!(
            (0..7).all(|home| *graph.group(Cell::new(home)).unwrap().order() == class.order(6))
        );
        assert_eq!(class.order(6) * 7u8, positions.into());
        exceptions.extend((class == Wilson::Exceptional).then_some((inner, positions)));
    }
    assert_eq!(exceptions, [([1, 2, 2], 840)]);
}

#[test]
fn solvability_and_lengths_agree_with_exhaustive_search_on_any_graph() {
    let (mut rng, limits) = (StdRng::seed_from_u64(1), Limits::new().threads(1));
    for round in 0..240 {
        let cells = if round % 20 == 0 { 7 } else { rng.random_range(1..=7) };
        let random = Graph::new(cells, pairs(cells).filter(|_| rng.random_bool(0.42))).unwrap();
        let graph = if round % 20 == 0 { Graph::exceptional() } else { random };
        let kinds = if round % 3 == 0 { 4 } else { 1000 };
        let mut words: Vec<_> = (1..cells)
            .map(|_| rng.random_range(0..kinds).to_string())
            .chain(["_".into()])
            .collect();
        let mut shuffled = || {
            words.shuffle(&mut rng);
            Labels::new(&words).unwrap()
        };
        let puzzle = GraphPuzzle::new(&graph, &shuffled()).unwrap();
        let distances = distances(&puzzle);
        for labels in std::iter::repeat_with(shuffled).take(20) {
            let state = puzzle.state(&labels).unwrap();
            assert_eq!(
                puzzle.check_solvable(&labels).is_ok(),
                distances.contains_key(&state),
                "{labels} on {puzzle:?}"
            );
            assert_eq!(
                puzzle.solve(&labels, &limits).ok().map(|s| s.cost()),
                distances.get(&state).copied()
            );
        }
        if kinds > 4
            && words.iter().all(|word| words.iter().filter(|other| *other == word).count() == 1)
        {
            let home = puzzle.goal().blank();
            let at_home = distances.keys().filter(|state| state.blank() == home).count();
            assert_eq!(*graph.group(home).unwrap().order(), at_home.into());
        }
    }
}

#[test]
fn a_large_graph_is_solved_as_its_rectangle_is() {
    let (goal, mut rng) =
        (Board::solved(super::size("5x4"), Goal::BlankLast), StdRng::seed_from_u64(2));
    let (sliding, labels) =
        (Sliding::<Board>::new(&goal).unwrap(), |board: &Board| Labels::try_from(board).unwrap());
    let puzzle = GraphPuzzle::new(&Graph::grid(goal.size()).unwrap(), &labels(&goal)).unwrap();
    let (board, solver) = (scramble(&sliding, goal.clone(), 90, &mut rng), Solver::new(&goal));
    assert_eq!(
        puzzle.solve(&labels(&board), &Limits::new()).unwrap().cost(),
        solver.solve(&board).unwrap().cost()
    );
    Laws::new(&puzzle, puzzle.state(&labels(&board)).unwrap())
        .puzzle()
        .and_then(Laws::reversible)
        .unwrap();
}

/// With the blank's home in the centre, the 8-puzzle has the layers of OEIS A089474.
#[test]
fn the_chameleon_is_the_eight_puzzle() {
    let puzzle = GraphPuzzle::new(&Graph::chameleon(), &"хамелеон_".parse().unwrap()).unwrap();
    let layers = Frontier::new(&puzzle).layers(puzzle.goals()).unwrap();
    assert_eq!((layers.total(), &layers.counts()[28..]), (181_440, &[2398, 472, 148][..]));
}
