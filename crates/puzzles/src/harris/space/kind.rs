//! The ways that one kind of cube can lie.

use crate::cube::Rotation;
use crate::grid::Direction;
use crate::harris::Cube;
use crate::harris::geometry::roll;

/// The different looks of a cube's 12 poses. Its own half turns change a look's *sign*, and leave
/// its *axis*. A roll takes all the looks of one axis to one other, which is what makes blocks
/// possible, and unless there is only one axis it just flips bits of the sign.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// Axis by axis.
    looks: Vec<Cube>,
    /// 1, 2 or 4.
    pub(super) signs: usize,
}

impl Kind {
    /// The kind of `cube`, which turns by `to_centre` on its way to the centre.
    ///
    /// The two bits of a sign are the half turns about the axes that are level now. A symmetry of
    /// the tray that keeps the cube as it is then keeps or exchanges those bits.
    pub(super) fn of(cube: Cube, to_centre: Rotation) -> Self {
        let [x, y] = [Direction::Up, Direction::Left].map(|way| roll(way) * roll(way));
        let (mut looks, mut signs) = (Vec::new(), 0);
        for rotation in Rotation::all().filter(|rotation| rotation.parity() == to_centre.parity()) {
            for look in [Rotation::IDENTITY, x, y, x * y].map(|half| cube.turned(half * rotation)) {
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
}
