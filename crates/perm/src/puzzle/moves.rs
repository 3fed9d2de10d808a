//! A group puzzle's moves.

use std::collections::{HashMap, HashSet};

use quarterturn_core::control::Stopped;

use crate::budget::{Budget, list_bytes};
use crate::group::row::{self, Point, Row};
use crate::{Group, Perm};

/// Each list has an entry for each move.
#[derive(Debug)]
pub(super) struct Moves {
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<Row>,
    pub(super) inverses: Vec<usize>,
}

impl Moves {
    /// Each different generator of `group`, followed by its inverse unless that is a generator too.
    pub(super) fn new(
        group: &Group,
        names: impl Iterator<Item = String>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (generators, degree) = (group.generators(), group.degree());
        // A generator and its inverse are each kept as a row and, for now, as a permutation.
        budget.afford(2 * list_bytes::<(Point, u32)>(generators.len(), degree.max(16)))?;
        let given: HashSet<_> = generators.iter().collect();
        let mut moves = Self { names: Vec::new(), rows: Vec::new(), inverses: Vec::new() };
        let mut numbers = HashMap::<Perm, usize>::new();
        for (generator, name) in generators.iter().zip(names) {
            budget.spend(4 * degree)?;
            if numbers.contains_key(generator) {
                continue;
            }
            let (inverse, inverse_name) = (generator.inverse(), format!("{name}'"));
            let inverse = (!given.contains(&inverse)).then_some((inverse, inverse_name));
            for (perm, name) in [(generator.clone(), name)].into_iter().chain(inverse) {
                moves.names.push(name);
                moves.rows.push(row::from_perm(&perm, degree));
                numbers.insert(perm, numbers.len());
            }
        }
        moves.inverses = vec![0; numbers.len()];
        numbers.iter().for_each(|(perm, &mv)| moves.inverses[mv] = numbers[&perm.inverse()]);
        Ok(moves)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.rows.iter().map(|row| list_bytes::<Point>(1, row.len())).sum()
    }
}
