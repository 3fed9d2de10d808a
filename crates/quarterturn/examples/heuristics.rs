//! A 15-puzzle heuristic of your own, the walking distance, against the built-in ones.

use std::collections::{HashMap, VecDeque};

use quarterturn::grid::Direction;
use quarterturn::laws::Laws;
use quarterturn::rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use quarterturn::search::{
    Automaton, Effort, IdaStar, Limits, Max, Solution, TableCache, Unsolved,
};
use quarterturn::sliding::{Board, Goal, LinearConflicts, Manhattan, Packed16};
use quarterturn::sliding::{PatternDatabases, Sliding, Tables, Tiles};
use quarterturn::{FnHeuristic, Heuristic, NoHeuristic, Puzzle, UnitCost};

/// For each row, how many of its tiles belong in each row. Columns work alike.
type Counts = [[u8; 4]; 4];

/// The fewest vertical moves that bring every tile to its own row, with the blank in the first.
fn walking_distances() -> HashMap<Counts, u32> {
    let home = [[3, 0, 0, 0], [0, 4, 0, 0], [0, 0, 4, 0], [0, 0, 0, 4]];
    let mut distances = HashMap::from([(home, 0)]);
    let mut queue = VecDeque::from([(home, 0usize, 0)]);
    while let Some((counts, blank, distance)) = queue.pop_front() {
        for row in (0..4).filter(|&row| blank.abs_diff(row) == 1) {
            for kind in (0..4).filter(|&kind| counts[row][kind] > 0) {
                let mut next = counts;
                next[row][kind] -= 1;
                next[blank][kind] += 1;
                distances.entry(next).or_insert_with(|| {
                    queue.push_back((next, row, distance + 1));
                    distance + 1
                });
            }
        }
    }
    distances
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let goal = Board::solved("4x4".parse()?, Goal::BlankFirst);
    let puzzle: Sliding = Sliding::new(&goal)?;
    let solved = puzzle.state(&goal)?;

    let distances = walking_distances();
    assert_eq!(distances.len(), 24_964);
    let walking = FnHeuristic(|state: &Packed16| {
        let (mut rows, mut columns) = (Counts::default(), Counts::default());
        for cell in goal.size().cells().filter(|&cell| cell != state.blank()) {
            let (here, home) = (cell.index(), state.tile_at(cell).number());
            rows[here / 4][home / 4] += 1;
            columns[here % 4][home % 4] += 1;
        }
        distances[&rows] + distances[&columns]
    });
    Laws::new(&puzzle, solved).heuristic(&walking, &UnitCost)?;

    let mut rng = StdRng::seed_from_u64(1);
    let mut starts = [solved; 20];
    for state in &mut starts {
        for _ in 0..200 {
            let mv = puzzle.moves(state).choose(&mut rng).ok_or("no move")?;
            *state = puzzle.apply(state, mv);
        }
    }

    // Node counts repeat exactly only on one thread.
    let limits = Limits::new().threads(1);
    let pruner = Automaton::learn(&puzzle, &solved, |state| state.blank().index(), 9, &limits)?;
    let search = IdaStar::new(&puzzle).pruner(&pruner).limits(limits.clone());
    let (manhattan, conflicts) = (Manhattan::new(&puzzle), LinearConflicts::new(&puzzle));
    let databases =
        PatternDatabases::new(&puzzle, Tables::Small, &TableCache::in_memory(), &limits)?;

    let results = [
        ("Manhattan", solve_all(&search, &manhattan, &starts)?),
        ("linear conflicts", solve_all(&search, &conflicts, &starts)?),
        ("walking distance", solve_all(&search, walking, &starts)?),
        ("greater of those two", solve_all(&search, Max::new((&conflicts, walking)), &starts)?),
        ("pattern databases", solve_all(&search, &databases, &starts)?),
    ];
    for (name, solutions) in &results {
        assert_eq!(*solutions, results[0].1);
        let effort: Effort = solutions.iter().map(Solution::effort).sum();
        println!("{name:<20}{:>10} nodes", effort.nodes());
    }
    Ok(())
}

fn solve_all(
    search: &IdaStar<Sliding, NoHeuristic, UnitCost, &Automaton<Packed16, Direction>>,
    heuristic: impl Heuristic<Sliding>,
    starts: &[Packed16],
) -> Result<Vec<Solution<Direction>>, Unsolved> {
    let search = search.clone().heuristic(heuristic);
    starts.iter().map(|start| search.solve(start)).collect()
}
