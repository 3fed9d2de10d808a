//! A cube's twelve poses as numbers, and products of all the cubes' at once.
//!
//! The poses are the group A4. Each is a half turn or none, its *sign*, followed by some thirds of a
//! turn about a diagonal, its *axis*. Its number is four times the axis plus the sign. In a product
//! the axes add, and the second sign is turned by the first axis and then XORed with the first sign.

use crate::cube::Rotation;
use crate::harris::geometry::poses;

/// The cubes are taken in two halves of this many, whose tables are small.
const HALF: u32 = 4;
const HALF_AXES: u32 = 3u32.pow(HALF);

#[derive(Debug)]
pub(super) struct Twists {
    rotations: Vec<Rotation>,
    products: [[u8; 16]; 16],
    /// For the axes of half of the cubes, as digits in base 3: their sums with any others.
    sums: Box<[[u8; 128]; 128]>,
    /// For the same: what they make of any signs, at two bits a cube.
    turned: Box<[[u8; 256]; 128]>,
    /// For the same: the axes, with a byte for each cube.
    digits: [u32; 128],
    sign_bits: u32,
}

impl Twists {
    /// For up to eight `cubes`.
    pub(super) fn new(cubes: usize) -> Self {
        let is_sign = |&pose: &Rotation| pose * pose == Rotation::IDENTITY;
        let third = poses().find(|pose| !is_sign(pose)).expect("some poses are thirds of a turn");
        // Any numbering of the half turns will do, since each is the product of the other two.
        let rotations: Vec<_> = [Rotation::IDENTITY, third, third * third]
            .into_iter()
            .flat_map(|axis| poses().filter(is_sign).map(move |sign| sign * axis))
            .collect();
        let mut twists = Self {
            rotations,
            products: [[0; 16]; 16],
            sums: Box::new([[0; 128]; 128]),
            turned: Box::new([[0; 256]; 128]),
            digits: [0; 128],
            sign_bits: 2 * cubes as u32,
        };
        for (a, b) in (0..12).flat_map(|a| (0..12).map(move |b| (a, b))) {
            twists.products[a][b] = twists.number(twists.rotations[a] * twists.rotations[b]);
        }
        let digit = |axes: u32, cube: u32| axes / 3u32.pow(cube) % 3;
        for axes in 0..HALF_AXES {
            let cubes = || (0..HALF).map(|cube| (cube, digit(axes, cube)));
            twists.digits[axes as usize] = cubes().map(|(cube, axis)| axis << (8 * cube)).sum();
            for other in 0..HALF_AXES {
                let sum =
                    cubes().map(|(cube, axis)| (axis + digit(other, cube)) % 3 * 3u32.pow(cube));
                twists.sums[axes as usize][other as usize] = sum.sum::<u32>() as u8;
            }
            for signs in 0..=u8::MAX {
                let turned = cubes().map(|(cube, axis)| {
                    (twists.product(4 * axis as u8, signs >> (2 * cube) & 3) & 3) << (2 * cube)
                });
                twists.turned[axes as usize][usize::from(signs)] = turned.sum();
            }
        }
        twists
    }

    pub(super) fn number(&self, pose: Rotation) -> u8 {
        self.rotations.iter().position(|&other| other == pose).expect("a pose is even") as u8
    }

    pub(super) fn rotation(&self, number: u8) -> Rotation {
        self.rotations[usize::from(number)]
    }

    #[inline(always)]
    pub(super) fn product(&self, first: u8, second: u8) -> u8 {
        self.products[usize::from(first % 16)][usize::from(second % 16)]
    }

    pub(super) fn sign_bits(&self) -> u32 {
        self.sign_bits
    }

    /// One number for the poses of all the cubes: the axes in base 3, and below them the signs.
    #[inline(always)]
    pub(super) fn index(&self, poses: [u8; 8]) -> u32 {
        let axes = poses.iter().rfold(0, |axes, pose| 3 * axes + u32::from(pose / 4));
        let signs = poses.iter().rfold(0, |signs, pose| 4 * signs + u32::from(pose % 4));
        axes << self.sign_bits | signs
    }

    /// The poses that have `index`.
    #[inline(always)]
    pub(super) fn poses(&self, index: u32) -> [u8; 8] {
        let [low, high] = self.halves(index).map(|half| u64::from(self.digits[half.axes]));
        let (axes, signs) = ((high << 32 | low).to_le_bytes(), index % (1 << self.sign_bits));
        std::array::from_fn(|cube| 4 * axes[cube] + (signs >> (2 * cube)) as u8 % 4)
    }

    /// The index of the products of each cube's two poses.
    #[inline(always)]
    pub(super) fn index_product(&self, first: u32, second: u32) -> u32 {
        let product = |a: Half, b: Half| {
            (
                u32::from(self.sums[a.axes][b.axes]),
                u32::from(a.signs ^ self.turned[a.axes][usize::from(b.signs)]),
            )
        };
        let ([a_low, a_high], [b_low, b_high]) = (self.halves(first), self.halves(second));
        let ((low_axes, low_signs), (high_axes, high_signs)) =
            (product(a_low, b_low), product(a_high, b_high));
        (high_axes * HALF_AXES + low_axes) << self.sign_bits | high_signs << 8 | low_signs
    }

    #[inline(always)]
    fn halves(&self, index: u32) -> [Half; 2] {
        let (axes, signs) = (index >> self.sign_bits, index % (1 << self.sign_bits));
        // The remainder by 128 changes nothing, and spares the tables a check of their bounds.
        let half = |axes: u32, signs: u32| Half { axes: axes as usize % 128, signs: signs as u8 };
        [half(axes % HALF_AXES, signs), half(axes / HALF_AXES, signs >> 8)]
    }
}

/// The poses of four cubes.
#[derive(Clone, Copy)]
struct Half {
    axes: usize,
    signs: u8,
}
