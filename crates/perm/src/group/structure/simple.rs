//! Naming a simple group.
//!
//! Its order settles which it is, with two exceptions (Kimmerle, Lyons, Sandling and Teague, 1990): A8 and
//! PSL(3,4), and Omega(2n+1,q) and PSp(2n,q) for an odd q and n from 3 on. That rests on the classification.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use super::primes::{self, Primes};
use crate::budget::Budget;
use crate::group::dice::Dice;
use crate::group::{factorial, row};
use crate::{Group, GroupError};

/// A finite simple group, as one of [`Group::composition_factors`]. It prints as its name.
///
/// | Family | Names |
/// |---|---|
/// | Cyclic, alternating | `C2`, `A5` |
/// | Classical | `PSL(3,4)`, `PSU(3,3)`, `PSp(6,3)`, `Omega(7,3)`, `POmega+(8,2)`, `POmega-(8,2)` |
/// | Exceptional | `Sz(8)`, `Ree(27)`, `G2(3)`, `3D4(2)`, `2F4(2)'` |
/// | Sporadic | `M11`, `J2`, `HS`, `Co3` and so on |
///
/// A group that has several names gets the first in that order, and of one family that of the least dimension. So
/// PSL(2,9) is `A6`, PSL(3,2) is `PSL(2,7)`, and PSp(4,3) is `PSU(4,2)`.
///
/// ```
/// let factors = quarterturn::perm::Group::symmetric(5)?.composition_factors()?;
/// assert_eq!((factors[1].name(), factors[1].order()), ("A5", &60u32.into()));
/// # Ok::<(), quarterturn::perm::GroupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SimpleGroup {
    order: BigUint,
    name: String,
}

/// The groups outside the families that act on 65,536 points or fewer, with their orders from the ATLAS.
const SPORADIC: [(&str, u64); 18] = [
    ("M11", 7_920),
    ("M12", 95_040),
    ("J1", 175_560),
    ("M22", 443_520),
    ("J2", 604_800),
    ("M23", 10_200_960),
    ("2F4(2)'", 17_971_200),
    ("HS", 44_352_000),
    ("J3", 50_232_960),
    ("M24", 244_823_040),
    ("McL", 898_128_000),
    ("He", 4_030_387_200),
    ("Ru", 145_926_144_000),
    ("Suz", 448_345_497_600),
    ("Co3", 495_766_656_000),
    ("Co2", 42_305_421_312_000),
    ("Fi22", 64_561_751_654_400),
    ("Fi23", 4_089_470_473_293_004_800),
];

impl SimpleGroup {
    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of its elements.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    pub(super) fn cyclic(prime: usize) -> Self {
        Self { name: format!("C{prime}"), order: prime.into() }
    }

    pub(super) fn alternating(points: usize) -> Self {
        Self { name: format!("A{points}"), order: factorial(points) / 2u32 }
    }
}

impl fmt::Display for SimpleGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// A group of Lie type, for any field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lie {
    /// Each by its dimension.
    Linear(u32),
    Unitary(u32),
    /// Each by half of that.
    Symplectic(u32),
    Plus(u32),
    Minus(u32),
    Suzuki,
    Ree,
    G2,
    Triality,
}

impl Lie {
    /// The power of the field's size that divides the order.
    fn roots(self) -> u32 {
        match self {
            Self::Linear(n) | Self::Unitary(n) => n * (n - 1) / 2,
            Self::Symplectic(n) => n * n,
            Self::Plus(n) | Self::Minus(n) => n * (n - 1),
            Self::Suzuki => 2,
            Self::Ree => 3,
            Self::G2 => 6,
            Self::Triality => 12,
        }
    }

    /// Those that have up to so many roots.
    fn all(roots: u32) -> impl Iterator<Item = Self> {
        let family = move |kind: fn(u32) -> Self, least| {
            (least..).map(kind).take_while(move |it| it.roots() <= roots)
        };
        let classical = [
            (Self::Linear as fn(_) -> _, 2),
            (Self::Unitary, 3),
            (Self::Symplectic, 2),
            (Self::Plus, 4),
            (Self::Minus, 4),
        ];
        let classical = classical.into_iter().flat_map(move |(kind, least)| family(kind, least));
        classical.chain([Self::Suzuki, Self::Ree, Self::G2, Self::Triality])
    }

    /// Its order over the field of `prime` to the power `degree`, if it is simple there.
    fn order(self, prime: usize, degree: u32) -> Option<BigUint> {
        let q = BigUint::from(prime).pow(degree);
        let (less, more) = (|n: u32| q.pow(n) - 1u32, |n: u32| q.pow(n) + 1u32);
        let evens = |n: u32| (1..=n).map(|i| less(2 * i)).product::<BigUint>();
        let shared = |n: u32, number: BigUint| number.gcd(&n.into());
        let is_twisted = |own| prime == own && degree % 2 == 1 && degree > 1;
        let rest = match self {
            Self::Linear(2) if q <= 3u32.into() => return None,
            Self::Unitary(3) | Self::Symplectic(2) | Self::G2 if q == 2u32.into() => return None,
            Self::Linear(n) => (2..=n).map(less).product::<BigUint>() / shared(n, less(1)),
            Self::Unitary(n) => {
                (2..=n).map(|i| if i % 2 == 0 { less(i) } else { more(i) }).product::<BigUint>()
                    / shared(n, more(1))
            }
            Self::Symplectic(n) => evens(n) / shared(2, less(1)),
            Self::Plus(n) => evens(n - 1) * less(n) / shared(4, less(n)),
            Self::Minus(n) => evens(n - 1) * more(n) / shared(4, more(n)),
            Self::Suzuki => is_twisted(2).then(|| more(2) * less(1))?,
            Self::Ree => is_twisted(3).then(|| more(3) * less(1))?,
            Self::G2 => less(6) * less(2),
            Self::Triality => (q.pow(8) + more(4)) * less(6) * less(2),
        };
        Some(rest * q.pow(self.roots()))
    }

    fn name(self, q: &BigUint) -> String {
        match self {
            Self::Linear(n) => format!("PSL({n},{q})"),
            Self::Unitary(n) => format!("PSU({n},{q})"),
            Self::Symplectic(n) => format!("PSp({},{q})", 2 * n),
            Self::Plus(n) => format!("POmega+({},{q})", 2 * n),
            Self::Minus(n) => format!("POmega-({},{q})", 2 * n),
            Self::Suzuki => format!("Sz({q})"),
            Self::Ree => format!("Ree({q})"),
            Self::G2 => format!("G2({q})"),
            Self::Triality => format!("3D4({q})"),
        }
    }
}

/// A simple group of some order.
pub(super) enum Candidate {
    Alternating(usize),
    Lie { family: Lie, prime: usize, degree: u32 },
    Sporadic(&'static str),
}

impl Candidate {
    /// The first that has `order`, whose primes these are, and is not cyclic.
    pub(super) fn of_order(order: &BigUint, primes: &Primes) -> Option<Self> {
        // A factorial has every prime up to its number, and as many twos as that less its binary ones.
        let (twos, &greatest) = (*primes.get(&2)? as usize + 1, primes.keys().next_back()?);
        let numbers = (twos.max(greatest).max(5)..=twos + usize::BITS as usize)
            .filter(|n| n - n.count_ones() as usize == twos);
        let mut alternating =
            numbers.filter(|&n| factorial(n) == order * 2u32).map(Self::Alternating);
        let of_lie_type = || {
            let fields = primes.iter().flat_map(|(&prime, &exponent)| {
                let families = Lie::all(exponent).filter(move |it| exponent % it.roots() == 0);
                families.map(move |family| (family, prime, exponent / family.roots()))
            });
            // The power of the field's prime is over a third of the order's digits.
            let likely = fields.filter(|&(_, prime, _)| {
                3.0 * f64::from(primes[&prime]) * (prime as f64).log2() + 1.0 >= order.bits() as f64
            });
            let fitting = likely.filter(|&(family, prime, degree)| {
                family.order(prime, degree).as_ref() == Some(order)
            });
            let (family, prime, degree) = fitting.min_by_key(|&(family, ..)| {
                (matches!(family, Lie::Symplectic(_)), family.roots())
            })?;
            Some(Self::Lie { family, prime, degree })
        };
        let sporadic = || {
            SPORADIC
                .iter()
                .find(|&&(_, own)| *order == own.into())
                .map(|&(name, _)| Self::Sporadic(name))
        };
        alternating.next().or_else(of_lie_type).or_else(sporadic)
    }

    /// Which simple group `group` is. It is simple and primitive, and has this one's order.
    pub(super) fn named(self, group: &Group, budget: &Budget) -> Result<SimpleGroup, GroupError> {
        let name = match self {
            Self::Alternating(8) if is_not_a8(group, budget)? => "PSL(3,4)".to_owned(),
            Self::Alternating(points) => format!("A{points}"),
            Self::Lie { family: Lie::Symplectic(n @ 3..), prime: prime @ 3.., degree }
                if is_orthogonal(group, n, (prime, degree), budget)? =>
            {
                format!("Omega({},{})", 2 * n + 1, prime.pow(degree))
            }
            Self::Lie { family, prime, degree } => family.name(&BigUint::from(prime).pow(degree)),
            Self::Sporadic(name) => name.to_owned(),
        };
        Ok(SimpleGroup { name, order: group.order.clone() })
    }
}

/// A8 is primitive on 8, 15, 28, 35 and 56 points, and PSL(3,4) on 21, 56, 120 and 280. On 56 points the
/// stabiliser of one has four orbits in A8, and three in the other.
fn is_not_a8(group: &Group, budget: &Budget) -> Result<bool, GroupError> {
    Ok(match group.degree {
        56 => group.stabiliser(&[0], budget)?.orbits_zero_based().len() == 3,
        points => ![8, 15, 28, 35].contains(&points),
    })
}

/// Tells Omega(2n+1,q) from PSp(2n,q), for the field of this prime and degree.
///
/// An involution splits the space in two, and the power of q in the order of its centraliser follows from their
/// dimensions. Each group has a power that the other lacks, so involutions are drawn until one shows it.
fn is_orthogonal(
    group: &Group,
    n: u32,
    (prime, degree): (usize, u32),
    budget: &Budget,
) -> Result<bool, GroupError> {
    let orthogonal = Vec::from_iter((1..=n).map(|k| k * (k - 1) + (n - k).pow(2)));
    let symplectic =
        Vec::from_iter((1..n).map(|k| k * k + (n - k).pow(2)).chain([n * (n - 1) / 2]));
    let mut dice = Dice::new(1);
    loop {
        budget.spend(8 * group.degree)?;
        if let Some(involution) = primes::power_of_order(&group.random_row(&mut dice), 2) {
            let roots =
                group.commuting_with(&[row::to_perm(&involution)], budget)?.exponent_of(prime)
                    / degree;
            if orthogonal.contains(&roots) != symplectic.contains(&roots) {
                return Ok(orthogonal.contains(&roots));
            }
        }
    }
}
