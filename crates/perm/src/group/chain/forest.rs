//! Schreier trees: how to lead any point of an orbit to its root.

use crate::group::dice::Dice;
use crate::group::row::{self, Point, Row};

const ROOT: u32 = 0;
const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Forest {
    /// For each point, the row that takes it nearer to a root.
    edges: Vec<u32>,
    /// The identity, and then elements of the group.
    rows: Vec<Point>,
}

impl Forest {
    /// A tree that is nothing but its root.
    pub(super) fn at(degree: usize, root: Point) -> Self {
        let mut edges = vec![ABSENT; degree];
        edges[usize::from(root)] = ROOT;
        Self { edges, rows: row::identity(degree) }
    }

    /// Shallow trees over `points` points, which are whole orbits of `generators`. Each of `roots`
    /// that no earlier tree has reached starts a new one, and `planted` is told its number and how
    /// many points it holds. The roots are sets of one size, which the generators keep together.
    pub(super) fn grow<'a>(
        degree: usize,
        generators: &[Row],
        points: usize,
        roots: impl IntoIterator<Item = &'a [Point]>,
        mut planted: impl FnMut(usize, usize),
    ) -> Self {
        let mut roots = roots.into_iter().peekable();
        let labels = with_products(generators, points / roots.peek().map_or(1, |root| root.len()));
        let (mut edges, mut reached) = (vec![ABSENT; degree], Vec::with_capacity(points));
        for (number, root) in roots.enumerate() {
            if edges[usize::from(root[0])] != ABSENT {
                continue;
            }
            let (first, mut next) = (reached.len(), reached.len());
            root.iter().for_each(|&point| edges[usize::from(point)] = ROOT);
            reached.extend(root);
            while next < reached.len() && reached.len() < points {
                for (edge, label) in (1..).zip(&labels) {
                    let image = label[usize::from(reached[next])];
                    if edges[usize::from(image)] == ABSENT {
                        edges[usize::from(image)] = edge;
                        reached.push(image);
                    }
                }
                next += 1;
            }
            planted(number, reached.len() - first);
        }
        let (identity, mut rows) = (row::identity(degree), vec![0; (labels.len() + 1) * degree]);
        for (row, label) in rows.chunks_mut(degree).zip([&identity].into_iter().chain(&labels)) {
            row::divide_left(row, label, &identity);
        }
        Self { edges, rows }
    }

    /// The most points that [`grow`](Self::grow) holds at once: each label, its inverse, and a few
    /// lists.
    pub(super) fn growing_size(degree: usize, generators: usize, points: usize) -> usize {
        (2 * label_count(generators, points) + 6) * degree
    }

    /// Joins the image of `parent` under `generator` straight to the root, as `parent` must be.
    pub(super) fn attach(&mut self, parent: Point, generator: &[Point]) {
        let (degree, start) = (self.edges.len(), self.rows.len());
        self.rows.resize(start + degree, 0);
        let (earlier, new) = self.rows.split_at_mut(start);
        let parent_row = &earlier[self.edges[usize::from(parent)] as usize * degree..][..degree];
        row::divide_left(new, generator, parent_row);
        self.edges[usize::from(generator[usize::from(parent)])] = (start / degree) as u32;
    }

    /// The points that it stores.
    pub(super) fn size(&self) -> usize {
        self.rows.len() + 2 * self.edges.len()
    }

    /// The first step from `point`, which is the identity if that is a root or in no tree.
    #[inline]
    pub(super) fn step(&self, point: Point) -> &[Point] {
        let (edge, degree) = (self.edges[usize::from(point)], self.edges.len());
        &self.rows[if edge == ABSENT { 0 } else { edge as usize * degree }..][..degree]
    }

    /// Multiplies `element` by something that takes `point` to a root, and returns that root.
    #[inline]
    pub(super) fn lead_home(&self, mut point: Point, element: &mut [Point]) -> Option<Point> {
        loop {
            match self.edges[usize::from(point)] {
                ROOT => return Some(point),
                ABSENT => return None,
                _ => {
                    let step = self.step(point);
                    row::multiply(element, step);
                    point = step[usize::from(point)];
                }
            }
        }
    }
}

/// How many elements, the generators among them, make a tree of `nodes` about three deep.
fn label_count(generators: usize, nodes: usize) -> usize {
    let mut count = generators;
    while count.saturating_pow(3) < 4 * nodes {
        count += 1;
    }
    count
}

/// `generators`, and random products of them up to the [`label_count`].
fn with_products(generators: &[Row], nodes: usize) -> Vec<Row> {
    let (mut labels, mut dice) = (generators.to_vec(), Dice::new(1));
    let count = label_count(generators.len(), nodes);
    while let Some(last) = labels.last().filter(|_| labels.len() < count) {
        let mut product = last.clone();
        row::multiply(&mut product, dice.pick(&labels).as_slice());
        labels.push(product);
    }
    labels
}
