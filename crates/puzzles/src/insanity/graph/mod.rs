//! The graph method of F. de Carteblanche (Eureka 9, 1947).

mod drawing;
mod factor;
mod tally;

use quarterturn_search::{Limits, Monitor, Stopped, Task};

use self::factor::factors;
pub(super) use self::factor::{Edges, Factor};
pub use self::tally::Tally;
use super::Insanity;
use super::cube::{BY_PAIRS, Cube};
use crate::cube::Rotation;

/// A set as a multigraph: a vertex for each colour, and an edge for each pair of opposite faces.
///
/// The fronts and backs of a solved tower are a subgraph with one edge from each cube and two ends
/// at each colour. The tops and bottoms are another, with none of the same edges, and any two such
/// subgraphs give a tower. If there are more colours than cubes, a colour may have fewer ends.
///
/// ```
/// use quarterturn::insanity::{Graph, Insanity};
/// use quarterturn::search::Limits;
///
/// let graph = Graph::new(&"YG/RB/RY RY/GY/BY GB/RG/YY GR/YY/YB".parse()?);
/// assert_eq!((graph.colours().len(), graph.edges().count()), (4, 12));
/// let solutions = graph.solutions(&Limits::new())?;
/// assert!(solutions.len() == 1 && solutions[0].tower().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    cubes: Vec<Cube>,
    colours: Vec<char>,
    edges: Vec<Edges>,
}

/// One pair of opposite faces of one cube.
///
/// ```
/// use quarterturn::insanity::{Graph, Insanity};
///
/// let edge = Graph::new(&Insanity::article()).edges().nth(1).unwrap();
/// assert_eq!((edge.cube(), edge.pair(), edge.colours()), (0, 1, ['0', '2']));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    cube: usize,
    pair: usize,
    colours: [char; 2],
}

impl Edge {
    /// The cube's index, from 0.
    pub fn cube(self) -> usize {
        self.cube
    }

    /// As the cube lies: 0 for bottom and top, 1 for front and back, 2 for left and right.
    pub fn pair(self) -> usize {
        self.pair
    }

    /// Its ends.
    #[doc(alias("colors"))]
    pub fn colours(self) -> [char; 2] {
        self.colours
    }
}

/// Two subgraphs of a [`Graph`] with no edge in common.
///
/// ```
/// use quarterturn::insanity::{Graph, Insanity};
/// use quarterturn::search::Limits;
///
/// let solution = Graph::new(&Insanity::commercial()).solutions(&Limits::new())?.remove(0);
/// let [upright, across] = solution.subgraphs();
/// assert!(upright.iter().zip(across).all(|(a, b)| a.cube() == b.cube() && a.pair() != b.pair()));
/// # Ok::<(), quarterturn::search::Stopped>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphSolution {
    cubes: Vec<Cube>,
    subgraphs: [Vec<Edge>; 2],
}

impl Graph {
    /// The graph of `set`.
    pub fn new(set: &Insanity) -> Self {
        let colours = set.colours().to_vec();
        let number = |colour| colours.partition_point(|&other| other < colour) as u8;
        let edges =
            set.cubes().iter().map(|cube| cube.axes().map(|pair| pair.map(number))).collect();
        Self { cubes: set.cubes().to_vec(), colours, edges }
    }

    /// The vertices, in order.
    #[doc(alias("colors"))]
    pub fn colours(&self) -> &[char] {
        &self.colours
    }

    /// The three edges of each cube in turn.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..3 * self.cubes.len()).map(|number| self.edge(number / 3, number % 3))
    }

    fn edge(&self, cube: usize, pair: usize) -> Edge {
        Edge { cube, pair, colours: self.cubes[cube].axes()[pair] }
    }

    fn subgraph(&self, factor: Factor) -> Vec<Edge> {
        (0..self.cubes.len()).map(|cube| self.edge(cube, factor.pair(cube))).collect()
    }

    /// Every subgraph that could be two opposite sides of a tower.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if a limit is passed.
    pub fn subgraphs(&self, limits: &Limits) -> Result<impl Iterator<Item = Vec<Edge>>, Stopped> {
        let factors = factors(
            &self.edges,
            self.colours.len(),
            usize::MAX,
            &Monitor::new(limits, Task::Search),
        )?;
        Ok(factors.into_iter().map(|factor| self.subgraph(factor)))
    }

    /// Every unordered pair of such subgraphs that share no edge.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if a limit is passed.
    pub fn solutions(&self, limits: &Limits) -> Result<Vec<GraphSolution>, Stopped> {
        let (monitor, mut solutions) = (Monitor::new(limits, Task::Search), Vec::new());
        let factors = factors(&self.edges, self.colours.len(), usize::MAX, &monitor)?;
        let each =
            2 * size_of::<GraphSolution>() + self.cubes.len() * size_of::<(Cube, [Edge; 2])>();
        for (number, &second) in factors.iter().enumerate() {
            monitor.charge(number as u64)?;
            for &first in factors[..number].iter().filter(|first| first.is_disjoint(second)) {
                monitor.afford((solutions.len() * each) as u64)?;
                let subgraphs = [first, second].map(|factor| self.subgraph(factor));
                solutions.push(GraphSolution { cubes: self.cubes.clone(), subgraphs });
            }
        }
        Ok(solutions)
    }

    /// The solutions, unless they or the subgraphs are too many to be worth listing.
    pub(super) fn few_solutions(
        &self,
        monitor: &Monitor,
    ) -> Result<Option<Vec<[Factor; 2]>>, Stopped> {
        const FEW: usize = 10_000;
        let factors = factors(&self.edges, self.colours.len(), FEW, monitor)?;
        if factors.len() == FEW {
            return Ok(None);
        }
        let pairs = factors.iter().enumerate().flat_map(|(number, &second)| {
            factors[..number]
                .iter()
                .filter(move |first| first.is_disjoint(second))
                .map(move |&first| [first, second])
        });
        Ok(Some(pairs.take(FEW).collect::<Vec<_>>()).filter(|pairs| pairs.len() < FEW))
    }

    /// Counts the solutions. The time grows with the square of the number of subgraphs.
    ///
    /// # Errors
    ///
    /// [`Stopped`] if a limit is passed.
    pub fn tally(&self, limits: &Limits) -> Result<Tally, Stopped> {
        let (monitor, mut tally) = (Monitor::new(limits, Task::Search), Tally::default());
        let factors = factors(&self.edges, self.colours.len(), usize::MAX, &monitor)?;
        for count in 2..=factors.len() {
            monitor.charge(count as u64)?;
            tally.add_last(&self.edges, &factors[..count]);
        }
        Ok(tally)
    }
}

impl GraphSolution {
    /// The edges that go from bottom to top, and those that go from front to back, cube by cube.
    pub fn subgraphs(&self) -> [&[Edge]; 2] {
        self.subgraphs.each_ref().map(Vec::as_slice)
    }

    /// The cubes as they lie in one of the towers that it gives.
    pub fn tower(&self) -> Insanity {
        let [bottoms, fronts] = self.subgraphs().map(walk);
        let turned = |(number, cube): (usize, &Cube)| {
            let places =
                |r: &Rotation| r.turn([0, 1, 2, 3, 4, 5])[..2] == [bottoms[number], fronts[number]];
            cube.turned(
                Rotation::all().find(places).expect("a rotation puts any two pairs on the sides"),
            )
        };
        Insanity::unchecked(self.cubes.iter().enumerate().map(turned).collect())
    }
}

/// For each edge, the face at which a walk along its path or cycle enters it. No colour is entered
/// by twice, and none is left by twice.
fn walk(edges: &[Edge]) -> Vec<usize> {
    let mut entries = vec![None; edges.len()];
    let ends = || edges.iter().flat_map(|edge| edge.colours);
    let loose = ends().filter(|&colour| ends().filter(|&other| other == colour).count() == 1);
    for mut colour in loose.chain(ends()) {
        while let Some(edge) =
            edges.iter().find(|e| entries[e.cube].is_none() && e.colours.contains(&colour))
        {
            let end = usize::from(edge.colours[0] != colour);
            (entries[edge.cube], colour) =
                (Some(BY_PAIRS[2 * edge.pair + end]), edge.colours[1 - end]);
        }
    }
    entries.into_iter().flatten().collect()
}
