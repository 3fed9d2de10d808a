//! One cube's pose, reduced to what the goal can tell apart.

use quarterturn_perm::Parity;

use crate::cube::Rotation;
use crate::grid::{Cell, Isometry, Size};
use crate::harris::Rolling;
use crate::harris::geometry::{poses, seen_through, to_centre};
use crate::harris::position::Look;

/// The cells and looks that a cube can have, if it starts in `start`.
pub(super) fn reachable(
    size: Size,
    cube: usize,
    start: Cell,
) -> impl Iterator<Item = (Cell, Look)> {
    size.cells().flat_map(move |cell| {
        let parity = Parity::of(size.distance(start, cell));
        Rotation::all()
            .filter(move |r| r.parity() == parity)
            .map(move |r| (cell, Look::new(cube, r)))
    })
}

/// What the goal asks of one cube, in a form that is the same for any cubes that are asked the
/// same. Poses with equal prospects form one class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Demand {
    /// For each class, the cells in which it meets the goal, one bit each.
    pub(super) fits: Vec<u16>,
    /// A pose of each class.
    members: Vec<Rotation>,
    /// The class of each pose.
    classes: [u8; 24],
}

/// A cube's cell and class in each place that it can be, as seen through an isometry.
pub(super) type Sightings = Vec<(Cell, Look, u8)>;

impl Demand {
    /// The demand on the cube that starts in `start`, with the tray seen through `isometry`.
    pub(super) fn new(
        rolling: &Rolling,
        cube: usize,
        start: Cell,
        isometry: Isometry,
    ) -> (Self, Sightings) {
        let size = rolling.size();
        let (images, seen) = (seen_through(isometry), |cell| isometry.cell(size, cell));
        let origin = to_centre(size, seen(start)).inverse();
        let pose = |cell, look: Look| {
            origin * images[look.rotation().index()] * to_centre(size, seen(cell))
        };
        let mut fits = [0; 24];
        for (cell, look) in reachable(size, cube, start) {
            fits[pose(cell, look).index()] |= (rolling.fits(look) >> cell.0 & 1) << seen(cell).0;
        }
        // A pose's prospects are its fits after each twist. Poses are renamed to put the least
        // prospects at the identity, which forgets how the cube happened to lie at the start.
        let prospects =
            |pose: Rotation| -> Vec<u16> { poses().map(|t| fits[(pose * t).index()]).collect() };
        let least = poses().min_by_key(|&pose| prospects(pose)).expect("a cube has poses");
        let (mut known, mut demand) =
            (Vec::new(), Self { fits: vec![], members: vec![], classes: [0; 24] });
        for renamed in poses() {
            let prospects = prospects(least * renamed);
            let class = known.iter().position(|other| *other == prospects).unwrap_or(known.len());
            if class == known.len() {
                demand.fits.push(prospects[0]);
                demand.members.push(renamed);
                known.push(prospects);
            }
            demand.classes[renamed.index()] = class as u8;
        }
        let class = |cell, look| demand.classes[(least.inverse() * pose(cell, look)).index()];
        let sightings = reachable(size, cube, start)
            .map(|(cell, look)| (cell, look, class(cell, look)))
            .collect();
        (demand, sightings)
    }

    pub(super) fn class_count(&self) -> usize {
        self.fits.len()
    }

    #[inline]
    pub(super) fn twisted(&self, class: usize, twist: Rotation) -> usize {
        self.classes[(self.members[class] * twist).index()].into()
    }

    /// Whether all the cells that the cube may end in have one colour.
    pub(super) fn fixes_colour(&self, size: Size) -> bool {
        let cells = self.fits.iter().fold(0, |all, fits| all | fits);
        let has_colour = |colour| {
            size.cells()
                .any(|c| cells >> c.0 & 1 == 1 && size.distance(c, Cell::new(0)) % 2 == colour)
        };
        !(has_colour(0) && has_colour(1))
    }

    /// All that defines it.
    pub(super) fn describe(&self) -> String {
        format!(
            "{:?}",
            poses()
                .map(|pose| self.fits[usize::from(self.classes[pose.index()])])
                .collect::<Vec<_>>()
        )
    }
}
