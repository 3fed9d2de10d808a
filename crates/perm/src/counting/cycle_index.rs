//! The cycle index, and Pólya's counts from it.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;

use super::cycle_types::{Census, census};
use crate::{CycleType, Group, GroupError};

/// How many elements of a group have each cycle type, and the counts that follow from that.
/// Colourings are of the group's points, and two are the same if an element takes one to the other.
///
/// ```
/// use quarterturn_perm::Group;
///
/// let cube_faces = Group::new(["(1,2,3,4)".parse()?, "(2,5,4,6)".parse()?])?.cycle_index()?;
/// assert_eq!(cube_faces.colourings(4), 240u32.into());
/// assert_eq!(cube_faces.colourings_using_all(4), 68u32.into());
/// assert_eq!(cube_faces.colourings_with(&[2, 2, 2]), 6u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CycleIndex {
    degree: usize,
    census: Census,
}

impl Group {
    /// Counts the elements by cycle type. Symmetric and alternating groups, and those made by
    /// [`direct_product`](Self::direct_product) or [`wreath_product`](Self::wreath_product), are
    /// counted by formula. Any other has its elements listed.
    ///
    /// # Errors
    ///
    /// [`GroupError::OverLimit`] if there are too many elements or cycle types to list.
    pub fn cycle_index(&self) -> Result<CycleIndex, GroupError> {
        Ok(CycleIndex { degree: self.degree(), census: census(self, self)? })
    }
}

impl CycleIndex {
    /// The number of elements of each cycle type.
    pub fn cycle_types(&self) -> &BTreeMap<CycleType, BigUint> {
        &self.census
    }

    /// The number of elements of each order.
    pub fn element_orders(&self) -> BTreeMap<BigUint, BigUint> {
        let mut orders = BTreeMap::<_, BigUint>::new();
        self.census.iter().for_each(|(cycle_type, count)| {
            *orders.entry(cycle_type.order()).or_default() += count
        });
        orders
    }

    /// Burnside's lemma, where what an element fixes depends only on its cycle type.
    fn average(&self, fixed: impl Fn(&CycleType) -> BigUint) -> BigUint {
        let total: BigUint =
            self.census.iter().map(|(cycle_type, count)| fixed(cycle_type) * count).sum();
        total / self.census.values().sum::<BigUint>()
    }

    /// The colourings with at most `colours` colours.
    pub fn colourings(&self, colours: u64) -> BigUint {
        let cycles = |cycle_type: &CycleType| {
            cycle_type.counts_in(self.degree).map(|(_, count)| count as u32).sum()
        };
        self.average(|cycle_type| BigUint::from(colours).pow(cycles(cycle_type)))
    }

    /// The colourings in which each of `colours` colours is used.
    pub fn colourings_using_all(&self, colours: u64) -> BigUint {
        if colours > self.degree as u64 {
            return BigUint::ZERO;
        }
        // Inclusion and exclusion over the colours that are left out.
        let (mut sums, mut choices) = ([BigUint::ZERO; 2], BigUint::from(1u32));
        for omitted in 0..=colours {
            sums[omitted as usize % 2] += &choices * self.colourings(colours - omitted);
            choices = choices * (colours - omitted) / (omitted + 1);
        }
        &sums[0] - &sums[1]
    }

    /// The colourings in which colour `i` is on exactly `multiplicities[i]` points. The work grows
    /// with the number of partitions that fit under the multiplicities.
    pub fn colourings_with(&self, multiplicities: &[usize]) -> BigUint {
        if multiplicities.iter().try_fold(0usize, |sum, &count| sum.checked_add(count))
            != Some(self.degree)
        {
            return BigUint::ZERO;
        }
        self.average(|cycle_type| {
            // Each cycle takes one colour. Ways are kept by the sorted amounts that remain.
            let mut ways = HashMap::from([(multiplicities.to_vec(), BigUint::from(1u32))]);
            for length in cycle_type
                .counts_in(self.degree)
                .flat_map(|(length, count)| std::iter::repeat_n(length, count))
            {
                for (amounts, count) in std::mem::take(&mut ways) {
                    for colour in (0..amounts.len()).filter(|&colour| amounts[colour] >= length) {
                        let mut rest = amounts.clone();
                        rest[colour] -= length;
                        rest.sort_unstable();
                        *ways.entry(rest).or_default() += &count;
                    }
                }
            }
            ways.into_values().sum()
        })
    }
}
