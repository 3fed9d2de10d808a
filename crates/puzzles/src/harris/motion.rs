//! Steps and symmetries, as maps of each cube on its own.

use std::collections::{HashMap, HashSet};

use crate::cube::Rotation;
use crate::grid::{Cell, Direction, Isometry, Size};
use crate::harris::geometry::{isometries, roll, seen_through};
use crate::harris::{Cube, Tray};

/// Where the cube in a cell goes, and how it then lies.
pub(super) trait Motion {
    fn carry(&self, cell: Cell, cube: Cube) -> (Cell, Cube);
}

/// Some rolls: for each cell, where its cube ends and how it has turned.
pub(super) struct Rolls(Vec<(Cell, Rotation)>);

impl Rolls {
    /// `None` if they cannot be made with the gap there.
    pub(super) fn new(size: Size, mut gap: Cell, rolls: &[Direction]) -> Option<Self> {
        let mut cubes: Vec<_> = size.cells().map(|cell| (cell, Rotation::IDENTITY)).collect();
        let first_gap = gap.index();
        for &direction in rolls {
            let from = size.mover(gap, direction)?;
            let (_, cube) = cubes
                .iter_mut()
                .enumerate()
                .find(|(start, cube)| *start != first_gap && cube.0 == from)?;
            *cube = (std::mem::replace(&mut gap, from), cube.1 * roll(direction));
        }
        Some(Self(cubes))
    }
}

impl Motion for Rolls {
    fn carry(&self, cell: Cell, cube: Cube) -> (Cell, Cube) {
        let (end, rotation) = self.0[cell.index()];
        (end, cube.turned(rotation))
    }
}

/// An isometry of the tray, with the repainting that takes one solved tray to itself.
pub(super) struct Mirror {
    size: Size,
    isometry: Isometry,
    cubes: HashMap<Cube, Cube>,
}

impl Mirror {
    /// Those that keep the first of `goals` as it is, and take the others to each other. With the
    /// identity they are a group.
    pub(super) fn all(goals: &[Tray]) -> Vec<Self> {
        let (Some(first), known) = (goals.first(), goals.iter().collect::<HashSet<_>>()) else {
            return Vec::new();
        };
        let mirrors =
            isometries(first.size).skip(1).filter_map(|isometry| Self::new(first, isometry));
        mirrors
            .filter(|mirror| goals.iter().all(|goal| known.contains(&mirror.image(goal))))
            .collect()
    }

    pub(super) fn image(&self, tray: &Tray) -> Tray {
        Tray::with_cubes(tray.size, tray.cubes().map(|(cell, cube)| self.carry(cell, cube)))
    }

    fn new(solved: &Tray, isometry: Isometry) -> Option<Self> {
        let (size, seen, mut cubes) = (solved.size, seen_through(isometry), HashMap::new());
        for (cell, cube) in solved.cubes() {
            let partner = solved.cells[isometry.cell(size, cell).index()]?;
            for rotation in Rotation::all() {
                let image = partner.turned(seen[rotation.index()]);
                if *cubes.entry(cube.turned(rotation)).or_insert(image) != image {
                    return None;
                }
            }
        }
        Some(Self { size, isometry, cubes })
    }
}

impl Motion for Mirror {
    fn carry(&self, cell: Cell, cube: Cube) -> (Cell, Cube) {
        (self.isometry.cell(self.size, cell), *self.cubes.get(&cube).unwrap_or(&cube))
    }
}
