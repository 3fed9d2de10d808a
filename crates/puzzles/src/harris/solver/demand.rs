//! What the goal asks of one cube, which is its [demand](quarterturn_core::glossary#demand).
//!
//! A cube with one marked face has 12 poses in a cell, but the goal cannot tell apart two that have
//! the mark on the same side. Such poses form a *class*, and a table needs only an entry for each.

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

/// What the goal asks of one cube. Cubes that are asked the same have equal demands, however they
/// lie at the start, and so they can share a table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Demand {
    /// For each class, the cells in which it meets the goal, one bit each.
    pub(super) fits: Vec<u16>,
    /// A pose of each class.
    members: Vec<Rotation>,
    /// The class of each pose.
    classes: [u8; 24],
}

/// One way that a cube can lie in the real tray, and the class that its [`Demand`] gives that.
pub(super) struct Lie {
    pub(super) cell: Cell,
    pub(super) look: Look,
    pub(super) class: u8,
}

impl Demand {
    /// The demand on the cube that starts in `start`, in the tray as `isometry` turns or mirrors it,
    /// and every way that the cube can lie.
    pub(super) fn new(
        rolling: &Rolling,
        cube: usize,
        start: Cell,
        isometry: Isometry,
    ) -> (Self, Vec<Lie>) {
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
        // A pose's prospects say where it would meet the goal after each twist, so poses with equal
        // prospects are one class. Poses are renamed to put the least prospects at the identity,
        // which forgets how the cube happened to lie at the start.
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
        let lies = reachable(size, cube, start)
            .map(|(cell, look)| Lie { cell, look, class: class(cell, look) })
            .collect();
        (demand, lies)
    }

    pub(super) fn class_count(&self) -> usize {
        self.fits.len()
    }

    #[inline]
    pub(super) fn twisted(&self, class: usize, twist: Rotation) -> usize {
        self.classes[(self.members[class] * twist).index()].into()
    }

    /// The cells that the cube may end in, one bit each.
    fn last_cells(&self) -> u16 {
        self.fits.iter().fold(0, |all, fits| all | fits)
    }

    /// The cell that the cube must end in, if there is just one.
    pub(super) fn home(&self) -> Option<Cell> {
        let cells = self.last_cells();
        cells.is_power_of_two().then(|| Cell(cells.trailing_zeros()))
    }

    /// Whether all the cells that the cube may end in have one colour on a chessboard.
    pub(super) fn fixes_colour(&self, size: Size) -> bool {
        let cells = self.last_cells();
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
