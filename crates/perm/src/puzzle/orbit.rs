//! The stickers of one orbit, by colour.

use crate::point::Point;

/// Stickers of one colour in one orbit.
#[derive(Debug)]
pub(super) struct Class {
    pub(super) colour: usize,
    pub(super) homes: Vec<Point>,
}

/// One orbit's places and its classes. Where all but the last class are says where that is too.
#[derive(Debug)]
pub(super) struct Orbit {
    pub(super) places: Vec<Point>,
    pub(super) tracked: Vec<Class>,
    pub(super) background: usize,
}
