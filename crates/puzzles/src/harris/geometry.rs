//! How cubes turn as they roll, and as the tray turns.
//!
//! Parity leaves a cube 12 rotations in each cell. Its *pose* is the rotation that it would have
//! after rolling to the centre, first along its row and then along the middle column. Rolls on
//! those lines leave the pose alone, and the others multiply it by a *twist*.

use std::iter::repeat_n;

use quarterturn_perm::Parity;

use crate::cube::{Face, QuarterTurn, Rotation};
use crate::grid::{Cell, Direction, Isometry, Size};

/// Harris's own tray, and its centre.
pub(super) const STANDARD: Size = Size { width: 3, height: 3 };
pub(super) const CENTRE: Cell = Cell::new(4);

pub(super) const MAX_CELLS: usize = 16;

/// The faces in the order that a painted word gives them, and that they are numbered in.
pub(super) const PAINT_ORDER: [Face; 6] =
    [Face::Top, Face::Bottom, Face::Left, Face::Right, Face::Front, Face::Back];

/// What a quarter turn of the tray, anticlockwise, does to the cells and to each cube.
pub(super) const TURN: (Isometry, QuarterTurn) =
    (Isometry { reverse_columns: true, reverse_rows: false, transpose: true }, QuarterTurn::X);

/// How a cube turns as it rolls in `direction`.
pub(super) fn roll(direction: Direction) -> Rotation {
    [QuarterTurn::Z, QuarterTurn::MinusZ, QuarterTurn::MinusY, QuarterTurn::Y][direction as usize]
        .into()
}

/// The 12 even rotations, which are the poses.
pub(super) fn poses() -> impl Iterator<Item = Rotation> + Clone {
    Rotation::all().filter(|rotation| rotation.parity() == Parity::Even)
}

/// How a cube turns on its way from `cell` to the centre.
pub(super) fn to_centre(size: Size, cell: Cell) -> Rotation {
    let towards = |from: usize, side: usize, forwards: Direction| {
        repeat_n(
            if from < side / 2 { forwards } else { forwards.opposite() },
            from.abs_diff(side / 2),
        )
    };
    let (column, row) = size.coordinates(cell);
    towards(column, size.width(), Direction::Right)
        .chain(towards(row, size.height(), Direction::Down))
        .fold(Rotation::IDENTITY, |turned, way| turned * roll(way))
}

/// What a roll from `cell` in `direction` multiplies the pose by.
pub(super) fn twist(size: Size, cell: Cell, direction: Direction) -> Rotation {
    let after = size.neighbour(cell, direction).unwrap_or(cell);
    to_centre(size, cell).inverse() * roll(direction) * to_centre(size, after)
}

/// The isometries that keep the tray's shape, the identity first.
pub(super) fn isometries(size: Size) -> impl Iterator<Item = Isometry> {
    Isometry::all().filter(move |isometry| isometry.size(size) == size)
}

/// The rotation that the same rolls give when the tray is seen through `isometry`.
pub(super) fn seen_through(isometry: Isometry) -> [Rotation; 24] {
    let (mut images, mut found) = ([Rotation::IDENTITY; 24], vec![Rotation::IDENTITY]);
    for next in 0..24 {
        for direction in Direction::ALL {
            let (before, after) = (found[next], found[next] * roll(direction));
            if !found.contains(&after) {
                images[after.index()] =
                    images[before.index()] * roll(isometry.direction(direction));
                found.push(after);
            }
        }
    }
    images
}
