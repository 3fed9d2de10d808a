//! The Pyraminx, the face-turning octahedron, the megaminx and the kilominx.

use std::f64::consts::{SQRT_2, TAU};

use super::cubes::cube_rotations;
use super::solid::{Face, Solid, WHOLE};
use super::space::{Plane, Point, Rotations, STILL, about, dot, is_near, rotate, scaled, sum};
use super::unfolding::Plan;
use super::{BLUE, GREEN, ORANGE, RED, WHITE, YELLOW, finish, steps};
use crate::definition::{Parts, Role};
use crate::{Definition, DefinitionBuilder, InputError};

const PURPLE: &str = "#8447b0";
const GREY: &str = "#8c8c8c";
const SKY: &str = "#7fdbe8";
const PINK: &str = "#f29ad0";
const LIME: &str = "#a4e04a";
const CREAM: &str = "#f3e6b3";

/// The megaminx's seams are this far out, where its faces are at 1.
const MINX_SEAM: f64 = 0.7;

fn faces<const N: usize>(all: [(&'static str, &'static str, Point); N], height: f64) -> Vec<Face> {
    all.map(|(name, fill, normal)| Face { name, fill, plane: Plane { normal, height } }).into()
}

fn seams(faces: &[Face], height: f64) -> Vec<Plane> {
    faces.iter().map(|face| Plane { height, ..face.plane }).collect()
}

/// `UFR`, or `U_R_BR` where the letters would run together.
fn joined(faces: &[&str]) -> String {
    faces.join(if faces.iter().all(|face| face.len() == 1) { "" } else { "_" })
}

/// A definition that has for each face a turn of what is beyond the `seam`, the middle layer behind that
/// as an alias, and a rotation.
fn face_turning(solid: &Solid, name: &str, seam: f64) -> Result<DefinitionBuilder, InputError> {
    let mut builder = solid.builder(name)?;
    for Face { name, plane, .. } in &solid.faces {
        let spin = solid.spin(plane.normal);
        spin.declare(&mut builder, (name, Role::Searched), seam..WHOLE.end)?;
        spin.declare(&mut builder, (&format!("2{name}"), Role::Alias), -seam..seam)?;
        spin.declare(&mut builder, (&format!("{name}v"), Role::Rotation), WHOLE)?;
    }
    Ok(builder)
}

impl Definition {
    /// The Pyraminx. Its moves are `U L R B` and the tips `u l r b`, and its sets are `EDGE`, `CORNER`
    /// and `TIP`. `Uv Lv Rv Bv` rotate all of it, and `y` is `Uv`. A corner or a tip is named after its
    /// move, and an edge after its faces, which are `D F L R`.
    pub fn pyraminx() -> Self {
        pyraminx().expect("its geometry is sound").into_definition()
    }
}

fn pyraminx() -> Result<Parts, InputError> {
    // A corner is 7.2 along its own axis and the face opposite is at -2.4, so these cut it in thirds.
    let (corner_seam, tip_seam, face_height) = (0.8, 4.0, 2.4);
    let corners = [
        ("U", [1.0, 1.0, 1.0]),
        ("L", [-1.0, 1.0, -1.0]),
        ("R", [-1.0, -1.0, 1.0]),
        ("B", [1.0, -1.0, -1.0]),
    ];
    let [down, right, left, front] = corners.map(|(_, axis)| scaled(axis, -1.0));
    let all = [("D", YELLOW, down), ("F", GREEN, front), ("L", RED, left), ("R", BLUE, right)];
    let seams =
        corners.map(|(_, normal)| [corner_seam, tip_seam].map(|height| Plane { normal, height }));
    let mut rotations = cube_rotations();
    rotations.retain(|&it| corners.iter().any(|&(_, axis)| is_near(axis, rotate(it, [1.0; 3]))));
    let mut solid = Solid::new(Rotations::new(rotations), faces(all, face_height), seams.concat());
    for (name, first) in [("EDGE", STILL[0]), ("CORNER", [1.0; 3]), ("TIP", [2.0; 3])] {
        solid.cut(name, first);
    }

    let mut builder = solid.builder("Pyraminx")?;
    let moves = [
        (["U", "L", "R", "B"], Role::Searched, corner_seam),
        (["u", "l", "r", "b"], Role::Searched, tip_seam),
        (["Uv", "Lv", "Rv", "Bv"], Role::Rotation, WHOLE.start),
    ];
    for (names, role, seam) in moves {
        for (name, (_, axis)) in names.into_iter().zip(corners) {
            solid.spin(axis).declare(&mut builder, (name, role), seam..WHOLE.end)?;
        }
    }
    builder.alias("y", "Uv".parse()?)?;
    for (corner, tip) in ["U", "L", "R", "B"].map(|corner| (corner, corner.to_lowercase())) {
        builder.alias(&format!("2{tip}"), format!("{corner} {tip}'").parse()?)?;
    }
    let names = solid.names(|point, faces| {
        match corners.iter().find(|&&(_, axis)| dot(axis, point) > 2.0) {
            Some(&(name, axis)) if dot(axis, point) > tip_seam => name.to_lowercase(),
            Some(&(name, _)) => name.to_owned(),
            None => faces.concat(),
        }
    });
    let plan = Plan { hinges: &[("F", "F"), ("L", "F"), ("R", "F"), ("D", "F")], up: [1.0; 3] };
    let parts = finish(builder, names, solid.net(&plan))?;
    Ok(Parts { twizzle_name: Some("pyraminx".to_owned()), least_distance: 6, ..parts })
}

/// It is held with a corner to the front, which has `U` above it and `F` below.
pub(super) fn octahedron() -> Result<Parts, InputError> {
    let all = [
        ("U", WHITE, [0.0, SQRT_2, 1.0]),
        ("D", YELLOW, [0.0, -SQRT_2, -1.0]),
        ("F", GREEN, [0.0, -SQRT_2, 1.0]),
        ("B", BLUE, [0.0, SQRT_2, -1.0]),
        ("R", RED, [SQRT_2, 0.0, 1.0]),
        ("L", PURPLE, [-SQRT_2, 0.0, 1.0]),
        ("BR", GREY, [SQRT_2, 0.0, -1.0]),
        ("BL", ORANGE, [-SQRT_2, 0.0, -1.0]),
    ];
    let (faces, up, front) = (faces(all, 3.0), all[0].2, STILL[2]);
    let seams = seams(&faces, 1.0);
    let mut solid = Solid::new(Rotations::generated([(up, 3), (front, 4)]), faces, seams);
    let corner = solid.meeting(&["U", "F", "R", "L"]);
    solid.cut("CORNER", corner);
    solid.cut("EDGE", solid.meeting(&["U", "R"]));
    solid.cut("CENTER", sum([scaled(corner, 1.0 / 3.0), scaled(up, 2.0 / 3.0)]));

    let mut builder = face_turning(&solid, "FTO", 1.0)?;
    solid.spin(front).declare(&mut builder, ("T", Role::Rotation), WHOLE)?;
    let names = solid.names(|point, faces| {
        let [own] = faces[..] else { return joined(&faces) };
        // A centre is told by the face that it points to, across a corner.
        let normal = solid.faces[solid.face(own)].plane.normal;
        let across = all.iter().filter(|face| (dot(face.2, normal) + 1.0).abs() < 0.5);
        let nearest = across.max_by(|a, b| dot(a.2, point).total_cmp(&dot(b.2, point)));
        own.to_owned() + &nearest.expect("a face has three corners").0.to_lowercase()
    });
    let hinges = &[
        ("U", "R"),
        ("R", "R"),
        ("F", "R"),
        ("L", "U"),
        ("D", "BR"),
        ("B", "BR"),
        ("BR", "R"),
        ("BL", "B"),
    ];
    let parts = finish(builder, names, solid.net(&Plan { hinges, up: STILL[1] }))?;
    Ok(Parts { twizzle_name: Some("fto".to_owned()), ..parts })
}

fn dodecahedron(seams: fn(&[Face]) -> Vec<Plane>) -> Solid {
    let (up, front) = (STILL[1], [0.0, 0.2f64.sqrt(), 0.8f64.sqrt()]);
    // The faces round the top, anticlockwise from the front, and those opposite them.
    let upper = |fifths: f64| rotate(about(up, fifths * TAU / 5.0), front);
    let lower = |fifths: f64| scaled(upper(fifths), -1.0);
    let all = [
        ("U", WHITE, up),
        ("D", GREY, scaled(up, -1.0)),
        ("F", GREEN, upper(0.0)),
        ("B", LIME, lower(0.0)),
        ("R", RED, upper(1.0)),
        ("L", PURPLE, upper(4.0)),
        ("FR", CREAM, lower(3.0)),
        ("FL", SKY, lower(2.0)),
        ("BR", BLUE, upper(2.0)),
        ("BL", YELLOW, upper(3.0)),
        ("DR", PINK, lower(4.0)),
        ("DL", ORANGE, lower(1.0)),
    ];
    let faces = faces(all, 1.0);
    let seams = seams(&faces);
    let mut solid = Solid::new(Rotations::generated([(up, 5), (front, 5)]), faces, seams);
    solid.cut("CORNER", solid.meeting(&["U", "F", "R"]));
    solid
}

fn minx(solid: &Solid, name: &str) -> Result<Parts, InputError> {
    let mut builder = face_turning(solid, name, MINX_SEAM)?;
    solid.spin(STILL[0]).declare(&mut builder, ("x2", Role::Rotation), WHOLE)?;
    // The centre of the face FR must not be taken for the edge between F and R.
    let names = solid.names(|_, faces| match faces[..] {
        [face] => format!("{face}_CENTER"),
        _ => joined(&faces),
    });
    let hinges = &[
        ("U", "U"),
        ("F", "U"),
        ("R", "U"),
        ("BR", "U"),
        ("BL", "U"),
        ("L", "U"),
        ("D", "DR"),
        ("FL", "D"),
        ("FR", "D"),
        ("DR", "R"),
        ("B", "D"),
        ("DL", "D"),
    ];
    let parts = finish(builder, names, solid.net(&Plan { hinges, up: [0.0, 0.0, -1.0] }))?;
    Ok(Parts { twizzle_name: Some(name.to_lowercase()), ..parts })
}

pub(super) fn megaminx() -> Result<Parts, InputError> {
    let mut solid = dodecahedron(|faces| seams(faces, MINX_SEAM));
    solid.cut("EDGE", solid.meeting(&["U", "F"]));
    solid.cut("CENTER", solid.meeting(&["U"]));
    let parts = minx(&solid, "Megaminx")?;
    Ok(Parts { steps: steps::of_megaminx(&parts.names), ..parts })
}

pub(super) fn kilominx() -> Result<Parts, InputError> {
    // Each corner has all that is nearest to it, up to the planes that mirror one face in another.
    let solid = dodecahedron(|faces| {
        let normals = || faces.iter().map(|face| face.plane.normal);
        let pairs = normals().flat_map(|a| normals().map(move |b| sum([a, scaled(b, -1.0)])));
        let mirrors = pairs.filter(|&apart| (0.5..3.5).contains(&dot(apart, apart)));
        mirrors.map(|normal| Plane { normal, height: 0.0 }).collect()
    });
    minx(&solid, "Kilominx")
}
