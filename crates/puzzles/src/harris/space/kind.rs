//! The ways that one kind of cube can lie.

use crate::cube::Rotation;
use crate::harris::Cube;
use crate::harris::geometry::poses;

/// The different looks of a cube's 12 poses. Half turns change a look's *sign*, and leave its *axis*.
/// Any twist takes all the looks of one axis to one other, which is what makes blocks possible.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    /// Axis by axis.
    looks: Vec<Cube>,
    /// 1, 2 or 4.
    pub(super) signs: usize,
}

impl Kind {
    /// The kind of a cube that looks like this in the centre.
    pub(super) fn of(cube: Cube) -> Self {
        let least = poses().map(|pose| cube.turned(pose)).fold(cube, Ord::min);
        let half_turns = poses().filter(|&pose| pose * pose == Rotation::IDENTITY);
        let (mut looks, mut signs) = (Vec::new(), 0);
        for pose in poses() {
            for look in half_turns.clone().map(|half| least.turned(pose * half)) {
                looks.extend((!looks.contains(&look)).then_some(look));
            }
            signs = if signs == 0 { looks.len() } else { signs };
        }
        Self { looks, signs }
    }

    /// 1 or 3.
    pub(super) fn axes(&self) -> usize {
        self.looks.len() / self.signs
    }

    pub(super) fn look(&self, axis: usize, sign: usize) -> Cube {
        self.looks[axis * self.signs + sign]
    }

    /// The axis and the sign of `look`.
    pub(super) fn find(&self, look: Cube) -> Option<(usize, usize)> {
        let number = self.looks.iter().position(|&known| known == look)?;
        Some((number / self.signs, number % self.signs))
    }

    /// For each axis, the axis after `twist` and what becomes of each sign.
    pub(super) fn twisted(&self, twist: Rotation) -> Vec<(usize, [u8; 4])> {
        let after = |axis, sign| {
            self.find(self.look(axis, sign % self.signs).turned(twist)).unwrap_or_default()
        };
        let both = |axis| (after(axis, 0).0, std::array::from_fn(|sign| after(axis, sign).1 as u8));
        (0..self.axes()).map(both).collect()
    }
}
