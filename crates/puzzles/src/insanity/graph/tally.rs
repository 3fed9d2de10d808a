//! The ways to count a set's solutions.

use super::factor::{Edges, Factor};

/// A set's solutions, counted in four ways. Each count saturates.
///
/// A set with eight placements has one graph solution, but not the other way round: a subgraph with
/// two cycles or more gives sixteen placements or more.
///
/// ```
/// use quarterturn::insanity::{Graph, Insanity};
/// use quarterturn::search::Limits;
///
/// let tally = Graph::new(&Insanity::article()).tally(&Limits::new())?;
/// assert_eq!((tally.placements(), tally.graph_solutions()), (8, 1));
/// # Ok::<(), quarterturn::search::Stopped>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    placements: u128,
    graph_solutions: u128,
    merged_graph_solutions: u128,
    visible_colourings: u128,
}

impl Tally {
    /// The solving placements, out of 24^n.
    pub fn placements(&self) -> u128 {
        self.placements
    }

    /// The unordered pairs of edge-disjoint subgraphs.
    pub fn graph_solutions(&self) -> u128 {
        self.graph_solutions
    }

    /// The unordered pairs of edge-disjoint subgraphs, if it makes no difference which of a cube's
    /// equal pairs is taken.
    pub fn merged_graph_solutions(&self) -> u128 {
        self.merged_graph_solutions
    }

    /// The different pictures that the four sides of a solved tower can show.
    pub fn visible_colourings(&self) -> u128 {
        self.visible_colourings
    }

    /// Counts the solutions that the last of `factors` makes with the earlier ones.
    pub(crate) fn add_last(&mut self, cubes: &[Edges], factors: &[Factor]) {
        let Some((&last, earlier)) = factors.split_last() else { return };
        let add =
            |count: &mut u128, bits| *count = count.saturating_add(2u128.saturating_pow(bits));
        for &other in earlier.iter().filter(|other| other.is_disjoint(last)) {
            // Either subgraph can be the front, and each of its components can be walked either
            // way.
            let ((a, a_loops), (b, b_loops)) = (last.components(cubes), other.components(cubes));
            add(&mut self.placements, 1 + a + b);
            self.graph_solutions += 1;
            let orders =
                [(last, other), (other, last)].map(|(x, y)| stands_for_its_like(cubes, x, y));
            for _ in orders.into_iter().filter(|&stands| stands) {
                add(&mut self.visible_colourings, a + b - a_loops - b_loops);
            }
            let look = |factor: Factor| {
                cubes.iter().enumerate().map(move |(cube, edges)| edge(edges, factor.pair(cube)))
            };
            self.merged_graph_solutions += u128::from(
                orders[0] && look(last).le(look(other)) || orders[1] && look(other).le(look(last)),
            );
        }
    }
}

fn edge(edges: &Edges, pair: usize) -> [u8; 2] {
    let [a, b] = edges[pair];
    [a.min(b), a.max(b)]
}

/// Whether `front` and then `top` take, from each cube, the first free edge among equal ones.
fn stands_for_its_like(cubes: &[Edges], front: Factor, top: Factor) -> bool {
    cubes.iter().enumerate().all(|(cube, edges)| {
        let (front, top) = (front.pair(cube), top.pair(cube));
        (0..front).all(|pair| edge(edges, pair) != edge(edges, front))
            && (0..top).all(|pair| pair == front || edge(edges, pair) != edge(edges, top))
    })
}
