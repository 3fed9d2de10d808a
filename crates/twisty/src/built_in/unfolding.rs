//! Laying the faces of a solid flat, as a net.

use quarterturn_core::drawing::svg::Point as Flat;

use super::solid::{Cut, Solid};
use super::space::{Point, TINY, about, cross, dot, rotate, scaled, sum, unit};
use crate::definition::{Look, Net, NetFace, Outline, Sticker};

/// How a solid is unfolded.
pub(super) struct Plan<'a> {
    /// Each face, in the order in which facelets are read, with the one that it hangs from. The face that
    /// stays in place hangs from itself.
    pub(super) hinges: &'a [(&'a str, &'a str)],
    /// The direction that is up on that face.
    pub(super) up: Point,
}

/// Where the points of one face lie on the paper.
#[derive(Clone, Copy)]
struct Placing {
    right: Point,
    down: Point,
    offset: Flat,
}

impl Placing {
    fn flat(self, point: Point) -> Flat {
        (self.offset.0 + dot(point, self.right), self.offset.1 + dot(point, self.down))
    }
}

fn area(outline: &[Point]) -> f64 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let twice = sum(edges.map(|(&from, &to)| cross(from, to)));
    dot(twice, twice).sqrt() / 2.0
}

impl Solid {
    fn normal(&self, face: usize) -> Point {
        unit(self.faces[face].plane.normal)
    }

    fn upright(&self, face: usize, up: Point) -> Placing {
        let right = unit(cross(up, self.normal(face)));
        Placing { right, down: cross(right, self.normal(face)), offset: (0.0, 0.0) }
    }

    /// `face`, swung flat about its edge with `parent` and drawn `gap` away from it, if they have one.
    fn hinged(&self, face: usize, (parent, beside): (usize, Placing), gap: f64) -> Option<Placing> {
        let mut shared = self.outline(parent);
        shared.retain(|&corner| self.faces[face].plane.side(corner).abs() < TINY);
        let [corner, _] = shared[..] else { return None };
        let (from, to) = (self.normal(parent), self.normal(face));
        let swing = about(cross(from, to), dot(from, to).acos());
        let (right, down) = (rotate(swing, beside.right), rotate(swing, beside.down));
        let away = unit(sum([to, scaled(from, -dot(from, to))]));
        let (x, y) = beside.flat(sum([corner, scaled(away, gap)]));
        Some(Placing { right, down, offset: (x - dot(corner, right), y - dot(corner, down)) })
    }

    fn placing(&self, name: &str, plan: &Plan, gap: f64) -> Placing {
        let (_, parent) = plan.hinges.iter().find(|(own, _)| *own == name).expect("it is planned");
        if *parent == name {
            return self.upright(self.face(name), plan.up);
        }
        let beside = (self.face(parent), self.placing(parent, plan, gap));
        self.hinged(self.face(name), beside, gap).expect("a face hangs from a neighbour")
    }

    /// The face `U` with `F` below it and its other neighbours round it, if there are such faces.
    fn placings_from_above(&self, gap: f64) -> Vec<Option<Placing>> {
        let Some(top) = self.faces.iter().position(|face| face.name == "U") else {
            return vec![None; self.faces.len()];
        };
        let middle = self.upright(top, scaled(self.normal(self.face("F")), -1.0));
        let placing =
            |face| if face == top { Some(middle) } else { self.hinged(face, (top, middle), gap) };
        (0..self.faces.len()).map(placing).collect()
    }

    /// What each piece of `cut` shows at each twist. `in_order` is the net's number for each face.
    fn looks(&self, cut: &Cut, in_order: &[usize]) -> Vec<Look> {
        let labels = if cut.is_centre() { self.faces.len() } else { cut.slots.len() };
        let mut looks = vec![Look::default(); labels * cut.twist_count()];
        for twist in 0..cut.twist_count() {
            // In the first slot, the twist brings one of the piece's stickers to each place.
            let arrived = self.faces_of(cut, cut.slots[0][twist]);
            let source = |(face, _): &(usize, _)| arrived.iter().position(|own| own == face);
            for (home, ways) in cut.slots.iter().enumerate() {
                let own = self.faces_of(cut, ways[0]);
                let faces = cut.stickers.iter().filter_map(source).map(|it| in_order[own[it]]);
                looks[self.label(cut, home) * cut.twist_count() + twist].faces = faces.collect();
            }
        }
        looks
    }

    pub(super) fn net(&self, plan: &Plan) -> Net {
        let areas = self.cuts.iter().flat_map(|cut| &cut.stickers).map(|(_, it)| area(it));
        let grain = areas.fold(f64::MAX, f64::min).sqrt() / 3.0;
        let place = |name| plan.hinges.iter().position(|(own, _)| *own == name);
        let in_order = Vec::from_iter(self.faces.iter().filter_map(|face| place(face.name)));
        let placings =
            Vec::from_iter(self.faces.iter().map(|it| self.placing(it.name, plan, grain)));
        let from_above = self.placings_from_above(grain);

        let mut stickers = Vec::new();
        let slots =
            self.cuts.iter().flat_map(|cut| cut.slots.iter().map(move |ways| (cut, ways[0])));
        for (slot, (cut, way)) in slots.enumerate() {
            let faces = self.faces_of(cut, way);
            let is_on_top = faces.iter().any(|&face| self.faces[face].name == "U");
            for (place, (&face, (_, corners))) in faces.iter().zip(&cut.stickers).enumerate() {
                let laid = |placing: Placing| -> Outline {
                    corners.iter().map(|&it| placing.flat(self.rotations.rotate(way, it))).collect()
                };
                stickers.push(Sticker {
                    slot,
                    place,
                    face: in_order[face],
                    outlines: vec![laid(placings[face])],
                    from_above: from_above[face].filter(|_| is_on_top).map(laid),
                });
            }
        }
        // Each face is read in rows, as it lies on the paper.
        stickers.sort_by_cached_key(|sticker| {
            let outline = &sticker.outlines[0];
            let middle = |along: fn(&Flat) -> f64| {
                (outline.iter().map(along).sum::<f64>() / outline.len() as f64 * 997.0).round()
                    as i64
            };
            (sticker.face, middle(|it| it.1), middle(|it| it.0))
        });
        let face = |(name, _): &(&str, &str)| {
            let face = &self.faces[self.face(name)];
            NetFace { name: face.name, fill: face.fill }
        };
        let looks = self.cuts.iter().map(|cut| self.looks(cut, &in_order)).collect();
        Net::new(plan.hinges.iter().map(face).collect(), stickers, looks, grain)
    }
}
