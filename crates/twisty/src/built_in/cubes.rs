//! The puzzles that have the six faces of a cube: cubes, cuboids and the Skewb.

use std::collections::HashSet;
use std::ops::Range;

use super::solid::{Face, Solid, WHOLE};
use super::space::{Plane, Point, Rotation, Rotations, STILL, cross, dot, is_near, rotate};
use super::unfolding::Plan;
use super::{BLUE, GREEN, ORANGE, RED, WHITE, YELLOW, finish, steps};
use crate::definition::{Role, block_name};
use crate::error::check_range;
use crate::{Definition, DefinitionBuilder, InputError};

/// Each face has the one opposite it as its neighbour here.
const FACES: [(&str, &str, Point); 6] = [
    ("U", WHITE, [0.0, 1.0, 0.0]),
    ("D", YELLOW, [0.0, -1.0, 0.0]),
    ("R", RED, [1.0, 0.0, 0.0]),
    ("L", ORANGE, [-1.0, 0.0, 0.0]),
    ("F", GREEN, [0.0, 0.0, 1.0]),
    ("B", BLUE, [0.0, 0.0, -1.0]),
];

const AXES: [(&str, Point); 3] = [("x", STILL[0]), ("y", STILL[1]), ("z", STILL[2])];

/// Each middle layer, and the face that it turns with.
const SLICES: [(&str, &str); 3] = [("M", "L"), ("E", "D"), ("S", "F")];

/// Kociemba's order of the faces.
const NET: Plan = Plan {
    hinges: &[("U", "F"), ("R", "F"), ("F", "F"), ("D", "F"), ("L", "F"), ("B", "R")],
    up: STILL[1],
};

/// The numbers of layers along x, y and z. Layers are two apart, so that all their middles are whole
/// numbers, and a face is as far from the origin as there are layers behind it.
type Sides = [f64; 3];

/// The order of these decides that of the slots, which stored positions and checkpoints rely on.
pub(super) fn cube_rotations() -> Vec<Rotation> {
    let pairs = FACES.iter().flat_map(|&(.., x)| FACES.map(|(.., y)| (x, y)));
    let mut all: Vec<_> =
        pairs.filter(|&(x, y)| dot(x, y) == 0.0).map(|(x, y)| [x, y, cross(x, y)]).collect();
    all.sort_by_key(|&rotation| rotation != STILL);
    all
}

fn block(sides: Sides, seams: Vec<Plane>) -> Solid {
    let face = |&(name, fill, normal): &(_, _, Point)| Face {
        name,
        fill,
        plane: Plane { normal, height: dot(normal, sides).abs() },
    };
    let mut rotations = cube_rotations();
    rotations.retain(|&rotation| is_near(rotate(rotation, sides).map(f64::abs), sides));
    Solid::new(Rotations::new(rotations), FACES.iter().map(face).collect(), seams)
}

/// The middle of each axis is a seam even where it is inside a layer. It parts only the top from the
/// bottom of a puzzle that has one layer.
fn layered(sides: Sides) -> Solid {
    let seams = STILL.into_iter().zip(sides).flat_map(|(normal, side)| {
        let heights = (1..side as usize).map(move |layers| side - 2.0 * layers as f64);
        heights.chain([0.0]).map(move |height| Plane { normal, height })
    });
    block(sides, seams.collect())
}

/// The heights of the layers from `first` to `last`, counted from 1 at a face that has `side` behind it.
fn layers(side: usize, first: usize, last: usize) -> Range<f64> {
    let seam = |layers: usize| side as f64 - 2.0 * layers as f64;
    seam(last)..seam(first - 1)
}

/// A capital for each face that the piece at `point` is on, and then a small letter for each that it is
/// nearest to, with its layer's number if that is over 2.
fn piece_name(sides: Sides, point: Point) -> String {
    let (mut outer, mut inner) = (String::new(), String::new());
    for (name, _, normal) in [0, 1, 4, 5, 2, 3].map(|face| FACES[face]) {
        let (height, side) = (dot(normal, point), dot(normal, sides).abs());
        match ((side + 1.0 - height) / 2.0).round() as usize {
            _ if height < 0.1 => {}
            0 | 1 => outer += name,
            2 => inner += &name.to_lowercase(),
            layer => inner += &format!("{layer}{}", name.to_lowercase()),
        }
    }
    outer + &inner
}

fn cube_solid(side: usize) -> Solid {
    let mut solid = layered([side as f64; 3]);
    let height = |layer: usize| (side - 1 - 2 * layer) as f64;
    let top = height(0);
    solid.cut("CORNER", [top; 3]);
    if side % 2 == 1 {
        solid.cut("EDGE", [top, top, 0.0]);
        solid.cut("CENTER", [top, 0.0, 0.0]);
    }
    for row in 1..side / 2 {
        solid.cut(&format!("WING{row}"), [top, top, height(row)]);
        for column in 1..side.div_ceil(2) {
            solid.cut(&format!("CENTER{row}_{column}"), [top, height(row), height(column)]);
        }
    }
    solid
}

/// Every piece is an image of one at or right of the middle of the top half.
fn cuboid_solid(sides: [usize; 3]) -> Solid {
    let (mut solid, mut known) = (layered(sides.map(|side| side as f64)), HashSet::new());
    let heights =
        |axis: usize| (0..sides[axis]).map(move |n| sides[axis] as i32 - 1 - 2 * n as i32);
    let points = heights(1)
        .filter(|&y| y >= 0)
        .flat_map(|y| heights(2).flat_map(move |z| heights(0).map(move |x| [x, y, z])));
    for point in points {
        let is_outer = |axis: usize| point[axis].unsigned_abs() as usize + 1 == sides[axis];
        if !(0..3).any(is_outer) || known.contains(&point) {
            continue;
        }
        let mut first = point.map(f64::from);
        let images = (0..solid.rotations.len()).map(|it| solid.rotations.rotate(it, first));
        known.extend(images.map(|image| image.map(|length| length.round() as i32)));
        // Inside a single layer, the stickers above and below are taken as two centres.
        if sides[1] == 1 && !is_outer(0) && !is_outer(2) {
            first[1] = 0.5;
        }
        solid.cut(
            ["CENTER", "EDGE", "CORNER"][(0..3).filter(|&it| is_outer(it)).count() - 1],
            first,
        );
    }
    let kinds = Vec::from_iter(solid.cuts.iter().map(|cut| cut.name.clone()));
    for (place, cut) in solid.cuts.iter_mut().enumerate() {
        let count = |kinds: &[String]| kinds.iter().filter(|kind| **kind == cut.name).count();
        if count(&kinds) > 1 {
            cut.name += &count(&kinds[..=place]).to_string();
        }
    }
    solid
}

fn add_rotations(builder: &mut DefinitionBuilder, solid: &Solid) -> Result<(), InputError> {
    AXES.iter().try_for_each(|&(name, axis)| {
        let name = format!("{name}{}", half_turn_mark(solid, axis));
        solid.spin(axis).declare(builder, (&name, Role::Rotation), WHOLE)
    })
}

/// What ends the name of the least turn about `axis`.
fn half_turn_mark(solid: &Solid, axis: Point) -> &'static str {
    if solid.rotations.powers(solid.rotations.clockwise(axis)).len() == 2 { "2" } else { "" }
}

fn add_cube_aliases(builder: &mut DefinitionBuilder, side: usize) -> Result<(), InputError> {
    let (half, is_odd) = (side / 2, side % 2 == 1);
    let outer = |face, layers| block_name(face, 1, layers);
    let mut alias = |name: String, alg: String| builder.alias(&name, alg.parse()?).map(drop);
    for (number, whole) in ["y", "y'", "x", "x'", "z", "z'"].into_iter().enumerate() {
        let (face, opposite) = (FACES[number].0, FACES[number ^ 1].0);
        // One layer more than half is the whole cube, with the far half turned back.
        if is_odd {
            alias(outer(face, half + 1), format!("{whole} {}", outer(opposite, half)))?;
        }
        for layer in 2..=side.div_ceil(2) {
            let slice = format!("{} {}'", outer(face, layer), outer(face, layer - 1));
            alias(block_name(face, layer, layer), slice)?;
        }
        if side > 2 {
            alias(face.to_lowercase(), outer(face, 2))?;
        }
    }
    let mut slices = SLICES.into_iter().filter(|_| is_odd);
    slices.try_for_each(|(slice, face)| alias(slice.to_owned(), format!("{}{face}", half + 1)))
}

impl Definition {
    /// The cube that has `side` pieces along an edge, from 2 to 40.
    ///
    /// Solutions use the faces `U D R L F B`, and up to half the cube behind each: `Uw`, `3Uw` and so
    /// on. Scrambles may use all of SiGN: `u`, `3u`, `2U`, `2-3u`, `m e s`, `M E S` on an odd cube,
    /// and the rotations `x y z`. The sets are `CORNER`, `EDGE` and `CENTER`, and on a large cube
    /// `WING1`, `CENTER1_2` and so on, numbered from the outside. The pieces are such as `UFR`, `UF` and
    /// `U`, and on a large cube `UFr`, `Ufr` and `Uf3r`.
    ///
    /// # Errors
    ///
    /// [`InputError`] for any other side.
    pub fn cube(side: usize) -> Result<Self, InputError> {
        check_range(|| "the side of a cube".to_owned(), side, 2..=40)?;
        let (solid, name) = (cube_solid(side), format!("{side}x{side}x{side}"));
        let mut builder = solid.builder(&name)?;
        for (face, _, axis) in FACES {
            let spin = solid.spin(axis);
            for last in 1..=side / 2 {
                let turn = (&*block_name(face, 1, last), Role::Searched);
                spin.declare(&mut builder, turn, layers(side, 1, last))?;
            }
        }
        add_rotations(&mut builder, &solid)?;
        add_cube_aliases(&mut builder, side)?;
        let names = solid.names(|point, _| piece_name([side as f64; 3], point));
        let mut parts = finish(builder, names, solid.net(&NET))?;
        parts.twizzle_name = (side <= 7 || side == 40).then_some(name);
        match side {
            2 => (parts.least_distance, parts.steps) = (4, steps::of_pocket_cube()),
            3 => parts.steps = steps::of_cube(),
            _ => {}
        }
        Ok(parts.into_definition())
    }

    /// The cuboid of these numbers of layers, with only the moves that keep its shape.
    pub(super) fn cuboid(mut sides: [usize; 3]) -> Result<Self, InputError> {
        for side in sides {
            check_range(|| "the side of a cuboid".to_owned(), side, 1..=20)?;
        }
        if sides.iter().filter(|&&side| side == 1).count() > 1 {
            return Err(InputError::unexpected("at most one side of 1", &format!("{sides:?}")));
        }
        // The last is the height. A square face, or else a single layer, is put flat.
        let [a, b, c] = sides;
        if b == c || a == 1 {
            sides = [b, c, a];
        } else if a == c || b == 1 {
            sides = [a, c, b];
        }
        let [width, depth, height] = sides;
        let (sides, solid) = ([width, height, depth], cuboid_solid([width, height, depth]));
        let mut builder = solid.builder(&format!("{width}x{depth}x{height}"))?;
        for (face, _, axis) in FACES {
            let (spin, mark) = (solid.spin(axis), half_turn_mark(&solid, axis));
            let side = dot(axis, sides.map(|side| side as f64)).abs() as usize;
            let mut declare = |name: &str, role, first, last| {
                spin.declare(
                    &mut builder,
                    (&format!("{name}{mark}"), role),
                    layers(side, first, last),
                )
            };
            if let Some((slice, _)) = SLICES.iter().find(|(_, own)| *own == face)
                && side % 2 == 1
                && side > 1
            {
                declare(slice, Role::Alias, side / 2 + 1, side / 2 + 1)?;
            }
            // An inner block is named from the face that it is nearer to.
            for first in 1..=side.div_ceil(2) {
                for last in first..=(side + 1 - first).min(side - 1) {
                    let is_searched = first == 1 && 2 * last <= side;
                    let role = if is_searched { Role::Searched } else { Role::Alias };
                    declare(&block_name(face, first, last), role, first, last)?;
                }
            }
        }
        add_rotations(&mut builder, &solid)?;
        let names = solid.names(|point, _| piece_name(sides.map(|side| side as f64), point));
        Ok(finish(builder, names, solid.net(&NET))?.into_definition())
    }

    /// The Skewb. Its moves `R U L B` leave the upper front right corner alone, as the World Cube
    /// Association's do, and its sets are `CORNER` and `CENTER`.
    pub fn skewb() -> Self {
        let corners = [
            ("R", [1.0, -1.0, -1.0]),
            ("U", [-1.0, 1.0, -1.0]),
            ("L", [-1.0, -1.0, 1.0]),
            ("B", [-1.0, -1.0, -1.0]),
        ];
        let seams = corners.map(|(_, normal)| Plane { normal, height: 0.0 });
        let mut solid = block([1.0; 3], seams.to_vec());
        solid.cut("CORNER", [1.0; 3]);
        solid.cut("CENTER", [1.0, 0.0, 0.0]);
        let build = || {
            let mut builder = solid.builder("Skewb")?;
            for (name, axis) in corners {
                solid.spin(axis).declare(&mut builder, (name, Role::Searched), 0.0..WHOLE.end)?;
            }
            add_rotations(&mut builder, &solid)?;
            finish(builder, solid.names(|point, _| piece_name([1.0; 3], point)), solid.net(&NET))
        };
        let mut parts = build().expect("its geometry is sound");
        (parts.twizzle_name, parts.least_distance) = (Some("skewb".to_owned()), 7);
        parts.into_definition()
    }
}
