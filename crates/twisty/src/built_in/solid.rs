//! A solid that planes cut into pieces.
//!
//! A piece is known by a point inside it, and a move rotates the points between two planes.

use std::ops::Range;

use super::space::{Plane, Point, Rotations, TINY, cross, dot, is_near, scaled, sum, unit};
use crate::definition::{Change, Role};
use crate::{Definition, DefinitionBuilder, InputError, Pieces};

pub(super) struct Face {
    pub(super) name: &'static str,
    pub(super) fill: &'static str,
    pub(super) plane: Plane,
}

pub(super) struct Solid {
    pub(super) rotations: Rotations,
    /// A centre's label is the place of its face among these.
    pub(super) faces: Vec<Face>,
    /// Where its stickers end.
    seams: Vec<Plane>,
    pub(super) cuts: Vec<Cut>,
}

/// A set: one piece, and its images under the rotations.
pub(super) struct Cut {
    pub(super) name: String,
    /// Where the first piece is, and the outline of each of its stickers with that sticker's face.
    first: Point,
    pub(super) stickers: Vec<(usize, Vec<Point>)>,
    /// For each slot, the rotations that take the first piece there, by twist.
    pub(super) slots: Vec<Vec<usize>>,
}

impl Cut {
    /// Centres show no twist, and those on one face are identical.
    pub(super) fn is_centre(&self) -> bool {
        self.stickers.len() == 1
    }

    pub(super) fn twist_count(&self) -> usize {
        if self.is_centre() { 1 } else { self.slots[0].len() }
    }
}

/// What a rotation of the whole solid does to each piece, with the piece's height along its axis.
pub(super) struct Spin(Vec<(f64, Change)>);

impl Spin {
    /// Adds to `builder` the move of the pieces that are between two `heights`.
    pub(super) fn declare(
        &self,
        builder: &mut DefinitionBuilder,
        (name, role): (&str, Role),
        heights: Range<f64>,
    ) -> Result<(), InputError> {
        let between = self.0.iter().filter(|(height, _)| heights.contains(height));
        let mut changes = Vec::from_iter(between.map(|&(_, change)| change));
        changes.shrink_to_fit();
        builder.declare(name, role, None).map(|builder| builder.changing(changes))
    }
}

/// The heights of a whole puzzle.
pub(super) const WHOLE: Range<f64> = f64::MIN..f64::MAX;

impl Solid {
    pub(super) fn new(rotations: Rotations, faces: Vec<Face>, seams: Vec<Plane>) -> Self {
        Self { rotations, faces, seams, cuts: Vec::new() }
    }

    pub(super) fn face(&self, name: &str) -> usize {
        self.faces.iter().position(|face| face.name == name).expect("the solid has that face")
    }

    /// The point of the surface where the faces that have these `names` meet.
    pub(super) fn meeting(&self, names: &[&str]) -> Point {
        let plane = |name: &&str| self.faces[self.face(name)].plane;
        let (towards, first) = (sum(names.iter().map(|name| plane(name).normal)), plane(&names[0]));
        scaled(towards, first.height / dot(towards, first.normal))
    }

    /// The corners of a face, in order.
    pub(super) fn outline(&self, face: usize) -> Vec<Point> {
        let Plane { normal, height } = self.faces[face].plane;
        let centre = scaled(normal, height / dot(normal, normal));
        // A square that is far larger than any face is trimmed by the others.
        let across = scaled(unit(cross(normal, [1.0, 10.0, 100.0])), 1000.0);
        let up = cross(unit(normal), across);
        let square =
            [across, up, scaled(across, -1.0), scaled(up, -1.0)].map(|to| sum([centre, to]));
        let others = self.faces.iter().enumerate().filter(|&(other, _)| other != face);
        others.fold(square.to_vec(), |outline, (_, other)| other.plane.clip(&outline, [0.0; 3]))
    }

    /// The face to which `rotation` takes `face`.
    pub(super) fn face_after(&self, face: usize, rotation: usize) -> usize {
        let normal = self.rotations.rotate(rotation, self.faces[face].plane.normal);
        let image = self.faces.iter().position(|face| is_near(face.plane.normal, normal));
        image.expect("a face goes to a face")
    }

    /// Where the pieces of `cut` are.
    pub(super) fn points<'a>(&'a self, cut: &'a Cut) -> impl Iterator<Item = Point> + 'a {
        cut.slots.iter().map(|ways| self.rotations.rotate(ways[0], cut.first))
    }

    /// The faces that the stickers of the first piece of `cut` are on, once `rotation` has moved it.
    pub(super) fn faces_of(&self, cut: &Cut, rotation: usize) -> Vec<usize> {
        cut.stickers.iter().map(|&(face, _)| self.face_after(face, rotation)).collect()
    }

    /// Adds the pieces that are images of the one at `first`. A seam that goes through that point does
    /// not part the piece.
    pub(super) fn cut(&mut self, name: &str, first: Point) {
        let twists = self.rotations.powers(self.rotations.clockwise(first));
        let mut slots = Vec::<Vec<usize>>::new();
        for rotation in 0..self.rotations.len() {
            if !slots.iter().flatten().any(|&known| known == rotation) {
                slots.push(twists.iter().map(|&it| self.rotations.then(it, rotation)).collect());
            }
        }
        let sticker = |face: usize| {
            let seams = self.seams.iter().filter(|seam| seam.side(first).abs() > TINY);
            let outline = seams.fold(self.outline(face), |rest, seam| seam.clip(&rest, first));
            (outline.len() > 2).then_some((face, outline))
        };
        let stickers = (0..self.faces.len()).filter_map(sticker).collect();
        self.cuts.push(Cut { name: name.to_owned(), first, stickers, slots });
    }

    /// The label of the piece whose home is `slot`.
    pub(super) fn label(&self, cut: &Cut, slot: usize) -> usize {
        if cut.is_centre() { self.faces_of(cut, cut.slots[slot][0])[0] } else { slot }
    }

    /// A definition that has its sets, and no moves yet.
    pub(super) fn builder(&self, name: &str) -> Result<DefinitionBuilder, InputError> {
        let mut builder = Definition::builder(name);
        for cut in &self.cuts {
            let labels = Pieces::new((0..cut.slots.len()).map(|slot| self.label(cut, slot)));
            builder
                .set(&cut.name, cut.slots.len(), cut.twist_count())?
                .solved(&cut.name, &labels)?;
        }
        Ok(builder)
    }

    /// The name of each slot, which `name` makes of its point and of the faces that it lies on.
    pub(super) fn names(&self, name: impl Fn(Point, Vec<&str>) -> String) -> Vec<String> {
        let mut names = Vec::new();
        for cut in &self.cuts {
            for (ways, point) in cut.slots.iter().zip(self.points(cut)) {
                let mut faces = self.faces_of(cut, ways[0]);
                faces.sort_unstable();
                names.push(name(point, faces.iter().map(|&face| self.faces[face].name).collect()));
            }
        }
        names
    }

    /// The least clockwise rotation about `axis`.
    pub(super) fn spin(&self, axis: Point) -> Spin {
        let (rotation, mut changes) = (self.rotations.clockwise(axis), Vec::new());
        for cut in &self.cuts {
            let start = changes.len();
            for (source, (ways, point)) in cut.slots.iter().zip(self.points(cut)).enumerate() {
                let arrived = self.rotations.then(ways[0], rotation);
                let place = cut.slots.iter().flatten().position(|&way| way == arrived);
                let place = place.expect("the slots have every rotation");
                let change = Change {
                    slot: (start + place / ways.len()) as u16,
                    source: (start + source) as u16,
                    twist: (place % cut.twist_count()) as u8,
                };
                changes.push((dot(axis, point), change));
            }
        }
        Spin(changes)
    }
}
