//! The right side of a search: trying images for the base points.

use std::cell::Cell;

use quarterturn_core::control::Stopped;
use smallvec::{SmallVec, smallvec};

use super::shades::glance;
use super::{Marks, Pins, Search};
use crate::GroupError;
use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};

/// On many points, the last choice is first tried on this many of them.
const SAMPLED: usize = 16;

/// What a walk may spend.
pub(super) struct Walker {
    nodes_left: Cell<usize>,
    budget: Budget,
}

/// Why a walk has ended early.
pub(super) enum Halt {
    /// It has taken all its nodes.
    Tired,
    Failed(GroupError),
}

impl From<GroupError> for Halt {
    fn from(error: GroupError) -> Self {
        Self::Failed(error)
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Failed(stopped.into())
    }
}

impl Walker {
    pub(super) fn new(nodes: usize, budget: Budget) -> Self {
        Self { nodes_left: Cell::new(nodes), budget }
    }

    fn step(&self) -> Result<(), Halt> {
        if self.nodes_left.get() != usize::MAX {
            self.nodes_left.set(self.nodes_left.get().checked_sub(1).ok_or(Halt::Tired)?);
        }
        Ok(self.budget.spend(SAMPLED)?)
    }
}

/// Some base points have their images.
pub(super) struct Node {
    /// For each group, an element that takes those images back to the base points.
    backs: SmallVec<[Row; 2]>,
    shades: Vec<u64>,
    pins: Option<Box<Pins>>,
}

struct Frame {
    node: Node,
    /// The images that are still to be tried, with the least last.
    choices: Vec<Point>,
    /// The image whose subtree is being searched, or was last.
    chosen: Option<Point>,
    /// Whether the choices that fail at once have been taken out.
    is_sifted: bool,
}

impl Search {
    /// An element that carries the left marks to `right`, if there is any. `keeping` is an element that
    /// is known to carry `right` to itself.
    pub(crate) fn transporter(
        &self,
        right: &Marks,
        keeping: Option<&Row>,
        budget: &Budget,
    ) -> Result<Option<Row>, GroupError> {
        let backs: SmallVec<_> = smallvec![row::identity(self.degree()); self.towers.len()];
        let walker = &Walker::new(usize::MAX, budget.holding(0)?);
        let found = self
            .refined(0, backs, &right.first_shades(), right.first_pins(), right, walker)
            .and_then(|node| {
                node.map_or(Ok(None), |node| self.complete(0, node, right, keeping, walker))
            });
        found.map_err(|halt| match halt {
            Halt::Failed(error) => error,
            Halt::Tired => unreachable!("it has no limit on nodes"),
        })
    }

    /// The node in which the first `depth` base points are their own images.
    pub(super) fn on_the_left(&self, depth: usize) -> Node {
        let backs = smallvec![row::identity(self.degree()); self.towers.len()];
        Node { backs, shades: self.shades[depth].of_points.clone(), pins: self.pins[depth].clone() }
    }

    /// The points from `least` on that have the shade of the next base point, with the least last.
    pub(super) fn choices(&self, depth: usize, node: &Node, least: usize) -> Vec<Point> {
        let wanted = self.shades[depth].of_points[usize::from(self.steps[depth].base)];
        let points = (least..self.degree()).rev().filter(|&point| node.shades[point] == wanted);
        points.map(|point| point as Point).collect()
    }

    /// `node` with `image` for the next base point, unless that is seen to lead nowhere.
    pub(super) fn child(
        &self,
        depth: usize,
        node: &Node,
        image: Point,
        right: &Marks,
        walker: &Walker,
    ) -> Result<Option<Node>, Halt> {
        walker.step()?;
        let is_last = depth + 1 == self.steps.len();
        if is_last && self.degree() > 4 * SAMPLED && !self.suits_a_sample(depth, node, image) {
            return Ok(None);
        }
        let (base, mut backs) = (self.steps[depth].base, node.backs.clone());
        for (tower, back) in self.towers.iter().zip(&mut backs) {
            if !tower.lead_home(depth, back[usize::from(image)], base, back) {
                return Ok(None);
            }
        }
        let pins = node.pins.as_ref().map(|pins| pins.and(image, &walker.budget).map(Box::new));
        self.refined(depth + 1, backs, &node.shades, pins.transpose()?, right, walker)
    }

    /// The last choice settles every image, so most wrong ones show in a few points.
    fn suits_a_sample(&self, depth: usize, node: &Node, image: Point) -> bool {
        let (back, stride) = (&node.backs[0], self.degree() / SAMPLED);
        let mut sources: [Point; SAMPLED] = std::array::from_fn(|number| back[number * stride]);
        let has_its_shade = |(number, &source): (usize, &Point)| {
            self.shades[depth].of_points[usize::from(source)] == node.shades[number * stride]
        };
        self.towers[0].lead_home(
            depth,
            back[usize::from(image)],
            self.steps[depth].base,
            &mut sources,
        ) && sources.iter().enumerate().all(has_its_shade)
    }

    fn refined(
        &self,
        depth: usize,
        backs: SmallVec<[Row; 2]>,
        shades: &[u64],
        pins: Option<Box<Pins>>,
        right: &Marks,
        walker: &Walker,
    ) -> Result<Option<Node>, Halt> {
        let stages = self.towers.iter().zip(&backs).map(|(tower, back)| tower.stage(depth, back));
        let stages = SmallVec::<[_; 2]>::from_iter(stages);
        if glance(&stages) != self.shades[depth].glance {
            return Ok(None);
        }
        walker.budget.spend(right.work())?;
        let shades = right.refine(shades, &stages, pins.as_deref());
        drop(stages);
        Ok((shades.census == self.shades[depth].census).then_some(Node {
            backs,
            shades: shades.of_points,
            pins,
        }))
    }

    /// This alone decides, whatever the shades have let through.
    fn is_solution(&self, node: &Node, right: &Marks) -> bool {
        right.are_carried(&node.backs[0], &self.marks)
            && self
                .second
                .as_ref()
                .is_none_or(|group| group.contains(&row::to_perm(&node.backs[0])))
    }

    /// A solution that agrees with `node`, in which `first` base points have their images. There may be
    /// as many steps as points, so it keeps its own stack.
    pub(super) fn complete(
        &self,
        first: usize,
        node: Node,
        right: &Marks,
        keeping: Option<&Row>,
        walker: &Walker,
    ) -> Result<Option<Row>, Halt> {
        walker.budget.afford(2 * list_bytes::<u64>(self.steps.len() - first, self.degree()))?;
        let (mut frames, mut entered) = (Vec::<Frame>::new(), Some(node));
        loop {
            if let Some(node) = entered.take() {
                let depth = first + frames.len();
                if self.is_solution(&node, right) {
                    return Ok(Some(row::inverse(&node.backs[0])));
                } else if let Some(step) = self.steps.get(depth) {
                    let lesser = step.after.and_then(|earlier| frames[earlier - first].chosen);
                    let choices = self.choices(depth, &node, lesser.map_or(0, usize::from));
                    frames.push(Frame { node, choices, chosen: None, is_sifted: false });
                }
            }
            let Some(height) = frames.len().checked_sub(1) else { return Ok(None) };
            let keeping = keeping.filter(|_| height == 0);
            entered =
                self.next_child(first + height, &mut frames[height], right, keeping, walker)?;
            frames.truncate(height + usize::from(entered.is_some()));
        }
    }

    fn next_child(
        &self,
        depth: usize,
        frame: &mut Frame,
        right: &Marks,
        keeping: Option<&Row>,
        walker: &Walker,
    ) -> Result<Option<Node>, Halt> {
        let images = self.steps[depth].images;
        // A whole subtree has failed. Counting only the choices that look right may spare the others.
        let should_sift = frame.chosen.is_some() && images > 1 && keeping.is_none();
        if should_sift
            && frame.choices.len() >= images
            && !std::mem::replace(&mut frame.is_sifted, true)
        {
            for image in std::mem::take(&mut frame.choices) {
                frame
                    .choices
                    .extend(self.child(depth, &frame.node, image, right, walker)?.map(|_| image));
            }
        }
        while frame.choices.len() >= images {
            let image = frame.choices.pop().expect("a base point has at least one image");
            // If this image fails, then so do all on its cycle, and the least of them is tried first.
            if keeping.is_some_and(|element| !is_least_on_cycle(element, image)) {
                continue;
            }
            if let child @ Some(_) = self.child(depth, &frame.node, image, right, walker)? {
                frame.chosen = Some(image);
                return Ok(child);
            }
        }
        Ok(None)
    }
}

fn is_least_on_cycle(element: &[Point], point: Point) -> bool {
    let mut cycle =
        std::iter::successors(Some(point), |&own| Some(element[usize::from(own)])).skip(1);
    cycle.find(|&own| own <= point) == Some(point)
}
