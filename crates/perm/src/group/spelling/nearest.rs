//! The few thousand elements that have the shortest words.

use std::collections::HashMap;

use quarterturn_core::control::Stopped;

use super::letter::{Letter, Spelt};
use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};
use crate::{Group, Perm};

/// The elements fill about this many points of memory.
const POINTS: usize = 1 << 20;
const MOST_ELEMENTS: usize = 4000;

#[derive(Debug)]
pub(in crate::group) struct Nearest {
    /// Each has a shortest word, and the identity comes first.
    pub(super) elements: Vec<Spelt>,
    /// The place of each in that list.
    places: HashMap<Row, usize>,
}

impl Nearest {
    pub(in crate::group) fn new(group: &Group, budget: &Budget) -> Result<Self, Stopped> {
        let count = MOST_ELEMENTS.min(POINTS / group.degree.max(1));
        // Each is held in the list and in the map, and there is a letter for some.
        budget
            .afford(list_bytes::<Point>(3 * (2 * group.generators.len() + count), group.degree))?;
        let letter = |(number, perm): (usize, Perm)| Spelt {
            row: row::from_perm(&perm, group.degree),
            word: vec![Letter::new(number / 2, number % 2 == 1)],
        };
        let letters: Vec<_> = (0..)
            .zip(group.generators.iter().flat_map(|g| [g.clone(), g.inverse()]))
            .map(letter)
            .collect();
        let mut elements = vec![Spelt { row: row::identity(group.degree), word: Vec::new() }];
        let (mut places, mut next) = (HashMap::from([(elements[0].row.clone(), 0)]), 0);
        while next < elements.len() && elements.len() < count {
            for letter in &letters {
                budget.spend(group.degree)?;
                let mut longer = elements[next].clone();
                longer.multiply(letter);
                if *places.entry(longer.row.clone()).or_insert(elements.len()) == elements.len() {
                    elements.push(longer);
                }
            }
            next += 1;
        }
        Ok(Self { elements, places })
    }

    /// The shortest word for `element` that is the words of two of these.
    pub(in crate::group) fn word_of_two(
        &self,
        element: &Perm,
        budget: &Budget,
    ) -> Result<Option<Vec<Letter>>, Stopped> {
        let element = row::from_perm(element, self.elements[0].row.len());
        let (mut best, mut left) = (None::<Vec<Letter>>, element.clone());
        for beginning in &self.elements {
            if best.as_ref().is_some_and(|best| best.len() <= beginning.word.len()) {
                break;
            }
            budget.spend(2 * left.len())?;
            row::divide_left(&mut left, &beginning.row, &element);
            if let Some(&place) = self.places.get(&left) {
                let mut spelt = beginning.clone();
                spelt.multiply(&self.elements[place]);
                if best.as_ref().is_none_or(|best| spelt.word.len() < best.len()) {
                    best = Some(spelt.word);
                }
            }
        }
        Ok(best)
    }
}
